"""Build the figure of an explanation: the board, with the numbered line of play on it."""

from collections import Counter, defaultdict

from chase.drawing.figure import GREY, INK, TEXT, TINT, WHITE, Arrow, Disc, Figure, Phrase, edge_arrows
from chase.drawing.layout import fixed_shape
from chase.explanation import words
from chase.explanation.data import ExplanationData
from chase.explanation.drawn_play import (
    DrawnPlay,
    board_shows_play,
    occupied_vertices,
    select_play,
)
from chase.explanation.labels import label_text, shorten_names
from chase.explanation.legend import key_rows, move_rows, ply_name
from chase.instance import is_symmetric
from chase.solving.render_data import RenderData
from chase.terms import PLAYERS, Player, Vertex, label

# A larger board is cut down to what the play touches. A link is an edge together with its reverse.
_MAX_VERTICES, _MAX_LINKS = 30, 60
# A board with a fixed shape may be larger, because its edges do not tangle.
_MAX_SHAPED_VERTICES, _MAX_SHAPED_EDGES_PER_VERTEX = 150, 8
_MAX_NAME_LENGTH = 24

_Edge = tuple[Vertex, Vertex]
_Edges = dict[_Edge, None]  # a set that keeps its order


def build_figure(data: ExplanationData, answer: str) -> Figure:
    """Return a picture of the board, with the moves of the explained game drawn on it.

    Its heading begins with ``answer``, such as "Yes".
    """
    render_data = data.game.render_data
    assert render_data
    title = f"{answer}. {words.headline(data)}"
    if not render_data.edges and not board_shows_play(data):
        return Figure([], [], shape=None, is_undirected=False, title=title, legend=move_rows(data))
    edges = dict.fromkeys(render_data.edges)
    is_undirected = is_symmetric(edges)
    play = select_play(data)
    touched = _touched_vertices(data, play) or render_data.nodes[:_MAX_VERTICES]
    vertices, visible_edges = _visible_board(render_data, touched, edges)
    numbers = {vertex: number for number, vertex in enumerate(vertices)}

    played = {(source, target) for _, source, target in play.steps}
    covered = set(played)
    if is_undirected:
        covered.update((target, source) for source, target in played)
    other_edges = [(numbers[a], numbers[b]) for a, b in visible_edges if (a, b) not in covered]
    arrows = edge_arrows(other_edges, is_undirected)
    for (player, source, target), plies in play.steps.items():
        arrows.append(_move_arrow(data, player, (numbers[source], numbers[target]), plies))

    tags = _vertex_tags(data, render_data, play)
    names = shorten_names([label(vertex) for vertex in vertices], _MAX_NAME_LENGTH)
    discs = [_disc(data, vertex, name, tags[vertex]) for vertex, name in zip(vertices, names, strict=True)]
    hidden_vertices = len(set(render_data.nodes) - set(vertices))
    hidden_edges = len(edges.keys() - visible_edges.keys() - played)
    shape = None if hidden_vertices else fixed_shape(vertices, render_data.points)

    notes = []
    if other_edges:
        note = "Grey: other edges." if play.steps else "Grey: edges."
        notes.append(f"{note} Every edge goes both ways." if is_undirected else note)
    if play.left_out:
        notes.append(f"Plies {play.left_out[0]:,} to {play.left_out[-1]:,} are left out.")
    if hidden_vertices or hidden_edges:
        notes.append(
            f"Only what the play touches: {hidden_vertices:,} of {len(render_data.nodes):,} "
            f"vertices and {hidden_edges:,} of {len(edges):,} edges are left out."
        )
    if shape and shape.walls:
        notes.append("Squares: walls.")
    legend = key_rows(data, play, discs, arrows) + [[Phrase(note)] for note in notes] + move_rows(data)
    return Figure(discs, arrows, shape=shape, is_undirected=is_undirected, title=title, legend=legend)


def _touched_vertices(data: ExplanationData, play: DrawnPlay) -> list[Vertex]:
    """Return the vertices that the figure must show: those that the players visit or the rules mark."""
    vertices = [*occupied_vertices(data.line[0]), *occupied_vertices(data.line[-1])]
    for _, source, target in play.steps:
        vertices += source, target
    vertices += [vertex for _, vertex in play.arrivals]
    vertices += [vertex for vertex, _ in data.game.marks(data.line[-1].number)]
    return list(dict.fromkeys(vertices))


def _visible_board(
    render_data: RenderData, touched: list[Vertex], edges: _Edges
) -> tuple[list[Vertex], _Edges]:
    """Return the vertices and edges to draw: the whole board if it is readable, or else only ``touched``.

    The edges among the ``touched`` vertices are left out too if there are too many.
    """
    size = len(render_data.nodes)
    is_small = size <= _MAX_VERTICES and _count_links(edges) <= _MAX_LINKS
    is_sparse = size <= _MAX_SHAPED_VERTICES and len(edges) <= _MAX_SHAPED_EDGES_PER_VERTEX * size
    if is_small or (is_sparse and fixed_shape(render_data.nodes, render_data.points)):
        return list(dict.fromkeys([*touched, *render_data.nodes])), edges
    kept = set(touched)
    inner_edges = {edge: None for edge in edges if kept.issuperset(edge)}
    if _count_links(inner_edges) <= _MAX_LINKS and len(inner_edges) <= 2 * len(touched):
        return touched, inner_edges
    return touched, {}


def _count_links(edges: _Edges) -> int:
    """Return the number of edges, counting an edge and its reverse as one."""
    return len({frozenset(edge) for edge in edges})


def _vertex_tags(
    data: ExplanationData, render_data: RenderData, play: DrawnPlay
) -> dict[Vertex, list[Phrase]]:
    """Return the small notes to draw under each vertex, such as who starts there or how the game ends."""
    tags = defaultdict(list)
    start, last = data.line[0], data.line[-1]
    for player in PLAYERS:
        name = "token" if data.has_one_token else data.name(player)
        for vertex, count in Counter(start.vertices_of(player)).items():
            tags[vertex].append(Phrase(f"{name} ×{count}" if count > 1 else name, INK[player]))
    for (player, vertex), plies in play.arrivals.items():
        tags[vertex].append(Phrase(_plies_label(data, player, plies), INK[player]))
    for vertex in render_data.ways_out:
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
    """Return the circle to draw for a vertex, shaded for a start and ringed where the game ends."""
    outline, fill = GREY, WHITE
    for player in PLAYERS:
        if vertex in data.line[0].vertices_of(player):
            outline, fill = INK[player], TINT[player]
            break
    is_ending = vertex in _ending_vertices(data)
    return Disc(name, tuple(tags), outline=TEXT if is_ending else outline, fill=fill, is_ringed=is_ending)


def _move_arrow(data: ExplanationData, player: Player, ends: tuple[int, int], plies: list[int]) -> Arrow:
    """Return the arrow for a player's move between two vertices, labelled with its move numbers (plies)."""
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
    texts = [ply_name(data, player, ply) + words.memory_text(data.line[ply], player) for ply in plies]
    if len(texts) > 3:
        texts = [*texts[:2], "...", texts[-1]]
    return ", ".join(texts)
