"""What depends on both the rules and a case, checked before the two meet."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from chase.asp.messages import suggest_predicate
from chase.asp.outline import outline
from chase.asp.source import Source
from chase.errors import InputError, Location, RulesError, did_you_mean, nearest, warn
from chase.formats import lp
from chase.instance import Declarations, Instance, altered
from chase.rules import vocabulary
from chase.rules.direction import validate_direction
from chase.rules.matching import validate_atoms
from chase.rules.mentions import mentions, refuse_unknown_names
from chase.rules.ruleset import Rules
from chase.rules.usage import Usage
from chase.terms import BOARD, Signature, Term, signature_of

_ON_DEMAND = set(vocabulary.HOOK_FILES) - {vocabulary.HOOK_CHECKS, vocabulary.GAME_CHECKS}


class Admitted(NamedTuple):
    """What of a case goes on to the rules, beside its board and starts."""

    facts: tuple[Term, ...]
    signatures: frozenset[Signature]
    constants: tuple[tuple[str, str], ...]  # the instance's, where the rules use but do not define them


def vetted_instance(sources: list[Source], settings: Mapping[str, str], taken: Collection[str]) -> Instance:
    """An .lp instance, whose own rules can have the slips that a variant can. Run this in a worker."""
    case = lp.ground(sources, settings, taken)
    with_rules = sources if any(":" in source.text for source in sources) else []
    parsed = outline(with_rules, InputError, containing=":|#const")
    own = [mention._replace(fact=None) for mention in mentions(parsed, Usage.of(parsed))]
    refuse_unknown_names(own, case, case.declarations.constants, InputError)
    return case


def admit(case: Instance, rules: Rules) -> Admitted:
    """Check a case against the rules, and return the facts and constants that the rules get from it."""
    validate_direction(case, rules)
    refuse_unknown_settings(rules, case.declarations.constants, case.origin.where)
    case_constants = _constants_for_rules(case, rules)
    signatures = {fact: signature_of(fact.text) for fact in case.facts}
    kept = frozenset(s for s in sorted(set(signatures.values())) if _is_passed_on(s, case, rules))
    constants = {**rules.usage.constants, **rules.settings, **case_constants}
    validate_atoms(rules.patterns, constants, case)
    refuse_unknown_names(rules.mentions, case, constants, RulesError)
    return Admitted(
        facts=tuple(fact for fact, signature in signatures.items() if signature in kept),
        signatures=kept,
        constants=tuple(sorted(case_constants.items())),
    )


def _constants_for_rules(case: Instance, rules: Rules) -> dict[str, str]:
    """Return the instance's constants that the rules use, and that neither they nor -c define."""
    usage, declarations = rules.usage, case.declarations
    for name, where in sorted(declarations.idle_constants.items()):
        if name in usage.constants:
            raise InputError(
                f"{where}: an instance cannot set the rules' constant {name}; use -c {name}=VALUE"
            )
    # A constant applies to every file of a run, so it must not be a name that the encodings use.
    return {
        name: value
        for name, value in declarations.constants.items()
        if name in usage.names
        and name not in usage.constants
        and name not in rules.settings
        and not vocabulary.is_reserved_name(name)
    }


def self_contained(case: Instance, rules: Rules) -> Instance:
    """The case, vetted, for writing out. Of its constants, only those that the rules read are kept."""
    return altered(case, declarations=Declarations(constants=dict(admit(case, rules).constants)))


def refuse_unknown_settings(rules: Rules, others: Collection[str], whose: str) -> None:
    """``others`` are the constants of whatever else a -c may be meant for."""
    usage = rules.usage
    for name in sorted(rules.settings.keys() - usage.own(rules.settings).keys() - set(others)):
        known = {*usage.constants, *others}
        raise InputError(
            f"-c {name}: neither the rules nor {whose} have a constant of that name"
            + (did_you_mean(name, known) or f"; they have {', '.join(sorted(known)) or 'none'}")
        )


def _is_passed_on(signature: Signature, case: Instance, rules: Rules) -> bool:
    usage = rules.usage
    where = case.declarations.fact_lines.get(signature, case.origin.where)
    is_helper = signature in case.declarations.helpers
    hook = usage.hooks.get(signature)
    if signature == vocabulary.DRAWN_AT:
        return True
    if hook and is_helper and (hook.file in _ON_DEMAND or hook.kinds == ("moves",)):
        return False  # The instance was grounded alone, so its helper never meets the hook.
    if hook or vocabulary.is_reserved(signature):
        if is_helper or signature in vocabulary.WHOLE_GAME or (hook and hook.is_given):
            raise InputError(f"{where}: the name {signature} is taken by chase's own encodings; rename it")
        mend = "put it in a file for --variant" if hook and signature not in BOARD else "remove or rename it"
        raise InputError(
            f"{where}: an instance cannot state {signature}, which would forge the result; {mend}"
        )
    if signature in usage.derives and signature not in usage.declared:
        if not is_helper:
            raise InputError(
                f"{where}: {usage.derives[signature]} derives {signature} too; rename one, "
                f"or declare #defined {signature}. there to let instances add to it"
            )
        return False
    if signature not in usage.wanted and not is_helper:
        _refuse_near_miss(signature, BOARD | usage.declared | (usage.wanted - usage.derives.keys()), where)
        warn(f"{where}: no rule reads {signature}, so it has no effect; is a --variant missing?")
    return signature in usage.wanted


def _refuse_near_miss(signature: Signature, known: Collection[Signature], where: Location | str) -> None:
    """The right name with another arity, or the right arity under nearly the name."""
    spelling = signature.name.lower()
    for meant in sorted(known):
        if spelling == meant.name or (
            signature.arity == meant.arity and nearest(spelling, [meant.name], 0.75)
        ):
            raise InputError(
                f"{where}: nothing reads {signature}{suggest_predicate(signature, [meant], 0)} "
                "(or is a --variant missing?)"
            )


def missing_facts(rules: Rules) -> set[Signature]:
    """What the rules read, and only a case could give."""
    return set(rules.usage.wanted - rules.usage.derives.keys())


def vertices_named(rules: Rules) -> Mapping[str, str]:
    """The vertices that the rules speak of, as ASP text, each with the number or constant that names it."""
    values = {**rules.usage.constants, **rules.settings}
    return {
        values.get(mention.term, mention.term): mention.term
        for mention in rules.mentions
        if mention.role == "vertex"
    }


def vertices_required(rules: Rules) -> list[int]:
    """The numbers without which the rules refuse a board. A search makes no board that lacks one."""
    values = {**rules.usage.constants, **rules.settings}
    named = (values.get(mention.term, mention.term) for mention in rules.mentions if mention.is_required)
    return [int(text) for text in named if text.isdigit()]
