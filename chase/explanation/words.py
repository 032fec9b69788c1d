"""An explanation as plain text, abridged to fit a screen."""

from collections import Counter
from collections.abc import Sequence

from chase.explanation.data import Choice, ExplanationData
from chase.explanation.labels import capitalize, changes, facts_text, move_name
from chase.explanation.reasons import Veto
from chase.solving.position import Position
from chase.terms import Place, Player, label, natural_order

_ENDINGS = {
    "caught": "{alice} catches {bob}",
    "bob-stuck": "{bob} gets stuck",
    "alice-stuck": "{alice} gets stuck",
    "escaped": "{bob} escapes",
    "bob-wins": "{bob} wins",
    "alice-wins": "{alice} wins",
}
_OTHER: dict[Player, Player] = {"bob": "alice", "alice": "bob"}
_MAX_ROWS, _KEPT_ROWS = 30, 20
_MAX_NAMES = 8


def describe(data: ExplanationData) -> str:
    parts = [
        [headline(data), _setting(data)],
        _placements(data),
        _moves(data),
        _vetoes(data.vetoes, "The rules take these opening moves away:"),
        _line(data),
        _replies(data),
    ]
    return "\n\n".join("\n".join(map(capitalize, part)) for part in parts if part)


def headline(data: ExplanationData) -> str:
    bob, alice = data.players
    if data.plies is None:
        meaning = f"counts for {bob if data.verdict == 'Yes' else alice}"
        return f"Play never ends, which {'is a draw' if data.terminology.has_draws else meaning}."
    ending = data.ending_name or _ENDINGS[data.ending].format(bob=bob, alice=alice)
    return f"{capitalize(ending)} {f'after {plies(data.plies)}' if data.plies else 'at once'}."


def plies(count: int) -> str:
    return f"{count:,} {'ply' if count == 1 else 'plies'}"


def loop_start(data: ExplanationData) -> int:
    return data.line.index(data.line[-1])


def memory_text(position: Position, player: Player) -> str:
    return position.game.memories.text(position.state_of(player))


def name_of_move(before: Position, after: Position) -> str:
    return move_name(before.game.labels(before.number).get(after.number, ()), before.facts, after.facts)


def _state(position: Position, player: Player) -> str:
    place = position.place_of(player)
    return ("no vertex" if place is None else label(place)) + memory_text(position, player)


def _setting(data: ExplanationData) -> str:
    start, (bob, alice) = data.line[0], data.players
    bobs, alices = _state(start, "bob"), _state(start, "alice")
    if data.game.is_by_moves:
        where = f"Play begins with {facts_text(start.facts)}"
    elif data.has_one_token:
        where = f"{bob} picks {bobs} for the token" if data.placements else f"The token starts on {bobs}"
    elif data.placements:
        where = f"{alice} picks {alices}, then {bob} picks {bobs}"
    else:
        where = f"{bob} starts on {bobs}, {alice} on {alices}"
    return f"{where}, and {data.name(start.turn)} moves first. A ply is one move by one player."


def _placements(data: ExplanationData) -> list[str]:
    if len(data.placements) < 2:
        return []
    names = [label(choice.position.alice) for choice in data.placements]
    heading = "{1}'s places, if {0} then picks his best:".format(*data.players)
    return [heading, *_by_value(data, data.placements, names)]


def _moves(data: ExplanationData) -> list[str]:
    if not data.moves:
        return []
    start = data.line[0]
    if data.game.is_by_moves:
        names = [name_of_move(start, choice.position) for choice in data.moves]
        return [f"{data.name(start.turn)}'s opening moves:", *_by_value(data, data.moves, names)]
    piece = _piece(data, start)
    names = [_state(choice.position, piece) for choice in data.moves]
    heading = f"{data.name(start.turn)}'s opening moves, from {label(start.place_of(piece))}:"
    return [heading, *_by_value(data, data.moves, names, "to ")]


def _vetoes(vetoes: Sequence[Veto], heading: str) -> list[str]:
    by_rule: dict[str, list[str]] = {}
    for veto in sorted(vetoes, key=lambda veto: (veto.where, natural_order(veto.move))):
        by_rule.setdefault(str(veto.where), []).append(veto.move)
    rows = [[where, _listing(moves)] for where, moves in by_rule.items()]
    return [heading, *_table(rows, "rules")] if rows else []


def _endless(data: ExplanationData) -> str:
    if data.terminology.calls_it_a_draw(data.game):
        return "draw"
    return f"endless, so {data.players[data.game.endless]} wins"


def _by_value(
    data: ExplanationData, choices: Sequence[Choice], names: list[str], lead: str = ""
) -> list[str]:
    groups: dict[str, list[str]] = {}
    for choice, name in zip(choices, names, strict=True):
        value = (
            f"{data.name(choice.winner)} wins in {plies(choice.plies or 0)}"
            if choice.winner
            else _endless(data)
        )
        groups.setdefault(value, []).append(name)
    return _table([[value, lead + _listing(members)] for value, members in groups.items()], "values")


def _listing(names: list[str]) -> str:
    rest = len(names) - _MAX_NAMES
    return ", ".join(names[:_MAX_NAMES]) + (f" and {rest:,} more" if rest > 0 else "")


