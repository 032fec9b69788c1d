"""One query on several instances, divided among the workers.

Unlike a Stream, this returns as soon as the work is submitted, so a solver can run while clingo does.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from chase.crosscheck.testcase import work_of
from chase.errors import LimitError, Outcome
from chase.instance import Instance, copy_for_worker
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.queries import Query
from chase.workers.child import Limits
from chase.workers.pool import Call, Pending, wait_for_any

Value = TypeVar("Value")

_MAX_GROUPED_VERTICES = 24  # in a game by steps, where a larger graph may need sweeps
_MAX_GROUPED_ELEMENTS = 600  # vertices and edges, in a game that lists its positions
_MIN_GROUP = 8  # The engine solves fewer instances than this one by one.
_MAX_GROUP = 64


def is_solved_in_groups(instance: Instance, rules: Rules) -> bool:
    """Return whether this instance can be solved with others in one run of clingo, which is much cheaper."""
    if rules.is_by_moves:
        return False
    if rules.is_by_steps:
        return len(instance.nodes) <= _MAX_GROUPED_VERTICES
    return len(instance.nodes) + len(instance.edges) <= _MAX_GROUPED_ELEMENTS


class QueryJobs(Generic[Value]):
    """The running jobs of one query. ``seconds`` is the time limit of each job."""

    def __init__(
        self,
        session: Session,
        rules: Rules,
        query: Query[Value],
        instances: Sequence[Instance],
        seconds: float,
    ) -> None:
        self._backend = session.backend
        self._limits = Limits(seconds, session.options.memory)
        self._rules = rules
        self._query = query
        self._instances = instances
        self._outcomes: dict[int, Outcome[Value]] = {}
        self._running = deque(self._submit(indices) for indices in self._divide())

    def wait(self, deadline: float = math.inf) -> list[Outcome[Value]]:
        """Wait for the workers, and return the query's result or error for each instance, in order.

        At the deadline, cancel the jobs and raise `out_of_time`.
        """
        try:
            while self._running:
                indices, job = self._running[0]
                outcome, _ = wait_for_any([job], deadline).result()
                self._running.popleft()
                if outcome.value is not None:
                    self._outcomes.update(zip(indices, outcome.value, strict=True))
                elif len(indices) > 1:
                    # The job as a whole failed, so each of its instances gets the full limits alone.
                    self._running.extend(self._submit([index]) for index in indices)
                else:
                    self._record_failure(indices[0], Outcome(error=outcome.error))
        finally:
            self.cancel()
        return [self._outcomes[index] for index in range(len(self._instances))]

    def cancel(self) -> None:
        while self._running:
            self._running.pop()[1].cancel()

    def _record_failure(self, failed: int, outcome: Outcome[Value]) -> None:
        """Store the error for the instance at index ``failed``.

        If it hit a limit, cancel each job whose instances are all at least as large, and give them that
        error.
        """
        self._outcomes[failed] = outcome
        if not isinstance(outcome.error, LimitError):
            return
        too_much_work = work_of(self._instances[failed])
        for indices, job in list(self._running):
            if all(work_of(self._instances[index]) >= too_much_work for index in indices):
                job.cancel()
                self._running.remove((indices, job))
                self._outcomes.update(dict.fromkeys(indices, outcome))

    def _divide(self) -> Iterator[list[int]]:
        """Split the instances into jobs for the workers, and yield the indices of each job's instances."""
        grouped = []
        for index, instance in enumerate(self._instances):
            if is_solved_in_groups(instance, self._rules):
                grouped.append(index)
            else:
                yield [index]
        job_count = min(self._backend.size, len(grouped) // _MIN_GROUP or len(grouped))
        job_count = max(job_count, math.ceil(len(grouped) / _MAX_GROUP))
        for job in range(job_count):
            yield grouped[job::job_count]

    def _submit(self, indices: list[int]) -> tuple[list[int], Pending[list[Outcome[Value]]]]:
        instances = [copy_for_worker(self._instances[index]) for index in indices]
        work = partial(_run_query, self._query, self._rules, instances)
        return indices, self._backend.submit(work, instances[0].origin.where, self._limits)


def _run_query(
    query: Query[Value], rules: Rules, instances: Sequence[Instance], call: Call
) -> list[Outcome[Value]]:
    return call(query.answer, rules, instances)
