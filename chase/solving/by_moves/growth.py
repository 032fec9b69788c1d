"""Refuse a game whose facts grow without end.

No test can tell every such game from a long one, so this applies a limit. A game has infinitely many
positions only if its facts hold ever larger numbers or ever larger terms. A number counts as growth once it
is beyond those that the rules and the case state, so a counter may run to any bound that is written down.
A number that grows quickly leaves clingo's 32 bits before it reaches the limit, which the grounder refuses.
"""

import heapq
import re
from collections.abc import Sequence
from typing import NamedTuple

from chase.asp import blame
from chase.errors import Location, RulesError, excerpt
from chase.rules.vocabulary import NEXT
from chase.solving.arena import ALICE, BOB
from chase.solving.by_moves.atom_sets import AtomSet, members
from chase.solving.by_moves.generator import MoveGenerator
from chase.solving.by_moves.program import Output, kind_of
from chase.terms import NUMBER, STRING

_MAX_INCREASES = 1_000  # how often a fact may outgrow every earlier one
_MAX_SUBTERMS = 300  # clingo slows down sharply on deeper terms.
_MIN_BOUND_WITH_PRODUCTS = 10_000  # A bound such as Width * Height is not written down anywhere.
_MOVES_BEFORE_PROBE = 2_000
_PROBE_MOVES = 8  # that a probe looks at in each position
_MAX_STALLED_POSITIONS = 64  # without growth, after which a probe gives up


class _Size(NamedTuple):
    number: int  # the largest, ignoring signs
    subterms: int  # the number of compound terms


class GrowthMonitor:
    """Follows the largest fact that play has reached, and raises RulesError if it keeps growing."""

    def __init__(self, generator: MoveGenerator) -> None:
        self._generator = generator
        self._sizes: dict[int, _Size] = {}  # by the number of the fact
        self._reached = set(members(generator.opening_facts))
        opening = [self._size_of(number) for number in self._reached]
        self._stated_subterms = max((size.subterms for size in opening), default=0)
        self._stated_number = max([self._bound_from_stated_numbers(), *(size.number for size in opening)])
        self._max_excess = 0
        self._increase_count = 0
        self._next_probe = _MOVES_BEFORE_PROBE

    def check(self, positions: Sequence[AtomSet], facts: list[int], turn: int, move_count: int) -> None:
        """Raise RulesError if the numbers or terms in newly reached positions have grown past a limit.

        ``facts`` lists every fact in the positions, and ``move_count`` is the number of moves found so far.
        """
        if self._reached.issuperset(facts):
            return
        self._reached.update(facts)
        if max(map(self._excess, facts)) > self._max_excess:
            self._check_position(max(positions, key=self._largest_excess))
        if move_count >= self._next_probe:
            self._next_probe = 2 * move_count
            self._probe(max(positions, key=self._total_size), turn)

    def _probe(self, start: AtomSet, turn: int) -> None:
        """Play ahead from a position to see whether its facts grow without end, as a runaway counter does.

        Each step goes on from the largest position so far.

        In a wide game, the breadth-first exploration would take too long to reach the limit by itself.
        """
        seen = {(start, turn)}
        queue = [(0, 0, start, turn)]
        tries_left = _MAX_STALLED_POSITIONS
        largest_size = self._total_size(start)
        while queue and tries_left:
            _, _, position, turn = heapq.heappop(queue)
            tries_left -= 1
            if not self._reached.issuperset(members(position)):
                self._reached.update(members(position))
                self._check_position(position)
                # New facts alone are no reason to go on: a counter that runs down gives them too.
                if self._total_size(position) > largest_size:
                    largest_size = self._total_size(position)
                    tries_left = _MAX_STALLED_POSITIONS
            if self._generator.status_by_definition(position, turn).winner is not None:
                continue
            for after in self._generator.moves_by_definition(position, turn, _PROBE_MOVES):
                if (after, 1 - turn) not in seen:
                    seen.add((after, 1 - turn))
                    # Of two positions of one size, the later one comes first.
                    heapq.heappush(queue, (-self._total_size(after), -len(seen), after, 1 - turn))

    def _check_position(self, position: AtomSet) -> None:
        """Record any new high in a position's numbers or term sizes, and raise RulesError past a limit."""
        number = max(members(position), key=self._excess)
        if self._excess(number) <= self._max_excess:
            return
        self._max_excess = self._excess(number)
        self._increase_count += 1
        text, size = self._generator.facts.text(number), self._size_of(number)
        if self._increase_count > _MAX_INCREASES:
            limit = f"{_MAX_INCREASES:,} increases"
        elif size.subterms > self._stated_subterms + _MAX_SUBTERMS:
            limit = f"{_MAX_SUBTERMS:,} terms in a fact"
        else:
            return
        kind = kind_of(self._generator.facts.atoms[number].arguments[0])
        raise RulesError(
            f"{self._growing_rule(position)}: through this rule the facts {kind} grow past the "
            f"limit of {limit}: play reaches {excerpt(text)} and goes on. A game must have finitely many "
            "positions; end it with wins/1 or a constraint, and state the bound as a number or a constant"
        )

    def _growing_rule(self, position: AtomSet) -> Location:
        """Return the line to blame for endless growth: the rule that derives the largest fact one move later.

        The moves of both players from this position are considered.
        """
        generator = self._generator
        candidates = []
        for turn in (BOB, ALICE):
            text = generator.facts.position_text(position, turn)
            grounder = generator.move_program.ground_with_facts(text).grounder
            for number in Output([NEXT], generator.facts).literals(grounder.control):
                candidates.append((number, grounder))
        sources = list(generator.rules.sources)
        if not candidates:
            return sources[0].where(1)
        number, grounder = max(candidates, key=lambda candidate: self._excess(candidate[0]))
        line = blame.line_deriving(str(generator.facts.atoms[number]), sources, grounder)
        return line or sources[0].where(1)

    def _largest_excess(self, position: AtomSet) -> int:
        """Return by how much a position's largest fact exceeds what the rules and the case state."""
        return max(map(self._excess, members(position)), default=0)

    def _excess(self, number: int) -> int:
        """Return by how much the fact with this number is larger than what the rules and the case state."""
        size = self._size_of(number)
        return max(0, size.number - self._stated_number) + max(0, size.subterms - self._stated_subterms)

    def _total_size(self, position: AtomSet) -> int:
        """Return the sum of the largest number and the count of compound terms, over a position's facts."""
        return sum(sum(self._size_of(number)) for number in members(position))

    def _size_of(self, number: int) -> _Size:
        if number not in self._sizes:
            self._sizes[number] = _size(self._generator.facts.text(number))
        return self._sizes[number]

    def _bound_from_stated_numbers(self) -> int:
        """Return how large a number in a position may plausibly get, judging by the rules and the case."""
        program, case = self._generator.move_program, self._generator.case
        texts = [source.text for source in (*program.case_stage, *program.rule_stage)]
        stated = max(len(case.nodes), len(case.edges), _size(" ".join(texts)).number)
        bound = 2 * stated  # A bound may be the sum of two stated numbers.
        if any(source.has_products for source in program.sources):
            return max(bound, _MIN_BOUND_WITH_PRODUCTS)
        return bound


def _size(text: str) -> _Size:
    """Return the largest number and the count of compound terms in ASP text."""
    bare = re.sub(STRING, "", text)
    numbers = (int(digits, 10 if digits.isdigit() else 0) for digits in set(re.findall(NUMBER, bare)))
    return _Size(max(numbers, default=0), bare.count("("))
