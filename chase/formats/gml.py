"""GML, through networkx. Vertices take their labels if each has its own, and otherwise their ids."""

import re
from collections.abc import Iterator
from typing import Any

import networkx

from chase.errors import Attempt, InputError, attempt
from chase.formats import tables
from chase.instance import Instance, Origin
from chase.terms import vertex_named

_OPENING = re.compile(r'"[^"]*"|#.*|\bgraph\s*\[')


def read(text: str, name: str) -> Iterator[Attempt[Instance]]:
    yield attempt(_read_graph, text, name)


def _read_graph(text: str, name: str) -> Instance:
    opening = next((found for found in _OPENING.finditer(text) if found[0].startswith("graph")), None)
    # Editors write parallel edges without the mark that networkx insists on.
    marked = text
    if opening and not re.search(r"\bmultigraph\s+1", text):
        marked = f"{text[: opening.end()]} multigraph 1 {text[opening.end() :]}"
    parse: Any = networkx.parse_gml  # its stub does not know label=None
    try:
        graph = parse([line.strip() for line in marked.split("\n")], label=None)
    except (
        networkx.NetworkXError,
        ValueError,
        TypeError,
        AttributeError,
        IndexError,
        RecursionError,
    ) as error:
        raise InputError(f"{name}:{_line_of(str(error), text)}: not GML: {error}") from None
    labels = [str(data.get("label", "")) for _, data in graph.nodes(data=True)]
    if not all(labels) or len(set(labels)) < len(labels) or any("\ufffd" in label for label in labels):
        labels = list(map(str, graph.nodes))
    vertices = dict(zip(graph.nodes, map(vertex_named, labels), strict=True))
    edges = [(vertices[source], vertices[target]) for source, target in graph.edges()]
    return tables.graph_of(vertices.values(), edges, Origin(f"{name}:1", text=text), graph.is_directed())


def _line_of(message: str, text: str) -> int:
    """networkx gives a line for bad syntax, and otherwise counts nodes or edges from 0."""
    if place := re.search(r"at \((\d+), \d+\)$", message):
        return min(int(place[1]), text.rstrip().count("\n") + 1)
    if item := re.match(r"(node|edge) #(\d+)", message):
        begins = [found.start() for found in re.finditer(rf"\b{item[1]}\s*\[", text)]
        return next((text.count("\n", 0, begin) + 1 for begin in begins[int(item[2]) :]), 1)
    return 1
