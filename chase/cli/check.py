"""chase check: cross-check imperative solvers."""

import argparse
import os
import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from chase.cli import finds, reports
from chase.cli.arguments import Parser, command_line, open_session, options_from, positive, reader_from
from chase.cli.console import DIFFERENT, DONE, console
from chase.crosscheck.cases.own import own_items
from chase.crosscheck.check import CheckReport, check
from chase.crosscheck.solver.run import SOLVER_MEMORY, SOLVER_TIMEOUT, Conditions, prepare
from chase.errors import InputError
from chase.formats import named_format
from chase.options import Options
from chase.reading import Reader
from chase.terms import natural_order
from chase.text import display_name, read_text

_USAGE = "chase check SOLVER... [options]\n       chase check [options] -- COMMAND..."
_EXAMPLES = """
    chase check mine.cpp theirs.py
    chase check --problem leetcode-913 solution.java
    chase check mine.cpp --variant alice-first --input contest.in --input data
    chase check --time 10 -- node solver.js
"""


def run(arguments: list[str]) -> int:
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    command = arguments[cut + 1 :]
    given = _parse(arguments[:cut], command)
    # A short limit is meant for the solver, and must not keep clingo from the largest cases.
    options = replace(
        options_from(given), timeout=given.clingo_timeout or max(given.timeout or 0, Options.timeout)
    )
    conditions = Conditions(
        given.timeout or SOLVER_TIMEOUT, given.solver_memory or SOLVER_MEMORY, given.compile_flags
    )
    budget, done = finds.budget_from(given), list[CheckReport]()
    with ExitStack() as stack:
        session = stack.enter_context(open_session(options))
        problem, reader = session.problem, reader_from(given, session)
        files = {display_name(file): _items(reader, file) for name in given.input for file in _files(name)}
        solvers = [
            stack.enter_context(prepare(s, conditions, problem.method)) for s in given.solvers or [command]
        ]
        own = session.rules.with_own_settings().settings
        own_rules = replace(options, constants={k: v for k, v in options.constants.items() if k in own})
        for solver in solvers:
            with finds.progress_bar(budget) as watch:
                done.append(report := check(solver, session, budget, files or None, watch))
            saved, again = None, None
            if failure := report.failure:
                saved = finds.save(failure.input, failure.cases, failure.expected, problem, Path(given.out))
                words = ["check"] if command else ["check", solver.name]
                words += ["--input", str(saved), *_conditions(given)]
                again = command_line(words, own_rules, command) if saved else None
            if given.json:
                console.json(reports.as_json(report, problem, saved, again))
            else:
                console.result(
                    ("\n" if len(done) > 1 else "") + reports.as_text(report, problem, saved, again)
                )
    if len(files) > 1 and not given.json:
        console.result("\n" + reports.table(done))
    return DIFFERENT if any(report.failure for report in done) else DONE


def _parse(arguments: list[str], command: list[str]) -> argparse.Namespace:
    parser = Parser("check", _USAGE, _EXAMPLES)
    add = parser.add_argument
    add("solvers", nargs="*", metavar="SOLVER", help="an executable, or C, C++, Python, Java or Rust source")
    add(
        "--input",
        action="append",
        default=[],
        metavar="FILE|DIR",
        help="check on these cases instead; repeatable",
    )
    parser.add_search()
    parser.add_json()
    add = parser.add_argument_group("the solver under test").add_argument
    add(
        "--timeout",
        "--solver-timeout",
        type=positive(float),
        metavar="SECONDS",
        help=f"its time for one case (default: {SOLVER_TIMEOUT}); unlike in other commands, not clingo's",
    )
    add("--solver-memory", type=positive(int), metavar="MIB", help=f"its memory (default: {SOLVER_MEMORY})")
    add(
        "--compile-flags",
        type=shlex.split,
        default=[],
        metavar="FLAGS",
        help="as in --compile-flags='-O0 -g'",
    )
    parser.add_input()
    parser.add_rules_and_limits(cluster=True, timeout_flags=["--clingo-timeout"])
    # argparse would take the flags, which begin with a dash, for options of its own.
    while "--compile-flags" in arguments[:-1]:
        at = arguments.index("--compile-flags")
        arguments[at : at + 2] = ["=".join(arguments[at : at + 2])]
    given = parser.parse_intermixed_args(arguments)
    if not given.solvers and not command:
        parser.error("name a solver, or give a command after --")
    if given.solvers and command:
        parser.error("give either solvers or a command after --, not both")
    if not given.input and (given.format or given.start or given.strict or given.undirected):
        parser.error("--format, --start, --strict and --undirected apply to the cases of --input")
    finds.require_folder(Path(given.out))
    return given


def _items(reader: Reader, file: str) -> Sequence[object]:
    session = reader.session
    if not session.problem.generate or reader.format_of(file):
        return own_items(session, list(reader.read(file)))
    if reader.start or reader.undirected:
        raise InputError(
            "the solver gets this problem's text as it is, so --start and --undirected cannot apply"
        )
    text = read_text(file)
    return own_items(session, list(reader.read_text(text, file)), text.removesuffix("\n") + "\n")


def _files(name: str) -> Iterator[str]:
    """In a folder, at any depth: the .in files and those whose extension names a format."""
    if not os.path.isdir(name):
        yield name
        return
    found = [path for path in Path(name).rglob("[!.]*") if path.is_file()]
    tests = [
        path for path in found if path.name.lower().endswith((".in", ".in.gz")) or named_format(path, None)
    ]
    # A saved find is the same case twice.
    tests = [path for path in tests if path.suffix != ".lp" or path.with_suffix(".in") not in tests]
    if not tests:
        raise InputError(f"{name}: this folder has no .in files; give other files an --input each")
    yield from sorted(map(str, tests), key=natural_order)


def _conditions(given: argparse.Namespace) -> list[str]:
    words = ["--out", given.out]
    words += ["--timeout", f"{given.timeout:g}"] if given.timeout else []
    words += ["--solver-memory", str(given.solver_memory)] if given.solver_memory else []
    words += [f"--compile-flags={shlex.join(given.compile_flags)}"] if given.compile_flags else []
    return words
