"""chase's errors and warnings, a way to capture them for later, and helpers that word messages.

A message starts with the file and line, where there is one.
"""

import warnings
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, ParamSpec, TypeVar, cast

Value = TypeVar("Value")
Next = TypeVar("Next")
Arguments = ParamSpec("Arguments")

# Codes for the errors that some caller must tell from the others of their class.
ErrorCode = Literal[
    "unreadable",  # the file cannot be opened or unpacked, whatever its format
    "illegal start",  # the rules veto this opening, so a search skips the case
    "rule error",  # the rules derive error/1
    "too many rules",  # a symbolic graph passed its limit on ground rules
    "runaway",  # the rules grow without end on a symbolic graph
    "out of time",  # a search's own --time ran out
    "unparsed",  # a problem's own function failed as it would on text that it cannot parse
    "unfaithful write",  # a problem's read does not get back the game that its write was given
]


class Location(NamedTuple):
    """A line of a file, counted from 1."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class ChaseError(Exception):
    """The base class of every error that keeps chase from giving a trustworthy answer.

    It is raised itself only if clingo or a worker crashes. ``str(error)`` is a message for the
    user, which starts with the file and line where there is one. ``code`` is for chase's own use.
    """

    def __init__(self, message: str = "", code: ErrorCode | None = None) -> None:
        super().__init__(message)
        self.code = code

    def followed_by(self, text: str) -> "ChaseError":
        """Return an error of the same class and code, with the text added to its message."""
        return type(self)(f"{self}{text}", self.code)


class InputError(ChaseError):
    """An instance, a file or an option is not valid, or cannot be read."""


class RulesError(ChaseError):
    """The rules, a variant or a condition have a mistake, or derive error/1."""


class LimitError(ChaseError):
    """A limit on size, time or memory was reached."""


class VerificationError(ChaseError):
    """clingo's values differ from those of a backward pass in Python over the same moves."""


class ChaseWarning(UserWarning):
    """The input or the rules probably have a mistake, but they have a meaning, so chase goes on."""


@dataclass
class Outcome(Generic[Value]):
    """The captured outcome of a call: its value or its error, and its warnings.

    It can be pickled, so a worker can return one for each case, to be reported later and in order.
    """

    value: Value | None = None
    error: ChaseError | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def code(self) -> ErrorCode | None:
        """The code of the error, if there is one."""
        return self.error.code if self.error else None

    def unwrap(self) -> Value:
        """Issue the captured warnings, and then return the call's value or raise its error."""
        for message in self.warnings:
            warn(message)
        if self.error:
            raise self.error
        return cast(Value, self.value)

    def then(self, function: Callable[..., Next], *arguments: object) -> "Outcome[Next]":
        """Capture the outcome of ``function(value, *arguments)``. An error and any warnings are passed on."""
        return capture(lambda: function(self.unwrap(), *arguments))


# The list to which `warn` adds its messages while `capture` is running.
_captured_warnings: ContextVar[list[str] | None] = ContextVar("captured_warnings", default=None)


def capture(
    function: Callable[Arguments, Value], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Outcome[Value]:
    """Call the function, and capture its value or its ChaseError, and the warnings that it issues."""
    outcome: Outcome[Value] = Outcome()
    token = _captured_warnings.set(outcome.warnings)
    try:
        outcome.value = function(*arguments, **named)
    except ChaseError as error:
        outcome.error = error.with_traceback(None)  # Its frames may hold a whole ground program.
        error.__context__ = None
    finally:
        _captured_warnings.reset(token)
    return outcome


def warn(message: str) -> None:
    """Issue a ChaseWarning or, inside a call of `capture`, save the message for later."""
    captured = _captured_warnings.get()
    if captured is None:
        warnings.warn(message, ChaseWarning, stacklevel=1)
    elif message not in captured:
        captured.append(message)


def closest_match(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the known word that is most like this one, or None if none reaches the similarity ``cutoff``."""
    from difflib import get_close_matches

    matches = get_close_matches(word, sorted(known), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return the end of a message that suggests a similar known word, or an empty string."""
    match = closest_match(word, known)
    return f"; did you mean {match}?" if match else ""


def excerpt(text: str, width: int = 40) -> str:
    """Quote a user's text for a message, cut short and with control characters escaped."""
    return repr(text if len(text) <= width else text[:width] + "...")
