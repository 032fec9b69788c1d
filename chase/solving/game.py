"""A whole game with clingo's value for every position, and the questions that ask for one."""

from collections.abc import Sequence
from dataclasses import dataclass

from chase.errors import Attempt, LimitError, VerificationError, attempt
from chase.instance import Instance
from chase.result import Result
from chase.rules.ruleset import Rules
from chase.solving import protocol, run
from chase.solving.arena import ALICE, BOB, NUMBERS, Arena, Scenery, read_arena, read_scenery
from chase.solving.plan import has_own_steps
from chase.solving.protocol import Report, Topics
from chase.solving.retrograde import work_backwards
from chase.terms import PLAYERS, Player, label

MAX_POSITIONS = 20_000_000
_ARENA: Topics = frozenset({"arena", "openings"})
_HOMES: Topics = frozenset({"vertex starts"})
_GAME: Topics = _ARENA | protocol.RESULT | frozenset({"values"})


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
        answers = (list(self.starts([alice])) for alice in self.openings[ALICE])
        bests = [max(own, key=lambda position: self.preference(position, BOB)) for own in answers if own]
        return sorted(bests, key=lambda position: self.preference(position, BOB))

    def best_opening(self) -> int | None:
        """None if the game is decided by a player's having no opening."""
        placements = self.placements()
        can_shut_bob_out = len(placements) < len(self.openings[ALICE])
        if not placements or (can_shut_bob_out and self.winners.get(placements[0]) != ALICE):
            return None
        return placements[0]

    def confirm(self, claim: Result, names_winner: bool, position: int | None, where: str) -> None:
        if position is None:
            return
        winner = self.winners.get(position)
        is_yes = (self.endless if winner is None else winner) == BOB
        if is_yes != (claim.verdict == "Yes") or (names_winner and claim.winner != self.winner(position)):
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
    with_homes: bool = False
    check_size: run.SizeCheck | None = None  # by default, only a case alone is checked

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Game]]:
        topics = _GAME
        if self.with_scenery:
            topics |= {"scenery"}
        if self.with_homes:
            topics |= _HOMES
        check = self.check_size or (check_size if len(cases) == 1 else None)
        # Listing the positions of a large board would itself take long.
        if check and not rules.usage.has_own_places:
            for case in cases:
                if error := attempt(check, case, 2 * len(case.nodes) ** 2).error:
                    return [Attempt(error=error)] * len(cases)
        reports = run.reports(rules, cases, topics, check)
        return [report.then(self._read, rules, case) for report, case in zip(reports, cases, strict=True)]

    def _read(self, report: Report, rules: Rules, case: Instance) -> Game:
        arena = read_arena(report, case, has_own_steps(rules))
        bobs, alices = arena.spellings
        winners = {
            bobs[b] + alices[a] + NUMBERS[turn]: NUMBERS[winner] for winner, b, a, turn in report["wins"]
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
            result=protocol.result(report, case),
            winners=winners,
            no={bobs[b] + alices[a] + arena.first for b, a in report["no"]},
            plies=plies,
            scenery=read_scenery(report, case, arena) if self.with_scenery else None,
        )
        game.confirm(game.result, True, game.best_opening(), case.origin.where)
        return game


@dataclass(frozen=True)
class Arenas:
    """The moves alone, which cost a fraction of the values."""

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[Arena]]:
        reports = zip(run.reports(rules, cases, _ARENA | _HOMES), cases, strict=True)
        return [report.then(read_arena, case, has_own_steps(rules)) for report, case in reports]


def _value(winner: int | None) -> str:
    return "a draw" if winner is None else f"a win for {PLAYERS[winner].title()}"
