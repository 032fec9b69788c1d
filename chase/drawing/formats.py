"""Write a figure in any of the formats that --draw offers."""

from chase.drawing import graphviz
from chase.drawing.dot import to_dot
from chase.drawing.figure import Figure, Shape
from chase.drawing.layout import place_vertices

NEED_GRAPHVIZ = ("svg", "png", "pdf")
FORMATS = (*NEED_GRAPHVIZ, "dot", "tex")


def draw(figure: Figure, format: str) -> bytes:
    """Return the contents of a file that shows the figure, in one of FORMATS."""
    if format == "tex":
        from chase.drawing.tikz import to_tikz

        return to_tikz(figure, _shape_of(figure)).encode()
    # Graphviz's own layout, in layers, suits a directed board that has no fixed shape.
    shape = _shape_of(figure) if figure.shape or figure.is_undirected else None
    dot = to_dot(figure, shape)
    return graphviz.render(dot, format) if format in NEED_GRAPHVIZ else dot.encode()


def inline_svg(figure: Figure) -> str:
    """Return the figure as an <svg> element without the XML prologue, for use inside HTML."""
    svg = draw(figure, "svg").decode()
    return svg[svg.index("<svg") :]


def _shape_of(figure: Figure) -> Shape:
    """Return the figure's fixed shape, or else compute a layout for it."""
    return figure.shape or Shape(place_vertices(len(figure.discs), figure.links), walls=[])
