"""Jobs shared out among local workers. A job is a function that may make calls in a worker."""

import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, Generic, Protocol, TypeVar

from chase.errors import Attempt, ChaseError, attempt
from chase.workers import process
from chase.workers.child import Limits

Value = TypeVar("Value")
_TICK = 0.2  # Windows delivers Ctrl-C only between waits


class BackendLostError(ChaseError):
    """No further job can run."""


class Call(Protocol):
    def __call__(self, function: Callable[..., Value], *arguments: object) -> Value:
        """Run the function in a worker process, which has the full limits for each call."""


class Pending(Protocol[Value]):
    def is_done(self, patience: float = 0) -> bool: ...

    def result(self) -> tuple[Attempt[Value], float]:
        """Once it is done: what it came to, and the seconds that it ran."""

    def cancel(self) -> None: ...


class Backend(Protocol):
    """Where jobs run: on a Pool, or on a Cluster."""

    @property
    def size(self) -> int: ...

    def submit(self, work: Callable[[Call], Value], where: str, limits: Limits) -> Pending[Value]: ...


class Job(Generic[Value]):
    def __init__(self, work: Callable[[Call], Value], where: str, limits: Limits) -> None:
        self._work, self._where, self._limits = work, where, limits
        self._attempted: Attempt[Value] | Exception = Attempt()
        self._seconds = 0.0
        self._done, self._lock = threading.Event(), threading.Lock()
        self._worker: process.Worker | None = None
        self._is_cancelled = False

    def run(self) -> None:
        began = time.monotonic()
        try:
            self._attempted = attempt(self._work, self._call)
        except Exception as error:  # for the thread that waits
            self._attempted = error
        self._seconds = time.monotonic() - began
        self._done.set()

    def _call(self, function: Callable[..., Any], *arguments: object) -> Any:
        with self._lock:
            if self._is_cancelled:
                raise ChaseError(f"{self._where}: cancelled")
            self._worker = worker = process.acquire()
        try:
            return worker.run(function, arguments, self._where, self._limits).get()
        finally:
            with self._lock:
                self._worker = None
            worker.release()

    def is_done(self, patience: float = 0) -> bool:
        return self._done.wait(patience)

    def result(self) -> tuple[Attempt[Value], float]:
        if isinstance(self._attempted, Exception):
            raise self._attempted
        return self._attempted, self._seconds

    def cancel(self) -> None:
        with self._lock:
            self._is_cancelled = True
            if self._worker:
                self._worker.kill()


class Pool:
    """A thread drives each busy worker. They are daemons, so that unwanted work never holds up an exit."""

    def __init__(self, size: int | None, limits: Limits) -> None:
        self.size, self.limits = size or process.available_cores(), limits
        self._queue: SimpleQueue[Job[Any] | None] = SimpleQueue()
        self._unfinished: set[Job[Any]] = set()
        self._threads = 0

    def submit(self, work: Callable[[Call], Value], where: str, limits: Limits) -> Job[Value]:
        job = Job(work, where, limits)
        self._unfinished.add(job)
        self._queue.put(job)
        if self._threads < min(self.size, len(self._unfinished)):
            self._threads += 1
            threading.Thread(target=self._drive, daemon=True).start()
        return job

    def call(
        self, function: Callable[..., Value], *arguments: object, where: str, seconds: float | None = None
    ) -> Value:
        limits = Limits(seconds or self.limits.seconds, self.limits.mebibytes)
        job = self.submit(lambda call: call(function, *arguments), where, limits)
        while not job.is_done(_TICK):
            pass
        return job.result()[0].get()

    def close(self) -> None:
        for job in list(self._unfinished):
            job.cancel()
        for _ in range(self._threads):
            self._queue.put(None)
        process.stop_idle(keep=process.available_cores())

    def _drive(self) -> None:
        while job := self._queue.get():
            job.run()
            self._unfinished.discard(job)
