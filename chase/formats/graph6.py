"""nauty's graph6, sparse6 and digraph6, a graph a line. Vertices count from 0."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, isqrt
from typing import Any

from chase.errors import InputError, LimitError, Outcome, capture, excerpt
from chase.formats import tables
from chase.instance import Instance, Origin, is_symmetric, validate_graph_size

_MAX_WRITTEN_VERTICES = 10_000  # The text grows with the square of this.
_BITS = {63 + value: f"{value:06b}" for value in range(64)}
_HEADER = re.compile(r">>(?:graph6|sparse6|digraph6)<<")
# Each character holds six bits, offset by 63. The size takes one, three or six of them.
_GRAPH = re.compile(
    r"(?P<kind>[:&]?)(?:~~(?P<huge>[?-~]{6})|~(?P<large>[?-~]{3})|(?P<small>[?-}]))(?P<data>[?-~]*)"
)


def read(stream: Iterable[str], name: str) -> Iterator[Outcome[Instance]]:
    """Yield a case for each line. An empty input is no error, as a filter may let no graph through."""
    for number, line in enumerate(stream, 1):
        if text := _HEADER.sub("", line).strip():
            yield capture(_read_graph, text, f"{name}:{number}")


def _read_graph(text: str, where: str) -> Instance:
    """Decode one line of graph6, sparse6 or digraph6 into an Instance."""
    if text.startswith(";"):
        raise InputError(f"{where}: incremental sparse6 is not supported; expand it with nauty's copyg -s")
    parts = _GRAPH.fullmatch(text)
    if not parts:
        raise InputError(
            f"{where}: {excerpt(text)} is not graph6, sparse6 or digraph6, which use only ? to ~"
        )
    size = int(_bits(parts["huge"] or parts["large"] or parts["small"]), 2)
    validate_graph_size(size, 0, where)
    if parts["kind"] == ":":
        edges = _sparse6_edges(text, parts["data"], size, where)
    else:
        edges = _matrix_edges(parts["data"], size, parts["kind"] == "&", where)
    if parts["kind"] != "&":
        edges += [(target, source) for source, target in edges if source != target]
    return Instance(range(size), edges, origin=Origin(where, text=text + "\n"))


def _sparse6_edges(text: str, data: str, size: int, where: str) -> list[tuple[int, int]]:
    """Return each edge of a sparse6 line once. `data` is the part of the line after the size."""
    import networkx

    # The length of the data gives a lower bound on the edges, so a huge graph is refused before decoding.
    validate_graph_size(size, 2 * (6 * len(data) // (size.bit_length() + 1) - size), where)
    decode: Any = networkx.from_sparse6_bytes  # Its stub asks for a str.
    return list(decode(text.encode()).edges())


def _matrix_edges(data: str, size: int, is_directed: bool, where: str) -> list[tuple[int, int]]:
    """Return the edges in the data of a digraph6 line, or each edge once for a graph6 line.

    networkx has no digraph6, and importing it would take longer than solving a small graph.
    """
    bit_count = size * size if is_directed else size * (size - 1) // 2
    expected = ceil(bit_count / 6)
    if len(data) != expected:
        raise InputError(
            f"{where}: a graph on {size} vertices takes {expected} characters after its size, "
            f"not {len(data)}; is the line cut short, or joined to another?"
        )
    set_bits = sum(data.count(character) * (ord(character) - 63).bit_count() for character in set(data))
    validate_graph_size(size, set_bits if is_directed else 2 * set_bits, where)
    indices = [one.start() for one in re.finditer("1", _bits(data)[:bit_count])]
    if is_directed:  # digraph6 lists the whole matrix, row by row.
        return [divmod(index, size) for index in indices]
    return sorted(map(_pair_at, indices))


def _bits(characters: str) -> str:
    """Return the six bits of each character, as a string of 0 and 1."""
    return characters.translate(_BITS)


def _pair_at(index: int) -> tuple[int, int]:
    """Return the row and column of a bit. graph6 lists the matrix above its diagonal, column by column."""
    column = (1 + isqrt(1 + 8 * index)) // 2
    return index - column * (column - 1) // 2, column


def write(instances: Sequence[Instance], as_digraphs: bool = False) -> str:
    """Return a line for each case: graph6 if it is undirected and has no loop, and otherwise digraph6."""
    return "".join(_write_graph(case, as_digraphs) for case in instances)


def _write_graph(case: Instance, as_digraph: bool) -> str:
    """Encode one case as a line of graph6, or of digraph6 if it is asked for or needed."""
    size = len(case.nodes)
    if size > _MAX_WRITTEN_VERTICES:
        raise LimitError(
            f"{case.origin.where}: {size:,} vertices is past the limit "
            f"of {_MAX_WRITTEN_VERTICES:,} for graph6"
        )
    tables.warn_of_losses(case, "graph6")
    numbers = tables.numbering(case, first=0)
    edges = {(numbers[source], numbers[target]) for source, target in case.edges}
    if not as_digraph and is_symmetric(edges) and all(source != target for source, target in edges):
        prefix, bit_count = "", size * (size - 1) // 2
        indices = [column * (column - 1) // 2 + row for row, column in edges if row < column]
    else:
        prefix, bit_count = "&", size * size
        indices = [row * size + column for row, column in edges]
    data = bytearray([63]) * ceil(bit_count / 6)
    for index in indices:
        data[index // 6] += 32 >> index % 6
    size_digits = [size] if size < 63 else [63, size >> 12, size >> 6 & 63, size & 63]
    return prefix + "".join(chr(63 + digit) for digit in size_digits) + data.decode() + "\n"
