"""Cases with their right answers, which all come from clingo."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chase.answering import asked, question_for
from chase.errors import InputError, attempt
from chase.instance import Edge, Instance, Origin, altered
from chase.problems.problem import Problem
from chase.reading import read_as
from chase.result import Result
from chase.rules.ruleset import Rules
from chase.session import Session


class Start(NamedTuple):
    value: Result
    plies: int | None = None  # None for a draw, and where only the value was asked for
    is_spare: bool = False
    edges: Sequence[Edge] | None = None  # of the graph as renamed, where the problem fixes the starts


@dataclass(frozen=True)
class Trial:
    case: Instance
    starts: tuple[Start, ...] = ()  # one for each answer; none until the case is solved
    family: str | None = None

    def answers(self, problem: Problem) -> list[str]:
        return [problem.answer(start.value) for start in self.starts]


class UnfaithfulWriteError(InputError):
    """A problem's read does not get back the game that its write was given."""


class Oracle:
    def __init__(self, session: Session, rules: Rules, seconds: float | None = None) -> None:
        self.session, self.rules, self.problem = session, rules, session.problem
        self.stream = session.ask(question_for(self.problem, session.options.verify), rules, seconds)

    def trials(self, cases: Sequence[Instance]) -> list[Trial]:
        return [self.trial(case, self.session.take(found)) for case, found in self.stream.answers(cases)]

    def trial(self, case: Instance, values: Sequence[Result], family: str | None = None) -> Trial:
        return Trial(case, tuple(map(Start, asked(self.problem, case, values))), family)

    def placeholder(self, case: Instance) -> Trial:
        """With the right number of answers, which is all that it takes to see a crash or a time-out."""
        count = len(self.problem.asks(case)) if self.problem.asks else 1
        return Trial(case, (Start(Result("Yes", None)),) * count)


def cases_in(problem: Problem, text: str, where: str) -> list[Instance]:
    return [found.get() for found in read_as(problem, text.splitlines(True), where)]


def written(problem: Problem, cases: Sequence[Instance]) -> tuple[str, list[Instance]]:
    """The text that a solver gets, and the cases that it reads there."""
    text, where = problem.text_of(cases), cases[0].origin.where
    seen = attempt(cases_in, problem, text, "that text")
    if seen.error:
        raise UnfaithfulWriteError(f"{where}: the problem's read refuses what its write gave: {seen.error}")
    if len(seen.get()) != len(cases):
        raise UnfaithfulWriteError(
            f"{where}: the problem's read finds {len(seen.get())} cases where its write put {len(cases)}"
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
