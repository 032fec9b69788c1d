"""DIMACS: `p edge n m`, then `e u v` for an undirected edge or `a u v` for an arc. Vertices count from 1.

In the PACE challenges' files, `p tw n m` is followed by bare pairs, which are undirected.
"""

import io
import re
from collections.abc import Iterator

from chase.errors import InputError, Outcome, capture, excerpt
from chase.formats.building import Link, build_instance, validate_edge_count
from chase.instance import Instance, Origin, validate_graph_size

_PROBLEM_LINE = re.compile(r"p\s+(?!cnf)([a-z]+)\s+([0-9]{1,12})\s+([0-9]{1,12})", re.IGNORECASE)
_EDGE_LINE = re.compile(r"(?:([ea])\s+)?([0-9]{1,12})\s+([0-9]{1,12})(?:\s+[-+.e0-9]+)*", re.IGNORECASE)
_IGNORED_LINE = re.compile(r"\s*(?:[cC#%]|n\s|$)")  # a comment, a vertex's weight, or a blank line
_UNDIRECTED_PROBLEMS = ("edge", "edges", "col", "clq", "tw", "td", "tdp", "tww", "ds", "cep")
_SAYS_DIRECTED = re.compile(r"^[cC#%]\s+(?:directed|digraph)\b", re.IGNORECASE | re.MULTILINE)


def read(text: str, name: str) -> Iterator[Outcome[Instance]]:
    """Yield the one graph of a DIMACS file."""
    yield capture(_read_graph, text, name)


def _read_graph(text: str, name: str) -> Instance:
    """Parse DIMACS text into an Instance, and check the number of edges against its `p` line."""
    lines = (
        (f"{name}:{number}", line.strip())
        for number, line in enumerate(io.StringIO(text), 1)
        if not _IGNORED_LINE.match(line)
    )
    top, heading = next(lines, ("", ""))
    if not top:
        raise InputError(f"{name}:1: the input is empty")
    problem = _PROBLEM_LINE.fullmatch(heading)
    if not problem:
        raise InputError(f"{top}: expected the line `p edge VERTICES EDGES`, but found {excerpt(heading)}")
    size, promised = int(problem[2]), int(problem[3])
    validate_graph_size(size, promised, top)
    validate_edge_count(r"^[ea0-9]", text, top)

    links = [_read_edge(line, size, where) for where, line in lines]
    undirected = [frozenset(link[:2]) for link in links if link[2] == "both"]
    if undirected and (problem[1].lower() not in _UNDIRECTED_PROBLEMS or _SAYS_DIRECTED.search(text)):
        raise InputError(
            f"{top}: this line or a comment may mean a directed graph, but the edges are written as "
            "undirected; start each with `a` if they are directed, and otherwise keep only `p edge` here"
        )
    # Published files may list an edge both ways, and then count it once or twice.
    repeats = len(undirected) - len(set(undirected))
    if promised not in (len(links), len(links) - repeats):
        cause = (
            "edges are missing; is the file cut short?" if promised > len(links) else "there are too many."
        )
        raise InputError(
            f"{top}: this line promises {promised:,} edges, but {len(links):,} follow, so {cause} "
            f"If those are all the edges, write {len(links)} there"
        )
    return build_instance(range(1, size + 1), links, Origin(top, text=text))


def _read_edge(line: str, size: int, where: str) -> Link:
    """Parse a line such as `e 1 2` into the ends and direction of an edge. `size` counts the vertices."""
    edge = _EDGE_LINE.fullmatch(line)
    if not edge:
        raise InputError(f"{where}: expected an edge such as `e 1 2`, but found {excerpt(line)}")
    source, target = int(edge[2]), int(edge[3])
    for end in (source, target):
        if not 1 <= end <= size:
            hint = "; the file looks 0-based, but this format counts from 1" if end == 0 else ""
            raise InputError(f"{where}: vertex {end} is out of range 1..{size}{hint}")
    return source, target, "forward" if edge[1] in ("a", "A") else "both"
