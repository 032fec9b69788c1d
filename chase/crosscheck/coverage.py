"""What a search has tried."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from chase.crosscheck.families import FAMILIES
from chase.crosscheck.search import TINY
from chase.crosscheck.survey import Start, Trial
from chase.instance import Instance


@dataclass
class Coverage:
    seed: int | None  # None for the user's own cases
    cases: int = 0
    yes: int = 0
    fewest_vertices: int = 0
    most_vertices: int = 0
    most_edges: int = 0
    deepest: int | None = None  # plies
    families: list[str] = field(default_factory=list)
    skipped: int = 0  # graphs that were too costly under these rules
    seconds: float = 0

    def add(self, graph: Instance, family: str | None, starts: Iterable[Start | Trial]) -> None:
        self.fewest_vertices = min(self.fewest_vertices or len(graph.nodes), len(graph.nodes))
        self.most_vertices = max(self.most_vertices, len(graph.nodes))
        self.most_edges = max(self.most_edges, len(graph.edges))
        if family and family not in self.families:
            self.families.append(family)
        for start in starts:
            self.cases += 1
            self.yes += start.verdict == "Yes"
            if start.plies is not None:
                self.deepest = max(self.deepest or 0, start.plies)

    def __str__(self) -> str:
        share = round(100 * self.yes / max(self.cases, 1))
        lines = [
            f"{self.cases:,} case{'s' * (self.cases != 1)} in {self.seconds:.1f} s, "
            f"{share}% Yes and {100 - share}% No",
            f"n from {self.fewest_vertices} to {self.most_vertices}, m up to {self.most_edges:,}"
            + (f", the deepest game {self.deepest:,} plies" if self.deepest is not None else ""),
        ]
        if self.seed is not None:
            lines.append(f"seed {self.seed}; families: {', '.join(self.families)}")
            if missing := [family for family in (TINY, *FAMILIES) if family not in self.families]:
                lines.append(f"not reached in that time: {', '.join(missing)}")
        if self.skipped:
            lines.append(f"{self.skipped:,} large graphs were skipped, as too costly under these rules")
        return "\n".join(lines)


# For a progress bar: called with the coverage so far, and whether shrinking has begun.
Watcher = Callable[[Coverage, bool], None]
