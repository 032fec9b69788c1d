"""Guess at the bug behind a failure. Each guess is made only after an experiment supports it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import NamedTuple

from chase.crosscheck import problem_text
from chase.crosscheck.budget import Budget
from chase.crosscheck.generators.generator import CaseGenerator
from chase.crosscheck.oracle import Oracle
from chase.crosscheck.solver.subject import SolverSubject
from chase.crosscheck.subject import FailedRun
from chase.crosscheck.testcase import MAX_SMALL_VERTICES, TestCase
from chase.errors import capture
from chase.instance import Instance, replace_unchecked
from chase.options import Options
from chase.rules import catalogue
from chase.terms import natural_order
from chase.text import read_text

_STEP_SECONDS = 8  # to solve the probes, to run them, or to try the variants on them
_MIN_WRONG_ANSWERS = 3
_MIN_RIGHT_ANSWERS = 100
_TINY_PROBES = 33
_SMALL_PROBES = 30


class _Probe(NamedTuple):
    """A further test, with the answers that the solver gave on it."""

    test: TestCase
    actual: list[str]

    @property
    def is_wrong(self) -> bool:
        return self.actual != self.test.answers

    @property
    def vertices(self) -> int:
        return len(self.test.instances[0].nodes)


@dataclass(frozen=True, kw_only=True)
class Diagnoser:
    """Runs experiments on a solver that has failed."""

    subject: SolverSubject
    generator: CaseGenerator
    oracle: Oracle
    budget: Budget
    original: FailedRun  # before shrinking
    shrunk: FailedRun
    plies: int | None  # of the game that the solver got wrong in the shrunk run

    def diagnose(self) -> str | None:
        """Return a sentence or two on the likely bug, or None if no experiment supports a guess."""
        tests = self.shrunk.tests
        if self.shrunk.kind == "time-out":
            return None  # Each experiment would take the whole time limit.
        if not self.subject.run(tests):
            return "It does not fail every time: look for uninitialised memory, randomness or a race."
        if len(tests) > 1:
            return self._blame_leftover_state()
        (test,) = tests
        if not test.graph:
            return self._blame_size(test)

        # An error or a warning in an experiment does not concern the user.
        if diagnosis := capture(self._blame_edge_order, test.graph).value:
            return diagnosis
        probes: list[_Probe] = []
        if self.shrunk.kind == "wrong answer" and not self.oracle.problem.needs_openings:
            probes = capture(self._run_probes).value or []
        vertices = len(test.graph.nodes)
        if diagnosis := _blame_depth(probes, vertices) or self._blame_variant(probes):
            return diagnosis
        if any(probe.is_wrong and probe.vertices < vertices for probe in probes):
            return None
        return self._blame_size(test)

    def _blame_leftover_state(self) -> str | None:
        """Return a diagnosis if the program under test passes each test of the failed run on its own."""
        if any(self.subject.run([test]) for test in self.shrunk.tests):
            return None
        return (
            "It is right on each of these cases alone, but not on one after another: "
            "look for state left over between cases."
        )

    def _blame_edge_order(self, graph: Instance) -> str | None:
        """Return a diagnosis if the program under test passes once the graph's edges are sorted."""
        edges = sorted(graph.edges, key=lambda edge: tuple(map(natural_order, edge)))
        test = problem_text.graph_test(self.oracle.problem, replace_unchecked(graph, edges=tuple(edges)))
        if test.text == self.shrunk.tests[0].text or self.subject.run(self.oracle.solve_all([test])):
            return None
        return (
            "It passes when the same edges are sorted, so keep their order if you retype the case. "
            "Look for a search that remembers a value found while a cycle was still open, "
            "or for code that counts on sorted input."
        )

    def _blame_size(self, test: TestCase) -> str | None:
        """Return a diagnosis if the failing test stays large when shrunk, and many smaller ones passed."""
        n, m = test.size
        if n is None or m is None:
            return None  # The n that a problem's `generate` got says little about the size of what it gave.
        if (self.plies or 0) > self.subject.longest_passed_game:
            return None  # The case may be large only because so long a game needs the room.
        passed = self.subject.passed_sizes
        if m > max(4 * n, 100):
            count, smaller = m, f"fewer than {m:,} edges"
            passed_count = sum((size.m or 0) < m for size in passed)
        else:
            count, smaller = n, f"fewer than {n:,} vertices"
            passed_count = sum((size.n or 0) < n for size in passed)
        if count <= MAX_SMALL_VERTICES or passed_count < _MIN_RIGHT_ANSWERS:
            return None
        return (
            f"It fails only beyond a certain size: right on all {passed_count:,} cases tried with {smaller}. "
            "Look for an array, a bit mask or an integer type that is too small."
        )

    def _run_probes(self) -> list[_Probe]:
        """Run the program under test on extra tests, and return each test with the program's answers.

        Return nothing if it fails on them in another way, as by a crash.
        """
        deadline = self.budget.deadline_after(_STEP_SECONDS)
        tests = replace(self.oracle, each_length=True).solve_all(self._tests_on_failing_graphs(), deadline)
        tests += self.oracle.solve_all(self._small_tests(), deadline)

        deadline = self.budget.deadline_after(_STEP_SECONDS)
        probes: list[_Probe] = []
        for run_tests in self.subject.divide_into_runs(tests):
            failure = self.subject.run(run_tests, deadline)
            if failure and failure.kind != "wrong answer":
                return []
            actual = [test.answers for test in run_tests]
            for wrong in failure.wrong_answers if failure else ():
                actual[wrong.test][wrong.answer] = wrong.actual
            probes += map(_Probe, run_tests, actual)
        return probes

    def _tests_on_failing_graphs(self) -> list[TestCase]:
        """Return tests on the graphs that the program got wrong, with their starts left open if possible.

        The first graph is also repeated with its edges shuffled.
        """
        problem = self.oracle.problem
        # Shrinking stops just past a cap on rounds, so most starts beyond it are on the original graph.
        failing = [failure.tests[failure.wrong_tests[0]] for failure in (self.shrunk, self.original)]
        graphs = list(dict.fromkeys(test.graph for test in failing if test.graph))
        # A graph may have a single start past a cap. In other orders, that shows whether depth is the cause.
        random, edges = Random(0), graphs[0].edges
        for _ in range(_MIN_WRONG_ANSWERS - 1):
            graphs.append(replace_unchecked(graphs[0], edges=tuple(random.sample(edges, len(edges)))))
        if not problem_text.has_starts_in_text(problem):
            return [problem_text.graph_test(problem, graph) for graph in graphs]
        return [
            problem_text.startless_test(problem, graph, None, frozenset(problem.violations(graph)))
            for graph in graphs
        ]

    def _small_tests(self) -> list[TestCase]:
        """Return some tests with two or three vertices, and some small random ones of various kinds."""
        tests: list[TestCase | None] = list(islice(self.generator.make_tiny(2), 0, None, 2))
        tests += islice(self.generator.make_tiny(3), 0, 2 * _TINY_PROBES, 2)
        if sizes := self.generator.size_classes.get("small"):
            random = Random(0)
            tests += [self.generator.make(random.choice(sizes), random, i) for i in range(_SMALL_PROBES)]
        return [test for test in tests if test]

    def _blame_variant(self, probes: Sequence[_Probe]) -> str | None:
        """Return a diagnosis if adding or removing one variant gives all the tested program's answers."""
        cheapest_first = sorted(probes, key=lambda probe: probe.test.work)
        wrong = [probe for probe in cheapest_first if probe.is_wrong]
        if not wrong or sum(len(probe.actual) for probe in probes) < _MIN_RIGHT_ANSWERS:
            return None
        # The first two groups are quick to solve, and rule out most variants.
        small_wrong = [probe for probe in wrong if probe.vertices <= MAX_SMALL_VERTICES]
        groups = [small_wrong[:2], cheapest_first[:30], cheapest_first[30:300], cheapest_first[300:]]
        session, deadline = self.oracle.session, self.budget.deadline_after(_STEP_SECONDS)

        def reproduces_tested_answers(options: Options) -> bool:
            """Return whether chase, with ``options``, answers each extra test as the tested program did."""
            rules = session.load_rules(options).with_applicable_settings()
            oracle = replace(self.oracle, rules=rules, max_seconds=_STEP_SECONDS)
            for group in groups:
                outcomes = oracle.outcomes([probe.test.instances[0] for probe in group], deadline)
                if outcomes != [probe.actual for probe in group]:
                    return False
            return True

        for description, options in _nearby_options(session.options):
            if capture(reproduces_tested_answers, options).value:
                return f"On all {len(probes)} cases tried, it answers exactly as chase does {description}"
        return None


