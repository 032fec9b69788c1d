"""A line for each vertex: networkx's adjacency lists, and House of Graphs' lists and matrices."""

import re
from collections.abc import Callable, Iterator

from chase.errors import Attempt, InputError, attempt, excerpt
from chase.formats import tables
from chase.formats.edges import graph_from
from chase.formats.readings import Reading
from chase.formats.rows import cells_of
from chase.instance import Instance, Origin, check_size

_Lines = list[tuple[int, str]]


def read_adjlist(text: str, name: str) -> Iterator[Attempt[Instance]]:
    """A vertex, and then its neighbours. The file does not say whether its edges are directed."""
    lines = [
        (number, line) for number, line in enumerate(text.split("\n"), 1) if not re.match(r"\s*(#|$)", line)
    ]
    if not lines:
        raise InputError(f"{name}:1: the input is empty")
    yield attempt(_from_lists, lines, name, text, False)


def read_lists(text: str, name: str) -> Iterator[Attempt[Instance]]:
    """As `1: 2 4`. A blank line ends a graph."""
    return _each_graph(text, name, lambda lines, own: _from_lists(lines, name, own, True))


def read_matrices(text: str, name: str) -> Iterator[Attempt[Instance]]:
    """Squares of 0 and 1. A blank line ends a graph."""
    return _each_graph(text, name, lambda lines, own: _from_matrix(lines, name, own))


def _each_graph(text: str, name: str, read: Callable[[_Lines, str], Instance]) -> Iterator[Attempt[Instance]]:
    if not text.strip():
        raise InputError(f"{name}:1: the input is empty")
    line, end = 1, 0
    for block in re.finditer(r"(?:^.*\S.*\n?)+", text, re.MULTILINE):
        line, end = line + text.count("\n", end, block.start()), block.start()
        own = block[0].rstrip("\n")
        yield attempt(read, list(enumerate(own.split("\n"), line)), own + "\n\n")


def _from_lists(lines: _Lines, name: str, text: str, has_colons: bool) -> Instance:
    where = f"{name}:{lines[0][0]}"
    check_size(len(lines), 0, where)
    if "(" not in text:  # Then a word is a vertex, so they can be counted at once.
        check_size(0, sum(len(line.partition(" #")[0].split()) - 1 for _, line in lines), where)
    names, targets, edges = dict[str, int](), dict[str, int](), list[tuple[str, str]]()
    for number, line in lines:
        if has_colons and not re.fullmatch(r"\s*\d+\s*:[\d\s]*", line):
            raise InputError(f"{name}:{number}: expected a line such as `1: 2 4`, but found {excerpt(line)}")
        source, *rest = cells_of(line.replace(":", " ") if has_colons else line, None, name, number) or [""]
        if has_colons and source in names:
            raise InputError(f"{name}:{number}: {source} has a line already; put a blank line between graphs")
        names.setdefault(source, number)
        targets |= dict.fromkeys(rest, number)
        edges += [(source, target) for target in rest]
        check_size(0, len(edges), where)
    for vertex in [vertex for vertex in targets if vertex not in names and has_colons][:1]:
        raise InputError(
            f"{name}:{targets[vertex]}: {vertex} has no line of its own; is the graph cut short?"
        )
    return graph_from(Reading("adjacency lists", names | targets, edges), name, Origin(where, text=text))


def _from_matrix(lines: _Lines, name: str, text: str) -> Instance:
    origin, rows = Origin(f"{name}:{lines[0][0]}", text=text), []
    check_size(len(lines), text.count("1"), origin.where)
    for number, line in lines:
        rows.append("".join(line.split()))
        if len(rows[-1]) != len(lines) or rows[-1].strip("01"):
            raise InputError(
                f"{name}:{number}: a matrix of {len(lines)} rows needs {len(lines)} of 0 or 1 in each; "
                "put a blank line between graphs, and nowhere else"
            )
    edges = [(source, one.start()) for source, row in enumerate(rows) for one in re.finditer("1", row)]
    return tables.graph_of(range(len(rows)), edges, origin)
