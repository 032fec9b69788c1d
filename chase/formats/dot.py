"""DOT, through Graphviz. Run `read` in a worker: the parser is C, and reports to standard error."""

import os
import re
from importlib.util import find_spec
from tempfile import TemporaryFile
from typing import Any

from chase.errors import Attempt, InputError, attempt, warn
from chase.formats import tables
from chase.instance import Edge, Instance, Origin
from chase.terms import vertex_named

_TOKEN = re.compile(
    r'"(?:[^"\\]|\\.)*"|//[^\n]*|^#[^\n]*|/\*.*?\*/|<<.*?>>|[{}]|[^\s{}"/#<]+|\S', re.DOTALL | re.MULTILINE
)


def has_graphviz() -> bool:
    return find_spec("pygraphviz") is not None


def require_graphviz(what: str, otherwise: str = "") -> None:
    if not has_graphviz():
        raise InputError(
            f"{what} needs the draw extra; in the checkout, run: "
            f"python -m pip install -e '.[draw]'{otherwise}"
        )


def read(text: str, name: str) -> list[Attempt[Instance]]:
    require_graphviz(f"{name}: reading DOT")
    # Graphviz would read the first graph of a file and ignore the rest.
    spans: list[tuple[int, int]] = []
    begin, depth = None, 0
    for token in _TOKEN.finditer(text):
        if not token[0].startswith(("//", "/*", "#", ";")):
            begin = token.start() if begin is None else begin
            depth += (token[0] == "{") - (token[0] == "}")
            if token[0] == "}" and depth <= 0:
                spans.append((begin, token.end()))
                begin, depth = None, 0
    spans += [] if begin is None else [(begin, len(text.rstrip()))]
    if not spans:
        raise InputError(f"{name}:1: the input is empty")
    return [
        attempt(_read_graph, text[begin:end], name, text.count("\n", 0, begin) + 1) for begin, end in spans
    ]


def _read_graph(text: str, name: str, line: int) -> Instance:
    graph, complaint = _parse(text)
    if graph is None or complaint:
        place = re.search(r" in line (\d+)", complaint)
        cause = (
            re.sub(r"^\w+: | in line \d+(?: of input)?", "", complaint.strip().partition("\n")[0])
            or "no graph"
        )
        raise InputError(f"{name}:{line + (int(place[1]) - 1 if place else 0)}: not DOT: {cause}")
    where = f"{name}:{line}"
    if any("\ufffd" in node for node in graph.nodes()):
        raise InputError(f"{where}: this is not UTF-8 text; save the file as UTF-8")
    edges: list[Edge] = []
    for edge in graph.edges():
        pair = vertex_named(str(edge[0])), vertex_named(str(edge[1]))
        edges.append(pair)
        if (drawn := edge.attr.get("dir")) and drawn not in (
            ("forward",) if graph.is_directed() else ("none", "both")
        ):
            sign = "->" if graph.is_directed() else "--"
            warn(
                f"{where}: edges are read as {sign} says, though dir={drawn} draws some otherwise; "
                "see --undirected"
            )
    nodes = (vertex_named(str(node)) for node in graph.nodes())
    return tables.graph_of(nodes, edges, Origin(where, text=text + "\n"), graph.is_directed())


def _parse(text: str) -> tuple[Any, str]:
    import pygraphviz

    graph, usual = pygraphviz.AGraph(), os.dup(2)
    with TemporaryFile() as complaints:
        os.dup2(complaints.fileno(), 2)
        try:
            graph.from_string(re.sub("[\xa0\ufeff]", " ", text))
        except pygraphviz.DotError:
            graph = None
        finally:
            os.dup2(usual, 2)
            os.close(usual)
        complaints.seek(0)
        return graph, complaints.read().decode(errors="replace")
