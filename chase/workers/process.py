"""A worker process from the outside, and the idle ones that are kept for the next call.

multiprocessing, and the pools built on it, import the caller's script again, refuse to start inside
another pool's worker, and cannot kill one task. A plain child process has none of those troubles.
"""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from chase.errors import Attempt
from chase.workers.child import GREETING, Limits, TaskEnd, serve
from chase.workers.endings import cause_of_death

_BOOTSTRAP = "import sys; sys.path[:] = sys.argv[1:]; from chase.workers.child import serve; serve(0, 1)"
_PACKAGE_HOME = Path(__file__).resolve().parents[2]
_SEARCH_PATH = [*map(os.path.abspath, sys.path), str(_PACKAGE_HOME)]

# Ctrl-C is the parent's business, so children are put out of the terminal's reach.
OWN_GROUP: dict[str, Any]
if sys.platform == "win32":
    OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    OWN_GROUP = {"start_new_session": True}


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Fork:
    """What a Worker needs of Popen, for a copy of this process."""

    def __init__(self) -> None:
        assert sys.platform == "linux"
        (task_reader, task_writer), (reply_reader, reply_writer) = os.pipe(), os.pipe()
        self.returncode: int | None = None
        self.pid = os.fork()
        if self.pid == 0:
            os.setsid()
            os.close(task_writer)
            serve(task_reader, reply_writer)
        os.close(task_reader)
        os.close(reply_writer)
        self.stdin: IO[bytes] = os.fdopen(task_writer, "wb")
        self.stdout: IO[bytes] = os.fdopen(reply_reader, "rb")

    def poll(self) -> int | None:
        assert sys.platform == "linux"
        if self.returncode is None:
            pid, status = os.waitpid(self.pid, os.WNOHANG)
            if pid:
                self.returncode = os.waitstatus_to_exitcode(status)
        return self.returncode

    def kill(self) -> None:
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, 9)

    def wait(self) -> int:
        if self.returncode is None:
            self.returncode = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return self.returncode


class Worker:
    def __init__(self, fork: bool = False) -> None:
        self._process = _Fork() if fork else _spawn()
        assert self._process.stdin and self._process.stdout
        self._tasks, self._reply_pipe = self._process.stdin, self._process.stdout
        self._pipes = self._tasks.fileno(), self._reply_pipe.fileno()
        self._is_spent = self._is_busy = self._has_greeted = False
        self.progress = ""  # what its task last said of how far it is
        _living.add(self)

    def run(
        self, function: Callable[..., Any], arguments: tuple[object, ...], where: str, limits: Limits
    ) -> Attempt[Any]:
        """Blocks until the task is done or the worker is dead."""
        task = pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL)
        self._is_busy = True
        try:
            self._await_greeting()
            self._tasks.write(pickle.dumps((limits, where, task), pickle.HIGHEST_PROTOCOL))
            self._tasks.flush()
            while not isinstance(reply := pickle.load(self._reply_pipe), TaskEnd):
                self.progress = reply
        except (OSError, EOFError, pickle.UnpicklingError):
            error = cause_of_death(self._process.wait(), where, limits)
            error = error.followed_by(f"\n    So far: {self.progress}") if self.progress else error
            reply = TaskEnd(Attempt(error=error), retires=True)
        self._is_busy, self.progress = False, ""
        self._is_spent |= reply.retires
        return reply.attempted

    def _await_greeting(self) -> None:
        """Python's start-up, a sitecustomize for one, may print into the pipe before the worker owns it."""
        while not self._has_greeted:
            if not (line := self._reply_pipe.readline()):
                raise EOFError
            self._has_greeted = line.endswith(GREETING)

    def kill(self) -> None:
        """For any thread. The one that is running a task then releases the worker as usual."""
        self._is_spent = True
        self._process.kill()

    def release(self) -> None:
        if not self._is_spent and not self._is_busy and self._process.poll() is None:
            _idle.append(self)
            return
        _living.discard(self)
        self._process.kill()
        self._process.wait()
        self._reply_pipe.close()
        with suppress(OSError):
            self._tasks.close()


_living: set[Worker] = set()
_idle: list[Worker] = []


def progress() -> str:
    return next(filter(None, (worker.progress for worker in list(_living))), "")


def acquire() -> Worker:
    with suppress(IndexError):
        while True:
            worker = _idle.pop()
            if worker._process.poll() is None:
                return worker
            worker.release()
    return Worker()


def fork_ahead(count: int) -> None:
    """A fork needs no imports, which are most of a small run. Safe only before any thread has started."""
    if sys.platform == "linux":
        _idle.extend(Worker(fork=True) for _ in range(count))


def stop_idle(keep: int = 0) -> None:
    with suppress(IndexError):
        while len(_idle) > keep:
            worker = _idle.pop()
            worker.kill()
            worker.release()


def _spawn() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-c", _BOOTSTRAP, *_SEARCH_PATH],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=_PACKAGE_HOME,  # Windows cannot delete a folder that a process stands in
        **OWN_GROUP,
    )


def _disown() -> None:
    """A fork of this process must neither use its workers nor hold their pipes open."""
    if _living:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for worker in _living:
            for pipe in worker._pipes:
                os.dup2(nowhere, pipe, inheritable=False)
            worker._process.returncode = 0
        os.close(nowhere)
    _living.clear()
    _idle.clear()


atexit.register(stop_idle)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown)
