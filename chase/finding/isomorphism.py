"""Keep one graph of each isomorphism class. Symmetry breaking alone lets some renamings through."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import networkx

from chase.instance import Instance

_REFINEMENT_ROUNDS = 3


class IsomorphismClasses:
    """The classes seen so far, under the renamings that keep the starts and each ``fixed`` vertex."""

    def __init__(self, fixed: Collection[int]) -> None:
        self._fixed = fixed
        self._graphs_by_colours: defaultdict[tuple[int, ...], list[Any]] = defaultdict(list)

    def add(self, case: Instance) -> bool:
        """Remember the case, and return whether it is new up to renaming vertices.

        The starts and the fixed vertices must match too.
        """
        graph: Any = networkx.DiGraph(case.edges)
        graph.add_nodes_from(case.nodes)
        roles = {
            vertex: (str(vertex) if vertex in self._fixed else "", vertex == case.bob, vertex == case.alice)
            for vertex in case.nodes
        }
        # Most graphs already differ in their colours, which saves the exact test.
        colours = {vertex: hash(role) for vertex, role in roles.items()}
        for _ in range(_REFINEMENT_ROUNDS):
            colours = _refine_colours(colours, graph)
        labels = {vertex: (roles[vertex], colours[vertex]) for vertex in case.nodes}
        networkx.set_node_attributes(graph, labels, "label")

        similar = self._graphs_by_colours[tuple(sorted(colours.values()))]
        if any(networkx.is_isomorphic(graph, other, node_match=lambda a, b: a == b) for other in similar):
            return False
        similar.append(graph)
        return True


def _refine_colours(colours: dict[Any, int], graph: Any) -> dict[Any, int]:
    """Do one round of colour refinement: hash each vertex's colour with those of its neighbours."""
    refined = {}
    for vertex, colour in colours.items():
        successors = tuple(sorted(colours[other] for other in graph.succ[vertex]))
        predecessors = tuple(sorted(colours[other] for other in graph.pred[vertex]))
        refined[vertex] = hash((colour, successors, predecessors))
    return refined
