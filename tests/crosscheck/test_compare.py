"""Comparing rule sets."""

import json

import networkx
import oracle
import pytest
from conftest import FAULTS, ROOT, slow
from graphs import every_digraph

import chase


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (["alice-may-pass"], []),
        pytest.param(["zombie"], ["bob-may-pass"], marks=slow),
        pytest.param(["fast-alice"], [], marks=slow),
        ([], ["endless-alice"]),
    ],
)
def test_the_difference_is_real_and_the_smallest(shell, ours, theirs):
    flags = [*(f"--variant={name}" for name in ours), *(f"--against={name}" for name in theirs)]
    assert shell.run("compare", *flags, "--count", 999, status=1).stdout.count("A ply is") == 2
    (case,) = chase.read(shell.folder / "counterexamples/counterexample.in", strict=True)
    assert oracle.verdict(case, ours) != oracle.verdict(case, theirs)
    assert (len(case.nodes), len(case.edges)) == min(
        (size, len(graph.edges))
        for size in (2, 3)
        for graph in every_digraph(size)
        if graph.edges and all(a != b for a, b in graph.edges)
        for (bob, alice), (verdict, _) in oracle.Game(graph, ours).values().items()
        if bob != alice and verdict != oracle.Game(graph, theirs).value(bob, alice)[0]
    )


@slow
def test_a_difference_on_larger_graphs_is_shrunk(shell):
    shell.write("far.lp", "blocked(bob,7,To) :- edge(7,To).")
    shell.run("compare", "--variant", "far.lp", "--count", 20_000, status=1)
    (case,) = chase.read(shell.folder / "counterexamples/counterexample.in", strict=True)
    assert len(case.nodes) == 7 and len(case.edges) <= 4


@slow
def test_no_difference_says_how_far_it_looked(shell):
    shell.write("same.lp", (ROOT / "encodings/rules.lp").read_text())
    text = shell.run("compare", "--rules", "same.lp", "--count", 1200).stdout
    assert "No difference found between --rules same.lp and the plain rules" in text
    assert "every legal graph of up to 5 vertices" in text and "undirected one of up to 6" in text


@slow
def test_a_difference_on_one_digraph_of_five_vertices_is_found(shell):
    edges = [(1, 2), (2, 3), (3, 4), (4, 5), (5, 1), (1, 3), (4, 2), (3, 5)]
    listed = ", ".join(f"edge{edge}" for edge in edges)
    shell.write(
        "one.lp", f"caught(B,A) :- node(B), node(A), {listed}, #count {{ U,V : edge(U,V) }} = 8, not node(6)."
    )
    shell.run("compare", "--variant", "one.lp", "--count", 500, status=1)
    assert set(chase.read(shell.folder / "counterexamples/counterexample.in")[0].edges) == set(edges)


@slow
def test_rules_that_cannot_be_opened_are_still_sampled(shell):
    text = shell.run("compare", "--semantics", "factored", "--count", 4000).stdout
    assert "up to 4 vertices (on 4, up to renaming)" in text


@slow
def test_conditions_and_undirected_graphs(shell):
    shell.run(
        "compare", "--variant", "alice-first", "--undirected", "--where", "connected", "--count", 99, status=1
    )
    (case,) = chase.read(shell.folder / "counterexamples/counterexample.in")
    assert {(b, a) for a, b in case.edges} == set(case.edges) and networkx.is_connected(
        networkx.Graph(case.edges)
    )
    shell.write("v.lp", "caught(B,A) :- node(B), node(A), edge(U,V), edge(V,W), edge(W,U).")
    assert (
        "No difference"
        in shell.run("compare", "--variant", "v.lp", "--where", "bipartite", "--count", 1200).stdout
    )


def test_a_constant_needs_only_one_side(shell):
    shell.run("compare", "--variant", "fast-alice", "-c", "speed=1", "--count", 50, status=3)
    assert "did you mean speed" in shell.refusal("compare", "--variant", "fast-alice", "-c", "sped=1")


def test_a_comparison_that_has_tried_too_little_is_inconclusive(shell):
    """These rules do differ, on a triangle."""
    flags = ["--rules", "hunters", "-c", "hunters=1", "--against-const", "hunters=2", "--count", 6]
    text = shell.run("compare", *flags, status=3).stdout
    assert text.startswith("Inconclusive") and "No difference found" not in text
    one, two = (chase.Options(rules="hunters", constants={"hunters": count}) for count in (1, 2))
    with pytest.raises(chase.LimitError, match="inconclusive: no difference in 6 cases"):
        chase.compare(one, two, count=6)


@slow
def test_a_slow_comparison_stops_at_its_deadline_and_says_what_it_did(shell):
    """The tiny graphs alone take several seconds under these rules."""
    flags = ["--rules", FAULTS / "moves/chase.lp", "--time", 1, "--json"]
    report = json.loads(shell.run("compare", *flags, status=3).stdout)
    assert report["inconclusive"] and not report["differ"] and report["exhausted"] < 3
    assert "every graph of up to 3 vertices" in report["coverage"]["unreached"]


@slow
def test_a_difference_at_one_start_of_a_large_graph_is_found(shell):
    shell.write("one.lp", "caught(17,23) :- node(17), node(23).")
    shell.run("compare", "--variant", "one.lp", "--count", 2000, status=1)
    (case,) = chase.read(shell.folder / "counterexamples/counterexample.in")
    assert len(case.nodes) >= 23
