"""Edge lists and matrices. A reading is taken only if it accounts for every row and cell.

If several do, the documented one is taken, with a warning if another gives a different graph.
networkx's reader is not used: it skips lines that it cannot read, and knows no header, quotes or lines.
"""

import re
from collections.abc import Iterator

from chase.errors import Attempt, InputError, LimitError, attempt, warn
from chase.formats import readings, tables
from chase.formats.readings import MisfitError, Reading
from chase.formats.rows import Row, rows_of, vertices_for
from chase.instance import Edge, Instance, Origin

# In the manual's order of precedence.
_READINGS = (readings.matrix, readings.edge_list, readings.numbered_edge_list, readings.titled_edge_list)
_OTHER_FORMATS = {"MatrixMarket": r"%%\s*MatrixMarket\b", "Pajek": r"\*(?:Vertices|Network)\b"}
_MENDS = {
    "an adjacency matrix": "put the names along its top and down its side",
    "an edge list with row numbers": "add the header ,source,target",
}


def read(text: str, name: str) -> Iterator[Attempt[Instance]]:
    yield attempt(_read_graph, text, name)


def _read_graph(text: str, name: str) -> Instance:
    for format, mark in _OTHER_FORMATS.items():
        if found := re.search(rf"^\s*{mark}", text[:4096], re.IGNORECASE | re.MULTILINE):
            line = text.count("\n", 0, found.end()) + 1
            raise InputError(
                f"{name}:{line}: this is a {format} file, which chase does not read; "
                "convert it to GraphML, with networkx for one"
            )
    if text.count("\n") > tables.MAX_EDGES:
        tables.refuse_too_many(r"^[ \t]*[^\s#%/,;]", text, name, spare=1)
    rows = rows_of(text, name)
    reading = _chosen(rows, name)
    for line, doubt in reading.doubts:
        warn(f"{name}:{line}: {doubt}")
    if konect := re.match(r"\s*%\s*sym\b", text):
        line = konect[0].count("\n") + 1
        warn(f"{name}:{line}: the file calls itself symmetric, but is read as directed; see --undirected")
    case = graph_from(reading, name, Origin(f"{name}:{rows[0].line}", text=text))
    if reading.shape == "an edge list" and len(case.edges) == len(rows):
        _doubt_counts(list(case.edges), case.origin.where)
    return case


def _chosen(rows: list[Row], name: str) -> Reading:
    found = [attempt(reading, rows) for reading in _READINGS]
    for error in (each.error for each in found if each.error and not isinstance(each.error, MisfitError)):
        raise LimitError(f"{name}, {error}")
    fitting = [each.value for each in found if each.value]
    if not fitting:
        raise InputError(f"{name}:{found[_READINGS.index(readings.edge_list)].error}")
    best, *others = sorted(fitting, key=lambda reading: (not reading.is_usual, reading.leaves_cells))
    for other in others:
        if not other.leaves_cells and set(other.edges) != set(best.edges):
            mend = _MENDS.get(other.shape, "leave only a header such as source,target above the edges")
            doubt = rows[0].line, f"read as {best.shape}; if it is {other.shape}, {mend}"
            return best._replace(doubts=[*best.doubts, doubt])
    return best


def graph_from(reading: Reading, name: str, origin: Origin) -> Instance:
    vertices = vertices_for(reading.names, name)
    edges: list[Edge] = [(vertices[source], vertices[target]) for source, target in reading.edges]
    return tables.graph_of(vertices.values(), edges, origin, shape=reading.shape)


def _doubt_counts(edges: list[Edge], where: str) -> None:
    (size, count), rest = edges[0], edges[1:]
    if (
        count == len(rest)
        and type(size) is int
        and all(type(v) is int and v <= size for e in rest for v in e)
    ):
        warn(f"{where}: read as an edge; if it gives the numbers of vertices and edges, start it with #")
