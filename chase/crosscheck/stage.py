"""A stage of the search: one kind of test, how much of it a pass needs, and how far it has come."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from chase.crosscheck.queries import GameLengths
from chase.crosscheck.testcase import TestCase

_MAX_SKIPPED_TESTS = 16
_MAX_ILLEGAL_IN_A_ROW = 64


class Chunk(NamedTuple):
    """The unsolved tests that a stage hands to the scheduler at one time."""

    tests: list[TestCase]
    # If this is given, the tests are only measured, and it gets the lengths of each of their instances.
    on_measured: Callable[[list[GameLengths | None]], None] | None = None


@dataclass(kw_only=True, eq=False)
class Stage:
    name: str
    description: str  # for the list of what a pass still needs
    required: Iterator[Chunk]  # A pass needs all of these.
    optional: Iterator[Chunk] = field(default_factory=lambda: iter(()))  # These fill the remaining time.
    min_legal_tests: int = 0  # A pass needs optional chunks too, until the stage has given this many.
    waits_for: "Stage | None" = None  # It starts once that stage has run its required chunks.
    is_larger: bool = False  # whether it is pointless if the stage that it waits for was too costly
    is_cheap: bool = False  # whether it helps to make up the number of cases that a pass needs
    is_endless: bool = False  # whether its optional chunks go on even if there is no new test left

    cost: float = 0  # the time that it has used, or an estimate of that if the clock must not matter
    _legal_tests: int = 0
    _skipped_tests: int = 0
    _illegal_in_a_row: int = 0
    _has_run_required: bool = False
    _was_too_costly: bool = False  # in the part that a pass needs
    _has_no_legal_test: bool = False
    _is_exhausted: bool = False
    _is_abandoned: bool = False

    def next_chunk(self) -> Chunk:
        """Generate and return the next batch of unsolved tests of this kind.

        An empty chunk marks the end of the required ones, and the end of all.
        """
        if not self._has_run_required:
            chunk = next(self.required, None)
            self._has_run_required = chunk is None
        else:
            chunk = next(self.optional, None)
            self._is_exhausted = chunk is None
        return chunk or Chunk([])

    def record_solved(self, legal_tests: int) -> None:
        """Add one generated graph's or input's number of distinct, legal tests to the running total.

        If a minimum number is required, too many in a row without a legal test end the stage.
        """
        self._legal_tests += legal_tests
        self._illegal_in_a_row = 0 if legal_tests else self._illegal_in_a_row + 1
        if self.min_legal_tests and self._illegal_in_a_row >= _MAX_ILLEGAL_IN_A_ROW:
            self._has_run_required = self._is_exhausted = True
            self._has_no_legal_test = not self._legal_tests

    def record_skipped(self) -> None:
        """Record that a test was too costly. The stage goes on for a while, as others may be cheaper."""
        self._was_too_costly = self._was_too_costly or self.is_pending
        self._skipped_tests += 1
        if self._skipped_tests >= _MAX_SKIPPED_TESTS:
            self._is_abandoned = True

    def abandon(self) -> None:
        """End the stage, because the problem's own code took too long over one of its chunks."""
        self.record_skipped()
        self._is_abandoned = True

    @property
    def has_ended(self) -> bool:
        """Whether the stage will give no more tests."""
        if self._is_exhausted or self._is_abandoned:
            return True
        return self._is_ruled_out()

    @property
    def is_pending(self) -> bool:
        """Whether the stage still has chunks to run that a pass needs."""
        if self.has_ended:
            return False
        return not self._has_run_required or self._legal_tests < self.min_legal_tests

    @property
    def can_run(self) -> bool:
        if self.has_ended:
            return False
        return not self.waits_for or self.waits_for._has_run_required or self.waits_for.has_ended

    @property
    def is_complete(self) -> bool:
        """Whether the stage has given all that a pass needs of it."""
        if self.is_pending or self._was_too_costly or self._has_no_legal_test:
            return False
        return self._has_run_required

    def _is_ruled_out(self) -> bool:
        """Return whether smaller tests than this stage's were already too costly."""
        smaller = self.waits_for
        return bool(self.is_larger and smaller and (smaller._was_too_costly or smaller._is_ruled_out()))
