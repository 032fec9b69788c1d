"""Jobs on a Dask scheduler's workers. Each runs there as it would here, in a child process under limits."""

import logging
import pickle
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, Generic, TypeVar

from chase import __version__
from chase.errors import Attempt, ChaseError, InputError, warn
from chase.workers.child import Limits
from chase.workers.pool import BackendLostError, Call

Value = TypeVar("Value")
_CONNECT_SECONDS = 10
_RECOUNT_SECONDS, _POLL_SECONDS = 5, 0.005
_MOST_LOSSES = 5  # each is several killed workers, as the scheduler has its own retries
# Dask logs a traceback for each failure that chase goes on to put into one line.
# It gives each of these a level of its own, so silencing the first is not enough.
_DASK_LOGS = ("distributed", "distributed.client", "distributed.gc", "tornado.application")


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "--cluster needs the cluster extra; in the checkout, run: "
                "python -m pip install -e '.[cluster]'"
            ) from None
        self.address, self._is_lost = address, False
        self._log_levels = {log: log.level for log in map(logging.getLogger, _DASK_LOGS)}
        for log in self._log_levels:
            log.setLevel(logging.CRITICAL + 1)
        self.client: Any = distributed.Client.__new__(distributed.Client)
        try:
            self.client.__init__(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # Dask has no class of its own for a bad address or bad certificates.
            self.client.status = "closed"  # Or else its finaliser would wait for it to connect.
            self._restore_logs()
            mend = "start one with `dask scheduler`"
            if address.startswith("tls://"):
                mend = "a tls:// address needs certificates, under distributed.comm.tls in Dask's settings"
            cause = " ".join(str(error).split())
            raise InputError(
                f"--cluster {address}: no Dask scheduler answers there ({cause}); {mend}"
            ) from None
        self._threads, self._counted = 1, -float("inf")
        if not self._count_threads():
            warn(f"--cluster {address}: waiting for a worker; start one with `dask worker {address}`")

    @property
    def size(self) -> int:
        return max(self._count_threads(), 1)

    def _count_threads(self) -> int:
        """Workers may come and go."""
        if time.monotonic() > self._counted + _RECOUNT_SECONDS:
            self.await_scheduler()
            with suppress(Exception):  # The connection broke just now; the jobs will notice too.
                self._threads = sum(self.client.nthreads().values())
            self._counted = time.monotonic()
        return self._threads

    def submit(self, work: Callable[[Call], Value], where: str, limits: Limits) -> "_RemoteJob[Value]":
        return _RemoteJob(self, pickle.dumps((work, where, limits)), where)

    def await_scheduler(self) -> None:
        """Dask reconnects by itself after a brief disconnection."""
        deadline = time.monotonic() + _CONNECT_SECONDS
        while self.client.status == "connecting" and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        if self.client.status != "running":
            self._is_lost = True
            raise BackendLostError(f"--cluster {self.address}: the connection to the scheduler was lost")

    def close(self) -> None:
        with suppress(Exception):  # A client that has lost its scheduler cannot say goodbye.
            self.client.close(timeout=_CONNECT_SECONDS)
        if not self._is_lost:  # Otherwise its thread goes on logging as it winds down.
            self._restore_logs()

    def _restore_logs(self) -> None:
        for log, level in self._log_levels.items():
            log.setLevel(level)


def run_on_worker(payload: bytes) -> bytes:
    """Dask cannot stop a running task, but marks it as cancelled once no client wants it."""
    import threading

    import distributed

    from chase.workers.pool import Job

    worker = distributed.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    job: Job[object] = Job(*pickle.loads(payload))
    threading.Thread(target=job.run, daemon=True).start()
    while not job.is_done(10 * _POLL_SECONDS):
        if task.state == "cancelled":
            job.cancel()
    return pickle.dumps(job.result())


class _RemoteJob(Generic[Value]):
    def __init__(self, cluster: Cluster, payload: bytes, where: str) -> None:
        self._cluster, self._payload, self._where = cluster, payload, where
        self._losses = 0
        self._reply: bytes | str = b""
        self._send()

    def _send(self) -> None:
        # A nested function travels as code, so it runs even where chase is missing or another version.
        def chase_job(payload: bytes, version: str) -> bytes | str:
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
        cluster.await_scheduler()
        try:
            self._future = cluster.client.submit(chase_job, self._payload, __version__, pure=False)
        except Exception:
            if cluster.client.status == "running":
                raise
            self._send()

    def is_done(self, patience: float = 0) -> bool:
        from distributed import KilledWorker

        self._cluster.await_scheduler()
        # Dask's own time-out can strike while a result is on its way, and then fails in its own code.
        deadline = time.monotonic() + patience
        while not self._future.done():
            if time.monotonic() >= deadline:
                return False
            time.sleep(_POLL_SECONDS)
        try:
            self._reply = self._reply or self._future.result()
        except (KilledWorker, CancelledError, OSError):  # A lost connection cancels every job.
            self._cluster.await_scheduler()
            self._losses += 1
            if self._losses > _MOST_LOSSES:
                raise BackendLostError(f"{self._where}: every worker that took this case was lost") from None
            self._send()
            return False
        except Exception as error:
            self._cluster.await_scheduler()
            raise ChaseError(
                f"--cluster {self._cluster.address}: {type(error).__name__}: {error}; "
                f"each worker needs chase {__version__} and this version of Python"
            ) from None
        return True

    def result(self) -> tuple[Attempt[Value], float]:
        if isinstance(self._reply, str):
            raise InputError(f"--cluster {self._cluster.address}: {self._reply}, but {__version__} here")
        result: tuple[Attempt[Value], float] = pickle.loads(self._reply)
        return result

    def cancel(self) -> None:
        self._future.release()
