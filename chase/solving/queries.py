"""The protocol of a query that a worker answers for each case, and the query for verdicts.

The queries about whole games are in game_queries.py, position.py and depths.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from chase.asp.grounder import ShownAtoms
from chase.errors import Outcome, capture
from chase.instance import Instance
from chase.result import Result, Verdict
from chase.rules.ruleset import Rules
from chase.solving import openings, protocol
from chase.solving.forms import solver_for
from chase.solving.protocol import Output, Outputs
from chase.solving.states import States
from chase.terms import Player

if TYPE_CHECKING:
    from chase.solving.game import SolvedGame

Value = TypeVar("Value")


class Query(Protocol[Value]):
    """Something to compute for each case. It is sent to a worker, so it must be picklable."""

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Outcome[Value]]:
        """Return the value or the error of each case, in order. Call this only in a worker."""


@dataclass(frozen=True)
class ResultQuery:
    """Asks for a list of results for each case: one for its own starts, or one for every pair of starts."""

    winners: bool = True  # whether to name the winner; telling a win from a draw takes twice the work
    every_start: bool = False  # whether to give a result for every pair of starts
    verify: bool = False  # whether to check the results against a backward pass over the whole game

    @property
    def outputs(self) -> Outputs:
        """The names of the groups of atoms, such as "winner", that clingo must output for this query."""
        outputs: set[Output] = {"verdict"}
        if self.winners:
            outputs.add("winner")
        if self.every_start:
            outputs.add("openings")
        if self.every_start and self.winners:
            outputs.add("opening winners")
        return frozenset(outputs)

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Outcome[list[Result]]]:
        """Solve each case, and return its list of results or its error."""
        if self.every_start:
            openings.validate_starts_can_vary(rules)
            cases = [case.starting_at(None, None) for case in cases]
        single_games = [case for case in cases if not openings.needs_solve_per_opening(rules, case)]
        single_game_answers = iter(self._solve(rules, single_games))
        answers = []
        for case in cases:
            if openings.needs_solve_per_opening(rules, case):
                answers.append(capture(self._solve_each_opening, rules, case))
            else:
                answers.append(next(single_game_answers))
        return answers

    def read_answers(
        self, rules: Rules, cases: Sequence[Instance], outcomes: Sequence[Outcome[ShownAtoms]]
    ) -> list[Outcome[list[Result]]]:
        """Return each case's results or error, read from clingo output that the caller already has."""
        answers = self._read_each(cases, outcomes)
        if not self.verify:
            return answers
        games = _verified_games(rules, cases)
        return [
            answer.then(self._confirm, game, case)
            for answer, game, case in zip(answers, games, cases, strict=True)
        ]

    def _solve(self, rules: Rules, cases: Sequence[Instance]) -> list[Outcome[list[Result]]]:
        """Return each case's results or error, for cases that need no separate solve per pair of starts."""
        solver = solver_for(rules)
        if not self.verify:
            return self._read_each(cases, solver.solve_for_atoms(cases, self.outputs))
        # The whole games come first, so that a case with too many positions is refused at once.
        games = _verified_games(rules, cases)
        accepted = [case for case, game in zip(cases, games, strict=True) if not game.error]
        unconfirmed = iter(self._read_each(accepted, solver.solve_for_atoms(accepted, self.outputs)))
        answers: list[Outcome[list[Result]]] = []
        for case, game in zip(cases, games, strict=True):
            if game.error:
                answers.append(Outcome(error=game.error, warnings=game.warnings))
            else:
                answers.append(next(unconfirmed).then(self._confirm, game, case))
        return answers

    def _solve_each_opening(self, rules: Rules, case: Instance) -> list[Result]:
        """Solve a case separately for each pair of starts, and return the results.

        Unless `every_start` is set, only the result from the starts that both players would pick is
        returned.
        """
        possible = solver_for(rules).list_openings(case)
        answer_for_starts = partial(replace(self, every_start=False).answer, rules)
        solved = [
            (opening, replace(result, bob=opening.bob, alice=opening.alice))
            for opening, (result,) in openings.solve_each_opening(possible.pairs, answer_for_starts)
        ]
        if self.every_start:
            return [result for _, result in solved]
        return self._read_results(openings.pick_best_opening(rules, possible, solved), case)

    def _read_each(
        self, cases: Sequence[Instance], outcomes: Sequence[Outcome[ShownAtoms]]
    ) -> list[Outcome[list[Result]]]:
        """Return the results in each case's shown atoms, or pass on its error."""
        return [outcome.then(self._read_results, case) for outcome, case in zip(outcomes, cases, strict=True)]

    def _read_results(self, atoms: ShownAtoms, case: Instance) -> list[Result]:
        """Return the results in one case's shown atoms: a single one, or one for each pair of starts."""
        if not self.every_start:
            result = protocol.read_result(atoms, case)
            return [result if self.winners else replace(result, winner=None)]
        states = States(atoms, case)
        bobs, alices = states.by_player
        with_verdict_no = {(bob, alice) for bob, alice in atoms["no"]}
        winners = {(bob, alice): cast(Player, winner) for bob, alice, winner in atoms["opening_winner"]}
        results = []
        for bob, alice in states.openings():
            verdict: Verdict = "No" if (bob, alice) in with_verdict_no else "Yes"
            results.append(Result(verdict, winners.get((bob, alice)), bobs[bob].place, alices[alice].place))
        return results

    def _confirm(self, results: list[Result], solved: "Outcome[SolvedGame]", case: Instance) -> list[Result]:
        """Return the results, or raise VerificationError if one disagrees with the fully solved game."""
        game = solved.unwrap()
        positions = game.openings if self.every_start else [game.best_opening()]
        for position, result in zip(positions, results, strict=True):
            game.confirm(result, position, case.origin.where, check_winner=self.winners)
        return results


def _verified_games(rules: Rules, cases: Sequence[Instance]) -> "list[Outcome[SolvedGame]]":
    """Solve every position of each case, with every check that --verify makes."""
    from chase.solving.game_queries import GameQuery  # A run without --verify is spared this import.

    return GameQuery(verify=True).answer(rules, cases)
