"""A solver's run, judged token by token."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import Literal

from chase.crosscheck.contestant import Contestant, Run
from chase.crosscheck.trials import Trial, most_work, work
from chase.errors import excerpt
from chase.problems.problem import Problem
from chase.workers.endings import how_it_ended

Kind = Literal["wrong answer", "crash", "time-out", "memory limit", "malformed output"]
Spot = tuple[int, int]  # a trial, and one of its answers


@dataclass(frozen=True)
class Fault:
    kind: Kind
    detail: str
    run: Run
    wrong: dict[Spot, str]  # what it said where it was wrong

    def is_like(self, other: "Fault") -> bool:
        return self.kind == other.kind and (self.kind != "crash" or self.run.status == other.run.status)

    @property
    def wrong_trials(self) -> list[int]:
        return list(dict.fromkeys(trial for trial, _ in self.wrong))


@dataclass
class Judge:
    contestant: Contestant
    problem: Problem
    quickest: float | None = None  # the solver's shortest run so far, which is mostly its start-up

    def fault(
        self, trials: Sequence[Trial], *, hurry: bool = False, deadline: float = math.inf
    ) -> Fault | None:
        """``hurry`` allows only enough time to tell a hang from a quick answer."""
        if not self.problem.one_case_a_file:
            return self._fault_in_one_run(trials, hurry, deadline)
        found: Fault | None = None
        for index, trial in enumerate(trials):
            if fault := self._fault_in_one_run([trial], hurry, deadline):
                if fault.kind != "wrong answer":
                    return fault
                found = found or replace(fault, wrong={})
                found.wrong.update({(index, answer): said for (_, answer), said in fault.wrong.items()})
        return found

    def _fault_in_one_run(self, trials: Sequence[Trial], hurry: bool, deadline: float) -> Fault | None:
        conditions, fullest = self.contestant.conditions, most_work(self.problem)
        limit = conditions.seconds * max(1, sum(min(work(trial.case) / fullest, 1) for trial in trials))
        if hurry:
            limit = min(limit, 0.2 + 3 * (self.quickest or 0.25))
        limit = min(limit, deadline - monotonic())
        run = self.contestant.run(self.problem.write([trial.case for trial in trials]), limit)
        if run.stopped_for == "time":
            return Fault(
                "time-out", f"it was stopped after {limit:.3g} s (--timeout sets the limit)", run, {}
            )
        self.quickest = min(self.quickest or run.seconds, run.seconds)
        if run.stopped_for == "memory":
            detail = f"it needs more than {conditions.mebibytes:,} MiB (--solver-memory sets the limit)"
            return Fault("memory limit", detail, run, {})
        if run.stopped_for == "output":
            detail = f"it floods its output, past the output limit of {run.most_output / 2**20:.1f} MiB"
            return Fault("malformed output", detail, run, {})
        if run.status:
            return Fault("crash", f"it {how_it_ended(run.status)}", run, {})
        return self._fault_in_output(trials, run)

    def _fault_in_output(self, trials: Sequence[Trial], run: Run) -> Fault | None:
        problem, tokens, width = self.problem, run.output.split(), len(self.problem.line.split())
        if not tokens:
            hint = "if it calls freopen or opens a file, let it use standard input and output"
            return Fault("malformed output", f"it prints nothing; {hint}", run, {})
        wrong, at = {}, 0
        for index, trial in enumerate(trials):
            allowed = {
                " ".join(problem.output([[a]], index + 1).split()): a for a in problem.answers.values()
            }
            for place, expected in enumerate(trial.answers(problem)):
                found, at = " ".join(tokens[at : at + width]), at + width
                if found not in allowed:
                    return Fault(
                        "malformed output", self._malformation(found, list(allowed), index, place), run, {}
                    )
                if allowed[found] != expected:
                    wrong[index, place] = allowed[found]
        if extra := tokens[at : at + 20]:
            return Fault(
                "malformed output", f"it prints {excerpt(' '.join(extra))} after the last answer", run, {}
            )
        for (index, place), said in wrong.items():
            detail = f"it says {said} where the {problem.noun} is {trials[index].answers(problem)[place]}"
            detail += f", in {self._spot(index, place)}" * (len(trials) > 1 or len(trials[index].starts) > 1)
            return Fault("wrong answer", detail, run, wrong)
        return None

    def _malformation(self, found: str, allowed: list[str], index: int, place: int) -> str:
        if not found:
            return f"it prints nothing for {self._spot(index, place)}"
        hint = "; letter case matters" if found.lower() in map(str.lower, allowed) else ""
        return f"it prints {excerpt(found)} where {' or '.join(map(repr, allowed))} belongs{hint}"

    def _spot(self, index: int, place: int) -> str:
        case, answer = f"case {index + 1}", f"answer {place + 1}"
        if not self.problem.asks:
            return case
        return answer if self.problem.one_case_a_file else f"{answer} of {case}"
