"""One self-contained page. It carries every move and value, so its script needs no rules."""

import json
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from string import Template
from zlib import crc32

from chase.errors import LimitError
from chase.explanation.labels import Memories, initials, shortened
from chase.explanation.layout import place_vertices
from chase.explanation.story import Story
from chase.instance import Instance
from chase.solving.arena import Moves, Scenery
from chase.solving.game import Game
from chase.terms import Vertex, label

MAX_POSITIONS, MAX_VERTICES = 80_000, 200
_SPARE_LINKS = 80  # beyond one a vertex; more would hide the vertices
_LONGEST_NAME = 12
_ASSETS = Path(__file__).parent / "assets"
_SCRIPTS = ("game", "routes", "board", "starts", "play", "controls")


def check_size(case: Instance, positions: int, vertices: int = 0) -> None:
    for count, most, things in (
        (vertices or len(case.nodes), MAX_VERTICES, "vertices"),
        (positions, MAX_POSITIONS, "positions"),
    ):
        if count > most:
            raise LimitError(
                f"{case.origin.where}: {count:,} {things} is past the page's limit of {most:,}; "
                "try --draw instead"
            )


def to_html(case: Instance, game: Game, line: list[int], story: Story, about: Mapping[str, object]) -> str:
    """``about`` has the title, the answers for a win of Bob's, of Alice's and a draw, and ``anyStart``.

    That is false where the rules read the start, so the values hold for that one alone.
    """
    scenery = game.scenery
    assert scenery
    standing = (vertex for states in game.states for state in states for vertex in state.vertices)
    numbers = {vertex: number for number, vertex in enumerate(dict.fromkeys([*scenery.nodes, *standing]))}
    check_size(case, len(game.forward), len(numbers))  # the rules may have added vertices
    move_lists: dict[Moves | None, int] = {}
    positions, shown = range(len(game.forward)), Memories(game)
    spelt = chain(scenery.move_ends.values(), *((step[0], step[-1]) for step in scenery.piece_steps))
    memories = {text: number for number, text in enumerate(dict.fromkeys(spelt))}
    data = {
        **about,
        **_board(scenery, numbers),
        "pieceSteps": [
            (memories[m], numbers[a], numbers[b], memories[n]) for m, a, b, n in scenery.piece_steps
        ],
        "moveEnds": [(memories[before], memories[after]) for before, after in scenery.move_ends.items()],
        "goal": story.voice.goal,
        "vetoed": sorted(game.vetoed),
        "names": story.players,
        "letters": initials(story.players),
        "places": [
            [
                {
                    "name": "no vertex" if state.place is None else label(state.place),
                    "memory": shown.text(state),
                    "on": [numbers[vertex] for vertex in state.vertices],
                    "held": memories.get(state.spelt_memory),
                    "gone": [(numbers[source], numbers[target]) for source, target in gone.get(index, ())],
                }
                for index, state in enumerate(states)
            ]
            for states, gone in zip(game.states, scenery.gone, strict=True)
        ],
        "starts": [
            sorted({own, *(offered if about["anyStart"] else ())})
            for own, offered in zip(game.indices(line[0]), scenery.starts, strict=True)
        ],
        "playersPick": bool(story.placements and about["anyStart"]),
        "moveListOf": [move_lists.setdefault(moves, len(move_lists)) for moves in game.forward],
        "moveLists": list(move_lists),
        "winner": [game.winners.get(position, -1) for position in positions],
        "plies": [game.plies.get(position, 0) for position in positions],
        "over": sorted(game.over),
        "first": game.first,
        "endless": -1 if story.voice.has_draws else game.endless,
        "line": line,
    }
    text = json.dumps(data, separators=(",", ":"))
    return Template(_asset("page.html")).substitute(
        style=_asset("page.css"),
        script="\n".join(_asset(f"{name}.js") for name in _SCRIPTS),
        # With no < left, no name can close the script element or open a comment.
        data=text.replace("<", "\\u003c"),
        fingerprint=crc32(text.encode()),
    )


def _board(scenery: Scenery, numbers: Mapping[Vertex, int]) -> dict[str, object]:
    edges = sorted({(numbers[source], numbers[target]) for source, target in scenery.edges})
    links = sorted({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]})
    is_crowded = len(links) > len(numbers) + _SPARE_LINKS
    names = list(map(label, numbers))
    return {
        "vertices": names,
        "labels": shortened(names, _LONGEST_NAME),
        "points": place_vertices(len(numbers), None if is_crowded else links),
        "edges": [] if is_crowded else edges,
        "hiddenEdges": len(edges) if is_crowded else 0,
        "waysOut": [numbers[vertex] for vertex in scenery.ways_out],
    }


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")
