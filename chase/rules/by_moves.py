"""Mistakes in a game by moves, and which of its rules speak of the position alone."""

from collections.abc import Iterator
from functools import lru_cache

from clingo.ast import AST, ASTType

from chase.asp import syntax
from chase.asp.outline import Outline, Rule, outline, rewritten
from chase.asp.source import Source
from chase.errors import RulesError
from chase.rules.files import RuleFiles
from chase.rules.vocabulary import (
    DOES,
    DRAWN_AT,
    ENDLESS,
    FIRST,
    HOOKS,
    INIT,
    MARKED,
    MESSAGES,
    NEXT,
    NOW,
    STANDS,
    TURN,
    WINS,
)
from chase.terms import EDGE, NODE, Signature

_OF_THE_POSITION = {WINS, STANDS, MARKED}
_OF_THE_CASE = {INIT, FIRST, ENDLESS, NODE, EDGE, DRAWN_AT}


def refuse_hooks_of_steps(parsed: Outline, files: RuleFiles) -> None:
    """Refuse a variant that was written for the hooks, such as step/3, when the game is by moves."""
    for use in parsed.uses():
        hook = HOOKS.get(use.signature)
        if hook and "moves" not in hook.kinds and files.is_variant(use.where):
            raise RulesError(
                f"{use.where}: this variant does not apply to a game by moves: {use.signature} has no "
                f"meaning in {files.game[0].name}. A variant of such a game adds choices, constraints "
                "and rules for next/1 or wins/1"
            )


def lint(parsed: Outline, files: RuleFiles) -> None:
    if NEXT not in parsed.derived():
        raise RulesError(
            f"{files.game[0].where(1)}: nothing derives next/1, so no fact would hold after any move"
        )
    _refuse_dependence(parsed)


def _of_the_move(parsed: Outline) -> set[Signature]:
    chosen = {use.signature for rule in parsed.rules if rule.kind == "choice" for use in rule.derives}
    return parsed.fed_by({NEXT, DOES, *chosen})


def _refuse_dependence(parsed: Outline) -> None:
    """The rule that first brings the dependence in is named."""
    of_the_move = _of_the_move(parsed)
    for heads, varying, cause in (
        (_OF_THE_CASE, of_the_move | parsed.fed_by({NOW, TURN}), "is settled before play begins"),
        (_OF_THE_POSITION, of_the_move, "speaks of the position before the move"),
    ):
        for rule in parsed.rules:
            for head in (use.signature for use in rule.derives if use.signature in heads):
                if rule.kind == "choice":
                    raise RulesError(
                        f"{rule.where}: {head} {cause}, so it cannot be a choice; "
                        "what a player picks, such as a first place, is a move, and goes into next/1"
                    )
                for read in (use.signature for use in rule.reads if use.signature in varying - heads):
                    mend = "let the move put a fact into next/1, and read that with now/1"
                    raise RulesError(
                        f"{rule.where}: {head} {cause}, so it cannot depend on {read}, which "
                        + (f"depends on the move; {mend}" if heads is _OF_THE_POSITION else "changes in play")
                    )


@lru_cache(maxsize=8)
def position_rules(sources: tuple[Source, ...]) -> list[Source]:
    """These have their answer set in every position, whether or not it has a move."""
    parsed = outline(sources, RulesError)
    of_the_move = _of_the_move(parsed) - MESSAGES
    steady = Outline([r for r in parsed.rules if not any(use.signature in of_the_move for use in r.uses)])
    needed = steady.feeding({*_OF_THE_POSITION, *MESSAGES}, through_constraints=False)
    kept = {rule.statement for rule in steady.rules if any(use.signature in needed for use in rule.derives)}
    return [
        rewritten(source, lambda s: s if s.ast_type != ASTType.Rule or s in kept else None)
        for source in sources
    ]


def growing_rule(sources: tuple[Source, ...]) -> Rule | None:
    """A rule on the way from now/1 to next/1 that can make a new value of each that it reads."""
    parsed = outline(sources, RulesError)
    loop = parsed.fed_by({NOW}) & parsed.feeding({NEXT}, through_constraints=False)

    def grows(rule: Rule) -> bool:
        read, derived = (
            _depths(term for use in uses if use.signature in loop | {NOW} for term in use.arguments)
            for uses in (rule.reads, rule.derives)
        )
        computes = any(
            node.ast_type == ASTType.BinaryOperation and syntax.variables(node) & read.keys()
            for node in syntax.descendants(rule.statement)
        )
        keeps_kind = {use.signature for use in rule.derives} == {NEXT}
        return computes or (
            keeps_kind and any(derived.get(name, 0) > max(depth, 1) for name, depth in read.items())
        )

    suspects = [r for r in parsed.rules if any(use.signature in loop for use in r.derives) and grows(r)]
    return min(
        suspects, key=lambda rule: bool(rule.comparisons), default=None
    )  # A comparison may be a bound.


def _depths(terms: Iterator[AST], depth: int = 0) -> dict[str, int]:
    """How deep each variable stands in these terms."""
    found: dict[str, int] = {}
    for term in terms:
        if term.ast_type == ASTType.Variable:
            found[term.name] = depth
        found |= _depths((child for _, child in syntax.children(term)), depth + 1)
    return found
