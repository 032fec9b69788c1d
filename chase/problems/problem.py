"""The form of a problem. A problem's file, shipped or a user's, sets PROBLEM to one of these."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from chase.errors import InputError
from chase.instance import MAX_EDGES, Instance
from chase.result import Result
from chase.terms import Term, Vertex
from chase.text import FileName

_BY_VERDICT, _BY_WINNER = {"Yes", "No"}, {"bob", "alice", "draw"}
_ANY_EDGES = (0, MAX_EDGES)


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem:
    """docs/problems.md explains each field."""

    # The text
    read: Callable[[Iterable[str], str], Iterable[Any]]  # lines and the file's name, to instances
    generate: Callable[[Random, int], str] | None = None  # one legal input of that size
    write: Callable[[Sequence[Instance]], str] | None = None  # in its place, for chase's own graphs
    one_case_a_file: bool = False
    answers: Mapping[str, str]  # by verdict or by winner
    line: str = "{answer}"  # may hold {case} too
    asks: Callable[[Instance], Sequence[tuple[Vertex | None, Vertex | None]]] | None = None
    method: str | None = None  # of class Solution, where solvers are pasted classes

    # The game
    rules: FileName | None = None
    variants: Sequence[FileName] = ()
    constants: Mapping[str, int | str | Term] = field(default_factory=dict)
    players: tuple[str, str] = ("Bob", "Alice")
    goal: str | None = None  # the name of the vertex where Bob escapes

    # The legal cases
    vertices: tuple[int, int]
    edges: tuple[int, int] = _ANY_EDGES  # an undirected edge counts once
    first_vertex: int = 1
    undirected: bool = False
    simple: bool = True  # no self-loops and no duplicate edges
    starts: tuple[int, int] | None = None  # where the problem fixes them; otherwise any two vertices
    broken: Callable[[Instance], Iterable[str]] | None = None  # further promises that a case breaks
    worst: Callable[[Random], Iterable[Instance]] | None = None  # cases at the limits, cheapest first
    deepest: Sequence[str] = ()  # inputs whose games are the longest known

    def __post_init__(self) -> None:
        if not self.generate and (not self.write or self.edges is _ANY_EDGES):
            raise InputError("a problem needs either `generate`, or `write` and `edges`")
        if isinstance(self.deepest, str):
            raise InputError("a problem's deepest is a list of inputs")
        if self.answers.keys() not in (_BY_VERDICT, _BY_WINNER):
            raise InputError('a problem\'s answers are for "Yes" and "No", or for "bob", "alice" and "draw"')
        if not all(isinstance(answer, str) and len(answer.split()) == 1 for answer in self.answers.values()):
            raise InputError("each of a problem's answers must be one word, as a string")
        if self.line.count("{answer}") != 1 or re.search("[{}]", re.sub(r"\{(answer|case)\}", "", self.line)):
            raise InputError("a problem's line holds {answer} once, and may hold {case}")
        if not (1 <= self.vertices[0] <= self.vertices[1] and 0 <= self.edges[0] <= self.edges[1]):
            raise InputError("a problem's vertices and edges are each (fewest, most)")
        if self.method and not re.fullmatch(r"[A-Za-z_]\w*", self.method, re.ASCII):
            raise InputError("a problem's method must be a name, such as catMouseGame")

    @property
    def needs_winners(self) -> bool:
        return self.answers.keys() == _BY_WINNER

    @property
    def noun(self) -> str:
        return "answer" if self.needs_winners else "verdict"

    @property
    def most_edges(self) -> int:
        """A simple graph may have no room for as many as the problem allows."""
        pairs = self.vertices[1] * (self.vertices[1] - 1) // (1 + self.undirected)
        return min(self.edges[1], pairs) if self.simple and not self.worst else self.edges[1]

    def text_of(self, cases: Sequence[Instance]) -> str:
        if not self.write:
            if not all(case.origin.text for case in cases):
                raise InputError(
                    f"{cases[0].origin.where}: the problem has no `write` to put this case into words"
                )
            return "".join(case.origin.text or "" for case in cases)
        if not isinstance(text := self.write(cases), str):
            raise InputError(f"the problem's write must return the text, not {type(text).__name__}")
        return text

    def answer(self, value: Result) -> str:
        if self.needs_winners:
            return self.answers[value.winner or "draw"]
        return self.answers[value.verdict]

    def output(self, answers: Iterable[Sequence[str]], first: int = 1) -> str:
        """What a right solver prints, given each case's answers."""
        return "".join(
            self.line.format(case=number, answer=answer) + "\n"
            for number, own in enumerate(answers, first)
            for answer in own
        )

    def size(self, case: Instance) -> tuple[int, int]:
        links = sum(1 + (a == b) for a, b in case.edges) // 2 if self.undirected else len(case.edges)
        return len(case.nodes), links

    def violations(self, case: Instance) -> dict[str, str]:
        """The promises that this case breaks: a description under a name for each kind."""
        own = {
            re.sub(r"[0-9]+", "", promise): promise for promise in (self.broken(case) if self.broken else ())
        }
        # A generator's n need not count vertices, and what it gives is legal by definition.
        return own if self.generate else self._graph_violations(case) | own

    def _graph_violations(self, case: Instance) -> dict[str, str]:
        found = {}
        # A problem with worst cases of its own may have more vertices than the families are given.
        most_vertices = len(case.nodes) if self.worst else self.vertices[1]
        for name, count, (fewest, most) in zip(
            "nm", self.size(case), ((self.vertices[0], most_vertices), self.edges), strict=True
        ):
            if not fewest <= count <= most:
                found[name] = f"{name} = {count}, but the problem promises {fewest} <= {name} <= {most}"
        counts = Counter(case.edges) if self.simple or self.undirected else {}
        for (source, target), count in counts.items():
            if self.simple and (source == target or count > 1):
                kind = "self-loop" if source == target else "duplicate"
                found.setdefault(
                    kind, f"the edge {source} -> {target} is a {kind}, which the problem rules out"
                )
            if self.undirected and (target, source) not in counts:
                found.setdefault(
                    "one way", f"the edge {source} -> {target} goes one way, but the graph is undirected"
                )
        if self.starts and (case.bob, case.alice) != self.starts:
            found["fixed starts"] = "the starts are not {} and {}".format(*self.starts)
        elif not self.asks and (case.bob is None or case.alice is None):
            found["no start"] = "a start is missing, but the problem gives both"
        elif not self.asks and case.bob == case.alice:
            found["starts"] = f"both players start on {case.bob}, but the problem promises different starts"
        return found
