"""--least and --only, and the values that the literature knows."""

import json
import subprocess

import networkx
import oracle
import pytest
from conftest import CASE, FAULTS, ROOT, needs_nauty, slow
from graphs import judge_text, random_graph

import chase

COPS = ["--variant", "cops-and-robber"]
PETERSEN = networkx.petersen_graph()


def connected_graphs(size):
    return subprocess.run(["nauty-geng", "-cq", str(size)], capture_output=True, text=True, check=True).stdout


def oracles_cop_number(graph, variants, **constants):
    case = chase.Instance.from_networkx(networkx.convert_node_labels_to_integers(graph))
    games = (oracle.Game(case, ["cops-and-robber", *variants], cops=n, **constants) for n in range(1, 7))
    return next(cops for cops, game in enumerate(games, 1) if game.verdict_without_starts() == "No")


KNOWN = [
    ([], PETERSEN, 3),
    pytest.param([], networkx.dodecahedral_graph(), 3, marks=slow),
    ([], networkx.grid_2d_graph(4, 4), 2),
    ([], networkx.from_graph6_bytes(b"H{S{aSf"), 2),
    (["lazy-cops"], networkx.from_graph6_bytes(b"H{S{aSf"), 3),
    (["attacking-robber"], networkx.path_graph(4), 2),
    (["attacking-robber"], networkx.cycle_graph(6), 2),
    (["attacking-robber"], networkx.cycle_graph(7), 3),
    pytest.param(["attacking-robber"], networkx.line_graph(PETERSEN), 3, marks=slow),
    (["zombie"], networkx.hypercube_graph(3), 2),
    pytest.param(["zombie"], networkx.hypercube_graph(4), 3, marks=slow),
    (["fast-robber"], networkx.grid_2d_graph(3, 3), 2),
    (["surrounding"], PETERSEN, 3),
    (["bridge-burning"], networkx.path_graph(6), 2),
    (["bridge-burning"], networkx.path_graph(2), 1),
]


@pytest.mark.parametrize(("variants", "graph", "needed"), KNOWN, ids=str)
def test_known_cop_numbers(variants, graph, needed):
    options = chase.Options(variants=["cops-and-robber", *variants])
    assert list(chase.least("cops", [chase.Instance.from_networkx(graph)], options)) == [needed]


@slow
@pytest.mark.parametrize(("variants", "graph", "needed"), KNOWN, ids=str)
def test_the_oracle_gives_those_cop_numbers(variants, graph, needed):
    assert oracles_cop_number(graph, variants) == needed


@slow
def test_the_capture_time_of_a_grid():
    options = chase.Options(variants=["cops-and-robber", "deadline"], constants={"cops": 2})
    grid = chase.Instance.from_networkx(networkx.grid_2d_graph(4, 5))
    assert list(chase.least("rounds", [grid], options)) == [3]
    numbered = chase.Instance.from_networkx(networkx.convert_node_labels_to_integers(grid.to_networkx()))
    games = (oracle.Game(numbered, options.variants, cops=2, rounds=rounds) for rounds in (2, 3))
    assert [game.verdict_without_starts() for game in games] == ["Yes", "No"]


@slow
@needs_nauty
def test_the_cop_numbers_of_all_graphs_on_seven_vertices(shell):
    found = shell.verdicts("--format", "graph6", *COPS, "--least", "cops", stdin=connected_graphs(7))
    assert (found.count("cops=1"), found.count("cops=2"), len(found)) == (403, 450, 853)


@slow
@needs_nauty
@pytest.mark.parametrize(("variants", "cop_win"), [([], 68), (["no-return"], 106)])
def test_only_is_a_filter_like_nautys(shell, variants, cop_win):
    graphs = connected_graphs(6)
    flags = ["--format", "graph6", *COPS, *(f"--variant={name}" for name in variants)]
    no, yes = (shell.run(*flags, "--only", word, stdin=graphs).stdout.split() for word in ("no", "yes"))
    assert len(no) == cop_win and [line for line in graphs.split() if line not in no] == yes
    assert no == [
        g for g in graphs.split() if oracles_cop_number(networkx.from_graph6_bytes(g.encode()), variants) == 1
    ]


