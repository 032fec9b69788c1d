"""chase check: test users' solutions against chase."""

import argparse
import os
import shlex
import time
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from chase.cli import counterexamples, reports
from chase.cli.arguments import Parser, command_line, open_session, options_from, positive, reader_from
from chase.cli.console import AT_LIMIT, DIFFERENT, DONE, console
from chase.crosscheck.budget import Budget
from chase.crosscheck.check import Check, CheckReport
from chase.crosscheck.solver.runner import prepare
from chase.crosscheck.solver.settings import SOLVER_MEMORY, SOLVER_TIMEOUT, SolverSettings
from chase.crosscheck.user_cases import solve_user_cases, validate_stored_answers
from chase.errors import InputError
from chase.formats import lp, named_format
from chase.instance import Instance
from chase.options import Options
from chase.problems.problem import Problem
from chase.reading import Reader
from chase.terms import natural_order
from chase.text import display_name, read_text

_USAGE = "chase check SOLUTION... [options]\n       chase check [options] -- COMMAND..."
_EXAMPLES = """
    chase check mine.cpp theirs.py
    chase check --problem leetcode-913 solution.java
    chase check mine.cpp --variant alice-first --input contest.in --input data
    chase check --time 10 -- node solver.js
"""
_QUIET_SECONDS = 2  # A run on several files reports on each only once it has taken this long.


class _InputFile(NamedTuple):
    cases: list[Instance]
    text: str | None  # if the solver gets the file as it is


def run(arguments: list[str]) -> int:
    """Run `chase check`, and return its exit status."""
    end_of_flags = arguments.index("--") if "--" in arguments else len(arguments)
    command = arguments[end_of_flags + 1 :]
    args = _parse(arguments[:end_of_flags], command)
    # A short limit is meant for the solver, and must not keep clingo from the largest cases.
    clingo_timeout = args.clingo_timeout or max(args.timeout or 0, Options.timeout)
    options = replace(options_from(args), timeout=clingo_timeout)
    settings = SolverSettings(
        args.timeout or SOLVER_TIMEOUT, args.solver_memory or SOLVER_MEMORY, args.compile_flags
    )
    budget = counterexamples.budget_from(args)
    with ExitStack() as stack:
        session = stack.enter_context(open_session(options))
        reader = reader_from(args, session)
        files = {file: _read(reader, file) for name in args.input for file in _files_in(name)}
        solvers = [
            stack.enter_context(prepare(solver, settings, session.problem.method))
            for solver in args.solvers or [command]
        ]
        check = Check(session, solvers, budget, has_user_cases=bool(files))
        printer = _ReportPrinter(
            args, command, session.problem, check.oracle.rules.applicable_options(options)
        )
        try:
            if files:
                _try_files(check, files, reader)
            else:
                with counterexamples.progress_bar(budget) as on_progress:
                    check.try_generated_cases(on_progress)
            _investigate_and_print(check, budget, printer)
        except KeyboardInterrupt:
            for result in check.results[len(printer.printed) :]:
                if result.investigation:
                    console.note("interrupted; this is the smallest counterexample so far")
                    printer.save_and_print(result.report())
            raise
    if len(files) > 1 and not args.json:
        console.result("\n" + reports.table(printer.printed))
    if any(report.failure for report in printer.printed):
        return DIFFERENT
    return AT_LIMIT if any(report.inconclusive for report in printer.printed) else DONE


@dataclass
class _ReportPrinter:
    """Prints each solver's report as text or JSON."""

    args: argparse.Namespace
    command: list[str]  # the solver, if it was given after --
    problem: Problem
    options: Options  # for the command line that reproduces a failure
    printed: list[CheckReport] = field(default_factory=list)

    def save_and_print(self, report: CheckReport) -> None:
        """Save the report's counterexample, if it has one, and print the report."""
        saved, reproduce = None, None
        if failure := report.failure:
            texts = {".in": failure.input, ".ans": failure.expected_output, ".lp": lp.write(failure.cases)}
            saved = counterexamples.save(texts, Path(self.args.out))
        if saved:
            solver = [] if self.command else [report.solver]
            words = ["check", *solver, "--input", str(saved), *_flags_to_repeat(self.args)]
            reproduce = command_line(words, self.options, self.command)
        if self.args.json:
            console.json(reports.as_json(report, saved, reproduce))
        else:
            separator = "\n" if self.printed else ""
            console.result(separator + reports.as_text(report, self.problem, saved, reproduce))
        self.printed.append(report)


