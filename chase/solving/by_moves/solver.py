"""Solve one program in many positions, with as few groundings as give the answers of the definition."""

from collections.abc import Sequence
from itertools import islice

from chase.errors import RulesError
from chase.solving.by_moves.atom_sets import AtomSet, members, union
from chase.solving.by_moves.fixed_position import AnswerSet, solve_position
from chase.solving.by_moves.one_move import (
    MAX_COUNTED_RULES,
    FactTable,
    MoveProgram,
    Output,
    TooManyRulesError,
)
from chase.solving.by_moves.open_position import OpenPosition
from chase.solving.by_moves.subprograms import assigns_sum_over_position

BATCH_SIZE = 64  # positions
_SMALL_BATCH_SIZE = 8
_MIN_SPARE_FACTS, _MAX_SPARE_FACTS = 8, 1024


class PositionSolver:
    """Finds a program's answer sets in any position.

    It keeps one OpenPosition for the facts that play has reached lately, and replaces it when a position
    has another fact. An open grounding also covers combinations of facts that no position has. On those,
    arithmetic may be undefined or recursion endless. If that happens, the solver grounds each position
    afresh from then on, so that only a real position can cause an error.
    """

    def __init__(self, program: MoveProgram, outputs: Sequence[Output], facts: FactTable) -> None:
        self.program = program
        self._outputs = outputs
        self._facts = facts
        self._can_stay_open = not assigns_sum_over_position(program.sources)
        self._open: OpenPosition | None = None
        self._max_rules: int | None = MAX_COUNTED_RULES
        self._recent_facts: dict[int, None] = {}  # an ordered set, with the latest at its end
        self._grounded_facts: set[int] = set()  # those of every open grounding so far
        self._spare_count = _MIN_SPARE_FACTS

    def expect(self, facts: Sequence[int]) -> None:
        """Note facts that play has just reached, so that the next open grounding can include them."""
        for number in facts:
            self._recent_facts.pop(number, None)
            self._recent_facts[number] = None

    def solve(self, positions: Sequence[AtomSet], turn: int) -> list[list[AnswerSet]]:
        """Return the answer sets of each position. There may be at most BATCH_SIZE positions."""
        if not positions:
            return []
        if self._can_stay_open:
            needed = members(union(positions))
            if not self._is_grounded_for(needed, len(positions)):
                self._open = self._ground_open(needed, positions, turn)
                self._can_stay_open = self._open is not None
        if self._open is None:
            return [self.solve_afresh(position, turn) for position in positions]
        return self._open.solve(positions, turn)

    def solve_afresh(self, position: AtomSet, turn: int, limit: int = 0) -> list[AnswerSet]:
        """Return a position's answer sets by the definition: all of them, or at most ``limit``."""
        return solve_position(self.program, self._facts.position_text(position, turn), self._outputs, limit)

    def _is_grounded_for(self, needed: list[int], batch_size: int) -> bool:
        if self._open is None:
            return False
        return batch_size <= self._open.batch_size and self._open.facts.issuperset(needed)

    def _ground_open(self, needed: list[int], positions: Sequence[AtomSet], turn: int) -> OpenPosition | None:
        """Return an open grounding that covers the positions, or None if there is no usable one."""
        facts = self._facts_to_ground(needed)
        # A long and narrow game is grounded at each ply, where a full set of selectors would be wasted.
        is_narrow = self._open is not None and len(positions) <= _SMALL_BATCH_SIZE
        batch_size = _SMALL_BATCH_SIZE if is_narrow else BATCH_SIZE
        while True:
            try:
                return OpenPosition(
                    self.program,
                    self._outputs,
                    self._facts,
                    facts,
                    batch_size=batch_size,
                    max_rules=self._max_rules,
                )
            except RulesError:
                # If the mistake is real, grounding the position afresh reports it.
                return None
            except TooManyRulesError:
                limit = self._worthwhile_size(positions[0], turn)
            if limit is not None and self._max_rules is not None and limit <= self._max_rules:
                return None
            self._max_rules = limit

    def _facts_to_ground(self, needed: list[int]) -> set[int]:
        """Return the needed facts, and some spare ones that play has reached lately.

        Few spare facts keep each solve small, which makes the time linear in the depth of a game. Their
        number doubles whenever a fact that was dropped is needed again.
        """
        missing = set(needed) - self._open.facts if self._open else set()
        if not missing.isdisjoint(self._grounded_facts):
            self._spare_count = min(2 * self._spare_count, _MAX_SPARE_FACTS)
        self.expect(needed)
        facts = set(islice(reversed(self._recent_facts), len(needed) + self._spare_count))
        self._grounded_facts |= facts
        return facts

    def _worthwhile_size(self, position: AtomSet, turn: int) -> int | None:
        """Return how many ground rules a batch like this position would take if each were grounded afresh.

        None means that one position is already too large to count.
        """
        size = self.program.ground_with_facts(self._facts.position_text(position, turn)).size
        if size is None:
            return None
        case = self.program.case
        return BATCH_SIZE * (size + len(case.nodes) + len(case.edges) + len(case.facts))
