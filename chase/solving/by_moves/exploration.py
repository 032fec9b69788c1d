"""The positions that play reaches, breadth first.

To know when to stop, this keeps track of which positions are decided. That only chooses what clingo is
given to value: no verdict comes from it.
"""

from collections.abc import Iterator

from chase.solving.by_moves.one_move import OneMove
from chase.solving.by_moves.open_position import AT_ONCE, Bits
from chase.workers.child import report_progress

_OPEN = -1


class Exploration:
    """Position 0 is the opening."""

    def __init__(self, rules: OneMove, is_whole: bool) -> None:
        """Unless ``is_whole``, it leaves out what cannot change the opening's value."""
        self._rules, self._is_whole = rules, is_whole
        self.facts: list[Bits] = [rules.opening]
        self.turns = bytearray([rules.first])
        self.moves: list[list[int] | None] = [None]  # None until it is explored
        self.over: dict[int, int] = {}  # the winner, where the rules end the game
        self.shown: dict[int, Bits] = {}  # these two only if it is whole
        self.labels: dict[int, list[Bits]] = {}
        self._numbers: list[dict[Bits, int]] = [{}, {}]  # by turn
        self._numbers[rules.first][rules.opening] = 0
        self._winners = [_OPEN]
        self._earlier: list[list[int]] = [[]]
        self._open_moves = [0]
        self._winning_moves: dict[int, int] = {}
        self._explore()

    def _explore(self) -> None:
        layer, turn, explored = [0], self._rules.first, 0
        while layer:
            reached: dict[int, None] = {}
            for batch in self._needed(layer):
                self._expand(batch, turn, reached)
                explored += len(batch)
                report_progress(f"{len(self.facts):,} positions reached, {explored:,} of them explored")
                if self._winners[0] != _OPEN and not self._is_whole:
                    return
            layer, turn = list(reached), 1 - turn

    def _needed(self, layer: list[int]) -> Iterator[list[int]]:
        """One that is passed over comes up again if another open position leads to it."""
        batch, winners = list[int](), self._winners
        for position in layer:
            if self._is_whole or not position or any(winners[at] == _OPEN for at in self._earlier[position]):
                batch.append(position)
                if len(batch) == AT_ONCE:
                    yield batch
                    batch = []
        if batch:
            yield batch

    def _expand(self, batch: list[int], turn: int, reached: dict[int, None]) -> None:
        playing = []
        for position, view in zip(
            batch, self._rules.views([self.facts[at] for at in batch], turn), strict=True
        ):
            if self._is_whole:
                self.shown[position] = view.shown
            if view.winner is None:
                playing.append(position)
            else:
                self.moves[position], self.over[position] = [], view.winner
                self._decide(position, view.winner)
        found = self._rules.moves([self.facts[at] for at in playing], turn) if playing else []
        for position, moves in zip(playing, found, strict=True):
            self.moves[position] = targets = self._numbered(moves, 1 - turn)
            if self._is_whole:
                self.labels[position] = list(moves.values())
            if self._is_whole or self._stays_open(position, targets):
                reached.update((target, None) for target in targets if self.moves[target] is None)

    def _numbered(self, positions: dict[Bits, Bits], turn: int) -> list[int]:
        numbers = self._numbers[turn]
        if new := [facts for facts in positions if facts not in numbers]:
            numbers.update(zip(new, range(len(self.facts), len(self.facts) + len(new)), strict=True))
            self.facts += new
            self.turns += bytes([turn]) * len(new)
            self.moves += [None] * len(new)
            self._winners += [_OPEN] * len(new)
            self._open_moves += [0] * len(new)
            self._earlier += [[] for _ in new]
        return [numbers[facts] for facts in positions]

    def _stays_open(self, position: int, targets: list[int]) -> bool:
        mover, winners = self.turns[position], self._winners
        if winning := [target for target in targets if winners[target] == mover]:
            self._winning_moves[position] = winning[0]
            self._decide(position, mover)
            return False
        undecided = [target for target in targets if winners[target] == _OPEN]
        for target in undecided:
            self._earlier[target].append(position)
        self._open_moves[position] = len(undecided)
        if not undecided:
            self._decide(position, 1 - mover)
        return bool(undecided)

    def _decide(self, position: int, winner: int) -> None:
        self._winners[position] = winner
        decided = [position]
        for later in decided:
            for earlier in self._earlier[later]:
                if self._winners[earlier] == _OPEN:
                    self._open_moves[earlier] -= 1
                    if self.turns[earlier] == winner:
                        self._winning_moves[earlier] = later
                    elif self._open_moves[earlier]:
                        continue
                    self._winners[earlier] = winner
                    decided.append(earlier)

    def relevant_moves(self) -> Iterator[tuple[int, list[int]]]:
        """Each explored position that bears on the opening's value. Of a won one, a winning move will do."""
        seen, waiting = {0}, [0]
        for position in waiting:
            if (moves := self.moves[position]) is not None:
                moves = [self._winning_moves[position]] if position in self._winning_moves else moves
                yield position, moves
                waiting += [target for target in moves if target not in seen]
                seen.update(moves)
