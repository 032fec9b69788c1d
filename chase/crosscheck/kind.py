"""What cross-checking needs of a problem. Each kind owns its cases, limits, test sets and experiments."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from chase.crosscheck.budget import Budget
from chase.crosscheck.trials import Trial
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.session import Session

if TYPE_CHECKING:
    from chase.crosscheck.shrink import Editor
    from chase.crosscheck.solver.judge import Fault

Item = TypeVar("Item")  # what one input is made from: a trial, or a generator's text with its draws
SAMPLE = "sample"
SAMPLE_PURPOSE = "Small enough to follow by hand, and shows the form of the answers"
DEEP_PURPOSE = "Very long games, against a cap on rounds"
MOST_CASES = 100  # in a file of a test set
MOST_FILES = 4  # of a group, where each case is a file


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


class Group(NamedTuple):
    """The items of one file of a test set."""

    name: str
    purpose: str
    items: list[Any]


class ProblemKind(ABC, Generic[Item]):
    def __init__(self, session: Session, rules: Rules, budget: Budget) -> None:
        self.session, self.problem, self.rules, self.budget = session, session.problem, rules, budget
        self.has_given_deepest = False  # whether the batches so far hold the longest games that are known
        self.skipped = 0  # cases that were too costly under these rules
        self.families: Sequence[str] = ()  # those that a long enough search would reach

    @abstractmethod
    def require_fit(self) -> None:
        """Refuse rules that these cases cannot exercise, as a pass would mean nothing."""

    @abstractmethod
    def batches(self) -> Iterator[list[Item]]:
        """For a solver, until time is up. The seed alone decides them, and they start small."""

    def samples(self) -> Iterator[list[Item]]:
        """For a second set of rules."""
        return self.batches()

    @abstractmethod
    def own_items(self, cases: Sequence[Instance], text: str | None) -> Sequence[Item]:
        """The user's own cases. ``text`` is that of their file, if it is in the problem's own format."""

    @abstractmethod
    def test_set(self, with_sample: bool) -> Iterator[Group]: ...

    @abstractmethod
    def tests(self, items: Sequence[Item], solved: bool = True) -> list[Test[Item]]:
        """As few as the problem's text allows. Unless ``solved``, the answers may be placeholders."""

    @abstractmethod
    def trials(self, item: Item) -> Sequence[Trial]:
        """Solved, and not put into words."""

    @abstractmethod
    def size(self, item: Item) -> Size: ...

    @abstractmethod
    def cost(self, item: Item) -> int:
        """Larger for a case that takes more solving."""

    @abstractmethod
    def identity(self, item: Item) -> Hashable: ...

    @abstractmethod
    def shrink(self, editor: "Editor[Item]") -> None: ...

    @abstractmethod
    def unreached(self, largest: Size) -> list[str]:
        """The problem's limits that lie beyond this size."""

    def experiments(
        self, first: "Fault", shrunk: "Fault", judge: Callable[[Test[Item], float], "Fault | None"]
    ) -> list[str] | None:
        """Guesses at the solver's mistake. None leaves room for one from the size."""
        return None
