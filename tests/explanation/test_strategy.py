"""The strategies that --strategy writes, checked against the rules of each game."""

import json
from itertools import combinations_with_replacement, product

import networkx
import pytest
from conftest import ROOT

PETERSEN = ROOT / "instances/petersen.g6"


def plain(position):
    """Return a position in the oracle's form."""
    return position.bob, position.alice, position.turn


def strategy_of(shell, cops):
    """Return the player, openings and moves of the strategy for this many cops on Petersen's graph."""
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
    strategy = json.loads(shell.read("s.json"))

    def plain(position):
        return position["bob"], tuple(position["alice"]), position["turn"]

    return (
        strategy["player"],
        set(map(plain, strategy["openings"])),
        {plain(a): plain(b) for a, b in strategy["moves"]},
    )


def moves_on_petersen(position):
    """Return the positions that one move of cops and robber leads to on Petersen's graph."""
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
        """Return whether the strategy catches the robber from here without repeating a position."""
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
