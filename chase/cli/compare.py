"""chase compare: the smallest case on which two rule sets differ."""

from dataclasses import asdict, replace
from pathlib import Path

from chase.cli import finds
from chase.cli.arguments import Parser, command_line, options_from, rule_flags
from chase.cli.console import DIFFERENT, DONE, console
from chase.crosscheck.comparing import Comparison, compare
from chase.crosscheck.search import BUDGET, LARGEST_TINY, Search
from chase.engine.pool import Pool
from chase.formats import judge

_EXAMPLES = """
    chase compare --variant alice-may-pass
    chase compare --variant fast-alice --against capture-radius
    chase compare --rules my-rules.lp
"""


def run(arguments: list[str]) -> int:
    parser = Parser("compare", "chase compare --variant A [--against B] [options]", _EXAMPLES)
    parser.add_argument(
        "--against",
        action="append",
        default=[],
        metavar="NAME|FILE",
        help="a variant for the other side (default: none); repeatable",
    )
    parser.add_search(BUDGET)
    parser.add_json()
    parser.add_rules_and_limits()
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
    with Pool(options) as pool:
        search = Search(given.time, given.seed, given.beyond_spec)
        found = compare(options, against, pool, search, finds.progress_bar(search.time))
    console.end_progress()

    verdicts = [story.verdict for story in found.explanations]
    saved = finds.save([found.case], verdicts[:1], Path(given.out)) if found.case else None
    if given.json:
        console.json(
            {
                "differ": found.case is not None,
                "input": found.case and judge.write([found.case]),
                "verdicts": verdicts,
                "explanations": [story.to_json() for story in found.explanations],
                "saved": saved and str(saved),
                "exhausted": found.exhausted,
                "coverage": asdict(found.coverage),
            }
        )
    else:
        console.result(_as_text(found, saved))
    return DIFFERENT if found.case else DONE


def _as_text(found: Comparison, saved: Path | None) -> str:
    one, other = names = [" ".join(rule_flags(side)) or "the plain rules" for side in found.sides]
    if not found.case:
        renaming = f" (on {LARGEST_TINY}, up to renaming)" * (found.exhausted == LARGEST_TINY)
        whole = f"every start on every legal graph of up to {found.exhausted} vertices{renaming}\n"
        looked = finds.paragraphs(whole * (found.exhausted > 1) + str(found.coverage))
        return f"No difference found between {one} and {other}. Tried:\n{looked}"
    ours, theirs = found.explanations
    parts = [
        f"They differ on {finds.size([found.case])}: "
        f"{ours.verdict} with {one}, {theirs.verdict} with {other}.",
        finds.section("Input", judge.write([found.case])),
    ]
    for name, story in zip(names, found.explanations, strict=True):
        parts.append(finds.section(f"{story.verdict} with {name}", str(story), None))
    if saved:
        commands = "".join(f"\n  {command_line(['solve', str(saved)], side)}" for side in found.sides)
        parts.append(f"Saved as {saved}, .lp and .ans (with the first verdict). To reproduce it:{commands}")
    return "\n\n".join(parts)
