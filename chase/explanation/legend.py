"""Write the rows of a figure's legend: the keys to its symbols, and the moves of a game by moves."""

import textwrap
from itertools import pairwise

from chase.drawing.figure import INK, WHITE, Arrow, Disc, Phrase
from chase.explanation import words
from chase.explanation.data import ExplanationData
from chase.explanation.drawn_play import (
    PLIES_AT_EACH_END,
    DrawnPlay,
    board_shows_play,
)
from chase.explanation.labels import capitalize, facts_text, initials, shorten
from chase.solving.position import Position
from chase.terms import PLAYERS, Player

_MAX_MOVE_LENGTH = 70
_MAX_ROWS_OF_FACTS = 4  # for one position


def ply_name(data: ExplanationData, player: Player, ply: int) -> str:
    """Return the player's initial followed by the number of the ply, as in "B1"."""
    return f"{initials(data.players)[PLAYERS.index(player)]}{ply}"


def key_rows(
    data: ExplanationData, play: DrawnPlay, discs: list[Disc], arrows: list[Arrow]
) -> list[list[Phrase]]:
    """Return the legend's rows that explain the symbols, but only those that the figure uses."""
    step_keys, arrival_keys = [], []
    for player, line_style in zip(PLAYERS, ("Solid", "Dashed"), strict=True):
        step_plies = [plies[0] for (mover, _, _), plies in play.steps.items() if mover == player]
        if step_plies:
            ply, name = min(step_plies), capitalize(data.name(player))
            text = f"{line_style}, {ply_name(data, player, ply)}: {name} moves, at ply {ply}."
            step_keys.append(Phrase(text, INK[player]))
        arrival_plies = [plies[0] for (mover, _), plies in play.arrivals.items() if mover == player]
        if arrival_plies:
            ply, name = min(arrival_plies), data.name(player)
            text = f"{ply_name(data, player, ply)} in a vertex: {name} goes there, at ply {ply}."
            arrival_keys.append(Phrase(text, INK[player]))

    other_keys = []
    if any(disc.fill != WHITE for disc in discs):
        other_keys.append("Shaded: the starts.")
    if any(arrow.is_thick for arrow in arrows):
        first, last = words.loop_start(data) + 1, len(data.line) - 1
        other_keys.append(f"Thick arrows: the loop, plies {first:,} to {last:,}.")
    if any(disc.is_ringed for disc in discs):
        other_keys.append("Double ring: where it ends.")
    if data.game.marks(data.line[-1].number):
        other_keys.append("Marks: those of the last position.")
    rows = [row for row in (step_keys, arrival_keys) if row]
    if other_keys:
        rows.append([Phrase(" ".join(other_keys))])
    return rows


def move_rows(data: ExplanationData) -> list[list[Phrase]]:
    """Return legend rows that name the moves played, for a game whose rules describe whole moves.

    In such a "game by moves", a move need not be a piece's step. Any other game gets no rows.
    A long play gets rows only for its first and last few plies.
    If the board shows nothing of the positions, rows with each position's facts come in between.
    """
    if not data.game.is_by_moves:
        return []
    plies = list(enumerate(pairwise(data.line), 1))
    if len(plies) > 2 * PLIES_AT_EACH_END:
        plies = plies[:PLIES_AT_EACH_END] + plies[-PLIES_AT_EACH_END:]
    lists_facts = not board_shows_play(data)
    rows = _fact_rows(data.line[0]) if lists_facts else []
    for ply, (before, after) in plies:
        name = shorten(words.move_names(before)[after.number], _MAX_MOVE_LENGTH)
        rows.append([Phrase(f"{ply_name(data, before.turn, ply)}: {name}", INK[before.turn])])
        if lists_facts:
            rows += _fact_rows(after)
    return rows


def _fact_rows(position: Position) -> list[list[Phrase]]:
    """Return a position's facts, wrapped into a few legend rows."""
    lines = textwrap.wrap(facts_text(position.facts), _MAX_MOVE_LENGTH, max_lines=_MAX_ROWS_OF_FACTS)
    return [[Phrase(line)] for line in lines]
