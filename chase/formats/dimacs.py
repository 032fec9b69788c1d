"""DIMACS: `p edge n m`, then `e u v` for an undirected edge or `a u v` for an arc. Vertices count from 1."""

import re
from collections.abc import Iterator

from chase.errors import Attempt, InputError, attempt, excerpt, warn
from chase.formats import tables
from chase.instance import Edge, Instance, Origin, both_ways, check_size

_PROBLEM = re.compile(r"p\s+(?!cnf)[a-z]+\s+([0-9]{1,12})\s+([0-9]{1,12})", re.IGNORECASE)
_EDGE = re.compile(r"([ea])\s+([0-9]{1,12})\s+([0-9]{1,12})(?:\s+[-+.e0-9]+)*", re.IGNORECASE)


def read(text: str, name: str) -> Iterator[Attempt[Instance]]:
    yield attempt(_read_graph, text, name)


def _read_graph(text: str, name: str) -> Instance:
    lines = [(f"{name}:{number}", line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    # c is a comment, and n a vertex's weight.
    lines = [(where, line) for where, line in lines if line and not re.match(r"[cC#%]|n\s", line)]
    if not lines:
        raise InputError(f"{name}:1: the input is empty")
    (first, heading), *rest = lines
    if not (problem := _PROBLEM.fullmatch(heading)):
        raise InputError(f"{first}: expected the line `p edge VERTICES EDGES`, but found {excerpt(heading)}")
    size, count = int(problem[1]), int(problem[2])
    check_size(size, count, first)
    links: dict[str, list[Edge]] = {"e": [], "a": []}
    for where, line in rest:
        if not (edge := _EDGE.fullmatch(line)):
            raise InputError(f"{where}: expected an edge such as `e 1 2`, but found {excerpt(line)}")
        for end in map(int, edge.group(2, 3)):
            if not 1 <= end <= size:
                hint = "; the file looks 0-based, but this format counts from 1" * (end == 0)
                raise InputError(f"{where}: vertex {end} is out of range 1..{size}{hint}")
        links[edge[1].lower()].append((int(edge[2]), int(edge[3])))
    # Published files count an edge once or twice, and list it once or twice.
    if count not in (len(rest), 2 * len(rest), len(rest) / 2):
        mismatch = f"{first}: this line promises {count:,} edges, but {len(rest):,} follow"
        if count > len(rest):
            raise InputError(f"{mismatch}; is the file cut short?")
        warn(f"{mismatch}; all of them are read")
    return tables.graph_of(range(1, size + 1), both_ways(links["e"]) + links["a"], Origin(first, text=text))
