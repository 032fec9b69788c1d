"""An explanation as plain text, abridged to fit a screen."""

from collections import Counter
from collections.abc import Sequence

from chase.explanation.labels import capital, changes, facts_text, move_name
from chase.explanation.reasons import Veto
from chase.explanation.story import Choice, Story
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
_MOST_ROWS, _KEPT_ROWS = 30, 20
_MOST_NAMES = 8


def describe(story: Story) -> str:
    parts = [
        [headline(story), _setting(story)],
        _placements(story),
        _moves(story),
        _vetoes(story.vetoes, "The rules take these opening moves away:"),
        _line(story),
        _replies(story),
    ]
    return "\n\n".join("\n".join(map(capital, part)) for part in parts if part)


def headline(story: Story) -> str:
    bob, alice = story.players
    if story.plies is None:
        meaning = f"counts for {bob if story.verdict == 'Yes' else alice}"
        return f"Play never ends, which {'is a draw' if story.voice.has_draws else meaning}."
    ending = story.ending_name or _ENDINGS[story.ending].format(bob=bob, alice=alice)
    return f"{capital(ending)} {f'after {plies(story.plies)}' if story.plies else 'at once'}."


def plies(count: int) -> str:
    return f"{count:,} {'ply' if count == 1 else 'plies'}"


def loop_start(story: Story) -> int:
    return story.line.index(story.line[-1])


def memory_text(position: Position, player: Player) -> str:
    return position.game.memories.text(position.state_of(player))


def name_of_move(before: Position, after: Position) -> str:
    return move_name(before.game.labels(before.number).get(after.number, ()), before.facts, after.facts)


def _state(position: Position, player: Player) -> str:
    place = position.place_of(player)
    return ("no vertex" if place is None else label(place)) + memory_text(position, player)


def _setting(story: Story) -> str:
    start, (bob, alice) = story.line[0], story.players
    bobs, alices = _state(start, "bob"), _state(start, "alice")
    if story.game.is_by_moves:
        where = f"Play begins with {facts_text(start.facts)}"
    elif story.has_one_token:
        where = f"{bob} picks {bobs} for the token" if story.placements else f"The token starts on {bobs}"
    elif story.placements:
        where = f"{alice} picks {alices}, then {bob} picks {bobs}"
    else:
        where = f"{bob} starts on {bobs}, {alice} on {alices}"
    return f"{where}, and {story.name(start.turn)} moves first. A ply is one move by one player."


def _placements(story: Story) -> list[str]:
    if len(story.placements) < 2:
        return []
    names = [label(choice.position.alice) for choice in story.placements]
    heading = "{1}'s places, if {0} then picks his best:".format(*story.players)
    return [heading, *_by_value(story, story.placements, names)]


def _moves(story: Story) -> list[str]:
    if not story.moves:
        return []
    start = story.line[0]
    if story.game.is_by_moves:
        names = [name_of_move(start, choice.position) for choice in story.moves]
        return [f"{story.name(start.turn)}'s opening moves:", *_by_value(story, story.moves, names)]
    piece = _piece(story, start)
    names = [_state(choice.position, piece) for choice in story.moves]
    heading = f"{story.name(start.turn)}'s opening moves, from {label(start.place_of(piece))}:"
    return [heading, *_by_value(story, story.moves, names, "to ")]


def _vetoes(vetoes: Sequence[Veto], heading: str) -> list[str]:
    by_rule: dict[str, list[str]] = {}
    for veto in sorted(vetoes, key=lambda veto: (veto.where, natural_order(veto.move))):
        by_rule.setdefault(str(veto.where), []).append(veto.move)
    rows = [[where, _listing(moves)] for where, moves in by_rule.items()]
    return [heading, *_table(rows, "rules")] if rows else []


def _endless(story: Story) -> str:
    if story.voice.calls_it_a_draw(story.game):
        return "draw"
    return f"endless, so {story.players[story.game.endless]} wins"


def _by_value(story: Story, choices: Sequence[Choice], names: list[str], lead: str = "") -> list[str]:
    groups: dict[str, list[str]] = {}
    for choice, name in zip(choices, names, strict=True):
        value = (
            f"{story.name(choice.winner)} wins in {plies(choice.plies or 0)}"
            if choice.winner
            else _endless(story)
        )
        groups.setdefault(value, []).append(name)
    return _table([[value, lead + _listing(members)] for value, members in groups.items()], "values")


