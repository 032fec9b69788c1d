"""The options that every command and library function shares."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import TYPE_CHECKING

from chase.errors import InputError
from chase.terms import Term
from chase.text import FileName, Program, RuleFile

if TYPE_CHECKING:
    from chase.problems.problem import Problem


@dataclass(frozen=True, kw_only=True)
class Options:
    """Which game to play, and within which limits. Each field is the command-line flag of that name."""

    variants: Sequence[RuleFile] = ()
    rules: RuleFile | None = None
    constants: Mapping[str, int | str | Term] = field(default_factory=dict)  # a str is ASP text
    semantics: RuleFile | None = None
    verify: bool = False
    jobs: int | None = None  # None uses every available core
    timeout: float = 120  # seconds for one case
    memory: int = 4096  # MiB for one worker
    problem: "FileName | Problem | None" = None
    cluster: str | None = None  # the address of a Dask scheduler

    def __post_init__(self) -> None:
        if isinstance(self.variants, str) or not isinstance(self.variants, Sequence):
            raise InputError(f"variants takes a list, such as [{self.variants!r}]")
        for name in ("jobs", "timeout", "memory"):
            value = getattr(self, name)
            if value is not None or name != "jobs":
                require_positive(name, value, is_whole=name != "timeout")
        if not isinstance(self.constants, Mapping):
            raise InputError(f"constants takes a dict, such as {{'cops': 2}}, not {self.constants!r}")
        for given in (*self.variants, *filter(None, (self.rules, self.semantics))):
            if not isinstance(given, str | os.PathLike | Program):
                raise InputError(
                    f"expected the name of a file of rules or a chase.Program, not {type(given).__name__}"
                )


def require_positive(name: str, value: object, is_whole: bool = False) -> None:
    kinds = (Integral,) if is_whole else (Real,)
    if isinstance(value, bool) or not isinstance(value, kinds) or not float(value) > 0:
        raise InputError(f"{name} must be a {'whole ' * is_whole}number above 0, not {value!r}")
