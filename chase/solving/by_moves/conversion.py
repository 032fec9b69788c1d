"""Convert an explored game by moves to the values that explanations and pictures use for every game."""

import clingo

from chase.rules.vocabulary import DRAWN_AT, MARKED, STANDS
from chase.solving.arena import ALICE, BOB, Arena, PositionAnnotations, reversed_moves
from chase.solving.by_moves.atom_sets import AtomSet, AtomTable, members
from chase.solving.by_moves.exploration import OPENING, Exploration
from chase.solving.by_moves.generator import MoveGenerator
from chase.solving.render_data import RenderData
from chase.solving.states import State
from chase.terms import EDGE, NODE, PLAYERS, Signature, Vertex, from_asp, with_distinct_labels

_Marks = tuple[tuple[Vertex, Vertex], ...]  # pairs of a vertex and its label


class _Decoder:
    """Turns a set of atoms into their arguments, in clingo's order of symbols.

    Only the positions that somebody looks at are decoded. Unlike an AtomTable, this can leave the worker.
    """

    def __init__(self, table: AtomTable) -> None:
        self._terms = [from_asp(str(atom.arguments[0])) for atom in table.atoms]
        in_order = sorted(range(len(table.atoms)), key=table.atoms.__getitem__)
        self._ranks = {number: rank for rank, number in enumerate(in_order)}

    def __call__(self, atom_set: AtomSet) -> tuple[Vertex, ...]:
        numbers = sorted(members(atom_set), key=self._ranks.__getitem__)
        return tuple(self._terms[number] for number in numbers)


def to_arena(generator: MoveGenerator, explored: Exploration) -> Arena:
    """Convert a fully explored game to the graph of its positions and moves (an Arena).

    A player's state is where stands/2 puts that player.
    """
    vertices = {vertex: vertex for vertex in with_distinct_labels(generator.case.nodes)}
    states: tuple[dict[State, int], ...] = {}, {}
    state_indices: tuple[dict[AtomSet, int], ...] = {}, {}
    marks: dict[AtomSet, _Marks] = {}
    for shown in dict.fromkeys(explored.shown):
        atoms = generator.shown.decode(shown)
        marks[shown] = _marks(atoms, vertices)
        for player in (BOB, ALICE):
            state = _state(player, atoms, vertices)
            state_indices[player][shown] = states[player].setdefault(state, len(states[player]))
    forward = [
        tuple(target - position for target in targets or ())
        for position, targets in enumerate(explored.moves)
    ]
    return Arena(
        states=tuple(map(list, states)),
        state_indices=tuple([indices[shown] for shown in explored.shown] for indices in state_indices),
        turns=bytes(explored.turns),
        successor_offsets=forward,
        predecessor_offsets=reversed_moves(forward),
        terminal_winners=explored.terminal_winners,
        openings=[OPENING],
        can_leave_bob_no_start=False,
        start_states=({}, {}),
        first=generator.opening.first,
        endless=generator.opening.endless,
        annotations=PositionAnnotations(
            _Decoder(generator.facts),
            _Decoder(generator.labels),
            explored.facts,
            explored.labels,
            [marks[shown] for shown in explored.shown],
        ),
    )


def to_render_data(generator: MoveGenerator) -> RenderData:
    """Return the vertices, edges and coordinates to draw, including any that the rules add to the case."""

    def arguments(predicate: Signature) -> list[list[str]]:
        return [list(map(str, atom.arguments)) for atom in generator.opening.model.atoms(predicate)]

    case = generator.case
    vertices = {vertex: vertex for vertex in with_distinct_labels(case.nodes)}
    by_text = {text: vertices.setdefault(from_asp(text), from_asp(text)) for (text,) in arguments(NODE)}
    edges = [(by_text[a], by_text[b]) for a, b in arguments(EDGE) if a in by_text and b in by_text]
    return RenderData(list(vertices.values()), edges, case.points(arguments(DRAWN_AT), by_text))


def _state(player: int, shown: list[clingo.Symbol], vertices: dict[Vertex, Vertex]) -> State:
    """Return a State that holds the vertices on which the player stands, according to the stands/2 atoms."""
    stands = [atom.arguments for atom in shown if atom.name == STANDS.name]
    pieces = tuple(_vertex(vertex, vertices) for owner, vertex in stands if str(owner) == PLAYERS[player])
    if len(pieces) > 1:
        return State(pieces, pieces, (), "()")
    return State(pieces[0] if pieces else None, pieces, (), "()")


def _marks(shown: list[clingo.Symbol], vertices: dict[Vertex, Vertex]) -> _Marks:
    """Return the vertex and the label of each marked/2 atom."""
    marked = [atom.arguments for atom in shown if atom.name == MARKED.name]
    return tuple((_vertex(vertex, vertices), from_asp(str(label))) for vertex, label in marked)


def _vertex(symbol: clingo.Symbol, vertices: dict[Vertex, Vertex]) -> Vertex:
    """Return the case's own object for a vertex, which knows whether it is printed in quotes."""
    vertex = from_asp(str(symbol))
    return vertices.get(vertex, vertex)
