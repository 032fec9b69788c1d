"""nauty's graph6, sparse6 and digraph6, a graph a line. Vertices count from 0."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from typing import Any

from chase.errors import Attempt, InputError, LimitError, attempt, excerpt
from chase.formats import tables
from chase.instance import Instance, Origin, check_size

_LARGEST_WRITTEN = 10_000  # vertices; the text grows with their square
_BITS = {63 + value: f"{value:06b}" for value in range(64)}
_HEADER = re.compile(r">>(?:graph6|sparse6|digraph6)<<")
# Each character holds six bits, offset by 63. The size takes one, three or six of them.
_GRAPH = re.compile(
    r"(?P<kind>[:&]?)(?:~~(?P<huge>[?-~]{6})|~(?P<large>[?-~]{3})|(?P<small>[?-}]))(?P<data>[?-~]*)"
)


def read(stream: Iterable[str], name: str) -> Iterator[Attempt[Instance]]:
    """No line is no case, as a filter may let none through."""
    for number, line in enumerate(stream, 1):
        if text := _HEADER.sub("", line).strip():
            yield attempt(_read_graph, text, f"{name}:{number}")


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
        ones = sum(parts["data"].count(c) * (ord(c) - 63).bit_count() for c in set(parts["data"]))
        check_size(size, ones if parts["kind"] else 2 * ones, where)

    # networkx has no digraph6, and would take longer over a small graph than clingo does.
    if parts["kind"] == "&":  # the adjacency matrix, row by row
        edges = [divmod(one, size) for one in _ones(parts["data"], size * size)]
    else:
        if parts["kind"] == ":":
            import networkx

            check_size(size, 2 * (6 * len(parts["data"]) // (size.bit_length() + 1) - size), where)
            decode: Any = networkx.from_sparse6_bytes  # Its stub asks for a str.
            edges = list(decode(text.encode()).edges())
        else:
            edges = sorted(map(_pair_at, _ones(parts["data"], size * (size - 1) // 2)))
        edges += [(target, source) for source, target in edges if source != target]
    return Instance(range(size), edges, origin=Origin(where, text=text + "\n"))


def _bits(characters: str) -> str:
    return characters.translate(_BITS)


def _ones(characters: str, length: int) -> list[int]:
    return [one.start() for one in re.finditer("1", _bits(characters)[:length])]


def _pair_at(index: int) -> tuple[int, int]:
    """graph6 lists the matrix above its diagonal, column by column."""
    column = (1 + isqrt(1 + 8 * index)) // 2
    return index - column * (column - 1) // 2, column


def write(instances: Sequence[Instance], as_digraphs: bool = False) -> str:
    """graph6 where every edge goes both ways and none is a loop, and otherwise digraph6."""
    return "".join(_write_graph(case, as_digraphs) for case in instances)


def _write_graph(case: Instance, as_digraph: bool) -> str:
    if (size := len(case.nodes)) > _LARGEST_WRITTEN:
        raise LimitError(
            f"{case.origin.where}: {size:,} vertices is past the limit of {_LARGEST_WRITTEN:,} for graph6"
        )
    tables.warn_of_losses(case, "graph6")
    numbers = tables.numbering(case, first=0)
    edges = {(numbers[source], numbers[target]) for source, target in case.edges}
    if not as_digraph and all(a != b and (b, a) in edges for a, b in edges):
        kind, length, ones = "", size * (size - 1) // 2, [b * (b - 1) // 2 + a for a, b in edges if a < b]
    else:
        kind, length, ones = "&", size * size, [a * size + b for a, b in edges]
    data = bytearray([63]) * -(-length // 6)
    for one in ones:
        data[one // 6] += 32 >> one % 6
    heading = [size] if size < 63 else [63, size >> 12, size >> 6 & 63, size & 63]
    return kind + "".join(chr(63 + digit) for digit in heading) + data.decode() + "\n"
