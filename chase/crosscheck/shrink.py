"""Make a failing input smaller, by passes that repeat until none gains anything or the budget is spent.

This drops whole items. The problem's kind knows how to make one item smaller.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Generic

from chase.crosscheck.kind import Item, ProblemKind
from chase.errors import attempt, warn

_SECONDS = 15
_ATTEMPTS = 500  # in place of those seconds, where the search is bounded by cases; large ones count more

# Given items, and perhaps a way to vary them: those that still fail, if any do.
Predicate = Callable[[list[Item], Callable[[], list[Item]] | None], list[Item] | None]


class Shrinker(Generic[Item]):
    def __init__(self, kind: ProblemKind[Item], items: list[Item], still_fails: Predicate[Item]) -> None:
        self.items, self._kind, self._still_fails = items, kind, still_fails
        self.deadline = kind.budget.deadline(_SECONDS)
        self._attempts_left = _ATTEMPTS if self.deadline == math.inf else math.inf
        self._tried: set[Hashable] = set()
        self._has_warned = False

    def shrink(self) -> None:
        before = None
        while before is not self.items and self.has_budget():
            before = self.items
            self.drop_items()
            for index in reversed(range(len(self.items))):
                self._kind.shrink(Editor(self, index))

    def drop_items(self) -> None:
        drop_runs(lambda: len(self.items), lambda run: self.offer(without(self.items, run)), self.has_budget)

    def has_budget(self) -> bool:
        return self._attempts_left > 0 and monotonic() < self.deadline

    def offer(self, items: list[Item], variations: Callable[[], list[Item]] | None = None) -> bool:
        """True if they still fail, and then they are kept."""
        identity, current = (tuple(map(self._kind.identity, some)) for some in (items, self.items))
        if not items or identity == current or identity in self._tried or not self.has_budget():
            return False
        self._tried.add(identity)
        self._attempts_left -= 1 + sum(self._kind.size(item).n or 0 for item in items) / 10
        # A smaller case may be outside what the rules or the problem's read accept.
        found = attempt(self._still_fails, items, variations)
        if found.code == "unfaithful write" and not self._has_warned:
            self._has_warned = True
            warn(f"some smaller cases could not be tried: {found.error}")
        self.items = found.value or self.items
        return found.value is not None


@dataclass(frozen=True)
class Editor(Generic[Item]):
    """One item of a failing input."""

    shrinker: Shrinker[Item]
    index: int

    @property
    def item(self) -> Item:
        return self.shrinker.items[self.index]

    def has_budget(self) -> bool:
        return self.shrinker.has_budget()

    def offer(self, smaller: Item, variations: Callable[[], list[Item]] | None = None) -> bool:
        items = list(self.shrinker.items)
        items[self.index] = smaller
        return self.shrinker.offer(items, variations if len(items) == 1 else None)


def drop_runs(total: Callable[[], int], drop: Callable[[range], object], goes_on: Callable[[], bool]) -> None:
    """Try to drop everything, then each half, each quarter and so on, from the back."""
    length = total()
    while length:
        end = total()
        while end > 0 and goes_on():
            drop(range(max(0, end - length), end))
            end = min(end - length, total())
        length //= 2


def without(items: Sequence[Item], run: range) -> list[Item]:
    return [*items[: run.start], *items[run.stop :]]
