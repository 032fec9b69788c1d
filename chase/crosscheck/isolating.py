"""From a batch that a solver fails to the smallest cases that it fails in the same way."""

from contextlib import suppress
from time import monotonic

from chase.crosscheck.boards import Board
from chase.crosscheck.judging import Fault, Judge
from chase.crosscheck.search import Search, Surveyor
from chase.crosscheck.shrinking import Cases, Shrinker
from chase.crosscheck.trials import Oracle, Start, Trial, as_written, work
from chase.errors import ChaseError
from chase.instance import Instance
from chase.result import Result

_EVERY_START_UP_TO = 20  # vertices; half as many where each start needs a solve of its own

Failing = tuple[list[Trial], Fault]


class Isolator:
    """Gives the Shrinker its test: whether the solver still fails in the same way."""

    def __init__(self, judge: Judge, oracle: Oracle, failing: Failing, search: Search) -> None:
        self.judge, self.oracle, self.problem = judge, oracle, oracle.problem
        self.batch, self.fault = self._smallest = failing
        self._known = {trial.case: trial for trial in self.batch}
        # The problem's text may give the vertices names, and the failure may hang on those.
        cases = [as_written(self.problem, t.case) if self.problem.asks else t.case for t in self.batch]
        self._shrinker = Shrinker(cases, self._attempt, self.problem, search)

    def isolate(self) -> Failing | None:
        """None if the solver only ran out of time because the batch was long."""
        if self.fault.kind == "time-out":
            return self._isolate_time_out()
        cases, wrong = self._shrinker.cases, self.fault.wrong_trials
        suspects = [[case] for case in sorted((cases[index] for index in wrong), key=work)[:1]]
        suspects += [cases[: index + 1] for index in wrong[:1]]
        self._shrinker.cases = next((some for some in suspects if self._attempt(some, False)), cases)
        self._shrinker.shrink()
        trials, fault = self._smallest
        return self._trials([trial.case for trial in trials]), fault

    def _isolate_time_out(self) -> Failing | None:
        """Attempts are cut short, so only a run under the full limit confirms what they find."""
        confirmed: Failing | None = (self.batch, self.fault) if len(self.batch) == 1 else None
        for stage in (self._shrinker.drop_cases, self._shrinker.shrink):
            trials = self._trials(stage())
            if trials != (confirmed[0] if confirmed else self.batch):
                began = monotonic()
                fault = self.judge.fault(trials)
                self._shrinker.deadline += monotonic() - began
                if not fault:
                    break
                confirmed = trials, fault
        return confirmed

    def _attempt(self, cases: Cases, may_restart: bool) -> Cases | None:
        is_wrong_answer = self.fault.kind == "wrong answer"
        # A smaller graph may be outside what the rules accept.
        with suppress(ChaseError):
            if may_restart and is_wrong_answer and not self.problem.asks:
                cases = self._with_failing_start(cases[0])
            trials = self._trials(cases) if is_wrong_answer else list(map(self._unsolved, cases))
            if trials and (fault := self._same_fault(trials)):
                self._smallest = trials, fault
                return cases
        return None

    def _unsolved(self, case: Instance) -> Trial:
        """Only a wrong answer depends on the values, so the other faults save clingo's time."""
        answers = len(self.problem.asks(case)) if self.problem.asks else 1
        return Trial(case, (Start(Result("Yes", None)),) * answers)

    def _with_failing_start(self, case: Instance) -> Cases:
        is_illegal = bool(self.problem.violations(case))
        board = Board("", case.starting_at(None, None), case.bob == case.alice, is_illegal)
        is_few = len(case.nodes) <= _EVERY_START_UP_TO // (2 if self.problem.starts else 1)
        surveyor = Surveyor(self.oracle.session, [self.oracle.rules], "every" if is_few else "hardest")
        ((_, (trials,)),) = surveyor.trials([board])
        self._known |= {trial.case: trial for trial in trials}
        fault = self._same_fault(trials) if trials else None
        return [trials[fault.wrong_trials[0]].case] if fault else []

    def _same_fault(self, trials: list[Trial]) -> Fault | None:
        if self.fault.kind == "time-out":
            fault = self.judge.fault(trials, hurry=True)
        else:
            fault = self.judge.fault(trials, deadline=self._shrinker.deadline)
        return fault if fault and fault.is_like(self.fault) else None

    def _trials(self, cases: Cases) -> list[Trial]:
        unknown = [case for case in cases if case not in self._known]
        self._known |= dict(zip(unknown, self.oracle.trials(unknown), strict=True))
        return [self._known[case] for case in cases]
