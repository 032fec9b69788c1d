"""Every position's value, against oracles that share no logic with the encodings."""

import json
import subprocess
import sys
from itertools import product
from random import Random

import clingo
import oracle
import pytest
from conftest import ROOT, slow_but
from graphs import every_digraph, judge_text, random_graph, shape, small_graphs, values
from hypothesis import given, strategies

import chase

SEMANTICS = ["factored", "wellfounded"]
# With alice-first, the starts are the other half of the positions.
TURNS = [[], ["alice-first"]]


@pytest.mark.parametrize("variants", TURNS)
@pytest.mark.parametrize("semantics", [*SEMANTICS, None])
def test_every_position_of_every_digraph_up_to_three_vertices(shell, semantics, variants):
    graphs = [graph.starting_at(1, 1) for size in (1, 2, 3) for graph in every_digraph(size)]
    flags = ["--all", "--json", *(f"--variant={name}" for name in variants)]
    if semantics:
        # These routes cost more, and never compare vertices.
        graphs = list({shape(graph): graph for graph in graphs}.values())
        flags += ["--semantics", semantics]
    lines = map(json.loads, shell.run(*flags, stdin=judge_text(graphs)).stdout.splitlines())
    assert {(r["case"], r["bob"], r["alice"]): (r["verdict"], r["winner"]) for r in lines} == {
        (number, *start): value
        for number, graph in enumerate(graphs, 1)
        for start, value in oracle.Game(graph, variants).values().items()
    }


LARGER = [
    random_graph(seed, 24, density) for seed, density in enumerate([0.05, 0.1, 0.2, 0.4, 0.7, 0.9, 0.97, 1])
]
LARGER += [
    random_graph(1, 24, 0.9, lambda a, b: a < b),
    random_graph(2, 40, 1, lambda a, b: abs(a - b) <= 7),
    random_graph(3, 30, 1, lambda a, b: a + b > 18),
    # Dense enough for sweeps, with a tail too long for them to finish.
    random_graph(4, 60, 1, lambda a, b: max(a, b) <= 35 or abs(a - b) == 1),
]


@pytest.mark.parametrize("variants", [*TURNS, ["endless-alice"], ["cat-and-mouse"], ["alice-may-pass"]])
def test_every_position_of_larger_graphs(variants):
    constants = {"hole": 3} if "cat-and-mouse" in variants else {}
    for graph in LARGER[1::3] if variants else LARGER:
        expected = oracle.Game(graph, variants, **constants).values()
        assert values(graph, variants=variants, constants=constants) == expected


def test_consecutive_cases_on_one_board_get_their_own_values(shell):
    random = Random(5)
    cases = [g.starting_at(*random.choices(g.nodes, k=2)) for n in (1, 4) for g in LARGER for _ in range(n)]
    games = {graph.edges: oracle.Game(graph) for graph in LARGER}
    expected = [games[case.edges].value(case.bob, case.alice) for case in cases]
    results = map(json.loads, shell.run("--json", stdin=judge_text(cases)).stdout.splitlines())
    assert [(result["verdict"], result["winner"]) for result in results] == expected
    lines = shell.run(stdin=judge_text(cases)).stdout.splitlines()
    assert lines == [f"Case #{number}: {verdict}" for number, (verdict, _) in enumerate(expected, 1)]


@pytest.mark.parametrize("semantics", SEMANTICS)
def test_a_game_thousands_of_plies_deep(semantics):
    (case,) = chase.read(ROOT / "instances/deep.lp")
    game = oracle.Game(case)
    assert game.plies[case.bob, case.alice, "bob"] == 4804
    assert values(case, semantics=semantics) == game.values()


@given(small_graphs(), strategies.sampled_from([*TURNS, ["endless-alice"], ["bob-may-pass"]]))
def test_without_starts_alice_picks_first(case, variants):
    result = chase.solve(case.starting_at(None, None), chase.Options(variants=variants))
    assert result.verdict == oracle.Game(case, variants).verdict_without_starts()


@given(small_graphs(largest=12))
def test_wellfounded_lp_is_the_alternating_fixpoint(graph):
    def wins_assuming(assumed):
        return {source for source, target in graph.edges if target not in assumed}

    true = set()
    while (more := wins_assuming(wins_assuming(true))) != true:
        true = more
    possible = wins_assuming(true)

    control = clingo.Control(["--models=0"])
    control.load(str(ROOT / "encodings/wellfounded.lp"))
    control.add(f"position(1..{len(graph.nodes)})." + "".join(f"move({a},{b})." for a, b in graph.edges))
    control.ground()
    with control.solve(yield_=True) as models:
        (atoms,) = [model.symbols(atoms=True) for model in models]
    found = {
        name: {a.arguments[0].number for a in atoms if a.name == name} for name in ("won", "lost", "drawn")
    }
    assert found == {"won": true, "lost": set(graph.nodes) - possible, "drawn": possible - true}


