"""A problem's own answers, from the values of the starts that it asks about."""

from collections.abc import Sequence

from chase.errors import InputError
from chase.instance import Instance
from chase.problems.problem import Problem
from chase.result import Result
from chase.solving.questions import Results


def question_for(problem: Problem, verify: bool = False, needs_winners: bool = False) -> Results:
    return Results(problem.needs_winners or needs_winners, problem.asks is not None, verify)


def asked(problem: Problem, case: Instance, values: Sequence[Result]) -> list[Result]:
    """The value behind each of the case's answers."""
    if problem.asks is None:
        return list(values)
    by_start: dict[object, Result] = {(value.bob, value.alice): value for value in values}
    try:
        return [by_start[tuple(start)] for start in problem.asks(case)]
    except TypeError:
        raise InputError("the problem's asks must give a list of pairs (bob, alice)") from None
    except KeyError as start:
        raise InputError(
            f"{case.origin.where}: the problem asks about {start}, which is no pair of starts"
        ) from None
