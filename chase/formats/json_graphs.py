"""JSON graphs: adjacency lists, a matrix, an object of lists, or a list of edges (json_links.py).

Lists and matrices have an entry for each way along an edge, so they are directed unless they say otherwise.
"""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from chase.errors import InputError, Location, Outcome, capture, excerpt
from chase.formats import directions, headers, json_links, json_values, matrices, tables
from chase.formats.building import Link, build_instance
from chase.formats.directions import Direction
from chase.formats.names import validate_letter_case
from chase.instance import Instance, Origin, is_symmetric, validate_graph_size
from chase.terms import vertex_from_name

_LEETCODE_PREFIX = re.compile(r"\A\s*(?:Input:?\s*)?graph\s*=")
_EXPECTED_LAYOUTS = (
    'expected adjacency lists such as [[1],[0,2],[]] or {"a":["b"]}, a matrix of 0 and 1, '
    '{"edges":[[0,1]]}, or node-link data'
)
_EDGE_KEYS = ("edges", "links")
_DIRECTION_KEYS = ("directed", "undirected", "type")
# These never change the graph. networkx, graphology and the JSON Graph Format write most of them.
_IGNORED_KEYS = {
    "multigraph", "multi", "allowselfloops", "attributes", "metadata", "m",
    "id", "name", "label", "title", "description", "comment", "note", "version",
    "author", "creator", "date", "license", "url",
}  # fmt: skip


def read(stream: Iterable[str], name: str) -> Iterator[Outcome[Instance]]:
    """Yield a case for each JSON value, as soon as it has been read."""
    is_empty = True
    for line, text in json_values.split_values(stream, name):
        is_empty = False
        yield capture(_read_value, text, Location(name, line))
    if is_empty:
        raise InputError(f"{name}:1: the input is empty")


def _read_value(text: str, start: Location) -> Instance:
    """Parse one JSON value as a graph, telling lists, matrices and edge lists apart by its types and keys."""
    bare, prefixes = _LEETCODE_PREFIX.subn(lambda prefix: "\n" * prefix[0].count("\n"), text)
    value = json_values.parse_value(bare.rstrip(), start)
    origin = Origin(str(start), text=text.strip() + "\n")
    if _is_list_of_lists(value):
        return _read_rows(value, "forward", origin, start, is_called_graph=prefixes > 0)
    if isinstance(value, list) and all(map(json_links.is_record, value)):
        return json_links.read_links({}, value, "unstated", origin)
    if not isinstance(value, dict):
        raise InputError(f"{start}: {_EXPECTED_LAYOUTS}")
    if _is_object_of_lists(value):
        return _read_object_of_lists(value, origin)

    edge_keys = [key for key in _EDGE_KEYS if isinstance(value.get(key), list)]
    if edge_keys:
        direction = _graph_direction(value, edge_keys[0], "unstated", origin.where)
        return json_links.read_links(value, value[edge_keys[0]], direction, origin)
    if _is_list_of_lists(value.get("graph")):
        direction = _graph_direction(value, "graph", "forward", origin.where)
        return _read_rows(value["graph"], direction, origin, start, is_called_graph=True)
    raise InputError(f"{start}: {_EXPECTED_LAYOUTS}")


