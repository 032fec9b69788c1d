"""Ask the rules of a game by moves who has won in a position, and which moves it has."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import clingo

from chase.asp import blame
from chase.errors import RulesError
from chase.instance import Instance
from chase.rules.encodings import MOVE_CHECKS
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import DOES, MARKED, NEXT, STANDS, WINS
from chase.solving.by_moves.atom_sets import AtomSet, AtomTable, members, set_of, union
from chase.solving.by_moves.fixed_position import AnswerSet
from chase.solving.by_moves.opening import MESSAGE_PREDICATES, Opening, report_messages
from chase.solving.by_moves.program import FactTable, MoveProgram, Output
from chase.solving.by_moves.solver import PositionSolver
from chase.solving.by_moves.subprograms import POSITION_PREDICATES, position_rules
from chase.terms import PLAYERS

# The moves of one position: the facts after each, and the does/1 atoms that name it.
Moves = dict[AtomSet, AtomSet]


class PositionInfo(NamedTuple):
    """The status of a position: what the rules say of it, whatever the move."""

    winner: int | None  # None if the game goes on
    shown: AtomSet  # its stands/2 and marked/2 atoms


class MoveGenerator:
    """Gives the status and the moves of positions, and reports the errors and warnings that they derive.

    A position is a set of facts, numbered by ``facts``, and the player whose turn it is.
    """

    def __init__(self, rules: Rules, case: Instance, *, with_descriptions: bool) -> None:
        """Solve the opening, and prepare the two programs that give a position's winner and its moves.

        Without descriptions, does/1, stands/2 and marked/2 are not read. Only explanations need them.
        """
        self.rules = rules
        self.case = case
        self.opening = Opening(rules, case)
        self.facts = FactTable()
        self.labels = AtomTable()
        self.shown = AtomTable()
        self.opening_facts = set_of(map(self.facts.number_of_fact, self.opening.facts))
        self._messages = AtomTable()
        self._reported = set(self.opening.messages)
        self._has_status_rules = not POSITION_PREDICATES.isdisjoint(rules.symbols.derives)
        self._wins = AtomTable()
        self._winners: dict[AtomSet, int | None] = {(): None}
        for number, player in enumerate(PLAYERS):
            atom = clingo.Function(WINS.name, [clingo.Function(player)])
            self._winners[set_of([self._wins.number(atom)])] = number

        messages = Output(MESSAGE_PREDICATES, self._messages)
        shown = Output([STANDS, MARKED] if with_descriptions else [], self.shown)
        labels = Output([DOES] if with_descriptions else [], self.labels, is_projected=False)
        self._status_solver = PositionSolver(
            MoveProgram(rules, case, [*position_rules(rules.sources), *rules.encodings[MOVE_CHECKS]]),
            [Output([WINS], self._wins), shown, messages],
            self.facts,
        )
        self.move_program = MoveProgram(rules, case, rules.sources)
        self._move_solver = PositionSolver(
            self.move_program, [Output([NEXT], self.facts), labels, messages], self.facts
        )

    def statuses(self, positions: Sequence[AtomSet], turn: int) -> list[PositionInfo]:
        """Return the status of each position in a batch."""
        if not self._has_status_rules:
            return [PositionInfo(None, ())] * len(positions)
        solved = zip(positions, self._status_solver.solve(positions, turn), strict=True)
        return [self._read_status(answer_sets, position, turn) for position, answer_sets in solved]

    def moves(self, positions: Sequence[AtomSet], turn: int) -> list[Moves]:
        """Return the moves of each position in a batch. The game must not be over in any of them."""
        solved = zip(positions, self._move_solver.solve(positions, turn), strict=True)
        return [self._read_moves(answer_sets, position, turn) for position, answer_sets in solved]

    def status_by_definition(self, position: AtomSet, turn: int) -> PositionInfo:
        """Return a position's status, from the rules grounded afresh for it."""
        if not self._has_status_rules:
            return PositionInfo(None, ())
        return self._read_status(self._status_solver.solve_afresh(position, turn), position, turn)

    def moves_by_definition(self, position: AtomSet, turn: int, limit: int = 0) -> Moves:
        """Return a position's moves, from the rules grounded afresh for it: all, or at most ``limit``."""
        return self._read_moves(self._move_solver.solve_afresh(position, turn, limit), position, turn)

    def expect(self, positions: Iterable[AtomSet]) -> list[int]:
        """Note positions that will be asked about soon, and return the numbers of their facts."""
        facts = members(union(positions))
        self._status_solver.expect(facts)
        self._move_solver.expect(facts)
        return facts

    def _read_status(self, answer_sets: list[AnswerSet], position: AtomSet, turn: int) -> PositionInfo:
        """Return a position's winner, if any, and its stands/2 and marked/2 atoms, from its answer set.

        Raise RulesError if there is not exactly one answer set.
        """
        program = self._status_solver.program
        if len(answer_sets) != 1:
            grounder = program.ground_with_facts(self.facts.position_text(position, turn)).grounder
            where = blame.nondeterministic_rule(list(program.sources), grounder, self.rules.files.is_shipped)
            if answer_sets:
                cause = "wins/1, stands/2 and marked/2 speak of the position before the move"
                raise RulesError(f"{where}: this rule is part of a loop through not, but {cause}")
            raise RulesError(
                f"{where}: in some position the rules that wins/1, stands/2 and marked/2 depend on have no "
                "answer set, whatever the move; look for a loop through not, or for p beside -p"
            )
        wins, shown, messages = answer_sets[0]
        if messages:
            self._report(messages, program, position, turn)
        # Any other set of wins/1 atoms derives an error in move_checks.lp, which has been raised by now.
        return PositionInfo(self._winners[wins], shown)

    def _read_moves(self, answer_sets: list[AnswerSet], position: AtomSet, turn: int) -> Moves:
        """Return a position's moves, read from its answer sets, and report their errors and warnings."""
        moves = {}
        for facts, labels, messages in answer_sets:
            moves[facts] = labels
            if messages:
                self._report(messages, self.move_program, position, turn)
        return moves

    def _report(self, messages: AtomSet, program: MoveProgram, position: AtomSet, turn: int) -> None:
        """Raise the errors and issue the warnings among these atoms, unless all were reported before."""
        atoms = self._messages.decode(messages)
        if self._reported.issuperset(atoms):
            return
        self._reported.update(atoms)
        grounder = program.ground_with_facts(self.facts.position_text(position, turn)).grounder
        report_messages(atoms, self.rules, self.case, grounder)
