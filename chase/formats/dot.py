"""DOT, through Graphviz. Run `read` in a worker: the parser is in C, and reports to standard error."""

import os
import re
from itertools import islice
from tempfile import TemporaryFile
from typing import Any

from chase.drawing import graphviz
from chase.errors import InputError, Outcome, capture, excerpt
from chase.formats.building import Link, build_instance, parse_point, validate_edge_count
from chase.formats.directions import from_arrowheads
from chase.formats.names import validate_letter_case
from chase.instance import Instance, Origin
from chase.terms import vertex_from_name

# Each further graph begins like this, after a brace. So may text in a label, and only Graphviz can tell.
_MAYBE_A_GRAPH = re.compile(r"(?:strict|digraph|graph)\b(?!\s*[\[=])", re.IGNORECASE)
_BLANKS = re.compile(r"(?:[\s;\ufeff]|//[^\n]*|#[^\n]*|/\*(?:(?!\*/).)*\*/)*", re.DOTALL)
_MAX_FALSE_STARTS = 200
# For each value of `dir`, whether an arrow is drawn at the source and at the target.
_ARROWS = {"forward": (False, True), "back": (True, False), "both": (True, True), "none": (False, False)}
# With these values, the picture does not show the edge between its two vertices. No other attribute matters.
_HIDING_ATTRIBUTES = {
    "style": r".*\binvis.*",
    "color": r"invis|none|transparent|#[0-9a-f]{6}00",
    "penwidth": r"0*\.?0+",
    "lhead": r".+",
    "ltail": r".+",
}


def read(text: str, name: str) -> list[Outcome[Instance]]:
    """Return a case, or else its parse error, for each graph in the DOT text."""
    graphviz.require(f"{name}: reading DOT")
    validate_edge_count(r"[^-]-[->][^-]", text, name)
    cases = []
    begin = _skip_blanks(text, 0)
    if begin == len(text):
        raise InputError(f"{name}:1: the input is empty")
    while begin < len(text):
        end = _end_of_graph(text, begin)
        cases.append(capture(_read_graph, text[begin:end].rstrip(), name, text.count("\n", 0, begin) + 1))
        begin = end
    return cases


def _skip_blanks(text: str, index: int) -> int:
    """Return the index after any whitespace and comments that begin at this one."""
    blanks = _BLANKS.match(text, index)
    return blanks.end() if blanks else index


def _end_of_graph(text: str, begin: int) -> int:
    """Return the index at which the next DOT graph begins after the one at ``begin``, or else len(text).

    Graphviz reads one graph and ignores the rest, so the shortest text that it accepts is that graph.
    """
    after_braces = (_skip_blanks(text, brace.end()) for brace in re.compile("}").finditer(text, begin))
    candidates = (index for index in after_braces if _MAYBE_A_GRAPH.match(text, index))
    first = None
    for end in islice(candidates, _MAX_FALSE_STARTS):
        if _parse(text[begin:end])[0] is not None:
            return end
        first = first or end
    # A bad graph ends at the first candidate, so that the graphs after it are still read.
    return first if first and _parse(text[begin:])[0] is None else len(text)


def _read_graph(text: str, name: str, line: int) -> Instance:
    """Parse the DOT text of one graph, which begins at this line of the file, into an Instance."""
    graph, messages = _parse(text)
    if graph is None or messages:
        place = re.search(r" in line (\d+)", messages)
        cause = re.sub(r"^\w+: | in line \d+(?: of input)?", "", messages.strip().partition("\n")[0])
        raise InputError(
            f"{name}:{line + (int(place[1]) - 1 if place else 0)}: not DOT: {cause or 'no graph'}"
        )
    where = f"{name}:{line}"
    try:
        names = list(map(str, graph.nodes()))
    except TypeError:  # pygraphviz fails on some names that start with %.
        names = ["%"]
    if any(node.startswith("%") for node in names):
        raise InputError(f"{where}: Graphviz takes a name that starts with % for one of its own; rename it")
    if not any(_BLANKS.fullmatch(text, brace.end()) for brace in re.finditer("}", text)):
        last_line = line + text.count("\n")
        raise InputError(f"{name}:{last_line}: not DOT: there is more after the graph's end")
    validate_letter_case(dict.fromkeys(names, where))

    points = {}
    for node in graph.nodes():
        if "invis" in (node.attr.get("style") or ""):
            raise InputError(
                f"{where}: {excerpt(node)} is invisible, so may be no vertex; remove it or its style"
            )
        x, _, y = (node.attr.get("pos") or "").rstrip("!").partition(",")
        points[vertex_from_name(str(node))] = parse_point(x, y)
    links = [_read_edge(edge, graph.is_directed(), where) for edge in graph.edges()]
    return build_instance(points, links, Origin(where, text=text + "\n"), points=points)


def _read_edge(edge: Any, is_directed: bool, where: str) -> Link:
    """Return an edge with the direction in which Graphviz draws it."""
    source, target = str(edge[0]), str(edge[1])
    attributes = edge.attr
    for attribute, pattern in _HIDING_ATTRIBUTES.items():
        if re.fullmatch(pattern, attributes.get(attribute) or "", re.IGNORECASE):
            raise InputError(
                f"{where}: the edge from {excerpt(source)} to {excerpt(target)} is not drawn between them, "
                f"so may be no move; remove the edge, or its {attribute}={excerpt(attributes[attribute])}"
            )
    direction = attributes.get("dir") or ("forward" if is_directed else "none")
    if direction not in _ARROWS:
        raise InputError(f"{where}: dir={direction} must be forward, back, both or none")
    at_source, at_target = _ARROWS[direction]
    at_source &= attributes.get("arrowtail") != "none"
    at_target &= attributes.get("arrowhead") != "none"
    return vertex_from_name(source), vertex_from_name(target), from_arrowheads(at_source, at_target)


def _parse(text: str) -> tuple[Any, str]:
    """Return the first graph in the text, or None, and whatever Graphviz wrote to standard error."""
    import pygraphviz

    # Graphviz reports syntax errors only on standard error, so that is redirected to a file. It would also
    # take a no-break space or a byte order mark for part of a name, so those become spaces.
    graph, saved_stderr = pygraphviz.AGraph(), os.dup(2)
    with TemporaryFile() as messages:
        os.dup2(messages.fileno(), 2)
        try:
            graph.from_string(re.sub("[\xa0\ufeff]", " ", text))
        except pygraphviz.DotError:
            graph = None
        finally:
            os.dup2(saved_stderr, 2)
            os.close(saved_stderr)
        messages.seek(0)
        return graph, messages.read().decode(errors="replace")
