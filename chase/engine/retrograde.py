"""Distances by an imperative pass over the derived moves, which doubles as a check on clingo.

It knows no rule of any game beyond "whoever cannot move loses", and no verdict comes from it.
"""

from dataclasses import dataclass

from chase.engine.game import ALICE, BOB, NAMES, Game, derive_game
from chase.engine.program import Program
from chase.engine.verdicts import Result
from chase.errors import VerificationError
from chase.instance import Instance
from chase.terms import label


@dataclass
class SolvedGame:
    game: Game
    plies: dict[int, int]  # to the end, when the winner hurries and the loser delays

    def preference(self, position: int, player: int) -> tuple[int, int]:
        """Larger is better for the player: quick wins, slow wins, draws, slow losses, quick losses."""
        winner = self.game.winners.get(position)
        if winner is None:
            return 0, 0
        return (1, -self.plies[position]) if winner == player else (-1, self.plies[position])

    def best_opening(self, alice: int | None = None) -> int:
        """Alice picks her place, unless it is given, and then Bob his."""
        game = self.game
        if alice is None:
            return max(map(self.best_opening, game.openings[ALICE]), key=lambda p: self.preference(p, ALICE))
        choices = (game.position(bob, alice, game.first) for bob in game.openings[BOB])
        return max(choices, key=lambda position: self.preference(position, BOB))


def solve_game(program: Program, instance: Instance) -> SolvedGame:
    """Run this in a worker. Raises VerificationError unless both ways give every position one value."""
    game = derive_game(program, instance)
    winners, plies = _work_backwards(game)
    if winners != game.winners:
        position = min(position for position, _ in winners.items() ^ game.winners.items())
        bob, alice = map(label, game.pieces(position))
        raise VerificationError(
            f"{instance.origin.where}: with Bob on {bob}, Alice on {alice} and "
            f"{NAMES[position % 2].title()} to move, clingo finds {_value(game.winners.get(position))}, "
            f"but working back over the same moves finds {_value(winners.get(position))}"
        )
    solved = SolvedGame(game, plies)
    _confirm(game.result, solved, solved.best_opening(), instance, names_winners=True)
    return solved


def verify(program: Program, instance: Instance, results: list[Result], every_start: bool) -> None:
    """Hold results from the ordinary, quicker route against the imperative pass."""
    if not every_start:
        solved = solve_game(program, instance)
        _confirm(results[0], solved, solved.best_opening(), instance, results[0].winner is not None)
    elif program.reads_starts:
        pairs = ((bob, alice) for bob in instance.nodes for alice in instance.nodes)
        for pair, result in zip(pairs, results, strict=True):
            verify(program, instance.starting_at(*pair), [result], every_start=False)
    else:
        solved = solve_game(program, instance.starting_at(None, None))
        for position, result in zip(solved.game.starts(), results, strict=True):
            _confirm(result, solved, position, instance, result.winner is not None)


def _confirm(
    result: Result, solved: SolvedGame, position: int, instance: Instance, names_winners: bool
) -> None:
    winner = solved.game.winners.get(position)
    is_yes = (solved.game.endless if winner is None else winner) == BOB
    names_another = names_winners and result.winner != (None if winner is None else NAMES[winner])
    if is_yes != (result.verdict == "Yes") or names_another:
        bob, alice = map(label, solved.game.pieces(position))
        raise VerificationError(
            f"{instance.origin.where}: clingo says {result.verdict} for Bob on {bob} and Alice on {alice}, "
            f"but working back over the same moves finds {_value(winner)}"
        )


def _value(winner: int | None) -> str:
    return "a draw" if winner is None else f"a win for {NAMES[winner].title()}"


def _work_backwards(game: Game) -> tuple[dict[int, int], dict[int, int]]:
    # A position is open while it has moves that are not yet known to lose.
    open_moves = [len(moves or ()) for moves in game.forward]
    winners = {
        position: game.over.get(position, 1 - position % 2)
        for position, moves in enumerate(game.forward)
        if moves == ()
    }
    plies = dict.fromkeys(winners, 0)
    # Breadth first, so a win is found by its quickest move and a loss by its slowest.
    queue = list(winners)
    for position in queue:
        winner, depth = winners[position], plies[position] + 1
        suits_mover = winner != position % 2
        for move in game.backward[position]:
            earlier = position + move
            if left := open_moves[earlier]:
                open_moves[earlier] = left = 0 if suits_mover else left - 1
                if not left:
                    winners[earlier], plies[earlier] = winner, depth
                    queue.append(earlier)
    return winners, plies
