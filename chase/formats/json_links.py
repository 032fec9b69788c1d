"""JSON that lists its edges one by one: pairs, pandas' records, and node-link data.

networkx's reader is not used: it invents a vertex for a misspelt end, and takes old files' indices for names.
"""

from collections import Counter
from typing import Any

from chase.errors import InputError, excerpt
from chase.formats import directions
from chase.formats.building import Link, build_instance
from chase.formats.directions import Direction
from chase.formats.names import validate_letter_case
from chase.instance import Instance, Origin, as_vertex, validate_graph_size
from chase.terms import Vertex, vertex_from_name

NODE_KEYS = ("nodes", "vertices", "n")
_END_KEYS = (("source", "target"), ("from", "to"))
_NAME_KEYS = ("id", "name", "key", "label")


def is_record(value: object) -> bool:
    """Return whether the value is an object that describes one edge."""
    return isinstance(value, dict) and any(source in value for source, _ in _END_KEYS)


def read_links(graph: dict[str, Any], items: list[Any], default: Direction, origin: Origin) -> Instance:
    """Build an Instance from a JSON list of edges (`items`) and the object around it (`graph`).

    That object may list the nodes. `default` is the direction of an edge that states none.
    """
    where = origin.where
    validate_graph_size(0, len(items), where)
    parsed = [_parse_edge(item, default, where) for item in items]
    ends = [end for edge in parsed for end in edge[:2]]
    are_numbers = all(type(end) is int for end in ends)
    listed_nodes = _listed_nodes(graph, where)
    # Numbered ends refer to a node's id or position, and never to its name.
    nodes = _node_names(listed_nodes, ("id",) if are_numbers else _NAME_KEYS, where)
    is_node_link = isinstance(listed_nodes, dict) or any(isinstance(node, dict) for node in listed_nodes)
    links: list[Link] = [(_vertex(a, where), _vertex(b, where), direction) for a, b, direction in parsed]

    if nodes:
        unknown = {end for link in links for end in link[:2]}.difference(nodes)
        # d3 gives the ends as positions in the list of nodes. So did networkx 1, whose "graph" is a list.
        # A bare list of numbers names its vertices, so there an unknown end is a mistake.
        may_use_positions = is_node_link or not any(type(node) is int for node in nodes)
        uses_positions = isinstance(graph.get("graph"), list) or (unknown and may_use_positions)
        if uses_positions and are_numbers and all(0 <= end < len(nodes) for end in ends):
            links = [(nodes[source], nodes[target], direction) for source, target, direction in parsed]
        elif unknown:
            name = excerpt(min(map(str, unknown)))
            raise InputError(f"{where}: an edge uses {name}, which is not among the nodes")
    else:
        validate_letter_case({end: where for end in ends if isinstance(end, str)})
    # As in networkx and d3, node-link data is undirected unless it says otherwise.
    return build_instance(nodes, links, origin, default_direction="both" if is_node_link else "forward")


def _vertex(name: object, where: str) -> Vertex:
    """Convert a JSON value that names a node to a vertex."""
    return vertex_from_name(name) if isinstance(name, str) else as_vertex(name, where)


def _parse_edge(item: object, default: Direction, where: str) -> tuple[Any, Any, Direction]:
    """Return the two ends and the direction of a pair or a record."""
    if isinstance(item, list) and len(item) == 2 and None not in item:
        return item[0], item[1], default
    for source, target in _END_KEYS:
        if isinstance(item, dict) and item.get(source) is not None and item.get(target) is not None:
            attributes = {key: value for key, value in item.items() if key not in (source, target)}
            return item[source], item[target], directions.from_attributes(attributes, default, where)
    raise InputError(f'{where}: each edge must be a pair, or an object with "source" and "target"')


def _listed_nodes(graph: dict[str, Any], where: str) -> list[Any] | dict[str, Any]:
    """Return the graph's list or object of nodes. A count n stands for the vertices from 0 to n - 1."""
    key = next((key for key in NODE_KEYS if key in graph), None)
    listed = graph[key] if key else []
    if type(listed) is int and listed >= 0:
        validate_graph_size(listed, 0, where)
        return list(range(listed))
    if not isinstance(listed, list | dict):
        raise InputError(f'{where}: "{key}" must be a list, an object or a count')
    return listed


def _node_names(listed: list[Any] | dict[str, Any], name_keys: tuple[str, ...], where: str) -> list[Vertex]:
    """Return the vertex that each entry in a JSON list of nodes stands for, in order.

    An object with none of the name keys is named by its position.
    """
    vertices = []
    for position, node in enumerate(listed):
        if isinstance(node, dict):
            node = next((node[key] for key in name_keys if key in node), position)
        vertices.append(_vertex(node, where))
    if len(set(vertices)) < len(vertices):
        raise InputError(f"{where}: two nodes have the id {Counter(vertices).most_common(1)[0][0]}")
    return vertices
