"""Write one self-contained HTML page on which the game can be played.

The page carries every position, move and value as JSON, so its scripts know no rules of any game.
assets/game.js describes that JSON and gives an overview of the scripts.
"""

import json
from collections.abc import Hashable, Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import TypeVar
from zlib import crc32

from chase.drawing.layout import fixed_shape, place_vertices
from chase.errors import LimitError, Location
from chase.explanation.data import ExplanationData
from chase.explanation.labels import initials, label_text, shorten, shorten_names, step_in_label
from chase.explanation.play import find_reasons, name_of_ending, player_at_goal
from chase.explanation.reasons import Veto
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving.arena import ALICE, BOB, Moves
from chase.solving.game import SolvedGame
from chase.solving.render_data import RenderData
from chase.terms import Vertex, label

MAX_POSITIONS, MAX_VERTICES = 80_000, 200
_MAX_EXTRA_LINKS = 80  # Beyond one link a vertex (two on a fixed shape), more would hide the vertices.
_MAX_NAME_LENGTH, _MAX_RULE_LENGTH = 12, 200
_NOBODY = -1  # in place of a player's number
_ASSETS = Path(__file__).parent / "assets"
# The scripts are joined into one module, in this order.
_SCRIPTS = (
    "game.js",
    "dom.js",
    "words.js",
    "steps.js",
    "play.js",
    "picking.js",
    "picking_by_moves.js",
    "geometry.js",
    "board.js",
    "frame.js",
    "starts.js",
    "legend.js",
    "panel.js",
    "controls.js",
)

_Json = dict[str, object]
_Key = TypeVar("_Key", bound=Hashable)


def validate_page_size(case: Instance, positions: int, vertices: int = 0) -> None:
    """Raise LimitError if a game is too large for a page. ``vertices`` defaults to the case's own count."""
    _check_limit(case, vertices or len(case.nodes), MAX_VERTICES, "vertices")
    _check_limit(case, positions, MAX_POSITIONS, "positions")


def _check_limit(case: Instance, count: int, limit: int, noun: str) -> None:
    """Raise LimitError if the count of something, which ``noun`` names, is past the page's limit."""
    if count > limit:
        raise LimitError(
            f"{case.origin.where}: {count:,} {noun} is past the page's limit of {limit:,}; try --draw instead"
        )


def to_html(rules: Rules, case: Instance, data: ExplanationData, title: str, answers: list[str]) -> str:
    """Return a self-contained HTML page on which the solved game can be played.

    ``answers`` are the words for Bob's win, Alice's win and a draw.
    """
    game, render_data = data.game, data.game.render_data
    assert render_data
    occupied = [vertex for states in game.states for state in states for vertex in state.vertices]
    vertices = dict.fromkeys([*render_data.nodes, *occupied])
    vertex_numbers = {vertex: number for number, vertex in enumerate(vertices)}
    validate_page_size(case, game.size, len(vertex_numbers))  # The rules may have added vertices.
    content = {
        "title": title,
        "answers": answers,
        "names": data.players,
        "letters": initials(data.players),
        "goal": data.terminology.goal,
        "callsItADraw": data.terminology.calls_it_a_draw(game),
        "endless": _NOBODY if data.terminology.has_draws else game.endless,
        "line": [position.number for position in data.line],
        "annotations": _annotations_json(game, vertex_numbers) if game.is_by_moves else None,
        **_board_json(render_data, vertex_numbers),
        **_positions_json(game),
        **_places_json(game, render_data, vertex_numbers),
        **_starts_json(rules, data, render_data),
        **_reasons_json(rules, case, data, vertex_numbers),
    }
    text = json.dumps(content, separators=(",", ":"))
    return Template(_read_asset("page.html")).substitute(
        style=_read_asset("page.css"),
        script="\n".join(_read_asset(name) for name in _SCRIPTS),
        # With no < left, no name can close the script element or open a comment.
        data=text.replace("<", "\\u003c"),
        fingerprint=crc32(text.encode()),
    )


