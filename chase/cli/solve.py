"""chase [solve]: print an answer for each case, in order, as soon as it is known."""

import argparse
import os
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from chase.cli import COMMANDS
from chase.cli.arguments import Parser, open_session, options_from, reader_from
from chase.cli.console import AT_LIMIT, BAD_INPUT, DIFFERENT, DONE, Progress, console, exit_status
from chase.cli.printers import (
    CaseLabel,
    CasePrinter,
    LeastPrinter,
    Printer,
    ProblemAnswerPrinter,
    VerdictPrinter,
)
from chase.errors import ChaseError, InputError, Outcome, RulesError, closest_match
from chase.instance import Instance
from chase.reading import Reader
from chase.text import STDIN, display_name
from chase.workers.feed import Feed
from chase.workers.pool import BackendLostError

_DESCRIPTION = """\
Print a verdict for each case: Yes if Bob wins or play never ends, and No if Alice wins.
This is the default command, so the word solve may be left out. chase --help lists the others."""
_EXAMPLES = """
    chase instances/case.lp
    chase --variant fast-alice -c speed=3 < contest.in
    chase instances/petersen.g6 --variant cops-and-robber --least cops
    nauty-geng -c 6 | chase --format graph6 --variant cops-and-robber --only yes
"""
_STATUSES_BY_SEVERITY = [DONE, AT_LIMIT, DIFFERENT, BAD_INPUT]


def run(arguments: list[str]) -> int:
    """Run chase solve, and return its exit status."""
    args = _parse(arguments)
    with open_session(replace(options_from(args), verify=args.verify)) as session:
        files = args.files or [STDIN]
        printer: Printer[Any]
        if args.least:
            printer = LeastPrinter(session, args.json, *args.least)
        elif args.only:
            printer = CasePrinter(session, args.only.title())
        elif args.problem and not args.all:
            printer = ProblemAnswerPrinter(session, args.json)
        else:
            printer = VerdictPrinter(session, args.json, args.all)
        return _SolveLoop(reader_from(args, session), files, printer).run()


def _parse(arguments: list[str]) -> argparse.Namespace:
    """Parse the command's arguments, and refuse flags that do not go together."""
    parser = Parser("solve", "chase [solve] [options] [FILE...]", _EXAMPLES, _DESCRIPTION)
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="the cases to solve (default: standard input)")
    add_exclusive = parser.add_mutually_exclusive_group().add_argument
    add_exclusive("--all", action="store_true", help="answer for every pair of starts")
    add_exclusive(
        "--least",
        type=_parse_least,
        metavar="NAME[=LOW..HIGH]",
        help="print the least value of a constant at which the verdict is No",
    )
    add_exclusive(
        "--only", choices=("yes", "no"), type=str.lower, help="print the cases that have this verdict"
    )
    add("--verify", action="store_true", help="solve again in Python, and exit 1 if the results differ")
    parser.add_json()
    parser.add_problem()
    parser.add_rules()
    parser.add_input()
    parser.add_limits(cluster=True)
    args = parser.parse_intermixed_args(arguments)
    if args.only and args.json:
        parser.error("--only prints cases in their own format, so it does not go with --json")
    for file in args.files:
        if not os.path.lexists(file) and (command := closest_match(file, COMMANDS, 0.8)):
            raise InputError(
                f"{file}: no such file; for the command, put {command} first, as in: chase {command} --help"
            )
    if not args.files and os.isatty(0):
        console.note(
            f"reading from the keyboard; end with Ctrl-{'Z' if os.name == 'nt' else 'D'}, or see chase --help"
        )
    return args


def _parse_least(text: str) -> tuple[str, int | None, int | None]:
    """Parse the value of --least into the constant's name and its optional bounds."""
    parts = re.fullmatch(r"\s*([^=\s]+)\s*(?:=\s*(-?[0-9]{1,12})?\s*\.\.\s*(-?[0-9]{1,12})?\s*)?", text)
    if not parts:
        raise argparse.ArgumentTypeError(f"expected NAME or NAME=LOW..HIGH, such as cops=2..4, not {text!r}")
    return parts[1], int(parts[2]) if parts[2] else None, int(parts[3]) if parts[3] else None


class _SolveLoop:
    """Reads cases, has them solved, and reports each answer or error in the order of the input."""

    def __init__(self, reader: Reader, files: list[str], printer: Printer[Any]) -> None:
        self.reader = reader
        self.files = files
        self.printer = printer
        self.status = DONE
        self.progress = Progress(0, None)
        self._done_so_far = "no case is done"

    def run(self) -> int:
        """Process every file, and return the most severe exit status of any case."""
        feed = Feed(self._read())
        # These have been read, and wait for their turn to be reported.
        waiting: deque[tuple[CaseLabel, Outcome[Instance]]] = deque()

        def cases_until_error() -> Iterator[Instance]:
            for case_label, read in feed:
                waiting.append((case_label, read))
                if read.value is None:
                    return
                yield read.value

        try:
            with console.progress("cases", lambda: self.progress):
                while True:
                    for _, outcome in self.printer.stream.answers(cases_until_error(), feed.is_ready):
                        self._report(*waiting.popleft(), outcome)
                    if not waiting:
                        break
                    # The stream stopped at a case that could not be read. Report that, and start it again.
                    self._report(*waiting.popleft(), Outcome())
        except BackendLostError as error:
            self.printer.close()
            raise ChaseError(f"{error}; {self._done_so_far}") from None
        self.printer.close()
        return self.status

    def _read(self) -> Iterator[tuple[CaseLabel, Outcome[Instance]]]:
        """Yield a label for each case of each file, with the parsed case or the error from reading it."""
        for file in self.files:
            name = display_name(file) if len(self.files) > 1 else None
            try:
                format = self.reader.format_of(file)
                for number, outcome in enumerate(self.reader.read_outcomes(file), 1):
                    yield CaseLabel(name, format, number), outcome
            except ChaseError as error:
                yield CaseLabel(name, None, 0), Outcome(error=error)

    def _report(self, case_label: CaseLabel, read: Outcome[Instance], solved: Outcome[Any]) -> None:
        """Print the answer for one case, or its error, and update the progress and the exit status."""
        take = self.reader.session.unwrap
        file, _, number = case_label
        if number:
            of_file = f" of {file}" if file else ""
            self._done_so_far = f"the cases up to #{number}{of_file} are done"
        try:
            case = take(read)
            self.progress = Progress(self.progress.done + 1, None if file else case.origin.cases_in_file)
            value = take(solved)
            for line in self.reader.session.shown_lines(case):
                console.note(f"#show, {case.origin.where}: {line}")
            self.printer.print(case_label, case, value)
        except RulesError:
            raise  # A mistake in the rules would affect every later case too.
        except ChaseError as error:
            console.note(f"error: {error}" + (f"\nchase: no verdict for case #{number}" if number else ""))
            self.status = max(self.status, exit_status(error), key=_STATUSES_BY_SEVERITY.index)
