"""The benchmark: python tests/bench [SECTION...]. docs/performance.md gives its method and results."""

import argparse
import os
import platform
from pathlib import Path
from tempfile import TemporaryDirectory

import bugs
import checking
import clingo
import cops
import costs
import finding
import moves
import released
import rivals

SECTIONS = {
    "contest": rivals.contest,
    "stream": costs.stream,
    "startup": costs.startup,
    "heavy": costs.heavy,
    "winmove": costs.win_move,
    "teams": cops.teams,
    "copnumber": cops.cop_numbers,
    "literature": cops.literature,
    "census": cops.census,
    "find": finding.find,
    "find11": finding.eleven_vertices,
    "find12": finding.twelve_vertices,
    "moves": moves.games_by_moves,
    "bugs": bugs.bugs,
    "checking": checking.checking,
    "released": released.against_the_release,
}

parser = argparse.ArgumentParser(prog="python tests/bench", description="Prints Markdown tables.")
parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)} (default: all)")
chosen = parser.parse_args().sections or SECTIONS
if unknown := set(chosen) - SECTIONS.keys():
    parser.error(f"no such section: {', '.join(unknown)}")
print(
    f"{os.cpu_count()} cores, {platform.machine()}, "
    f"Python {platform.python_version()}, clingo {clingo.__version__}"
)
for name in chosen:
    print(f"\n## {name}\n", flush=True)
    with TemporaryDirectory() as folder:
        SECTIONS[name](Path(folder))
