"""chase generate: a test set of .in and .ans files."""

import time
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from chase.cli import counterexamples
from chase.cli.arguments import Parser, open_session, options_from
from chase.cli.console import DONE, Progress, console
from chase.crosscheck import fit
from chase.crosscheck.budget import Budget
from chase.crosscheck.coverage import Coverage
from chase.crosscheck.kind import SAMPLE
from chase.crosscheck.kinds import kind_of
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
    counterexamples.require_folder(given.out)

    began, coverage = time.monotonic(), Coverage(given.seed)
    contents: dict[Path, bytes] = {}
    numbers = Counter[Path]()
    with (
        open_session(options_from(given)) as session,
        console.progress("files", lambda: Progress(numbers.total(), None)),
    ):
        kind = kind_of(session, session.rules, Budget(seed=given.seed, count=1))
        kind.require_fit()
        problem = kind.problem
        for group, purpose, items in kind.test_set(with_sample=given.kattis):
            folder = given.out
            if given.kattis:
                folder = folder / "data" / (group if group == SAMPLE else "secret")
            for test in kind.tests(items):
                numbers[folder] += 1
                texts = {".in": test.text, ".ans": problem.printed(t.answers(problem) for t in test.trials)}
                if given.kattis:
                    texts[".desc"] = f"{purpose}.\n"
                for suffix, text in texts.items():
                    contents[folder / f"{numbers[folder]:02}-{group}{suffix}"] = text.encode()
                coverage.add(test.trials, map(kind.size, test.items), problem)
    if answer := coverage.only_answer:
        raise fit.one_answer_throughout(answer, coverage.cases)
    coverage.unreached = kind.unreached(coverage.largest)

    for file, content in contents.items():
        if file.exists() and file.read_bytes() != content:
            raise InputError(f"{file}: this exists and differs, so nothing was written; choose another --out")
    for file, content in contents.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    coverage.seconds = time.monotonic() - began
    if given.json:
        record = {"files": list(map(str, contents)), "coverage": asdict(coverage)}
        console.json({**record, "needs_validator": problem.checker is not None})
        return DONE
    layout = ", in the `legacy` version of the Kattis format" if given.kattis else ""
    lines = [
        f"Wrote {numbers.total()} pairs of files to {given.out}{layout}:",
        counterexamples.paragraphs(coverage),
    ]
    if coverage.unreached:
        lines.append(f"No case reaches {' or '.join(coverage.unreached)}; give the problem's file a `worst`.")
    if problem.checker:
        lines.append(
            "Several answers are right, and each .ans holds only one: this problem needs an output validator"
            + (", in output_validators/, and `validation: custom` in problem.yaml." if given.kattis else ".")
        )
    console.result("\n".join(lines))
    return DONE
