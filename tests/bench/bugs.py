"""How soon check finds each wrong solver, and how long generate takes."""

import re

from measuring import CHASE, SOLVERS, heading, measure, row


def bugs(folder):
    heading("problem", "wrong solver", "found in", "shrunk in", "to")
    for source in sorted(SOLVERS.glob("**/wrong/*.cpp")):
        problem = "gym-100548h" if source.parent.parent == SOLVERS else source.parent.parent.name
        flags = [] if problem == "gym-100548h" else ["--problem", problem]
        text = measure([*CHASE, "check", source, *flags, "--out", folder], statuses=(1,)).output
        match = re.search(r"and ([\d.]+ s).*shrunk in ([\d.]+ s) to (.*)\.", text)
        row(problem, source.stem, *match.groups())
    print()
    heading("generate --jobs 1", "cost")
    for problem in ("gym-100548h", "leetcode-913", "leetcode-1728", "abc209e"):
        row(
            problem,
            measure([*CHASE, "generate", "--problem", problem, "--jobs", 1, "--out", folder / problem]),
        )
