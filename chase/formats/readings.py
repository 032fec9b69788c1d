"""The ways to read a table, and which of them stands. Each accounts for every cell, or raises MisfitError."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from chase.errors import InputError

_REAL = re.compile(r"[+-]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_TRUTHS = {"true": 1.0, "false": 0.0}


class MisfitError(InputError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"{line}: {cause}")


class Reading(NamedTuple):
    shape: str
    names: dict[str, int]  # each with a line that it is on
    edges: list[tuple[str, str]]  # as the table lists them
    spelling: str = ""  # how to write the table so that this reading alone fits
    is_declared: bool = False  # by a header, or by names on both sides
    spare_columns: int = 0  # of numbers, which no header names
    backs: Sequence[tuple[str, str]] = ()  # the other way along each edge that says it is undirected

    @property
    def is_simple(self) -> bool:
        return len(set(self.edges)) == len(self.edges) and all(a != b for a, b in self.edges)

    @property
    def strain(self) -> tuple[bool, int]:
        """A reading gives way to one with less. One spare column is a weight, and strains nothing."""
        return not self.is_declared, (not self.is_simple) + (self.spare_columns > 1)


def standing(readings: Sequence[Reading]) -> list[Reading]:
    """Those that give way to no other, and of those that give the same graph, the first."""
    if len(readings) < 2:
        return list(readings)
    strains = [reading.strain for reading in readings]
    by_graph: dict[object, Reading] = {}
    for reading, strain in zip(readings, strains, strict=True):
        if strain == min(strains):
            by_graph.setdefault((frozenset(reading.names), frozenset(reading.edges)), reading)
    return list(by_graph.values())


def number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _REAL.fullmatch(cell) else _TRUTHS.get(cell.lower())
