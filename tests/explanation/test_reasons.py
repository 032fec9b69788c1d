"""What explain says of the rules, and the strategies and figures that it writes."""

import json
import re
from itertools import combinations_with_replacement, product

import networkx
import pytest
from conftest import CASE, ROOT, named

import chase

PETERSEN = ROOT / "instances/petersen.g6"
GRID_1728 = '["MC.#",".#..","...F"]\n1\n3\n'


@pytest.mark.parametrize(
    "veto",
    named(
        blocked=("blocked(bob,2,4).",),
        banned=("banned(bob,B,1,4) :- node(B).",),
        forbids=("remembers(bob,m,0). forbids(m,0,2,4).",),
        obstructs=("remembers(alice,m,0). obstructs(m,0,2,4).",),
    ),
)
def test_a_move_that_is_taken_away_is_listed_with_its_line(shell, veto):
    flags = ["explain", CASE, "--variant", shell.write("v.lp", f"blocked(alice,1,2).\n{veto}")]
    assert "The rules take these opening moves away:\n  v.lp:2  2 -> 4\n" in shell.run(*flags).stdout
    assert json.loads(shell.run(*flags, "--json").stdout)["vetoes"] == [
        {"move": "2 -> 4", "file": "v.lp", "line": 2}
    ]


@pytest.mark.parametrize(
    "ending",
    named(
        caught=("caught(B,1) :- edge(2,B).",),
        escaped=("escaped(4,A) :- node(A).",),
        decides=("remembers(bob,m,0). ticks(m,0,1). decides(m,1,bob).",),
    ),
)
def test_a_rule_may_name_its_ending(shell, ending):
    shell.write("v.lp", f"spared(1,1).\n% Ending: Bob is tired\n{ending}")
    text = shell.run("explain", CASE, "--variant", "v.lp").stdout
    assert "Bob is tired after 1 ply." in text and "The rule at v.lp:3 ends the game." in text


def test_a_surrounded_robber_is_not_called_caught(shell):
    text = shell.run("explain", PETERSEN, "--variant", "surrounding", "-c", "cops=3").stdout
    assert "Bob is surrounded after" in text and "catches" not in text and "caught" not in text


def strategy_of(shell, cops):
    shell.run(
        "explain",
        PETERSEN,
        "--variant",
        "cops-and-robber",
        "-c",
        f"cops={cops}",
        "--strategy",
        "s.json",
    )
    found = json.loads(shell.read("s.json"))

    def plain(position):
        return position["bob"], tuple(position["alice"]), position["turn"]

    return (
        found["player"],
        set(map(plain, found["openings"])),
        {plain(a): plain(b) for a, b in found["moves"]},
    )


def moves_on_petersen(position):
    robber, cops, turn = position
    near = [
        {vertex, *networkx.petersen_graph()[vertex]} for vertex in (cops if turn == "alice" else [robber])
    ]
    if turn == "bob":
        return {(step, cops, "alice") for step in near[0]}
    return {(robber, tuple(sorted(team)), "bob") for team in product(*near)}


def test_the_cops_strategy_ends_the_game(shell):
    player, openings, moves = strategy_of(shell, 3)
    assert player == "alice" and {robber for robber, _, _ in openings} == set(range(10))
    assert len({cops for _, cops, _ in openings}) == 1

    def ends(position, before):
        if position[0] in position[1]:
            return True
        onward = moves_on_petersen(position)
        if position[2] == "alice":
            assert moves[position] in onward
            onward = [moves[position]]
        return position not in before and all(ends(after, {*before, position}) for after in onward)

    assert all(ends(opening, set()) for opening in openings)


def test_the_robbers_strategy_is_never_caught(shell):
    player, openings, moves = strategy_of(shell, 2)
    assert player == "bob"
    assert {cops for _, cops, _ in openings} == set(combinations_with_replacement(range(10), 2))
    reached = list(openings)
    for position in reached:
        onward = moves_on_petersen(position)
        assert position[0] not in position[1] and (position[2] == "alice" or moves[position] in onward)
        reached += (onward if position[2] == "alice" else {moves[position]}).difference(reached)


@pytest.mark.parametrize("variant", ["cops-and-robber", "bob-may-pass"])
def test_rules_that_read_starts_give_the_same_strategy(shell, variant):
    flags = ["explain", "--format", "graph6", "--variant", variant, "--strategy"]
    shell.run(*flags, "plain.json", stdin="Cl")
    shell.run(
        *flags, "read.json", "--variant", shell.write("v.lp", 'warning("no") :- start(bob,9).'), stdin="Cl"
    )
    plain, read = (json.loads(shell.read(file)) for file in ("plain.json", "read.json"))
    assert plain["player"] == read["player"] and len(plain["moves"]) > 1
    for key in ("openings", "moves"):
        assert sorted(map(str, plain[key])) == sorted(map(str, read[key]))


