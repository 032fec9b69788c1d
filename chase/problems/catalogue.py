"""Finding a problem by its name or its file."""

import os
import runpy
import traceback
from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from functools import wraps
from pathlib import Path
from typing import Any

from chase.errors import ChaseError, InputError, did_you_mean
from chase.problems.problem import Problem
from chase.text import FileName

DEFAULT = "gym-100548h"
_FOLDER = Path(__file__).parent
SHIPPED = {
    DEFAULT: "gym_100548h.py",
    "leetcode-913": "leetcode_913.py",
    "leetcode-1728": "leetcode_1728.py",
    "abc209e": "abc209e.py",
}


def find(given: FileName | Problem) -> Problem:
    if isinstance(given, Problem):
        return given
    name = os.fspath(given)
    path = _FOLDER / SHIPPED[name] if name in SHIPPED else Path(name)
    if not path.is_file():
        hint = did_you_mean(name.lower(), SHIPPED) or f"; chase has {', '.join(SHIPPED)}"
        raise InputError(f"{name}: no such file, and no shipped problem has that name{hint}")
    problem = _guarded(runpy.run_path, path)(str(path)).get("PROBLEM")
    if not isinstance(problem, Problem):
        raise InputError(f"{name}:1: a problem's file must set PROBLEM = chase.Problem(...)")

    def beside(rules: FileName) -> FileName:
        return path.parent / rules if (path.parent / rules).is_file() else rules

    own = {f.name: getattr(problem, f.name) for f in fields(problem)}
    own |= {key: _guarded(value, path) for key, value in own.items() if callable(value)}
    own |= {"rules": problem.rules and beside(problem.rules), "variants": list(map(beside, problem.variants))}
    return replace(problem, **own)


def _guarded(function: Callable[..., Any], path: Path) -> Callable[..., Any]:
    """A slip in a problem's own code is reported at its line, like one in any other file of the user's."""

    def blamed(error: BaseException) -> BaseException:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        is_signal = isinstance(error, SystemExit) and isinstance(error.code, int) and error.code > 128
        if (
            is_signal
            or isinstance(error, OSError)
            or (isinstance(error, ChaseError) and function is not runpy.run_path)
        ):
            return error
        line = error.lineno if isinstance(error, SyntaxError) else frames[-1].lineno if frames else 1
        kind = "" if isinstance(error, ChaseError) else f"{type(error).__name__}: "
        return InputError(f"{path}:{line}: {kind}{error}")

    def items(iterator: Iterator[Any]) -> Iterator[Any]:
        try:
            yield from iterator
        except (Exception, SystemExit) as error:
            raise blamed(error) from None

    @wraps(function)
    def call(*arguments: object) -> Any:
        try:
            value = function(*arguments)
        except (Exception, SystemExit) as error:
            raise blamed(error) from None
        return items(value) if isinstance(value, Iterator) else value

    return call
