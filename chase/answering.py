"""A problem's own answers, from the values of the starts that it asks about."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from chase.errors import InputError, attempt, excerpt
from chase.instance import Instance, as_vertex
from chase.problems.problem import Problem
from chase.result import Result
from chase.solving.questions import Question, Results

if TYPE_CHECKING:
    from chase.solving.position import Position

Value = TypeVar("Value", bound="Result | Position")


def question_for(problem: Problem, verify: bool = False, needs_winners: bool = False) -> Question[Any]:
    """It gives a list for each case: of positions if the problem needs its openings, and else of results."""
    if problem.needs_openings:
        from chase.solving.position import Openings

        return Openings(problem.asks is not None)
    return Results(problem.needs_winners or needs_winners, problem.asks is not None, verify)


def asked(problem: Problem, case: Instance, values: Sequence[Value]) -> list[Value]:
    """The value behind each of the case's answers."""
    if problem.asks is None:
        return list(values)
    by_start: dict[object, Value] = {(value.bob, value.alice): value for value in values}
    try:
        return [_at(by_start, start) for start in problem.asks(case)]
    except TypeError:
        raise InputError("the problem's asks must give a list of pairs (bob, alice)") from None
    except KeyError as start:
        raise InputError(
            f"{case.origin.where}: the problem asks about {start}, which is no pair of starts"
        ) from None


def _at(by_start: dict[object, Value], start: Any) -> Value:
    """A tuple is a team, or else stands for a vertex as it does in an Instance."""
    if (pair := tuple(start)) in by_start:
        return by_start[pair]
    return by_start[tuple(as_vertex(end, "asks") if isinstance(end, tuple) else end for end in pair)]


def result_of(value: "Result | Position") -> Result:
    return (
        value if isinstance(value, Result) else Result(value.verdict(), value.winner, value.bob, value.alice)
    )


def answers(problem: Problem, case: Instance, values: Sequence[Any]) -> list[str]:
    """A word for each value that is asked for, or else the whole text of the problem's `output`."""
    if not problem.output:
        found = [problem.outcome(result_of(value)) for value in values]
    elif isinstance(text := problem.output(case, list(values)), str) and text.strip():
        found = [text.strip("\n")]
    else:
        raise InputError(f"the problem's output must return the text of the answer, but it gave {text!r:.40}")
    if problem.checker and (cause := _checked(problem, case, values, "\n".join(found) + "\n")):
        raise InputError(
            f"{case.origin.where}: the problem's checker rejects its own output, {excerpt(found[0])}: {cause}"
        )
    return found


def objection(problem: Problem, case: Instance, openings: Sequence["Position"], text: str) -> str | None:
    """What the problem's checker has against a solver's text."""
    checked = attempt(_checked, problem, case, openings, text)
    return f"the checker cannot read it ({checked.error})" if checked.code == "unparsed" else checked.get()


def _checked(problem: Problem, case: Instance, openings: Sequence["Position"], text: str) -> str | None:
    assert problem.checker
    said: object = problem.checker(case, list(openings), text)
    if said is None or (isinstance(said, str) and said):
        return said
    raise InputError(f"the problem's checker must return None or a sentence, but it gave {said!r:.40}")
