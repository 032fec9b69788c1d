"""One run of a solver, judged."""

import math
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, Literal

from chase.crosscheck.kind import Test
from chase.crosscheck.solver.answers import mismatch
from chase.crosscheck.solver.pasted import HARNESS_MARK, HARNESS_STATUS
from chase.crosscheck.solver.run import Run, Solver
from chase.errors import InputError
from chase.problems.problem import Problem
from chase.workers.endings import how_it_ended

FaultKind = Literal["wrong answer", "crash", "time-out", "memory limit", "malformed output"]


@dataclass(frozen=True)
class Fault:
    test: Test[Any]
    kind: FaultKind
    detail: str
    wrong: dict[tuple[int, int], str] = field(default_factory=dict)  # what was said, by trial and answer
    output: str = ""
    errors: str = ""  # the end of standard error
    status: int = 0

    def is_like(self, other: "Fault") -> bool:
        return self.kind == other.kind and (self.kind != "crash" or self.status == other.status)

    @property
    def wrong_items(self) -> list[int]:
        return list(dict.fromkeys(self.test.owners[trial] for trial, _ in self.wrong))


@dataclass
class Judge:
    solver: Solver
    problem: Problem
    quickest: float | None = None  # the solver's shortest run so far, which is mostly its start-up

    def fault(self, test: Test[Any], deadline: float = math.inf, hurry: bool = False) -> Fault | None:
        """``hurry`` allows only enough time to tell a hang from a quick answer."""
        limit = self.solver.settings.seconds * max(1, test.load)
        if hurry:
            limit = min(limit, 0.2 + 3 * (self.quickest or 0.25))
        limit = min(limit, deadline - monotonic())
        run = self.solver.run(test.text, limit, self._for_the_harness(test))
        if run.status == HARNESS_STATUS and HARNESS_MARK in run.errors:
            cause = run.errors.rpartition(HARNESS_MARK)[2].strip()
            raise InputError(f"{self.solver.name}: chase cannot call this solution: {cause}")
        if run.stopped_for != "time":
            self.quickest = min(self.quickest or run.seconds, run.seconds)
        if failed := self._fault_in_run(run, limit):
            return Fault(test, *failed, {}, run.output, run.errors, run.status)
        found = mismatch(self.problem, test.trials, run.output)
        return found and Fault(test, *found, run.output, run.errors)

    def _for_the_harness(self, test: Test[Any]) -> dict[str, str]:
        if not self.problem.method:
            return {}
        lines = sum(bool(line.strip()) for line in test.text.split("\n"))
        arguments, left = divmod(lines, len(test.trials))
        if self.solver.is_pasted and (left or not arguments):
            raise InputError(
                f"the problem's text has {lines} lines for {len(test.trials)} cases, "
                f"but each case needs one line for each argument of {self.problem.method}"
            )
        return {"CHASE_ARGUMENTS": str(arguments), "CHASE_ANSWERS": " ".join(self.problem.answers.values())}

    def _fault_in_run(self, run: Run, limit: float) -> tuple[FaultKind, str] | None:
        if run.stopped_for == "time":
            return "time-out", f"it was stopped after {limit:.3g} s (--timeout sets the limit)"
        if run.stopped_for == "memory":
            most = self.solver.settings.mebibytes
            return "memory limit", f"it needs more than {most:,} MiB (--solver-memory sets the limit)"
        if run.stopped_for == "output":
            most_output = f"{run.most_output / 2**20:.1f} MiB"
            return "malformed output", f"it floods its output, past the output limit of {most_output}"
        return ("crash", f"it {how_it_ended(run.status)}") if run.status else None
