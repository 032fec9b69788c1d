"""Read a table as an edge list: one edge a row, under a known header or under none.

Without a header, the first two columns are the ends, and only a weight and a time may follow them. A table
that shows a sign of meaning something else is refused, and the message gives the header that settles it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePath

from chase.errors import excerpt, warn
from chase.formats import directions, headers
from chase.formats.directions import ARROWS, DESCRIPTIVE_ATTRIBUTES, Direction, normalise_word
from chase.formats.matrices import MAX_UNNAMED_COLUMNS
from chase.formats.names import build_from_names, is_integer
from chase.formats.rows import EDGE_DATA, Row, Table, parse_number
from chase.instance import Instance

_MAX_TITLE_ROWS = 9
_ROW_LABEL = re.compile(r"\d+[.):]|e")  # as in a numbered list, or in DIMACS
_UNNAMED_HEADER = ["source", "target", "weight", "time"]
_MATRIX_ADVICE = (
    "for an edge list, name every column in a header such as source,target,weight; for an adjacency "
    "matrix, make it square, and put the names along its top and down its side"
)
_UNKNOWN_HEADER = (
    "this line may be a header, but not one that chase knows; call the ends of the edges source and target "
    "in it, or put the header source,target above it if it is an edge. A matrix needs the same names on "
    "both sides, so list the edges of a two-mode table instead"
)


def read_edge_list(table: Table) -> Instance:
    """Return the graph of a table that has one edge in each row."""
    header, rows = _find_header(table)
    if not rows:
        raise table.error(table.rows[0], "there is a header, but no edge")
    if header is None:
        header = _header_for_unnamed_columns(table, rows)
    line_by_vertex: dict[str, int] = {}
    links = []
    for line, source, target, direction in _parse_edges(table, header, rows):
        line_by_vertex.setdefault(source, line)
        line_by_vertex.setdefault(target, line)
        links.append((source, target, direction))
    # With a row for every pair of vertices, a further column may say which of the pairs are edges.
    if len(header) > 2 and len(links) == len(line_by_vertex) ** 2:
        _validate_every_row_is_an_edge(table, header, rows)
    return build_from_names(line_by_vertex, links, table.file, table.origin, "an edge list")


def _parse_edges(
    table: Table, header: list[str], rows: list[Row]
) -> Iterator[tuple[int, str, str, Direction]]:
    """Yield the line, the source, the target and the direction of each row."""
    ends = headers.end_columns(header)
    assert ends is not None
    attribute_columns = [
        column
        for column, heading in enumerate(header)
        if column not in ends and normalise_word(heading) not in DESCRIPTIVE_ATTRIBUTES
    ]
    default = directions.from_comments(table.comments, table.file, rows[0].line)
    # In other files, a column called `type` may hold a kind of road.
    is_from_gephi = header[:3] == ["Source", "Target", "Type"]
    for row in rows:
        cells = _without_arrow(row.cells)
        if len(cells) > len(header):
            raise table.error(
                row,
                f"this line has {len(cells)} columns and the header has {len(header)}; name every column, "
                "and put quotes round names with spaces",
            )
        cells = cells + [""] * (len(header) - len(cells))
        source, target = cells[ends[0]], cells[ends[1]]
        if not source or not target:
            raise table.error(row, f"expected two vertices, but found {excerpt(' '.join(row.cells))}")
        direction = ARROWS.get(row.cells[1], default)
        if attribute_columns:
            attributes = {header[column]: cells[column] for column in attribute_columns}
            direction = directions.from_attributes(attributes, direction, f"{table.file}:{row.line}")
        if is_from_gephi and normalise_word(cells[2]) not in ("directed", "undirected", ""):
            raise table.error(row, f"the type {excerpt(cells[2])} must be Directed or Undirected")
        yield row.line, source, target, direction


def _validate_every_row_is_an_edge(table: Table, header: list[str], rows: list[Row]) -> None:
    """Raise InputError if a table with a row for every pair of vertices has a 0 in its last column.

    pandas' stack and R's melt write a matrix in this way.
    """
    for row in rows:
        if parse_number(row.cells[-1]) == 0:
            raise table.error(
                row,
                f"every pair of vertices has a row, so {excerpt(row.cells[-1])} under {excerpt(header[-1])} "
                "may stand for no edge; remove the rows that are no edges, or else that column",
            )


def _without_arrow(cells: list[str]) -> list[str]:
    """Return the cells of a row such as `a -> b` without the arrow."""
    return [cells[0], *cells[2:]] if len(cells) > 2 and cells[1] in ARROWS else cells


def _find_header(table: Table) -> tuple[list[str] | None, list[Row]]:
    """Return the header, or None if no column has a name, and the rows that hold edges."""
    if EDGE_DATA.search(table.first_row_text):  # networkx wrote this, and it writes no header.
        return None, table.rows
    top = table.rows[0]
    body = [row for row in table.rows if row.cells != top.cells]  # Joined files repeat their header.
    if _lacks_index_heading(table, body):
        top = Row(top.line, ["", *top.cells])

    # pandas and R leave the heading of their index empty, and make up headings for nameless columns.
    if not top.cells[0] and headers.is_default_header(top.cells[1:]):
        if not all(is_integer(row.cells[0]) for row in body):
            raise table.error(top, _UNKNOWN_HEADER)
        return None, [Row(line, cells[1:]) for line, cells in body]
    if _is_header(table, top, body):
        if headers.is_default_header(top.cells):
            return None, body
        return _without_arrow(top.cells), body

    if titled := _header_below_title(table):
        return titled
    if header := _header_in_comment(table):
        return header, table.rows
    _validate_no_unknown_header(table, top, body)
    _validate_no_default_header(table, top, body)
    _validate_no_line_of_counts(table, top, body)
    return None, table.rows


def _is_header(table: Table, top: Row, body: list[Row]) -> bool:
    """Return whether the first row is a header that chase knows."""
    if top.cells[0] == "0" and headers.is_default_header(top.cells):
        return bool(body) and not any(map(is_integer, _distinct_cells(body, (0, 1))))
    ends = headers.end_columns(top.cells)
    if ends is None:
        return False
    source, target = top.cells[ends[0]], top.cells[ends[1]]
    vertices = _distinct_cells(body, ends)
    is_repeated = len(body) < len(table.rows) - 1
    similar_names = headers.similar_vertex_names(source)
    has_similar_vertex = not similar_names.isdisjoint(map(normalise_word, vertices))
    is_square_with_zero = len(body) == len(top.cells) > 2 and "0" in _distinct_cells(
        body, range(2, len(body))
    )
    if similar_names and is_square_with_zero and not headers.describes_edges(top.cells):
        raise table.error(top, f"this line may be a header, or the names of a matrix; {_MATRIX_ADVICE}")
    if has_similar_vertex and normalise_word(source) not in ("start", "tail"):
        return False
    if has_similar_vertex or (is_repeated and {source, target} <= vertices):
        raise table.error(
            top,
            f"{excerpt(source)} and {excerpt(target)} may be headings or vertices; "
            "make the first line a header with other words, such as from,to",
        )
    return True


def _lacks_index_heading(table: Table, body: list[Row]) -> bool:
    """Return whether each row begins with a row number that has no heading, as R writes tables."""
    if not body or any(len(row.cells) != len(table.rows[0].cells) + 1 for row in body):
        return False
    is_from_r = table.first_row_text.startswith('"')
    # A weighted path under the header source,target would look the same.
    is_path = all(row.cells[1] == following.cells[0] for row, following in pairwise(body))
    return _first_column_counts_rows(body) and (is_from_r or not is_path)


def _header_in_comment(table: Table) -> list[str] | None:
    """Return the header in the comment above the first row, where numpy and SNAP put it, if there is one."""
    top = table.rows[0]
    comment = table.comments.get(top.line - 1, "")
    header = re.findall(r"[^\s,;#%/]+", comment)
    others = [heading for heading in header if normalise_word(heading) not in DESCRIPTIVE_ATTRIBUTES]
    if len(header) == len(top.cells) and len(others) == 2 and headers.end_columns(header):
        return header
    return None


def _header_below_title(table: Table) -> tuple[list[str], list[Row]] | None:
    """Return a known header that stands below some lines of title, and its rows, if there is one."""
    for index, header in enumerate(table.rows[1 : _MAX_TITLE_ROWS + 1], 1):
        if not headers.end_columns(header.cells):
            continue
        titles = table.rows[:index]
        body = [row for row in table.rows[index:] if row.cells != header.cells]
        if not _distinct_cells(titles + body, (0, 1)).isdisjoint(header.cells):
            continue  # These are vertices, and not headings.
        vertices = _distinct_cells(body, (0, 1))
        for title in titles:
            if len(title.cells) == len(header.cells) or not vertices.isdisjoint(title.cells[:2]):
                raise table.error(
                    title,
                    f"this line stands above the header in line {header.line}; start it with # if it is a "
                    "title, and move it below the header if it is an edge",
                )
        return header.cells, body
    return None


def _validate_no_unknown_header(table: Table, top: Row, body: list[Row]) -> None:
    """Raise InputError if the first row (`top`) is so unlike the others that it may be a header."""
    vertices = _distinct_cells(body, (0, 1))
    are_numbers = all(map(is_integer, vertices))
    is_words = all(parse_number(cell) is None and any(map(str.isalpha, cell)) for cell in top.cells)
    is_unlike_the_rest = is_words or (are_numbers and not any(map(is_integer, top.cells[:2])))
    is_new = bool(body) and len(top.cells) > 1 and vertices.isdisjoint(top.cells[:2])
    is_new_word = not is_integer(top.cells[0]) and top.cells[0] not in vertices
    heads_an_index = not top.cells[0] or (headers.is_default_header(top.cells[1:]) and is_new_word)
    if heads_an_index or (is_new and is_unlike_the_rest):
        raise table.error(top, _UNKNOWN_HEADER)


def _validate_no_default_header(table: Table, top: Row, body: list[Row]) -> None:
    """Raise InputError if the first row, such as 0,1, could equally be an edge or pandas' header."""
    suffix = PurePath(table.file.lower().removesuffix(".gz")).suffix
    is_repeated = len(body) < len(table.rows) - 1  # The edge is then in the graph either way.
    is_separated_file = table.separator is not None and suffix not in (".edges", ".edgelist")
    may_be_from_pandas = suffix == ".csv" or (is_separated_file and not is_repeated)
    if may_be_from_pandas and headers.is_default_header(top.cells) and top.line == 1:
        raise table.error(
            top,
            "this line may be an edge, or the header that pandas or R gives to nameless columns; put "
            f"{_suggested_header(top)} above it if it is an edge, and in its place if not",
        )


