"""The same cases under two sets of rules."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from time import monotonic

from chase.crosscheck.budget import Budget, patience
from chase.crosscheck.coverage import Coverage
from chase.crosscheck.graphs.boards import LARGEST_TINY
from chase.crosscheck.kind import Item, ProblemKind
from chase.crosscheck.trials import Oracle, Trial
from chase.errors import LimitError, attempt
from chase.finding.target import Target
from chase.instance import Instance, for_worker
from chase.rules import conditions
from chase.session import Session


class Sides:
    def __init__(self, session: Session, target: Target, budget: Budget, coverage: Coverage) -> None:
        self.session, self.target, self.budget, self.coverage = session, target, budget, coverage
        self.began = monotonic()
        self._patience = patience(budget.seconds, session.options.timeout)
        self._oracles = [Oracle(session, rules, self._patience) for rules in target.sides]
        self._are_met = lru_cache(maxsize=64)(self._ask_conditions)

    def has_budget(self) -> bool:
        has_time = monotonic() < self.began + self.budget.seconds
        return has_time and self.coverage.cases < (self.budget.count or math.inf)

    def solved(self, cases: Sequence[Instance], side: int = 0) -> list[Trial | None]:
        """None for a start that these rules veto and, in a timed search, for a case that is too costly."""
        oracle, trials = self._oracles[side], list[Trial | None]()
        for case, found in oracle.stream.answers(cases):
            is_costly = isinstance(found.error, LimitError) and len(case.nodes) > LARGEST_TINY
            is_skipped = is_costly and self.budget.seconds < math.inf
            self.coverage.skipped += is_skipped
            trials.append(None if is_skipped or found.code == "illegal start" else oracle.trial(case, found))
        return trials

    def paired(self, trials: Sequence[Trial]) -> Iterator[tuple[Trial, Trial]]:
        """Each with the second side's."""
        theirs = self.solved([trial.case for trial in trials], 1)
        return ((ours, other) for ours, other in zip(trials, theirs, strict=True) if other)

    def differ(self, ours: Trial, theirs: Trial) -> bool:
        return ours.answers(self.session.problem) != theirs.answers(self.session.problem)

    def first_differing(
        self, kind: ProblemKind[Item], items: Sequence[Item], is_counted: bool = False
    ) -> Item | None:
        """Of the items that meet the conditions."""
        if is_counted and self.budget.count:
            items = items[: self.budget.count - self.coverage.cases]
        owned = [
            (item, trial)
            for item in items
            for trial in kind.trials(item)
            if self.meets_conditions(trial.case)
        ]
        theirs = self.solved([trial.case for _, trial in owned], 1)
        for (item, ours), other in zip(owned, theirs, strict=True):
            if other and is_counted:
                self.coverage.add([ours], [kind.size(item)], kind.problem)
            if other and self.differ(ours, other):
                return item
        return None

    def meets_conditions(self, case: Instance) -> bool:
        return not self.target.conditions or self._are_met(for_worker(case.starting_at(None, None)))

    def _ask_conditions(self, graph: Instance) -> bool:
        pool, where = self.session.pool, graph.origin.where
        met = attempt(
            pool.call, conditions.are_met, self.target.conditions, graph, where=where, seconds=self._patience
        )
        if isinstance(met.error, LimitError) and len(graph.nodes) > LARGEST_TINY:
            self.coverage.skipped += 1
            return False
        return bool(met.get())
