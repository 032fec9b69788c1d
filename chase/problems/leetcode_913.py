"""LeetCode 913, Cat and Mouse: the mouse runs from 1 for the hole at 0, and the cat begins on 2."""

import json
from collections.abc import Iterable, Iterator, Sequence

import chase

HOLE, MOUSE, CAT = 0, 1, 2


def read(lines: Iterable[str], name: str) -> Iterator[chase.Instance | chase.InputError]:
    """Yield a case, or else an InputError, for each line of adjacency lists, such as `graph = [[1],[0]]`.

    The `graph =` is optional.
    """
    for number, line in enumerate(lines, 1):
        if text := line.rpartition("=")[2].strip():
            try:
                lists = json.loads(text)
                edges = [(vertex, target) for vertex, row in enumerate(lists) for target in row]
                if not all(type(target) is int for _, target in edges):
                    raise TypeError
                yield chase.Instance(
                    range(len(lists)), edges, MOUSE, CAT, origin=chase.Origin(f"{name}:{number}")
                )
            except chase.InputError as error:
                yield error
            except (TypeError, ValueError, RecursionError):
                yield chase.InputError(
                    f"{name}:{number}: expected a graph on one line, such as [[1],[0,2],[1]]"
                )


def write(cases: Sequence[chase.Instance]) -> str:
    """Return a line of adjacency lists for each case."""
    lines = []
    for case in cases:
        lists: dict[object, list[object]] = {vertex: [] for vertex in range(len(case.nodes))}
        for source, target in case.edges:
            lists[source].append(target)
        lines.append(json.dumps(list(lists.values()), separators=(",", ":")) + "\n")
    return "".join(lines)


def broken(case: chase.Instance) -> Iterator[str]:
    """Yield a sentence for each of the statement's further constraints that the case breaks."""
    if isolated := set(case.nodes).difference(source for source, _ in case.edges):
        yield f"vertex {min(isolated, key=str)} has no neighbour, but the problem promises one"
    if all(target == HOLE for source, target in case.edges if source == CAT):
        yield "the cat cannot move, but the problem promises that it can"


PROBLEM = chase.Problem(
    read=read,
    write=write,
    answers={"bob": "1", "alice": "2", "draw": "0"},
    method="catMouseGame",
    variants=["cat-and-mouse"],
    players=("the mouse", "the cat"),
    goal="the hole",
    vertices=(3, 50),
    edges=(2, 50 * 49 // 2),
    first_vertex=0,
    undirected=True,
    starts=(MOUSE, CAT),
    broken=broken,
    # 2n plies is a common cap. The cat needs just that many on the first graph, and more on the second.
    deepest=[
        "[[3],[3,5,6],[3,7],[0,1,2,4],[3,5,7],[1,4,6],[1,5,7],[2,4,6]]",
        "[[3],[2,4,5,6],[1,4,7],[0,5,6,7,8],[1,2,5,8],[1,3,4,6],[1,3,5],[2,3,8],[3,4,7]]",
    ],
)
