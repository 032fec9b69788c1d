"""Formats with a line for each vertex: networkx's .adjlist, and House of Graphs' lists and matrices."""

import re
from collections.abc import Callable, Iterator

from chase.errors import InputError, Outcome, capture, excerpt
from chase.formats import directions
from chase.formats.building import Link, build_instance
from chase.formats.names import NamedLink, build_from_names
from chase.formats.rows import EDGE_DATA, Row, split_line
from chase.instance import Instance, Origin, validate_graph_size

_Lines = dict[int, str]  # by line number
_PUNCTUATION = re.compile(r"^[,;\[{]|[,;:}]$|^[-<=>→]+$")  # as in `1: 2`, `1, 2`, `1 [2 3]` or `1 -> 2`


def read_adjlist(text: str, name: str) -> Iterator[Outcome[Instance]]:
    """Read networkx's format, in which each line has a vertex and then its neighbours."""
    yield capture(_read_adjlist, text, name)


def read_lists(text: str, name: str) -> Iterator[Outcome[Instance]]:
    """Read graphs made of lines such as `1: 2 4`, with a blank line between graphs."""
    return _read_blocks(text, name, _read_numbered_lists)


def read_matrices(text: str, name: str) -> Iterator[Outcome[Instance]]:
    """Read squares of 0 and 1, with a blank line between graphs."""
    return _read_blocks(text, name, _read_matrix)


def _read_blocks(
    text: str, name: str, read_block: Callable[[_Lines, str, Origin], Instance]
) -> Iterator[Outcome[Instance]]:
    """Read each run of lines that are not blank as one graph."""
    if not text.strip():
        raise InputError(f"{name}:1: the input is empty")
    line, counted_to = 1, 0
    for match in re.finditer(r"(?:^.*\S.*\n?)+", text, re.MULTILINE):
        line += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        block = match[0].rstrip("\n")
        origin = Origin(f"{name}:{line}", text=block + "\n\n")
        yield capture(read_block, dict(enumerate(block.split("\n"), line)), name, origin)


def _read_adjlist(text: str, name: str) -> Instance:
    """Parse the text of an .adjlist file, and return its graph."""
    rows: list[Row] = []
    comments = {}
    edge_count = 0
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip().startswith("#"):
            comments[number] = line
            continue
        if EDGE_DATA.search(line):
            raise InputError(
                f"{name}:{number}: this line has an edge's data, as in networkx's multiline adjacency lists "
                "and edge lists; save the graph with write_adjlist, or read an edge list with --format edges"
            )
        if "(" not in line:  # Each word is then a vertex, so a huge line is refused before it is parsed.
            validate_graph_size(
                len(rows), edge_count + len(line.partition(" #")[0].split()) - 1, f"{name}:{number}"
            )
        if cells := split_line(line, None, name, number):
            rows.append(Row(number, cells))
            edge_count += len(cells) - 1
    if not rows:
        raise InputError(f"{name}:1: the input is empty")
    # networkx begins with the command line, the time and the graph's name, which state nothing.
    is_from_networkx = comments.get(2, "").startswith("# GMT")
    if is_from_networkx:
        comments = {number: comment for number, comment in comments.items() if number > 3}
    direction = directions.from_comments(comments, name, rows[0].line)

    sources = {row.cells[0] for row in rows}
    for number, cells in rows:
        for cell in cells:
            has_separator = not cell.startswith("(") and ("," in cell or ";" in cell)
            if _PUNCTUATION.search(cell) or (has_separator and (cell not in sources or not edge_count)):
                raise InputError(
                    f"{name}:{number}: {excerpt(cell)} does not look like one vertex; "
                    "separate a vertex and its neighbours by spaces alone"
                )
    if not is_from_networkx:
        _validate_no_header(rows, name)
    origin = Origin(f"{name}:{rows[0].line}", text=text)
    advice = "join the two lines, or read an edge list or a matrix with --format edges"
    return _build_from_lists(rows, direction, name, origin, advice)


def _validate_no_header(rows: list[Row], name: str) -> None:
    """Raise InputError if the first line looks like a header or a count: no other line has its names."""
    first, *others = rows
    is_first_number = first.cells[0] in ("0", "1")
    if others and not is_first_number and all(set(first.cells).isdisjoint(row.cells) for row in others):
        raise InputError(
            f"{name}:{first.line}: no other line has these names, so they may be a header or a count; "
            "start the line with # if so, and move it down if they are vertices"
        )


def _read_numbered_lists(lines: _Lines, name: str, origin: Origin) -> Instance:
    """Return the graph of one block of lines such as `1: 2 4`."""
    validate_graph_size(len(lines), sum(len(line.split()) - 1 for line in lines.values()), origin.where)
    rows = []
    for number, line in lines.items():
        if not re.fullmatch(r"\s*\d+\s*:[\d\s]*", line):
            raise InputError(f"{name}:{number}: expected a line such as `1: 2 4`, but found {excerpt(line)}")
        rows.append(Row(number, line.replace(":", " ").split()))
    sources = {row.cells[0] for row in rows}
    for number, cells in rows:
        if missing := set(cells) - sources:
            raise InputError(
                f"{name}:{number}: {min(missing)} has no line of its own; is the graph cut short?"
            )
    return _build_from_lists(rows, "forward", name, origin, "put a blank line between graphs")


def _build_from_lists(
    rows: list[Row], direction: directions.Direction, name: str, origin: Origin, advice: str
) -> Instance:
    """Return the Instance for rows that each hold a vertex and its neighbours.

    A vertex with two rows is refused, and the message ends with the `advice`.
    """
    lines: dict[str, int] = {}
    for number, (source, *_) in rows:
        if source in lines:
            raise InputError(f"{name}:{number}: {excerpt(source)} has a line already; {advice}")
        lines[source] = number
    links: list[NamedLink] = []
    for number, (source, *targets) in rows:
        lines.update(dict.fromkeys(targets, number))
        links += [(source, target, direction) for target in targets]
    return build_from_names(lines, links, name, origin, "adjacency lists")


def _read_matrix(lines: _Lines, name: str, origin: Origin) -> Instance:
    """Return the graph of one block of lines that form an adjacency matrix of 0 and 1."""
    size = len(lines)
    validate_graph_size(size, sum(line.count("1") for line in lines.values()), origin.where)
    links: list[Link] = []
    for source, (number, line) in enumerate(lines.items()):
        digits = "".join(line.split())
        if len(digits) != size or digits.strip("01"):
            raise InputError(
                f"{name}:{number}: a matrix of {size} rows needs {size} of 0 or 1 in each; "
                "put a blank line between graphs, and nowhere else"
            )
        links += [(source, one.start(), "forward") for one in re.finditer("1", digits)]
    return build_instance(range(size), links, origin)