@pytest.mark.parametrize("format", ["judge", "lp", "json", "graph6"])
def test_only_keeps_the_inputs_format(shell, format):
    cases = [random_graph(seed, 5, 0.3).starting_at(1, 2) for seed in range(12)]
    text = shell.run("convert", "--to", format, stdin=judge_text(cases)).stdout
    flags = ["--format", format, "--start", *((1, 2) if format in ("judge", "lp") else (0, 1))]
    kept = shell.run(*flags, "--only", "no", stdin=text).stdout
    expected = [case for case in cases if oracle.verdict(case) == "No"]
    assert 0 < len(expected) < len(cases)
    assert kept == shell.run("convert", "--to", format, stdin=judge_text(expected)).stdout


@pytest.mark.parametrize(("variant", "constant"), [("fast-alice", "speed"), ("capture-radius", "radius")])
def test_least_agrees_with_the_oracle(shell, variant, constant):
    cases = [random_graph(seed, 6, 0.22) for seed in range(120)]
    expected = [
        next(
            (
                v
                for v in range(constant == "speed", 7)
                if oracle.verdict(case, [variant], **{constant: v}) == "No"
            ),
            None,
        )
        for case in cases
    ]
    lines = shell.run("--variant", variant, "--least", constant, "--json", stdin=judge_text(cases)).stdout
    assert [json.loads(line)["least"] for line in lines.splitlines()] == expected
    assert {None, 1, 2} <= set(expected)


@slow
@needs_nauty
@pytest.mark.parametrize(
    ("flags", "counts"),
    [
        (["fast-robber"], [89, 53]),
        (["fast-robber", "-c", "robber_speed=6"], [87, 55]),
        (["surrounding"], [5, 55, 67, 14, 1]),
    ],
    ids=str,
)
def test_the_known_counts_on_up_to_six_vertices(shell, flags, counts):
    graphs = "".join(map(connected_graphs, range(2, 7)))
    flags = ["--format", "graph6", "--variant", *flags]
    found = shell.verdicts(*flags, "--least", "cops", stdin=graphs)
    assert [found.count(f"cops={cops}") for cops in range(1, len(counts) + 1)] == counts
    speed = {"robber_speed": 6} if "-c" in flags else {}
    each = map(networkx.from_graph6_bytes, graphs.encode().split())
    assert found == [f"cops={oracles_cop_number(graph, flags[3:4], **speed)}" for graph in each]


@pytest.mark.parametrize(
    ("graph", "flags", "answer"),
    [
        ("A_", ["--variant", "attacking-robber", "--least", "cops"], "cops=1"),
        ("Ch", ["--variant", "bridge-burning", "--least", "cops"], "cops=1"),
        ("A_", [*COPS, "--variant", "deadline", "-c", "cops=2", "--least", "rounds"], "rounds=0"),
        ("@", ["--variant", "capture-radius", "--least", "radius"], "radius=0"),
        ("Cl", [*COPS, "--variant", "deadline", "--least", "rounds"], "none"),
    ],
    ids=["attacking on K2", "burning a path", "caught at once", "no radius", "never caught"],
)
def test_the_least_is_the_published_one(shell, graph, flags, answer):
    done = shell.run("--format", "graph6", *flags, stdin=graph)
    assert (done.stdout, done.stderr) == (f"Case #1: {answer}\n", "")


def test_a_capture_may_take_more_rounds_than_there_are_vertices(shell):
    flags = [FAULTS / "rules/five-rounds.lp", "--variant", "deadline", "--least"]
    assert shell.verdicts(*flags, "rounds") == ["rounds=5"]
    assert shell.verdicts(*flags, "rounds=1..4") == ["none"]


