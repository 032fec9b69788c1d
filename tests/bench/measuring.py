"""Runs a command and prints what it cost."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SOLVERS = ROOT / "tests/solvers"
CHASE = [sys.executable, "-m", "chase"]
# Python caches bytecode unless told not to, and pip has compiled clingo's already.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@dataclass(frozen=True)
class Cost:
    seconds: float  # on the clock, start-up included
    megabytes: float  # the peak of the largest process
    output: str

    def __str__(self):
        return f"{self.seconds:.{3 if self.seconds < 0.02 else 2}f} s, {self.megabytes:.0f} MB"


def measure(command, stdin=os.devnull, runs=1, statuses=(0,), checkout=ROOT):
    """The quickest of several runs, since a shared machine only ever adds time."""
    return min((_run(command, stdin, statuses, checkout) for _ in range(runs)), key=lambda cost: cost.seconds)


def _run(command, stdin, statuses, checkout):
    with open(stdin) as source:
        launcher = [sys.executable, "-I", "-S", HERE / "launcher.py", *map(str, command)]
        done = subprocess.run(
            launcher, stdin=source, capture_output=True, text=True, cwd=checkout, check=True
        )
    status, seconds, peak = done.stderr.split()[-3:]
    if int(status) not in statuses:
        sys.exit(f"{command} failed: {done.stderr}")
    return Cost(float(seconds), int(peak) / 10**6, done.stdout)


def require_agreement(costs):
    if len({cost.output for cost in costs}) != 1:
        sys.exit(f"the solvers disagree: {[cost.output[:200] for cost in costs]}")


def compiled(source, folder):
    subprocess.run(["c++", "-O2", source, "-o", folder / source.stem], check=True)
    return folder / source.stem


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    row(*cells)
    row(*["---"] * len(cells))
