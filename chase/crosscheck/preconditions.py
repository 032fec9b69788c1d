"""Refuse a search whose generated cases cannot exercise the rules, because a pass would mean nothing."""

from functools import partial
from itertools import islice
from random import Random

from chase.crosscheck import problem_text
from chase.crosscheck.coverage import Coverage
from chase.crosscheck.generators.generator import CaseGenerator
from chase.crosscheck.interruption import call_with_deadline, until_out_of_time
from chase.crosscheck.oracle import Oracle
from chase.crosscheck.testcase import MAX_TINY_VERTICES
from chase.errors import InputError, capture
from chase.problems.problem import Problem
from chase.rules.ruleset import Rules
from chase.rules.validation import missing_facts, vertices_named_by_rules
from chase.terms import signature_of

USE_A_PROBLEM_FILE = "or describe the cases in a file for --problem"

_SAMPLED_INPUTS = 20


def validate_generator(generator: CaseGenerator, oracle: Oracle, deadline: float) -> None:
    """Raise InputError if the generated tests cannot bring the game's rules into play.

    For example, the rules may read a fact that no test states. Passing such tests would mean nothing.
    """
    problem, rules = generator.problem, oracle.rules
    if not problem.generate:
        _validate_named_vertices(problem, rules)
        if problem.starts and problem.asks:
            raise InputError(
                "the problem has both `starts` and `asks`, but each says where play begins; keep one of them"
            )
    # If the time runs out here, the search that follows tries nothing and is inconclusive.
    with until_out_of_time():
        call_with_deadline(partial(_validate_facts_are_stated, generator, rules), deadline)
        if oracle.session.options.problem and oracle.with_text and not problem.generate:
            _validate_write(generator, oracle, deadline)


def validate_answers_vary(coverage: Coverage) -> None:
    """Raise InputError if all of the generated cases had the same answer."""
    if coverage.only_answer:
        raise InputError(
            f"all {coverage.cases:,} generated cases have the answer {coverage.only_answer} under these "
            "rules, so they would test nothing; change the rules' constants, bring cases with check --input, "
            + USE_A_PROBLEM_FILE
        )


def advice_on_named_vertex(rules: Rules, term: str) -> str:
    """Return advice, such as "or use --problem ...", to end an error about a vertex that the rules name.

    ``term`` is the constant or number by which the rules name that vertex.
    """
    files = {reference.where.file for reference in rules.external_references if reference.term == term}
    for file, problem in rules.files.problems:
        if file in files:
            return f"or use --problem {problem} in place of the variant"
    return USE_A_PROBLEM_FILE


def _validate_named_vertices(problem: Problem, rules: Rules) -> None:
    """Raise InputError if the rules name a vertex that no generated graph has."""
    first, last = problem.first_vertex, problem.first_vertex + problem.vertices[1] - 1
    for text, term in vertices_named_by_rules(rules).items():
        if not (text.lstrip("-").isdigit() and first <= int(text) <= last):
            fix = f"set -c {term}={first}" if term != text else "name one of those"
            raise InputError(
                f"the rules name the vertex {text}, but the generated vertices run from {first} to {last}, "
                f"so they would not come into play; {fix}, {advice_on_named_vertex(rules, term)}"
            )


def _validate_facts_are_stated(generator: CaseGenerator, rules: Rules) -> None:
    """Raise InputError if the rules read a fact that no test in a sample states."""
    problem, missing, random = generator.problem, set(missing_facts(rules)), Random(0)
    if problem.generate:  # chase's own graphs state no facts.
        for number in range(_SAMPLED_INPUTS):
            if missing and (test := generator.make(problem.vertices[number % 2], random, number)):
                missing -= {signature_of(fact.text) for case in test.instances for fact in case.facts}
    if missing:
        raise InputError(
            f"the rules read {min(missing)}, but no generated case states it, so they would not come into "
            f"play; derive it in a further --variant, {USE_A_PROBLEM_FILE}, with a `generate`"
        )


def _validate_write(generator: CaseGenerator, oracle: Oracle, deadline: float) -> None:
    """Raise InputError if a small graph's answer changes when the problem writes it and reads it back."""
    problem, random = generator.problem, Random(0)
    sample = list(islice(generator.make_tiny(MAX_TINY_VERTICES), 0, 60, 6))
    if sizes := generator.size_classes.get("small"):
        sample += filter(None, (generator.make(sizes[0], random, number) for number in range(15)))
    # Only a graph that is read back differently needs solving. The oracle then compares the two answers.
    suspects = []
    for test in sample:
        if test.needs_starts:
            graph = problem_text.with_default_starts(problem, test.instances[0])
            read_back = capture(problem_text.round_trip, problem, graph).value
            if not read_back or not problem_text.is_same_game(graph, read_back):
                suspects.append(test)
    for outcome in oracle.solve(suspects, deadline):
        if isinstance(outcome.error, InputError) and outcome.code != "illegal start":
            raise outcome.error
