"""A search for long games under the rules in play: change a case a little, and keep what is no shallower.

Depths come from the rules' own moves. They only choose the cases; clingo still gives every answer.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Generic, TypeVar

Case = TypeVar("Case")
KEPT = 8
_MOST_CHANGES, _MOST_POSITIONS = 64, 40_000  # in a generation; costly rules get fewer changes at a time
_PATIENCE = 10  # generations without a gain; most hills are low, and a fresh start finds a higher one sooner


@dataclass
class Climb(Generic[Case]):
    random: Random
    fresh: Callable[[], Case]
    changed: Callable[[Case], Case]
    identity: Callable[[Case], Hashable]
    # For each case that is legal and affordable: the plies of its longest win, its positions, and itself.
    measured: Callable[[list[Case]], list[tuple[int, int, Case]]]
    brood: int = KEPT

    def generations(self) -> Iterator[list[tuple[int, Case]]]:
        """The deepest so far with their plies, the very deepest first."""
        seen: set[Hashable] = set()
        best: list[tuple[int, Case]] = []  # from the highest of all hills
        while True:
            brood = [self.fresh() for _ in range(self.brood)]
            ranked: list[tuple[int, Case]] = []
            height = stalled = 0
            while stalled < _PATIENCE:
                brood = list({self.identity(case): case for case in brood}.values())
                seen.update(map(self.identity, brood))
                if found := self.measured(brood):
                    self.brood = max(2, min(_MOST_CHANGES, _MOST_POSITIONS // found[0][1]))
                # The newer of two equals goes first, so the climb drifts along a plateau.
                newer = [(plies, case) for plies, _, case in found]
                ranked = sorted(newer + ranked, key=lambda entry: -entry[0])[:KEPT]
                if not ranked:
                    return
                best = ranked if not best or ranked[0][0] >= best[0][0] else best
                yield best
                height, stalled = ranked[0][0], 0 if ranked[0][0] > height else stalled + 1
                changed = (self.changed(self.random.choice(ranked)[1]) for _ in range(4 * self.brood))
                brood = list(
                    islice((case for case in changed if self.identity(case) not in seen), self.brood)
                )
