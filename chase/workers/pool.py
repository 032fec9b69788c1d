"""Jobs, and the pool that shares them out among local workers.

A job is a function that runs on a thread of the parent. It is given a `Call`, by which it runs functions in a
worker process, so it can react to one call's failure with another call.
"""

import math
import threading
import time
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Any, Generic, Protocol, TypeVar

from chase.errors import ChaseError, LimitError, Outcome, capture
from chase.workers import process
from chase.workers.child import Limits

Value = TypeVar("Value")
MAX_WAIT_SECONDS = 0.2  # for one blocking call, because Windows delivers Ctrl-C only between them
_POLL_SECONDS = 0.005  # for one round of looking at several jobs


class BackendLostError(ChaseError):
    """No further job can run, because the cluster cannot be reached."""


class Call(Protocol):
    """What a job uses to run a function in a worker."""

    def __call__(self, function: Callable[..., Value], *arguments: object) -> Value:
        """Run the function in a worker process, which has the full limits for each call."""


class Pending(Protocol[Value]):
    """A job that was submitted to a backend."""

    def is_done(self, timeout: float = 0) -> bool:
        """Return whether the job has finished, after waiting up to that many seconds for it."""

    def result(self) -> tuple[Outcome[Value], float]:
        """Return a finished job's value or error, and the seconds that it ran."""

    def cancel(self) -> None:
        """Stop the job: kill its worker if it is running, and keep it from starting if it is not."""


class Backend(Protocol):
    """Where jobs run: on a Pool, or on a Cluster."""

    @property
    def size(self) -> int:
        """Return how many jobs can run at once."""

    def submit(self, work: Callable[[Call], Value], where: str, limits: Limits) -> Pending[Value]:
        """Queue a job to run under the limits. ``where`` names it at the start of error messages."""


def out_of_time() -> LimitError:
    """Return the error to raise when the command's deadline, from --time, has passed."""
    return LimitError("the time to look (--time) ran out", "out of time")


def wait_for_any(jobs: Sequence[Pending[Value]], deadline: float = math.inf) -> Pending[Value]:
    """Wait until one of the jobs is done, and return it.

    At the deadline, a value of time.monotonic(), cancel them all and raise `out_of_time`.
    """
    while (seconds_left := deadline - time.monotonic()) > 0:
        timeout = MAX_WAIT_SECONDS if len(jobs) == 1 else _POLL_SECONDS / len(jobs)
        for job in jobs:
            if job.is_done(min(timeout, seconds_left)):
                return job
    for job in jobs:
        job.cancel()
    raise out_of_time()


class Job(Generic[Value]):
    """A job that makes its calls in workers on this machine. `Pending` describes its public methods."""

    def __init__(self, work: Callable[[Call], Value], where: str, limits: Limits) -> None:
        self._work = work
        self._where = where
        self._limits = limits
        self._outcome: Outcome[Value] | Exception = Outcome()
        self._seconds = 0.0
        self._done = threading.Event()
        self._lock = threading.Lock()  # for the two attributes below, which `cancel` uses from any thread
        self._worker: process.Worker | None = None
        self._is_cancelled = False

    def run(self) -> None:
        """Do the job on the current thread, and store its value or error for `result`."""
        started = time.monotonic()
        try:
            self._outcome = capture(self._work, self._call_in_worker)
        except Exception as error:  # `result` raises it on the thread that waits.
            self._outcome = error
        self._seconds = time.monotonic() - started
        self._done.set()

    def _call_in_worker(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Run a function in an idle or new worker, and return its value or raise its error."""
        with self._lock:
            if self._is_cancelled:
                raise ChaseError(f"{self._where}: cancelled")
            worker = process.acquire_worker()
            self._worker = worker
        try:
            return worker.run(function, arguments, self._where, self._limits).unwrap()
        finally:
            with self._lock:
                self._worker = None
            worker.release()

    def is_done(self, timeout: float = 0) -> bool:
        """Return whether the job has finished, after waiting up to that many seconds for it."""
        return self._done.wait(timeout)

    def result(self) -> tuple[Outcome[Value], float]:
        """Return the finished job's value or error, and the seconds that it ran."""
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome, self._seconds

    def cancel(self) -> None:
        """Kill the job's worker if it has one, and refuse its further calls."""
        with self._lock:
            self._is_cancelled = True
            if self._worker:
                self._worker.kill()


class Pool:
    """Runs jobs in the order of their submission, up to ``size`` at a time, each on a thread.

    The threads are daemons, so that work which nobody wants any more never holds up an exit.
    """

    def __init__(self, size: int | None, limits: Limits) -> None:
        """Make a pool for ``size`` jobs at a time, or one for each core. ``limits`` are the default."""
        self.size = size or process.available_cores()
        self.limits = limits
        self._queue: SimpleQueue[Job[Any] | None] = SimpleQueue()  # None tells a thread to end.
        self._unfinished: set[Job[Any]] = set()
        self._thread_count = 0

    def submit(self, work: Callable[[Call], Value], where: str, limits: Limits) -> Job[Value]:
        """Queue a job, and start another thread if all are busy and the pool is not full."""
        job = Job(work, where, limits)
        self._unfinished.add(job)
        self._queue.put(job)
        if self._thread_count < min(self.size, len(self._unfinished)):
            self._thread_count += 1
            threading.Thread(target=self._run_jobs, daemon=True).start()
        return job

    def call(
        self,
        function: Callable[..., Value],
        *arguments: object,
        where: str,
        seconds: float | None = None,
        until: float = math.inf,
    ) -> Value:
        """Run one function in a worker, wait for it, and return its value or raise its error.

        ``seconds`` replaces the pool's time limit. ``until`` is a deadline, as for `wait_for_any`.
        """
        limits = Limits(seconds or self.limits.seconds, self.limits.mebibytes)
        job = self.submit(lambda call: call(function, *arguments), where, limits)
        outcome, _ = wait_for_any([job], until).result()
        return outcome.unwrap()

    def close(self) -> None:
        """Cancel the unfinished jobs and end the threads. A few idle workers stay, for the next pool."""
        for job in list(self._unfinished):
            job.cancel()
        for _ in range(self._thread_count):
            self._queue.put(None)
        process.stop_idle_workers(keep=process.available_cores())

    def _run_jobs(self) -> None:
        """Run jobs from the queue on the current thread until the pool is closed."""
        while job := self._queue.get():
            job.run()
            self._unfinished.discard(job)
