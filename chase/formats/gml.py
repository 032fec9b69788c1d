"""GML, through networkx. Vertices take their labels if these all differ, and otherwise their ids."""

import re
from collections.abc import Iterator
from typing import Any

import networkx

from chase.errors import InputError, Outcome, capture, excerpt
from chase.formats import directions
from chase.formats.building import (
    MAX_NESTING,
    build_instance,
    parse_point,
    validate_edge_count,
    validate_nesting,
)
from chase.formats.directions import Direction
from chase.instance import Instance, Origin, Point
from chase.terms import vertex_from_name

_TOKEN = re.compile(r'"[^"]*"|#.*|[\[\]]|[^\s\[\]"]+')
_NUMBER = re.compile(r"[+-]?(?:\d+|(?:\d*\.\d+|\d+\.)(?:[Ee][+-]?\d+)?)")
_PARSE_ERRORS = (networkx.NetworkXError, ValueError, TypeError, AttributeError, IndexError, RecursionError)
# The file's own keys are renamed, so that networkx does not act on them. It reads `Directed` as plain data.
_RENAMED_GRAPH_KEYS = {"directed": "Directed", "multigraph": "chase_multigraph"}
_ARROWS: dict[str, Direction] = {"last": "forward", "first": "backward", "both": "both", "none": "both"}


def read(text: str, name: str) -> Iterator[Outcome[Instance]]:
    """Yield the one graph of a GML file."""
    yield capture(_read_graph, text, name)


def _read_graph(text: str, name: str) -> Instance:
    """Parse GML text, and return its graph with the positions at which the vertices are drawn."""
    validate_edge_count(r"\bedge\s*\[", text, name)
    parse: Any = networkx.parse_gml  # Its stub does not know label=None.
    try:
        graph = parse([line.strip() for line in _prepare_for_networkx(text, name).split("\n")], label=None)
    except _PARSE_ERRORS as error:
        raise InputError(f"{name}:{_line_of_error(str(error), text)}: not GML: {error}") from None
    labels = [str(data.get("label", "")) for _, data in graph.nodes(data=True)]
    if not all(labels) or len(set(labels)) < len(labels):
        labels = list(map(str, graph.nodes))
    vertices = dict(zip(graph.nodes, map(vertex_from_name, labels), strict=True))

    where = f"{name}:1"
    is_from_yed = "yFiles" in text[:200]
    default = directions.from_attributes(graph.graph, "unstated", where)
    if default == "unstated":
        default = "both"
    links = [
        (vertices[source], vertices[target], _edge_direction(data, default, is_from_yed, where))
        for source, target, data in graph.edges(data=True)
    ]
    points = {vertices[node]: _point_of(data, is_from_yed) for node, data in graph.nodes(data=True)}
    return build_instance(vertices.values(), links, Origin(where, text=text), points=points)


def _edge_direction(edge: dict[str, Any], default: Direction, is_from_yed: bool, where: str) -> Direction:
    """Return the direction that an edge states. A directed edge goes the way that its arrows are drawn."""
    direction = directions.from_attributes(edge, default, where)
    graphics = edge.get("graphics")
    if direction == "both" or not isinstance(graphics, dict):
        return direction
    if "arrow" in graphics:
        if str(graphics["arrow"]) not in _ARROWS:
            raise InputError(
                f"{where}: arrow {excerpt(str(graphics['arrow']))} must be last, first, both or none"
            )
        return _ARROWS[graphics["arrow"]]
    if is_from_yed or "sourceArrow" in graphics or "targetArrow" in graphics:
        return directions.from_arrowheads(
            graphics.get("sourceArrow", "none") != "none", graphics.get("targetArrow", "none") != "none"
        )
    return direction


def _point_of(node: dict[str, Any], is_from_yed: bool) -> Point | None:
    """Return where a node is drawn: at networkx's `pos`, or at `x` and `y`."""
    place = node["graphics"] if isinstance(node.get("graphics"), dict) else node
    position = place.get("pos")
    if not isinstance(position, list | tuple) or len(position) < 2:
        position = place.get("x"), place.get("y")
    return parse_point(position[0], position[1], is_y_down=is_from_yed)


def _prepare_for_networkx(text: str, name: str) -> str:
    """Return GML that networkx reads without loss, with the same line numbers.

    Bare words are quoted, and the graph becomes a multidigraph, so that each edge keeps its own direction.
    Raises InputError for the keys that networkx would pass over although they change the graph.
    """
    key: str | None = None  # the key whose value comes next
    depth = 0

    def line_of(token: re.Match[str]) -> int:
        return text.count("\n", 0, token.start()) + 1

    def rewrite(token: re.Match[str]) -> str:
        """Return the text that replaces one token, and keep track of the current key and depth."""
        nonlocal key, depth
        word = token[0]
        if word.startswith("#"):
            return ""  # networkx would take a quote in a comment for the start of a string.
        if word == "[":
            depth += 1
        elif word == "]":
            depth -= 1
        if depth > MAX_NESTING:
            validate_nesting(depth, name, line_of(token))
        if key is None and word not in "[]":
            key = word
            if key == "key":  # networkx would merge parallel edges that have the same key.
                return "chase_key"
            return _RENAMED_GRAPH_KEYS.get(key, key) if depth == 1 else key

        owner, key = key, None
        if cause := _reason_to_refuse(owner or "", word, depth):
            raise InputError(f"{name}:{line_of(token)}: {cause}")
        if "\n" in word:
            return " ".join(word.split()) + "\n" * word.count("\n")
        if word == "[" and owner == "graph" and depth == 1:
            return "[ directed 1 multigraph 1 "
        return word if word[0] in '"[]' or _NUMBER.fullmatch(word) else f'"{word}"'

    return _TOKEN.sub(rewrite, text)


def _reason_to_refuse(key: str, value: str, depth: int) -> str | None:
    """Return an error message if this GML key and value leave the graph in doubt, and otherwise None."""
    if (key, value) == ("isGroup", "1"):
        return "this node is a group of yEd, which may be no vertex; ungroup it, or remove isGroup"
    if (key, value) == ("visible", "0"):
        return "this is invisible, so may be no part of the graph; remove it, or remove `visible 0`"
    is_misnamed = key not in ("node", "edge") and key.lower().rstrip("s") in ("node", "edge", "link", "arc")
    if value == "[" and depth == 2 and is_misnamed:
        return f"chase does not know the key {excerpt(key)}; write node or edge"
    return None


def _line_of_error(message: str, text: str) -> int:
    """Return the line that networkx's message is about. It names a line, or a node or edge counted from 0."""
    if place := re.search(r"at \((\d+), \d+\)$", message):
        return min(int(place[1]), text.rstrip().count("\n") + 1)
    if item := re.match(r"(node|edge) #(\d+)", message):
        starts = [match.start() for match in re.finditer(rf"\b{item[1]}\s*\[", text)]
        if int(item[2]) < len(starts):
            return text.count("\n", 0, starts[int(item[2])]) + 1
    return 1
