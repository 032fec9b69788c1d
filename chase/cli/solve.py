"""chase [solve]: a verdict for each case, in order, as it comes."""

import json
import os
import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from chase.cli import COMMANDS
from chase.cli.arguments import Parser, options_from
from chase.cli.console import AT_LIMIT, BAD_INPUT, DIFFERENT, DONE, console, exit_status
from chase.engine.pool import Pool
from chase.engine.reading import Reader
from chase.engine.solver import Solver, load_program
from chase.engine.verdicts import Result
from chase.errors import ChaseError, InputError, RulesError, nearest
from chase.formats.judge import answer_line
from chase.instance import Instance
from chase.terms import label, to_json
from chase.text import STDIN, display_name

_ABOUT = (
    "Alice chases Bob on a directed graph. Yes: Bob wins or play never ends. No: Alice wins.\n\ncommands:\n"
    + "".join(f"  {name:<10}{summary}\n" for name, summary in COMMANDS.items())
    + "\nEach command has its own --help. The options below are those of solve."
)
_EXAMPLES = """
    chase instances/case.lp
    chase --variant fast-alice -c speed=3 < contest.in
    nauty-geng -c 6 | chase --format graph6 --variant cops-and-robber
"""
_GRAVITY = [DONE, AT_LIMIT, DIFFERENT, BAD_INPUT]


@dataclass(frozen=True)
class _Slot:
    """Whose answer comes next. A reader's error belongs to a file but to no case."""

    file: str
    case: int | None = None
    cases_in_file: int | None = None


def run(arguments: list[str]) -> int:
    parser = Parser("solve", "chase [COMMAND] [options] [FILE...]", _EXAMPLES, _ABOUT)
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="cases to solve; none, or -, is standard input"
    )
    parser.add_argument("--all", action="store_true", help="answer for every pair of starts")
    parser.add_argument(
        "--verify", action="store_true", help="re-derive the values imperatively; exit 1 if they differ"
    )
    parser.add_json()
    parser.add_input()
    parser.add_rules_and_limits()
    given = parser.parse_intermixed_args(arguments)
    for file in given.files:
        if not os.path.lexists(file) and (command := nearest(file, COMMANDS, 0.8)):
            raise InputError(
                f"{file}: no such file; for the command, put {command} first, as in: chase {command} --help"
            )
    if not given.files and os.isatty(0):
        console.note("reading from the keyboard; end with Ctrl-D, or see chase --help")

    options = replace(options_from(given), verify=given.verify)
    with Pool(options) as pool:
        program = load_program(options, pool)
        reader = Reader(pool, program, given.format, given.start, given.strict)
        solver = Solver(pool, program, options.verify, every_start=given.all, names_winners=given.json)
        return _solve_files(given.files or [STDIN], reader, solver, given.json)


def _solve_files(files: list[str], reader: Reader, solver: Solver, as_json: bool) -> int:
    slots: deque[_Slot] = deque()
    status, done = DONE, 0

    def cases() -> Iterator[Instance | ChaseError | None]:
        for file in files:
            name, number = display_name(file), 0
            try:
                for case in reader.stream(file):
                    if case:
                        number += 1
                        slots.append(_Slot(name, number, case.origin.cases_in_file))
                    yield case
            except ChaseError as error:
                slots.append(_Slot(name))
                yield error

    def show_progress() -> None:
        if slots and sys.stderr.isatty():
            console.progress(done, slots[0].cases_in_file if len(files) == 1 else None, "cases")

    solver.pool.on_tick = show_progress
    for answer in solver.answers(cases()):
        slot = slots.popleft()
        done += 1
        if isinstance(answer, RulesError):
            raise answer
        if isinstance(answer, ChaseError):
            console.note(
                f"error: {answer}" + (f"\nchase: no verdict for case #{slot.case}" if slot.case else "")
            )
            status = max(status, exit_status(answer), key=_GRAVITY.index)
        else:
            file = slot.file if len(files) > 1 else None
            line = _json_line if as_json else _text_line
            console.result(
                "\n".join(line(file, slot.case or 0, result, solver.every_start) for result in answer)
            )
        show_progress()
    return status


def _text_line(file: str | None, case: int, result: Result, names_starts: bool) -> str:
    starts = f"bob={label(result.bob)} alice={label(result.alice)} " if names_starts else ""
    return (f"{file}: " if file else "") + answer_line(case, starts + result.verdict)


def _json_line(file: str | None, case: int, result: Result, names_starts: bool) -> str:
    starts = {"bob": to_json(result.bob), "alice": to_json(result.alice)} if names_starts else {}
    where = {"file": file} if file else {}
    return json.dumps({**where, "case": case, "verdict": result.verdict, "winner": result.winner, **starts})
