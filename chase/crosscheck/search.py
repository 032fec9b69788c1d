"""The cases that a search tries, in order. The seed alone decides them; the budget decides how many."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from time import monotonic
from typing import Any

from chase.answering import asked
from chase.crosscheck.boards import LARGEST_TINY, LIMITS, SMALL, Board, Boards
from chase.crosscheck.climbing import Climb
from chase.crosscheck.fitness import named_vertices
from chase.crosscheck.survey import Pick, Survey
from chase.crosscheck.trials import Oracle, Start, Trial, work
from chase.errors import Attempt, InputError, LimitError
from chase.instance import Instance, altered
from chase.rules.ruleset import Rules
from chase.session import Session

BUDGET = 30
_FIRST_MEDIUM = (SMALL[1] + 1, 30)


@dataclass(frozen=True)
class Search:
    """With a count and no time, nothing depends on the clock, so a run repeats on any machine."""

    time: float | None = None
    seed: int = 0
    beyond_spec: bool = False
    count: int | None = None

    def __post_init__(self) -> None:
        for name, value in (("time", self.time), ("count", self.count)):
            if value is not None and not value > 0:
                raise InputError(f"{name} must be more than 0, not {value}")

    @property
    def seconds(self) -> float:
        return self.time or (math.inf if self.count else BUDGET)

    def deadline(self, seconds: float) -> float:
        """For a later stage that has that long."""
        return monotonic() + (seconds if self.seconds < math.inf else math.inf)


class Surveyor:
    """Turns boards into trials under one set of rules, or under each of several."""

    def __init__(
        self, session: Session, sides: Sequence[Rules], pick: Pick, seconds: float = math.inf
    ) -> None:
        """With ``seconds``, it stops then, and a large board that takes much of them is skipped."""
        self.session, self.sides, self.problem = session, sides, session.problem
        self.deadline = monotonic() + seconds
        self.skips = seconds < math.inf
        self.skipped, self._too_costly = 0, math.inf
        patience = min(session.options.timeout, max(5, seconds / 5))
        problem, pinned = self.problem, frozenset().union(*map(named_vertices, sides))
        self.survey = Survey(pick, problem.needs_winners, problem.asks is not None, problem.starts, pinned)
        self._streams = [session.ask(self.survey, rules, patience) for rules in sides]
        self._oracles = [Oracle(session, rules, patience) for rules in sides]

    def trials(self, boards: Iterable[Board]) -> Iterator[tuple[Board, list[list[Trial]]]]:
        """Each board, with its legal trials under each side's rules."""
        listed = list(boards)
        queues = [deque[Board]() for _ in self._streams]

        def graphs(queue: deque[Board]) -> Iterator[Instance]:
            for board in listed:
                if work(board.graph) < self._too_costly:
                    queue.append(board)
                    yield board.graph
                elif queue is queues[0]:
                    self.skipped += 1

        answers = [
            s.answers(graphs(q), until=self.deadline) for s, q in zip(self._streams, queues, strict=True)
        ]
        for _, outcome in answers[0]:
            board = queues[0].popleft()
            others = (next((o for graph, o in other if graph is board.graph), None) for other in answers[1:])
            outcomes = [outcome, *others]
            if None not in outcomes and self._is_affordable(board.graph, list(filter(None, outcomes))):
                yield (
                    board,
                    [self._legal(board, self.session.take(found)) for found in filter(None, outcomes)],
                )

    def whole_cases(
        self, cases: Iterable[Instance], family: str
    ) -> Iterator[tuple[Board, list[list[Trial]]]]:
        for case in cases:
            found = [list(oracle.stream.answers([case], until=self.deadline)) for oracle in self._oracles]
            if not all(found):
                return
            outcomes = [answers[0][1] for answers in found]
            if not self._is_affordable(case, outcomes):
                return
            values = map(self.session.take, outcomes)
            yield Board(family, case), [[self._oracles[0].trial(case, value, family)] for value in values]

    def _is_affordable(self, graph: Instance, outcomes: Sequence[Attempt[Any]]) -> bool:
        is_costly = any(isinstance(outcome.error, LimitError) for outcome in outcomes)
        if is_costly and self.skips and len(graph.nodes) > LARGEST_TINY:
            self.skipped, self._too_costly = self.skipped + 1, min(self._too_costly, work(graph))
            return False
        return True

    def _legal(self, board: Board, starts: list[Start]) -> list[Trial]:
        problem, graph = self.problem, board.graph
        if problem.asks:
            by_value = {start.value: start for start in starts}
            own = tuple(by_value[value] for value in asked(problem, graph, list(by_value)))
            trials = [Trial(graph, own, board.family)] * bool(own)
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
        if board.is_beyond_spec:
            return trials
        if not problem.starts and not problem.broken:  # then the starts make no difference
            return [] if trials and problem.violations(trials[0].case) else trials
        return [trial for trial in trials if not problem.violations(trial.case)]

    def search(self, search: Search) -> Iterator[tuple[Board, list[list[Trial]]]]:
        """Until time is up. The problem's limits come early, and the first lap reaches every family."""
        random, boards = Random(search.seed), Boards(self.problem, search.beyond_spec)
        climb = Climb(self.session, self.sides[0], self.survey, boards, Random(search.seed), self.deadline)
        at_the_limits = boards.at_the_limits(Random(search.seed))
        large = boards.largest, boards.largest

        def lap(*spans: tuple[int, int]) -> Iterator[tuple[Board, list[list[Trial]]]]:
            return self.trials(board for sizes in spans for board in boards.one_of_each(random, sizes))

        yield from self.trials(boards.tiny(range(2, LARGEST_TINY)))
        if len(self.sides) > 1:  # The smallest difference is wanted, and no size has a meaning of its own.
            at_the_limits = iter(())
        for board, trials in self.whole_cases(at_the_limits, LIMITS):
            yield board, trials
            if self.problem.size(board.graph)[1] >= self.problem.most_edges:
                break  # The others may be slow, so they wait for the first lap's end.
        yield from self.trials(boards.tiny(range(LARGEST_TINY, LARGEST_TINY + 1)))
        for number in count():
            yield from lap(SMALL, SMALL, (_FIRST_MEDIUM[0], boards.largest - 1) if number else _FIRST_MEDIUM)
            yield from self.trials(climb.higher())
            yield from lap(large)
            yield from self.whole_cases(at_the_limits, LIMITS)
            yield from lap(*[SMALL] * 8)
            if monotonic() >= self.deadline or boards.largest < SMALL[0]:
                return
