"""This checkout beside the last release, turn about, so that both meet the same load on the machine."""

import subprocess
import sys

import cops
from costs import REPEATED_SOLVE
from measuring import CHASE, ROOT, heading, measure, require_agreement, row
from workloads import contest_cases, save, tiny_cases

RELEASE = "a31228f01b6190eaa189a9c44d558cb3d098ad66"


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
        then, now = (min(cost.seconds for cost in costs) for costs in zip(*turns, strict=True))
        row(title, f"{then:.3f} s", f"{now:.3f} s", f"{now / then:.2f}")

    heading("one worker", "release", "now", "ratio")
    race("start-up", [*CHASE, "--format", "lp"], ROOT / "instances/case.lp", 30)
    loops = [
        [measure([sys.executable, "-c", REPEATED_SOLVE], checkout=c) for c in (release, ROOT)]
        for _ in range(2)
    ]
    then, now = (1000 * min(float(cost.output) for cost in costs) for costs in zip(*loops, strict=True))
    row("a repeated chase.solve", f"{then:.1f} ms", f"{now:.1f} ms", f"{now / then:.2f}")
    for title, case in contest_cases().items():
        race(title, CHASE, save([case], folder), 7)
    race("all twelve in one file", CHASE, save(list(contest_cases().values()), folder), 3)
    race("2,500 tiny cases", CHASE, save(tiny_cases(2500), folder), 3)
    for title, graph, count, variant in cops.TEAMS:
        command = cops.team_command(count, variant)
        race(f"{title}, {count} cops, {variant}", command, cops.saved(graph, folder), 1 if count > 3 else 3)
    race("one cop on the graphs of 8 vertices", cops.COPS, cops.connected(8, folder), 1)
