"""The search for long games: change a test a little, and keep it if its longest win is no shorter.

Random tests have short games, so without this search a solver that stops after some number of rounds would
pass. The lengths come from the rules' own moves. They only choose tests; clingo still gives every answer.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import islice
from random import Random

from chase.crosscheck.generators.generator import CaseGenerator
from chase.crosscheck.jobs import is_solved_in_groups
from chase.crosscheck.queries import GameLengths
from chase.crosscheck.stage import Chunk
from chase.crosscheck.testcase import TestCase
from chase.rules.ruleset import Rules
from chase.terms import PLAYERS, Player

_MIN_GENERATIONS_PER_ROUND = 12
_MAX_GENERATIONS_PER_ROUND = 80
_MAX_STALLED_GENERATIONS = 10  # Most hills are low, and a fresh start finds a higher one sooner.
_PARENTS = 8
_TESTS_PER_ROUND = 3  # for each player
_MAX_POSITIONS = 2000  # in one test
# The size of a population follows from an estimate of its cost in milliseconds, and never from the clock.
_GENERATION_COST = 100
_MIN_POPULATION = 2
_MAX_POPULATION = 64

_Measured = list[tuple[TestCase, GameLengths]]


class HillClimber:
    """Looks for ever longer wins of one player. It starts afresh when it stops making progress."""

    def __init__(self, generator: CaseGenerator, random: Random, n: int, winner: Player) -> None:
        self._generator = generator
        self._random = random
        self._n = n
        self._winner = winner
        self._seen: set[int] = set()
        self._parents: list[tuple[int, TestCase]] = []  # with their plies, the longest first
        self._stalled_generations = 0
        self._best: list[tuple[int, TestCase]] = []  # from the highest hill since the last `take_best`

    def propose(self, count: int) -> list[TestCase]:
        """Return up to ``count`` untried tests, made by slightly changing those with the longest games.

        If no tests are kept from earlier generations, the new ones are made from scratch.
        """
        population = []
        for _ in range(4 * count):
            if self._parents:
                test = self._generator.mutate(self._random.choice(self._parents)[1], self._random)
            else:
                test = self._generator.make_for_mutation(self._n, self._random)
            if test and hash(test.key) not in self._seen:
                self._seen.add(hash(test.key))
                population.append(test)
            if len(population) == count:
                break
        return population

    def select(self, measured: _Measured) -> None:
        """Keep the tests in which the chosen player takes longest to win, as parents of the next generation.

        They are picked from ``measured`` and the current parents. If the wins stop getting longer, all
        parents are dropped, so that the search starts afresh.
        """
        height = self._parents[0][0] if self._parents else -1
        children = [(lengths.longest_wins[self._winner], test) for test, lengths in measured]
        # Of two equals the newer goes first, so that the climb drifts along a plateau.
        self._parents = sorted(children + self._parents, key=lambda entry: -entry[0])[:_PARENTS]
        if not self._parents:
            return
        if not self._best or self._parents[0][0] >= self._best[0][0]:
            self._best = self._parents
        self._stalled_generations = 0 if self._parents[0][0] > height else self._stalled_generations + 1
        if self._stalled_generations >= _MAX_STALLED_GENERATIONS:
            self._parents, self._stalled_generations = [], 0

    def is_near_common_cap(self) -> bool:
        """Return whether the longest win found takes between 1.5n and 2n single moves, on n vertices.

        2n is the commonest cap on moves in wrong programs, so a win near it is worth a longer climb.
        """
        if not self._best or not self._best[0][1].graph:
            return False
        return 1.5 * self._n <= self._best[0][0] <= 2 * self._n

    def take_best(self) -> list[TestCase]:
        """Return the tests with the longest wins since the last call."""
        best, self._best = self._best, []
        return [test for plies, test in best[:_TESTS_PER_ROUND] if plies]


class LongGameSearch:
    """Climbs once for each player, because a cap on rounds may spoil the wins of only one of them."""

    def __init__(
        self, generator: CaseGenerator, rules: Rules, random: Random, is_new: Callable[[TestCase], bool]
    ) -> None:
        self._generator = generator
        self._rules = rules
        self._random = random
        self._is_new = is_new
        self._n = 0
        self._climbers: list[HillClimber] = []
        self._population = _PARENTS

    def first_round(self) -> Iterator[Chunk]:
        """Yield the chunks of one round, at a size that is quick to measure."""
        if self._generator.long_game_sizes:
            self._n = self._generator.long_game_sizes.start
            yield from self._raise_size(only_if_grouped=True)
            yield from self._round()

    def later_rounds(self) -> Iterator[Chunk]:
        """Yield chunks for ever, at the largest size that can be afforded."""
        if self._generator.long_game_sizes:
            yield from self._raise_size(only_if_grouped=False)
            while True:
                yield from self._round()

    def _raise_size(self, only_if_grouped: bool) -> Iterator[Chunk]:
        """Increase the number of vertices while the tests stay cheap, and restart the search there.

        Each step adds a quarter.
        """
        n, most = self._n, self._generator.long_game_sizes[-1]
        while n < most:
            larger = min(n + 1 + n // 4, most)
            sample = [self._generator.make_for_mutation(larger, self._random) for _ in range(3)]
            tests = [test for test in sample if test]
            if only_if_grouped and not self._rules.is_by_moves and not all(map(self._is_grouped, tests)):
                break
            measured = yield from self._measure(tests)
            positions = sum(lengths.positions for _, lengths in measured)
            if not measured or positions > _MAX_POSITIONS * len(measured):
                break
            n = larger
        if n != self._n or not self._climbers:
            self._n, self._population = n, _PARENTS
            self._climbers = [HillClimber(self._generator, self._random, n, winner) for winner in PLAYERS]

    def _round(self) -> Iterator[Chunk]:
        """Change tests repeatedly to make their games longer, and finally yield the best new ones.

        Each generation of candidates is yielded on the way, so that the caller measures its games.
        """
        climbers = self._climbers
        for generation in range(_MAX_GENERATIONS_PER_ROUND):
            if generation >= _MIN_GENERATIONS_PER_ROUND:
                climbers = [climber for climber in climbers if climber.is_near_common_cap()]
            if not climbers:
                break
            populations = [climber.propose(self._population) for climber in climbers]
            measured = yield from self._measure([test for population in populations for test in population])
            for climber, population in zip(climbers, populations, strict=True):
                climber.select([(test, lengths) for test, lengths in measured if test in population])
            if measured:
                mean_cost = sum(self._cost(test, lengths) for test, lengths in measured) / len(measured)
                self._population = max(
                    _MIN_POPULATION, min(_MAX_POPULATION, int(_GENERATION_COST / mean_cost))
                )
        best = [test for climber in self._climbers for test in climber.take_best()]
        yield Chunk(list(filter(self._is_new, best)))

    def _measure(self, tests: list[TestCase]) -> Generator[Chunk, None, _Measured]:
        """Yield the tests for the caller to measure, and then return each paired with its game lengths.

        The caller is the scheduler. A test that it did not measure is left out.
        """
        by_instance: list[GameLengths | None] = []
        yield Chunk(tests, by_instance.extend)
        remaining, measured = iter(by_instance), []
        for test in tests:
            parts = [lengths for lengths in islice(remaining, len(test.instances)) if lengths]
            if parts:
                longest = {player: max(part.longest_wins[player] for part in parts) for player in PLAYERS}
                measured.append((test, GameLengths(sum(part.positions for part in parts), longest)))
        return measured

    def _is_grouped(self, test: TestCase) -> bool:
        return all(is_solved_in_groups(instance, self._rules) for instance in test.instances)

    def _cost(self, test: TestCase, lengths: GameLengths) -> float:
        """Estimate the milliseconds that it takes to measure a test."""
        setup = 1.5 if self._is_grouped(test) else 15
        per_position = 0.5 if self._rules.is_by_moves else 0.005
        edges = sum(len(instance.edges) for instance in test.instances)
        return setup * len(test.instances) + per_position * lengths.positions + edges / 100
