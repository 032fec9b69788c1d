"""The shipped variants and games."""

import json
import math
from dataclasses import replace
from itertools import combinations, permutations

import networkx
import oracle
import pytest
from conftest import ROOT, slow
from graphs import random_graph, small_graphs, values
from hypothesis import given, settings, strategies

import chase

NAMES = sorted(path.stem for path in (ROOT / "encodings/variants").glob("*.lp"))
TEAMS_AND_MEMORY = [
    "lazy-cops",
    "attacking-robber",
    "zombie",
    "deadline",
    "no-return",
    "fuel",
    "cops-and-robber",
]
LITERATURE = ["fast-robber", "surrounding", "bridge-burning"]
FUEL = ROOT / "tests/fuel.lp"


def assert_agrees(graph, variants, number):
    """Verification holds every position, not only the starts, against the moves."""
    constants = oracle.constants_for(variants, number)
    graph = replace(graph, facts=[chase.Term("exit(2)")] if "exits" in variants else [])
    expected = oracle.Game(graph, variants, exits=[2], **constants).values()
    files = [FUEL if name == "fuel" else name for name in variants]
    assert values(graph, variants=files, constants=constants, verify=True) == expected


@pytest.mark.parametrize("name", [*NAMES, "fuel"])
def test_each_variant_agrees_with_the_oracle(name):
    for seed in (0, 2, 4, 5):
        size = 4 if name == "bridge-burning" else 4 + seed // 2
        assert_agrees(random_graph(seed, size, [0.25, 0.45][seed // 3]), [name], 1 + seed % 3)


@settings(max_examples=25)
@given(
    small_graphs(largest=4),
    strategies.lists(strategies.sampled_from([*NAMES, "fuel"]), min_size=2, max_size=4, unique=True).filter(
        oracle.can_combine
    ),
    strategies.integers(1, 2),
)
def test_variants_combine(graph, variants, number):
    assert_agrees(graph, variants, number)


@pytest.mark.parametrize("count", [2, pytest.param(3, marks=slow)])
def test_teams_and_memories_in_every_pair_and_triple(count):
    for seed, variants in enumerate(filter(oracle.can_combine, combinations(TEAMS_AND_MEMORY, count))):
        assert_agrees(random_graph(seed, 5, 0.4), [*variants, "bob-first"] if seed % 2 else variants, 2)


@pytest.mark.parametrize(
    "variants",
    [
        ["attacking-robber", "no-return"],
        ["lazy-cops", "fuel"],
        ["zombie", "no-return", "deadline"],
        ["bridge-burning"],
    ],
)
def test_explanations_follow_teams_and_memory(variants):
    constants = oracle.constants_for(variants, 2)
    graph = random_graph(7, 4 if "bridge-burning" in variants else 5, 0.45)
    game = oracle.Game(graph, variants, **constants)
    options = chase.Options(variants=[FUEL if v == "fuel" else v for v in variants], constants=constants)
    for bob, alice in list(permutations(graph.nodes, 2))[::6]:
        story = chase.explain(graph.starting_at(bob, alice), options)
        start = bob, oracle.team([alice] * constants.get("cops", 1)), game.first, *game.fresh
        assert story.plies == game.plies.get(start)
        assert {(move.position.bob, move.position.alice, move.winner) for move in story.moves} == {
            (*move[:2], game.winners.get(move)) for move in game.moves(start)
        }


@pytest.mark.parametrize("name", LITERATURE)
def test_a_variant_of_the_literature_combines_with_each_other_or_is_refused_by_name(name):
    for seed, other in enumerate(sorted({*NAMES, "fuel"} - {name})):
        graph = random_graph(seed, 4 if name == "bridge-burning" else 5, 0.45)
        if oracle.can_combine([name, other]):
            assert_agrees(graph, [name, other], 2 - seed % 5 // 4)
        else:
            with pytest.raises(chase.RulesError, match=f"({name} and {other}|{other} and {name}) contradict"):
                chase.solve(graph, chase.Options(variants=[name, other]))


@pytest.mark.parametrize("speed", [1, 3, 4, 5, 6, 1000])
def test_cops_block_a_fast_robber_together(speed):
    ring = chase.Instance.from_networkx(networkx.cycle_graph(7))
    constants = {"cops": 2, "robber_speed": speed}
    assert values(ring, variants=["fast-robber"], constants=constants) == (
        oracle.Game(ring, ["fast-robber"], **constants).values()
    )


AWKWARD = [
    "(1,2)",
    "(2,1)",
    "(2,1,1)",
    "(1,)",
    "_side((),1,())",
    "at(1,2,bob)",
    "bob",
    "no",
    "#inf",
    "#sup",
    "()",
]


@pytest.mark.parametrize("name", sorted(set(NAMES) - {"exits", "cat-and-mouse"}))
def test_renaming_the_vertices_changes_no_verdict_or_is_refused(name):
    options = chase.Options(variants=[name], constants=oracle.constants_for([name], 2))
    for seed in range(0, len(AWKWARD), 2):
        graph = random_graph(seed, 4, 0.5)
        names = dict(zip(graph.nodes, [1, 2, *map(chase.Term, (AWKWARD * 2)[seed : seed + 2])], strict=True))
        renamed = chase.Instance(list(names.values()), [(names[a], names[b]) for a, b in graph.edges])
        expected = oracle.Game(graph, [name], **options.constants).values()
        try:
            assert [result.verdict for result in chase.solve_starts(renamed, options)] == [
                v for v, _ in expected.values()
            ]
        except chase.RulesError as error:
            culprit = "(1,2)" if seed == 0 else "()"
            assert seed in (0, 10) and str(error).startswith("the instance: a vertex is named")
            assert f"node({culprit})" in str(error)


@given(small_graphs())
def test_win_move(graph):
    def wins(vertex, plies):
        return plies > 0 and any(loses(b, plies - 1) for a, b in set(graph.edges) if a == vertex)

    def loses(vertex, plies):
        return all(wins(b, plies - 1) for a, b in set(graph.edges) if a == vertex)

    horizon = len(graph.nodes)
    expected = "bob" if wins(graph.bob, horizon) else "alice" if loses(graph.bob, horizon) else None
    for case in (graph, graph.starting_at(graph.bob, None)):
        assert chase.solve(case, chase.Options(rules="win-move", verify=True)).winner == expected


@slow
def test_win_move_on_a_long_path(shell):
    shell.write("path.lp", "edge(V,V+1) :- V = 1..29999. start(bob,2).")
    assert shell.verdicts("path.lp", "--rules", "win-move") == ["No"]


def test_cat_and_mouse_from_json(shell):
    # A draw; the mouse next to the hole; the mouse's only way leads past the cat.
    lists = "[[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]\n[[1,3],[0],[3],[0,2]]\n[[2],[3],[0,3],[1,2]]"
    flags = ["--variant", "cat-and-mouse", "--start", 1, 2, "--json", "--format", "json"]
    lines = shell.run(*flags, stdin=lists).stdout.splitlines()
    assert [json.loads(line)["winner"] for line in lines] == [None, "bob", "alice"]


def test_a_hopeless_number_of_cops_is_refused_with_its_positions(shell):
    shell.write("g.g6", networkx.to_graph6_bytes(networkx.cycle_graph(50)))
    flags = ["--variant", "cops-and-robber", "-c", "cops=7", "--memory", 200]
    message = shell.refusal("g.g6", *flags, status=3)
    assert f"{2 * 50 * math.comb(56, 7):,} positions" in message and "limit of 4,000,000" in message


def test_the_listing_has_every_name_and_constant(shell):
    listing = shell.run("variants").stdout
    for word in [*NAMES, "win-move", "speed=2", "radius=1", "hole=0", "cops=1"]:
        assert word in listing


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--variant", "zombi"], ["did you mean zombie"]),
        (["--variant", "win-move"], ["--rules win-move"]),
        (["--variant", "zombie", "--variant", "alice-may-pass"], ["zombie", "alice-may-pass", "contradict"]),
        (["--variant", "zombie", "--variant", "lazy-cops"], ["zombie", "lazy-cops", "contradict"]),
        (["--rules", "win-move", "--variant", "deadline"], ["win-move.lp", "deadline.lp"]),
        (["--variant", "alice-first", "--variant", "mine.lp"], ["alice-first.lp:2", "mine.lp:1"]),
        (["--rules", "win-move", "--variant", "zombie"], ["win-move.lp", "zombie.lp"]),
        (["--variant", "zombie", "--semantics", "factored"], ["cannot express banned/4"]),
        (["--variant", "fast-alice", "-c", "speed=fast"], ["speed must be a whole number"]),
        (["--variant", "cops-and-robber", "-c", "cops=0"], ["cops must be a whole number"]),
    ],
)
def test_bad_choices_are_refused(shell, flags, words):
    shell.write("mine.lp", "first(bob).")
    message = shell.refusal(ROOT / "instances/case.lp", *flags)
    assert all(word in message for word in words), message


def test_the_cat_cannot_start_in_the_hole(shell):
    flags = [ROOT / "instances/cat-and-mouse.json", "--variant", "cat-and-mouse"]
    assert shell.verdicts(*flags) == ["Yes"]
    assert "do not let this player open here" in shell.refusal(*flags, "--start", 1, 0)
