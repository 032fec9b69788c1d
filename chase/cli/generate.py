"""chase generate: a test set of .in and .ans files."""

import argparse
import time
from collections import Counter
from pathlib import Path

from chase.cli import counterexamples
from chase.cli.arguments import Parser, open_session, options_from
from chase.cli.console import DONE, Progress, console
from chase.crosscheck import preconditions, problem_text
from chase.crosscheck.coverage import Coverage
from chase.crosscheck.test_sets import SAMPLE, TestFile, TestSetBuilder
from chase.errors import InputError
from chase.problems.problem import Problem

_EXAMPLES = """
    chase generate --out data
    chase generate --out data-zombie --variant zombie --seed 7
    chase generate --out shiritori --problem abc209e --kattis
"""


def run(arguments: list[str]) -> int:
    """Run chase generate, and return its exit status."""
    args = _parse(arguments)
    started = time.monotonic()
    files: list[TestFile] = []
    with (
        open_session(options_from(args)) as session,
        console.progress("files", lambda: Progress(len(files), None)),
    ):
        builder = TestSetBuilder(session, args.seed)
        problem = builder.problem
        coverage = Coverage.empty(problem, args.seed, builder.generator.size_classes.values())
        for file in builder.files(with_sample=args.kattis):
            files.append(file)
            coverage.add(file.tests, problem)
    preconditions.validate_answers_vary(coverage)
    coverage.unreached = coverage.unreached_limits(problem)

    contents = _contents_by_path(files, problem, args)
    _write(contents)
    coverage.seconds = time.monotonic() - started
    if args.json:
        console.json(
            {
                "files": list(map(str, contents)),
                "coverage": coverage.to_json(),
                "needs_validator": problem.checker is not None,
            }
        )
    else:
        console.result(_summary(len(files), coverage, problem, args))
    return DONE


def _parse(arguments: list[str]) -> argparse.Namespace:
    """Parse the command's arguments, and raise InputError if a file is in the way of the --out folder."""
    parser = Parser("generate", "chase generate --out DIR [options]", _EXAMPLES)
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="DIR", help="where to write the files")
    parser.add_problem()
    add(
        "--kattis",
        action="store_true",
        help="write DIR/data/sample and DIR/data/secret, as in the `legacy` Kattis format",
    )
    parser.add_seed()
    parser.add_json()
    parser.add_rules()
    parser.add_limits(cluster=True)
    args = parser.parse_args(arguments)
    counterexamples.validate_folder(args.out)
    return args


def _contents_by_path(files: list[TestFile], problem: Problem, args: argparse.Namespace) -> dict[Path, bytes]:
    """Return the bytes to write, by path: each test file's .in and .ans, and for Kattis its .desc."""
    contents = {}
    files_in_folder = Counter[Path]()
    for group, purpose, tests in files:
        folder = args.out
        texts = {
            ".in": problem_text.joined_text(problem, tests),
            ".ans": problem_text.expected_output(problem, tests),
        }
        if args.kattis:
            folder = folder / "data" / ("sample" if group == SAMPLE else "secret")
            texts[".desc"] = f"{purpose}.\n"
        files_in_folder[folder] += 1
        for suffix, text in texts.items():
            contents[folder / f"{files_in_folder[folder]:02}-{group}{suffix}"] = text.encode()
    return contents


def _write(contents: dict[Path, bytes]) -> None:
    """Write all of the files, or none if one of them exists with other contents."""
    for file, content in contents.items():
        if file.exists() and file.read_bytes() != content:
            raise InputError(f"{file}: this exists and differs, so nothing was written; choose another --out")
    for file, content in contents.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


def _summary(file_count: int, coverage: Coverage, problem: Problem, args: argparse.Namespace) -> str:
    """Return the closing message, which says what was written and what the user still has to supply."""
    layout = ", in the `legacy` version of the Kattis format" if args.kattis else ""
    lines = [
        f"Wrote {file_count} pairs of files to {args.out}{layout}:",
        counterexamples.paragraphs(coverage),
    ]
    if coverage.unreached:
        lines.append(f"No case reaches {' or '.join(coverage.unreached)}; give the problem's file a `worst`.")
    if problem.checker:
        lines.append(
            "Several answers are right, and each .ans holds only one: this problem needs an output validator"
            + (", in output_validators/, and `validation: custom` in problem.yaml." if args.kattis else ".")
        )
    return "\n".join(lines)
