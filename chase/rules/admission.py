"""What depends on both the rules and a case, checked before the two meet."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from chase.asp.constants import names_in
from chase.asp.messages import suggest_predicate
from chase.errors import InputError, RulesError, did_you_mean, nearest, warn
from chase.instance import Declarations, Instance, altered
from chase.rules import vocabulary
from chase.rules.ruleset import Rules
from chase.terms import BOARD, Signature, Term, signature_of, to_asp


class Admitted(NamedTuple):
    """What of a case goes on to the rules, beside its board and starts."""

    facts: tuple[Term, ...]
    signatures: frozenset[Signature]
    constants: tuple[tuple[str, str], ...]  # the instance's, where the rules use but do not define them


def admit(case: Instance, rules: Rules) -> Admitted:
    usage, declared = rules.usage, case.declarations
    refuse_unknown_settings(rules, declared.constants, case.origin.where)
    for name in sorted(declared.idle_constants.keys() & usage.constants.keys()):
        raise InputError(
            f"{declared.idle_constants[name]}: an instance cannot set the rules' constant {name}; "
            f"use -c {name}=VALUE"
        )
    lent = {
        name: value
        for name, value in declared.constants.items()
        if name in usage.names and name not in usage.constants and name not in rules.settings
    }
    signatures = {fact: signature_of(fact.text) for fact in case.facts}
    kept = frozenset(s for s in sorted(set(signatures.values())) if _is_passed_on(s, case, rules))
    _vet_mentions(case, rules, {*usage.constants, *rules.settings, *lent})
    return Admitted(tuple(f for f, s in signatures.items() if s in kept), kept, tuple(sorted(lent.items())))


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
    if signature in vocabulary.HOOKS | BOARD or vocabulary.is_reserved(signature):
        if is_helper or signature in vocabulary.GAME_HOOKS:
            raise InputError(f"{where}: the name {signature} is taken by chase's own encodings; rename it")
        mend = "put it in a file for --variant" if signature in vocabulary.HOOKS else "remove or rename it"
        raise InputError(
            f"{where}: an instance cannot state {signature}, which would forge the result; {mend}"
        )
    if signature in usage.given or (signature in usage.derives and signature not in usage.declared):
        if not is_helper:
            raise InputError(
                f"{where}: {usage.derives.get(signature, 'a variant')} derives {signature} too; rename one, "
                f"or declare #defined {signature}. there to let instances add to it"
            )
        return False
    if signature not in usage.wanted and not is_helper:
        _refuse_near_miss(signature, BOARD | usage.declared | (usage.wanted - usage.derives.keys()), where)
        warn(f"{where}: no rule reads {signature}, so it has no effect; is a --variant missing?")
    return signature in usage.wanted


def _refuse_near_miss(signature: Signature, known: Collection[Signature], where: str) -> None:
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


def _vet_mentions(case: Instance, rules: Rules, constants: Collection[str]) -> None:
    # A number that is no vertex is meant for a larger board, and is not a slip of the pen.
    open_names = [
        mention
        for mention in rules.mentions
        if mention.is_read and mention.term not in constants and not re.fullmatch("-?[0-9]+", mention.term)
    ]
    if not open_names:
        return
    vertices = set(map(to_asp, case.nodes))
    stated = names_in(" ".join([*vertices, *(fact.text for fact in case.facts)]))
    for mention in open_names:
        name = mention.term
        if name in (vertices if mention.role == "vertex" else stated):
            continue
        if mention.role == "bound" and not any(isinstance(vertex, Term) for vertex in case.nodes):
            raise RulesError(
                f"{mention.where}: {name} has no value, so it would count as more than any number; "
                f"add #const {name} = VALUE., or write a variable with a capital letter"
            )
        capital = name[0].upper() + name[1:]
        mend = _as_spelt(name, vertices) or (
            f"a variable starts with a capital letter ({capital}), and a constant needs a #const"
        )
        warn(f"{mention.where}: {name} is neither a constant nor in the case, so nothing matches it; {mend}")


def _as_spelt(name: str, vertices: Collection[str]) -> str | None:
    if name.strip('"') in vertices or f'"{name}"' in vertices:
        return "a name in quotes and one without are different vertices"
    return "check its spelling" if name.startswith('"') else None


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
