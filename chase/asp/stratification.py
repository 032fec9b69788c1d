"""Tells whether ground rules have exactly one answer set for every choice that was made before them.

They do if they have no choice, disjunction or constraint, and no atom depends on itself through `not`.
"""

from collections.abc import Sequence

import clingo

from chase.errors import LimitError


class Stratification(clingo.Observer):
    """Records the ground rules from `begin` on, and stops the grounder if there are too many."""

    def __init__(self, most_rules: int) -> None:
        self._rules_left = most_rules
        self._is_watching = False
        self._is_normal = True  # whether every rule so far has exactly one atom in its head, and is no choice
        self._dependencies: set[tuple[int, int]] = set()  # a head, and a literal of its body

    def begin(self) -> None:
        """Start recording. The rules that were grounded before may have choices."""
        self._is_watching = True

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        """Record a rule that clingo has just grounded. Raise LimitError if there are too many."""
        if not self._is_watching:
            return
        self._rules_left -= 1
        if self._rules_left < 0:
            raise LimitError("there are too many ground rules", "too many rules")
        if choice or len(head) != 1:
            self._is_normal = False
        else:
            self._dependencies.update((head[0], literal) for literal in body)

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        self.rule(choice, head, [literal if weight >= 0 else -literal for literal, weight in body])

    def is_stratified(self) -> bool:
        """Return whether the recorded rules have no choice, disjunction, constraint or loop through `not`."""
        negations = [(head, -literal) for head, literal in self._dependencies if literal < 0]
        if not self._is_normal or not negations:
            return self._is_normal
        import networkx

        graph: networkx.DiGraph[int] = networkx.DiGraph()
        graph.add_edges_from((head, abs(literal)) for head, literal in self._dependencies)
        components = enumerate(networkx.strongly_connected_components(graph))
        component = {atom: number for number, atoms in components for atom in atoms}
        return all(component[head] != component[atom] for head, atom in negations)
