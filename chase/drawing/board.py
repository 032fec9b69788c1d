"""A board with no play on it, as a notebook shows an Instance."""

from collections.abc import Mapping, Sequence

from chase.drawing import graphviz
from chase.drawing.figure import GREY, INK, TINT, WHITE, Disc, Figure, Phrase, Point, plain_arrows
from chase.drawing.formats import inline_svg
from chase.drawing.layout import fixed_shape
from chase.terms import Player, Vertex, label

_MAX_VERTICES, _MAX_EDGES = 100, 500


def board_svg(
    nodes: Sequence[Vertex],
    edges: Sequence[tuple[Vertex, Vertex]],
    starts: Mapping[Player, Vertex | None],
    points: Mapping[Vertex, Point],
) -> str | None:
    """None without Graphviz, or for a board too large to read."""
    if len(nodes) > _MAX_VERTICES or len(edges) > _MAX_EDGES or not graphviz.is_installed():
        return None

    def disc(vertex: Vertex) -> Disc:
        here = [player for player, start in starts.items() if start == vertex]
        colours = (INK[here[0]], TINT[here[0]]) if here else (GREY, WHITE)
        return Disc(label(vertex), tuple(Phrase(player.title(), INK[player]) for player in here), *colours)

    numbers = {vertex: number for number, vertex in enumerate(nodes)}
    pairs = {(numbers[source], numbers[target]) for source, target in edges}
    is_undirected = all(pair[::-1] in pairs for pair in pairs)
    arrows = plain_arrows(sorted(pairs), is_undirected)
    return inline_svg(Figure(list(map(disc, nodes)), arrows, fixed_shape(nodes, points), is_undirected))
