"""chase compare: the smallest case on which two rule sets differ."""

from dataclasses import asdict, replace
from pathlib import Path

from chase.cli import finds
from chase.cli.arguments import Parser, command_line, open_session, options_from, rule_flags
from chase.cli.console import DIFFERENT, DONE, console
from chase.crosscheck.cases.boards import LARGEST_TINY
from chase.crosscheck.compare import Comparison, compare
from chase.problems.problem import Problem
from chase.result import Result

_EXAMPLES = """
    chase compare --variant alice-may-pass
    chase compare --variant fast-alice --against capture-radius
    chase compare --rules my-rules.lp
"""


def run(arguments: list[str]) -> int:
    parser = Parser("compare", "chase compare --variant A [--against B] [options]", _EXAMPLES)
    parser.add_against("a variant for the other side (default: none)")
    parser.add_graph_conditions()
    parser.add_search()
    parser.add_json()
    parser.add_rules_and_limits(cluster=True)
    given = parser.parse_args(arguments)
    if not (given.variant or given.against or given.rules or given.semantics):
        parser.error("say what to compare, as in --variant alice-first")
    finds.require_folder(Path(given.out))

    options = options_from(given)
    against = replace(options, variants=given.against)
    if not given.variant and not given.against:
        against = replace(options, rules=None, semantics=None)
    if options == against:
        console.warning("both sides have the same rules, as -c and --rules apply to both")
    budget = finds.budget_from(given)
    with open_session(options) as session, finds.progress_bar(budget) as watch:
        found, problem = (
            compare(session, against, budget, given.where, given.undirected, watch),
            session.problem,
        )

    verdicts = [story.verdict for story in found.explanations]
    answers = [problem.answer(Result(story.verdict, story.winner)) for story in found.explanations]
    saved = (
        finds.save(found.input, [found.case], answers[:1], problem, Path(given.out)) if found.case else None
    )
    if given.json:
        console.json(
            {
                "differ": found.case is not None,
                "input": found.input or None,
                "verdicts": verdicts,
                "explanations": [story.to_json() for story in found.explanations],
                "saved": saved and str(saved),
                "exhausted": found.exhausted,
                "exhausted_undirected": found.exhausted_undirected,
                "coverage": asdict(found.coverage),
            }
        )
    else:
        console.result(_as_text(found, answers, problem, saved))
    return DIFFERENT if found.case else DONE


def _as_text(found: Comparison, answers: list[str], problem: Problem, saved: Path | None) -> str:
    one, other = names = [" ".join(rule_flags(side)) or "the plain rules" for side in found.sides]
    if not found.case:
        tried = []
        if found.exhausted > 1:
            kind = "graph" if problem.simple else "graph without loops or repeated edges"
            # Without an open board, only one naming of each graph on 4 vertices is tried.
            is_partial = found.exhausted == LARGEST_TINY > found.exhausted_undirected
            renaming = f" (on {LARGEST_TINY}, up to renaming)" if is_partial else ""
            tried.append(f"every start on every legal {kind} of up to {found.exhausted} vertices{renaming}")
        if found.exhausted_undirected > found.exhausted:
            tried.append(
                f"every start on every undirected one of up to {found.exhausted_undirected} vertices"
            )
        looked = finds.paragraphs("\n".join([*tried, str(found.coverage)]))
        return f"No difference found between {one} and {other}. Tried:\n{looked}"
    parts = [
        f"They differ on {found.size}: {answers[0]} with {one}, {answers[1]} with {other}.",
        finds.section("Input", found.input),
    ]
    for name, answer, story in zip(names, answers, found.explanations, strict=True):
        parts.append(finds.section(f"{answer} with {name}", str(story), None))
    if saved:
        commands = "".join(f"\n  {command_line(['solve', str(saved)], side)}" for side in found.sides)
        parts.append(f"Saved as {saved}, .lp and .ans (with the first verdict). To reproduce it:{commands}")
    return "\n\n".join(parts)
