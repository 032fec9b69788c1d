"""Cases through clingo: the facts, the rules with their checks, then the plan. Run this in a worker."""

from collections.abc import Callable, Sequence

from chase.asp.grounder import Grounder, NotOneAnswerSetError
from chase.asp.source import Source
from chase.errors import Attempt, RulesError, attempt, warn
from chase.formats import lp
from chase.instance import Instance, altered
from chase.rules import encodings
from chase.rules.admission import Admitted, admit
from chase.rules.ruleset import Rules
from chase.solving import batching, faults, plan, protocol
from chase.solving.batching import SharedBoard
from chase.solving.protocol import Report, Topics
from chase.solving.sweeps import sweep

SizeCheck = Callable[[Instance, int], None]  # given the number of positions, before any is valued


def reports(
    rules: Rules, cases: Sequence[Instance], topics: Topics, check_size: SizeCheck | None = None
) -> list[Attempt[Report]]:
    admissions = [attempt(admit, case, rules) for case in cases]
    admitted = {index: admission.value for index, admission in enumerate(admissions) if admission.value}
    grouped = (
        {} if check_size else _together(rules, batching.boards_of(rules, topics, cases, admitted), topics)
    )
    worded: dict[object, list[str]] = {(): []}

    def finish(own: Admitted, index: int) -> Report:
        """Only a run of its own can trace a case's error or warning to its line."""
        report = grouped.get(index)
        warnings = report and tuple(sorted(map(tuple, report["warning"])))
        if report and warnings in worded:
            for message in worded[warnings]:
                warn(message)
            return report
        alone = attempt(_run, rules, [SharedBoard({index: cases[index]}, own)], topics, check_size)
        if report and not alone.error:
            worded[warnings] = alone.warnings
        return alone.get()[index]

    return [admission.then(finish, index) for index, admission in enumerate(admissions)]


def _together(rules: Rules, boards: list[SharedBoard], topics: Topics) -> dict[int, Report]:
    """The reports of the cases that can be solved in one clingo run. One with a fault is left out."""
    found: dict[int, Report] = {}
    for group in batching.groups(boards):
        found |= attempt(_run, rules, group, topics).value or {}
    return found


def _run(
    rules: Rules, boards: list[SharedBoard], topics: Topics, check_size: SizeCheck | None = None
) -> dict[int, Report]:
    """One clingo run. Of several boards, those with a fault are left out; a single one raises it."""
    topics = plan.all_topics(rules, topics | {"size"} if check_size else topics)
    case, is_single = boards[0].first, len(boards) == 1
    facts = [_facts(board, topics) for board in boards]
    beside = plan.beside_the_rules(rules, dict(boards[0].admitted.constants))
    grounder = _grounder_with(facts, rules, case)
    grounder.ground([*rules.sources, *beside])
    try:
        found = grounder.answer_set_of_each()
    except NotOneAnswerSetError as error:
        if not is_single:
            raise
        own = [_as_source(facts[0], case)]
        raise faults.not_one_answer_set(error.count, rules, case, grounder, own, beside) from None
    if is_single:
        faults.report(found[0], rules, case, grounder)
    if check_size:
        check_size(case, protocol.positions(found[0]))

    route = plan.route(rules, topics, [board.first for board in boards], found)
    if route == encodings.FACTORED and is_single:
        sweep(rules, grounder)
    sources = plan.sources_of(route, rules) if route else []
    if any(len(board.cases) > 1 for board in boards) or not topics <= protocol.RESULT | {"team steps"}:
        sources += rules.encodings[encodings.REPORT]
    grounder.ground(sources)
    try:
        found = grounder.answer_set_of_each()
    except NotOneAnswerSetError:
        raise faults.no_verdict(rules, case) from None
    if is_single and rules.has_own_definition:
        faults.report(found[0], rules, case, grounder)
    if is_single and "verdict" in topics and len(found[0]["verdict"]) != 1:
        raise faults.no_verdict(rules, case)
    return _by_case(boards, found, topics)


def grounded(rules: Rules, case: Instance, topics: Topics = frozenset()) -> Grounder:
    """The case under the rules alone, for a caller who adds to that."""
    board = SharedBoard({0: case}, admit(case, rules))
    grounder = _grounder_with([_facts(board, plan.all_topics(rules, topics))], rules, case)
    grounder.ground([*rules.sources, *plan.beside_the_rules(rules, dict(board.admitted.constants))])
    return grounder


def stated(case: Instance, admitted: Admitted) -> Source:
    """The case as the rules get it, with no topic wanted."""
    return _as_source(_facts(SharedBoard({0: case}, admitted), frozenset()), case)


def _facts(board: SharedBoard, topics: Topics) -> list[str]:
    rows = lp.atoms(altered(board.first, facts=board.admitted.facts), pooled=True)
    facts = [atom for row in rows for atom in row] + protocol.wanting(topics)
    if len(board.cases) > 1:
        facts += protocol.sharing(list(board.cases.values()))
    return facts


def _as_source(facts: list[str], case: Instance) -> Source:
    return Source(case.origin.where, ". ".join(facts) + ".")


def _grounder_with(facts: list[list[str]], rules: Rules, case: Instance) -> Grounder:
    if len(facts) > 1:
        from chase.asp.batch import BatchGrounder

        grounder: Grounder = BatchGrounder(facts)
        grounder.ground(rules.encodings[encodings.NODES])
    else:
        grounder = Grounder(RulesError, rules.usage.known)
        grounder.ground([_as_source(facts[0], case), *rules.encodings[encodings.NODES]])
    return grounder


def _by_case(boards: list[SharedBoard], found: list[Report], topics: Topics) -> dict[int, Report]:
    by_case = {}
    for board, report in zip(boards, found, strict=True):
        if faults.are_fatal(report) or ("verdict" in topics and len(report["verdict"]) != 1):
            continue
        indices = list(board.cases)
        own = protocol.shared_reports(report) if len(indices) > 1 else {0: report}
        by_case.update({indices[number]: report for number, report in own.items()})
    return by_case
