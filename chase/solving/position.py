"""One position of a solved game, from which the whole game can be walked, and the query that gives it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from chase.errors import InputError, Outcome, capture
from chase.instance import Instance
from chase.result import Verdict
from chase.rules.ruleset import Rules
from chase.solving import openings
from chase.solving.arena import BOB, PLAYER_NUMBERS
from chase.solving.forms import solver_for
from chase.solving.game import SolvedGame
from chase.solving.game_queries import GameQuery
from chase.solving.states import State
from chase.terms import PLAYERS, Place, Player, Vertex, to_json


class Position:
    """Where the players stand and whose turn it is, with the value of that under best play.

    `chase.opening` returns the first position of a game, and `moves` leads to the others. The game is
    already solved, so a walk never runs clingo and raises no errors. Two positions are equal if they
    have the same places, turn, memory and facts, and they can be used as keys of a dictionary.
    """

    __slots__ = ("game", "number")

    def __init__(self, game: SolvedGame, number: int) -> None:
        self.game = game
        self.number = number

    @property
    def bob(self) -> Place:
        """Bob's vertex, a tuple of vertices if he has several pieces, or None if he has no piece."""
        return self.place_of("bob")

    @property
    def alice(self) -> Place:
        """Alice's vertex, a tuple of vertices if she has several pieces, or None if she has no piece."""
        return self.place_of("alice")

    @property
    def turn(self) -> Player:
        """The player to move: "bob" or "alice"."""
        return PLAYERS[self.game.turns[self.number]]

    @property
    def facts(self) -> tuple[Vertex, ...]:
        """The facts that hold in this position of a game by moves. Other games have none."""
        return self.game.facts(self.number)

    @property
    def memory(self) -> tuple[tuple[Player, str, Place], ...]:
        """The values that the players remember between moves, each as (player, name, value).

        Values that are the same in every position are left out.
        """
        return tuple(
            (player, name, value)
            for player in PLAYERS
            for name, value in self.state_of(player).memory
            if name in self.game.memories.lasting
        )

    @property
    def winner(self) -> Player | None:
        """The player who can force a win from here, or None for a draw."""
        return self.game.winner(self.number)

    @property
    def plies(self) -> int | None:
        """The number of moves left when the winner hurries and the loser delays, or None for a draw."""
        return self.game.plies.get(self.number)

    @property
    def moves(self) -> tuple["Position", ...]:
        """The position after each legal move. There are none once the game is over."""
        return tuple(Position(self.game, number) for number in self.game.successors(self.number))

    def verdict(self) -> Verdict:
        """Return the verdict of the case that begins here. The position must be an opening."""
        return "No" if self.number in self.game.openings_with_verdict_no else "Yes"

    def state_of(self, player: Player) -> State:
        """Return the player's place together with what the player remembers."""
        return self.game.state(self.number, PLAYER_NUMBERS[player])

    def place_of(self, player: Player) -> Place:
        """Return where the named player stands: a vertex, a tuple of vertices, or None."""
        return self.state_of(player).place

    def vertices_of(self, player: Player) -> tuple[Vertex, ...]:
        """Return the vertices under the player's pieces. The player's place need not be a vertex itself."""
        return self.state_of(player).vertices

    def to_json(self) -> dict[str, object]:
        """Return the position as a dict for json.dumps: where the players stand, and whose turn it is.

        It also has the position's `memory` and `facts`, if the game has them.
        """
        record = {"bob": to_json(self.bob), "alice": to_json(self.alice), "turn": self.turn}
        if self.memory:
            record["memory"] = {name: to_json(value) for _, name, value in self.memory}
        if self.game.is_by_moves:
            record["facts"] = list(map(to_json, self.facts))
        return record

    def _key(self) -> tuple[object, ...]:
        """Return the values by which positions are compared."""
        return self.bob, self.alice, self.turn, self.memory, self.facts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        fields: dict[str, object] = {"bob": self.bob, "alice": self.alice, "turn": self.turn}
        if self.memory:
            fields["memory"] = self.memory
        if self.facts:
            fields["facts"] = self.facts
        fields |= {"winner": self.winner, "plies": self.plies}
        return f"Position({', '.join(f'{name}={value!r}' for name, value in fields.items())})"


