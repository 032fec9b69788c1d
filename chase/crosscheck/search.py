"""The boards that a search tries, in order. The seed alone decides them; time decides how many."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from chase.crosscheck import families
from chase.crosscheck.families import FAMILIES, SMALLEST, Edges
from chase.errors import InputError
from chase.instance import CONTEST_VERTICES, Instance, Origin

BUDGET = 30
TINY, LARGEST_TINY = "tiny", 4
SMALL, MEDIUM, LARGE = (SMALLEST, 12), (13, CONTEST_VERTICES - 1), (CONTEST_VERTICES, CONTEST_VERTICES)
DENSEST = CONTEST_VERTICES**3


@dataclass(frozen=True)
class Search:
    time: float = BUDGET
    seed: int = 0
    beyond_spec: bool = False

    def __post_init__(self) -> None:
        if not self.time > 0:
            raise InputError(f"time must be more than 0, not {self.time}")


@dataclass(frozen=True)
class Board:
    family: str
    graph: Instance  # without starts
    allows_equal_starts: bool = False


def work(case: Instance) -> int:
    """Positions and moves, up to a factor: what any solver has to look at."""
    return len(case.nodes) * (len(case.nodes) + len(case.edges))


def boards(search: Search) -> Iterator[Board]:
    """Endless. The first lap reaches every family at the contest's largest size."""
    random = Random(search.seed)
    yield from tiny_boards(search.beyond_spec)
    for lap in count():
        for sizes in (SMALL, SMALL, MEDIUM, LARGE) if lap else (SMALL, SMALL, (13, 30), LARGE):
            yield from one_of_each(random, sizes, search.beyond_spec)
        for _ in range(8):
            yield from one_of_each(random, SMALL, search.beyond_spec)


def tiny_boards(beyond_spec: bool = False) -> Iterator[Board]:
    for size in range(2, LARGEST_TINY + 1):
        for edges in families.every_digraph(size, up_to_renaming=size == LARGEST_TINY):
            yield _board(TINY, size, edges)
        if beyond_spec and size == 2:
            for allows_equal_starts in (False, True):
                for edges in families.every_multigraph(size):
                    yield _board(TINY, size, edges, allows_equal_starts)


def one_of_each(random: Random, sizes: tuple[int, int], beyond_spec: bool = False) -> Iterator[Board]:
    for family in FAMILIES:
        size = random.randint(*sizes)
        edges = families.shuffled(family, random, size)
        if beyond_spec and family != "complete" and random.random() < 0.5:
            yield _board(family, size, families.beyond_spec(edges, random, size), allows_equal_starts=True)
        else:
            yield _board(family, size, edges)


def _board(family: str, size: int, edges: Edges, allows_equal_starts: bool = False) -> Board:
    origin = Origin(f"a generated graph ({family}, n = {size})")
    graph = Instance(range(1, size + 1), [(a + 1, b + 1) for a, b in edges], origin=origin)
    return Board(family, graph, allows_equal_starts)
