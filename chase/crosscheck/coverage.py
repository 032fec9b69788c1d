"""What a search has tried."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from chase.crosscheck.kind import Size
from chase.crosscheck.trials import Trial
from chase.problems.problem import Problem


@dataclass
class Coverage:
    seed: int | None  # None for the user's own cases
    cases: int = 0
    fewest_vertices: int = 0  # for a problem with a generator, these two are its n
    most_vertices: int = 0
    most_edges: int = 0
    deepest: int | None = None  # plies
    families: list[str] = field(default_factory=list)
    skipped: int = 0  # cases that were too costly under these rules
    seconds: float = 0
    answers: dict[str, int] = field(default_factory=dict)  # how often each was the right one
    unreached: list[str] = field(default_factory=list)  # what a pass still needs, such as "m = 9,900"
    missing_families: list[str] = field(default_factory=list)
    only_answer: str | None = None  # if every case has had the same

    def add(self, trials: Iterable[Trial], sizes: Iterable[Size], problem: Problem) -> None:
        for answer in problem.outcomes.values():
            self.answers.setdefault(answer, 0)
        for vertices, edges in sizes:
            if vertices is not None:
                self.fewest_vertices = min(self.fewest_vertices or vertices, vertices)
                self.most_vertices = max(self.most_vertices, vertices)
            self.most_edges = max(self.most_edges, edges or 0)
        for trial in trials:
            if trial.family and trial.family not in self.families:
                self.families.append(trial.family)
            self.cases += 1
            if self.only_answer or self.cases == 1:
                met = {*trial.answers(problem), *filter(None, [self.only_answer])}
                self.only_answer = met.pop() if len(met) == 1 else None
            for start in trial.starts:
                self.answers[problem.outcome(start.value)] += 1
                if start.plies is not None:
                    self.deepest = max(self.deepest or 0, start.plies)

    @property
    def largest(self) -> Size:
        return Size(self.most_vertices, self.most_edges)

    def __str__(self) -> str:
        total = max(sum(self.answers.values()), 1)
        *shares, last = [
            f"{round(100 * count / total)}% {f'answer {answer}' if answer.isdigit() else answer}"
            for answer, count in self.answers.items()
        ] or [""]
        noun = "case" if self.cases == 1 else "cases"
        lines = [f"{self.cases:,} {noun} in {self.seconds:.1f} s, {', '.join(shares)} and {last}"]
        sizes = []
        if self.most_vertices:
            sizes.append(f"n from {self.fewest_vertices} to {self.most_vertices:,}")
        if self.most_edges:
            sizes.append(f"m up to {self.most_edges:,}")
        if self.deepest is not None:
            sizes.append(f"the deepest game {self.deepest:,} {'ply' if self.deepest == 1 else 'plies'}")
        if sizes:
            lines.append(", ".join(sizes))
        if self.seed is not None:
            families = f"; families: {', '.join(self.families)}" if self.families else ""
            lines.append(f"seed {self.seed}{families}")
        if self.missing_families:
            lines.append(f"not reached in that time: {', '.join(self.missing_families)}")
        if self.skipped:
            lines.append(f"{self.skipped:,} large cases were skipped, as too costly under these rules")
        return "\n".join(lines)


# For a progress bar: called with the coverage, which then keeps growing, and whether shrinking has begun.
Watcher = Callable[[Coverage, bool], None]
