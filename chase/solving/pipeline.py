"""Runs clingo on cases of a game on a board, and returns the shown atoms. Call this only in a worker.

A run has three stages:

1. Ground the case's facts.
2. Ground the rules with their checks, solve, and report any mistake.
3. Ground the encoding that finds the winners, which plan.py picks. Then solve, and read the shown atoms.

Similar small cases share one run, side by side. A case that has an error or a warning there is solved
again alone, because only a run of its own can trace the message to a line of the rules.
"""

from collections.abc import Callable, Mapping, Sequence

from chase.asp.grounder import Grounder, NotOneAnswerSetError, ShownAtoms
from chase.asp.source import Source
from chase.errors import Outcome, RulesError, capture
from chase.formats import lp
from chase.instance import Instance, replace_unchecked
from chase.rules import encodings
from chase.rules.ruleset import Rules
from chase.rules.validation import ValidatedFacts, validate_case
from chase.solving import batching, diagnostics, plan, protocol
from chase.solving.protocol import Outputs
from chase.solving.sweeps import ground_sweeps

# Raises LimitError if a case has too many positions. It is called before any position is valued.
SizeCheck = Callable[[Instance, int], None]


def solve_cases(
    rules: Rules, cases: Sequence[Instance], outputs: Outputs, check_size: SizeCheck | None = None
) -> list[Outcome[ShownAtoms]]:
    """Solve each case with clingo, and return the shown atoms for the requested outputs, or its error."""
    if check_size:
        outputs |= {"size"}
    outputs = plan.required_outputs(rules, outputs)
    validations = [capture(_validate_case_and_size, case, rules, check_size) for case in cases]
    valid = {index: validation.value for index, validation in enumerate(validations) if validation.value}
    solved_in_groups = _solve_groups(rules, cases, valid, outputs, check_size)

    outcomes = []
    for index, (case, validation) in enumerate(zip(cases, validations, strict=True)):
        atoms = solved_in_groups.get(index)
        if atoms is not None and _is_clean(atoms, outputs):
            outcomes.append(Outcome(atoms, warnings=validation.warnings))
        else:
            outcomes.append(validation.then(_solve_alone, rules, case, outputs, check_size))
    return outcomes


def ground_rules(rules: Rules, case: Instance, outputs: Outputs = frozenset()) -> Grounder:
    """Ground the case and the rules, without working out who wins, and return the grounder."""
    validated = validate_case(case, rules)
    grounder = Grounder(RulesError, rules.symbols.known_predicates)
    grounder.ground(case_sources(rules, case, validated, plan.required_outputs(rules, outputs)))
    grounder.ground([*rules.sources, *plan.supporting_sources(rules, dict(validated.constants))])
    return grounder


def case_sources(
    rules: Rules, case: Instance, validated: ValidatedFacts, outputs: Outputs = frozenset()
) -> list[Source]:
    """Return the ASP text to ground first: the case's facts, and facts that request the outputs.

    They are grounded before the rules, so that no #const of the rules can rewrite a vertex.
    """
    facts = Source(case.origin.where, ". ".join(_case_facts(case, validated, outputs)) + ".")
    return [facts, *rules.encodings[encodings.NODES]]


def solve_for_verdict(grounder: Grounder, rules: Rules, case: Instance) -> ShownAtoms:
    """Solve a fully grounded game, and return its shown atoms, which include the verdict.

    Raises RulesError unless there is exactly one answer set, with exactly one verdict.
    The shipped semantics guarantees that, but a user's own or an edited one may not.
    """
    atoms = _solve_last_stage(grounder, rules, case)
    if len(atoms["verdict"]) != 1:
        raise diagnostics.missing_verdict_error(rules, case)
    return atoms


def _validate_case_and_size(case: Instance, rules: Rules, check_size: SizeCheck | None) -> ValidatedFacts:
    """Check the case against the rules, and check its size if that is known without grounding."""
    if check_size and rules.is_by_steps and not rules.symbols.has_custom_places:
        check_size(case, 2 * len(case.nodes) ** 2)
    return validate_case(case, rules)


