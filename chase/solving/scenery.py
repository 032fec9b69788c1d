"""What a picture or a page shows beside the play."""

from collections import defaultdict
from dataclasses import dataclass, field

from chase.instance import Edge, Instance
from chase.solving.arena import NUMBERS
from chase.solving.protocol import Report
from chase.solving.states import States
from chase.terms import PLAYERS, Vertex


@dataclass
class Scenery:
    nodes: list[Vertex]  # the board, with whatever the rules added to it
    edges: list[Edge]
    points: dict[Vertex, tuple[float, float]]  # where the case or the rules say to draw a vertex
    ways_out: list[Vertex] = field(default_factory=list)
    starts: tuple[list[int], ...] = ([], [])  # the states on which it makes sense for each player to begin
    vetoed: list[tuple[int, int]] = field(default_factory=list)  # the pairs of those that are no opening
    # A team's memory, under its ASP spelling, as a piece's step and as the end of a move change it.
    piece_steps: list[tuple[str, Vertex, Vertex, str]] = field(default_factory=list)
    move_ends: dict[str, str] = field(default_factory=dict)
    gone: tuple[dict[int, list[Edge]], ...] = ({}, {})  # the steps that each state's memory obstructs


def read_scenery(report: Report, case: Instance, states: States) -> Scenery:
    vertices = {text: states.vertex(text) for (text,) in report["node"]}
    spelt = {vertex: vertex for vertex in vertices.values()}
    offered = set(map(tuple, report["offered"]))
    gone = tuple(defaultdict[int, list[Edge]](list) for _ in PLAYERS)
    indices = [{text: index for index, text in enumerate(texts)} for texts in states.by_player]
    for name, state, source, target in report["gone"]:
        if source in vertices and target in vertices:
            gone[NUMBERS[name]][indices[NUMBERS[name]][state]].append((vertices[source], vertices[target]))
    return Scenery(
        [spelt[vertex] for vertex in dict.fromkeys([*case.nodes, *spelt])],
        [(vertices[a], vertices[b]) for a, b in report["edge"] if a in vertices and b in vertices],
        case.points(report["drawn_at"], vertices),
        [vertices[text] for (text,) in report["way_out"]],
        tuple(
            [index for text, index in own.items() if (player, text) in offered]
            for player, own in zip(PLAYERS, indices, strict=True)
        ),
        [(indices[0][bob], indices[1][alice]) for bob, alice in report["vetoed"]],
        [(before, vertices[a], vertices[b], after) for before, a, b, after in report["piece_step"]],
        {row[0]: row[1] for row in report["move_end"]},
        gone,
    )
