"""Whether generated cases can exercise the rules. Where they cannot, a pass would mean nothing."""

from random import Random

from chase.crosscheck.cases.trials import cases_in
from chase.errors import InputError, attempt
from chase.problems.problem import Problem
from chase.rules.admission import missing_facts, vertices_named
from chase.rules.ruleset import Rules
from chase.terms import Vertex, parse_vertex, signature_of

OWN_PROBLEM = "or describe the cases in a file for --problem"
_SAMPLES = 20


def named_vertices(rules: Rules) -> frozenset[Vertex]:
    parsed = (attempt(parse_vertex, text).value for text in vertices_named(rules))
    return frozenset(vertex for vertex in parsed if vertex is not None)


def require_generated_cases_fit(problem: Problem, rules: Rules) -> None:
    missing = missing_facts(rules)
    if problem.generate:
        for seed in range(_SAMPLES if missing else 0):
            # A fault of the generator's is left for the search, which words it.
            text = attempt(problem.generate, Random(seed), problem.vertices[seed % 2]).value
            cases = attempt(cases_in, problem, text, "").value if isinstance(text, str) else None
            if cases is None:
                return
            missing -= {signature_of(fact.text) for case in cases for fact in case.facts}
            if not missing:
                return
    else:
        _require_named_vertices_exist(problem, rules)
        if problem.starts and problem.asks:
            raise InputError(
                "the problem has both `starts` and `asks`, but each says where play begins; keep one of them"
            )
    for signature in sorted(missing):
        raise InputError(
            f"the rules read {signature}, but no generated case states it, so they would not come into play; "
            f"derive it in a further --variant, {OWN_PROBLEM}, with a `generate`"
        )


def _require_named_vertices_exist(problem: Problem, rules: Rules) -> None:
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
    files = {mention.where.rpartition(":")[0] for mention in rules.mentions if mention.term == term}
    for file, problem in rules.files.problems:
        if file in files:
            return f"or use --problem {problem} in place of the variant"
    return OWN_PROBLEM


def one_answer_throughout(answer: str, cases: int) -> InputError:
    return InputError(
        f"all {cases:,} generated cases have the answer {answer} under these rules, so they would test "
        f"nothing; change the rules' constants, bring cases with check --input, {OWN_PROBLEM}"
    )
