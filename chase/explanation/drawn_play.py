"""Select the steps and arrivals of a line of play that its figure shows."""

from dataclasses import dataclass, field
from itertools import pairwise

from chase.explanation.data import ExplanationData
from chase.explanation.steps import Step, known_steps
from chase.solving.position import Position
from chase.terms import PLAYERS, Player, Vertex

# Of a line that visits more vertices than this, only the first and last plies are drawn.
_MAX_VISITED = 40
PLIES_AT_EACH_END = 12


@dataclass
class DrawnPlay:
    """The part of the line of play that the figure shows. Each value lists the plies in which it happens."""

    # A piece goes from one vertex to another, or stays. The player is the one whose turn it is.
    steps: dict[tuple[Player, Vertex, Vertex], list[int]] = field(default_factory=dict)
    # A piece appears on a vertex with no step to draw, as when it is first placed.
    arrivals: dict[tuple[Player, Vertex], list[int]] = field(default_factory=dict)
    left_out: range = range(0)


def board_shows_play(data: ExplanationData) -> bool:
    """Return whether the line of play has any piece or mark. A game by moves need have neither."""
    if not data.game.is_by_moves:
        return True
    return any(occupied_vertices(position) or data.game.marks(position.number) for position in data.line)


def select_play(data: ExplanationData) -> DrawnPlay:
    """Return the moves of optimal play to draw: all, or only the first and last few on a long route.

    A route is long if it visits more than _MAX_VISITED vertices.
    """
    play = DrawnPlay()
    visited = {vertex for position in data.line for vertex in occupied_vertices(position)}
    if len(visited) > _MAX_VISITED:
        play.left_out = range(PLIES_AT_EACH_END + 1, len(data.line) - PLIES_AT_EACH_END)
    for ply, (before, after) in enumerate(pairwise(data.line), 1):
        if ply in play.left_out:
            continue
        mover = before.turn
        steps, arrivals = _steps_and_arrivals(before, after)
        for source, target in dict.fromkeys(steps):
            play.steps.setdefault((mover, source, target), []).append(ply)
        for vertex in dict.fromkeys(arrivals):
            play.arrivals.setdefault((mover, vertex), []).append(ply)
    return play


def _steps_and_arrivals(before: Position, after: Position) -> tuple[list[Step], list[Vertex]]:
    """Return the (from, to) arrows to draw for one move, and the vertices newly occupied without an arrow."""
    steps_by_player = {player: known_steps(before, after, player) for player in PLAYERS}
    movers_steps = steps_by_player[before.turn]
    accounted_for = {*before.vertices_of(before.turn), *(target for _, target in movers_steps)}
    arrivals = [vertex for vertex in after.vertices_of(before.turn) if vertex not in accounted_for]
    steps = [
        (source, target)
        for player in PLAYERS
        for source, target in steps_by_player[player]
        if source != target
    ]
    if not steps and not arrivals:
        return movers_steps[:1], []  # The mover stays, which one loop shows.
    return steps, arrivals


def occupied_vertices(position: Position) -> tuple[Vertex, ...]:
    """Return the vertices under both players' pieces."""
    return position.vertices_of("bob") + position.vertices_of("alice")
