"""The order of a comparison's cases. An open board settles the small graphs before any is sampled."""

import math
from collections.abc import Iterator
from contextlib import closing, suppress
from time import monotonic

from chase.crosscheck.budget import Budget
from chase.crosscheck.cases.boards import LARGEST_TINY
from chase.crosscheck.cases.graph_source import GraphSource
from chase.crosscheck.cases.trials import Trial
from chase.errors import LimitError
from chase.finding.finder import Finder
from chase.finding.smallest import problem_frame
from chase.finding.target import Target
from chase.session import Session

_LARGEST_DIGRAPH = 5
_LARGEST_UNTIMED = 6  # of undirected graphs, where no clock ends the proof
_DIGRAPH_SHARE, _SHARE = 0.8, 0.5  # of the time; what is left goes to sampling


class Proof:
    def __init__(self, session: Session, target: Target, source: GraphSource, budget: Budget) -> None:
        self._session, self._target, self._source, self._budget = session, target, source, budget
        self._began = monotonic()
        self._directed = self.undirected = 0  # the sizes up to which no such graph tells the sides apart

    @property
    def exhausted(self) -> int:
        return max(
            self._source.exhausted, self.undirected if self._session.problem.undirected else self._directed
        )

    def batches(self) -> Iterator[list[Trial]]:
        """The smallest difference is wanted. On tiny graphs, the one with the fewest edges comes first."""
        yield from self._source.tiny(range(2, LARGEST_TINY))
        if self._source.exhausted == LARGEST_TINY - 1:
            with suppress(LimitError):  # The sizes so far stand.
                yield from self._on_open_boards()
        if self.exhausted < LARGEST_TINY:
            yield from self._source.tiny([LARGEST_TINY])
        yield from self._source.laps()

    def _on_open_boards(self) -> Iterator[list[Trial]]:
        problem, seconds = self._session.problem, self._budget.seconds
        finder = Finder(self._session, self._target)
        largest = problem.vertices[1] if seconds < math.inf else min(problem.vertices[1], _LARGEST_UNTIMED)
        for size in range(max(LARGEST_TINY, problem.vertices[0]), largest + 1):
            is_undirected = problem.undirected or size > _LARGEST_DIGRAPH
            frame = problem_frame(problem, size, is_undirected)
            finder.deadline = self._began + seconds * (_SHARE if size > _LARGEST_DIGRAPH else _DIGRAPH_SHARE)
            if not finder.can_open(frame):
                return
            with closing(finder.graphs(frame, lambda case: not problem.violations(case))) as differences:
                case = next(differences, None)
            if case:
                yield [Trial(case)]
                return
            self.undirected = size
            if not is_undirected:
                self._directed = size
