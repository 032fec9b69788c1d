"""The code inside a worker process: it runs tasks, and exits at a limit or when its parent is gone."""

import gc
import math
import os
import pickle
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, BinaryIO, NamedTuple, NoReturn, TypeVar, cast

from chase.errors import ChaseError, Outcome, capture

Value = TypeVar("Value")

# The exit statuses by which a worker tells its parent why it gave up.
OUT_OF_TIME = 70
OUT_OF_MEMORY = 71
ALLOCATION_FAILED = 72

GREETING = b"chase worker ready\n"
_SECONDS_BETWEEN_CHECKS = 0.02
_SECONDS_BETWEEN_REPORTS = 0.2
_SECONDS_BEFORE_FIRST_CHECK = 0.1  # A small run is over by then, and so never imports psutil.
# clingo never frees a symbol, so a worker is replaced once it has grown by this much.
_MAX_LIFETIME_GROWTH_MIB = 128


class Limits(NamedTuple):
    """The time and the memory that one task may use."""

    seconds: float
    mebibytes: int


class TaskResult(NamedTuple):
    """A worker's last message about a task. Any earlier ones are progress reports, as strings."""

    outcome: Outcome[Any]
    should_replace_worker: bool = False  # because it is dead, or has grown too large


@dataclass
class _WorkerState:
    """What a running task can reach of the worker around it. Each process has exactly one."""

    replies: BinaryIO | None = None  # the pipe to the parent, or None outside a worker
    last_report_time: float = 0.0
    cached: tuple[object, object] | None = None  # the key and the value of `cached_in_worker`
    task_used_cache: bool = False


_state = _WorkerState()


def report_progress(text: str) -> None:
    """Send the parent process a text on how far the task is, for the progress bar and limit messages."""
    if _state.replies and time.monotonic() > _state.last_report_time + _SECONDS_BETWEEN_REPORTS:
        _state.last_report_time = time.monotonic()
        _send_reply(_state.replies, text)


def cached_in_worker(key: object, build: Callable[[], Value]) -> Value:
    """Return the value that an earlier task in this worker built for an equal key, or else build it.

    Only the latest value is kept. The worker is not replaced for having grown during this task,
    because a new one would only have to build the value again.
    """
    if _state.cached is None or _state.cached[0] != key:
        _state.cached = None  # This frees the old value before the new one takes memory.
        _state.cached = key, build()
    _state.task_used_cache = True
    return cast(Value, _state.cached[1])


class _Watchdog:
    """A thread that exits the worker when a task passes its limits.

    It runs inside the worker, so the limits hold even while the parent is busy or blocked.
    """

    def __init__(self) -> None:
        self.growth_mib = 0.0  # of the process, since its memory was first measured
        self._growth_before_task = 0.0
        self._max_task_growth = math.inf
        self._deadline = math.inf
        self._task_is_running = threading.Event()
        threading.Thread(target=self._run_or_exit, daemon=True).start()

    def start_task(self, limits: Limits) -> None:
        """Start enforcing these time and memory limits on the worker process, counted from now."""
        self._growth_before_task = self.growth_mib
        self._max_task_growth = limits.mebibytes
        self._deadline = time.monotonic() + limits.seconds
        self._task_is_running.set()

    def end_task(self) -> None:
        """Stop enforcing the time and memory limits until the next task starts."""
        self._task_is_running.clear()
        self._max_task_growth = math.inf
        self._deadline = math.inf

    def _run_or_exit(self) -> NoReturn:
        """Enforce the limits, and exit the worker if that fails: a task must never run unwatched."""
        try:
            self._enforce_limits()
        except MemoryError:
            os._exit(ALLOCATION_FAILED)
        finally:
            os._exit(1)

    def _enforce_limits(self) -> None:
        """Poll time and memory use while a task runs, and exit the process if either passes its limit."""
        self._task_is_running.wait()
        time.sleep(_SECONDS_BEFORE_FIRST_CHECK)
        import psutil

        process = psutil.Process()
        baseline = process.memory_info().rss
        while True:
            self._task_is_running.wait()
            self.growth_mib = (process.memory_info().rss - baseline) / 2**20
            if time.monotonic() > self._deadline:
                os._exit(OUT_OF_TIME)
            if self.growth_mib - self._growth_before_task > self._max_task_growth:
                os._exit(OUT_OF_MEMORY)
            time.sleep(_SECONDS_BETWEEN_CHECKS)


def serve(task_pipe: int, reply_pipe: int) -> NoReturn:
    """Run the tasks that arrive on one file descriptor and reply on the other, until the first closes."""
    try:
        tasks = os.fdopen(os.dup(task_pipe), "rb")
        replies = os.fdopen(os.dup(reply_pipe), "wb")
        # Nothing that a task prints may reach the pipes or the user's terminal.
        null_device = os.open(os.devnull, os.O_RDWR)
        for standard_stream in {0, 1, 2} - {tasks.fileno(), replies.fileno()}:
            os.dup2(null_device, standard_stream)
        replies.write(GREETING)
        replies.flush()
        _state.replies = replies

        inbox: SimpleQueue[tuple[Limits, str, bytes]] = SimpleQueue()
        threading.Thread(target=_receive_tasks, args=(tasks, inbox), daemon=True).start()
        watchdog = _Watchdog()
        # Tasks build millions of lists and no cycles, and a worker that grows is replaced anyway.
        gc.disable()
        while True:
            limits, where, pickled_task = inbox.get()
            _send_reply(replies, _run_task(limits, where, pickled_task, watchdog))
    except MemoryError:
        os._exit(ALLOCATION_FAILED)
    finally:
        os._exit(1)


def _receive_tasks(tasks: BinaryIO, inbox: SimpleQueue[tuple[Limits, str, bytes]]) -> NoReturn:
    """Move tasks from the pipe to the inbox, and exit the worker when the pipe closes.

    The pipe closes however the parent ends, on every system, so no worker outlives its parent.
    """
    try:
        while True:
            inbox.put(pickle.load(tasks))
    except MemoryError:
        os._exit(ALLOCATION_FAILED)
    finally:
        os._exit(0)


def _run_task(limits: Limits, where: str, pickled_task: bytes, watchdog: _Watchdog) -> TaskResult:
    """Call a pickled function on its arguments under the limits, and return its value or error.

    ``where`` names the task at the start of an error message.
    """
    # Unpickling may import modules, which should not count against the task's time.
    function, arguments = pickle.loads(pickled_task)
    _state.task_used_cache = False
    _state.last_report_time = time.monotonic()
    watchdog.start_task(limits)
    try:
        outcome = capture(function, *arguments)
    except MemoryError:
        raise
    except Exception as error:
        outcome = Outcome(error=ChaseError(f"{where}: internal error: {type(error).__name__}: {error}"))
    watchdog.end_task()
    has_grown = watchdog.growth_mib > min(_MAX_LIFETIME_GROWTH_MIB, limits.mebibytes / 4)
    return TaskResult(outcome, should_replace_worker=has_grown and not _state.task_used_cache)


def _send_reply(replies: BinaryIO, reply: TaskResult | str) -> None:
    """Send a task's result or a progress report to the parent."""
    replies.write(pickle.dumps(reply, pickle.HIGHEST_PROTOCOL))
    replies.flush()
