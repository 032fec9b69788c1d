"""DOT, through Graphviz. Run `read` in a worker: the parser is C, and reports to standard error."""

import os
import re
from itertools import islice
from tempfile import TemporaryFile
from typing import Any

from chase.drawing import graphviz
from chase.errors import Attempt, InputError, attempt
from chase.formats import tables
from chase.instance import Edge, Instance, Origin
from chase.terms import vertex_named

# Each further graph begins so, after a brace. So may text in a label, and only Graphviz can tell which.
_MAYBE_A_GRAPH = re.compile(r"(?:strict|digraph|graph)\b(?!\s*[\[=])", re.IGNORECASE)
_BLANK = re.compile(r"(?:[\s;\ufeff]|//[^\n]*|#[^\n]*|/\*(?:(?!\*/).)*\*/)*", re.DOTALL)
_MOST_FALSE_STARTS = 200
_HEADS = {"forward": (False, True), "back": (True, False), "both": (True, True), "none": (False, False)}


def read(text: str, name: str) -> list[Attempt[Instance]]:
    graphviz.require(f"{name}: reading DOT")
    if text.count("->") + text.count("--") > tables.MAX_EDGES:
        tables.refuse_too_many(r"[^-]-[->][^-]", text, name)
    found = []
    begin = _after_blanks(text, 0)
    if begin == len(text):
        raise InputError(f"{name}:1: the input is empty")
    while begin < len(text):
        end = _end_of_graph(text, begin)
        found.append(attempt(_read_graph, text[begin:end].rstrip(), name, text.count("\n", 0, begin) + 1))
        begin = end
    return found


def _after_blanks(text: str, at: int) -> int:
    blanks = _BLANK.match(text, at)
    return blanks.end() if blanks else at


def _end_of_graph(text: str, begin: int) -> int:
    """Graphviz reads one graph and ignores the rest, so the shortest text that it accepts is that graph."""
    braces = (brace.end() for brace in re.compile("}").finditer(text, begin))
    nexts = (_after_blanks(text, end) for end in braces)
    first = None
    for end in islice((at for at in nexts if _MAYBE_A_GRAPH.match(text, at)), _MOST_FALSE_STARTS):
        if _parse(text[begin:end])[0] is not None:
            return end
        first = first or end
    # A bad graph costs only itself.
    return first if first and _parse(text[begin:])[0] is None else len(text)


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
    try:
        names = list(map(str, graph.nodes()))
    except TypeError:
        names = ["%"]
    if any(node.startswith("%") for node in names):
        raise InputError(f"{where}: Graphviz takes a name that starts with % for one of its own; rename it")
    if not any(_BLANK.fullmatch(text, brace.end()) for brace in re.finditer("}", text)):
        raise InputError(f"{name}:{line + text.count(chr(10))}: not DOT: there is more after the graph's end")
    edges: list[Edge] = []
    for edge in graph.edges():
        drawn = edge.attr.get("dir") or ("forward" if graph.is_directed() else "none")
        if drawn not in _HEADS:
            raise InputError(f"{where}: dir={drawn} must be forward, back, both or none")
        ends = zip(_HEADS[drawn], ("arrowtail", "arrowhead"), strict=True)
        heads = (is_drawn and edge.attr.get(shape) != "none" for is_drawn, shape in ends)
        edges += tables.as_drawn((vertex_named(str(edge[0])), vertex_named(str(edge[1]))), *heads)
    points = {vertex_named(str(node)): _point(node.attr.get("pos") or "") for node in graph.nodes()}
    return tables.graph_of(points, edges, Origin(where, text=text + "\n"), points=points)


def _point(position: str) -> tables.Point | None:
    x, _, y = position.rstrip("!").partition(",")
    return tables.point(x, y)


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
