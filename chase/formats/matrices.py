"""A table read as an adjacency matrix: a square of numbers, where any but 0 is an edge."""

from collections.abc import Sequence

from chase.errors import InputError, attempt
from chase.formats.edge_lists import edge_list, named_columns
from chase.formats.readings import MisfitError, Reading, number
from chase.formats.rows import Row
from chase.instance import check_size

_DEFAULT_NAMES = ["0", "1", "2"], ["V1", "V2", "V3"], ["X1", "X2", "X3"]


def named_on_both_sides(rows: Sequence[Row]) -> Reading:
    """With a corner cell, a blank is 0, and a bad cell leaves no other reading."""
    (line, top), body = rows[0], rows[1:]
    side, size = [row.cells[0] for row in body], len(body)
    has_corner = len(top) == size + 1 and number(top[0]) is None
    columns = top[has_corner:]
    # R calls nameless columns V1, V2 and so on, and puts an X before a name that is a number.
    made_up = [f"V{n}" for n in range(1, size + 1)], [f"X{name}" for name in side]
    if columns in made_up and sorted(columns) != sorted(side):
        columns = side
    if size < 2 or sorted(columns) != sorted(side):
        raise MisfitError(line, "the rows and the columns have different names")
    if has_corner:
        body = [
            Row(at, [cell or "0" for cell in cells] + ["0"] * (size + 1 - len(cells))) for at, cells in body
        ]
    found = attempt(_read, [Row(at, cells[1:]) for at, cells in body], side, columns, line)
    # pandas and R write two edges, or three with weights, under the names that they give a matrix.
    may_be_edges = any(top[has_corner:] == names[:size] for names in _DEFAULT_NAMES)
    if isinstance(found.error, MisfitError) and has_corner and not may_be_edges:
        raise InputError(str(found.error))
    reading = found.get()
    if (
        may_be_edges
        and not reading.is_simple
        and (edges := attempt(edge_list, rows).value)
        and edges.is_simple
    ):
        raise MisfitError(line, "as a matrix, this needs a self-loop")
    return reading._replace(is_declared=True)


def named_on_one_side_or_none(rows: Sequence[Row]) -> Reading:
    (line, top), width = rows[0], len(rows[-1].cells)
    if width == len(rows) - 1:
        names, body = top, rows[1:]
    elif width == len(rows) + 1:
        names, body = [row.cells[0] for row in rows], [Row(at, cells[1:]) for at, cells in rows]
    else:
        names, body = list(map(str, range(len(rows)))), rows
    # Two edges, or two and a header, would pass for such a matrix.
    if len(body) < 3 and (
        body is not rows or any(number(c) not in (0, 1) for row in rows for c in row.cells)
    ):
        raise MisfitError(line, "this is too small for a matrix")
    return _read(body, names, names, line)


def _read(body: Sequence[Row], side: list[str], columns: list[str], first_line: int) -> Reading:
    size = len(body)
    if (
        size < 2
        or len(set(columns)) != size
        or len(columns) != size
        or not all(columns)
        or named_columns(columns)
    ):
        raise MisfitError(first_line, "each row and column of a matrix needs a name of its own")
    edges, values = list[tuple[str, str]](), dict[str, float | None]()
    for source, (line, cells) in zip(side, body, strict=True):
        values.update({cell: number(cell) for cell in set(cells).difference(values)})
        if len(cells) != size or any(values[cell] is None for cell in set(cells)):
            raise MisfitError(line, f"a matrix of {size} rows needs {size} numbers in each")
        edges += [(source, target) for target, cell in zip(columns, cells, strict=True) if values[cell]]
        check_size(0, len(edges), f"line {line}")
    spelling = "put the names along its top and down its side"
    return Reading("an adjacency matrix", dict.fromkeys(columns, first_line), edges, spelling)