def _nearby_options(options: Options) -> Iterator[tuple[str, Options]]:
    """Yield the options with one variant removed or one shipped variant added, each with a description."""
    for variant in options.variants:
        others = [other for other in options.variants if other != variant]
        yield f"without --variant {variant}.", replace(options, variants=others)
    for name, path in catalogue.shipped_files("variants").items():
        if name not in options.variants:
            description = f"with --variant {name}: {catalogue.parse_header(read_text(path)).description}"
            yield description, replace(options, variants=[*options.variants, name])


def _blame_depth(probes: Sequence[_Probe], vertices: int) -> str | None:
    """Return a diagnosis if the program under test is right on short wins, and wrong on all longer ones.

    A cap on rounds may grow with n, so each size has its own threshold, which no smaller graph exceeds.
    """
    wrong_plies = defaultdict[int, list[int]](list)  # by the number of vertices
    missed_answers = set()
    for probe in probes:
        for start, expected, actual in zip(probe.test.starts, probe.test.answers, probe.actual, strict=True):
            if actual != expected:
                if start.plies is None:
                    return None  # A cap on rounds would not spoil a draw.
                wrong_plies[probe.vertices].append(start.plies)
                missed_answers.add(expected)
    if sum(map(len, wrong_plies.values())) < _MIN_WRONG_ANSWERS:
        return None

    right_plies = defaultdict[int, list[int]](list)
    for probe in probes:
        for start, expected, actual in zip(probe.test.starts, probe.test.answers, probe.actual, strict=True):
            if actual == expected and expected in missed_answers and start.plies is not None:
                right_plies[probe.vertices].append(start.plies)

    longest_right = 0
    for size in sorted({*right_plies, *wrong_plies}):
        longest_right = max([longest_right, *right_plies[size]])
        if any(plies <= longest_right for plies in wrong_plies[size]):
            return None
    if not right_plies[vertices] or not wrong_plies[vertices]:
        return None
    return (
        f"It is wrong only beyond a certain depth: on {vertices} vertices, right on wins of up to "
        f"{max(right_plies[vertices]):,} plies and wrong from {min(wrong_plies[vertices]):,}. "
        "Look for a cap on rounds."
    )
