"""chase solves pursuit games on graphs, from rules that are written in answer set programming (ASP).

Alice chases Bob. The verdict is "No" if she can force a win, and "Yes" if he gets away.

    >>> import chase
    >>> ring = chase.Instance(nodes=[1, 2, 3], edges=[(1, 2), (2, 3), (3, 1)], bob=2, alice=1)
    >>> chase.solve(ring).verdict
    'Yes'

The names in `__all__` are the whole public interface, and each has its own help. A case takes these steps:

1. reading.py and formats/ turn a file into an Instance.
2. rules/ loads the .lp files that the Options name, and checks them for mistakes.
3. solving/ gives the instance and the rules to clingo, in a process that workers/ manages.
4. The Result is read from clingo's answer set.

explanation/, finding/ and crosscheck/ build on those steps, and cli/ has the commands. To read the code,
start at library.solve_many, with docs/architecture.md beside it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from chase.errors import ChaseError, ChaseWarning, InputError, LimitError, RulesError, VerificationError
from chase.instance import Instance, Origin
from chase.notebook import instance_svg
from chase.options import Options
from chase.terms import Term
from chase.text import Program

__version__ = "0.5.0"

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

# Jupyter calls this method. It is attached here so that instance.py does not depend on drawing/.
Instance._repr_svg_ = instance_svg  # type: ignore[attr-defined]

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
    _MODULE_OF_CLASS = {
        "CheckReport": "crosscheck.check",
        "Comparison": "crosscheck.compare",
        "Explanation": "explanation.play",
        "Position": "solving.position",
        "Problem": "problems.problem",
        "Result": "result",
    }

    def __getattr__(name: str) -> object:
        """Import a public name on first use, so that each command loads only the modules that it needs."""
        if name not in __all__:
            raise AttributeError(f"module 'chase' has no attribute {name!r}")
        module_name = _MODULE_OF_CLASS.get(name, "library")
        return getattr(import_module(f"chase.{module_name}"), name)

    def __dir__() -> list[str]:
        return __all__
