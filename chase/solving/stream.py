"""Streams of cases through the workers: in batches, a few ahead, and answered in order."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Generic, TypeVar

from chase.errors import Attempt
from chase.instance import Instance, altered
from chase.solving.questions import can_share
from chase.workers.child import Limits
from chase.workers.pool import Backend, Call, Pending

Value = TypeVar("Value")
# It runs beside the workers, here or on a cluster, so it must pickle. It gives an outcome for each case.
Work = Callable[[Sequence[Instance], Call], list[Attempt[Value]]]

_BATCH_SECONDS = 0.5  # the aim, so that output is never far behind
_MOST_BOARDS, _MOST_CASES = 128, 20_000
_SMALL_BOARD = 24  # vertices; a larger one costs more than its rules do, and may want sweeps
_BATCH_LIMITS = Limits(10, 1024)  # past these, its cases start again alone, each with the full limits
_JOBS_AHEAD = 4  # for each worker, which keeps them busy and the memory flat
_PAUSE = 0.05


def in_worker(
    function: Callable[..., list[Attempt[Value]]], *, rules: object, **named: object
) -> Work[Value]:
    """The work of calling ``function(rules, cases, **named)`` once."""
    return partial(_call_once, partial(function, rules, **named))


def _call_once(
    function: Callable[..., list[Attempt[Value]]], cases: Sequence[Instance], call: Call
) -> list[Attempt[Value]]:
    return call(function, cases)


@dataclass
class _Batch:
    cases: list[Instance] = field(default_factory=list)
    boards: int = 0
    is_small: bool = True
    waited: float = 0  # seconds, for its cases to arrive


class Stream(Generic[Value]):
    """A failed case gives its error, and the stream goes on. The size of batches follows their pace."""

    def __init__(
        self, backend: Backend, limits: Limits, work: Work[Value], shares_boards: bool = False
    ) -> None:
        self._backend, self._limits, self._work, self._shares_boards = backend, limits, work, shares_boards
        self._room = 1  # boards in a batch
        self._open = _Batch()
        self._pending: deque[tuple[_Batch, Pending[list[Attempt[Value]]]]] = deque()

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
            self._open = _Batch()
            while self._pending:
                self._pending.pop()[1].cancel()

    def _is_due(self) -> bool:
        is_full = len(self._pending) > _JOBS_AHEAD * self._backend.size
        return is_full or (bool(self._pending) and self._pending[0][1].is_done())

    def _admit(self, case: Instance, waited: float) -> None:
        batch, is_small = self._open, len(case.nodes) <= _SMALL_BOARD
        if self._shares_boards and 0 < len(batch.cases) < _MOST_CASES and can_share(batch.cases[-1], case):
            case = altered(case, nodes=batch.cases[-1].nodes, edges=batch.cases[-1].edges)  # sent only once
        else:
            if not (
                is_small and batch.is_small and batch.boards < self._room and len(batch.cases) < _MOST_CASES
            ):
                self._send()
            self._open.boards += 1
            self._open.is_small = is_small
        batch = self._open
        batch.cases.append(case)
        batch.waited += waited
        may_grow = (self._shares_boards and case.bob is not None) or (is_small and batch.boards < self._room)
        if not may_grow or (batch.waited > _BATCH_SECONDS and not self._pending):
            self._send()

    def _send(self) -> None:
        if self._open.cases:
            self._pending.append(self._submit(self._open))
            self._open = _Batch()

    def _submit(self, batch: _Batch) -> tuple[_Batch, Pending[list[Attempt[Value]]]]:
        limits = self._limits
        if batch.boards > 1:
            limits = Limits(
                min(limits.seconds, _BATCH_LIMITS.seconds), min(limits.mebibytes, _BATCH_LIMITS.mebibytes)
            )
        return batch, self._backend.submit(
            partial(self._work, batch.cases), batch.cases[0].origin.where, limits
        )

    def _collect(self, patience: float) -> Iterator[tuple[Instance, Attempt[Value]]]:
        if not self._pending[0][1].is_done(patience):
            return
        batch, job = self._pending.popleft()
        outcome, seconds = job.result()
        if outcome.value is not None:
            if batch.is_small and self._limits.seconds >= 2 * _BATCH_SECONDS:
                fitting = int(_BATCH_SECONDS * batch.boards / max(seconds, 1e-3))
                self._room = max(1, min(fitting, 8 * batch.boards, _MOST_BOARDS), self._room // 2)
            yield from zip(batch.cases, outcome.value, strict=True)
        elif len(batch.cases) == 1:
            yield batch.cases[0], Attempt(error=outcome.error)
        else:
            self._room = 1
            self._pending.extendleft(
                reversed([self._submit(_Batch([case], boards=1)) for case in batch.cases])
            )
