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
from chase.text import FileName, Program, RuleFile, record_input

DEFAULT = "gym-100548h"
# What parsing raises on unexpected text. Anything else, such as a NameError, is a fault on any text.
_UNPARSED = (ValueError, LookupError, StopIteration, AssertionError, AttributeError, TypeError)
_FOLDER = Path(__file__).parent
SHIPPED = {
    DEFAULT: "gym_100548h.py",
    "leetcode-913": "leetcode_913.py",
    "leetcode-1728": "leetcode_1728.py",
    "abc209e": "abc209e.py",
}


def path_of(given: FileName) -> Path:
    name = os.fspath(given)
    path = _FOLDER / SHIPPED[name] if name in SHIPPED else Path(name)
    if not path.is_file():
        hint = did_you_mean(name.lower(), SHIPPED) or f"; chase has {', '.join(SHIPPED)}"
        raise InputError(f"{name}: no such file, and no shipped problem has that name{hint}")
    return path


def find(given: FileName | Problem) -> Problem:
    if isinstance(given, Problem):
        output, checker = (own and _guarded(own, _file_of(own)) for own in (given.output, given.checker))
        return replace(given, output=output, checker=checker)
    record_input(path := path_of(given))
    problem = _guarded(runpy.run_path, path)(str(path)).get("PROBLEM")
    if not isinstance(problem, Problem):
        raise InputError(f"{os.fspath(given)}:1: a problem's file must set PROBLEM = chase.Problem(...)")

    def beside(rules: RuleFile) -> RuleFile:
        if isinstance(rules, Program) or not (path.parent / rules).is_file():
            return rules
        return path.parent / rules

    own = {f.name: getattr(problem, f.name) for f in fields(problem)}
    own |= {key: _guarded(value, path) for key, value in own.items() if callable(value)}
    own |= {"rules": problem.rules and beside(problem.rules), "variants": list(map(beside, problem.variants))}
    return replace(problem, **own)


def _file_of(function: Callable[..., Any]) -> Path:
    return Path(getattr(getattr(function, "__code__", None), "co_filename", "the problem"))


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
        return InputError(
            f"{path}:{line}: {kind}{error}", "unparsed" if isinstance(error, _UNPARSED) else None
        )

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
