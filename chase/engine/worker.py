"""A forked process that runs jobs within limits. clingo cannot be interrupted, only killed."""

import gc
import os
import pickle
import resource
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, BinaryIO, NoReturn

from chase.errors import ChaseError, ChaseWarning, LimitError

_OUT_OF_TIME, _OUT_OF_MEMORY = 70, 71
_WATCH_INTERVAL = 0.02
# clingo never frees symbols, so a worker retires after this many jobs or MiB of growth.
_LIFETIME_JOBS, _LIFETIME_GROWTH = 2000, 128


@dataclass(frozen=True)
class Task:
    function: Callable[..., Any]
    arguments: tuple[object, ...]
    where: str  # names the work in messages
    timeout: float


@dataclass
class Outcome:
    value: Any = None
    error: ChaseError | None = None
    warnings: list[str] = field(default_factory=list)
    retires: bool = False


class Worker:
    def __init__(self, memory: int) -> None:
        self._memory = memory
        task_reader, task_writer = os.pipe()
        outcome_reader, outcome_writer = os.pipe()
        # Ctrl-C is the parent's business, and must not reach the child before it can ignore it.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        parent = os.getpid()
        with warnings.catch_warnings():
            # The only other thread of ours reads input, and the child touches nothing of its.
            warnings.simplefilter("ignore", DeprecationWarning)
            self._pid = os.fork()
        if self._pid == 0:
            _serve(task_reader, outcome_writer, parent, memory)
        os.close(task_reader)
        os.close(outcome_writer)
        self._tasks, self.outcomes = os.fdopen(task_writer, "wb"), os.fdopen(outcome_reader, "rb")
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def send(self, task: Task) -> None:
        self._task = task
        with suppress(BrokenPipeError):  # receive() will say why it died
            _send(task, self._tasks)

    def receive(self) -> Outcome:
        try:
            outcome: Outcome = pickle.load(self.outcomes)
        except (EOFError, pickle.UnpicklingError):
            return Outcome(error=self._cause_of_death(), retires=True)
        return outcome

    def stop(self) -> None:
        if self._pid:
            os.kill(self._pid, signal.SIGKILL)
            self._reap()
        self.outcomes.close()
        with suppress(BrokenPipeError):
            self._tasks.close()

    def _reap(self) -> int:
        pid, self._pid = self._pid, 0
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

    def _cause_of_death(self) -> ChaseError:
        status, where = self._reap(), self._task.where
        suspects = "if the case is not simply large, look for a rule that grows without end"
        if status == _OUT_OF_TIME:
            return LimitError(
                f"{where}: the time limit of {self._task.timeout:g} s (--timeout) was reached; {suspects}"
            )
        if status == _OUT_OF_MEMORY:
            return LimitError(
                f"{where}: the memory limit of {self._memory} MiB (--memory) was reached; {suspects}"
            )
        if status == -signal.SIGKILL:
            return LimitError(f"{where}: the system killed clingo, probably for lack of memory; try --jobs 1")
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return ChaseError(
            f"{where}: clingo crashed ({how}); "
            "very deeply nested terms and overflowing division are known causes"
        )


def _send(message: object, pipe: BinaryIO) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def _peak_mib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


class _Watchdog(threading.Thread):
    """Enforces the limits from inside, so they hold while the parent is busy, blocked or gone."""

    def __init__(self, parent: int, memory: int) -> None:
        super().__init__(daemon=True)
        self.parent, self.memory, self.baseline = parent, memory, _peak_mib()
        self.deadline = float("inf")

    def growth(self) -> float:
        return _peak_mib() - self.baseline

    def run(self) -> None:
        while os.getppid() == self.parent:
            if time.monotonic() > self.deadline:
                os._exit(_OUT_OF_TIME)
            if self.growth() > self.memory:
                os._exit(_OUT_OF_MEMORY)
            time.sleep(_WATCH_INTERVAL)
        os._exit(0)


def _serve(task_reader: int, outcome_writer: int, parent: int, memory: int) -> NoReturn:
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for standard_stream in {0, 1, 2} - {task_reader, outcome_writer}:
            os.dup2(nowhere, standard_stream)
        tasks, outcomes = os.fdopen(task_reader, "rb"), os.fdopen(outcome_writer, "wb")
        watchdog = _Watchdog(parent, memory)
        watchdog.start()
        # Jobs build millions of lists and no cycles, and a worker that grows is retired anyway.
        gc.disable()
        for done in range(1, _LIFETIME_JOBS + 1):
            task: Task = pickle.load(tasks)
            watchdog.deadline = time.monotonic() + task.timeout
            outcome = _run(task)
            watchdog.deadline = float("inf")
            outcome.retires = done == _LIFETIME_JOBS or watchdog.growth() > min(_LIFETIME_GROWTH, memory / 4)
            _send(outcome, outcomes)
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)
    finally:
        os._exit(1)


def _run(task: Task) -> Outcome:
    outcome = Outcome()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            outcome.value = task.function(*task.arguments)
        except ChaseError as error:
            outcome.error = error
        except MemoryError:
            raise
        except Exception as error:
            outcome.error = ChaseError(f"{task.where}: internal error: {type(error).__name__}: {error}")
    outcome.warnings = [str(warning.message) for warning in caught if warning.category is ChaseWarning]
    return outcome
