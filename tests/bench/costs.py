"""What the driver, the workers and the heaviest work cost."""

import sys

from measuring import CHASE, ROOT, heading, measure, require_agreement, row
from workloads import save, tiny_cases

FILES = [ROOT / f"encodings/{name}.lp" for name in ("rules", "checks", "factored")]
REPEATED_SOLVE = """import chase, timeit
(case,) = chase.read("instances/case.lp")
print(min(timeit.repeat(lambda: chase.solve(case), number=50, repeat=6)) / 50)"""


def _ratio(title, one, other):
    row(title, one, other, f"{one.seconds / other.seconds:.2f}")


def stream(folder):
    heading("cases of up to 9 vertices", "--jobs 1", "--jobs 2", "ratio")
    costs = [measure([*CHASE, "--jobs", jobs], save(tiny_cases(10_000), folder), runs=2) for jobs in (1, 2)]
    require_agreement(costs)
    _ratio("10,000", *costs)


def startup(folder):
    heading("", "python -m chase", "python -m clingo", "ratio")
    case = "instances/case.lp"
    stock = measure([sys.executable, "-m", "clingo", *FILES, case], runs=20, statuses=(0, 10, 30))
    _ratio(case, measure([*CHASE, case], runs=20), stock)
    row(
        "a repeated chase.solve",
        f"{1000 * float(measure([sys.executable, '-c', REPEATED_SOLVE]).output):.1f} ms",
        "",
        "",
    )


def heavy(folder):
    heading("work", "verdict", "cost")
    lollipop = "edge(A,B) :- A = 1..70, B = 1..70, A != B. edge(V,V+1; V+1,V) :- V = 70..99."
    for title, instance, flags in [
        ("a clique of 70 with a tail of 30", lollipop + "start(bob,99). start(alice,1).", []),
        (
            "win-move on a path of 200,000",
            "edge(V,V+1) :- V = 1..199999. start(bob,1).",
            ["--rules", "win-move"],
        ),
    ]:
        (folder / "case.lp").write_text(instance)
        cost = measure([*CHASE, folder / "case.lp", *flags])
        row(title, cost.output.split()[-1], cost)
