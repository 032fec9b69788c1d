"""One self-contained page. It carries every move and value, so its script needs no rules."""

import json
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from string import Template
from zlib import crc32

from chase.drawing.layout import fixed_shape, place_vertices
from chase.errors import LimitError
from chase.explanation.data import ExplanationData
from chase.explanation.labels import initials, shortened
from chase.explanation.play import name_of_ending, reasons_for, side_at_goal
from chase.explanation.reasons import Veto
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving.arena import Moves
from chase.solving.game import Game
from chase.solving.scenery import Scenery
from chase.terms import Vertex, label

MAX_POSITIONS, MAX_VERTICES = 80_000, 200
_SPARE_LINKS = 80  # beyond one a vertex; more would hide the vertices
_LONGEST_NAME = 12
_ASSETS = Path(__file__).parent / "assets"
_SCRIPTS = ("game", "words", "routes", "board", "frame", "starts", "play", "panel", "controls")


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


def to_html(rules: Rules, case: Instance, data: ExplanationData, title: str, answers: list[str]) -> str:
    """``answers`` are those for a win of Bob's, one of Alice's and a draw."""
    game, line = data.game, [position.number for position in data.line]
    has_any_start = not rules.reads_starts  # or else the values hold for this one alone
    scenery = game.scenery
    assert scenery
    standing = (vertex for states in game.states for state in states for vertex in state.vertices)
    numbers = {vertex: number for number, vertex in enumerate(dict.fromkeys([*scenery.nodes, *standing]))}
    check_size(case, len(game.forward), len(numbers))  # the rules may have added vertices
    move_lists: dict[Moves | None, int] = {}
    positions, shown = range(game.size), game.memories
    spelt = chain(scenery.move_ends.values(), *((step[0], step[-1]) for step in scenery.piece_steps))
    memories = {text: number for number, text in enumerate(dict.fromkeys(spelt))}
    content = {
        "title": title,
        "answers": answers,
        **_reasons(rules, case, data, numbers),
        "details": _details(game, numbers) if game.is_by_moves else None,
        "sides": list(map(list, game.sides)),
        "turns": "".join(map(str, game.turns)),
        "callsItADraw": data.terminology.calls_it_a_draw(game),
        **_board(scenery, numbers),
        "pieceSteps": [
            (memories[m], numbers[a], numbers[b], memories[n]) for m, a, b, n in scenery.piece_steps
        ],
        "moveEnds": [(memories[before], memories[after]) for before, after in scenery.move_ends.items()],
        "goal": data.terminology.goal,
        "vetoed": sorted(scenery.vetoed),
        "names": data.players,
        "letters": initials(data.players),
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
            sorted({own, *(offered if has_any_start else ())})
            for own, offered in zip((side[line[0]] for side in game.sides), scenery.starts, strict=True)
        ],
        "playersPick": bool(data.placements and has_any_start),
        "moveListOf": [move_lists.setdefault(moves, len(move_lists)) for moves in game.forward],
        "moveLists": list(move_lists),
        "winner": [game.winners.get(position, -1) for position in positions],
        "plies": [game.plies.get(position, 0) for position in positions],
        "first": game.first,
        "endless": -1 if data.terminology.has_draws else game.endless,
        "line": line,
    }
    text = json.dumps(content, separators=(",", ":"))
    return Template(_asset("page.html")).substitute(
        style=_asset("page.css"),
        script="\n".join(_asset(f"{name}.js") for name in _SCRIPTS),
        # With no < left, no name can close the script element or open a comment.
        data=text.replace("<", "\\u003c"),
        fingerprint=crc32(text.encode()),
    )


def _reasons(
    rules: Rules, case: Instance, data: ExplanationData, numbers: Mapping[Vertex, int]
) -> dict[str, object]:
    game, start, last = data.game, data.line[0], data.line[-1]
    reasons = reasons_for(rules, case, start, range(game.size), [start.number, last.number])
    places: dict[object, int] = {}  # Each line is spelt once.
    endings: dict[tuple[str | None, int | None], list[int]] = {}
    for position in game.over:
        rule = reasons.endings.get(position)
        name = name_of_ending(rules, rule, side_at_goal(game, position, data.terminology), data.terminology)
        place = places.setdefault(rule, len(places)) if rule else None
        endings.setdefault((name, place), []).append(position)

    def listed(vetoes: list[Veto]) -> list[tuple[object, ...]]:
        return [
            (places.setdefault(where, len(places)), move, *(numbers.get(end) for end in step or ()))
            for move, where, step in dict.fromkeys(vetoes)
        ]

    vetoes = {",".join(map(str, states)): listed(some) for states, some in reasons.vetoes.items()}
    vetoes |= {str(position): listed(some) for position, some in reasons.forbidden.items()}
    return {
        "endings": [(*ending, positions) for ending, positions in endings.items()],
        "vetoes": vetoes,
        "rules": list(map(str, places)),
    }


def _details(game: Game, numbers: Mapping[Vertex, int]) -> dict[str, object]:
    """Of a game by moves. Each text is spelt once, and goes by its number."""
    texts: dict[str, int] = {}

    def numbered(terms: Iterable[Vertex]) -> list[int]:
        return [texts.setdefault(label(term), len(texts)) for term in terms]

    positions = range(game.size)
    return {
        "facts": [numbered(game.facts(at)) for at in positions],
        "labels": [list(map(numbered, game.labels(at).values())) for at in positions],
        "marks": [
            [(numbers[vertex], *numbered([mark])) for vertex, mark in game.marks(at)] for at in positions
        ],
        "texts": list(texts),
    }


def _board(scenery: Scenery, numbers: Mapping[Vertex, int]) -> dict[str, object]:
    edges = sorted({(numbers[source], numbers[target]) for source, target in scenery.edges})
    links = sorted({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]})
    shape = fixed_shape(list(numbers), scenery.points)
    is_crowded = len(links) > len(numbers) * (2 if shape else 1) + _SPARE_LINKS
    names = list(map(label, numbers))
    return {
        "vertices": names,
        "labels": shortened(names, _LONGEST_NAME),
        "points": shape.points if shape else place_vertices(len(numbers), None if is_crowded else links),
        "hasShape": bool(shape),
        "walls": shape.walls if shape else [],
        "edges": [] if is_crowded else edges,
        "hiddenEdges": len(edges) if is_crowded else 0,
        "waysOut": [numbers[vertex] for vertex in scenery.ways_out],
    }


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")
