"""A union-find structure over sorts of terms, for symmetry.py."""

from dataclasses import dataclass, field
from typing import Literal

from chase.errors import Location

Shape = tuple[str, int]  # a function's name and arity, or a plain name and 0
# What a rule does with a term: arithmetic, a comparison by size, or taking it for a pair such as a team.
Mark = Literal["computed", "ordered", "pair"]


@dataclass(eq=False)
class Sort:
    """A set of terms that can meet in one variable, argument or comparison: an inferred type."""

    numbers: set[int] = field(default_factory=set)  # those among its terms that the rules spell out
    marks: dict[Mark, Location] = field(default_factory=dict)  # what is done with its terms, and where first
    parts: dict[Shape, list["Sort"]] = field(default_factory=dict)  # the sorts of each function's arguments
    merged_into: "Sort | None" = None  # the parent in the union-find structure

    def root(self) -> "Sort":
        """Return this sort's representative in the union-find structure, which holds the merged data."""
        sort = self
        while sort.merged_into:
            sort = sort.merged_into
        return sort

    def merge(self, other: "Sort") -> None:
        """Unify two sorts (inferred types), and the argument sorts of each function that both have."""
        kept, absorbed = self.root(), other.root()
        if kept is absorbed:
            return
        absorbed.merged_into = kept
        kept.numbers |= absorbed.numbers
        kept.marks = absorbed.marks | kept.marks
        pairs: list[tuple[Sort, Sort]] = []
        for shape, parts in absorbed.parts.items():
            pairs += zip(kept.parts.setdefault(shape, parts), parts, strict=True)
        for ours, theirs in pairs:
            ours.merge(theirs)

    def nested_sorts(self) -> set["Sort"]:
        """Return this sort (inferred type) and the sorts of its terms' arguments, at any depth."""
        reached: set[Sort] = set()
        waiting = [self]
        while waiting:
            sort = waiting.pop().root()
            if sort not in reached:
                reached.add(sort)
                waiting += [part for parts in sort.parts.values() for part in parts]
        return reached
