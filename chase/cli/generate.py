"""chase generate: a test set of .in and .ans files."""

import time
from dataclasses import asdict
from pathlib import Path

from chase.cli import finds
from chase.cli.arguments import Parser, options_from
from chase.cli.console import DONE, console
from chase.crosscheck import generating
from chase.crosscheck.coverage import Coverage
from chase.engine.pool import Pool
from chase.engine.solver import load_program
from chase.errors import InputError
from chase.formats import judge

_EXAMPLES = """
    chase generate --out data
    chase generate --out data-zombie --variant zombie --seed 7
"""


def run(arguments: list[str]) -> int:
    parser = Parser("generate", "chase generate --out DIR [options]", _EXAMPLES)
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="where to write the files")
    parser.add_seed()
    parser.add_json()
    parser.add_rules_and_limits()
    given = parser.parse_args(arguments)
    finds.require_folder(given.out)

    options, began = options_from(given), time.monotonic()
    planned, coverage = generating.plan(given.seed), Coverage(given.seed)
    contents: dict[Path, bytes] = {}
    with Pool(options) as pool:
        groups, done = {name for name, _ in planned}, set[str]()
        pool.on_tick = lambda: console.progress(len(done), len(groups), "groups")
        files = generating.files(planned, given.seed, load_program(options, pool), pool)
        for number, (name, trials) in enumerate(files, 1):
            stem = given.out / f"{number:02}-{name}"
            contents[stem.with_suffix(".in")] = judge.write([trial.case for trial in trials]).encode()
            contents[stem.with_suffix(".ans")] = judge.write_answers(t.verdict for t in trials).encode()
            done.add(name)
            for trial in trials:
                coverage.add(trial.case, trial.family, [trial])
    console.end_progress()

    for file, content in contents.items():
        if file.exists() and file.read_bytes() != content:
            raise InputError(f"{file}: this exists and differs, so nothing was written; choose another --out")
    given.out.mkdir(parents=True, exist_ok=True)
    for file, content in contents.items():
        file.write_bytes(content)
    coverage.seconds = time.monotonic() - began
    if given.json:
        console.json({"files": list(map(str, contents)), "coverage": asdict(coverage)})
    else:
        console.result(
            f"Wrote {len(contents) // 2} pairs of files to {given.out}:\n{finds.paragraphs(coverage)}"
        )
    return DONE
