"""GraphML, through expat.

networkx's reader is not used: it invents a vertex for a misspelt end of an edge, refuses graphs
that mix directed and undirected edges, and keeps no line numbers.
"""

from collections.abc import Iterator
from typing import BinaryIO
from xml.parsers import expat

from chase.errors import InputError, excerpt
from chase.instance import Instance, Origin
from chase.terms import Vertex, vertex_named

_NAMESPACES = ("", "http://graphml.graphdrawing.org/xmlns", "http://graphml.graphdrawing.org/xmlns/graphml")
_IS_DIRECTED = {"directed": True, "true": True, "1": True, "undirected": False, "false": False, "0": False}


def read(stream: BinaryIO, name: str) -> Iterator[Instance]:
    reader = _Reader(name)
    try:
        reader.parser.ParseFile(stream)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        cause = "the file is empty or cut short" if cause == expat.errors.XML_ERROR_NO_ELEMENTS else cause
        raise InputError(f"{name}:{error.lineno}: not well-formed XML: {cause}") from None
    except (LookupError, ValueError):
        raise InputError(
            f"{name}:1: the declared encoding is not supported; save the file as UTF-8"
        ) from None
    if not reader.graphs:
        raise InputError(f"{name}:1: there is no GraphML <graph> in this file")
    yield from reader.graphs


class _Reader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.graphs: list[Instance] = []
        self.graph_where: str | None = None
        self.is_directed = True
        self.nodes: dict[str, Vertex] = {}
        self.edges: list[tuple[str, str, bool, str]] = []
        self.parser = expat.ParserCreate(namespace_separator=" ")
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end

    def start(self, element: str, attributes: dict[str, str]) -> None:
        tag, where = _tag(element), f"{self.name}:{self.parser.CurrentLineNumber}"

        def required(key: str) -> str:
            if key not in attributes:
                raise InputError(f"{where}: this <{tag}> has no {key}")
            return attributes[key]

        def direction(key: str, choices: str) -> bool:
            if required(key).lower() not in _IS_DIRECTED:
                raise InputError(f"{where}: {key} must be {choices}, not {excerpt(attributes[key])}")
            return _IS_DIRECTED[attributes[key].lower()]

        if tag == "hyperedge" or (tag == "graph" and self.graph_where):
            raise InputError(f"{where}: hyperedges and nested graphs are not supported; flatten the graph")
        if tag == "graph":
            self.graph_where, self.nodes, self.edges = where, {}, []
            self.is_directed = direction("edgedefault", "directed or undirected")
        elif tag in ("node", "edge") and not self.graph_where:
            raise InputError(f"{where}: this <{tag}> stands outside any <graph>")
        elif tag == "node":
            if required("id") in self.nodes:
                raise InputError(f"{where}: a second <node> has the id {excerpt(attributes['id'])}")
            self.nodes[attributes["id"]] = vertex_named(attributes["id"])
        elif tag == "edge":
            is_directed = (
                direction("directed", "true or false") if "directed" in attributes else self.is_directed
            )
            self.edges.append((required("source"), required("target"), is_directed, where))

    def end(self, element: str) -> None:
        if _tag(element) != "graph" or self.graph_where is None:
            return
        edges = []
        for source, target, is_directed, where in self.edges:
            for end in (source, target):
                if end not in self.nodes:
                    raise InputError(f"{where}: this edge uses {excerpt(end)}, which no <node> declares")
            edges.append((self.nodes[source], self.nodes[target]))
            if not is_directed and source != target:
                edges.append((self.nodes[target], self.nodes[source]))
        self.graphs.append(Instance(list(self.nodes.values()), edges, origin=Origin(self.graph_where)))
        self.graph_where = None


def _tag(element: str) -> str | None:
    """None for the elements that editors such as yEd add in namespaces of their own."""
    namespace, _, tag = element.rpartition(" ")
    return tag if namespace in _NAMESPACES else None
