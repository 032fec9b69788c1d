"""The one exception family. A message starts with the file and line, where there is one."""

import warnings
from collections.abc import Iterable
from difflib import get_close_matches


class ChaseError(Exception):
    """Anything that keeps chase from giving a trustworthy answer."""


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


def warn(message: str) -> None:
    warnings.warn(message, ChaseWarning, stacklevel=1)


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    return next(iter(get_close_matches(word, sorted(known), n=1, cutoff=cutoff)), None)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    match = nearest(word, known)
    return f"; did you mean {match}?" if match else ""


def excerpt(text: str, width: int = 40) -> str:
    """Quote users' text for a message: short, with control characters escaped."""
    return repr(text if len(text) <= width else text[:width] + "...")
