"""The finds of all cubes in one order, whichever way the search was split and whichever worker ends first.

The first naming of a graph is the one that is printed, so the order also decides how each graph is spelt.
"""

from collections.abc import Iterable, Iterator

from chase.errors import LimitError
from chase.finding.cubes import Candidate, Cube, Outcome


def in_order(outcomes: Iterable[tuple[Cube, Outcome]]) -> Iterator[Candidate]:
    """A cube with 1 in a slot comes before one with 0 there, as the candidates of each cube do."""
    unsettled, held = {""}, dict[Cube, list[Candidate]]()
    try:
        for cube, outcome in outcomes:
            unsettled.remove(cube)
            unsettled.update(outcome.parts)
            if outcome.candidates and not outcome.parts:
                held[cube] = outcome.candidates
            awaited = max(unsettled, default="")
            while held and (first := max(held)) >= awaited:
                yield from held.pop(first)
    except (LimitError, KeyboardInterrupt):  # A search that is stopped still gives all that it has found.
        for candidates in held.values():
            yield from candidates
        raise
