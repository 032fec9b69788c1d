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


def saved(graph, folder):
    numbered = networkx.convert_node_labels_to_integers(graph)
    (folder / "graph.g6").write_bytes(networkx.to_graph6_bytes(numbered, header=False))
    return folder / "graph.g6"


def connected(size, folder):
    subprocess.run(["nauty-geng", "-cq", str(size), folder / f"{size}.g6"], check=True)
    return folder / f"{size}.g6"


TEAMS = [
    ("dodecahedron", networkx.dodecahedral_graph(), 3, "cops-and-robber"),
    ("Robertson", ROBERTSON, 3, "cops-and-robber"),
    ("Robertson", ROBERTSON, 4, "cops-and-robber"),
    ("Petersen's line graph", networkx.line_graph(networkx.petersen_graph()), 3, "attacking-robber"),
    ("4-cube", networkx.hypercube_graph(4), 3, "zombie"),
    ("K3□K3", networkx.from_graph6_bytes(b"H{S{aSf"), 3, "lazy-cops"),
    ("4×5 grid", networkx.grid_2d_graph(4, 5), 2, "deadline"),
    ("4×5 grid", networkx.grid_2d_graph(4, 5), 2, "no-return"),
]


def team_command(cops, variant):
    return [*COPS, "--variant", variant, "-c", f"cops={cops}"]


def teams(folder):
    heading("graph", "cops", "variant", "verdict", "cost")
    for title, graph, cops, variant in TEAMS:
        cost = measure(team_command(cops, variant), saved(graph, folder))
        row(title, cops, variant, cost.output.split()[-1], cost)
    unbounded = [*team_command(4, "fast-robber"), "-c", "robber_speed=16"]
    cost = measure(unbounded, saved(networkx.grid_2d_graph(4, 4), folder))
    row("4×4 grid", 4, "fast-robber, at any speed", cost.output.split()[-1], cost)


def literature(folder):
    """Bridge burning doubles in cost with each edge, so its densest graphs are timed apart."""
    heading("--least cops", "graphs", "that need 1, 2, ... cops", "cost")
    lines = [line for size in range(2, 7) for line in connected(size, folder).read_bytes().splitlines(True)]
    for variant, fewest, most in [
        ("fast-robber", 1, 15),
        ("surrounding", 1, 15),
        ("bridge-burning", 1, 11),
        ("bridge-burning", 12, 14),
        ("bridge-burning", 15, 15),
    ]:
        kept = [line for line in lines if fewest <= networkx.from_graph6_bytes(line.strip()).size() <= most]
        (folder / "some.g6").write_bytes(b"".join(kept))
        flags = ["--variant", variant, "--least", "cops", "--jobs", 1]
        cost = measure([*COPS, *flags], folder / "some.g6", statuses=(0, 3))
        counts = [str(count) for cops in range(1, 7) if (count := cost.output.count(f"cops={cops}"))]
        row(f"{variant}, {fewest} to {most} edges", len(kept), ", ".join(counts) or "past a limit", cost)


def cop_numbers(folder):
    heading("--least cops", "--jobs 1", "--jobs 2", "cop-number")
    for title, file in [
        ("all 853 connected graphs on 7 vertices", connected(7, folder)),
        ("the dodecahedron", saved(networkx.dodecahedral_graph(), folder)),
    ]:
        commands = [[*COPS, "--least", "cops", "--jobs", jobs] for jobs in (1, 2)]
        commands += [[sys.executable, "-c", RIVAL]] if find_spec("cop_number") else []
        costs = [measure(command, file, runs=2) for command in commands]
        require_agreement(costs)
        row(title, *[*costs, "absent"][:3])


def _count(title, file, *flags):
    cost = measure([*COPS, *flags], file)
    graphs = cost.output.count("\n")
    row(title, f"{graphs:,}", f"{cost.output.count('No'):,}", cost, f"{1000 * cost.seconds / graphs:.2f} ms")


def census(folder):
    heading("8 vertices", "graphs", "cop-win", "cost", "a graph")
    file = connected(8, folder)
    for jobs in (1, 2):
        _count(f"--jobs {jobs}", file, "--jobs", jobs)
    with ExitStack() as stack:
        address = stack.enter_context(scheduler(folder))
        for _ in range(2):
            stack.enter_context(worker(folder, address))
        _count("--cluster, two workers on this machine", file, "--cluster", address)
    _count("9 vertices, --jobs 2", connected(9, folder), "--jobs", 2)
