"""Find the lines behind play in a game by moves: the rule that ends it, and those that forbid moves.

Each is found by solving the rules again with extra rules, which record the number of the rule that applies.
"""

from collections.abc import Sequence

import clingo

from chase.asp.blame import VIOLATED, tracing_rules, violation_rule
from chase.asp.parsing import Rule, parse_program
from chase.asp.source import Source
from chase.errors import Location, RulesError
from chase.explanation.labels import move_name
from chase.explanation.reasons import Reasons, Veto, rules_deriving
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import DOES, NEXT, WINS
from chase.solving.arena import ALICE, BOB
from chase.solving.by_moves.atom_sets import AtomSet, AtomTable, set_of
from chase.solving.by_moves.fixed_position import solve_position
from chase.solving.by_moves.program import FactTable, MoveProgram, Output
from chase.solving.by_moves.solver import BATCH_SIZE, PositionSolver
from chase.solving.by_moves.subprograms import position_rules, without_rules
from chase.solving.game import SolvedGame
from chase.terms import Signature, Vertex, from_asp, to_asp

_MAX_VETOES = 200  # for one position
_ENDED_BY = Signature("_ended_by", 2)


def by_moves(
    rules: Rules, case: Instance, game: SolvedGame, ends: Sequence[int], played: Sequence[int]
) -> Reasons:
    """Return the lines of the rules that explain why a game ends and why some moves are forbidden.

    This is for a game by moves. Endings are explained in the positions ``ends``, and forbidden moves in
    the positions ``played``.
    """
    finder = _ReasonFinder(rules, case, game)
    reasons = Reasons(
        endings=finder.ending_rules([position for position in ends if position in game.terminal_winners])
    )
    for position in set(played).difference(game.terminal_winners):
        vetoes = finder.forbidden_moves(position)
        if not vetoes and not game.successors(position):
            vetoes = finder.impossible_choices(position)
        reasons.forbidden[position] = vetoes
    return reasons


class _ReasonFinder:
    """Solves altered copies of a game's rules in its positions, to see which rules apply there."""

    def __init__(self, rules: Rules, case: Instance, game: SolvedGame) -> None:
        self._rules = rules
        self._case = case
        self._game = game
        self._facts = FactTable()
        self._fact_numbers: dict[Vertex, int] = {}
        self._all_rules = parse_program(rules.sources, RulesError).rules
        self._constraints = [rule for rule in self._all_rules if rule.kind == "constraint"]
        # The answer sets of this program are the moves that break a constraint.
        reports = "".join(violation_rule(rule, number) for number, rule in enumerate(self._constraints))
        self._violations = self._program(
            *without_rules(rules.sources, self._constraints),
            Source("probes", f"{reports} :- not {VIOLATED}(_)."),
        )

    def ending_rules(self, positions: list[int]) -> dict[int, Location]:
        """Map each of these game-over positions to the line of the first rule that declares a winner there.

        Those are the rules for wins/1.
        """
        candidates = rules_deriving(self._rules.sources, {WINS})
        program = self._program(
            *position_rules(self._rules.sources), tracing_rules(candidates, _ENDED_BY.name)
        )
        table = AtomTable()
        solver = PositionSolver(program, [Output([_ENDED_BY], table)], self._facts)
        lines = {}
        for turn in (BOB, ALICE):
            same_turn = [position for position in positions if self._game.turns[position] == turn]
            for start in range(0, len(same_turn), BATCH_SIZE):
                batch = same_turn[start : start + BATCH_SIZE]
                solved = solver.solve([self._facts_of(position) for position in batch], turn)
                for position, answer_sets in zip(batch, solved, strict=True):
                    lines[position] = _first_rule(candidates, table, answer_sets[0][0]).where
        return lines

    def forbidden_moves(self, position: int) -> list[Veto]:
        """Return the moves that only `:-` constraints make illegal, each with the first rule it breaks."""
        if not self._constraints:
            return []
        labels, broken = AtomTable(), AtomTable()
        outputs = [
            Output([NEXT], self._facts),
            Output([DOES], labels, is_projected=False),
            Output([Signature(VIOLATED, 1)], broken, is_projected=False),
        ]
        answer_sets = solve_position(self._violations, self._text_of(position), outputs, _MAX_VETOES)
        legal = {self._facts_of(target) for target in self._game.successors(position)}
        vetoes = []
        for after, move_labels, violated in answer_sets:
            if after not in legal:
                before = self._game.facts(position)
                name = move_name(_arguments(labels, move_labels), before, _arguments(self._facts, after))
                vetoes.append(Veto(name, _first_rule(self._constraints, broken, violated).where))
        return vetoes

    def impossible_choices(self, position: int) -> list[Veto]:
        """Explain why a position has no move: return the choice rules whose bounds cannot be met there."""
        vetoes = []
        for rule in self._all_rules:
            if not rule.is_bounded:
                continue
            # The constraints are removed too, so that they cannot hide a move that only this choice prevents.
            program = self._program(*without_rules(self._rules.sources, [*self._constraints, rule]))
            if solve_position(program, self._text_of(position), outputs=[], limit=1):
                vetoes.append(Veto("every move, as the bounds of this choice cannot be met", rule.where))
        return vetoes

    def _program(self, *sources: Source) -> MoveProgram:
        return MoveProgram(self._rules, self._case, sources)

    def _facts_of(self, position: int) -> AtomSet:
        """Return a position's facts as a set of their numbers in `self._facts`, which gains any new ones."""
        facts = self._game.facts(position)
        for fact in facts:
            if fact not in self._fact_numbers:
                self._fact_numbers[fact] = self._facts.number_of_fact(clingo.parse_term(to_asp(fact)))
        return set_of(self._fact_numbers[fact] for fact in facts)

    def _text_of(self, position: int) -> str:
        """Return the now/1 and turn/1 facts that state a position."""
        return self._facts.position_text(self._facts_of(position), self._game.turns[position])


def _first_rule(rules: list[Rule], table: AtomTable, probe_atoms: AtomSet) -> Rule:
    """Return the earliest of the rules whose numbers are the first arguments of these atoms."""
    return rules[min(atom.arguments[0].number for atom in table.decode(probe_atoms))]


def _arguments(table: AtomTable, atoms: AtomSet) -> list[Vertex]:
    """Return the first argument of each atom in a set."""
    return [from_asp(str(atom.arguments[0])) for atom in table.decode(atoms)]
