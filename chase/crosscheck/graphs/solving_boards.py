"""From boards to legal trials, within the time that a search has."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from time import monotonic
from typing import Any

from chase.answering import asked
from chase.crosscheck.budget import patience
from chase.crosscheck.fit import named_vertices
from chase.crosscheck.graphs.boards import LARGEST_TINY, SMALL, Board
from chase.crosscheck.graphs.starts import Pick, PickedStarts
from chase.crosscheck.kind import ProblemKind
from chase.crosscheck.trials import Oracle, Start, Trial, as_written, work
from chase.errors import Attempt, LimitError, attempt
from chase.instance import Instance, altered
from chase.solving.stream import Stream


class BoardSolver:
    """With ``seconds``, it stops then, and a large board that takes much of them is skipped."""

    def __init__(self, kind: ProblemKind[Trial], pick: Pick, seconds: float = math.inf) -> None:
        session, problem, rules = kind.session, kind.problem, kind.rules
        self._kind, self._session, self._problem = kind, session, problem
        self.deadline, self._too_costly = monotonic() + seconds, math.inf
        self.given = 0  # trials
        self.question = PickedStarts(
            pick,
            problem.needs_winners,
            problem.asks is not None,
            problem.starts,
            named_vertices(rules),
            problem.needs_openings,
        )
        limit = patience(seconds, session.options.timeout)
        self._oracle = Oracle(session, rules, limit, counts_plies=True)
        # Where the text has no starts, the graph is the whole case.
        self._is_whole = not problem.asks and not any(problem.written_starts)
        self._stream: Stream[Any] = (
            self._oracle.stream if self._is_whole else session.ask(self.question, rules, limit)
        )

    def trials(self, boards: Iterable[Board]) -> Iterator[list[Trial]]:
        """For each board, its picked starts."""
        waiting = deque[Board]()

        def graphs() -> Iterator[Instance]:
            for board in boards:
                if work(board.graph) < self._too_costly:
                    waiting.append(self._renamed_early(board))
                    yield waiting[-1].graph
                else:
                    self._kind.skipped += 1

        for graph, found in self._stream.answers(graphs(), until=self.deadline):
            board = waiting.popleft()
            if not self._is_affordable(graph, found):
                continue
            if self._is_whole:
                is_legal = board.is_beyond_spec or not self._problem.violations(graph)
                trials = [self._oracle.trial(graph, found, board.family)] if is_legal else []
            else:
                trials = self._legal(board, self._session.take(found))
            self.given += len(trials)
            yield trials

    def whole_cases(self, cases: Iterable[Instance], family: str) -> Iterator[list[Trial]]:
        """For cases that have their starts. They come cheapest first, so one that is too costly ends them."""
        for given in cases:
            case = as_written(self._problem, given) if self._problem.asks else given
            answers = list(self._oracle.stream.answers([case], until=self.deadline))
            if not answers or not self._is_affordable(case, answers[0][1]):
                return
            if answers[0][1].code != "illegal start":
                yield [self._oracle.trial(case, answers[0][1], family)]

    def _renamed_early(self, board: Board) -> Board:
        """If the problem's text renames the vertices, a large board is then solved only once."""
        if (
            self._problem.asks
            and len(board.graph.nodes) > SMALL[1]
            and not self._problem.violations(board.graph)
        ):
            return replace(board, graph=as_written(self._problem, board.graph))
        return board

    def _is_affordable(self, graph: Instance, found: Attempt[Any]) -> bool:
        if (
            isinstance(found.error, LimitError)
            and self.deadline < math.inf
            and len(graph.nodes) > LARGEST_TINY
        ):
            self._kind.skipped += 1
            self._too_costly = min(self._too_costly, work(graph))
            return False
        return True

    def _legal(self, board: Board, starts: list[Start]) -> list[Trial]:
        problem, graph = self._problem, board.graph
        if problem.asks:
            by_value = {start.value: start for start in starts}
            own = tuple(by_value[value] for value in asked(problem, graph, list(by_value)))
            trials = [Trial(graph, own, board.family)] if own else []
        else:
            trials = [
                Trial(
                    altered(graph, edges=s.edges or graph.edges, bob=s.value.bob, alice=s.value.alice),
                    (s,),
                    board.family,
                )
                for s in starts
                if s.value.bob != s.value.alice or board.allows_equal_starts
            ]
        if board.is_beyond_spec:  # The problem's read may rightly refuse such a case.
            return [trial for trial in trials if not attempt(as_written, problem, trial.case).error]
        if not problem.starts and not problem.broken:  # then the starts make no difference
            return [] if trials and problem.violations(trials[0].case) else trials
        return [trial for trial in trials if not problem.violations(trial.case)]
