"""Build the figure of an explanation: the board, with the numbered line of play on it."""

import textwrap
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from chase.drawing.figure import GREY, INK, TEXT, TINT, WHITE, Arrow, Disc, Figure, Phrase, edge_arrows
from chase.drawing.layout import fixed_shape
from chase.explanation import words
from chase.explanation.data import ExplanationData
from chase.explanation.labels import capitalize, facts_text, initials, label_text, shorten_names
from chase.explanation.steps import Step, known_steps
from chase.instance import is_symmetric
from chase.solving.position import Position
from chase.solving.scenery import Scenery
from chase.terms import PLAYERS, Player, Vertex, label

# A larger board is cut down to what the play touches. A link is an edge together with its reverse.
_MAX_VERTICES, _MAX_LINKS = 30, 60
# A board with a fixed shape may be larger, because its edges do not tangle.
_MAX_SHAPED_VERTICES, _MAX_SHAPED_EDGES_PER_VERTEX = 150, 8
# Of a line that visits more vertices than this, only the first and last plies are drawn.
_MAX_VISITED, _PLIES_AT_EACH_END = 40, 12
_MAX_NAME_LENGTH, _MAX_MOVE_LENGTH = 24, 70
_MAX_ROWS_OF_FACTS = 4  # for one position

_Edge = tuple[Vertex, Vertex]
_Edges = dict[_Edge, None]  # a set that keeps its order


@dataclass
class _DrawnPlay:
    """The part of the line of play that the figure shows. Each value lists the plies in which it happens."""

    # A piece goes from one vertex to another, or stays. The player is the one whose turn it is.
    steps: dict[tuple[Player, Vertex, Vertex], list[int]] = field(default_factory=dict)
    # A piece appears on a vertex with no step to draw, as when it is first placed.
    arrivals: dict[tuple[Player, Vertex], list[int]] = field(default_factory=dict)
    left_out: range = range(0)


def build_figure(data: ExplanationData, answer: str) -> Figure:
    """Return the figure of an explanation. Its heading begins with ``answer``, such as "Yes"."""
    scenery = data.game.scenery
    assert scenery
    title = f"{answer}. {words.headline(data)}"
    if not scenery.edges and not _board_shows_play(data):
        return Figure([], [], shape=None, is_undirected=False, title=title, legend=_move_rows(data))
    edges = dict.fromkeys(scenery.edges)
    is_undirected = is_symmetric(edges)
    play = _drawn_play(data)
    touched = _touched_vertices(data, play) or scenery.nodes[:_MAX_VERTICES]
    vertices, visible_edges = _visible_board(scenery, touched, edges)
    numbers = {vertex: number for number, vertex in enumerate(vertices)}

    played = {(source, target) for _, source, target in play.steps}
    covered = set(played)
    if is_undirected:
        covered.update((target, source) for source, target in played)
    other_edges = [(numbers[a], numbers[b]) for a, b in visible_edges if (a, b) not in covered]
    arrows = edge_arrows(other_edges, is_undirected)
    for (player, source, target), plies in play.steps.items():
        arrows.append(_move_arrow(data, player, (numbers[source], numbers[target]), plies))

    tags = _vertex_tags(data, scenery, play)
    names = shorten_names([label(vertex) for vertex in vertices], _MAX_NAME_LENGTH)
    discs = [_disc(data, vertex, name, tags[vertex]) for vertex, name in zip(vertices, names, strict=True)]
    hidden_vertices = len(set(scenery.nodes) - set(vertices))
    hidden_edges = len(edges.keys() - visible_edges.keys() - played)
    shape = None if hidden_vertices else fixed_shape(vertices, scenery.points)

    notes = []
    if other_edges:
        note = "Grey: other edges." if play.steps else "Grey: edges."
        notes.append(f"{note} Every edge goes both ways." if is_undirected else note)
    if play.left_out:
        notes.append(f"Plies {play.left_out[0]:,} to {play.left_out[-1]:,} are left out.")
    if hidden_vertices or hidden_edges:
        notes.append(
            f"Only what the play touches: {hidden_vertices:,} of {len(scenery.nodes):,} "
            f"vertices and {hidden_edges:,} of {len(edges):,} edges are left out."
        )
    if shape and shape.walls:
        notes.append("Squares: walls.")
    legend = _key_rows(data, play, discs, arrows) + [[Phrase(note)] for note in notes] + _move_rows(data)
    return Figure(discs, arrows, shape, is_undirected, title, legend)


