"""What all readers share: building an Instance from the edges that a file lists, and the limits on size."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from chase.errors import LimitError
from chase.formats.directions import Direction
from chase.instance import MAX_EDGES, Declarations, Instance, Origin, Point
from chase.terms import Vertex

Link = tuple[Vertex, Vertex, Direction]  # an edge as its file lists it
MAX_NESTING = 100


def build_instance(
    nodes: Iterable[Vertex],
    links: Sequence[Link],
    origin: Origin,
    *,
    layout: str = "",
    points: Mapping[Vertex, Point | None] | None = None,
    default_direction: Direction = "forward",
) -> Instance:
    """Build an Instance from a file's vertices and edges, adding the reverse of each undirected edge.

    The ends of the links are vertices even if `nodes` lacks them. Numbered vertices are sorted, and named
    ones keep the order in which they first appear. `default_direction` is for links that state none.
    """
    vertices = list(dict.fromkeys([*nodes, *(end for link in links for end in link[:2])]))
    if all(isinstance(vertex, int) for vertex in vertices):
        vertices.sort()

    edges, reverses = [], []
    for source, target, direction in links:
        edges.append((target, source) if direction == "backward" else (source, target))
        if direction == "both":
            reverses.append((target, source))
    listed = tuple(dict.fromkeys(edges + reverses) if reverses else edges)

    directions = {direction for _, _, direction in links}
    declarations = Declarations(
        layout=layout,
        points={vertex: point for vertex, point in (points or {}).items() if point},
        edges_if_directed=listed if "unstated" in directions else None,
        says_undirected=directions == {"both"},
    )
    if default_direction == "both":
        reverses = [(target, source) for source, target, direction in links if direction == "unstated"]
        listed = tuple(dict.fromkeys([*listed, *reverses]))
    return Instance(vertices, listed, origin=origin, declarations=declarations)


def parse_point(x: object, y: object, is_y_down: bool = False) -> Point | None:
    """Convert a vertex's drawing coordinates to a point with y upwards, or return None if they are invalid.

    Bad coordinates change no verdict, so they are not an error.
    """
    try:
        across, up = float(str(x)), float(str(y))
    except ValueError:
        return None
    if not math.isfinite(across + up):
        return None
    return across, -up if is_y_down else up


def validate_edge_count(edge_pattern: str, text: str, where: str, extra: int = 0) -> None:
    """Raise LimitError if the pattern matches more often than MAX_EDGES + `extra` times.

    Counting matches takes a fraction of the time and memory that reading the edges would. `extra` allows for
    matches that are not edges, such as a header. A text with fewer characters than the limit is not searched.
    """
    matches = re.finditer(edge_pattern, text, re.MULTILINE)
    if len(text) > MAX_EDGES and next(islice(matches, MAX_EDGES + extra, None), None):
        raise LimitError(f"{where}: there are more edges than the limit of {MAX_EDGES:,}")


def validate_nesting(depth: int, name: str, line: int) -> None:
    """Raise LimitError if brackets or elements are nested too deeply for a recursive parser."""
    if depth > MAX_NESTING:
        raise LimitError(f"{name}:{line}: this is nested past the limit of {MAX_NESTING} levels")
