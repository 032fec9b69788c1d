"""What a search needs of the cases that it tries. An item is whatever one input is made from."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from chase.crosscheck.cases.trials import Trial

Item = TypeVar("Item")


class Size(NamedTuple):
    """In the problem's own terms, as far as they are known."""

    n: int | None = None
    m: int | None = None

    def __str__(self) -> str:
        known = [f"{name} = {value}" for name, value in self._asdict().items() if value is not None]
        return ", ".join(known) or "one input"


@dataclass(frozen=True)
class Test(Generic[Item]):
    """One run of a solver. Its trials are what the problem's read makes of its text."""

    text: str
    trials: list[Trial]
    items: list[Item]
    owners: Sequence[int]  # the item behind each trial
    load: float  # its work, in cases of the problem's largest size


class Editor(Protocol[Item]):
    """One item of a failing test, which a source tries to make smaller."""

    @property
    def item(self) -> Item: ...

    def has_budget(self) -> bool: ...

    def offer(self, smaller: Item, variations: Callable[[], list[Item]] | None = None) -> bool:
        """True if the test still fails with it, and then it is kept. If given, variations may stand in."""


class Source(Protocol[Item]):
    has_given_deepest: bool  # whether the batches so far hold the longest games that are known

    @property
    def skipped(self) -> int:
        """The cases that were too costly under these rules."""

    def batches(self) -> Iterator[list[Item]]:
        """Until time is up. The seed alone decides them, and they start small."""

    def tests(self, items: Sequence[Item], solved: bool = True) -> list[Test[Item]]:
        """As few as the problem's text allows. Unless ``solved``, the answers may be placeholders."""

    def size(self, item: Item) -> Size: ...

    def cost(self, item: Item) -> int:
        """Larger for a case that takes more solving."""

    def identity(self, item: Item) -> Hashable: ...

    def shrink(self, editor: Editor[Item]) -> None: ...

    def unreached(self, largest: Size) -> list[str]:
        """The problem's limits that lie beyond this size."""

    @property
    def families(self) -> Sequence[str]:
        """Those that a long enough search would reach."""


def drop_runs(total: Callable[[], int], drop: Callable[[range], object], goes_on: Callable[[], bool]) -> None:
    """Try to drop everything, then each half, each quarter and so on, from the back."""
    length = total()
    while length:
        end = total()
        while end > 0 and goes_on():
            drop(range(max(0, end - length), end))
            end = min(end - length, total())
        length //= 2


def without(items: Sequence[Item], run: range) -> list[Item]:
    return [*items[: run.start], *items[run.stop :]]
