"""Search for a case on which two rule sets differ: settle the small graphs, then sample larger cases."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from chase.crosscheck import preconditions
from chase.crosscheck.budget import Budget
from chase.crosscheck.coverage import Coverage, ProgressCallback
from chase.crosscheck.generators.factory import generator_for, with_required_vertices
from chase.crosscheck.oracle import Oracle
from chase.crosscheck.rule_set_subject import RuleSetSubject
from chase.crosscheck.scheduler import Scheduler
from chase.crosscheck.search import Search
from chase.crosscheck.shrink import Shrinker
from chase.crosscheck.small_differences import SmallGraphSearch
from chase.crosscheck.testcase import MAX_TINY_VERTICES, TestCase
from chase.errors import InputError, LimitError, capture
from chase.explanation.play import Explanation, explain
from chase.finding.target import Target, symmetry_of
from chase.formats import lp
from chase.instance import Instance
from chase.options import Options
from chase.problems.problem import Problem
from chase.rules import conditions
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.text import RuleFile


class Difference(NamedTuple):
    """One of the user's own cases on which two rule sets differ.

    Attributes:
        number: Its place among those cases, from 1.
        case: The case.
        answers: Its answer under each rule set.
    """

    number: int
    case: Instance
    answers: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """The result of comparing two rule sets. Each list with two items has the first rule set's first.

    Attributes:
        sides: The options of each rule set, with only the constants that its rules have.
        case: A case on which they differ, or None if none was found.
        input: That case in the problem's input format, or in ASP if that format cannot hold it.
        is_in_asp: Whether a search gave `input` in ASP.
        size: The size of a case that a search found, such as "n = 3, m = 2".
        answers: That case's answer under each rule set, in the problem's words.
        verdicts: Its verdict under each, "Yes" or "No".
        explanations: Its game under each. This is empty if either game is too large or has no play.
        differences: All of the user's own cases on which they differ. A search leaves this empty.
        coverage: What was tried. ``str(coverage)`` gives a summary.
        exhausted: No legal graph with up to this many vertices tells the rule sets apart.
        exhausted_undirected: The same for the undirected ones among the legal graphs, or 0.
    """

    sides: tuple[Options, Options]
    case: Instance | None = None
    input: str = ""
    is_in_asp: bool = False
    size: str = ""
    answers: Sequence[str] = ()
    verdicts: Sequence[str] = ()
    explanations: list[Explanation] = field(default_factory=list)
    differences: Sequence[Difference] = ()
    coverage: Coverage
    exhausted: int = 0
    exhausted_undirected: int = 0

    @property
    def inconclusive(self) -> bool:
        """Whether no difference was found, but too little was tried. `chase.compare` then raises instead."""
        return self.case is None and bool(self.coverage.unreached)


def compare(
    session: Session,
    against: Options,
    budget: Budget,
    where: Sequence[RuleFile] = (),
    undirected: bool = False,
    on_progress: ProgressCallback = lambda *_: None,
) -> Comparison:
    """Search for a small case that two rule sets answer differently, and return a Comparison.

    The first rule set is the session's, and ``against`` has the options that select the second.
    """
    graph_conditions = conditions.load_conditions(where, session.options, session.pool)
    constants = [name for condition in graph_conditions for name in condition.constants]
    first, second = session.load_rule_sets(against, constants)
    target = Target(
        (first, second), graph_conditions, "winner" if session.problem.needs_winners else "verdict"
    )
    problem = _problem_to_search(session, target, undirected)

    # No solver reads these tests, but an `output` may depend on what the problem's `read` notes.
    with_text = problem.needs_openings
    generator = generator_for(problem, budget.beyond_spec, with_text)
    scheduler = Scheduler(generator, Oracle(session, problem, first, with_text=with_text), budget)
    scheduler.remove_stage("limits")  # The limits test a solver's speed and arrays, which rules do not have.
    subject = RuleSetSubject(scheduler.oracle, target, may_skip=budget.is_timed)
    for oracle in (scheduler.oracle, subject.second):
        preconditions.validate_generator(generator, oracle, scheduler.deadline())
    search = Search(scheduler, [subject])
    (state,) = search.states
    on_progress(state.coverage, False)

    small_graphs = None if problem.generate else SmallGraphSearch(scheduler, search, target)
    test = small_graphs.find_difference() if small_graphs else None
    if test:
        search.stop()
    else:
        search.run()
        if state.failure:
            on_progress(state.coverage, True)
            shrinker = Shrinker(state.failure, subject, generator, scheduler.oracle, budget)
            shrinker.shrink()
            (test,) = shrinker.smallest_failure().tests

    comparison = Comparison(
        sides=(first.applicable_options(session.options), second.applicable_options(against)),
        coverage=state.coverage,
        exhausted=small_graphs.exhausted if small_graphs else 0,
        exhausted_undirected=small_graphs.exhausted_undirected if small_graphs else 0,
    )
    if test:
        return _with_difference(comparison, test, subject.second, target)
    if where and small_graphs:
        _validate_conditions_were_met(state.coverage, small_graphs)
    elif not comparison.inconclusive:
        preconditions.validate_answers_vary(state.coverage)
    return comparison


def compare_conclusively(
    session: Session, against: Options, budget: Budget, where: Sequence[RuleFile], undirected: bool
) -> Comparison:
    """Search for a case on which two rule sets differ, and raise LimitError if too little was tried."""
    comparison = compare(session, against, budget, where, undirected)
    if comparison.inconclusive:
        coverage = comparison.coverage
        raise LimitError(
            f"inconclusive: no difference in {coverage.cases:,} cases, but {coverage.describe_unreached()}"
        )
    return comparison


def explain_under_each(session: Session, rule_sets: Sequence[Rules], case: Instance) -> list[Explanation]:
    """Return an Explanation of the case for each rule set, or [] if any of them cannot be computed."""
    explanations = []
    for rules in rule_sets:
        explanation = capture(explain, session, rules, case).value
        if explanation is None:
            return []
        explanations.append(explanation)
    return explanations


def _problem_to_search(session: Session, target: Target, undirected: bool) -> Problem:
    """Return a copy of the contest problem that generates the graphs which `compare` needs.

    They are undirected under --undirected, and have the vertices that the rules require. The problem may come
    back unchanged if it already fits.
    """
    problem = session.problem
    if problem.generate and (target.conditions or undirected):
        raise InputError(
            "--where and --undirected apply to graphs, but this problem's cases come from its generator"
        )
    if problem.asks:
        raise InputError(
            "compare needs one answer for a case, and this problem's cases have several; use --rules"
        )
    if undirected and not problem.undirected:
        min_edges, max_edges = problem.edges
        problem = replace(problem, undirected=True, edges=(math.ceil(min_edges / 2), max_edges // 2))
    # If no problem was given and the rules or conditions name vertex 0, number from 0, as `find` does.
    if (
        not session.options.problem
        and 0 in session.pool.call(symmetry_of, target, where="the rules").named_vertices
    ):
        problem = replace(problem, first_vertex=0)
    for rules in target.rule_sets:
        problem = with_required_vertices(problem, rules)
    return problem


def _with_difference(comparison: Comparison, test: TestCase, second: Oracle, target: Target) -> Comparison:
    """Return a copy of the Comparison, filled in with the case that the rule sets answer differently."""
    session, problem = second.session, second.problem
    (other,) = replace(second, max_seconds=math.inf).solve_all([test])
    index = next(
        i for i, expected in enumerate(test.expected) if expected.answers != other.expected[i].answers
    )
    case, both_expected = test.instances[index], (test.expected[index], other.expected[index])
    # The default problem's input format has neither a vertex 0, nor teams, nor starts that the players pick.
    fits_default_text = problem.first_vertex != 0 and {case.bob, case.alice} <= set(case.nodes)
    is_in_asp = not session.options.problem and not fits_default_text
    return replace(
        comparison,
        case=case,
        input=lp.write([case]) if is_in_asp else test.text or problem.text_of([case]),
        is_in_asp=is_in_asp,
        size=str(test.size),
        answers=["\n".join(expected.answers) for expected in both_expected],
        verdicts=[expected.starts[0].result.verdict for expected in both_expected],
        explanations=explain_under_each(session, target.rule_sets, case),
    )


def _validate_conditions_were_met(coverage: Coverage, small_graphs: SmallGraphSearch) -> None:
    """Raise InputError if no generated graph met the --where conditions, so nothing was compared."""
    if coverage.cases or small_graphs.exhausted < MAX_TINY_VERTICES:
        return
    if capture(small_graphs.has_met_a_graph).value is False:
        raise InputError(
            "no graph that was tried meets the conditions, so nothing was compared; "
            "loosen --where, or look on larger graphs with find --against"
        )
