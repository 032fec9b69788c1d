"""chase compare: the smallest case on which two rule sets differ, or the user's own that do."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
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
from chase.cli.console import AT_LIMIT, DIFFERENT, DONE, console
from chase.crosscheck.compare import Comparison, compare
from chase.crosscheck.compare_cases import compare_cases
from chase.crosscheck.testcase import MAX_TINY_VERTICES
from chase.formats import lp
from chase.problems.problem import Problem

_EXAMPLES = """
    chase compare --variant alice-may-pass
    chase compare --variant fast-alice --against capture-radius
    chase compare --rules my-rules.lp instances/case.lp contest.in
"""
_MAX_LISTED_CASES = 20


def run(arguments: list[str]) -> int:
    """Run the command, and return its exit status."""
    parser, args = _parse(arguments)
    options = options_from(args)
    against = against_from(args, options)
    if not (args.variant or args.against or args.against_const):
        against = replace(options, rules=None, semantics=None)
    if options == against:
        parser.error("both sides have the same rules, as -c and --rules apply to both; see --against-const")
    budget = counterexamples.budget_from(args)
    with open_session(options) as session:
        if args.files:
            reader = reader_from(args, session)
            comparison = compare_cases(
                session, against, [case for file in args.files for case in reader.read(file)]
            )
        else:
            with counterexamples.progress_bar(budget) as on_progress:
                comparison = compare(session, against, budget, args.where, args.undirected, on_progress)
        problem = session.problem

    saved = None if args.files else _save(comparison, problem, Path(args.out))
    if args.json:
        console.json(_as_json(comparison, saved))
    elif args.files:
        console.result(_user_cases_text(comparison))
    elif comparison.case:
        console.result(_difference_text(comparison, saved))
    else:
        console.result(_no_difference_text(comparison, problem))
    if comparison.case:
        return DIFFERENT
    return AT_LIMIT if comparison.inconclusive else DONE


def _parse(arguments: list[str]) -> tuple[Parser, argparse.Namespace]:
    """Return the parser and the parsed arguments, and refuse flags that do not go together."""
    parser = Parser("compare", "chase compare [FILE...] --variant A [--against B] [options]", _EXAMPLES)
    parser.add_argument("files", nargs="*", metavar="FILE", help="compare on these cases alone")
    parser.add_against("a variant for the other side (default: none)")
    parser.add_graph_conditions()
    parser.add_search()
    parser.add_json()
    parser.add_problem()
    parser.add_rules()
    parser.add_input(undirected=False)
    parser.add_limits(cluster=True)
    args = parser.parse_intermixed_args(arguments)
    if not (args.variant or args.against or args.against_const or args.rules or args.semantics):
        parser.error("say what to compare, as in --variant alice-first")
    if args.files and (args.where or args.time or args.count or args.beyond_spec):
        parser.error("--where, --time, --count and --beyond-spec apply to a search, not to your own cases")
    if not args.files and (args.format or args.start or args.strict or args.directed):
        parser.error("--format, --start, --strict and --directed apply to the cases of a FILE")
    counterexamples.validate_folder(Path(args.out))
    return parser, args


def _save(comparison: Comparison, problem: Problem, out: Path) -> Path | None:
    """Save the case on which the rule sets differ, if there is one, and return its main file."""
    if not comparison.case:
        return None
    texts = {".lp": lp.write([comparison.case]), ".ans": problem.printed([comparison.answers[:1]])}
    return counterexamples.save(texts if comparison.is_in_asp else {".in": comparison.input, **texts}, out)


def _as_json(comparison: Comparison, saved: Path | None) -> dict[str, object]:
    """Return the comparison as the object that --json prints."""
    return {
        "differ": comparison.case is not None,
        "inconclusive": comparison.inconclusive,
        "input": comparison.input or None,
        "verdicts": list(comparison.verdicts),
        "explanations": [explanation.to_json() for explanation in comparison.explanations],
        "saved": str(saved) if saved else None,
        "exhausted": comparison.exhausted,
        "exhausted_undirected": comparison.exhausted_undirected,
        "coverage": comparison.coverage.to_json(),
        "differences": [
            {"case": number, "where": case.origin.where, "answers": answers}
            for number, case, answers in comparison.differences
        ],
    }


def _names(comparison: Comparison) -> list[str]:
    """Return a name for each rule set, such as "--variant zombie"."""
    return [" ".join(rule_flags(side)) or "the plain rules" for side in comparison.sides]


def _labelled(comparison: Comparison, answers: Sequence[str]) -> list[str]:
    """Return each rule set's answer on one line with its name, as in "No with the plain rules"."""
    pairs = zip(answers, _names(comparison), strict=True)
    return [f"{' '.join(answer.split())} with {name}" for answer, name in pairs]


