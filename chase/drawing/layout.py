"""Decide where each vertex is drawn. Inside this module, a point is a complex number."""

import cmath
import math
import re
from collections.abc import Mapping, Sequence
from itertools import combinations, product

from chase.drawing import graphviz
from chase.drawing.figure import Point, Shape
from chase.terms import Vertex

_TINY_BOARD, _SMALL_BOARD = 6, 40  # vertices
_LAYOUTS_TO_TRY = 24  # for a small board
_CELL = re.compile(r"\w*\((?P<row>-?[0-9]{1,9}), ?(?P<column>-?[0-9]{1,9})\)")
_MAX_CELLS_PER_VERTEX = 4  # Pairs of numbers that are spread more thinly are not taken for a grid.
_MAX_WIDTH = 60  # in units, so that two very close points cannot make a picture huge


def fixed_shape(vertices: Sequence[Vertex], points: Mapping[Vertex, Point]) -> Shape | None:
    """Return the shape that the board itself prescribes, or None if its layout is free.

    The shape comes from ``points``, whose y grows upwards, or else from names that are a row and a column.
    """
    return _shape_from_points(vertices, points) or _shape_from_names(vertices)


def _shape_from_points(vertices: Sequence[Vertex], points: Mapping[Vertex, Point]) -> Shape | None:
    """Return a drawing layout from given vertex coordinates, or None if there are none or two coincide.

    Vertices without a point go in a row underneath.
    """
    placed = {}
    for vertex in vertices:
        if vertex in points:
            x, y = points[vertex]
            placed[vertex] = complex(x, -y)  # In a figure, y grows downwards.
    if not placed or len(set(placed.values())) < len(placed):
        return None
    xs = [point.real for point in placed.values()]
    ys = [point.imag for point in placed.values()]
    extent = max(max(xs) - min(xs), max(ys) - min(ys))
    unit = max(_min_distance(list(placed.values())), extent / _MAX_WIDTH)
    unplaced = [vertex for vertex in vertices if vertex not in placed]
    for index, vertex in enumerate(unplaced):
        placed[vertex] = complex(min(xs) + index * unit, max(ys) + unit)
    return Shape(_in_units([placed[vertex] for vertex in vertices], unit), walls=[])


def _shape_from_names(vertices: Sequence[Vertex]) -> Shape | None:
    """Return a grid layout if the vertex names are distinct cells such as (0,2) or cell(1,3), or else None.

    Gaps become walls. Cells that are spread too thinly give None.
    """
    matches = [_CELL.fullmatch(str(vertex)) for vertex in vertices]
    cells = [(int(match["column"]), int(match["row"])) for match in matches if match]
    if len(set(cells)) < len(vertices):
        return None
    xs = [x for x, _ in cells]
    ys = [y for _, y in cells]
    columns = range(min(xs), max(xs) + 1)
    rows = range(min(ys), max(ys) + 1)
    if len(columns) * len(rows) > _MAX_CELLS_PER_VERTEX * len(cells):
        return None
    return Shape(list(cells), walls=sorted(set(product(columns, rows)).difference(cells)))


def place_vertices(size: int, links: list[tuple[int, int]] | None) -> list[Point]:
    """Return a point for each of the vertices 0 to size - 1, with the closest two 1 apart.

    ``links`` are the pairs of vertices that an edge joins, or None if no edges will be drawn.
    """
    if links and graphviz.is_installed():
        points = _clearest_layout(size, links)
    elif links or size <= _SMALL_BOARD:
        points = _circle_layout(size, links or [])
    else:
        columns = math.isqrt(size - 1) + 1
        points = [complex(index % columns, index // columns) for index in range(size)]
    return _in_units(points, _min_distance(points))


def _clearest_layout(size: int, links: list[tuple[int, int]]) -> list[complex]:
    """Try several Graphviz layouts, and return the one whose edges keep furthest from other vertices."""
    tries = _LAYOUTS_TO_TRY if size <= _SMALL_BOARD else 1
    layouts = []
    for seed in range(1, tries + 1):
        layouts.append([complex(x, y) for x, y in graphviz.lay_out(size, links, seed)])
    if size <= _TINY_BOARD:  # A path in a straight line would have to be drawn very small.
        layouts.append(_circle_layout(size, links))
    return max(layouts, key=lambda layout: _clearance(layout, links))


def _min_distance(points: list[complex]) -> float:
    """Return the distance between the closest two points, or 1 if that is zero or undefined."""
    distance = min((abs(one - other) for one, other in combinations(points, 2)), default=0)
    return distance if distance > 0 else 1


def _in_units(points: list[complex], unit: float) -> list[Point]:
    """Return the points as pairs of coordinates, divided by ``unit`` and rounded."""
    return [(round(point.real / unit, 2), round(point.imag / unit, 2)) for point in points]


def _circle_layout(size: int, links: list[tuple[int, int]]) -> list[complex]:
    """Return a point on a circle for each vertex, so that no straight edge runs through a third vertex.

    Depth-first order keeps neighbours close.
    """
    import networkx

    graph = networkx.empty_graph(size)
    graph.add_edges_from(links)
    ranks = {vertex: rank for rank, vertex in enumerate(networkx.dfs_preorder_nodes(graph))}
    return [cmath.rect(1, math.tau * (ranks[vertex] / size - 0.25)) for vertex in range(size)]


def _clearance(points: list[complex], links: list[tuple[int, int]]) -> float:
    """Return the narrowest gap between an edge and a third vertex, relative to the layout's diameter.

    A wide gap is better, because an edge that grazes a vertex looks like two edges.
    """
    gaps = (
        _distance_to_segment(point, points[one], points[other])
        for one, other in links
        for vertex, point in enumerate(points)
        if vertex not in (one, other)
    )
    diameter = max(abs(one - other) for one, other in combinations(points, 2))
    return min(gaps, default=1) / diameter


def _distance_to_segment(point: complex, start: complex, end: complex) -> float:
    """Return the distance from a point to the nearest point of the segment between ``start`` and ``end``."""
    projection = ((point - start) / (end - start)).real  # 0 at the start and 1 at the end
    fraction = min(max(projection, 0), 1)
    return abs(start + fraction * (end - start) - point)
