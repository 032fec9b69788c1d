"""Decides which cases are solved together.

A batch is the consecutive cases that go to a worker in one call; stream.py sets its capacity.
Cases within a batch can share work in two ways:

- Graphs on the same vertices share one grounding, and assumptions.py solves it for each graph's edges.
- Other small cases are grounded side by side: pipeline.py puts them into one clingo program.

All of this only saves time: a case gets the same result and messages as it would alone.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from chase.instance import Instance, has_unclear_direction
from chase.rules.ruleset import Rules
from chase.rules.validation import ValidatedFacts
from chase.solving import protocol
from chase.solving.protocol import Outputs

MAX_BATCH_SIZE = 128
# A larger board costs more than preparing the rules does, and it may gain from sweeps.
_MAX_BATCHED_VERTICES = 24
# Fewer cases do not repay the time that asp/batch.py takes to rewrite the rules.
_MIN_GROUP_SIZE = 8
MIN_SAME_VERTEX_GROUP = 24
_MAX_VERTICES_UNDER_ASSUMPTIONS = 9


@dataclass
class Batch:
    """Consecutive cases on their way to a worker: either several small ones, or one of any size."""

    capacity: int
    cases: list[Instance] = field(default_factory=list)

    def has_small_cases(self) -> bool:
        """Return whether the batch is empty or holds graphs that are small enough to be batched."""
        return not self.cases or _is_small(self.cases[0])

    def is_full(self) -> bool:
        """Return whether no further case may join this batch."""
        return len(self.cases) >= self.capacity or not self.has_small_cases()

    def accepts(self, case: Instance) -> bool:
        """Return whether the case may join this batch. An empty batch accepts any case."""
        return not self.cases or (_is_small(case) and not self.is_full())


def _is_small(case: Instance) -> bool:
    """Return whether the graph has few enough vertices to share a batch with others."""
    return len(case.nodes) <= _MAX_BATCHED_VERTICES


def same_vertex_groups(rules: Rules, outputs: Outputs, cases: Sequence[Instance]) -> list[list[int]]:
    """Group the cases that differ only in their edges, and return the indices of each large enough group.

    A group needs MIN_SAME_VERTEX_GROUP cases. A whole batch counts as such a group however small it is,
    because it may be part of a longer run, and slow cases would never fill a larger batch.
    """
    if len(cases) < 2 or not rules.allows_optimised_routes or not outputs <= protocol.RESULT_OUTPUTS:
        return []
    by_vertices_and_starts = defaultdict[object, list[int]](list)
    for index, case in enumerate(cases):
        if _is_small_plain_graph(case):
            by_vertices_and_starts[case.nodes, case.bob, case.alice].append(index)
    min_size = min(MIN_SAME_VERTEX_GROUP, len(cases))
    return [indices for indices in by_vertices_and_starts.values() if len(indices) >= min_size]


def _is_small_plain_graph(case: Instance) -> bool:
    """Return whether the case is only a small graph without self-loops, numbered from 0 or 1."""
    size = len(case.nodes)
    return (
        size <= _MAX_VERTICES_UNDER_ASSUMPTIONS
        and not case.facts
        and not case.declarations.constants
        and not has_unclear_direction(case)
        and case.nodes in (tuple(range(size)), tuple(range(1, size + 1)))
        and all(source != target for source, target in case.edges)
    )


def side_by_side_groups(validated: Mapping[int, ValidatedFacts]) -> list[list[int]]:
    """Return the indices of each group of cases that can be solved together in one clingo program."""
    # Constants hold for a whole run, and so does clingo's notice that no fact gives some predicate.
    by_constants_and_predicates = defaultdict[object, list[int]](list)
    for index, facts in validated.items():
        by_constants_and_predicates[facts.constants, facts.signatures].append(index)
    return [indices for indices in by_constants_and_predicates.values() if len(indices) >= _MIN_GROUP_SIZE]
