"""A figure in each of the formats that --draw writes."""

from chase.drawing import graphviz
from chase.drawing.dot import to_dot
from chase.drawing.figure import Figure, Shape
from chase.drawing.layout import place_vertices

NEED_GRAPHVIZ = ("svg", "png", "pdf")
FORMATS = (*NEED_GRAPHVIZ, "dot", "tex")


def draw(figure: Figure, format: str) -> bytes:
    shape = figure.shape
    if not shape and (figure.is_undirected or format == "tex"):
        shape = Shape(place_vertices(len(figure.discs), figure.links), [])
    if format == "tex":
        from chase.drawing.tikz import to_tikz

        assert shape
        return to_tikz(figure, shape).encode()
    dot = to_dot(figure, shape)
    return graphviz.render(dot, format) if format in NEED_GRAPHVIZ else dot.encode()


def inline_svg(figure: Figure) -> str:
    """Without the XML prologue, to stand inside a page."""
    svg = draw(figure, "svg").decode()
    return svg[svg.index("<svg") :]
