"""How many cases a second check tries, beside a plain stress-test loop, and how long shrinking takes."""

import json
import runpy
import subprocess
import sys
import time
from random import Random

from measuring import CHASE, ROOT, SOLVERS, compiled, heading, measure, row

SECONDS = 20
# A token on a graph of up to 60 vertices. The answer is the winner and the length of best play.
PROBLEM = """import chase

def generate(random, n):
    edges = [(random.randint(1, n), random.randint(1, n)) for _ in range(random.randint(1, 2 * n))]
    return f"{n} {len(edges)}\\n" + "".join(f"{a} {b}\\n" for a, b in edges)

def read(lines, name):
    n, _, *ends = map(int, " ".join(lines).split())
    yield chase.Instance(range(1, n + 1), list(zip(ends[::2], ends[1::2])), bob=1)

def output(case, openings):
    return f"{openings[0].winner} {openings[0].plies}" if openings[0].winner else "draw"

PROBLEM = chase.Problem(
    generate=generate, read=read, output=output, vertices=(2, 60), rules="win-move", one_case_a_file=True
)
"""
REFERENCE = """n, _, *ends = map(int, open(0).read().split())
moves = {v: [b for a, b in zip(ends[::2], ends[1::2]) if a == v] for v in range(1, n + 1)}
plies = {}
for length in range(n + 1):
    lost = {v for v in plies if plies[v] % 2 == 0}
    won = plies.keys() - lost
    for v in moves.keys() - plies.keys():
        if lost.intersection(moves[v]) if length % 2 else won.issuperset(moves[v]):
            plies[v] = length
print(f"{'bob' if plies[1] % 2 else 'alice'} {plies[1]}" if 1 in plies else "draw")
"""
SOLVER = """#include <cstdio>
#include <vector>
int main() {
    int n, m, a, b;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    std::vector<std::vector<int>> sources(n + 1);
    std::vector<int> moves(n + 1), plies(n + 1, -1), queue;
    while (m-- && scanf("%d %d", &a, &b) == 2) sources[b].push_back(a), moves[a]++;
    for (int v = 1; v <= n; v++)
        if (!moves[v]) plies[v] = 0, queue.push_back(v);
    for (size_t i = 0; i < queue.size(); i++)
        for (int v : sources[queue[i]])
            if (plies[v] < 0 && (plies[queue[i]] % 2 == 0 || --moves[v] == 0))
                plies[v] = plies[queue[i]] + 1, queue.push_back(v);
    if (plies[1] < 0) puts("draw");
    else printf("%s %d\\n", plies[1] % 2 ? "bob" : "alice", plies[1]);
}
"""


def checking(folder):
    cases_a_second(folder)
    print()
    shrinking(folder)
    print()
    right_solvers()


def cases_a_second(folder):
    for name, text in [("problem.py", PROBLEM), ("reference.py", REFERENCE), ("solver.cpp", SOLVER)]:
        (folder / name).write_text(text)
    solver = compiled(folder / "solver.cpp", folder)
    heading("win-move with an `output`, n up to 60", "cases a second")
    report = check(solver, "--problem", folder / "problem.py", "--time", SECONDS, statuses=(0, 3))
    row("chase check", f"{report['coverage']['cases'] / report['coverage']['seconds']:.0f}")
    row("a plain loop with a Python reference solver", f"{plain_loop(folder, solver):.0f}")


def plain_loop(folder, solver):
    """Return the cases a second of a loop that runs the solver and a reference on random inputs."""
    generate = runpy.run_path(str(folder / "problem.py"))["generate"]
    random, count, started = Random(0), 0, time.monotonic()
    while time.monotonic() - started < SECONDS:
        text = generate(random, random.randint(2, 60))
        outputs = {
            subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
            for command in ([solver], [sys.executable, folder / "reference.py"])
        }
        if len(outputs) > 1:
            sys.exit(f"the solvers disagree on {text!r}")
        count += 1
    return count / (time.monotonic() - started)


def shrinking(folder):
    heading("wrong solver", "found in", "shrunk in", "to")
    faults = ROOT / "tests/faults/check"
    walk = [faults / "walk.cpp", "--compile-flags=-DWRONG", "--problem", faults / "walk.py"]
    for arguments in (walk, [SOLVERS / "wrong/cap_2n_plies.cpp"], [SOLVERS / "wrong/memoised_dfs.cpp"]):
        report = check(*arguments, "--out", folder, statuses=(1,))
        failure = report["failure"]
        size_line = failure["input"].splitlines()[0 if arguments is walk else 1]
        row(
            arguments[0].stem,
            f"{report['coverage']['seconds']:.1f} s",
            f"{failure['shrink_seconds']:.1f} s",
            "n = {}, m = {}".format(*size_line.split()),
        )


def right_solvers():
    heading("problem", "right solver", "with the default time", "cases")
    for problem, solver in [
        ("gym-100548h", "right/retrograde.cpp"),
        ("leetcode-913", "leetcode-913/right/rounds.cpp"),
        ("leetcode-1728", "leetcode-1728/right/rounds.cpp"),
        ("abc209e", "abc209e/right/retrograde.cpp"),
    ]:
        report = check(SOLVERS / solver, "--problem", problem, statuses=(0, 3))
        result = "passed" if report["passed"] else "inconclusive"
        row(problem, solver.rpartition("/")[2], result, f"{report['coverage']['cases']:,}")


def check(*arguments, statuses):
    return json.loads(measure([*CHASE, "check", "--json", *arguments], statuses=statuses).output)
