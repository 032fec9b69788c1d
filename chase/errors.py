"""The one exception family. A message starts with the file and line, where there is one."""

import warnings
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, ParamSpec, TypeVar, cast

Value = TypeVar("Value")
Next = TypeVar("Next")
Arguments = ParamSpec("Arguments")

# The errors that some caller treats apart from the others of their class.
Code = Literal[
    "unreadable",  # the file cannot be opened or unpacked, whatever its format
    "illegal start",  # the rules veto this opening, so a search passes the case over
    "objection",  # the rules derive error/1
    "too many rules",  # an open board passed its allowance of ground rules
    "runaway",  # the rules grow without end on an open board
    "out of time",  # a search's own --time ran out
    "unparsed",  # a problem's own function failed as it would on text that it cannot parse
    "unfaithful write",  # a problem's read does not get back the game that its write was given
]


class Location(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class ChaseError(Exception):
    """Anything that keeps chase from giving a trustworthy answer."""

    def __init__(self, message: str = "", code: Code | None = None) -> None:
        super().__init__(message)
        self.code = code

    def followed_by(self, text: str) -> "ChaseError":
        return type(self)(f"{self}{text}", self.code)


class InputError(ChaseError):
    """A bad instance, file or option."""


class RulesError(ChaseError):
    """A mistake in the rules or in a variant."""


class LimitError(ChaseError):
    """A limit on size, time or memory was reached."""


class VerificationError(ChaseError):
    """clingo's values differ from those of the imperative pass over the same moves."""


class ChaseWarning(UserWarning):
    """Something that is probably a mistake, but has a meaning."""


@dataclass
class Attempt(Generic[Value]):
    """The value or the error of some work, and its warnings, held until it is its turn to be reported."""

    value: Value | None = None
    error: ChaseError | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def code(self) -> Code | None:
        return self.error.code if self.error else None

    def get(self) -> Value:
        for message in self.warnings:
            warn(message)
        if self.error:
            raise self.error
        return cast(Value, self.value)

    def then(self, function: Callable[..., Next], *arguments: object) -> "Attempt[Next]":
        """What the function makes of the value and any further arguments."""
        return attempt(lambda: function(self.get(), *arguments))


_held_warnings: ContextVar[list[str] | None] = ContextVar("held_warnings", default=None)


def attempt(
    function: Callable[Arguments, Value], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Attempt[Value]:
    attempted: Attempt[Value] = Attempt()
    token = _held_warnings.set(attempted.warnings)
    try:
        attempted.value = function(*arguments, **named)
    except ChaseError as error:
        attempted.error = error.with_traceback(None)  # its frames may hold a whole ground program
        error.__context__ = None
    finally:
        _held_warnings.reset(token)
    return attempted


def warn(message: str) -> None:
    if (held := _held_warnings.get()) is None:
        warnings.warn(message, ChaseWarning, stacklevel=1)
    elif message not in held:
        held.append(message)


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, sorted(known), n=1, cutoff=cutoff)), None)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    match = nearest(word, known)
    return f"; did you mean {match}?" if match else ""


def excerpt(text: str, width: int = 40) -> str:
    """Quote users' text for a message: short, with control characters escaped."""
    return repr(text if len(text) <= width else text[:width] + "...")
