"""One position of a solved game, from which the whole game can be walked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from chase.errors import Attempt, InputError, attempt
from chase.instance import Instance
from chase.result import Verdict
from chase.rules.ruleset import Rules
from chase.solving import openings
from chase.solving.arena import ALICE, BOB, NUMBERS
from chase.solving.game import Game
from chase.solving.games import Games
from chase.solving.states import State
from chase.terms import PLAYERS, Place, Player, Vertex, to_json


class Position:
    """Where the players stand and whose turn it is, with the value of that under best play."""

    __slots__ = ("game", "number")

    def __init__(self, game: Game, number: int) -> None:
        self.game, self.number = game, number

    @property
    def bob(self) -> Place:
        return self.state_of("bob").place

    @property
    def alice(self) -> Place:
        return self.state_of("alice").place

    @property
    def turn(self) -> Player:
        return PLAYERS[self.game.turns[self.number]]

    @property
    def facts(self) -> tuple[Vertex, ...]:
        """Those of a game by moves."""
        return self.game.facts(self.number)

    @property
    def memory(self) -> tuple[tuple[Player, str, Place], ...]:
        """Whose each is, its name and its value."""
        held = ((player, *entry) for player in PLAYERS for entry in self.state_of(player).memory)
        return tuple(entry for entry in held if entry[1] in self.game.memories.lasting)

    @property
    def winner(self) -> Player | None:
        """None for a draw."""
        return self.game.winner(self.number)

    @property
    def plies(self) -> int | None:
        """To the end, when the winner hurries and the loser delays. None for a draw."""
        return self.game.plies.get(self.number)

    @property
    def moves(self) -> tuple["Position", ...]:
        """The position after each legal move."""
        return tuple(Position(self.game, number) for number in self.game.moves(self.number))

    def verdict(self) -> Verdict:
        """Only for an opening."""
        return "No" if self.number in self.game.no else "Yes"

    def state_of(self, player: Player) -> State:
        return self.game.state(self.number, NUMBERS[player])

    def place_of(self, player: Player) -> Place:
        return self.state_of(player).place

    def vertices_of(self, player: Player) -> tuple[Vertex, ...]:
        """Those under the player's pieces, as a place need not be a vertex."""
        return self.state_of(player).vertices

    def to_json(self) -> dict[str, object]:
        record = {"bob": to_json(self.bob), "alice": to_json(self.alice), "turn": self.turn}
        if memory := self.memory:
            record["memory"] = {name: to_json(value) for _, name, value in memory}
        if self.game.is_by_moves:
            record["facts"] = list(map(to_json, self.facts))
        return record

    def _parts(self) -> tuple[object, ...]:
        return self.bob, self.alice, self.turn, self.memory, self.facts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(self._parts())

    def __repr__(self) -> str:
        names = ["bob", "alice", "turn", *(name for name in ("memory", "facts") if getattr(self, name))]
        shown = (f"{name}={getattr(self, name)!r}" for name in (*names, "winner", "plies"))
        return f"Position({', '.join(shown)})"


def each_opened(
    rules: Rules, pairs: Sequence[openings.Opening], games: Games
) -> Iterator[tuple[openings.Opening, Position]]:
    """Where each opening is a game of its own: the position in which that game begins."""
    for opening, game in openings.each_solved(pairs, partial(games.answer, rules)):
        yield opening, Position(game, game.openings[0])


def placements(rules: Rules, case: Instance, games: Games) -> list[Position]:
    """Bob's best answer to each opening of Alice's, her best first. Run this in a worker."""
    if not openings.are_open(rules, case):
        return _placements_in(games.answer(rules, [case])[0].get(), case)

    def for_bob(position: Position) -> tuple[int, int]:
        return position.game.preference(position.number, BOB)

    listed, bests = openings.listed(rules, case), dict[Place, Position]()
    for opening, answer in each_opened(rules, listed.pairs, games):
        bests[opening.alice] = max(bests.get(opening.alice, answer), answer, key=for_bob)
    ranked = sorted(bests.values(), key=for_bob)
    if not ranked or (len(bests) < len(listed.alices) and ranked[0].winner != PLAYERS[ALICE]):
        raise _no_play(case)
    return ranked


def _placements_in(game: Game, case: Instance) -> list[Position]:
    if game.best_opening() is None:
        raise _no_play(case)
    return [Position(game, number) for number in game.placements()]


def _no_play(case: Instance) -> InputError:
    return InputError(f"{case.origin.where}: there is no play: a player has no legal opening, and so loses")


@dataclass(frozen=True)
class Openings:
    """A question. For each case: the position in which best play begins, or else every opening."""

    every_start: bool = False

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[list[Position]]]:
        if self.every_start:
            openings.require_starts_to_vary(rules)
            cases = [case.starting_at(None, None) for case in cases]
        if any(openings.are_open(rules, case) for case in cases):
            return [attempt(self._opening_by_opening, rules, case) for case in cases]
        games = Games(reachable_only=not self.every_start).answer(rules, cases)
        return [game.then(self._in, case) for game, case in zip(games, cases, strict=True)]

    def _in(self, game: Game, case: Instance) -> list[Position]:
        if self.every_start:
            return [Position(game, number) for number in game.openings]
        return _placements_in(game, case)[:1]

    def _opening_by_opening(self, rules: Rules, case: Instance) -> list[Position]:
        if not self.every_start:
            return placements(rules, case, Games())[:1]
        return [position for _, position in each_opened(rules, openings.listed(rules, case).pairs, Games())]
