"""The questions that ask for a whole game: with clingo's value for every position, or its moves alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from chase.errors import Attempt, LimitError, attempt
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving import protocol, run
from chase.solving.arena import NUMBERS, Arena, read_arena
from chase.solving.game import Game, verified
from chase.solving.protocol import Report, Topic, Topics
from chase.solving.scenery import read_scenery
from chase.solving.states import States
from chase.terms import PLAYERS

MAX_POSITIONS = 20_000_000


def check_size(case: Instance, positions: int) -> None:
    """Raise LimitError if the case has too many positions to list."""
    if positions > MAX_POSITIONS:
        raise LimitError(
            f"{case.origin.where}: {positions:,} positions is past the limit of {MAX_POSITIONS:,}"
        )


@dataclass(frozen=True, kw_only=True)
class Games:
    """Asks for each case's whole game. A backward pass always checks clingo's value of every position."""

    with_scenery: bool = False  # whether to read what pictures and the page need
    with_homes: bool = False  # whether Game.opening_at is to work for any pair of vertices
    reachable_only: bool = False  # whether positions that no opening leads to may be left out
    verify: bool = False  # whether a game by moves checks its moves by grounding each position afresh
    check_size: run.SizeCheck | None = None  # replaces the usual limit on positions

    @property
    def topics(self) -> Topics:
        topics: set[Topic] = {"verdict", "winner", "openings", "arena", "values"}
        if self.with_scenery:
            topics.add("scenery")
        if self.with_homes:
            topics.add("vertex starts")
        if self.reachable_only:
            topics.add("reachable only")
        return frozenset(topics)

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Game]]:
        size_check = self.check_size or check_size
        if rules.is_by_moves:
            from chase.solving.by_moves import values

            return [
                attempt(values.game, rules, case, self.with_scenery, size_check, verify=self.verify)
                for case in cases
            ]
        reports = run.reports(rules, cases, self.topics, size_check)
        return [
            report.then(self._read_game, rules, case) for report, case in zip(reports, cases, strict=True)
        ]

    def _read_game(self, report: Report, rules: Rules, case: Instance) -> Game:
        states = States(report, case)
        arena, number = read_arena(report, states, rules.allows_factoring)
        winners = {number(bob, alice, turn): NUMBERS[winner] for winner, bob, alice, turn in report["wins"]}
        with_verdict_no = {number(bob, alice, PLAYERS[arena.first]) for bob, alice in report["no"]}
        scenery = read_scenery(report, case, states) if self.with_scenery else None
        result = protocol.result(report, case)
        return verified(arena, result, winners, with_verdict_no, scenery, case.origin.where)


@dataclass(frozen=True)
class Arenas:
    """Asks for each case's positions and moves, which cost a fraction of their values."""

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Arena]]:
        if rules.is_by_moves:
            from chase.solving.by_moves import values

            return [attempt(values.arena, rules, case) for case in cases]
        reports = run.reports(rules, cases, frozenset({"openings", "arena", "vertex starts"}))
        return [report.then(_read_arena, rules, case) for report, case in zip(reports, cases, strict=True)]


def _read_arena(report: Report, rules: Rules, case: Instance) -> Arena:
    arena, _ = read_arena(report, States(report, case), rules.allows_factoring)
    return arena
