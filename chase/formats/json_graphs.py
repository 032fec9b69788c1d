"""JSON in the shapes that people have: lists, a matrix, pairs, an object of lists, and node-link data."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from chase.errors import Attempt, InputError, LimitError, attempt, excerpt, warn
from chase.formats import tables
from chase.instance import Edge, Instance, Origin, as_vertex, check_size
from chase.terms import Vertex, vertex_named
from chase.text import MAX_TEXT, check_length

_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*"|[\[\]{}]')
_LEETCODE = re.compile(r"\A\s*(?:Input:?\s*)?graph\s*=")
_NEW_GRAPH = re.compile(r"\[\[|\{|graph\s*=")
_SHAPES = (
    'expected adjacency lists such as [[1],[0,2],[]] or {"a":["b"]}, a matrix of 0 and 1, '
    '{"edges":[[0,1]]}, or node-link data'
)


def read(stream: Iterable[str], name: str) -> Iterator[Attempt[Instance]]:
    is_empty = True
    for line, text in _values(stream, name):
        is_empty = False
        yield attempt(_read_value, text, name, line)
    if is_empty:
        raise InputError(f"{name}:1: the input is empty")


def _values(stream: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """The text of each value, with its line. Only brackets are counted, so a pipe is read as it comes."""
    held: list[str] = []
    first = depth = length = edges = 0
    last = ""
    for number, line in enumerate(stream, 1):
        if depth and last not in ",:[{" and _NEW_GRAPH.match(line):  # the value before was never closed
            yield first, "".join(held)
            held, depth = [], 0
        begin = 0
        if not held:
            first, length, edges = number, 0, 0
        # Node-link data names a source for each edge. Other shapes have a list for each pair or vertex.
        length, edges = length + len(line), edges + (line.count('"source"') or line.count("]"))
        if length > MAX_TEXT or edges > tables.MAX_EDGES + 1:
            check_length(length, f"{name}:{first}")
            raise LimitError(f"{name}:{first}: there are more edges than the limit of {tables.MAX_EDGES:,}")
        for mark in _BRACKET.finditer(line):
            depth += (mark[0] in "[{") - (mark[0] in "]}")
            if depth <= 0 and mark[0] in "]}":
                if depth < 0 or not re.match(r"\s*(?:$|[;\[{]|graph)", line[mark.end() :]):
                    depth = 0
                    break  # what follows belongs to this value, and spoils it
                yield first, "".join(held) + line[begin : mark.end()]
                held, first, begin = [], number, mark.end()
        rest, last = line[begin:], line.rstrip()[-1:] or last
        if held or rest.strip(" \t\n;"):
            held.append(rest)
            if not depth and last != "=":
                yield first, "".join(held)
                held = []
    if held:
        yield first, "".join(held)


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
        return _from_table(value, origin, is_directed=True, is_named=bare != text.rstrip())
    if not isinstance(value, dict):
        raise InputError(f"{where}: {_SHAPES}")
    return _from_object(value, origin)


def _is_table(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def _from_object(value: dict[str, Any], origin: Origin) -> Instance:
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
    links = [value[key] for key in ("links", "edges") if isinstance(value.get(key), list)]
    if len(links) == 1 and not _is_lists(value.get("graph")):
        # As networkx has it, node-link data is undirected unless it says otherwise. Pairs are like edge/2.
        is_node_link = any(isinstance(node, dict) for node in _listed(value.get("nodes")))
        return _from_links(value, links[0], origin, _is_directed(value, where, not is_node_link))
    if "adjacency" not in value and _is_table(value.get("graph")):
        return _from_table(value["graph"], origin, _is_directed(value, where, True), is_named=True)
    raise InputError(f"{where}: {_SHAPES}")


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _is_lists(value: Any) -> bool:
    return _is_table(value) and bool(value) and all(type(v) is int for row in value for v in row)


def _is_directed(value: dict[str, Any], where: str, default: bool) -> bool:
    said = {key.lower(): flag for key, flag in value.items() if key.lower() in ("directed", "undirected")}
    if not all(flag in (True, False) for flag in said.values()):
        raise InputError(f'{where}: "{min(said)}" must be true or false')
    meant = {bool(flag) == (key == "directed") for key, flag in said.items()}
    if len(meant) > 1:
        raise InputError(f'{where}: "directed" and "undirected" contradict each other')
    return meant.pop() if meant else default


def _from_table(rows: list[list[Any]], origin: Origin, is_directed: bool, is_named: bool) -> Instance:
    """``is_named`` if the text calls it "graph", which is no name for pairs."""
    size = len(rows)
    if tables.is_matrix(rows):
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
                    f"{_row_where(origin, vertex)}: vertex {vertex} lists {json.dumps(target)[:40]}, "
                    + "; ".join([f"which is not a vertex from 0 to {size - 1}", *hints])
                )
    if not is_named and _may_be_pairs(rows):
        warn(f'{origin.where}: read as adjacency lists; {as_pairs}, and if not, {{"graph": ...}}')
    if all(len(row) == size for row in rows) and any(len(set(row)) < size for row in rows):
        warn(f"{origin.where}: read as adjacency lists; a matrix has three rows or more, of 0 and 1 alone")
    edges: list[Edge] = [(vertex, target) for vertex, row in enumerate(rows) for target in row]
    return tables.graph_of(range(size), edges, origin, is_directed, "adjacency lists")


def _may_be_pairs(rows: list[list[int]]) -> bool:
    """Two neighbours each, unless they make cycles, as the true lists of a cycle do."""
    return all(len(row) == 2 for row in rows) and not all(
        row[0] != row[1] and vertex != target and vertex in rows[target]
        for vertex, row in enumerate(rows)
        for target in row
    )


def _row_where(origin: Origin, row: int) -> str:
    """json keeps no places, so count brackets."""
    name, _, line = origin.where.rpartition(":")
    text = origin.text or ""
    brackets = [found.start() for found in re.compile(r"\[").finditer(text, max(text.find('"graph"'), 0))]
    return f"{name}:{int(line) + text.count(chr(10), 0, brackets[row + 1])}"


def _from_links(value: dict[str, Any], links: list[Any], origin: Origin, is_directed: bool) -> Instance:
    """networkx's own reader invents a vertex for a misspelt end, and takes old files' indices for names."""
    where = origin.where

    check_size(0, len(links), where)

    def vertex(name: object) -> Vertex:
        return vertex_named(name) if isinstance(name, str) else as_vertex(name, where)

    ends: list[Any] = [
        (link.get("source"), link.get("target")) if isinstance(link, dict) else link for link in links
    ]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 and None not in pair for pair in ends):
        raise InputError(f'{where}: each edge must be a pair, or an object with "source" and "target"')
    listed = value.get("nodes", value.get("vertices", value.get("n")))
    names = list(range(listed)) if type(listed) is int and listed < 2**21 else _listed(listed)
    ids = [node.get("id", index) if isinstance(node, dict) else node for index, node in enumerate(names)]
    nodes = list(map(vertex, ids))
    if len(set(nodes)) < len(nodes):
        raise InputError(f"{where}: two nodes have the id {max(nodes, key=nodes.count)}")
    # Before version 2, networkx gave the ends as places in the list of nodes, and "graph" as a list.
    may_be_old = isinstance(value.get("graph"), list) or not any(type(node) is int for node in nodes)
    if may_be_old and all(type(end) is int and 0 <= end < len(ids) for pair in ends for end in pair):
        ends = [(ids[source], ids[target]) for source, target in ends]
    edges = [(vertex(source), vertex(target)) for source, target in ends]
    if nodes and (unknown := set(chain(*edges)).difference(nodes)):
        raise InputError(
            f"{where}: an edge uses {excerpt(min(map(str, unknown)))}, which is not among the nodes"
        )
    backs = [
        (b, a) for (a, b), link in zip(edges, links, strict=True) if not _goes_one_way(link, is_directed)
    ]
    return tables.graph_of(nodes, list(dict.fromkeys(edges + backs)) if backs else edges, origin)


def _goes_one_way(link: object, default: bool) -> bool:
    """An edge may say so itself, as Gephi's, graphology's and the JSON Graph Format's do."""
    if not isinstance(link, dict):
        return default
    if (kind := str(link.get("type")).lower()) in ("directed", "undirected"):
        return kind == "directed"
    if isinstance(link.get("directed"), bool):
        return bool(link["directed"])
    return default and link.get("undirected") is not True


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
