"""Whether generated cases can exercise the rules. Where they cannot, a pass would mean nothing."""

from collections.abc import Collection

from chase.errors import InputError, attempt
from chase.problems.problem import Problem
from chase.rules.admission import vertices_named
from chase.rules.ruleset import Rules
from chase.terms import Signature, Vertex, parse_vertex

OWN_PROBLEM = "or describe the cases in a file for --problem"


def named_vertices(rules: Rules) -> frozenset[Vertex]:
    parsed = (attempt(parse_vertex, text).value for text in vertices_named(rules))
    return frozenset(vertex for vertex in parsed if vertex is not None)


def refuse_missing_facts(missing: Collection[Signature]) -> None:
    for signature in sorted(missing):
        raise InputError(
            f"the rules read {signature}, but no generated case states it, so they would not come into play; "
            f"derive it in a further --variant, {OWN_PROBLEM}, with a `generate`"
        )


def require_named_vertices_exist(problem: Problem, rules: Rules) -> None:
    first, last = problem.first_vertex, problem.first_vertex + problem.vertices[1] - 1
    for text, term in vertices_named(rules).items():
        if not (text.lstrip("-").isdigit() and first <= int(text) <= last):
            mend = f"set -c {term}={first}" if term != text else "name one of those"
            raise InputError(
                f"the rules name the vertex {text}, but the generated vertices run from {first} to {last}, "
                f"so they would not come into play; {mend}, {way_out(rules, term)}"
            )


def way_out(rules: Rules, term: str) -> str:
    """For the constant or number by which the rules name a vertex."""
    files = {mention.where.file for mention in rules.mentions if mention.term == term}
    for file, problem in rules.files.problems:
        if file in files:
            return f"or use --problem {problem} in place of the variant"
    return OWN_PROBLEM


def one_answer_throughout(answer: str, cases: int) -> InputError:
    return InputError(
        f"all {cases:,} generated cases have the answer {answer} under these rules, so they would test "
        f"nothing; change the rules' constants, bring cases with check --input, {OWN_PROBLEM}"
    )