def test_least_says_how_far_it_got_where_it_cannot_know(shell):
    flags = [CASE, "--variant", shell.write("v.lp", "#const k = 0. caught(2,1) :- k > 6."), "--least"]
    message = shell.refusal(*flags, "k", status=3)
    assert "every value of k from 0 to 4 gives Yes" in message and "--least k=5..40" in message
    row = json.loads(shell.run(*flags, "k=5..40", "--json").stdout)
    assert (row["constant"], row["least"]) == ("k", 7)


def test_least_refuses_a_constant_that_also_builds_the_board(shell):
    flags = ["--variant", shell.write("v.lp", "caught(V,V) :- node(V), side > 2."), "--least", "side"]
    assert "changes only the rules" in shell.refusal(ROOT / "instances/grid.lp", *flags)


@slow
def test_a_limit_ends_the_search_with_its_bound(shell):
    shell.write("v.lp", "#const k = 0. big(0) :- k = 3. big(N+1) :- big(N). caught(1,1) :- big(7).")
    message = shell.refusal(CASE, "--variant", "v.lp", "--least", "k", "--memory", 100, status=3)
    assert "--memory" in message and "the least is 3 or more" in message


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--least", "cop"], "did you mean cops"),
        (["--least", "cops=3..1"], "upwards"),
        (["--least", "cops=x"], "NAME=LOW..HIGH"),
        (["--least", "cops", "-c", "cops=2"], "sets this constant too"),
        (["--least", "cops", "--all"], "not allowed with"),
        (["--only", "no", "--json"], "own format"),
    ],
)
def test_bad_questions_are_refused(shell, flags, words):
    assert words in shell.refusal(ROOT / "instances/petersen.g6", *COPS, *flags)


def test_an_edited_copy_of_the_deadline_is_searched_value_by_value(shell):
    flags = ["--variant", FAULTS / "rules/edited-deadline.lp", "--least", "rounds"]
    assert shell.verdicts(CASE, *flags) == ["rounds=2"]


@pytest.mark.parametrize("comment", ["Saturates", "Deadline"])
def test_no_comment_ends_the_search(shell, comment):
    shell.write("v.lp", f"% {comment}: k\n#const k = 0. caught(2,1) :- k > 6.")
    assert "cannot tell" in shell.refusal(CASE, "--variant", "v.lp", "--least", "k", status=3)


@pytest.mark.parametrize(
    ("variant", "constant"),
    [
        ("fast-alice", "speed"),
        ("capture-radius", "radius"),
        ("fast-robber", "robber_speed"),
        ("deadline", "rounds"),
    ],
)
def test_none_is_known_for_a_shipped_variant_and_a_copy_with_the_same_rules(variant, constant):
    """If this fails after an edit to the variant, check its entry in chase/rules/ranges.py."""
    apart = chase.Instance([1, 2], [(1, 1), (2, 2)], 1, 2)
    text = (ROOT / f"encodings/variants/{variant}.lp").read_text().replace('"../', '"')
    for file in (variant, chase.Program("% A copy.\n" + text.replace(" :- ", " :-\n"))):
        assert list(chase.least(constant, [apart], chase.Options(variants=[file]))) == [None]
    edited = chase.Options(variants=[chase.Program(f"{text} caught(1, 2) :- {constant} > 5.")])
    with pytest.raises(chase.LimitError, match="cannot tell"):
        list(chase.least(constant, [apart], edited))


@pytest.mark.parametrize(
    "rule", ['decides("rounds left", 3, alice).', "decides(Name, 3, alice) :- remembers(alice, Name, First)."]
)
def test_another_file_can_give_the_deadline_another_meaning(shell, rule):
    flags = ["--variant", "deadline", "--variant", shell.write("v.lp", rule), "--least", "rounds"]
    assert shell.verdicts(CASE, *flags) == ["rounds=3"]
