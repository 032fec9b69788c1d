"""Edge lists and matrices. What the file says of itself counts, and one with two readings is refused.

networkx's reader is not used: it skips lines that it cannot read, and knows no header, quotes or lines.
"""

import re
from collections.abc import Iterator

from chase.errors import Attempt, InputError, LimitError, attempt, warn
from chase.formats import edge_lists, matrices, tables
from chase.formats.readings import MisfitError, Reading, standing
from chase.formats.rows import Row, has_edge_data, rows_of, vertices_for
from chase.instance import Edge, Instance, Origin

_OTHER_READINGS = (
    matrices.named_on_both_sides,
    matrices.named_on_one_side_or_none,
    edge_lists.under_a_title,
    edge_lists.under_any_header,
    edge_lists.under_counts,
    edge_lists.with_row_numbers,
)
_CONVERT = "which chase does not read; convert it to GraphML, with networkx for one"
_REFUSED = {
    r"%+\s*MatrixMarket\b": f"this is a MatrixMarket file, {_CONVERT}",
    r"\*(?:Vertices|Network)\b": f"this is a Pajek file, {_CONVERT}",
    r"%\s*bip\b": "this is a bipartite file, whose two sides each count from 1; "
    "give one side other names, and remove this line",
}


def read(text: str, name: str) -> Iterator[Attempt[Instance]]:
    yield attempt(_read_graph, text, name)


def _read_graph(text: str, name: str) -> Instance:
    for mark, cause in _REFUSED.items():
        if found := re.search(rf"^\s*{mark}", text[:4096], re.IGNORECASE | re.MULTILINE):
            raise InputError(f"{name}:{text.count(chr(10), 0, found.end()) + 1}: {cause}")
    if name.lower().removesuffix(".gz").endswith(".mtx"):
        raise InputError(f"{name}:1: this is a MatrixMarket file, {_CONVERT}")
    if text.count("\n") > tables.MAX_EDGES:
        tables.refuse_too_many(r"^[ \t]*[^\s#%/,;]", text, name, spare=1)
    rows = rows_of(text, name)
    *above, first_row = text.split("\n", rows[0].line)[: rows[0].line]
    reading = _chosen(rows, name, is_networkx=has_edge_data(first_row))
    if reading.spare_columns:
        warn(
            f"{name}:{rows[0].line}: only two columns are read, as source and target; a header can name them"
        )
    if _says_undirected(above, name):
        reading = reading._replace(backs=[(target, source) for source, target in reading.edges])
    return graph_from(reading, name, Origin(f"{name}:{rows[0].line}", text=text))


def _says_undirected(comments: list[str], name: str) -> bool:
    """As SNAP's `# Undirected graph` and KONECT's `% sym` do."""
    said = {
        bool(found["sym"] or found["un"]) != bool(found["not"]): number
        for number, line in enumerate(comments, 1)
        for found in re.finditer(
            r"(?P<sym>^\s*%\s*sym\b)|(?<![-\w])(?P<not>not )?(?P<un>un)?directed\b", line.lower()
        )
    }
    if len(said) > 1:
        raise InputError(
            f"{name}:{max(said.values())}: the comments say both directed and undirected; leave one"
        )
    return True in said


def _chosen(rows: list[Row], name: str, is_networkx: bool) -> Reading:
    plain = attempt(edge_lists.edge_list, rows)
    found = [plain, *(attempt(reading, rows) for reading in _OTHER_READINGS if not is_networkx)]
    for error in (each.error for each in found if each.error and not isinstance(each.error, MisfitError)):
        raise type(error)(f"{name}{', ' if isinstance(error, LimitError) else ':'}{error}")
    # Names on both sides would pass for an index and a header, and a title for a header too.
    declared = [each.value for each in found[1:] if each.value and each.value.is_declared]
    left = declared[:1] or standing([each.value for each in found if each.value])
    if not left:
        raise InputError(f"{name}:{plain.error}")
    if len(left) > 1:
        choices = "; ".join(f"for {reading.shape}, {reading.spelling}" for reading in left)
        raise InputError(f"{name}:{rows[0].line}: this table has more than one reading: {choices}")
    return left[0]


def graph_from(reading: Reading, name: str, origin: Origin) -> Instance:
    vertices = vertices_for(reading.names, name)
    listed = dict.fromkeys([*reading.edges, *reading.backs]) if reading.backs else reading.edges
    edges: list[Edge] = [(vertices[source], vertices[target]) for source, target in listed]
    return tables.graph_of(vertices.values(), edges, origin, shape=reading.shape)
