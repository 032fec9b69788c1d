"""From a solver's failed run to the failure that is reported: shrink it, explain it and diagnose it."""

from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

from chase.crosscheck import problem_text
from chase.crosscheck.budget import Budget
from chase.crosscheck.generators.generator import CaseGenerator
from chase.crosscheck.oracle import Oracle
from chase.crosscheck.shrink import Shrinker
from chase.crosscheck.solver.diagnose import Diagnoser
from chase.crosscheck.solver.subject import SolverSubject
from chase.crosscheck.solver.wrong_start import case_to_explain
from chase.crosscheck.subject import FailedRun, FailureKind
from chase.errors import LimitError
from chase.explanation.play import Explanation, explain
from chase.instance import Instance


@dataclass(frozen=True, kw_only=True)
class Failure:
    """The smallest input that was found on which a solver fails.

    Attributes:
        kind: "wrong answer", "malformed output", "crash", "time-out" or "memory limit".
        detail: What went wrong, in a sentence.
        input: The exact text that the solver got.
        cases: The cases in that text. There are several only if the failure needs them all.
        size: The input's size in the problem's own terms, such as "n = 4, m = 5".
        expected: The right answers, in the problem's words.
        expected_output: What a right solver prints.
        output: What the solver printed.
        errors: The end of the solver's standard error.
        broken: A sentence for each of the problem's constraints that the input breaks.
        diagnoses: Guesses at the bug, each supported by an experiment. There may be none.
        explanation: The game that was answered wrongly, or after a crash or the like the last game of the
            input. It is None if that game is too large, or if chase cannot tell which game it is.
        shrink_seconds: How long shrinking took.
    """

    kind: FailureKind
    detail: str
    input: str
    cases: list[Instance]
    size: str
    expected: list[str]
    expected_output: str
    output: str
    errors: str
    broken: list[str] = field(default_factory=list)
    diagnoses: list[str] = field(default_factory=list)
    explanation: Explanation | None = None
    shrink_seconds: float = 0


class Investigation:
    """Works on one failed run. `failure` gives the result so far at any time, even after Ctrl-C."""

    def __init__(
        self,
        failed: FailedRun,
        subject: SolverSubject,
        generator: CaseGenerator,
        oracle: Oracle,
        budget: Budget,
    ) -> None:
        self._original = failed
        self._subject = subject
        self._generator = generator
        self._oracle = oracle
        self._budget = budget
        self._smallest = failed
        self._shrink_seconds = 0.0
        self._explanation: Explanation | None = None
        self._diagnosis: str | None = None

    def run(self) -> None:
        """Shrink the failing input, explain its game, and guess at the bug in the program under test."""
        oracle, started = self._oracle, monotonic()
        shrinker = Shrinker(self._original, self._subject, self._generator, oracle, self._budget)
        try:
            shrinker.shrink()
        finally:
            self._shrink_seconds = monotonic() - started
            self._smallest = shrinker.smallest_failure()
        if case := case_to_explain(oracle.problem, self._smallest):
            with suppress(LimitError):
                self._explanation = explain(oracle.session, oracle.rules, case)
        self._diagnosis = Diagnoser(
            subject=self._subject,
            generator=self._generator,
            oracle=oracle,
            budget=self._budget,
            original=self._original,
            shrunk=self._smallest,
            plies=self._explanation.plies if self._explanation else None,
        ).diagnose()

    def failure(self) -> Failure:
        """Return a Failure with the smallest failing input so far, and any explanation and diagnosis."""
        problem, run = self._oracle.problem, self._smallest
        cases = [instance for test in run.tests for instance in test.instances]
        violations = {name: text for case in cases for name, text in problem.violations(case).items()}
        return Failure(
            kind=run.kind,
            detail=run.detail,
            input=problem_text.joined_text(problem, run.tests),
            cases=cases,
            size=f"{len(run.tests)} cases" if len(run.tests) > 1 else str(run.tests[0].size),
            expected=[answer for test in run.tests for answer in test.answers],
            expected_output=problem_text.expected_output(problem, run.tests),
            output=run.output,
            errors=run.errors,
            broken=list(violations.values()),
            diagnoses=[self._diagnosis] if self._diagnosis else [],
            explanation=self._explanation,
            shrink_seconds=self._shrink_seconds,
        )
