"""Cases with their right answers, which all come from clingo."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from chase.answering import answers, asked, question_for, result_of
from chase.errors import Attempt, InputError, attempt
from chase.instance import Edge, Instance, Origin, altered
from chase.problems.problem import Problem
from chase.result import Result
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.depths import WithPlies
from chase.solving.position import Position


class Start(NamedTuple):
    value: Result
    plies: int | None = None  # None for a draw, and where only the value was asked for
    position: Position | None = None  # where the problem needs its openings
    is_spare: bool = False
    edges: Sequence[Edge] | None = None  # of the graph as renamed, where the problem fixes the starts


@dataclass(frozen=True)
class Trial:
    case: Instance
    starts: tuple[Start, ...] = ()  # one for each that is asked about; none until the case is solved
    family: str | None = None

    @property
    def openings(self) -> list[Position]:
        return [start.position for start in self.starts if start.position]

    def outcomes(self, problem: Problem) -> list[str]:
        return [problem.outcome(start.value) for start in self.starts]

    def answers(self, problem: Problem) -> list[str]:
        return answers(problem, self.case, self.openings) if self.openings else self.outcomes(problem)


class Oracle:
    def __init__(
        self, session: Session, rules: Rules, seconds: float | None = None, counts_plies: bool = False
    ) -> None:
        self.session, self.rules, self.problem = session, rules, session.problem
        question = question_for(self.problem, session.options.verify)
        self._counts_plies = counts_plies and not self.problem.needs_openings
        self.stream = session.ask(WithPlies(question) if self._counts_plies else question, rules, seconds)

    def trials(self, cases: Sequence[Instance]) -> list[Trial]:
        return [self.trial(case, found) for case, found in self.stream.answers(cases)]

    def trial(self, case: Instance, found: Attempt[Any], family: str | None = None) -> Trial:
        taken = self.session.take(found)
        values, plies = taken if self._counts_plies else (taken, dict[object, int]())
        starts = [
            Start(result_of(value), value.plies, value)
            if isinstance(value, Position)
            else Start(value, plies.get((value.bob, value.alice)))
            for value in asked(self.problem, case, values)
        ]
        return Trial(case, tuple(starts), family)

    def placeholder(self, case: Instance) -> Trial:
        """With the right number of answers, which is all that it takes to see a crash or a time-out."""
        count = len(self.problem.asks(case)) if self.problem.asks else 1
        return Trial(case, (Start(Result("Yes", None)),) * count)


def cases_in(problem: Problem, text: str, where: str) -> list[Instance]:
    return [found.get() for found in problem.cases_in(text.splitlines(True), where)]


def written(problem: Problem, cases: Sequence[Instance]) -> tuple[str, list[Instance]]:
    """The text that a solver gets, and the cases that it reads there."""
    text, where = problem.text_of(cases), cases[0].origin.where
    seen = attempt(cases_in, problem, text, "that text")
    if seen.error:
        raise InputError(
            f"{where}: the problem's read refuses what its write gave: {seen.error}", "unfaithful write"
        )
    if len(seen.get()) != len(cases):
        raise InputError(
            f"{where}: the problem's read finds {len(seen.get())} cases where its write put {len(cases)}",
            "unfaithful write",
        )
    origins = (Origin(case.origin.where) for case in cases)
    return text, [altered(case, origin=origin) for case, origin in zip(seen.get(), origins, strict=True)]


def as_written(problem: Problem, case: Instance) -> Instance:
    return written(problem, [case])[1][0]


def work(case: Instance) -> int:
    """Positions and moves, up to a factor: what any solver has to look at."""
    return len(case.nodes) * (len(case.nodes) + len(case.edges))


def most_work(problem: Problem) -> int:
    return problem.vertices[1] * (problem.vertices[1] + problem.edges[1] * (1 + problem.undirected))
