"""chase convert: print the cases of a file in another format."""

from chase.cli.arguments import Parser, open_session, options_from, positive, reader_from
from chase.cli.console import DONE, console
from chase.errors import warn
from chase.formats import CONVERTIBLE, FORMATS
from chase.instance import has_unclear_direction
from chase.rules.validation import case_for_writing
from chase.text import STDIN, display_name

_EXAMPLES = """
    chase convert instances/case.lp --to judge
    chase convert contest.in --case 2 --to lp > case.lp
    chase convert roads.csv --undirected --to graph6
"""


def run(arguments: list[str]) -> int:
    """Run chase convert, and return its exit status."""
    parser = Parser("convert", f"chase convert [FILE] --to {'|'.join(CONVERTIBLE)} [options]", _EXAMPLES)
    add = parser.add_argument
    add("file", nargs="?", default=STDIN, metavar="FILE", help="none, or -, is standard input")
    add("--to", required=True, choices=CONVERTIBLE, type=str.lower, help="the format to print")
    add("--case", type=positive(int), metavar="K", help="only this case (default: all)")
    parser.add_problem()
    parser.add_rules()
    parser.add_input()
    parser.add_limits()
    args = parser.parse_intermixed_args(arguments)

    with open_session(options_from(args)) as session:
        reader = reader_from(args, session)
        cases = [reader.read_case(args.file, args.case)] if args.case else list(reader.read(args.file))
        if any(map(has_unclear_direction, cases)):
            warn(
                f"{display_name(args.file)} does not say whether its edges go both ways, so they are "
                "written as directed; add --undirected, or --directed to confirm this"
            )
        console.document(FORMATS[args.to].write([case_for_writing(case, session.rules) for case in cases]))
    return DONE
