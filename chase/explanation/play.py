"""Build the explanation of one case."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

from chase.drawing import graphviz
from chase.errors import Location
from chase.explanation import words
from chase.explanation.data import Choice, Ending, ExplanationData, Reply, Terminology
from chase.explanation.lines import best_line, defending_replies
from chase.explanation.reasons import Reasons, board_reasons
from chase.instance import Instance, copy_for_worker, replace_unchecked
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.arena import ALICE, BOB
from chase.solving.game import SolvedGame
from chase.solving.game_queries import GameQuery
from chase.solving.position import Position, placements
from chase.terms import PLAYERS, Player

_MAX_REPLIES = 24  # Nobody reads a longer list, so beyond this only the replies along the line are given.


@dataclass(frozen=True)
class Explanation(ExplanationData):
    """How a game goes under best play, in which the winner hurries and the loser delays.

    chase.explain() returns one. ``str()`` gives the text that `chase explain` prints, ``to_json()`` gives
    its JSON, and Jupyter shows a picture with the text. A ply is one move by one player.

    Attributes:
        verdict: "Yes" or "No".
        winner: "bob" or "alice", or None if play never ends.
        ending: How best play ends: "caught", "escaped", "bob-stuck", "alice-stuck" or "endless". Where
            wins/1 ends a game by moves, it is "bob-wins" or "alice-wins".
        ending_rule: The ``file`` and ``line`` of the rule that ends the game, or None if no rule does.
        plies: The length of best play, or None if play never ends.
        line: The Positions of best play, from the opening to the end of the game. If play never ends, the
            last one is the first that repeats.
        moves: Each opening move, best first. It has the ``position`` after the move, the ``winner`` from
            there, and the ``plies`` of best play from the start. The last two are None for a draw.
        placements: For a case without starts, the same for each place of Alice's, with Bob's best answer.
        replies: If play never ends, how the player whom that favours answers each move of the other. A
            reply has the Positions ``before`` and ``after`` the move, the Position after the ``answer``
            (None if the move ends the game), and the ``winner`` if the move loses.
        has_every_reply: Whether ``replies`` covers every position that the answers can lead to. If that
            list would be long, it covers only the positions of ``line``.
        vetoes: The opening moves that a rule forbids. Each has the ``move`` in words, and ``where`` the
            rule is, as a ``file`` and ``line``.
    """

    def __str__(self) -> str:
        return words.describe(self)

    def _repr_html_(self) -> str:
        """Return HTML for Jupyter: the picture, if Graphviz is installed, and then the text."""
        from chase.drawing.formats import inline_svg
        from chase.explanation.picture import build_figure

        picture = inline_svg(build_figure(self, self.verdict)) if graphviz.is_installed() else ""
        return f"{picture}<pre>{html.escape(str(self))}</pre>"


def explain(session: Session, rules: Rules, case: Instance) -> Explanation:
    """Solve one case in a worker process, and return an Explanation of how best play goes."""
    games = GameQuery(with_render_data=True)
    terminology = Terminology.from_problem(session.problem)
    return session.pool.call(
        build_explanation, rules, copy_for_worker(case), games, terminology, where=case.origin.where
    )


def build_explanation(
    rules: Rules, case: Instance, games: GameQuery, terminology: Terminology
) -> Explanation:
    """Solve the case's whole game and return its explanation. Run this in a worker."""
    openings = placements(rules, case, games)
    opening = openings[0]
    game, start = opening.game, opening.number
    line = best_line(game, start)
    last = line[-1]
    reasons = find_reasons(rules, case, opening, [start, last], [start, last])

    is_drawn = start not in game.winners
    replies: list[Reply] = []
    has_every_reply = True
    if is_drawn:
        replies, has_every_reply = _replies(game, line)

    # Among equally good moves, the one that the line takes comes first.
    move_on_line = line[1] if len(line) > 1 else None
    moves = sorted(
        game.successors(start),
        key=lambda move: (game.preference(move, game.first), move == move_on_line),
        reverse=True,
    )
    players_pick_starts = len(openings) > 1 or len(game.openings) > 1
    at_goal = player_at_goal(game, last, terminology)
    return Explanation(
        verdict=opening.verdict(),
        winner=game.winner(start),
        ending="endless" if is_drawn else _ending(game, last),
        plies=game.plies.get(start),
        line=[Position(game, number) for number in line],
        moves=[_choice(Position(game, move), plies_before=1) for move in moves],
        placements=[_choice(each, plies_before=0) for each in openings] if players_pick_starts else [],
        replies=replies,
        has_every_reply=has_every_reply,
        vetoes=reasons.vetoes_at(game, start),
        ending_rule=reasons.endings.get(last),
        last_vetoes=[] if is_drawn or last == start else reasons.vetoes_at(game, last),
        ending_name=name_of_ending(rules, reasons.endings.get(last), at_goal, terminology),
        at_goal=at_goal,
        terminology=terminology,
    )


