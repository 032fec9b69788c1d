"""chase find: a smallest graph with a verdict, or a proof that there is none."""

import argparse
import json
import re
from collections.abc import Callable, Sequence
from contextlib import closing

from chase import formats
from chase.cli.arguments import Parser, against_from, open_session, options_from, positive
from chase.cli.console import DONE, Progress, console
from chase.finding.finder import Finder
from chase.finding.smallest import Watcher, Wish, smallest, span
from chase.formats import graph6, lp
from chase.instance import Instance, altered
from chase.session import Session
from chase.terms import parse_vertex, to_json

_EXAMPLES = """
    chase find --verdict yes --undirected --where connected --variant cops-and-robber -c cops=2
    chase find --verdict no --variant fast-alice --against capture-radius --start 0 1 --vertices 4 --all
    chase find --verdict no --problem leetcode-913 --against deadline -c rounds=7
"""


def run(arguments: list[str]) -> int:
    given = _parse(arguments)
    options = options_from(given)
    start = given.start and tuple(
        parse_vertex(f"({s})" if "," in s and "(" not in s else s) for s in given.start
    )
    wish = Wish(
        given.verdict,
        against_from(given, options) if given.against or given.against_const else None,
        given.where,
        given.undirected,
        given.vertices[0],
        given.vertices[1],
        given.all,
        start,
        given.time,
        given.resume,
        tells_starts_apart=given.to not in ("graph6", "json"),
    )
    watcher = _Watcher(given.json)
    with open_session(options) as session, console.progress("%", watcher.look):
        printer = _Printer(session, given.to, given.undirected, given.json)
        with closing(smallest(session, wish, watcher)) as found, closing(printer):
            for case in found:
                printer.print(case)
    return DONE


class _Watcher(Watcher):
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._search: tuple[int, Finder] | None = None

    def look(self) -> Progress:
        if not self._search:
            return Progress(0, 100)
        size, finder = self._search
        return Progress(100 * finder.settled, 100, f"of {span(size, size)} settled")

    def tell(self, note: str) -> None:
        console.note(note)

    def begin(self, size: int, finder: Finder) -> None:
        self._search = size, finder

    def settle(self, size: int, found: int, seconds: float) -> None:
        if self._as_json:
            console.json({"vertices": size, "settled": True, "found": found, "seconds": round(seconds, 3)})
        elif found:
            console.note(f"that is all on {span(size, size)}: {found:,}, up to renaming ({seconds:.1f} s)")
        else:
            console.note(f"there is none on {span(size, size)} ({seconds:.1f} s)")

    def interrupt(self, summary: str) -> None:
        console.note(f"interrupted\n    {summary}")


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
    add("--resume", metavar="FILE", help="keep a journal there, and go on from what it holds")
    parser.add_json()
    parser.add_rules_and_limits(cluster=True)
    given = parser.parse_args(arguments)
    if given.to and given.json:
        parser.error("--json prints objects of its own, so it does not go with --to")
    if given.to == "judge" and not (given.start or given.problem):
        parser.error("judge input needs both starts; give them with --start BOB ALICE")
    return given


def _sizes(text: str) -> tuple[int, int | None]:
    if not (parts := re.fullmatch(r"\s*([0-9]{1,9})\s*(\.\.\s*([0-9]{1,9})?\s*)?", text)):
        raise argparse.ArgumentTypeError(f"expected N or LOW..HIGH, such as 4..9, not {text!r}")
    return int(parts[1]), int(parts[3]) if parts[3] else None if parts[2] else int(parts[1])


class _Printer:
    """Prints each graph as it comes, unless the format must first count them."""

    def __init__(self, session: Session, format: str | None, undirected: bool, as_json: bool) -> None:
        self._format, self._held, self._printed = format, list[Instance](), 0
        self._write: Callable[[Sequence[Instance]], str]
        self._is_one_a_file = False
        undirected |= bool(session.options.problem and session.problem.undirected)
        if as_json:
            self._write = lambda cases: "".join(
                json.dumps(_record(case, undirected)) + "\n" for case in cases
            )
        elif session.options.problem and not format:
            self._write, self._is_one_a_file = session.problem.text_of, session.problem.one_case_a_file
        elif format in (None, "graph6"):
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


def _record(case: Instance, undirected: bool) -> dict[str, object]:
    from_zero = Instance(
        range(len(case.nodes)), [(case.nodes.index(a), case.nodes.index(b)) for a, b in case.edges]
    )
    return {
        "vertices": len(case.nodes),
        "edges": case.edges,
        "bob": to_json(case.bob),
        "alice": to_json(case.alice),
        "graph6": graph6.write([from_zero], not undirected).strip(),
    }


def _bare(case: Instance) -> Instance:
    """For a format without starts. The user chose them, so needs no warning."""
    return altered(case, bob=None, alice=None)
