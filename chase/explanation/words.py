"""Render an explanation as plain text, abridged to fit a screen.

Each ``_*_section`` function returns the lines of one paragraph, or no lines if it has nothing to say.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from chase.explanation.data import Choice, ExplanationData
from chase.explanation.labels import capitalize, changed_facts, facts_text, labels_text, move_name
from chase.explanation.reasons import Veto
from chase.solving.position import Position
from chase.terms import PLAYERS, Place, Player, Vertex, label, natural_order

_ENDINGS = {
    "caught": "{alice} catches {bob}",
    "bob-stuck": "{bob} gets stuck",
    "alice-stuck": "{alice} gets stuck",
    "escaped": "{bob} escapes",
    "bob-wins": "{bob} wins",
    "alice-wins": "{alice} wins",
}
_OPPONENT: dict[Player, Player] = {"bob": "alice", "alice": "bob"}
_MAX_ROWS = 30  # A longer table is abridged to _ABRIDGED_ROWS.
_ABRIDGED_ROWS = 20
_MAX_NAMES = 8  # in one list


def describe(data: ExplanationData) -> str:
    """Return the whole explanation as text."""
    sections = [
        [headline(data), _opening_sentence(data)],
        _placements_section(data),
        _moves_section(data),
        _vetoes_section(data.vetoes, "The rules take these opening moves away:"),
        _line_section(data),
        _replies_section(data),
    ]
    paragraphs = ["\n".join(map(capitalize, lines)) for lines in sections if lines]
    return "\n\n".join(paragraphs)


def headline(data: ExplanationData) -> str:
    """Return one sentence that says how and when best play ends, or that it never does."""
    if data.plies is None:
        if data.terminology.has_draws:
            return "Play never ends, which is a draw."
        return f"Play never ends, which counts for {data.name('bob' if data.verdict == 'Yes' else 'alice')}."
    when = f"after {_plies_text(data.plies)}" if data.plies else "at once"
    return f"{capitalize(_ending_text(data))} {when}."


def loop_start(data: ExplanationData) -> int:
    """Return the ply after which the last position of a drawn line first occurred."""
    return data.line.index(data.line[-1])


def memory_text(position: Position, player: Player) -> str:
    """Return what a player remembers, as in " [fuel: 2]", or an empty string."""
    return position.game.memories.text(position.state_of(player))


def move_names(position: Position) -> dict[int, str]:
    """Return a name for each legal move from this position, keyed by the next position's number.

    This is for games whose rules are written as moves, with next/1.

    Moves with the same labels also get the changes of facts that tell them apart.
    """
    game = position.game
    moves_by_label = defaultdict(list)
    for move, labels in game.labels(position.number).items():
        moves_by_label[labels_text(labels)].append(move)
    names = {}
    for text, moves in moves_by_label.items():
        changes = {move: changed_facts(position.facts, game.facts(move)) for move in moves}
        shared = set.intersection(*map(set, changes.values()))
        for move in moves:
            if text:
                names[move] = " ".join([text, *(change for change in changes[move] if change not in shared)])
            else:
                names[move] = move_name([], position.facts, game.facts(move))
    return names


def _labels(before: Position, after: Position) -> tuple[Vertex, ...]:
    """Return the labels that does/1 gives the move between two positions."""
    return before.game.labels(before.number).get(after.number, ())


def _plies_text(count: int) -> str:
    return "1 ply" if count == 1 else f"{count:,} plies"


def _ending_text(data: ExplanationData) -> str:
    """Return how the game ends, as in "Alice catches Bob", in the rules' own words if they have any."""
    bob, alice = data.players
    return data.ending_name or _ENDINGS[data.ending].format(bob=bob, alice=alice)


def _state_text(position: Position, player: Player) -> str:
    """Return a player's place, followed by what the player remembers."""
    place = position.place_of(player)
    return ("no vertex" if place is None else label(place)) + memory_text(position, player)


def _opening_sentence(data: ExplanationData) -> str:
    """Return the sentence that says where play begins and who moves first."""
    start = data.line[0]
    bob, alice = data.players
    bobs_start, alices_start = _state_text(start, "bob"), _state_text(start, "alice")
    if data.game.is_by_moves:
        where = f"Play begins with {facts_text(start.facts)}"
    elif data.has_one_token and data.placements:
        where = f"{bob} picks {bobs_start} for the token"
    elif data.has_one_token:
        where = f"The token starts on {bobs_start}"
    elif data.placements:
        where = f"{alice} picks {alices_start}, then {bob} picks {bobs_start}"
    else:
        where = f"{bob} starts on {bobs_start}, {alice} on {alices_start}"
    return f"{where}, and {data.name(start.turn)} moves first. A ply is one move by one player."


