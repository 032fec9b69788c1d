"""A whole strategy for the player whom the verdict favours. Run this in a worker."""

from chase.errors import InputError
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving import openings
from chase.solving.arena import ALICE, NUMBERS
from chase.solving.games import Games
from chase.solving.position import Position, each_opened, placements
from chase.terms import Player


def strategy(rules: Rules, case: Instance) -> dict[str, object]:
    placed = placements(rules, case, Games())
    player: Player = "alice" if placed[0].verdict() == "No" else "bob"
    firsts = _against_any_bob(rules, case, placed[0]) if player == "alice" else placed
    moves: dict[Position, Position] = {}
    queue, seen = list(firsts), {(id(first.game), first.number) for first in firsts}
    for position in queue:
        onward = position.moves
        if onward and position.turn == player:
            onward = (_best(position, moves, case),)
        for after in onward:
            if (key := (id(after.game), after.number)) not in seen:
                seen.add(key)
                queue.append(after)
    return {
        "player": player,
        "openings": [position.to_json() for position in firsts],
        "moves": [[before.to_json(), after.to_json()] for before, after in moves.items()],
    }


def _against_any_bob(rules: Rules, case: Instance, best: Position) -> list[Position]:
    if not openings.are_open(rules, case):
        game, hers = best.game, best.game.sides[ALICE]
        return [Position(game, number) for number in game.openings if hers[number] == hers[best.number]]
    pairs = [pair for pair in openings.listed(rules, case).pairs if pair.case.alice == best.game.result.alice]
    return [position for _, position in each_opened(rules, pairs, Games())]


def _best(position: Position, moves: dict[Position, Position], case: Instance) -> Position:
    """Where rules read the starts, each opening is a game of its own, and they must agree on the move."""

    def worth(after: Position) -> tuple[int, int]:
        return after.game.preference(after.number, NUMBERS[position.turn])

    best = max(position.moves, key=worth)
    chosen = moves.setdefault(position, best)
    for after in position.moves:
        if after == chosen and worth(after) == worth(best):
            return after
    raise InputError(
        f"{case.origin.where}: these rules read start/2, and the best move in a position depends on where "
        "play began; give the case its starts"
    )
