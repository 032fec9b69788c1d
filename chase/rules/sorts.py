"""Sorts: the classes of terms that can meet, merged as rules bring them together."""

from dataclasses import dataclass, field
from typing import Literal

from chase.errors import Location

Shape = tuple[str, int]  # a function's name and arity, or a plain name and 0
Mark = Literal["computed", "ordered", "pair"]


@dataclass(eq=False)
class Sort:
    numbers: set[int] = field(default_factory=set)
    marks: dict[Mark, Location] = field(default_factory=dict)  # what is done with its terms, and where first
    parts: dict[Shape, list["Sort"]] = field(default_factory=dict)
    merged_into: "Sort | None" = None

    def root(self) -> "Sort":
        sort = self
        while sort.merged_into:
            sort = sort.merged_into
        return sort

    def merge(self, other: "Sort") -> None:
        one, other = self.root(), other.root()
        if one is not other:
            other.merged_into = one
            one.numbers |= other.numbers
            one.marks = other.marks | one.marks
            pairs = [
                pair
                for shape, parts in other.parts.items()
                for pair in zip(one.parts.setdefault(shape, parts), parts, strict=True)
            ]
            for ours, theirs in pairs:
                ours.merge(theirs)

    def within(self) -> set["Sort"]:
        """Itself, and the sorts of its terms' parts at any depth."""
        found, unseen = set[Sort](), [self]
        while unseen:
            if (sort := unseen.pop().root()) not in found:
                found.add(sort)
                unseen += [part for parts in sort.parts.values() for part in parts]
        return found
