"""What the rest of cross-checking needs of a generator."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from chase.crosscheck.testcase import TestCase
from chase.problems.problem import Problem

Item = TypeVar("Item")

# Builds one smaller test, or gives None if that test would not be legal or not be smaller.
Edit = Callable[[], TestCase | None]


class ShrinkPass(NamedTuple):
    """One kind of change that makes a test smaller."""

    edits: Callable[[TestCase], Iterable[Edit]]  # the changes to try on a test, the most promising first
    varies_starts: bool = False  # whether its tests leave the starts for the oracle to pick
    is_last_resort: bool = False  # whether it is so costly that it waits until no other pass helps


class CaseGenerator(Protocol):
    """Makes, mutates and shrinks the unsolved tests of one problem. None stands for an illegal test."""

    problem: Problem
    size_classes: dict[str, range]  # the values of n that count as small, medium and large; none is empty
    long_game_sizes: range  # the values of n at which the search for long games may work
    families: list[str]  # those that a long enough search reaches

    def make(self, n: int, random: Random, number: int) -> TestCase | None:
        """Return a random test of size n. Consecutive numbers go through the families."""

    def make_series(self, sizes: Iterable[int], random: Random) -> Iterator[TestCase | None]:
        """Yield a random test for each size in turn, or None where it found no legal or no new one."""

    def make_for_mutation(self, n: int, random: Random) -> TestCase | None:
        """Return a random test from which the search for long games can start."""

    def make_tiny(self, n: int) -> Iterator[TestCase]:
        """Yield every test with n vertices, if the generator can list them."""

    def make_at_limits(self, random: Random) -> Iterator[TestCase]:
        """Yield tests at the problem's limits, the cheapest first."""

    def make_longest_known(self) -> Iterator[TestCase]:
        """Yield the tests whose games are known to be very long."""

    def mutate(self, test: TestCase, random: Random) -> TestCase | None:
        """Return a test that differs a little from one that `make_for_mutation` or `mutate` gave."""

    def shrink_passes(self, test: TestCase, is_each_start_costly: bool) -> list[ShrinkPass]:
        """Return the passes that shrink this test. The flag says whether trying many starts takes long."""


def spans_to_drop(count: int) -> Iterator[range]:
    """Yield ranges of indices to try deleting while shrinking: all, each half, each quarter and so on.

    Within each size, the last range comes first.
    """
    length = count
    while length:
        for end in range(count, 0, -length):
            yield range(max(0, end - length), end)
        length //= 2


def without(items: Sequence[Item], span: range) -> list[Item]:
    return [*items[: span.start], *items[span.stop :]]
