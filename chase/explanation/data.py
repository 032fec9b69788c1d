"""The facts of an explanation, before they are put into words or a picture."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from chase.errors import Location
from chase.explanation.reasons import Veto
from chase.problems.problem import Problem
from chase.result import Verdict
from chase.solving.game import Game
from chase.solving.position import Position
from chase.terms import PLAYERS, Player

Ending = Literal["caught", "escaped", "bob-stuck", "alice-stuck", "bob-wins", "alice-wins", "endless"]


class Terminology(NamedTuple):
    """A problem's own words."""

    players: tuple[str, str]  # Bob's and Alice's names, as they stand inside a sentence
    has_draws: bool  # or else endless play counts for one of them
    goal: str | None = None

    @staticmethod
    def of(problem: Problem) -> "Terminology":
        return Terminology(problem.players, problem.needs_winners, problem.goal)

    def calls_it_a_draw(self, game: Game) -> bool:
        """The contest's own word for endless play is kept, though that counts for Bob."""
        return self.has_draws or (PLAYERS[game.endless], self.players) == ("bob", ("Bob", "Alice"))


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
class ExplanationData:
    verdict: Verdict
    winner: Player | None
    ending: Ending
    plies: int | None  # None for a draw
    line: list[Position]  # to the end or, in a draw, up to and including the first repeated position
    moves: list[Choice]  # each opening move, best first
    placements: list[Choice]  # without starts: each place of Alice's with Bob's best answer, best first
    replies: list[Reply]
    has_every_reply: bool  # or only those along the line
    terminology: Terminology = field(repr=False)
    at_goal: Player | None = field(repr=False)  # who won by reaching the problem's goal
    vetoes: list[Veto]  # the moves that the rules take away in the opening
    ending_rule: Location | None
    last_vetoes: list[Veto] = field(repr=False)  # where the loser is left with no move
    ending_name: str | None = field(repr=False)  # the rules' own words, or those for a problem's goal

    @property
    def game(self) -> Game:
        return self.line[0].game

    @property
    def players(self) -> tuple[str, str]:
        return self.terminology.players

    @property
    def has_one_token(self) -> bool:
        return self.line[0].alice is None and not self.game.is_by_moves

    def name(self, player: Player) -> str:
        return self.players[PLAYERS.index(player)]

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
            "vetoes": [{"move": veto.move, **veto.where._asdict()} for veto in self.vetoes],
            "ending_rule": self.ending_rule and self.ending_rule._asdict(),
        }
