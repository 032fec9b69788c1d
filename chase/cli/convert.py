"""chase convert: the same cases in another format."""

from chase.cli.arguments import Parser, open_session, options_from, positive, reader_from
from chase.cli.console import DONE, console
from chase.formats import CONVERTIBLE, FORMATS
from chase.rules.admission import self_contained
from chase.text import STDIN

_EXAMPLES = """
    chase convert instances/case.lp --to judge
    chase convert contest.in --case 2 --to lp > case.lp
    chase convert roads.csv --undirected --to graph6
"""


def run(arguments: list[str]) -> int:
    parser = Parser("convert", f"chase convert [FILE] --to {'|'.join(CONVERTIBLE)} [options]", _EXAMPLES)
    add = parser.add_argument
    add("file", nargs="?", default=STDIN, metavar="FILE", help="none, or -, is standard input")
    add("--to", required=True, choices=CONVERTIBLE, type=str.lower, help="the format to print")
    add("--case", type=positive(int), metavar="K", help="only this case (default: all)")
    parser.add_input()
    parser.add_rules_and_limits()
    given = parser.parse_intermixed_args(arguments)

    with open_session(options_from(given)) as session:
        reader = reader_from(given, session)
        cases = [reader.read_case(given.file, given.case)] if given.case else list(reader.read(given.file))
        console.document(FORMATS[given.to].write([self_contained(case, session.rules) for case in cases]))
    return DONE
