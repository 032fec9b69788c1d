"""Find a test in which the judge sees a fault, and shrink it."""

import math
from collections.abc import Iterable, Sequence
from time import monotonic
from typing import Generic

from chase.crosscheck.budget import Budget
from chase.crosscheck.cases.source import Item, Size, Source, Test
from chase.crosscheck.coverage import Coverage, Watcher
from chase.crosscheck.fault import Fault, Judge
from chase.crosscheck.shrink import Shrinker
from chase.problems.problem import Problem


class Search(Generic[Item]):
    def __init__(
        self, source: Source[Item], judge: Judge, problem: Problem, budget: Budget, watch: Watcher
    ) -> None:
        self.source, self.judge, self.problem, self.budget = source, judge, problem, budget
        self.coverage, self.began, self._watch = Coverage(budget.seed), monotonic(), watch
        # For the diagnosis:
        self.first_fault: Fault | None = None  # before shrinking
        self.passed_sizes: list[Size] = []
        self.deepest_passed = 0
        watch(self.coverage, False)

    def run(self, batches: Iterable[list[Item]]) -> Fault | None:
        """The smallest fault, unless the budget is spent before there is any."""
        coverage, deadline, fault = self.coverage, self.began + self.budget.seconds, None
        most = self.budget.count or math.inf
        for batch in batches:
            fault = self.attempt(batch[: int(min(len(batch), most - coverage.cases))], deadline)
            if fault or coverage.cases >= most or monotonic() > deadline:
                break
        coverage.skipped = self.source.skipped
        coverage.missing_families = [f for f in self.source.families if f not in coverage.families]
        if not fault:
            coverage.seconds = monotonic() - self.began
        return fault

    def attempt(self, items: Sequence[Item], deadline: float = math.inf) -> Fault | None:
        for test in self.source.tests(items) if items else ():
            if (fault := self._judged(test, deadline)) or monotonic() > deadline:
                return fault
        return None

    def _judged(self, test: Test[Item], deadline: float) -> Fault | None:
        fault = self.judge.fault(test)
        self.coverage.seconds = monotonic() - self.began
        sizes = list(map(self.source.size, test.items))
        if fault:
            self.first_fault = fault
            self._watch(self.coverage, True)
            if not (fault := Shrinker(self.source, self.judge, fault, self.budget).smallest()):
                self._watch(self.coverage, False)
                return self._one_by_one(test.items, deadline)
        else:
            self.passed_sizes += sizes
            depths = (start.plies or 0 for trial in test.trials for start in trial.starts)
            self.deepest_passed = max([self.deepest_passed, *depths])
        self.coverage.add(test.trials, sizes, self.problem)
        return fault

    def _one_by_one(self, items: list[Item], deadline: float) -> Fault | None:
        """A solver that is too slow for a batch may still manage each case within its limit."""
        for item in sorted(items, key=self.source.cost, reverse=True):
            if (fault := self.attempt([item], deadline)) or monotonic() > deadline:
                return fault
        return None
