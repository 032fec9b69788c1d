"""The user's own cases, as the solver will see them once the problem's `write` has put them into words."""

from collections.abc import Sequence

from chase.crosscheck.fit import OWN_PROBLEM, named_vertices, way_out
from chase.crosscheck.trials import Oracle, Trial, as_written
from chase.errors import InputError, attempt
from chase.formats.tables import numbering
from chase.instance import Instance, Origin
from chase.problems.problem import Problem
from chase.rules.admission import admit, vertices_named
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.terms import label


def trials(cases: Sequence[Instance], session: Session, rules: Rules) -> list[Trial]:
    """The session's rules also have the constants that are meant for the cases."""
    oracle = Oracle(session, rules, counts_plies=True)
    trials = oracle.trials([_in_the_problems_text(case, oracle.problem, session.rules) for case in cases])
    changed = [(case, trial) for case, trial in zip(cases, trials, strict=True) if case != trial.case]
    originals = Oracle(session, session.rules).trials([case for case, _ in changed])
    for original, (case, trial) in zip(originals, changed, strict=True):
        if original.outcomes(oracle.problem) != trial.outcomes(oracle.problem):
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
