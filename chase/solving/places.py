"""Where each player can stand, and what they remember there, read from the answer set."""

from collections import defaultdict
from typing import NamedTuple

from chase.asp.grounder import Atoms
from chase.instance import Instance
from chase.terms import Place, Player, Vertex, from_asp, natural_order, pieces_of, split_atom, told_apart


class Stand(NamedTuple):
    """One of a player's places."""

    place: Place  # as people name it
    vertices: tuple[Vertex, ...]  # where its pieces are
    memory: tuple[tuple[str, Place], ...]


def spot_and_memory(place: str) -> tuple[str, str]:
    """The parts of a place as legs.lp writes it. Any other place is all spot."""
    if not place.startswith("_side((),"):
        return place, "()"
    _, spot, memory = split_atom(place)[1]
    return spot, memory


class Places:
    def __init__(self, atoms: Atoms, case: Instance) -> None:
        self._atoms = atoms
        self._ranks = {vertex: rank for rank, vertex in enumerate(case.nodes)}
        self._spelt = {vertex: vertex for vertex in told_apart(case.nodes)}
        self._pieces: dict[str, list[Vertex]] = defaultdict(list)
        for spot, _, vertex in atoms["piece"]:
            self._pieces[spot].append(self.vertex(vertex))

    def vertex(self, text: str) -> Vertex:
        vertex = from_asp(text)
        return self._spelt.get(vertex, vertex)

    def of(self, player: Player, predicate: str) -> dict[str, Stand]:
        """The places that ``predicate`` lists, by their ASP spelling, in the order of the vertices."""
        stands = [(text, self._decode(text)) for owner, text in self._atoms[predicate] if owner == player]
        return dict(sorted(stands, key=lambda entry: self._order(entry[1])))

    def _decode(self, text: str) -> Stand:
        spot, memory = spot_and_memory(text)
        held: list[tuple[str, Place]] = []
        while memory != "()":
            name, value, memory = split_atom(memory)[1]
            held.append((str(from_asp(name)), None if value == "()" else self.vertex(value)))
        if spot == "()":
            return Stand(None, (), tuple(held))
        vertices = tuple(sorted(self._pieces.get(spot, ()), key=self._rank))
        place = vertices if len(vertices) > 1 else self.vertex(spot)
        return Stand(place, vertices or (self.vertex(spot),), tuple(held))

    def _order(self, stand: Stand) -> tuple[object, ...]:
        named = pieces_of(stand.place)
        return list(map(self._rank, named)), [
            natural_order("" if v is None else str(v)) for _, v in stand.memory
        ]

    def _rank(self, vertex: Vertex) -> tuple[int, object]:
        return (
            (self._ranks[vertex], 0) if vertex in self._ranks else (len(self._ranks), natural_order(vertex))
        )
