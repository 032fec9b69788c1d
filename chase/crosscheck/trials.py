"""Cases with their right answers, which all come from clingo."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chase.answering import asked, question_for
from chase.errors import InputError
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
    starts: tuple[Start, ...] = ()  # one for each answer
    family: str | None = None

    def answers(self, problem: Problem) -> list[str]:
        return [problem.answer(start.value) for start in self.starts]


class Oracle:
    def __init__(self, session: Session, rules: Rules, seconds: float | None = None) -> None:
        self.session, self.rules, self.problem = session, rules, session.problem
        self.stream = session.ask(question_for(self.problem, session.options.verify), rules, seconds)

    def trials(self, cases: Sequence[Instance]) -> list[Trial]:
        return [self.trial(case, self.session.take(outcome)) for case, outcome in self.stream.answers(cases)]

    def trial(self, case: Instance, values: Sequence[Result], family: str | None = None) -> Trial:
        return Trial(case, tuple(map(Start, asked(self.problem, case, values))), family)


def as_written(problem: Problem, case: Instance) -> Instance:
    """The case as a solver reads it."""
    where = case.origin.where
    seen = [outcome.get() for outcome in read_as(problem, problem.write([case]).splitlines(True), where)]
    if len(seen) != 1:
        raise InputError(f"{where}: the problem's read finds {len(seen)} cases where its write put one")
    return altered(seen[0], origin=Origin(where))


def work(case: Instance) -> int:
    """Positions and moves, up to a factor: what any solver has to look at."""
    return len(case.nodes) * (len(case.nodes) + len(case.edges))


def most_work(problem: Problem) -> int:
    return problem.vertices[1] * (problem.vertices[1] + problem.edges[1] * (1 + problem.undirected))
