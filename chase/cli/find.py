"""chase find: a smallest graph with a verdict, or a proof that there is none."""

import argparse
import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from time import monotonic

from chase import formats
from chase.cli.arguments import Parser, open_session, options_from, positive
from chase.cli.console import DONE, Progress, console
from chase.finding.smallest import Wish, smallest
from chase.formats import graph6, lp
from chase.instance import Instance, altered
from chase.session import Session
from chase.terms import parse_vertex

_EXAMPLES = """
    chase find --verdict yes --undirected --where connected --variant cops-and-robber -c cops=2
    chase find --verdict no --variant fast-alice --against capture-radius --start 0 1 --vertices 4 --all
    chase find --verdict no --problem leetcode-913 --against deadline -c rounds=7
"""


def run(arguments: list[str]) -> int:
    given = _parse(arguments)
    options = options_from(given)
    against = replace(options, variants=given.against) if given.against else None
    start = given.start and tuple(
        parse_vertex(f"({s})" if "," in s and "(" not in s else s) for s in given.start
    )
    low, high = given.vertices
    wish = Wish(
        given.verdict, against, given.where, given.undirected, low, high, given.all, start, given.time
    )
    sizes = [(wish.low, monotonic())]

    def look() -> Progress:
        size, began = sizes[-1]
        return Progress(monotonic() - began, None, f"searching {size} vertices")

    with open_session(options) as session, console.progress("s", look):
        printer = _Printer(session, given.to, given.undirected)
        found = smallest(session, wish, console.note, lambda size: sizes.append((size, monotonic())))
        with closing(found), closing(printer):
            for case in found:
                printer.print(case)
    return DONE


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser("find", "chase find --verdict yes|no [options]", _EXAMPLES)
    add = parser.add_argument
    add("--verdict", required=True, choices=("yes", "no"), type=str.lower, help="what the graph must give")
    parser.add_against("a variant for a second set of rules, which must give the other verdict")
    parser.add_graph_conditions()
    add(
        "--vertices",
        type=_sizes,
        default=(1, None),
        metavar="N|LOW..HIGH",
        help="the sizes, tried upwards until one has a graph (default: from 1, with no end)",
    )
    add("--all", action="store_true", help="every graph of that size, one of each isomorphism class")
    add("--start", nargs=2, metavar=("BOB", "ALICE"), help="fixed starts (default: the players pick)")
    add("--time", type=positive(float), metavar="SECONDS", help="how long to look in all (default: no limit)")
    add("--to", choices=formats.CONVERTIBLE, type=str.lower, help="default: graph6, or the problem's text")
    parser.add_rules_and_limits(cluster=True)
    given = parser.parse_args(arguments)
    if given.to == "judge" and not (given.start or given.problem):
        parser.error("judge input needs both starts; give them with --start BOB ALICE")
    return given


def _sizes(text: str) -> tuple[int, int | None]:
    if not (parts := re.fullmatch(r"\s*([0-9]{1,9})\s*(\.\.\s*([0-9]{1,9})?\s*)?", text)):
        raise argparse.ArgumentTypeError(f"expected N or LOW..HIGH, such as 4..9, not {text!r}")
    return int(parts[1]), int(parts[3]) if parts[3] else None if parts[2] else int(parts[1])


class _Printer:
    """Prints each graph as it comes, unless the format must first count them."""

    def __init__(self, session: Session, format: str | None, undirected: bool) -> None:
        self._format, self._held, self._printed = format, list[Instance](), 0
        self._write: Callable[[Sequence[Instance]], str]
        self._is_one_a_file = False
        if session.options.problem and not format:
            self._write, self._is_one_a_file = session.problem.text_of, session.problem.one_case_a_file
        elif format in (None, "graph6"):
            undirected |= bool(session.options.problem and session.problem.undirected)
            self._write = lambda cases: graph6.write([_bare(case) for case in cases], not undirected)
        elif format == "json":
            self._write = lambda cases: formats.FORMATS["json"].write(list(map(_bare, cases)))
        else:
            self._write = formats.FORMATS[format or ""].write

    def print(self, case: Instance) -> None:
        self._printed += 1
        if self._format == "lp":
            console.document(lp.write_case(case, self._printed))
        elif self._is_one_a_file or self._write([case, case]) == 2 * self._write([case]):
            console.document(self._write([case]))
        else:
            self._held.append(case)

    def close(self) -> None:
        if self._held:
            console.document(self._write(self._held))


def _bare(case: Instance) -> Instance:
    """For a format without starts. The user chose them, so needs no warning."""
    return altered(case, bob=None, alice=None)
