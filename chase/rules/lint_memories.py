"""Refuses the mistakes that are particular to rules with a memory."""

from collections import defaultdict

from clingo.ast import AST, ASTType

from chase.asp import syntax
from chase.asp.parsing import Occurrence, ParsedProgram, Rule
from chase.errors import RulesError, did_you_mean
from chase.rules.symbols import SymbolTable
from chase.rules.vocabulary import HOOKS, MEMORY, MEMORY_EFFECTS, MESSAGES, REMEMBERS, TRIES
from chase.terms import Signature

# The function symbols of memories' names, such as burnt for burnt(U,V). None is a name that is computed.
_Families = set[str | None]


def lint_memories(parsed: ParsedProgram, symbols: SymbolTable) -> None:
    """Refuse mistakes in the rules for memories (game state variables, declared by remembers/3)."""
    if any(
        occurrence.signature in HOOKS and HOOKS[occurrence.signature].file == MEMORY
        for occurrence in parsed.occurrences()
    ):
        _lint_names(parsed, _declared_memories(parsed, symbols))
        _lint_uses_of_tries(parsed, symbols)


def _memory_name(occurrence: Occurrence) -> AST | None:
    """Return the argument that names a memory, if the atom has one."""
    roles = HOOKS[occurrence.signature].arguments if occurrence.signature in HOOKS else ()
    return occurrence.arguments[roles.index("memory")] if "memory" in roles else None


def _family(name: AST) -> str | None:
    return str(name.name) if name.ast_type == ASTType.Function else syntax.simple_term_text(name)


def _declared_memories(parsed: ParsedProgram, symbols: SymbolTable) -> dict[str | None, Rule]:
    """Map each game state variable's name to the first rule that declares it with remembers/3.

    The key None stands for computed names. A name that is also a constant, or that two files declare, is
    refused.
    """
    declared: dict[str | None, Rule] = {}
    first_rules: dict[AST, Rule] = {}
    for rule in parsed.rules:
        for term in (
            occurrence.arguments[1] for occurrence in rule.derives if occurrence.signature == REMEMBERS
        ):
            name = syntax.simple_term_text(term)
            if name in symbols.constants:
                raise RulesError(f'{rule.where}: the constant {name} would replace this name; write "{name}"')
            first = first_rules.setdefault(term, rule)
            if not syntax.variables(term) and first.where.file != rule.where.file:
                raise RulesError(f"{first.where} and {rule.where} each remember {term}; rename one")
            declared.setdefault(name, rule)
    return declared


def _lint_names(parsed: ParsedProgram, declared: dict[str | None, Rule]) -> None:
    """Raise RulesError if a game state variable (memory) is used but undeclared, or has no effect."""
    if None in declared:
        return  # Computed names are checked on the board, by memory_checks.lp.
    effective = set()
    for occurrence in parsed.occurrences():
        term = _memory_name(occurrence)
        if term is None:
            continue
        name = syntax.simple_term_text(term)
        if not declared or (name and name not in declared):
            hint = did_you_mean(name or "", map(str, declared)) or f"; a memory begins with {REMEMBERS}"
            raise RulesError(f"{occurrence.where}: nothing remembers {term}{hint}")
        if occurrence.signature in MEMORY_EFFECTS:
            effective.add(name)
    useless = declared.keys() - effective
    if useless and None not in effective:  # An effect on a computed name could be on any memory.
        name = min(useless, key=str)
        raise RulesError(
            f"{declared[name].where}: {name} has no effect on the game; "
            "derive forbids/4, obstructs/4 or decides/3 for it"
        )


def _lint_uses_of_tries(parsed: ParsedProgram, symbols: SymbolTable) -> None:
    """Refuse a rule that tests the value of one game state variable (memory) but derives something else.

    A rule tests the value by reading tries/4, directly or through a helper predicate. tries/4 lists every
    value that a memory can have, so such a rule would not see the present one.
    """
    tested_by_rule = [(rule, _tested_values(rule)) for rule in parsed.rules]
    read_by_helper = _memories_read_by_helpers(tested_by_rule, symbols)
    hooks = symbols.hooks.keys() - MESSAGES
    for rule, tested in tested_by_rule:
        indirect = _Families().union(*(read_by_helper[occurrence.signature] for occurrence in rule.reads))
        for head in (occurrence for occurrence in rule.derives if occurrence.signature in hooks):
            name = _memory_name(head)
            if any(occurrence.arguments[0] != name for occurrence in tested) or _has_other_memory(
                indirect, name
            ):
                raise RulesError(
                    f"{rule.where}: {TRIES} holds for every value that a memory can have, "
                    "not for its present one, so only that memory's own rules can use it; "
                    "where one part of a position depends on another, "
                    "write a game by its moves (docs/games-by-moves.md)"
                )


def _has_other_memory(families: _Families, name: AST | None) -> bool:
    """Return whether one of the families is certainly not that of the named memory, if there is one."""
    if name is None:
        return bool(families)
    family = _family(name)
    return family is not None and bool(families - {None, family})


def _memories_read_by_helpers(
    tested_by_rule: list[tuple[Rule, list[Occurrence]]], symbols: SymbolTable
) -> dict[Signature, _Families]:
    """Return, for each of the user's own predicates, the game state variables whose values it tests.

    A test through another such predicate counts. A variable (memory) is given by its name without arguments.
    """
    read_by_helper = defaultdict[Signature, _Families](set)
    has_grown = True
    while has_grown:
        has_grown = False
        for rule, tested in tested_by_rule:
            families = {_family(occurrence.arguments[0]) for occurrence in tested}
            families.update(*(read_by_helper[occurrence.signature] for occurrence in rule.reads))
            for helper in (
                occurrence.signature
                for occurrence in rule.derives
                if occurrence.signature not in symbols.hooks
            ):
                if not families <= read_by_helper[helper]:
                    read_by_helper[helper] |= families
                    has_grown = True
    return read_by_helper


def _tested_values(rule: Rule) -> list[Occurrence]:
    """Return the rule's tries/4 atoms that use a game state variable's value, rather than ignore it.

    The others only list steps.
    """
    tries = [occurrence for occurrence in rule.reads if occurrence.signature == TRIES]
    if not tries:
        return []
    occurrences = syntax.variable_counts(rule.statement)
    return [occurrence for occurrence in tries if not syntax.is_ignored(occurrence.arguments[1], occurrences)]
