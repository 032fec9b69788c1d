"""Running the encodings backwards, beside stock clingo on the same question."""

import sys

from measuring import CHASE, HERE, heading, measure, row

TWO_COPS = [*CHASE, "find", "--verdict", "yes", "--undirected", "--where", "connected"]
TWO_COPS += ["--variant", "cops-and-robber", "-c", "cops=2"]


def find(folder):
    heading("two cops lose", "graphs", "cost")
    stock = [
        sys.executable,
        "-m",
        "clingo",
        "-q",
        "encodings/main.lp",
        "encodings/variants/cops-and-robber.lp",
    ]
    stock += [HERE / "stock_search.lp", "-c", "cops=2"]
    costs = [measure([*stock, "-c", f"n={size}"], statuses=(0, 10, 20)) for size in range(1, 11)]
    found = sum("UNSATISFIABLE" not in cost.output for cost in costs)
    row("stock clingo, sizes 1 to 10", found, f"{sum(cost.seconds for cost in costs):.2f} s")
    for title, flags in [
        ("find, sizes 1 to 10", ["--jobs", 1]),
        ("the same with --jobs 2", ["--jobs", 2]),
        ("--all on 10 vertices", ["--jobs", 1, "--all", "--vertices", 10]),
    ]:
        _row(title, flags)


def eleven_vertices(folder):
    heading("two cops lose", "graphs", "cost")
    _row("--all on 11 vertices", ["--jobs", 1, "--all", "--vertices", 11])


def twelve_vertices(folder):
    heading("two cops", "graphs", "cost")
    _row("lose: --all on 12 vertices, --jobs 2", ["--jobs", 2, "--all", "--vertices", 12])
    for size in (8, 12):
        flags = [word if word != "yes" else "no" for word in TWO_COPS]
        cost = measure([*flags, "--against-const", "cops=1", "--jobs", 1, "--vertices", size])
        row(f"win, and one loses: a graph on {size} vertices", len(cost.output.split()), cost)


def _row(title, flags):
    cost = measure([*TWO_COPS, *flags])
    row(title, len(cost.output.split()), cost)