def _line(data: ExplanationData) -> list[str]:
    line = data.line
    if len(line) == 1:
        return _ending_rule(data)
    width = len(str(len(line) - 1))
    rows = [
        [f"{ply:>{width}}.", data.name(line[ply - 1].turn), _step(data, line[ply - 1], line[ply])]
        for ply in range(1, len(line))
    ]
    if data.plies is not None:
        return [
            "Best play (the winner hurries, the loser delays):",
            *_table(rows, "plies"),
            _close(data),
            *_ending_rule(data),
            *_vetoes(data.last_vetoes, "The rules take these moves away there:"),
        ]
    begin = loop_start(data)
    again = f"after ply {begin:,}" if begin else "at the start"
    return [
        f"Best play (neither can force {'a win' if data.terminology.calls_it_a_draw(data.game) else 'an end'}):",
        *_table(rows, "plies"),
        f"Now everything is as {again}, so plies {begin + 1:,} to {len(rows):,} repeat for ever.",
    ]


def _ending_rule(data: ExplanationData) -> list[str]:
    return [f"The rule at {data.ending_rule} ends the game."] if data.ending_rule else []


def _close(data: ExplanationData) -> str:
    last, (bob, alice) = data.line[-1], data.players
    if data.game.is_by_moves and data.ending.endswith("stuck"):
        return f"{data.name(last.turn)} has no move in {facts_text(last.facts)}, and loses."
    if data.game.is_by_moves:
        ending = data.ending_name or _ENDINGS[data.ending].format(bob=bob, alice=alice)
        return f"{ending} in the position {facts_text(last.facts)}."
    beside = f", with {alice} on {_state(last, 'alice')}"
    if last.alice is None:
        beside = f", as {alice} has no piece left"
    if data.at_goal:
        return f"{data.name(data.at_goal)} reaches {data.terminology.goal} on {_state(last, data.at_goal)}."
    if data.ending_name:
        return f"{data.ending_name}, with {_pieces(data, last)}."
    if data.ending == "caught":
        is_plain = last.bob == last.alice and not memory_text(last, "alice")
        return f"{bob} is caught on {_state(last, 'bob')}{'' if is_plain else beside}."
    if data.ending == "escaped":
        is_plain = last.alice is not None and not memory_text(last, "alice")
        return f"{bob} escapes on {_state(last, 'bob')}{'' if is_plain else beside}."
    return f"{data.name(last.turn)} has no move from {_state(last, _piece(data, last))}, and loses."


def _replies(data: ExplanationData) -> list[str]:
    if not data.replies:
        return []
    attacker, defender = data.name(data.replies[0].before.turn), data.name(data.replies[0].after.turn)
    rows = []
    for index, reply in enumerate(data.replies):
        is_new = index == 0 or data.replies[index - 1].before != reply.before
        answer = f"{defender} {_step(data, reply.after, reply.answer)}" if reply.answer else ""
        outcome = f"{defender} {'then wins' if answer else 'wins'}" if reply.winner else ""
        where = _pieces(data, reply.before) + ":" if is_new else ""
        rows.append([where, f"{attacker} {_step(data, reply.before, reply.after)}", answer, outcome])
    scope = "wherever the draw leads" if data.has_every_reply else "along that line"
    return [f"How {defender} answers each move of {attacker}'s, {scope}:", *_table(rows, "answers", tail=0)]


def _piece(data: ExplanationData, position: Position) -> Player:
    """Whose piece moves next."""
    return "bob" if data.has_one_token else position.turn


def _pieces(data: ExplanationData, position: Position) -> str:
    if data.game.is_by_moves:
        return facts_text(position.facts)
    if data.has_one_token:
        return f"token on {_state(position, 'bob')}"
    return ", ".join(f"{data.name(player)} on {_state(position, player)}" for player in _OTHER)


def _step(data: ExplanationData, before: Position, after: Position) -> str:
    if data.game.is_by_moves:
        # What came and went shows a fact that the rules forget to carry over.
        return "   ".join(dict.fromkeys([name_of_move(before, after), changes(before.facts, after.facts)]))
    piece = _piece(data, before)
    other = _OTHER[piece]
    source, target = before.place_of(piece), after.place_of(piece)
    if source == target:
        step = f"stays on {label(source)}"
    else:
        step = f"{label(source)} -> {label(_in_the_order_of(source, target, data))}"
    step += memory_text(after, piece)
    if len(after.vertices_of(other)) < len(before.vertices_of(other)):
        step += f", removing a piece of {data.name(other)}'s"
    elif before.place_of(other) != after.place_of(other):
        step += f", moving {data.name(other)} to {label(after.place_of(other))}"
    return step


def _in_the_order_of(source: Place, target: Place, data: ExplanationData) -> Place:
    """Where one piece's step makes a team's move, the others keep their places in the list."""
    if not (isinstance(source, tuple) and isinstance(target, tuple) and len(source) == len(target)):
        return target
    left, came = Counter(source) - Counter(target), Counter(target) - Counter(source)
    steps = data.game.scenery.piece_steps if data.game.scenery else ()
    if left.total() != 1 or not any((a, b) == (*left, *came) for _, a, b, _ in steps):
        return target
    index = source.index(next(iter(left)))
    return (*source[:index], *came, *source[index + 1 :])


def _table(rows: list[list[str]], things: str, tail: int = _KEPT_ROWS // 2) -> list[str]:
    """A long table loses the rows before its last ``tail``."""
    head = _KEPT_ROWS - tail
    left_out = len(rows) - _KEPT_ROWS if len(rows) > _MAX_ROWS else 0
    shown = rows[:head] + rows[head + left_out :]
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    lines = [("  " + "  ".join(map(str.ljust, row, widths))).rstrip() for row in shown]
    if left_out:
        lines.insert(head, f"  ... {left_out:,} {things} left out; explain --json has them all ...")
    return lines
