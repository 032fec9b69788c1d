"""JSON that lists its edges: pairs, records and node-link data.

networkx's own reader invents a vertex for a misspelt end, and takes old files' indices for names.
"""

from collections import Counter
from itertools import chain
from typing import Any

from chase.errors import InputError, excerpt
from chase.formats import tables
from chase.instance import Instance, Origin, as_vertex, check_size
from chase.terms import Vertex, vertex_named

_ENDS = (("source", "target"), ("from", "to"))
_NAMES = ("id", "name", "key", "label")


def is_link(value: object) -> bool:
    return isinstance(value, dict) and any(source in value for source, _ in _ENDS)


def from_links(value: dict[str, Any], links: list[Any], origin: Origin, is_directed: bool) -> Instance:
    where = origin.where
    check_size(0, len(links), where)

    def vertex(name: object) -> Vertex:
        return vertex_named(name) if isinstance(name, str) else as_vertex(name, where)

    ends = [_ends_of(link, where) for link in links]
    are_numbers = all(type(end) is int for pair in ends for end in pair)
    nodes = list(map(vertex, _ids(value, where, _NAMES[:1] if are_numbers else _NAMES)))
    if len(set(nodes)) < len(nodes):
        raise InputError(f"{where}: two nodes have the id {Counter(nodes).most_common(1)[0][0]}")
    edges = [(vertex(source), vertex(target)) for source, target in ends]
    unknown = set(chain(*edges)).difference(nodes) if nodes else set()
    # d3, and networkx before version 2, give ends as places in the list. That networkx has a "graph" list.
    are_places = are_numbers and all(0 <= end < len(nodes) for pair in ends for end in pair)
    if are_places and (isinstance(value.get("graph"), list) or (unknown and _has_objects(value, nodes))):
        edges = [(nodes[source], nodes[target]) for source, target in ends]
    elif unknown:
        raise InputError(
            f"{where}: an edge uses {excerpt(min(map(str, unknown)))}, which is not among the nodes"
        )
    backs = [
        (b, a) for (a, b), link in zip(edges, links, strict=True) if not _goes_one_way(link, is_directed)
    ]
    return tables.graph_of(nodes, list(dict.fromkeys(edges + backs)) if backs else edges, origin)


def _has_objects(value: dict[str, Any], nodes: list[Vertex]) -> bool:
    """A bare list of numbers names its vertices, so an end that is not among them is a slip."""
    return is_node_link(value) or not any(type(node) is int for node in nodes)


def is_node_link(value: dict[str, Any]) -> bool:
    nodes = value.get("nodes")
    return isinstance(nodes, dict) or (isinstance(nodes, list) and any(isinstance(n, dict) for n in nodes))


def _ends_of(link: object, where: str) -> tuple[Any, Any]:
    if isinstance(link, dict):
        link = next(([link[a], link.get(b)] for a, b in _ENDS if a in link), None)
    if not isinstance(link, list) or len(link) != 2 or None in link:
        raise InputError(f'{where}: each edge must be a pair, or an object with "source" and "target"')
    return link[0], link[1]


def _ids(value: dict[str, Any], where: str, keys: tuple[str, ...]) -> list[object]:
    """A node with none of these keys goes by its place in the list."""
    key = next((key for key in ("nodes", "vertices", "n") if key in value), None)
    listed = value[key] if key else []
    if type(listed) is int and listed >= 0:
        check_size(listed, 0, where)
        return list(range(listed))
    if not isinstance(listed, list | dict):
        raise InputError(f'{where}: "{key}" must be a list, an object or a count')
    return [
        next((node[name] for name in keys if name in node), index) if isinstance(node, dict) else node
        for index, node in enumerate(listed)
    ]


def _goes_one_way(link: object, default: bool) -> bool:
    """An edge may say so itself, as Gephi's, graphology's and the JSON Graph Format's do."""
    if not isinstance(link, dict):
        return default
    if (kind := str(link.get("type")).lower()) in ("directed", "undirected"):
        return kind == "directed"
    if isinstance(link.get("directed"), bool):
        return bool(link["directed"])
    return default and link.get("undirected") is not True
