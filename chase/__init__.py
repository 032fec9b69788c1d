"""A declarative solver for pursuit games on graphs. ``__all__`` is the whole public surface."""

from importlib import import_module
from typing import TYPE_CHECKING

from chase.errors import ChaseError, ChaseWarning, InputError, LimitError, RulesError, VerificationError
from chase.instance import Instance, Origin
from chase.options import Options
from chase.terms import Term
from chase.text import Program

__version__ = "0.4.0"

__all__ = [
    "ChaseError",
    "ChaseWarning",
    "CheckReport",
    "Comparison",
    "Explanation",
    "InputError",
    "Instance",
    "LimitError",
    "Options",
    "Origin",
    "Position",
    "Problem",
    "Program",
    "Result",
    "RulesError",
    "Term",
    "VerificationError",
    "check",
    "compare",
    "explain",
    "find",
    "least",
    "opening",
    "read",
    "solve",
    "solve_many",
    "solve_starts",
]

if TYPE_CHECKING:
    from chase.crosscheck.check import CheckReport
    from chase.crosscheck.compare import Comparison
    from chase.explanation.play import Explanation
    from chase.library import (
        check,
        compare,
        explain,
        find,
        least,
        opening,
        read,
        solve,
        solve_many,
        solve_starts,
    )
    from chase.problems.problem import Problem
    from chase.result import Result
    from chase.solving.position import Position
else:
    _HOMES = {
        "CheckReport": "crosscheck.check",
        "Comparison": "crosscheck.compare",
        "Explanation": "explanation.play",
        "Position": "solving.position",
        "Problem": "problems.problem",
        "Result": "result",
    }

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that each command pays only for its own imports.
        if name in __all__:
            return getattr(import_module(f"chase.{_HOMES.get(name, 'library')}"), name)
        raise AttributeError(f"module 'chase' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
