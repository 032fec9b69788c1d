"""The `explain` command, which says why the verdict holds."""

import argparse
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from chase import answering
from chase.cli.arguments import Parser, open_session, options_from, positive, reader_from
from chase.cli.console import DONE, Progress, console
from chase.drawing import formats, graphviz
from chase.errors import InputError
from chase.explanation import page, picture
from chase.explanation.data import Terminology
from chase.explanation.play import build_explanation
from chase.explanation.strategy import build_strategy
from chase.instance import Instance, copy_for_worker
from chase.options import Options
from chase.problems.problem import Problem
from chase.reading import Reader
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.arena import BOB
from chase.solving.game_queries import GameQuery
from chase.text import STDIN, display_name, validate_not_an_input, write_file

_EXAMPLES = """
    chase explain instances/case.lp --draw case.svg --html case.html
    chase explain contest.in --case 3 --json
    chase explain instances/petersen.g6 --variant cops-and-robber -c cops=3 --strategy cops.json
"""


def run(arguments: list[str]) -> int:
    """Explain one case, write the requested files, and return the exit status."""
    args = _parse(arguments)
    options = options_from(args)
    with open_session(options) as session, console.progress("s", _elapsed_time()):
        problem = session.problem
        case = _chosen_case(reader_from(args, session), problem, args.file, args.case)
        for path in _output_paths(args):
            validate_not_an_input(path)
        job = _ExplainJob(
            picture_format=args.picture_format,
            page_title=_page_title(args, options) if args.html else None,
            wants_strategy=bool(args.strategy),
            terminology=Terminology.from_problem(problem),
            answers=dict(problem.answers or {"Yes": "Yes", "No": "No"}),
        )
        output = session.pool.call(job.run, session.rules, copy_for_worker(case), where=case.origin.where)
        answer = _custom_answer(session, case) if problem.output else output.answer
        for line in session.shown_lines(case):
            console.note(f"#show, {case.origin.where}: {line}")

    if args.draw:
        write_file(args.draw, output.picture)
    if args.html:
        write_file(args.html, output.page)
    if args.strategy:
        write_file(args.strategy, output.strategy)
    if args.json:
        record = {"case": args.case, **output.record}
        if args.problem:
            record["answer"] = answer
        console.json(record)
    else:
        console.result(problem.printed([[answer]], args.case) + output.text)
    return DONE


def _parse(arguments: list[str]) -> argparse.Namespace:
    """Parse the command's arguments, and refuse output files that could not be written."""
    parser = Parser("explain", "chase explain [FILE] [--case K] [options]", _EXAMPLES)
    parser.add_argument(
        "file", nargs="?", default=STDIN, metavar="FILE", help="none, or -, is standard input"
    )
    parser.add_argument(
        "--case",
        type=positive(int),
        default=1,
        metavar="K",
        help="which case, or line of answers (default: 1)",
    )
    parser.add_argument(
        "--draw", type=Path, metavar="OUT.svg|png|pdf|dot|tex", help="draw the board and the line of play"
    )
    parser.add_argument("--html", type=Path, metavar="OUT.html", help="write a page to play on")
    parser.add_argument(
        "--strategy", type=Path, metavar="OUT.json", help="write a whole strategy for the verdict's side"
    )
    parser.add_json()
    parser.add_problem()
    parser.add_rules()
    parser.add_input()
    parser.add_limits()
    args = parser.parse_intermixed_args(arguments)

    args.picture_format = args.draw.suffix.lower().removeprefix(".") if args.draw else None
    if args.draw and args.picture_format not in formats.FORMATS:
        parser.error(f"--draw {args.draw}: the name must end in .svg, .png, .pdf, .dot or .tex")
    if args.html and args.html.suffix.lower() not in (".html", ".htm"):
        parser.error(f"--html {args.html}: the name must end in .html")
    if args.picture_format in formats.NEED_GRAPHVIZ:
        graphviz.require(f"{args.draw}: drawing", " (a .dot file needs nothing, nor does a .tex file)")
    paths = _output_paths(args)
    if len({path.resolve() for path in paths}) < len(paths):
        parser.error("--draw, --html and --strategy each need a file of their own")
    for path in paths:
        if not path.parent.is_dir():
            raise InputError(f"{path}: the folder {path.parent} does not exist")
    return args


