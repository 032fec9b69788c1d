"""The queries that ask for a whole game: with clingo's value for every position, or its moves alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from chase.asp.grounder import ShownAtoms
from chase.errors import LimitError, Outcome, capture
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving import pipeline, protocol
from chase.solving.arena import PLAYER_NUMBERS, Arena, read_arena
from chase.solving.game import SolvedGame, build_verified_game
from chase.solving.protocol import Output, Outputs
from chase.solving.render_data import read_render_data
from chase.solving.states import States
from chase.terms import PLAYERS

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
    with_start_states: bool = False  # whether Game.opening_at is to work for any pair of vertices
    reachable_only: bool = False  # whether positions that no opening leads to may be left out
    verify: bool = False  # whether a game by moves checks its moves by grounding each position afresh
    check_size: pipeline.SizeCheck | None = None  # replaces the usual limit on positions

    @property
    def outputs(self) -> Outputs:
        outputs: set[Output] = {"verdict", "winner", "openings", "arena", "values"}
        if self.with_render_data:
            outputs.add("render data")
        if self.with_start_states:
            outputs.add("vertex starts")
        if self.reachable_only:
            outputs.add("reachable only")
        return frozenset(outputs)

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Outcome[SolvedGame]]:
        size_check = self.check_size or validate_position_count
        if rules.is_by_moves:
            from chase.solving.by_moves import values

            return [
                capture(values.game, rules, case, self.with_render_data, size_check, verify=self.verify)
                for case in cases
            ]
        outcomes = pipeline.solve_cases(rules, cases, self.outputs, size_check)
        return [atoms.then(self._read_game, rules, case) for atoms, case in zip(outcomes, cases, strict=True)]

    def _read_game(self, atoms: ShownAtoms, rules: Rules, case: Instance) -> SolvedGame:
        states = States(atoms, case)
        arena, number = read_arena(atoms, states, rules.allows_factoring)
        winners = {
            number(bob, alice, turn): PLAYER_NUMBERS[winner] for winner, bob, alice, turn in atoms["wins"]
        }
        with_verdict_no = {number(bob, alice, PLAYERS[arena.first]) for bob, alice in atoms["no"]}
        render_data = read_render_data(atoms, case, states) if self.with_render_data else None
        result = protocol.read_result(atoms, case)
        return build_verified_game(arena, result, winners, with_verdict_no, render_data, case.origin.where)


@dataclass(frozen=True)
class ArenaQuery:
    """Asks for each case's positions and moves, which cost a fraction of their values."""

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Outcome[Arena]]:
        if rules.is_by_moves:
            from chase.solving.by_moves import values

            return [capture(values.arena, rules, case) for case in cases]
        outcomes = pipeline.solve_cases(rules, cases, frozenset({"openings", "arena", "vertex starts"}))
        return [atoms.then(_read_arena, rules, case) for atoms, case in zip(outcomes, cases, strict=True)]


def _read_arena(atoms: ShownAtoms, rules: Rules, case: Instance) -> Arena:
    arena, _ = read_arena(atoms, States(atoms, case), rules.allows_factoring)
    return arena
