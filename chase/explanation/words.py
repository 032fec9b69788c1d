"""An explanation as plain text, abridged to fit a screen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from chase.terms import Player, label

if TYPE_CHECKING:
    from chase.explanation.play import Choice, Explanation, Position

_ENDINGS = {
    "caught": "Alice catches Bob",
    "bob-stuck": "Bob gets stuck",
    "alice-stuck": "Alice gets stuck",
    "escaped": "Bob escapes",
}
_MOST_ROWS, _KEPT_ROWS = 30, 20
_MOST_NAMES = 8


def describe(story: "Explanation") -> str:
    parts = [
        [headline(story), _setting(story)],
        _placements(story),
        _moves(story),
        _line(story),
        _replies(story),
    ]
    return "\n\n".join("\n".join(part) for part in parts if part)


def headline(story: "Explanation") -> str:
    if story.plies is None:
        return f"Play never ends, which counts for {'Bob' if story.verdict == 'Yes' else 'Alice'}."
    return f"{_ENDINGS[story.ending]} {f'after {plies(story.plies)}' if story.plies else 'at once'}."


def plies(count: int) -> str:
    return f"{count:,} {'ply' if count == 1 else 'plies'}"


def loop_start(story: "Explanation") -> int:
    return story.line.index(story.line[-1])


def _setting(story: "Explanation") -> str:
    start = story.line[0]
    verb = "picks" if story.placements else "starts on"
    if start.alice is None:
        where = (
            f"Bob picks {label(start.bob)} for the token"
            if story.placements
            else f"The token starts on {label(start.bob)}"
        )
    elif story.placements:
        where = f"Alice {verb} {label(start.alice)}, then Bob {verb} {label(start.bob)}"
    else:
        where = f"Bob {verb} {label(start.bob)}, Alice on {label(start.alice)}"
    return f"{where}, and {start.turn.title()} moves first. A ply is one move by one player."


def _placements(story: "Explanation") -> list[str]:
    if len(story.placements) < 2:
        return []
    names = [label(choice.position.alice) for choice in story.placements]
    return ["Alice's places, if Bob then picks his best:", *_by_value(story.placements, names)]


def _moves(story: "Explanation") -> list[str]:
    if not story.moves:
        return []
    start = story.line[0]
    names = [label(choice.position.place_of(_piece(start))) for choice in story.moves]
    heading = f"{start.turn.title()}'s opening moves, from {label(start.place_of(_piece(start)))}:"
    return [heading, *_by_value(story.moves, names, "to ")]


def _by_value(choices: Sequence["Choice"], names: list[str], lead: str = "") -> list[str]:
    groups: dict[str, list[str]] = {}
    for choice, name in zip(choices, names, strict=True):
        value = f"{choice.winner.title()} wins in {plies(choice.plies or 0)}" if choice.winner else "draw"
        groups.setdefault(value, []).append(name)
    return _table([[value, lead + _listing(members)] for value, members in groups.items()], "values")


def _listing(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {rest:,} more" if rest > 0 else "")


def _line(story: "Explanation") -> list[str]:
    line = story.line
    if len(line) == 1:
        return []
    width = len(str(len(line) - 1))
    rows = [
        [f"{ply:>{width}}.", line[ply - 1].turn.title(), _step(line[ply - 1], line[ply])]
        for ply in range(1, len(line))
    ]
    if story.plies is not None:
        return ["Best play (the winner hurries, the loser delays):", *_table(rows, "plies"), _close(story)]
    begin = loop_start(story)
    again = f"after ply {begin:,}" if begin else "at the start"
    return [
        "Best play (neither can force a win):",
        *_table(rows, "plies"),
        f"Now everything is as {again}, so plies {begin + 1:,} to {len(rows):,} repeat for ever.",
    ]


def _close(story: "Explanation") -> str:
    last = story.line[-1]
    if story.ending == "caught":
        return f"Bob is caught on {label(last.bob)}" + (
            "." if last.bob == last.alice else f", with Alice on {label(last.alice)}."
        )
    if story.ending == "escaped":
        return f"Bob escapes on {label(last.bob)}."
    return f"{last.turn.title()} has no move from {label(last.place_of(_piece(last)))}, and loses."


def _replies(story: "Explanation") -> list[str]:
    if not story.replies:
        return []
    attacker, defender = story.replies[0].before.turn.title(), story.replies[0].after.turn.title()
    rows = []
    for index, reply in enumerate(story.replies):
        is_new = index == 0 or story.replies[index - 1].before != reply.before
        answer = f"{defender} {_step(reply.after, reply.answer)}" if reply.answer else ""
        outcome = f"{defender} {'then wins' if answer else 'wins'}" if reply.winner else ""
        where = _pieces(reply.before) + ":" if is_new else ""
        rows.append([where, f"{attacker} {_step(reply.before, reply.after)}", answer, outcome])
    scope = "wherever the draw leads" if story.has_every_reply else "along that line"
    return [f"How {defender} answers each move of {attacker}'s, {scope}:", *_table(rows, "answers", tail=0)]


def _piece(position: "Position") -> Player:
    """Whose piece moves next. A player without one moves the other's."""
    other: Player = "alice" if position.turn == "bob" else "bob"
    return other if position.place_of(position.turn) is None else position.turn


def _pieces(position: "Position") -> str:
    if position.alice is None:
        return f"token on {label(position.bob)}"
    return f"Bob on {label(position.bob)}, Alice on {label(position.alice)}"


def _step(before: "Position", after: "Position") -> str:
    piece = _piece(before)
    other: Player = "alice" if piece == "bob" else "bob"
    source, target = before.place_of(piece), after.place_of(piece)
    step = f"stays on {label(source)}" if source == target else f"{label(source)} -> {label(target)}"
    if before.place_of(other) != after.place_of(other):
        step += f", moving {other.title()} to {label(after.place_of(other))}"
    return step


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
