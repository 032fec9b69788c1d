"""One self-contained page. It carries every move and value, so its script needs no rules."""

import json
import math
from itertools import combinations
from pathlib import Path
from string import Template

from chase.engine.game import ALICE, BOB, Moves
from chase.engine.places import pieces_of
from chase.engine.retrograde import SolvedGame
from chase.errors import LimitError
from chase.explanation import graphviz
from chase.terms import label

MAX_POSITIONS, MAX_VERTICES = 80_000, 200
_MOST_LINKS = 400  # more would hide the vertices
_LARGEST_CIRCLE = 40
_ASSETS = Path(__file__).parent / "assets"


def check_size(vertices: int, positions: int, where: str) -> None:
    for count, most, things in (
        (vertices, MAX_VERTICES, "vertices"),
        (positions, MAX_POSITIONS, "positions"),
    ):
        if count > most:
            raise LimitError(
                f"{where}: {count:,} {things} is past the page's limit of {most:,}; use --draw or --json instead"
            )


def to_html(solved: SolvedGame, line: list[int], title: str, any_start: bool) -> str:
    """``any_start`` is false where the rules read the start, so the values hold for that one alone."""
    game = solved.game
    check_size(len(game.nodes), len(game.forward), title)
    standing = (vertex for places in game.places for place in places for vertex in pieces_of(place))
    numbers = {vertex: number for number, vertex in enumerate(dict.fromkeys([*game.nodes, *standing]))}
    check_size(len(numbers), 0, title)
    edges = sorted({(numbers[source], numbers[target]) for source, target in game.edges})
    links = sorted({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]})
    is_crowded = len(links) > _MOST_LINKS
    move_lists: dict[Moves | None, int] = {}
    positions = range(len(game.forward))
    data = {
        "title": title,
        "vertices": [label(vertex) for vertex in numbers],
        "points": _points(len(numbers), None if is_crowded else links),
        "edges": [] if is_crowded else edges,
        "hiddenEdges": len(edges) * is_crowded,
        "waysOut": [numbers[vertex] for vertex in game.ways_out],
        "places": [
            [
                {"name": label(place), "on": [numbers[vertex] for vertex in pieces_of(place)]}
                for place in places
            ]
            for places in game.places
        ],
        "starts": [
            list(range(len(game.places[player]))) if any_start else game.openings[player]
            for player in (BOB, ALICE)
        ],
        "moveListOf": [move_lists.setdefault(moves, len(move_lists)) for moves in game.forward],
        "moveLists": list(move_lists),
        "winner": [game.winners.get(position, -1) for position in positions],
        "plies": [solved.plies.get(position, 0) for position in positions],
        "over": sorted(game.over),
        "first": game.first,
        "endless": game.endless,
        "line": line,
    }
    return Template(_asset("page.html")).substitute(
        style=_asset("page.css"),
        script="\n".join(_asset(f"{name}.js") for name in ("game", "board", "starts", "controls")),
        # With no < left, no name can close the script element or open a comment.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _points(size: int, links: list[tuple[int, int]] | None) -> list[tuple[float, float]]:
    """Scaled so that the closest two are 1 apart."""
    if links and graphviz.is_installed():
        points = graphviz.lay_out(size, links)
    elif size <= _LARGEST_CIRCLE:
        angles = (2 * math.pi * index / size for index in range(size))
        points = [(math.sin(angle), -math.cos(angle)) for angle in angles]
    else:
        points = [divmod(index, math.isqrt(size - 1) + 1)[::-1] for index in range(size)]
    closest = min((math.dist(one, other) for one, other in combinations(points, 2)), default=1) or 1
    return [(round(x / closest, 2), round(y / closest, 2)) for x, y in points]
