"""The two ways to solve a game, behind one interface, and the choice between them.

A game on a board, which is stated by steps or by positions, is grounded whole by pipeline.py.
A game by moves is explored one position at a time by by_moves/. `solver_for` picks the way, so the
queries work with either. Call the solvers only in a worker.

The methods import what only they need, so that a run that asks for verdicts alone starts quickly.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from chase.asp.grounder import Grounder, ShownAtoms
from chase.errors import Outcome, RulesError, capture
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import MOVE
from chase.solving import pipeline, plan
from chase.solving.openings import PossibleOpenings, openings_on_board, openings_on_vertices
from chase.solving.protocol import Outputs
from chase.solving.states import States

if TYPE_CHECKING:
    from chase.solving.arena import Arena
    from chase.solving.game import SolvedGame


class GameSolver(Protocol):
    """What the queries need from a way of solving games."""

    def solve_for_atoms(self, cases: Sequence[Instance], outputs: Outputs) -> list[Outcome[ShownAtoms]]:
        """Solve each case, and return the atoms that give its verdict, or its error."""

    def solve_whole_games(
        self, cases: Sequence[Instance], outputs: Outputs, check_size: pipeline.SizeCheck, verify: bool
    ) -> "list[Outcome[SolvedGame]]":
        """Return each case's positions and moves, with the winner of every position.

        With ``verify``, a game by moves also grounds each position afresh to check its moves.
        """

    def build_arenas(self, cases: Sequence[Instance]) -> "list[Outcome[Arena]]":
        """Return each case's positions and moves, without working out who wins."""

    def list_openings(self, case: Instance) -> PossibleOpenings:
        """Return the pairs of starts that the players may pick on the case's graph."""

    def ground_for_show(self, case: Instance, needs_values: bool, max_moves: int) -> Grounder:
        """Ground the case and the rules, so that a user's #show statements can be added.

        A game on a board includes the winners if ``needs_values`` is set.
        A game by moves has an answer set for each first move, up to ``max_moves``.
        """


def solver_for(rules: Rules) -> GameSolver:
    """Return the solver that suits the form in which the rules state the game."""
    if rules.is_by_moves:
        return _MoveGameSolver(rules)
    return _BoardGameSolver(rules)


@dataclass(frozen=True)
class _BoardGameSolver(GameSolver):
    """Solves a game that is stated by steps or by positions."""

    rules: Rules

    def solve_for_atoms(self, cases: Sequence[Instance], outputs: Outputs) -> list[Outcome[ShownAtoms]]:
        """Ground and solve each case, and return the atoms that give its verdict."""
        return pipeline.solve_cases(self.rules, cases, outputs)

    def solve_whole_games(
        self, cases: Sequence[Instance], outputs: Outputs, check_size: pipeline.SizeCheck, verify: bool
    ) -> "list[Outcome[SolvedGame]]":
        """Ground and solve each case, and return its positions and moves with their winners."""
        from chase.solving.game import read_solved_game

        # `verify` has nothing to add here, because the values of a whole game are always checked.
        outcomes = pipeline.solve_cases(self.rules, cases, outputs, check_size)
        return [
            outcome.then(read_solved_game, self.rules, case, outputs)
            for outcome, case in zip(outcomes, cases, strict=True)
        ]

    def build_arenas(self, cases: Sequence[Instance]) -> "list[Outcome[Arena]]":
        """Ground each case, and return its positions and moves without their winners."""
        outputs: Outputs = frozenset({"openings", "arena", "vertex starts"})
        outcomes = pipeline.solve_cases(self.rules, cases, outputs)
        return [outcome.then(self._read_arena, case) for outcome, case in zip(outcomes, cases, strict=True)]

    def list_openings(self, case: Instance) -> PossibleOpenings:
        """Return the pairs of starts that the rules allow on the case's graph."""
        return openings_on_board(self.rules, case)

    def ground_for_show(self, case: Instance, needs_values: bool, max_moves: int) -> Grounder:
        """Ground the case and the rules for a user's #show statements, with the winners if needed."""
        grounder = pipeline.ground_rules(self.rules, case, frozenset({"team steps"}))
        if needs_values:
            grounder.ground(plan.sources_of(plan.definition_route(self.rules), self.rules))
        return grounder

    def _read_arena(self, atoms: ShownAtoms, case: Instance) -> "Arena":
        """Return the graph of positions and moves that the shown atoms describe."""
        from chase.solving.arena import read_arena

        arena, _ = read_arena(atoms, States(atoms, case), self.rules.allows_factoring)
        return arena


@dataclass(frozen=True)
class _MoveGameSolver(GameSolver):
    """Solves a game that is stated by the rules of one move. Each case has exactly one opening."""

    rules: Rules

    def solve_for_atoms(self, cases: Sequence[Instance], outputs: Outputs) -> list[Outcome[ShownAtoms]]:
        """Explore and solve each case, and return the atoms that give its verdict."""
        from chase.solving.by_moves import values

        return [capture(values.solve_verdict, self.rules, case) for case in cases]

    def solve_whole_games(
        self, cases: Sequence[Instance], outputs: Outputs, check_size: pipeline.SizeCheck, verify: bool
    ) -> "list[Outcome[SolvedGame]]":
        """Explore each case's whole game, and return its positions and moves with their winners."""
        from chase.solving.by_moves import values

        with_render_data = "render data" in outputs
        return [
            capture(values.solve_game, self.rules, case, with_render_data, check_size, verify=verify)
            for case in cases
        ]

    def build_arenas(self, cases: Sequence[Instance]) -> "list[Outcome[Arena]]":
        """Explore all of each case, and return its positions and moves without their winners."""
        from chase.solving.by_moves import values

        return [capture(values.build_arena, self.rules, case) for case in cases]

    def list_openings(self, case: Instance) -> PossibleOpenings:
        """Return every pair of vertices that the players may pick as their starts."""
        from chase.solving.by_moves.opening import start_vertices

        return openings_on_vertices(self.rules, case, start_vertices(self.rules, case))

    def ground_for_show(self, case: Instance, needs_values: bool, max_moves: int) -> Grounder:
        """Ground the rules for the game's first move, so that a user's #show statements can be added."""
        from chase.solving.by_moves.program import ground_with_case

        options = [f"--models={max_moves}", "--project=project"]
        grounder = Grounder(RulesError, self.rules.symbols.known_predicates, options)
        ground_with_case(grounder, self.rules, case, self.rules.sources, MOVE)
        return grounder
