"""One self-contained page. It carries every move and value, so its script needs no rules."""

import json
from pathlib import Path
from string import Template

from chase.engine.game import ALICE, BOB, Moves
from chase.engine.places import pieces_of
from chase.engine.retrograde import SolvedGame
from chase.errors import LimitError
from chase.explanation.layout import place_vertices
from chase.terms import label

MAX_POSITIONS, MAX_VERTICES = 80_000, 200
_SPARE_LINKS = 80  # beyond one a vertex; more would hide the vertices
_ASSETS = Path(__file__).parent / "assets"


def check_size(vertices: int, positions: int, where: str) -> None:
    for count, most, things in (
        (vertices, MAX_VERTICES, "vertices"),
        (positions, MAX_POSITIONS, "positions"),
    ):
        if count > most:
            raise LimitError(
                f"{where}: {count:,} {things} is past the page's limit of {most:,}; try --draw instead"
            )


def to_html(solved: SolvedGame, line: list[int], title: str, any_start: bool) -> str:
    """``any_start`` is false where the rules read the start, so the values hold for that one alone."""
    game = solved.game
    standing = (vertex for places in game.places for place in places for vertex in pieces_of(place))
    numbers = {vertex: number for number, vertex in enumerate(dict.fromkeys([*game.nodes, *standing]))}
    check_size(len(numbers), len(game.forward), title)  # the rules may have added vertices
    edges = sorted({(numbers[source], numbers[target]) for source, target in game.edges})
    links = sorted({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]})
    is_crowded = len(links) > len(numbers) + _SPARE_LINKS
    move_lists: dict[Moves | None, int] = {}
    positions = range(len(game.forward))
    data = {
        "title": title,
        "vertices": [label(vertex) for vertex in numbers],
        "points": place_vertices(len(numbers), None if is_crowded else links),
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
