"""What several formats share: graphs as matrices, as pairs of names, and with numbered vertices."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice

from chase.errors import LimitError, warn
from chase.instance import MAX_EDGES as MAX_EDGES
from chase.instance import Declarations, Edge, Instance, Origin, both_ways
from chase.terms import Vertex, label

Point = tuple[float, float]
MAX_NESTING = 100


def is_matrix(rows: Sequence[Sequence[object]]) -> bool:
    """A square of 0 and 1. From three rows up, it would repeat an edge as any other kind of table."""
    return len(rows) >= 3 and all(len(row) == len(rows) and all(c in (0, 1) for c in row) for row in rows)


def matrix_edges(rows: Sequence[Sequence[object]], names: Sequence[Vertex]) -> list[Edge]:
    return [
        (a, b) for a, row in zip(names, rows, strict=True) for b, cell in zip(names, row, strict=True) if cell
    ]


def graph_of(
    nodes: Iterable[Vertex],
    edges: Sequence[Edge],
    origin: Origin,
    is_directed: bool = True,
    shape: str = "",
    points: Mapping[Vertex, Point | None] | None = None,
) -> Instance:
    """The ends of the edges are vertices too. Numbers come in order, and names as they first appear."""
    listed = list(dict.fromkeys(chain(nodes, *edges)))
    if all(isinstance(vertex, int) for vertex in listed):
        listed.sort()
    return Instance(
        listed,
        edges if is_directed else both_ways(edges),
        origin=origin,
        declarations=Declarations(layout=shape, points=known(points or {})),
    )


def refuse_too_many(edge: str, text: str, where: str, spare: int = 0) -> None:
    """Counts the matches of a pattern for an edge, which takes a fraction of the time to read them."""
    if next(islice(re.finditer(edge, text, re.MULTILINE), MAX_EDGES + spare, None), None):
        raise LimitError(f"{where}: there are more edges than the limit of {MAX_EDGES:,}")


def as_drawn(edge: Edge, at_source: bool, at_target: bool) -> list[Edge]:
    """The ways along an edge with these arrowheads. With none, it goes both ways."""
    if at_source == at_target:
        return both_ways([edge])
    return [edge if at_target else (edge[1], edge[0])]


def point(x: object, y: object, is_y_down: bool = False) -> Point | None:
    """Where a file draws a vertex. That changes no verdict, so a bad one is no reason to refuse the file."""
    try:
        across, up = float(str(x)), float(str(y))
    except ValueError:
        return None
    return (across, -up if is_y_down else up) if math.isfinite(across + up) else None


def known(points: Mapping[Vertex, Point | None]) -> dict[Vertex, Point]:
    return {vertex: point for vertex, point in points.items() if point}


def check_nesting(depth: int, name: str, line: int) -> None:
    if depth > MAX_NESTING:
        raise LimitError(f"{name}:{line}: this is nested past the limit of {MAX_NESTING} levels")


def numbering(case: Instance, first: int) -> dict[Vertex, int]:
    """For a format that has only numbers."""
    counted = range(first, first + len(case.nodes))
    numbers = dict(zip(counted if set(case.nodes) == set(counted) else case.nodes, counted, strict=True))
    if renamed := [f"{label(vertex)} is {number}" for vertex, number in numbers.items() if vertex != number]:
        warn(
            f"vertices are renumbered from {first}: {', '.join(renamed[:12])}"
            + (", ..." if len(renamed) > 12 else "")
        )
    return numbers


def warn_of_losses(case: Instance, format: str, keeps_starts: bool = False) -> None:
    if case.facts:
        warn(
            f"{case.origin.where}: {format} has no place for facts such as {case.facts[0]}; they are left out"
        )
    if not keeps_starts and (case.bob, case.alice) != (None, None):
        warn(f"{format} has no place for the starts, so they are left out; give them with --start BOB ALICE")
