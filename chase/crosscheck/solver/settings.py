"""The limits and compiler flags for a solver under test."""

from collections.abc import Sequence
from dataclasses import dataclass

from chase.errors import InputError
from chase.options import validate_positive

SOLVER_TIMEOUT = 5  # seconds
SOLVER_MEMORY = 2048  # MiB


@dataclass(frozen=True)
class SolverSettings:
    """The flags --solver-timeout, --solver-memory and --compile-flags."""

    seconds: float = SOLVER_TIMEOUT  # for one case
    mebibytes: int = SOLVER_MEMORY
    compile_flags: Sequence[str] = ()

    def __post_init__(self) -> None:
        validate_positive("solver_timeout", self.seconds)
        validate_positive("solver_memory", self.mebibytes, is_whole=True)
        if isinstance(self.compile_flags, str):
            raise InputError(f"compile_flags takes a list, such as {self.compile_flags.split()}")
