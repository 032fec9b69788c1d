"""Visit the positions that play reaches, breadth first.

To know when it may stop, the exploration tracks which positions are already decided. That only chooses
which positions clingo is given to value: no verdict comes from it.
"""

from collections.abc import Callable, Iterable, Iterator

from chase.solving.by_moves.atom_sets import AtomSet
from chase.solving.by_moves.generator import MoveGenerator, Moves
from chase.solving.by_moves.growth import GrowthMonitor
from chase.solving.by_moves.solver import BATCH_SIZE
from chase.workers.child import report_progress

OPENING = 0  # the number of the first position
_UNDECIDED = -1


class Exploration:
    """The graph of a game's positions, which are numbered in the order in which play reaches them."""

    def __init__(
        self,
        generator: MoveGenerator,
        *,
        is_complete: bool,
        check_size: Callable[[int], None] | None = None,
    ) -> None:
        """Explore the game. Unless ``is_complete``, leave out what cannot change the opening's value.

        ``check_size`` is called with the number of positions whenever that has grown, and may raise.
        """
        self.facts: list[AtomSet] = []
        self.turns = bytearray()
        self.moves: list[list[int] | None] = []  # None for a position that is not explored
        self.terminal_winners: dict[int, int] = {}  # of the positions in which wins/1 holds
        # Only a complete exploration fills these two.
        self.shown: list[AtomSet] = []
        self.labels: dict[int, list[AtomSet]] = {}

        self._generator = generator
        self._is_complete = is_complete
        self._check_size = check_size
        self._growth = GrowthMonitor(generator)
        self._numbers: list[dict[AtomSet, int]] = [{}, {}]  # by turn
        self._move_count = 0
        self._status_count = 0  # The positions below this number have had their status read.
        self._winners: list[int] = []
        self._predecessors: list[list[int]] = []
        self._undecided_moves: list[int] = []
        self._winning_moves: dict[int, int] = {}
        self._explore()

    def relevant_moves(self) -> Iterator[tuple[int, list[int]]]:
        """Yield each explored position that bears on who wins from the starting position, with its moves.

        For a position that is known to be won, one winning move is enough.
        """
        seen, queue = {OPENING}, [OPENING]
        for position in queue:
            moves = self.moves[position]
            if moves is None:
                continue
            if position in self._winning_moves:
                moves = [self._winning_moves[position]]
            yield position, moves
            queue += [target for target in moves if target not in seen]
            seen.update(moves)

    def _explore(self) -> None:
        """Visit the positions breadth first, until none is left or the winner from the start is known.

        A complete exploration never stops early.
        """
        turn = self._generator.opening.first
        layer = self._number([self._generator.opening_facts], turn)
        self._read_statuses(min_count=1)
        if OPENING in self.terminal_winners:
            # No move will be asked for, but a faulty rule for moves must still be refused.
            self._generator.move_program.validate_rules()
        explored = 0
        while layer and not self._is_finished():
            next_layer: dict[int, None] = {}  # an ordered set
            for batch in self._batches(layer):
                next_layer.update(dict.fromkeys(self._expand(batch, turn)))
                explored += len(batch)
                report_progress(f"{len(self.facts):,} positions reached, {explored:,} of them explored")
                # An ending that is seen at once can make the rest of this layer unnecessary.
                self._read_statuses(min_count=BATCH_SIZE)
                if self._is_finished():
                    return
            self._read_statuses(min_count=1)
            layer, turn = list(next_layer), 1 - turn

    def _is_finished(self) -> bool:
        return not self._is_complete and self._winners[OPENING] != _UNDECIDED

    def _batches(self, layer: list[int]) -> Iterator[list[int]]:
        """Yield, in batches, the given positions that are unexplored and may still affect the winner.

        A position that is skipped comes up again if another undecided position leads to it. The positions are
        one layer of the breadth-first search.
        """
        batch: list[int] = []
        for position in layer:
            if self.moves[position] is None and self._matters(position):
                batch.append(position)
            if len(batch) == BATCH_SIZE:
                yield batch
                batch = []
        if batch:
            yield batch

    def _matters(self, position: int) -> bool:
        """Return whether a position's value may still change that of a position which leads to it."""
        if self._is_complete or position == OPENING:
            return True
        return _UNDECIDED in map(self._winners.__getitem__, self._predecessors[position])

    def _read_statuses(self, min_count: int) -> None:
        """Ask clingo in which new positions the game is over, in batches of at least ``min_count``.

        All of them have the same turn, because none is left waiting at the end of a layer.
        """
        while len(self.facts) - self._status_count >= min_count:
            start = self._status_count
            batch = self.facts[start : start + BATCH_SIZE]
            self._status_count += len(batch)
            for position, status in enumerate(self._generator.statuses(batch, self.turns[start]), start):
                if self._is_complete:
                    self.shown.append(status.shown)
                if status.winner is not None:
                    self.moves[position] = []
                    self.terminal_winners[position] = status.winner
                    self._decide(position, status.winner)
            if self._is_finished():
                return

    def _expand(self, batch: list[int], turn: int) -> list[int]:
        """Find the moves of each position in a batch, and return the successors that are left to explore."""
        old_count = len(self.facts)
        all_moves = self._generator.moves([self.facts[position] for position in batch], turn)
        self._move_count += sum(map(len, all_moves))
        unexplored = []
        for position, moves in zip(batch, all_moves, strict=True):
            unexplored += self._record_moves(position, moves)
        if new_positions := self.facts[old_count:]:
            if self._check_size:
                self._check_size(len(self.facts))
            new_facts = self._generator.expect(new_positions)
            self._growth.check(new_positions, new_facts, 1 - turn, self._move_count)
        return unexplored

    def _record_moves(self, position: int, moves: Moves) -> list[int]:
        """Store a position's moves, and return the successors that must be explored to find its winner."""
        targets = self._number(moves, 1 - self.turns[position])
        self.moves[position] = targets
        if self._is_complete:
            self.labels[position] = list(moves.values())
        else:
            self._try_to_decide(position, targets)
            if self._winners[position] != _UNDECIDED:
                return []
        return [target for target in targets if self.moves[target] is None]

    def _number(self, positions: Iterable[AtomSet], turn: int) -> list[int]:
        """Return the number of each position, giving the next free number to each one not seen before."""
        numbers, result = self._numbers[turn], []
        for facts in positions:
            number = numbers.get(facts)
            if number is None:
                number = numbers[facts] = len(self.facts)
                self.facts.append(facts)
                self.turns.append(turn)
                self.moves.append(None)
                self._winners.append(_UNDECIDED)
                self._undecided_moves.append(0)
                self._predecessors.append([])
            result.append(number)
        return result

    def _try_to_decide(self, position: int, targets: list[int]) -> None:
        """Record the position's winner if the known winners of its successors already settle it.

        Otherwise register it with its undecided successors, so that `_decide` comes back to it.
        """
        mover, winners = self.turns[position], self._winners
        winning = [target for target in targets if winners[target] == mover]
        if winning:
            self._winning_moves[position] = winning[0]
            self._decide(position, mover)
            return
        undecided = [target for target in targets if winners[target] == _UNDECIDED]
        for target in undecided:
            self._predecessors[target].append(position)
        self._undecided_moves[position] = len(undecided)
        if not undecided:
            self._decide(position, 1 - mover)

    def _decide(self, position: int, winner: int) -> None:
        """Record a position's winner, and then the winner of every earlier position that this settles."""
        self._winners[position] = winner
        # The mover wins as soon as one move wins, and loses once every move loses.
        queue = [position]
        for later in queue:
            for earlier in self._predecessors[later]:
                if self._winners[earlier] != _UNDECIDED:
                    continue
                self._undecided_moves[earlier] -= 1
                if self.turns[earlier] == winner:
                    self._winning_moves[earlier] = later
                elif self._undecided_moves[earlier]:
                    continue
                self._winners[earlier] = winner
                queue.append(earlier)
