"""A stream of JSON values, cut into the text of each."""

import re
from collections.abc import Iterable, Iterator

from chase.errors import LimitError
from chase.formats import tables
from chase.text import MAX_TEXT, check_length

_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*"|[\[\]{}]')
_NEW_GRAPH = re.compile(r"\[\[|\{|graph\s*=")


def values(stream: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """The text of each value, with its line. Only brackets are counted, so a pipe is read as it comes."""
    held: list[str] = []
    first = depth = length = edges = 0
    last = ""
    for number, line in enumerate(stream, 1):
        if depth and last not in ",:[{" and _NEW_GRAPH.match(line):  # the value before was never closed
            yield first, "".join(held)
            held, depth = [], 0
        begin = 0
        if not held:
            first, length, edges = number, 0, 0
        # Node-link data names a source for each edge. Other shapes have a list for each pair or vertex.
        length, edges = length + len(line), edges + (line.count('"source"') or line.count("]"))
        if length > MAX_TEXT or edges > tables.MAX_EDGES + 1:
            check_length(length, f"{name}:{first}")
            raise LimitError(f"{name}:{first}: there are more edges than the limit of {tables.MAX_EDGES:,}")
        for mark in _BRACKET.finditer(line):
            depth += (mark[0] in "[{") - (mark[0] in "]}")
            if depth > tables.MAX_NESTING:
                tables.check_nesting(depth, name, number)
            if depth <= 0 and mark[0] in "]}":
                if depth < 0 or not re.match(r"\s*(?:$|[;\[{]|graph)", line[mark.end() :]):
                    depth = 0
                    break  # what follows belongs to this value, and spoils it
                yield first, "".join(held) + line[begin : mark.end()]
                held, first, begin = [], number, mark.end()
        rest, last = line[begin:], line.rstrip()[-1:] or last
        if held or rest.strip(" \t\n;"):
            held.append(rest)
            if not depth and last != "=":
                yield first, "".join(held)
                held = []
    if held:
        yield first, "".join(held)
