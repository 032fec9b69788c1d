"""What a question is, and the one about starts. Those about whole games are in game.py."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from chase.errors import Attempt, attempt
from chase.instance import Instance, altered
from chase.result import Result
from chase.rules.ruleset import Rules
from chase.solving import protocol, run
from chase.solving.protocol import Report, Topic, Topics
from chase.solving.states import States
from chase.terms import Place, Player

if TYPE_CHECKING:
    from chase.solving.game import Game

Value = TypeVar("Value")
_STARTS_AT_ONCE = 64


class Question(Protocol[Value]):
    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Value]]:
        """Run this in a worker."""


def openings(rules: Rules, case: Instance) -> list[tuple[Instance, Place, Place]]:
    """The case from each pair of starts, with the places as people name them."""
    (found,) = run.reports(rules, [case.starting_at(None, None)], frozenset({"openings"}))
    found.warnings.clear()  # They are about no real start.
    states = States(found.get(), case)
    bobs, alices = states.by_player
    return [
        (altered(case, bob=states.start(b), alice=states.start(a)), bobs[b].place, alices[a].place)
        for b, a in states.openings()
    ]


def leaves_starts_open(rules: Rules, case: Instance) -> bool:
    """Whether the players pick starts that the rules then read, so that each pair is a game of its own."""
    return rules.reads_starts and case.bob is None and case.alice is None


@dataclass(frozen=True)
class Results:
    """A list for each case: one result for its own starts, or one for every pair.

    Telling a win from a draw takes twice the work. Without ``winners``, no result names one.
    """

    winners: bool = True
    every_start: bool = False
    verify: bool = False

    @property
    def topics(self) -> Topics:
        topics: set[Topic] = {"verdict", "winner"} if self.winners else {"verdict"}
        if self.every_start:
            topics |= {"openings", "opening winners"} if self.winners else {"openings"}
        return frozenset(topics)

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[list[Result]]]:
        is_split = [
            rules.reads_starts and (self.every_start or leaves_starts_open(rules, case)) for case in cases
        ]
        whole = [case for case, split in zip(cases, is_split, strict=True) if not split]
        if self.every_start:
            whole = [case.starting_at(None, None) for case in whole]
        reports = run.reports(rules, whole, self.topics)
        found = [report.then(self._read, case) for report, case in zip(reports, whole, strict=True)]
        if self.verify:
            from chase.solving.game import Games  # which the plain run is spared

            checks = zip(found, Games().answer(rules, whole), whole, strict=True)
            found = [results.then(self._confirmed, game, case) for results, game, case in checks]
        in_order = iter(found)
        return [
            attempt(self._start_by_start, rules, case) if split else next(in_order)
            for case, split in zip(cases, is_split, strict=True)
        ]

    def _read(self, report: Report, case: Instance) -> list[Result]:
        if not self.every_start:
            result = protocol.result(report, case)
            return [result if self.winners else Result(result.verdict, None, case.bob, case.alice)]
        states = States(report, case)
        no = {(bob, alice) for bob, alice in report["no"]}
        winners = {(bob, alice): cast(Player, winner) for bob, alice, winner in report["opening_winner"]}
        bobs, alices = states.by_player
        return [
            Result("No" if (b, a) in no else "Yes", winners.get((b, a)), bobs[b].place, alices[a].place)
            for b, a in states.openings()
        ]

    def _start_by_start(self, rules: Rules, case: Instance) -> list[Result]:
        pairs, alone = openings(rules, case), replace(self, every_start=False)
        started = [opening for opening, _, _ in pairs]
        results = [
            found.get()[0]
            for begin in range(0, len(started), _STARTS_AT_ONCE)
            for found in alone.answer(rules, started[begin : begin + _STARTS_AT_ONCE])
        ]
        if self.every_start:
            return [
                replace(result, bob=bob, alice=alice)
                for result, (_, bob, alice) in zip(results, pairs, strict=True)
            ]
        return self._read(run.picked(rules, list(zip(started, results, strict=True))), case)

    def _confirmed(self, results: list[Result], found: "Attempt[Game]", case: Instance) -> list[Result]:
        """Hold the ordinary, quicker route against the imperative pass."""
        game = found.get()
        positions = list(game.starts()) if self.every_start else [game.best_opening()]
        for position, result in zip(positions, results, strict=True):
            game.confirm(result, self.winners, position, case.origin.where)
        return results