def _output_paths(args: argparse.Namespace) -> list[Path]:
    """Return the files that the command was asked to write."""
    return [path for path in (args.draw, args.html, args.strategy) if path]


def _page_title(args: argparse.Namespace, options: Options) -> str:
    """Return a title that names the input, the case, the rules and the constants, but no folder."""
    parts = [Path(display_name(args.file)).name, f"case {args.case}"]
    parts += [Path(str(name)).stem for name in (args.problem, options.rules, *options.variants) if name]
    parts += [f"{name}={value}" for name, value in options.constants.items()]
    return ", ".join(parts)


def _elapsed_time() -> Callable[[], Progress]:
    """Return a function that reports the seconds since this call, for the progress display."""
    began = time.monotonic()
    return lambda: Progress(time.monotonic() - began, None)


def _custom_answer(session: Session, case: Instance) -> str:
    """Return the answer that the problem's own ``output`` function gives for the case."""
    problem = session.problem
    (values,) = session.collect(session.query_stream(answering.query_for(problem)), [case])
    (text,) = answering.format_answers(problem, case, answering.select_asked_values(problem, case, values))
    return text


def _chosen_case(reader: Reader, problem: Problem, file: str, number: int) -> Instance:
    """Return the case that --case selects. If the problem asks about several starts, it counts answers."""
    if not problem.asks or reader.start:
        return reader.read_case(file, number)
    asked = [(case, start) for case in reader.read(file) for start in problem.asks(case)]
    if number > len(asked):
        raise InputError(f"{display_name(file)}: there is no answer {number}; the last is {len(asked)}")
    case, start = asked[number - 1]
    return case.starting_at(*start)


class _Output(NamedTuple):
    """All that the command prints or writes. A file that was not requested is empty."""

    answer: str
    text: str
    record: dict[str, object]  # for --json
    picture: bytes
    page: bytes
    strategy: bytes


@dataclass(frozen=True)
class _ExplainJob:
    """What to render for one case. A worker runs it, so that Graphviz has the same limits as clingo."""

    picture_format: str | None  # None if no picture is wanted
    page_title: str | None  # None if no page is wanted
    wants_strategy: bool
    terminology: Terminology
    answers: dict[str, str]  # the problem's answer for each verdict, or for each of "bob", "alice" and "draw"

    def run(self, rules: Rules, case: Instance) -> _Output:
        """Explain who wins, and return that text with any requested picture, HTML page and strategy."""
        games = GameQuery(
            with_render_data=True, check_size=page.validate_page_size if self.page_title else None
        )
        data = build_explanation(rules, case, games, self.terminology)
        verdicts = {"bob": "Yes", "alice": "No", "draw": "Yes" if data.game.endless == BOB else "No"}
        answers = {}
        for result, verdict in verdicts.items():
            answers[result] = self.answers.get(result) or self.answers[verdict]
        answer = answers[data.winner or "draw"]

        image = html = strategy = b""
        if self.picture_format:
            image = formats.draw(picture.build_figure(data, answer), self.picture_format)
        if self.page_title:
            headings = [self._page_answer(answers[result], result, verdicts[result]) for result in verdicts]
            html = page.to_html(rules, case, data, self.page_title, headings).encode()
        if self.wants_strategy:
            strategy = f"{json.dumps(build_strategy(rules, case))}\n".encode()
        return _Output(answer, str(data), data.to_json(), picture=image, page=html, strategy=strategy)

    def _page_answer(self, answer: str, result: str, verdict: str) -> str:
        """Return an answer with its meaning, as in "0: a draw", since a bare 0 tells a reader nothing."""
        if answer in ("Yes", "No"):
            return answer
        if result == "draw" and self.terminology.has_draws:
            return answer if answer.lower() == "draw" else f"{answer}: a draw"
        bob, alice = self.terminology.players
        winner = bob if verdict == "Yes" else alice
        return f"{answer} wins" if answer.lower() == winner.lower() else f"{answer}: {winner} wins"
