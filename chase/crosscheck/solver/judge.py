"""A solver's run, judged token by token."""

import math
from dataclasses import dataclass
from time import monotonic
from typing import Any

from chase.crosscheck.cases.source import Test
from chase.crosscheck.fault import Fault, Kind
from chase.crosscheck.solver.pasted import HARNESS_MARK, HARNESS_STATUS
from chase.crosscheck.solver.run import Run, Solver
from chase.errors import InputError, excerpt
from chase.problems.problem import Problem
from chase.workers.endings import how_it_ended

_Wrong = dict[tuple[int, int], str]


@dataclass
class SolverJudge:
    solver: Solver
    problem: Problem
    quickest: float | None = None  # the solver's shortest run so far, which is mostly its start-up

    def fault(self, test: Test[Any], *, hurry: bool = False, deadline: float = math.inf) -> Fault | None:
        limit = self.solver.conditions.seconds * max(1, test.load)
        if hurry:
            limit = min(limit, 0.2 + 3 * (self.quickest or 0.25))
        limit = min(limit, deadline - monotonic())
        run = self.solver.run(test.text, limit, self._for_the_harness(test))
        if run.status == HARNESS_STATUS and HARNESS_MARK in run.errors:
            cause = run.errors.rpartition(HARNESS_MARK)[2].strip()
            raise InputError(f"{self.solver.name}: chase cannot call this solution: {cause}")
        if run.stopped_for != "time":
            self.quickest = min(self.quickest or run.seconds, run.seconds)
        wrong: _Wrong = {}
        found = self._fault_in_run(run, limit) or self._fault_in_output(test, run.output.split(), wrong)
        return Fault(test, *found, wrong, run.output, run.errors, run.status) if found else None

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

    def _fault_in_run(self, run: Run, limit: float) -> tuple[Kind, str] | None:
        if run.stopped_for == "time":
            return "time-out", f"it was stopped after {limit:.3g} s (--timeout sets the limit)"
        if run.stopped_for == "memory":
            most = self.solver.conditions.mebibytes
            return "memory limit", f"it needs more than {most:,} MiB (--solver-memory sets the limit)"
        if run.stopped_for == "output":
            most_output = f"{run.most_output / 2**20:.1f} MiB"
            return "malformed output", f"it floods its output, past the output limit of {most_output}"
        return ("crash", f"it {how_it_ended(run.status)}") if run.status else None

    def _fault_in_output(self, test: Test[Any], tokens: list[str], wrong: _Wrong) -> tuple[Kind, str] | None:
        """If all is well formed, ``wrong`` gains the wrong answers."""
        problem, trials, width = self.problem, test.trials, len(self.problem.line.split())
        if not tokens and any(trial.starts for trial in trials):
            hint = "if it calls freopen or opens a file, let it use standard input and output"
            return "malformed output", f"it prints nothing; {hint}"
        differing, at = {}, 0
        for index, trial in enumerate(trials):
            allowed = {
                " ".join(problem.output([[a]], index + 1).split()): a for a in problem.answers.values()
            }
            for place, expected in enumerate(trial.answers(problem)):
                found, at = " ".join(tokens[at : at + width]), at + width
                if found not in allowed:
                    return "malformed output", self._malformation(found, list(allowed), index, place)
                if allowed[found] != expected:
                    differing[index, place] = allowed[found]
        if extra := tokens[at : at + 20]:
            return "malformed output", f"it prints {excerpt(' '.join(extra))} after the last answer"
        wrong.update(differing)
        for (index, place), said in wrong.items():
            detail = f"it says {said} where the {problem.noun} is {trials[index].answers(problem)[place]}"
            if len(trials) > 1 or len(trials[index].starts) > 1:
                detail += f", in {self._which(index, place)}"
            return "wrong answer", detail
        return None

    def _malformation(self, found: str, allowed: list[str], index: int, place: int) -> str:
        if not found:
            return f"it prints nothing for {self._which(index, place)}"
        hint = "; letter case matters" if found.lower() in map(str.lower, allowed) else ""
        return f"it prints {excerpt(found)} where {' or '.join(map(repr, allowed))} belongs{hint}"

    def _which(self, index: int, place: int) -> str:
        case, answer = f"case {index + 1}", f"answer {place + 1}"
        if not self.problem.asks:
            return case
        return answer if self.problem.one_case_a_file else f"{answer} of {case}"
