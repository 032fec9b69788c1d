"""The passes that make a graph smaller."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from chase.crosscheck import problem_text
from chase.crosscheck.generators.generator import Edit, ShrinkPass, spans_to_drop, without
from chase.crosscheck.testcase import TestCase
from chase.instance import Instance, replace_unchecked
from chase.problems.problem import Problem
from chase.terms import Vertex

_MAX_VERTICES_TO_DROP_WITH_NEW_STARTS = 8
_MAX_VERTICES_TO_CONTRACT_ANY_EDGE = 16
# Several lengths are tried, because a failure may depend on the parity or the factors of a ring's length.
_CONTRACTED_LENGTHS = (16, 8, 6, 4, 3, 2, 1)

# Given a graph, yields functions that each build a smaller one. Most are never called.
_Changes = Callable[[Instance], Iterator[Callable[[], Instance]]]


class GraphPasses:
    """No smaller graph breaks a constraint that the failing one meets, so a legal failure stays legal."""

    def __init__(self, problem: Problem, failing: Instance, with_text: bool) -> None:
        self._problem = problem
        self._with_text = with_text
        self._relaxed_constraints = frozenset(problem.violations(failing))

    def passes(self) -> list[ShrinkPass]:
        """Return the ways to shrink a failing graph, such as dropping vertices or edges.

        The first ones keep the players' starting vertices. If the problem's input states those, further ones
        try new starts.
        """
        keeping_starts = (self._drop_vertices, self._drop_edges, self._contract_paths, self._renumber)
        passes = [ShrinkPass(partial(self._edits, changes, False)) for changes in keeping_starts]
        if problem_text.has_starts_in_text(self._problem):
            for changes in (self._drop_vertices_if_few, self._drop_edges_if_few, self._contract_paths):
                edits = partial(self._edits, changes, True)
                passes.append(ShrinkPass(edits, varies_starts=True, is_last_resort=True))
        return passes

    def _edits(self, changes: _Changes, varies_starts: bool, test: TestCase) -> Iterator[Edit]:
        assert test.graph
        for build_graph in changes(test.graph):
            yield partial(self._smaller_test, build_graph, varies_starts)

    def _smaller_test(self, build_graph: Callable[[], Instance], varies_starts: bool) -> TestCase | None:
        """Call ``build_graph`` and return a test for the result, or None if the problem forbids that graph.

        A constraint that the original failing graph breaks does not count.
        """
        problem, graph = self._problem, build_graph()
        if problem.broken and not self._is_legal(graph):
            # The only objection may be to the vertices that the change has left without edges.
            used = {*chain(*graph.edges), *self._start_vertices(graph)}
            graph = self._subgraph(graph, [vertex for vertex in graph.nodes if vertex in used])
        if not self._is_legal(graph):
            return None
        if varies_starts:
            return problem_text.startless_test(problem, graph, None, self._relaxed_constraints)
        test = problem_text.graph_test(problem, graph, None, self._relaxed_constraints, self._with_text)
        if len(set(test.instances[0].edges)) > len(set(graph.edges)):
            raise problem_text.unfaithful_write(graph, "is larger")
        return test

    def _is_legal(self, graph: Instance) -> bool:
        return bool(graph.nodes) and self._problem.violations(graph).keys() <= self._relaxed_constraints

    def _drop_vertices(self, graph: Instance) -> Iterator[Callable[[], Instance]]:
        """Return functions that each give the graph without some vertices. The starts are kept."""
        starts = self._start_vertices(graph)
        others = [vertex for vertex in graph.nodes if vertex not in starts]

        def dropping(span: range) -> Instance:
            dropped = set(others[span.start : span.stop])
            return self._subgraph(graph, [vertex for vertex in graph.nodes if vertex not in dropped])

        return (partial(dropping, span) for span in spans_to_drop(len(others)))

    def _drop_edges(self, graph: Instance) -> Iterator[Callable[[], Instance]]:
        """Return functions that each give the graph without some edges."""
        is_undirected = self._problem.undirected and "one way" not in self._relaxed_constraints
        edges = graph.edges
        if is_undirected:
            edges = [(source, target) for source, target in edges if str(source) <= str(target)]

        def dropping(span: range) -> Instance:
            kept = without(edges, span)
            if is_undirected:
                kept += [(target, source) for source, target in kept if source != target]
            return replace_unchecked(graph, edges=tuple(kept))

        return (partial(dropping, span) for span in spans_to_drop(len(edges)))

    def _drop_vertices_if_few(self, graph: Instance) -> Iterator[Callable[[], Instance]]:
        if len(graph.nodes) <= _MAX_VERTICES_TO_DROP_WITH_NEW_STARTS + 1:
            yield from self._drop_vertices(graph)

    def _drop_edges_if_few(self, graph: Instance) -> Iterator[Callable[[], Instance]]:
        if len(graph.nodes) <= _MAX_VERTICES_TO_DROP_WITH_NEW_STARTS:
            yield from self._drop_edges(graph)

    def _contract_paths(self, graph: Instance) -> Iterator[Callable[[], Instance]]:
        """Yield functions that each return the graph with a path shortened by merging its vertices.

        In a small graph, the two ends of any edge may be merged.
        """
        out_degrees = Counter(source for source, _ in graph.edges)
        in_degrees = Counter(target for _, target in graph.edges)
        successors = {a: b for a, b in graph.edges if out_degrees[a] == in_degrees[a] == 1 and a != b}
        for source, target in graph.edges:
            path = [source, target]
            if source not in successors or source == graph.bob:
                while len(path) <= _CONTRACTED_LENGTHS[0] and path[-1] in successors:
                    if successors[path[-1]] in path:
                        break
                    path.append(successors[path[-1]])
            is_small = len(graph.nodes) <= _MAX_VERTICES_TO_CONTRACT_ANY_EDGE
            if len(path) > 2 or (is_small and source != target):
                for length in _CONTRACTED_LENGTHS:
                    if length < len(path):
                        yield partial(self._merged, graph, set(path[1 : length + 1]), source)

    def _merged(self, graph: Instance, merged: set[Vertex], into: Vertex) -> Instance:
        """Return the graph with the ``merged`` vertices all replaced by the vertex ``into``."""
        names = {vertex: into if vertex in merged else vertex for vertex in graph.nodes}
        edges = dict.fromkeys((names[a], names[b]) for a, b in graph.edges if a == b or names[a] != names[b])
        bob, alice = (into if start in merged else start for start in (graph.bob, graph.alice))
        kept = [vertex for vertex in graph.nodes if vertex not in merged]
        return self._subgraph(replace_unchecked(graph, edges=tuple(edges), bob=bob, alice=alice), kept)

    def _renumber(self, graph: Instance) -> Iterator[Callable[[], Instance]]:
        """Yield functions that each give the same graph in a form that is easier to read.

        One numbers it breadth first from the starts, and one only sorts its edges.
        """
        if not _is_numbered(graph):
            return
        successors = defaultdict[Vertex, list[Vertex]](list)
        for source, target in graph.edges:
            successors[source].append(target)
        order = self._start_vertices(graph)
        reached = set(order)
        for vertex in order:
            order += dict.fromkeys(target for target in successors[vertex] if target not in reached)
            reached.update(successors[vertex])

        def in_order(vertices: Sequence[Vertex]) -> Instance:
            renamed = self._subgraph(graph, vertices)
            return replace_unchecked(renamed, edges=tuple(sorted(renamed.edges)))

        yield partial(in_order, list(dict.fromkeys([*order, *graph.nodes])))
        yield partial(in_order, graph.nodes)

    def _start_vertices(self, graph: Instance) -> list[Vertex]:
        """Return the vertices that must stay: the starts, and all numbers below any fixed starts."""
        if self._problem.starts:
            return list(range(self._problem.first_vertex, max(self._problem.starts) + 1))
        return list(dict.fromkeys(start for start in (graph.bob, graph.alice) if start is not None))

    def _subgraph(self, graph: Instance, vertices: Sequence[Vertex]) -> Instance:
        """Return the graph on these vertices alone. Numbers are given anew, in this order; names stay."""
        names: dict[Vertex | None, Vertex] = {vertex: vertex for vertex in vertices}
        if _is_numbered(graph):
            names = {vertex: number for number, vertex in enumerate(vertices, self._problem.first_vertex)}
        edges = tuple((names[a], names[b]) for a, b in graph.edges if a in names and b in names)
        return replace_unchecked(
            graph,
            nodes=tuple(names.values()),
            edges=edges,
            bob=names.get(graph.bob),
            alice=names.get(graph.alice),
        )


def _is_numbered(graph: Instance) -> bool:
    return all(isinstance(vertex, int) for vertex in graph.nodes)