def _solve_alone(
    validated: ValidatedFacts, rules: Rules, case: Instance, outputs: Outputs, check_size: SizeCheck | None
) -> ShownAtoms:
    """Solve one case in a clingo run of its own, and return the shown atoms.

    This raises the case's errors and issues its warnings.
    """
    facts = case_sources(rules, case, validated, outputs)
    supporting_sources = plan.supporting_sources(rules, dict(validated.constants))
    grounder = Grounder(RulesError, rules.symbols.known_predicates)
    grounder.ground(facts)
    grounder.ground([*rules.sources, *supporting_sources])
    try:
        (checks,) = grounder.solve_each_case()
    except NotOneAnswerSetError as error:
        raise diagnostics.answer_set_count_error(
            error.count, rules, case, grounder, facts, supporting_sources
        ) from None
    diagnostics.report_errors_and_warnings(checks, rules, case, grounder)
    if check_size:
        check_size(case, protocol.count_positions(checks))

    route = plan.choose_route(rules, outputs, [case], [checks])
    if route == encodings.FACTORED:
        ground_sweeps(rules, grounder)
    grounder.ground(plan.final_stage_sources(route, rules, outputs))
    if "verdict" in outputs:
        return solve_for_verdict(grounder, rules, case)
    return _solve_last_stage(grounder, rules, case)


def _solve_last_stage(grounder: Grounder, rules: Rules, case: Instance) -> ShownAtoms:
    """Solve the fully grounded program, and return the shown atoms.

    If the user replaced or edited the encoding that finds the winner, its errors and warnings are reported.
    """
    try:
        (atoms,) = grounder.solve_each_case()
    except NotOneAnswerSetError:
        raise diagnostics.missing_verdict_error(rules, case) from None
    if rules.has_custom_definition:
        diagnostics.report_errors_and_warnings(atoms, rules, case, grounder)
    return atoms


def _solve_groups(
    rules: Rules,
    cases: Sequence[Instance],
    valid: Mapping[int, ValidatedFacts],
    outputs: Outputs,
    check_size: SizeCheck | None,
) -> dict[int, ShownAtoms]:
    """Solve those valid cases that can share a clingo run, and return their atoms by the case's index."""
    atoms_by_index: dict[int, ShownAtoms] = {}
    for indices in batching.side_by_side_groups(valid):
        group = [(cases[index], valid[index]) for index in indices]
        solved = capture(_solve_side_by_side, rules, group, outputs, check_size)
        if solved.value is not None:
            atoms_by_index.update(zip(indices, solved.value, strict=True))
    return atoms_by_index


def _solve_side_by_side(
    rules: Rules,
    group: Sequence[tuple[Instance, ValidatedFacts]],
    outputs: Outputs,
    check_size: SizeCheck | None,
) -> list[ShownAtoms]:
    """Solve several cases that have the same constants in one clingo program, and return each one's atoms.

    An error that this raises names no case or line.
    """
    from chase.asp.batch import BatchGrounder

    cases = [case for case, _ in group]
    constants = dict(group[0][1].constants)
    grounder = BatchGrounder([_case_facts(case, validated, outputs) for case, validated in group])
    grounder.ground(rules.encodings[encodings.NODES])
    grounder.ground([*rules.sources, *plan.supporting_sources(rules, constants)])
    checks = grounder.solve_each_case()
    if check_size:
        for case, atoms in zip(cases, checks, strict=True):
            check_size(case, protocol.count_positions(atoms))
    route = plan.choose_route(rules, outputs, cases, checks)
    grounder.ground(plan.final_stage_sources(route, rules, outputs))
    return grounder.solve_each_case()


def _is_clean(atoms: ShownAtoms, outputs: Outputs) -> bool:
    """Return whether the atoms hold no error or warning, and one verdict if that was requested."""
    if diagnostics.has_errors(atoms) or atoms["warning"]:
        return False
    return "verdict" not in outputs or len(atoms["verdict"]) == 1


def _case_facts(case: Instance, validated: ValidatedFacts, outputs: Outputs) -> list[str]:
    """Return the ASP facts that state the case and request the outputs."""
    rows = lp.atom_rows(replace_unchecked(case, facts=validated.facts), pooled=True)
    return [atom for row in rows for atom in row] + protocol.request_facts(outputs)
