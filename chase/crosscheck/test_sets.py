"""Make a test set: draw tests from each stage of the search, and divide them into files."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice, zip_longest
from random import Random
from typing import NamedTuple

from chase.crosscheck import preconditions, problem_text
from chase.crosscheck.budget import Budget
from chase.crosscheck.generators.factory import generator_for, with_required_vertices
from chase.crosscheck.oracle import Oracle
from chase.crosscheck.plan import describe_range
from chase.crosscheck.scheduler import Scheduler
from chase.crosscheck.testcase import MAX_TINY_VERTICES, TestCase
from chase.errors import warn
from chase.session import Session

SAMPLE = "sample"

_MAX_CASES_PER_FILE = 100
_MAX_FILES_PER_GROUP = 4  # if a file holds only one test
_MAX_SAMPLE_VERTICES = 6
# How many chunks each stage runs beyond those that a pass needs. The limits go first, so that no other
# stage takes their tests.
_EXTRA_CHUNKS = {"limits": 10, "tiny": 100, "small": 2, "medium": 2, "large": 14}


class TestFile(NamedTuple):
    """The contents of one .in file."""

    group: str  # a word for the file's name
    purpose: str
    tests: list[TestCase]


class TestSetBuilder:
    """Builds the test set of a session's problem and rules. The seed alone decides the files."""

    def __init__(self, session: Session, seed: int) -> None:
        self.problem = with_required_vertices(session.problem, session.rules)
        self.generator = generator_for(self.problem)
        oracle = Oracle(session, self.problem, session.rules)
        preconditions.validate_generator(self.generator, oracle, math.inf)
        self._scheduler = Scheduler(self.generator, oracle, Budget(seed=seed, count=1))
        self._random = Random(seed)
        self._fillers: list[TestCase] = []  # the smallest tests, which even up the answers in each file

    def files(self, with_sample: bool) -> Iterator[TestFile]:
        """Yield the files of the test set, roughly from the smallest tests to the largest.

        With ``with_sample``, the sample comes last.
        """
        at_limits = self._draw("limits")
        tiny, small = self._draw("tiny"), self._draw("small")
        self._fillers = tiny or small
        purpose = f"Graphs of up to {MAX_TINY_VERTICES} vertices, for mistakes in the rules themselves"
        yield from self._group("tiny", purpose, self._most_telling_starts(tiny))
        yield from self._random_groups("small", small)
        yield from self._random_groups("medium", self._draw("medium"))
        yield from self._random_groups("large", self._draw("large"))
        longest = self._draw("longest known") + self._draw("long games")
        yield from self._group("deep", "Very long games, against a cap on rounds", longest)
        if self.problem.generate:
            yield from self._group("limits", f"Full inputs with n = {self.problem.vertices[1]:,}", at_limits)
        else:
            for test in at_limits:
                yield from self._group("limits", f"A worst case at the problem's limits: {test.size}", [test])
        if with_sample:
            purpose = "Small enough to follow by hand, and shows the form of the answers"
            yield from self._group(SAMPLE, purpose, self._sample(tiny + small))

    def _draw(self, stage_name: str) -> list[TestCase]:
        """Return the solved tests of a stage, or none if the problem has no such stage."""
        for stage in self._scheduler.stages:
            if stage.name == stage_name:
                return list(self._scheduler.draw_from(stage, _EXTRA_CHUNKS.get(stage_name, 0)))
        return []

    def _random_groups(self, size_class: str, tests: list[TestCase]) -> Iterator[TestFile]:
        """Yield the test files that hold the random cases in one range of sizes.

        Large graphs get files for each family.
        """
        if not tests:
            return
        sizes = describe_range(self.generator.size_classes[size_class])
        if size_class != "large" or self.problem.generate:
            yield from self._group(size_class, f"Random cases with n {sizes}", tests)
            return
        for family in self.generator.families:
            members = [test for test in tests if test.family == family]
            name = f"large-{family.replace(' ', '-')}"
            yield from self._group(name, f"The family {family!r} with n {sizes}", members)

    def _group(self, name: str, purpose: str, tests: list[TestCase]) -> Iterator[TestFile]:
        """Divide the tests into files, and yield those files.

        If the problem allows only one test in a file, just the few tests that `_best_few` picks are kept.
        """
        if not problem_text.can_join(self.problem):
            for test in self._best_few(tests):
                yield TestFile(name, purpose, [test])
        elif name == SAMPLE:
            if tests:
                yield TestFile(name, purpose, tests)
        else:
            # Dealing the tests out by answer gives each file its share of all, and room to even them up.
            by_answer = sorted(tests, key=self._outcome_of)
            commonest = max(Counter(map(self._outcome_of, tests)).values(), default=0)
            file_count = math.ceil(commonest / (_MAX_CASES_PER_FILE // len(self.problem.outcomes)))
            for first in range(file_count):
                yield TestFile(name, purpose, self._balanced(by_answer[first::file_count]))

    def _best_few(self, tests: Sequence[TestCase]) -> list[TestCase]:
        """Return a few tests with the longest games, chosen so that their game results vary."""
        by_outcomes = defaultdict[frozenset[str], list[TestCase]](list)
        for test in sorted(tests, key=lambda test: (test.longest_game, test.work), reverse=True):
            by_outcomes[frozenset(self.problem.outcome(start.result) for start in test.starts)].append(test)
        most_varied_first = [by_outcomes[key] for key in sorted(by_outcomes, key=len, reverse=True)]
        in_turns = filter(None, chain.from_iterable(zip_longest(*most_varied_first)))
        return list(islice(in_turns, _MAX_FILES_PER_GROUP))

    def _balanced(self, tests: list[TestCase]) -> list[TestCase]:
        """Return the tests shuffled, with small ones added so that all answers are about equally common."""
        problem, random = self.problem, self._random
        counts = Counter(map(self._outcome_of, tests))
        target = min(max(counts.values()) + 1, _MAX_CASES_PER_FILE // len(problem.outcomes))
        balanced = list(tests)
        for outcome in problem.outcomes.values():
            fillers = [test for test in self._fillers if self._outcome_of(test) == outcome]
            if not fillers and not problem.needs_winners:
                warn(f"no tiny case is a {outcome} under these rules, so the verdicts may be out of balance")
            balanced += islice(cycle(random.sample(fillers, len(fillers))), max(0, target - counts[outcome]))
        return random.sample(balanced, len(balanced))

    def _most_telling_starts(self, tiny: Sequence[TestCase]) -> list[TestCase]:
        """Return, for each tiny graph and game result, the test whose starts give the longest game.

        The largest of these graphs also keep a draw.
        """
        kept: dict[object, TestCase] = {}
        shuffled = self._random.sample(tiny, len(tiny))
        for test in sorted(shuffled, key=lambda test: test.longest_game):
            graph = test.instances[0].starting_at(None, None)
            kept[graph, self._outcome_of(test)] = test
            if len(graph.nodes) == MAX_TINY_VERTICES and all(start.plies is None for start in test.starts):
                kept[graph, None] = test
        return list(dict.fromkeys(kept.values()))

    def _sample(self, tests: Sequence[TestCase]) -> list[TestCase]:
        """Return one small test for each game result, to serve as the problem's sample.

        Graphs with about four edges and a game of about three moves are preferred.
        """

        def awkwardness(test: TestCase) -> tuple[int, ...]:
            n, m = test.size
            if m is None:
                return n or 0, len(test.text)
            return (n or 0) > _MAX_SAMPLE_VERTICES, abs((test.longest_game or 3) - 3), abs(m - 4)

        best: dict[str, TestCase] = {}
        for test in sorted(tests, key=awkwardness):
            best.setdefault(self._outcome_of(test), test)
        return list(best.values())

    def _outcome_of(self, test: TestCase) -> str:
        """Return how the test's first game ends, or an empty string if it asks about none."""
        return self.problem.outcome(test.starts[0].result) if test.starts else ""
