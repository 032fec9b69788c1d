"""Shrinks failing cases by passes that repeat until none gains anything, or time is up.

Cases here have the vertices 1 to n. No candidate breaks a promise of the contest that the first
cases kept, so a legal failure stays legal.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import TypeVar

from chase.instance import Instance, contest_violations
from chase.terms import Vertex

SHRINK_SECONDS = 15
_FEW_VERTICES = 8

Item = TypeVar("Item")
Cases = list[Instance]
# Gives the cases back if they fail. Where the flag allows it, it may give them with other starts.
Attempt = Callable[[Cases, bool], Cases | None]
_Edge = tuple[Vertex, Vertex]


@dataclass
class Shrinker:
    cases: Cases
    attempt: Attempt
    deadline: float
    _tried: set[tuple[Instance, ...]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._liberties = {promise for case in self.cases for promise in contest_violations(case)}

    def shrink(self) -> Cases:
        before = None
        while before != self.cases and self._has_time():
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
            return [vertex for vertex in case.nodes if vertex not in (case.bob, case.alice)]

        def drop(run: range) -> bool:
            case, gone = self.cases[index], set(spare()[run.start : run.stop])
            return self._try_one(index, _keeping(case, [v for v in case.nodes if v not in gone], case.edges))

        self._drop_runs(lambda: len(spare()), drop)

    def _drop_edges(self, index: int) -> None:
        def drop(run: range) -> bool:
            case = self.cases[index]
            return self._try_one(index, replace(case, edges=_without(case.edges, run)))

        self._drop_runs(lambda: len(self.cases[index].edges), drop)

    def _contract(self, index: int) -> None:
        """This moves the pieces relative to each other, so other starts are worth a look."""
        while any(self._try_one(index, case, True) for case in _contractions(self.cases[index])):
            pass

    def _renumber(self, index: int) -> None:
        """For the reader's sake: the starts first, then vertices as they are reached, and sorted edges."""
        case = self.cases[index]
        order = list(dict.fromkeys(v for v in (case.bob, case.alice) if v is not None))
        for vertex in order:
            order += dict.fromkeys(b for a, b in case.edges if a == vertex and b not in order)
        for vertices in (list(dict.fromkeys([*order, *case.nodes])), case.nodes):
            renamed = _keeping(case, vertices, case.edges)
            if self._try_one(index, replace(renamed, edges=sorted(renamed.edges)), False):
                return

    def _drop_runs(self, count: Callable[[], int], drop: Callable[[range], bool]) -> None:
        """Try to drop everything, then each half, each quarter and so on, from the back."""
        length = count()
        while length:
            end = count()
            while end > 0 and self._has_time():
                drop(range(max(0, end - length), end))
                end = min(end - length, count())
            length //= 2

    def _try_one(self, index: int, case: Instance, may_restart: bool | None = None) -> bool:
        may_restart = len(case.nodes) <= _FEW_VERTICES if may_restart is None else may_restart
        return self._try([*self.cases[:index], case, *self.cases[index + 1 :]], may_restart)

    def _try(self, cases: Cases, may_restart: bool = False) -> bool:
        if not cases or cases == self.cases or tuple(cases) in self._tried or not self._has_time():
            return False
        self._tried.add(tuple(cases))
        if any(contest_violations(case).keys() - self._liberties for case in cases):
            return False
        failing = self.attempt(cases, may_restart and len(cases) == 1)
        self.cases = failing or self.cases
        return failing is not None

    def _has_time(self) -> bool:
        return monotonic() < self.deadline


def _without(items: Sequence[Item], run: range) -> list[Item]:
    return [*items[: run.start], *items[run.stop :]]


def _keeping(case: Instance, vertices: Sequence[Vertex], edges: Sequence[_Edge]) -> Instance:
    """The case on these vertices alone, numbered in this order."""
    numbers: dict[Vertex | None, int] = {vertex: number for number, vertex in enumerate(vertices, 1)}
    kept = [(numbers[a], numbers[b]) for a, b in edges if a in numbers and b in numbers]
    return replace(
        case, nodes=list(numbers.values()), edges=kept, bob=numbers[case.bob], alice=numbers[case.alice]
    )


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
    return _keeping(case.starting_at(bob, alice), [v for v in case.nodes if v not in gone], list(edges))
