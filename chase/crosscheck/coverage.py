"""What a search has tried."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field

from chase.crosscheck.plan import describe_range
from chase.crosscheck.testcase import TestCase
from chase.problems.problem import Problem
from chase.terms import PLAYERS


@dataclass
class Coverage:
    """What a search has tried. ``str()`` gives a summary of a few lines.

    Attributes:
        seed: The seed of the search, or None for the user's own cases.
        cases: The number of distinct cases. A generated input counts once, however many games it holds.
        cases_by_size: That number for each range of n, with keys such as "5-12".
        fewest_vertices: The least n. For a problem with a `generate`, n is that function's argument.
        most_vertices: The greatest n.
        most_edges: The greatest m, for a problem on graphs.
        longest_wins: For "bob" and for "alice", the plies of that player's longest win, if there was one.
        deepest: The greater of those two, or None if every game was drawn.
        answers: How often each outcome was the right one.
        only_answer: The answer that every case had, if they all had the same.
        families: The families of graphs that were tried.
        missing_families: The families that a longer search would have reached.
        skipped: The number of cases that were too costly to make or to solve.
        seconds: How long the search took.
        unreached: What a pass still needs, as phrases. It is empty after a pass or a failure.
        advice: What to do about that.
        is_exhaustive: Whether the generator had stopped giving new cases, over thousands of tries.
    """

    seed: int | None
    cases: int = 0
    cases_by_size: dict[str, int] = field(default_factory=dict)
    fewest_vertices: int = 0
    most_vertices: int = 0
    most_edges: int = 0
    longest_wins: dict[str, int] = field(default_factory=dict)
    deepest: int | None = None
    answers: dict[str, int] = field(default_factory=dict)
    only_answer: str | None = None
    families: list[str] = field(default_factory=list)
    missing_families: list[str] = field(default_factory=list)
    skipped: int = 0
    seconds: float = 0
    unreached: list[str] = field(default_factory=list)
    advice: str = ""
    is_exhaustive: bool = False
    _players: tuple[str, str] = field(default=("Bob", "Alice"), repr=False)
    _size_ranges: dict[str, range] = field(default_factory=dict, repr=False)
    _has_several_answers: bool = field(default=False, repr=False)

    @staticmethod
    def empty(problem: Problem, seed: int | None, size_classes: Iterable[range] = ()) -> "Coverage":
        """Return the statistics of a search that has not yet tried any test.

        Sizes below and above ``size_classes`` get ranges of their own.
        """
        ranges = list(size_classes)
        if seed is not None:
            fewest, most = problem.vertices
            below = range(fewest, ranges[0].start if ranges else most + 1)
            above = range(ranges[-1].stop if ranges else most + 1, most + 1)
            ranges = [sizes for sizes in (below, *ranges, above) if sizes]
        size_ranges = {f"{sizes[0]}-{sizes[-1]}": sizes for sizes in ranges}
        return Coverage(
            seed,
            cases_by_size=dict.fromkeys(size_ranges, 0),
            answers=dict.fromkeys(problem.outcomes.values(), 0),
            _players=problem.players,
            _size_ranges=size_ranges,
        )

    def add(self, tests: Iterable[TestCase], problem: Problem) -> None:
        """Record that these solved tests were tried."""
        for test in tests:
            self.cases += len(test.instances) if self.seed is None else 1
            self._add_size(test)
            self._add_answers(test, problem)
            if test.family and test.family not in self.families:
                self.families.append(test.family)

    def _add_size(self, test: TestCase) -> None:
        """Count a test's numbers of vertices and edges in the statistics."""
        n, m = test.size
        if n is not None:
            self.fewest_vertices = min(self.fewest_vertices or n, n)
            self.most_vertices = max(self.most_vertices, n)
        self.most_edges = max(self.most_edges, m or 0)
        if self._size_ranges:
            keys = (key for key, sizes in self._size_ranges.items() if n is not None and n in sizes)
            key = next(keys, "other")
            self.cases_by_size[key] = self.cases_by_size.get(key, 0) + 1

    def _add_answers(self, test: TestCase, problem: Problem) -> None:
        """Count a test's answers and the lengths of its wins in the statistics."""
        if not self._has_several_answers:
            answers = {*test.answers, *([self.only_answer] if self.only_answer else [])}
            self._has_several_answers = len(answers) > 1
            self.only_answer = answers.pop() if len(answers) == 1 else None
        for start in test.starts:
            self.answers[problem.outcome(start.result)] += 1
            if start.winner and start.plies is not None:
                self.longest_wins[start.winner] = max(self.longest_wins.get(start.winner, 0), start.plies)
                self.deepest = max(self.deepest or 0, start.plies)

    def unreached_limits(self, problem: Problem) -> list[str]:
        """Return the problem's maximum input sizes that no case has reached, such as "m = 9,900"."""
        unreached = []
        # If a problem on graphs has a `worst`, its `vertices` only bounds chase's own families.
        if self.most_vertices < problem.vertices[1] and (problem.generate or not problem.worst):
            unreached.append(f"n = {problem.vertices[1]:,}")
        if not problem.generate and self.most_edges < problem.most_edges:
            unreached.append(f"m = {problem.most_edges:,}")
        return unreached

    def describe_unreached(self) -> str:
        """Return what an inconclusive search still needs and what to do about it, to follow "but"."""
        return f"a conclusion also needs {listed(self.unreached)}. {self.advice}"

    def to_json(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if not name.startswith("_")}

    def __str__(self) -> str:
        lines = [self._describe_cases(), self._describe_sizes(), self._describe_counts_by_size()]
        if self.longest_wins:
            lines.append(f"longest wins: {self._describe_longest_wins()}")
        if self.seed is not None:
            families = f"; families: {', '.join(self.families)}" if self.families else ""
            lines.append(f"seed {self.seed}{families}")
        if self.missing_families:
            lines.append(f"families not reached: {', '.join(self.missing_families)}")
        if self.skipped:
            skipped = "1 large case was" if self.skipped == 1 else f"{self.skipped:,} large cases were"
            lines.append(f"{skipped} skipped as too costly")
        return "\n".join(filter(None, lines))

    def _describe_cases(self) -> str:
        """Return a line that says how many cases were tried in what time, and the share of each answer."""
        text = f"{self.cases:,} {'case' if self.cases == 1 else 'cases'}"
        if self.is_exhaustive:
            text += " (the generator gave no others)"
        text += f" in {self.seconds:.1f} s"
        total = sum(self.answers.values())
        if not total:
            return text
        shares = [
            f"{round(100 * count / total)}% {f'answer {answer}' if answer.isdigit() else answer}"
            for answer, count in self.answers.items()
        ]
        return f"{text}, {listed(shares)}"

    def _describe_sizes(self) -> str:
        """Return the sizes that were tried, as in "n from 2 to 100, m up to 9,900"."""
        parts = []
        if self.most_vertices:
            parts.append(f"n from {self.fewest_vertices:,} to {self.most_vertices:,}")
        if self.most_edges:
            parts.append(f"m up to {self.most_edges:,}")
        return ", ".join(parts)

    def _describe_counts_by_size(self) -> str:
        """Return in words how many cases were tried in each range of sizes."""
        if not self.cases or not self.cases_by_size:
            return ""
        parts = [
            f"{self.cases_by_size[key]:,} with n {describe_range(sizes)}"
            for key, sizes in self._size_ranges.items()
        ]
        if others := self.cases_by_size.get("other"):
            parts.append(f"{others:,} of other sizes")
        return f"by size: {', '.join(parts)}"

    def _describe_longest_wins(self) -> str:
        """Return each player's longest win, as in "12 plies for Bob, none for Alice"."""
        parts = []
        for player, name in zip(PLAYERS, self._players, strict=True):
            plies = self.longest_wins.get(player)
            length = "none" if plies is None else f"{plies:,} {'ply' if plies == 1 else 'plies'}"
            parts.append(f"{length} for {name}")
        return ", ".join(parts)


def listed(phrases: list[str]) -> str:
    """Join phrases as in "a, b and c"."""
    if len(phrases) <= 1:
        return "".join(phrases)
    return f"{', '.join(phrases[:-1])} and {phrases[-1]}"


# For a progress bar: called with the coverage, which then keeps growing, and whether shrinking has begun.
ProgressCallback = Callable[[Coverage, bool], None]
