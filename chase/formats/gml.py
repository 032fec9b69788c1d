"""GML, through networkx. Vertices take their labels if each has its own, and otherwise their ids."""

import re
from collections.abc import Iterator
from typing import Any

import networkx

from chase.errors import Attempt, InputError, attempt
from chase.formats import tables
from chase.instance import Edge, Instance, Origin
from chase.terms import vertex_named

_TOKEN = re.compile(r'"[^"]*"|#.*|[\[\]]|[^\s\[\]"]+')
_NUMBER = re.compile(r"[+-]?(?:\d+|(?:\d*\.\d+|\d+\.)(?:[Ee][+-]?\d+)?)")
_FAULTS = (networkx.NetworkXError, ValueError, TypeError, AttributeError, IndexError, RecursionError)
_OWN_DIRECTED = "chase_directed"


def read(text: str, name: str) -> Iterator[Attempt[Instance]]:
    yield attempt(_read_graph, text, name)


def _read_graph(text: str, name: str) -> Instance:
    if text.count("edge") > tables.MAX_EDGES:
        tables.refuse_too_many(r"\bedge\s*\[", text, name)
    parse: Any = networkx.parse_gml  # Its stub does not know label=None.
    try:
        graph = parse([line.strip() for line in _as_networkx_wants(text, name).split("\n")], label=None)
    except _FAULTS as error:
        raise InputError(f"{name}:{_line_of(str(error), text)}: not GML: {error}") from None
    labels = [str(data.get("label", "")) for _, data in graph.nodes(data=True)]
    if not all(labels) or len(set(labels)) < len(labels):
        labels = list(map(str, graph.nodes))
    vertices = dict(zip(graph.nodes, map(vertex_named, labels), strict=True))
    is_yed = "yFiles" in text[:200]
    edges, is_mixed = list[Edge](), False
    for source, target, data in graph.edges(data=True):
        heads = _arrows(data["graphics"], is_yed) if isinstance(data.get("graphics"), dict) else None
        if str(data.get("directed", graph.graph.get(_OWN_DIRECTED, 0))).lower() in ("0", "false"):
            heads = False, False
        is_mixed = is_mixed or heads is not None
        edges += tables.as_drawn((vertices[source], vertices[target]), *heads or (False, True))
    points = {}
    for node, data in graph.nodes(data=True):
        place = data["graphics"] if isinstance(data.get("graphics"), dict) else data
        x, y = place["pos"][:2] if len(_listed(place.get("pos"))) > 1 else map(place.get, "xy")
        points[vertices[node]] = tables.point(x, y, is_y_down=is_yed)
    edges = list(dict.fromkeys(edges)) if is_mixed else edges
    return tables.graph_of(vertices.values(), edges, Origin(f"{name}:1", text=text), points=points)


def _listed(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple) else []


def _as_networkx_wants(text: str, name: str) -> str:
    """Bare words are quoted. The graph becomes a multidigraph, so that each edge keeps its own direction."""
    key, depth = None, 0

    def mended(token: re.Match[str]) -> str:
        nonlocal key, depth
        word, before = token[0], key
        if word.startswith("#"):
            return ""  # networkx would take a quote in it for the start of a string.
        key = word if key is None and word not in "[]" else None
        depth += (word == "[") - (word == "]")
        if depth > tables.MAX_NESTING:
            tables.check_nesting(depth, name, text.count("\n", 0, token.start()) + 1)
        if "\n" in word:
            return " ".join(word.split()) + "\n" * word.count("\n")
        if word == "[" and before == "graph" and depth == 1:
            return "[ directed 1 multigraph 1 "
        if key and depth == 1:
            return {"directed": _OWN_DIRECTED, "multigraph": "chase_multigraph"}.get(word, word)
        if key == "key":  # It would merge parallel edges.
            return "chase_key"
        is_bare = before and word[0] not in '"[]' and not _NUMBER.fullmatch(word)
        return f'"{word}"' if is_bare else word

    return _TOKEN.sub(mended, text)


def _arrows(graphics: dict[str, Any], is_yed: bool) -> tuple[bool, bool] | None:
    """Whether one is drawn at the source and at the target, if the file says."""
    if "arrow" in graphics:
        return graphics["arrow"] in ("first", "both"), graphics["arrow"] in ("last", "both")
    if is_yed or {"sourceArrow", "targetArrow"} & graphics.keys():
        return graphics.get("sourceArrow", "none") != "none", graphics.get("targetArrow", "none") != "none"
    return None


def _line_of(message: str, text: str) -> int:
    """networkx gives a line for bad syntax, and otherwise counts nodes or edges from 0."""
    if place := re.search(r"at \((\d+), \d+\)$", message):
        return min(int(place[1]), text.rstrip().count("\n") + 1)
    if item := re.match(r"(node|edge) #(\d+)", message):
        begins = [found.start() for found in re.finditer(rf"\b{item[1]}\s*\[", text)]
        return next((text.count("\n", 0, begin) + 1 for begin in begins[int(item[2]) :]), 1)
    return 1
