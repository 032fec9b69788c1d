"""What a picture shows, whichever format it is written in. Every string is plain text."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

GREY, TEXT, WALL, WHITE = "#9AA3AD", "#1F2933", "#52606D", "#FFFFFF"
# From Okabe and Ito's colour-blind safe palette. Line style and lettering say the same again.
INK = {"bob": "#0072B2", "alice": "#C44E00"}
TINT = {"bob": "#DCEEF9", "alice": "#FCE6D4"}
Point = tuple[float, float]  # y grows downwards


class Phrase(NamedTuple):
    text: str
    colour: str = TEXT


class Disc(NamedTuple):
    name: str
    tags: tuple[Phrase, ...] = ()
    outline: str = GREY
    fill: str = WHITE
    is_ringed: bool = False


class Arrow(NamedTuple):
    source: int  # an index of the discs
    target: int
    heads: Literal["forward", "both", "none"] = "forward"
    text: str = ""  # only a move has one
    colour: str = GREY
    is_dashed: bool = False
    is_thick: bool = False


class Shape(NamedTuple):
    """Where each disc stands, with the closest two 1 apart."""

    points: list[Point]
    walls: list[Point]  # the cells of a grid that are no vertex


@dataclass
class Figure:
    discs: list[Disc]
    arrows: list[Arrow]
    shape: Shape | None  # where the board has one of its own
    is_undirected: bool
    title: str = ""
    legend: list[list[Phrase]] = field(default_factory=list)

    @property
    def links(self) -> list[tuple[int, int]]:
        return sorted({(min(a[:2]), max(a[:2])) for a in self.arrows if a.source != a.target})


def plain_arrows(edges: list[tuple[int, int]], is_undirected: bool) -> list[Arrow]:
    """An edge and its reverse are one line."""
    known = set(edges)
    return [
        Arrow(a, b, "none" if is_undirected else "both" if a != b and (b, a) in known else "forward")
        for a, b in edges
        if a <= b or (b, a) not in known
    ]
