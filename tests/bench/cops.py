"""Cops and robbers: teams, cop numbers, and censuses here and on a cluster."""

import subprocess
import sys
from contextlib import ExitStack
from importlib.util import find_spec

import networkx
from measuring import CHASE, HERE, heading, measure, require_agreement, row

sys.path.append(str(HERE.parent))
from clusters import scheduler, worker

COPS = [*CHASE, "--format", "graph6", "--variant", "cops-and-robber"]
ROBERTSON = networkx.from_graph6_bytes(b"RhDGGe@GGG_Ha@G__@GP@O@CAOK_@G")
RIVAL = """import sys, networkx
from cop_number.cop import cop_num
for case, line in enumerate(sys.stdin, 1):
    print(f"Case #{case}: cops={cop_num(networkx.from_graph6_bytes(line.strip().encode()))}")"""


def _saved(graph, folder):
    numbered = networkx.convert_node_labels_to_integers(graph)
    (folder / "graph.g6").write_bytes(networkx.to_graph6_bytes(numbered, header=False))
    return folder / "graph.g6"


def _connected(size, folder):
    subprocess.run(["nauty-geng", "-cq", str(size), folder / f"{size}.g6"], check=True)
    return folder / f"{size}.g6"


def teams(folder):
    heading("graph", "cops", "variant", "verdict", "cost")
    for title, graph, cops, variant in [
        ("dodecahedron", networkx.dodecahedral_graph(), 3, None),
        ("Robertson", ROBERTSON, 3, None),
        ("Robertson", ROBERTSON, 4, None),
        ("Petersen's line graph", networkx.line_graph(networkx.petersen_graph()), 3, "attacking-robber"),
        ("4-cube", networkx.hypercube_graph(4), 3, "zombie"),
        ("K3□K3", networkx.from_graph6_bytes(b"H{S{aSf"), 3, "lazy-cops"),
        ("4×5 grid", networkx.grid_2d_graph(4, 5), 2, "deadline"),
        ("4×5 grid", networkx.grid_2d_graph(4, 5), 2, "no-return"),
    ]:
        flags = ["--variant", "alice-first", *["--variant", variant] * bool(variant), "-c", f"cops={cops}"]
        cost = measure([*COPS, *flags], _saved(graph, folder), runs=2)
        row(title, cops, variant or "", cost.output.split()[-1], cost)


def cop_numbers(folder):
    heading("--least cops", "--jobs 1", "--jobs 2", "cop-number")
    for title, file in [
        ("all 853 connected graphs on 7 vertices", _connected(7, folder)),
        ("the dodecahedron", _saved(networkx.dodecahedral_graph(), folder)),
    ]:
        commands = [[*COPS, "--least", "cops", "--jobs", jobs] for jobs in (1, 2)]
        commands += [[sys.executable, "-c", RIVAL]] * bool(find_spec("cop_number"))
        costs = [measure(command, file, runs=3) for command in commands]
        require_agreement(costs)
        row(title, *[*costs, "absent"][:3])


def _count(title, file, *flags):
    cost = measure([*COPS, *flags], file)
    graphs = cost.output.count("\n")
    row(title, f"{graphs:,}", f"{cost.output.count('No'):,}", cost, f"{1000 * cost.seconds / graphs:.2f} ms")


def cluster(folder):
    heading("8 vertices", "graphs", "cop-win", "cost", "a graph")
    file = _connected(8, folder)
    for jobs in (1, 2):
        _count(f"--jobs {jobs}", file, "--jobs", jobs)
    with ExitStack() as stack:
        address = stack.enter_context(scheduler(folder))
        for _ in range(2):
            stack.enter_context(worker(folder, address))
        _count("--cluster, two workers on this machine", file, "--cluster", address)


def census(folder):
    heading("9 vertices", "graphs", "cop-win", "cost", "a graph")
    _count("--jobs 2", _connected(9, folder), "--jobs", 2)
