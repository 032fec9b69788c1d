"""Games that are stated by the rules of one move."""

import json
import subprocess
import sys
from collections import Counter
from itertools import count, product

import networkx
import oracle
import pytest
import unseen_oracle
from conftest import CASE, FAULTS, ROOT, SOLVERS, named, slow
from graphs import every_digraph, random_graph, shape

import chase

GAMES = ROOT / "tests/games"
PETERSEN = ROOT / "instances/petersen.g6"
# The constant, its first value, the oracle, and how many of the 142 graphs need each value.
SHIPPED = {
    "hunters": ("hunters", 1, unseen_oracle.hunters, [13, 73, 48, 7, 1]),
    "zero-visibility": ("cops", 1, unseen_oracle.zero_visibility, [13, 120, 9]),
    "localization": ("cops", 1, unseen_oracle.localization, [13, 94, 29, 5, 1]),
    "damage": ("damage", 0, unseen_oracle.damage, [52, 81, 9]),
}
HEAP = """#include "move.lp".
init(heap(4)).
1 { does(take(1..2)) } 1.
next(heap(N - K)) :- now(heap(N)), does(take(K)), K <= N.
:- now(heap(N)), does(take(K)), K > N.
"""


@pytest.mark.parametrize("largest", [4, pytest.param(6, marks=slow)])
@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_game_agrees_with_its_oracle(name, largest):
    constant, first, alice_wins, counts = SHIPPED[name]
    graphs = unseen_oracle.connected_graphs(largest)
    expected = [next(value for value in count(first) if alice_wins(graph, value)) for graph in graphs]
    cases = map(chase.Instance.from_networkx, graphs)
    assert list(chase.least(constant, cases, chase.Options(rules=name, verify=largest == 4))) == expected
    assert largest < 6 or [n for _, n in sorted(Counter(expected).items())] == counts


@slow
@pytest.mark.parametrize(("name", "least"), list(zip(SHIPPED, [4, 3, 3, 5], strict=True)))
def test_the_known_values_of_petersens_graph(shell, name, least):
    constant = SHIPPED[name][0]
    assert shell.verdicts(PETERSEN, "--rules", name, "--least", constant) == [f"{constant}={least}"]


@pytest.mark.parametrize(
    ("game", "variants"), [("contest", []), pytest.param("cops", ["cops-and-robber"], marks=slow)]
)
def test_a_game_of_hooks_has_the_same_values_by_its_moves(game, variants):
    constants = oracle.constants_for(variants, 2)
    for seed in range(4):
        graph = random_graph(seed, 5, 0.25 + seed / 10)
        cases = [graph.starting_at(*start) for start in product(graph.nodes, repeat=2)]
        by_moves = chase.Options(rules=GAMES / f"{game}.lp", constants=constants)
        expected = list(chase.solve_many(cases, chase.Options(variants=variants, constants=constants)))
        assert list(chase.solve_many(cases, by_moves)) == expected == chase.solve_starts(graph, by_moves)


def test_a_variant_adds_rules_to_a_game_by_moves(shell):
    flags = [CASE, "--rules", shell.write("heap.lp", HEAP)]
    assert shell.verdicts(*flags) == ["Yes"]
    assert shell.verdicts(*flags, "--variant", shell.write("v.lp", ":- does(take(1)).")) == ["No"]
    assert "step/3 has no meaning in heap.lp" in shell.refusal(*flags, "--variant", "alice-may-pass")
    assert "reads no start/2" in shell.refusal(*flags, "--all")


@pytest.mark.parametrize(
    ("mistake", "words"),
    named(
        misspelt=("nxt(heap(0)) :- now(heap(1)).", "did you mean next/1"),
        idle=("spare(N) :- now(heap(N)).", "no effect"),
        misspelt_fact=("wins(bob) :- now(haep(1)).", "did you mean heap/1"),
        wins_by_the_move=("wins(bob) :- does(take(2)).", "depends on the move"),
        both_win=("wins(bob; alice) :- now(heap(2)).", "won by one player"),
        choice_in_init=("{ init(heap(5)) }.", "cannot be a choice"),
        endless_facts=("next(heap(N + 9)) :- next(heap(N)).", "grow past the limit"),
        no_player=("wins(bbo) :- now(heap(2)).", "bob"),
    ),
)
def test_a_mistake_is_refused_at_its_line(shell, mistake, words):
    message = shell.refusal_here(CASE, rules=shell.write("heap.lp", HEAP + mistake))
    assert "heap.lp:6" in message and words in message


