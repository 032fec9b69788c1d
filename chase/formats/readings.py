"""The ways to read a table. Each accounts for every row and cell, or raises MisfitError."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from chase.errors import InputError, excerpt
from chase.formats.rows import INTEGER, Row
from chase.instance import check_size

_HEADINGS = [
    ("source", "target"), ("from", "to"), ("src", "dst"), ("src", "dest"), ("source", "destination"),
    ("origin", "destination"), ("start", "end"), ("tail", "head"), ("node1", "node2"), ("vertex1", "vertex2"),
    ("fromnode", "tonode"), ("fromnodeid", "tonodeid"), ("sourceid", "targetid"), ("parent", "child"),
]  # fmt: skip
_ARROWS = {"->": (True, False), "<-": (False, True), **dict.fromkeys(["--", "<->"], (True, True))}
_TYPES = {
    "directed": (True, False),
    "undirected": (True, True),
    "": (True, False),
}  # as Gephi marks each edge
_REAL = re.compile(r"[+-]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_TRUTHS = {"true": 1.0, "false": 0.0}


class MisfitError(InputError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"{line}: {cause}")


class Reading(NamedTuple):
    shape: str
    names: dict[str, int]  # each with a line that it is on
    edges: list[tuple[str, str]]
    doubts: Sequence[tuple[int, str]] = ()  # a line, and a warning
    is_usual: bool = True  # or else another reading that fits goes first
    leaves_cells: bool = False  # then it is no rival to another


def matrix(rows: Sequence[Row], names: Sequence[str] | None = None) -> Reading:
    """A square of numbers, with names along the top, down the side, on both or on neither."""
    top, size, width = rows[0].cells, len(rows), len(rows[-1].cells)
    has_top, has_side = (width == size - 1, width == size + 1)
    body = rows[1:]
    if width == size and body and sorted(top[1 - size :]) == sorted(row.cells[0] for row in body):
        has_top = has_side = len(top) < size or _number(top[0]) is None
    body = rows[has_top:]
    if len(body) < 2:
        raise MisfitError(rows[0].line, "a matrix needs two rows")
    columns = top[-len(body) :] if has_top else [row.cells[0] for row in body] if has_side else names
    if has_top and len(top) not in (len(body), len(body) + has_side):
        raise MisfitError(rows[0].line, "a matrix needs a name for each column")
    columns = columns or list(map(str, range(len(body))))
    if len(set(columns)) < len(body) or not all(columns) or _named_columns(columns):
        raise MisfitError(rows[0].line, "each row and column of a matrix needs a name of its own")
    edges, values = list[tuple[str, str]](), dict[str, float | None]()
    for index, (line, cells) in enumerate(body):
        own = cells[has_side:]
        values.update({cell: _number(cell) for cell in set(own).difference(values)})
        if len(own) != len(body) or any(values[cell] is None for cell in set(own)):
            raise MisfitError(line, f"a matrix of {len(body)} rows needs {len(body)} numbers in each")
        source = cells[0] if has_side else columns[index]
        edges += [(source, target) for target, cell in zip(columns, own, strict=True) if values[cell]]
        check_size(0, len(edges), f"line {line}")
    has_weights = not set(values.values()) <= {0, 1}
    is_labelled = has_top and has_side
    # Without names on both sides, only its zeros tell a weighted matrix from any other table of numbers.
    loops = sum(a == b for a, b in edges)
    if (
        has_weights
        and not is_labelled
        and (len(body) < 3 or (loops and (len(body) < 4 or len(edges) > 0.8 * len(body) ** 2)))
    ):
        raise MisfitError(rows[0].line, "this is no matrix")
    is_usual = is_labelled or len(body) >= (4 if has_weights else 3)
    return Reading("an adjacency matrix", dict.fromkeys(columns, rows[0].line), edges, is_usual=is_usual)


def edge_list(rows: Sequence[Row]) -> Reading:
    """An edge a row, under any header. Columns that the header does not name are left, with a warning."""
    top, body = rows[0], [row for row in rows[1:] if row.cells != rows[0].cells]
    # pandas leaves the heading of its index empty, and R leaves it out.
    is_short = bool(body) and all(len(row.cells) == len(top.cells) + 1 for row in body) and _counts(body)
    if len(top.cells) > 1 and body and (is_short or (not top.cells[0] and len(top.cells) > 2)):
        return _edges([Row(line, cells[1:]) for line, cells in body], top.cells[not is_short :])
    later = {cell for row in body for cell in row.cells[:2]}
    if len(top.cells) < 2 or top.cells[1] in _ARROWS or later.intersection(top.cells[:2]):
        return _edges(rows)
    is_numbers = [all(map(INTEGER.fullmatch, cells)) for cells in (top.cells[:2], later)]
    if _named_columns(top.cells) or (
        later and not any(map(INTEGER.fullmatch, top.cells[:2])) and is_numbers[1]
    ):
        return _edges(body, top.cells, top.line)
    is_pandas_default = top.cells == list(map(str, range(len(top.cells))))
    if is_pandas_default and later and not any(map(INTEGER.fullmatch, later)):
        return _edges(body, top.cells, top.line)
    reading = _edges(rows)
    if later and not is_numbers[0]:
        doubt = "read as an edge from {} to {}; if it is a header, write source,target".format(*top.cells)
        return reading._replace(doubts=[(top.line, doubt), *reading.doubts])
    return reading


def numbered_edge_list(rows: Sequence[Row]) -> Reading:
    """With the row's number before each edge, and no header to say so."""
    if len(rows[0].cells) != 3 or not _counts(rows) or rows[0].cells[1] in _ARROWS:
        raise MisfitError(rows[0].line, "the rows are not numbered")
    reading = _edges([Row(line, cells[1:]) for line, cells in rows])
    is_usual = not any(map(INTEGER.fullmatch, reading.names))
    return reading._replace(shape="an edge list with row numbers", is_usual=is_usual)


