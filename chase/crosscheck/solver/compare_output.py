"""Compare what a solver printed with the right answers: token by token, or by the problem's checker."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from chase.answering import rejection_reason
from chase.crosscheck.subject import WrongAnswer
from chase.crosscheck.testcase import Expected, TestCase
from chase.errors import excerpt
from chase.instance import Instance
from chase.problems.problem import Problem

_MAX_EXTRA_LINES = 1000  # for one case, beyond those of the problem's own output
_TOKENS_OF_CONTEXT = 4


class Mismatch(NamedTuple):
    kind: Literal["wrong answer", "malformed output"]
    detail: str
    wrong_answers: Sequence[WrongAnswer] = ()


class _Case(NamedTuple):
    """One instance of a run, and where it belongs."""

    number: int  # in the run, from 1
    test_index: int
    instance_index: int  # in that test
    instance: Instance
    expected: Expected


def find_mismatch(problem: Problem, tests: Sequence[TestCase], output: str) -> Mismatch | None:
    """Return what is wrong with the tested program's output for these tests, or None if it is right.

    The output is that of one run on all of the tests, which must have their expected answers.
    """
    cases: list[_Case] = []
    for test_index, test in enumerate(tests):
        for index, (instance, expected) in enumerate(zip(test.instances, test.expected, strict=True)):
            cases.append(_Case(len(cases) + 1, test_index, index, instance, expected))
    if not output.strip() and any(case.expected.answers for case in cases):
        return _malformed(
            "it prints nothing; if it calls freopen or opens a file, let it use standard input and output"
        )
    if problem.checker:
        lines = [line for line in output.splitlines(keepends=True) if line.strip()]
        return _compare_by_checker(problem, cases, lines)
    if problem.output:
        return _compare_texts(problem, cases, output.split())
    return _compare_words(problem, cases, output.split())


def common_prefix_length(first: Sequence[str], second: Sequence[str]) -> int:
    """Return how many characters or tokens are equal before the first difference."""
    shorter = min(len(first), len(second))
    return next((index for index in range(shorter) if first[index] != second[index]), shorter)


def _compare_words(problem: Problem, cases: Sequence[_Case], tokens: list[str]) -> Mismatch | None:
    """Return what is wrong with the output, or None, for a problem whose answers are single words.

    Such answers can all be located, so every wrong one is reported.
    """
    tokens_per_answer = len(problem.line.split())
    position = 0
    wrong_answers: list[WrongAnswer] = []
    first_detail = ""
    for case in cases:
        answers_by_line = {
            " ".join(problem.printed([[answer]], case.number).split()): answer
            for answer in problem.answers.values()
        }
        for index, expected in enumerate(case.expected.answers):
            line = " ".join(tokens[position : position + tokens_per_answer])
            position += tokens_per_answer
            if not line:
                return _malformed(f"it prints nothing for {_describe_place(problem, case, index)}")
            if line not in answers_by_line:
                return _unknown_answer(line, list(answers_by_line))
            actual = answers_by_line[line]
            if actual == expected:
                continue
            wrong_answers.append(WrongAnswer(case.test_index, case.instance_index, index, actual))
            if not first_detail:
                first_detail = f"it says {actual} where the {problem.noun} is {expected}"
                if len(cases) > 1 or len(case.expected.answers) > 1:
                    first_detail += f", in {_describe_place(problem, case, index)}"
    if left_over := tokens[position : position + 20]:
        return _malformed(f"it prints {excerpt(' '.join(left_over))} after the last answer")
    return Mismatch("wrong answer", first_detail, wrong_answers) if wrong_answers else None


def _compare_texts(problem: Problem, cases: Sequence[_Case], tokens: list[str]) -> Mismatch | None:
    """Return a Mismatch for the first case whose output tokens differ from the expected ones, or None.

    Lengths may differ, so only the first wrong case is reported.
    """
    position = 0
    for case in cases:
        expected = problem.printed([case.expected.answers], case.number).split()
        end = len(tokens) if case is cases[-1] else position + len(expected)
        actual = tokens[position:end]
        position = end
        if actual != expected:
            first_shown = max(common_prefix_length(actual, expected) - _TOKENS_OF_CONTEXT, 0)
            shown_actual = excerpt(" ".join(actual[first_shown:]))
            shown_expected = excerpt(" ".join(expected[first_shown:]))
            detail = f"it says {shown_actual} where the answer is {shown_expected}"
            return _wrong_case(detail, " ".join(actual), case, len(cases))
    return None


def _compare_by_checker(problem: Problem, cases: Sequence[_Case], lines: list[str]) -> Mismatch | None:
    """Split the output among the cases, and return a Mismatch for the first that is rejected, or None.

    A case gets as many lines as the problem's own output has, or else the fewest that the checker accepts.
    The problem's `checker` is the judge.
    """
    position = 0
    for case in cases:
        lines_left = len(lines) - position
        if case is cases[-1]:
            line_counts = [lines_left]
        else:
            usual = sum(1 for line in "\n".join(case.expected.answers).splitlines() if line.strip())
            line_counts = [usual, *range(1, min(lines_left, usual + _MAX_EXTRA_LINES))]
        rejections = []
        for count in dict.fromkeys(line_counts):
            text = "".join(lines[position : position + count])
            reason = _rejection_reason(problem, case, text)
            if reason is None:
                position += count
                break
            rejections.append((reason, text))
        else:
            reason, text = rejections[0]
            return _wrong_case(reason, text, case, len(cases))
    return None


def _rejection_reason(problem: Problem, case: _Case, text: str) -> str | None:
    """Return why `problem.checker` rejects the output for one case, or None if it accepts it.

    The checker gets the output without a prefix such as `Case #1: `. Output that lacks the prefix or suffix
    of `problem.line` is rejected without asking the checker.
    """
    prefix, _, suffix = problem.line.replace("{case}", str(case.number)).partition("{answer}")
    prefix, suffix = prefix.strip(), suffix.strip()
    # A problem with `answers` prints its `line` for each of them, and one with an `output` for all at once.
    parts = [text] if problem.output else text.splitlines()
    answers = []
    for part in map(str.strip, parts):
        if not (part.startswith(prefix) and part.endswith(suffix)):
            return f"it prints {excerpt(part)} where `{problem.line}` belongs"
        answers.append(part.removeprefix(prefix).removesuffix(suffix).strip())
    return rejection_reason(problem, case.instance, case.expected.openings, "\n".join(answers) + "\n")


def _wrong_case(detail: str, actual: str, case: _Case, case_count: int) -> Mismatch:
    if case_count > 1:
        detail += f", in case {case.number}"
    return Mismatch("wrong answer", detail, [WrongAnswer(case.test_index, case.instance_index, 0, actual)])


def _unknown_answer(line: str, allowed: list[str]) -> Mismatch:
    hint = "; letter case matters" if line.lower() in map(str.lower, allowed) else ""
    return _malformed(f"it prints {excerpt(line)} where {' or '.join(map(repr, allowed))} belongs{hint}")


def _malformed(detail: str) -> Mismatch:
    return Mismatch("malformed output", detail)


def _describe_place(problem: Problem, case: _Case, answer_index: int) -> str:
    """Return a phrase that locates one answer in the output, such as "answer 2 of case 3"."""
    if not problem.asks:
        return f"case {case.number}"
    if problem.one_case_a_file:
        return f"answer {answer_index + 1}"
    return f"answer {answer_index + 1} of case {case.number}"
