"""What is being tested: a solver, or a second rule set."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from chase.crosscheck.testcase import TestCase

FailureKind = Literal["wrong answer", "crash", "time-out", "memory limit", "malformed output"]


class WrongAnswer(NamedTuple):
    """Where in a run an answer was wrong, and what it was."""

    test: int  # an index into the run's tests
    instance: int  # an index into that test's instances
    answer: int  # an index into that instance's answers
    actual: str


@dataclass(frozen=True)
class FailedRun:
    """One run of the subject that failed."""

    tests: Sequence[TestCase]
    kind: FailureKind
    detail: str = ""
    wrong_answers: Sequence[WrongAnswer] = ()
    output: str = ""
    errors: str = ""  # the end of standard error
    status: int = 0

    def is_like(self, other: "FailedRun") -> bool:
        """Return whether two runs failed in the same way, as far as that can be told."""
        return self.kind == other.kind and (self.kind != "crash" or self.status == other.status)

    @property
    def wrong_tests(self) -> list[int]:
        """The indices of the tests that are known to have a wrong answer."""
        return list(dict.fromkeys(wrong.test for wrong in self.wrong_answers))


class BatchResult(NamedTuple):
    """How a subject did on a batch of tests."""

    tried: Sequence[TestCase]
    failure: FailedRun | None = None
    is_cut_short: bool = False  # whether the deadline came before the last test
    open_question: str | None = None  # a suspicion that there was no time to settle, which rules out a pass
    skipped: int = 0  # tests that were too costly for the subject


class Subject(Protocol):
    @property
    def can_join(self) -> bool:
        """Whether one run can take several tests."""

    def try_batch(self, tests: Sequence[TestCase], deadline: float) -> BatchResult:
        """Run solved tests, in as many runs as it takes, until one fails or the deadline comes."""

    def run(self, tests: Sequence[TestCase], deadline: float, hurry: bool = False) -> FailedRun | None:
        """Make one run, and return it if it fails. At the deadline, raise `out_of_time`.

        The output of unsolved tests is not judged. ``hurry`` allows only enough time to tell a hang from
        a quick answer.
        """
