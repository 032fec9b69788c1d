"""Draw a board with no play on it, which is how a notebook shows an Instance."""

from collections.abc import Mapping, Sequence

from chase.drawing import graphviz
from chase.drawing.figure import INK, TINT, Disc, Figure, Phrase, Point, edge_arrows
from chase.drawing.formats import inline_svg
from chase.drawing.layout import fixed_shape
from chase.instance import is_symmetric
from chase.terms import Player, Vertex, label

_MAX_VERTICES, _MAX_EDGES = 100, 500


def board_svg(
    nodes: Sequence[Vertex],
    edges: Sequence[tuple[Vertex, Vertex]],
    starts: Mapping[Player, Vertex | None],
    points: Mapping[Vertex, Point],
) -> str | None:
    """Return the board and its starts as SVG, or None if Graphviz is missing or the board is too large."""
    if len(nodes) > _MAX_VERTICES or len(edges) > _MAX_EDGES or not graphviz.is_installed():
        return None
    numbers = {vertex: number for number, vertex in enumerate(nodes)}
    pairs = {(numbers[source], numbers[target]) for source, target in edges}
    is_undirected = is_symmetric(pairs)
    discs = [_disc(vertex, starts) for vertex in nodes]
    arrows = edge_arrows(sorted(pairs), is_undirected)
    return inline_svg(Figure(discs, arrows, fixed_shape(nodes, points), is_undirected))


def _disc(vertex: Vertex, starts: Mapping[Player, Vertex | None]) -> Disc:
    """Return the circle to draw for a vertex, shaded and labelled if a player starts there."""
    players = [player for player, start in starts.items() if start == vertex]
    if not players:
        return Disc(label(vertex))
    tags = tuple(Phrase(player.title(), INK[player]) for player in players)
    return Disc(label(vertex), tags, outline=INK[players[0]], fill=TINT[players[0]])