def _board_shows_play(data: ExplanationData) -> bool:
    """Return whether the line of play has any piece or mark. A game by moves need have neither."""
    if not data.game.is_by_moves:
        return True
    return any(_occupied(position) or data.game.marks(position.number) for position in data.line)


def _drawn_play(data: ExplanationData) -> _DrawnPlay:
    """Return the steps and arrivals of the line of play, without its middle if it visits many vertices."""
    play = _DrawnPlay()
    visited = {vertex for position in data.line for vertex in _occupied(position)}
    if len(visited) > _MAX_VISITED:
        play.left_out = range(_PLIES_AT_EACH_END + 1, len(data.line) - _PLIES_AT_EACH_END)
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
    """Return the steps to draw for one move, and the vertices that the mover enters by no known step."""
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


def _occupied(position: Position) -> tuple[Vertex, ...]:
    """Return the vertices under both players' pieces."""
    return position.vertices_of("bob") + position.vertices_of("alice")


def _touched_vertices(data: ExplanationData, play: _DrawnPlay) -> list[Vertex]:
    """Return the vertices that the figure must show: those with a piece, a step or a mark."""
    vertices = [*_occupied(data.line[0]), *_occupied(data.line[-1])]
    for _, source, target in play.steps:
        vertices += source, target
    vertices += [vertex for _, vertex in play.arrivals]
    vertices += [vertex for vertex, _ in data.game.marks(data.line[-1].number)]
    return list(dict.fromkeys(vertices))


def _visible_board(scenery: Scenery, touched: list[Vertex], edges: _Edges) -> tuple[list[Vertex], _Edges]:
    """Return the vertices and edges to draw: the whole board if it is readable, or else the touched part."""
    size = len(scenery.nodes)
    is_small = size <= _MAX_VERTICES and _count_links(edges) <= _MAX_LINKS
    is_sparse = size <= _MAX_SHAPED_VERTICES and len(edges) <= _MAX_SHAPED_EDGES_PER_VERTEX * size
    if is_small or (is_sparse and fixed_shape(scenery.nodes, scenery.points)):
        return list(dict.fromkeys([*touched, *scenery.nodes])), edges
    kept = set(touched)
    inner_edges = {edge: None for edge in edges if kept.issuperset(edge)}
    if _count_links(inner_edges) <= _MAX_LINKS and len(inner_edges) <= 2 * len(touched):
        return touched, inner_edges
    return touched, {}


def _count_links(edges: _Edges) -> int:
    """Return the number of edges, counting an edge and its reverse as one."""
    return len({frozenset(edge) for edge in edges})


def _vertex_tags(data: ExplanationData, scenery: Scenery, play: _DrawnPlay) -> dict[Vertex, list[Phrase]]:
    """Return the small texts under each vertex's name: starts, arrivals, goals, marks and the ending."""
    tags = defaultdict(list)
    start, last = data.line[0], data.line[-1]
    for player in PLAYERS:
        name = "token" if data.has_one_token else data.name(player)
        for vertex, count in Counter(start.vertices_of(player)).items():
            tags[vertex].append(Phrase(f"{name} ×{count}" if count > 1 else name, INK[player]))
    for (player, vertex), plies in play.arrivals.items():
        tags[vertex].append(Phrase(_plies_label(data, player, plies), INK[player]))
    for vertex in scenery.ways_out:
        tags[vertex].append(Phrase(data.terminology.goal or "way out"))
    for vertex, mark in data.game.marks(last.number):
        tags[vertex].append(Phrase(label_text(mark)))
    if not data.ending_name and not data.ending.endswith("wins"):
        ending = f"{data.name(last.turn)} stuck" if data.ending.endswith("stuck") else data.ending
        for vertex in _ending_vertices(data):
            tags[vertex].append(Phrase(ending))
    return tags


def _ending_vertices(data: ExplanationData) -> tuple[Vertex, ...]:
    """Return the vertices on which the game ends, which get a double ring."""
    last = data.line[-1]
    if data.ending == "endless":
        return ()
    if data.at_goal:
        return last.vertices_of(data.at_goal)
    if data.ending == "alice-stuck" and not data.has_one_token:
        return last.vertices_of("alice")
    return last.vertices_of("bob")


