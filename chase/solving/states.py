"""Reads each player's states from the shown atoms. A state is a place with all that is remembered there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chase.asp.grounder import ShownAtoms
from chase.instance import Instance
from chase.terms import (
    PLAYERS,
    Place,
    Player,
    Vertex,
    from_asp,
    label,
    natural_order,
    split_atom,
    to_asp,
    with_distinct_labels,
)

_NOTHING = "()"  # in the encodings: no piece, no value, or the end of a list of memories
_Memory = tuple[tuple[str, Place], ...]


class State(NamedTuple):
    """A player's place, with all that the player remembers there."""

    place: Place  # as it is shown to users
    vertices: tuple[Vertex, ...]  # where its pieces are
    memory: _Memory  # the name and value of each memory
    memory_asp_text: str  # the same, as ASP text
    asp_text: str = ""  # the whole state, as ASP text


class States:
    """The states of both players in one case.

    ``by_player`` holds Bob's states and then Alice's. Each is a dictionary from the
    state's ASP text to the state, in the order of the case's vertices.
    """

    def __init__(self, atoms: ShownAtoms, case: Instance) -> None:
        self._atoms = atoms
        self._vertices = {to_asp(vertex): vertex for vertex in with_distinct_labels(case.nodes)}
        self._ranks = {text: (rank, 0) for rank, text in enumerate(self._vertices)}
        self._pieces: dict[str, list[str]] = defaultdict(list)
        for place, _, vertex in atoms["piece"]:
            self._pieces[place].append(vertex)
        self._places = {state: place for _, state, place, _ in atoms["state"]}
        self.by_player = tuple(self._read_states(player) for player in PLAYERS)

    def indices(self) -> list[dict[str, int]]:
        """Return, for Bob and for Alice, a dictionary from each state's ASP text to its index."""
        return [{text: index for index, text in enumerate(texts)} for texts in self.by_player]

    def vertex(self, text: str) -> Vertex:
        """Return the Python value of a vertex or place that is given as ASP text."""
        if text in self._vertices:
            return self._vertices[text]
        return from_asp(text)

    def start(self, state: str) -> Vertex:
        """Return the starting vertex that a case would give to put a player in this state."""
        return self.vertex(self._places[state])

    def opening_states(self, player: Player) -> list[str]:
        """Return the states in which the player may begin."""
        allowed = {state for owner, state in self._atoms["opens"] if owner == player}
        return [state for state in self.by_player[PLAYERS.index(player)] if state in allowed]

    def openings(self) -> Iterator[tuple[str, str]]:
        """Yield Bob's state and Alice's for each way in which the game may begin."""
        bobs, alices = self.opening_states("bob"), self.opening_states("alice")
        vetoed = set(map(tuple, self._atoms["vetoed"]))
        return ((bob, alice) for bob in bobs for alice in alices if (bob, alice) not in vetoed)

    def _read_states(self, player: Player) -> dict[str, State]:
        """Return all of a player's possible states (location plus remembered values), keyed by ASP text.

        They are sorted by place, and then by memory.
        """
        # The place () means that the player has no piece, unless the board has a vertex of that name.
        empty_tuple_is_a_vertex = [player] in self._atoms["on_a_vertex"]
        states = {}
        sort_keys = {}
        for owner, text, place_text, memory_text in self._atoms["state"]:
            if owner != player:
                continue
            place: Place
            vertices: tuple[Vertex, ...]
            ranks: list[tuple[int, object]]
            if place_text == _NOTHING and not empty_tuple_is_a_vertex:
                place, vertices, ranks = None, (), []
            elif place_text in self._pieces:
                place, vertices, ranks = self._read_pieces(place_text)
            else:
                vertex = self.vertex(place_text)
                place, vertices, ranks = vertex, (vertex,), [self._rank(place_text)]
            memory = self._read_memory(memory_text)
            states[text] = State(place, vertices, memory, memory_text, text)
            sort_keys[text] = ranks, _memory_sort_key(memory) if memory else []
        return {text: states[text] for text in sorted(states, key=sort_keys.__getitem__)}

    def _read_pieces(self, place_text: str) -> tuple[Place, tuple[Vertex, ...], list[tuple[int, object]]]:
        """Return the display value, occupied vertices and sort key of a player's location, given as ASP text.

        The location must be one for which the shown `piece` atoms list the vertices.
        """
        texts = sorted(self._pieces[place_text], key=self._rank)
        vertices = tuple(map(self.vertex, texts))
        if len(vertices) > 1:
            return vertices, vertices, list(map(self._rank, texts))
        return self.vertex(place_text), vertices, [self._rank(place_text)]

    def _read_memory(self, text: str) -> _Memory:
        """Parse what a player remembers, a nested ASP list (Name, Value, Rest), into names and values."""
        entries: list[tuple[str, Place]] = []
        while text != _NOTHING:
            name, value, text = split_atom(text)[1]
            entries.append((str(from_asp(name)), None if value == _NOTHING else self.vertex(value)))
        return tuple(entries)

    def _rank(self, text: str) -> tuple[int, object]:
        """Return a sort key that puts the case's vertices first, in their order, and then other places."""
        if text in self._ranks:
            return self._ranks[text]
        return len(self._ranks), natural_order(from_asp(text))


def _memory_sort_key(memory: _Memory) -> list[tuple[int, int, str]]:
    """Return a key that sorts memories by their values, with numbers in numerical order."""
    return [natural_order("" if value is None else str(value)) for _, value in memory]


class MemoryFormatter:
    """Decides which memories are shown to users, and formats them."""

    def __init__(self, states: Iterable[State], opening_states: Iterable[State]) -> None:
        values = defaultdict[str, set[Place]](set)
        for state in states:
            for name, value in state.memory:
                values[name].add(value)
        # A memory that has the same value in every position matters only inside a move.
        self.lasting = {name for name in values if len(values[name]) > 1}
        # A memory such as burnt(1,2), which has arguments and two values, stands for a member of a set.
        # Its first value means that the member is absent.
        self._value_when_absent = {
            name: value
            for state in opening_states
            for name, value in state.memory
            if "(" in name and len(values[name]) == 2
        }

    def text(self, state: State) -> str:
        """Format what a player remembers for display, such as " [fuel: 1]", or return an empty string."""
        entries = []
        for name, value in state.memory:
            if name not in self.lasting:
                continue
            if name not in self._value_when_absent:
                entries.append(f"{label(name)}: {label(value)}")
            elif value != self._value_when_absent[name]:
                entries.append(label(name))
        return f" [{', '.join(entries)}]" if entries else ""