@pytest.mark.parametrize("seed", slow_but(range(10), range(24)))
def test_the_quicker_routes_equal_wellfounded_under_random_variants(tmp_path, seed):
    random = Random(seed)
    size = random.choice([4, 6, 9, 20])
    graph = random_graph(seed, size, random.choice([0.15, 0.3, 0.6, 0.9]))
    pairs = list(product(graph.nodes, repeat=2))
    facts = [
        f"{hook}{a},{b})."
        for hook in [
            "step(bob,",
            "step(alice,",
            "blocked(bob,",
            "blocked(alice,",
            "caught(",
            "spared(",
            "escaped(",
        ]
        for a, b in random.sample(pairs, random.choice([0, 1, size, 2 * size]))
    ]
    facts += [f"spared({vertex},{vertex})." for vertex in graph.nodes if random.random() < 0.2]
    switches = ["first(alice).", "endless(alice).", "passes_when_stuck(bob).", "passes_when_stuck(alice)."]
    (tmp_path / "v.lp").write_text("\n".join(facts + random.sample(switches, random.randint(1, 2))))
    rules = {"variants": [tmp_path / "v.lp"]}
    definition = values(graph, semantics="wellfounded", **rules)
    assert values(graph, semantics="factored", **rules) == values(graph, **rules) == definition
    for start in random.sample(pairs, 3):
        result = chase.solve(graph.starting_at(*start), chase.Options(verify=True, **rules))
        assert (result.verdict, result.winner) == definition[start]


@pytest.mark.parametrize(
    "files", [["rules", "checks", "factored"], ["rules", "checks", "positions", "wellfounded"], ["main"]]
)
@pytest.mark.parametrize("variants", [[], ["alice-may-pass"], ["cops-and-robber"], ["no-return", "deadline"]])
def test_stock_clingo_gives_the_same_verdict(files, variants):
    case = ROOT / "instances/case.lp"
    paths = [ROOT / f"encodings/{name}.lp" for name in [*files, *(f"variants/{v}" for v in variants)]]
    done = subprocess.run([sys.executable, "-m", "clingo", *paths, case, "0"], capture_output=True, text=True)
    assert f'verdict("{oracle.verdict(chase.read(case)[0], variants)}")' in done.stdout
    assert done.stdout.count("Answer:") == 1


def test_verify_catches_a_wrong_semantics(shell):
    shell.write("hasty.lp", "won(P) :- move(P,Q), lost(Q).\nlost(P) :- position(P), #false : move(P,Q).\n")
    case = "3 2\n1 2\n2 3\n2 1\n"
    assert shell.verdicts("--verify", stdin=case) == ["No"]
    assert shell.verdicts("--semantics", "hasty.lp", stdin=case) == ["Yes"]
    assert "working back" in shell.refusal("--semantics", "hasty.lp", "--verify", stdin=case, status=1)


DEFINITION = (ROOT / "encodings/wellfounded.lp").read_text()


def test_a_semantics_that_reads_the_start_gets_each_cases_own(shell):
    shell.write(
        "seen.lp",
        """seen(at(B,A,bob)) :- start(bob,B), start(alice,A).  seen(N) :- seen(P), move(P,N).
        won(P) :- seen(P), move(P,N), lost(N).  lost(P) :- seen(P), position(P), won(N) : move(P,N).""",
    )
    path = chase.Instance([1, 2, 3, 4], [(1, 2), (2, 3), (3, 4)])
    cases = [path.starting_at(*start) for start in product(path.nodes, repeat=2)]
    expected = list(map(oracle.verdict, cases))
    assert shell.verdicts("--semantics", "seen.lp", stdin=judge_text(cases)) == expected
    assert shell.verdicts("--semantics", "seen.lp", "--all", stdin=judge_text(cases[:1])) == expected


@pytest.mark.parametrize(
    ("mistake", "is_refused", "words"),
    [
        ("_verdict_is_no(2,1).", True, "belongs to chase's own encodings"),
        ('verdict("No").', True, "belongs to chase's own encodings"),
        ("won(P) :- position(P), _first_player(bob).", True, "belongs to chase's own encodings"),
        ("caught(2,1).", True, "part of the game"),
        ("#const bob = 1.", True, "would rewrite"),
        ('error("my own") :- node(4).', True, "my own"),
        ("wno(P) :- position(P).", True, "did you mean won/1"),
    ],
)
def test_a_semantics_is_vetted_like_other_rules(shell, mistake, is_refused, words):
    file = shell.write("mine.lp", f"{mistake}\n{DEFINITION}")
    _, warnings, error = shell.solved_here(ROOT / "instances/case.lp", semantics=file)
    assert bool(error) == is_refused and "mine.lp:1" in (error or warnings) and words in (error or warnings)
