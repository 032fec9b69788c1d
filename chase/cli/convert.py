"""chase convert: the same cases as ASP facts or as judge input."""

from chase.cli.arguments import Parser, options_from, positive
from chase.cli.console import DONE, console
from chase.engine.pool import Pool
from chase.engine.reading import Reader
from chase.engine.solver import load_program
from chase.engine.vetting import refuse_unknown_constants
from chase.formats import judge, lp
from chase.text import STDIN

_EXAMPLES = """
    chase convert instances/case.lp --to judge
    chase convert contest.in --case 2 --to lp > case.lp
"""


def run(arguments: list[str]) -> int:
    parser = Parser("convert", "chase convert [FILE] --to lp|judge [options]", _EXAMPLES)
    parser.add_argument(
        "file", nargs="?", default=STDIN, metavar="FILE", help="none, or -, is standard input"
    )
    parser.add_argument(
        "--to", required=True, choices=("lp", "judge"), type=str.lower, help="the format to print"
    )
    parser.add_argument("--case", type=positive(int), metavar="K", help="only this case (default: all)")
    parser.add_input()
    parser.add_rules_and_limits()
    given = parser.parse_intermixed_args(arguments)

    options = options_from(given)
    with Pool(options) as pool:
        program = load_program(options, pool)
        reader = Reader(pool, program, given.format, given.start, given.strict)
        cases = [reader.read_case(given.file, given.case)] if given.case else list(reader.read(given.file))
    for case in cases:
        refuse_unknown_constants(case.origin, program.usage, program.settings)
    console.result((judge if given.to == "judge" else lp).write(cases).removesuffix("\n"))
    return DONE