def _validate_no_line_of_counts(table: Table, top: Row, body: list[Row]) -> None:
    """Raise InputError if the first row (`top`) may hold the numbers of vertices and edges."""
    *sizes, edge_count = top.cells
    if not body or edge_count != str(len(table.rows) - 1) or len(set(sizes)) != 1 or not sizes[0].isdecimal():
        return
    vertices = _distinct_cells(body, (0, 1))
    if all(map(is_integer, vertices)) and max(len(vertices), *map(float, vertices)) <= float(sizes[0]):
        raise table.error(
            top,
            "this line may be an edge, or the numbers of vertices and edges; put the header "
            f"{_suggested_header(top)} above it if it is an edge, and start it with # if not",
        )


def _header_for_unnamed_columns(table: Table, rows: list[Row]) -> list[str]:
    """Return the header to assume for a table that has none, such as source,target,weight.

    Raises InputError if the rows may be something other than two ends, a weight and a time.
    """
    rows = [Row(line, _without_arrow(cells)) for line, cells in rows]
    width = len(rows[0].cells)
    for row in rows:
        if len(row.cells) < 2:
            raise table.error(
                row,
                f"expected two vertices, but found {excerpt(row.cells[0] if row.cells else '')}; "
                "start a title with #, or name another format with --format",
            )
        if len(row.cells) != width:
            raise table.error(
                row,
                f"this line has {len(row.cells)} columns and the first has {width}; an edge list has one "
                "edge a line, names with spaces need quotes, and a title starts with #",
            )
    if width > 2 and _may_have_row_numbers(table, rows):
        raise table.error(
            rows[0],
            "the first column may hold row numbers or vertices; add the header id,source,target for row "
            f"numbers, or {_suggested_header(rows[0])} for vertices",
        )
    for row in rows:
        if None in map(parse_number, row.cells[2:]):
            raise table.error(
                row,
                f"{excerpt(' '.join(row.cells[2:]))} follows the edge, and is no weight; name every column "
                "in a header such as source,target,note, and put quotes round names with spaces. "
                "A matrix needs a number in every cell",
            )
    if _may_be_a_matrix(rows):
        raise table.error(
            rows[0],
            f"these {len(rows)} rows of {width} cells may be edges or a matrix; {_MATRIX_ADVICE}",
        )
    if width > 2:
        warn(f"{table.origin.where}: only two columns are read, as source and target; a header can name them")
    return _UNNAMED_HEADER[:width]


