"""Solve one program in many positions, with as few groundings as give the answers of the definition."""

from collections.abc import Sequence
from itertools import islice

from chase.errors import RulesError
from chase.solving.by_moves.atom_sets import AtomSet, members, union
from chase.solving.by_moves.fixed_position import AnswerSet, solve_position
from chase.solving.by_moves.program import (
    MAX_COUNTED_RULES,
    FactTable,
    MoveProgram,
    Output,
    TooManyRulesError,
)
from chase.solving.by_moves.subprograms import assigns_sum_over_position, has_one_answer_set
from chase.solving.by_moves.symbolic_position import SymbolicPosition

BATCH_SIZE = 64  # positions
_SMALL_BATCH_SIZE = 8
_MIN_FACTS_OF_LONG_GAME = 40
_MIN_EXTRA_FACTS, _MAX_EXTRA_FACTS = 8, 1024


class PositionSolver:
    """Finds a program's answer sets in any position.

    It keeps one SymbolicPosition for the facts that play has reached lately, and replaces it when a position
    has another fact. A symbolic grounding also covers combinations of facts that no position has. On those,
    arithmetic may be undefined or recursion endless. If that happens, the solver grounds each position
    afresh from then on, so that only a real position can cause an error.
    """

    def __init__(self, program: MoveProgram, outputs: Sequence[Output], facts: FactTable) -> None:
        self.program = program
        self._outputs = outputs
        self._facts = facts
        self._can_share_grounding = not assigns_sum_over_position(program.sources)
        self._symbolic: SymbolicPosition | None = None
        self._max_rules: int | None = MAX_COUNTED_RULES
        self._recent_facts: dict[int, None] = {}  # an ordered set, with the latest at its end
        self._grounded_facts: set[int] = set()  # those of every symbolic grounding so far
        self._extra_count = _MIN_EXTRA_FACTS

    def expect(self, facts: Sequence[int]) -> None:
        """Note facts that play has just reached, so that the next symbolic grounding can include them."""
        for number in facts:
            self._recent_facts.pop(number, None)
            self._recent_facts[number] = None

    def solve(self, positions: Sequence[AtomSet], turn: int) -> list[list[AnswerSet]]:
        """Solve the program in each of these game positions, and return a list of answer sets for each.

        There may be at most BATCH_SIZE positions.
        """
        if not positions:
            return []
        if self._can_share_grounding:
            needed = members(union(positions))
            if not self._is_grounded_for(needed, len(positions)):
                self._symbolic = self._ground_symbolic(needed, positions, turn)
                self._can_share_grounding = self._symbolic is not None
        if self._symbolic is None:
            return [self.solve_afresh(position, turn) for position in positions]
        return self._symbolic.solve(positions, turn)

    def solve_afresh(self, position: AtomSet, turn: int, limit: int = 0) -> list[AnswerSet]:
        """Return a position's answer sets by the definition: all of them, or at most ``limit``."""
        return solve_position(self.program, self._facts.position_text(position, turn), self._outputs, limit)

    def _is_grounded_for(self, needed: list[int], batch_size: int) -> bool:
        """Return whether the current grounding covers these facts and a batch of this size."""
        if self._symbolic is None:
            return False
        return batch_size <= self._symbolic.batch_size and self._symbolic.facts.issuperset(needed)

    def _ground_symbolic(
        self, needed: list[int], positions: Sequence[AtomSet], turn: int
    ) -> SymbolicPosition | None:
        """Return one ground program that can solve all of these positions, or None if that fails.

        The positions' facts become choices in that program. It fails if grounding raises RulesError or
        gives too many rules.
        """
        facts = self._facts_to_ground(needed)
        # A long and narrow game is grounded at each ply, where a full set of selectors would be wasted.
        # Any other game would soon have to be grounded again, for a larger batch.
        is_long = len(self._grounded_facts) >= _MIN_FACTS_OF_LONG_GAME
        is_narrow = len(positions) <= _SMALL_BATCH_SIZE
        batch_size = _SMALL_BATCH_SIZE if is_long and is_narrow else BATCH_SIZE
        while True:
            try:
                return SymbolicPosition(
                    self.program,
                    self._outputs,
                    self._facts,
                    facts,
                    batch_size=batch_size,
                    max_rules=self._max_rules,
                    has_one_answer_set=has_one_answer_set(self.program.sources),
                )
            except RulesError:
                # If the mistake is real, grounding the position afresh reports it.
                return None
            except TooManyRulesError:
                limit = self._size_if_grounded_afresh(positions[0], turn)
            if limit is not None and self._max_rules is not None and limit <= self._max_rules:
                return None
            self._max_rules = limit

    def _facts_to_ground(self, needed: list[int]) -> set[int]:
        """Return the position facts for the next shared ground program: ``needed``, plus some recent ones.

        Few extra facts keep each solve small, which makes the time linear in the depth of a game. Their
        number doubles whenever a fact that was dropped is needed again.
        """
        missing = set(needed) - self._symbolic.facts if self._symbolic else set()
        if not missing.isdisjoint(self._grounded_facts):
            self._extra_count = min(2 * self._extra_count, _MAX_EXTRA_FACTS)
        self.expect(needed)
        facts = set(islice(reversed(self._recent_facts), len(needed) + self._extra_count))
        self._grounded_facts |= facts
        return facts

    def _size_if_grounded_afresh(self, position: AtomSet, turn: int) -> int | None:
        """Estimate the total number of ground rules if BATCH_SIZE positions like this were grounded singly.

        None means that one position is already too large to count.
        """
        size = self.program.ground_with_facts(self._facts.position_text(position, turn)).size
        if size is None:
            return None
        case = self.program.case
        return BATCH_SIZE * (size + len(case.nodes) + len(case.edges) + len(case.facts))
