"""The picture that Jupyter shows for an Instance. chase/__init__.py attaches it to the class."""

from chase.instance import Instance
from chase.terms import split_atom, to_asp


def instance_svg(case: Instance) -> str | None:
    """Return an SVG picture of the case, or None if Graphviz is missing or the graph is too big.

    The picture shows the graph and the players' starting vertices.
    """
    from chase.drawing.board import board_svg

    atoms = (split_atom(fact.text) for fact in case.facts)
    drawn_at = [arguments for name, arguments in atoms if name == "drawn_at" and len(arguments) == 3]
    points = case.points(drawn_at, {to_asp(vertex): vertex for vertex in case.nodes})
    return board_svg(case.nodes, case.edges, {"bob": case.bob, "alice": case.alice}, points)
