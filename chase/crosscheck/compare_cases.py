"""Compare two rule sets on the user's own cases, each of which is answered as solve would answer it."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from chase.crosscheck.compare import Comparison, Difference, explain_under_each
from chase.crosscheck.coverage import Coverage
from chase.crosscheck.oracle import Oracle
from chase.crosscheck.testcase import Size, TestCase
from chase.errors import InputError
from chase.formats import lp
from chase.instance import Instance, as_start, replace_unchecked
from chase.options import Options
from chase.session import Session


def compare_cases(session: Session, against: Options, cases: Sequence[Instance]) -> Comparison:
    """Solve the cases under two sets of rules, and return a Comparison that lists where the answers differ.

    The first such case is also explained in detail.
    """
    if not cases:
        raise InputError("there are no cases, so nothing was compared")
    started, problem = monotonic(), session.problem
    rule_sets = session.load_rule_sets(
        against, {name for case in cases for name in case.declarations.constants}
    )
    tests = [
        TestCase(text="", instances=(case,), size=Size(len(case.nodes), len(case.edges))) for case in cases
    ]
    first_tests, second_tests = (
        Oracle(session, problem, rules, with_plies=False).solve_all(tests) for rules in rule_sets
    )
    coverage = Coverage.empty(problem, seed=None)
    coverage.add(first_tests, problem)
    coverage.seconds = monotonic() - started
    differences = [
        Difference(number, first.instances[0], ["\n".join(first.answers), "\n".join(second.answers)])
        for number, (first, second) in enumerate(zip(first_tests, second_tests, strict=True), 1)
        if first.answers != second.answers
    ]
    sides = rule_sets[0].applicable_options(session.options), rule_sets[1].applicable_options(against)
    comparison = Comparison(sides=sides, coverage=coverage, differences=differences)
    if not differences:
        return comparison

    number, case, answers = differences[0]
    first, second = first_tests[number - 1], second_tests[number - 1]
    index = _first_differing_start(first, second)
    results = [test.starts[index].result for test in (first, second)]
    explained = case
    if problem.asks:
        explained = replace_unchecked(case, bob=as_start(results[0].bob), alice=as_start(results[0].alice))
    return replace(
        comparison,
        case=case,
        input=case.origin.text or lp.write([case]),
        answers=answers,
        verdicts=[result.verdict for result in results],
        explanations=explain_under_each(session, rule_sets, explained),
    )


def _first_differing_start(first: TestCase, second: TestCase) -> int:
    """Return the index of the first start whose result or length differs, or 0 if there is none."""
    for index, (one, other) in enumerate(zip(first.starts, second.starts, strict=True)):
        if (one.result, one.plies) != (other.result, other.plies):
            return index
    return 0
