"""Time this checkout and the last release in turn, so that both meet the same load on the machine."""

import os
import subprocess
import sys
from statistics import median

import cops
import finding
import networkx
from costs import REPEATED_SOLVE
from measuring import CHASE, ROOT, heading, measure, require_agreement, row
from workloads import contest_cases, save, tiny_cases

RELEASE = "c68ef4e39d89aa7b51e0ac903b9feefe4be3b70b"


def _compare(title, turns, unit):
    """Each ratio is of neighbouring runs: the machine's speed drifts by more than the two differ."""
    times = (f"{median(side):.3g} {unit}" for side in zip(*turns, strict=True))
    row(title, *times, f"{median(now / then for then, now in turns):.2f}")


def against_the_release(folder):
    release = folder / "release"
    release.mkdir()
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", release], input=archive, check=True)

    def race(title, command, file, runs):
        turns = [
            [measure([*command, "--jobs", 1], file, checkout=c) for c in (release, ROOT)] for _ in range(runs)
        ]
        require_agreement(turns[0])
        _compare(title, [(then.seconds, now.seconds) for then, now in turns], "s")

    heading("one worker", "release", "now", "ratio")
    race("start-up", [*CHASE, "--format", "lp"], ROOT / "instances/case.lp", 30)
    loops = [
        [measure([sys.executable, "-c", REPEATED_SOLVE], checkout=c) for c in (release, ROOT)]
        for _ in range(3)
    ]
    _compare("a repeated chase.solve", [[1000 * float(cost.output) for cost in turn] for turn in loops], "ms")
    race("twelve contest cases in one file", CHASE, save(list(contest_cases().values()), folder), 5)
    race("2,500 tiny cases", CHASE, save(tiny_cases(2500), folder), 5)
    race("one cop on the graphs of 8 vertices", cops.COPS, cops.connected(8, folder), 3)
    race(
        "cop numbers of the graphs of 7 vertices",
        [*cops.COPS, "--least", "cops"],
        cops.connected(7, folder),
        5,
    )
    three_cops = cops.team_command(3, "cops-and-robber")
    race("three cops on the dodecahedron", three_cops, cops.saved(networkx.dodecahedral_graph(), folder), 3)
    for rows, columns, count in [(4, 4, 3), (4, 8, 2)]:
        hunters = [*CHASE, "--format", "graph6", "--rules", "hunters", "-c", f"hunters={count}"]
        grid = cops.saved(networkx.grid_2d_graph(rows, columns), folder)
        race(f"{count} hunters on the {rows}×{columns} grid", hunters, grid, 5)
    race("find, sizes 1 to 10", finding.TWO_COPS, os.devnull, 5)
