"""chase generate: a test set of .in and .ans files."""

import time
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from chase.cli import finds
from chase.cli.arguments import Parser, open_session, options_from
from chase.cli.console import DONE, Progress, console
from chase.crosscheck import fitness, generating
from chase.crosscheck.coverage import Coverage
from chase.errors import InputError

_EXAMPLES = """
    chase generate --out data
    chase generate --out data-zombie --variant zombie --seed 7
    chase generate --out shiritori --problem abc209e --kattis
"""


def run(arguments: list[str]) -> int:
    parser = Parser("generate", "chase generate --out DIR [options]", _EXAMPLES)
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="DIR", help="where to write the files")
    add("--kattis", action="store_true", help="write a problem package's DIR/data/sample and DIR/data/secret")
    parser.add_seed()
    parser.add_json()
    parser.add_rules_and_limits(cluster=True)
    given = parser.parse_args(arguments)
    finds.require_folder(given.out)

    began, coverage = time.monotonic(), Coverage(given.seed)
    contents: dict[Path, bytes] = {}
    groups, numbers = set[str](), Counter[Path]()
    with (
        open_session(options_from(given)) as session,
        console.progress("groups", lambda: Progress(len(groups), generating.GROUPS)),
    ):
        problem = session.problem
        for group, purpose, trials in generating.test_set(session, given.seed, with_sample=given.kattis):
            folder = (
                given.out / "data" / (group if group == generating.SAMPLE else "secret")
                if given.kattis
                else given.out
            )
            numbers[folder] += 1
            texts = {
                ".in": problem.write([t.case for t in trials]),
                ".ans": problem.output(t.answers(problem) for t in trials),
            }
            for suffix, text in (texts | {".desc": f"{purpose}.\n"} if given.kattis else texts).items():
                contents[folder / f"{numbers[folder]:02}-{group}{suffix}"] = text.encode()
            groups.add(group)
            coverage.add(trials, problem)
    if answer := coverage.only_answer:
        raise fitness.one_answer_throughout(answer, coverage.cases)
    coverage.note_unreached(problem)
    if coverage.unreached:
        console.warning(
            f"no case reaches {' or '.join(coverage.unreached)}; give the problem's file a `worst`"
        )

    for file, content in contents.items():
        if file.exists() and file.read_bytes() != content:
            raise InputError(f"{file}: this exists and differs, so nothing was written; choose another --out")
    for file, content in contents.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    coverage.seconds = time.monotonic() - began
    if given.json:
        console.json({"files": list(map(str, contents)), "coverage": asdict(coverage)})
    else:
        console.result(
            f"Wrote {numbers.total()} pairs of files to {given.out}:\n{finds.paragraphs(coverage)}"
        )
    return DONE
