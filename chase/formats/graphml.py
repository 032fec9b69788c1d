"""GraphML, through expat.

networkx's reader is not used: it invents a vertex for a misspelt end of an edge, refuses graphs
that mix directed and undirected edges, and keeps no line numbers.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from xml.parsers import expat

from chase.errors import InputError, Outcome, capture, excerpt
from chase.formats.building import Link, build_instance, parse_point, validate_nesting
from chase.formats.directions import Direction, from_arrowheads
from chase.instance import Instance, Origin, Point, validate_graph_size
from chase.terms import vertex_from_name

_NAMESPACES = ("", "http://graphml.graphdrawing.org/xmlns", "http://graphml.graphdrawing.org/xmlns/graphml")
_IS_DIRECTED = {"directed": True, "true": True, "1": True, "undirected": False, "false": False, "0": False}
_DATA_TAGS = ("data", "default", "desc")  # These may hold any XML at all.
_KNOWN_TAGS = ("", "node", "edge", "port", "key", *_DATA_TAGS)  # inside a graph
_KNOWN_EDGE_ATTRIBUTES = {"id", "source", "target", "directed", "sourceport", "targetport", "label", "weight"}


@dataclass
class _Element:
    """An XML element, with what has been collected from the elements inside it."""

    tag: str  # empty for an element of another namespace, or inside data
    attributes: dict[str, str]
    where: str
    descendants: list["_Element"] = field(default_factory=list)  # of a graph
    drawn_direction: Direction = "forward"  # of an edge, as yEd's arrows show it
    coordinates: dict[str, str] = field(default_factory=dict)  # of a node: its x and y
    is_from_yed: bool = False

    def required(self, key: str) -> str:
        """Return an attribute's value, or raise InputError if it is missing."""
        if key not in self.attributes:
            raise InputError(f"{self.where}: this <{self.tag}> has no {key}")
        return self.attributes[key]

    def says_directed(self, key: str, choices: str) -> bool:
        """Return whether an attribute means directed. `choices` lists its values for the error message."""
        value = self.required(key)
        if value.lower() not in _IS_DIRECTED:
            raise InputError(f"{self.where}: {key} must be {choices}, not {excerpt(value)}")
        return _IS_DIRECTED[value.lower()]


class _GraphCollector:
    """Handles expat's events, and collects the outermost <graph> elements."""

    def __init__(self, name: str) -> None:
        self.graphs: list[_Element] = []
        self.parser = expat.ParserCreate(namespace_separator=" ")
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = lambda _: self._open.pop()
        self.parser.CharacterDataHandler = self._characters
        self._name = name
        self._open: list[_Element] = []  # outermost first
        self._axes: dict[str, str] = {}  # "x" or "y", by the id of its <key>

    def _enclosing(self, *tags: str) -> _Element | None:
        """Return the outermost open element that has one of these tags."""
        return next((element for element in self._open if element.tag in tags), None)

    def _start(self, qualified_tag: str, attributes: dict[str, str]) -> None:
        """Handle an opening tag: add the element to its graph, and push it on the stack of open ones."""
        namespace, _, tag = qualified_tag.rpartition(" ")
        line = self.parser.CurrentLineNumber
        validate_nesting(len(self._open), self._name, line)
        element = _Element(tag if namespace in _NAMESPACES else "", attributes, f"{self._name}:{line}")
        if tag == "include" and namespace.endswith("XInclude"):
            element.tag = "locator"
        if self._enclosing(*_DATA_TAGS):
            element.tag = ""
            self._read_yed_data(tag, attributes)
        elif graph := self._enclosing("graph"):
            graph.descendants.append(element)
        elif element.tag == "graph":
            self.graphs.append(element)
        elif element.tag in ("node", "edge"):
            raise InputError(f"{element.where}: this <{tag}> stands outside any <graph>")
        if element.tag == "key" and attributes.get("attr.name") in ("x", "y"):
            self._axes[attributes.get("id", "")] = attributes["attr.name"]
        self._open.append(element)

    def _read_yed_data(self, tag: str, attributes: dict[str, str]) -> None:
        """Record the enclosing node's coordinates or edge's arrowheads from a tag of the yEd graph editor."""
        if tag == "Geometry" and (node := self._enclosing("node")):
            node.coordinates, node.is_from_yed = attributes, True
        if tag == "Arrows" and (edge := self._enclosing("edge")):
            edge.drawn_direction = from_arrowheads(
                attributes.get("source", "none") != "none", attributes.get("target", "none") != "none"
            )

    def _characters(self, text: str) -> None:
        """Add the text of a <data> element for x or y to its node. expat may deliver it in pieces."""
        axis = self._axes.get(self._open[-1].attributes.get("key", ""))
        if axis and len(self._open) > 1:
            coordinates = self._open[-2].coordinates
            coordinates[axis] = coordinates.get(axis, "") + text


