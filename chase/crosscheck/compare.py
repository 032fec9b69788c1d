"""Comparing two rule sets: a search under the first, whose judge is the second."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from chase.crosscheck.budget import Budget, patience
from chase.crosscheck.cases import fit
from chase.crosscheck.cases.boards import LARGEST_TINY
from chase.crosscheck.cases.generator_source import GeneratorSource
from chase.crosscheck.cases.graph_source import GraphSource
from chase.crosscheck.cases.source import Source, Test
from chase.crosscheck.cases.trials import Oracle, Trial
from chase.crosscheck.coverage import Coverage, Watcher
from chase.crosscheck.fault import Fault
from chase.crosscheck.search import Search
from chase.errors import InputError, LimitError
from chase.explanation.play import Explanation, explain
from chase.instance import Instance
from chase.options import Options
from chase.session import Session


@dataclass(frozen=True)
class Comparison:
    sides: tuple[Options, Options]  # each with only the constants that its rules have
    case: Instance | None  # None if no difference was found
    explanations: list[Explanation]  # of that case, under each side's rules
    coverage: Coverage
    exhausted: int  # every legal graph with up to this many vertices gave no difference
    input: str = ""  # the case, in the problem's text
    size: str = ""  # in the problem's own terms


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
            (theirs,) = oracle.trial(case, oracle.session.take(found)).answers(oracle.problem)
            if [theirs] != test.trials[index].answers(oracle.problem):
                wrong[index, 0] = theirs
        return Fault(test, "wrong answer", "", wrong) if wrong else None


def compare(
    session: Session, against: Options, budget: Budget, watch: Watcher = lambda *_: None
) -> Comparison:
    problem, both = session.problem, session.load_pair(against)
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
    source: Source[Any] = (
        GeneratorSource(session, ours, budget)
        if problem.generate
        else GraphSource(session, ours, budget, theirs)
    )
    limit = patience(budget.seconds, session.options.timeout)
    judge = _OtherRules(Oracle(session, theirs, limit), skips=budget.seconds < math.inf)
    search = Search(source, judge, problem, budget, watch)
    fault = search.run(_batches(source) if isinstance(source, GraphSource) else source.batches())

    coverage, exhausted = search.coverage, source.exhausted if isinstance(source, GraphSource) else 0
    coverage.skipped += judge.skipped
    if not coverage.cases:
        raise LimitError(f"no case was tried in {coverage.seconds:.1f} s; allow more with --time")
    if not fault:
        if (answer := coverage.only_answer) and (exhausted >= LARGEST_TINY or problem.generate):
            raise fit.one_answer_throughout(answer, coverage.cases)
        return Comparison((one, other), None, [], coverage, exhausted)
    (test,) = source.as_text(fault.test.items) if isinstance(source, GraphSource) else [fault.test]
    case = test.trials[next(iter(fault.wrong))[0]].case
    stories = [explain(session, rules, case) for rules in both]
    return Comparison(
        (one, other), case, stories, coverage, exhausted, test.text, str(source.size(test.items[0]))
    )


def _batches(source: GraphSource) -> Iterator[list[Trial]]:
    """The smallest difference is wanted, and no size has a meaning of its own."""
    yield from source.tiny(range(2, LARGEST_TINY + 1))
    yield from source.laps()
