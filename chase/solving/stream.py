"""Streams of cases through the workers: in batches, a few ahead, and answered in order."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from time import monotonic
from typing import Any, Generic, TypeVar, cast

from chase.errors import Attempt
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving.batching import MOST_BOARDS, Batch, censuses
from chase.solving.questions import Question, Results
from chase.workers.child import Limits
from chase.workers.pool import Backend, Call, Pending

Value = TypeVar("Value")
# It runs beside the workers, here or on a cluster, so it must pickle. It gives an attempt for each case.
Work = Callable[[Rules, Sequence[Instance], Call], list[Attempt[Value]]]

_BATCH_SECONDS = 0.5  # the aim, so that output is never far behind
_BATCH_LIMITS = Limits(10, 1024)  # past these, its cases start again alone, each with the full limits
_JOBS_AHEAD = 4  # for each worker, which keeps them busy and the memory flat
_LEAST_ROOM = 16
_PAUSE = 0.05


def asking(question: Question[Value]) -> Work[Value]:
    return partial(ask, question)


def ask(
    question: Question[Value], rules: Rules, cases: Sequence[Instance], call: Call
) -> list[Attempt[Value]]:
    """By a census where one pays, and otherwise in a single call of a worker."""
    found: dict[int, Any] = {}
    groups: Iterable[list[int]] = (
        censuses(rules, question.topics, cases) if isinstance(question, Results) else []
    )
    for alike in groups:
        from chase.solving import census

        answers = census.answers(cast(Results, question), rules, [cases[index] for index in alike], call)
        found |= {index: answer for index, answer in zip(alike, answers, strict=True) if answer}
    if left := [index for index in range(len(cases)) if index not in found]:
        found.update(zip(left, call(question.answer, rules, [cases[index] for index in left]), strict=True))
    return [found[index] for index in range(len(cases))]


class Stream(Generic[Value]):
    """A failed case gives its error, and the stream goes on. The size of batches follows their pace."""

    def __init__(
        self, backend: Backend, limits: Limits, work: Work[Value], rules: Rules, shares_boards: bool = False
    ) -> None:
        self._backend, self._limits, self._work, self._shares_boards = backend, limits, work, shares_boards
        self._rules = rules
        self._room, self._most_room = 1, MOST_BOARDS  # boards in a batch
        self._pending: deque[tuple[Batch, Pending[list[Attempt[Value]]]]] = deque()
        self._begin_batch()

    def _begin_batch(self) -> None:
        self._open = Batch(self._room, self._shares_boards)
        self._waited = 0.0  # seconds, for its cases to arrive

    def answers(
        self,
        cases: Iterable[Instance],
        is_ready: Callable[[float], bool] = lambda _: True,
        until: float = math.inf,
    ) -> Iterator[tuple[Instance, Attempt[Value]]]:
        """``is_ready`` tells whether the next case comes within some seconds. All stops at ``until``."""
        upcoming, failure = iter(cases), None
        try:
            while monotonic() < until:
                began = monotonic()
                if not is_ready(_PAUSE):
                    # The writer may be waiting for a verdict before it goes on.
                    self._send()
                    while self._pending and not is_ready(0):
                        yield from self._collect(_PAUSE)
                try:
                    case = next(upcoming)
                except StopIteration:
                    break
                except Exception as error:  # it must wait its turn behind the cases before it
                    failure = error
                    break
                self._admit(case, monotonic() - began)
                while self._is_due() and monotonic() < until:
                    yield from self._collect(_PAUSE)
            self._send()
            while self._pending and monotonic() < until:
                yield from self._collect(_PAUSE)
            if failure:
                raise failure
        finally:
            self._begin_batch()
            while self._pending:
                self._pending.pop()[1].cancel()

    def _is_due(self) -> bool:
        is_full = len(self._pending) > _JOBS_AHEAD * self._backend.size
        return is_full or (bool(self._pending) and self._pending[0][1].is_done())

    def _admit(self, case: Instance, waited: float) -> None:
        self._open.room = self._room
        if not self._open.add(case):
            self._send()
            self._open.add(case)
        self._waited += waited
        if not self._open.may_grow() or (self._waited > _BATCH_SECONDS and not self._pending):
            self._send()

    def _send(self) -> None:
        if self._open.cases:
            self._pending.append(self._submit(self._open))
            self._begin_batch()

    def _submit(self, batch: Batch) -> tuple[Batch, Pending[list[Attempt[Value]]]]:
        limits = self._limits
        if batch.boards > 1:
            limits = Limits(
                min(limits.seconds, _BATCH_LIMITS.seconds), min(limits.mebibytes, _BATCH_LIMITS.mebibytes)
            )
        return batch, self._backend.submit(
            partial(self._work, self._rules, batch.packed()), batch.cases[0].origin.where, limits
        )

    def _collect(self, patience: float) -> Iterator[tuple[Instance, Attempt[Value]]]:
        if not self._pending[0][1].is_done(patience):
            return
        batch, job = self._pending.popleft()
        attempted, seconds = job.result()
        if attempted.value is not None:
            if batch.is_small and self._limits.seconds >= 2 * _BATCH_SECONDS:
                fitting = int(_BATCH_SECONDS * batch.boards / max(seconds, 1e-3))
                self._room = max(1, min(fitting, 8 * batch.boards, self._most_room), self._room // 2)
            yield from zip(batch.cases, attempted.value, strict=True)
        elif len(batch.cases) == 1:
            yield batch.cases[0], Attempt(error=attempted.error)
        else:
            # A batch that met a limit would meet it again, so later ones are smaller.
            self._room, self._most_room = 1, max(self._most_room // 2, _LEAST_ROOM)
            self._pending.extendleft(
                reversed([self._submit(Batch(1, False, [case], boards=1)) for case in batch.cases])
            )
