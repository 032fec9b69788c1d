"""Instances that are written in ASP."""

import oracle
import pytest
from conftest import ROOT
from graphs import random_graph, values

import chase

STARTS = "start(bob,1). start(alice,2).\n"


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.lp", "% nothing\n", 1, "empty"),
        ("a.lp", "node(1..2).\nedge(1,3).\n" + STARTS, 2, "not among the declared nodes"),
        ("a.lp", "edge(1,2).\n" + STARTS + "start(bob,2).", 3, "two starts"),
        ("a.lp", "edge(1,2).\nstart(bob,1).", 2, "only one player"),
        ("a.lp", STARTS + "edge(1,4294967298).", 2, "32-bit"),
        ("a.lp", STARTS + "edge(1,“b”).", 2, "curly quote"),
        ("a.lp", STARTS + "edge(1,café).", 2, "quotes"),
        ("a.lp", STARTS + "edge(1,2).\negde(2,1).", 3, "did you mean edge/2"),
        ("a.lp", STARTS + "edge(1,2).\nedge(2,1,5).", 3, "did you mean edge/2"),
        ("a.lp", STARTS + "edge(1,2).\n{ edge(2,1) }.", 3, "plain facts"),
        ("a.lp", STARTS + "edge(1,2).\n:- edge(1,2).", 3, "contradicts"),
        ("a.lp", STARTS + 'edge(1,2).\nverdict("Yes").', 3, "forge"),
        ("a.lp", STARTS + "edge(1,2).\nspared(2,2).", 3, "forge"),
        ("a.lp", STARTS + "edge(1,2).\n#show.", 3, "forge or hide"),
        ("a.lp", STARTS + "edge(1,2).\nedge(2,", 3, "middle of a statement"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message


def test_a_vertex_may_share_its_name_with_a_constant(shell):
    shell.write("a.lp", "edge(speed,bob;bob,hole;hole,k;k,speed). start(bob,bob). start(alice,speed).")
    assert shell.run("a.lp", "--all", "--variant", "fast-alice").stdout.count("bob=speed ") == 4
    assert shell.verdicts("a.lp", "--variant", "fast-alice", "-c", "speed=1") == ["Yes"]


def test_an_instance_takes_constants(shell):
    grid = [ROOT / "instances/grid.lp", "--variant", "cops-and-robber"]
    assert shell.verdicts(*grid) == ["Yes"]
    assert shell.verdicts(*grid, "-c", "side=1") == ["No"]


def test_a_script_is_never_run(shell):
    shell.write("a.lp", "#script (python)\nopen('ran', 'w')\n#end.\nedge(1,2)." + STARTS)
    assert "a.lp:1: #script" in shell.refusal("a.lp")
    assert not (shell.folder / "ran").exists()


def test_an_unread_fact_only_warns(shell):
    done = shell.run(shell.write("a.lp", "edge(1,2). colour(1,red).\n" + STARTS))
    assert done.stdout == "Case #1: No\n"
    assert "warning: a.lp:1: no rule reads colour/2" in done.stderr


def test_names_stay_text_on_their_way_to_clingo():
    names = ['a"). caught(1,1). node("', "back\\slash", "two\nlines", "%* no comment", "#script"]
    ring = chase.Instance(names, list(zip(names, names[1:] + names[:1], strict=True)))
    results = chase.solve_starts(ring)
    assert [(result.bob, result.alice) for result in results] == [(b, a) for b in names for a in names]
    assert sum(result.verdict == "No" for result in results) == 10


def test_any_ground_term_is_a_vertex():
    names = [-1, chase.Term("(1,2)"), chase.Term("(1,)"), chase.Term("-a"), chase.Term("f(g(1),2)"), "", 0]
    graph = random_graph(1, len(names), 0.4)
    named = chase.Instance(names, [(names[a - 1], names[b - 1]) for a, b in graph.edges])
    expected = {(names[b - 1], names[a - 1]): value for (b, a), value in oracle.Game(graph).values().items()}
    assert values(named) == expected
