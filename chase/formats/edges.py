"""The format `edges`: a table that is an adjacency matrix (matrices.py) or else an edge list (edge_lists.py).

networkx's reader is not used: it skips lines that it cannot read, and knows no headers or quotes.
"""

import re
from collections.abc import Iterator

from chase.errors import InputError, Outcome, capture, excerpt
from chase.formats import directions, matrices
from chase.formats.building import validate_edge_count
from chase.formats.edge_lists import read_edge_list
from chase.formats.names import build_from_names
from chase.formats.rows import Table, parse_table
from chase.instance import Instance, is_symmetric

_CONVERT = "which chase does not read; convert it to GraphML, for example with networkx"
# Each pattern marks a file that would pass for an edge list, but means something else.
_OTHER_FORMATS = {
    r"%+\s*MatrixMarket\b": f"this is a MatrixMarket file, {_CONVERT}",
    r"\*(?:Vertices|Network)\b": f"this is a Pajek file, {_CONVERT}",
    r"%\s*bip\b": "this is a bipartite file, whose two sides each count from 1; "
    "give one side other names, and remove this line",
    r".*\{.*['\"](?:un)?directed['\"]:": "chase does not read a direction from an edge's data; "
    "write the edges as `a -> b` or `a -- b`, without it",
}
_TOTALS = ("All", "Total", "Totals", "TOTAL", "Grand Total", "Sum")  # as pandas, Excel and R label them


def read(text: str, name: str) -> Iterator[Outcome[Instance]]:
    """Yield the one graph of a table."""
    yield capture(_read_graph, text, name)


def _read_graph(text: str, name: str) -> Instance:
    """Parse the text as a table, and return the graph of the matrix or edge list that it holds."""
    for pattern, cause in _OTHER_FORMATS.items():
        if match := re.search(rf"^[ \t]*{pattern}", text[:4096], re.IGNORECASE | re.MULTILINE):
            line = text.count("\n", 0, match.end()) + 1
            raise InputError(f"{name}:{line}: {cause}")
    if name.lower().removesuffix(".gz").endswith(".mtx"):
        raise InputError(f"{name}:1: this is a MatrixMarket file, {_CONVERT}")
    validate_edge_count(r"^[ \t]*[^\s#%/,;]", text, name, extra=1)
    table = parse_table(text, name)
    _validate_no_totals(table)
    matrix = matrices.find_matrix(table)
    if matrix is None:
        return read_edge_list(table)
    return _read_matrix(table, matrix)


def _validate_no_totals(table: Table) -> None:
    """Raise InputError if the last row looks like a spreadsheet's row of totals rather than a vertex.

    That is so if it has a label such as Total, which no row in the middle has.
    """
    last_row = table.rows[-1]
    label = last_row.cells[0]
    if label in _TOTALS and not any(label in row.cells for row in table.rows[1:-1]):
        raise table.error(
            last_row,
            f"{excerpt(label)} may be a row of totals and no vertex; remove the totals, or rename the vertex",
        )


def _read_matrix(table: Table, matrix: matrices.Matrix) -> Instance:
    """Return the graph that an adjacency matrix describes.

    A matrix has an entry for each way along an edge, so it is directed unless a comment says otherwise.
    """
    edges = matrices.edges_of(matrix.values, table.origin.where)
    direction: directions.Direction = "forward"
    # A comment can add no edge to a symmetric matrix, so it need not be understood.
    if matrix.row_names != matrix.column_names or not is_symmetric(edges):
        direction = directions.from_comments(table.comments, table.file, table.rows[0].line)
    if direction == "unstated":
        direction = "forward"
    links = ((matrix.row_names[row], matrix.column_names[column], direction) for row, column in edges)
    lines = dict.fromkeys(matrix.column_names, table.rows[0].line)
    return build_from_names(lines, links, table.file, table.origin, "an adjacency matrix")
