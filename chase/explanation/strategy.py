"""Build a whole strategy for the player whom the verdict favours. Run this in a worker."""

from chase.errors import InputError
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving import openings
from chase.solving.arena import ALICE, PLAYER_NUMBERS
from chase.solving.forms import solver_for
from chase.solving.game_queries import GameQuery
from chase.solving.position import Position, placements, solve_opening_positions
from chase.terms import Player


def build_strategy(rules: Rules, case: Instance) -> dict[str, object]:
    """Return the data that --strategy writes: a move for each position that one player can reach.

    That player is Alice if the verdict is "No", and otherwise Bob.
    """
    best_openings = placements(rules, case, GameQuery())
    player: Player = "alice" if best_openings[0].verdict() == "No" else "bob"
    starts = best_openings
    if player == "alice":
        starts = _openings_with_same_alice(rules, case, best_openings[0])

    moves: dict[Position, Position] = {}
    # Where the rules read start/2, each opening is a separate game with position numbers of its own.
    seen = {(id(start.game), start.number) for start in starts}
    queue = list(starts)
    for position in queue:  # The queue grows during the loop.
        successors = position.moves
        if successors and position.turn == player:
            successors = (_choose_move(position, moves, case),)
        for successor in successors:
            key = id(successor.game), successor.number
            if key not in seen:
                seen.add(key)
                queue.append(successor)
    return {
        "player": player,
        "openings": [position.to_json() for position in starts],
        "moves": [[before.to_json(), after.to_json()] for before, after in moves.items()],
    }


def _openings_with_same_alice(rules: Rules, case: Instance, opening: Position) -> list[Position]:
    """Return every starting position in which Alice starts as in ``opening``, wherever Bob starts."""
    game = opening.game
    if openings.needs_solve_per_opening(rules, case):
        pairs = [
            pair
            for pair in solver_for(rules).list_openings(case).pairs
            if pair.case.alice == game.result.alice
        ]
        return [position for _, position in solve_opening_positions(rules, pairs, GameQuery())]
    alices_states = game.state_indices[ALICE]
    alices_start = alices_states[opening.number]
    return [Position(game, number) for number in game.openings if alices_states[number] == alices_start]


def _choose_move(position: Position, moves: dict[Position, Position], case: Instance) -> Position:
    """Return the position after a best move, and record that move in ``moves``.

    Where the rules read start/2, the same position can occur in several games. The move that was recorded
    first must be best in all of them, or else this raises InputError.
    """

    def value(after: Position) -> tuple[int, int]:
        return after.game.preference(after.number, PLAYER_NUMBERS[position.turn])

    best = max(position.moves, key=value)
    recorded = moves.setdefault(position, best)
    # Equal positions may belong to different games, so this returns the copy that is in this game.
    for after in position.moves:
        if after == recorded and value(after) == value(best):
            return after
    raise InputError(
        f"{case.origin.where}: these rules read start/2, and the best move in a position depends on where "
        "play began; give the case its starts"
    )
