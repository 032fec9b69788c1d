"""The stages of a search: which tests there are, and which of them a pass needs.

Each stage has a random generator of its own, so the seed decides its tests whatever the other stages do.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, islice
from random import Random

from chase.crosscheck.generators.generator import CaseGenerator
from chase.crosscheck.long_games import LongGameSearch
from chase.crosscheck.stage import Chunk, Stage
from chase.crosscheck.testcase import MAX_TINY_VERTICES, TestCase
from chase.rules.ruleset import Rules

MIN_CASES = 1000  # A pass needs this many distinct cases, unless the generator cannot give that many.

_FIRST_CHUNK_SIZE = 4  # Chunks start small, so that a solver that fails at once is reported at once.
# For each size class: the tests in a chunk, the tests that are required, and how many must turn out legal.
_CHUNK_SIZES = {"small": 32, "medium": 8, "large": 2}
_REQUIRED_TESTS = {"small": 32, "medium": 16, "large": 4}
_MIN_LEGAL_TESTS = {"small": 100, "medium": 1, "large": 1}
_REQUIRED_CUSTOM_LIMIT_TESTS = 2
_MAX_REPEATS_AT_LIMITS = 10  # in a row, since each of these tests is slow to make
_MAX_REPEATS_PER_TEST = 10  # in one chunk


class StagePlanner:
    """Builds the stages for one generator, and keeps them from giving any test twice."""

    def __init__(self, generator: CaseGenerator, rules: Rules, seed: int) -> None:
        self._generator = generator
        self._rules = rules
        self._seed = seed
        self._seen: set[int] = set()

    def is_new(self, test: TestCase) -> bool:
        """Return whether this test is seen for the first time, and remember it."""
        key = hash(test.key)
        if key in self._seen:
            return False
        self._seen.add(key)
        return True

    def stages(self) -> list[Stage]:
        """Return the groups of tests to run (stages): tiny, random, at the size limits, and long games.

        A larger size waits for a smaller one, so that a bug shows up on a small input.
        """
        stages = [self._tiny_stage()]
        sized: list[Stage] = []
        for name, sizes in self._generator.size_classes.items():
            sized.append(self._random_stage(name, sizes, sized[-1] if sized else None))
        smallest = sized[0] if sized else None
        below_large = next((stage for stage in reversed(sized) if stage.name != "large"), smallest)

        known, searched = self._longest_known_stage(), self._long_game_search_stage()
        # The known graphs are the smallest with such long games. The known inputs of a problem with a
        # `generate` cannot be shrunk at all, so there the search goes first.
        first, second = (searched, known) if self._generator.problem.generate else (known, searched)
        first.waits_for, second.waits_for = smallest, first
        stages += [*sized, self._limits_stage(below_large), first, second]
        problem = self._generator.problem
        if problem.generate and not problem.deepest:
            stages.remove(known)
        return stages

    def _tiny_stage(self) -> Stage:
        """Return the group of tests (stage) that has every graph with very few vertices."""

        def chunks(sizes: Iterable[int], first_size: int) -> Iterator[Chunk]:
            tests = chain.from_iterable(map(self._generator.make_tiny, sizes))
            return _in_chunks(filter(self.is_new, tests), first_size, _CHUNK_SIZES["small"])

        return Stage(
            name="tiny",
            description=f"every graph of up to {MAX_TINY_VERTICES - 1} vertices",
            required=chunks(range(2, MAX_TINY_VERTICES), _FIRST_CHUNK_SIZE),
            optional=chunks([MAX_TINY_VERTICES], _CHUNK_SIZES["small"] // 2),
            is_cheap=True,
        )

    def _random_stage(self, name: str, sizes: range, smaller: Stage | None) -> Stage:
        """Return the group of tests (stage) that has random cases in one range of sizes."""
        generator, random = self._generator, self._random_for(name)
        required_count, chunk_size = _REQUIRED_TESTS[name], _CHUNK_SIZES[name]

        def size_of(number: int) -> int:
            """Return how many vertices the test at this index in the sequence should have."""
            if name == "large":
                # Every other round of the families is at the very largest size.
                is_largest = number // max(len(generator.families) - 1, 2) % 2 == 0
                return sizes[-1] if is_largest else random.choice(sizes)
            # Sizes grow by ratios, so most tests are cheap. The required ones climb through the whole class.
            share = number / (required_count - 1) if number < required_count else random.random()
            return min(int(sizes.start * (sizes.stop / sizes.start) ** share), sizes[-1])

        tests = generator.make_series(map(size_of, count()), random)
        required = filter(self.is_new, filter(None, islice(tests, required_count)))
        return Stage(
            name=name,
            description=f"random cases with n {describe_range(sizes)}",
            required=_in_chunks(required, min(_FIRST_CHUNK_SIZE, chunk_size), chunk_size),
            optional=self._until_exhausted(tests, chunk_size),
            min_legal_tests=_MIN_LEGAL_TESTS[name],
            waits_for=smaller,
            is_larger=True,
            is_cheap=name == "small",
        )

    def _limits_stage(self, smaller: Stage | None) -> Stage:
        """Return the group of tests (stage) that has the largest cases that the problem allows.

        It starts after the required tests of the stage ``smaller``.
        """
        problem = self._generator.problem
        tests = self._generator.make_at_limits(self._random_for("limits"))

        def required() -> Iterator[Chunk]:
            """Yield tests of the largest size until one has the most edges that the problem allows.

            The problem's later worst cases may be very slow.
            """
            for test in islice(tests, _REQUIRED_CUSTOM_LIMIT_TESTS if problem.generate else None):
                if self.is_new(test):
                    yield Chunk([test])
                if (test.size.m or -math.inf) >= problem.most_edges:
                    return

        return Stage(
            name="limits",
            description="cases at the problem's limits",
            required=required(),
            optional=self._until_exhausted(tests, 1, max_repeats=lambda distinct: _MAX_REPEATS_AT_LIMITS),
            waits_for=smaller,
            is_larger=True,
        )

    def _longest_known_stage(self) -> Stage:
        def chunks() -> Iterator[Chunk]:
            for test in filter(self.is_new, self._generator.make_longest_known()):
                yield Chunk([test])

        return Stage(name="longest known", description="the longest known games", required=chunks())

    def _long_game_search_stage(self) -> Stage:
        """Return the group of tests (stage) that is made by mutating cases to lengthen their games."""
        search = LongGameSearch(self._generator, self._rules, self._random_for("long games"), self.is_new)
        return Stage(
            name="long games",
            description="the search for long games",
            required=search.first_round(),
            optional=search.later_rounds(),
            is_endless=True,
        )

    def _until_exhausted(
        self,
        tests: Iterator[TestCase | None],
        chunk_size: int,
        max_repeats: Callable[[int], int] = lambda distinct: 200 + 20 * min(distinct, MIN_CASES),
    ) -> Iterator[Chunk]:
        """Yield the tests not seen before, in chunks, until too many in a row are repeated or illegal.

        ``max_repeats`` gives that limit. By default it grows with the number of distinct tests so far,
        because the last few of many take long to come up.
        """
        distinct = repeats = 0
        chunk: list[TestCase] = []
        for test in tests:
            if test and self.is_new(test):
                chunk.append(test)
                distinct, repeats = distinct + 1, 0
            else:
                repeats += 1
            if repeats >= max_repeats(distinct):
                break
            # A run of repeats also ends a chunk, so that the other stages get their share of the time.
            if len(chunk) == chunk_size or (repeats and repeats % (_MAX_REPEATS_PER_TEST * chunk_size) == 0):
                yield Chunk(chunk)
                chunk = []
        if chunk:
            yield Chunk(chunk)

    def _random_for(self, stage: str) -> Random:
        return Random(f"{self._seed} {stage}")


def describe_range(sizes: range) -> str:
    """Return the words that follow "n" for these sizes."""
    return f"= {sizes[0]:,}" if len(sizes) == 1 else f"from {sizes[0]:,} to {sizes[-1]:,}"


def _in_chunks(tests: Iterator[TestCase], first_size: int, max_size: int) -> Iterator[Chunk]:
    """Yield the tests in chunks that double in size."""
    size = first_size
    while chunk := list(islice(tests, size)):
        yield Chunk(chunk)
        size = min(2 * size, max_size)
