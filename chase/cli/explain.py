"""chase explain: why the verdict holds."""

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
from chase.explanation.strategy import strategy
from chase.instance import Instance, for_worker
from chase.problems.problem import Problem
from chase.reading import Reader
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.games import Games
from chase.text import STDIN, display_name, require_not_an_input

_EXAMPLES = """
    chase explain instances/case.lp --draw case.svg --html case.html
    chase explain contest.in --case 3 --json
    chase explain instances/petersen.g6 --variant cops-and-robber -c cops=3 --strategy cops.json
"""


def run(arguments: list[str]) -> int:
    given = _parse(arguments)
    options = options_from(given)
    with open_session(options) as session, console.progress("s", _clock()):
        problem, rules = session.problem, session.rules
        case = _chosen_case(reader_from(given, session), problem, given.file, given.case)
        outs = [given.draw, given.html, given.strategy]
        for out in filter(None, outs):
            require_not_an_input(out)
        names = [
            Path(str(name)).stem for name in filter(None, (given.problem, options.rules, *options.variants))
        ]
        settings = [f"{name}={value}" for name, value in options.constants.items()]
        title = ", ".join([Path(display_name(given.file)).name, f"case {given.case}", *names, *settings])
        show = _Show(
            given.picture_format,
            given.html and title,
            bool(given.strategy),
            Terminology.of(problem),
            dict(problem.answers or {"Yes": "Yes", "No": "No"}),
        )
        shown = session.pool.call(show.of, rules, for_worker(case), where=case.origin.where)
        answer = _own_output(session, case) if problem.output else shown.answer
        for line in session.shown(case):
            console.note(f"#show, {case.origin.where}: {line}")

    for out, content in zip(outs, shown.files, strict=True):
        if out:
            out.write_bytes(content)
    if given.json:
        console.json({"case": given.case, **shown.record, **({"answer": answer} if given.problem else {})})
    else:
        console.result(problem.printed([[answer]], given.case) + shown.words)
    return DONE


def _clock() -> Callable[[], Progress]:
    began = time.monotonic()
    return lambda: Progress(time.monotonic() - began, None)


def _own_output(session: Session, case: Instance) -> str:
    problem = session.problem
    (values,) = session.values(session.ask(answering.question_for(problem)), [case])
    (text,) = answering.answers(problem, case, answering.asked(problem, case, values))
    return text


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser("explain", "chase explain [FILE] [--case K] [options]", _EXAMPLES)
    add = parser.add_argument
    add("file", nargs="?", default=STDIN, metavar="FILE", help="none, or -, is standard input")
    add(
        "--case",
        type=positive(int),
        default=1,
        metavar="K",
        help="which case, or line of answers (default: 1)",
    )
    add("--draw", type=Path, metavar="OUT.svg|png|pdf|dot|tex", help="draw the board and the line of play")
    add("--html", type=Path, metavar="OUT.html", help="write a page to play on")
    add("--strategy", type=Path, metavar="OUT.json", help="write a whole strategy for the verdict's side")
    parser.add_json()
    parser.add_input()
    parser.add_rules_and_limits()
    given = parser.parse_intermixed_args(arguments)

    given.picture_format = given.draw and given.draw.suffix.lower().removeprefix(".")
    if given.draw and given.picture_format not in formats.FORMATS:
        parser.error(f"--draw {given.draw}: the name must end in .svg, .png, .pdf, .dot or .tex")
    if given.html and given.html.suffix.lower() not in (".html", ".htm"):
        parser.error(f"--html {given.html}: the name must end in .html")
    if given.picture_format in formats.NEED_GRAPHVIZ:
        graphviz.require(f"{given.draw}: drawing", " (a .dot file needs nothing, nor does a .tex file)")
    outs = list(filter(None, (given.draw, given.html, given.strategy)))
    if len({out.resolve() for out in outs}) < len(outs):
        parser.error("--draw, --html and --strategy each need a file of their own")
    for out in outs:
        if not out.parent.is_dir():
            raise InputError(f"{out}: the folder {out.parent} does not exist")
    return given


def _chosen_case(reader: Reader, problem: Problem, file: str, number: int) -> Instance:
    """Where a case has several answers, the number counts those."""
    if not problem.asks or reader.start:
        return reader.read_case(file, number)
    asked = [(case, start) for case in reader.read(file) for start in problem.asks(case)]
    if number > len(asked):
        raise InputError(f"{display_name(file)}: there is no answer {number}; the last is {len(asked)}")
    case, start = asked[number - 1]
    return case.starting_at(*start)


class _Shown(NamedTuple):
    answer: str
    words: str
    record: dict[str, object]
    files: tuple[bytes, ...]  # the picture, the page and the strategy


@dataclass(frozen=True)
class _Show:
    picture_format: str | None
    page_title: str | None
    has_strategy: bool
    terminology: Terminology
    answers: dict[str, str]

    def of(self, rules: Rules, case: Instance) -> _Shown:
        """This runs in a worker, so Graphviz is under the same limits as clingo."""
        games = Games(with_scenery=True, check_size=page.check_size if self.page_title else None)
        data = build_explanation(rules, case, games, self.terminology)
        by_winner = {"bob": "Yes", "alice": "No", "draw": ("Yes", "No")[data.game.endless]}
        answers = {key: self.answers.get(key) or self.answers[verdict] for key, verdict in by_winner.items()}
        answer, format = answers[data.winner or "draw"], self.picture_format
        worded = [self._in_words(answer, key, by_winner[key]) for key, answer in answers.items()]
        files = (
            formats.draw(picture.build_figure(data, answer), format) if format else b"",
            page.to_html(rules, case, data, self.page_title, worded).encode() if self.page_title else b"",
            f"{json.dumps(strategy(rules, case))}\n".encode() if self.has_strategy else b"",
        )
        return _Shown(answer, str(data), data.to_json(), files)

    def _in_words(self, answer: str, winner: str, verdict: str) -> str:
        """A bare 0 or `false` tells a reader nothing."""
        if answer in ("Yes", "No"):
            return answer
        if winner == "draw" and self.terminology.has_draws:
            return answer if answer.lower() == "draw" else f"{answer}: a draw"
        name = self.terminology.players[verdict == "No"]
        return f"{answer} wins" if answer.lower() == name.lower() else f"{answer}: {name} wins"
