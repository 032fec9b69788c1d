"""Recognise a table that is an adjacency matrix: a square of numbers, where any but 0 is an edge."""

import re
from collections.abc import Sequence
from typing import NamedTuple, cast

from chase.errors import InputError, excerpt
from chase.formats import headers
from chase.formats.directions import normalise_word
from chase.formats.rows import Row, Table, parse_number
from chase.instance import validate_graph_size

Square = Sequence[Sequence[float]]
MAX_UNNAMED_COLUMNS = 4  # of an edge list: two ends, a weight and a time, as KONECT writes them
_TARGETS_DOWN_THE_SIDE = re.compile("(?:to|target|dst|destination)(?:from|source|src|origin)?")


class Matrix(NamedTuple):
    row_names: list[str]
    column_names: list[str]
    values: Square


def find_matrix(table: Table) -> Matrix | None:
    """Return the table as an adjacency matrix, or None unless its headings or numbers show that it is one."""
    rows = table.rows
    if matrix := _matrix_named_on_both_sides(table):
        return matrix
    # A matrix is square, so one extra column or row holds its names.
    width = len(rows[-1].cells)
    if width == len(rows):
        names, body = list(map(str, range(width))), rows
    elif width == len(rows) + 1:
        names, body = [row.cells[0] for row in rows], _without_first_column(rows)
    else:
        names, body = rows[0].cells, rows[1:]
    values = _parse_square(body)
    if not values or not len(values) == len(names) == len(set(names) - {""}):
        return None
    if _may_be_an_edge_list(values, names, has_names=body is not rows):
        return None
    return Matrix(names, names, values)


def edges_of(values: Square, where: str) -> list[tuple[int, int]]:
    """Return the edges of an adjacency matrix: the (row, column) of each entry that is not 0."""
    size = len(values)
    validate_graph_size(size, sum(size - row.count(0) for row in values), where)
    edges = [(row, column) for row in range(size) for column in range(size) if values[row][column]]
    if len(edges) >= size * (size - 1) and min(map(min, values)) < 0:
        raise InputError(f"{where}: a negative number in this matrix may stand for no edge; write 0 for that")
    return edges


def is_binary(values: Square) -> bool:
    return all(set(row) <= {0, 1} for row in values)


def has_zero_diagonal(values: Square) -> bool:
    return not any(row[index] for index, row in enumerate(values))


def _matrix_named_on_both_sides(table: Table) -> Matrix | None:
    """Return the matrix whose first row and first column hold the same names, if the table is one."""
    top, *body = table.rows
    size = len(body)
    has_corner = len(top.cells) == size + 1 and parse_number(top.cells[0]) is None
    headings = top.cells[1:] if has_corner else top.cells
    if size < 2 or len(headings) != size:
        return None
    side = [row.cells[0] for row in body]
    # R calls nameless columns V1, V2 and so on, and puts an X before a name that is a number.
    from_r = [f"V{number}" for number in range(1, size + 1)], [f"X{name}" for name in side]
    columns = side if headings in from_r and set(headings) != set(side) else headings
    if set(columns) != set(side) or len(set(side) - {""}) < size:
        return None

    body = _without_first_column(body)
    if has_corner:  # A blank cell is 0.
        body = [Row(at, [cell or "0" for cell in cells] + ["0"] * (size - len(cells))) for at, cells in body]
    values = _parse_square(body)
    # pandas and R write a list of two edges, or of three with weights, under these same names.
    if size <= 3 and headers.is_default_header(headings):
        if not values or not (is_binary(values) or has_zero_diagonal(values)):
            return None
        if size == 2 and not is_binary(values):
            raise table.error(top, "this may be a matrix or two edges; name the vertices, or the columns")
    if has_corner and _TARGETS_DOWN_THE_SIDE.fullmatch(normalise_word(top.cells[0])):
        raise table.error(
            top,
            f"the corner {excerpt(top.cells[0])} may mean that edges go from a column to a row; transpose "
            "the matrix if they do, and empty the corner",
        )
    if values:
        return Matrix(side, columns, values)
    if has_corner:
        bad_row = next(row for row in body if _parse_numbers(row, size) is None)
        raise table.error(
            bad_row,
            f"a matrix of {size} rows needs {size} numbers in each, with 0 for no edge, "
            f"but this row has {excerpt(' '.join(bad_row.cells))}",
        )
    return None


def _may_be_an_edge_list(values: Square, names: list[str], has_names: bool) -> bool:
    """Return whether a square table of numbers could be a list of weighted edges, and not a matrix.

    The table has names along one side at most.
    """
    size = len(values)
    if size < 3:
        return True  # Two columns could be a source and a target.
    # Three unnamed columns of 0 and 1 could still be a source, a target and a weight.
    if is_binary(values) and (has_names or size > 3):
        return False
    is_header = headers.end_columns(names) is not None or headers.describes_edges(names)
    if is_header and not headers.is_default_header(names):
        return True
    # An edge list rarely has many columns, with as many zeros as rows.
    is_wide_and_sparse = size > MAX_UNNAMED_COLUMNS and sum(row.count(0) for row in values) >= size
    return not (has_zero_diagonal(values) or is_wide_and_sparse)


def _without_first_column(rows: Sequence[Row]) -> list[Row]:
    return [Row(line, cells[1:]) for line, cells in rows]


def _parse_square(rows: Sequence[Row]) -> Square | None:
    """Return the rows' values, or None unless they form a square of numbers."""
    values = []
    for row in rows:
        numbers = _parse_numbers(row, len(rows))
        if numbers is None:
            return None
        values.append(numbers)
    return values


def _parse_numbers(row: Row, count: int) -> list[float] | None:
    """Return the row's values, or None unless it is exactly `count` numbers."""
    if len(row.cells) != count:
        return None
    numbers = list(map(parse_number, row.cells))
    return None if None in numbers else cast(list[float], numbers)