def _is_list_of_lists(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def _is_object_of_lists(value: dict[str, Any]) -> bool:
    """Return whether the object maps vertices to lists of vertices."""
    if value.keys() <= {"graph", "nodes", *_EDGE_KEYS}:
        return False
    return all(isinstance(row, list) and set(map(type, row)) <= {int, str} for row in value.values())


def _read_object_of_lists(value: dict[str, list[int | str]], origin: Origin) -> Instance:
    """Return the graph of a JSON object that maps each vertex to a list of its successors."""
    where = origin.where
    validate_graph_size(len(value), sum(map(len, value.values())), where)
    pairs = [(key, str(target)) for key, row in value.items() for target in row]
    targets = dict.fromkeys(target for _, target in pairs)
    if _may_be_columns(value, set(targets)):
        raise InputError(
            f"{where}: the keys may name columns and not vertices; write the edges as "
            '{"edges": [[0,1],[1,2]]}, or give each vertex a key, with [] if it has no neighbour'
        )
    validate_letter_case(dict.fromkeys([*value, *targets], where))
    links: list[Link] = [
        (vertex_from_name(source), vertex_from_name(target), "forward") for source, target in pairs
    ]
    return build_instance(map(vertex_from_name, value), links, origin, layout="adjacency lists")


def _may_be_columns(lists: dict[str, list[int | str]], entries: set[str]) -> bool:
    """Return whether JSON such as {"from": [...], "to": [...]} may be a table, not adjacency lists.

    ``entries`` has the items of all the lists. If each is also a key, they are adjacency lists.
    """
    keys = list(lists)
    if len(keys) < 2 or entries <= set(keys):
        return False
    is_header = headers.end_columns(keys) is not None or headers.is_default_header(keys)
    have_one_length = len(set(map(len, lists.values()))) == 1
    return entries.isdisjoint(keys) or (is_header and have_one_length)


def _graph_direction(graph: dict[str, Any], edge_key: str, default: Direction, where: str) -> Direction:
    """Return the direction that the keys of a JSON graph state, or else the default.

    Raises InputError for a key that chase does not know.
    """
    settings = {key: value for key, value in graph.items() if key not in (edge_key, *json_links.NODE_KEYS)}
    if isinstance(settings.get("options"), dict):  # graphology, and so Gephi, keeps them here.
        settings |= settings.pop("options")
    # networkx keeps the graph's own attributes under "graph". They count only if nothing else is stated.
    attributes = settings.pop("graph", None)
    # networkx 1 wrote them as pairs of a name and a value.
    is_pairs = _is_list_of_lists(attributes) and all(row and isinstance(row[0], str) for row in attributes)
    if isinstance(attributes, list) and not is_pairs:
        raise InputError(f'{where}: "graph" and "{edge_key}" may each hold edges; keep one')
    for key, value in settings.items():
        if key in ("bob", "alice", "start", "starts"):
            raise InputError(f"{where}: starts are not read from JSON; remove them and use --start BOB ALICE")
        is_known_type = key.lower() != "type" or str(value).lower() in ("directed", "undirected", "mixed")
        if key.lower() not in {*_IGNORED_KEYS, *_DIRECTION_KEYS} or not is_known_type:
            raise InputError(
                f'{where}: chase does not know what the key {excerpt(key)} means beside "{edge_key}"; remove '
                'it, keep one list of edges, and state the direction as "directed": true or false'
            )
    statements = {key: value for key, value in settings.items() if key.lower() in _DIRECTION_KEYS}
    if statements.get("type") == "mixed":  # Each undirected edge then says that it is.
        return "forward"
    if not statements:
        # from_attributes looks inside the objects under these three keys.
        statements = {
            "data": attributes,
            "attributes": settings.get("attributes"),
            "metadata": settings.get("metadata"),
        }
    return directions.from_attributes(statements, default, where)


def _read_rows(
    rows: list[list[Any]], direction: Direction, origin: Origin, start: Location, is_called_graph: bool
) -> Instance:
    """Read a list of lists as a matrix if it is one, and otherwise as adjacency lists."""
    size = len(rows)
    if _is_matrix(rows):
        layout = "an adjacency matrix"
        edges = matrices.edges_of(rows, origin.where)
    else:
        validate_graph_size(size, sum(map(len, rows)), origin.where)
        _validate_adjacency_lists(rows, origin, start, is_called_graph)
        layout = "adjacency lists"
        edges = [(source, target) for source, row in enumerate(rows) for target in row]
    return build_instance(range(size), [(a, b, direction) for a, b in edges], origin, layout=layout)


def _is_matrix(rows: list[list[Any]]) -> bool:
    """Return whether the rows are an adjacency matrix, rather than adjacency lists.

    A matrix has three rows or more, and holds either 0 and 1, or weights with 0 on the diagonal.

    As adjacency lists, such a square would repeat an edge or name a vertex that is not there.
    """
    size = len(rows)
    if size < 3 or not all(len(row) == size and set(map(type, row)) <= {int, float, bool} for row in rows):
        return False
    if matrices.is_binary(rows):
        return True
    each_row_lists_every_vertex = all(set(row) == set(range(size)) for row in rows)
    is_finite = all(-math.inf < cell < math.inf for row in rows for cell in row)
    return is_finite and matrices.has_zero_diagonal(rows) and not each_row_lists_every_vertex


def _validate_adjacency_lists(
    rows: list[list[Any]], origin: Origin, start: Location, is_called_graph: bool
) -> None:
    """Raise InputError unless the rows are valid adjacency lists that cannot be mistaken for another layout.

    The other layouts are a list of edges, with or without weights, and a matrix.
    """
    size, lengths = len(rows), set(map(len, rows))
    for vertex, row in enumerate(rows):
        for target in row:
            if type(target) is not int or not 0 <= target < size:
                hint = "; the file looks 1-based, but this format counts from 0" if target == size else ""
                if lengths in ({2}, {3}):
                    hint += '; if these are edges, write {"edges": ...} around them, as pairs'
                if lengths == {size}:
                    hint += "; a matrix needs 0 on its diagonal, and wherever there is no edge"
                raise InputError(
                    f"{_location_of_row(origin, start, vertex)}: vertex {vertex} lists "
                    f"{json.dumps(target)[:40]}, which is not a vertex from 0 to {size - 1}{hint}"
                )
    if not is_called_graph and _may_be_pairs(rows):
        raise InputError(
            f'{start}: these may be pairs or adjacency lists; write {{"edges": ...}} around pairs, '
            'and {"graph": ...} around lists'
        )
    has_repeats = any(len(set(row)) < len(row) for row in rows)
    if size > 2 and lengths in ({3}, {size}) and has_repeats:
        raise InputError(
            f"{start}: these may be adjacency lists with repeated edges, edges with weights, or a matrix "
            'with self-loops; remove the repeats from lists, write edges as {"edges": [[0,1],[1,2]]}, '
            "and write a matrix with 0 and 1 alone"
        )
    # `convert` writes such lists without spaces, and what it wrote must open.
    if lengths == {3} and not is_called_graph and " " in (origin.text or ""):
        edges = [(vertex, target) for vertex, row in enumerate(rows) for target in row]
        if not is_symmetric(edges):
            raise InputError(
                f"{start}: these may be edges with weights or adjacency lists; write edges as "
                '{"edges": [[0,1],[1,2]]}, and {"graph": ...} around lists'
            )


def _may_be_pairs(rows: list[list[int]]) -> bool:
    """Return whether adjacency lists could be mistaken for a list of edges, as every row has two entries.

    Rows that describe undirected cycles are taken to be adjacency lists, and give False.
    """
    if any(len(row) != 2 for row in rows):
        return False
    return not all(
        row[0] != row[1] and vertex != target and vertex in rows[target]
        for vertex, row in enumerate(rows)
        for target in row
    )


def _location_of_row(origin: Origin, start: Location, row: int) -> Location:
    """Return the line on which a row begins. The json module keeps no lines, so this counts brackets."""
    text = origin.text or ""
    brackets = [match.start() for match in re.compile(r"\[").finditer(text, max(text.find('"graph"'), 0))]
    return Location(start.file, start.line + text.count("\n", 0, brackets[row + 1]))


def write(instances: Sequence[Instance]) -> str:
    """Return each case as adjacency lists, on a line of its own."""
    lines = []
    for case in instances:
        tables.warn_of_losses(case, "JSON")
        numbers = tables.numbering(case, first=0)
        rows: list[list[int]] = [[] for _ in numbers]
        for source, target in dict.fromkeys(case.edges):
            rows[numbers[source]].append(numbers[target])
        value = {"graph": rows} if _may_be_pairs(rows) else rows
        lines.append(json.dumps(value, separators=(",", ":")) + "\n")
    return "".join(lines)
