"""Mistakes in rules that use a memory."""

from collections import defaultdict

from clingo.ast import AST, ASTType

from chase.asp import syntax
from chase.asp.outline import Outline, Rule, Use
from chase.errors import RulesError, did_you_mean
from chase.rules.usage import Usage
from chase.rules.vocabulary import HOOKS, MEMORY, MEMORY_EFFECTS, MESSAGES, REMEMBERS, TRIES
from chase.terms import Signature


def lint_memories(parsed: Outline, usage: Usage) -> None:
    if any(use.signature in HOOKS and HOOKS[use.signature].file == MEMORY for use in parsed.uses()):
        _refuse_misnamed_memories(parsed, usage)
        _refuse_reading_the_present(parsed, usage)


def _name_in(use: Use) -> AST | None:
    sorts = HOOKS[use.signature].arguments if use.signature in HOOKS else ()
    return use.arguments[sorts.index("memory")] if "memory" in sorts else None


def _refuse_misnamed_memories(parsed: Outline, usage: Usage) -> None:
    begun: dict[str | None, Rule] = {}  # None stands for the names that rules compute
    owners: dict[AST, Rule] = {}
    for rule in parsed.rules:
        for term in (use.arguments[1] for use in rule.derives if use.signature == REMEMBERS):
            if (name := syntax.plain(term)) in usage.constants:
                raise RulesError(f'{rule.where}: the constant {name} would replace this name; write "{name}"')
            if not syntax.variables(term) and owners.setdefault(term, rule).where.file != rule.where.file:
                raise RulesError(f"{owners[term].where} and {rule.where} each remember {term}; rename one")
            begun.setdefault(name, rule)
    if None in begun:
        return  # Those are checked on the board.
    named = [(use, syntax.plain(own)) for use in parsed.uses() if (own := _name_in(use)) is not None]
    for use, name in named:
        if not begun or (name and name not in begun):
            hint = did_you_mean(name or "", map(str, begun)) or f"; a memory begins with {REMEMBERS}"
            raise RulesError(f"{use.where}: nothing remembers {_name_in(use)}{hint}")
    heeded = {name for use, name in named if use.signature in MEMORY_EFFECTS}
    for name in sorted(begun.keys() - heeded, key=str) if heeded <= begun.keys() else ():
        raise RulesError(
            f"{begun[name].where}: {name} has no effect on the game; "
            "derive forbids/4, obstructs/4 or decides/3 for it"
        )


def _refuse_reading_the_present(parsed: Outline, usage: Usage) -> None:
    """tries/4 lists every value that a memory can have, so it tells nothing to a rule about anything else."""
    tested_by_rule = [(rule, _tested_values(rule)) for rule in parsed.rules]
    handed_on = _handed_on(tested_by_rule, usage)
    for rule, tested in tested_by_rule:
        for head in (use for use in rule.derives if use.signature in usage.hooks.keys() - MESSAGES):
            own = _name_in(head)
            families = set[str | None]().union(*(handed_on[use.signature] for use in rule.reads))
            if own is not None and _family(own) is not None:
                families -= {None, _family(own)}
            elif own is not None:
                families.clear()
            if families or any(use.arguments[0] != own for use in tested):
                raise RulesError(
                    f"{rule.where}: {TRIES} holds for every value that a memory can have, "
                    "not for its present one, so only that memory's own rules can use it; "
                    "where one part of a position depends on another, "
                    "write a game by its moves (docs/games-by-moves.md)"
                )


def _handed_on(
    tested_by_rule: list[tuple[Rule, list[Use]]], usage: Usage
) -> dict[Signature, set[str | None]]:
    """A helper hands on the families of the memories whose values it was derived from."""
    handed_on, has_grown = defaultdict[Signature, set[str | None]](set), True
    while has_grown:
        has_grown = False
        for rule, tested in tested_by_rule:
            families = {_family(use.arguments[0]) for use in tested}
            families.update(*(handed_on[use.signature] for use in rule.reads))
            for helper in (use.signature for use in rule.derives if use.signature not in usage.hooks):
                has_grown |= not families <= handed_on[helper]
                handed_on[helper] |= families
    return handed_on


def _tested_values(rule: Rule) -> list[Use]:
    """The uses of tries/4 whose value matters to the rule. The others only list steps."""
    if not (tries := [use for use in rule.reads if use.signature == TRIES]):
        return []
    mentioned = [n.name for n in syntax.descendants(rule.statement) if n.ast_type == ASTType.Variable]

    def is_idle(value: AST) -> bool:
        return value.ast_type == ASTType.Variable and (value.name == "_" or mentioned.count(value.name) == 1)

    return [use for use in tries if not is_idle(use.arguments[1])]


def _family(name: AST) -> str | None:
    """Such as burnt for burnt(U,V). None for a name that is computed."""
    return str(name.name) if name.ast_type == ASTType.Function else syntax.plain(name)
