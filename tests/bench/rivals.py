"""chase beside other solvers, which must all agree."""

import shutil
import sys
from random import Random

from measuring import CHASE, HERE, SOLVERS, compiled, heading, measure, require_agreement, row
from workloads import contest_cases, random_case, save

SLOW = ("direct encoding", "SWI-Prolog")
SHOWN = ("random, 3% of edges", "random, 90% of edges", "band of width 10", "two rings, 4,804 plies")


def _solvers(folder):
    return {
        "chase": [*CHASE, "--jobs", 1],
        "direct encoding": [sys.executable, HERE / "bare_clingo.py", HERE / "direct.lp"],
        "SWI-Prolog": shutil.which("swipl") and ["swipl", HERE / "tabling.pl"],
        "plain Python": [sys.executable, SOLVERS / "right/retrograde.py"],
        "tuned Python": [sys.executable, SOLVERS / "right/bit_sets.py"],
        "C++": shutil.which("c++") and [compiled(SOLVERS / "right/retrograde.cpp", folder)],
    }


def _race(title, cases, solvers, folder):
    file = save(cases, folder)
    costs = {name: measure(cmd, file, runs=1 if name in SLOW else 5) for name, cmd in solvers.items() if cmd}
    require_agreement(costs.values())
    row(title, *(costs.get(name, "not run") for name in solvers))
    return costs


def _ratios(costs, solvers):
    ratios = {name: f"{cost.seconds / costs['chase'].seconds:.3g}" for name, cost in costs.items()}
    row("its time / chase's", *(ratios.get(name, "absent") for name in solvers))


def contest(folder):
    solvers, cases = _solvers(folder), contest_cases()
    heading("n = 100", *solvers)
    for title in SHOWN:
        _race(title, [cases[title]], solvers, folder)
    _ratios(_race("all twelve in one file", list(cases.values()), solvers, folder), solvers)
    quick = {name: None if name in SLOW else command for name, command in solvers.items()}
    _race("n = 1,000, m = 3,000", [random_case(Random(1000), 1000, 3000)], quick, folder)
