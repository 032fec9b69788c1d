"""Refuses the mistakes in rules that clingo would silently turn into a wrong verdict."""

from collections.abc import Callable, Collection

from chase.asp import syntax
from chase.asp.messages import suggest_predicate
from chase.asp.parsing import ParsedProgram
from chase.errors import Location, RulesError, did_you_mean
from chase.rules import lint_by_moves, vocabulary
from chase.rules.files import RuleFiles
from chase.rules.lint_memories import lint_memories
from chase.rules.lint_mixing import lint_mixing
from chase.rules.symbols import SymbolTable
from chase.rules.vocabulary import HOOKS, POSITION, POSITION_HOOKS, STEP
from chase.terms import START, Signature, nearly_matches


def lint(
    parsed: ParsedProgram, symbols: SymbolTable, files: RuleFiles, read_elsewhere: Collection[Signature]
) -> None:
    """Check a game's rules and variants for mistakes that clingo accepts, and raise RulesError at the first.

    ``read_elsewhere`` has the predicates that the user's edits to the encodings read.
    """
    is_by_moves = symbols.form == "moves"
    lint_constants(parsed, symbols, files.is_shipped)
    if is_by_moves:
        lint_by_moves.lint_variant_hooks(parsed, files)
    _lint_reserved_predicates(parsed, symbols)
    _lint_given_hooks(parsed, symbols)
    _lint_capitalised_players(parsed, symbols)
    _lint_rules_without_effect(parsed, symbols, read_elsewhere)
    if is_by_moves:
        lint_by_moves.lint_game_by_moves(parsed, files)
    else:
        _lint_game_form(parsed, symbols, files.game[0].where(1))
        lint_memories(parsed, symbols)
    lint_mixing(parsed, symbols, files)


def lint_constants(
    parsed: ParsedProgram, symbols: SymbolTable, is_shipped: Callable[[Location], bool]
) -> None:
    """Refuse a #const that is defined twice, has a reserved name, or is never used."""
    defined: dict[tuple[str, bool], Location] = {}
    # Shipped files come first, so that a clash is reported at the user's line.
    for definition in sorted(parsed.definitions, key=lambda each: not is_shipped(each.where)):
        name, where = definition.name, definition.where
        key = name, definition.is_default
        if key in defined:
            raise RulesError(
                f"{where}: {defined[key].file} defines the constant {name} too; "
                f"rename one, or set it with -c {name}=VALUE"
            )
        defined[key] = where
        if vocabulary.is_reserved_name(name):
            raise RulesError(f"{where}: a constant named {name} would rewrite the encodings; rename it")
        if name not in symbols.names:
            hint = did_you_mean(name, symbols.constants.keys() - {name})
            raise RulesError(f"{where}: no rule uses the constant {name}{hint}")


def _lint_reserved_predicates(parsed: ParsedProgram, symbols: SymbolTable) -> None:
    """Refuse any use of a predicate that the encodings compute from the rules, such as won/1."""
    computed = POSITION_HOOKS.intersection(symbols.hooks) - parsed.derived_predicates().keys()
    for occurrence in parsed.occurrences():
        if vocabulary.is_reserved(occurrence.signature) or occurrence.signature in computed:
            ending = "wins/1" if symbols.form == "moves" else "a hook such as caught/2 or escaped/2"
            raise RulesError(
                f"{occurrence.where}: {occurrence.signature} is worked out from the rules, so they can "
                f"neither derive nor read it; use another name, or {ending}"
            )


def _lint_given_hooks(parsed: ParsedProgram, symbols: SymbolTable) -> None:
    """Refuse a rule that derives a predicate which chase itself supplies, such as start/2 or now/1."""
    derived = parsed.derived_predicates()
    if START in derived:
        raise RulesError(
            f"{derived[START].where}: starts belong to the instance; give them there or with --start"
        )
    taken = {
        signature for signature in derived if signature in symbols.hooks and HOOKS[signature].is_read_only
    }
    position_hooks = POSITION_HOOKS.intersection(symbols.hooks, derived)
    if len(position_hooks) == 1 and STEP in derived:
        taken |= position_hooks  # Beside step/3, a lone move/2 or position/1 is the user's own helper.
    if taken:
        signature = min(taken)
        fix = "derive init/1 or next/1" if signature == vocabulary.NOW else "rename it"
        raise RulesError(
            f"{derived[signature].where}: the name {signature} is taken by chase's own encodings; {fix}"
        )


