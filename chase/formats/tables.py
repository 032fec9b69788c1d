"""What several formats share: graphs as matrices, as pairs of names, and with numbered vertices."""

from collections.abc import Iterable, Sequence
from itertools import chain

from chase.errors import warn
from chase.instance import Edge, Instance, Origin, both_ways
from chase.terms import Vertex, label


def is_matrix(rows: Sequence[Sequence[object]]) -> bool:
    """A square of 0 and 1. From three rows up, it would repeat an edge as any other kind of table."""
    return len(rows) >= 3 and all(len(row) == len(rows) and all(c in (0, 1) for c in row) for row in rows)


def matrix_edges(rows: Sequence[Sequence[object]], names: Sequence[Vertex]) -> list[Edge]:
    return [
        (a, b) for a, row in zip(names, rows, strict=True) for b, cell in zip(names, row, strict=True) if cell
    ]


def graph_of(
    nodes: Iterable[Vertex], edges: Sequence[Edge], origin: Origin, is_directed: bool = True
) -> Instance:
    """The ends of the edges are vertices too. Numbers come in order, and names as they first appear."""
    listed = list(dict.fromkeys(chain(nodes, *edges)))
    if all(isinstance(vertex, int) for vertex in listed):
        listed.sort()
    return Instance(listed, edges if is_directed else both_ways(edges), origin=origin)


def numbering(case: Instance, first: int) -> dict[Vertex, int]:
    """For a format that has only numbers."""
    counted = range(first, first + len(case.nodes))
    numbers = dict(zip(counted if set(case.nodes) == set(counted) else case.nodes, counted, strict=True))
    if renamed := [f"{label(vertex)} is {number}" for vertex, number in numbers.items() if vertex != number]:
        warn(
            f"vertices are renumbered from {first}: {', '.join(renamed[:12])}{', ...' * (len(renamed) > 12)}"
        )
    return numbers


def warn_of_losses(case: Instance, format: str, keeps_starts: bool = False) -> None:
    if case.facts:
        warn(
            f"{case.origin.where}: {format} has no place for facts such as {case.facts[0]}; they are left out"
        )
    if not keeps_starts and (case.bob, case.alice) != (None, None):
        warn(f"{format} has no place for the starts, so they are left out; give them with --start BOB ALICE")
