"""The content of an explanation, before it is rendered as text, a picture or a page."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from chase.errors import Location
from chase.explanation.reasons import Veto
from chase.problems.problem import Problem
from chase.result import Verdict
from chase.solving.game import SolvedGame
from chase.solving.position import Position
from chase.terms import PLAYERS, Player

Ending = Literal["caught", "escaped", "bob-stuck", "alice-stuck", "bob-wins", "alice-wins", "endless"]


class Terminology(NamedTuple):
    """A problem's words for its players, its goal and its draws."""

    players: tuple[str, str]  # Bob's and Alice's names, as they are written inside a sentence
    has_draws: bool  # If not, endless play counts for one of the players.
    goal: str | None = None  # the name of the vertex where Bob escapes

    @staticmethod
    def from_problem(problem: Problem) -> "Terminology":
        return Terminology(problem.players, problem.needs_winners, problem.goal)

    def calls_it_a_draw(self, game: SolvedGame) -> bool:
        """Return whether endless play is called a draw. The contest does, though it counts for Bob."""
        is_like_the_contest = PLAYERS[game.endless] == "bob" and self.players == ("Bob", "Alice")
        return self.has_draws or is_like_the_contest


@dataclass(frozen=True)
class Choice:
    """A position that a player can choose, with its winner and the length of best play from the start.

    ``winner`` and ``plies`` are None for a draw.
    """

    position: Position
    winner: Player | None
    plies: int | None

    def to_json(self) -> dict[str, object]:
        return {**self.position.to_json(), "winner": self.winner, "plies": self.plies}


@dataclass(frozen=True)
class Reply:
    """In a draw, one move from ``before`` to ``after``, and the position after the other player's ``answer``.

    ``answer`` is None if the move ends the game. ``winner`` is None unless the move loses.
    """

    before: Position
    after: Position
    answer: Position | None
    winner: Player | None

    def to_json(self) -> dict[str, object]:
        """Return the reply as one entry of "replies" in the output of `explain --json`."""
        return {
            "before": self.before.to_json(),
            "after": self.after.to_json(),
            "answer": self.answer.to_json() if self.answer else None,
            "winner": self.winner,
        }


@dataclass(frozen=True)
class ExplanationData:
    """Everything that the renderers need. The subclass play.Explanation documents the public fields."""

    verdict: Verdict
    winner: Player | None
    ending: Ending
    plies: int | None
    line: list[Position]
    moves: list[Choice]
    placements: list[Choice]
    replies: list[Reply]
    has_every_reply: bool
    terminology: Terminology = field(repr=False)
    at_goal: Player | None = field(repr=False)  # the player who won by reaching the problem's goal
    vetoes: list[Veto]
    ending_rule: Location | None
    last_vetoes: list[Veto] = field(repr=False)  # the moves that are forbidden in the last position
    ending_name: str | None = field(repr=False)  # from an "% Ending:" comment, or for reaching the goal

    @property
    def game(self) -> SolvedGame:
        """The solved game that the positions belong to."""
        return self.line[0].game

    @property
    def players(self) -> tuple[str, str]:
        """The problem's names for Bob and Alice."""
        return self.terminology.players

    @property
    def has_one_token(self) -> bool:
        """Whether both players move one shared token, which is stored as Bob's piece."""
        return self.line[0].alice is None and not self.game.is_by_moves

    def name(self, player: Player) -> str:
        """Return the problem's name for "bob" or "alice"."""
        return self.players[PLAYERS.index(player)]

    def to_json(self) -> dict[str, object]:
        """Return the explanation as plain lists and dicts, with the keys that `explain --json` prints."""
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
            "ending_rule": self.ending_rule._asdict() if self.ending_rule else None,
        }
