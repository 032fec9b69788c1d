"""The generator for a problem with a `write`: chase makes the graphs, and the problem writes them."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, pairwise
from random import Random

from chase.crosscheck import problem_text
from chase.crosscheck.generators import families
from chase.crosscheck.generators.families import FAMILIES, MIN_VERTICES, Edges
from chase.crosscheck.generators.generator import Edit, ShrinkPass
from chase.crosscheck.generators.graph_passes import GraphPasses
from chase.crosscheck.testcase import MAX_SMALL_VERTICES, MAX_TINY_VERTICES, Size, TestCase
from chase.errors import InputError, capture
from chase.instance import Instance, Origin, replace_unchecked
from chase.problems.problem import Problem

# The families of tests that do not come from families.FAMILIES.
TINY = "tiny"
AT_LIMITS = "at the limits"
LONGEST_KNOWN = "longest known"
LONG_GAME_SEARCH = "long-game search"

_MAX_MEDIUM_VERTICES = 32
_MAX_FAMILY_VERTICES = 300  # Some families list every pair of vertices.
_LONG_GAME_VERTICES = 10


class GraphGenerator:
    """See CaseGenerator for the public methods.

    If the problem's input has starts, a test is a bare graph until the oracle has picked starts on it.
    Without ``with_text``, no test is written, which spares a comparison of rules that work.
    """

    def __init__(self, problem: Problem, beyond_spec: bool = False, with_text: bool = True) -> None:
        self.problem = problem
        self._beyond_spec = beyond_spec
        self._with_text = with_text
        fewest = problem.vertices[0]
        self._largest = min(problem.vertices[1], _MAX_FAMILY_VERTICES)
        bounds = {
            "small": (MIN_VERTICES, MAX_SMALL_VERTICES),
            "medium": (MAX_SMALL_VERTICES + 1, _MAX_MEDIUM_VERTICES),
            "large": (_MAX_MEDIUM_VERTICES + 1, _MAX_FAMILY_VERTICES),
        }
        self.size_classes: dict[str, range] = {}
        for name, (low, high) in bounds.items():
            if sizes := range(max(low, fewest), min(high, self._largest) + 1):
                self.size_classes[name] = sizes
        size = max(min(_LONG_GAME_VERTICES, self._largest), fewest)
        self.long_game_sizes = range(size, size + 1) if 3 <= size <= self._largest else range(0)
        self.families = [TINY] if fewest <= MAX_TINY_VERTICES else []
        if self.size_classes:
            self.families += FAMILIES

    def make(self, n: int, random: Random, number: int) -> TestCase | None:
        """Return a test with a random graph on n vertices, or None if the problem does not allow that graph.

        ``number`` selects the kind of graph, by cycling through FAMILIES.
        """
        family = list(FAMILIES)[number % len(FAMILIES)]
        edges = families.shuffled_graph(family, random, n)
        allows_repeats = self._beyond_spec or not self.problem.simple
        if allows_repeats and family != "complete" and random.random() < 0.5:
            graph = self._graph(family, n, families.with_repeats_and_loops(edges, random, n))
            return self._test(graph, family, self._beyond_spec)
        return self._test(self._nearest_legal_graph(family, n, edges, random), family)

    def make_series(self, sizes: Iterable[int], random: Random) -> Iterator[TestCase | None]:
        return (self.make(n, random, number) for number, n in enumerate(sizes))

    def make_for_mutation(self, n: int, random: Random) -> TestCase | None:
        edge_count = max(min(2 * n, self.problem.most_edges), self.problem.edges[0])
        return self._long_game_test(n, families.ring_and_more(random, n, edge_count, self.problem.undirected))

    def make_tiny(self, n: int) -> Iterator[TestCase]:
        return filter(None, (edit() for _, edit in self._tiny_edits(n, self._beyond_spec)))

    def make_at_limits(self, random: Random) -> Iterator[TestCase]:
        """Yield tests of the largest size that the problem allows.

        They already have their starts, so one quick solve answers each.
        """
        problem = self.problem
        for graph in problem.worst(random) if problem.worst else [self._fullest_graph(random)]:
            if not isinstance(graph, Instance):
                raise InputError(f"the problem's worst gave {type(graph).__name__}, not a chase.Instance")
            graph = replace_unchecked(graph, origin=_origin(AT_LIMITS, len(graph.nodes)))
            if graph.bob is None:
                graph = problem_text.with_default_starts(problem, graph)
            if not problem.violations(graph):
                yield problem_text.graph_test(problem, graph, AT_LIMITS, with_text=self._with_text)

    def make_longest_known(self) -> Iterator[TestCase]:
        """Yield tests that are known to have long games.

        These are the problem's `deepest`, and then single paths and pairs of rings whose lengths differ by
        one. A path gives the longest game with one token, and the rings a very long one with two pieces.
        """
        graphs = []
        for text in self.problem.deepest:
            instances = problem_text.read_instances(self.problem, text, "one of the problem's deepest inputs")
            graphs += [instance.starting_at(None, None) for instance in instances]
        random = Random(0)
        # Smaller graphs go first, because a long game is slow to shrink.
        for size in sorted({min(size, self._largest) for size in (12, 36, self._largest)}):
            if size >= max(MIN_VERTICES, self.problem.vertices[0]):
                rings = families.shuffled_graph("coprime rings", random, size)
                path = list(pairwise(range(size)))[: self.problem.edges[1]]
                for edges in (rings, path):
                    graphs.append(self._nearest_legal_graph(LONGEST_KNOWN, size, edges, random))
        return filter(None, (self._test(graph, LONGEST_KNOWN) for graph in graphs))

    def mutate(self, test: TestCase, random: Random) -> TestCase | None:
        """Return a copy of the test with one or two random edges added or removed.

        The result is None if the new graph breaks the problem's constraints.

        A graph that is too small for the search for long games also gets more vertices.
        """
        assert test.graph
        size = max(len(test.graph.nodes), self.long_game_sizes.start)
        numbers = {vertex: number for number, vertex in enumerate(test.graph.nodes)}
        edges = [(numbers[source], numbers[target]) for source, target in test.graph.edges]
        if self.problem.undirected:
            edges = [(source, target) for source, target in edges if source < target]
        for _ in range(random.randint(1, 2)):
            source, target = random.sample(range(size), 2)
            edge = (min(source, target), max(source, target)) if self.problem.undirected else (source, target)
            # If the edge is there already, this step removes a random edge, so that it still changes one.
            if len(edges) > 1 and (edge in edges or random.random() < 0.5):
                edges.pop(random.randrange(len(edges)))
            elif edge not in edges:
                edges.append(edge)
        return self._long_game_test(size, edges)

    def shrink_passes(self, test: TestCase, is_each_start_costly: bool) -> list[ShrinkPass]:
        """Return the ways to make a failing test's graph smaller, in the order in which to try them."""
        assert test.graph
        graph_passes = GraphPasses(self.problem, test.graph, self._with_text)
        if is_each_start_costly:
            return graph_passes.passes()
        # A failure on a large graph often shows on a tiny one too, to which no series of edits may lead.
        is_illegal = bool(self.problem.violations(test.graph))
        tiny_pass = ShrinkPass(partial(self._smaller_tiny_edits, is_illegal), varies_starts=True)
        return [tiny_pass, *graph_passes.passes()]

    def _smaller_tiny_edits(self, is_illegal: bool, test: TestCase) -> Iterator[Edit]:
        """Yield an edit for each tiny graph that is smaller than the test's, the smallest first."""
        for n in range(2, MAX_TINY_VERTICES + 1):
            for size, edit in self._tiny_edits(n, is_illegal and self._beyond_spec):
                if size < test.size:
                    yield edit

    def _tiny_edits(self, n: int, beyond_spec: bool) -> Iterator[tuple[Size, Edit]]:
        """Yield each very small graph on n vertices as a pair: its size, and a function that builds its test.

        If the problem allows repeated edges, or with ``beyond_spec``, some values of n also give graphs
        with repeated edges.
        """
        problem = self.problem
        if not problem.vertices[0] <= n <= problem.vertices[1]:
            return

        def build(size: int, edges: Edges, is_beyond_spec: bool = False) -> TestCase | None:
            return self._test(self._graph(TINY, size, edges), TINY, is_beyond_spec)

        # A problem that asks about every start needs a run for each graph, so renamings would be costly.
        up_to_renaming = n == MAX_TINY_VERTICES or (n > 2 and problem.asks is not None)
        for edges in families.every_graph(n, problem.undirected, up_to_renaming):
            yield Size(n, len(edges)), partial(build, n, edges)
        if n == 2 and beyond_spec:
            for edges in families.every_multigraph(n):
                yield Size(n, len(edges)), partial(build, n, edges, is_beyond_spec=True)
        if n == MAX_TINY_VERTICES - 1 and not problem.simple:
            for edges in families.few_edges_with_repeats():
                size = max(max(map(max, edges)) + 1, problem.vertices[0])
                yield Size(size, len(edges)), partial(build, size, edges)

    def _long_game_test(self, size: int, edges: Edges) -> TestCase | None:
        """Return the test for a graph, if it is legal. Sorted edges make equal graphs equal tests."""
        graph = self._simple_graph(LONG_GAME_SEARCH, size, sorted(edges))
        if self.problem.violations(problem_text.with_default_starts(self.problem, graph)):
            return None
        return self._test(graph, LONG_GAME_SEARCH)

    def _test(self, graph: Instance, family: str, is_beyond_spec: bool = False) -> TestCase | None:
        """Return a TestCase for a graph, or None if the graph breaks the problem's constraints.

        The graph has no starting vertices yet, so it is kept if a later choice of them might make it legal.
        With ``is_beyond_spec``, it may break the constraints.
        """
        problem = self.problem
        violations = frozenset(problem.violations(problem_text.with_default_starts(problem, graph)))
        relaxed = violations | {"starts"} if is_beyond_spec else frozenset()
        if problem_text.has_starts_in_text(problem):
            # Whether the problem's own `broken` objects may depend on the starts, which are not yet known.
            if violations - relaxed and not problem.broken:
                return None
            return problem_text.startless_test(problem, graph, family, relaxed)
        if violations - relaxed:
            return None
        writing = capture(problem_text.graph_test, problem, graph, family, relaxed, self._with_text)
        # The problem's `read` may rightly refuse a test that breaks its constraints.
        return writing.value if violations else writing.unwrap()

    def _fullest_graph(self, random: Random) -> Instance:
        size = self.problem.vertices[1]
        edges = families.ring_and_more(random, size, self.problem.most_edges, self.problem.undirected)
        return self._graph(AT_LIMITS, size, edges)

    def _nearest_legal_graph(self, family: str, size: int, edges: Edges, random: Random) -> Instance:
        """Return a graph with these edges, adjusted so that the problem is more likely to allow it.

        Repeated edges and edges beyond the limit are dropped. If the problem's `broken` objects to the
        graph, each isolated vertex gets an edge.
        """
        problem = self.problem
        graph = self._simple_graph(family, size, edges)
        if problem.size(graph)[1] > problem.edges[1]:
            edges = random.sample(edges, problem.edges[1])
        if problem.broken and any(problem.broken(problem_text.with_default_starts(problem, graph))):
            lone = sorted(set(range(size)).difference(chain(*edges)))
            edges = edges + [(vertex, (vertex + random.randrange(1, size)) % size) for vertex in lone]
        return self._simple_graph(family, size, edges)

    def _simple_graph(self, family: str, size: int, edges: Edges) -> Instance:
        """Return the graph without its repeated edges."""
        graph = self._graph(family, size, edges)
        return replace_unchecked(graph, edges=tuple(dict.fromkeys(graph.edges)))

    def _graph(self, family: str, size: int, edges: Edges) -> Instance:
        """Return an Instance with these edges, its vertices renumbered from the problem's first vertex.

        If the problem is undirected, each edge is listed in both directions.
        """
        first = self.problem.first_vertex
        numbered = [(source + first, target + first) for source, target in edges]
        if self.problem.undirected:
            numbered += [(target, source) for source, target in numbered if source != target]
        return Instance(range(first, first + size), numbered, origin=_origin(family, size))


def _origin(family: str, size: int) -> Origin:
    return Origin(f"a generated graph ({family}, n = {size})")
