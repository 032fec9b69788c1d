"""chase compare: the smallest case on which two rule sets differ, or the user's own that do."""

import argparse
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from chase.cli import counterexamples
from chase.cli.arguments import (
    Parser,
    against_from,
    command_line,
    open_session,
    options_from,
    reader_from,
    rule_flags,
)
from chase.cli.console import DIFFERENT, DONE, console
from chase.crosscheck.compare import Comparison, compare
from chase.crosscheck.compare_cases import compare_cases
from chase.crosscheck.graphs.boards import LARGEST_TINY
from chase.formats import lp
from chase.problems.problem import Problem

_EXAMPLES = """
    chase compare --variant alice-may-pass
    chase compare --variant fast-alice --against capture-radius
    chase compare --rules my-rules.lp instances/case.lp contest.in
"""
_MOST_LISTED = 20


def run(arguments: list[str]) -> int:
    parser, given = _parse(arguments)
    options = options_from(given)
    against = against_from(given, options)
    if not (given.variant or given.against or given.against_const):
        against = replace(options, rules=None, semantics=None)
    if options == against:
        parser.error("both sides have the same rules, as -c and --rules apply to both; see --against-const")
    budget = counterexamples.budget_from(given)
    with open_session(options) as session:
        if given.files:
            reader = reader_from(given, session)
            found = compare_cases(
                session, against, [case for file in given.files for case in reader.read(file)]
            )
        else:
            with counterexamples.progress_bar(budget) as watch:
                found = compare(session, against, budget, given.where, given.undirected, watch)
        problem = session.problem

    saved = None if given.files else _save(found, problem, Path(given.out))
    if given.json:
        console.json(_as_json(found, saved))
    elif given.files:
        console.result(_own_cases_text(found))
    else:
        console.result(_difference_text(found, saved) if found.case else _no_difference_text(found, problem))
    return DIFFERENT if found.case else DONE


def _parse(arguments: list[str]) -> tuple[Parser, argparse.Namespace]:
    parser = Parser("compare", "chase compare [FILE...] --variant A [--against B] [options]", _EXAMPLES)
    parser.add_argument("files", nargs="*", metavar="FILE", help="compare on these cases alone")
    parser.add_against("a variant for the other side (default: none)")
    parser.add_graph_conditions()
    parser.add_search()
    parser.add_json()
    parser.add_input(undirected=False)
    parser.add_rules_and_limits(cluster=True)
    given = parser.parse_intermixed_args(arguments)
    if not (given.variant or given.against or given.against_const or given.rules or given.semantics):
        parser.error("say what to compare, as in --variant alice-first")
    if given.files and (given.where or given.time or given.count or given.beyond_spec):
        parser.error("--where, --time, --count and --beyond-spec apply to a search, not to your own cases")
    if not given.files and (given.format or given.start or given.strict):
        parser.error("--format, --start and --strict apply to the cases of a FILE")
    counterexamples.require_folder(Path(given.out))
    return parser, given


def _save(found: Comparison, problem: Problem, out: Path) -> Path | None:
    if not found.case:
        return None
    texts = {".lp": lp.write([found.case]), ".ans": problem.printed([found.answers[:1]])}
    return counterexamples.save(texts if found.is_in_asp else {".in": found.input, **texts}, out)


def _as_json(found: Comparison, saved: Path | None) -> dict[str, object]:
    return {
        "differ": found.case is not None,
        "input": found.input or None,
        "verdicts": list(found.verdicts),
        "explanations": [story.to_json() for story in found.explanations],
        "saved": saved and str(saved),
        "exhausted": found.exhausted,
        "exhausted_undirected": found.exhausted_undirected,
        "coverage": asdict(found.coverage),
        "differences": [
            {"case": number, "where": case.origin.where, "answers": answers}
            for number, case, answers in found.differences
        ],
    }


def _names(found: Comparison) -> list[str]:
    return [" ".join(rule_flags(side)) or "the plain rules" for side in found.sides]


def _contrast(found: Comparison, answers: Sequence[str]) -> str:
    return ", ".join(
        f"{' '.join(a.split())} with {name}" for a, name in zip(answers, _names(found), strict=True)
    )


def _stories(found: Comparison) -> list[str]:
    return [
        counterexamples.section(f"{' '.join(answer.split())} with {name}", str(story), None)
        for name, answer, story in zip(_names(found), found.answers, found.explanations, strict=False)
    ]


def _own_cases_text(found: Comparison) -> str:
    count, (one, other) = found.coverage.cases, _names(found)
    cases = f"{count:,} {'case' if count == 1 else 'cases'}"
    if not found.differences:
        return f"No difference between {one} and {other} on your {cases}."
    lines = [f"They differ on {len(found.differences):,} of your {cases}:"]
    lines += [
        f"  Case #{number} ({case.origin.where}): {_contrast(found, answers)}"
        for number, case, answers in found.differences[:_MOST_LISTED]
    ]
    if (rest := len(found.differences) - _MOST_LISTED) > 0:
        lines.append(f"  ... and {rest:,} more; --json has them all")
    return "\n\n".join(["\n".join(lines), *_stories(found)])


def _no_difference_text(found: Comparison, problem: Problem) -> str:
    tried = []
    if found.exhausted > 1:
        kind = "graph" if problem.simple else "graph without loops or repeated edges"
        # Without an open board, only one naming of each graph on 4 vertices is tried.
        is_partial = found.exhausted == LARGEST_TINY > found.exhausted_undirected
        renaming = f" (on {LARGEST_TINY}, up to renaming)" if is_partial else ""
        tried.append(f"every opening on every legal {kind} of up to {found.exhausted} vertices{renaming}")
    if found.exhausted_undirected > found.exhausted:
        tried.append(f"every opening on every undirected one of up to {found.exhausted_undirected} vertices")
    looked = counterexamples.paragraphs("\n".join([*tried, str(found.coverage)]))
    return f"No difference found between {' and '.join(_names(found))}. Tried:\n{looked}"


def _difference_text(found: Comparison, saved: Path | None) -> str:
    parts = [
        f"They differ on {found.size}: {_contrast(found, found.answers)}.",
        counterexamples.section("Input", found.input),
        *_stories(found),
    ]
    if saved:
        commands = "".join(f"\n  {command_line(['solve', str(saved)], side)}" for side in found.sides)
        others = " and .ans" if found.is_in_asp else ", .lp and .ans"
        parts.append(f"Saved as {saved}{others} (with the first verdict). To reproduce it:{commands}")
    return "\n\n".join(parts)
