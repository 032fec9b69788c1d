"""One case: a graph, the starts, and any facts that a variant reads."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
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
Point = tuple[float, float]


@dataclass(frozen=True)
class Origin:
    """Where a case was read. A problem's own `read` function can pass one to each Instance that it makes.

    Attributes:
        where: The start of every message about the case, usually "FILE:LINE".
        cases_in_file: How many cases the file holds, if it says so. The progress bar uses this.
        text: The case exactly as the file has it, if that text is a valid file by itself.
            `--only` prints it, and `--json` shows it for graph6 and JSON input.
    """

    where: str = "the instance"
    cases_in_file: int | None = None
    text: str | None = None


@dataclass(frozen=True)
class Declarations:
    """What a case's file says beyond its graph, starts and facts.

    Attributes:
        fact_lines: For an .lp file, the line on which each predicate is first stated.
        helpers: For an .lp file, the predicates that its own rules read.
        constants: For an .lp file, its constants, with their values as ASP text.
        unused_constants: For an .lp file, the constants that it defines and never uses, with their lines.
        layout: How the file lays out its graph, such as "an edge list", if its format allows several ways.
        points: Where the file draws each vertex.
        edges_if_directed: For a file that states no direction, the edges that `--directed` selects.
            It is None once the file or a flag has settled the direction.
        says_undirected: Whether the file says of every edge that it goes both ways.
    """

    fact_lines: Mapping[Signature, Location] = field(default_factory=dict)
    helpers: Collection[Signature] = ()
    constants: Mapping[str, str] = field(default_factory=dict)
    unused_constants: Mapping[str, Location] = field(default_factory=dict)
    layout: str = ""
    points: Mapping[Vertex, Point] = field(default_factory=dict)
    edges_if_directed: Sequence[Edge] | None = None
    says_undirected: bool = False


@dataclass(frozen=True)
class Instance:
    """One case to solve: a directed graph, and the vertices on which the players start.

    A vertex is a 32-bit integer, a string or a Term. A tuple of those is turned into a Term such as (0,1).
    An Instance is immutable, and two are equal if their nodes, edges, starts and facts are.

    Attributes:
        nodes: The vertices. There must be at least one, and repeats are dropped.
        edges: The (source, target) pairs. List an undirected edge in both directions, or use `from_networkx`.
        bob: Where Bob, who is chased, starts.
        alice: Where Alice, who chases, starts. With several cops this is a tuple, such as (2, 4).
            If neither start is given, Alice picks hers and then Bob picks his.
        facts: Further ASP facts for a variant to read, such as Term("exit(3)").
        note: Anything that a problem's own `read` wants to pass to its `write`. chase does not look at it.
        origin: Where the case was read, for messages.
        declarations: What else the case's file says. `chase.read` fills this in.

    Raises:
        InputError: If a vertex or fact has the wrong type, or an edge or start uses an unknown vertex.
        LimitError: If there are more than 1,000,000 vertices or 5,000,000 edges.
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
        """Validate the fields, and convert them to tuples of vertices."""
        where = self.origin.where
        try:
            validate_graph_size(len(self.nodes), 0, where)
            nodes, edges, facts = tuple(self.nodes), tuple(map(tuple, self.edges)), tuple(self.facts)
        except TypeError:
            raise InputError(f"{where}: expected a list of vertices and a list of pairs of them") from None
        validate_graph_size(0, len(edges), where)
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
                raise _not_a_vertex_error(vertex, where)
        if missing := set(chain.from_iterable(edges)).difference(nodes):
            raise InputError(f"{where}: vertex {min(map(to_asp, missing))} is not among the nodes")
        # The class is frozen, so the normalised values cannot be assigned in the usual way.
        vars(self).update(nodes=tuple(dict.fromkeys(nodes)), edges=edges, facts=facts)
        self._validate_starts()

    def _validate_starts(self) -> None:
        """Convert `bob` and `alice` to vertices, and raise InputError if one is not in the graph.

        A compound term such as (2,4) is not checked, because it may stand for several cops.
        """
        where = self.origin.where
        for player in PLAYERS:
            given = getattr(self, player)
            if given is None:
                continue
            start = as_vertex(given, where)
            if not is_compound(start) and start not in self.nodes:
                raise InputError(f"{where}: vertex {to_asp(start)} is not among the nodes")
            vars(self)[player] = start

    @staticmethod
    def from_networkx(graph: Any, bob: Any = None, alice: Any = None) -> "Instance":
        """Return an Instance for any networkx graph, with `bob` and `alice` as the optional starts.

        An undirected edge goes both ways, and a node that is a tuple becomes a Term such as (0,1).
        Attributes are ignored. Raises InputError if a node cannot be a vertex.
        """
        if not all(hasattr(graph, name) for name in ("nodes", "edges", "is_directed")):
            raise InputError(f"from_networkx takes a networkx graph, not {type(graph).__name__}")
        edges = list(graph.edges())
        if not graph.is_directed():
            edges = with_reverse_edges(edges)
        return Instance(list(graph.nodes), edges, bob, alice)

    def to_networkx(self) -> Any:
        """Return the graph as a networkx.DiGraph. A Term such as (0,1) becomes a tuple."""
        import networkx

        named = {vertex: _as_python(vertex) for vertex in self.nodes}
        graph: Any = networkx.DiGraph()
        graph.add_nodes_from(named.values())
        graph.add_edges_from((named[source], named[target]) for source, target in self.edges)
        return graph

    def points(self, atoms: list[list[str]], vertices: Mapping[str, Vertex]) -> dict[Vertex, Point]:
        """Return the (x, y) at which to draw each vertex, from drawn_at/3 or else from the case's file.

        `atoms` holds the arguments of each drawn_at/3 atom, and `vertices` maps ASP text to vertices.
        ASP has no fractions, so a coordinate may be a string such as "1.5".
        """
        points: dict[Vertex, Point] = {}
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
        """Return whether both cases have the same vertices, edges and facts, whatever their starts."""
        if self.nodes != other.nodes or self.facts != other.facts or len(self.edges) != len(other.edges):
            return False
        return self.edges == other.edges or set(self.edges) == set(other.edges)

    def starting_at(self, bob: Vertex | None, alice: Vertex | None) -> "Instance":
        """Return a copy with these starts. Raises InputError if one of them is not in the graph."""
        case = replace_unchecked(self, bob=bob, alice=alice)
        case._validate_starts()
        return case


