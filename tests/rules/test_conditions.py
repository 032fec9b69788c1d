"""Conditions for --where: their mistakes are refused, and their error/1 stops the command."""

import pytest
from conftest import FAULTS, named

import chase

ALICE_ALWAYS_WINS = chase.Options(variants=[chase.Program("caught(B,A) :- node(B), node(A).")])
TRIANGLE = "edge(U,V), edge(V,W), edge(W,U)"
TWO_COLOURS = "{ red(V) } :- node(V). :- edge(U,V), red(U), red(V). :- edge(U,V), not red(U), not red(V)."


def find_all(tmp_path, condition, verdict, vertices, other_conditions=()):
    """Return all undirected graphs of that size that meet the condition, in a game that Alice always wins."""
    (tmp_path / "c.lp").write_text(f"% A condition.\n{condition}")
    where = [*other_conditions, tmp_path / "c.lp"]
    return list(
        chase.find(verdict, ALICE_ALWAYS_WINS, where=where, undirected=True, vertices=vertices, all=True)
    )


@pytest.mark.parametrize("verdict", ["yes", "no"])
@pytest.mark.parametrize(
    "condition",
    named(
        from_the_edges=[f'error("mine") :- {TRIANGLE}.'],
        from_the_size=['error("mine") :- #count { V : node(V) } > 2.'],
        on_a_graph_that_it_rules_out=[f'error("mine") :- {TRIANGLE}. :- {TRIANGLE}.'],
        where_it_rules_out_every_graph=['error("mine") :- #count { V : node(V) } > 2. :- node(V).'],
        from_a_choice=[f'error("mine") :- red(U), edge(U,V), edge(U,W), V != W. {TWO_COLOURS}'],
    ),
)
def test_an_error_stops_the_search_whatever_the_graphs_verdict(tmp_path, condition, verdict):
    find_all(tmp_path, condition, verdict, vertices=2)
    with pytest.raises(chase.RulesError, match=r"c\.lp:2: mine\s+That is the graph on the vertices 0 to 2"):
        find_all(tmp_path, condition, verdict, vertices=3)


@pytest.mark.parametrize(
    ("condition", "other_conditions", "graph_count"),
    named(
        on_a_graph_that_another_rules_out=(f'error("mine") :- {TRIANGLE}.', ["bipartite"], 3),
        on_a_size_that_is_not_searched=('error("mine") :- #count { V : node(V) } < 3.', [], 4),
        in_no_answer_set=(f'error("mine") :- edge(U,V), red(U), red(V). {TWO_COLOURS}', [], 3),
    ),
)
def test_an_error_that_is_not_reached_changes_nothing(tmp_path, condition, other_conditions, graph_count):
    assert len(find_all(tmp_path, condition, "no", 3, other_conditions)) == graph_count


def test_an_error_about_a_constant_is_not_hidden_by_a_constraint(tmp_path):
    with pytest.raises(chase.RulesError, match=r"c\.lp:2: too few"):
        find_all(tmp_path, '#const k = 0. :- k = 0. error("too few") :- k < 1.', "no", 3)


def test_the_command_reports_the_line_and_the_graph(shell):
    condition = FAULTS / "search/condition-with-error.lp"
    message = shell.refusal("find", "--verdict", "no", "--where", condition, "--vertices", 4)
    assert "condition-with-error.lp:2: degree too large" in message and "with the edges" in message


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        (":- egde(U,V).", "did you mean edge/2"),
        (":- edge(U,V), not node(W).", "unsafe variable W"),
        ("lonely(V) :- node(V), not edge(V,V).", "has no effect"),
        (":- edge(u,v).", "is no vertex and has no value"),
        (":- #count { V : node(V) } < most.", "is no vertex and has no value"),
        ("edge(0,1).", "cannot derive edge/2"),
        (":- not __edge(0,1).", "speaks of node/1 and edge/2"),
        ("#defined red/1. :- node(V), not red(V).", "which no graph has"),
        (":- edge(U,V)", "full stop"),
    ],
)
def test_a_mistake_in_a_condition_is_refused_at_its_line(tmp_path, condition, words):
    (tmp_path / "c.lp").write_text(f"% A condition.\n{condition}")
    with pytest.raises(chase.RulesError, match=f"c.lp:2.*{words}"):
        list(chase.find("yes", where=[tmp_path / "c.lp"], vertices=2))


def test_conditions_and_rules_keep_their_helpers_and_constants_apart(tmp_path):
    (tmp_path / "a.lp").write_text("#const k = 0. marked(V) :- node(V), k = 0. :- node(V), not marked(V).")
    (tmp_path / "b.lp").write_text("#const k = 1. marked(V) :- edge(V,V), k = 1. :- marked(V).")
    (tmp_path / "v.lp").write_text("marked(V) :- edge(V,V). caught(B,A) :- marked(B), node(A).")
    options = chase.Options(variants=[tmp_path / "v.lp"])
    assert len(next(chase.find("yes", options, where=[tmp_path / "a.lp", tmp_path / "b.lp"])).nodes) == 3
