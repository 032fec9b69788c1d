"""The facts of an explanation, before they are put into words or a picture."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from chase.problems.problem import Problem
from chase.result import Verdict
from chase.terms import PLAYERS, Place, Player, Vertex, to_json

Ending = Literal["caught", "bob-stuck", "alice-stuck", "escaped", "endless"]


class Voice(NamedTuple):
    """A problem's own words."""

    players: tuple[str, str]  # Bob's and Alice's names, as they stand inside a sentence
    has_draws: bool  # or else endless play counts for one of them
    goal: str | None = None

    @staticmethod
    def of(problem: Problem) -> "Voice":
        return Voice(problem.players, problem.needs_winners, problem.goal)


@dataclass(frozen=True)
class Position:
    bob: Place
    alice: Place
    turn: Player
    memory: tuple[tuple[Player, str, Place], ...] = ()  # whose, its name and its value
    # The vertices under each side's pieces, as a place need not be a vertex.
    pieces: tuple[tuple[Vertex, ...], ...] = field(default=((), ()), compare=False, repr=False)
    memory_texts: tuple[str, ...] = field(default=("", ""), compare=False, repr=False)

    def place_of(self, player: Player) -> Place:
        return self.bob if player == "bob" else self.alice

    def vertices_of(self, player: Player) -> tuple[Vertex, ...]:
        return self.pieces[PLAYERS.index(player)]

    def to_json(self) -> dict[str, object]:
        memory = {"memory": {name: to_json(value) for _, name, value in self.memory}} if self.memory else {}
        return {"bob": to_json(self.bob), "alice": to_json(self.alice), "turn": self.turn, **memory}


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
class Story:
    verdict: Verdict
    winner: Player | None
    ending: Ending
    plies: int | None  # None for a draw
    line: list[Position]  # to the end or, in a draw, up to and including the first repeated position
    moves: list[Choice]  # each opening move, best first
    placements: list[Choice]  # without starts: each place of Alice's with Bob's best answer, best first
    replies: list[Reply]
    has_every_reply: bool  # or only those along the line
    voice: Voice = field(default=Voice(("Bob", "Alice"), False), repr=False)
    at_goal: Player | None = field(default=None, repr=False)  # who won by reaching the problem's goal

    @property
    def players(self) -> tuple[str, str]:
        return self.voice.players

    @property
    def has_one_token(self) -> bool:
        return self.line[0].alice is None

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
        }
