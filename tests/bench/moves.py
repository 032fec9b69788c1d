"""A game by moves beside plain Python, and how its cost grows with its positions."""

import sys

import networkx
from cops import saved
from measuring import CHASE, HERE, heading, measure, require_agreement, row

COUNT = """import chase
options = chase.Options(rules="hunters", constants={"hunters": %d})
game = chase.opening(chase.read("-", format="graph6")[0], options).game
print(game.size, sum(map(len, game.forward)))"""


def hunters(folder):
    """Where the rabbit wins, every position is explored, so those rows give the rates."""
    heading(
        "grid", "hunters", "verdict", "chase", "plain Python", "positions", "a second", "moves", "a second"
    )
    for rows, columns, count in [(4, 4, 3), (4, 8, 2), (10, 10, 2)]:
        file = saved(networkx.grid_2d_graph(rows, columns), folder)
        flags = ["--format", "graph6", "--rules", "hunters", "-c", f"hunters={count}", "--jobs", 1]
        commands = [*CHASE, *flags], [sys.executable, HERE / "plain_hunters.py", rows, columns, count]
        costs = [measure(command, file, runs=2) for command in commands]
        require_agreement(costs)
        verdict, rates = costs[0].output.split()[-1], ["", "", "", ""]
        if verdict == "Yes":
            counts = map(int, measure([sys.executable, "-c", COUNT % count], file).output.split())
            rates = [f"{rate:,.0f}" for number in counts for rate in (number, number / costs[0].seconds)]
        row(f"{rows}×{columns}", count, verdict, *costs, *rates)
