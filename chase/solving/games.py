"""The questions that ask for a whole game: with clingo's value for every position, or its moves alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from chase.errors import Attempt, LimitError, attempt
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving import protocol, run
from chase.solving.arena import NUMBERS, Arena, read_arena
from chase.solving.game import Game, verified
from chase.solving.plan import has_own_steps
from chase.solving.protocol import Report, Topics
from chase.solving.scenery import read_scenery
from chase.solving.states import States
from chase.terms import PLAYERS

MAX_POSITIONS = 20_000_000
_ARENA: Topics = frozenset({"arena", "openings"})
_HOMES: Topics = frozenset({"vertex starts"})
_GAME: Topics = _ARENA | protocol.RESULT | frozenset({"values"})


def check_size(case: Instance, positions: int) -> None:
    if positions > MAX_POSITIONS:
        raise LimitError(
            f"{case.origin.where}: {positions:,} positions is past the limit of {MAX_POSITIONS:,}"
        )


@dataclass(frozen=True)
class Games:
    with_scenery: bool = False
    with_homes: bool = False
    reachable_only: bool = False
    check_size: run.SizeCheck | None = None  # by default, only a case alone is checked

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Game]]:
        topics = _GAME
        if self.with_scenery:
            topics |= {"scenery"}
        if self.with_homes:
            topics |= _HOMES
        if self.reachable_only:
            topics |= {"reachable only"}
        check = self.check_size or (check_size if len(cases) == 1 else None)
        if rules.usage.kind == "moves":
            from chase.solving.by_moves import values

            return [attempt(values.game, rules, case, self.with_scenery, check) for case in cases]
        # Listing the positions of a large board would itself take long.
        if check and rules.usage.kind == "steps" and not rules.usage.has_own_places:
            for case in cases:
                if error := attempt(check, case, 2 * len(case.nodes) ** 2).error:
                    return [Attempt(error=error)] * len(cases)
        reports = run.reports(rules, cases, topics, check)
        return [report.then(self._read, rules, case) for report, case in zip(reports, cases, strict=True)]

    def _read(self, report: Report, rules: Rules, case: Instance) -> Game:
        states = States(report, case)
        arena, number = read_arena(report, states, has_own_steps(rules))
        return verified(
            arena,
            protocol.result(report, case),
            {number(b, a, turn): NUMBERS[winner] for winner, b, a, turn in report["wins"]},
            {number(b, a, PLAYERS[arena.first]) for b, a in report["no"]},
            read_scenery(report, case, states) if self.with_scenery else None,
            case.origin.where,
        )


@dataclass(frozen=True)
class Arenas:
    """The moves alone, which cost a fraction of the values."""

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Arena]]:
        if rules.usage.kind == "moves":
            from chase.solving.by_moves import values

            return [attempt(values.arena, rules, case) for case in cases]

        def read(report: Report, case: Instance) -> Arena:
            return read_arena(report, States(report, case), has_own_steps(rules))[0]

        reports = zip(run.reports(rules, cases, _ARENA | _HOMES), cases, strict=True)
        return [report.then(read, case) for report, case in reports]
