"""Mistakes that clingo would turn into a wrong verdict without a word, found before any solving."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from chase.asp import vocabulary
from chase.asp.constants import names_used
from chase.asp.messages import suggest_predicate
from chase.asp.outline import Outline, outline
from chase.asp.source import Source
from chase.asp.vocabulary import BOARD, GAME_HOOKS, HOOKS, PLAYERS, POSITION, START, STEP, STEP_HOOKS
from chase.errors import InputError, RulesError, did_you_mean, warn
from chase.formats.lp import refuse_near_miss
from chase.instance import Instance, Origin
from chase.terms import Signature, signature_of

_VALUES = (Signature("won", 1), Signature("lost", 1))


@dataclass(frozen=True)
class Usage:
    """What the rules make of predicates and names."""

    derives: Mapping[Signature, str]  # and where first
    reads: set[Signature]
    declared: set[Signature]
    constants: set[str]  # by #const
    names: set[str]  # bare names, which -c may also set

    @property
    def known(self) -> set[Signature]:
        return {*BOARD, *HOOKS, *self.derives, *self.declared}

    def own(self, settings: Mapping[str, str]) -> dict[str, str]:
        return {name: value for name, value in settings.items() if name in self.constants | self.names}


def vet_rules(sources: list[Source]) -> Usage:
    parsed = outline(sources, RulesError)
    derives = {signature: use.where for signature, use in parsed.derived().items()}
    usage = Usage(derives, parsed.read(), parsed.declared, set(parsed.constants), names_used(sources))
    _refuse_misused_names(parsed, usage)
    _refuse_idle_rules(parsed, usage)
    _refuse_mixed_games(derives, sources[0].name)
    _warn_of_shared_helpers(parsed)
    return usage


def _refuse_misused_names(parsed: Outline, usage: Usage) -> None:
    for name, where in parsed.constants.items():
        if name in PLAYERS or name.startswith("_"):
            raise RulesError(f"{where}: a constant named {name} would rewrite the encodings; rename it")
        if name not in usage.names:
            raise RulesError(
                f"{where}: no rule uses the constant {name}{did_you_mean(name, usage.constants - {name})}"
            )
    if START in usage.derives:
        raise RulesError(
            f"{usage.derives[START]}: starts belong to the instance; give them there or with --start"
        )
    for use in (use for rule in parsed.rules for use in (*rule.derives, *rule.reads)):
        if vocabulary.is_reserved(use.signature) or (use.signature in GAME_HOOKS - usage.derives.keys()):
            raise RulesError(
                f"{use.where}: {use.signature} is worked out from the rules, so they can neither derive nor "
                "read it; use another name, or a hook such as caught/2 or escaped/2"
            )
        named = use.first_constant
        if use.signature in vocabulary.NAMING_A_PLAYER and named not in (None, *PLAYERS, *usage.constants):
            raise RulesError(
                f"{use.where}: the first argument of {use.signature} is bob or alice, "
                f"not {named}{did_you_mean(str(named), PLAYERS)}"
            )


def _refuse_idle_rules(parsed: Outline, usage: Usage) -> None:
    """A head that feeds no hook is what a misspelling looks like."""
    useful = parsed.feeding({*HOOKS, *BOARD})
    idle = [use for rule in parsed.rules for use in rule.derives if use.signature not in useful]
    # The end of an idle chain is the likelier slip, so the heads that nothing reads come first.
    for use in sorted(idle, key=lambda use: use.signature in usage.reads):
        mend = suggest_predicate(use.signature, useful)
        if use.signature.name.startswith("-"):
            mend = "; to take something away, derive blocked/3 or spared/2"
        raise RulesError(
            f"{use.where}: {use.signature} has no effect on the game"
            + (mend or "; derive a hook from it, such as step/3 or caught/2, or remove it")
        )


def _refuse_mixed_games(derives: Mapping[Signature, str], base: str) -> None:
    own = sorted(GAME_HOOKS & derives.keys())
    stepwise = sorted(STEP_HOOKS & derives.keys())
    if own and stepwise:
        raise RulesError(
            f"{derives[stepwise[0]]}: {stepwise[0]} would have no effect, as {derives[own[0]]} states "
            f"a whole game through {own[0]}; use one or the other (--rules loads a whole game)"
        )
    if len(own) == 1:
        (lacking,) = GAME_HOOKS.difference(own)
        raise RulesError(f"{derives[own[0]]}: a whole game needs {lacking} as well as {own[0]}")
    if STEP not in derives and POSITION not in derives:
        raise RulesError(
            f"{base}:1: these rules give nobody a move; derive step/3, or position/1 and move/2 "
            "(to add to the usual rules, load the file with --variant)"
        )


def _warn_of_shared_helpers(parsed: Outline) -> None:
    derived_in, read_in = defaultdict[Signature, set[str]](set), defaultdict[Signature, set[str]](set)
    for rule in parsed.rules:
        for files, uses in ((derived_in, rule.derives), (read_in, rule.reads)):
            for use in uses:
                files[use.signature].add(rule.where.rpartition(":")[0])
    for signature in derived_in.keys() - HOOKS - BOARD - parsed.declared:
        if len(owners := sorted(derived_in[signature] & read_in[signature])) > 1:
            warn(
                f"{' and '.join(owners)} each derive and read {signature}, so they mix; "
                "rename one if unintended"
            )


def vet_semantics(sources: list[Source]) -> list[Source]:
    derived = outline(sources, RulesError).derived()
    for value in _VALUES:
        if value not in derived:
            raise RulesError(f"{sources[0].name}:1: a semantics must derive {value}, as wellfounded.lp does")
    return sources


def refuse_unknown_constants(origin: Origin, usage: Usage, settings: Mapping[str, str]) -> None:
    for name in settings.keys() - usage.constants - usage.names - set(origin.constants):
        known = usage.constants | set(origin.constants)
        raise InputError(
            f"-c {name}: neither the rules nor {origin.where} have a constant of that name"
            + (did_you_mean(name, known) or f"; they have {', '.join(sorted(known)) or 'none'}")
        )


def vet_instance(instance: Instance, usage: Usage, settings: Mapping[str, str]) -> set[Signature]:
    """Check what depends on both the rules and the case. Returns the further facts that the rules read."""
    origin = instance.origin
    refuse_unknown_constants(origin, usage, settings)
    for name in origin.idle_constants.keys() & usage.constants:
        raise InputError(
            f"{origin.idle_constants[name]}: an instance cannot set the rules' constant {name}; "
            f"use -c {name}=VALUE"
        )
    wanted = usage.reads - HOOKS - BOARD
    present = {signature_of(fact.text) for fact in instance.facts}
    for signature in sorted(present):
        where = origin.fact_lines.get(signature, origin.where)
        if signature in HOOKS | BOARD or vocabulary.is_reserved(signature):
            mend = "put it in a file for --variant" if signature in HOOKS else "remove or rename it"
            raise InputError(
                f"{where}: an instance cannot state {signature}, which would forge the result; {mend}"
            )
        if signature in usage.derives and signature not in usage.declared:
            if signature not in origin.own_helpers:
                raise InputError(
                    f"{where}: {usage.derives[signature]} derives {signature} too; rename one, "
                    f"or declare #defined {signature}. there to let instances add to it"
                )
            wanted.remove(signature)
        elif signature not in wanted and signature not in origin.own_helpers:
            refuse_near_miss(signature, usage.declared | (wanted - usage.derives.keys()), where)
            warn(f"{where}: no rule reads {signature}, so it has no effect; is a --variant missing?")
    return wanted & present
