"""Cross-checking one solver: find a test that it fails, and shrink that."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import Any

from chase.crosscheck import fit
from chase.crosscheck.budget import Budget
from chase.crosscheck.coverage import Coverage, Watcher
from chase.crosscheck.diagnose import Passed, diagnoses
from chase.crosscheck.kind import ProblemKind, Test
from chase.crosscheck.kinds import kind_of
from chase.crosscheck.shrink import Shrinker
from chase.crosscheck.solver.judge import Fault, FaultKind, Judge
from chase.crosscheck.solver.run import Solver, prepare
from chase.crosscheck.solver.settings import SolverSettings
from chase.errors import InputError, LimitError
from chase.explanation.play import Explanation, explain
from chase.instance import Instance, altered, as_start
from chase.session import Session
from chase.text import FileName


@dataclass(frozen=True)
class Failure:
    kind: FaultKind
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
    expected_output: str = ""  # what a right solver prints


@dataclass(frozen=True)
class CheckReport:
    solver: str
    coverage: Coverage
    failure: Failure | None
    tests: dict[str, FaultKind | None] = field(default_factory=dict)  # how it did on each of the user's files

    @property
    def passed(self) -> bool:
        """Also false, with no failure, where the search ended short of what a pass needs."""
        return self.failure is None and not self.coverage.unreached


class Check:
    """Try it on generated cases or on files, then `shrink`, then `report`. That works after Ctrl-C too."""

    def __init__(self, solver: Solver, kind: ProblemKind[Any]) -> None:
        self._kind, self._judge = kind, Judge(solver, kind.problem)
        self.coverage, self.tests = Coverage(kind.budget.seed), dict[str, FaultKind | None]()
        self.fault: Fault | None = None  # the smallest so far
        self._first_fault: Fault | None = None
        self._passed, self._shrink_seconds = Passed(), 0.0
        self._diagnoses: list[str] = []
        self._explanation: Explanation | None = None

    def try_generated_cases(self, watch: Watcher = lambda *_: None) -> None:
        kind, coverage, began = self._kind, self.coverage, monotonic()
        deadline, most = began + kind.budget.seconds, kind.budget.count or math.inf
        kind.require_fit()
        watch(coverage, False)
        for batch in kind.batches():
            self._keep(self._first_fault_in(batch[: int(min(len(batch), most - coverage.cases))], deadline))
            if self.fault or coverage.cases >= most or monotonic() > deadline:
                break
        coverage.skipped, coverage.seconds = kind.skipped, monotonic() - began
        coverage.missing_families = [family for family in kind.families if family not in coverage.families]
        if not coverage.cases:
            raise LimitError(f"no legal case was tried in {coverage.seconds:.1f} s; allow more with --time")
        if not self.fault:
            coverage.unreached = kind.unreached(coverage.largest)
            coverage.unreached += [] if kind.has_given_deepest else ["the deepest games"]
            if coverage.only_answer and not coverage.unreached:
                raise fit.one_answer_throughout(coverage.only_answer, coverage.cases)

    def try_file(self, name: str, items: Sequence[Any]) -> None:
        began, self.coverage.seed = monotonic(), None
        self._keep(fault := self._first_fault_in(items))
        self.tests[name] = fault.kind if fault else None
        self.coverage.seconds += monotonic() - began

    def _keep(self, fault: Fault | None) -> None:
        self.fault = self._first_fault = self.fault or fault

    def _first_fault_in(self, items: Sequence[Any], deadline: float = math.inf) -> Fault | None:
        for test in self._kind.tests(items) if items else ():
            if (fault := self._fault_in(test, deadline)) or monotonic() > deadline:
                return fault
        return None

    def _fault_in(self, test: Test[Any], deadline: float) -> Fault | None:
        fault, sizes = self._judge.fault(test), list(map(self._kind.size, test.items))
        if fault and fault.kind == "time-out" and len(test.items) > 1:
            return self._time_out_among(fault, deadline)
        if not fault:
            self._passed.add(test.trials, sizes)
        self.coverage.add(test.trials, sizes, self._kind.problem)
        return fault

    def _time_out_among(self, fault: Fault, deadline: float) -> Fault | None:
        """A solver that is too slow for a batch may still manage each case within its limit."""
        smallest = _Smallest(fault, self._kind, self._judge)
        if smallest.confirms(smallest.shrinker.drop_items):
            test = smallest.fault.test
            self.coverage.add(test.trials, map(self._kind.size, test.items), self._kind.problem)
            return smallest.fault
        for item in sorted(fault.test.items, key=self._kind.cost, reverse=True):
            if (alone := self._first_fault_in([item], deadline)) or monotonic() > deadline:
                return alone
        return None

    def shrink(self, watch: Watcher = lambda *_: None) -> None:
        """And then explain and diagnose the find."""
        if not self.fault or not self._first_fault:
            return
        watch(self.coverage, True)
        began, smallest = monotonic(), _Smallest(self.fault, self._kind, self._judge)
        try:
            smallest.shrink()
        finally:
            self._shrink_seconds = monotonic() - began
            self.fault = fault = replace(smallest.fault, test=self._kind.tests(smallest.fault.test.items)[0])
        index, place = next(iter(fault.wrong), (-1, -1))
        case, start = fault.test.trials[index].case, fault.test.trials[index].starts[place].value
        if self._kind.problem.asks:
            case = altered(case, bob=as_start(start.bob), alice=as_start(start.alice))
        with suppress(LimitError):
            self._explanation = explain(self._kind.session, self._kind.rules, case)
        plies = self._explanation.plies if self._explanation else None
        self._diagnoses = diagnoses(self._kind, self._judge, self._first_fault, fault, self._passed, plies)

    def report(self) -> CheckReport:
        return CheckReport(
            self._judge.solver.name,
            self.coverage,
            self._failure(self.fault) if self.fault else None,
            self.tests,
        )

    def _failure(self, fault: Fault) -> Failure:
        test, problem = fault.test, self._kind.problem
        answers = [trial.answers(problem) for trial in test.trials]
        broken = {
            name: text for trial in test.trials for name, text in problem.violations(trial.case).items()
        }
        return Failure(
            fault.kind,
            fault.detail,
            [trial.case for trial in test.trials],
            [answer for own in answers for answer in own],
            fault.output,
            fault.errors,
            self._diagnoses,
            self._explanation,
            self._shrink_seconds,
            list(broken.values()),
            test.text,
            f"{len(test.items)} cases" if len(test.items) > 1 else str(self._kind.size(test.items[0])),
            problem.printed(answers),
        )


class _Smallest:
    """The smallest fault that is like the given one."""

    def __init__(self, fault: Fault, kind: ProblemKind[Any], judge: Judge) -> None:
        self.fault, self._kind, self._judge = fault, kind, judge
        self._hurries = fault.kind == "time-out"
        self.shrinker = Shrinker(kind, fault.test.items, self._still_fails)

    def shrink(self) -> None:
        items, wrong, shrinker = self.shrinker.items, self.fault.wrong_items, self.shrinker
        if self._hurries:
            self.confirms(shrinker.shrink)
            return
        if wrong and not shrinker.offer([min((items[index] for index in wrong), key=self._kind.cost)]):
            shrinker.offer(items[: wrong[0] + 1])
        shrinker.shrink()

    def confirms(self, stage: Callable[[], None]) -> bool:
        """Attempts at a time-out are cut short, so a run under the full limit must confirm a find."""
        stage()
        if self.shrinker.items is self.fault.test.items:
            return False
        fault = self._judge.fault(self._kind.tests(self.shrinker.items)[0])
        self.fault = fault or self.fault
        return fault is not None

    def _still_fails(self, items: list[Any], variations: Callable[[], list[Any]] | None) -> list[Any] | None:
        is_wrong_answer = self.fault.kind == "wrong answer"
        if variations and is_wrong_answer:
            fault = self._first_like(variations(), solved=True)
            items = [fault.test.items[fault.wrong_items[0]]] if fault else []
        if not (fault := self._first_like(items, solved=is_wrong_answer)):
            return None
        self.fault = self.fault if self._hurries else fault
        return fault.test.items

    def _first_like(self, items: list[Any], solved: bool) -> Fault | None:
        for test in self._kind.tests(items, solved) if items else ():
            fault = self._judge.fault(
                test, math.inf if self._hurries else self.shrinker.deadline, self._hurries
            )
            if fault and fault.is_like(self.fault):
                return fault
        return None


def check_solver(
    session: Session,
    solver: FileName | Sequence[str],
    budget: Budget,
    settings: SolverSettings,
    cases: Iterable[Instance] | None,
) -> CheckReport:
    """Build a solver, test it on ``cases`` or on generated tests, and shrink its first failure."""
    with prepare(solver, settings, session.problem.method) as prepared:
        kind = kind_of(session, session.rules if cases is None else session.rules.with_own_settings(), budget)
        checking = Check(prepared, kind)
        if cases is None:
            checking.try_generated_cases()
        elif given := list(session.cases(cases)):
            checking.try_file("cases", kind.own_items(given, None))
        else:
            raise InputError("cases is empty, so a pass would mean nothing")
        checking.shrink()
        return checking.report()
