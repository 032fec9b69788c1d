"""Turn the exit status of a process into words, and that of a worker into an error."""

import signal
import sys

from chase.errors import ChaseError, LimitError
from chase.workers.child import ALLOCATION_FAILED, OUT_OF_MEMORY, OUT_OF_TIME, Limits

_KILLED = -9  # by SIGKILL, which Windows does not define
_FIRST_WINDOWS_ERROR_STATUS = 0xC0000000  # These are known by their hexadecimal form.
_LIMIT_HINT = "if the case is not simply large, look for a rule that grows without end"


class WorkerKilledError(LimitError):
    """Something outside chase killed a worker, most often the system when memory ran short."""


class WorkerCrashedError(ChaseError):
    """A worker died, and no limit explains why."""


# After one of these, the same task may well succeed in a new worker.
WORKER_LOST_ERRORS = (WorkerKilledError, WorkerCrashedError)


def describe_exit_status(status: int) -> str:
    """Describe a process's exit status, in words that follow its name: "exits with status 1"."""
    if status < 0:
        return f"was ended by a signal ({signal.strsignal(-status)})"
    if status >= _FIRST_WINDOWS_ERROR_STATUS:
        return f"exits with status {status:#x}"
    return f"exits with status {status}"


def error_for_dead_worker(status: int, where: str, limits: Limits) -> ChaseError:
    """Return the error that explains why a worker exited with this status during a task."""
    if status == OUT_OF_TIME:
        return LimitError(
            f"{where}: the time limit of {limits.seconds:g} s (--timeout) was reached; {_LIMIT_HINT}"
        )
    if status == OUT_OF_MEMORY:
        return LimitError(
            f"{where}: the memory limit of {limits.mebibytes} MiB (--memory) was reached; {_LIMIT_HINT}"
        )
    cpu_seconds = _shell_limit("RLIMIT_CPU")
    if cpu_seconds and status in (_KILLED, -signal.SIGXCPU):
        return LimitError(
            f"{where}: the shell's limit of {cpu_seconds} s (ulimit -t) was reached; {_LIMIT_HINT}"
        )
    if status == _KILLED:
        return WorkerKilledError(
            f"{where}: the system killed clingo, probably for lack of memory; try --jobs 1"
        )
    # Where an allocation fails, clingo and the C library may abort instead of raising MemoryError.
    may_have_aborted = _shell_memory_limit() is not None and status not in (-signal.SIGFPE, -signal.SIGTERM)
    if status == ALLOCATION_FAILED or may_have_aborted:
        return LimitError(f"{where}: {describe_memory_failure()}; {_LIMIT_HINT}")
    if status == -signal.SIGTERM:
        return WorkerCrashedError(f"{where}: clingo {describe_exit_status(status)} from another program")
    return WorkerCrashedError(
        f"{where}: clingo crashed (it {describe_exit_status(status)}); "
        "very deeply nested terms and overflowing division are known causes"
    )


def describe_memory_failure() -> str:
    """Describe why an allocation failed: the shell's limit on memory if it has one, or else the system's."""
    limit = _shell_memory_limit()
    return f"the shell's memory limit of {limit} was reached" if limit else "the system ran out of memory"


def _shell_memory_limit() -> str | None:
    """Describe the shell's lowest limit on memory, as in "683 MiB (ulimit -v)", if it has any."""
    limits = []
    for name, flag in (("RLIMIT_AS", "-v"), ("RLIMIT_DATA", "-d")):
        size = _shell_limit(name)
        if size:
            limits.append((size, flag))
    if not limits:
        return None
    size, flag = min(limits)
    return f"{size // 2**20} MiB (ulimit {flag})"


def _shell_limit(name: str) -> int | None:
    """Return the soft ulimit on a resource such as "RLIMIT_CPU", or None if there is no limit."""
    if sys.platform == "win32":
        return None
    import resource

    soft, _ = resource.getrlimit(getattr(resource, name))
    return None if soft == resource.RLIM_INFINITY else soft
