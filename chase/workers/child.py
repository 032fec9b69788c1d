"""The inside of a worker: it runs tasks, and ends itself at a limit or when its parent is gone."""

import gc
import math
import os
import pickle
import threading
import time
from queue import SimpleQueue
from typing import Any, BinaryIO, NamedTuple, NoReturn

from chase.errors import Attempt, ChaseError, attempt

OUT_OF_TIME, OUT_OF_MEMORY, REFUSED_MEMORY = 70, 71, 72
GREETING = b"chase worker ready\n"
_WATCH_INTERVAL, _REPORT_INTERVAL = 0.02, 0.2
_UNWEIGHED_SECONDS = 0.1  # a small run is over by then, and is spared the import of psutil
# clingo never frees symbols, so a worker retires once it has grown by this many MiB.
_LIFETIME_GROWTH = 128


class Limits(NamedTuple):
    seconds: float
    mebibytes: int


class TaskEnd(NamedTuple):
    attempted: Attempt[Any]
    retires: bool = False


class _Task:
    replies: BinaryIO | None = None
    is_worth_keeping = False
    reported = 0.0


_task = _Task()


def report_progress(text: str) -> None:
    """For the progress bar, and for the message if this task reaches a limit."""
    if _task.replies and time.monotonic() > _task.reported + _REPORT_INTERVAL:
        _task.reported = time.monotonic()
        _send(_task.replies, text)


def keep_this_worker() -> None:
    """It has grown by what it holds for the next task, so a fresh one would only have to grow again."""
    _task.is_worth_keeping = True


class _Watchdog:
    """Enforces the limits from inside, so they hold while the parent is busy or blocked."""

    def __init__(self) -> None:
        self.is_busy = threading.Event()
        self.deadline = self.allowance = math.inf
        self.growth = self.growth_before_task = 0.0  # MiB, since the first weighing
        threading.Thread(target=self._watch, daemon=True).start()

    def begin(self, limits: Limits) -> None:
        self.growth_before_task = self.growth
        self.resume(limits)

    def resume(self, limits: Limits) -> None:
        self.allowance = limits.mebibytes
        self.deadline = time.monotonic() + limits.seconds
        self.is_busy.set()

    def end(self) -> None:
        self.is_busy.clear()
        self.deadline = self.allowance = math.inf

    def _watch(self) -> NoReturn:
        try:
            self._enforce()
        except MemoryError:
            os._exit(REFUSED_MEMORY)
        finally:  # Work must never go on unwatched.
            os._exit(1)

    def _enforce(self) -> None:
        self.is_busy.wait()
        time.sleep(_UNWEIGHED_SECONDS)
        import psutil

        process = psutil.Process()
        baseline = process.memory_info().rss
        while self.is_busy.wait():
            self.growth = (process.memory_info().rss - baseline) / 2**20
            if time.monotonic() > self.deadline:
                os._exit(OUT_OF_TIME)
            if self.growth - self.growth_before_task > self.allowance:
                os._exit(OUT_OF_MEMORY)
            time.sleep(_WATCH_INTERVAL)


def serve(task_pipe: int, reply_pipe: int) -> NoReturn:
    try:
        tasks, replies = os.fdopen(os.dup(task_pipe), "rb"), os.fdopen(os.dup(reply_pipe), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for standard_stream in {0, 1, 2} - {tasks.fileno(), replies.fileno()}:
            os.dup2(nowhere, standard_stream)
        replies.write(GREETING)
        replies.flush()
        inbox: SimpleQueue[tuple[Limits, str, bytes]] = SimpleQueue()
        threading.Thread(target=_listen, args=(tasks, inbox), daemon=True).start()
        watchdog = _Watchdog()
        # Tasks build millions of lists and no cycles, and a worker that grows is retired anyway.
        gc.disable()
        while True:
            limits, where, task = inbox.get()
            function, arguments = pickle.loads(task)  # which may import, at no cost to the task's time
            watchdog.begin(limits)
            _task.replies, _task.is_worth_keeping, _task.reported = replies, False, time.monotonic()
            attempted = _run(function, arguments, where)
            watchdog.end()
            has_grown = watchdog.growth > min(_LIFETIME_GROWTH, limits.mebibytes / 4)
            _send(replies, TaskEnd(attempted, retires=has_grown and not _task.is_worth_keeping))
            del attempted, arguments, task
    except MemoryError:
        os._exit(REFUSED_MEMORY)
    finally:
        os._exit(1)


def _send(replies: BinaryIO, reply: TaskEnd | str) -> None:
    replies.write(pickle.dumps(reply, pickle.HIGHEST_PROTOCOL))
    replies.flush()


def _listen(tasks: BinaryIO, inbox: SimpleQueue[tuple[Limits, str, bytes]]) -> NoReturn:
    """The pipe closes however the parent ends, on every system, and the worker ends with it."""
    try:
        while True:
            inbox.put(pickle.load(tasks))
    except MemoryError:
        os._exit(REFUSED_MEMORY)
    finally:
        os._exit(0)


def _run(function: Any, arguments: tuple[object, ...], where: str) -> Attempt[object]:
    try:
        return attempt(function, *arguments)
    except MemoryError:
        raise
    except Exception as error:
        return Attempt(error=ChaseError(f"{where}: internal error: {type(error).__name__}: {error}"))
