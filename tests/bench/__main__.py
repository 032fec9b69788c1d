"""The benchmark: python tests/bench [SECTION...]. docs/performance.md gives its method and results."""

import argparse
import os
import platform
from pathlib import Path
from tempfile import TemporaryDirectory

import bugs
import clingo
import cops
import costs
import rivals

SECTIONS = {
    "contest": rivals.contest,
    "growth": rivals.growth,
    "stream": costs.stream,
    "starts": costs.starts,
    "startup": costs.startup,
    "jobs": costs.jobs,
    "explain": costs.explain,
    "heavy": costs.heavy,
    "teams": cops.teams,
    "copnumber": cops.cop_numbers,
    "cluster": cops.cluster,
    "bugs": bugs.bugs,
    "problems": bugs.other_problems,
    "census": cops.census,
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
