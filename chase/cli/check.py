"""chase check: cross-check imperative solvers."""

import argparse
import os
import shlex
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from chase.cli import counterexamples, reports
from chase.cli.arguments import Parser, command_line, open_session, options_from, positive, reader_from
from chase.cli.console import DIFFERENT, DONE, console
from chase.crosscheck.check import Check, CheckReport
from chase.crosscheck.kind import ProblemKind
from chase.crosscheck.kinds import kind_of
from chase.crosscheck.own_answers import require_agreement
from chase.crosscheck.solver.run import prepare
from chase.crosscheck.solver.settings import SOLVER_MEMORY, SOLVER_TIMEOUT, SolverSettings
from chase.errors import InputError
from chase.formats import lp, named_format
from chase.instance import Instance
from chase.options import Options
from chase.problems.problem import Problem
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
_QUIET_SECONDS = 2
_File = tuple[list[Instance], str | None]  # with its text, where the solver gets that as it is


def run(arguments: list[str]) -> int:
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    command = arguments[cut + 1 :]
    given = _parse(arguments[:cut], command)
    # A short limit is meant for the solver, and must not keep clingo from the largest cases.
    options = replace(
        options_from(given), timeout=given.clingo_timeout or max(given.timeout or 0, Options.timeout)
    )
    settings = SolverSettings(
        given.timeout or SOLVER_TIMEOUT, given.solver_memory or SOLVER_MEMORY, given.compile_flags
    )
    budget, done = counterexamples.budget_from(given), list[CheckReport]()
    with ExitStack() as stack:
        session = stack.enter_context(open_session(options))
        reader, method = reader_from(given, session), session.problem.method
        files = {file: _read(reader, file) for name in given.input for file in _files(name)}
        solvers = [stack.enter_context(prepare(s, settings, method)) for s in given.solvers or [command]]
        # Where there are files, a constant may be meant for those alone.
        rules = session.rules.with_own_settings() if files else session.rules
        checks = [Check(solver, kind_of(session, rules, budget)) for solver in solvers]
        if files:
            _try_files(checks, files, kind_of(session, rules, budget), reader)
        own_rules = rules.own_options(options)
        for check in checks:
            try:
                with counterexamples.progress_bar(budget) as watch:
                    if not files:
                        check.try_generated_cases(watch)
                    check.shrink(watch)
            except KeyboardInterrupt:
                if check.fault:
                    console.note("stopped while shrinking; this is the smallest find so far")
                    _print(check.report(), session.problem, given, own_rules, command, len(done))
                raise
            _print(report := check.report(), session.problem, given, own_rules, command, len(done))
            done.append(report)
    if len(files) > 1 and not given.json:
        console.result("\n" + reports.table(done))
    return DIFFERENT if any(report.failure for report in done) else DONE


def _try_files(checks: list[Check], files: dict[str, _File], kind: ProblemKind[Any], reader: Reader) -> None:
    """File by file, so that a long run can say how it goes."""
    began = time.monotonic()
    for number, (file, (cases, text)) in enumerate(files.items(), 1):
        name, items = display_name(file), kind.own_items(cases, text)
        if not (reader.start or reader.undirected):
            require_agreement(file, [trial for item in items for trial in kind.trials(item)], kind.problem)
        for check in checks:
            check.try_file(name, items)
        if len(files) > 1 and time.monotonic() - began > _QUIET_SECONDS:
            console.note(
                f"{number} of {len(files)}, {name}: {', '.join(c.tests[name] or 'ok' for c in checks)}"
            )


def _print(
    report: CheckReport,
    problem: Problem,
    given: argparse.Namespace,
    options: Options,
    command: list[str],
    earlier: int,
) -> None:
    """And save its find."""
    saved, again = None, None
    if failure := report.failure:
        texts = {".in": failure.input, ".ans": failure.expected_output, ".lp": lp.write(failure.cases)}
        saved = counterexamples.save(texts, Path(given.out))
        words = ["check", *([] if command else [report.solver]), "--input", str(saved), *_limits(given)]
        again = command_line(words, options, command) if saved else None
    if given.json:
        console.json(reports.as_json(report, saved, again))
    else:
        console.result(("\n" if earlier else "") + reports.as_text(report, problem, saved, again))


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
    counterexamples.require_folder(Path(given.out))
    return given


def _read(reader: Reader, file: str) -> _File:
    if not reader.session.problem.generate or reader.format_of(file):
        if not (cases := list(reader.read(file))):
            raise InputError(f"{display_name(file)}: this has no cases, so a pass would mean nothing")
        return cases, None
    if reader.start or reader.undirected:
        raise InputError(
            "the solver gets this problem's text as it is, so --start and --undirected cannot apply"
        )
    text = read_text(file)
    return list(reader.read_text(text, file)), text.removesuffix("\n") + "\n"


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


def _limits(given: argparse.Namespace) -> list[str]:
    words = ["--out", given.out]
    words += ["--timeout", f"{given.timeout:g}"] if given.timeout else []
    words += ["--solver-memory", str(given.solver_memory)] if given.solver_memory else []
    words += ["--clingo-timeout", f"{given.clingo_timeout:g}"] if given.clingo_timeout else []
    words += ["--memory", str(given.memory)] if given.memory != Options.memory else []
    words += [f"--compile-flags={shlex.join(given.compile_flags)}"] if given.compile_flags else []
    return words
