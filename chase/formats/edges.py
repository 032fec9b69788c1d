"""Edge lists, an edge a line, as people and spreadsheets write them; and matrices of 0 and 1.

networkx's reader is not used: it skips lines that it cannot read, and knows no header, quotes or lines.
"""

import csv
import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from chase.errors import Attempt, InputError, attempt, excerpt, warn
from chase.formats import tables
from chase.instance import Edge, Instance, Origin, check_size
from chase.terms import STRING, Vertex, vertex_named

_COMMENT = re.compile(rf"{STRING}|^\s*(?:#|%|//).*|\s(?:#|%|//)(?:\s.*|[^,;\t\d]*$)")
_NUMBER = re.compile(r"[+-]?\d{1,10}(?:\.0+)?|[+-]?\d(?:\.\d+)?[eE]\+0\d")
_SPREADSHEET_ERROR = re.compile(r"(?:^|[,;\t])(#N/A|#[A-Z/0]+[!?])(?=[,;\t]|$)", re.MULTILINE)
_HEADINGS = [
    ("source", "target"), ("from", "to"), ("src", "dst"), ("src", "dest"), ("source", "destination"),
    ("origin", "destination"), ("start", "end"), ("tail", "head"), ("node1", "node2"), ("vertex1", "vertex2"),
    ("fromnode", "tonode"), ("fromnodeid", "tonodeid"), ("sourceid", "targetid"), ("parent", "child"),
]  # fmt: skip


class _Row(NamedTuple):
    where: str
    cells: list[str]


def read(text: str, name: str) -> Iterator[Attempt[Instance]]:
    yield attempt(_read_graph, text, name)


def _read_graph(text: str, name: str) -> Instance:
    rows = _rows(text, name)
    if not rows:
        raise InputError(f"{name}:1: the input is empty")
    check_size(0, len(rows), name)
    origin = Origin(rows[0].where, text=text)
    if matrix := _as_matrix([row.cells for row in rows], origin):
        return matrix
    heading = _heading(rows)
    source, target = next(
        ((heading.index(a), heading.index(b)) for a, b in _HEADINGS if {a, b} <= {*heading}), (0, 1)
    )
    rows = [row for row in rows[1:] if row.cells != rows[0].cells] if heading else rows
    if not rows:
        raise InputError(f"{origin.where}: there is a header, but no edge")
    for where, cells in rows:
        if len(cells) <= max(source, target) or not (cells[source] and cells[target]):
            raise InputError(
                f"{where}: expected two vertices, but found {excerpt(' '.join(cells))}; "
                "start a title with #, or name another format with --format"
            )
    _doubt_columns(rows, heading)
    pairs = [(cells[source], cells[target]) for _, cells in rows]
    vertices = _vertices({end: row.where for row, pair in zip(rows, pairs, strict=True) for end in pair})
    edges: list[Edge] = [(vertices[a], vertices[b]) for a, b in pairs]
    if not heading:
        _doubt_counts(edges, rows[0].where)
    if "type" in heading:  # as Gephi marks each edge
        kinds = (cells[heading.index("type") :][:1] for _, cells in rows)
        edges += [
            (b, a) for (a, b), kind in zip(list(edges), kinds, strict=True) if _words(kind) == ["undirected"]
        ]
    return tables.graph_of((), edges, origin)


def _vertices(places: dict[str, str]) -> dict[str, Vertex]:
    """A spreadsheet may write 1 as 1.0 or 01, and numpy as 1.00e+00."""
    names = [end for end in places if not (_NUMBER.fullmatch(end) and float(end).is_integer())]
    if names and 2 * len(names) <= len(places):
        warn(f"{places[names[0]]}: {excerpt(names[0])} stands among numbers, and is read as a vertex's name")
    return {end: vertex_named(end if names else str(int(float(end)))) for end in places}


