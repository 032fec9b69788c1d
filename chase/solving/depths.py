"""Measures how long games take, from their moves alone. The lengths choose and describe cases for tests.

No verdict comes from here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chase.errors import Outcome
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving.arena import Arena
from chase.solving.game_queries import ArenaQuery
from chase.solving.retrograde import retrograde_analysis
from chase.terms import Place

_MAX_MEASURED_POSITIONS = 200_000  # A case can be solved with far more.

_Starts = tuple[Place, Place]


class Depths(NamedTuple):
    """The size of a game, and the length of each win in it."""

    positions: int
    # The winner and the plies of each opening that is not drawn, by Bob's place and Alice's.
    # If the game has only one opening, the key is the pair of starts as the case gives them.
    wins: dict[_Starts, tuple[int, int]]


@dataclass(frozen=True)
class DepthQuery:
    """Asks how many moves each case's game lasts, from each of its starting positions."""

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Outcome[Depths]]:
        """Return each case's number of positions, and how long the game lasts from each start."""
        arenas = ArenaQuery().answer(rules, cases)
        return [arena.then(_opening_depths, case) for arena, case in zip(arenas, cases, strict=True)]


def _opening_depths(arena: Arena, case: Instance) -> Depths:
    """Return the number of positions, and the winner and game length from each starting position.

    Starting positions that lead to a draw are left out.
    """
    winners, plies = retrograde_analysis(arena)
    has_single_opening = len(arena.openings) == 1
    wins = {}
    for position in arena.openings:
        if position not in plies:  # It is a draw.
            continue
        starts: _Starts = (case.bob, case.alice) if has_single_opening else arena.places(position)
        wins[starts] = winners[position], plies[position]
    return Depths(positions=arena.size, wins=wins)


def is_small_enough_to_measure(case: Instance, rules: Rules) -> bool:
    """Return whether the graph has few enough vertices for its game lengths to be computed."""
    pieces = 2 if rules.is_by_steps else 1
    return bool(2 * len(case.nodes) ** pieces <= _MAX_MEASURED_POSITIONS)
