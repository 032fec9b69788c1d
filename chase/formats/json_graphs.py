"""JSON in the shapes that people have: lists, a matrix, pairs, an object of lists, and node-link data."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from chase.errors import Attempt, InputError, Location, attempt, excerpt
from chase.formats import json_links, json_values, tables
from chase.instance import Edge, Instance, Origin, check_size
from chase.terms import vertex_named

_LEETCODE = re.compile(r"\A\s*(?:Input:?\s*)?graph\s*=")
_SHAPES = (
    'expected adjacency lists such as [[1],[0,2],[]] or {"a":["b"]}, a matrix of 0 and 1, '
    '{"edges":[[0,1]]}, or node-link data'
)


def read(stream: Iterable[str], name: str) -> Iterator[Attempt[Instance]]:
    is_empty = True
    for line, text in json_values.values(stream, name):
        is_empty = False
        yield attempt(_read_value, text, name, line)
    if is_empty:
        raise InputError(f"{name}:1: the input is empty")


def _read_value(text: str, name: str, line: int) -> Instance:
    where = f"{name}:{line}"

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        keys = [key for key, _ in pairs]
        if len(set(keys)) < len(keys):
            raise InputError(f"{where}: the key {excerpt(max(keys, key=keys.count))} stands twice; keep one")
        return dict(pairs)

    bare = _LEETCODE.sub(lambda prefix: "\n" * prefix[0].count("\n"), text).rstrip()
    try:
        value = json.loads(bare, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        found = bare[error.pos : error.pos + 1]
        cause = f"found {excerpt(found)}" if found else "the value is cut short"
        curly = " (a curly quote)" if found and found in "“”" else ""
        raise InputError(
            f"{name}:{line + error.lineno - 1}: not JSON: {error.msg.lower()}, but {cause}{curly}"
        ) from None
    except (RecursionError, ValueError):
        raise InputError(f"{where}: a number is too long, or the nesting too deep") from None
    origin = Origin(where, text=text.strip() + "\n")
    if _is_table(value):
        return _from_table(value, origin, Location(name, line), True, is_named=bare != text.rstrip())
    if isinstance(value, list) and all(map(json_links.is_link, value)):  # pandas' records
        return json_links.from_links({}, value, origin, is_directed=True)
    if not isinstance(value, dict):
        raise InputError(f"{where}: {_SHAPES}")
    return _from_object(value, origin, Location(name, line))


def _is_table(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def _from_object(value: dict[str, Any], origin: Origin, first: Location) -> Instance:
    where = origin.where
    is_flat = all(isinstance(row, list) and all(type(v) in (int, str) for v in row) for row in value.values())
    if is_flat and not value.keys() <= {"graph", "nodes", "edges", "links"}:
        check_size(len(value), sum(map(len, value.values())), where)
        named = {vertex_named(key): [vertex_named(str(v)) for v in row] for key, row in value.items()}
        return tables.graph_of(
            named, [(a, b) for a, row in named.items() for b in row], origin, shape="adjacency lists"
        )
    if {"bob", "alice", "start", "starts"} & value.keys():
        raise InputError(f"{where}: starts are not read from JSON; remove them and use --start BOB ALICE")
    # Whichever keys could hold edges: only one may, so that none is passed over.
    holders = [
        key
        for key, rows in value.items()
        if isinstance(rows, list) and key not in ("nodes", "vertices")
        if key in ("links", "edges") or any(map(_may_hold_edges, rows))
    ]
    if len(holders) > 1:
        raise InputError(f"{where}: {' and '.join(map(json.dumps, holders))} may each hold edges; keep one")
    if holders in (["links"], ["edges"]):
        # As networkx has it, node-link data is undirected unless it says otherwise. Pairs are like edge/2.
        is_directed = _is_directed(value, where, not json_links.is_node_link(value))
        return json_links.from_links(value, value[holders[0]], origin, is_directed)
    if "adjacency" not in value and _is_table(value.get("graph")):
        return _from_table(value["graph"], origin, first, _is_directed(value, where, True), is_named=True)
    raise InputError(f"{where}: {_SHAPES}")


def _may_hold_edges(row: object) -> bool:
    return json_links.is_link(row) or (
        isinstance(row, list) and bool(row) and all(type(v) is int for v in row)
    )


def _is_directed(value: dict[str, Any], where: str, default: bool) -> bool:
    said = {key.lower(): flag for key, flag in value.items() if key.lower() in ("directed", "undirected")}
    if not all(flag in (True, False) for flag in said.values()):
        raise InputError(f'{where}: "{min(said)}" must be true or false')
    meant = {bool(flag) == (key == "directed") for key, flag in said.items()}
    if len(meant) > 1:
        raise InputError(f'{where}: "directed" and "undirected" contradict each other')
    return meant.pop() if meant else default


def _from_table(
    rows: list[list[Any]], origin: Origin, first: Location, is_directed: bool, is_named: bool
) -> Instance:
    """``is_named`` if the text calls it "graph", which is no name for pairs."""
    size = len(rows)
    if tables.is_matrix(rows) or _is_weighted_matrix(rows):
        return tables.graph_of(
            range(size), tables.matrix_edges(rows, range(size)), origin, is_directed, "an adjacency matrix"
        )
    check_size(size, sum(map(len, rows)), origin.where)
    as_pairs = 'if these are pairs, write {"edges": ...} around them'
    for vertex, row in enumerate(rows):
        for target in row:
            if type(target) is not int or not 0 <= target < size:
                hints = ["the file looks 1-based, but this format counts from 0"] if target == size else []
                if all(len(pair) == 2 for pair in rows):
                    hints.append(as_pairs)
                raise InputError(
                    f"{_row_where(origin, first, vertex)}: vertex {vertex} lists {json.dumps(target)[:40]}, "
                    + "; ".join([f"which is not a vertex from 0 to {size - 1}", *hints])
                )
    if not is_named and _may_be_pairs(rows):
        raise InputError(
            f'{origin.where}: these may be pairs or adjacency lists; write {{"edges": ...}} around pairs, '
            'and {"graph": ...} around lists'
        )
    if size > 2 and all(len(row) == size for row in rows) and _has_repeats(rows):
        raise InputError(
            f"{origin.where}: these may be adjacency lists with repeated edges, or a matrix with self-loops; "
            "remove the repeats from lists, and write a matrix with 0 and 1 alone"
        )
    edges: list[Edge] = [(vertex, target) for vertex, row in enumerate(rows) for target in row]
    return tables.graph_of(range(size), edges, origin, is_directed, "adjacency lists")


def _has_repeats(rows: list[list[Any]]) -> bool:
    return any(len(set(row)) < len(row) for row in rows)


def _is_weighted_matrix(rows: list[list[Any]]) -> bool:
    """It needs no self-loop, where lists would need a repeated edge or a vertex that is not there."""
    size = len(rows)
    if size < 3 or not all(len(row) == size and {*map(type, row)} <= {int, float} for row in rows):
        return False
    are_lists = not _has_repeats(rows) and all(cell in range(size) for row in rows for cell in row)
    return not are_lists and not any(row[vertex] for vertex, row in enumerate(rows))


def _may_be_pairs(rows: list[list[int]]) -> bool:
    """Two neighbours each, unless they make cycles, as the true lists of a cycle do."""
    return all(len(row) == 2 for row in rows) and not all(
        row[0] != row[1] and vertex != target and vertex in rows[target]
        for vertex, row in enumerate(rows)
        for target in row
    )


def _row_where(origin: Origin, first: Location, row: int) -> Location:
    """json keeps no places, so count brackets."""
    text = origin.text or ""
    brackets = [found.start() for found in re.compile(r"\[").finditer(text, max(text.find('"graph"'), 0))]
    return Location(first.file, first.line + text.count("\n", 0, brackets[row + 1]))


def write(instances: Sequence[Instance]) -> str:
    """Adjacency lists, a case a line."""
    lines = []
    for case in instances:
        tables.warn_of_losses(case, "JSON")
        rows = _lists(case)
        lines.append(
            json.dumps({"graph": rows} if _may_be_pairs(rows) else rows, separators=(",", ":")) + "\n"
        )
    return "".join(lines)


def _lists(case: Instance) -> list[list[int]]:
    numbers = tables.numbering(case, first=0)
    rows: list[list[int]] = [[] for _ in numbers]
    for source, target in dict.fromkeys(case.edges):
        rows[numbers[source]].append(numbers[target])
    return rows
