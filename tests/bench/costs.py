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
    heading("cases of up to 8 vertices", "chase", "bare clingo calls", "ratio")
    for count in (2500, 10_000):
        file = save(tiny_cases(count), folder)
        costs = measure(ONE_WORKER, file), measure([sys.executable, HERE / "bare_clingo.py", *FILES], file)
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


def jobs(folder):
    heading("cases", "--jobs 1", "--jobs 2", "ratio")
    for title, cases in [
        ("2,000 tiny", tiny_cases(2000)),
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
    # The dodecahedron is an outer ring, spokes, and an inner ring that skips every other vertex.
    dodecahedron = "link(V,(V+1)\\10; V,V+10; V+10,10+(V+2)\\10) :- V = 0..9. edge(A,B; B,A) :- link(A,B)."
    lollipop = "edge(A,B) :- A = 1..70, B = 1..70, A != B. edge(V,V+1; V+1,V) :- V = 70..99."
    cops = ["--variant", "cops-and-robber", "-c"]
    for title, instance, flags in [
        ("a clique of 70 with a tail of 30", lollipop + "start(bob,99). start(alice,1).", []),
        ("2 cops on the dodecahedron", dodecahedron, [*cops, "cops=2"]),
        ("3 cops on the dodecahedron", dodecahedron, [*cops, "cops=3"]),
        (
            "win-move on a path of 200,000",
            "edge(V,V+1) :- V = 1..199999. start(bob,1).",
            ["--rules", "win-move"],
        ),
    ]:
        (folder / "case.lp").write_text(instance)
        cost = measure([*CHASE, folder / "case.lp", *flags])
        row(title, cost.output.split()[-1], cost)
