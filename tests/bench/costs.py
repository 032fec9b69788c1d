"""What the driver, the workers, explanations and the heaviest work cost."""

import sys
from random import Random

from measuring import CHASE, HERE, ROOT, heading, measure, require_agreement, row
from workloads import contest_cases, random_case, save, tiny_cases

FILES = [ROOT / f"encodings/{name}.lp" for name in ("rules", "checks", "factored")]
ONE_WORKER = [*CHASE, "--jobs", 1]


def _ratio(title, one, other):
    row(title, one, other, f"{one.seconds / other.seconds:.2f}")


def stream(folder):
    heading("cases of up to 9 vertices", "chase", "a bare clingo call for each", "ratio")
    for count in (2500, 10_000):
        file = save(tiny_cases(count), folder)
        costs = (
            measure(ONE_WORKER, file, runs=2),
            measure([sys.executable, HERE / "bare_clingo.py", *FILES], file),
        )
        require_agreement(costs)
        _ratio(f"{count:,}", *costs)


def starts(folder):
    heading("one graph, n = 100, m = 300", "200 starts", "one start", "ratio")
    random = Random(3)
    size, edges, *_ = random_case(random, 100, 300)
    cases = [(size, edges, *random.sample(range(1, 101), 2)) for _ in range(200)]
    _ratio(
        "as judge input", *(measure(ONE_WORKER, save(some, folder), runs=3) for some in (cases, cases[:1]))
    )


def startup(folder):
    heading("", "python -m chase", "python -m clingo", "ratio")
    case = "instances/case.lp"
    stock = measure([sys.executable, "-m", "clingo", *FILES, case], runs=20, statuses=(0, 10, 30))
    _ratio(case, measure([*CHASE, case], runs=20), stock)
    loop = f"""import chase, timeit
(case,) = chase.read({case!r})
print(min(timeit.repeat(lambda: chase.solve(case), number=50, repeat=6)) / 50)"""
    row(
        "a repeated chase.solve",
        f"{1000 * float(measure([sys.executable, '-c', loop]).output):.1f} ms",
        "",
        "",
    )


def jobs(folder):
    heading("cases", "--jobs 1", "--jobs 2", "ratio")
    for title, cases in [
        ("10,000 tiny", tiny_cases(10_000)),
        ("60 of n = 100", [*contest_cases().values()] * 5),
    ]:
        costs = [measure([*CHASE, "--jobs", count], save(cases, folder), runs=2) for count in (1, 2)]
        require_agreement(costs)
        _ratio(title, *costs)


def explain(folder):
    heading("n = 100", "explain", "solve --all", "ratio")
    for title, case in contest_cases().items():
        file = save([case], folder)
        _ratio(title, *(measure([*CHASE, word], file, runs=3) for word in ("explain", "--all")))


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
