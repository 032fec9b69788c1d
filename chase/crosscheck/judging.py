"""A solver's run, judged token by token."""

import signal
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Literal

from chase.crosscheck.foreign import Foreign, Run
from chase.crosscheck.search import DENSEST, work
from chase.crosscheck.survey import Trial
from chase.engine.pool import Pool
from chase.errors import excerpt
from chase.formats import judge

Kind = Literal["wrong answer", "crash", "time-out", "malformed output"]


@dataclass(frozen=True)
class Fault:
    kind: Kind
    detail: str
    run: Run
    wrong: Sequence[int] = ()  # which cases, for a wrong answer

    def is_like(self, other: "Fault") -> bool:
        return self.kind == other.kind and (self.kind != "crash" or self.run.status == other.run.status)


@dataclass
class Judge:
    foreign: Foreign
    pool: Pool
    quickest: float | None = None  # the solver's shortest run so far, which is mostly its start-up

    def fault(
        self, trials: Sequence[Trial], *, hurry: bool = False, deadline: float | None = None
    ) -> Fault | None:
        """``hurry`` allows only enough time to tell a hang from a quick answer."""
        limit = self.foreign.timeout * max(1, sum(work(trial.case) for trial in trials) / DENSEST)
        if hurry:
            limit = min(limit, 0.2 + 3 * (self.quickest or 0.25))
        if deadline is not None:
            limit = min(limit, deadline - monotonic())
        run = self.foreign.run(judge.write([trial.case for trial in trials]), limit, self._idle)
        if run.stopped_for == "time":
            return Fault("time-out", f"it was stopped after {limit:.3g} s (--timeout sets the limit)", run)
        self.quickest = min(self.quickest or run.seconds, run.seconds)
        if run.stopped_for == "flood":
            return Fault("malformed output", "it floods its output", run)
        if run.status:
            how = (
                f"was ended by a signal ({signal.strsignal(-run.status)})"
                if run.status < 0
                else f"exits with status {run.status}"
            )
            return Fault("crash", f"it {how}", run)
        tokens = run.output.split()
        if cause := _malformation(tokens, len(trials)):
            return Fault("malformed output", cause, run)
        wrong = [index for index, trial in enumerate(trials) if tokens[3 * index + 2] != trial.verdict]
        if not wrong:
            return None
        detail = f"it says {tokens[3 * wrong[0] + 2]} where the verdict is {trials[wrong[0]].verdict}"
        return Fault("wrong answer", detail + f", in case {wrong[0] + 1}" * (len(trials) > 1), run, wrong)

    def _idle(self, seconds: float) -> None:
        self.pool.advance(seconds)
        self.pool.on_tick()


def _malformation(tokens: list[str], cases: int) -> str | None:
    for number in range(1, cases + 1):
        found = " ".join(tokens[3 * number - 3 : 3 * number])
        allowed = [judge.answer_line(number, verdict) for verdict in ("Yes", "No")]
        if not found:
            return f"it prints nothing for case {number}"
        if found not in allowed:
            hint = "; letter case matters" if found.lower() in map(str.lower, allowed) else ""
            return f"it prints {excerpt(found)} where {allowed[0]!r} or {allowed[1]!r} belongs{hint}"
    if len(tokens) > 3 * cases:
        return f"it prints {excerpt(' '.join(tokens[3 * cases : 3 * cases + 20]))} after the last answer"
    return None
