"""The explanation of one case."""

from dataclasses import dataclass
from typing import Literal

from chase.engine.game import ALICE, BOB, NAMES
from chase.engine.program import Program
from chase.engine.retrograde import SolvedGame, solve_game
from chase.engine.verdicts import Verdict
from chase.explanation import words
from chase.explanation.lines import best_line, defence
from chase.instance import Instance
from chase.terms import Place, Player, to_json

Ending = Literal["caught", "bob-stuck", "alice-stuck", "escaped", "endless"]
_WHOLE_DEFENCE = 24  # answers; a longer list convinces nobody


@dataclass(frozen=True)
class Position:
    bob: Place
    alice: Place
    turn: Player

    def place_of(self, player: Player) -> Place:
        return self.bob if player == "bob" else self.alice

    def to_json(self) -> dict[str, object]:
        return {"bob": to_json(self.bob), "alice": to_json(self.alice), "turn": self.turn}


@dataclass(frozen=True)
class Choice:
    """A position that a player can bring about, and its value. ``plies`` counts from the start."""

    position: Position
    winner: Player | None
    plies: int | None

    def to_json(self) -> dict[str, object]:
        return {**self.position.to_json(), "winner": self.winner, "plies": self.plies}


@dataclass(frozen=True)
class Reply:
    """In a draw: a move from ``before`` to ``after``, and the answer, unless the move ends the game."""

    before: Position
    after: Position
    answer: Position | None
    winner: Player | None

    def to_json(self) -> dict[str, object]:
        return {
            "before": self.before.to_json(),
            "after": self.after.to_json(),
            "answer": self.answer and self.answer.to_json(),
            "winner": self.winner,
        }


@dataclass(frozen=True)
class Explanation:
    """How a game goes when the winner hurries and the loser delays. ``str()`` puts it into words."""

    verdict: Verdict
    winner: Player | None
    ending: Ending
    plies: int | None  # None for a draw
    line: list[Position]  # to the end or, in a draw, up to and including the first repeated position
    moves: list[Choice]  # each opening move, best first
    placements: list[Choice]  # without starts: each place of Alice's with Bob's best answer, best first
    replies: list[Reply]
    has_every_reply: bool  # or only those along the line

    def __str__(self) -> str:
        return words.describe(self)

    def to_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "winner": self.winner,
            "ending": self.ending,
            "plies": self.plies,
            "line": [position.to_json() for position in self.line],
            "moves": [choice.to_json() for choice in self.moves],
            "placements": [choice.to_json() for choice in self.placements],
            "replies": [reply.to_json() for reply in self.replies],
        }


def explain_case(program: Program, instance: Instance) -> Explanation:
    """Run this in a worker."""
    solved = solve_game(program, instance)
    return explain_line(solved, best_line(solved, solved.best_opening()))


def explain_line(solved: SolvedGame, line: list[int]) -> Explanation:
    game, start = solved.game, line[0]

    def named(position: int) -> Position:
        return Position(*game.pieces(position), NAMES[position % 2])

    def winner_of(position: int) -> Player | None:
        return NAMES[game.winners[position]] if position in game.winners else None

    def choices(positions: list[int], player: int, played: int, plies_before: int) -> list[Choice]:
        ranked = sorted(positions, key=lambda p: (solved.preference(p, player), p == played), reverse=True)
        return [
            Choice(named(p), winner_of(p), solved.plies[p] + plies_before if p in solved.plies else None)
            for p in ranked
        ]

    is_drawn = start not in game.winners
    answers, is_whole = defence(solved, line, _WHOLE_DEFENCE) if is_drawn else ([], True)
    has_choice = len(game.openings[BOB]) * len(game.openings[ALICE]) > 1
    placements = [solved.best_opening(alice) for alice in game.openings[ALICE]] if has_choice else []
    return Explanation(
        game.result.verdict,
        game.result.winner,
        "endless" if is_drawn else _ending(solved, line[-1]),
        solved.plies.get(start),
        [named(position) for position in line],
        choices(game.moves(start), game.first, line[:2][-1], plies_before=1),
        choices(placements, ALICE, start, plies_before=0),
        [
            Reply(
                named(before),
                named(after),
                None if answer is None else named(answer),
                winner_of(after),
            )
            for before, after, answer in answers
        ],
        is_whole,
    )


def _ending(solved: SolvedGame, last: int) -> Ending:
    if last in solved.game.over:
        return "caught" if solved.game.over[last] == ALICE else "escaped"
    return "bob-stuck" if last % 2 == BOB else "alice-stuck"