def test_the_hunters_strategy_leaves_the_rabbit_nowhere(shell):
    path = networkx.path_graph(5)
    shell.write("g.g6", networkx.to_graph6_bytes(path))
    shell.run("explain", "g.g6", "--rules", "hunters", "--strategy", "s.json")
    pairs = json.loads(shell.read("s.json"))["moves"]
    shots = {frozenset(a["facts"]): set(a["facts"]) - set(b["facts"]) for a, b in pairs}
    rabbit = set(path)
    for _ in pairs:
        shot = shots[frozenset(f"may_be({v})" for v in rabbit)]
        assert len(shot) <= 1
        rabbit = {w for v in rabbit if f"may_be({v})" not in shot for w in path[v]}
    assert not rabbit


def points_in(shell, *flags, **options):
    shell.run("explain", *flags, "--draw", "a.dot", **options)
    found = re.findall(r'(?:<b>([^<]*)</b>|shape=box).*pos="(.*),(.*)!"', shell.read("a.dot"))
    return [(name, float(x), float(y)) for name, x, y in found]


def test_rows_and_columns_stand_on_their_grid_with_its_walls(shell):
    points = points_in(shell, "--problem", "leetcode-1728", stdin=GRID_1728)
    unit = max(x for _, x, _ in points) / 3
    cells = {(round(-y / unit), round(x / unit)): name for name, x, y in points}
    assert cells == {
        (r, c): "" if (r, c) in [(0, 3), (1, 1)] else f"({r},{c})" for r, c in product(range(3), range(4))
    }


@pytest.mark.parametrize(
    ("name", "text"),
    named(
        facts=("g.lp", 'edge(a,b). edge(b,c). drawn_at(a,0,0; b,"1.0",0; c,1,1).'),
        rules=("g.lp", "edge(a,b). edge(b,c). drawn_at(a,0,0). drawn_at(V,1,Y) :- (V,Y) = (b,0; c,1)."),
        dot=("g.dot", 'digraph { a [pos="0,0!"]; b [pos="9,0"]; c [pos="9,9"]; a -> b -> c }'),
        gml=(
            "g.gml",
            'graph [ node [ id 0 label "a" graphics [ x 0 y 0 ] ]'
            ' node [ id 1 label "b" graphics [ x 2 y 0 ] ]'
            ' node [ id 2 label "c" graphics [ x 2 y 2 ] ] edge [ source 0 target 1 ] ]',
        ),
        graphml=(
            "g.graphml",
            '<graphml><key id="p" attr.name="x"/><key id="q" attr.name="y"/><graph edgedefault="directed">'
            + "".join(
                f'<node id="{v}"><data key="p">{x}</data><data key="q">{y}</data></node>'
                for v, x, y in ["a00", "b30", "c33"]
            )
            + '<edge source="a" target="b"/></graph></graphml>',
        ),
    ),
)
def test_a_board_keeps_the_shape_that_its_file_gives(shell, name, text):
    points = sorted(points_in(shell, shell.write(name, text)))
    unit = points[1][1]
    assert unit > 0 and points == [("a", 0, 0), ("b", unit, 0), ("c", unit, unit)]


def test_pdf_and_tikz(shell):
    shell.write("g.lp", 'edge("a_1 & 50%","\\\\input{x}"). edge("\\\\input{x}","a_1 & 50%").')
    for file in ("a.pdf", "a.tex"):
        shell.run("explain", "g.lp", "--draw", file)
    tikz = shell.read("a.tex")
    assert (shell.folder / "a.pdf").read_bytes().startswith(b"%PDF") and r"\begin{tikzpicture}" in tikz
    assert r"a\_1 \& 50\%" in tikz and r"\input" not in tikz


def test_a_legend_explains_only_what_its_picture_shows(shell):
    shell.run("explain", "--draw", "a.dot", stdin="2 1 1 2 1 2")
    picture = shell.read("a.dot")
    assert "Solid, B1" in picture and not any(
        word in picture for word in ("Dashed", "Thick", "Grey", "walls")
    )


def test_an_instance_and_an_explanation_show_themselves_in_a_notebook():
    case = chase.Instance(["<b>", 2], [("<b>", 2), (2, "<b>")], "<b>", 2)
    picture, page = case._repr_svg_(), chase.explain(case)._repr_html_()
    assert picture.startswith("<svg") and "&lt;b&gt;" in picture and "Alice" in picture
    assert "<svg" in page and "Alice catches Bob" in page and "<b>" not in page


def test_a_board_goes_to_networkx_and_back():
    grid = networkx.grid_2d_graph(2, 3).to_directed()
    case = chase.Instance(list(grid), list(grid.edges), bob=(0, 0), alice=(1, 2))
    assert networkx.utils.graphs_equal(case.to_networkx(), grid)
    assert chase.Instance.from_networkx(case.to_networkx(), (0, 0), (1, 2)).shares_board_with(case)
