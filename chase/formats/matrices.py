"""Recognise a table that is an adjacency matrix: a square of numbers, where any but 0 is an edge."""

from collections.abc import Sequence
from typing import NamedTuple

from chase.errors import InputError
from chase.formats import headers
from chase.formats.rows import Row, Table, parse_number
from chase.instance import validate_graph_size

Square = Sequence[Sequence[float]]
MAX_UNNAMED_COLUMNS = 4  # of an edge list: two ends, a weight and a time, as KONECT writes them


class Matrix(NamedTuple):
    row_names: list[str]
    column_names: list[str]
    values: Square


def find_matrix(table: Table) -> Matrix | None:
    """Return the table as a matrix, or None if neither its names nor its numbers show that it is one."""
    rows = table.rows
    if matrix := _named_on_both_sides(table):
        return matrix
    # A matrix is square, so one extra column or row holds its names.
    width = len(rows[-1].cells)
    if width == len(rows):
        names, body = [str(number) for number in range(width)], rows
    elif width == len(rows) + 1:
        names, body = [row.cells[0] for row in rows], _without_first_column(rows)
    elif width == len(rows) - 1 and not _begins_with_headings(rows[0].cells):
        names, body = rows[0].cells, rows[1:]
    else:
        return None
    values = _square_of(body)
    if not values or not len(values) == len(names) == len(set(names) - {""}):
        return None
    return (
        Matrix(names, names, values) if _is_unlike_an_edge_list(values, has_names=body is not rows) else None
    )


def edges_of(values: Square, where: str) -> list[tuple[int, int]]:
    """Return the row and the column of each entry that is not 0."""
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


def _named_on_both_sides(table: Table) -> Matrix | None:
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
    values = _square_of(body)
    # pandas and R write a list of two edges, or of three with weights, under these same names.
    if size <= 3 and headers.is_default_header(headings):
        if not values or not (is_binary(values) or has_zero_diagonal(values)):
            return None
        if size == 2 and not is_binary(values):
            raise table.error(top, "this may be a matrix or two edges; name the vertices, or the columns")
    if values:
        return Matrix(side, columns, values)
    if has_corner:
        bad_row = next(row for row in body if _numbers_in(row, size) is None)
        raise table.error(bad_row, f"a matrix of {size} rows needs {size} numbers in each")
    return None


def _is_unlike_an_edge_list(values: Square, has_names: bool) -> bool:
    """Return whether a square has zeros where no list of weighted edges would."""
    size = len(values)
    if size < 3:
        return False
    if size == 3:
        return has_zero_diagonal(values) or (has_names and is_binary(values))
    # The third column of an edge list holds weights, which are seldom 0.
    is_sparse = sum(row.count(0) for row in values) >= size
    could_be_weights = size <= MAX_UNNAMED_COLUMNS and all(row[2] for row in values)
    return has_zero_diagonal(values) or is_binary(values) or (is_sparse and not could_be_weights)


def _begins_with_headings(cells: list[str]) -> bool:
    """Return whether the row begins with headings such as source,target, unlike names such as u,v."""
    return headers.end_columns(cells[:2]) is not None and not headers.similar_vertex_names(cells[0])


def _without_first_column(rows: Sequence[Row]) -> list[Row]:
    return [Row(line, cells[1:]) for line, cells in rows]


def _square_of(rows: Sequence[Row]) -> Square | None:
    """Return the rows' values, or None unless they form a square of numbers."""
    values = []
    for row in rows:
        numbers = _numbers_in(row, len(rows))
        if numbers is None:
            return None
        values.append(numbers)
    return values


def _numbers_in(row: Row, count: int) -> list[float] | None:
    """Return the row's values, or None unless it is exactly `count` numbers."""
    numbers = [number for number in map(parse_number, row.cells) if number is not None]
    return numbers if len(numbers) == len(row.cells) == count else None
