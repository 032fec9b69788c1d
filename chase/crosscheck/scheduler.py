"""The scheduler: it decides which stage goes next, has its tests solved, and keeps the deadline.

The next tests come from the stage that has used the least time, in the first of these groups that has one:

1. The stages that have not yet given what a pass needs of them.
2. The cheap stages, while a pass needs more cases.
3. All stages.

So a pass has its evidence as early as possible, and no stage can use up the time of the others. Without
--time, estimates take the place of the clock, so the order of the tests is the same on any machine.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import NamedTuple

from chase.crosscheck.budget import Budget
from chase.crosscheck.generators.generator import CaseGenerator
from chase.crosscheck.interruption import call_with_deadline
from chase.crosscheck.jobs import QueryJobs
from chase.crosscheck.oracle import Oracle, PendingSolutions
from chase.crosscheck.plan import StagePlanner
from chase.crosscheck.queries import GameLengths
from chase.crosscheck.stage import Chunk, Stage
from chase.crosscheck.testcase import TestCase
from chase.errors import LimitError, Outcome

# The estimated seconds of a chunk, of each of its tests, and of each unit of their work.
_CHUNK_COST = 0.05
_TEST_COST = 0.003
_WORK_COST = 3e-6


class Batch(NamedTuple):
    """The solved tests of one chunk."""

    stage: Stage
    tests: list[TestCase]
    incomplete_stages: list[str]  # what a pass still needs once a subject has run these and all earlier ones


class _RunningChunk(NamedTuple):
    stage: Stage
    chunk: Chunk
    jobs: PendingSolutions | QueryJobs[GameLengths | None]


class Scheduler:
    """Gives batches of distinct, solved tests. Its clock starts when it is made.

    A method that takes a deadline raises `out_of_time` there, whatever a test costs.
    """

    def __init__(self, generator: CaseGenerator, oracle: Oracle, budget: Budget) -> None:
        self.generator = generator
        self.oracle = replace(oracle, max_seconds=budget.seconds_per_test)
        self.budget = budget
        self._planner = StagePlanner(generator, oracle.rules, budget.seed)
        self.stages = self._planner.stages()
        self.skipped = 0  # tests that were too costly
        self._started = monotonic()
        self._run_seconds = defaultdict[object, float](float)  # by subject
        self._too_much_work = math.inf
        self._running: _RunningChunk | None = None

    def elapsed(self, subject: object = None) -> float:
        """Return the seconds that count against a subject: all but those in which other subjects ran."""
        others = sum(seconds for other, seconds in self._run_seconds.items() if other is not subject)
        return monotonic() - self._started - others

    def deadline(self, subject: object = None) -> float:
        """Return the moment at which a subject has had all of --time."""
        return monotonic() + self.budget.seconds - self.elapsed(subject)

    def record_run(self, subject: object, stage: Stage | None, seconds: float) -> None:
        """Charge the time of a subject's run to that subject, and to the stage whose tests it ran."""
        self._run_seconds[subject] += seconds
        if stage and self.budget.is_timed:
            stage.cost += seconds

    def remove_stage(self, name: str) -> None:
        self.stages = [stage for stage in self.stages if stage.name != name]

    def incomplete_stages(self) -> list[str]:
        """Describe the stages that have not yet given what a pass needs of them."""
        return [stage.description for stage in self.stages if not stage.is_complete]

    def next_batch(self, deadline: float, needs_more_cases: bool) -> Batch | None:
        """Return the next Batch of solved tests, which may be empty, or None if all tests are used up."""
        running = self._running or self._start_next_chunk(deadline, needs_more_cases)
        self._running = None
        if not running:
            return None
        tests = self._finish_chunk(running, deadline)
        batch = Batch(running.stage, tests, self.incomplete_stages())
        # The workers solve the next chunk while the subjects run this one.
        self._running = self._start_next_chunk(deadline, needs_more_cases)
        return batch

    def stop(self) -> None:
        """Cancel the chunk that the workers are solving ahead."""
        if self._running:
            self._running.jobs.cancel()
            self._running = None

    def solve_unscheduled(self, tests: Sequence[TestCase], deadline: float) -> list[TestCase]:
        """Solve those of the tests that are new. No stage will give them again."""
        new_tests = list(filter(self._planner.is_new, tests))
        outcomes = self._solved(self.oracle.start_solving(new_tests), deadline)
        pairs = zip(new_tests, outcomes, strict=True)
        return [solved for test, outcome in pairs for solved in self._distinct_tests(test, outcome)]

    def draw_from(self, stage: Stage, optional_chunks: int) -> Iterator[TestCase]:
        """Yield what a pass needs of one stage, and then some more chunks of its tests, with no deadline."""
        while not stage.has_ended and (stage.is_pending or optional_chunks):
            if not stage.is_pending:
                optional_chunks -= 1
            yield from self._finish_chunk(self._start_chunk(stage, math.inf), math.inf)

    def _start_next_chunk(self, deadline: float, needs_more_cases: bool) -> _RunningChunk | None:
        """Choose the source of tests (stage) that goes next, and start solving its next group of tests.

        Return None if no tests are left.
        """
        stages = [stage for stage in self.stages if stage.can_run]
        if all(stage.is_endless and not stage.is_pending for stage in stages):
            return None
        pending = [stage for stage in stages if stage.is_pending]
        cheap = [stage for stage in stages if stage.is_cheap and needs_more_cases]
        return self._start_chunk(min(pending or cheap or stages, key=lambda stage: stage.cost), deadline)

    def _start_chunk(self, stage: Stage, deadline: float) -> _RunningChunk:
        """Generate a stage's next tests, and hand them to the workers to solve."""
        started = monotonic()
        try:
            chunk = call_with_deadline(stage.next_chunk, self._step_deadline(deadline))
        except LimitError as error:
            self._abandon(stage, error, deadline)
            chunk = Chunk([])

        jobs: PendingSolutions | QueryJobs[GameLengths | None]
        if chunk.on_measured:
            jobs = self.oracle.start_measuring(chunk.tests)
        else:
            affordable = [test for test in chunk.tests if test.work < self._too_much_work]
            for _ in range(len(chunk.tests) - len(affordable)):
                self.skipped += 1
                stage.record_skipped()
            chunk = Chunk(affordable)
            jobs = self.oracle.start_solving(affordable)

        if self.budget.is_timed:
            stage.cost += monotonic() - started
        else:
            stage.cost += _CHUNK_COST + sum(_TEST_COST + _WORK_COST * test.work for test in chunk.tests)
        return _RunningChunk(stage, chunk, jobs)

    def _finish_chunk(self, running: _RunningChunk, deadline: float) -> list[TestCase]:
        """Wait for the workers to solve a chunk of tests, and return the solved tests.

        A chunk that only measures has none.
        """
        stage, chunk, jobs = running
        started, tests = monotonic(), []
        if isinstance(jobs, QueryJobs):
            assert chunk.on_measured
            chunk.on_measured([outcome.value for outcome in jobs.wait(deadline)])
        else:
            try:
                outcomes = self._solved(jobs, deadline)
            except LimitError as error:
                self._abandon(stage, error, deadline)
            else:
                for test, outcome in zip(chunk.tests, outcomes, strict=True):
                    tests += self._accept(stage, test, outcome)
        if self.budget.is_timed:
            stage.cost += monotonic() - started
        return tests

    def _solved(self, pending: PendingSolutions, deadline: float) -> list[Outcome[list[TestCase]]]:
        """Wait for clingo, and then let the problem's own code write the tests and their answers."""
        pending.wait(deadline)
        step_deadline = self._step_deadline(deadline)
        return call_with_deadline(partial(pending.solved_tests, step_deadline), step_deadline)

    def _accept(self, stage: Stage, test: TestCase, outcome: Outcome[list[TestCase]]) -> list[TestCase]:
        """Update the counts after one generated graph or input is solved, and return its new tests.

        In a timed search, a test that hit a limit is skipped, unless it is tiny.
        """
        # A limit on a tiny graph is a mistake in the rules, such as a runaway, and is reported as that.
        if isinstance(outcome.error, LimitError) and self.budget.is_timed and not test.is_tiny:
            self.skipped += 1
            self._too_much_work = min(self._too_much_work, test.work)
            stage.record_skipped()
            return []
        tests = self._distinct_tests(test, outcome)
        stage.record_solved(len(tests))
        return tests

    def _distinct_tests(self, test: TestCase, outcome: Outcome[list[TestCase]]) -> list[TestCase]:
        """Return the new solved tests made from ``test``: one for each chosen pair of starts, if it had none.

        An error in solving it is raised.
        """
        # The generator does not know which starts the rules allow, so an illegal one is no fault.
        if test.graph and outcome.code == "illegal start":
            return []
        tests = self.oracle.session.unwrap(outcome)
        if test.needs_starts:
            # Different graphs can have the same text, once they are renamed or their edges are sorted.
            return [solved for solved in tests if not solved.text or self._planner.is_new(solved)]
        return tests

    def _step_deadline(self, deadline: float) -> float:
        """Return the deadline for one call of the problem's own code that starts now."""
        return min(deadline, self.budget.deadline_after(self.budget.seconds_per_test))

    def _abandon(self, stage: Stage, error: LimitError, deadline: float) -> None:
        """End a stage whose chunk met a limit, or raise the error if the whole search must end."""
        if not self.budget.is_timed or monotonic() >= deadline:
            raise error
        self.skipped += 1
        stage.abandon()
