"""ICPC Xi'an 2014, problem H (Codeforces Gym 100548): chase's own game, in judge input."""

import chase
from chase.formats import judge

PROBLEM = chase.Problem(
    read=judge.read,
    write=judge.write,
    answers={"Yes": "Yes", "No": "No"},
    line="Case #{case}: {answer}",
    vertices=(2, 100),
    edges=(1, 100 * 99),
)
