"""One case: a graph, the starts, and any facts that a variant reads."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from numbers import Integral
from typing import Any

from chase.errors import InputError, LimitError, Location, did_you_mean, excerpt
from chase.terms import (
    PLAYERS,
    Place,
    Signature,
    Term,
    Vertex,
    from_asp,
    is_writable,
    parse_vertex,
    split_atom,
    to_asp,
)

MAX_VERTICES = 1_000_000
MAX_EDGES = 5_000_000

Edge = tuple[Vertex, Vertex]


@dataclass(frozen=True)
class Origin:
    """Where a case was read."""

    where: str = "the instance"
    cases_in_file: int | None = None
    text: str | None = None  # the case as it stood there, in the formats where that makes a file of its own


@dataclass(frozen=True)
class Declarations:
    """What a case's file says beyond its facts. All but the last two come from .lp files."""

    fact_lines: Mapping[Signature, Location] = field(default_factory=dict)
    helpers: Collection[Signature] = ()  # predicates that its own rules read
    constants: Mapping[str, str] = field(default_factory=dict)  # with their values, as ASP text
    idle_constants: Mapping[str, Location] = field(default_factory=dict)  # defined but unused, and where
    guessed_shape: str = ""  # such as "an edge list", where the format has several
    points: Mapping[Vertex, tuple[float, float]] = field(default_factory=dict)  # where it draws each vertex