def _listing(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {rest:,} more" if rest > 0 else "")


def _line(story: Story) -> list[str]:
    line = story.line
    if len(line) == 1:
        return _ending_rule(story)
    width = len(str(len(line) - 1))
    rows = [
        [f"{ply:>{width}}.", story.name(line[ply - 1].turn), _step(story, line[ply - 1], line[ply])]
        for ply in range(1, len(line))
    ]
    if story.plies is not None:
        return [
            "Best play (the winner hurries, the loser delays):",
            *_table(rows, "plies"),
            _close(story),
            *_ending_rule(story),
            *_vetoes(story.last_vetoes, "The rules take these moves away there:"),
        ]
    begin = loop_start(story)
    again = f"after ply {begin:,}" if begin else "at the start"
    return [
        f"Best play (neither can force {'a win' if story.voice.calls_it_a_draw(story.game) else 'an end'}):",
        *_table(rows, "plies"),
        f"Now everything is as {again}, so plies {begin + 1:,} to {len(rows):,} repeat for ever.",
    ]


def _ending_rule(story: Story) -> list[str]:
    return [f"The rule at {story.ending_rule} ends the game."] if story.ending_rule else []


def _close(story: Story) -> str:
    last, (bob, alice) = story.line[-1], story.players
    if story.game.is_by_moves and story.ending.endswith("stuck"):
        return f"{story.name(last.turn)} has no move in {facts_text(last.facts)}, and loses."
    if story.game.is_by_moves:
        ending = story.ending_name or _ENDINGS[story.ending].format(bob=bob, alice=alice)
        return f"{ending} in the position {facts_text(last.facts)}."
    beside = f", with {alice} on {_state(last, 'alice')}"
    if last.alice is None:
        beside = f", as {alice} has no piece left"
    if story.at_goal:
        return f"{story.name(story.at_goal)} reaches {story.voice.goal} on {_state(last, story.at_goal)}."
    if story.ending_name:
        return f"{story.ending_name}, with {_pieces(story, last)}."
    if story.ending == "caught":
        is_plain = last.bob == last.alice and not memory_text(last, "alice")
        return f"{bob} is caught on {_state(last, 'bob')}{'' if is_plain else beside}."
    if story.ending == "escaped":
        is_plain = last.alice is not None and not memory_text(last, "alice")
        return f"{bob} escapes on {_state(last, 'bob')}{'' if is_plain else beside}."
    return f"{story.name(last.turn)} has no move from {_state(last, _piece(story, last))}, and loses."


def _replies(story: Story) -> list[str]:
    if not story.replies:
        return []
    attacker, defender = story.name(story.replies[0].before.turn), story.name(story.replies[0].after.turn)
    rows = []
    for index, reply in enumerate(story.replies):
        is_new = index == 0 or story.replies[index - 1].before != reply.before
        answer = f"{defender} {_step(story, reply.after, reply.answer)}" if reply.answer else ""
        outcome = f"{defender} {'then wins' if answer else 'wins'}" if reply.winner else ""
        where = _pieces(story, reply.before) + ":" if is_new else ""
        rows.append([where, f"{attacker} {_step(story, reply.before, reply.after)}", answer, outcome])
    scope = "wherever the draw leads" if story.has_every_reply else "along that line"
    return [f"How {defender} answers each move of {attacker}'s, {scope}:", *_table(rows, "answers", tail=0)]


def _piece(story: Story, position: Position) -> Player:
    """Whose piece moves next."""
    return "bob" if story.has_one_token else position.turn


def _pieces(story: Story, position: Position) -> str:
    if story.game.is_by_moves:
        return facts_text(position.facts)
    if story.has_one_token:
        return f"token on {_state(position, 'bob')}"
    return ", ".join(f"{story.name(player)} on {_state(position, player)}" for player in _OTHER)


def _step(story: Story, before: Position, after: Position) -> str:
    if story.game.is_by_moves:
        # What came and went shows a fact that the rules forget to carry over.
        return "   ".join(dict.fromkeys([name_of_move(before, after), changes(before.facts, after.facts)]))
    piece = _piece(story, before)
    other = _OTHER[piece]
    source, target = before.place_of(piece), after.place_of(piece)
    if source == target:
        step = f"stays on {label(source)}"
    else:
        step = f"{label(source)} -> {label(_in_the_order_of(source, target, story))}"
    step += memory_text(after, piece)
    if len(after.vertices_of(other)) < len(before.vertices_of(other)):
        step += f", removing a piece of {story.name(other)}'s"
    elif before.place_of(other) != after.place_of(other):
        step += f", moving {story.name(other)} to {label(after.place_of(other))}"
    return step


def _in_the_order_of(source: Place, target: Place, story: Story) -> Place:
    """Where one piece's step makes a team's move, the others keep their places in the list."""
    if not (isinstance(source, tuple) and isinstance(target, tuple) and len(source) == len(target)):
        return target
    left, came = Counter(source) - Counter(target), Counter(target) - Counter(source)
    steps = story.game.scenery.piece_steps if story.game.scenery else ()
    if left.total() != 1 or not any((a, b) == (*left, *came) for _, a, b, _ in steps):
        return target
    index = source.index(next(iter(left)))
    return (*source[:index], *came, *source[index + 1 :])


def _table(rows: list[list[str]], things: str, tail: int = _KEPT_ROWS // 2) -> list[str]:
    """A long table loses the rows before its last ``tail``."""
    head = _KEPT_ROWS - tail
    left_out = len(rows) - _KEPT_ROWS if len(rows) > _MOST_ROWS else 0
    shown = rows[:head] + rows[head + left_out :]
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    lines = [("  " + "  ".join(map(str.ljust, row, widths))).rstrip() for row in shown]
    if left_out:
        lines.insert(head, f"  ... {left_out:,} {things} left out; explain --json has them all ...")
    return lines