def _disc(data: ExplanationData, vertex: Vertex, name: str, tags: list[Phrase]) -> Disc:
    """Return the disc for a vertex, shaded if a player starts there and ringed if the game ends there."""
    outline, fill = GREY, WHITE
    for player in PLAYERS:
        if vertex in data.line[0].vertices_of(player):
            outline, fill = INK[player], TINT[player]
            break
    is_ending = vertex in _ending_vertices(data)
    return Disc(name, tuple(tags), outline=TEXT if is_ending else outline, fill=fill, is_ringed=is_ending)


def _move_arrow(data: ExplanationData, player: Player, ends: tuple[int, int], plies: list[int]) -> Arrow:
    """Return the arrow for a step between two discs that a player takes in these plies."""
    is_in_loop = data.plies is None and plies[-1] > words.loop_start(data)
    return Arrow(
        *ends,
        text=_plies_label(data, player, plies),
        colour=INK[player],
        is_dashed=player == "alice",
        is_thick=is_in_loop,
    )


def _plies_label(data: ExplanationData, player: Player, plies: list[int]) -> str:
    """Return a player's plies as in "B1, B5", each with the player's memory. A long list is abridged."""
    texts = [_ply_name(data, player, ply) + words.memory_text(data.line[ply], player) for ply in plies]
    if len(texts) > 3:
        texts = [*texts[:2], "...", texts[-1]]
    return ", ".join(texts)


def _ply_name(data: ExplanationData, player: Player, ply: int) -> str:
    """Return the player's initial followed by the number of the ply, as in "B1"."""
    return f"{initials(data.players)[PLAYERS.index(player)]}{ply}"


def _key_rows(
    data: ExplanationData, play: _DrawnPlay, discs: list[Disc], arrows: list[Arrow]
) -> list[list[Phrase]]:
    """Return the legend's rows that explain the symbols, but only those that the figure uses."""
    step_keys, arrival_keys = [], []
    for player, line_style in zip(PLAYERS, ("Solid", "Dashed"), strict=True):
        step_plies = [plies[0] for (mover, _, _), plies in play.steps.items() if mover == player]
        if step_plies:
            ply, name = min(step_plies), capitalize(data.name(player))
            text = f"{line_style}, {_ply_name(data, player, ply)}: {name} moves, at ply {ply}."
            step_keys.append(Phrase(text, INK[player]))
        arrival_plies = [plies[0] for (mover, _), plies in play.arrivals.items() if mover == player]
        if arrival_plies:
            ply, name = min(arrival_plies), data.name(player)
            text = f"{_ply_name(data, player, ply)} in a vertex: {name} goes there, at ply {ply}."
            arrival_keys.append(Phrase(text, INK[player]))

    other_keys = []
    if any(disc.fill != WHITE for disc in discs):
        other_keys.append("Shaded: the starts.")
    if any(arrow.is_thick for arrow in arrows):
        first, last = words.loop_start(data) + 1, len(data.line) - 1
        other_keys.append(f"Thick arrows: the loop, plies {first:,} to {last:,}.")
    if any(disc.is_ringed for disc in discs):
        other_keys.append("Double ring: where it ends.")
    if data.game.marks(data.line[-1].number):
        other_keys.append("Marks: those of the last position.")
    rows = [step_keys, arrival_keys, [Phrase(" ".join(other_keys))] if other_keys else []]
    return [row for row in rows if row]


def _move_rows(data: ExplanationData) -> list[list[Phrase]]:
    """Return a legend row that names each ply of a game by moves, where a move need not be a piece's step.

    If the board shows nothing of the positions, rows with each position's facts come in between.
    """
    if not data.game.is_by_moves:
        return []
    plies = list(enumerate(pairwise(data.line), 1))
    if len(plies) > 2 * _PLIES_AT_EACH_END:
        plies = plies[:_PLIES_AT_EACH_END] + plies[-_PLIES_AT_EACH_END:]
    lists_facts = not _board_shows_play(data)
    rows = _fact_rows(data.line[0]) if lists_facts else []
    for ply, (before, after) in plies:
        (name,) = shorten_names([words.move_names(before)[after.number]], _MAX_MOVE_LENGTH)
        rows.append([Phrase(f"{_ply_name(data, before.turn, ply)}: {name}", INK[before.turn])])
        if lists_facts:
            rows += _fact_rows(after)
    return rows


def _fact_rows(position: Position) -> list[list[Phrase]]:
    """Return a position's facts, wrapped into a few legend rows."""
    lines = textwrap.wrap(facts_text(position.facts), _MAX_MOVE_LENGTH, max_lines=_MAX_ROWS_OF_FACTS)
    return [[Phrase(line)] for line in lines]