def _lint_capitalised_players(parsed: ParsedProgram, symbols: SymbolTable) -> None:
    """Refuse Bob or Alice as a player: with a capital it is a variable, and means both."""
    for rule in parsed.rules:
        for occurrence in rule.occurrences:
            if symbols.argument_indices(occurrence.signature, "player") != [0]:
                continue
            name = min(syntax.variables(occurrence.arguments[0]) & {"Bob", "Alice"}, default=None)
            if name is None:
                continue
            is_bound = any(name in syntax.variables(literal) for literal in rule.statement.body)
            cause = f"{name} is a variable" if is_bound else f"unsafe variable {name}: it has a capital"
            raise RulesError(
                f"{occurrence.where}: {cause}, so this would hold for both players; "
                f"write {name.lower()} for one, or Player for both"
            )


def _lint_rules_without_effect(
    parsed: ParsedProgram, symbols: SymbolTable, read_elsewhere: Collection[Signature]
) -> None:
    """Refuse a derived predicate that cannot affect the game, since it is probably misspelt."""
    goals = {*symbols.hooks, *read_elsewhere}
    if symbols.form == "moves":
        goals |= _alternatives_in_choices(parsed, parsed.dependencies_of(goals))
    useful = parsed.dependencies_of(goals)
    useless = [
        occurrence
        for rule in parsed.rules
        for occurrence in rule.derives
        if occurrence.signature not in useful
    ]
    if useless:
        # In a chain of useless rules, the mistake is likeliest in the head that nothing reads.
        occurrence = min(useless, key=lambda each: each.signature in symbols.reads)
        hint = _hint_for_unused_predicate(occurrence.signature, useful, symbols)
        raise RulesError(f"{occurrence.where}: {occurrence.signature} has no effect on the game{hint}")


def _alternatives_in_choices(parsed: ParsedProgram, useful: set[Signature]) -> set[Signature]:
    """Return the predicates in the heads of bounded choices, or of disjunctions with a ``useful`` predicate.

    They affect the moves just by standing there.

    In `take(V) ; skip(V)`, skip/1 is needed although nothing reads it. But a predicate that is one typo away
    from a ``useful`` one is left out, so that it is reported.
    """
    alternatives = set()
    for rule in parsed.rules:
        derived = {occurrence.signature for occurrence in rule.derives}
        if rule.is_bounded or (rule.is_disjunction and not derived.isdisjoint(useful)):
            alternatives |= derived
    return {
        alternative
        for alternative in alternatives
        if not any(_is_typo(alternative, other) for other in useful)
    }


def _is_typo(predicate: Signature, other: Signature) -> bool:
    """Return whether two predicates have the same arity, and names that differ by one typo."""
    # A minus sign is no typo, since `p ; -p` is a common way to guess.
    name, other_name = predicate.name.lstrip("-"), other.name.lstrip("-")
    return predicate.arity == other.arity and name != other_name and nearly_matches(name, other_name)


def _hint_for_unused_predicate(
    signature: Signature, useful: Collection[Signature], symbols: SymbolTable
) -> str:
    """Return the advice to append to the error that a predicate has no effect on the game."""
    if symbols.form == "moves":
        examples = "next/1 or wins/1"
    elif signature in HOOKS:
        return '; for a game by its moves, add #include "move.lp". and load it with --rules'
    elif signature.name.startswith("-"):
        return "; to take something away, derive blocked/3 or spared/2"
    else:
        examples = "step/3 or caught/2"
    return (
        suggest_predicate(signature, useful) or f"; derive a hook from it, such as {examples}, or remove it"
    )


def _lint_game_form(parsed: ParsedProgram, symbols: SymbolTable, first_line: Location) -> None:
    """Require the rules to define moves in exactly one way: by step/3, or by position/1 and move/2."""
    derives = {signature: occurrence.where for signature, occurrence in parsed.derived_predicates().items()}
    listed = sorted(POSITION_HOOKS & derives.keys())
    step_hooks = sorted(
        hook for hook in derives.keys() & symbols.hooks if "positions" not in HOOKS[hook].forms
    )
    if listed and step_hooks:
        raise RulesError(
            f"{derives[step_hooks[0]]}: {step_hooks[0]} would have no effect, as {derives[listed[0]]} "
            f"states a whole game through {listed[0]}; use one or the other (--rules loads a whole game)"
        )
    if len(listed) == 1:
        (missing,) = POSITION_HOOKS.difference(listed)
        raise RulesError(f"{derives[listed[0]]}: a whole game needs {missing} as well as {listed[0]}")
    if STEP not in symbols.derives and POSITION not in symbols.derives:
        raise RulesError(
            f"{first_line}: these rules give nobody a move; derive step/3, or position/1 and move/2 "
            "(to add to the usual rules, load the file with --variant)"
        )