def find_reasons(
    rules: Rules, case: Instance, opening: Position, positions: Sequence[int], played: Sequence[int]
) -> Reasons:
    """Return the rules that end the game or forbid a move in each of ``positions``.

    In a game by moves, the forbidden moves cost a solver run for each position, so they are found only for
    the positions in ``played``.
    """
    game = opening.game
    # Rules that read start/2 were solved with particular starts, and must get the same ones again.
    case = replace_unchecked(case, bob=game.result.bob, alice=game.result.alice)
    if game.is_by_moves:
        from chase.explanation.move_reasons import by_moves

        return by_moves(rules, case, game, positions, played)
    if rules.symbols.form == "steps":
        return board_reasons(rules, case, game, positions)
    return Reasons()


def name_of_ending(
    rules: Rules, rule: Location | None, at_goal: Player | None, terminology: Terminology
) -> str | None:
    """Return a phrase for why the game ended, such as "the mouse reaches the food".

    If no player reached the goal, the phrase is the "% Ending:" comment of the rule that ended the game.
    Return None if there is neither. "Bob" and "Alice" in a comment become the problem's names for them.
    """
    if at_goal:
        return f"{terminology.players[PLAYERS.index(at_goal)]} reaches {terminology.goal}"
    names = dict(zip(("Bob", "Alice"), terminology.players, strict=True))
    for where, comment in rules.files.endings:
        if where == rule:
            return re.sub(r"\b(Bob|Alice)\b", lambda match: names[match[0]], comment)
    return None


def player_at_goal(game: SolvedGame, position: int, terminology: Terminology) -> Player | None:
    """Return the winner if the game ends in this position with that player alone on the problem's goal."""
    if not terminology.goal or position not in game.terminal_winners or not game.render_data:
        return None
    winner = game.terminal_winners[position]
    winners_vertices = set(game.state(position, winner).vertices)
    alone_on = winners_vertices.difference(game.state(position, 1 - winner).vertices)
    return PLAYERS[winner] if alone_on.intersection(game.render_data.ways_out) else None


def _replies(game: SolvedGame, line: list[int]) -> tuple[list[Reply], bool]:
    """Return the Reply that keeps a draw against each opposing move, and whether the list is complete."""
    numbered, is_complete = defending_replies(game, line, _MAX_REPLIES)
    replies = [
        Reply(
            before=Position(game, before),
            after=Position(game, after),
            answer=None if answer is None else Position(game, answer),
            winner=game.winner(after),
        )
        for before, after, answer in numbered
    ]
    return replies, is_complete


def _choice(position: Position, plies_before: int) -> Choice:
    """Return a position with its value, counting the plies that were played to reach it."""
    plies = None if position.plies is None else position.plies + plies_before
    return Choice(position, position.winner, plies)


def _ending(game: SolvedGame, last: int) -> Ending:
    """Return the code for how the game ends in its last position, such as "caught" or "bob-stuck"."""
    if last not in game.terminal_winners:
        return "bob-stuck" if game.turns[last] == BOB else "alice-stuck"
    if game.is_by_moves:
        return "alice-wins" if game.terminal_winners[last] == ALICE else "bob-wins"
    return "caught" if game.terminal_winners[last] == ALICE else "escaped"
