"""The passes that make one graph smaller.

No candidate breaks a promise of the problem's that the case kept, so a legal failure stays legal.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, takewhile

from chase.crosscheck.shrink import Editor, drop_runs, without
from chase.crosscheck.trials import Trial
from chase.instance import Edge, Instance, altered
from chase.problems.problem import Problem
from chase.terms import Vertex

_FEW_VERTICES = 8


class GraphShrinker:
    def __init__(
        self,
        editor: Editor[Trial],
        problem: Problem,
        other_starts: Callable[[Instance], list[Trial]],
    ) -> None:
        self._editor, self._problem, self._other_starts = editor, problem, other_starts
        self._liberties = problem.violations(self.case).keys()

    @property
    def case(self) -> Instance:
        return self._editor.item.case

    def run(self) -> None:
        self._drop_vertices()
        self._drop_edges()
        self._contract()
        self._renumber()

    def _drop_vertices(self) -> None:
        def spare() -> list[Vertex]:
            kept = self._kept(self.case)
            return [vertex for vertex in self.case.nodes if vertex not in kept]

        def drop(run: range) -> None:
            gone = set(spare()[run.start : run.stop])
            self._offer(self._keeping(self.case, [v for v in self.case.nodes if v not in gone]))

        drop_runs(lambda: len(spare()), drop, self._editor.has_budget)

    def _drop_edges(self) -> None:
        def links() -> Sequence[Edge]:
            edges = self.case.edges
            return [(a, b) for a, b in edges if str(a) <= str(b)] if is_undirected else edges

        def drop(run: range) -> None:
            edges = without(links(), run)
            edges += [(b, a) for a, b in edges if a != b and is_undirected]
            self._offer(altered(self.case, edges=tuple(edges)))

        is_undirected = self._problem.undirected and "one way" not in self._liberties
        drop_runs(lambda: len(links()), drop, self._editor.has_budget)

    def _contract(self) -> None:
        """This moves the pieces relative to each other, so other starts are worth a look."""
        while any(
            self._offer(self._keeping(case, case.nodes), True)
            for case in takewhile(lambda _: self._editor.has_budget(), _contractions(self.case))
        ):
            pass

    def _renumber(self) -> None:
        """For the reader's sake: the starts first, then vertices as they are reached, and sorted edges."""
        case = self.case
        if not _is_numbered(case):
            return
        order, reached = self._kept(case), set(self._kept(case))
        onward = defaultdict[Vertex, list[Vertex]](list)
        for source, target in case.edges:
            onward[source].append(target)
        for vertex in order:
            order += dict.fromkeys(target for target in onward[vertex] if target not in reached)
            reached.update(onward[vertex])
        for vertices in (list(dict.fromkeys([*order, *case.nodes])), case.nodes):
            renamed = self._keeping(case, vertices)
            if self._offer(altered(renamed, edges=tuple(sorted(renamed.edges))), False):
                return

    def _kept(self, case: Instance) -> list[Vertex]:
        """The starts. Fixed ones keep their numbers only if the vertices before them stay too."""
        if self._problem.starts:
            return list(range(self._problem.first_vertex, max(self._problem.starts) + 1))
        return list(dict.fromkeys(start for start in (case.bob, case.alice) if start is not None))

    def _keeping(self, case: Instance, vertices: Sequence[Vertex]) -> Instance:
        """The case on these vertices alone. Numbers are given anew, in this order; names stay."""
        numbers = count(self._problem.first_vertex) if _is_numbered(case) else vertices
        names: dict[Vertex | None, Vertex] = dict(zip(vertices, numbers, strict=False))
        edges = tuple((names[a], names[b]) for a, b in case.edges if a in names and b in names)
        bob, alice = names.get(case.bob), names.get(case.alice)
        return altered(case, nodes=tuple(names.values()), edges=edges, bob=bob, alice=alice)

    def _offer(self, case: Instance, may_restart: bool | None = None) -> bool:
        if self._problem.broken and not self._is_legal(case):  # perhaps only for the vertices left alone
            used = {*chain(*case.edges), *self._kept(case)}
            case = self._keeping(case, [vertex for vertex in case.nodes if vertex in used])
        if may_restart is None:
            may_restart = len(case.nodes) <= _FEW_VERTICES
        restarts = (lambda: self._other_starts(case)) if may_restart and not self._problem.asks else None
        return self._is_legal(case) and self._editor.offer(Trial(case), restarts)

    def _is_legal(self, case: Instance) -> bool:
        return bool(case.nodes) and self._problem.violations(case).keys() <= self._liberties


def _is_numbered(case: Instance) -> bool:
    return all(isinstance(vertex, int) for vertex in case.nodes)


def _contractions(case: Instance) -> Iterator[Instance]:
    """Paths shortened from each end of a corridor, and on small graphs every edge contracted.

    Several lengths are tried, since a failure may hang on the parity or the factors of a ring's length.
    """
    leaving, arriving = Counter(a for a, _ in case.edges), Counter(b for _, b in case.edges)
    onward = {a: b for a, b in case.edges if leaving[a] == arriving[a] == 1 and a != b}
    for source, target in case.edges:
        corridor = [source, target]
        if source not in onward or source == case.bob:
            while corridor[-1] in onward and onward[corridor[-1]] not in corridor:
                corridor.append(onward[corridor[-1]])
        if len(corridor) > 2 or (len(case.nodes) <= 2 * _FEW_VERTICES and source != target):
            for length in (16, 8, 6, 4, 3, 2, 1):
                if length < len(corridor):
                    yield _merge(case, set(corridor[1 : length + 1]), source)


def _merge(case: Instance, gone: set[Vertex], into: Vertex) -> Instance:
    def merged(vertex: Vertex) -> Vertex:
        return into if vertex in gone else vertex

    edges = dict.fromkeys((merged(a), merged(b)) for a, b in case.edges if a == b or merged(a) != merged(b))
    bob, alice = (into if start in gone else start for start in (case.bob, case.alice))
    return altered(
        case, nodes=tuple(v for v in case.nodes if v not in gone), edges=tuple(edges), bob=bob, alice=alice
    )
