"""A whole game with clingo's value for every position, and the questions that ask for one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from chase.asp.grounder import Atoms
from chase.errors import Attempt, LimitError, VerificationError, attempt
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving.arena import ALICE, BOB, NUMBERS, Arena, Scenery, read_arena, read_scenery
from chase.solving.retrograde import work_backwards
from chase.solving.stages import Query, Request, answer_sets, has_steps, verdict_and_winner
from chase.solving.values import Result, Ruling
from chase.terms import PLAYERS, Player, label

MAX_POSITIONS = 20_000_000
_ARENA = ("show_places", "show_openings", "show_vertex_starts")


@dataclass(kw_only=True)
class Game(Arena):
    result: Result
    winners: dict[int, int]  # clingo's, for every position: one that is not here is drawn
    no: set[int]  # the openings whose verdict is No
    plies: dict[int, int]  # to the end, when the winner hurries and the loser delays
    scenery: Scenery | None = None

    def winner(self, position: int) -> Player | None:
        return PLAYERS[self.winners[position]] if position in self.winners else None

    def preference(self, position: int, player: int) -> tuple[int, int]:
        """Larger is better for the player: quick wins, slow wins, draws, slow losses, quick losses."""
        winner = self.winners.get(position)
        if winner is None:
            return 0, 0
        return (1, -self.plies[position]) if winner == player else (-1, self.plies[position])

    def best_opening(self, alice: int | None = None) -> int:
        """Alice picks her place, unless it is given, and then Bob his."""
        if alice is None:
            return max(map(self.best_opening, self.openings[ALICE]), key=lambda p: self.preference(p, ALICE))
        choices = (self.position(bob, alice, self.first) for bob in self.openings[BOB])
        return max(choices, key=lambda position: self.preference(position, BOB))

    def confirm(self, claim: Ruling | Result, position: int, where: str) -> None:
        winner = self.winners.get(position)
        is_yes = (self.endless if winner is None else winner) == BOB
        if is_yes != (claim.verdict == "Yes") or (
            isinstance(claim, Result) and claim.winner != self.winner(position)
        ):
            bob, alice = map(label, self.pieces(position))
            raise VerificationError(
                f"{where}: clingo says {claim.verdict} for Bob on {bob} and Alice on {alice}, "
                f"but working back over the same moves finds {_value(winner)}"
            )


def check_size(case: Instance, positions: int) -> None:
    if positions > MAX_POSITIONS:
        raise LimitError(
            f"{case.origin.where}: {positions:,} positions is past the limit of {MAX_POSITIONS:,}"
        )


@dataclass(frozen=True)
class Games:
    """Raises VerificationError unless the backward pass gives every position clingo's value."""

    with_scenery: bool = False
    check_size: Callable[[Instance, int], None] | None = None  # by default, only a case alone is checked

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Game]]:
        request = Request(
            ask=["ask_vertex_starts"],
            show=[*_ARENA, "show_no", "show_wins", *["show_board"] * self.with_scenery],
            moves=True,
            check_size=self.check_size or (check_size if len(cases) == 1 else None),
        )
        # Listing the positions of a large board would itself take long.
        if request.check_size and not rules.usage.has_own_places:
            for case in cases:
                if error := attempt(request.check_size, case, 2 * len(case.nodes) ** 2).error:
                    return [Attempt(error=error)] * len(cases)
        found = answer_sets(rules, list(map(Query, cases)), request)
        return [atoms.then(self._read, rules, case) for atoms, case in zip(found, cases, strict=True)]

    def _read(self, atoms: Atoms, rules: Rules, case: Instance) -> Game:
        arena = read_arena(atoms, case, has_steps(rules))
        bobs, alices = arena.spellings
        winners = {
            bobs[b] + alices[a] + NUMBERS[turn]: NUMBERS[winner] for winner, b, a, turn in atoms["_wins"]
        }
        rederived, plies = work_backwards(arena)
        if rederived != winners:
            position = min(position for position, _ in rederived.items() ^ winners.items())
            bob, alice = map(label, arena.pieces(position))
            raise VerificationError(
                f"{case.origin.where}: with Bob on {bob}, Alice on {alice} and "
                f"{PLAYERS[position % 2].title()} to move, clingo finds {_value(winners.get(position))}, "
                f"but working back over the same moves finds {_value(rederived.get(position))}"
            )
        game = Game(
            **vars(arena),
            result=Result(*verdict_and_winner(atoms), case.bob, case.alice),
            winners=winners,
            no={bobs[b] + alices[a] + arena.first for b, a in atoms["_no"]},
            plies=plies,
            scenery=read_scenery(atoms, case, arena) if self.with_scenery else None,
        )
        game.confirm(game.result, game.best_opening(), case.origin.where)
        return game


@dataclass(frozen=True)
class Arenas:
    """The moves alone, which cost a fraction of the values."""

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Arena]]:
        request = Request(ask=["ask_vertex_starts"], show=_ARENA, values=False, moves=True)
        found = answer_sets(rules, list(map(Query, cases)), request)
        return [
            atoms.then(read_arena, case, has_steps(rules)) for atoms, case in zip(found, cases, strict=True)
        ]


def _value(winner: int | None) -> str:
    return "a draw" if winner is None else f"a win for {PLAYERS[winner].title()}"
