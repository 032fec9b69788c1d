"""The random choices of a problem's `generate`, recorded so that they can be changed and played back.

Whatever the choices are, the problem's own code makes a legal input of them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from chase.crosscheck.generators.generator import without
from chase.crosscheck.testcase import Choice
from chase.errors import ChaseError

_FRACTION_BOUND = 2**53  # random() is one choice below this bound, divided by it.
_MAX_FRESH_CHOICES = 100_000  # in playing back; a loop that chooses until it is content may never end

# Builds the values to play back. Most of these functions are never called.
Values = Callable[[], list[int]]


class RecordingRandom(Random):
    """Gives the ``given`` values first, then random ones. All of Random's methods call the three here."""

    def __init__(self, seed: int, given: Sequence[int] | None = None) -> None:
        super().__init__(seed)
        self._fresh = Random(seed)
        self._given = given
        self.recorded: list[Choice] = []

    def _randbelow(self, bound: int) -> int:
        """Return and record the next number below ``bound``: a replayed one, or else a random one."""
        given, index = self._given or (), len(self.recorded)
        if self._given is not None and index > len(given) + _MAX_FRESH_CHOICES:
            raise ChaseError("the problem's generate does not come to an end on these random choices")
        value = min(given[index], bound - 1) if index < len(given) else self._fresh.randrange(bound)
        self.recorded.append(Choice(value, bound))
        return value

    def random(self) -> float:
        return self._randbelow(_FRACTION_BOUND) / _FRACTION_BOUND

    def getrandbits(self, bits: int, /) -> int:
        return self._randbelow(2**bits)


def values_of(choices: Sequence[Choice]) -> list[int]:
    return [choice.value for choice in choices]


def mutated(choices: Sequence[Choice], random: Random) -> list[int]:
    """Return the recorded random numbers, with one to three of them chosen anew."""
    values = values_of(choices)
    for index in random.sample(range(len(choices)), min(len(choices), random.randint(1, 3))):
        bound = choices[index].bound
        if bound == _FRACTION_BOUND and random.random() < 0.8:
            # A fraction is mostly compared with a probability, so the other extreme changes the outcome.
            values[index] = 0 if 2 * values[index] > bound else bound - 1
        else:
            values[index] = random.randrange(bound)
    return values


def without_long_spans(choices: Sequence[Choice]) -> Iterator[Values]:
    """Yield functions that each return the recorded random numbers with a long run dropped or set to 0.

    The runs have four or more numbers, unless the end of the list cuts them short. The longest come first.
    """
    values = values_of(choices)
    length = 1 << len(values).bit_length()
    while (length := length // 2) >= 4:
        for start in range(0, len(values), length):
            span = range(start, min(start + length, len(values)))
            yield partial(without, values, span)
            yield partial(_replaced, values, span, 0)


def with_one_lowered(choices: Sequence[Choice]) -> Iterator[Values]:
    """Yield functions that each return the recorded random numbers with one of them changed.

    An integer is lowered. A fraction from random() is set to its least or its greatest value.
    """
    values = values_of(choices)
    for index, (value, bound) in enumerate(choices):
        # A fraction is mostly compared with a probability, and either extreme may leave something out.
        others = [0, bound - 1] if bound == _FRACTION_BOUND else [0, value // 2, value - 1]
        for other in dict.fromkeys(others):
            if other != value and other >= 0:
                yield partial(_replaced, values, range(index, index + 1), other)


def without_short_spans(choices: Sequence[Choice]) -> Iterator[Values]:
    """Yield functions that each return the recorded random numbers with up to three in a row dropped.

    An earlier value that may count them is lowered to match.
    """
    values = values_of(choices)

    def with_count_lowered(span: range, count_index: int) -> list[int]:
        return _replaced(without(values, span), range(count_index, count_index + 1), values[count_index] - 1)

    for index in range(len(values)):
        # A count is usually one of the first choices, or comes just before the things that it counts.
        likely_counts = dict.fromkeys([*range(min(index, 3)), *range(max(index - 1, 0), index)])
        for length in (1, 2, 3):
            span = range(index, index + length)
            yield partial(without, values, span)
            for count_index in likely_counts:
                if choices[count_index].value > 0 and choices[count_index].bound < _FRACTION_BOUND:
                    yield partial(with_count_lowered, span, count_index)


def without_counted_things(
    values: Sequence[int], count_index: int, choices_used: Callable[[list[int]], int | None]
) -> Iterator[list[int]]:
    """Yield copies of the recorded random numbers that make `generate` leave some items out of a list.

    The numbers that chose those items are removed, and the list's length, at ``count_index``, is lowered.

    ``choices_used`` tells how many choices the generator makes on given values. With the count lowered to k,
    that is where the choices of item k begin. The items at the front are dropped first, because just
    lowering the count already drops the last ones.
    """
    count = values[count_index]

    def with_count(new_count: int, others: Sequence[int]) -> list[int]:
        return _replaced(others, range(count_index, count_index + 1), new_count)

    length = count
    while length:
        for first in range(0, count - length + 1, length):
            begin = choices_used(with_count(first, values))
            end = choices_used(with_count(first + length, values))
            if begin is None or end is None or begin >= end:
                return
            # If the lowest count already gives one thing, its choices come before ``begin``.
            if first == 0 and (earlier_end := choices_used(with_count(length - 1, values))):
                for start in range(count_index + 1, min(count_index + 4, begin)):
                    yield with_count(count - length, without(values, range(start, earlier_end)))
            yield with_count(count - length, without(values, range(begin, end)))
        length //= 2


def _replaced(values: Sequence[int], span: range, value: int) -> list[int]:
    return [*values[: span.start], *[value] * len(span), *values[span.stop :]]
