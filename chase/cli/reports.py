"""The reports of check, as text and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from chase.cli import counterexamples
from chase.crosscheck.check import CheckReport, Failure
from chase.problems.problem import Problem
from chase.result import Result


def as_text(report: CheckReport, problem: Problem, saved: Path | None, again: str | None) -> str:
    failure, coverage = report.failure, report.coverage
    if report.passed:
        return f"{report.solver}: passed\n{counterexamples.paragraphs(coverage)}"
    if not failure:
        mend = "these rules are too costly there" if coverage.skipped else "allow more with --time or --count"
        if not coverage.missing_families and coverage.families and not coverage.skipped:
            mend = "the problem's file needs a `worst` that gives legal cases of that size"
        return (
            f"{report.solver}: inconclusive: no failure so far, but a pass also needs "
            f"{' and '.join(coverage.unreached)}; {mend}\n{counterexamples.paragraphs(coverage)}"
        )
    seed = "" if coverage.seed is None else f" (seed {coverage.seed})"
    noun = "case" if coverage.cases == 1 else "cases"
    found = f"within {coverage.cases:,} {noun} and {coverage.seconds:.1f} s{seed},"
    if len(report.tests) > 1:
        found = f"in {next(name for name, kind in report.tests.items() if kind)},"
    parts = [
        f"{report.solver}: {failure.kind}: {failure.detail}\n"
        f"Found {found} and shrunk in {failure.shrink_seconds:.1f} s to "
        f"{failure.size}.",
        _evidence(failure),
    ]
    if failure.broken:
        parts.append(
            "This input breaks a promise of the problem's:\n"
            + counterexamples.paragraphs("\n".join(failure.broken))
        )
    if failure.diagnoses:
        parts.append("Diagnosis:\n" + counterexamples.paragraphs("\n".join(failure.diagnoses)))
    if story := failure.explanation:
        answer = problem.outcome(Result(story.verdict, story.winner))
        title = "How the game goes" if problem.output else f"Why the {problem.noun} is {answer}"
        parts.append(counterexamples.section(title, str(story), None))
    if saved:
        parts.append(f"Saved as {saved}, .ans and .lp. To reproduce it:\n  {again}")
    return "\n\n".join(parts)


def _evidence(failure: Failure) -> str:
    sections = [
        counterexamples.section("Input", failure.input),
        counterexamples.section("Expected", failure.expected_output),
        counterexamples.section(
            "Actual", failure.output, most_lines=min(failure.expected_output.count("\n"), 36) + 4
        ),
    ]
    if failure.errors.strip():
        sections.append(
            counterexamples.section("Its standard error ends", "\n".join(failure.errors.splitlines()[-10:]))
        )
    return "\n".join(sections)


def table(reports: Sequence[CheckReport]) -> str:
    """Which test fails which solver."""
    rows = [["test", *(report.solver for report in reports)]]
    rows += [[test, *(report.tests[test] or "ok" for report in reports)] for test in reports[0].tests]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_json(report: CheckReport, saved: Path | None, again: str | None) -> dict[str, object]:
    failure = report.failure
    return {
        "solver": report.solver,
        "passed": report.passed,
        "coverage": asdict(report.coverage),
        "tests": report.tests,
        "failure": failure
        and {
            "kind": failure.kind,
            "detail": failure.detail,
            "input": failure.input,
            "expected": failure.expected,
            "output": failure.output[:10_000],
            "errors": failure.errors,
            "broken": failure.broken,
            "diagnoses": failure.diagnoses,
            "explanation": failure.explanation and failure.explanation.to_json(),
            "shrink_seconds": failure.shrink_seconds,
            "saved": saved and str(saved),
            "reproduce": again,
        },
    }
