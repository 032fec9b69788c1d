"""Jobs on a Dask scheduler's workers. Each runs there as it would here, in a child process under limits."""

import pickle
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any, Generic, TypeVar

from chase import __version__
from chase.errors import ChaseError, InputError, Outcome, warn
from chase.workers.child import Limits
from chase.workers.crew import Call

Value = TypeVar("Value")
_CONNECT_SECONDS = 10
_RECOUNT_SECONDS, _POLL_SECONDS = 5, 0.005
_MOST_LOSSES = 5  # each is several killed workers, as the scheduler has its own retries


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "--cluster needs the cluster extra; in the checkout, run: "
                "python -m pip install -e '.[cluster]'"
            ) from None
        self.address = address
        try:
            self.client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"--cluster {address}: no Dask scheduler answers there ({error}); "
                "start one with `dask scheduler`"
            ) from None
        self._threads, self._counted = 0, -float("inf")
        if not self.client.nthreads():
            warn(f"--cluster {address}: waiting for a worker; start one with `dask worker {address}`")

    @property
    def size(self) -> int:
        """Workers may come and go."""
        if time.monotonic() > self._counted + _RECOUNT_SECONDS:
            self.require_scheduler()
            self._threads, self._counted = sum(self.client.nthreads().values()), time.monotonic()
        return max(self._threads, 1)

    def submit(self, work: Callable[[Call], Value], where: str, limits: Limits) -> "_RemoteJob[Value]":
        return _RemoteJob(self, pickle.dumps((work, where, limits)), where)

    def require_scheduler(self) -> None:
        if self.client.status != "running":
            raise ChaseError(f"--cluster {self.address}: the connection to the scheduler was lost")

    def close(self) -> None:
        self.client.close()


class _RemoteJob(Generic[Value]):
    def __init__(self, cluster: Cluster, payload: bytes, where: str) -> None:
        self._cluster, self._payload, self._where = cluster, payload, where
        self._losses = 0
        self._send()

    def _send(self) -> None:
        # A nested function travels as code, so it runs even where chase is missing or another version.
        def chase_job(payload: bytes, version: str) -> bytes | str:
            import pickle

            import distributed

            try:
                from chase import __version__ as installed
            except ImportError:
                installed = "not installed"
            if installed != version:
                return f"chase is {installed} on the worker {distributed.get_worker().address}"
            from chase.workers.crew import Job

            job: Any = Job(*pickle.loads(payload))
            job.run()
            return pickle.dumps(job.result())

        self._cluster.require_scheduler()
        self._future = self._cluster.client.submit(chase_job, self._payload, __version__, pure=False)

    def is_done(self, patience: float = 0) -> bool:
        from distributed import KilledWorker

        self._cluster.require_scheduler()
        # Dask's own time-out can strike while a result is on its way, and then fails in its own code.
        deadline = time.monotonic() + patience
        while not self._future.done():
            if time.monotonic() >= deadline:
                return False
            time.sleep(_POLL_SECONDS)
        try:
            self._reply = self._future.result()
        except (KilledWorker, CancelledError):
            self._losses += 1
            if self._losses > _MOST_LOSSES:
                raise ChaseError(f"{self._where}: every worker that took this case was lost") from None
            self._send()
            return False
        except Exception as error:
            self._cluster.require_scheduler()
            raise ChaseError(
                f"--cluster {self._cluster.address}: {type(error).__name__}: {error}; "
                f"each worker needs chase {__version__} and this version of Python"
            ) from None
        return True

    def result(self) -> tuple[Outcome[Value], float]:
        if isinstance(self._reply, str):
            raise InputError(f"--cluster {self._cluster.address}: {self._reply}, but {__version__} here")
        result: tuple[Outcome[Value], float] = pickle.loads(self._reply)
        return result

    def cancel(self) -> None:
        self._future.release()