def _try_files(check: Check, files: dict[str, _InputFile], reader: Reader) -> None:
    """Run the programs under test on each input file in turn, and report progress if that takes long."""
    started = time.monotonic()
    for number, (file, (cases, text)) in enumerate(files.items(), 1):
        name = display_name(file)
        tests = solve_user_cases(check.oracle, cases, text)
        if not (reader.start or reader.undirected):  # With these flags, stored answers are for another game.
            validate_stored_answers(file, tests, check.oracle.problem)
        check.try_file(name, tests)
        if len(files) > 1 and time.monotonic() - started > _QUIET_SECONDS:
            outcomes = ", ".join(result.failures_by_file[name] or "ok" for result in check.results)
            console.note(f"{number} of {len(files)}, {name}: {outcomes}")


def _investigate_and_print(check: Check, budget: Budget, printer: _ReportPrinter) -> None:
    """Shrink each solver's failure, and print its report as soon as that is done."""
    for result in check.results:
        with counterexamples.progress_bar(budget) as on_progress:
            result.investigate(on_progress)
        printer.save_and_print(result.report())


def _parse(arguments: list[str], command: list[str]) -> argparse.Namespace:
    """Parse the arguments before any --. ``command`` is what follows it."""
    parser = Parser("check", _USAGE, _EXAMPLES)
    add = parser.add_argument
    add(
        "solvers",
        nargs="*",
        metavar="SOLUTION",
        help="your solution: an executable, or C, C++, Python, Java or Rust source",
    )
    parser.add_problem()
    add(
        "--input",
        action="append",
        default=[],
        metavar="FILE|DIR",
        help="test on these cases, in place of generated ones; repeatable",
    )
    parser.add_search()
    parser.add_json()
    add = parser.add_argument_group("running your solution").add_argument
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
    parser.add_rules()
    parser.add_input()
    parser.add_limits(cluster=True, timeout_flags=["--clingo-timeout"])
    # argparse would take the flags, which begin with a dash, for options of its own.
    while "--compile-flags" in arguments[:-1]:
        at = arguments.index("--compile-flags")
        arguments[at : at + 2] = ["=".join(arguments[at : at + 2])]
    args = parser.parse_intermixed_args(arguments)
    if not args.solvers and not command:
        parser.error("name your solution, or give a command after --")
    if args.solvers and command:
        parser.error("give either solutions or a command after --, not both")
    if not args.input and any([args.format, args.start, args.strict, args.undirected, args.directed]):
        parser.error("--format, --start, --strict, --directed and --undirected apply to the cases of --input")
    counterexamples.validate_folder(Path(args.out))
    return args


def _read(reader: Reader, file: str) -> _InputFile:
    """Read an --input file, and return its cases, with its text if the tested program gets it verbatim."""
    if not reader.session.problem.generate or reader.format_of(file):
        cases = list(reader.read(file))
        if not cases:
            raise InputError(f"{display_name(file)}: this has no cases, so a pass would mean nothing")
        return _InputFile(cases, None)
    if reader.start or reader.undirected:
        raise InputError("the solver gets the file as it is, so --start and --undirected cannot apply")
    text = read_text(file)
    return _InputFile(list(reader.read_text(text, file)), text)


def _files_in(name: str) -> list[str]:
    """Return the input files at any depth in the named folder, or just [name] if it is not a folder.

    Input files are the .in files, and the ones whose extension names a format.
    """
    if not os.path.isdir(name):
        return [name]
    paths = [path for path in Path(name).rglob("[!.]*") if path.is_file()]
    inputs = [
        path for path in paths if path.name.lower().endswith((".in", ".in.gz")) or named_format(path, None)
    ]
    # A counterexample is saved both as .in and as .lp.
    inputs = [path for path in inputs if path.suffix != ".lp" or path.with_suffix(".in") not in inputs]
    if not inputs:
        raise InputError(f"{name}: this folder has no .in files; give other files an --input each")
    return sorted(map(str, inputs), key=natural_order)


def _flags_to_repeat(args: argparse.Namespace) -> list[str]:
    """Return the flags for limits, compiling and --out that a command needs to reproduce a failure.

    The flags that select the rules are not included.
    """
    words = ["--out", args.out]
    if args.timeout:
        words += ["--timeout", f"{args.timeout:g}"]
    if args.solver_memory:
        words += ["--solver-memory", str(args.solver_memory)]
    if args.clingo_timeout:
        words += ["--clingo-timeout", f"{args.clingo_timeout:g}"]
    if args.memory != Options.memory:
        words += ["--memory", str(args.memory)]
    if args.compile_flags:
        words.append(f"--compile-flags={shlex.join(args.compile_flags)}")
    return words