def _rows(text: str, name: str) -> list[_Row]:
    if error := _SPREADSHEET_ERROR.search(text):  # It would pass for a comment.
        number = text.count("\n", 0, error.end()) + 1
        raise InputError(f"{name}:{number}: {error[1]} is a spreadsheet's error, not a vertex")
    lines = {
        number: line
        for number, raw in enumerate(text.split("\n"), 1)
        if (
            line := _COMMENT.sub(lambda found: found[0] * found[0].startswith('"'), raw.replace("\ufeff", ""))
        ).strip()
    }
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?\s*', next(iter(lines.values())))):
        del lines[min(lines)]
        separator: str | None = declared[1]
    else:
        # networkx writes an edge's data in braces, which may hold commas.
        bare = [re.sub(rf"{STRING}|\{{.*\}}", "x", line).strip() for line in lines.values()]
        counts = {mark: sum(mark in line for line in bare) for mark in "\t;,"}
        separator = max(counts, key=counts.__getitem__) if any(counts.values()) else None
    rows = []
    for number, line in lines.items():
        where = f"{name}:{number}"
        if "\ufffd" in line:
            raise InputError(f"{where}: this is not UTF-8 text; save the file as UTF-8")
        try:
            cells = [" ".join(cell.split()) for cell in _cells(line, separator)]
        except (csv.Error, ValueError):
            raise InputError(f"{where}: the quotes in this line do not match") from None
        while cells and not cells[-1]:
            cells.pop()
        rows += [_Row(where, cells)] * bool(cells)
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    return [_Row(where, [cell for at, cell in enumerate(cells) if at in used]) for where, cells in rows]


def _cells(line: str, separator: str | None) -> list[str]:
    if separator and (separator in line or separator != "\t"):
        line = re.sub(r'"[ \xa0]+(?=[,;\t]|$)', '"', line.rstrip())
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    line = re.sub(r"\s\{.*\}\s*$", "", line)
    words = shlex.split(line.replace("'", "\\'")) if '"' in line else line.split()
    return [word for word in words if word != "->"]


def _words(cells: list[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]


def _heading(rows: list[_Row]) -> list[str]:
    """The first row in small letters if it is a header, and otherwise nothing."""
    (where, first), words = rows[0], _words(rows[0].cells)
    later = {cell for row in rows[1:] if row.cells != first for cell in row.cells[:2]}
    if len(first) < 2 or later.intersection(first[:2]) or any(map(_NUMBER.fullmatch, first[:2])):
        return []
    if any({a, b} <= {*words} for a, b in _HEADINGS) or (later and all(map(_NUMBER.fullmatch, later))):
        return words
    if later:
        warn(
            f"{where}: read as an edge from {first[0]} to {first[1]}; if it is a header, write source,target"
        )
    return []


def _as_matrix(rows: list[list[str]], origin: Origin) -> Instance | None:
    """With or without the names along the top and down the side, as pandas writes them."""
    names: list[Vertex] = list(range(len(rows)))
    if len(rows) > 3 and rows[0][-(len(rows) - 1) :] == [row[0] for row in rows[1:]]:
        names, rows = [vertex_named(row[0]) for row in rows[1:]], [row[1:] for row in rows[1:]]
    elif len(rows) == len(rows[0]) + 1 and len(set(rows[0])) == len(rows[0]) > 2:
        names, rows = list(map(vertex_named, rows[0])), rows[1:]
    if any(len(row) != len(rows) for row in rows):
        return None
    numbers = [
        [float(cell) if re.fullmatch(r"[01](\.0+)?(e\+00)?", cell) else None for cell in row] for row in rows
    ]
    return (
        tables.graph_of(names, tables.matrix_edges(numbers, names), origin)
        if tables.is_matrix(numbers)
        else None
    )


def _doubt_columns(rows: list[_Row], heading: list[str]) -> None:
    if any({a, b} <= {*heading} for a, b in _HEADINGS):
        wide = [row for row in rows if len(row.cells) > len(heading)]
    else:
        wide = [row for row in rows if len(row.cells) > 2]
    if wide and (len({len(row.cells) for row in rows}) > 1 and not heading):
        odd = next(row for row in rows if len(row.cells) != len(rows[0].cells))
        raise InputError(
            f"{odd.where}: this line has {len(odd.cells)} columns and the first has {len(rows[0].cells)}; "
            "an edge list has one edge a line, names with spaces need quotes, and a title starts with #"
        )
    for row in wide[:1]:
        warn(f"{row.where}: only two columns are read, as source and target; a header can name them")


def _doubt_counts(edges: list[Edge], where: str) -> None:
    (size, count), ends = edges[0], [end for edge in edges[1:] for end in edge]
    if (
        count == len(edges) - 1
        and type(size) is int
        and all(type(end) is int and end <= size for end in ends)
    ):
        warn(f"{where}: read as an edge; if it gives the numbers of vertices and edges, start it with #")
