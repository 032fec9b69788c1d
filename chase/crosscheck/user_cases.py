"""Turn the user's own cases into tests, and compare their answers with any that the user has stored."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from chase.crosscheck import problem_text
from chase.crosscheck.generators.custom import input_test
from chase.crosscheck.oracle import Oracle, named_vertices
from chase.crosscheck.preconditions import USE_A_PROBLEM_FILE, advice_on_named_vertex
from chase.crosscheck.solver.compare_output import find_mismatch
from chase.crosscheck.testcase import TestCase
from chase.errors import InputError, capture, excerpt
from chase.formats.tables import numbering
from chase.instance import Instance, Origin
from chase.problems.problem import Problem
from chase.rules.ruleset import Rules
from chase.rules.validation import validate_case, vertices_named_by_rules
from chase.terms import label
from chase.text import read_text


def solve_user_cases(oracle: Oracle, cases: Sequence[Instance], text: str | None = None) -> list[TestCase]:
    """Turn the cases of one of the user's files into tests, with chase's answers as the expected ones.

    ``text`` is the file's contents, if the program under test gets the file as it is.
    """
    problem = oracle.problem
    if not problem.generate:
        return _solve_graphs(oracle, cases)
    if text is not None and not all(case.origin.text for case in cases):
        tests = [input_test(problem, text, cases[0].origin.where)]
    else:
        tests = [
            input_test(problem, case.origin.text or problem.text_of([case]), case.origin.where)
            for case in cases
        ]
    return oracle.solve_all(tests)


def validate_stored_answers(file: str, tests: Sequence[TestCase], problem: Problem) -> None:
    """Raise InputError if an .ans file beside the input differs from chase's own answers.

    That tests the problem's file and the rules before any solver is blamed.
    """
    answers_file = re.sub(r"\.in(\.gz)?$", ".ans", file, flags=re.IGNORECASE)
    if answers_file == file or not os.path.isfile(answers_file):
        return
    if mismatch := find_mismatch(problem, tests, read_text(answers_file)):
        expected = problem_text.expected_output(problem, tests).strip()
        raise InputError(
            f"{answers_file}: chase's own answer for {file}, {excerpt(expected)}, "
            f"differs from this file ({mismatch.detail}). "
            "No solver is to blame: fix the problem's file or the rules, "
            "or move the .ans away if it is for another game"
        )


def _solve_graphs(oracle: Oracle, cases: Sequence[Instance]) -> list[TestCase]:
    """Turn the user's graphs into tests in the problem's input format, with chase's answers.

    The problem must have a `write` function. Raises InputError if writing a graph changes its answer.
    """
    problem = oracle.problem
    # Unlike the oracle's rules, these also have the constants that are meant for the cases.
    rules = oracle.session.rules
    graphs = [_as_the_solver_reads_it(case, problem, rules) for case in cases]
    tests = oracle.solve_all([problem_text.graph_test(problem, graph) for graph in graphs])

    changed = [(case, test) for case, test in zip(cases, tests, strict=True) if case != test.instances[0]]
    original_outcomes = replace(oracle, rules=rules).outcomes([case for case, _ in changed])
    for (case, test), outcomes in zip(changed, original_outcomes, strict=True):
        if outcomes != [problem.outcome(start.result) for start in test.starts]:
            raise InputError(
                f"{case.origin.where}: this case has another answer once the problem's write has turned it "
                "into text. Either the write loses part of the game, or these rules depend on the vertices' "
                f"names; number them from {problem.first_vertex}, {USE_A_PROBLEM_FILE}"
            )
    return tests


def _as_the_solver_reads_it(case: Instance, problem: Problem, rules: Rules) -> Instance:
    """Return the case after it is written in the problem's input format and read back."""
    facts = validate_case(case, rules).facts
    if not facts and case.note is None:
        return problem_text.round_trip(problem, _renumbered(case, problem, rules))
    # A case with facts or a note was probably read from the problem's format, so it is not renumbered.
    outcome = capture(problem_text.round_trip, problem, case)
    for fact in facts:
        if not outcome.value or fact not in outcome.value.facts:
            raise InputError(
                f"{case.origin.where}: the problem's input format has no place for {fact}, so the solver "
                f"would get another game; state it in a further --variant, {USE_A_PROBLEM_FILE}"
            )
    return outcome.unwrap()


def _renumbered(case: Instance, problem: Problem, rules: Rules) -> Instance:
    """Return the case numbered as the problem requires, or raise InputError if that changes the game.

    That is also raised if its starts are not those that the problem fixes.
    """
    where = case.origin.where
    numbers = numbering(case, problem.first_vertex)
    for vertex in sorted(named_vertices(rules) & {*numbers, *numbers.values()}, key=str):
        if numbers.get(vertex) != vertex:
            advice = advice_on_named_vertex(rules, vertices_named_by_rules(rules).get(str(vertex), ""))
            raise InputError(
                f"{where}: the rules name the vertex {label(vertex)}, but the problem's input numbers the "
                f"vertices from {problem.first_vertex}, which would change the game; number them so, {advice}"
            )
    bob, alice = (None if start is None else numbers.get(start, start) for start in (case.bob, case.alice))
    if problem.starts and (bob, alice) != problem.starts:
        raise InputError("{}: the problem's starts are always {} and {}".format(where, *problem.starts))
    edges = [(numbers[source], numbers[target]) for source, target in case.edges]
    return Instance(sorted(numbers.values()), edges, bob, alice, origin=Origin(where))
