"""Make a failing test smaller, by passes that repeat until none gains anything or the budget is spent.

This drops whole items. The source knows how to make one item smaller.
"""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from time import monotonic
from typing import Generic

from chase.crosscheck.budget import Budget
from chase.crosscheck.cases.source import Item, Source, drop_runs, without
from chase.crosscheck.cases.trials import UnfaithfulWriteError
from chase.crosscheck.fault import Fault, Judge
from chase.errors import attempt, warn

_SECONDS = 15
_ATTEMPTS = 500  # in place of those seconds, where the search is bounded by cases; large ones count more


class Shrinker(Generic[Item]):
    def __init__(self, source: Source[Item], judge: Judge, fault: Fault, budget: Budget) -> None:
        self.source, self.judge, self.fault = source, judge, fault
        self._deadline = budget.deadline(_SECONDS)
        self._attempts_left = _ATTEMPTS if self._deadline == math.inf else math.inf
        self._tried: set[Hashable] = set()
        self._has_warned = False

    @property
    def items(self) -> list[Item]:
        return self.fault.test.items

    def smallest(self) -> Fault | None:
        """None if the solver only ran out of time because the batch was long."""
        if self.fault.kind == "time-out":
            return self._smallest_time_out()
        items, wrong = self.items, self.fault.wrong_items
        if wrong and not self.offer([min((items[index] for index in wrong), key=self.source.cost)]):
            self.offer(items[: wrong[0] + 1])
        self._shrink()
        return replace(self.fault, test=self.source.tests(self.items)[0])

    def _smallest_time_out(self) -> Fault | None:
        """Attempts are cut short, so only a run under the full limit confirms what they find."""
        confirmed = self.fault if len(self.items) == 1 else None
        for stage in (self._drop_items, self._shrink):
            before = self.fault
            stage()
            if self.fault is not before:
                began = monotonic()
                fault = self.judge.fault(self.source.tests(self.items)[0])
                self._deadline += monotonic() - began
                if not fault:
                    break
                confirmed = fault
        return confirmed

    def _shrink(self) -> None:
        before = None
        while before is not self.fault and self.has_budget():
            before = self.fault
            self._drop_items()
            for index in reversed(range(len(self.items))):
                self.source.shrink(_Editor(self, index))

    def _drop_items(self) -> None:
        drop_runs(lambda: len(self.items), lambda run: self.offer(without(self.items, run)), self.has_budget)

    def has_budget(self) -> bool:
        return self._attempts_left > 0 and monotonic() < self._deadline

    def offer(self, items: list[Item], variations: Callable[[], list[Item]] | None = None) -> bool:
        identity, current = (tuple(map(self.source.identity, some)) for some in (items, self.items))
        if not items or identity == current or identity in self._tried or not self.has_budget():
            return False
        self._tried.add(identity)
        self._attempts_left -= 1 + sum(self.source.size(item).n or 0 for item in items) / 10
        # A smaller case may be outside what the rules or the problem's read accept.
        found = attempt(self._same_fault, items, variations)
        if isinstance(found.error, UnfaithfulWriteError) and not self._has_warned:
            self._has_warned = True
            warn(f"some smaller cases could not be tried: {found.error}")
        self.fault = found.value or self.fault
        return found.value is not None

    def _same_fault(self, items: list[Item], variations: Callable[[], list[Item]] | None) -> Fault | None:
        is_wrong_answer = self.fault.kind == "wrong answer"
        if variations and is_wrong_answer:
            fault = self._first_like(variations(), solved=True)
            items = [fault.test.items[fault.wrong_items[0]]] if fault else []
        return self._first_like(items, solved=is_wrong_answer)

    def _first_like(self, items: list[Item], solved: bool) -> Fault | None:
        hurry = self.fault.kind == "time-out"
        for test in self.source.tests(items, solved) if items else ():
            fault = self.judge.fault(test, hurry=hurry, deadline=math.inf if hurry else self._deadline)
            if fault and fault.is_like(self.fault):
                return fault
        return None


@dataclass(frozen=True)
class _Editor(Generic[Item]):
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
