"""What a solver printed, held against the right answers: token by token, or by the problem's checker."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from chase.answering import objection
from chase.crosscheck.trials import Trial
from chase.errors import excerpt
from chase.problems.problem import Problem

_MOST_LINES_MORE = 1000  # than the problem's own output has for a case


class Mismatch(NamedTuple):
    kind: Literal["wrong answer", "malformed output"]
    detail: str
    wrong: dict[tuple[int, int], str]  # what was said, by trial and answer


def mismatch(problem: Problem, trials: Sequence[Trial], text: str) -> Mismatch | None:
    if not text.strip() and any(trial.starts for trial in trials):
        return _malformed(
            "it prints nothing; if it calls freopen or opens a file, let it use standard input and output"
        )
    if problem.needs_openings and not all(trial.openings for trial in trials):
        return None  # They are placeholders.
    if problem.checker:
        return _by_checker(problem, trials, [line for line in text.splitlines(True) if line.strip()])
    return (_in_outputs if problem.output else _in_words)(problem, trials, text.split())


def _in_words(problem: Problem, trials: Sequence[Trial], tokens: list[str]) -> Mismatch | None:
    wrong, at, width = {}, 0, len(problem.line.split())
    for index, trial in enumerate(trials):
        allowed = {" ".join(problem.printed([[a]], index + 1).split()): a for a in problem.answers.values()}
        for place, expected in enumerate(trial.answers(problem)):
            found, at = " ".join(tokens[at : at + width]), at + width
            if not found:
                return _malformed(f"it prints nothing for {_which(problem, index, place)}")
            if found not in allowed:
                hint = "; letter case matters" if found.lower() in map(str.lower, allowed) else ""
                return _malformed(
                    f"it prints {excerpt(found)} where {' or '.join(map(repr, allowed))} belongs{hint}"
                )
            if allowed[found] != expected:
                wrong[index, place] = allowed[found]
    if tokens[at:]:
        return _left_over(tokens[at:])
    for (index, place), said in wrong.items():
        detail = f"it says {said} where the {problem.noun} is {trials[index].answers(problem)[place]}"
        if len(trials) > 1 or len(trials[index].starts) > 1:
            detail += f", in {_which(problem, index, place)}"
        return Mismatch("wrong answer", detail, wrong)
    return None


def _in_outputs(problem: Problem, trials: Sequence[Trial], tokens: list[str]) -> Mismatch | None:
    """Answers may differ in length, so nothing after the first wrong one can be placed."""
    at = 0
    for index, trial in enumerate(trials):
        expected = problem.printed([trial.answers(problem)], index + 1).split()
        found, at = tokens[at : None if index == len(trials) - 1 else at + len(expected)], at + len(expected)
        if found != expected:
            same = next(
                (n for n, pair in enumerate(zip(found, expected, strict=False)) if len(set(pair)) > 1), 0
            )
            said, right = (" ".join(some[max(same - 4, 0) :]) for some in (found, expected))
            return _wrong(
                f"it says {excerpt(said)} where the answer is {excerpt(right)}", said, index, trials
            )
    return None


def _by_checker(problem: Problem, trials: Sequence[Trial], lines: list[str]) -> Mismatch | None:
    """A case has as many lines as the problem's own output, or else the fewest that the checker accepts."""
    at = 0
    for index, trial in enumerate(trials):
        own = "\n".join(trial.answers(problem))
        usual, left = sum(bool(line.strip()) for line in own.splitlines()), len(lines) - at
        counts = (
            [left] if index == len(trials) - 1 else [usual, *range(1, min(left, usual + _MOST_LINES_MORE))]
        )
        causes = []
        for count in dict.fromkeys(counts):
            if not (cause := _objection(problem, trial, "".join(lines[at : at + count]), index + 1)):
                at += count
                break
            causes.append(cause)
        else:
            return _wrong(causes[0], "".join(lines[at : at + counts[0]]), index, trials)
    return None


def _objection(problem: Problem, trial: Trial, text: str, number: int) -> str | None:
    """The checker gets what `output` would have given, without such as `Case #1: ` around it."""
    before, _, after = (
        part.strip() for part in problem.line.replace("{case}", str(number)).partition("{answer}")
    )
    if not (text.strip().startswith(before) and text.strip().endswith(after)):
        return f"it prints {excerpt(text.strip())} where `{problem.line}` belongs"
    inner = text.strip().removeprefix(before).removesuffix(after).strip()
    return objection(problem, trial.case, trial.openings, inner + "\n")


def _wrong(detail: str, said: str, index: int, trials: Sequence[Trial]) -> Mismatch:
    where = f", in case {index + 1}" if len(trials) > 1 else ""
    return Mismatch("wrong answer", detail + where, {(index, 0): said})


def _malformed(detail: str) -> Mismatch:
    return Mismatch("malformed output", detail, {})


def _left_over(tokens: list[str]) -> Mismatch:
    return _malformed(f"it prints {excerpt(' '.join(tokens[:20]))} after the last answer")


def _which(problem: Problem, index: int, place: int) -> str:
    case, answer = f"case {index + 1}", f"answer {place + 1}"
    if not problem.asks:
        return case
    return answer if problem.one_case_a_file else f"{answer} of {case}"
