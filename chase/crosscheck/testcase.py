"""The one record for a test, which is what is generated, solved, run, shrunk and saved."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from chase.instance import Instance
from chase.result import Result
from chase.solving.position import Position
from chase.terms import Player

MAX_TINY_VERTICES = 4  # Up to this size, every graph is tried with every pair of starts.
MAX_SMALL_VERTICES = 12


class Size(NamedTuple):
    """A test's size in the problem's own terms, as far as it is known.

    For a graph, these count vertices and edges. For a problem with a `generate`, n is its argument.
    """

    n: int | None = None
    m: int | None = None

    def __str__(self) -> str:
        known = [f"{name} = {value}" for name, value in self._asdict().items() if value is not None]
        return ", ".join(known) or "one input"


class Choice(NamedTuple):
    """One random choice that a problem's `generate` made: a value from 0 to below the bound."""

    value: int
    bound: int


class StartValue(NamedTuple):
    """What clingo found for one pair of starts."""

    result: Result
    # These two only describe the game. They are None for a draw, and for a game too large to measure.
    winner: Player | None = None
    plies: int | None = None
    opening: Position | None = None  # only if the problem has an `output` or a `checker`


class Expected(NamedTuple):
    """The right answers for one instance."""

    starts: tuple[StartValue, ...]  # one for each pair of starts that the problem asks about; maybe none
    answers: tuple[str, ...]  # a word for each of those, or else the one text of the problem's `output`

    @property
    def openings(self) -> list[Position]:
        return [start.opening for start in self.starts if start.opening]


@dataclass(frozen=True, kw_only=True, eq=False)
class TestCase:
    """One input for a solver, and the right answers once the oracle has computed them."""

    __test__ = False  # pytest would otherwise take this for a class of tests.

    text: str  # empty while the starts are still to be picked, and where no solver needs a text
    instances: tuple[Instance, ...]  # what the problem's `read` makes of the text
    size: Size
    family: str | None = None
    expected: tuple[Expected, ...] = ()  # one for each instance, or none until the test is solved

    # A test from a problem's `generate` is mutated and shrunk through the choices that made it.
    choices: tuple[Choice, ...] | None = None

    # A test of a problem on graphs is mutated and shrunk through what the problem's `write` was given.
    graph: Instance | None = None
    needs_starts: bool = False  # whether the oracle is to pick starts, and to make a test for each pair
    relaxed_constraints: frozenset[str] = frozenset()  # the keys of Problem.violations that it may have

    @property
    def key(self) -> Hashable:
        """A value that two tests share only if they are the same test."""
        return self.text or (self.instances, self.needs_starts, self.relaxed_constraints)

    @property
    def is_tiny(self) -> bool:
        """Whether the test is so small that only a mistake in the rules can make it costly."""
        return self.graph is not None and len(self.graph.nodes) <= MAX_TINY_VERTICES

    @property
    def work(self) -> int:
        """A rough measure of the effort to solve the test."""
        return sum(map(work_of, self.instances))

    @property
    def starts(self) -> list[StartValue]:
        """The values of all starts that the test asks about."""
        return [start for expected in self.expected for start in expected.starts]

    @property
    def answers(self) -> list[str]:
        """The right answers of all instances, in order."""
        return [answer for expected in self.expected for answer in expected.answers]

    @property
    def longest_game(self) -> int:
        """The plies of the longest win among the test's starts, or 0 if there is none."""
        return max((start.plies or 0 for start in self.starts), default=0)


def work_of(instance: Instance) -> int:
    """Return the number of positions and moves of a pursuit game on this graph, up to a constant factor."""
    return len(instance.nodes) * (len(instance.nodes) + len(instance.edges))