@pytest.mark.parametrize(
    ("flags", "words"),
    named(
        misspelt_label=(
            "--rules rabbit.lp --variant misspelt-label.lp",
            "misspelt-label.lp:1: does(shot(1))",
        ),
        constant_as_player=("--rules constant-as-player.lp", "constant-as-player.lp:5: the player in turn("),
        game_as_variant=("--variant rabbit.lp", "not a variant; use --rules"),
    ),
)
def test_rules_that_cannot_mean_what_they_say_get_no_verdict(shell, flags, words):
    folder = FAULTS / "moves"
    arguments = [folder / word if word.endswith(".lp") else word for word in flags.split()]
    assert words in shell.refusal(folder / "p3.g6", *arguments)


def test_explain_names_the_moves_and_the_constraint_that_leaves_none(shell):
    text = shell.run("explain", CASE, "--rules", shell.write("heap.lp", HEAP)).stdout
    assert "Bob wins in 3 plies    take(1)" in text and "take(1)   +heap(3) -heap(4)" in text
    assert "Alice has no move in {heap(0)}, and loses." in text and "heap.lp:5  take(" in text


def test_explain_shows_a_fact_that_is_not_carried_over(shell):
    rules = (GAMES / "contest.lp").read_text().replace("not turn(Player)", "turn(Player), V > 9")
    assert "-at(alice,1)" in shell.run("explain", CASE, "--rules", shell.write("g.lp", rules)).stdout


def test_explain_names_a_choice_that_cannot_be_met(shell):
    text = shell.run("explain", "--rules", GAMES / "contest.lp", stdin="2 1 2 1 1 2").stdout
    assert "contest.lp:6  every move, as the bounds of this choice cannot be met" in text


def test_stock_clingo_lists_the_moves_of_the_opening():
    command = [sys.executable, "-m", "clingo", "0", "--project", ROOT / "encodings/games/hunters.lp", CASE]
    listing = subprocess.run(command, capture_output=True, text=True).stdout
    assert listing.count("Answer:") == 5 and all(f"does(shoot({v}))" in listing for v in range(1, 5))


def test_find_goes_graph_by_graph():
    options = chase.Options(rules="hunters")
    found = chase.find("yes", options, undirected=True, where=["connected"], vertices=4, all=True)
    graphs = [g for g in unseen_oracle.connected_graphs(4) if len(g) == 4 and not unseen_oracle.hunters(g, 1)]
    assert sorted(map(shape, found)) == sorted(shape(chase.Instance.from_networkx(g)) for g in graphs) != []


def test_a_stream_of_graphs_equals_single_solves():
    cases, options = list(every_digraph(2)), chase.Options(rules="zero-visibility")
    verdicts = [result.verdict for result in chase.solve_many(cases, options)]
    assert verdicts == [chase.explain(case, options).verdict for case in cases] and len(set(verdicts)) == 2


@slow
def test_check_and_compare_take_a_game_by_moves(shell):
    flags = ["--rules", GAMES / "contest.lp"]
    assert shell.check(SOLVERS / "right/retrograde.py", *flags, "--input", CASE, status=0)["passed"]
    same = shell.run("compare", *flags, ROOT / "instances/contest.in", "--json").stdout
    assert json.loads(same)["differ"] is False


@slow
def test_a_game_past_the_limits_says_how_far_it_got(shell):
    shell.write("g.g6", networkx.to_graph6_bytes(networkx.grid_2d_graph(7, 7)))
    message = shell.refusal("g.g6", "--rules", "hunters", "-c", "hunters=3", "--memory", 150, status=3)
    assert "memory limit of 150 MiB" in message and "positions" in message


def test_find_prints_the_first_graph_without_waiting_for_the_rest_of_its_size(shell):
    flags = "--verdict no --undirected --where connected --rules hunters -c hunters=2 --vertices 7"
    text = shell.run("find", *flags.split(), "--time", 20, "--resume", "journal").stdout
    graph = networkx.from_graph6_bytes(text.strip().encode())
    assert len(graph) == 7 and networkx.is_connected(graph) and unseen_oracle.hunters(graph, 2)
