"""The shipped variants and games."""

import json
import shutil
import subprocess
from dataclasses import replace

import networkx
import oracle
import pytest
from conftest import ROOT
from graphs import random_graph, small_graphs, values
from hypothesis import given, strategies

import chase

NAMES = sorted(path.stem for path in (ROOT / "encodings/variants").glob("*.lp"))
CONSTANTS = {
    "fast-alice": "speed",
    "capture-radius": "radius",
    "cat-and-mouse": "hole",
    "cops-and-robber": "cops",
}


def assert_agrees(graph, variants, number):
    constants = {CONSTANTS[name]: number for name in variants if name in CONSTANTS}
    graph = replace(graph, facts=[chase.Term("exit(2)")] * ("exits" in variants))
    expected = oracle.Game(graph, variants, exits=[2], **constants).values()
    assert values(graph, variants=variants, constants=constants, verify=True) == expected


@pytest.mark.parametrize("name", NAMES)
def test_each_variant_agrees_with_the_oracle(name):
    for seed in range(9):
        assert_agrees(random_graph(seed, 4 + seed // 2, [0.2, 0.3, 0.5][seed // 3]), [name], 1 + seed % 3)


@given(
    small_graphs(largest=5),
    strategies.lists(strategies.sampled_from(NAMES), min_size=2, max_size=4, unique=True).filter(
        lambda names: "zombie" not in names or not {"alice-may-pass", "cops-and-robber"} & set(names)
    ),
    strategies.integers(1, 2),
)
def test_variants_combine(graph, variants, number):
    assert_agrees(graph, variants, number)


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


def test_win_move_on_a_long_path(shell):
    shell.write("path.lp", "edge(V,V+1) :- V = 1..199999. start(bob,2).")
    assert shell.verdicts("path.lp", "--rules", "win-move") == ["No"]


def test_cat_and_mouse_from_json(shell):
    # A draw; the mouse next to the hole; the mouse's only way leads past the cat.
    lists = "[[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]\n[[1,3],[0],[3],[0,2]]\n[[2],[3],[0,3],[1,2]]"
    flags = ["--variant", "cat-and-mouse", "--start", 1, 2, "--json", "--format", "json"]
    lines = shell.run(*flags, stdin=lists).stdout.splitlines()
    assert [json.loads(line)["winner"] for line in lines] == [None, "bob", "alice"]


@pytest.mark.skipif(not shutil.which("nauty-geng"), reason="needs nauty-geng, from the package nauty")
@pytest.mark.parametrize(("size", "cop_win"), [(5, 16), (6, 68), (7, 403)])
def test_the_known_numbers_of_cop_win_graphs(shell, size, cop_win):
    graphs = subprocess.run(
        ["nauty-geng", "-c", str(size)], capture_output=True, text=True, check=True
    ).stdout
    assert (
        shell.verdicts("--format", "graph6", "--variant", "cops-and-robber", stdin=graphs).count("No")
        == cop_win
    )


@pytest.mark.parametrize(
    ("graph", "needed"),
    [(networkx.petersen_graph(), 3), (networkx.dodecahedral_graph(), 3), (networkx.grid_2d_graph(4, 4), 2)],
    ids=["petersen", "dodecahedron", "grid"],
)
def test_cop_numbers(shell, graph, needed):
    shell.write("g.g6", networkx.to_graph6_bytes(graph))
    for cops, verdict in ((needed - 1, "Yes"), (needed, "No")):
        assert shell.verdicts("g.g6", "--variant", "cops-and-robber", "-c", f"cops={cops}") == [verdict]


def test_a_hopeless_number_of_cops_ends_at_a_limit(shell):
    shell.write("g.g6", networkx.to_graph6_bytes(networkx.cycle_graph(50)))
    flags = ["--variant", "cops-and-robber", "-c", "cops=7", "--memory", 200]
    assert "memory limit" in shell.refusal("g.g6", *flags, status=3)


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
        (["--variant", "alice-first", "--variant", "bob-first.lp"], ["alice-first.lp:2", "bob-first.lp:1"]),
        (["--rules", "win-move", "--variant", "zombie"], ["win-move.lp", "zombie.lp"]),
        (["--variant", "zombie", "--semantics", "factored"], ["cannot express banned/4"]),
        (["--variant", "fast-alice", "-c", "speed=fast"], ["speed must be a whole number"]),
        (["--variant", "cops-and-robber", "-c", "cops=0"], ["cops must be a whole number"]),
    ],
)
def test_bad_choices_are_refused(shell, flags, words):
    shell.write("bob-first.lp", "first(bob).")
    message = shell.refusal(ROOT / "instances/case.lp", *flags)
    assert all(word in message for word in words), message
