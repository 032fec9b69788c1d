"""nauty's graph6, sparse6 and digraph6, a graph a line. Vertices count from 0."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from chase.errors import Attempt, InputError, LimitError, attempt, excerpt
from chase.formats import tables
from chase.instance import Instance, Origin, check_size

_LARGEST_WRITTEN = 10_000  # vertices; the text grows with their square
_HEADER = re.compile(r">>(?:graph6|sparse6|digraph6)<<")
# Each character holds six bits, offset by 63. The size takes one, three or six of them.
_GRAPH = re.compile(
    r"(?P<kind>[:&]?)(?:~~(?P<huge>[?-~]{6})|~(?P<large>[?-~]{3})|(?P<small>[?-}]))(?P<data>[?-~]*)"
)


def read(stream: Iterable[str], name: str) -> Iterator[Attempt[Instance]]:
    is_empty = True
    for number, line in enumerate(stream, 1):
        if text := _HEADER.sub("", line).strip():
            is_empty = False
            yield attempt(_read_graph, text, f"{name}:{number}")
    if is_empty:
        raise InputError(f"{name}:1: the input is empty")


def _read_graph(text: str, where: str) -> Instance:
    if text.startswith(";"):
        raise InputError(f"{where}: incremental sparse6 is not supported; expand it with nauty's copyg -s")
    parts = _GRAPH.fullmatch(text)
    if not parts:
        raise InputError(
            f"{where}: {excerpt(text)} is not graph6, sparse6 or digraph6, which use only ? to ~"
        )
    size = int(_bits(parts["huge"] or parts["large"] or parts["small"]), 2)
    check_size(size, 0, where)
    if parts["kind"] != ":":
        expected = -(-(size * size if parts["kind"] else size * (size - 1) // 2) // 6)
        if len(parts["data"]) != expected:
            raise InputError(
                f"{where}: a graph on {size} vertices takes {expected} characters after its size, "
                f"not {len(parts['data'])}; is the line cut short, or joined to another?"
            )
        check_size(size, sum((ord(character) - 63).bit_count() for character in parts["data"]), where)

    if parts["kind"] == "&":
        # networkx has no digraph6. It is the adjacency matrix, row by row.
        edges = [divmod(one.start(), size) for one in re.finditer("1", _bits(parts["data"])[: size * size])]
    else:
        import networkx

        decode: Any = networkx.from_sparse6_bytes if parts["kind"] else networkx.from_graph6_bytes
        edges = list(decode(text.encode()).edges())
        edges += [(target, source) for source, target in edges if source != target]
    return Instance(range(size), edges, origin=Origin(where, text=text + "\n"))


def _bits(characters: str) -> str:
    return "".join(f"{ord(character) - 63:06b}" for character in characters)


def write(instances: Sequence[Instance]) -> str:
    """graph6 where every edge goes both ways and none is a loop, and otherwise digraph6."""
    return "".join(map(_write_graph, instances))


def _write_graph(case: Instance) -> str:
    if (size := len(case.nodes)) > _LARGEST_WRITTEN:
        raise LimitError(
            f"{case.origin.where}: {size:,} vertices is past the limit of {_LARGEST_WRITTEN:,} for graph6"
        )
    tables.warn_of_losses(case, "graph6")
    numbers = tables.numbering(case, first=0)
    edges = {(numbers[source], numbers[target]) for source, target in case.edges}
    if all(a != b and (b, a) in edges for a, b in edges):
        kind, length, ones = "", size * (size - 1) // 2, [b * (b - 1) // 2 + a for a, b in edges if a < b]
    else:
        kind, length, ones = "&", size * size, [a * size + b for a, b in edges]
    data = bytearray([63]) * -(-length // 6)
    for one in ones:
        data[one // 6] += 32 >> one % 6
    heading = [size] if size < 63 else [63, size >> 12, size >> 6 & 63, size & 63]
    return kind + "".join(chr(63 + digit) for digit in heading) + data.decode() + "\n"