def _explanation_sections(comparison: Comparison) -> list[str]:
    """Return a titled section of text for each rule set, which explains its answer to the differing case."""
    if not comparison.explanations:
        return []
    titles = _labelled(comparison, comparison.answers)
    return [
        counterexamples.section(title, str(explanation), max_lines=None)
        for title, explanation in zip(titles, comparison.explanations, strict=True)
    ]


def _user_cases_text(comparison: Comparison) -> str:
    """Return the report of a comparison on the user's own cases."""
    count = comparison.coverage.cases
    one, other = _names(comparison)
    cases = f"{count:,} {'case' if count == 1 else 'cases'}"
    if not comparison.differences:
        return f"No difference between {one} and {other} on your {cases}."
    lines = [f"They differ on {len(comparison.differences):,} of your {cases}:"]
    lines += [
        f"  Case #{number} ({case.origin.where}): {', '.join(_labelled(comparison, answers))}"
        for number, case, answers in comparison.differences[:_MAX_LISTED_CASES]
    ]
    if (rest := len(comparison.differences) - _MAX_LISTED_CASES) > 0:
        lines.append(f"  ... and {rest:,} more; --json has them all")
    return "\n\n".join(["\n".join(lines), *_explanation_sections(comparison)])


def _no_difference_text(comparison: Comparison, problem: Problem) -> str:
    """Return the report of a search that found no difference."""
    tried = []
    if comparison.exhausted > 1:
        kind = "graph" if problem.simple else "graph without loops or repeated edges"
        # Unless clingo searched them all at once, only one naming of each graph on 4 vertices is tried.
        is_partial = comparison.exhausted == MAX_TINY_VERTICES > comparison.exhausted_undirected
        renaming = f" (on {MAX_TINY_VERTICES}, up to renaming)" if is_partial else ""
        tried.append(
            f"every opening on every legal {kind} of up to {comparison.exhausted} vertices{renaming}"
        )
    if comparison.exhausted_undirected > comparison.exhausted:
        tried.append(
            f"every opening on every undirected one of up to {comparison.exhausted_undirected} vertices"
        )
    tried_text = counterexamples.paragraphs("\n".join([*tried, str(comparison.coverage)]))
    names = " and ".join(_names(comparison))
    if comparison.inconclusive:
        unreached = f"No difference so far, but {comparison.coverage.describe_unreached()}"
        return f"Inconclusive for {names}.\n{counterexamples.paragraphs(unreached)}\nTried:\n{tried_text}"
    return f"No difference found between {names}. Tried:\n{tried_text}"


def _difference_text(comparison: Comparison, saved: Path | None) -> str:
    """Return the report of a search that found a difference."""
    parts = [
        f"They differ on {comparison.size}: {', '.join(_labelled(comparison, comparison.answers))}.",
        counterexamples.section("Input", comparison.input),
        *_explanation_sections(comparison),
    ]
    if saved:
        commands = "".join(f"\n  {command_line(['solve', str(saved)], side)}" for side in comparison.sides)
        others = " and .ans" if comparison.is_in_asp else ", .lp and .ans"
        parts.append(f"Saved as {saved}{others} (with the first verdict). To reproduce it:{commands}")
    return "\n\n".join(parts)
