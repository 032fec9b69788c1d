"""A generator's random draws, recorded so that they can be made smaller and played back.

Whatever the draws, the generator's own code keeps its input legal.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from chase.crosscheck.shrink import without
from chase.errors import ChaseError

_FRACTION = 2**53
_MOST_FRESH_DRAWS = 100_000  # in playing back; a loop that draws until it is content may never be


class Draw(NamedTuple):
    value: int
    bound: int  # the value is below this


class RecordingRandom(Random):
    """Gives the ``given`` values first, and then random ones. All of Random's methods come down to these."""

    def __init__(self, seed: int, given: Sequence[int] | None = None) -> None:
        super().__init__(seed)
        self._fresh, self._given = Random(seed), given
        self.draws: list[Draw] = []

    def _randbelow(self, bound: int) -> int:
        given, index = self._given or (), len(self.draws)
        if self._given is not None and index > len(given) + _MOST_FRESH_DRAWS:
            raise ChaseError("the generator does not come to an end on these draws")
        value = min(given[index], bound - 1) if index < len(given) else self._fresh.randrange(bound)
        self.draws.append(Draw(value, bound))
        return value

    def random(self) -> float:
        return self._randbelow(_FRACTION) / _FRACTION

    def getrandbits(self, bits: int, /) -> int:
        return self._randbelow(2**bits)


def simpler(current: Callable[[], Sequence[Draw]]) -> Iterator[list[int]]:
    """Values to try. ``current`` gives the draws as they stand, since a try that succeeds changes them."""
    for edit in (_shorter, _lower, _fewer):
        index = 0
        while index < len(current()):
            before = current()
            for values in edit(before, index):
                yield values
                if current() is not before:
                    break
            else:
                index += 1


def changed(draws: Sequence[Draw], random: Random) -> list[int]:
    """The values, with a few drawn anew. A fraction mostly meets a chance, so it goes to either end."""
    values = _values(draws)
    for index in random.sample(range(len(draws)), min(len(draws), random.randint(1, 3))):
        bound = draws[index].bound
        is_extreme = bound == _FRACTION and random.random() < 0.8
        values[index] = (
            (0 if 2 * values[index] > bound else bound - 1) if is_extreme else random.randrange(bound)
        )
    return values


def without_runs(
    values: Sequence[int], at: int, used: Callable[[list[int]], int | None]
) -> Iterator[list[int]]:
    """If the value at ``at`` counts things, each with draws of its own: the values with some of those gone.

    ``used`` tells how many draws the generator takes on given values. With a lower count, that is where
    the draws of the next thing begin. The things at the front go first, as lowering the count drops the last.
    """
    count = values[at]

    def with_count(fewer: int, rest: Sequence[int]) -> list[int]:
        return [*rest[:at], fewer, *rest[at + 1 :]]

    length = count
    while length:
        for first in range(0, count - length + 1, length):
            begin, end = (used(with_count(things, values)) for things in (first, first + length))
            if begin is None or end is None or begin >= end:
                return
            # Where the least count is of one thing, that one stands before all these places.
            before = used(with_count(length - 1, values)) if first == 0 else None
            for start in range(at + 1, min(at + 4, begin)) if before else ():
                yield with_count(count - length, without(values, range(start, before or 0)))
            yield with_count(count - length, without(values, range(begin, end)))
        length //= 2


def _values(draws: Sequence[Draw]) -> list[int]:
    return [draw.value for draw in draws]


def _shorter(draws: Sequence[Draw], index: int) -> Iterator[list[int]]:
    """Long runs go first, and only from the places where they begin."""
    length = 1 << len(draws).bit_length()
    while length := length // 2:
        if index % length == 0 and length > 2:
            run = range(index, min(index + length, len(draws)))
            yield without(_values(draws), run)
            yield [0 if at in run else draw.value for at, draw in enumerate(draws)]


def _lower(draws: Sequence[Draw], index: int) -> Iterator[list[int]]:
    value, bound = draws[index]
    # A fraction is mostly held against a chance, and either end may be the one that leaves something out.
    others = [0, bound - 1] if bound == _FRACTION else [0, value // 2, value - 1]
    for other in dict.fromkeys(others):
        if other != value and other >= 0:
            yield [other if at == index else draw.value for at, draw in enumerate(draws)]


def _fewer(draws: Sequence[Draw], index: int) -> Iterator[list[int]]:
    """One thing fewer: its draws go, and so does one from an earlier draw that may be their count."""
    counts = [at for at in dict.fromkeys([*range(min(index, 3)), index - 1]) if at >= 0]
    for length in (1, 2, 3):
        rest = without(_values(draws), range(index, index + length))
        yield rest
        for at in counts:
            if 0 < draws[at].value < draws[at].bound < _FRACTION:
                yield [value - (place == at) for place, value in enumerate(rest)]
