"""Checks a case against the rules before the two are grounded together."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from chase.asp.messages import suggest_predicate
from chase.asp.parsing import parse_program
from chase.asp.source import Source
from chase.errors import InputError, Location, RulesError, closest_match, did_you_mean, warn
from chase.formats import lp
from chase.instance import Declarations, Instance, replace_unchecked
from chase.rules import vocabulary
from chase.rules.direction import validate_direction
from chase.rules.matching import validate_atoms
from chase.rules.patterns import program_pattern
from chase.rules.references import find_external_references, validate_external_references
from chase.rules.ruleset import Rules
from chase.rules.symbols import SymbolTable
from chase.terms import BOARD, Signature, Term, signature_of

_OPTIONAL_HOOK_FILES = set(vocabulary.HOOK_FILES) - {vocabulary.HOOK_CHECKS, vocabulary.GAME_CHECKS}


class ValidatedFacts(NamedTuple):
    """What the rules get from a case, beside its board and starts."""

    facts: tuple[Term, ...]
    signatures: frozenset[Signature]  # of those facts
    constants: tuple[tuple[str, str], ...]  # the instance's, where the rules use but do not define them


def ground_and_validate_instance(
    sources: list[Source], settings: Mapping[str, str], taken: Collection[str]
) -> Instance:
    """Ground a case that is given as .lp files, check any rules in them for misspellings, and return it.

    Run this in a worker. ``taken`` has the constants that the game's rules define.
    """
    case = lp.ground(sources, settings, taken)
    if not any(":" in source.text for source in sources):
        return case
    # Only rules are parsed, because a large instance is nearly all facts.
    parsed = parse_program(sources, InputError, containing=":|#const")
    symbols, constants = SymbolTable.of(parsed), case.declarations.constants
    # So any predicate but the board's could have facts that these checks do not see.
    validate_external_references(
        [m._replace(fact=None) for m in find_external_references(parsed, symbols)],
        case,
        constants,
        InputError,
    )
    try:
        validate_atoms(
            program_pattern(parsed, symbols, derived_elsewhere=symbols.input_predicates), constants, case
        )
    except RulesError as error:
        raise InputError(str(error)) from None
    return case


def validate_case(case: Instance, rules: Rules) -> ValidatedFacts:
    """Check a case against the rules, and return the facts and constants that the rules get from it."""
    validate_direction(case, rules)
    validate_settings(rules, case.declarations.constants, case.origin.where)
    case_constants = _constants_for_rules(case, rules)
    signatures = {fact: signature_of(fact.text) for fact in case.facts}
    kept = frozenset(s for s in sorted(set(signatures.values())) if _validate_fact_predicate(s, case, rules))
    constants = {**rules.symbols.constants, **rules.settings, **case_constants}
    validate_atoms(rules.patterns, constants, case)
    validate_external_references(rules.external_references, case, constants, RulesError)
    return ValidatedFacts(
        facts=tuple(fact for fact, signature in signatures.items() if signature in kept),
        signatures=kept,
        constants=tuple(sorted(case_constants.items())),
    )


def _constants_for_rules(case: Instance, rules: Rules) -> dict[str, str]:
    """Return the case's constants that the rules use, except those that the rules or -c already define."""
    symbols, declarations = rules.symbols, case.declarations
    for name, where in sorted(declarations.unused_constants.items()):
        if name in symbols.constants:
            raise InputError(
                f"{where}: an instance cannot set the rules' constant {name}; use -c {name}=VALUE"
            )
    # A constant applies to every file of a run, so it must not be a name that the encodings use.
    return {
        name: value
        for name, value in declarations.constants.items()
        if name in symbols.names
        and name not in symbols.constants
        and name not in rules.settings
        and not vocabulary.is_reserved_name(name)
    }


def case_for_writing(case: Instance, rules: Rules) -> Instance:
    """Check a case, and return it for writing out, with only the constants that the rules read."""
    return replace_unchecked(
        case, declarations=Declarations(constants=dict(validate_case(case, rules).constants))
    )


