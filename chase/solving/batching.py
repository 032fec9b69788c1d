"""Which cases go together: to one worker as a batch, and there through one clingo run as a group.

This only saves time. A case gets the same result and messages in a batch as alone.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from chase.instance import Instance, for_worker
from chase.rules.admission import Admitted
from chase.rules.ruleset import Rules
from chase.solving import protocol
from chase.solving.protocol import Topics
from chase.terms import Vertex

MOST_BOARDS, _MOST_CASES = 128, 20_000  # in a batch
_SMALL_BOARD = 24  # vertices; a larger one costs more than its rules do, and may want sweeps
_SMALLEST_GROUP = 8  # boards; fewer do not repay rewriting the rules for asp/batch.py
SMALLEST_CENSUS, _LARGEST_CENSUS_GRAPH = 24, 9  # graphs, and vertices


def may_share_boards(rules: Rules, topics: Topics) -> bool:
    """Whether consecutive cases that differ only in their starts can take a single solve."""
    is_on_a_board = rules.usage.kind != "moves" and not rules.has_own_definition
    return topics <= protocol.RESULT and is_on_a_board and not rules.reads_starts


def _share_a_board(first: Instance, case: Instance) -> bool:
    return (
        None not in (first.bob, first.alice, case.bob, case.alice)
        # Cases from .lp files bring checks of their own.
        and not (first.declarations.fact_lines or case.declarations.fact_lines)
        and first.declarations.constants == case.declarations.constants
        and case.shares_board_with(first)
    )


@dataclass
class Batch:
    """Consecutive cases on their way to a worker."""

    room: int  # for boards
    shares_boards: bool
    cases: list[Instance] = field(default_factory=list)
    boards: int = 0
    is_small: bool = True

    def add(self, case: Instance) -> bool:
        """False if the case must begin the next batch."""
        if len(self.cases) >= _MOST_CASES:
            return False
        if not (self.cases and self.shares_boards and _share_a_board(self.cases[-1], case)):
            is_small = len(case.nodes) <= _SMALL_BOARD
            if self.cases and not (is_small and self._has_room()):
                return False
            self.boards, self.is_small = self.boards + 1, is_small
        self.cases.append(case)
        return True

    def may_grow(self) -> bool:
        return self._has_room() or (self.shares_boards and self.cases[-1].bob is not None)

    def _has_room(self) -> bool:
        return self.is_small and self.boards < self.room

    def packed(self) -> list[Instance]:
        """Equal graphs become one object, which is pickled only once."""
        packed = list(map(for_worker, self.cases))
        for before, case in pairwise(packed):
            if case.edges == before.edges and case.nodes == before.nodes:
                vars(case).update(edges=before.edges, nodes=before.nodes)
        return packed


class SharedBoard(NamedTuple):
    """Cases that differ only in their starts."""

    cases: dict[int, Instance]  # by their positions in the batch
    admitted: Admitted

    @property
    def first(self) -> Instance:
        return next(iter(self.cases.values()))


def boards_of(
    rules: Rules, topics: Topics, cases: Sequence[Instance], admitted: Mapping[int, Admitted]
) -> list[SharedBoard]:
    boards: list[SharedBoard] = []
    may_share = may_share_boards(rules, topics)
    for index, own in admitted.items():
        if may_share and boards and _share_a_board(boards[-1].first, cases[index]):
            boards[-1].cases[index] = cases[index]
        else:
            boards.append(SharedBoard({index: cases[index]}, own))
    return boards


def censuses(rules: Rules, topics: Topics, cases: Sequence[Instance]) -> list[list[int]]:
    """The indices of cases that differ only in their edges, where there are enough to repay an open board.

    A whole batch of them counts too, as part of a longer run: slow cases would never fill a larger one.
    """
    is_usual = not (rules.files.semantics or rules.has_own_definition or rules.usage.kind == "moves")
    if len(cases) < 2 or not is_usual or not topics <= protocol.RESULT:
        return []
    frames = defaultdict[tuple[Sequence[Vertex], object, object], list[int]](list)
    for index, case in enumerate(cases):
        is_bare = not case.facts and not case.declarations.constants
        if is_bare and len(case.nodes) <= _LARGEST_CENSUS_GRAPH and all(a != b for a, b in case.edges):
            frames[case.nodes, case.bob, case.alice].append(index)
    return [
        alike
        for (nodes, _, _), alike in frames.items()
        if len(alike) >= min(SMALLEST_CENSUS, len(cases))
        and nodes in (tuple(range(len(nodes))), tuple(range(1, len(nodes) + 1)))
    ]


def groups(boards: Sequence[SharedBoard]) -> Iterator[list[SharedBoard]]:
    """The boards for each clingo run that is to serve several cases. The other cases go alone."""
    # Constants hold for a whole run, and so does clingo's notice that no fact gives some predicate.
    kinds = defaultdict[object, list[SharedBoard]](list)
    for board in boards:
        kinds[board.admitted.constants, board.admitted.signatures].append(board)
    for alike in kinds.values():
        if len(alike) >= _SMALLEST_GROUP:
            yield alike
        else:
            yield from ([board] for board in alike if len(board.cases) > 1)
