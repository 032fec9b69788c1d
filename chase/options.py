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
    """Which game to play, and within which limits. The defaults give the contest's game.

    Wherever a file of rules is expected, give a shipped name, a path, or a Program that holds the text.

    Attributes:
        variants: Files of rules to add to the game, such as ["cops-and-robber"] (`--variant`).
        rules: A file of rules that replaces the game, such as "hunters" (`--rules`).
        constants: Values for the constants of the rules or the instance, such as {"cops": 2} (`-c`).
            A str is read as ASP text.
        semantics: "wellfounded", "factored", or a file of your own. None picks the quickest that fits.
        verify: Whether to derive the values again in Python, and raise VerificationError if they differ.
        jobs: The number of worker processes. None uses every available core.
        timeout: The seconds that clingo may spend on one case, after which LimitError is raised.
        memory: The MiB that one worker may use, after which LimitError is raised.
        problem: A shipped problem's name, a problem's file, or a Problem. It brings its own format and rules.
        cluster: The address of a Dask scheduler, whose workers are then used in place of local ones.

    Raises:
        InputError: If a field has the wrong type, or a limit is not above 0.
    """

    variants: Sequence[RuleFile] = ()
    rules: RuleFile | None = None
    constants: Mapping[str, int | str | Term] = field(default_factory=dict)
    semantics: RuleFile | None = None
    verify: bool = False
    jobs: int | None = None
    timeout: float = 120
    memory: int = 4096
    problem: "FileName | Problem | None" = None
    cluster: str | None = None

    def __post_init__(self) -> None:
        if isinstance(self.variants, str) or not isinstance(self.variants, Sequence):
            raise InputError(f"variants takes a list, such as [{self.variants!r}]")
        if self.jobs is not None:
            validate_positive("jobs", self.jobs, is_whole=True)
        validate_positive("timeout", self.timeout)
        validate_positive("memory", self.memory, is_whole=True)
        if not isinstance(self.constants, Mapping):
            raise InputError(f"constants takes a dict, such as {{'cops': 2}}, not {self.constants!r}")
        for given in (*self.variants, *filter(None, (self.rules, self.semantics))):
            if not isinstance(given, str | os.PathLike | Program):
                raise InputError(
                    f"expected the name of a file of rules or a chase.Program, not {type(given).__name__}"
                )


def validate_positive(name: str, value: object, is_whole: bool = False) -> None:
    """Raise InputError unless the value is a number above 0, and an integer if `is_whole` is set."""
    number_type = Integral if is_whole else Real
    if isinstance(value, bool) or not isinstance(value, number_type) or not float(value) > 0:
        noun = "whole number" if is_whole else "number"
        raise InputError(f"{name} must be a {noun} above 0, not {value!r}")
