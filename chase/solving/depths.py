"""How long games take, from the moves alone. That chooses and describes cases, and decides none."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from chase.errors import Attempt, attempt
from chase.instance import Instance
from chase.result import Result
from chase.rules.ruleset import Rules
from chase.solving.arena import Arena
from chase.solving.games import Arenas
from chase.solving.questions import Question
from chase.solving.retrograde import work_backwards
from chase.terms import Place

_MOST_POSITIONS = 200_000  # to measure a case; it may be solved with far more


class Depths(NamedTuple):
    positions: int
    wins: dict[
        tuple[Place, Place], tuple[int, int]
    ]  # for each opening that is not drawn: its winner and plies


@dataclass(frozen=True)
class Measures:
    """A question: the depths of each case's own openings, under their places and under their starts."""

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Depths]]:
        return [
            arena.then(_depths, case)
            for arena, case in zip(Arenas().answer(rules, cases), cases, strict=True)
        ]


def _depths(arena: Arena, case: Instance) -> Depths:
    winners, plies = work_backwards(arena)
    wins = {arena.pieces(at): (winners[at], plies[at]) for at in arena.openings if at in plies}
    if len(arena.openings) == 1:
        wins = dict(zip([(case.bob, case.alice)], wins.values(), strict=False))
    return Depths(arena.size, wins)


def is_measured(case: Instance, rules: Rules) -> bool:
    return 2 * len(case.nodes) ** (2 if rules.is_by_steps else 1) <= _MOST_POSITIONS


@dataclass(frozen=True)
class WithPlies:
    """A question: another's results, with the plies of each that is not drawn."""

    question: Question[list[Result]]

    def answer(
        self, rules: Rules, cases: Sequence[Instance]
    ) -> list[Attempt[tuple[list[Result], dict[tuple[Place, Place], int]]]]:
        found = zip(self.question.answer(rules, cases), self._measured(rules, cases), strict=True)
        return [results.then(lambda values, own: (values, own), plies) for results, plies in found]

    def _measured(self, rules: Rules, cases: Sequence[Instance]) -> list[dict[tuple[Place, Place], int]]:
        """Cases that differ only in their starts share a board, where its places are its vertices."""
        may_share = not (rules.reads_starts or rules.usage.has_own_places or rules.is_by_moves)
        runs = [
            list(run)
            for _, run in groupby(cases, lambda c: (c.nodes, c.edges, c.facts) if may_share else id(c))
        ]
        boards = [run[0].starting_at(None, None) if len(run) > 1 else run[0] for run in runs]
        measured = iter(
            attempt(Measures().answer, rules, [b for b in boards if is_measured(b, rules)]).value or ()
        )
        found: list[dict[tuple[Place, Place], int]] = []
        for run, board in zip(runs, boards, strict=True):
            depths = next(measured, Attempt()).value if is_measured(board, rules) else None
            plies = {start: count for start, (_, count) in depths.wins.items()} if depths else {}
            found += [plies] * len(run)
        return found
