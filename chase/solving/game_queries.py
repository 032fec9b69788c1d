"""The queries that ask for a whole game: with clingo's value for every position, or its moves alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from chase.errors import LimitError, Outcome
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving import pipeline
from chase.solving.arena import Arena
from chase.solving.forms import solver_for
from chase.solving.game import SolvedGame
from chase.solving.protocol import Output, Outputs

MAX_POSITIONS = 20_000_000


def validate_position_count(case: Instance, positions: int) -> None:
    """Raise LimitError if the case has too many positions to list."""
    if positions > MAX_POSITIONS:
        raise LimitError(
            f"{case.origin.where}: {positions:,} positions is past the limit of {MAX_POSITIONS:,}"
        )


@dataclass(frozen=True, kw_only=True)
class GameQuery:
    """Asks for each case's whole game. A backward pass always checks clingo's value of every position."""

    with_render_data: bool = False  # whether to read what pictures and the page need
    with_start_states: bool = False  # whether opening_at is to work for any pair of vertices
    reachable_only: bool = False  # whether positions that no opening leads to may be left out
    verify: bool = False  # whether a game by moves checks its moves by grounding each position afresh
    check_size: pipeline.SizeCheck | None = None  # replaces the usual limit on positions

    @property
    def outputs(self) -> Outputs:
        """The names of the groups of atoms, such as "winner", that clingo must output for this query."""
        outputs: set[Output] = {"verdict", "winner", "openings", "arena", "values"}
        if self.with_render_data:
            outputs.add("render data")
        if self.with_start_states:
            outputs.add("vertex starts")
        if self.reachable_only:
            outputs.add("reachable only")
        return frozenset(outputs)

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Outcome[SolvedGame]]:
        """Return each case's solved game, with the winner of every position, or the case's error."""
        check_size = self.check_size or validate_position_count
        return solver_for(rules).solve_whole_games(cases, self.outputs, check_size, self.verify)


@dataclass(frozen=True)
class ArenaQuery:
    """Asks for each case's positions and moves, which cost a fraction of their values."""

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Outcome[Arena]]:
        """Return each case's graph of positions and moves, or the case's error."""
        return solver_for(rules).build_arenas(cases)
