"""Run jobs on a Dask cluster. Each runs there as it would here, with a child process under limits."""

import logging
import math
import pickle
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, Generic, TypeVar

from chase import __version__
from chase.errors import ChaseError, InputError, Outcome, warn
from chase.workers.child import Limits
from chase.workers.pool import BackendLostError, Call

Value = TypeVar("Value")
_CONNECT_SECONDS = 10
_SECONDS_BETWEEN_COUNTS = 5
_POLL_SECONDS = 0.005
_CANCEL_POLL_SECONDS = 0.05
_MAX_RESUBMISSIONS = 5  # Each follows several lost workers, as the scheduler has its own retries.
# Dask logs a traceback for each failure that chase goes on to put into one line.
# It gives each of these a level of its own, so silencing the first is not enough.
_DASK_LOGS = ("distributed", "distributed.client", "distributed.gc", "tornado.application")


class Cluster:
    """A backend that sends its jobs to the Dask scheduler at an address."""

    def __init__(self, address: str) -> None:
        """Connect to the Dask scheduler, or raise InputError. Warn if it has no worker yet."""
        try:
            import distributed
        except ImportError:
            raise InputError(
                "--cluster needs the cluster extra; in the checkout, run: "
                "python -m pip install -e '.[cluster]'"
            ) from None
        self.address = address
        self._is_lost = False  # whether the connection broke for good
        self._log_levels = {log: log.level for log in map(logging.getLogger, _DASK_LOGS)}
        for log in self._log_levels:
            log.setLevel(logging.CRITICAL + 1)
        # The client is made in two steps, so that it can be marked as closed if connecting fails.
        self.client: Any = distributed.Client.__new__(distributed.Client)
        try:
            self.client.__init__(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # Dask has no class of its own for a bad address or bad certificates.
            self.client.status = "closed"  # Otherwise its finaliser would wait for it to connect.
            self._restore_log_levels()
            hint = "start one with `dask scheduler`"
            if address.startswith("tls://"):
                hint = "a tls:// address needs certificates, under distributed.comm.tls in Dask's settings"
            cause = " ".join(str(error).split())
            raise InputError(
                f"--cluster {address}: no Dask scheduler answers there ({cause}); {hint}"
            ) from None
        self._thread_count = 1
        self._last_count_time = -math.inf
        if not self._count_threads():
            warn(f"--cluster {address}: waiting for a worker; start one with `dask worker {address}`")

    @property
    def size(self) -> int:
        """Return how many jobs can run at once, or 1 while the cluster has no worker."""
        return max(self._count_threads(), 1)

    def _count_threads(self) -> int:
        """Return the number of threads on all workers. It is counted again every few seconds."""
        if time.monotonic() > self._last_count_time + _SECONDS_BETWEEN_COUNTS:
            self.wait_for_connection()
            with suppress(Exception):  # The connection broke just now; the jobs will notice too.
                self._thread_count = sum(self.client.nthreads().values())
            self._last_count_time = time.monotonic()
        return self._thread_count

    def submit(self, work: Callable[[Call], Value], where: str, limits: Limits) -> "_RemoteJob[Value]":
        """Send a job to the scheduler. ``work`` must pickle."""
        return _RemoteJob(self, pickle.dumps((work, where, limits)), where)

    def wait_for_connection(self) -> None:
        """Wait while Dask reconnects to the scheduler, and raise BackendLostError if it does not."""
        deadline = time.monotonic() + _CONNECT_SECONDS
        while self.client.status == "connecting" and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        if self.client.status != "running":
            self._is_lost = True
            raise BackendLostError(f"--cluster {self.address}: the connection to the scheduler was lost")

    def close(self) -> None:
        """Disconnect from the scheduler, which then cancels this client's jobs."""
        with suppress(Exception):  # Closing fails if the scheduler is already lost.
            self.client.close(timeout=_CONNECT_SECONDS)
        if not self._is_lost:  # Otherwise its thread goes on logging as it winds down.
            self._restore_log_levels()

    def _restore_log_levels(self) -> None:
        """Give Dask's loggers back the levels that they had before they were silenced."""
        for log, level in self._log_levels.items():
            log.setLevel(level)


def run_on_worker(payload: bytes) -> bytes:
    """Run a pickled job on this Dask worker, and return its pickled result.

    Dask cannot stop a running task, and only marks it as cancelled once no client wants it.
    So this watches for that mark and kills the job's child process itself.
    """
    import threading

    import distributed

    from chase.workers.pool import Job

    worker = distributed.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    job: Job[object] = Job(*pickle.loads(payload))
    threading.Thread(target=job.run, daemon=True).start()
    while not job.is_done(_CANCEL_POLL_SECONDS):
        if task.state == "cancelled":
            job.cancel()
    return pickle.dumps(job.result())


class _RemoteJob(Generic[Value]):
    """A job on the cluster, which is submitted again if its Dask worker or the connection is lost."""

    def __init__(self, cluster: Cluster, payload: bytes, where: str) -> None:
        self._cluster = cluster
        self._payload = payload
        self._where = where
        self._resubmissions = 0
        self._reply: bytes | str = b""  # the pickled result, or why the worker refused the job
        self._send_to_scheduler()

    def _send_to_scheduler(self) -> None:
        """Hand the job to Dask, and try again if the connection breaks meanwhile."""

        # A nested function travels as code, so it runs even where chase is missing or another version.
        def chase_job(payload: bytes, version: str) -> bytes | str:
            """Return the job's pickled result, or an error text if the worker lacks this version of chase."""
            import distributed

            try:
                from chase import __version__ as installed
            except ImportError:
                installed = "not installed"
            if installed != version:
                return f"chase is {installed} on the worker {distributed.get_worker().address}"
            from chase.workers.cluster import run_on_worker

            return run_on_worker(payload)

        cluster = self._cluster
        cluster.wait_for_connection()
        try:
            self._future = cluster.client.submit(chase_job, self._payload, __version__, pure=False)
        except Exception:
            if cluster.client.status == "running":
                raise
            self._send_to_scheduler()

    def is_done(self, timeout: float = 0) -> bool:
        """Return whether the job has finished within that many seconds, and resubmit it if it was lost."""
        from distributed import KilledWorker

        self._cluster.wait_for_connection()
        # Dask's own time-out can strike while a result is on its way, and then fails in its own code.
        deadline = time.monotonic() + timeout
        while not self._future.done():
            if time.monotonic() >= deadline:
                return False
            time.sleep(_POLL_SECONDS)
        try:
            if not self._reply:
                self._reply = self._future.result()
        except (KilledWorker, CancelledError, OSError):  # A lost connection cancels every job.
            self._cluster.wait_for_connection()
            self._resubmissions += 1
            if self._resubmissions > _MAX_RESUBMISSIONS:
                raise BackendLostError(f"{self._where}: every worker that took this case was lost") from None
            self._send_to_scheduler()
            return False
        except Exception as error:
            self._cluster.wait_for_connection()
            raise ChaseError(
                f"--cluster {self._cluster.address}: {type(error).__name__}: {error}; "
                f"each worker needs chase {__version__} and this version of Python"
            ) from None
        return True

    def result(self) -> tuple[Outcome[Value], float]:
        """Return the finished job's value or error, and the seconds that it ran."""
        if isinstance(self._reply, str):
            raise InputError(f"--cluster {self._cluster.address}: {self._reply}, but {__version__} here")
        result: tuple[Outcome[Value], float] = pickle.loads(self._reply)
        return result

    def cancel(self) -> None:
        """Tell Dask that the job is no longer wanted, which makes `run_on_worker` stop it."""
        self._future.release()
