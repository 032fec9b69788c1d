"""Test solvers against clingo's answers, on generated cases or on the user's own."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from time import monotonic

from chase.crosscheck import preconditions
from chase.crosscheck.budget import Budget
from chase.crosscheck.coverage import Coverage, ProgressCallback
from chase.crosscheck.failure import Failure, Investigation
from chase.crosscheck.generators.factory import generator_for, with_required_vertices
from chase.crosscheck.oracle import Oracle
from chase.crosscheck.scheduler import Scheduler
from chase.crosscheck.search import Search
from chase.crosscheck.solver.runner import SolverUnderTest, prepare
from chase.crosscheck.solver.settings import SolverSettings
from chase.crosscheck.solver.subject import SolverSubject
from chase.crosscheck.subject import FailedRun, FailureKind
from chase.crosscheck.testcase import TestCase
from chase.crosscheck.user_cases import solve_user_cases
from chase.errors import InputError
from chase.instance import Instance
from chase.session import Session
from chase.text import FileName


@dataclass(frozen=True)
class CheckReport:
    """The result of checking one solver. Exactly one of `passed`, `inconclusive` and `failure` is set.

    Attributes:
        solver: The solver's file name or command.
        coverage: What was tried. ``str(coverage)`` gives a summary, and its `unreached` lists what an
            inconclusive check still needs.
        failure: How the solver failed and on which input, or None if it did not fail.
        tests: For each of the user's own files, the kind of failure on it, or None if there was none.
    """

    solver: str
    coverage: Coverage
    failure: Failure | None
    tests: dict[str, FailureKind | None] = field(default_factory=dict)

    @property
    def inconclusive(self) -> bool:
        """Whether the solver did not fail, but too little was tried to say that it passed."""
        return self.failure is None and bool(self.coverage.unreached)

    @property
    def passed(self) -> bool:
        """Whether the solver was right on all of the user's cases, or on enough generated ones."""
        return self.failure is None and not self.inconclusive


@dataclass
class SolverResult:
    """How one solver has done so far."""

    subject: SolverSubject
    coverage: Coverage
    failures_by_file: dict[str, FailureKind | None] = field(default_factory=dict)
    investigation: Investigation | None = None  # of its first failure

    def investigate(self, on_progress: ProgressCallback = lambda *_: None) -> None:
        """Shrink, explain and diagnose the solver's first failure, if it has one."""
        if self.investigation:
            on_progress(self.coverage, True)
            self.investigation.run()

    def report(self) -> CheckReport:
        failure = self.investigation.failure() if self.investigation else None
        return CheckReport(self.subject.name, self.coverage, failure, self.failures_by_file)


class Check:
    """Tests several solvers on the same cases, each of which is solved only once.

    Call `try_generated_cases`, or `try_file` for each file. Then `results` has an entry for each solver,
    even if Ctrl-C came first.
    """

    def __init__(
        self, session: Session, solvers: Sequence[SolverUnderTest], budget: Budget, has_user_cases: bool
    ) -> None:
        # A constant may be meant for the user's files alone.
        rules = session.rules.with_applicable_settings() if has_user_cases else session.rules
        problem = with_required_vertices(session.problem, rules)
        self.oracle = Oracle(session, problem, rules)
        self.results = [
            SolverResult(
                SolverSubject(solver, problem, repeats_small_tests=not has_user_cases),
                Coverage.empty(problem, seed=None),
            )
            for solver in solvers
        ]
        self._generator = generator_for(problem, budget.beyond_spec)
        self._budget = budget

    def try_generated_cases(self, on_progress: ProgressCallback = lambda *_: None) -> None:
        """Run each program under test on generated tests until it fails or the time or count runs out."""
        scheduler = Scheduler(self._generator, self.oracle, self._budget)
        preconditions.validate_generator(self._generator, self.oracle, scheduler.deadline())
        search = Search(scheduler, [result.subject for result in self.results])
        for result, state in zip(self.results, search.states, strict=True):
            result.coverage = state.coverage
        on_progress(self.results[0].coverage, False)
        try:
            search.run()
        finally:
            for result, state in zip(self.results, search.states, strict=True):
                self._record_failure(result, state.failure)
        for result in self.results:
            if not result.investigation and not result.coverage.unreached:
                preconditions.validate_answers_vary(result.coverage)

    def try_file(self, name: str, tests: Sequence[TestCase]) -> None:
        """Run each program under test on the tests from one user's file, which already have their answers."""
        for result in self.results:
            started = monotonic()
            batch_result = result.subject.try_batch(tests, math.inf)
            result.coverage.add(batch_result.tried, self.oracle.problem)
            result.coverage.seconds += monotonic() - started
            result.failures_by_file[name] = batch_result.failure.kind if batch_result.failure else None
            self._record_failure(result, batch_result.failure)

    def _record_failure(self, result: SolverResult, failed: FailedRun | None) -> None:
        """Keep a failed run for investigation, if it is the solver's first."""
        if failed and not result.investigation:
            result.investigation = Investigation(
                failed, result.subject, self._generator, self.oracle, self._budget
            )


def check_solver(
    session: Session,
    solver: FileName | Sequence[str],
    budget: Budget,
    settings: SolverSettings,
    cases: Iterable[Instance] | None,
) -> CheckReport:
    """Build a program, test it on ``cases`` or generated tests, shrink any failure, and return a report.

    Only the first failure is shrunk.
    """
    with prepare(solver, settings, session.problem.method) as prepared:
        check = Check(session, [prepared], budget, has_user_cases=cases is not None)
        if cases is None:
            check.try_generated_cases()
        elif instances := list(session.validated_cases(cases)):
            check.try_file("cases", solve_user_cases(check.oracle, instances))
        else:
            raise InputError("cases is empty, so a pass would mean nothing")
        (result,) = check.results
        result.investigate()
        return result.report()
