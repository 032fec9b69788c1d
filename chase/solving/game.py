"""A whole game with clingo's value for every position, and the checks of those values."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from chase.asp.grounder import ShownAtoms
from chase.errors import VerificationError
from chase.instance import Instance
from chase.result import Result
from chase.rules.ruleset import Rules
from chase.solving.arena import ALICE, BOB, PLAYER_NUMBERS, Arena, read_arena
from chase.solving.protocol import Outputs, read_result
from chase.solving.render_data import RenderData, read_render_data
from chase.solving.retrograde import retrograde_analysis
from chase.solving.states import States
from chase.terms import PLAYERS, Player, label


@dataclass(kw_only=True)
class SolvedGame(Arena):
    """A game's positions and moves, with the winner of every position under best play."""

    result: Result  # of the case itself
    winners: dict[int, int]  # clingo's winner of each position; a position that is absent is drawn
    openings_with_verdict_no: set[int]  # the openings whose verdict is No
    plies: dict[int, int]  # to the end of the game, when the winner hurries and the loser delays
    render_data: RenderData | None = None

    def winner(self, position: int) -> Player | None:
        """Return the name of the player who can force a win from the position, or None for a draw."""
        return PLAYERS[self.winners[position]] if position in self.winners else None

    def preference(self, position: int, player: int) -> tuple[int, int]:
        """Return a sort key that is larger the better the position is for the player.

        From best to worst, the order is quick wins, slow wins, draws, slow losses and quick losses.
        """
        winner = self.winners.get(position)
        if winner is None:
            return 0, 0
        if winner == player:
            return 1, -self.plies[position]
        return -1, self.plies[position]

    def placements(self) -> list[int]:
        """Return the starting positions that pair each start of Alice's with Bob's best reply to it.

        They are sorted from best to worst for Alice.
        """
        openings_by_alice = defaultdict[int, list[int]](list)
        for position in self.openings:
            openings_by_alice[self.state_indices[ALICE][position]].append(position)
        value_for_bob = partial(self.preference, player=BOB)
        replies = [max(openings_by_alice[alice], key=value_for_bob) for alice in sorted(openings_by_alice)]
        return sorted(replies, key=value_for_bob)

    def best_opening(self) -> int | None:
        """Return the starting position when both players pick their best start, or None if there is no play.

        That happens when a player is left without a start to pick.
        """
        placements = self.placements()
        if not placements:
            return None
        best = placements[0]
        if self.can_leave_bob_no_start and self.winners.get(best) != ALICE:
            return None
        return best

    def confirm(self, claim: Result, position: int | None, where: str, *, check_winner: bool) -> None:
        """Raise VerificationError unless the claimed result agrees with who wins from the given position.

        There is nothing to check if the position is None, which means that no play takes place.
        """
        if position is None:
            return
        winner = self.winners.get(position)
        counts_for = self.endless if winner is None else winner
        verdict = "Yes" if counts_for == BOB else "No"
        if claim.verdict != verdict or (check_winner and claim.winner != self.winner(position)):
            raise VerificationError(
                f"{where}: clingo says {claim.verdict} for {_describe_position(self, position)}, "
                f"but working back over the same moves finds {_describe_value(winner)}"
            )


def read_solved_game(atoms: ShownAtoms, rules: Rules, case: Instance, outputs: Outputs) -> SolvedGame:
    """Build a solved game from the atoms that clingo shows, and check the winner of every position."""
    states = States(atoms, case)
    arena, position_number = read_arena(atoms, states, rules.allows_factoring)
    winners = {
        position_number(bob, alice, turn): PLAYER_NUMBERS[winner]
        for winner, bob, alice, turn in atoms["wins"]
    }
    with_verdict_no = {position_number(bob, alice, PLAYERS[arena.first]) for bob, alice in atoms["no"]}
    render_data = read_render_data(atoms, case, states) if "render data" in outputs else None
    result = read_result(atoms, case)
    return build_verified_game(arena, result, winners, with_verdict_no, render_data, case.origin.where)


def build_verified_game(
    arena: Arena,
    result: Result,
    winners: dict[int, int],
    openings_with_verdict_no: set[int],
    render_data: RenderData | None,
    where: str,
) -> SolvedGame:
    """Return a SolvedGame made of the positions, moves and clingo's winners, after checking the winners.

    Raises VerificationError unless a backward pass over the arena gives every position the same value.
    """
    expected_winners, plies = retrograde_analysis(arena)
    if expected_winners != winners:
        position = min(position for position, _ in expected_winners.items() ^ winners.items())
        raise VerificationError(
            f"{where}: with {_describe_position(arena, position)} and "
            f"{PLAYERS[arena.turns[position]].title()} to move, "
            f"clingo finds {_describe_value(winners.get(position))}, "
            f"but working back over the same moves finds {_describe_value(expected_winners.get(position))}"
        )
    game = SolvedGame(
        **vars(arena),
        result=result,
        winners=winners,
        openings_with_verdict_no=openings_with_verdict_no,
        plies=plies,
        render_data=render_data,
    )
    game.confirm(result, game.best_opening(), where, check_winner=True)
    return game


def _describe_position(arena: Arena, position: int) -> str:
    """Describe a position in words, for an error message."""
    if arena.is_by_moves:
        return f"the facts {{{', '.join(map(label, arena.facts(position)))}}}"
    bob, alice = arena.places(position)
    return f"Bob on {label(bob)}, Alice on {label(alice)}"


def _describe_value(winner: int | None) -> str:
    """Return "a draw", or words that say who wins."""
    return "a draw" if winner is None else f"a win for {PLAYERS[winner].title()}"