def read(data: bytes, name: str) -> Iterator[Outcome[Instance]]:
    """Parse a GraphML file, and yield an Instance or an error for each outermost <graph>."""
    if data.count(b"<graph ") <= 1:
        validate_graph_size(data.count(b"<node "), data.count(b"<edge "), name)
    collector = _GraphCollector(name)
    try:
        collector.parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if cause == expat.errors.XML_ERROR_NO_ELEMENTS:
            cause = "the file is empty or cut short"
        raise InputError(f"{name}:{error.lineno}: not well-formed XML: {cause}") from None
    except (LookupError, ValueError):
        raise InputError(
            f"{name}:1: the declared encoding is not supported; save the file as UTF-8"
        ) from None
    if not collector.graphs:
        raise InputError(f"{name}:1: there is no GraphML <graph> in this file")
    yield from (capture(_read_graph, graph) for graph in collector.graphs)


def _read_graph(graph: _Element) -> Instance:
    """Return the Instance for a <graph> element, or raise InputError if it is malformed or has subgraphs."""
    points: dict[str, Point | None] = {}
    for element in (graph, *graph.descendants):
        is_link = element.tag == "graph" and any(key.endswith("href") for key in element.attributes)
        if element.tag == "locator" or is_link:
            raise InputError(
                f"{element.where}: this graph is kept in another file; copy its nodes and edges here"
            )
        if element is not graph and element.tag not in _KNOWN_TAGS:
            raise InputError(
                f"{element.where}: a <{element.tag}> inside a graph is not supported; "
                "flatten the graph to plain <node> and <edge> elements"
            )
        if element.tag == "node":
            name = element.required("id")
            if name in points:
                raise InputError(f"{element.where}: a second <node> has the id {excerpt(name)}")
            x, y = element.coordinates.get("x"), element.coordinates.get("y")
            points[name] = parse_point(x, y, is_y_down=element.is_from_yed)
    is_directed = graph.says_directed("edgedefault", "directed or undirected")
    links = [_read_edge(edge, points, is_directed) for edge in graph.descendants if edge.tag == "edge"]
    by_vertex = {vertex_from_name(name): point for name, point in points.items()}
    return build_instance(by_vertex, links, Origin(graph.where), points=by_vertex)


def _read_edge(edge: _Element, node_ids: Container[str], is_directed: bool) -> Link:
    """Return the ends and direction of an <edge>. `is_directed` is the default of its graph."""
    source, target = edge.required("source"), edge.required("target")
    for end in (source, target):
        if end not in node_ids:
            raise InputError(f"{edge.where}: this edge uses {excerpt(end)}, which no <node> declares")
    for attribute in edge.attributes:
        if attribute not in _KNOWN_EDGE_ATTRIBUTES and " " not in attribute:  # A space follows a namespace.
            raise InputError(
                f"{edge.where}: GraphML has no attribute {excerpt(attribute)} for an edge; remove it, "
                'and state a direction as directed="true" or "false"'
            )
    if "directed" in edge.attributes:
        is_directed = edge.says_directed("directed", "true or false")
    return vertex_from_name(source), vertex_from_name(target), edge.drawn_direction if is_directed else "both"


def write(instances: Sequence[Instance]) -> str:
    """Return the cases as one GraphML document."""
    return f'<graphml xmlns="{_NAMESPACES[1]}">\n{"".join(map(_write_graph, instances))}</graphml>\n'


def _write_graph(case: Instance) -> str:
    """Return one case as a directed <graph> element."""
    ids = {vertex: escape(str(vertex)) for vertex in case.nodes}
    lines = [f'  <node id="{name}"/>' for name in ids.values()]
    lines += [f'  <edge source="{ids[source]}" target="{ids[target]}"/>' for source, target in case.edges]
    return "\n".join(['<graph edgedefault="directed">', *lines, "</graph>\n"])
