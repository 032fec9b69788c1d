"""The facts about a board that pictures and the HTML page need, beyond the game's positions and moves."""

from collections import defaultdict
from dataclasses import dataclass, field

from chase.asp.grounder import ShownAtoms
from chase.instance import Edge, Instance
from chase.solving.arena import ALICE, BOB, PLAYER_NUMBERS
from chase.solving.states import States
from chase.terms import PLAYERS, Vertex


@dataclass
class RenderData:
    """What is drawn beside the play. A state is given by its index among its player's states."""

    nodes: list[Vertex]  # the board, with whatever the rules added to it
    edges: list[Edge]
    points: dict[Vertex, tuple[float, float]]  # where the case or the rules say to draw a vertex
    ways_out: list[Vertex] = field(default_factory=list)  # the vertices on which Bob escapes
    starts: tuple[list[int], ...] = ([], [])  # for each player, the states that the page offers as starts
    vetoed: list[tuple[int, int]] = field(default_factory=list)  # the pairs of those that are no opening
    # Each step of one piece of a team, with the team's memory before and after it, as ASP text.
    piece_steps: list[tuple[str, Vertex, Vertex, str]] = field(default_factory=list)
    move_ends: dict[str, str] = field(default_factory=dict)  # what the end of a move makes of each memory
    # For each player and state, the steps of the other player's that its memory obstructs.
    gone: tuple[dict[int, list[Edge]], ...] = ({}, {})


def read_render_data(atoms: ShownAtoms, case: Instance, states: States) -> RenderData:
    """Read the vertices, edges and other data for drawing a game from clingo's shown atoms."""
    vertices = {text: states.vertex(text) for (text,) in atoms["node"]}
    indices = states.indices()

    # The case's own vertices come first, in its order. An equal vertex from `states` may print differently.
    as_labelled = {vertex: vertex for vertex in vertices.values()}
    nodes = [as_labelled[vertex] for vertex in dict.fromkeys([*case.nodes, *as_labelled])]

    offered = set(map(tuple, atoms["offered"]))
    starts = tuple(
        [index for text, index in indices[PLAYER_NUMBERS[player]].items() if (player, text) in offered]
        for player in PLAYERS
    )

    obstructed = tuple(defaultdict[int, list[Edge]](list) for _ in PLAYERS)
    for name, state, source, target in atoms["obstructed"]:
        if source in vertices and target in vertices:
            player = PLAYER_NUMBERS[name]
            obstructed[player][indices[player][state]].append((vertices[source], vertices[target]))

    edges = [
        (vertices[source], vertices[target])
        for source, target in atoms["edge"]
        if source in vertices and target in vertices
    ]
    return RenderData(
        nodes=nodes,
        edges=edges,
        points=case.points(atoms["drawn_at"], vertices),
        ways_out=[vertices[text] for (text,) in atoms["exit_vertex"]],
        starts=starts,
        vetoed=[(indices[BOB][bob], indices[ALICE][alice]) for bob, alice in atoms["vetoed"]],
        piece_steps=[
            (before, vertices[source], vertices[target], after)
            for before, source, target, after in atoms["piece_step"]
        ],
        move_ends={row[0]: row[1] for row in atoms["move_end"]},
        gone=obstructed,
    )
