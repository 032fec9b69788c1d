"""The form of a problem. A problem's file, shipped or a user's, sets PROBLEM to one of these."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any

from chase.errors import ChaseError, InputError, Outcome, capture
from chase.instance import MAX_EDGES, Instance, Origin, replace_unchecked, with_reverse_edges
from chase.result import Result
from chase.terms import Term, Vertex
from chase.text import RuleFile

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
    answers: Mapping[str, str] = field(default_factory=dict)  # by verdict or by winner
    output: Callable[[Instance, Any], str] | None = None  # in their place, from the case's openings
    checker: Callable[[Instance, Any, str], str | None] | None = None  # where several answers are right
    line: str = "{answer}"  # may hold {case} too
    asks: Callable[[Instance], Sequence[tuple[Vertex | None, Vertex | None]]] | None = None
    method: str | None = None  # of class Solution, where solvers are pasted classes

    # The game
    rules: RuleFile | None = None
    variants: Sequence[RuleFile] = ()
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
        if not self.answers and not self.output:
            raise InputError("a problem needs `answers`, or an `output`")
        if self.answers and self.answers.keys() not in (_BY_VERDICT, _BY_WINNER):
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
        return self.answers.keys() != _BY_VERDICT

    @property
    def needs_openings(self) -> bool:
        return bool(self.output or self.checker)

    @property
    def outcomes(self) -> Mapping[str, str]:
        """A word for each way that a game can end. Without an `output`, these are the answers."""
        bob, alice = self.players
        return self.answers or {"bob": f"won by {bob}", "alice": f"won by {alice}", "draw": "drawn"}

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

    def cases_in(self, lines: Iterable[str], name: str) -> Iterator[Outcome[Instance]]:
        """`read` yields an instance, or an error in place of a case that it can step over."""
        count, found = 0, self.read(lines, name)
        if not isinstance(found, Iterable):
            raise InputError(
                f"{name}: the problem's read must yield each case, but it gave {type(found).__name__}"
            )
        for count, item in enumerate(found, 1):
            if isinstance(item, Instance):
                origin = item.origin
                if origin.where == Origin.where:
                    origin = replace(origin, where=f"{name}, case {count}")
                yield Outcome(replace_unchecked(item, origin=origin))
            elif isinstance(item, ChaseError | Outcome):
                yield item if isinstance(item, Outcome) else Outcome(error=item)
            else:
                raise InputError(
                    f"{name}: the problem's read gave {type(item).__name__}, not a chase.Instance"
                )
        if not count:
            raise InputError(f"{name}:1: the input is empty")

    @cached_property
    def written_starts(self) -> tuple[bool, bool]:
        """Whether the text of a graph has a place for Bob's start, and for Alice's."""
        nodes = range(self.first_vertex, self.first_vertex + max(self.vertices[0], 3))
        ring = list(zip(nodes, [*nodes[1:], nodes[0]], strict=True))
        sample = Instance(nodes, with_reverse_edges(ring), *(self.starts or nodes[:2]))
        seen = capture(
            lambda: next(self.cases_in(self.text_of([sample]).splitlines(True), "")).unwrap()
        ).value
        return (seen.bob is not None, seen.alice is not None) if seen else (True, True)

    def padded(self, case: Instance) -> Instance:
        """With one edge repeated until there are enough, if the problem allows that."""
        lacking = self.edges[0] - self.size(case)[1]
        if self.simple or lacking <= 0 or not case.edges:
            return case
        repeated = with_reverse_edges(case.edges[:1]) if self.undirected else list(case.edges[:1])
        return replace_unchecked(case, edges=(*case.edges, *repeated * lacking))

    def outcome(self, value: Result) -> str:
        return self.outcomes[value.winner or "draw" if self.needs_winners else value.verdict]

    def printed(self, answers: Iterable[Sequence[str]], first: int = 1) -> str:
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
        return found | self._start_violations(case)

    def _start_violations(self, case: Instance) -> dict[str, str]:
        starts = case.bob, case.alice
        if self.starts and starts != self.starts:
            return {"fixed starts": "the starts are not {} and {}".format(*self.starts)}
        if self.asks:
            return {}
        if None in starts:
            pairs = zip(starts, self.written_starts, strict=True)
            is_missing = any(start is None and is_written for start, is_written in pairs)
            return {"no start": "a start is missing, but the problem gives it"} if is_missing else {}
        if case.bob == case.alice:
            return {"starts": f"both players start on {case.bob}, but the problem promises different starts"}
        return {}
