"""The user's own cases, as the items of a source."""

from collections.abc import Sequence

from chase.crosscheck.cases.fit import OWN_PROBLEM, named_vertices, way_out
from chase.crosscheck.cases.generator_source import Input
from chase.crosscheck.cases.trials import Oracle, Trial, as_written
from chase.errors import InputError, attempt
from chase.formats.tables import numbering
from chase.instance import Instance, Origin
from chase.problems.problem import Problem
from chase.rules.admission import admit, vertices_named
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.terms import label


def own_items(
    session: Session, cases: Sequence[Instance], text: str | None = None
) -> Sequence[Input | Trial]:
    """``text`` is that of their file, if it is in the problem's own format."""
    problem = session.problem
    if not cases:
        raise InputError("there are no cases to check")
    if not problem.generate:
        return _trials(cases, Oracle(session, session.rules.with_own_settings()), session.rules)
    if text is not None and not all(case.origin.text for case in cases):
        return [Input(text, where=cases[0].origin.where)]
    return [Input(case.origin.text or problem.text_of([case]), where=case.origin.where) for case in cases]


def _trials(cases: Sequence[Instance], oracle: Oracle, rules: Rules) -> list[Trial]:
    """As the solver will see them. ``rules`` also has the constants that are meant for the cases."""
    trials = oracle.trials([_in_the_problems_text(case, oracle.problem, rules) for case in cases])
    changed = [(case, trial) for case, trial in zip(cases, trials, strict=True) if case != trial.case]
    originals = Oracle(oracle.session, rules).trials([case for case, _ in changed])
    for original, (case, trial) in zip(originals, changed, strict=True):
        if original.answers(oracle.problem) != trial.answers(oracle.problem):
            raise InputError(
                f"{case.origin.where}: this case has another answer once the problem's write has put it into "
                "words. Either the write loses part of the game, or these rules heed the vertices' names; "
                f"number them from {oracle.problem.first_vertex}, {OWN_PROBLEM}"
            )
    return trials


def _in_the_problems_text(case: Instance, problem: Problem, rules: Rules) -> Instance:
    where, facts = case.origin.where, admit(case, rules).facts
    if facts or case.note is not None:  # It may well have come from the problem's own text.
        seen = attempt(as_written, problem, case)
        for fact in facts:
            if not seen.value or fact not in seen.value.facts:
                raise InputError(
                    f"{where}: the problem's text has no place for {fact}, so the solver would get "
                    f"another game; state it in a further --variant, {OWN_PROBLEM}"
                )
        return seen.get()
    numbers = numbering(case, problem.first_vertex)
    for vertex in sorted(named_vertices(rules) & {*numbers, *numbers.values()}, key=str):
        if numbers.get(vertex) != vertex:
            raise InputError(
                f"{where}: the rules name the vertex {label(vertex)}, but the problem's text numbers the "
                f"vertices from {problem.first_vertex}, which would change the game; number them so, "
                + way_out(rules, vertices_named(rules).get(str(vertex), ""))
            )
    bob, alice = (None if start is None else numbers.get(start, start) for start in (case.bob, case.alice))
    if problem.starts and (bob, alice) != problem.starts:
        raise InputError("{}: the problem's starts are always {} and {}".format(where, *problem.starts))
    edges = [(numbers[source], numbers[target]) for source, target in case.edges]
    return as_written(problem, Instance(sorted(numbers.values()), edges, bob, alice, origin=Origin(where)))
