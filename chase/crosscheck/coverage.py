"""What a search has tried."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from chase.crosscheck.boards import TINY
from chase.crosscheck.families import FAMILIES
from chase.crosscheck.trials import Trial
from chase.problems.problem import Problem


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
    answers: dict[str, int] = field(default_factory=dict)  # how often each was the right one
    unreached: list[str] = field(default_factory=list)  # limits of the problem's, such as "m = 9,900"

    def add(self, trials: Iterable[Trial], problem: Problem) -> None:
        for answer in problem.answers.values():
            self.answers.setdefault(answer, 0)
        for trial in trials:
            vertices, edges = problem.size(trial.case)
            self.fewest_vertices = min(self.fewest_vertices or vertices, vertices)
            self.most_vertices = max(self.most_vertices, vertices)
            self.most_edges = max(self.most_edges, edges)
            if trial.family and trial.family not in self.families:
                self.families.append(trial.family)
            self.cases += 1
            self.yes += trial.starts[0].value.verdict == "Yes"
            for start in trial.starts:
                self.answers[problem.answer(start.value)] += 1
                if start.plies is not None:
                    self.deepest = max(self.deepest or 0, start.plies)

    @property
    def only_answer(self) -> str | None:
        met = [answer for answer, count in self.answers.items() if count]
        return met[0] if len(met) == 1 else None

    def note_unreached(self, problem: Problem) -> None:
        # With worst cases of its own, a problem's `vertices` only bounds the families.
        limits = [("n", self.most_vertices, 0 if problem.worst else problem.vertices[1])]
        limits += [("m", self.most_edges, problem.most_edges)]
        self.unreached = [f"{name} = {most:,}" for name, reached, most in limits if reached < most]

    def __str__(self) -> str:
        total = max(sum(self.answers.values()), 1)
        *shares, last = [
            f"{round(100 * count / total)}% {'answer ' * answer.isdigit()}{answer}"
            for answer, count in self.answers.items()
        ] or [""]
        lines = [
            f"{self.cases:,} case{'s' * (self.cases != 1)} in {self.seconds:.1f} s, "
            f"{', '.join(shares)} and {last}",
            f"n from {self.fewest_vertices} to {self.most_vertices:,}, m up to {self.most_edges:,}"
            + (f", the deepest game {self.deepest:,} plies" if self.deepest is not None else ""),
        ]
        if self.seed is not None:
            lines.append(f"seed {self.seed}; families: {', '.join(self.families)}")
            if missing := [family for family in (TINY, *FAMILIES) if family not in self.families]:
                lines.append(f"not reached in that time: {', '.join(missing)}")
        if self.skipped:
            lines.append(f"{self.skipped:,} large graphs were skipped, as too costly under these rules")
        return "\n".join(lines)


# For a progress bar: called with the coverage, which then keeps growing, and whether shrinking has begun.
Watcher = Callable[[Coverage, bool], None]