def _number_of(key: _Key, numbers: dict[_Key, int]) -> int:
    """Return the key's number, giving it the next free one if it is new. The page stores each key once."""
    return numbers.setdefault(key, len(numbers))


def _board_json(render_data: RenderData, vertex_numbers: Mapping[Vertex, int]) -> _Json:
    """Return the vertices, where they are drawn, and the edges, unless there are too many to draw."""
    size = len(vertex_numbers)
    edges = sorted({(vertex_numbers[source], vertex_numbers[target]) for source, target in render_data.edges})
    links = sorted({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]})
    shape = fixed_shape(list(vertex_numbers), render_data.points)
    is_crowded = len(links) > size * (2 if shape else 1) + _MAX_EXTRA_LINKS
    names = [label(vertex) for vertex in vertex_numbers]
    return {
        "vertices": names,
        "labels": shorten_names(names, _MAX_NAME_LENGTH),
        "points": shape.points if shape else place_vertices(size, None if is_crowded else links),
        "hasShape": bool(shape),
        "walls": shape.walls if shape else [],
        "edges": [] if is_crowded else edges,
        "hiddenEdges": len(edges) if is_crowded else 0,
        "waysOut": [vertex_numbers[vertex] for vertex in render_data.ways_out],
    }


def _positions_json(game: SolvedGame) -> _Json:
    """Return the page's JSON for every position: where the players are, the turn, the moves and who wins.

    It also has the length of best play. Positions with equal moves share one list.
    """
    move_lists: dict[Moves, int] = {}
    move_list_of = [_number_of(moves, move_lists) for moves in game.successor_offsets]
    return {
        "first": game.first,
        "placeIndices": [list(indices) for indices in game.state_indices],
        "turns": "".join(map(str, game.turns)),
        "moveListOf": move_list_of,
        "moveLists": list(move_lists),
        "winner": [game.winners.get(position, _NOBODY) for position in range(game.size)],
        "plies": [game.plies.get(position, 0) for position in range(game.size)],
    }


def _places_json(game: SolvedGame, render_data: RenderData, vertex_numbers: Mapping[Vertex, int]) -> _Json:
    """Return the page's JSON for where each player can stand, and how the pieces of a team can move."""
    memories: dict[str, int] = {}
    piece_steps = [
        (_number_of(old, memories), vertex_numbers[source], vertex_numbers[target], _number_of(new, memories))
        for old, source, target, new in render_data.piece_steps
    ]
    move_ends = [
        (_number_of(old, memories), _number_of(new, memories)) for old, new in render_data.move_ends.items()
    ]
    places: tuple[list[_Json], ...] = [], []
    for player in (BOB, ALICE):
        for index, state in enumerate(game.states[player]):
            removed_edges = render_data.gone[player].get(index, ())
            places[player].append(
                {
                    "name": "no vertex" if state.place is None else label(state.place),
                    "on": [vertex_numbers[vertex] for vertex in state.vertices],
                    "memory": memories.get(state.memory_asp_text),
                    "memoryText": game.memories.text(state),
                    "removedEdges": [(vertex_numbers[a], vertex_numbers[b]) for a, b in removed_edges],
                }
            )
    return {"places": places, "pieceSteps": piece_steps, "moveEnds": move_ends}


def _starts_json(rules: Rules, data: ExplanationData, render_data: RenderData) -> _Json:
    """Return the page's JSON for where each player may start, and the pairs of starts that are forbidden."""
    # If the rules read start/2, the values hold only for the start that was solved.
    may_change_start = not rules.reads_starts
    starts = []
    for player in (BOB, ALICE):
        states = {data.game.state_indices[player][data.line[0].number]}
        if may_change_start:
            states.update(render_data.starts[player])
        starts.append(sorted(states))
    return {
        "starts": starts,
        "forbiddenStarts": sorted(render_data.vetoed),
        "playersPick": bool(data.placements) and may_change_start,
    }


