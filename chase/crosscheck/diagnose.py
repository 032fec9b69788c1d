"""Guesses at the mistake behind a fault. Each is made only after an experiment bears it out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from chase.crosscheck.kind import ProblemKind, Size
from chase.crosscheck.solver.judge import Fault, Judge
from chase.crosscheck.trials import Trial
from chase.errors import attempt

_ENOUGH_RIGHT = 100
_SMALL = 12  # vertices or edges; no array is too small for so few


@dataclass
class Passed:
    """What the solver got right before it failed."""

    sizes: list[Size] = field(default_factory=list)
    deepest: int = 0

    def add(self, trials: Sequence[Trial], sizes: Sequence[Size]) -> None:
        self.sizes += sizes
        self.deepest = max([self.deepest, *(start.plies or 0 for trial in trials for start in trial.starts)])


def diagnoses(
    kind: ProblemKind[Any], judge: Judge, first: Fault, shrunk: Fault, passed: Passed, plies: int | None
) -> list[str]:
    """``plies`` is the length of the shrunk case's game."""
    items = shrunk.test.items
    if shrunk.kind == "time-out":
        return []
    if not judge.fault(shrunk.test):
        return ["It does not fail every time: look for uninitialised memory, randomness or a race."]
    if len(items) > 1:
        if any(judge.fault(kind.tests([item])[0]) for item in items):
            return []
        return [
            "It is right on each of these cases alone, but not on one after another: "
            "look for state left over between cases."
        ]
    # The experiments' own warnings and errors are no business of the user's.
    guesses = attempt(kind.experiments, first, shrunk, judge.fault).value
    return _beyond_size(kind.size(items[0]), plies, passed) if guesses is None else guesses


def _beyond_size(size: Size, plies: int | None, passed: Passed) -> list[str]:
    """Shrinking would have gone further, had the failure not needed this many."""
    if size.n is None or (plies or 0) > passed.deepest:
        return []  # The case may be large only because so long a game needs the room.
    if size.m is not None and size.m > max(4 * size.n, 100):
        axis, count, smaller = 1, size.m, f"fewer than {size.m:,} edges"
    else:
        axis, count = 0, size.n
        smaller = f"n below {count:,}" if size.m is None else f"fewer than {count:,} vertices"
    right = sum((other[axis] or 0) < count for other in passed.sizes)
    if count <= _SMALL or right < _ENOUGH_RIGHT:
        return []
    return [
        f"It fails only beyond a certain size: right on all {right:,} cases tried with {smaller}. "
        "Look for an array, a bit mask or an integer type that is too small."
    ]
