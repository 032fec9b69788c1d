"""The one loop of check and compare, and what it takes to pass.

Several subjects go through the same batches side by side, so each test is solved only once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import monotonic

from chase.crosscheck.coverage import Coverage
from chase.crosscheck.interruption import until_out_of_time
from chase.crosscheck.plan import MIN_CASES
from chase.crosscheck.scheduler import Scheduler
from chase.crosscheck.stage import Stage
from chase.crosscheck.subject import FailedRun, Subject
from chase.crosscheck.testcase import TestCase

# Under --where, a subject may reject every test. Then --count alone would never end the search.
_MAX_REJECTED_BATCHES = 100


@dataclass(eq=False)
class SubjectState:
    """How far one subject has come in a search."""

    subject: Subject
    coverage: Coverage
    incomplete_stages: list[str]
    failure: FailedRun | None = None
    open_question: str | None = None
    skipped: int = 0  # tests that were solved, but too costly for this subject
    stages_with_skips: list[str] = field(default_factory=list)  # where a pass needed such a test
    rejected_batches: int = 0  # in a row
    is_stopped: bool = False


class Search:
    """Runs subjects on a scheduler's tests, each until it fails or has used up its budget."""

    def __init__(self, scheduler: Scheduler, subjects: Sequence[Subject]) -> None:
        self._scheduler = scheduler
        self._budget = scheduler.budget
        generator = scheduler.generator
        self._problem = generator.problem
        self.states = [
            SubjectState(
                subject,
                Coverage.empty(self._problem, self._budget.seed, generator.size_classes.values()),
                scheduler.incomplete_stages(),
            )
            for subject in subjects
        ]

    def run(self) -> None:
        """Test each program or rule set until it fails or runs out of budget, and record what was tried."""
        try:
            with until_out_of_time():
                while active := [state for state in self.states if not state.is_stopped]:
                    self._try_next_batch(active)
        finally:
            self.stop()
        for state in self.states:
            if not state.failure:
                state.coverage.unreached = self._missing_evidence(state)
                state.coverage.advice = self._advice(state) if state.coverage.unreached else ""

    def stop(self) -> None:
        """Stop the scheduler and every subject."""
        self._scheduler.stop()
        for state in self.states:
            self._stop(state)

    def try_tests(self, state: SubjectState, tests: Sequence[TestCase], stage: Stage | None = None) -> bool:
        """Run one program or rule set on tests with known answers, as far as its budget goes.

        Return whether it passed them all.
        """
        allowed = tests
        if self._budget.count:
            allowed = tests[: self._budget.count - state.coverage.cases]
        started = monotonic()
        result = state.subject.try_batch(allowed, self._scheduler.deadline(state.subject))
        self._scheduler.record_run(state.subject, stage, monotonic() - started)

        state.coverage.add(result.tried, self._problem)
        state.failure, state.open_question = result.failure, result.open_question
        state.skipped += result.skipped
        if result.skipped and stage and stage.description in state.incomplete_stages:
            state.stages_with_skips.append(stage.description)
        if tests and not self._budget.is_timed:
            state.rejected_batches = 0 if result.tried else state.rejected_batches + 1
        if result.failure or result.is_cut_short or self._is_budget_spent(state):
            self._stop(state)
        return len(allowed) == len(tests) and not result.failure and not result.is_cut_short

    def _try_next_batch(self, active: Sequence[SubjectState]) -> None:
        """Run each active program or rule set on the next batch of tests, or stop them if there is none."""
        deadline = max(self._scheduler.deadline(state.subject) for state in active)
        needs_more_cases = any(state.coverage.cases < MIN_CASES for state in active)
        batch = self._scheduler.next_batch(deadline, needs_more_cases)
        for state in active:
            if batch is None:
                state.coverage.is_exhaustive = not self._scheduler.skipped and not state.skipped
                state.incomplete_stages = self._scheduler.incomplete_stages()
                self._stop(state)
                continue
            has_passed_all = self.try_tests(state, batch.tests, batch.stage)
            # A stage counts for a subject only once that subject has run all of its required tests.
            if has_passed_all:
                state.incomplete_stages = batch.incomplete_stages

    def _is_budget_spent(self, state: SubjectState) -> bool:
        if self._budget.count and state.coverage.cases >= self._budget.count:
            return True
        if state.rejected_batches >= _MAX_REJECTED_BATCHES:
            return True
        return self._scheduler.elapsed(state.subject) >= self._budget.seconds

    def _stop(self, state: SubjectState) -> None:
        """Stop testing one program or rule set, and complete the record of what it was tried on."""
        if state.is_stopped:
            return
        state.is_stopped = True
        coverage = state.coverage
        coverage.seconds = self._scheduler.elapsed(state.subject)
        coverage.skipped = self._scheduler.skipped + state.skipped
        families = self._scheduler.generator.families
        coverage.missing_families = [family for family in families if family not in coverage.families]

    def _missing_evidence(self, state: SubjectState) -> list[str]:
        """Describe the tests that a program or rule set must still pass before the result is "passed"."""
        coverage = state.coverage
        missing = list(dict.fromkeys(state.incomplete_stages + state.stages_with_skips))
        if not coverage.cases or (coverage.cases < MIN_CASES and not coverage.is_exhaustive):
            missing.insert(0, f"{MIN_CASES:,} cases")
        # A stage at the limits may have run without giving a legal case of the full size.
        for stage in self._scheduler.stages:
            if stage.name == "limits" and stage.description not in missing:
                missing += coverage.unreached_limits(self._problem)
        if state.open_question:
            missing.append(state.open_question)
        return missing

    def _advice(self, state: SubjectState) -> str:
        """Return a sentence on what the user can do when no test failed, but too little was tried."""
        coverage, stages = state.coverage, self._scheduler.stages
        has_enough_cases = coverage.cases >= MIN_CASES or coverage.is_exhaustive
        if has_enough_cases and not state.open_question and not coverage.skipped:
            if not state.incomplete_stages:
                return "Give the problem's file a `worst` that yields legal cases of that size."
            if all(stage.has_ended for stage in stages if stage.description in state.incomplete_stages):
                return "chase's graphs of that size are not legal, so give the problem's file a `generate`."
        if self._budget.count and coverage.cases >= self._budget.count and not coverage.skipped:
            return "Allow more with a larger --count."
        return "Allow more with a longer --time, or give a --problem file a smaller `vertices`."
