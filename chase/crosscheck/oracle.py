"""The right answers to tests, which all come from clingo."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from chase.answering import format_answers, query_for, select_asked_values
from chase.crosscheck import problem_text
from chase.crosscheck.jobs import QueryJobs
from chase.crosscheck.queries import GameLengths, LengthQuery, PickedStart, StartQuery, ValueQuery
from chase.crosscheck.testcase import MAX_TINY_VERTICES, Expected, StartValue, TestCase
from chase.errors import Outcome, capture
from chase.instance import Instance, replace_unchecked
from chase.problems.problem import Problem
from chase.rules.ruleset import Rules
from chase.rules.validation import vertices_named_by_rules
from chase.session import Session
from chase.solving.queries import Query
from chase.terms import Vertex, parse_vertex


def named_vertices(rules: Rules) -> frozenset[Vertex]:
    """Return the vertices that the rules mention by name or number."""
    parsed = (capture(parse_vertex, text).value for text in vertices_named_by_rules(rules))
    return frozenset(vertex for vertex in parsed if vertex is not None)


@dataclass(frozen=True)
class Oracle:
    """Solves tests under one rule set. Use dataclasses.replace for one with other settings."""

    session: Session
    problem: Problem
    rules: Rules
    max_seconds: float = math.inf  # for one instance; the session's limit holds as well
    with_plies: bool = True
    with_text: bool = True  # whether to write the text of a test whose starts were picked here
    every_start_up_to: float = MAX_TINY_VERTICES  # On larger graphs, only the hardest starts become tests.
    each_length: bool = False  # whether to pick a game of each length in place of the hardest starts

    @property
    def seconds_per_job(self) -> float:
        return min(self.max_seconds, self.session.options.timeout)

    def start_solving(self, tests: Sequence[TestCase]) -> "PendingSolutions":
        """Hand the tests to the workers, and return at once."""
        graphs = [test.instances[0] for test in tests if test.needs_starts]
        instances = [instance for test in tests if not test.needs_starts for instance in test.instances]
        picking = self._submit(self._query_for_picking_starts(tests), graphs) if graphs else None
        return PendingSolutions(self, tests, picking, self._submit(self._value_query(), instances))

    def solve(self, tests: Sequence[TestCase], deadline: float = math.inf) -> list[Outcome[list[TestCase]]]:
        """Return each test's error, or its solved tests: one, or one for each picked pair of starts."""
        return self.start_solving(tests).solved_tests(deadline)

    def solve_all(self, tests: Sequence[TestCase], deadline: float = math.inf) -> list[TestCase]:
        """Return all of the solved tests in one list, or raise the first error."""
        return [test for outcome in self.solve(tests, deadline) for test in self.session.unwrap(outcome)]

    def outcomes(self, instances: Sequence[Instance], deadline: float = math.inf) -> list[list[str]]:
        """Return, for each instance, the problem's word for how each game that it asks about ends.

        This does not call the problem's `output`.
        """
        query = replace(self._value_query(), with_plies=False)
        outcomes = []
        for instance, values in zip(instances, self._submit(query, instances).wait(deadline), strict=True):
            starts = self.asked_starts(instance, self.session.unwrap(values))
            outcomes.append([self.problem.outcome(start.result) for start in starts])
        return outcomes

    def start_measuring(self, tests: Sequence[TestCase]) -> QueryJobs[GameLengths | None]:
        """Have workers measure the longest games of the tests' instances, and return the pending jobs."""
        instances = []
        for test in tests:
            if test.needs_starts and self.rules.reads_starts:
                instances.append(problem_text.with_default_starts(self.problem, test.instances[0]))
            else:
                instances += test.instances
        # A game that starts on a named vertex cannot be renamed to the fixed starts.
        can_rename = self.problem.starts and not self.rules.reads_starts
        excluded = named_vertices(self.rules).difference(self.problem.starts or ()) if can_rename else ()
        return self._submit(LengthQuery(frozenset(excluded)), instances)

    def asked_starts(self, instance: Instance, starts: Sequence[StartValue]) -> Sequence[StartValue]:
        """Return the results for just the pairs of starts that `problem.asks` lists, in its order.

        If the problem has no `asks`, return all of the results.
        """
        if not self.problem.asks:
            return starts
        by_result = {id(start.result): start for start in starts}
        results = select_asked_values(self.problem, instance, [start.result for start in starts])
        return [by_result[id(result)] for result in results]

    def expected(self, instance: Instance, starts: Sequence[StartValue]) -> Expected:
        """Return the problem's answers for an instance, given the values that clingo found."""
        starts = self.asked_starts(instance, starts)
        values = [start.opening or start.result for start in starts]
        return Expected(tuple(starts), tuple(format_answers(self.problem, instance, values)))

    def _submit(self, query: Query[Any], instances: Sequence[Instance]) -> QueryJobs[Any]:
        return QueryJobs(self.session, self.rules, query, instances, self.seconds_per_job)

    def _value_query(self) -> ValueQuery:
        return ValueQuery(query_for(self.problem, self.session.options.verify), self.with_plies)

    def _query_for_picking_starts(self, tests: Sequence[TestCase]) -> StartQuery:
        """Return the request that has a worker choose which starting vertices to test on each graph."""
        return StartQuery(
            values=replace(self._value_query(), with_plies=False),
            every_start_up_to=self.every_start_up_to,
            each_length=self.each_length,
            by_winner=self.problem.needs_winners,
            keeps_openings=self.problem.needs_openings,
            allows_equal_starts=any("starts" in test.relaxed_constraints for test in tests),
            written_starts=self.problem.written_starts,
            fixed_starts=self.problem.starts,
            named_vertices=named_vertices(self.rules),
        )


