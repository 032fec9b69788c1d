"""The format `edges`: a table that is an adjacency matrix (matrices.py) or else an edge list (edge_lists.py).

networkx's reader is not used: it skips lines that it cannot read, and knows no headers or quotes.
"""

import re
from collections.abc import Iterator

from chase.errors import InputError, Outcome, capture
from chase.formats import directions, matrices
from chase.formats.building import validate_edge_count
from chase.formats.edge_lists import read_edge_list
from chase.formats.names import build_from_names
from chase.formats.rows import Table, parse_table
from chase.instance import Instance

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


def read(text: str, name: str) -> Iterator[Outcome[Instance]]:
    """Yield the one graph of a table."""
    yield capture(_read_graph, text, name)


def _read_graph(text: str, name: str) -> Instance:
    for pattern, cause in _OTHER_FORMATS.items():
        if match := re.search(rf"^[ \t]*{pattern}", text[:4096], re.IGNORECASE | re.MULTILINE):
            line = text.count("\n", 0, match.end()) + 1
            raise InputError(f"{name}:{line}: {cause}")
    if name.lower().removesuffix(".gz").endswith(".mtx"):
        raise InputError(f"{name}:1: this is a MatrixMarket file, {_CONVERT}")
    validate_edge_count(r"^[ \t]*[^\s#%/,;]", text, name, extra=1)
    table = parse_table(text, name)
    matrix = matrices.find_matrix(table)
    return _read_matrix(table, matrix) if matrix else read_edge_list(table)


def _read_matrix(table: Table, matrix: matrices.Matrix) -> Instance:
    # A matrix has an entry for each way along an edge, so it states its direction.
    is_undirected = directions.from_comments(table.comments, table.file, table.rows[0].line) == "both"
    direction: directions.Direction = "both" if is_undirected else "forward"
    edges = matrices.edges_of(matrix.values, table.origin.where)
    links = ((matrix.row_names[row], matrix.column_names[column], direction) for row, column in edges)
    lines = dict.fromkeys(matrix.column_names, table.rows[0].line)
    return build_from_names(lines, links, table.file, table.origin, "an adjacency matrix")