def _reasons_json(
    rules: Rules, case: Instance, data: ExplanationData, vertex_numbers: Mapping[Vertex, int]
) -> _Json:
    """Return the page's JSON for the rules that end the game or forbid a move, and where each applies."""
    game, start, last = data.game, data.line[0], data.line[-1]
    reasons = find_reasons(rules, case, start, range(game.size), [start.number, last.number])
    rule_numbers: dict[Location, int] = {}

    endings: dict[tuple[str | None, int | None], list[int]] = {}
    for position in game.terminal_winners:
        rule = reasons.endings.get(position)
        name = name_of_ending(rules, rule, player_at_goal(game, position, data.terminology), data.terminology)
        rule_number = _number_of(rule, rule_numbers) if rule else None
        endings.setdefault((name, rule_number), []).append(position)

    def veto_rows(vetoes: list[Veto]) -> list[list[object]]:
        """Return a row [rule number, move text] for each forbidden move.

        For a step between two vertices, the row also has the numbers of its source and its target.
        """
        rows = []
        for veto in dict.fromkeys(vetoes):
            row: list[object] = [_number_of(veto.where, rule_numbers), veto.move]
            if veto.step:
                row += [vertex_numbers.get(vertex) for vertex in veto.step]
            rows.append(row)
        return rows

    vetoes = {}
    for (mover, state, opponents_state), group in reasons.vetoes.items():
        vetoes[f"{mover},{state},{opponents_state}"] = veto_rows(group)
    for position, group in reasons.forbidden.items():
        vetoes[str(position)] = veto_rows(group)
    return {
        "endings": [(name, rule_number, positions) for (name, rule_number), positions in endings.items()],
        "vetoes": vetoes,
        "rules": [
            {"where": _location_to_share(rules, where), "text": _rule_text(rules, where)}
            for where in rule_numbers
        ],
    }


def _location_to_share(rules: Rules, where: Location) -> str:
    """Return a rule's file and line without any of the author's folders, since a page may be shared."""
    path = Path(where.file)
    if rules.files.is_shipped(where) and not path.is_absolute():
        return str(where)
    return f"{path.name}:{where.line}"


def _rule_text(rules: Rules, where: Location) -> str:
    """Return the rule that begins on this line as it was written, on one line and without comments."""
    words: list[str] = []
    for source in (*rules.files.game, *rules.files.variants, *rules.files.included):
        if source.name == where.file:
            for line in source.text.split("\n")[where.line - source.first_line :]:
                words += line.split()
                if line.rstrip().endswith("."):
                    break
            break
    return shorten(" ".join(words), _MAX_RULE_LENGTH)


def _annotations_json(game: SolvedGame, vertex_numbers: Mapping[Vertex, int]) -> _Json:
    """Return the page's JSON for each position's facts, move labels and marks on vertices.

    This is for games whose rules are written as moves. Each text is stored once, and referred to by index.
    """
    texts: dict[str, int] = {}
    steps: dict[int, list[int]] = {}

    @cache
    def label_number(term: Vertex) -> int:
        """Return the index in ``texts`` of a move's label, and record any two vertices that it joins."""
        number = _number_of(label_text(term), texts)
        step = step_in_label(term)
        if step and all(vertex in vertex_numbers for vertex in step):
            steps[number] = [vertex_numbers[vertex] for vertex in step]
        return number

    facts, labels, marks = [], [], []
    for position in range(game.size):
        facts.append([_number_of(label(fact), texts) for fact in game.facts(position)])
        labels.append([list(map(label_number, terms)) for terms in game.labels(position).values()])
        marks.append(
            [(vertex_numbers[v], _number_of(label_text(mark), texts)) for v, mark in game.marks(position)]
        )
    return {"facts": facts, "labels": labels, "marks": marks, "steps": steps, "texts": list(texts)}


def _read_asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")
