"""chase explain: why the verdict holds."""

from pathlib import Path

from chase.cli.arguments import Parser, options_from, positive
from chase.cli.console import DONE, console
from chase.engine.census import count_positions
from chase.engine.pool import Pool
from chase.engine.program import Program
from chase.engine.reading import Reader
from chase.engine.retrograde import solve_game
from chase.engine.solver import load_program
from chase.errors import InputError
from chase.explanation import graphviz, page, picture
from chase.explanation.lines import best_line
from chase.explanation.play import Explanation, explain_line
from chase.formats.judge import answer_line
from chase.instance import Instance
from chase.text import STDIN, display_name

_EXAMPLES = """
    chase explain instances/case.lp --draw case.svg --html case.html
    chase explain contest.in --case 3 --json
"""
_PICTURES = ("svg", "png", "dot")


def run(arguments: list[str]) -> int:
    parser = Parser("explain", "chase explain [FILE] [--case K] [options]", _EXAMPLES)
    add = parser.add_argument
    add("file", nargs="?", default=STDIN, metavar="FILE", help="none, or -, is standard input")
    add("--case", type=positive(int), default=1, metavar="K", help="which case (default: 1)")
    add("--draw", type=Path, metavar="OUT.svg|png|dot", help="draw the board and the line of play")
    add("--html", type=Path, metavar="OUT.html", help="write a page to play on")
    parser.add_json()
    parser.add_input()
    parser.add_rules_and_limits()
    given = parser.parse_intermixed_args(arguments)

    format = given.draw and given.draw.suffix.lower().removeprefix(".")
    if given.draw and format not in _PICTURES:
        parser.error(f"--draw {given.draw}: the name must end in .svg, .png or .dot")
    if given.html and given.html.suffix.lower() not in (".html", ".htm"):
        parser.error(f"--html {given.html}: the name must end in .html")
    if format in ("svg", "png"):
        graphviz.require(str(given.draw))
    for out in filter(None, (given.draw, given.html)):
        if not out.parent.is_dir():
            raise InputError(f"{out}: the folder {out.parent} does not exist")

    options = options_from(given)
    with Pool(options) as pool:
        program = load_program(options, pool)
        reader = Reader(pool, program, given.format, given.start, given.strict)
        case = reader.read_case(given.file, given.case)
        title = None
        if given.html:
            rules = [Path(name).stem for name in filter(None, (options.rules, *options.variants))]
            settings = [f"{name}={value}" for name, value in options.constants.items()]
            title = ", ".join([Path(display_name(given.file)).name, f"case {given.case}", *rules, *settings])
        story, image, html = pool.call(_present, program, case, format, title, where=case.origin.where)

    for out, content in ((given.draw, image), (given.html, html)):
        if out:
            out.write_bytes(content)
    if given.json:
        console.json({"case": given.case, **story.to_json()})
    else:
        console.result(f"{answer_line(given.case, story.verdict)}\n{story}")
    return DONE


def _present(
    program: Program, case: Instance, format: str | None, title: str | None
) -> tuple[Explanation, bytes, bytes]:
    """This runs in a worker, so Graphviz is under the same limits as clingo."""
    if title:
        page.check_size(len(case.nodes), count_positions(program, case), case.origin.where)
    solved = solve_game(program, case)
    line = best_line(solved, solved.best_opening())
    story = explain_line(solved, line)
    html = page.to_html(solved, line, title, any_start=not program.reads_starts) if title else ""
    dot = picture.to_dot(solved.game, story) if format else ""
    return story, graphviz.render(dot, format) if format in ("svg", "png") else dot.encode(), html.encode()
