"""Where the page puts each vertex. Points are complex numbers until they are handed over."""

import cmath
import math
from itertools import combinations

from chase.explanation import graphviz
from chase.formats.dot import has_graphviz

_TINY, _SMALL, _TRIES = 6, 40, 24


def place_vertices(size: int, links: list[tuple[int, int]] | None) -> list[tuple[float, float]]:
    """Scaled so that the closest two are 1 apart. ``links`` is None where no edges are drawn."""
    if links and has_graphviz():
        seeds = range(1, _TRIES + 1 if size <= _SMALL else 2)
        layouts = [[complex(*point) for point in graphviz.lay_out(size, links, seed)] for seed in seeds]
        if size <= _TINY:  # A path in a straight line would have to be drawn very small.
            layouts.append(_on_a_circle(size, links))
        points = max(layouts, key=lambda layout: _clearance(layout, links))
    elif links or size <= _SMALL:
        points = _on_a_circle(size, links or [])
    else:
        points = [complex(*divmod(index, math.isqrt(size - 1) + 1)[::-1]) for index in range(size)]
    closest = min((abs(one - other) for one, other in combinations(points, 2)), default=1) or 1
    return [(round(point.real / closest, 2), round(point.imag / closest, 2)) for point in points]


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
