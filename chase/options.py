"""The options that every command and library function shares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from chase.errors import InputError
from chase.terms import Term
from chase.text import FileName

if TYPE_CHECKING:
    from chase.problems.problem import Problem


@dataclass(frozen=True, kw_only=True)
class Options:
    """Which game to play, and within which limits. Each field is the command-line flag of that name."""

    variants: Sequence[FileName] = ()
    rules: FileName | None = None
    constants: Mapping[str, int | str | Term] = field(default_factory=dict)  # a str is ASP text
    semantics: FileName | None = None
    verify: bool = False
    jobs: int | None = None  # None uses every available core
    timeout: float = 120  # seconds for one case
    memory: int = 4096  # MiB for one worker
    problem: "FileName | Problem | None" = None
    cluster: str | None = None  # the address of a Dask scheduler

    def __post_init__(self) -> None:
        if isinstance(self.variants, str):
            raise InputError(f"variants takes a list, such as [{self.variants!r}]")
        for name in ("jobs", "timeout", "memory"):
            value = getattr(self, name)
            if value is not None and not value > 0:
                raise InputError(f"{name} must be more than 0, not {value}")
