"""Find the start that a wrong answer is about, so that the right game is explained."""

from collections.abc import Sequence
from itertools import islice

from chase.crosscheck.solver.compare_output import common_prefix_length
from chase.crosscheck.subject import FailedRun
from chase.crosscheck.testcase import Expected
from chase.errors import capture
from chase.instance import Instance, as_start, replace_unchecked
from chase.problems.problem import Problem
from chase.solving.position import Position

_MAX_OPENINGS = 400  # Each takes a few calls of the problem's `output`.
_MAX_SAMPLED_POSITIONS = 1000


def case_to_explain(problem: Problem, failure: FailedRun) -> Instance | None:
    """Return the instance, set to the starting vertices of the first wrong answer, or None if unknown.

    If the solver failed in another way, return the last instance and starts that it was asked about.
    """
    wrong = failure.wrong_answers[0] if failure.wrong_answers else None
    test = failure.tests[wrong.test if wrong else -1]
    instance_index = wrong.instance if wrong else -1
    instance, expected = test.instances[instance_index], test.expected[instance_index]
    if not problem.asks:
        return instance
    if not expected.starts:
        return None

    index: int | None
    if not wrong or len(expected.starts) == 1:
        index = -1
    elif not problem.needs_openings:
        index = wrong.answer
    elif problem.output and not problem.checker:
        index = _opening_behind_first_difference(problem, instance, expected, wrong.actual)
    else:
        index = None  # With several right answers, the first difference need not be the mistake.
    if index is None:
        return None
    result = expected.starts[index].result
    return replace_unchecked(instance, bob=as_start(result.bob), alice=as_start(result.alice))


def _opening_behind_first_difference(
    problem: Problem, instance: Instance, expected: Expected, actual: str
) -> int | None:
    """Return the index of the starting position whose answer has the first wrong character, or None.

    The problem's `output` makes one text of all openings. So each opening in turn is replaced by a position
    with another value, to see where that text then begins to change.
    """
    openings = expected.openings
    if len(openings) > _MAX_OPENINGS:
        return None
    right = _tokens_of(problem, expected.answers[0])
    # The prefix of a line, such as `Case #2:`, depends on the case's place in the run, so it is skipped.
    prefix_length = len(problem.line.partition("{answer}")[0].split())
    if problem.line.partition("{answer}")[0][-1:].strip():
        prefix_length -= 1  # The answer begins within the prefix's last token.
    right_text, actual_text = (" ".join(tokens[prefix_length:]) for tokens in (right, actual.split()))
    first_wrong = common_prefix_length(right_text, actual_text)
    token_start = right_text.rfind(" ", 0, first_wrong) + 1

    def first_change(changed_openings: list[Position]) -> int | None:
        assert problem.output
        text = capture(problem.output, instance, changed_openings).value
        if not isinstance(text, str) or _tokens_of(problem, text) == right:
            return None
        return common_prefix_length(right_text, " ".join(_tokens_of(problem, text)[prefix_length:]))

    substitutes = _positions_with_various_values(openings)
    candidates = []
    for index in range(len(openings)):
        for substitute in substitutes:
            place = first_change([*openings[:index], substitute, *openings[index + 1 :]])
            if place is not None and token_start <= place <= first_wrong:
                candidates.append((first_wrong - place, index))
    return min(candidates)[1] if candidates else None


def _tokens_of(problem: Problem, answer: str) -> list[str]:
    return problem.printed([[answer]]).split()


def _positions_with_various_values(openings: Sequence[Position]) -> list[Position]:
    """Return sample positions of the game: a quick and a slow win for each player, and draws, if any.

    They are the shortest and the longest among ``openings`` and a limited number of other positions.
    """
    game = openings[0].game
    others = [Position(game, number) for number in islice(game.winners, _MAX_SAMPLED_POSITIONS)]
    by_length = sorted([*openings, *others], key=lambda position: position.plies or 0)
    longest = {position.winner: position for position in by_length}
    shortest = {position.winner: position for position in reversed(by_length)}
    return [*shortest.values(), *longest.values()]
