"""From a batch that a solver fails to the smallest cases that it fails in the same way."""

from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from chase.crosscheck import survey
from chase.crosscheck.judging import Fault, Judge
from chase.crosscheck.search import Board, work
from chase.crosscheck.shrinking import SHRINK_SECONDS, Cases, Shrinker
from chase.crosscheck.survey import Trial
from chase.engine.program import Program
from chase.engine.solver import Solver
from chase.errors import ChaseError
from chase.instance import Instance

_EVERY_START_UP_TO = 20  # vertices

Failing = tuple[list[Trial], Fault]


@dataclass
class Reducer:
    judge: Judge
    program: Program
    batch: list[Trial]
    fault: Fault

    def __post_init__(self) -> None:
        self.deadline = monotonic() + SHRINK_SECONDS
        self._known = {trial.case: trial for trial in self.batch}
        self._smallest: Failing = self.batch, self.fault

    def reduce(self) -> Failing | None:
        """None if the solver only ran out of time because the batch was long."""
        if self.fault.kind == "time-out":
            return self._reduce_time_out()
        cases = [trial.case for trial in self.batch]
        suspects = [[case] for case in sorted((cases[index] for index in self.fault.wrong), key=work)[:1]]
        suspects += [cases[: index + 1] for index in self.fault.wrong[:1]]
        start = next((some for some in suspects if self._attempt(some, False)), cases)
        Shrinker(start, self._attempt, self.deadline).shrink()
        trials, fault = self._smallest
        return self._trials([trial.case for trial in trials]), fault

    def _reduce_time_out(self) -> Failing | None:
        """Attempts are cut short, so only a run under the full limit confirms what they find."""
        shrinker = Shrinker([trial.case for trial in self.batch], self._attempt, self.deadline)
        confirmed: Failing | None = (self.batch, self.fault) if len(self.batch) == 1 else None
        for stage in (shrinker.drop_cases, shrinker.shrink):
            trials = self._trials(stage())
            if trials != (confirmed[0] if confirmed else self.batch):
                began = monotonic()
                fault = self.judge.fault(trials)
                shrinker.deadline = self.deadline = self.deadline + monotonic() - began
                if not fault:
                    break
                confirmed = trials, fault
        return confirmed

    def _attempt(self, cases: Cases, may_restart: bool) -> Cases | None:
        is_wrong_answer = self.fault.kind == "wrong answer"
        # A smaller graph may be outside what the rules accept.
        with suppress(ChaseError):
            if may_restart and is_wrong_answer:
                cases = self._with_failing_start(cases[0])
            # Only a wrong answer depends on the verdicts, so the others save clingo's time.
            trials = self._trials(cases) if is_wrong_answer else [Trial(case, "Yes") for case in cases]
            if trials and (fault := self._same_fault(trials)):
                self._smallest = trials, fault
                return cases
        return None

    def _with_failing_start(self, case: Instance) -> Cases:
        board = Board("", case.starting_at(None, None), allows_equal_starts=case.bob == case.alice)
        choose = survey.every_start if len(case.nodes) <= _EVERY_START_UP_TO else survey.hardest_starts
        starts = self.judge.pool.call(choose, self.program, board, where="shrinking", timeout=SHRINK_SECONDS)
        trials = survey.trials(board, starts)
        self._known |= {trial.case: trial for trial in trials}
        fault = self._same_fault(trials)
        return [trials[fault.wrong[0]].case] if fault else []

    def _same_fault(self, trials: list[Trial]) -> Fault | None:
        is_time_out = self.fault.kind == "time-out"
        fault = self.judge.fault(trials, hurry=is_time_out, deadline=None if is_time_out else self.deadline)
        return fault if fault and fault.is_like(self.fault) else None

    def _trials(self, cases: Cases) -> list[Trial]:
        unknown = [case for case in cases if case not in self._known]
        results = Solver(self.judge.pool, self.program, names_winners=False).results(unknown)
        self._known |= {
            case: Trial(case, result.verdict) for case, result in zip(unknown, results, strict=True)
        }
        return [self._known[case] for case in cases]