def _placements_section(data: ExplanationData) -> list[str]:
    """Return the lines of a table of Alice's possible starts, grouped by who then wins and how soon."""
    if len(data.placements) < 2:
        return []
    bob, alice = data.players
    names = [label(choice.position.alice) for choice in data.placements]
    return [f"{alice}'s places, if {bob} then picks his best:", *_value_table(data, data.placements, names)]


def _moves_section(data: ExplanationData) -> list[str]:
    """Return the lines of a table of the possible first moves, grouped by who then wins and how soon."""
    if not data.moves:
        return []
    start = data.line[0]
    if data.game.is_by_moves:
        names_by_move = move_names(start)
        names = [names_by_move[choice.position.number] for choice in data.moves]
        return [f"{data.name(start.turn)}'s opening moves:", *_value_table(data, data.moves, names)]
    piece = _piece_to_move(data, start)
    names = [_state_text(choice.position, piece) for choice in data.moves]
    heading = f"{data.name(start.turn)}'s opening moves, from {label(start.place_of(piece))}:"
    return [heading, *_value_table(data, data.moves, names, prefix="to ")]


def _vetoes_section(vetoes: Sequence[Veto], heading: str) -> list[str]:
    """Return the table of forbidden moves, with a row for each rule."""
    if not vetoes:
        return []
    moves_by_rule: dict[str, list[str]] = {}
    for veto in sorted(vetoes, key=lambda veto: (veto.where, natural_order(veto.move))):
        moves_by_rule.setdefault(str(veto.where), []).append(veto.move)
    rows = [[where, _abridged_list(moves)] for where, moves in moves_by_rule.items()]
    return [heading, *_table(rows, "rules")]


def _value_table(
    data: ExplanationData, choices: Sequence[Choice], names: list[str], prefix: str = ""
) -> list[str]:
    """Return the lines of a table that groups moves or starts by their result, such as "draw".

    ``names`` has the text to list for each of the ``choices``.
    """
    names_by_value: dict[str, list[str]] = {}
    for choice, name in zip(choices, names, strict=True):
        names_by_value.setdefault(_value_text(data, choice), []).append(name)
    rows = [[value, prefix + _abridged_list(group)] for value, group in names_by_value.items()]
    return _table(rows, "values")


def _value_text(data: ExplanationData, choice: Choice) -> str:
    """Return the result of a choice under best play, as in "Alice wins in 4 plies"."""
    if choice.winner:
        return f"{data.name(choice.winner)} wins in {_plies_text(choice.plies or 0)}"
    if data.terminology.calls_it_a_draw(data.game):
        return "draw"
    return f"endless, so {data.players[data.game.endless]} wins"


def _abridged_list(names: list[str]) -> str:
    """Return the first few names, separated by commas, and the number of the rest."""
    text = ", ".join(names[:_MAX_NAMES])
    if len(names) > _MAX_NAMES:
        text += f" and {len(names) - _MAX_NAMES:,} more"
    return text


def _line_section(data: ExplanationData) -> list[str]:
    """Return the lines of text that list best play move by move, and say how it ends or repeats."""
    line = data.line
    ending_rule = [f"The rule at {data.ending_rule} ends the game."] if data.ending_rule else []
    if len(line) == 1:
        return ending_rule
    width = len(str(len(line) - 1))
    rows = [
        [f"{ply:>{width}}.", data.name(line[ply - 1].turn), _move_text(data, line[ply - 1], line[ply])]
        for ply in range(1, len(line))
    ]
    if data.plies is not None:
        return [
            "Best play (the winner hurries, the loser delays):",
            *_table(rows, "plies"),
            _closing_sentence(data),
            *ending_rule,
            *_vetoes_section(data.last_vetoes, "The rules take these moves away there:"),
        ]
    begin = loop_start(data)
    earlier = f"after ply {begin:,}" if begin else "at the start"
    result = "a win" if data.terminology.calls_it_a_draw(data.game) else "an end"
    return [
        f"Best play (neither can force {result}):",
        *_table(rows, "plies"),
        f"Now everything is as {earlier}, so plies {begin + 1:,} to {len(rows):,} repeat for ever.",
    ]


def _closing_sentence(data: ExplanationData) -> str:
    """Return the sentence that ends the account of a finished game, such as "Bob is caught on 3"."""
    last = data.line[-1]
    if data.game.is_by_moves:
        if data.ending.endswith("stuck"):
            return f"{data.name(last.turn)} has no move in {facts_text(last.facts)}, and loses."
        assert data.winner
        cause = f"{data.ending_name}, so " if data.ending_name else ""
        return f"{cause}{data.name(data.winner)} wins in the position {facts_text(last.facts)}."
    if data.at_goal:
        place = _state_text(last, data.at_goal)
        return f"{data.name(data.at_goal)} reaches {data.terminology.goal} on {place}."
    if data.ending_name:
        return f"{data.ending_name}, with {_position_text(data, last)}."
    if data.ending.endswith("stuck"):
        place = _state_text(last, _piece_to_move(data, last))
        return f"{data.name(last.turn)} has no move from {place}, and loses."

    bob, alice = data.players
    is_caught = data.ending == "caught"
    sentence = f"{bob} {'is caught' if is_caught else 'escapes'} on {_state_text(last, 'bob')}"
    if last.alice is None:
        return f"{sentence}, as {alice} has no piece left."
    if memory_text(last, "alice") or (is_caught and last.bob != last.alice):
        return f"{sentence}, with {alice} on {_state_text(last, 'alice')}."
    return f"{sentence}."


