"""A solver as the subject of a search: give it tests, and judge how each run ends."""

import math
from collections.abc import Sequence
from time import monotonic

from chase.crosscheck import problem_text
from chase.crosscheck.interruption import until_out_of_time
from chase.crosscheck.solver.compare_output import find_mismatch
from chase.crosscheck.solver.pasted import HARNESS_MARK, HARNESS_STATUS
from chase.crosscheck.solver.runner import Run, SolverUnderTest
from chase.crosscheck.subject import BatchResult, FailedRun, FailureKind
from chase.crosscheck.testcase import Size, TestCase
from chase.errors import InputError
from chase.problems.problem import Problem
from chase.workers.exit_status import describe_exit_status
from chase.workers.pool import out_of_time

# A run may go on for this long after the search's deadline. Otherwise a late hang would go unnoticed.
_GRACE_SECONDS = 5
_REPEATED_TESTS = 3


class SolverSubject:
    """See Subject for `can_join`, `try_batch` and `run`."""

    def __init__(self, solver: SolverUnderTest, problem: Problem, repeats_small_tests: bool = False) -> None:
        """With ``repeats_small_tests``, each batch ends with some of the first tests again.

        State that is left over between cases often shows only when a small case follows a large one.
        """
        self.name = solver.name
        self.can_join = problem_text.can_join(problem)
        # What the solver got right in `try_batch`, which is evidence for a diagnosis.
        self.passed_sizes: list[Size] = []
        self.longest_passed_game = 0
        self._solver = solver
        self._problem = problem
        self._repeats_small_tests = repeats_small_tests and self.can_join
        self._small_tests: list[TestCase] = []
        self._quickest_seconds: float | None = None  # of any run, which is mostly the solver's start-up
        self._extra_seconds_per_test = 0.0  # in a run of several tests, once the solver has proved slow

    def divide_into_runs(self, tests: Sequence[TestCase]) -> list[Sequence[TestCase]]:
        """Return the tests of each run that it takes to try them all."""
        if self.can_join and tests:
            return [tests]
        return [[test] for test in tests]

    def try_batch(self, tests: Sequence[TestCase], deadline: float) -> BatchResult:
        """Run the program under test on the tests, and return which were tried and any failure.

        It stops at the first failure, or when the deadline passes.
        """
        tried: list[TestCase] = []
        for new_tests in self.divide_into_runs(tests):
            if monotonic() >= deadline:
                return BatchResult(tried, is_cut_short=True)
            has_ended, failure = False, None
            with until_out_of_time():
                failure = self._run_and_confirm_timeout(
                    [*new_tests, *self._small_tests], deadline + _GRACE_SECONDS
                )
                has_ended = True
            if not has_ended:
                question = "the result of a slow run that had not ended by the deadline"
                return BatchResult(tried, is_cut_short=True, open_question=question)
            tried += new_tests
            if failure:
                return BatchResult(tried, failure)
            self._record_passed(new_tests)
        return BatchResult(tried)

    def run(
        self, tests: Sequence[TestCase], deadline: float = math.inf, hurry: bool = False
    ) -> FailedRun | None:
        """Run the program under test once on these tests, and return how it failed, or None if it passed."""
        text = problem_text.joined_text(self._problem, tests)
        limit = self._time_limit(tests, hurry)
        seconds_left = deadline - monotonic()
        run = self._solver.run(text, min(limit, seconds_left), self._harness_environment(text, tests))
        if run.stopped_for == "time" and seconds_left < limit:
            raise out_of_time()
        if run.status == HARNESS_STATUS and HARNESS_MARK in run.errors:
            cause = run.errors.rpartition(HARNESS_MARK)[2].strip()
            raise InputError(f"{self.name}: chase cannot call this solution: {cause}")
        if run.stopped_for != "time":
            self._quickest_seconds = min(self._quickest_seconds or run.seconds, run.seconds)

        if abnormal_end := self._abnormal_end(run, limit):
            kind, detail = abnormal_end
            return FailedRun(tests, kind, detail, output=run.output, errors=run.errors, status=run.status)
        is_solved = all(test.expected for test in tests)
        if is_solved and (mismatch := find_mismatch(self._problem, tests, run.output)):
            kind, detail, wrong_answers = mismatch
            return FailedRun(tests, kind, detail, wrong_answers, output=run.output, errors=run.errors)
        return None

    def _run_and_confirm_timeout(self, tests: Sequence[TestCase], deadline: float) -> FailedRun | None:
        """Run the program on the tests and return any failure, rechecking a time-out of several tests.

        The time limit is for one case. So after such a time-out each test is run alone, and then all
        together again, with twice the time that they needed alone on top of the limit.
        """
        failure = self.run(tests, deadline)
        if not failure or failure.kind != "time-out" or len(tests) == 1:
            return failure
        started = monotonic()
        for test in sorted(tests, key=lambda test: test.work, reverse=True):
            if failure_alone := self.run([test], deadline):
                return failure_alone
        mean_seconds = (monotonic() - started) / len(tests)
        self._extra_seconds_per_test = max(self._extra_seconds_per_test, 2 * mean_seconds)
        return self.run(tests, deadline)

    def _record_passed(self, tests: Sequence[TestCase]) -> None:
        self.passed_sizes += [test.size for test in tests]
        self.longest_passed_game = max(self.longest_passed_game, *(test.longest_game for test in tests))
        if self._repeats_small_tests and not self._small_tests:
            self._small_tests = list(tests[:_REPEATED_TESTS])

    def _time_limit(self, tests: Sequence[TestCase], hurry: bool) -> float:
        """Return the seconds that one run of these tests may take."""
        limit = self._solver.settings.seconds * max(1, sum(map(self._share_of_largest_case, tests)))
        if len(tests) > 1:
            limit += self._extra_seconds_per_test * len(tests)
        if hurry:
            limit = min(limit, 0.2 + 3 * (self._quickest_seconds or 0.25))
        return limit

    def _share_of_largest_case(self, test: TestCase) -> float:
        """Return a test's size as a fraction of the largest that the problem allows."""
        problem = self._problem
        max_n = problem.vertices[1]
        if problem.generate:
            return (test.size.n or max_n) / max_n
        max_edges = problem.edges[1] * (2 if problem.undirected else 1)
        return min(1, test.work / (max_n * (max_n + max_edges)))

    def _harness_environment(self, text: str, tests: Sequence[TestCase]) -> dict[str, str]:
        """Return the environment variables for the wrapper that calls a LeetCode-style `class Solution`."""
        problem = self._problem
        if not problem.method:
            return {}
        line_count = sum(1 for line in text.split("\n") if line.strip())
        case_count = sum(len(test.instances) for test in tests)
        argument_count, left_over = divmod(line_count, case_count)
        if self._solver.is_pasted and (left_over or not argument_count):
            raise InputError(
                f"the problem's input has {line_count} lines for {case_count} cases, "
                f"but each case needs one line for each argument of {problem.method}"
            )
        return {"CHASE_ARGUMENTS": str(argument_count), "CHASE_ANSWERS": " ".join(problem.answers.values())}

    def _abnormal_end(self, run: Run, limit: float) -> tuple[FailureKind, str] | None:
        """Return the failure's kind and description if the run crashed or hit a limit, and otherwise None."""
        if run.stopped_for == "time":
            return "time-out", f"it was stopped after {limit:.3g} s (--timeout sets the limit)"
        if run.stopped_for == "memory":
            mebibytes = self._solver.settings.mebibytes
            return "memory limit", f"it needs more than {mebibytes:,} MiB (--solver-memory sets the limit)"
        if run.stopped_for == "output":
            max_output = f"{run.max_output_bytes / 2**20:.1f} MiB"
            return "malformed output", f"it floods its output, past the output limit of {max_output}"
        if run.status:
            return "crash", f"it {describe_exit_status(run.status)}"
        return None
