"""A table read as an edge list: an edge a row, with or without a header, a title, counts or row numbers."""

import re
from collections.abc import Sequence

from chase.errors import excerpt
from chase.formats.readings import MisfitError, Reading, number
from chase.formats.rows import INTEGER, Row

_HEADINGS = [
    ("source", "target"), ("from", "to"), ("src", "dst"), ("src", "dest"), ("source", "destination"),
    ("origin", "destination"), ("start", "end"), ("tail", "head"), ("node1", "node2"), ("vertex1", "vertex2"),
    ("fromnode", "tonode"), ("fromnodeid", "tonodeid"), ("sourceid", "targetid"), ("parent", "child"),
]  # fmt: skip
_ARROWS = {"->": (True, False), "<-": (False, True), **dict.fromkeys(["--", "<->"], (True, True))}
_TYPES = {"directed": (True, False), "undirected": (True, True)}  # as Gephi marks each edge
_SPARE_COLUMNS = 2  # a weight and a time, as in KONECT


def edge_list(rows: Sequence[Row]) -> Reading:
    """Under a header only if that is plainly one."""
    top, body = rows[0], _below_header(rows)
    # pandas leaves the heading of its index empty, and R leaves it out.
    is_short = bool(body) and all(len(row.cells) == len(top.cells) + 1 for row in body) and _counts(body)
    if len(top.cells) > 1 and body and (is_short or (not top.cells[0] and len(top.cells) > 2)):
        header = top.cells[not is_short :]
        if not named_columns(header) and not all(INTEGER.fullmatch(row.cells[0]) for row in body):
            raise _two_modes(top.line)
        return _edges([Row(line, cells[1:]) for line, cells in body], header)
    later = _ends(body)
    if len(top.cells) < 2 or top.cells[1] in _ARROWS or later.intersection(top.cells[:2]):
        return _edges(rows)
    numbers = [[bool(INTEGER.fullmatch(cell)) for cell in cells] for cells in (top.cells[:2], later)]
    is_words_over_numbers = later and not any(numbers[0]) and all(numbers[1])
    is_pandas_default = later and top.cells == list(map(str, range(len(top.cells)))) and not any(numbers[1])
    is_r_default = top.cells[:2] in (["V1", "V2"], ["X1", "X2"]) and later.isdisjoint({"V3", "X3"})
    if named_columns(top.cells) or is_words_over_numbers or is_pandas_default or (later and is_r_default):
        return _edges(body, top.cells, top.line)
    return _edges(rows)


def under_any_header(rows: Sequence[Row]) -> Reading:
    """The first row has only words, and no other row has those."""
    top, body = rows[0], _below_header(rows)
    if not all(cell[:1].isalpha() for cell in top.cells) or len(top.cells) < 2 or _ends(body) & {*top.cells}:
        raise MisfitError(top.line, "there is no header")
    spelling = "write source,target in place of that header"
    return _edges(body, top.cells)._replace(
        shape="an edge list under a header", spelling=spelling, is_declared=False
    )


def under_counts(rows: Sequence[Row]) -> Reading:
    """The first row has the numbers of vertices and of edges."""
    line, counts = rows[0]
    if counts[1:] != [str(len(rows) - 1)]:
        raise MisfitError(line, "there are no counts")
    reading = _edges(rows[1:])
    is_numbers = all(cell.isdecimal() and len(cell) < 10 for cell in (counts[0], *reading.names))
    if not is_numbers or max(len(reading.names), *map(int, reading.names)) > int(counts[0]):
        raise MisfitError(line, "there are more vertices than that")
    shape = "an edge list under its numbers of vertices and edges"
    return reading._replace(shape=shape, spelling="start that line with #")


def with_row_numbers(rows: Sequence[Row]) -> Reading:
    """With the row's number before each edge, and no header to say so."""
    if len(rows[0].cells) != 3 or not _counts(rows) or rows[0].cells[1] in _ARROWS:
        raise MisfitError(rows[0].line, "the rows are not numbered")
    reading = _edges([Row(line, cells[1:]) for line, cells in rows])
    if any("." in row.cells[2] and number(row.cells[2]) is not None for row in rows):
        raise MisfitError(rows[0].line, "the last column has weights")
    return reading._replace(shape="an edge list with row numbers", spelling="add the header ,source,target")


def under_a_title(rows: Sequence[Row]) -> Reading:
    """What stands above a header such as `source,target` is a title, unless it has vertices in it."""
    for index, row in enumerate(rows[1:10], 1):
        if named_columns(row.cells):
            reading = edge_list(rows[index:])
            cells = (cell for title in rows[:index] for cell in title.cells[:2])
            if not any(cell in reading.names for cell in [*cells, *row.cells]):
                return reading._replace(shape="an edge list under a title", spelling="start the title with #")
    raise MisfitError(rows[0].line, "there is no title")


