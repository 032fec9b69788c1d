"""Graphs from the families, made to fit a problem."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from random import Random

from chase.crosscheck.graphs import families
from chase.crosscheck.graphs.families import FAMILIES, SMALLEST, Edges
from chase.crosscheck.trials import cases_in
from chase.errors import InputError
from chase.instance import Instance, Origin, altered
from chase.problems.problem import Problem

TINY, LIMITS, DEEPEST, HARD = "tiny", "at the limits", "deepest known", "searched for depth"
LARGEST_TINY = 4
SMALL = (SMALLEST, 12)
_LARGEST_IN_FAMILY = 300  # some families list every pair of vertices


@dataclass(frozen=True)
class Board:
    family: str
    graph: Instance  # without starts
    allows_equal_starts: bool = False
    is_beyond_spec: bool = False


@dataclass(frozen=True)
class Boards:
    problem: Problem
    beyond_spec: bool = False

    @property
    def largest(self) -> int:
        return min(self.problem.vertices[1], _LARGEST_IN_FAMILY)

    def tiny(self, sizes: Iterable[int] = range(2, LARGEST_TINY + 1)) -> Iterator[Board]:
        problem = self.problem
        for size in filter(self._has_room, sizes):
            # A problem that asks about every start needs a run for each graph, so renamings would be dear.
            up_to_renaming = size == LARGEST_TINY or (size > 2 and problem.asks is not None)
            for edges in families.every_graph(size, problem.undirected, up_to_renaming):
                yield self.board(TINY, size, edges)
            if size == 2 and self.beyond_spec:
                for allows_equal_starts in (False, True):
                    for edges in families.every_multigraph(size):
                        yield Board(TINY, self.graph(TINY, size, edges), allows_equal_starts, True)
            if size == LARGEST_TINY - 1 and not problem.simple:
                for edges in families.few_edges_with_repeats():
                    vertices = max(max(map(max, edges)) + 1, problem.vertices[0])
                    yield Board(TINY, self.graph(TINY, vertices, edges))

    def deepest(self) -> Iterator[Board]:
        """The graphs with the longest games that chase knows: the problem's own, and then coprime rings."""
        for text in self.problem.deepest:
            for case in cases_in(self.problem, text, "one of the problem's deepest inputs"):
                yield Board(DEEPEST, case.starting_at(None, None))
        random = Random(0)
        # Smaller rings go first, since a long game is slow to shrink.
        for size in dict.fromkeys(min(size, self.largest) for size in (SMALL[1], 3 * SMALL[1], self.largest)):
            if size >= max(SMALLEST, self.problem.vertices[0]):
                yield self.legal(DEEPEST, size, families.shuffled("coprime rings", random, size), random)

    def one_of_each(self, random: Random, sizes: tuple[int, int]) -> Iterator[Board]:
        fewest, most = (max(min(size, self.largest), self.problem.vertices[0]) for size in sizes)
        for family in FAMILIES if SMALLEST <= fewest <= self.largest else ():
            size = random.randint(fewest, most)
            edges = families.shuffled(family, random, size)
            is_loose = self.beyond_spec or not self.problem.simple
            if is_loose and family != "complete" and random.random() < 0.5:
                graph = self.graph(family, size, families.beyond_spec(edges, random, size))
                yield Board(family, graph, self.beyond_spec, self.beyond_spec)
            else:
                yield self.legal(family, size, edges, random)

    def at_the_limits(self, random: Random) -> Iterator[Instance]:
        """Whole cases, with their starts, so that one quick solve answers each."""
        problem = self.problem
        for case in problem.worst(random) if problem.worst else self._fullest(random):
            if not isinstance(case, Instance):
                raise InputError(f"the problem's worst gave {type(case).__name__}, not a chase.Instance")
            case = altered(case, origin=Origin(f"a generated graph ({LIMITS}, n = {len(case.nodes)})"))
            if case.bob is None and not problem.asks and any(problem.written_starts):
                case = case.starting_at(*problem.starts or (case.nodes[-1], case.nodes[0]))
            if not problem.violations(case):
                yield case

    def _fullest(self, random: Random) -> Iterator[Instance]:
        problem, size = self.problem, self.problem.vertices[1]
        for count in (min(size, problem.most_edges), problem.most_edges):
            yield self.graph(LIMITS, size, families.ring_and_more(random, size, count, problem.undirected))

    def legal(self, family: str, size: int, edges: Edges, random: Random) -> Board:
        """The nearest graph that keeps the usual promises: few enough edges, and no lone vertex."""
        board, problem = self.board(family, size, edges), self.problem
        if problem.size(board.graph)[1] > problem.edges[1]:
            edges = random.sample(edges, problem.edges[1])
        if problem.broken and any(problem.broken(board.graph.starting_at(*problem.starts or (None, None)))):
            lone = set(range(size)).difference(chain(*edges))
            edges = edges + [(vertex, (vertex + random.randrange(1, size)) % size) for vertex in sorted(lone)]
        return self.board(family, size, edges)

    def _has_room(self, size: int) -> bool:
        return self.problem.vertices[0] <= size <= self.problem.vertices[1]

    def board(self, family: str, size: int, edges: Edges) -> Board:
        graph = self.graph(family, size, edges)
        return Board(family, altered(graph, edges=tuple(dict.fromkeys(graph.edges))))

    def graph(self, family: str, size: int, edges: Edges) -> Instance:
        first = self.problem.first_vertex
        named = [(a + first, b + first) for a, b in edges]
        if self.problem.undirected:
            named += [(b, a) for a, b in named if a != b]
        return Instance(
            range(first, first + size), named, origin=Origin(f"a generated graph ({family}, n = {size})")
        )
