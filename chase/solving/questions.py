"""The one call, and the questions about starts. Those about whole games are in game.py."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, Generic, Protocol, TypeVar, cast

from chase.asp.grounder import Atoms
from chase.errors import Attempt, attempt
from chase.instance import Instance, altered
from chase.rules.ruleset import Rules
from chase.solving.places import Places, spot_and_memory
from chase.solving.stages import Query, Request, answer_sets, pick_among, verdict_and_winner
from chase.solving.values import Result, Ruling, Verdict
from chase.terms import PLAYERS, Place, Player, Vertex, to_asp

if TYPE_CHECKING:
    from chase.solving.game import Game

Value = TypeVar("Value")
Answer = TypeVar("Answer", Ruling, Result)
_STARTS_AT_ONCE = 64


class Question(Protocol[Value]):
    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Value]]: ...


def solve(rules: Rules, cases: Sequence[Instance], question: Question[Value]) -> list[Attempt[Value]]:
    """Run this in a worker. One outcome for each case, which is the same in any company."""
    return question.answer(rules, cases)


def openings(rules: Rules, case: Instance) -> list[tuple[Instance, Place, Place]]:
    """The case from each pair of starts, with the places as people name them."""
    request = Request(show=["show_openings"], values=False)
    (outcome,) = answer_sets(rules, [Query(case.starting_at(None, None))], request)
    places = Places(Attempt(outcome.value, outcome.error).get(), case)  # its warnings are about no real start
    bobs, alices = (
        [
            (places.vertex(spot_and_memory(text)[0]), stand.place)
            for text, stand in places.of(player, "_opens").items()
        ]
        for player in PLAYERS
    )
    return [(altered(case, bob=b, alice=a), bob, alice) for b, bob in bobs for a, alice in alices]


def leaves_starts_open(rules: Rules, case: Instance) -> bool:
    """Whether the players pick starts that the rules then read, so that each pair is a game of its own."""
    return rules.reads_starts and case.bob is None and case.alice is None


@dataclass(frozen=True)
class _Starts(Generic[Answer]):
    """A list for each case: one answer for its own starts, or one for every pair."""

    every_start: bool = False
    verify: bool = False
    names_winners: ClassVar[bool]

    def make(self, verdict: Verdict, winner: Player | None, bob: Place, alice: Place) -> Answer:
        raise NotImplementedError

    def shares_boards(self, rules: Rules) -> bool:
        """Whether consecutive cases on one board take a single solve."""
        return not (self.every_start or self.verify or rules.reads_starts)

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[list[Answer]]]:
        is_split = [
            rules.reads_starts and (self.every_start or leaves_starts_open(rules, case)) for case in cases
        ]
        whole = [case for case, split in zip(cases, is_split, strict=True) if not split]
        if self.every_start:
            whole = [case.starting_at(None, None) for case in whole]
        outcomes = (self._every_start if self.every_start else self._own_starts)(rules, whole)
        if self.verify:
            from chase.solving.game import Games  # which the plain run is spared

            checks = zip(outcomes, solve(rules, whole, Games()), whole, strict=True)
            outcomes = [outcome.then(self._confirmed, game, case) for outcome, game, case in checks]
        in_order = iter(outcomes)
        return [
            attempt(self._start_by_start, rules, case) if split else next(in_order)
            for case, split in zip(cases, is_split, strict=True)
        ]

    def _own_starts(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[list[Answer]]]:
        groups: list[list[Instance]] = []
        for case in cases:
            if groups and self.shares_boards(rules) and can_share(groups[-1][0], case):
                groups[-1].append(case)
            else:
                groups.append([case])
        request = Request(winners=self.names_winners)
        if len(groups) < len(cases):
            request = replace(request, ask=["ask_listed_starts"], show=["show_listed_starts"])
        queries = [Query(group[0], _listing(group) if len(group) > 1 else ()) for group in groups]
        outcomes: list[Attempt[list[Answer]]] = []
        for group, found in zip(groups, answer_sets(rules, queries, request), strict=True):
            if len(group) == 1:
                outcomes.append(found.then(self._read_own, group[0]))
            elif found.value and len(found.value["_listed_once"]) == len(group):
                outcomes += [
                    Attempt([one], warnings=found.warnings) for one in self._read_listed(found.value, group)
                ]
            else:  # The fault may lie with one start.
                outcomes += [outcome for case in group for outcome in self._own_starts(rules, [case])]
        return outcomes

    def _read_own(self, atoms: Atoms, case: Instance) -> list[Answer]:
        return [self.make(*verdict_and_winner(atoms), case.bob, case.alice)]

    def _read_listed(self, atoms: Atoms, group: list[Instance]) -> list[Answer]:
        no = {int(number) for (number,) in atoms["_listed_no"]}
        winners = {int(number): cast(Player, winner) for number, winner in atoms["_listed_winner"]}
        return [
            self.make("No" if number in no else "Yes", winners.get(number), case.bob, case.alice)
            for number, case in enumerate(group)
        ]

    def _every_start(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[list[Answer]]]:
        shows = ["show_openings", "show_no", *["show_opening_wins"] * self.names_winners]
        found = answer_sets(rules, list(map(Query, cases)), Request(show=shows, winners=self.names_winners))
        return [atoms.then(self._read_every_start, case) for atoms, case in zip(found, cases, strict=True)]

    def _read_every_start(self, atoms: Atoms, case: Instance) -> list[Answer]:
        places = Places(atoms, case)
        bobs, alices = (places.of(player, "_opens") for player in PLAYERS)
        no = {(bob, alice) for bob, alice in atoms["_no"]}
        winners = {(bob, alice): cast(Player, winner) for winner, bob, alice in atoms["_opening_win"]}
        return [
            self.make("No" if (b, a) in no else "Yes", winners.get((b, a)), bob.place, alice.place)
            for b, bob in bobs.items()
            for a, alice in alices.items()
        ]

    def _start_by_start(self, rules: Rules, case: Instance) -> list[Answer]:
        pairs, alone = openings(rules, case), replace(self, every_start=False)
        started = [opening for opening, _, _ in pairs]
        answers: list[Answer] = [
            outcome.get()[0]
            for begin in range(0, len(started), _STARTS_AT_ONCE)
            for outcome in alone.answer(rules, started[begin : begin + _STARTS_AT_ONCE])
        ]
        if self.every_start:
            return [
                replace(one, bob=bob, alice=alice)
                for one, (_, bob, alice) in zip(answers, pairs, strict=True)
            ]
        solved = [
            (bob, alice, to_asp(one.verdict), getattr(one, "winner", None) or "()")
            for (bob, alice), one in zip(map(_spelt_starts, started), answers, strict=True)
        ]
        return self._read_own(pick_among(rules, solved), case)

    def _confirmed(self, answers: list[Answer], outcome: "Attempt[Game]", case: Instance) -> list[Answer]:
        """Hold the ordinary, quicker route against the imperative pass."""
        game = outcome.get()
        positions = game.starts() if self.every_start else [game.best_opening()]
        for position, answer in zip(positions, answers, strict=True):
            game.confirm(answer, position, case.origin.where)
        return answers


class Verdicts(_Starts[Ruling]):
    names_winners = False

    def make(self, verdict: Verdict, winner: Player | None, bob: Place, alice: Place) -> Ruling:
        return Ruling(verdict, bob, alice)


class Results(_Starts[Result]):
    names_winners = True

    def make(self, verdict: Verdict, winner: Player | None, bob: Place, alice: Place) -> Result:
        return Result(verdict, winner, bob, alice)


def can_share(first: Instance, case: Instance) -> bool:
    return (
        None not in (first.bob, first.alice, case.bob, case.alice)
        # Cases from .lp files bring checks of their own.
        and not (first.declarations.fact_lines or case.declarations.fact_lines)
        and first.declarations.constants == case.declarations.constants
        and case.shares_board_with(first)
    )


def _spelt_starts(case: Instance) -> tuple[str, str]:
    return to_asp(cast(Vertex, case.bob)), to_asp(cast(Vertex, case.alice))


def _listing(group: list[Instance]) -> list[str]:
    return [f"_listed({number},{','.join(_spelt_starts(case))})" for number, case in enumerate(group)]
