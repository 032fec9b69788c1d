"""Sends a stream of cases to the workers in batches, a few batches ahead, and yields the answers in order."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from time import monotonic
from typing import Any, Generic, NamedTuple, TypeVar

from chase.errors import Outcome
from chase.instance import Instance, copy_for_worker
from chase.rules.ruleset import Rules
from chase.solving.batching import MAX_BATCH_SIZE, Batch, same_vertex_groups
from chase.solving.queries import Query, ResultQuery
from chase.workers.child import Limits
from chase.workers.pool import Backend, Call, Pending

Value = TypeVar("Value")
# A function that answers a batch of cases, using its last argument to make calls in a worker.
# It runs beside the workers, here or on a cluster, so it must be picklable.
Work = Callable[[Rules, Sequence[Instance], Call], list[Outcome[Value]]]

# Batches are sized to take about this long, so that output is never far behind.
_TARGET_BATCH_SECONDS = 0.5
# A batch that passes these limits is split, and each of its cases gets the user's full limits.
_BATCH_LIMITS = Limits(10, 1024)
# This many batches for each worker keep the workers busy, and the memory flat.
_BATCHES_AHEAD = 4
# However many batches fail, later ones may still grow to this size.
_MIN_CAPACITY_LIMIT = 16
_POLL_SECONDS = 0.05


def work_for_query(query: Query[Value]) -> Work[Value]:
    """Return the function that answers this query for a batch."""
    return partial(run_query, query)


def run_query(
    query: Query[Value], rules: Rules, cases: Sequence[Instance], call: Call
) -> list[Outcome[Value]]:
    """Return the answer to ``query``, or an error, for each case, computed in a worker process.

    Graphs on the same vertices may share a grounding.
    """
    answers: dict[int, Outcome[Any]] = {}
    if isinstance(query, ResultQuery):
        for indices in same_vertex_groups(rules, query.outputs, cases):
            from chase.solving import assumptions

            group_answers = assumptions.solve_under_assumptions(
                query, rules, [cases[index] for index in indices], call
            )
            for index, answer in zip(indices, group_answers, strict=True):
                if answer is not None:
                    answers[index] = answer
    remaining = [index for index in range(len(cases)) if index not in answers]
    if remaining:
        remaining_answers = call(query.answer, rules, [cases[index] for index in remaining])
        answers.update(zip(remaining, remaining_answers, strict=True))
    return [answers[index] for index in range(len(cases))]


class _SubmittedBatch(NamedTuple):
    """A batch that has been sent to the workers, with the job that will give its answers."""

    batch: Batch
    job: Pending[list[Outcome[Any]]]


class Stream(Generic[Value]):
    """Answers cases in batches, whose size follows the time that earlier batches took."""

    def __init__(self, backend: Backend, limits: Limits, work: Work[Value], rules: Rules) -> None:
        self._backend = backend
        self._limits = limits
        self._work = work
        self._rules = rules
        self._capacity = 1  # the most cases in the next batch
        self._capacity_limit = MAX_BATCH_SIZE  # the most that the capacity may grow to
        self._submitted: deque[_SubmittedBatch] = deque()
        self._begin_batch()

    def answers(
        self,
        cases: Iterable[Instance],
        is_ready: Callable[[float], bool] = lambda _: True,
        until: float = math.inf,
    ) -> Iterator[tuple[Instance, Outcome[Value]]]:
        """Yield each case with its answer or its error, in order. The stream goes on after a failed case.

        ``is_ready(seconds)`` tells whether the next case arrives within that time. At the
        time ``until``, on the monotonic clock, the stream ends and unfinished work is cancelled.
        """
        upcoming = iter(cases)
        reading_error = None
        try:
            while monotonic() < until:
                began = monotonic()
                if not is_ready(_POLL_SECONDS):
                    # The program that writes the cases may be waiting for a verdict before it goes on.
                    self._submit_open_batch()
                    while self._submitted and not is_ready(0):
                        yield from self._collect_oldest()
                try:
                    case = next(upcoming)
                except StopIteration:
                    break
                except Exception as error:  # It is raised after the answers to the cases before it.
                    reading_error = error
                    break
                self._add_case(case, seconds_waited=monotonic() - began)
                while self._should_collect() and monotonic() < until:
                    yield from self._collect_oldest()
            self._submit_open_batch()
            while self._submitted and monotonic() < until:
                yield from self._collect_oldest()
            if reading_error:
                raise reading_error
        finally:
            self._begin_batch()
            while self._submitted:
                self._submitted.pop().job.cancel()

    def _begin_batch(self) -> None:
        """Start a new, empty batch to which cases are added."""
        self._open_batch = Batch(self._capacity)
        self._seconds_waited = 0.0  # for the open batch's cases to arrive

    def _should_collect(self) -> bool:
        """Return whether the oldest batch is done, or so many are submitted that reading should wait."""
        if len(self._submitted) > _BATCHES_AHEAD * self._backend.size:
            return True
        return bool(self._submitted) and self._submitted[0].job.is_done()

    def _add_case(self, case: Instance, seconds_waited: float) -> None:
        """Add the case to the batch being filled, and submit that if it is full or the workers are idle."""
        self._open_batch.capacity = self._capacity
        if not self._open_batch.accepts(case):
            self._submit_open_batch()
        self._open_batch.cases.append(case)
        self._seconds_waited += seconds_waited
        workers_are_starved = self._seconds_waited > _TARGET_BATCH_SECONDS and not self._submitted
        if self._open_batch.is_full() or workers_are_starved:
            self._submit_open_batch()

    def _submit_open_batch(self) -> None:
        """Send the batch that is being filled to the workers, unless it is empty."""
        if self._open_batch.cases:
            self._submitted.append(self._submit(self._open_batch))
            self._begin_batch()

    def _submit(self, batch: Batch) -> _SubmittedBatch:
        """Send a batch to the workers, under tighter limits if it has several cases."""
        limits = self._limits
        if len(batch.cases) > 1:
            limits = Limits(
                min(limits.seconds, _BATCH_LIMITS.seconds), min(limits.mebibytes, _BATCH_LIMITS.mebibytes)
            )
        work = partial(self._work, self._rules, [copy_for_worker(case) for case in batch.cases])
        return _SubmittedBatch(batch, self._backend.submit(work, batch.cases[0].origin.where, limits))

    def _collect_oldest(self) -> Iterator[tuple[Instance, Outcome[Value]]]:
        """Yield the answers of the oldest batch if it ends within a moment. Split it if it failed."""
        if not self._submitted[0].job.is_done(_POLL_SECONDS):
            return
        batch, job = self._submitted.popleft()
        outcome, seconds = job.result()
        if outcome.value is not None:
            self._adjust_capacity(batch, seconds)
            yield from zip(batch.cases, outcome.value, strict=True)
        elif len(batch.cases) == 1:
            yield batch.cases[0], Outcome(error=outcome.error)
        else:
            # Another batch of this size would probably meet the limit too, so later ones are smaller.
            self._capacity = 1
            self._capacity_limit = max(self._capacity_limit // 2, _MIN_CAPACITY_LIMIT)
            single_cases = [self._submit(Batch(1, [case])) for case in batch.cases]
            self._submitted.extendleft(reversed(single_cases))

    def _adjust_capacity(self, batch: Batch, seconds: float) -> None:
        """Set the number of cases in later batches from the time that this batch took.

        They grow by at most a factor of 8, and shrink by at most half.
        """
        if not batch.has_small_cases() or self._limits.seconds < 2 * _TARGET_BATCH_SECONDS:
            return
        size = len(batch.cases)
        size_for_target = int(_TARGET_BATCH_SECONDS * size / max(seconds, 1e-3))
        target = min(size_for_target, 8 * size, self._capacity_limit)
        self._capacity = max(1, self._capacity // 2, target)
