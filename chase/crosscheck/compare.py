"""Comparing two sets of rules: settle the small graphs, and then sample larger cases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any, NamedTuple

from chase.crosscheck import fit
from chase.crosscheck.budget import Budget
from chase.crosscheck.coverage import Coverage, Watcher
from chase.crosscheck.graphs.boards import LARGEST_TINY
from chase.crosscheck.graphs.kind import GraphProblem
from chase.crosscheck.graphs.small_differences import SmallGraphs
from chase.crosscheck.kind import ProblemKind
from chase.crosscheck.kinds import kind_of
from chase.crosscheck.shrink import Shrinker
from chase.crosscheck.sides import Sides
from chase.errors import InputError, LimitError, attempt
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
    number: int  # of the case, from 1
    case: Instance
    answers: Sequence[str]  # under each side's rules


@dataclass(frozen=True)
class Comparison:
    sides: tuple[Options, Options]  # each with only the constants that its rules have
    case: Instance | None  # None if no difference was found
    explanations: list[Explanation]  # of that case, under each side's rules, if there is play under both
    coverage: Coverage
    exhausted: int  # every legal graph with up to this many vertices gave no difference
    input: str = ""  # the case in the problem's text, or in ASP if that text cannot hold it
    size: str = ""  # in the problem's own terms
    exhausted_undirected: int = 0  # as `exhausted`, for the undirected ones among the legal graphs
    answers: Sequence[str] = ()  # that case's, under each side's rules
    verdicts: Sequence[str] = ()
    is_in_asp: bool = False
    differences: Sequence[Difference] = ()  # on the user's own cases: all of them


def compare(
    session: Session,
    against: Options,
    budget: Budget,
    where: Sequence[RuleFile] = (),
    undirected: bool = False,
    watch: Watcher = lambda *_: None,
) -> Comparison:
    began, required = monotonic(), conditions.load(where, session.options, session.pool)
    both = session.load_sides(against, [name for condition in required for name in condition.constants])
    target = Target(both, required, "winner" if session.problem.needs_winners else "verdict")
    session.problem = _searched_problem(session, target, undirected)
    kind, other_kind = (kind_of(session, rules, budget) for rules in both)
    kind.require_fit()
    other_kind.require_fit()
    if isinstance(kind, GraphProblem) and other_kind.problem.vertices > kind.problem.vertices:
        session.problem = other_kind.problem  # Its rules insist on more vertices.
        kind = kind_of(session, both[0], budget)
    sides = Sides(session, target, budget, Coverage(budget.seed))
    watch(sides.coverage, False)

    small = SmallGraphs(kind, sides) if isinstance(kind, GraphProblem) else None
    item = small and small.difference()
    if not item and (item := _sampled_difference(kind, sides)):
        watch(sides.coverage, True)
        item = _shrunk(item, kind, sides)
    coverage = sides.coverage
    coverage.seconds, coverage.skipped = monotonic() - began, coverage.skipped + kind.skipped
    options = both[0].own_options(session.options), both[1].own_options(against)
    found = Comparison(options, None, [], coverage, small.exhausted if small else 0)
    if item:
        return _with_difference(found, item, kind, sides)
    _require_something_tried(coverage, small, bool(where))
    return replace(found, exhausted_undirected=small.undirected if small else 0)


def explanations(session: Session, both: Sequence[Rules], case: Instance) -> list[Explanation]:
    """None if a player has no opening under either, and so loses without any play."""
    stories = [attempt(explain, session, rules, case).value for rules in both]
    return list(filter(None, stories)) if all(stories) else []


def _searched_problem(session: Session, target: Target, undirected: bool) -> Problem:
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
        fewest, most = problem.edges
        problem = replace(problem, undirected=True, edges=(-(-fewest // 2), most // 2))
    # Without a problem, vertices that rules or conditions count from 0 do so here, as under find.
    if not session.options.problem and 0 in session.pool.call(symmetry_of, target, where="the rules").named:
        problem = replace(problem, first_vertex=0)
    return problem


def _sampled_difference(kind: ProblemKind[Any], sides: Sides) -> Any:
    for items in kind.samples() if sides.has_budget() else ():
        if differing := sides.first_differing(kind, items, is_counted=True):
            return differing
        if not sides.has_budget():
            break
    return None


def _shrunk(item: Any, kind: ProblemKind[Any], sides: Sides) -> Any:
    def still_differs(items: list[Any], variations: Callable[[], list[Any]] | None) -> list[Any] | None:
        differing = sides.first_differing(kind, variations() if variations else items)
        return [differing] if differing else None

    shrinker = Shrinker(kind, [item], still_differs)
    shrinker.shrink()
    return shrinker.items[0]


def _with_difference(found: Comparison, item: Any, kind: ProblemKind[Any], sides: Sides) -> Comparison:
    session, problem = kind.session, kind.problem
    pair = next(pair for pair in sides.paired(kind.trials(item)) if sides.differ(*pair))
    case = pair[0].case
    is_in_asp = not session.options.problem and not (
        problem.first_vertex and {case.bob, case.alice} <= {*case.nodes}
    )
    return replace(
        found,
        case=case,
        explanations=explanations(session, sides.target.sides, case),
        input=lp.write([case]) if is_in_asp else kind.tests([item])[0].text,
        size=str(kind.size(item)),
        answers=["\n".join(trial.answers(problem)) for trial in pair],
        verdicts=[trial.starts[0].value.verdict for trial in pair],
        is_in_asp=is_in_asp,
    )


def _require_something_tried(coverage: Coverage, small: SmallGraphs | None, has_conditions: bool) -> None:
    """An empty search proves nothing, and nor does one in which every answer is the same."""
    if not coverage.cases and not (small and small.has_met_a_graph()):
        if has_conditions and small and small.exhausted >= LARGEST_TINY:
            raise InputError(
                "no graph that was tried meets the conditions, so nothing was compared; "
                "loosen --where, or look on larger graphs with find --against"
            )
        raise LimitError(f"no case was tried in {coverage.seconds:.1f} s; allow more with --time")
    if coverage.only_answer and not has_conditions and (not small or small.exhausted >= LARGEST_TINY):
        raise fit.one_answer_throughout(coverage.only_answer, coverage.cases)


def compare_conclusively(
    session: Session, against: Options, budget: Budget, where: Sequence[RuleFile], undirected: bool
) -> Comparison:
    """Search for a difference on behalf of the library."""
    return compare(session, against, budget, where, undirected)