def _may_be_a_matrix(rows: list[Row]) -> bool:
    """Return whether the rows look like a matrix that is damaged, not square, or too small to recognise."""
    width = len(rows[0].cells)
    if width > MAX_UNNAMED_COLUMNS:
        return True
    if width == 2 and len(rows) != 2:
        return False
    values = [[parse_number(cell) for cell in row.cells] for row in rows]
    has_binary_ends = all({*row[:2]} <= {0, 1} for row in values)
    if width == 2:
        return has_binary_ends and any(source == target for source, target in values)
    is_square = len(rows) == width and not any(None in row for row in values)
    if is_square and (width == 4 or not all(map(is_integer, rows[0].cells[:2]))):
        return True
    if any(row[2] == 0 for row in values):  # A weight is seldom 0, and an entry of a matrix often is.
        return len(rows) <= 4 or width == 4 or all({*row[1:]} <= {0, 1} for row in values)
    return has_binary_ends and len(rows) > 2


def _may_have_row_numbers(table: Table, rows: list[Row]) -> bool:
    """Return whether the first column may hold row numbers or labels, such as "1.", and not vertices."""
    if all(_ROW_LABEL.fullmatch(row.cells[0]) for row in rows):
        return True
    if len(rows) < 2 or not _first_column_counts_rows(rows) or EDGE_DATA.search(table.first_row_text):
        return False
    if any("." in row.cells[2] and "." not in row.cells[1] for row in rows):
        return False
    # networkx separates with spaces, and its weighted paths, cycles and trees have such a first column.
    # Read as edges, they lead to at most one vertex that has no row.
    dead_ends = _distinct_cells(rows, (1,)) - _distinct_cells(rows, (0,))
    return table.separator is not None or len(dead_ends) > 1 or rows[0].cells[0] == rows[0].cells[1]


def _first_column_counts_rows(rows: Sequence[Row]) -> bool:
    """Return whether the first column counts the rows, from 0 or from 1."""
    return any(all(row.cells[0] == str(n) for n, row in enumerate(rows, first)) for first in (0, 1))


def _distinct_cells(rows: Sequence[Row], columns: Sequence[int]) -> set[str]:
    """Return the distinct cells of these columns."""
    all_cells = (_without_arrow(row.cells) for row in rows)
    return {cells[column] for cells in all_cells for column in columns if column < len(cells)}


def _suggested_header(row: Row) -> str:
    """Return the header that names as many columns as the row has, for a message."""
    return ",".join(_UNNAMED_HEADER[: len(row.cells)])
