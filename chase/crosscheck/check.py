"""Cross-checking one solver: a search whose judge runs it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from chase.crosscheck.budget import Budget
from chase.crosscheck.cases import fit
from chase.crosscheck.cases.generator_source import GeneratorSource
from chase.crosscheck.cases.graph_source import GraphSource
from chase.crosscheck.cases.source import Source
from chase.crosscheck.coverage import Coverage, Watcher
from chase.crosscheck.diagnose import diagnoses
from chase.crosscheck.fault import Fault, Kind
from chase.crosscheck.search import Search
from chase.crosscheck.solver.judge import SolverJudge
from chase.crosscheck.solver.run import Solver
from chase.errors import LimitError
from chase.explanation.play import Explanation, explain
from chase.instance import Instance, altered
from chase.rules.ruleset import Rules
from chase.session import Session


@dataclass(frozen=True)
class Failure:
    kind: Kind
    detail: str
    cases: list[Instance]  # more than one only if the failure needs them all
    expected: list[str]  # the right answers, in the problem's words
    output: str
    errors: str  # the end of the solver's standard error
    diagnoses: list[str]
    explanation: Explanation | None  # of the start that is answered wrongly, or else the last
    shrink_seconds: float
    broken: list[str] = field(default_factory=list)  # the problem's promises that the cases break
    input: str = ""  # the very text that the solver got
    size: str = ""  # in the problem's own terms


@dataclass(frozen=True)
class CheckReport:
    solver: str
    coverage: Coverage
    failure: Failure | None
    tests: dict[str, Kind | None] = field(default_factory=dict)  # how it did on each of the user's files

    @property
    def passed(self) -> bool:
        """Also false, with no failure, where the search ended short of what a pass needs."""
        return self.failure is None and not self.coverage.unreached


def check(
    solver: Solver,
    session: Session,
    budget: Budget,
    files: Mapping[str, Sequence[Any]] | None = None,
    watch: Watcher = lambda *_: None,
) -> CheckReport:
    """``files`` has the items of the user's own cases, from cases/own.py. Each is one run."""
    problem, rules = session.problem, session.rules if files is None else session.rules.with_own_settings()
    if files is None:
        fit.require_generated_cases_fit(problem, rules)
    source: Source[Any] = (GeneratorSource if problem.generate else GraphSource)(session, rules, budget)
    search = Search(source, SolverJudge(solver, problem), problem, budget, watch)
    fault, kinds = (_on_generated_cases(search), {}) if files is None else _on_files(search, files)
    failure = _failure(fault, search, session, rules) if fault else None
    return CheckReport(solver.name, search.coverage, failure, kinds)


def _on_generated_cases(search: Search[Any]) -> Fault | None:
    fault, coverage = search.run(search.source.batches()), search.coverage
    if not coverage.cases:
        raise LimitError(f"no legal case was tried in {coverage.seconds:.1f} s; allow more with --time")
    if not fault:
        coverage.unreached = search.source.unreached(coverage.largest)
        if not search.source.has_given_deepest:
            coverage.unreached.append("the deepest games")
        if (answer := coverage.only_answer) and not coverage.unreached:
            raise fit.one_answer_throughout(answer, coverage.cases)
    return fault


def _on_files(
    search: Search[Any], files: Mapping[str, Sequence[Any]]
) -> tuple[Fault | None, dict[str, Kind | None]]:
    """Only the first that fails is shrunk."""
    search.coverage.seed = None
    kinds: dict[str, Kind | None] = {}
    first: Fault | None = None
    for name, items in files.items():
        if first:
            fault = next(filter(None, map(search.judge.fault, search.source.tests(items))), None)
        else:
            fault = first = search.attempt(items)
        kinds[name] = fault.kind if fault else None
    return first, kinds


def _failure(fault: Fault, search: Search[Any], session: Session, rules: Rules) -> Failure:
    shrink_seconds = monotonic() - search.began - search.coverage.seconds
    test, problem = fault.test, session.problem
    index, place = next(iter(fault.wrong), (-1, -1))
    start, explanation = test.trials[index].starts[place].value, None
    with suppress(LimitError):
        explanation = explain(
            session, rules, altered(test.trials[index].case, bob=start.bob, alice=start.alice)
        )
    broken = {kind: text for trial in test.trials for kind, text in problem.violations(trial.case).items()}
    return Failure(
        fault.kind,
        fault.detail,
        [trial.case for trial in test.trials],
        [answer for trial in test.trials for answer in trial.answers(problem)],
        fault.output,
        fault.errors,
        diagnoses(fault, search, explanation.plies if explanation else None),
        explanation,
        shrink_seconds,
        list(broken.values()),
        test.text,
        f"{len(test.items)} cases" if len(test.items) > 1 else str(search.source.size(test.items[0])),
    )
