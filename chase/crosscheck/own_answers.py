"""An .ans file beside an input tests the problem's file and the rules, before any solver is blamed."""

import os
import re
from collections.abc import Sequence

from chase.crosscheck.solver.answers import mismatch
from chase.crosscheck.trials import Trial
from chase.errors import InputError, excerpt
from chase.problems.problem import Problem
from chase.text import read_text


def require_agreement(file: str, trials: Sequence[Trial], problem: Problem) -> None:
    stored = re.sub(r"\.in(\.gz)?$", ".ans", file, flags=re.IGNORECASE)
    if stored == file or not os.path.isfile(stored):
        return
    if found := mismatch(problem, trials, read_text(stored)):
        own = problem.printed(trial.answers(problem) for trial in trials).strip()
        raise InputError(
            f"{stored}: chase's own answer for {file}, {excerpt(own)}, "
            f"differs from this file ({found.detail}). "
            "No solver is to blame: mend the problem's file or the rules, "
            "or move the .ans away if it is for another game"
        )
