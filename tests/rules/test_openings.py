"""Vetoes on openings, which every command heeds."""

from itertools import product

import networkx
import oracle
import pytest
from conftest import CASE
from graphs import judge_text, random_graph, values

import chase

# Alice may not open on a dead end or on 1, nor Bob where she could step at once.
VETOES = """cannot_open(alice, V) :- node(V), #false : edge(V, W).  cannot_open(alice, 1).
cannot_open(bob, V, Cop) :- edge(Cop, V)."""
FUELLED = """place(bob, at(V, F)) :- node(V), F = 0..1.  begins(bob, V, at(V, 0)) :- node(V).
piece(at(V, F), 1, V) :- place(bob, at(V, F)).  caught(at(V, F), V) :- place(bob, at(V, F)).
step(bob, at(V, 1), at(V, 1)) :- node(V)."""


def legal_values(graph, variants, cops):
    def is_legal(bob, alice):
        team = oracle.cops_of(alice)
        return all(cop != 1 and game.out[cop] and bob not in game.out[cop] for cop in team)

    game = oracle.Game(graph, variants, cops=cops)
    teams = [team for team in game.teams if all(cop != 1 and game.out[cop] for cop in oracle.cops_of(team))]
    return teams, {start: value for start, value in game.values().items() if is_legal(*start)}


@pytest.mark.parametrize(
    ("variants", "cops"), [([], 1), (["cops-and-robber"], 2), (["no-return"], 1)], ids=str
)
def test_solve_all_and_explain_keep_to_the_legal_openings(tmp_path, variants, cops):
    (tmp_path / "v.lp").write_text(VETOES)
    rules = {"variants": [*variants, tmp_path / "v.lp"], "constants": {"cops": 2} if cops > 1 else {}}
    verdicts = set()
    for seed in range(0, 12, 2 if variants else 1):
        graph = random_graph(seed, 5, 0.15 + seed / 20).starting_at(None, None)
        teams, legal = legal_values(graph, variants, cops)
        assert values(graph, verify=True, **rules) == legal
        holds = {alice for (_, alice), (verdict, _) in legal.items() if verdict == "Yes"} == set(teams)
        result = chase.solve(graph, chase.Options(verify=True, **rules))
        assert result.verdict == ("Yes" if holds else "No")
        verdicts.add(result.verdict)
        try:
            story = chase.explain(graph, chase.Options(**rules))
            assert (story.line[0].bob, story.line[0].alice) in legal and story.verdict == result.verdict
        except chase.InputError as error:
            assert "no legal opening" in str(error) and {alice for _, alice in legal} != set(teams or [0])
    assert verdicts == {"Yes", "No"}


def test_a_vetoed_start_is_refused_even_among_others_on_its_board(shell):
    graph = random_graph(4, 4, 0.5)
    starts, legal = list(product(graph.nodes, repeat=2)), legal_values(graph, [], 1)[1]
    text = judge_text([graph.starting_at(*start) for start in [*legal, *starts]])
    done = shell.run("--variant", shell.write("v.lp", VETOES), stdin=text, status=2)
    assert done.stdout.split()[2::3] == [verdict for verdict, _ in legal.values()] * 2 != []
    assert done.stderr.count("do not let this player open here") == len(starts) - len(legal)


@pytest.mark.parametrize("more", ["", "{ spared(V,V) } :- edge(V,W), edge(W,V), not edge(V,W)."])
def test_find_passes_over_vetoed_starts(tmp_path, more):
    """The second line makes no difference, but has each graph solved by itself."""
    (tmp_path / "v.lp").write_text(f"cannot_open(bob, V, Cop) :- edge(Cop, V). {more}")
    found = chase.find("no", chase.Options(variants=[tmp_path / "v.lp"]), start=(0, 1), vertices=2, all=True)
    assert sorted(case.edges for case in found) == [(), ((0, 1),)]


def test_surrounding_wins_on_k33_before_any_move():
    graph = chase.Instance.from_networkx(networkx.complete_bipartite_graph(3, 3))
    assert chase.explain(graph, chase.Options(variants=["surrounding"], constants={"cops": 3})).plies == 0


def test_places_that_no_start_stands_for_are_refused_until_they_are_vetoed(shell):
    shell.write("a.lp", "edge(1,1). edge(2,2).")
    error = shell.refusal_here("a.lp", variants=[shell.write("v.lp", FUELLED)])
    assert "v.lp:1" in error and "cannot_open/2" in error
    assert shell.solved_here(CASE, variants=["v.lp"])[1] == ""
    shell.write("v.lp", FUELLED + "cannot_open(bob, at(V, 1)) :- node(V).")
    assert shell.solved_here("a.lp", variants=["v.lp"]) == (["No"], "", None)


def test_a_rule_about_the_team_needs_no_include(shell):
    shell.write("v.lp", "caught(Bob, Cops) :- occupies(Cops, Cop), edge(Cop, Bob).")
    assert shell.solved_here(CASE, variants=["cops-and-robber", "v.lp"]) == (["No"], "", None)