def _edges(rows: Sequence[Row], header: Sequence[str] = (), header_line: int = 1) -> Reading:
    if not rows:
        raise MisfitError(header_line, "there is a header, but no edge")
    named = named_columns(header)
    source, target = named or (0, 1)
    kind = _direction_column(rows, header)
    names, edges, backs = dict[str, int](), list[tuple[str, str]](), list[tuple[str, str]]()
    width, spare = None, 0
    for line, cells in rows:
        forth, back = _TYPES["directed"]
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
        if unnamed := cells[len(header) if named or kind is not None else 2 :]:
            spare = max(spare, len(unnamed))
            if spare > _SPARE_COLUMNS or any(number(cell) is None for cell in unnamed):
                _refuse_spoilt_matrix(rows)
                raise MisfitError(
                    line,
                    f"{excerpt(' '.join(unnamed))} follows the edge, and is no weight; name every column "
                    "in a header such as source,target,note, and put quotes round names with spaces",
                )
        if kind is not None and kind < len(cells) and cells[kind]:
            if _word(cells[kind]) not in _TYPES:
                raise MisfitError(line, f"the type {excerpt(cells[kind])} must be Directed or Undirected")
            forth, back = _TYPES[_word(cells[kind])]
        ends = (cells[source], cells[target])[:: 1 if forth else -1]
        for end in (cells[source], cells[target]):
            names.setdefault(end, line)
        edges.append((ends[0], ends[1]))
        if forth and back:
            backs.append((ends[1], ends[0]))
    if spare > 1 or (spare and (header or len(rows) > 3)):
        _refuse_spoilt_matrix(rows)
    if spare and header and not named:
        _refuse_other_first_column(rows)
    spelling = f"add the header source,target{',weight' * bool(spare)}{',time' * (spare > 1)}"
    return Reading("an edge list", names, edges, spelling, bool(header), spare, backs)


def _direction_column(rows: Sequence[Row], header: Sequence[str]) -> int | None:
    """A column `type` may as well hold a kind of road, unless it is Gephi's."""
    words = list(map(_word, header))
    if "type" not in words:
        return None
    column = words.index("type")
    is_gephis = list(header[:3]) == ["Source", "Target", "Type"]
    cells = (row.cells[column] for row in rows if column < len(row.cells))
    return column if is_gephis or any(_word(cell) in _TYPES for cell in cells) else None


def _refuse_spoilt_matrix(rows: Sequence[Row]) -> None:
    """Its first two columns would pass for an edge list."""
    others = [(line, cell) for line, cells in rows for cell in cells if number(cell) not in (0, 1)]
    if not others:
        raise MisfitError(rows[-1].line, f"these {len(rows)} rows of 0 and 1 are no square, so no matrix")
    if len(others) == len(rows) and all(number(row.cells[0]) is None for row in rows):
        raise _two_modes(rows[0].line)
    if len(rows[0].cells) > 3 and len(others) < len(rows):
        raise MisfitError(others[0][0], f"this looks like a matrix, but has {excerpt(others[0][1])} in it")


def _refuse_other_first_column(rows: Sequence[Row]) -> None:
    """Under a header that chase does not know, it may number the rows or name them."""
    if all(number(row.cells[0]) is None and number(row.cells[1]) is not None for row in rows):
        raise _two_modes(rows[0].line)
    if _counts(rows):
        raise MisfitError(
            rows[0].line,
            "the first column may number the rows; call the ends source and target in the header",
        )


def _two_modes(line: int) -> MisfitError:
    return MisfitError(
        line,
        "the rows and the columns have different names, as in a two-mode table, so this is no adjacency "
        "matrix; list its edges under the header source,target",
    )


def named_columns(header: Sequence[str]) -> tuple[int, int] | None:
    words = list(map(_word, header))
    return next(((words.index(a), words.index(b)) for a, b in _HEADINGS if a in words and b in words), None)


def _below_header(rows: Sequence[Row]) -> list[Row]:
    """Files that were joined repeat their header."""
    return [row for row in rows[1:] if row.cells != rows[0].cells]


def _ends(rows: Sequence[Row]) -> set[str]:
    return {cell for row in rows for cell in row.cells[:2]}


def _word(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())


def _counts(rows: Sequence[Row]) -> bool:
    """Whether the first column numbers the rows, from 0 or from 1."""
    return any(all(row.cells[0] == str(n) for n, row in enumerate(rows, first)) for first in (0, 1))