def replace_unchecked(case: Instance, **changes: object) -> Instance:
    """Return a copy with some fields changed, as dataclasses.replace does, but without validating it."""
    copy = object.__new__(Instance)
    vars(copy).update(vars(case), **changes)
    return copy


def copy_for_worker(case: Instance) -> Instance:
    """Return a copy of the case to send to a worker process, without its source text and its `note`.

    The note may be of a class that only a problem's own file defines, which a worker could not unpickle.
    """
    origin = Origin(case.origin.where) if case.origin.text else case.origin
    return replace_unchecked(case, note=None, origin=origin)


def validate_instance(case: object) -> Instance:
    """Return the argument if it is an Instance, and otherwise raise InputError with advice."""
    if isinstance(case, Instance):
        return case
    advice = "chase.read(path) gives a list of them"
    if hasattr(case, "is_directed"):
        advice = "use Instance.from_networkx(graph)"
    elif isinstance(case, list | tuple) and case and isinstance(case[0], Instance):
        advice = "pass one of its items, or use solve_many"
    raise InputError(f"expected a chase.Instance, not {type(case).__name__}; {advice}")


def as_vertex(value: object, where: str) -> Vertex:
    """Convert a Python value to a vertex, or raise InputError. Tuples and lists become terms."""
    if isinstance(value, tuple | list):
        inside = ",".join(to_asp(as_vertex(item, where)) for item in value)
        return Term(f"({inside}{',' if len(value) == 1 else ''})")
    # numpy's integers and strings become plain ones.
    vertex = value
    if isinstance(value, Integral):
        vertex = int(value)
    elif isinstance(value, str):
        vertex = str(value)
    if isinstance(value, bool) or not isinstance(vertex, int | str | Term) or not is_writable(vertex):
        raise _not_a_vertex_error(value, where)
    return vertex