@dataclass(frozen=True)
class Instance:
    """A directed graph and the starts. With no starts, Alice picks her place and then Bob his.

    ``note`` is for a problem's own use: whatever its reader wants its writer to know.
    """

    nodes: Sequence[Vertex]
    edges: Sequence[Edge]
    bob: Vertex | None = None
    alice: Vertex | None = None
    facts: Sequence[Term] = ()
    note: Any = field(default=None, compare=False, repr=False, kw_only=True)
    origin: Origin = field(default=Origin(), compare=False, repr=False, kw_only=True)
    declarations: Declarations = field(default=Declarations(), compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        where = self.origin.where
        try:
            check_size(len(self.nodes), 0, where)
            nodes, edges, facts = tuple(self.nodes), tuple(map(tuple, self.edges)), tuple(self.facts)
        except TypeError:
            raise InputError(f"{where}: expected a list of vertices and a list of pairs of them") from None
        check_size(0, len(edges), where)
        if not nodes:
            raise InputError(f"{where}: the graph has no vertices")
        if not set(map(len, edges)) <= {2}:
            raise InputError(f"{where}: each edge must be a pair of vertices")
        if not all(isinstance(fact, Term) for fact in facts):
            raise InputError(f"{where}: each fact must be a Term, such as Term('exit(3)')")
        # 1.0 and True equal the vertex 1, but clingo would get another text.
        if not set(map(type, chain(nodes, chain.from_iterable(edges)))) <= {int, str, Term}:
            nodes = tuple(as_vertex(vertex, where) for vertex in nodes)
            edges = tuple(tuple(as_vertex(end, where) for end in edge) for edge in edges)
        for vertex in nodes:
            if not is_writable(vertex):
                raise _not_a_vertex(vertex, where)
        if missing := set(chain.from_iterable(edges)).difference(nodes):
            raise InputError(f"{where}: vertex {min(map(to_asp, missing))} is not among the nodes")
        vars(self).update(nodes=tuple(dict.fromkeys(nodes)), edges=edges, facts=facts)
        self._settle_starts()

    def _settle_starts(self) -> None:
        where = self.origin.where
        for player in PLAYERS:
            if (given := getattr(self, player)) is not None:
                vars(self)[player] = start = as_vertex(given, where)
                if not is_compound(start) and start not in self.nodes:
                    raise InputError(f"{where}: vertex {to_asp(start)} is not among the nodes")

    @staticmethod
    def from_networkx(graph: Any, bob: Any = None, alice: Any = None) -> "Instance":
        """Any networkx graph. An undirected edge goes both ways, and a tuple becomes a Term such as (0,1)."""
        if not all(hasattr(graph, name) for name in ("nodes", "edges", "is_directed")):
            raise InputError(f"from_networkx takes a networkx graph, not {type(graph).__name__}")
        edges = list(graph.edges())
        return Instance(list(graph.nodes), edges if graph.is_directed() else both_ways(edges), bob, alice)

    def to_networkx(self) -> Any:
        """The board, as a networkx.DiGraph. A Term such as (0,1) becomes a tuple."""
        import networkx

        named = {vertex: _as_python(vertex) for vertex in self.nodes}
        graph: Any = networkx.DiGraph()
        graph.add_nodes_from(named.values())
        graph.add_edges_from((named[source], named[target]) for source, target in self.edges)
        return graph

    def _repr_svg_(self) -> str | None:
        """For Jupyter."""
        from chase.drawing.board import board_svg

        atoms = (split_atom(fact.text) for fact in self.facts)
        stated = [arguments for name, arguments in atoms if (name, len(arguments)) == ("drawn_at", 3)]
        points = self.points(stated, {to_asp(vertex): vertex for vertex in self.nodes})
        return board_svg(self.nodes, self.edges, {"bob": self.bob, "alice": self.alice}, points)

    def points(
        self, atoms: list[list[str]], vertices: Mapping[str, Vertex]
    ) -> dict[Vertex, tuple[float, float]]:
        """Those of drawn_at/3, over any that the case's file gives. A fraction stands in quotes."""
        points: dict[Vertex, tuple[float, float]] = {}
        for text, *coordinates in atoms:
            atom = f"drawn_at({text},{','.join(coordinates)})"
            try:
                x, y = (float(coordinate.strip('"')) for coordinate in coordinates)
            except ValueError:
                x = y = math.nan
            if not math.isfinite(x + y):
                raise InputError(f"{self.origin.where}: {atom} needs two numbers after its vertex")
            if text in vertices and points.setdefault(vertices[text], (x, y)) != (x, y):
                raise InputError(f"{self.origin.where}: {atom} is a second point for that vertex; keep one")
        return {**self.declarations.points, **points}

    def shares_board_with(self, other: "Instance") -> bool:
        return (self.nodes, self.facts) == (other.nodes, other.facts) and (
            self.edges == other.edges
            or (len(self.edges) == len(other.edges) and set(self.edges) == set(other.edges))
        )

    def starting_at(self, bob: Vertex | None, alice: Vertex | None) -> "Instance":
        case = altered(self, bob=bob, alice=alice)
        case._settle_starts()
        return case


def altered(case: Instance, **changes: object) -> Instance:
    """Like dataclasses.replace, but sharing the graph and not checking it again."""
    copy = object.__new__(Instance)
    vars(copy).update(vars(case), **changes)
    return copy


def for_worker(case: Instance) -> Instance:
    """Without what no worker needs. A note may be of a class that only a problem's own file knows."""
    origin = Origin(case.origin.where) if case.origin.text else case.origin
    return altered(case, note=None, origin=origin)


def require_instance(case: object) -> Instance:
    if isinstance(case, Instance):
        return case
    mend = "chase.read(path) gives a list of them"
    if hasattr(case, "is_directed"):
        mend = "use Instance.from_networkx(graph)"
    elif isinstance(case, list | tuple) and case and isinstance(case[0], Instance):
        mend = "pass one of its items, or use solve_many"
    raise InputError(f"expected a chase.Instance, not {type(case).__name__}; {mend}")


def as_vertex(value: object, where: str) -> Vertex:
    """A Python value as a vertex. Tuples and lists become terms."""
    if isinstance(value, tuple | list):
        inside = ",".join(to_asp(as_vertex(item, where)) for item in value)
        return Term(f"({inside}{',' if len(value) == 1 else ''})")
    vertex = int(value) if isinstance(value, Integral) else str(value) if isinstance(value, str) else value
    if isinstance(value, bool) or not isinstance(vertex, int | str | Term) or not is_writable(vertex):
        raise _not_a_vertex(value, where)
    return vertex


def _as_python(vertex: Vertex) -> object:
    if not (isinstance(vertex, Term) and vertex.text.startswith("(")):
        return vertex
    return tuple(_as_python(from_asp(part)) for part in split_atom(vertex.text)[1] if part)


def as_start(place: Place) -> Vertex | None:
    """A team is a list to the rules, such as (2,(4,7)). Up to four cops may be written flat."""
    if not isinstance(place, tuple):
        return place
    nested: object = place[-1]
    for cop in reversed(place[:-1]):
        nested = cop, nested
    return as_vertex(place if len(place) <= 4 else nested, Origin.where)


def _not_a_vertex(value: object, where: str) -> InputError:
    return InputError(
        f"{where}: {excerpt(str(value))} cannot be a vertex; "
        "use a 32-bit integer, a Term, a string without control characters, or a tuple of those"
    )


def both_ways(edges: Sequence[Edge]) -> list[Edge]:
    return list(dict.fromkeys(chain(edges, ((target, source) for source, target in edges))))


def is_compound(start: Vertex) -> bool:
    """Such a start need not be a vertex: the rules may have places like (2,4), for several cops."""
    return isinstance(start, Term) and "(" in start.text


def check_size(vertices: int, edges: int, where: str) -> None:
    for count, most, things in ((vertices, MAX_VERTICES, "vertices"), (edges, MAX_EDGES, "edges")):
        if count > most:
            raise LimitError(f"{where}: {count:,} {things} is past the limit of {most:,}")


def find_start(instance: Instance, name: Vertex) -> Vertex:
    """The vertex or place that a user means by ``name``, with or without its quotes."""
    if not isinstance(name, str):
        return name
    names = {str(vertex): vertex for vertex in instance.nodes}
    names |= {to_asp(vertex): vertex for vertex in instance.nodes}
    if name in names:
        return names[name]
    # Python writes a tuple with spaces, which people leave out.
    if "," in name and (
        alike := [v for text, v in names.items() if text.replace(" ", "") == name.replace(" ", "")]
    ):
        return alike[0]
    if "(" in name or "," in name:
        return parse_vertex(name if "(" in name else f"({name})")
    hint = "" if name.isdigit() else did_you_mean(name, list(names)[:1000])
    span = f"{to_asp(instance.nodes[0])} to {to_asp(instance.nodes[-1])}"
    raise InputError(
        f"{instance.origin.where}: the start {excerpt(name)} is not a vertex (they run from {span}){hint}"
    )
