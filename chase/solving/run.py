"""Runs clingo on cases of a game on a board, and returns the shown atoms. Call this only in a worker.

A run has three stages:

1. Ground the case's facts.
2. Ground the rules with their checks, solve, and report any mistake.
3. Ground the route to the values that plan.py picks, solve, and read the shown atoms.

Similar small cases share a run, side by side. A case that has an error or a warning there is solved
again alone, because only a run of its own can trace the message to a line of the rules.
"""

from collections.abc import Callable, Sequence

from chase.asp.grounder import Grounder, NotOneAnswerSetError
from chase.asp.source import Source
from chase.errors import Attempt, RulesError, attempt
from chase.formats import lp
from chase.instance import Instance, altered
from chase.rules import encodings
from chase.rules.admission import Admitted, admit
from chase.rules.ruleset import Rules
from chase.solving import batching, faults, plan, protocol
from chase.solving.protocol import Report, Topics
from chase.solving.sweeps import sweep

# Raises LimitError if a case has too many positions. It is called before any position is valued.
SizeCheck = Callable[[Instance, int], None]


def reports(
    rules: Rules, cases: Sequence[Instance], topics: Topics, check_size: SizeCheck | None = None
) -> list[Attempt[Report]]:
    """Return the atoms that the encodings show for each case on these topics, or the case's error."""
    if check_size:
        topics |= {"size"}
    topics = plan.all_topics(rules, topics)
    admissions = [attempt(_validate, case, rules, check_size) for case in cases]
    valid = {index: admission.value for index, admission in enumerate(admissions) if admission.value}

    solved_in_groups: dict[int, Report] = {}
    for indices in batching.groups(valid):
        group = [(cases[index], valid[index]) for index in indices]
        solved = attempt(_solve_side_by_side, rules, group, topics, check_size)
        if solved.value is not None:
            solved_in_groups.update(zip(indices, solved.value, strict=True))

    outcomes = []
    for index, (case, admission) in enumerate(zip(cases, admissions, strict=True)):
        report = solved_in_groups.get(index)
        if report is not None and _is_clean(report, topics):
            outcomes.append(Attempt(report, warnings=admission.warnings))
        else:
            outcomes.append(admission.then(_solve_alone, rules, case, topics, check_size))
    return outcomes


def grounded(rules: Rules, case: Instance, topics: Topics = frozenset()) -> Grounder:
    """Ground the case and the rules, without any values, for a caller that then grounds more."""
    admitted = admit(case, rules)
    grounder = Grounder(RulesError, rules.usage.known)
    grounder.ground(case_stage(rules, case, admitted, plan.all_topics(rules, topics)))
    grounder.ground([*rules.sources, *plan.beside_the_rules(rules, dict(admitted.constants))])
    return grounder


def case_stage(
    rules: Rules, case: Instance, admitted: Admitted, topics: Topics = frozenset()
) -> list[Source]:
    """Return the first stage of a run: the case's facts, and those that request the topics.

    They are grounded before the rules, so that no #const of the rules can rewrite a vertex.
    """
    facts = Source(case.origin.where, ". ".join(_facts(case, admitted, topics)) + ".")
    return [facts, *rules.encodings[encodings.NODES]]


def solve_for_verdict(grounder: Grounder, rules: Rules, case: Instance) -> Report:
    """Solve a program whose values are grounded, and return its shown atoms.

    Raises RulesError unless there is exactly one answer set, with exactly one verdict.
    The shipped semantics guarantees that, but a user's own or an edited one may not.
    """
    report = _solve_last_stage(grounder, rules, case)
    if len(report["verdict"]) != 1:
        raise faults.no_verdict(rules, case)
    return report


def _validate(case: Instance, rules: Rules, check_size: SizeCheck | None) -> Admitted:
    """Check the case against the rules, and check its size if that is known without grounding."""
    if check_size and rules.is_by_steps and not rules.usage.has_own_places:
        check_size(case, 2 * len(case.nodes) ** 2)
    return admit(case, rules)


def _solve_alone(
    admitted: Admitted, rules: Rules, case: Instance, topics: Topics, check_size: SizeCheck | None
) -> Report:
    """Solve one case in a run of its own, which raises its errors and issues its warnings."""
    facts = case_stage(rules, case, admitted, topics)
    encodings_for_rules = plan.beside_the_rules(rules, dict(admitted.constants))
    grounder = Grounder(RulesError, rules.usage.known)
    grounder.ground(facts)
    grounder.ground([*rules.sources, *encodings_for_rules])
    try:
        (checks,) = grounder.answer_set_of_each()
    except NotOneAnswerSetError as error:
        raise faults.not_one_answer_set(
            error.count, rules, case, grounder, facts, encodings_for_rules
        ) from None
    faults.report(checks, rules, case, grounder)
    if check_size:
        check_size(case, protocol.positions(checks))

    route = plan.route(rules, topics, [case], [checks])
    if route == encodings.FACTORED:
        sweep(rules, grounder)
    grounder.ground(plan.last_stage(route, rules, topics))
    if "verdict" in topics:
        return solve_for_verdict(grounder, rules, case)
    return _solve_last_stage(grounder, rules, case)


def _solve_last_stage(grounder: Grounder, rules: Rules, case: Instance) -> Report:
    """Return the atoms of the one answer set, and report the errors and warnings of a user's semantics."""
    try:
        (report,) = grounder.answer_set_of_each()
    except NotOneAnswerSetError:
        raise faults.no_verdict(rules, case) from None
    if rules.has_own_definition:
        faults.report(report, rules, case, grounder)
    return report


def _solve_side_by_side(
    rules: Rules, group: Sequence[tuple[Instance, Admitted]], topics: Topics, check_size: SizeCheck | None
) -> list[Report]:
    """Solve cases that have the same constants in one run. An error that it raises names no case or line."""
    from chase.asp.batch import BatchGrounder

    cases = [case for case, _ in group]
    constants = dict(group[0][1].constants)
    grounder = BatchGrounder([_facts(case, admitted, topics) for case, admitted in group])
    grounder.ground(rules.encodings[encodings.NODES])
    grounder.ground([*rules.sources, *plan.beside_the_rules(rules, constants)])
    checks = grounder.answer_set_of_each()
    if check_size:
        for case, report in zip(cases, checks, strict=True):
            check_size(case, protocol.positions(report))
    route = plan.route(rules, topics, cases, checks)
    grounder.ground(plan.last_stage(route, rules, topics))
    return grounder.answer_set_of_each()


def _is_clean(report: Report, topics: Topics) -> bool:
    """Return whether the atoms hold no error or warning, and one verdict if that was requested."""
    if faults.are_fatal(report) or report["warning"]:
        return False
    return "verdict" not in topics or len(report["verdict"]) == 1


def _facts(case: Instance, admitted: Admitted, topics: Topics) -> list[str]:
    rows = lp.atoms(altered(case, facts=admitted.facts), pooled=True)
    return [atom for row in rows for atom in row] + protocol.wanting(topics)
