"""Games by moves beside plain Python, and how their cost grows with their positions and their depth."""

import sys

import networkx
from cops import saved
from measuring import CHASE, HERE, ROOT, heading, measure, require_agreement, row

GAMES = ROOT / "tests/faults/moves"


def games_by_moves(folder):
    """Print the two tables of the section."""
    _beside_plain_python(folder)
    print()
    _depth()


def _beside_plain_python(folder):
    """Print the cost of chase and of a program that is written for the one game."""
    heading("game", "verdict", "chase", "plain Python", "ratio")

    def compare(title, graph, rules, constant, plain_program, runs):
        file = saved(graph, folder)
        flags = ["--format", "graph6", "--rules", rules, "-c", constant, "--jobs", 1]
        by_chase = measure([*CHASE, *flags], file, runs)
        by_python = measure([sys.executable, *plain_program], file, runs)
        require_agreement([by_chase, by_python])
        ratio = by_chase.seconds / by_python.seconds
        row(title, by_chase.output.split()[-1], by_chase, by_python, f"{ratio:.0f}")

    for rows, columns, count, runs in [(4, 4, 3, 2), (4, 8, 2, 2), (10, 10, 2, 1)]:
        title, grid = f"{count} hunters on the {rows}×{columns} grid", networkx.grid_2d_graph(rows, columns)
        plain = [HERE / "plain_hunters.py", rows, columns, count]
        compare(title, grid, "hunters", f"hunters={count}", plain, runs)
    for size, count, runs in [(4, 3, 2), (5, 3, 2)]:
        title, graph = f"Containment, {count} cops on K{size}", networkx.complete_graph(size)
        plain = [HERE / "plain_containment.py", count]
        compare(title, graph, GAMES / "containment.lp", f"cops={count}", plain, runs)


def _depth():
    """Print the cost of a subtraction game, whose depth is its number of stones."""
    heading("stones", "verdict", "chase", "times the row above")
    previous = None
    for stones, runs in [(300, 3), (3_000, 2), (30_000, 1)]:
        flags = ["--rules", GAMES / "subtraction.lp", "-c", f"n={stones}", "--jobs", 1]
        cost = measure([*CHASE, ROOT / "instances/case.lp", *flags], runs=runs)
        verdict = cost.output.split()[-1]
        # Each player takes one, two or four stones, so whoever faces a multiple of three loses.
        if verdict != "No":
            sys.exit(f"wrong verdict for {stones} stones: {verdict}")
        row(f"{stones:,}", verdict, cost, f"{cost.seconds / previous.seconds:.1f}" if previous else "")
        previous = cost
