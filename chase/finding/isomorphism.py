"""One graph of each isomorphism class. Symmetry breaking alone leaves some renamings."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import networkx

from chase.instance import Instance


class Classes:
    """A renaming must keep the starts, and each of the ``fixed`` vertices."""

    def __init__(self, fixed: Collection[int]) -> None:
        self._fixed = fixed
        self._seen = defaultdict[object, list[Any]](list)

    def is_new(self, case: Instance) -> bool:
        graph: Any = networkx.DiGraph(case.edges)
        graph.add_nodes_from(case.nodes)
        colours = {v: hash((v in self._fixed and (v,), v == case.bob, v == case.alice)) for v in case.nodes}
        roles = dict(colours)
        # Most graphs differ in what lies near their vertices, which spares the exact test.
        for _ in range(3):
            colours = {
                v: hash(
                    (
                        colours[v],
                        *(tuple(sorted(colours[w] for w in way[v])) for way in (graph.succ, graph.pred)),
                    )
                )
                for v in case.nodes
            }
        networkx.set_node_attributes(graph, {v: (roles[v], colours[v]) for v in case.nodes}, "kind")
        alike = self._seen[tuple(sorted(colours.values()))]
        if any(networkx.is_isomorphic(graph, other, node_match=lambda a, b: a == b) for other in alike):
            return False
        alike.append(graph)
        return True
