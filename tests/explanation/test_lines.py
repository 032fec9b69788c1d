"""The line of best play and the replies in a draw, compared with an independent oracle."""

from itertools import pairwise

import oracle
import pytest
from graphs import random_graph, small_graphs
from hypothesis import given, strategies

import chase

RULE_SETS = [
    [],
    ["alice-first"],
    ["endless-alice"],
    ["stuck-passes"],
    ["zombie"],
    ["fast-alice"],
    ["cops-and-robber"],
]


def plain(position):
    """Return a position in the oracle's form."""
    return position.bob, position.alice, position.turn


@given(small_graphs(), strategies.sampled_from(RULE_SETS))
def test_the_line_is_legal_and_best(case, variants):
    explanation, game = chase.explain(case, chase.Options(variants=variants)), oracle.Game(case, variants)
    line = list(map(plain, explanation.line))
    assert line[0] == (case.bob, case.alice, game.first)
    assert all(after in game.moves(before) for before, after in pairwise(line))
    assert (explanation.verdict, explanation.winner) == game.value(case.bob, case.alice)
    assert explanation.plies == game.plies.get(line[0])
    if explanation.winner:
        assert [game.plies[position] for position in line] == list(range(explanation.plies, -1, -1))
        assert {game.winners[position] for position in line} == {explanation.winner}
    else:
        assert len(set(line)) == len(line) - 1 and line[-1] in line[:-1]
        assert not game.winners.keys() & set(line)
    assert {plain(move.position): (move.winner, move.plies) for move in explanation.moves} == {
        move: (game.winners.get(move), game.plies[move] + 1 if move in game.plies else None)
        for move in game.moves(line[0])
    }


@pytest.mark.parametrize("size", [8, 12, 16, 20])
def test_in_a_draw_bob_answers_each_move_of_alices(size):
    graph = random_graph(size, size, 0.8, lambda a, b: (b - a) % size in (1, 2, size - 1, size - 3))
    game = oracle.Game(graph)
    start = next(start for start, (_, winner) in game.values().items() if winner is None)
    explanation = chase.explain(graph.starting_at(*start))
    answers = {(plain(reply.before), plain(reply.after)): reply.answer for reply in explanation.replies}
    covered = {before for before, _ in answers}
    assert covered >= {plain(position) for position in explanation.line if position.turn == "alice"}
    assert answers.keys() == {(before, after) for before in covered for after in game.moves(before)}
    for (_, after), answer in answers.items():
        assert plain(answer) in game.moves(after) and game.winners.get(plain(answer)) != "alice"
        assert not explanation.has_every_reply or plain(answer) in covered or plain(answer) in game.winners
