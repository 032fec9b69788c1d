"""chase generate: a test set of .in and .ans files."""

import time
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from chase.cli import finds
from chase.cli.arguments import Parser, open_session, options_from
from chase.cli.console import DONE, Progress, console
from chase.crosscheck import test_sets
from chase.crosscheck.cases import fit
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
    add(
        "--kattis",
        action="store_true",
        help="write DIR/data/sample and DIR/data/secret, as in the `legacy` Kattis format",
    )
    parser.add_seed()
    parser.add_json()
    parser.add_rules_and_limits(cluster=True)
    given = parser.parse_args(arguments)
    finds.require_folder(given.out)

    began, coverage = time.monotonic(), Coverage(given.seed)
    contents: dict[Path, bytes] = {}
    numbers = Counter[Path]()
    with (
        open_session(options_from(given)) as session,
        console.progress("files", lambda: Progress(numbers.total(), None)),
    ):
        problem = session.problem
        source, files = test_sets.test_set(session, given.seed, with_sample=given.kattis)
        for group, purpose, test in files:
            folder = given.out
            if given.kattis:
                folder = folder / "data" / (group if group == test_sets.SAMPLE else "secret")
            numbers[folder] += 1
            texts = {".in": test.text, ".ans": problem.output(t.answers(problem) for t in test.trials)}
            if given.kattis:
                texts[".desc"] = f"{purpose}.\n"
            for suffix, text in texts.items():
                contents[folder / f"{numbers[folder]:02}-{group}{suffix}"] = text.encode()
            coverage.add(test.trials, map(source.size, test.items), problem)
    if answer := coverage.only_answer:
        raise fit.one_answer_throughout(answer, coverage.cases)
    coverage.unreached = source.unreached(coverage.largest)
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
        layout = ", in the `legacy` version of the Kattis format" if given.kattis else ""
        console.result(
            f"Wrote {numbers.total()} pairs of files to {given.out}{layout}:\n{finds.paragraphs(coverage)}"
        )
    return DONE
