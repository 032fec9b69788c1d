"""The choice between the two generators."""

from dataclasses import replace

from chase.crosscheck.generators.custom import CustomGenerator
from chase.crosscheck.generators.generator import CaseGenerator
from chase.crosscheck.generators.graphs import GraphGenerator
from chase.problems.problem import Problem
from chase.rules.ruleset import Rules
from chase.rules.validation import vertices_required_by_rules


def generator_for(problem: Problem, beyond_spec: bool = False, with_text: bool = True) -> CaseGenerator:
    if problem.generate:
        return CustomGenerator(problem)
    return GraphGenerator(problem, beyond_spec, with_text)


def with_required_vertices(problem: Problem, rules: Rules) -> Problem:
    """Return the problem with its minimum vertex count raised to include each vertex that the rules need."""
    if problem.generate:
        return problem
    fewest, most = problem.vertices
    required = max(
        (vertex - problem.first_vertex + 1 for vertex in vertices_required_by_rules(rules)), default=0
    )
    if fewest < required <= most:
        return replace(problem, vertices=(required, most))
    return problem
