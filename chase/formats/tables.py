"""What the writers share: numbering the vertices, and warning of what a format cannot hold."""

from collections.abc import Sequence

from chase.errors import warn
from chase.instance import Instance
from chase.terms import Vertex, label

_MAX_RENAMINGS_SHOWN = 12


def numbering(case: Instance, first: int) -> dict[Vertex, int]:
    """Return a number for each vertex, counting from `first`, and warn if that renames any vertex."""
    new_numbers = range(first, first + len(case.nodes))
    vertices: Sequence[Vertex] = case.nodes
    if set(case.nodes) == set(new_numbers):  # The vertices keep their numbers, whatever their order.
        vertices = new_numbers
    numbers = dict(zip(vertices, new_numbers, strict=True))
    renamings = [f"{label(vertex)} is {number}" for vertex, number in numbers.items() if vertex != number]
    if len(renamings) > _MAX_RENAMINGS_SHOWN:
        renamings[_MAX_RENAMINGS_SHOWN:] = ["..."]
    if renamings:
        warn(f"vertices are renumbered from {first}: {', '.join(renamings)}")
    return numbers


def warn_of_losses(case: Instance, format: str, keeps_starts: bool = False) -> None:
    """Warn if the case has extra ASP facts or starting vertices that the output format cannot hold."""
    if case.facts:
        warn(
            f"{case.origin.where}: {format} has no place for facts such as {case.facts[0]}; they are left out"
        )
    if not keeps_starts and (case.bob, case.alice) != (None, None):
        warn(f"{format} has no place for the starts, so they are left out; give them with --start BOB ALICE")
