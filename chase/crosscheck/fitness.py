"""Whether the cases can exercise the rules. Where they cannot, a pass would mean nothing."""

from collections.abc import Sequence

from chase.crosscheck.trials import Oracle, Trial, as_written
from chase.errors import InputError, attempt
from chase.formats.tables import numbering
from chase.instance import Instance, Origin
from chase.problems.problem import Problem
from chase.rules.admission import admit, vertices_named
from chase.rules.ruleset import Rules
from chase.terms import Vertex, label, parse_vertex

_OWN_PROBLEM = "or describe the cases in a file for --problem"


def named_vertices(rules: Rules) -> frozenset[Vertex]:
    parsed = (attempt(parse_vertex, text).value for text in vertices_named(rules))
    return frozenset(vertex for vertex in parsed if vertex is not None)


def require_generated_cases_fit(problem: Problem, rules: Rules) -> None:
    first, last = problem.first_vertex, problem.first_vertex + problem.vertices[1] - 1
    for text, term in vertices_named(rules).items():
        if not (text.lstrip("-").isdigit() and first <= int(text) <= last):
            mend = f"set -c {term}={first}" if term != text else "name one of those"
            raise InputError(
                f"the rules name the vertex {text}, "
                f"but the generated vertices run from {first} to {last}, so they "
                f"would not come into play; {mend}, {_way_out(term)}"
            )
    for signature in sorted(rules.usage.wanted - rules.usage.derives.keys()):
        raise InputError(
            f"the rules read {signature}, but no generated case states it, so they would not come into play; "
            f"derive it in a further --variant, {_OWN_PROBLEM}"
        )


def _way_out(term: str) -> str:
    return (
        "or for cat and mouse use --problem leetcode-913 in place of the variant"
        if term == "hole"
        else _OWN_PROBLEM
    )


def one_answer_throughout(answer: str, cases: int) -> InputError:
    return InputError(
        f"all {cases:,} generated cases have the answer {answer} under these rules, "
        "so they would test nothing; "
        f"change the rules' constants, bring cases with check --input, {_OWN_PROBLEM}"
    )


def own_trials(cases: Sequence[Instance], oracle: Oracle, rules: Rules) -> list[Trial]:
    """The user's cases as the solver will see them. ``rules`` also has the constants meant for the cases."""
    seen = [_in_the_problems_text(case, oracle.problem, rules) for case in cases]
    trials = oracle.trials(seen)
    changed = [(case, trial) for case, trial in zip(cases, trials, strict=True) if case != trial.case]
    originals = Oracle(oracle.session, rules).trials([case for case, _ in changed])
    for original, (case, trial) in zip(originals, changed, strict=True):
        if original.answers(oracle.problem) != trial.answers(oracle.problem):
            raise InputError(
                f"{case.origin.where}: the problem's text renames the vertices, "
                "which changes the answer under "
                f"these rules; number them from {oracle.problem.first_vertex}, {_OWN_PROBLEM}"
            )
    return trials


def _in_the_problems_text(case: Instance, problem: Problem, rules: Rules) -> Instance:
    where = case.origin.where
    for fact in admit(case, rules).facts:
        raise InputError(
            f"{where}: the problem's text has no place for {fact}, so the solver would get another game; "
            f"state it in a further --variant, {_OWN_PROBLEM}"
        )
    if case.note is not None:
        return as_written(problem, case)  # It came from the problem's own text.
    numbers = numbering(case, problem.first_vertex)
    for vertex in sorted(named_vertices(rules) & {*numbers, *numbers.values()}, key=str):
        if numbers.get(vertex) != vertex:
            term = vertices_named(rules).get(str(vertex), "")
            raise InputError(
                f"{where}: the rules name the vertex {label(vertex)}, "
                "but the problem's text numbers the vertices "
                f"from {problem.first_vertex}, which would change the game; number them so, {_way_out(term)}"
            )
    bob, alice = (None if start is None else numbers.get(start, start) for start in (case.bob, case.alice))
    if problem.starts and (bob, alice) != problem.starts:
        raise InputError("{}: the problem's starts are always {} and {}".format(where, *problem.starts))
    edges = [(numbers[source], numbers[target]) for source, target in case.edges]
    return as_written(problem, Instance(sorted(numbers.values()), edges, bob, alice, origin=Origin(where)))
