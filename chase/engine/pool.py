"""Workers shared out among jobs.

concurrent.futures cannot kill one job, and importing pebble takes longer than solving a small case.
"""

import os
import selectors
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from chase.engine.worker import Outcome, Task, Worker
from chase.errors import ChaseError, warn
from chase.options import Options

Value = TypeVar("Value")
_TICK = 0.2


@dataclass
class Job(Generic[Value]):
    task: Task
    outcome: Outcome | None = None


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Workers start when there is work for them, so a single case costs a single fork."""

    def __init__(self, options: Options) -> None:
        self.size = options.jobs or available_cores()
        self.on_tick: Callable[[], None] = lambda: None  # called while waiting, for progress bars
        self._options = options
        self._queue: deque[Job[object]] = deque()
        self._idle: list[Worker] = []
        self._busy: dict[Worker, Job[object]] = {}
        self._warned: set[str] = set()

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()
        while self._idle:
            self._idle.pop().stop()

    def submit(
        self, function: Callable[..., Value], *arguments: object, where: str, timeout: float | None = None
    ) -> Job[Value]:
        job: Job[Value] = Job(Task(function, arguments, where, timeout or self._options.timeout))
        self._queue.append(job)  # type: ignore[arg-type]
        self.advance(0)
        return job

    def call(
        self, function: Callable[..., Value], *arguments: object, where: str, timeout: float | None = None
    ) -> Value:
        return self.wait(self.submit(function, *arguments, where=where, timeout=timeout))

    def wait(self, job: Job[Value]) -> Value:
        while job.outcome is None:
            self.advance(_TICK)
            self.on_tick()
        for message in job.outcome.warnings:
            if message not in self._warned:
                self._warned.add(message)
                warn(message)
        if job.outcome.error:
            raise job.outcome.error
        value: Value = job.outcome.value
        return value

    def cancel(self) -> None:
        """Drop every job that is not finished."""
        for job in (*self._queue, *self._busy.values()):
            job.outcome = Outcome(error=ChaseError(f"{job.task.where}: cancelled"))
        self._queue.clear()
        while self._busy:
            self._busy.popitem()[0].stop()

    def advance(self, patience: float) -> None:
        """Collect what finishes within ``patience`` seconds, and keep the workers busy."""
        self._dispatch()
        with selectors.PollSelector() as selector:
            for worker in self._busy:
                selector.register(worker.outcomes, selectors.EVENT_READ, worker)
            finished = [key.data for key, _ in selector.select(patience)]
        for worker in finished:
            outcome = worker.receive()
            self._busy.pop(worker).outcome = outcome
            if outcome.retires:
                worker.stop()
            else:
                self._idle.append(worker)
        self._dispatch()

    def _dispatch(self) -> None:
        while self._queue and len(self._busy) < self.size:
            worker = self._idle.pop() if self._idle else Worker(self._options.memory)
            self._busy[worker] = job = self._queue.popleft()
            worker.send(job.task)
