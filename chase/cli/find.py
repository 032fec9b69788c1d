"""chase find: print a smallest graph with a verdict, or prove that there is none."""

import argparse
import re
from collections.abc import Callable, Generator
from contextlib import closing

from chase import formats
from chase.cli.arguments import Parser, against_from, open_session, options_from, positive
from chase.cli.case_writer import CaseWriter
from chase.cli.console import DONE, Progress, console
from chase.finding.finder import Finder
from chase.finding.smallest import FindOptions, SearchListener, find_smallest, format_sizes
from chase.formats import graph6
from chase.instance import Instance
from chase.terms import Vertex, parse_vertex, to_json

_EXAMPLES = """
    chase find --verdict yes --undirected --where connected --variant cops-and-robber -c cops=2
    chase find --verdict no --variant fast-alice --against capture-radius --start 0 1 --vertices 4 --all
    chase find --verdict no --problem leetcode-913 --against deadline -c rounds=7
"""
_FORMATS_WITHOUT_STARTS = ("graph6", "json")


def run(arguments: list[str]) -> int:
    """Run `chase find` with these command-line arguments, and return its exit status."""
    args = _parse_arguments(arguments)
    options = options_from(args)
    find_options = FindOptions(
        verdict=args.verdict,
        against=against_from(args, options) if args.against or args.against_const else None,
        where=args.where,
        undirected=args.undirected,
        low=args.vertices[0],
        high=args.vertices[1],
        all=args.all,
        start=(_parse_start(args.start[0]), _parse_start(args.start[1])) if args.start else None,
        time=args.time,
        resume=args.resume,
        prints_starts=args.to not in _FORMATS_WITHOUT_STARTS,
    )
    listener = _ConsoleListener(args.json)
    with open_session(options) as session, console.progress("%", listener.progress):
        undirected = args.undirected or bool(options.problem and session.problem.undirected)
        format = args.to or (None if options.problem else "graph6")
        writer = CaseWriter(session, format, as_digraphs=not undirected)

        def print_graph(case: Instance) -> None:
            """Print one graph that was found, in the requested format."""
            if args.json:
                console.json(_json_record(case, undirected))
            elif format in _FORMATS_WITHOUT_STARTS:
                # The writer would warn that the starts are lost, but the user chose them.
                writer.write(case.starting_at(None, None))
            else:
                writer.write(case)

        with closing(find_smallest(session, find_options, listener)) as graphs, closing(writer):
            _print_all(graphs, print_graph)
    return DONE


def _print_all(graphs: Generator[Instance, None, None], print_graph: Callable[[Instance], None]) -> None:
    """Print each graph of a search, and pass Ctrl-C on to the search if it comes while printing."""
    try:
        for case in graphs:
            print_graph(case)
    except KeyboardInterrupt as interrupt:
        # The search yields the graphs that it still holds, reports its progress and raises this again.
        print_graph(graphs.throw(interrupt))
        for case in graphs:
            print_graph(case)
        raise


class _ConsoleListener(SearchListener):
    """Prints the events of a search, and supplies the progress bar."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._current: tuple[int, Finder] | None = None

    def progress(self) -> Progress:
        """Return the progress bar's state: how much of the current graph size has been searched."""
        if self._current is None:
            return Progress(0, 100)
        size, finder = self._current
        return Progress(100 * finder.share_done, 100, f"of {format_sizes(size, size)} searched")

    def on_note(self, note: str) -> None:
        """Print a note that says why a slower search method is used."""
        console.note(note)

    def on_size_started(self, size: int, finder: Finder) -> None:
        """Remember the size that is being searched, for the progress bar."""
        self._current = size, finder

    def on_size_finished(self, size: int, graph_count: int, seconds: float) -> None:
        """Print how many graphs were found with that number of vertices."""
        sizes = format_sizes(size, size)
        if self._as_json:
            console.json(
                {"vertices": size, "settled": True, "found": graph_count, "seconds": round(seconds, 3)}
            )
        elif graph_count:
            console.note(f"that is all on {sizes}: {graph_count:,}, up to renaming ({seconds:.1f} s)")
        else:
            console.note(f"there is none on {sizes} ({seconds:.1f} s)")

    def on_interrupt(self, summary: str) -> None:
        """Print how far the search got before Ctrl-C."""
        console.note(f"interrupted\n    {summary}")


def _parse_arguments(arguments: list[str]) -> argparse.Namespace:
    """Parse the command's arguments, and refuse flags that do not go together."""
    parser = Parser("find", "chase find --verdict yes|no [options]", _EXAMPLES)
    add = parser.add_argument
    add("--verdict", required=True, choices=("yes", "no"), type=str.lower, help="what the graph must give")
    parser.add_against("a variant for a second set of rules, which must give the other verdict")
    parser.add_graph_conditions()
    add(
        "--vertices",
        type=_parse_sizes,
        default=(1, None),
        metavar="N|LOW..HIGH",
        help="the sizes, tried upwards until one has a graph (default: from 1, with no end)",
    )
    add("--all", action="store_true", help="every graph of that size, one of each isomorphism class")
    add("--start", nargs=2, metavar=("BOB", "ALICE"), help="fixed starts (default: the players pick)")
    add("--time", type=positive(float), metavar="SECONDS", help="how long to look in all (default: no limit)")
    add(
        "--to",
        choices=formats.CONVERTIBLE,
        type=str.lower,
        help="default: graph6, or the problem's input format",
    )
    add("--resume", metavar="FILE", help="keep a journal there, and go on from what it holds")
    parser.add_json()
    parser.add_problem()
    parser.add_rules()
    parser.add_limits(cluster=True)
    args = parser.parse_args(arguments)
    if args.to and args.json:
        parser.error("--json prints objects of its own, so it does not go with --to")
    if args.to == "judge" and not (args.start or args.problem):
        parser.error("judge input needs both starts; give them with --start BOB ALICE")
    return args


def _parse_sizes(text: str) -> tuple[int, int | None]:
    """Parse "N", "LOW..HIGH" or "LOW.." into bounds on the vertex count. None means no upper bound."""
    match = re.fullmatch(r"\s*(?P<low>[0-9]{1,9})\s*(?P<dots>\.\.\s*(?P<high>[0-9]{1,9})?\s*)?", text)
    if not match:
        raise argparse.ArgumentTypeError(f"expected N or LOW..HIGH, such as 4..9, not {text!r}")
    low = int(match["low"])
    if not match["dots"]:
        return low, low
    return low, int(match["high"]) if match["high"] else None


def _parse_start(text: str) -> Vertex:
    """Parse one value of --start. A team of cops may be written without its brackets, as 1,2."""
    if "," in text and "(" not in text:
        text = f"({text})"
    return parse_vertex(text)


def _json_record(case: Instance, undirected: bool) -> dict[str, object]:
    """Return the object that --json prints for a graph."""
    edges_from_zero = [(case.nodes.index(source), case.nodes.index(target)) for source, target in case.edges]
    numbered_from_zero = Instance(range(len(case.nodes)), edges_from_zero)
    return {
        "vertices": len(case.nodes),
        "edges": case.edges,
        "bob": to_json(case.bob),
        "alice": to_json(case.alice),
        "graph6": graph6.write([numbered_from_zero], not undirected).strip(),
    }