def _as_python(vertex: Vertex) -> object:
    """Convert a tuple term such as (0,1) to a Python tuple, and return any other vertex unchanged."""
    if not (isinstance(vertex, Term) and vertex.text.startswith("(")):
        return vertex
    return tuple(_as_python(from_asp(part)) for part in split_atom(vertex.text)[1] if part)


def as_start(place: Place) -> Vertex | None:
    """Convert a player's vertex, or tuple of vertices, to the single term that start/2 takes.

    Up to four cops are written flat, as (2,4,7). A larger team is a nested list, as (2,(4,(7,...))).
    """
    if not isinstance(place, tuple):
        return place
    if len(place) <= 4:
        return as_vertex(place, Origin.where)
    nested: object = place[-1]
    for cop in reversed(place[:-1]):
        nested = cop, nested
    return as_vertex(nested, Origin.where)


def _not_a_vertex_error(value: object, where: str) -> InputError:
    return InputError(
        f"{where}: {excerpt(str(value))} cannot be a vertex; "
        "use a 32-bit integer, a Term, a string without control characters, or a tuple of those"
    )


def with_reverse_edges(edges: Sequence[Edge]) -> list[Edge]:
    """Return the edges followed by their reverses, without repeats."""
    return list(dict.fromkeys(chain(edges, ((target, source) for source, target in edges))))


def is_symmetric(edges: Iterable[tuple[object, object]]) -> bool:
    """Return whether every edge goes both ways, that is, whether its reverse is listed too."""
    listed = set(edges)
    return all((target, source) in listed for source, target in listed)


def has_unclear_direction(case: Instance) -> bool:
    """Return whether the case has a one-way edge although neither its file nor a flag stated a direction."""
    return case.declarations.edges_if_directed is not None and not is_symmetric(case.edges)


def is_compound(start: Vertex) -> bool:
    """Return whether a start is a term such as (2,4), which may place several cops and be no vertex."""
    return isinstance(start, Term) and "(" in start.text


def validate_graph_size(vertices: int, edges: int, where: str) -> None:
    """Raise LimitError if there are too many vertices or edges."""
    for count, limit, things in ((vertices, MAX_VERTICES, "vertices"), (edges, MAX_EDGES, "edges")):
        if count > limit:
            raise LimitError(f"{where}: {count:,} {things} is past the limit of {limit:,}")


def find_start(instance: Instance, name: Vertex) -> Vertex:
    """Return the vertex or team of cops that `name` stands for, as typed after --start.

    The name may be given with or without quotes. Raises InputError if the case has no such vertex.
    Teams, and names that are not strings, are checked later.
    """
    if not isinstance(name, str):
        return name
    names = {str(vertex): vertex for vertex in instance.nodes}
    names |= {to_asp(vertex): vertex for vertex in instance.nodes}
    if name in names:
        return names[name]
    # Python writes a tuple with spaces, which people leave out.
    if "," in name:
        for text, vertex in names.items():
            if text.replace(" ", "") == name.replace(" ", ""):
                return vertex
    if "(" in name or "," in name:
        return parse_vertex(name if "(" in name else f"({name})")
    hint = "" if name.isdigit() else did_you_mean(name, list(names)[:1000])
    span = f"{to_asp(instance.nodes[0])} to {to_asp(instance.nodes[-1])}"
    raise InputError(
        f"{instance.origin.where}: the start {excerpt(name)} is not a vertex (they run from {span}){hint}"
    )
