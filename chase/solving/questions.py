"""What a question is, and the one about starts. Those about whole games are in games.py."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from chase.errors import Attempt, attempt
from chase.instance import Instance
from chase.result import Result
from chase.rules.ruleset import Rules
from chase.solving import openings, protocol, run
from chase.solving.protocol import Report, Topic, Topics
from chase.solving.states import States
from chase.terms import Player

if TYPE_CHECKING:
    from chase.solving.game import Game

Value = TypeVar("Value")


class Question(Protocol[Value]):
    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Value]]:
        """Run this in a worker."""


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
        if self.every_start:
            openings.require_starts_to_vary(rules)
        is_split = [
            rules.reads_starts and (self.every_start or openings.are_open(rules, case)) for case in cases
        ]
        whole = [case for case, split in zip(cases, is_split, strict=True) if not split]
        if self.every_start:
            whole = [case.starting_at(None, None) for case in whole]
        in_order = iter(self.read(rules, whole, self._reports(rules, whole)))
        return [
            attempt(self._opening_by_opening, rules, case) if split else next(in_order)
            for case, split in zip(cases, is_split, strict=True)
        ]

    def _reports(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Report]]:
        if rules.usage.kind != "moves":
            return run.reports(rules, cases, self.topics)
        from chase.solving.by_moves import values

        return [attempt(values.report, rules, case) for case in cases]

    def read(
        self, rules: Rules, cases: Sequence[Instance], reports: Sequence[Attempt[Report]]
    ) -> list[Attempt[list[Result]]]:
        found = [report.then(self._read, case) for report, case in zip(reports, cases, strict=True)]
        if not self.verify:
            return found
        from chase.solving.games import Games  # which the plain run is spared

        checks = zip(found, Games().answer(rules, cases), cases, strict=True)
        return [results.then(self._confirmed, game, case) for results, game, case in checks]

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

    def _opening_by_opening(self, rules: Rules, case: Instance) -> list[Result]:
        listed, alone = openings.listed(rules, case), replace(self, every_start=False)
        solved = [
            (opening, replace(result, bob=opening.bob, alice=opening.alice))
            for opening, (result,) in openings.each_solved(listed.pairs, partial(alone.answer, rules))
        ]
        if self.every_start:
            return [result for _, result in solved]
        return self._read(openings.picked(rules, listed, solved), case)

    def _confirmed(self, results: list[Result], found: "Attempt[Game]", case: Instance) -> list[Result]:
        """Hold the ordinary, quicker route against the imperative pass."""
        game = found.get()
        positions = game.openings if self.every_start else [game.best_opening()]
        for position, result in zip(positions, results, strict=True):
            game.confirm(result, self.winners, position, case.origin.where)
        return results
