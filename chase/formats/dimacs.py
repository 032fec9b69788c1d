"""DIMACS: `p edge n m`, then `e u v` for an undirected edge or `a u v` for an arc. Vertices count from 1.

The PACE challenges' `p tw n m` is followed by bare pairs, which are undirected.
"""

import io
import re
from collections.abc import Iterator

from chase.errors import Attempt, InputError, attempt, excerpt
from chase.formats import tables
from chase.instance import Edge, Instance, Origin, both_ways, check_size

_PROBLEM = re.compile(r"p\s+(?!cnf)[a-z]+\s+([0-9]{1,12})\s+([0-9]{1,12})", re.IGNORECASE)
_EDGE = re.compile(r"(?:([ea])\s+)?([0-9]{1,12})\s+([0-9]{1,12})(?:\s+[-+.e0-9]+)*", re.IGNORECASE)


def read(text: str, name: str) -> Iterator[Attempt[Instance]]:
    yield attempt(_read_graph, text, name)


def _read_graph(text: str, name: str) -> Instance:
    # c is a comment, and n a vertex's weight.
    lines = (
        (f"{name}:{number}", line.strip())
        for number, line in enumerate(io.StringIO(text), 1)
        if not re.match(r"\s*(?:[cC#%]|n\s|$)", line)
    )
    first, heading = next(lines, ("", ""))
    if not first:
        raise InputError(f"{name}:1: the input is empty")
    if not (problem := _PROBLEM.fullmatch(heading)):
        raise InputError(f"{first}: expected the line `p edge VERTICES EDGES`, but found {excerpt(heading)}")
    size, count = int(problem[1]), int(problem[2])
    check_size(size, count, first)
    if text.count("\n") > tables.MAX_EDGES:
        tables.refuse_too_many(r"^[ea0-9]", text, first)
    links: dict[str, list[Edge]] = {"e": [], "a": []}
    for where, line in lines:
        if not (edge := _EDGE.fullmatch(line)):
            raise InputError(f"{where}: expected an edge such as `e 1 2`, but found {excerpt(line)}")
        for end in map(int, edge.group(2, 3)):
            if not 1 <= end <= size:
                hint = "; the file looks 0-based, but this format counts from 1" if end == 0 else ""
                raise InputError(f"{where}: vertex {end} is out of range 1..{size}{hint}")
        links[(edge[1] or "e").lower()].append((int(edge[2]), int(edge[3])))
    # Published files may list an edge both ways, and then count it once or twice.
    listed = len(links["e"]) + len(links["a"])
    if count not in (listed, len(set(map(frozenset, links["e"]))) + len(links["a"])):
        cause = "edges are missing; is the file cut short?" if count > listed else "there are too many."
        raise InputError(
            f"{first}: this line promises {count:,} edges, but {listed:,} follow, so {cause} "
            f"If those are all the edges, write {listed} there"
        )
    return tables.graph_of(range(1, size + 1), both_ways(links["e"]) + links["a"], Origin(first, text=text))
