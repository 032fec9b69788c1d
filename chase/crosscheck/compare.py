"""Comparing two rule sets: a search under the first, whose judge is the second."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from chase.crosscheck.budget import Budget, patience
from chase.crosscheck.cases import fit
from chase.crosscheck.cases.boards import LARGEST_TINY
from chase.crosscheck.cases.generator_source import GeneratorSource
from chase.crosscheck.cases.graph_source import GraphSource
from chase.crosscheck.cases.source import Source, Test
from chase.crosscheck.cases.trials import Oracle
from chase.crosscheck.coverage import Coverage, Watcher
from chase.crosscheck.fault import Fault
from chase.crosscheck.proof import Proof
from chase.crosscheck.search import Search
from chase.errors import InputError, LimitError
from chase.explanation.play import Explanation, explain
from chase.finding.target import Target
from chase.instance import Instance, for_worker
from chase.options import Options
from chase.rules import conditions
from chase.session import Session
from chase.solving.faults import IllegalStartError
from chase.text import FileName


@dataclass(frozen=True)
class Comparison:
    sides: tuple[Options, Options]  # each with only the constants that its rules have
    case: Instance | None  # None if no difference was found
    explanations: list[Explanation]  # of that case, under each side's rules
    coverage: Coverage
    exhausted: int  # every legal graph with up to this many vertices gave no difference
    input: str = ""  # the case, in the problem's text
    size: str = ""  # in the problem's own terms
    exhausted_undirected: int = 0  # as `exhausted`, for the undirected ones among the legal graphs


class _OtherRules:
    """A judge. Where the search is timed, it skips a case that is too costly for it."""

    def __init__(self, oracle: Oracle, skips: bool) -> None:
        self._oracle, self._skips = oracle, skips
        self.skipped = 0

    def fault(self, test: Test[Any], *, hurry: bool = False, deadline: float = math.inf) -> Fault | None:
        oracle, wrong = self._oracle, {}
        for index, (case, found) in enumerate(oracle.stream.answers([trial.case for trial in test.trials])):
            if self._skips and isinstance(found.error, LimitError) and len(case.nodes) > LARGEST_TINY:
                self.skipped += 1
                continue
            if isinstance(found.error, IllegalStartError):
                continue
            (theirs,) = oracle.trial(case, oracle.session.take(found)).answers(oracle.problem)
            if [theirs] != test.trials[index].answers(oracle.problem):
                wrong[index, 0] = theirs
        return Fault(test, "wrong answer", "", wrong) if wrong else None


def compare(
    session: Session,
    against: Options,
    budget: Budget,
    where: Sequence[FileName] = (),
    undirected: bool = False,
    watch: Watcher = lambda *_: None,
) -> Comparison:
    required = conditions.load(where, session.options, session.pool)
    both = session.load_sides(against, [name for condition in required for name in condition.constants])
    if session.problem.generate and (where or undirected):
        raise InputError(
            "--where and --undirected apply to graphs, but this problem's cases come from its generator"
        )
    if undirected and not session.problem.undirected:
        fewest, most = session.problem.edges
        session.problem = replace(session.problem, undirected=True, edges=(-(-fewest // 2), most // 2))
    problem = session.problem
    if problem.asks:
        raise InputError(
            "compare needs one answer for a case, and this problem's cases have several; use --rules"
        )
    for rules in both:
        fit.require_generated_cases_fit(problem, rules)
    one, other = (
        replace(options, constants={k: v for k, v in options.constants.items() if k in rules.settings})
        for options, rules in zip((session.options, against), both, strict=True)
    )
    ours, theirs = both
    proof = None
    if not problem.generate:
        graphs = GraphSource(session, ours, budget, theirs, _meeting(required, session))
        goal: Literal["verdict", "winner"] = "winner" if problem.needs_winners else "verdict"
        proof = Proof(session, Target(both, required, goal), graphs, budget)
    source: Source[Any] = graphs if proof else GeneratorSource(session, ours, budget)
    limit = patience(budget.seconds, session.options.timeout)
    judge = _OtherRules(Oracle(session, theirs, limit), skips=budget.seconds < math.inf)
    search = Search[Any](source, judge, problem, budget, watch)
    fault = search.run(proof.batches() if proof else source.batches())

    coverage, exhausted = search.coverage, proof.exhausted if proof else 0
    coverage.skipped += judge.skipped
    if not coverage.cases and not (where and exhausted >= LARGEST_TINY):
        raise LimitError(f"no case was tried in {coverage.seconds:.1f} s; allow more with --time")
    if not fault:
        if (answer := coverage.only_answer) and (exhausted >= LARGEST_TINY or problem.generate) and not where:
            raise fit.one_answer_throughout(answer, coverage.cases)
        return Comparison(
            (one, other), None, [], coverage, exhausted, exhausted_undirected=proof.undirected if proof else 0
        )
    test = graphs.as_text(fault.test.items)[0] if proof else fault.test
    case = test.trials[next(iter(fault.wrong))[0]].case
    stories = [explain(session, rules, case) for rules in both]
    return Comparison(
        (one, other), case, stories, coverage, exhausted, test.text, str(source.size(test.items[0]))
    )


def _meeting(required: Sequence[conditions.Condition], session: Session) -> Callable[[Instance], bool]:
    @lru_cache(maxsize=64)
    def are_met(graph: Instance) -> bool:
        return session.pool.call(conditions.are_met, required, graph, where=graph.origin.where)

    return lambda case: not required or are_met(for_worker(case.starting_at(None, None)))
