"""How soon check finds each wrong solver, beside the loop that people write by hand."""

import json
import subprocess
import time
from random import Random

from measuring import CHASE, SOLVERS, compiled, heading, measure, row
from workloads import judge_text, uniform_case

SECONDS = 30


def bugs(folder):
    heading("wrong solver", "check finds it", "and shrinks it", "to", "a uniform loop finds it", "at")
    right = compiled(SOLVERS / "right/retrograde.cpp", folder)
    for source in sorted((SOLVERS / "wrong").iterdir()):
        wrong = compiled(source, folder)
        report = json.loads(
            measure([*CHASE, "check", wrong, "--json", "--out", folder], statuses=(1,)).output
        )
        failure = report["failure"]
        found, shrunk = report["coverage"]["seconds"], failure["shrink_seconds"]
        row(source.stem, f"{found:.1f} s", f"{shrunk:.1f} s", _size(failure["input"]), *_loop(right, wrong))


def other_problems(folder):
    heading("problem", "solver", "result", "after", "cases tried", "shrunk in")
    for problem in ("leetcode-913", "abc209e"):
        for source in sorted((SOLVERS / problem).glob("*/*.*")):
            is_wrong = source.parent.name == "wrong"
            command = [*CHASE, "check", "--problem", problem, source, "--json", "--out", folder]
            report = json.loads(measure(command, statuses=(int(is_wrong),)).output)
            coverage, failure = report["coverage"], report["failure"]
            row(
                problem,
                f"{source.parent.name}/{source.name}",
                failure["kind"] if failure else "passed" if report["passed"] else "inconclusive",
                f"{coverage['seconds']:.1f} s",
                f"{coverage['cases']:,}",
                f"{failure['shrink_seconds']:.1f} s" if failure else "",
            )


def _loop(right, wrong):
    """One process a case, n and m uniform, and the right C++ solver as the reference."""
    random, began, tried = Random(0), time.perf_counter(), 0
    while time.perf_counter() - began < SECONDS:
        text = judge_text([uniform_case(random, random.randint(2, 100))])
        tried += 1
        outputs = {
            subprocess.run([solver], input=text, capture_output=True, text=True).stdout
            for solver in (right, wrong)
        }
        if len(outputs) > 1:
            return f"{time.perf_counter() - began:.1f} s", _size(text)
    return f"not in {SECONDS} s", f"({tried:,} cases)"


def _size(text):
    count, size, edges = text.split()[:3]
    return f"n = {size}, m = {edges}" if count == "1" else f"{count} cases"
