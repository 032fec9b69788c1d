"""From boards to legal trials, within the time that a search has."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from time import monotonic
from typing import Any

from chase.answering import asked
from chase.crosscheck.budget import patience
from chase.crosscheck.cases.boards import LARGEST_TINY, SMALL, Board
from chase.crosscheck.cases.starts import Pick, PickedStarts
from chase.crosscheck.cases.trials import Oracle, Start, Trial, as_written, work
from chase.errors import Attempt, LimitError, attempt
from chase.instance import Instance, altered
from chase.problems.problem import Problem
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.faults import IllegalStartError
from chase.terms import Vertex


class BoardSolver:
    """With ``seconds``, it stops then, and a large board that takes much of them is skipped."""

    def __init__(
        self,
        session: Session,
        rules: Rules,
        pick: Pick,
        named_vertices: frozenset[Vertex],
        seconds: float = math.inf,
        admits: Callable[[Instance], bool] = lambda _: True,
    ) -> None:
        problem: Problem = session.problem
        self._session, self._problem, self._admits = session, problem, admits
        self.deadline, self.skipped, self._too_costly = monotonic() + seconds, 0, math.inf
        self.question = PickedStarts(
            pick, problem.needs_winners, problem.asks is not None, problem.starts, named_vertices
        )
        limit = patience(seconds, session.options.timeout)
        self._stream, self._oracle = session.ask(self.question, rules, limit), Oracle(session, rules, limit)

    def trials(self, boards: Iterable[Board]) -> Iterator[list[Trial]]:
        """For each board, its picked starts."""
        waiting = deque[Board]()

        def graphs() -> Iterator[Instance]:
            for board in boards:
                if work(board.graph) < self._too_costly:
                    waiting.append(self._renamed_early(board))
                    yield waiting[-1].graph
                else:
                    self.skipped += 1

        for graph, found in self._stream.answers(graphs(), until=self.deadline):
            board = waiting.popleft()
            if self._is_affordable(graph, found):
                trials = self._legal(board, self._session.take(found))
                yield [trial for trial in trials if self._admits(trial.case)]

    def whole_cases(self, cases: Iterable[Instance], family: str) -> Iterator[list[Trial]]:
        """For cases that have their starts. They come cheapest first, so one that is too costly ends them."""
        for given in cases:
            case = as_written(self._problem, given) if self._problem.asks else given
            answers = list(self._oracle.stream.answers([case], until=self.deadline))
            if not answers or not self._is_affordable(case, answers[0][1]):
                return
            if self._admits(case) and not isinstance(answers[0][1].error, IllegalStartError):
                yield [self._oracle.trial(case, self._session.take(answers[0][1]), family)]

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
            self.skipped, self._too_costly = self.skipped + 1, min(self._too_costly, work(graph))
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
