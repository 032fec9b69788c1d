"""chase explain: why the verdict holds."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from chase.cli.arguments import Parser, open_session, options_from, positive, reader_from
from chase.cli.console import DONE, console
from chase.errors import InputError
from chase.explanation import graphviz, page, picture
from chase.explanation.play import Explanation, play_out
from chase.explanation.story import Voice
from chase.formats.dot import require_graphviz
from chase.instance import Instance, for_worker
from chase.problems.problem import Problem
from chase.reading import Reader
from chase.rules.ruleset import Rules
from chase.solving.game import Games
from chase.text import STDIN, display_name

_EXAMPLES = """
    chase explain instances/case.lp --draw case.svg --html case.html
    chase explain contest.in --case 3 --json
"""
_PICTURES = ("svg", "png", "dot")


def run(arguments: list[str]) -> int:
    given = _parse(arguments)
    options = options_from(given)
    with open_session(options) as session:
        problem = session.problem
        case = _chosen_case(reader_from(given, session), problem, given.file, given.case)
        names = [
            Path(str(name)).stem for name in filter(None, (given.problem, options.rules, *options.variants))
        ]
        settings = [f"{name}={value}" for name, value in options.constants.items()]
        title = ", ".join([Path(display_name(given.file)).name, f"case {given.case}", *names, *settings])
        show = _Show(given.picture_format, given.html and title, Voice.of(problem), dict(problem.answers))
        story, answer, image, html = session.pool.call(
            show.of, session.rules, for_worker(case), where=case.origin.where
        )

    for out, content in ((given.draw, image), (given.html, html)):
        if out:
            out.write_bytes(content)
    if given.json:
        console.json({"case": given.case, **story.to_json(), **({"answer": answer} if given.problem else {})})
    else:
        console.result(f"{problem.output([[answer]], given.case)}{story}")
    return DONE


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
    add("--draw", type=Path, metavar="OUT.svg|png|dot", help="draw the board and the line of play")
    add("--html", type=Path, metavar="OUT.html", help="write a page to play on")
    parser.add_json()
    parser.add_input()
    parser.add_rules_and_limits()
    given = parser.parse_intermixed_args(arguments)

    given.picture_format = given.draw and given.draw.suffix.lower().removeprefix(".")
    if given.draw and given.picture_format not in _PICTURES:
        parser.error(f"--draw {given.draw}: the name must end in .svg, .png or .dot")
    if given.html and given.html.suffix.lower() not in (".html", ".htm"):
        parser.error(f"--html {given.html}: the name must end in .html")
    if given.picture_format in ("svg", "png"):
        require_graphviz(f"{given.draw}: drawing", " (a .dot file needs nothing)")
    for out in filter(None, (given.draw, given.html)):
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


@dataclass(frozen=True)
class _Show:
    picture_format: str | None
    page_title: str | None
    voice: Voice
    answers: dict[str, str]

    def of(self, rules: Rules, case: Instance) -> tuple[Explanation, str, bytes, bytes]:
        """This runs in a worker, so Graphviz is under the same limits as clingo."""
        games = Games(with_scenery=True, check_size=page.check_size if self.page_title else None)
        game, line, story = play_out(rules, case, games, self.voice)
        assert game.scenery
        by_winner = {"bob": "Yes", "alice": "No", "draw": ("Yes", "No")[game.endless]}
        answers = {key: self.answers.get(key) or self.answers[verdict] for key, verdict in by_winner.items()}
        answer, format = answers[story.winner or "draw"], self.picture_format
        about = {
            "title": self.page_title,
            "answers": [self._in_words(answer, key, by_winner[key]) for key, answer in answers.items()],
            "anyStart": not rules.reads_starts,
        }
        html = page.to_html(case, game, line, story, about) if self.page_title else ""
        dot = picture.to_dot(game.scenery, story, answer) if format else ""
        image = graphviz.render(dot, format) if format in ("svg", "png") else dot.encode()
        return story, answer, image, html.encode()

    def _in_words(self, answer: str, winner: str, verdict: str) -> str:
        """A bare 0 or `false` tells a reader nothing."""
        if answer in ("Yes", "No"):
            return answer
        if winner == "draw" and self.voice.has_draws:
            return f"{answer}: a draw"
        return f"{answer}: {self.voice.players[verdict == 'No']} wins"
