"""The generator for a problem with a `generate`. It mutates and shrinks by playing back changed choices."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

from chase.crosscheck import problem_text
from chase.crosscheck.generators import choices
from chase.crosscheck.generators.generator import Edit, ShrinkPass
from chase.crosscheck.testcase import Choice, Size, TestCase
from chase.errors import InputError, LimitError, capture
from chase.instance import Instance, Origin, replace_unchecked
from chase.problems.problem import Problem

_MAX_SMALL_SIZES = 8
_TRIES_FOR_A_NEW_INPUT = 16
# A test at the limits is the fullest of this many inputs, or of fewer if they add up to this many elements.
_LIMIT_SAMPLES = 16
_MAX_LIMIT_ELEMENTS = 100_000
_FRESH_TESTS_PER_SIZE = 12  # when shrinking
_FRESH_TESTS_OF_SAME_SIZE = 300
_LIKELY_COUNTS = 4  # n and the first choices


class _Input(NamedTuple):
    """What one call of the problem's `generate` gave."""

    text: str
    n: int
    choices: tuple[Choice, ...]


class CustomGenerator:
    """See CaseGenerator for the public methods."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.families: list[str] = []
        fewest, most = problem.vertices
        last_small = fewest + min(_MAX_SMALL_SIZES - 1, (most - fewest) // 2)
        last_medium = max(last_small, 3 * most // 4)
        size_classes = {
            "small": range(fewest, last_small + 1),
            "medium": range(last_small + 1, last_medium + 1),
            "large": range(last_medium + 1, most + 1),
        }
        self.size_classes = {name: sizes for name, sizes in size_classes.items() if sizes}
        self.long_game_sizes = range(fewest, most + 1)
        # A `generate` that makes few choices gives the same text again and again.
        self._read = lru_cache(maxsize=4)(self._read_generated)

    def make(self, n: int, random: Random, number: int = 0) -> TestCase:
        return self._test(self._generate(n, random.getrandbits(32)))

    def make_series(self, sizes: Iterable[int], random: Random) -> Iterator[TestCase | None]:
        """Yield a new random test for each size in turn, or None if many tries gave only earlier inputs.

        A long run of None ends the search, so the tries keep it from missing the generator's rare inputs.
        They are cheap, because a repeated text is not parsed.
        """
        seen: set[int] = set()
        for n in sizes:
            tries = (self._generate(n, random.getrandbits(32)) for _ in range(_TRIES_FOR_A_NEW_INPUT))
            new_input = next((generated for generated in tries if hash(generated.text) not in seen), None)
            if new_input:
                seen.add(hash(new_input.text))
            yield self._test(new_input) if new_input else None

    def make_for_mutation(self, n: int, random: Random) -> TestCase:
        return self.make(n, random)

    def make_tiny(self, n: int) -> Iterator[TestCase]:
        return iter(())

    def make_at_limits(self, random: Random) -> Iterator[TestCase]:
        """Yield an endless series of random inputs with the largest n that the problem allows.

        Each is the fullest of a sample, as some are empty.
        """
        while True:
            sample: list[TestCase] = []
            while len(sample) < _LIMIT_SAMPLES and sum(map(_element_count, sample)) < _MAX_LIMIT_ELEMENTS:
                sample.append(self.make(self.problem.vertices[1], random))
            yield max(sample, key=lambda test: (_element_count(test), len(test.text)))

    def make_longest_known(self) -> Iterator[TestCase]:
        return (input_test(self.problem, text, "one of the deepest") for text in self.problem.deepest)

    def mutate(self, test: TestCase, random: Random) -> TestCase | None:
        assert test.choices is not None and test.size.n is not None
        values = choices.mutated(test.choices, random)
        generated = capture(self._generate, test.size.n, random.getrandbits(32), values).value
        return generated and self._test(generated)

    def shrink_passes(self, test: TestCase, is_each_start_costly: bool) -> list[ShrinkPass]:
        """Return the ways to shrink a failing test, which rerun `generate` on other random values."""
        if test.choices is None:
            return []  # It did not come from `generate`, so there is no way to make a smaller legal input.
        return [
            ShrinkPass(self._lower_n),
            ShrinkPass(self._drop_counted_things),
            ShrinkPass(partial(self._change_choices, choices.without_long_spans)),
            ShrinkPass(partial(self._change_choices, choices.with_one_lowered)),
            ShrinkPass(partial(self._change_choices, choices.without_short_spans)),
            ShrinkPass(self._fresh_smaller_tests, is_last_resort=True),
        ]

    def _lower_n(self, test: TestCase) -> Iterator[Edit]:
        """Play the same choices back at each smaller n."""
        values = choices.values_of(test.choices or ())
        for n in self._smaller_sizes(test):
            yield partial(self._smaller_test, test, n, values.copy)

    def _drop_counted_things(self, test: TestCase) -> Iterator[Edit]:
        """Yield functions that each regenerate the test with a count lowered and the counted items removed.

        An example is an input with fewer queries.
        """
        fewest = self.problem.vertices[0]

        # n may count things too, so here it stands in front of the choices.
        def choices_used(n_and_values: list[int]) -> int | None:
            generated = capture(self._generate, fewest + n_and_values[0], 0, n_and_values[1:]).value
            return 1 + len(generated.choices) if generated else None

        n_and_values = [(test.size.n or fewest) - fewest, *choices.values_of(test.choices or ())]
        for count_index in range(min(_LIKELY_COUNTS, len(n_and_values))):
            for above_fewest, *values in choices.without_counted_things(
                n_and_values, count_index, choices_used
            ):
                yield partial(self._smaller_test, test, fewest + above_fewest, values.copy)

    def _change_choices(
        self, changes: Callable[[Sequence[Choice]], Iterator[choices.Values]], test: TestCase
    ) -> Iterator[Edit]:
        """Yield functions that each regenerate the test from one edit of its recorded random values.

        ``changes`` gives the edits. Some are also tried with n lowered by one.
        """
        assert test.choices is not None and test.size.n is not None
        for values in changes(test.choices):
            yield partial(self._smaller_test, test, test.size.n, values)
            # Choices that were made among n things may fit one fewer of them, once some are gone.
            if changes is not choices.with_one_lowered and test.size.n > self.problem.vertices[0]:
                yield partial(self._smaller_test, test, test.size.n - 1, values)

    def _fresh_smaller_tests(self, test: TestCase) -> Iterator[Edit]:
        """Yield functions that each generate a new random input, and return it if it is simpler than `test`.

        A new input may fail although no small change to the test does.
        """
        for n in self._smaller_sizes(test):
            for seed in range(_FRESH_TESTS_PER_SIZE):
                yield partial(self._smaller_test, test, n, None, seed)
        # A small n is cheap to try often, and may have much shorter inputs than this one.
        if test.size.n is not None and test.size.n in self.size_classes["small"]:
            for seed in range(_FRESH_TESTS_OF_SAME_SIZE):
                yield partial(self._smaller_test, test, test.size.n, None, seed)

    def _smaller_sizes(self, test: TestCase) -> list[int]:
        """Return the smallest values of n, and some that come ever closer to the test's."""
        fewest, current = self.problem.vertices[0], test.size.n or 0
        between = [(fewest + weight * current) // (weight + 1) for weight in (1, 3, 7)]
        sizes = {*range(fewest, fewest + _MAX_SMALL_SIZES), *between, current - 1}
        return sorted(n for n in sizes if fewest <= n < current)

    def _smaller_test(
        self, test: TestCase, n: int, make_values: choices.Values | None, seed: int = 0
    ) -> TestCase | None:
        """Generate a test of size n, and return it only if it is simpler than ``test``.

        The generator replays the random values from ``make_values`` if that is given, and otherwise uses
        the seed.
        """
        generated = self._generate(n, seed, make_values() if make_values else None)
        current = _Input(test.text, test.size.n or 0, test.choices or ())
        return self._test(generated) if _complexity(generated) < _complexity(current) else None

    def _generate(self, n: int, seed: int, given: Sequence[int] | None = None) -> _Input:
        """Generate one input of size n with the problem's `generate`, and record the random values it drew.

        The ``given`` values are replayed as its first random choices.
        """
        assert self.problem.generate
        random = choices.RecordingRandom(seed, given)
        text = self.problem.generate(random, n)
        if not isinstance(text, str) or not text.strip():
            raise InputError(
                f"the problem's generate must return the text of an input, not print it; it gave {text!r:.40}"
            )
        return _Input(text.removesuffix("\n") + "\n", n, tuple(random.recorded))

    def _test(self, generated: _Input) -> TestCase:
        instances = self._read(generated.text, generated.n)
        return TestCase(
            text=generated.text, instances=instances, size=Size(generated.n), choices=generated.choices
        )

    def _read_generated(self, text: str, n: int) -> tuple[Instance, ...]:
        """Parse a generated input into instances, or raise InputError if the problem's `read` fails."""
        reading = capture(input_test, self.problem, text, f"a generated input (n = {n})")
        if reading.error and not isinstance(reading.error, LimitError):
            raise InputError(
                f"the problem's read refuses what its generate gave: {reading.error}\n{text[:400]}"
            )
        return reading.unwrap().instances


def input_test(problem: Problem, text: str, where: str) -> TestCase:
    """Return the unsolved test for a whole input in the problem's own format."""
    text = text.removesuffix("\n") + "\n"
    instances = problem_text.read_instances(problem, text, where)
    located = tuple(replace_unchecked(instance, origin=Origin(where)) for instance in instances)
    return TestCase(text=text, instances=located, size=Size())


def _complexity(generated: _Input) -> tuple[object, ...]:
    """Return a key that every step of shrinking must lower, so that shrinking ends."""
    return len(generated.text), generated.n, len(generated.choices), choices.values_of(generated.choices)


def _element_count(test: TestCase) -> int:
    return sum(len(instance.nodes) + len(instance.edges) + len(instance.facts) for instance in test.instances)