def validate_settings(rules: Rules, others: Collection[str], whose: str) -> None:
    """Raise InputError if -c sets a constant that is neither used by the rules nor listed in ``others``.

    ``whose`` says in the message what has those other constants.
    """
    unknown = rules.settings.keys() - rules.symbols.applicable_settings(rules.settings).keys() - set(others)
    if unknown:
        name, known = min(unknown), {*rules.symbols.constants, *others}
        hint = did_you_mean(name, known) or f"; they have {', '.join(sorted(known)) or 'none'}"
        raise InputError(f"-c {name}: neither the rules nor {whose} have a constant of that name{hint}")


def _validate_fact_predicate(signature: Signature, case: Instance, rules: Rules) -> bool:
    """Raise InputError if a case may not state this predicate, and return whether the rules get its facts."""
    symbols = rules.symbols
    where = case.declarations.fact_lines.get(signature, case.origin.where)
    is_helper = signature in case.declarations.helpers
    hook = symbols.hooks.get(signature)
    if signature == vocabulary.DRAWN_AT:
        return True
    if hook and is_helper and (hook.file in _OPTIONAL_HOOK_FILES or hook.forms == ("moves",)):
        return False  # The instance's own predicate of this name stays in its separate grounding.
    if hook or vocabulary.is_reserved(signature):
        if is_helper or signature in vocabulary.POSITION_HOOKS or (hook and hook.is_read_only):
            raise InputError(f"{where}: the name {signature} is taken by chase's own encodings; rename it")
        fix = "put it in a file for --variant" if hook and signature not in BOARD else "remove or rename it"
        raise InputError(
            f"{where}: an instance cannot state {signature}, which would forge the result; {fix}"
        )
    if signature in symbols.derives and signature not in symbols.declared:
        if is_helper:
            return False
        raise InputError(
            f"{where}: {symbols.derives[signature]} derives {signature} too; rename one, "
            f"or declare #defined {signature}. there to let instances add to it"
        )
    if signature not in symbols.input_predicates and not is_helper:
        _validate_not_misspelt(signature, BOARD | symbols.declared | missing_facts(rules), where)
        warn(f"{where}: no rule reads {signature}, so it has no effect; is a --variant missing?")
    return signature in symbols.input_predicates


def _validate_not_misspelt(signature: Signature, known: Collection[Signature], where: Location | str) -> None:
    """Raise InputError if a predicate looks like a misspelling of a known one, as edge/3 or egde/2 does.

    That means the same name with another arity, or the same arity and nearly the same name.
    """
    name = signature.name.lower()
    for meant in sorted(known):
        is_near = signature.arity == meant.arity and closest_match(name, [meant.name], cutoff=0.75)
        if name == meant.name or is_near:
            hint = suggest_predicate(signature, [meant], cutoff=0)
            raise InputError(f"{where}: nothing reads {signature}{hint} (or is a --variant missing?)")


def missing_facts(rules: Rules) -> set[Signature]:
    """Return the predicates that the rules read, and that only a case could give."""
    return set(rules.symbols.input_predicates - rules.symbols.derives.keys())


def vertices_named_by_rules(rules: Rules) -> Mapping[str, str]:
    """Return the vertices that the rules name, as ASP text, each with the term or constant that names it."""
    values = {**rules.symbols.constants, **rules.settings}
    terms = (reference.term for reference in rules.external_references if reference.role == "vertex")
    return {values.get(term, term): term for term in terms}


def vertices_required_by_rules(rules: Rules) -> list[int]:
    """Return the vertex numbers that the rules require in every graph, by `error(...) :- not node(V).`

    An example is the hole through which Bob escapes.
    """
    values = {**rules.symbols.constants, **rules.settings}
    named = (
        values.get(reference.term, reference.term)
        for reference in rules.external_references
        if reference.is_required
    )
    return [int(text) for text in named if text.isdigit()]