@dataclass(frozen=True)
class OpeningQuery:
    """Asks for each case's starting positions: the one in which best play begins, or all of them."""

    every_start: bool = False  # whether to give a position for every pair of starts

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Outcome[list[Position]]]:
        """Solve each case, and return its error or its starting positions: all, or the one of best play."""
        if self.every_start:
            openings.validate_starts_can_vary(rules)
            cases = [case.starting_at(None, None) for case in cases]
        if any(openings.needs_solve_per_opening(rules, case) for case in cases):
            return [capture(self._solve_each_opening, rules, case) for case in cases]
        games = self._game_query.answer(rules, cases)
        return [game.then(self._openings_in, case) for game, case in zip(games, cases, strict=True)]

    @property
    def _game_query(self) -> GameQuery:
        """The query that solves the games to which the positions belong."""
        # A caller can only walk on from the openings. With every start, that reaches nearly all positions.
        return GameQuery(reachable_only=not self.every_start)

    def _openings_in(self, game: SolvedGame, case: Instance) -> list[Position]:
        """Return all the starting positions of a solved game if those are requested, or else the best one."""
        if self.every_start:
            return [Position(game, number) for number in game.openings]
        return _placements_in(game, case)[:1]

    def _solve_each_opening(self, rules: Rules, case: Instance) -> list[Position]:
        """Solve the case once for each pair of starts, and return the requested starting positions."""
        if not self.every_start:
            return placements(rules, case, self._game_query)[:1]
        pairs = solver_for(rules).list_openings(case).pairs
        return [position for _, position in solve_opening_positions(rules, pairs, self._game_query)]


def solve_opening_positions(
    rules: Rules, pairs: Sequence[openings.Opening], game_query: GameQuery
) -> Iterator[tuple[openings.Opening, Position]]:
    """Solve each legal pair of starts as a separate game, and yield it with its first position."""
    for opening, game in openings.solve_each_opening(pairs, partial(game_query.answer, rules)):
        yield opening, Position(game, game.openings[0])


def placements(rules: Rules, case: Instance, game_query: GameQuery) -> list[Position]:
    """Return Bob's best starting position for each start that Alice may pick, with her best first.

    Raises InputError if a player loses for lack of an opening. Call this only in a worker.
    """
    if not openings.needs_solve_per_opening(rules, case):
        (game,) = game_query.answer(rules, [case])
        return _placements_in(game.unwrap(), case)

    possible = solver_for(rules).list_openings(case)
    best_by_alice: dict[Place, Position] = {}
    for opening, position in solve_opening_positions(rules, possible.pairs, game_query):
        best = best_by_alice.get(opening.alice)
        if best is None or _value_for_bob(position) > _value_for_bob(best):
            best_by_alice[opening.alice] = position
    ranked = sorted(best_by_alice.values(), key=_value_for_bob)
    can_leave_bob_no_start = len(best_by_alice) < len(possible.alices)
    if not ranked or (can_leave_bob_no_start and ranked[0].winner != "alice"):
        raise _no_opening_error(case)
    return ranked


def _value_for_bob(position: Position) -> tuple[int, int]:
    """Return a sort key that is larger the better the position is for Bob."""
    return position.game.preference(position.number, BOB)


def _placements_in(game: SolvedGame, case: Instance) -> list[Position]:
    """Return Bob's best starting position for each start of Alice's in an already solved game."""
    if game.best_opening() is None:
        raise _no_opening_error(case)
    return [Position(game, number) for number in game.placements()]


def _no_opening_error(case: Instance) -> InputError:
    """Return the error for a case in which a player has nowhere to start."""
    return InputError(f"{case.origin.where}: there is no play: a player has no legal opening, and so loses")
