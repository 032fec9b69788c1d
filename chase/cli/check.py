"""chase check: cross-check imperative solvers."""

from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path

from chase.cli import finds
from chase.cli.arguments import Parser, command_line, options_from
from chase.cli.console import DIFFERENT, DONE, console
from chase.crosscheck.checking import CheckReport, Failure, check
from chase.crosscheck.foreign import SOLVER_TIMEOUT, prepare
from chase.crosscheck.search import BUDGET, Search
from chase.engine.pool import Pool
from chase.engine.reading import Reader
from chase.engine.solver import load_program
from chase.formats import judge
from chase.options import Options

_USAGE = "chase check SOLVER... [options]\n       chase check [options] -- COMMAND..."
_EXAMPLES = """
    chase check mine.cpp theirs.py
    chase check mine.cpp --variant alice-first --input contest.in
    chase check --time 10 -- node solver.js
"""


def run(arguments: list[str]) -> int:
    parser = Parser("check", _USAGE, _EXAMPLES)
    add = parser.add_argument
    add("solvers", nargs="*", metavar="SOLVER", help="an executable, or C, C++, Python, Java or Rust source")
    add("--input", metavar="FILE", help="check on these cases instead of generated ones")
    parser.add_search(BUDGET)
    parser.add_json()
    parser.add_input()
    parser.add_rules_and_limits(f"for the solver, on one case (default: {SOLVER_TIMEOUT})")
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    given, command = parser.parse_intermixed_args(arguments[:cut]), arguments[cut + 1 :]
    if not given.solvers and not command:
        parser.error("name a solver, or give a command after --")
    if given.solvers and command:
        parser.error("give either solvers or a command after --, not both")
    if not given.input and (given.format or given.start or given.strict):
        parser.error("--format, --start and --strict apply to the cases of --input")
    finds.require_folder(Path(given.out))

    # A short limit is meant for the solver, and must not keep clingo from the largest cases.
    options = replace(options_from(given), timeout=max(given.timeout or 0, Options.timeout))
    search, status = Search(given.time, given.seed, given.beyond_spec), DONE
    with ExitStack() as stack:
        pool = stack.enter_context(Pool(options))
        program = load_program(options, pool)
        reader = Reader(pool, program, given.format, given.start, given.strict)
        cases = list(reader.read(given.input)) if given.input else None
        solvers = [
            stack.enter_context(prepare(solver, given.timeout or SOLVER_TIMEOUT))
            for solver in given.solvers or [command]
        ]
        own_rules = replace(options, constants=program.with_own_settings().settings)
        for solver in solvers:
            report = check(solver, options, pool, search, cases, finds.progress_bar(search.time))
            console.end_progress()
            failure, saved, again = report.failure, None, None
            if failure:
                status = DIFFERENT
                saved = finds.save(failure.cases, failure.expected, Path(given.out))
                words = ["check", *[solver.name] * (not command), "--input", str(saved), "--out", given.out]
                words += ["--timeout", f"{given.timeout:g}"] if given.timeout else []
                again = command_line(words, own_rules, command) if saved else None
            if given.json:
                console.json(_as_json(report, saved, again))
            else:
                console.result(_as_text(report, saved, again) + "\n" * (solver is not solvers[-1]))
    return status


def _as_text(report: CheckReport, saved: Path | None, again: str | None) -> str:
    failure, coverage = report.failure, report.coverage
    if not failure:
        return f"{report.solver}: passed\n{finds.paragraphs(coverage)}"
    seed = "" if coverage.seed is None else f" (seed {coverage.seed})"
    parts = [
        f"{report.solver}: {failure.kind}: {failure.detail}\n"
        f"Found within {coverage.cases:,} case{'s' * (coverage.cases > 1)} "
        f"and {coverage.seconds:.1f} s{seed}, "
        f"and shrunk in {failure.shrink_seconds:.1f} s to {finds.size(failure.cases)}.",
        *_evidence(failure),
    ]
    if failure.diagnoses:
        parts.append("Diagnosis:\n" + finds.paragraphs("\n".join(failure.diagnoses)))
    if failure.explanation:
        parts.append(
            finds.section(f"Why the verdict is {failure.explanation.verdict}", str(failure.explanation), None)
        )
    if saved:
        parts.append(f"Saved as {saved}, .ans and .lp. To reproduce it:\n  {again}")
    return "\n\n".join(parts)


def _evidence(failure: Failure) -> list[str]:
    sections = [
        finds.section("Input", judge.write(failure.cases)),
        finds.section("Expected", judge.write_answers(failure.expected)),
        finds.section("Actual", failure.output, most_lines=len(failure.cases) + 4),
    ]
    if failure.errors.strip() and failure.kind != "wrong answer":
        sections.append(
            finds.section("Its standard error ends", "\n".join(failure.errors.splitlines()[-10:]))
        )
    return ["\n".join(sections)]


def _as_json(report: CheckReport, saved: Path | None, again: str | None) -> dict[str, object]:
    failure = report.failure
    return {
        "solver": report.solver,
        "passed": report.passed,
        "coverage": asdict(report.coverage),
        "failure": failure
        and {
            "kind": failure.kind,
            "detail": failure.detail,
            "input": judge.write(failure.cases),
            "expected": failure.expected,
            "output": failure.output[:10_000],
            "diagnoses": failure.diagnoses,
            "explanation": failure.explanation and failure.explanation.to_json(),
            "shrink_seconds": failure.shrink_seconds,
            "saved": saved and str(saved),
            "reproduce": again,
        },
    }
