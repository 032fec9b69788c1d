"""A second rule set as the subject of a search. It fails a test by giving another answer than the first."""

import math
from collections.abc import Sequence
from dataclasses import replace

from chase.crosscheck import problem_text
from chase.crosscheck.interruption import until_out_of_time
from chase.crosscheck.oracle import Oracle
from chase.crosscheck.subject import BatchResult, FailedRun, WrongAnswer
from chase.crosscheck.testcase import MAX_TINY_VERTICES, TestCase
from chase.errors import LimitError, Outcome, capture
from chase.finding.target import Target
from chase.instance import Instance, copy_for_worker
from chase.rules import conditions


class RuleSetSubject:
    """See Subject for the public methods. A test whose graph does not meet the conditions is not tried."""

    can_join = True

    def __init__(self, first: Oracle, target: Target, may_skip: bool) -> None:
        """``first`` has the target's first rules. ``may_skip`` allows skipping a test that is too costly."""
        self._first = replace(first, with_plies=False)
        self.second = replace(self._first, rules=target.rule_sets[1])
        self._conditions = target.conditions
        self._may_skip = may_skip
        self._skipped = 0  # in the current batch
        self._last_graph: tuple[Instance, bool] | None = None  # and whether it meets the conditions
        problem = first.problem
        # Where one solve gives the values of all starts, it costs little to compare them all.
        self._compares_every_start = (
            not problem.generate
            and not problem.starts
            and not first.with_text
            and all(problem.written_starts)
            and not any(rules.reads_starts or rules.is_by_moves for rules in target.rule_sets)
        )

    def try_batch(self, tests: Sequence[TestCase], deadline: float) -> BatchResult:
        """Compare the rule sets, and return the tests tried and a failure for the smallest that differs."""
        self._skipped = 0
        with until_out_of_time():
            eligible = [test for test in tests if self._meets_conditions(test, deadline)]
            tried, differing = self._compare(eligible, deadline)
            failure = None
            if differing:
                failure = self.run([min(differing, key=lambda test: test.work)], math.inf)
            return BatchResult(tried, failure, skipped=self._skipped)
        return BatchResult([], is_cut_short=True)

    def run(self, tests: Sequence[TestCase], deadline: float, hurry: bool = False) -> FailedRun | None:
        """Solve the tests under the second rule set, and return a FailedRun if an answer differs."""
        indices = [index for index, test in enumerate(tests) if self._meets_conditions(test, deadline)]
        outcomes = self.second.solve([tests[index] for index in indices], deadline)
        wrong_answers = []
        for index, outcome in zip(indices, outcomes, strict=True):
            for other in self._unwrap(tests[index], outcome):
                pairs = enumerate(zip(tests[index].expected, other.expected, strict=True))
                wrong_answers += [
                    WrongAnswer(index, instance_index, 0, "\n".join(second.answers))
                    for instance_index, (first, second) in pairs
                    if first.answers != second.answers
                ]
        return FailedRun(tests, "wrong answer", wrong_answers=wrong_answers) if wrong_answers else None

    def _compare(self, tests: Sequence[TestCase], deadline: float) -> tuple[list[TestCase], list[TestCase]]:
        """Return the tests that both rule sets could solve, and tests on which they differ."""
        tests_by_graph: dict[Instance, list[TestCase]] = {}
        single_tests = []
        for test in tests:
            # A tiny graph already has a test for each start, and some of those have teams or no starts.
            if self._compares_every_start and test.graph and len(test.graph.nodes) > MAX_TINY_VERTICES:
                tests_by_graph.setdefault(test.graph.starting_at(None, None), []).append(test)
            else:
                single_tests.append(test)

        tried, differing = self._compare_every_start(tests_by_graph, deadline)
        for test, outcome in zip(single_tests, self.second.solve(single_tests, deadline), strict=True):
            for other in self._unwrap(test, outcome):
                tried.append(test)
                if other.answers != test.answers:
                    differing.append(test)
        return tried, differing

    def _compare_every_start(
        self, tests_by_graph: dict[Instance, list[TestCase]], deadline: float
    ) -> tuple[list[TestCase], list[TestCase]]:
        """Return the tests tried and tests on which the rule sets differ, over all starts of each graph."""
        startless = [
            problem_text.startless_test(self._first.problem, graph, None, tests[0].relaxed_constraints)
            for graph, tests in tests_by_graph.items()
        ]
        first_outcomes, second_outcomes = (
            replace(oracle, every_start_up_to=math.inf).solve(startless, deadline)
            for oracle in (self._first, self.second)
        )
        tried, differing = [], []
        for tests, first, second in zip(
            tests_by_graph.values(), first_outcomes, second_outcomes, strict=True
        ):
            second_answers = {_starts_of(test): test.answers for test in self._unwrap(tests[0], second)}
            first_tests = self._unwrap(tests[0], first)
            if first_tests:
                tried += [test for test in tests if _starts_of(test) in second_answers]
            for test in first_tests:
                if second_answers.get(_starts_of(test), test.answers) != test.answers:
                    differing.append(test)
        return tried, differing

    def _unwrap(self, test: TestCase, outcome: Outcome[list[TestCase]]) -> list[TestCase]:
        """Return the solved tests, or none if the rules forbid the starts or the test is too costly."""
        if outcome.code == "illegal start" or self._skip_if_too_costly(test, outcome.error):
            return []
        return self._first.session.unwrap(outcome)

    def _skip_if_too_costly(self, test: TestCase, error: Exception | None) -> bool:
        """Return whether the test is to be skipped for exceeding a limit, and if so count it as skipped."""
        if not isinstance(error, LimitError) or error.code == "out of time":
            return False
        if not self._may_skip or test.is_tiny:
            return False
        self._skipped += 1
        return True

    def _meets_conditions(self, test: TestCase, deadline: float) -> bool:
        """Return whether the test's graph meets the --where conditions."""
        if not self._conditions:
            return True
        graph = copy_for_worker(test.instances[0].starting_at(None, None))
        # The tests for different starts on one graph follow each other.
        if self._last_graph is None or self._last_graph[0] != graph:
            outcome = capture(
                self._first.session.pool.call,
                conditions.are_met,
                self._conditions,
                graph,
                where=graph.origin.where,
                seconds=self._first.seconds_per_job,
                until=deadline,
            )
            is_skipped = self._skip_if_too_costly(test, outcome.error)
            self._last_graph = graph, not is_skipped and bool(outcome.unwrap())
        return self._last_graph[1]


def _starts_of(test: TestCase) -> tuple[object, object]:
    return test.instances[0].bob, test.instances[0].alice
