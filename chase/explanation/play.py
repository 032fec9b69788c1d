"""The explanation of one case."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

from chase.drawing import graphviz
from chase.errors import Location
from chase.explanation import words
from chase.explanation.data import Choice, Ending, ExplanationData, Reply, Terminology
from chase.explanation.lines import best_line, defence
from chase.explanation.reasons import Reasons, board_reasons
from chase.instance import Instance, altered, for_worker
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.arena import ALICE, BOB
from chase.solving.game import Game
from chase.solving.games import Games
from chase.solving.position import Position, placements
from chase.terms import PLAYERS, Player

_WHOLE_DEFENCE = 24  # answers; a longer list convinces nobody


@dataclass(frozen=True)
class Explanation(ExplanationData):
    """How a game goes when the winner hurries and the loser delays. ``str()`` puts it into words."""

    def __str__(self) -> str:
        return words.describe(self)

    def _repr_html_(self) -> str:
        """For Jupyter."""
        from chase.drawing.formats import inline_svg
        from chase.explanation.picture import build_figure

        picture = inline_svg(build_figure(self, self.verdict)) if graphviz.is_installed() else ""
        return f"{picture}<pre>{html.escape(str(self))}</pre>"


def explain(session: Session, rules: Rules, case: Instance) -> Explanation:
    games, terminology = Games(with_scenery=True), Terminology.of(session.problem)
    return session.pool.call(
        build_explanation, rules, for_worker(case), games, terminology, where=case.origin.where
    )


def build_explanation(rules: Rules, case: Instance, games: Games, terminology: Terminology) -> Explanation:
    """Run this in a worker."""
    placed = placements(rules, case, games)
    game, start = placed[0].game, placed[0].number
    line = best_line(game, start)
    last, is_drawn = line[-1], start not in game.winners
    reasons = reasons_for(rules, case, placed[0], [start, last], [start, last])
    answers, is_whole = defence(game, line, _WHOLE_DEFENCE) if is_drawn else ([], True)
    moves = sorted(
        game.moves(start), key=lambda p: (game.preference(p, game.first), p in line[1:2]), reverse=True
    )
    has_choice = len(placed) > 1 or len(game.openings) > 1
    at_goal = side_at_goal(game, last, terminology)

    def named(number: int) -> Position:
        return Position(game, number)

    return Explanation(
        verdict=placed[0].verdict(),
        winner=game.winner(start),
        ending="endless" if is_drawn else _ending(game, last),
        plies=game.plies.get(start),
        line=list(map(named, line)),
        moves=[_choice(named(move), 1) for move in moves],
        placements=[_choice(position, 0) for position in placed if has_choice],
        replies=[
            Reply(named(before), named(after), None if answer is None else named(answer), game.winner(after))
            for before, after, answer in answers
        ],
        has_every_reply=is_whole,
        vetoes=reasons.taken_away(game, start),
        ending_rule=reasons.endings.get(last),
        last_vetoes=[] if is_drawn or last == start else reasons.taken_away(game, last),
        ending_name=name_of_ending(rules, reasons.endings.get(last), at_goal, terminology),
        at_goal=at_goal,
        terminology=terminology,
    )


def reasons_for(
    rules: Rules, case: Instance, opening: Position, positions: Sequence[int], played: Sequence[int]
) -> Reasons:
    """In a game by moves each position's vetoes cost a run, so only those ``played`` get them."""
    game = opening.game
    # Rules that read starts were given some.
    case = altered(case, bob=game.result.bob, alice=game.result.alice)
    if game.is_by_moves:
        from chase.explanation.move_reasons import by_moves

        return by_moves(rules, case, game, positions, played)
    return board_reasons(rules, case, game, positions) if rules.usage.kind == "steps" else Reasons()


def name_of_ending(
    rules: Rules, rule: Location | None, at_goal: Player | None, terminology: Terminology
) -> str | None:
    if at_goal:
        return f"{terminology.players[PLAYERS.index(at_goal)]} reaches {terminology.goal}"
    name = next((name for where, name in rules.files.endings if where == rule), None)
    return name and re.sub(r"\b(Bob|Alice)\b", lambda found: terminology.players[found[0] == "Alice"], name)


def side_at_goal(game: Game, last: int, terminology: Terminology) -> Player | None:
    """The winner, if the game ended by that player's reaching a way out alone."""
    if not terminology.goal or last not in game.over or not game.scenery:
        return None
    winner = game.over[last]
    alone = set(game.state(last, winner).vertices).difference(game.state(last, 1 - winner).vertices)
    return PLAYERS[winner] if alone.intersection(game.scenery.ways_out) else None


def _choice(position: Position, plies_before: int) -> Choice:
    return Choice(
        position, position.winner, None if position.plies is None else position.plies + plies_before
    )


def _ending(game: Game, last: int) -> Ending:
    if last not in game.over:
        return "bob-stuck" if game.turns[last] == BOB else "alice-stuck"
    if game.is_by_moves:
        return "alice-wins" if game.over[last] == ALICE else "bob-wins"
    return "caught" if game.over[last] == ALICE else "escaped"