def _replies_section(data: ExplanationData) -> list[str]:
    """Return the lines of a table that shows how one player answers each move to keep a draw."""
    if not data.replies:
        return []
    attacker, defender = data.name(data.replies[0].before.turn), data.name(data.replies[0].after.turn)
    rows = []
    previous = None
    for reply in data.replies:
        position = f"{_position_text(data, reply.before)}:" if reply.before != previous else ""
        previous = reply.before
        answer = f"{defender} {_move_text(data, reply.after, reply.answer)}" if reply.answer else ""
        outcome = ""
        if reply.winner:
            outcome = f"{defender} then wins" if answer else f"{defender} wins"
        rows.append([position, f"{attacker} {_move_text(data, reply.before, reply.after)}", answer, outcome])
    scope = "wherever the draw leads" if data.has_every_reply else "along that line"
    return [f"How {defender} answers each move of {attacker}'s, {scope}:", *_table(rows, "answers", tail=0)]


def _piece_to_move(data: ExplanationData, position: Position) -> Player:
    """Return the player whose piece moves next. A shared token is stored as Bob's piece."""
    return "bob" if data.has_one_token else position.turn


def _position_text(data: ExplanationData, position: Position) -> str:
    """Return a position as text, such as "Bob on 1, Alice on 2", or its facts in a game written as moves."""
    if data.game.is_by_moves:
        return facts_text(position.facts)
    if data.has_one_token:
        return f"token on {_state_text(position, 'bob')}"
    return ", ".join(f"{data.name(player)} on {_state_text(position, player)}" for player in PLAYERS)


def _move_text(data: ExplanationData, before: Position, after: Position) -> str:
    """Return the move between two positions in words, with its effect on the opponent's pieces."""
    if data.game.is_by_moves:
        name = move_name(_labels(before, after), before.facts, after.facts)
        # The changes follow a move's name, as they reveal a fact that the rules forget to carry over.
        changes = " ".join(changed_facts(before.facts, after.facts))
        return f"{name}   {changes}" if changes and _labels(before, after) else name
    piece = _piece_to_move(data, before)
    opponent = _OPPONENT[piece]
    source, target = before.place_of(piece), after.place_of(piece)
    if source == target:
        text = f"stays on {label(source)}"
    else:
        text = f"{label(source)} -> {label(_align_team(data, source, target))}"
    text += memory_text(after, piece)
    if len(after.vertices_of(opponent)) < len(before.vertices_of(opponent)):
        text += f", removing a piece of {data.name(opponent)}'s"
    elif before.place_of(opponent) != after.place_of(opponent):
        text += f", moving {data.name(opponent)} to {label(after.place_of(opponent))}"
    return text


def _align_team(data: ExplanationData, source: Place, target: Place) -> Place:
    """Reorder a team's new vertices to match its old ones, if the move was one step of one piece.

    Places are sorted, so (0,1) -> (1,5) would suggest that both pieces moved. This gives (5,1) for it.
    """
    if not (isinstance(source, tuple) and isinstance(target, tuple) and len(source) == len(target)):
        return target
    left = list((Counter(source) - Counter(target)).elements())
    entered = list((Counter(target) - Counter(source)).elements())
    if len(left) != 1:
        return target
    steps = data.game.render_data.piece_steps if data.game.render_data else ()
    if not any((start, end) == (left[0], entered[0]) for _, start, end, _ in steps):
        return target
    index = source.index(left[0])
    return (*source[:index], entered[0], *source[index + 1 :])


def _table(rows: list[list[str]], row_noun: str, tail: int = _ABRIDGED_ROWS // 2) -> list[str]:
    """Return the rows as indented lines with aligned columns.

    A long table keeps only its first rows and its last ``tail``, with a note on how many were left out.
    """
    head = _ABRIDGED_ROWS - tail
    left_out = len(rows) - _ABRIDGED_ROWS if len(rows) > _MAX_ROWS else 0
    shown = rows[:head] + rows[head + left_out :]
    widths = [max(len(cell) for cell in column) for column in zip(*shown, strict=True)]
    lines = []
    for row in shown:
        cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        lines.append(("  " + "  ".join(cells)).rstrip())
    if left_out:
        lines.insert(head, f"  ... {left_out:,} {row_noun} left out; explain --json has them all ...")
    return lines
