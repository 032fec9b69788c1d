"""Where each player can stand, read from the answer set."""

from collections import defaultdict

from chase.asp.grounder import Atoms
from chase.instance import Instance
from chase.terms import Place, Vertex, from_asp, natural_order


class Places:
    """Each player's places under their ASP spelling, in the order of the instance's vertices."""

    def __init__(self, atoms: Atoms, instance: Instance) -> None:
        self._ranks = {vertex: rank for rank, vertex in enumerate(instance.nodes)}
        self._pieces: dict[str, list[Vertex]] = defaultdict(list)
        for place, _, vertex in sorted(atoms["piece"], key=lambda piece: natural_order(from_asp(piece[1]))):
            self._pieces[place].append(from_asp(vertex))
        self.bob, self.alice = self._of("bob", atoms), self._of("alice", atoms)

    def _of(self, player: str, atoms: Atoms) -> dict[str, Place]:
        places = [(text, self._decode(text)) for owner, text in atoms["_place"] if owner == player]
        return dict(sorted(places, key=lambda entry: [self._rank(vertex) for vertex in pieces_of(entry[1])]))

    def _decode(self, text: str) -> Place:
        if len(self._pieces.get(text, ())) > 1:
            return tuple(sorted(self._pieces[text], key=self._rank))
        return None if text == "()" else from_asp(text)

    def _rank(self, vertex: Vertex) -> tuple[int, object]:
        return (
            (self._ranks[vertex], 0) if vertex in self._ranks else (len(self._ranks), natural_order(vertex))
        )


def pieces_of(place: Place) -> tuple[Vertex, ...]:
    return place if isinstance(place, tuple) else () if place is None else (place,)
