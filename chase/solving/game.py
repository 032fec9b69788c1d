"""A whole game with clingo's value for every position."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from chase.errors import VerificationError
from chase.result import Result
from chase.solving.arena import ALICE, BOB, Arena
from chase.solving.retrograde import work_backwards
from chase.solving.scenery import Scenery
from chase.terms import PLAYERS, Player, label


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

    def placements(self) -> list[int]:
        """Bob's best answer to each place of Alice's that leaves him one, her best first."""
        answers = defaultdict[int, list[int]](list)
        for position in self.openings:
            answers[self.sides[ALICE][position]].append(position)
        for_bob = partial(self.preference, player=BOB)
        return sorted((max(answers[alice], key=for_bob) for alice in sorted(answers)), key=for_bob)

    def best_opening(self) -> int | None:
        """None if the game is decided by a player's having no opening."""
        placements = self.placements()
        if not placements or (self.can_shut_bob_out and self.winners.get(placements[0]) != ALICE):
            return None
        return placements[0]

    def confirm(self, claim: Result, names_winner: bool, position: int | None, where: str) -> None:
        if position is None:
            return
        winner = self.winners.get(position)
        is_yes = (self.endless if winner is None else winner) == BOB
        if is_yes != (claim.verdict == "Yes") or (names_winner and claim.winner != self.winner(position)):
            raise VerificationError(
                f"{where}: clingo says {claim.verdict} for {_described(self, position)}, "
                f"but working back over the same moves finds {_value(winner)}"
            )


def verified(
    arena: Arena, result: Result, winners: dict[int, int], no: set[int], scenery: Scenery | None, where: str
) -> Game:
    """Raises VerificationError unless the backward pass gives every position clingo's value."""
    rederived, plies = work_backwards(arena)
    if rederived != winners:
        position = min(position for position, _ in rederived.items() ^ winners.items())
        raise VerificationError(
            f"{where}: with {_described(arena, position)} and "
            f"{PLAYERS[arena.turns[position]].title()} to move, "
            f"clingo finds {_value(winners.get(position))}, "
            f"but working back over the same moves finds {_value(rederived.get(position))}"
        )
    game = Game(**vars(arena), result=result, winners=winners, no=no, plies=plies, scenery=scenery)
    game.confirm(result, True, game.best_opening(), where)
    return game


def _described(arena: Arena, position: int) -> str:
    if arena.is_by_moves:
        return f"the facts {{{', '.join(map(label, arena.facts(position)))}}}"
    return "Bob on {}, Alice on {}".format(*map(label, arena.pieces(position)))


def _value(winner: int | None) -> str:
    return "a draw" if winner is None else f"a win for {PLAYERS[winner].title()}"
