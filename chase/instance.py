"""One case: a graph, the starts, and any facts that a variant reads."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from chase.errors import InputError, LimitError, did_you_mean, excerpt
from chase.terms import Signature, Term, Vertex, is_writable, to_asp

MAX_VERTICES = 1_000_000
MAX_EDGES = 5_000_000
CONTEST_VERTICES = 100


@dataclass(frozen=True)
class Origin:
    """Where a case was read, and what later checks need to know about its file."""

    where: str = "the instance"
    cases_in_file: int | None = None
    fact_lines: Mapping[Signature, str] = field(default_factory=dict)
    own_helpers: Collection[Signature] = ()
    constants: Collection[str] = ()  # the -c names that the file took
    idle_constants: Mapping[str, str] = field(default_factory=dict)  # defined but unused, and where


@dataclass(frozen=True)
class Instance:
    """A directed graph and the starts. With no starts, Alice picks her place and then Bob his."""

    nodes: Sequence[Vertex]
    edges: Sequence[tuple[Vertex, Vertex]]
    bob: Vertex | None = None
    alice: Vertex | None = None
    facts: Sequence[Term] = ()
    origin: Origin = field(default=Origin(), compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        where = self.origin.where
        object.__setattr__(self, "edges", tuple(map(tuple, self.edges)))
        object.__setattr__(self, "facts", tuple(self.facts))
        check_size(len(self.nodes), len(self.edges), where)
        object.__setattr__(self, "nodes", tuple(dict.fromkeys(self.nodes)))
        if not self.nodes:
            raise InputError(f"{where}: the graph has no vertices")
        for vertex in self.nodes:
            if not is_writable(vertex):
                raise InputError(
                    f"{where}: {excerpt(str(vertex))} cannot be a vertex; "
                    "use a 32-bit integer, a Term, or a string without control characters"
                )
        if not set(map(len, self.edges)) <= {2}:
            raise InputError(f"{where}: each edge must be a pair of vertices")
        if not all(isinstance(fact, Term) for fact in self.facts):
            raise InputError(f"{where}: each fact must be a Term, such as Term('exit(3)')")
        known = set(self.nodes)
        starts = [start for start in (self.bob, self.alice) if start is not None and not is_compound(start)]
        if missing := set(chain(starts, *self.edges)) - known:
            raise InputError(f"{where}: vertex {min(map(to_asp, missing))} is not among the nodes")

    def shares_board_with(self, other: "Instance") -> bool:
        return (self.nodes, self.facts) == (other.nodes, other.facts) and (
            len(self.edges) == len(other.edges) and set(self.edges) == set(other.edges)
        )

    def starting_at(self, bob: Vertex | None, alice: Vertex | None) -> "Instance":
        return replace(self, bob=bob, alice=alice)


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
    if "(" in name or "," in name:
        return Term(name if "(" in name else f"({name})")
    hint = "" if name.isdigit() else did_you_mean(name, list(names)[:1000])
    span = f"{to_asp(instance.nodes[0])} to {to_asp(instance.nodes[-1])}"
    raise InputError(
        f"{instance.origin.where}: the start {excerpt(name)} is not a vertex (they run from {span}){hint}"
    )


def contest_violations(instance: Instance) -> dict[str, str]:
    """The contest's promises that this case breaks, each with a description."""
    broken = {}
    if not 2 <= (size := len(instance.nodes)) <= CONTEST_VERTICES:
        broken["n"] = f"n = {size}, but the contest promises 2 <= n <= {CONTEST_VERTICES}"
    if not instance.edges:
        broken["m"] = "m = 0, but the contest promises at least one edge"
    for (source, target), count in Counter(instance.edges).items():
        if source == target or count > 1:
            kind = "self-loop" if source == target else "duplicate"
            broken.setdefault(kind, f"the edge {source} -> {target} is a {kind}, which the contest rules out")
    if instance.bob is None or instance.alice is None:
        broken["no start"] = "a start is missing, but the contest gives both"
    elif instance.bob == instance.alice:
        broken["starts"] = f"both players start on {instance.bob}, but the contest promises different starts"
    return broken
