"""Where each vertex is drawn. Points are complex numbers until they are handed over."""

import cmath
import math
import re
from collections.abc import Mapping, Sequence
from itertools import combinations, product

from chase.drawing import graphviz
from chase.drawing.figure import Point, Shape
from chase.terms import Vertex

_TINY, _SMALL, _TRIES = 6, 40, 24
_CELL = re.compile(r"\w*\((-?[0-9]{1,9}), ?(-?[0-9]{1,9})\)")  # a row and a column
_CELLS_FOR_A_VERTEX = 4  # Pairs of numbers that lie further apart are no grid.
_WIDEST = 60  # times the closest two


def fixed_shape(vertices: Sequence[Vertex], points: Mapping[Vertex, Point]) -> Shape | None:
    """By the points of drawn_at/3, whose y grows upwards, or else by names that are a row and a column."""
    placed = {vertex: complex(*points[vertex]).conjugate() for vertex in vertices if vertex in points}
    if placed and len(set(placed.values())) == len(placed):
        xs, ys = [point.real for point in placed.values()], [point.imag for point in placed.values()]
        unit = max(_closest(list(placed.values())), max(max(xs) - min(xs), max(ys) - min(ys)) / _WIDEST)
        others = (vertex for vertex in vertices if vertex not in placed)
        placed |= {vertex: complex(min(xs) + n * unit, max(ys) + unit) for n, vertex in enumerate(others)}
        return Shape(_scaled([placed[vertex] for vertex in vertices], unit), [])
    names = [_CELL.fullmatch(str(vertex)) for vertex in vertices]
    cells = [(int(name[2]), int(name[1])) for name in names if name]
    if len(set(cells)) < len(vertices):
        return None
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    if len(columns) * len(rows) > _CELLS_FOR_A_VERTEX * len(cells):
        return None
    return Shape(list(cells), sorted(set(product(columns, rows)).difference(cells)))


def place_vertices(size: int, links: list[tuple[int, int]] | None) -> list[Point]:
    """Scaled so that the closest two are 1 apart. ``links`` is None where no edges are drawn."""
    if links and graphviz.is_installed():
        seeds = range(1, _TRIES + 1 if size <= _SMALL else 2)
        layouts = [[complex(*point) for point in graphviz.lay_out(size, links, seed)] for seed in seeds]
        if size <= _TINY:  # A path in a straight line would have to be drawn very small.
            layouts.append(_on_a_circle(size, links))
        points = max(layouts, key=lambda layout: _clearance(layout, links))
    elif links or size <= _SMALL:
        points = _on_a_circle(size, links or [])
    else:
        points = [complex(*divmod(index, math.isqrt(size - 1) + 1)[::-1]) for index in range(size)]
    return _scaled(points, _closest(points))


def _closest(points: list[complex]) -> float:
    return min((abs(one - other) for one, other in combinations(points, 2)), default=1) or 1


def _scaled(points: list[complex], unit: float) -> list[Point]:
    return [(round(point.real / unit, 2), round(point.imag / unit, 2)) for point in points]


def _on_a_circle(size: int, links: list[tuple[int, int]]) -> list[complex]:
    """The inside is free, so no edge has to pass a vertex. Depth-first order keeps neighbours together."""
    import networkx

    graph = networkx.empty_graph(size)
    graph.add_edges_from(links)
    ranks = {vertex: rank for rank, vertex in enumerate(networkx.dfs_preorder_nodes(graph))}
    return [cmath.rect(1, math.tau * (ranks[vertex] / size - 0.25)) for vertex in range(size)]


def _clearance(points: list[complex], links: list[tuple[int, int]]) -> float:
    """An edge that grazes a third vertex reads as two edges, so the narrowest gap should be wide."""

    def gap(point: complex, start: complex, end: complex) -> float:
        along = min(max(((point - start) / (end - start)).real, 0), 1)
        return abs(start + along * (end - start) - point)

    gaps = (
        gap(point, points[one], points[other])
        for one, other in links
        for vertex, point in enumerate(points)
        if vertex not in (one, other)
    )
    return min(gaps, default=1) / max(abs(one - other) for one, other in combinations(points, 2))
