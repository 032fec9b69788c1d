"""GraphML, through expat.

networkx's reader is not used: it invents a vertex for a misspelt end of an edge, refuses graphs
that mix directed and undirected edges, and keeps no line numbers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from xml.parsers import expat

from chase.errors import Attempt, InputError, attempt, excerpt
from chase.formats import tables
from chase.instance import Declarations, Instance, Origin, check_size
from chase.terms import vertex_named

_NAMESPACES = ("", "http://graphml.graphdrawing.org/xmlns", "http://graphml.graphdrawing.org/xmlns/graphml")
_IS_DIRECTED = {"directed": True, "true": True, "1": True, "undirected": False, "false": False, "0": False}
_OPAQUE = ("data", "default", "desc")  # these hold anything at all


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str]
    where: str
    parts: list["_Element"] = field(default_factory=list)  # of a graph: all that it holds, at any depth
    arrows: tuple[bool, bool] | None = None  # of an edge: whether yEd draws one at each end
    drawn_at: dict[str, str] = field(default_factory=dict)  # of a node: its x and y
    is_yeds: bool = False

    def required(self, key: str) -> str:
        if key not in self.attributes:
            raise InputError(f"{self.where}: this <{self.tag}> has no {key}")
        return self.attributes[key]

    def direction(self, key: str, choices: str) -> bool:
        if self.required(key).lower() not in _IS_DIRECTED:
            raise InputError(f"{self.where}: {key} must be {choices}, not {excerpt(self.attributes[key])}")
        return _IS_DIRECTED[self.attributes[key].lower()]


def read(data: bytes, name: str) -> Iterator[Attempt[Instance]]:
    if data.count(b"<graph ") <= 1:
        check_size(data.count(b"<node "), data.count(b"<edge "), name)
    parser = expat.ParserCreate(namespace_separator=" ")
    graphs: list[_Element] = []
    path: list[_Element] = []
    axes: dict[str, str] = {}  # by the id of their key

    def start(qualified: str, attributes: dict[str, str]) -> None:
        namespace, _, tag = qualified.rpartition(" ")
        element = _Element(
            tag if namespace in _NAMESPACES else "", attributes, f"{name}:{parser.CurrentLineNumber}"
        )
        tables.check_nesting(len(path), name, parser.CurrentLineNumber)
        if element.tag == "key" and attributes.get("attr.name") in ("x", "y"):
            axes[attributes.get("id", "")] = attributes["attr.name"]
        graph = next((outer for outer in path if outer.tag == "graph"), None)
        if tag == "include" and namespace.endswith("XInclude") and graph:
            element.tag = "locator"
        if any(outer.tag in _OPAQUE for outer in path):
            element.tag = ""
            for node in (outer for outer in path if outer.tag == "node" and tag == "Geometry"):
                node.drawn_at, node.is_yeds = attributes, True
            for edge in (outer for outer in path if outer.tag == "edge" and tag == "Arrows"):
                edge.arrows = (
                    attributes.get("source", "none") != "none",
                    attributes.get("target", "none") != "none",
                )
        elif graph:
            graph.parts.append(element)
        elif element.tag in ("node", "edge"):
            raise InputError(f"{element.where}: this <{tag}> stands outside any <graph>")
        path.append(element)

    def end(_: str) -> None:
        if (element := path.pop()).tag == "graph" and not any(outer.tag == "graph" for outer in path):
            graphs.append(element)

    def characters(text: str) -> None:
        if axes and len(path) > 1 and (axis := axes.get(path[-1].attributes.get("key", ""))):
            path[-2].drawn_at[axis] = path[-2].drawn_at.get(axis, "") + text

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = characters
    fault = None
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        cause = "the file is empty or cut short" if cause == expat.errors.XML_ERROR_NO_ELEMENTS else cause
        fault = f"{name}:{error.lineno}: not well-formed XML: {cause}"
    except (LookupError, ValueError):
        fault = f"{name}:1: the declared encoding is not supported; save the file as UTF-8"
    if fault or not graphs:
        raise InputError(fault or f"{name}:1: there is no GraphML <graph> in this file")
    yield from (attempt(_read_graph, graph) for graph in graphs)


def _read_graph(graph: _Element) -> Instance:
    nodes: dict[str, tables.Point | None] = {}
    for part in (graph, *graph.parts):
        if part.tag == "locator" or (
            part.tag == "graph" and any(key.endswith("href") for key in part.attributes)
        ):
            raise InputError(
                f"{part.where}: this graph is kept in another file; copy its nodes and edges here"
            )
        if part is not graph and part.tag in ("hyperedge", "graph"):
            raise InputError(
                f"{part.where}: hyperedges and nested graphs are not supported; flatten the graph"
            )
        if part.tag == "node":
            if part.required("id") in nodes:
                raise InputError(f"{part.where}: a second <node> has the id {excerpt(part.attributes['id'])}")
            nodes[part.attributes["id"]] = tables.point(
                part.drawn_at.get("x"), part.drawn_at.get("y"), part.is_yeds
            )
    by_default = graph.direction("edgedefault", "directed or undirected")
    edges = []
    for edge in (part for part in graph.parts if part.tag == "edge"):
        source, target = edge.required("source"), edge.required("target")
        for end in (source, target):
            if end not in nodes:
                raise InputError(f"{edge.where}: this edge uses {excerpt(end)}, which no <node> declares")
        is_directed = (
            edge.direction("directed", "true or false") if "directed" in edge.attributes else by_default
        )
        heads = (edge.arrows or (False, True)) if is_directed else (False, False)
        edges += tables.as_drawn((vertex_named(source), vertex_named(target)), *heads)
    points = {vertex_named(name): point for name, point in nodes.items()}
    return Instance(
        list(points),
        edges,
        origin=Origin(graph.where),
        declarations=Declarations(points=tables.known(points)),
    )


def write(instances: Sequence[Instance]) -> str:
    return f'<graphml xmlns="{_NAMESPACES[1]}">\n{"".join(map(_write_graph, instances))}</graphml>\n'


def _write_graph(case: Instance) -> str:
    ids = {vertex: escape(str(vertex)) for vertex in case.nodes}
    lines = [f'  <node id="{name}"/>' for name in ids.values()]
    lines += [f'  <edge source="{ids[source]}" target="{ids[target]}"/>' for source, target in case.edges]
    return "\n".join(['<graph edgedefault="directed">', *lines, "</graph>\n"])
