"""Where each player can stand, and what they remember there, read from a report."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chase.instance import Instance
from chase.solving.protocol import Report
from chase.terms import (
    PLAYERS,
    Place,
    Player,
    Vertex,
    from_asp,
    label,
    natural_order,
    pieces_of,
    split_atom,
    told_apart,
)


class State(NamedTuple):
    """A player's place, with all that the player remembers there."""

    place: Place  # as people name it
    vertices: tuple[Vertex, ...]  # where its pieces are
    memory: tuple[tuple[str, Place], ...]
    spelt_memory: str
    spelt: str = ""  # the whole state, in ASP


class States:
    """``by_player`` has Bob's states and Alice's, under their ASP spelling, in the order of the vertices."""

    def __init__(self, report: Report, case: Instance) -> None:
        self._report = report
        self._ranks = {vertex: rank for rank, vertex in enumerate(case.nodes)}
        self._spelt = {vertex: vertex for vertex in told_apart(case.nodes)}
        self._pieces: dict[str, list[Vertex]] = defaultdict(list)
        for place, _, vertex in report["piece"]:
            self._pieces[place].append(self.vertex(vertex))
        self._places = {state: place for _, state, place, _ in report["state"]}
        self.by_player = tuple(map(self._of, PLAYERS))

    def vertex(self, text: str) -> Vertex:
        vertex = from_asp(text)
        return self._spelt.get(vertex, vertex)

    def start(self, state: str) -> Vertex:
        """The start that stands for this state."""
        return self.vertex(self._places[state])

    def opening(self, player: Player) -> list[str]:
        opens = {state for owner, state in self._report["opens"] if owner == player}
        return [state for state in self.by_player[PLAYERS.index(player)] if state in opens]

    def openings(self) -> Iterator[tuple[str, str]]:
        bobs, alices = map(self.opening, PLAYERS)
        vetoed = set(map(tuple, self._report["vetoed"]))
        return ((bob, alice) for bob in bobs for alice in alices if (bob, alice) not in vetoed)

    def _of(self, player: str) -> dict[str, State]:
        is_on_a_vertex = [player] in self._report["on_a_vertex"]
        states = [
            (state, self._decode(place, memory, is_on_a_vertex)._replace(spelt=state))
            for owner, state, place, memory in self._report["state"]
            if owner == player
        ]
        return dict(sorted(states, key=lambda entry: self._order(entry[1])))

    def _decode(self, place: str, memory: str, is_on_a_vertex: bool) -> State:
        held: list[tuple[str, Place]] = []
        rest = memory
        while rest != "()":
            name, value, rest = split_atom(rest)[1]
            held.append((str(from_asp(name)), None if value == "()" else self.vertex(value)))
        if place == "()" and not is_on_a_vertex:
            return State(None, (), tuple(held), memory)
        vertices = tuple(sorted(self._pieces.get(place, ()), key=self._rank))
        named = vertices if len(vertices) > 1 else self.vertex(place)
        return State(named, vertices or (self.vertex(place),), tuple(held), memory)

    def _order(self, state: State) -> tuple[object, ...]:
        values = [natural_order("" if value is None else str(value)) for _, value in state.memory]
        return list(map(self._rank, pieces_of(state.place))), values

    def _rank(self, vertex: Vertex) -> tuple[int, object]:
        if vertex in self._ranks:
            return self._ranks[vertex], 0
        return len(self._ranks), natural_order(vertex)


class Memories:
    """Which memories are worth showing, and how. ``firsts`` are states in which play begins."""

    def __init__(self, states: Iterable[State], firsts: Iterable[State]) -> None:
        values = defaultdict[str, set[Place]](set)
        for name, value in (entry for state in states for entry in state.memory):
            values[name].add(value)
        # A memory with one value in every position matters only inside a move.
        self.lasting = {name for name, held in values.items() if len(held) > 1}
        # One such as burnt(1,2), which is either as it began or not, is a member of a set.
        self._absent = {
            name: value
            for state in firsts
            for name, value in state.memory
            if "(" in name and len(values[name]) == 2
        }

    def text(self, state: State) -> str:
        entries = [
            label(name) if name in self._absent else f"{label(name)}: {label(value)}"
            for name, value in state.memory
            if name in self.lasting and (name not in self._absent or value != self._absent[name])
        ]
        return f" [{', '.join(entries)}]" if entries else ""
