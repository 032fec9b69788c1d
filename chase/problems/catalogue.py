"""Find a problem by its name or its file."""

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
_PARSING_ERRORS = (ValueError, LookupError, AssertionError, AttributeError, TypeError)
_FOLDER = Path(__file__).parent
SHIPPED = {
    DEFAULT: "gym_100548h.py",
    "leetcode-913": "leetcode_913.py",
    "leetcode-1728": "leetcode_1728.py",
    "abc209e": "abc209e.py",
}


def path_of(given: FileName) -> Path:
    """Return the file of a shipped problem's name, or else the given path, which must exist."""
    name = os.fspath(given)
    path = _FOLDER / SHIPPED[name] if name in SHIPPED else Path(name)
    if not path.is_file():
        hint = did_you_mean(name.lower(), SHIPPED) or f"; chase has {', '.join(SHIPPED)}"
        raise InputError(f"{name}: no such file, and no shipped problem has that name{hint}")
    return path


def find(given: FileName | Problem) -> Problem:
    """Return the contest Problem for a built-in name, a Python file's path or a Problem object.

    Its functions are wrapped so that their exceptions become InputErrors. For a Problem object, only `output`
    and `checker` are wrapped.
    """
    if isinstance(given, Problem):
        # A caller of the library gets other exceptions as they are. These two must not get a solver blamed.
        output, checker = (
            _with_located_errors(function, _file_of(function)) if function else None
            for function in (given.output, given.checker)
        )
        return replace(given, output=output, checker=checker)

    path = path_of(given)
    record_input(path)
    problem = _with_located_errors(runpy.run_path, path)(str(path)).get("PROBLEM")
    if not isinstance(problem, Problem):
        raise InputError(f"{os.fspath(given)}:1: a problem's file must set PROBLEM = chase.Problem(...)")
    changes: dict[str, Any] = {
        "rules": _prefer_file_beside(path, problem.rules) if problem.rules else None,
        "variants": [_prefer_file_beside(path, variant) for variant in problem.variants],
    }
    for field in fields(problem):
        value = getattr(problem, field.name)
        if callable(value):
            changes[field.name] = _with_located_errors(value, path)
    return replace(problem, **changes)


def _prefer_file_beside(problem_file: Path, rules: RuleFile) -> RuleFile:
    """Return the file of that name in the problem's folder if there is one, and else the rules as given."""
    if isinstance(rules, Program) or not (problem_file.parent / rules).is_file():
        return rules
    return problem_file.parent / rules


def _file_of(function: Callable[..., Any]) -> Path:
    """Return the file in which a function was defined, or a stand-in if it is some other callable."""
    code = getattr(function, "__code__", None)
    return Path(code.co_filename if code else "the problem")


def _with_located_errors(function: Callable[..., Any], path: Path) -> Callable[..., Any]:
    """Wrap a function so that an exception becomes an InputError that gives the failing line of ``path``."""

    def located(error: BaseException) -> BaseException:
        """Convert an exception to an InputError that names the failing line of the problem's file.

        An exit by signal, an OSError and a deliberate ChaseError are returned as they are.
        """
        is_signal = isinstance(error, SystemExit) and isinstance(error.code, int) and error.code > 128
        # An error that the problem's functions raise on purpose already says where the input is bad.
        is_deliberate = isinstance(error, ChaseError) and function is not runpy.run_path
        if is_signal or is_deliberate or isinstance(error, OSError):
            return error
        # Python turns a StopIteration in a generator, as from next() at the end of the input, into this.
        if isinstance(error, RuntimeError) and isinstance(error.__cause__, StopIteration):
            error = error.__cause__
        if isinstance(error, StopIteration):
            return InputError(f"{path}:{_line_of(error, path)}: the text ends too early", "unparsed")
        kind = "" if isinstance(error, ChaseError) else f"{type(error).__name__}: "
        message = f"{path}:{_line_of(error, path)}: {kind}{error}"
        return InputError(message, "unparsed" if isinstance(error, _PARSING_ERRORS) else None)

    def iterate(iterator: Iterator[Any]) -> Iterator[Any]:
        try:
            yield from iterator
        except (Exception, SystemExit) as error:
            raise located(error) from None

    @wraps(function)
    def call(*arguments: object) -> Any:
        try:
            value = function(*arguments)
        except (Exception, SystemExit) as error:
            raise located(error) from None
        return iterate(value) if isinstance(value, Iterator) else value

    return call


def _line_of(error: BaseException, path: Path) -> int | None:
    """Return the innermost line of the file that led to the error, or 1 if none did."""
    if isinstance(error, SyntaxError):
        return error.lineno
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    return frames[-1].lineno if frames else 1
