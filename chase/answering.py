"""Turns the values of a case's starts into the answers that a problem prints, and runs its checker."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from chase.errors import InputError, capture, excerpt
from chase.instance import Instance, as_vertex
from chase.problems.problem import Problem
from chase.result import Result
from chase.solving.queries import Query, ResultQuery

if TYPE_CHECKING:
    from chase.solving.position import Position

Value = TypeVar("Value", bound="Result | Position")


def query_for(problem: Problem, verify: bool = False, needs_winners: bool = False) -> Query[Any]:
    """Return the query (the request to a worker) that computes what the problem needs to print its answers.

    It gives a list for each case: of positions if the problem needs to walk the game, and else of results.
    """
    every_start = problem.asks is not None
    if problem.needs_openings:
        from chase.solving.position import OpeningQuery

        return OpeningQuery(every_start=every_start)
    return ResultQuery(winners=problem.needs_winners or needs_winners, every_start=every_start, verify=verify)


def select_asked_values(problem: Problem, case: Instance, values: Sequence[Value]) -> list[Value]:
    """Return the results or positions for just the pairs of starts that `problem.asks` lists, in its order.

    If the problem has no `asks`, return all of the values.
    """
    if problem.asks is None:
        return list(values)
    by_starts: dict[object, Value] = {(value.bob, value.alice): value for value in values}
    try:
        return [_look_up_starts(by_starts, starts) for starts in problem.asks(case)]
    except TypeError:
        raise InputError("the problem's asks must give a list of pairs (bob, alice)") from None
    except KeyError as missing:
        raise InputError(
            f"{case.origin.where}: the problem asks about {missing}, which is no pair of starts"
        ) from None


def _look_up_starts(by_starts: dict[object, Value], starts: Any) -> Value:
    """Return the value of a pair of starts. A tuple in it is a team, or else a vertex such as (0,1)."""
    pair = tuple(starts)
    if pair not in by_starts:
        pair = tuple(as_vertex(start, "asks") if isinstance(start, tuple) else start for start in pair)
    return by_starts[pair]


def result_of(value: "Result | Position") -> Result:
    """Return the result of the game that begins in a position. A result is returned as it is."""
    if isinstance(value, Result):
        return value
    return Result(value.verdict(), value.winner, value.bob, value.alice)


def format_answers(problem: Problem, case: Instance, values: Sequence[Any]) -> list[str]:
    """Return the lines that the problem prints as its answer to a case.

    Raises InputError if `output` returns no text, or if the problem's checker rejects the answers.
    """
    if problem.output:
        text = problem.output(case, list(values))
        if not isinstance(text, str) or not text.strip():
            raise InputError(
                f"the problem's output must return the text of the answer, but it gave {text!r:.40}"
            )
        lines = [text.strip("\n")]
    else:
        lines = [problem.outcome(result_of(value)) for value in values]
    if problem.checker:
        reason = _run_checker(problem, case, values, "\n".join(lines) + "\n")
        if reason:
            raise InputError(
                f"{case.origin.where}: the problem's checker rejects its own output, "
                f"{excerpt(lines[0])}: {reason}"
            )
    return lines


def rejection_reason(
    problem: Problem, case: Instance, openings: Sequence["Position"], text: str
) -> str | None:
    """Return why `problem.checker` rejects the output of the program under test, or None if it accepts it."""
    outcome = capture(_run_checker, problem, case, openings, text)
    if outcome.code == "unparsed":
        return f"the checker cannot read it ({outcome.error})"
    return outcome.unwrap()


def _run_checker(problem: Problem, case: Instance, openings: Sequence["Position"], text: str) -> str | None:
    """Call `problem.checker` on a printed answer, and return its reason to reject it, or None to accept.

    Any other reply raises InputError.
    """
    assert problem.checker
    reason: object = problem.checker(case, list(openings), text)
    if reason is None or (isinstance(reason, str) and reason):
        return reason
    raise InputError(f"the problem's checker must return None or a sentence, but it gave {reason!r:.40}")
