"""chase against the definition of a game by moves, on generated rules."""

import move_oracle
import pytest
from conftest import slow

import chase


def key(position):
    return frozenset(map(str, position.facts)), position.turn


def walk(opening):
    """Return what chase says of each position, in the form that the oracle uses."""
    positions, queue = {}, [opening]
    for position in queue:
        if key(position) not in positions:
            positions[key(position)] = set(map(key, position.moves)), position.winner, position.plies
            queue += position.moves
    return positions


@pytest.mark.parametrize("seeds", [range(10), pytest.param(range(10, 110), marks=slow)], ids=["few", "many"])
def test_moves_winners_and_plies_equal_the_definition(tmp_path, seeds):
    sizes, winners = [], set()
    for seed in seeds:
        game = move_oracle.random_game(seed)
        expected = move_oracle.solve(game)
        (tmp_path / "game.lp").write_text(game.rules)
        (tmp_path / "board.lp").write_text(game.board)
        (case,), options = chase.read(tmp_path / "board.lp"), chase.Options(rules=tmp_path / "game.lp")
        assert walk(chase.opening(case, options)) == expected, f"seed {seed}:\n{game.rules}"

        # A plain solve stops early, so it takes another path through the exploration.
        winner = expected[game.opening, game.first][1]
        result = chase.solve(case, options)
        assert (result.winner, result.verdict) == (winner, "No" if winner == "alice" else "Yes"), seed
        sizes.append(len(expected))
        winners.add(winner)
    assert winners == {"bob", "alice", None} and sum(sizes) > 10 * len(seeds)
