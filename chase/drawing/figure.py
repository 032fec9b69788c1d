"""A description of a picture that does not depend on its format. Every string in it is plain text."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

GREY, TEXT, WALL, WHITE = "#9AA3AD", "#1F2933", "#52606D", "#FFFFFF"
# Each player's line and fill colours, after Okabe and Ito's palette for colour-blind readers.
# Line styles and letters also tell the players apart, so a figure works without colour.
INK = {"bob": "#0072B2", "alice": "#C44E00"}
TINT = {"bob": "#DCEEF9", "alice": "#FCE6D4"}
Point = tuple[float, float]  # y grows downwards


class Phrase(NamedTuple):
    """A piece of text in one colour."""

    text: str
    colour: str = TEXT


class Disc(NamedTuple):
    """A vertex as it is drawn."""

    name: str
    tags: tuple[Phrase, ...] = ()  # small lines of text under the name
    outline: str = GREY
    fill: str = WHITE
    is_ringed: bool = False  # whether the outline is double


class Arrow(NamedTuple):
    """An edge of the board, or a move. Its ends are indices of the figure's discs."""

    source: int
    target: int
    heads: Literal["forward", "both", "none"] = "forward"
    text: str = ""  # Only a move has a text.
    colour: str = GREY
    is_dashed: bool = False
    is_thick: bool = False


class Shape(NamedTuple):
    """The position of each disc, scaled so that the closest two are 1 apart."""

    points: list[Point]
    walls: list[Point]  # the cells of a grid that are not vertices


@dataclass
class Figure:
    """A whole picture."""

    discs: list[Disc]
    arrows: list[Arrow]
    shape: Shape | None  # None if the layout is free to choose
    is_undirected: bool
    title: str = ""
    legend: list[list[Phrase]] = field(default_factory=list)  # rows of phrases

    @property
    def links(self) -> list[tuple[int, int]]:
        """The pairs of different discs that an arrow joins, each once and with the lower index first."""
        ends = {(arrow.source, arrow.target) for arrow in self.arrows}
        return sorted({(min(pair), max(pair)) for pair in ends if pair[0] != pair[1]})


def edge_arrows(edges: list[tuple[int, int]], is_undirected: bool) -> list[Arrow]:
    """Return grey arrows for a board's edges. An edge and its reverse share one arrow."""
    edge_set = set(edges)
    arrows = []
    for source, target in edges:
        has_reverse = source != target and (target, source) in edge_set
        if has_reverse and source > target:
            continue
        if is_undirected:
            arrows.append(Arrow(source, target, "none"))
        else:
            arrows.append(Arrow(source, target, "both" if has_reverse else "forward"))
    return arrows
