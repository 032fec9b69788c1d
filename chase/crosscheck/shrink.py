"""Make a failure smaller, by passes that repeat until none of them helps or the budget is spent.

This file drops whole tests from a run, and drives the generator's passes that make one test smaller. It
solves and runs several candidates at a time, since that costs little more than one, and keeps the first of
them that still fails in the same way.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from time import monotonic

from chase.crosscheck.budget import Budget
from chase.crosscheck.generators.generator import CaseGenerator, Edit, ShrinkPass, spans_to_drop, without
from chase.crosscheck.jobs import is_solved_in_groups
from chase.crosscheck.oracle import Oracle
from chase.crosscheck.subject import FailedRun, Subject
from chase.crosscheck.testcase import MAX_TINY_VERTICES, TestCase
from chase.errors import capture, warn

MAX_SHRINK_SECONDS = 15
# If the clock must not matter, a number of attempts takes its place. A large test counts as several.
_MAX_ATTEMPTS = 1200
_SIZE_PER_ATTEMPT = 5
_CHARACTERS_PER_ATTEMPT = 2000  # of a test that need not be solved
_REJECTED_EDIT_COST = 0.02

_CANDIDATES_IF_GROUPED = 16
_CANDIDATES = 2
_EVERY_START_UP_TO = 20  # vertices


class Shrinker:
    """Shrinks one failed run. `smallest_failure` may be called at any time, even after Ctrl-C."""

    def __init__(
        self, failure: FailedRun, subject: Subject, generator: CaseGenerator, oracle: Oracle, budget: Budget
    ) -> None:
        self._original = self._failure = failure
        self._subject = subject
        self._generator = generator
        problem = generator.problem
        needs_a_run_per_start = not subject.can_join and not problem.asks
        self._is_each_start_costly = needs_a_run_per_start or oracle.rules.reads_starts
        has_few_starts = self._is_each_start_costly or problem.starts
        self._oracle = replace(
            oracle,
            max_seconds=math.inf,
            with_plies=False,
            every_start_up_to=MAX_TINY_VERTICES if has_few_starts else _EVERY_START_UP_TO,
        )
        # A crash, a time-out or too much memory can be seen without the right answers.
        self._needs_answers = failure.kind in ("wrong answer", "malformed output")
        self._deadline = budget.deadline_after(MAX_SHRINK_SECONDS)
        self._attempts_left = math.inf if budget.is_timed else _MAX_ATTEMPTS
        self._tried = {_key(failure.tests)}
        self._has_warned = False
        self._is_confirmed = failure.kind != "time-out"

    def shrink(self) -> None:
        """Make the failing input smaller, until no further edit helps or the budget is spent."""
        self._try_wrong_tests_alone()
        while self._has_budget():
            before = self._failure
            self._drop_tests()
            self._run_passes(last_resort=False)
            if self._failure is before:
                self._run_passes(last_resort=True)
            if self._failure is before:
                break
        if not self._is_confirmed and self._failure is not self._original:
            # The runs so far were cut short, so only a run under the full limit shows a real time-out.
            self._failure = self._subject.run(self._failure.tests, math.inf) or self._original
            self._is_confirmed = True

    def smallest_failure(self) -> FailedRun:
        """Return the smallest failing run found so far, with the expected answers of its tests filled in."""
        if not self._is_confirmed:
            return self._original
        if all(test.expected for test in self._failure.tests):
            return self._failure
        solved = capture(self._oracle.solve_all, self._failure.tests).value
        return replace(self._failure, tests=solved) if solved else self._original

    def _has_budget(self) -> bool:
        return self._attempts_left > 0 and monotonic() < self._deadline

    def _try_wrong_tests_alone(self) -> None:
        """Try to cut the failing run down to its smallest wrongly answered test.

        If that test alone does not fail, try dropping every test after the first wrongly answered one.
        """
        tests, wrong = self._failure.tests, self._failure.wrong_tests
        if wrong:
            smallest = min((tests[index] for index in wrong), key=lambda test: (test.work, len(test.text)))
            if not self._try_run([smallest]):
                self._try_run(tests[: wrong[0] + 1])

    def _drop_tests(self) -> None:
        """Remove as many tests from the failing run as it can do without."""
        position = 0
        while self._has_budget():
            span = next(islice(spans_to_drop(len(self._failure.tests)), position, None), None)
            if span is None:
                return
            remaining = without(self._failure.tests, span)
            # After a removal, the same position is tried again in the shorter list.
            if not (remaining and self._try_run(remaining)):
                position += 1

    def _run_passes(self, last_resort: bool) -> None:
        """Try to make each test of the failing run smaller, with each of the generator's kinds of edit.

        ``last_resort`` selects the passes that are kept for when nothing else helps, or else the others.
        """
        may_vary_starts = self._failure.kind == "wrong answer" and len(self._failure.tests) == 1
        for index in reversed(range(len(self._failure.tests))):
            test = self._failure.tests[index]
            for shrink_pass in self._generator.shrink_passes(test, self._is_each_start_costly):
                is_allowed = may_vary_starts or not shrink_pass.varies_starts
                if is_allowed and shrink_pass.is_last_resort == last_resort:
                    self._run_pass(shrink_pass, index)

    def _run_pass(self, shrink_pass: ShrinkPass, index: int) -> None:
        """Try each edit of one test. After one helps, go on from that place among the new test's edits."""
        position: int | None = 0
        while position is not None:
            edits = islice(enumerate(shrink_pass.edits(self._failure.tests[index])), position, None)
            position = self._first_helpful(edits, index)

    def _first_helpful(self, edits: Iterator[tuple[int, Edit]], index: int) -> int | None:
        """Keep the first edit of test ``index`` that leaves the run failing, and return the edit's number.

        Return None if no edit helps.
        """
        candidates = self._new_candidates(edits, index)
        while chunk := list(islice(candidates, self._candidates_at_a_time(index))):
            numbers, tests = zip(*chunk, strict=True)
            helpful = capture(self._first_failing, tests, index).value
            for test in tests if helpful is None else tests[: helpful + 1]:
                self._record_attempt(self._with_test(index, test))
            if helpful is not None:
                return int(numbers[helpful])
        return None

    def _new_candidates(
        self, edits: Iterator[tuple[int, Edit]], index: int
    ) -> Iterator[tuple[int, TestCase]]:
        """Yield (edit number, smaller test) for each edit that gives a legal test that is not yet tried."""
        yielded = set()
        for number, edit in edits:
            if not self._has_budget():
                return
            # A smaller test may be outside what the problem's own code accepts.
            outcome = capture(edit)
            if outcome.code == "unfaithful write" and not self._has_warned:
                self._has_warned = True
                warn(f"some smaller cases could not be tried: {outcome.error}")
            key = outcome.value and _key(self._with_test(index, outcome.value))
            if outcome.value and key not in self._tried and key not in yielded:
                yielded.add(key)
                yield number, outcome.value
            else:
                self._attempts_left -= _REJECTED_EDIT_COST

    def _candidates_at_a_time(self, index: int) -> int:
        if not self._needs_answers:
            return 1
        instances = self._failure.tests[index].instances
        is_grouped = len(instances) == 1 and is_solved_in_groups(instances[0], self._oracle.rules)
        return _CANDIDATES_IF_GROUPED if is_grouped else _CANDIDATES

    def _first_failing(self, candidates: Sequence[TestCase], index: int) -> int | None:
        """Replace test ``index`` by the first candidate with which the run still fails.

        Return that candidate's index in ``candidates``, or None if there is none.
        """
        options = list(enumerate(candidates))
        if self._needs_answers:
            outcomes = self._oracle.solve(candidates, self._deadline)
            options = [
                (owner, test) for owner, outcome in enumerate(outcomes) for test in outcome.value or ()
            ]
        is_alone = len(self._failure.tests) == 1
        if is_alone and self._subject.can_join and self._failure.kind == "wrong answer":
            return self._first_failing_in_one_run(options)
        for owner, test in options:
            if self._try_run(self._with_test(index, test), counts_as_attempt=False):
                return owner
        return None

    def _first_failing_in_one_run(self, options: list[tuple[int, TestCase]]) -> int | None:
        """Run several smaller tests together, and keep the first wrong one that also fails by itself.

        Each option pairs a candidate's index with a test. Return the index of the kept one, or None.
        """
        if not options or not self._has_budget():
            return None
        if len(options) == 1:
            owner, test = options[0]
            return owner if self._try_run([test], counts_as_attempt=False) else None
        failure = self._subject.run([test for _, test in options], self._deadline)
        if not failure:
            return None
        if failure.wrong_tests:
            first_wrong = failure.wrong_tests[0]
            parts = [options[first_wrong : first_wrong + 1], options[first_wrong + 1 :]]
        else:
            # The run failed in another way, which says nothing about its answers.
            parts = [options[: len(options) // 2], options[len(options) // 2 :]]
        self._attempts_left -= 1
        owner_or_none = self._first_failing_in_one_run(parts[0])
        return self._first_failing_in_one_run(parts[1]) if owner_or_none is None else owner_or_none

    def _try_run(self, tests: Sequence[TestCase], counts_as_attempt: bool = True) -> bool:
        """Run the tests, and keep them if they fail like the original. Return whether they did."""
        if _key(tests) in self._tried or not self._has_budget():
            return False
        if counts_as_attempt:
            self._record_attempt(tests)
        self._tried.add(_key(tests))
        hurry = self._original.kind == "time-out"
        failure = capture(self._subject.run, tests, math.inf if hurry else self._deadline, hurry).value
        if not failure or not failure.is_like(self._original):
            return False
        self._failure = failure
        return True

    def _record_attempt(self, tests: Sequence[TestCase]) -> None:
        """Remember that these tests were tried, and count the attempt against the budget for shrinking."""
        self._tried.add(_key(tests))
        if self._needs_answers or self._original.kind == "time-out":
            cost = max(test.size.n or 0 for test in tests) / _SIZE_PER_ATTEMPT
        else:
            cost = sum(len(test.text) for test in tests) / _CHARACTERS_PER_ATTEMPT
        self._attempts_left -= max(1, cost)

    def _with_test(self, index: int, test: TestCase) -> list[TestCase]:
        """Return the failing run with one of its tests replaced."""
        tests = list(self._failure.tests)
        tests[index] = test
        return tests


def _key(tests: Sequence[TestCase]) -> int:
    return hash(tuple(test.key for test in tests))
