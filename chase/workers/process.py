"""Start, use and stop worker processes, and keep the idle ones for the next call.

multiprocessing, and the pools built on it, import the caller's script again, refuse to start inside
another pool's worker, and cannot kill one task. A plain child process has none of those problems.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from chase.errors import Outcome
from chase.workers.child import GREETING, Limits, TaskResult, serve
from chase.workers.exit_status import error_for_dead_worker

_BOOTSTRAP = "import sys; sys.path[:] = sys.argv[1:]; from chase.workers.child import serve; serve(0, 1)"
_PACKAGE_PARENT = Path(__file__).resolve().parents[2]
_IMPORT_PATH = [*map(os.path.abspath, sys.path), str(_PACKAGE_PARENT)]

# Arguments for Popen that put a child into a new process group, so that only chase gets Ctrl-C.
NEW_PROCESS_GROUP: dict[str, Any]
if sys.platform == "win32":
    NEW_PROCESS_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    NEW_PROCESS_GROUP = {"start_new_session": True}

# Workers belong to the process and not to a pool, so that one call of the library can reuse another's.
_all_workers: set["Worker"] = set()
_idle_workers: list["Worker"] = []


def available_cores() -> int:
    """Return the number of cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _ForkedProcess:
    """A worker process made by fork, with the part of subprocess.Popen's interface that Worker uses."""

    def __init__(self) -> None:
        """Fork a child that serves tasks over two new pipes. Only the parent returns from this."""
        assert sys.platform == "linux"
        task_reader, task_writer = os.pipe()
        reply_reader, reply_writer = os.pipe()
        self.returncode: int | None = None
        self.pid = os.fork()
        if self.pid == 0:
            os.setsid()
            signal.signal(signal.SIGTERM, signal.SIG_DFL)  # The parent's handler would hide the signal.
            os.close(task_writer)
            serve(task_reader, reply_writer)
        os.close(task_reader)
        os.close(reply_writer)
        self.stdin: IO[bytes] = os.fdopen(task_writer, "wb")
        self.stdout: IO[bytes] = os.fdopen(reply_reader, "rb")

    def poll(self) -> int | None:
        """Return the process's exit status, or None if it is still running."""
        assert sys.platform == "linux"
        if self.returncode is None:
            pid, status = os.waitpid(self.pid, os.WNOHANG)
            if pid:
                self.returncode = os.waitstatus_to_exitcode(status)
        return self.returncode

    def kill(self) -> None:
        """Kill the process, unless it has already exited."""
        assert sys.platform == "linux"
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> int:
        """Wait for the process to exit, and return its exit status."""
        if self.returncode is None:
            _, status = os.waitpid(self.pid, 0)
            self.returncode = os.waitstatus_to_exitcode(status)
        return self.returncode


def _spawn_process() -> "subprocess.Popen[bytes]":
    """Start a new Python interpreter as a worker process."""
    return subprocess.Popen(
        [sys.executable, "-c", _BOOTSTRAP, *_IMPORT_PATH],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=_PACKAGE_PARENT,  # Windows cannot delete a folder while it is a process's working directory.
        **NEW_PROCESS_GROUP,
    )


class Worker:
    """The parent's handle on one worker process."""

    def __init__(self, fork: bool = False) -> None:
        """Start a worker process, by fork or else as a new Python interpreter."""
        self._process = _ForkedProcess() if fork else _spawn_process()
        assert self._process.stdin and self._process.stdout
        self._tasks = self._process.stdin
        self._replies = self._process.stdout
        self._pipe_descriptors = self._tasks.fileno(), self._replies.fileno()
        self._has_greeted = False
        self._is_busy = False
        self._is_reusable = True
        self.progress = ""  # the running task's latest progress report
        _all_workers.add(self)

    def run(
        self, function: Callable[..., Any], arguments: tuple[object, ...], where: str, limits: Limits
    ) -> Outcome[Any]:
        """Send the worker a task, and return its value or error once it is done or the worker is dead."""
        task = pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL)
        self._is_busy = True
        try:
            self._wait_for_greeting()
            self._tasks.write(pickle.dumps((limits, where, task), pickle.HIGHEST_PROTOCOL))
            self._tasks.flush()
            result = self._wait_for_result()
        except (OSError, EOFError, pickle.UnpicklingError):
            error = error_for_dead_worker(self._process.wait(), where, limits)
            if self.progress:
                error = error.followed_by(f"\n    So far: {self.progress}")
            result = TaskResult(Outcome(error=error), should_replace_worker=True)
        self._is_busy = False
        self.progress = ""
        if result.should_replace_worker:
            self._is_reusable = False
        return result.outcome

    def _wait_for_greeting(self) -> None:
        """Skip a new worker's output up to its ready message, since a sitecustomize module might print."""
        while not self._has_greeted:
            line = self._replies.readline()
            if not line:
                raise EOFError
            self._has_greeted = line.endswith(GREETING)

    def _wait_for_result(self) -> TaskResult:
        """Read the worker's replies, keeping the latest progress report, until the task's result comes."""
        while True:
            reply = pickle.load(self._replies)
            if isinstance(reply, TaskResult):
                return reply
            self.progress = reply

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        """Kill the process. Any thread may call this; the one that acquired the worker still releases it."""
        self._is_reusable = False
        self._process.kill()

    def release(self) -> None:
        """Put the worker back among the idle ones if it can take another task, and otherwise end it."""
        if self._is_reusable and not self._is_busy and self.is_alive():
            _idle_workers.append(self)
            return
        _all_workers.discard(self)
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with suppress(OSError):
            self._tasks.close()

    def detach(self, null_device: int) -> None:
        """Disconnect from the worker in a forked copy of its parent, by redirecting the pipes to null."""
        for descriptor in self._pipe_descriptors:
            os.dup2(null_device, descriptor, inheritable=False)
        self._process.returncode = 0  # The fork must never wait for it or kill it.


def progress() -> str:
    """Return the latest progress report of some running task, or "" if none has made one."""
    for worker in list(_all_workers):  # Other threads may change the set, or clear a report.
        report = worker.progress
        if report:
            return report
    return ""


def _take_idle_worker() -> Worker | None:
    """Remove and return an idle worker, if there is one. Several threads may call this at once."""
    try:
        return _idle_workers.pop()
    except IndexError:
        return None


def acquire_worker() -> Worker:
    """Return an idle worker that is still alive, or else start a new one."""
    while worker := _take_idle_worker():
        if worker.is_alive():
            return worker
        worker.release()
    return Worker()


def fork_ahead(count: int) -> None:
    """Fork ``count`` idle workers if this is Linux. Call this only before any thread has started.

    A forked worker needs no imports, which take most of the time of a small run.
    """
    if sys.platform == "linux":
        _idle_workers.extend(Worker(fork=True) for _ in range(count))


def stop_idle_workers(keep: int = 0) -> None:
    """End idle workers until at most ``keep`` are left."""
    while len(_idle_workers) > keep:
        worker = _take_idle_worker()
        if worker:
            worker.kill()
            worker.release()


def _detach_all_workers() -> None:
    """Disconnect a newly forked child from its parent's workers.

    The child must not use them or hold their pipes open.
    """
    if _all_workers:
        null_device = os.open(os.devnull, os.O_RDWR)
        for worker in _all_workers:
            worker.detach(null_device)
        os.close(null_device)
    _all_workers.clear()
    _idle_workers.clear()


atexit.register(stop_idle_workers)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_detach_all_workers)
