"""Why a process ended, in words."""

import signal
import sys

from chase.errors import ChaseError, LimitError
from chase.workers.child import OUT_OF_MEMORY, OUT_OF_TIME, REFUSED_MEMORY, Limits

_KILLED = -9
_SUSPECTS = "if the case is not simply large, look for a rule that grows without end"


def how_it_ended(status: int) -> str:
    if status < 0:
        return f"was ended by a signal ({signal.strsignal(-status)})"
    return f"exits with status {status:#x}" if status >= 0xC0000000 else f"exits with status {status}"


def cause_of_death(status: int, where: str, limits: Limits) -> ChaseError:
    """Of a worker."""
    if status == OUT_OF_TIME:
        return LimitError(
            f"{where}: the time limit of {limits.seconds:g} s (--timeout) was reached; {_SUSPECTS}"
        )
    if status == OUT_OF_MEMORY:
        return LimitError(
            f"{where}: the memory limit of {limits.mebibytes} MiB (--memory) was reached; {_SUSPECTS}"
        )
    if status < 0 and (seconds := _shell_limit("RLIMIT_CPU")) and status in (_KILLED, -signal.SIGXCPU):
        return LimitError(f"{where}: the shell's limit of {seconds} s (ulimit -t) was reached; {_SUSPECTS}")
    if status == _KILLED:
        return LimitError(f"{where}: the system killed clingo, probably for lack of memory; try --jobs 1")
    # Where an allocation fails, clingo and the C library may abort instead of raising MemoryError.
    if status == REFUSED_MEMORY or (_shell_memory_limit() and status != -signal.SIGFPE):
        return LimitError(f"{where}: {refused_memory()}; {_SUSPECTS}")
    return ChaseError(
        f"{where}: clingo crashed (it {how_it_ended(status)}); "
        "very deeply nested terms and overflowing division are known causes"
    )


def refused_memory() -> str:
    limit = _shell_memory_limit()
    return f"the shell's memory limit of {limit} was reached" if limit else "the system ran out of memory"


def _shell_memory_limit() -> str | None:
    flags = {"RLIMIT_AS": "-v", "RLIMIT_DATA": "-d"}
    limits = sorted((size, flag) for name, flag in flags.items() if (size := _shell_limit(name)))
    return f"{limits[0][0] // 2**20} MiB (ulimit {limits[0][1]})" if limits else None


def _shell_limit(name: str) -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    soft, _ = resource.getrlimit(getattr(resource, name))
    return None if soft == resource.RLIM_INFINITY else soft