def titled_edge_list(rows: Sequence[Row]) -> Reading:
    """What stands above a header such as `source,target` is a title, unless it has vertices in it."""
    for index, row in enumerate(rows[1:10], 1):
        if _named_columns(row.cells):
            reading = edge_list(rows[index:])
            cells = (cell for title in rows[:index] for cell in title.cells[:2])
            if not any(cell in reading.names for cell in [*cells, *row.cells]):
                return reading._replace(shape="an edge list under a title", is_usual=False)
    raise MisfitError(rows[0].line, "there is no title")


def _edges(rows: Sequence[Row], header: Sequence[str] = (), header_line: int = 1) -> Reading:
    if not rows:
        raise MisfitError(header_line, "there is a header, but no edge")
    words = list(map(_word, header))
    source, target = _named_columns(header) or (0, 1)
    kind = words.index("type") if "type" in words else None
    names, edges, doubts = dict[str, int](), list[tuple[str, str]](), dict[str, tuple[int, str]]()
    width, read = None, len(header) if _named_columns(header) else 2
    for line, cells in rows:
        forth, back = _TYPES[""]
        if len(cells) > 2 and cells[1] in _ARROWS:
            (forth, back), cells = _ARROWS[cells[1]], [cells[0], *cells[2:]]
        if len(cells) <= max(source, target) or not (cells[source] and cells[target]):
            raise MisfitError(
                line,
                f"expected two vertices, but found {excerpt(' '.join(cells))}; "
                "start a title with #, or name another format with --format",
            )
        if not header and len(cells) != (width := width or len(cells)):
            raise MisfitError(
                line,
                f"this line has {len(cells)} columns and the first has {width}; an edge list has one "
                "edge a line, names with spaces need quotes, and a title starts with #",
            )
        if len(cells) > read:
            doubts.setdefault(
                "wide", (line, "only two columns are read, as source and target; a header can name them")
            )
        if kind is not None and kind < len(cells):
            forth, back = _TYPES.get(_word(cells[kind]), (forth, back))
            if _word(cells[kind]) not in _TYPES:
                unknown = f"the type {excerpt(cells[kind])} is neither Directed nor Undirected"
                doubts.setdefault("type", (line, f"{unknown}, and is read as Directed; see --undirected"))
        ends = cells[source], cells[target]
        for end in ends:
            names.setdefault(end, line)
        if forth:
            edges.append(ends)
        if back:
            edges.append((ends[1], ends[0]))
    if "wide" in doubts:
        _refuse_spoilt_matrix(rows)
    return Reading("an edge list", names, edges, list(doubts.values()), leaves_cells="wide" in doubts)


def _refuse_spoilt_matrix(rows: Sequence[Row]) -> None:
    """Its first two columns would pass for an edge list."""
    others = [(line, cell) for line, cells in rows for cell in cells if _number(cell) not in (0, 1)]
    if not others:
        raise MisfitError(rows[-1].line, f"these {len(rows)} rows of 0 and 1 are no square, so no matrix")
    if len(rows[0].cells) > 3 and len(others) < len(rows):
        raise MisfitError(others[0][0], f"this looks like a matrix, but has {excerpt(others[0][1])} in it")


def _named_columns(header: Sequence[str]) -> tuple[int, int] | None:
    words = list(map(_word, header))
    return next(((words.index(a), words.index(b)) for a, b in _HEADINGS if a in words and b in words), None)


def _word(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _REAL.fullmatch(cell) else _TRUTHS.get(cell.lower())


def _counts(rows: Sequence[Row]) -> bool:
    """Whether the first column numbers the rows, from 0 or from 1."""
    return any(all(row.cells[0] == str(n) for n, row in enumerate(rows, first)) for first in (0, 1))
