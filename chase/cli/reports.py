"""The reports of check, as text and as JSON."""

from collections.abc import Sequence
from pathlib import Path

from chase.cli import counterexamples
from chase.crosscheck.check import CheckReport
from chase.crosscheck.failure import Failure
from chase.problems.problem import Problem
from chase.result import Result

_MAX_JSON_OUTPUT = 10_000  # characters of what the solver printed


def as_text(report: CheckReport, problem: Problem, saved: Path | None, reproduce: str | None) -> str:
    """Return the text that reports whether one tested program passed, and if it failed, how.

    ``reproduce`` is the command that repeats the failure in ``saved``.
    """
    coverage = counterexamples.paragraphs(report.coverage)
    if report.passed:
        return f"{report.solver}: passed\n{coverage}"
    failure = report.failure
    if not failure:
        unreached = counterexamples.paragraphs(
            f"No failure so far, but {report.coverage.describe_unreached()}"
        )
        return f"{report.solver}: inconclusive\n{unreached}\n{coverage}"

    parts = [
        f"{report.solver}: {failure.kind}: {failure.detail}\n"
        f"Found {_where_found(report)}, and shrunk in {failure.shrink_seconds:.1f} s to {failure.size}.",
        _input_and_outputs(failure),
    ]
    if failure.broken:
        parts.append(
            "This input breaks the problem's constraints:\n"
            + counterexamples.paragraphs("\n".join(failure.broken))
        )
    if failure.diagnoses:
        parts.append("Diagnosis:\n" + counterexamples.paragraphs("\n".join(failure.diagnoses)))
    if explanation := failure.explanation:
        answer = problem.outcome(Result(explanation.verdict, explanation.winner))
        title = "How the game goes" if problem.output else f"Why the {problem.noun} is {answer}"
        parts.append(counterexamples.section(title, str(explanation), max_lines=None))
    if saved:
        parts.append(f"Saved as {saved}, .ans and .lp. To reproduce it:\n  {reproduce}")
    return "\n\n".join(parts)


def _where_found(report: CheckReport) -> str:
    """Return a phrase for where the failure was found, such as "in a.in" or "within 40 cases and 1.2 s"."""
    if len(report.tests) > 1:
        return f"in {next(name for name, kind in report.tests.items() if kind)}"
    coverage = report.coverage
    noun = "case" if coverage.cases == 1 else "cases"
    seed = "" if coverage.seed is None else f" (seed {coverage.seed})"
    return f"within {coverage.cases:,} {noun} and {coverage.seconds:.1f} s{seed}"


def _input_and_outputs(failure: Failure) -> str:
    """Return the report's text for the input, the expected output and what the tested program printed."""
    # A solver that floods its output is shown only a little beyond the expected length.
    max_actual_lines = min(failure.expected_output.count("\n") + 4, counterexamples.MAX_LINES)
    sections = [
        counterexamples.section("Input", failure.input),
        counterexamples.section("Expected", failure.expected_output),
        counterexamples.section("Actual", failure.output, max_actual_lines),
    ]
    if failure.errors.strip():
        sections.append(
            counterexamples.section("Its standard error ends", "\n".join(failure.errors.splitlines()[-10:]))
        )
    return "\n".join(sections)


def table(reports: Sequence[CheckReport]) -> str:
    """Return a table of how each solver did on each of the user's files."""
    rows = [["test", *(report.solver for report in reports)]]
    rows += [[test, *(report.tests[test] or "ok" for report in reports)] for test in reports[0].tests]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_json(report: CheckReport, saved: Path | None, reproduce: str | None) -> dict[str, object]:
    """Return the report on one tested program as a dict that json.dumps accepts."""
    return {
        "solver": report.solver,
        "passed": report.passed,
        "inconclusive": report.inconclusive,
        "coverage": report.coverage.to_json(),
        "tests": report.tests,
        "failure": _failure_as_json(report.failure, saved, reproduce) if report.failure else None,
    }


def _failure_as_json(failure: Failure, saved: Path | None, reproduce: str | None) -> dict[str, object]:
    """Return the failure of a tested program as the object that --json prints."""
    return {
        "kind": failure.kind,
        "detail": failure.detail,
        "input": failure.input,
        "expected": failure.expected,
        "output": failure.output[:_MAX_JSON_OUTPUT],
        "errors": failure.errors,
        "broken": failure.broken,
        "diagnoses": failure.diagnoses,
        "explanation": failure.explanation.to_json() if failure.explanation else None,
        "shrink_seconds": failure.shrink_seconds,
        "saved": str(saved) if saved else None,
        "reproduce": reproduce,
    }
