"""Shrinks failing cases by passes that repeat until none gains anything, or the budget is spent.

No candidate breaks a promise of the problem's that the first cases kept, so a legal failure stays legal.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, takewhile
from time import monotonic
from typing import TypeVar

from chase.crosscheck.search import Search
from chase.instance import Edge, Instance, altered
from chase.problems.problem import Problem
from chase.terms import Vertex

_SECONDS = 15
_ATTEMPTS = 500  # in place of those seconds, where the search is bounded by cases; large ones count more
_FEW_VERTICES = 8

Item = TypeVar("Item")
Cases = list[Instance]
# Gives the cases back if they fail. Where the flag allows it, it may give them with other starts.
Attempt = Callable[[Cases, bool], Cases | None]


class Shrinker:
    def __init__(self, cases: Cases, attempt: Attempt, problem: Problem, search: Search) -> None:
        self.cases, self.attempt, self.problem = cases, attempt, problem
        self.deadline = search.deadline(_SECONDS)
        self._attempts_left = _ATTEMPTS if self.deadline == math.inf else math.inf
        self._tried: set[tuple[Instance, ...]] = set()
        self._liberties = {promise for case in cases for promise in problem.violations(case)}

    def shrink(self) -> Cases:
        before = None
        while before != self.cases and self._has_budget():
            before = self.cases
            self.drop_cases()
            for index in reversed(range(len(self.cases))):
                for shrink_one in (self._drop_vertices, self._drop_edges, self._contract, self._renumber):
                    shrink_one(index)
        return self.cases

    def drop_cases(self) -> Cases:
        self._drop_runs(lambda: len(self.cases), lambda run: self._try(_without(self.cases, run)))
        return self.cases

    def _drop_vertices(self, index: int) -> None:
        def spare() -> list[Vertex]:
            case = self.cases[index]
            return [vertex for vertex in case.nodes if vertex not in self._kept(case)]

        def drop(run: range) -> bool:
            case, gone = self.cases[index], set(spare()[run.start : run.stop])
            return self._try_one(index, self._keeping(case, [v for v in case.nodes if v not in gone]))

        self._drop_runs(lambda: len(spare()), drop)

    def _drop_edges(self, index: int) -> None:
        def links() -> Sequence[Edge]:
            edges = self.cases[index].edges
            return [(a, b) for a, b in edges if str(a) <= str(b)] if is_undirected else edges

        def drop(run: range) -> bool:
            edges = _without(links(), run)
            edges += [(b, a) for a, b in edges if a != b and is_undirected]
            return self._try_one(index, altered(self.cases[index], edges=tuple(edges)))

        is_undirected = self.problem.undirected and "one way" not in self._liberties
        self._drop_runs(lambda: len(links()), drop)

    def _contract(self, index: int) -> None:
        """This moves the pieces relative to each other, so other starts are worth a look."""
        while any(
            self._try_one(index, self._keeping(case, case.nodes), True)
            for case in takewhile(lambda _: self._has_budget(), _contractions(self.cases[index]))
        ):
            pass

    def _renumber(self, index: int) -> None:
        """For the reader's sake: the starts first, then vertices as they are reached, and sorted edges."""
        case = self.cases[index]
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
            if self._try_one(index, altered(renamed, edges=tuple(sorted(renamed.edges))), False):
                return

    def _kept(self, case: Instance) -> list[Vertex]:
        """The starts. Fixed ones keep their numbers only if the vertices before them stay too."""
        if self.problem.starts:
            return list(range(self.problem.first_vertex, max(self.problem.starts) + 1))
        return list(dict.fromkeys(start for start in (case.bob, case.alice) if start is not None))

    def _keeping(self, case: Instance, vertices: Sequence[Vertex]) -> Instance:
        """The case on these vertices alone. Numbers are given anew, in this order; names stay."""
        numbers = count(self.problem.first_vertex) if _is_numbered(case) else vertices
        names: dict[Vertex | None, Vertex] = dict(zip(vertices, numbers, strict=False))
        edges = tuple((names[a], names[b]) for a, b in case.edges if a in names and b in names)
        return altered(
            case,
            nodes=tuple(names.values()),
            edges=edges,
            bob=names.get(case.bob),
            alice=names.get(case.alice),
        )

    def _drop_runs(self, total: Callable[[], int], drop: Callable[[range], bool]) -> None:
        """Try to drop everything, then each half, each quarter and so on, from the back."""
        length = total()
        while length:
            end = total()
            while end > 0 and self._has_budget():
                drop(range(max(0, end - length), end))
                end = min(end - length, total())
            length //= 2

    def _try_one(self, index: int, case: Instance, may_restart: bool | None = None) -> bool:
        if self.problem.broken and not self._is_legal(case):  # perhaps only for the vertices left alone
            used = {*chain(*case.edges), *self._kept(case)}
            case = self._keeping(case, [vertex for vertex in case.nodes if vertex in used])
        may_restart = len(case.nodes) <= _FEW_VERTICES if may_restart is None else may_restart
        return self._try([*self.cases[:index], case, *self.cases[index + 1 :]], may_restart)

    def _try(self, cases: Cases, may_restart: bool = False) -> bool:
        if not cases or cases == self.cases or tuple(cases) in self._tried or not self._has_budget():
            return False
        self._tried.add(tuple(cases))
        if not all(map(self._is_legal, cases)):
            return False
        self._attempts_left -= 1 + sum(len(case.nodes) for case in cases) / 10
        failing = self.attempt(cases, may_restart and len(cases) == 1)
        self.cases = failing or self.cases
        return failing is not None

    def _is_legal(self, case: Instance) -> bool:
        return bool(case.nodes) and self.problem.violations(case).keys() <= self._liberties

    def _has_budget(self) -> bool:
        return self._attempts_left > 0 and monotonic() < self.deadline


def _is_numbered(case: Instance) -> bool:
    return all(isinstance(vertex, int) for vertex in case.nodes)


def _without(items: Sequence[Item], run: range) -> list[Item]:
    return [*items[: run.start], *items[run.stop :]]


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
