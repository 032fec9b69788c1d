"""chase [solve]: an answer for each case, in order, as it comes."""

import argparse
import os
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from chase.cli import COMMANDS
from chase.cli.answers import Filter, Leasts, Printer, ProblemAnswers, Slot, Verdicts
from chase.cli.arguments import Parser, open_session, options_from, reader_from
from chase.cli.console import AT_LIMIT, BAD_INPUT, DIFFERENT, DONE, Progress, console, exit_status
from chase.errors import Attempt, ChaseError, InputError, RulesError, nearest
from chase.instance import Instance
from chase.reading import Reader
from chase.text import STDIN, display_name
from chase.workers.feed import Feed
from chase.workers.pool import BackendLostError

_ABOUT = (
    "Alice chases Bob on a directed graph. Yes: Bob wins or play never ends. No: Alice wins.\n\ncommands:\n"
    + "".join(f"  {name:<10}{summary}\n" for name, summary in COMMANDS.items())
    + "\nEach command has its own --help. The options below are those of solve."
)
_EXAMPLES = """
    chase instances/case.lp
    chase --variant fast-alice -c speed=3 < contest.in
    chase instances/petersen.g6 --variant cops-and-robber --least cops
    nauty-geng -c 6 | chase --format graph6 --variant cops-and-robber --only yes
"""
_GRAVITY = [DONE, AT_LIMIT, DIFFERENT, BAD_INPUT]


def run(arguments: list[str]) -> int:
    given = _parse(arguments)
    with open_session(replace(options_from(given), verify=given.verify)) as session:
        files = given.files or [STDIN]
        printer: Printer[Any]
        if given.least:
            printer = Leasts(session, given.json, *given.least)
        elif given.only:
            printer = Filter(session, given.only.title())
        elif given.problem and not given.all:
            printer = ProblemAnswers(session, given.json)
        else:
            printer = Verdicts(session, given.json, given.all)
        return _Run(reader_from(given, session), files, printer).finish()


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser("solve", "chase [COMMAND] [options] [FILE...]", _EXAMPLES, _ABOUT)
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="cases to solve; none, or -, is standard input")
    ask = parser.add_mutually_exclusive_group().add_argument
    ask("--all", action="store_true", help="answer for every pair of starts")
    ask(
        "--least", type=_range, metavar="NAME[=LOW..HIGH]", help="the least value of a constant that gives No"
    )
    ask("--only", choices=("yes", "no"), type=str.lower, help="print the cases that have this verdict")
    add("--verify", action="store_true", help="re-derive the values imperatively; exit 1 if they differ")
    parser.add_json()
    parser.add_input()
    parser.add_rules_and_limits(cluster=True)
    given = parser.parse_intermixed_args(arguments)
    if given.only and given.json:
        parser.error("--only prints cases in their own format, so it does not go with --json")
    for file in given.files:
        if not os.path.lexists(file) and (command := nearest(file, COMMANDS, 0.8)):
            raise InputError(
                f"{file}: no such file; for the command, put {command} first, as in: chase {command} --help"
            )
    if not given.files and os.isatty(0):
        console.note(
            f"reading from the keyboard; end with Ctrl-{'Z' if os.name == 'nt' else 'D'}, or see chase --help"
        )
    return given


def _range(text: str) -> tuple[str, int | None, int | None]:
    if not (
        parts := re.fullmatch(r"\s*([^=\s]+)\s*(?:=\s*(-?[0-9]{1,12})?\s*\.\.\s*(-?[0-9]{1,12})?\s*)?", text)
    ):
        raise argparse.ArgumentTypeError(f"expected NAME or NAME=LOW..HIGH, such as cops=2..4, not {text!r}")
    return parts[1], int(parts[2]) if parts[2] else None, int(parts[3]) if parts[3] else None


class _Run:
    def __init__(self, reader: Reader, files: list[str], printer: Printer[Any]) -> None:
        self.reader, self.files, self.printer = reader, files, printer
        self.status, self.progress = DONE, Progress(0, None)
        self._done = "no case is done"

    def finish(self) -> int:
        feed = Feed(self._read())
        waiting: deque[tuple[Slot, Attempt[Instance]]] = deque()

        def until_one_is_bad() -> Iterator[Instance]:
            for slot, read in feed:
                waiting.append((slot, read))
                if read.value is None:
                    return
                yield read.value

        try:
            with console.progress("cases", lambda: self.progress):
                while True:
                    for _, attempted in self.printer.stream.answers(until_one_is_bad(), feed.is_ready):
                        self._report(*waiting.popleft(), attempted)
                    if not waiting:
                        break
                    self._report(*waiting.popleft(), Attempt())
        except BackendLostError as error:
            self.printer.close()
            raise ChaseError(f"{error}; {self._done}") from None
        self.printer.close()
        return self.status

    def _read(self) -> Iterator[tuple[Slot, Attempt[Instance]]]:
        for file in self.files:
            name = display_name(file) if len(self.files) > 1 else None
            try:
                format = self.reader.format_of(file)
                for number, attempted in enumerate(self.reader.attempts(file), 1):
                    yield Slot(name, format, number), attempted
            except ChaseError as error:
                yield Slot(name, None, 0), Attempt(error=error)

    def _report(self, slot: Slot, read: Attempt[Instance], solved: Attempt[Any]) -> None:
        take = self.reader.session.take
        if slot.case:
            self._done = f"the cases up to #{slot.case}{f' of {slot.file}' if slot.file else ''} are done"
        try:
            case = take(read)
            self.progress = Progress(self.progress.done + 1, None if slot.file else case.origin.cases_in_file)
            value = take(solved)
            for line in self.reader.session.shown(case):
                console.note(f"#show, {case.origin.where}: {line}")
            self.printer.print(slot, case, value)
        except RulesError:
            raise
        except ChaseError as error:
            console.note(
                f"error: {error}" + (f"\nchase: no verdict for case #{slot.case}" if slot.case else "")
            )
            self.status = max(self.status, exit_status(error), key=_GRAVITY.index)
