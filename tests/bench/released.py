"""This checkout beside the last release, turn about, so that both meet the same load on the machine."""

import subprocess
import sys
from statistics import median

import cops
from costs import REPEATED_SOLVE
from measuring import CHASE, ROOT, heading, measure, require_agreement, row
from workloads import contest_cases, save, tiny_cases

RELEASE = "94c66839012a24ad1ff131f731b41bf51b1a12e7"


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
        for _ in range(15)
    ]
    _compare("a repeated chase.solve", [[1000 * float(cost.output) for cost in turn] for turn in loops], "ms")
    for title, case in contest_cases().items():
        race(title, CHASE, save([case], folder), 15)
    race("all twelve in one file", CHASE, save(list(contest_cases().values()), folder), 7)
    race("2,500 tiny cases", CHASE, save(tiny_cases(2500), folder), 15)
    for title, graph, count, variant in cops.TEAMS:
        command = cops.team_command(count, variant)
        race(f"{title}, {count} cops, {variant}", command, cops.saved(graph, folder), 5)
    race("one cop on the graphs of 8 vertices", cops.COPS, cops.connected(8, folder), 1)
    least = [*cops.COPS, "--variant", "alice-first", "--least", "cops"]
    race("--least cops on the graphs of 7 vertices", least, cops.connected(7, folder), 5)