@dataclass(frozen=True)
class PendingSolutions:
    """Tests that the workers are solving."""

    oracle: Oracle
    tests: Sequence[TestCase]
    picking: QueryJobs[list[PickedStart]] | None  # for the tests that need starts
    solving: QueryJobs[list[StartValue]]  # for every instance of the other tests

    def wait(self, deadline: float) -> None:
        """Wait for the workers. At the deadline, stop them and raise `out_of_time`."""
        try:
            if self.picking:
                self.picking.wait(deadline)
            self.solving.wait(deadline)
        finally:
            self.cancel()

    def cancel(self) -> None:
        if self.picking:
            self.picking.cancel()
        self.solving.cancel()

    def solved_tests(self, deadline: float) -> list[Outcome[list[TestCase]]]:
        """Wait for the workers, and return for each test either its error or a list of tests with answers.

        A test that needs starts gives one for each pair of starts that was picked. This calls the problem's
        own functions.
        """
        self.wait(deadline)
        picks = iter(self.picking.wait() if self.picking else ())
        values = iter(self.solving.wait())
        outcomes = []
        for test in self.tests:
            if test.needs_starts:
                outcomes.append(next(picks).then(self._test_for_each_start, test, deadline))
            else:
                outcomes.append(capture(self._with_answers, test, list(islice(values, len(test.instances)))))
        return outcomes

    def _with_answers(self, test: TestCase, values: list[Outcome[list[StartValue]]]) -> list[TestCase]:
        pairs = zip(test.instances, values, strict=True)
        expected = tuple(self.oracle.expected(instance, starts.unwrap()) for instance, starts in pairs)
        return [replace(test, expected=expected)]

    def _test_for_each_start(
        self, picks: list[PickedStart], test: TestCase, deadline: float
    ) -> list[TestCase]:
        """Return a test with its expected answer for each legal pair of starting vertices in ``picks``."""
        problem = self.oracle.problem
        # Without these two, all that the starts can do to break a constraint is to be equal.
        do_starts_matter = bool(problem.starts or problem.broken)
        is_legal: dict[bool, bool] = {}
        tests = []
        for value, renamed_graph in picks:
            graph = renamed_graph or replace_unchecked(
                test.instances[0], bob=value.result.bob, alice=value.result.alice
            )
            are_equal = graph.bob == graph.alice
            if do_starts_matter or are_equal not in is_legal:
                is_legal[are_equal] = problem.violations(graph).keys() <= test.relaxed_constraints
            if not is_legal[are_equal]:
                continue
            solved = capture(self._test_for_start, test, graph, value, deadline)
            # The problem's `read` may rightly refuse a test that breaks its constraints.
            if not (test.relaxed_constraints and solved.code == "unfaithful write"):
                tests.append(solved.unwrap())
        return tests

    def _test_for_start(
        self, test: TestCase, graph: Instance, value: StartValue, deadline: float
    ) -> TestCase:
        """Return a test for a graph and a pair of starting vertices, with its expected answer filled in.

        The answer comes from ``value``, unless writing and reading the input changes the game. Then the test
        is solved again.
        """
        oracle, problem = self.oracle, self.oracle.problem
        text, instance = "", graph
        if oracle.with_text:
            text, (instance,) = problem_text.write_and_read(problem, [graph])
        test = replace(test, text=text, instances=(instance,), graph=graph, needs_starts=False)
        if problem_text.is_same_game(graph, instance):
            return replace(test, expected=(oracle.expected(instance, [value]),))
        # The text has renamed the vertices, or it has lost something. Its own answer is the one that counts.
        (solved,) = oracle.solve_all([test], deadline)
        if problem.outcome(solved.starts[0].result) != problem.outcome(value.result):
            raise problem_text.unfaithful_write(graph, "has other answers")
        return solved
