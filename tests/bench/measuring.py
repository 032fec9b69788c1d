"""Runs a command and prints what it cost."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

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
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def measure(command, stdin=os.devnull, runs=1, statuses=(0,)):
    """The quickest of several runs, since a shared machine only ever adds time."""
    return min((_run(command, stdin, statuses) for _ in range(runs)), key=lambda cost: cost.seconds)


def _run(command, stdin, statuses):
    with open(stdin) as source, TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdin=source, stdout=output, cwd=ROOT)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in statuses:
            sys.exit(f"{command} ended with status {process.returncode}")
        output.seek(0)
        return Cost(
            seconds, usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**6 / 1024), output.read()
        )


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
