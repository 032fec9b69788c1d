"""Mistakes in the rules that clingo would turn into a wrong verdict without a word."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from chase.asp import syntax
from chase.asp.messages import suggest_predicate
from chase.asp.outline import Outline, Rule, Use
from chase.errors import RulesError, did_you_mean, warn
from chase.rules import vocabulary
from chase.rules.files import RuleFiles
from chase.rules.usage import Usage, players_of
from chase.rules.vocabulary import (
    GAME_HOOKS,
    MEMORY,
    OCCUPIES,
    OCCUPYING,
    PLACE,
    POSITION,
    REMEMBERS,
    STEP,
    STEP_HOOKS,
    TEAMS,
)
from chase.terms import BOARD, PLAYERS, START, Signature


def lint(parsed: Outline, usage: Usage, files: RuleFiles) -> None:
    refuse_misused_constants(parsed, usage, files.is_shipped)
    _refuse_reserved_predicates(parsed, usage)
    _refuse_unknown_players(parsed, usage)
    _refuse_rules_without_effect(parsed, usage)
    _refuse_mixed_games(usage, files.game[0].name)
    _refuse_places_from_two_files(parsed, usage)
    if MEMORY in usage.extensions:
        _refuse_misnamed_memories(parsed, usage)
    _warn_of_missing_include(parsed, usage)
    _warn_of_shared_helpers(parsed, usage)
    _warn_of_copies(parsed, {source.name for source in files.game})


def _uses(parsed: Outline) -> Iterator[Use]:
    return (use for rule in parsed.rules for use in (*rule.derives, *rule.reads))


def refuse_misused_constants(parsed: Outline, usage: Usage, is_shipped: Callable[[str], bool]) -> None:
    defined: dict[tuple[str, bool], str] = {}
    for name, _, where, is_default, _ in sorted(parsed.definitions, key=lambda d: not is_shipped(d.where)):
        if (name, is_default) in defined:
            raise RulesError(
                f"{where}: {defined[name, is_default].rpartition(':')[0]} defines the constant {name} too; "
                f"rename one, or set it with -c {name}=VALUE"
            )
        defined[name, is_default] = where
        if name in PLAYERS or name.startswith("_"):
            raise RulesError(f"{where}: a constant named {name} would rewrite the encodings; rename it")
        if name not in usage.names:
            hint = did_you_mean(name, usage.constants.keys() - {name})
            raise RulesError(f"{where}: no rule uses the constant {name}{hint}")


def _refuse_reserved_predicates(parsed: Outline, usage: Usage) -> None:
    if START in usage.derives:
        raise RulesError(
            f"{usage.derives[START]}: starts belong to the instance; give them there or with --start"
        )
    for use in _uses(parsed):
        if vocabulary.is_reserved(use.signature) or (use.signature in GAME_HOOKS - usage.derives.keys()):
            raise RulesError(
                f"{use.where}: {use.signature} is worked out from the rules, so they can neither derive nor "
                "read it; use another name, or a hook such as caught/2 or escaped/2"
            )
    own = GAME_HOOKS & usage.derives.keys()
    taken = own if len(own) == 1 and STEP in usage.derives else set()
    if MEMORY in usage.extensions:
        taken |= MEMORY.gives & usage.derives.keys()
    for signature in taken:
        raise RulesError(
            f"{usage.derives[signature]}: the name {signature} is taken by chase's own encodings; rename it"
        )


def _refuse_unknown_players(parsed: Outline, usage: Usage) -> None:
    naming = vocabulary.NAMING_A_PLAYER | (vocabulary.NAMING_A_PLAYER_IF_LOADED & usage.hooks)
    for use in (use for use in _uses(parsed) if use.signature in naming):
        named = syntax.plain(use.arguments[0])
        if named and named not in (*PLAYERS, *usage.constants):
            raise RulesError(
                f"{use.where}: the first argument of {use.signature} is bob or alice, "
                f"not {named}{did_you_mean(named, PLAYERS)}"
            )


def _refuse_rules_without_effect(parsed: Outline, usage: Usage) -> None:
    """A head that feeds no hook is what a misspelling looks like."""
    useful = parsed.feeding({*usage.hooks, *usage.given, *BOARD})
    idle = [use for rule in parsed.rules for use in rule.derives if use.signature not in useful]
    unloaded = {hook for e in vocabulary.EXTENSIONS if e.triggers for hook in e.hooks}
    # The end of an idle chain is the likelier slip, so the heads that nothing reads come first.
    for use in sorted(idle, key=lambda use: (use.signature in usage.reads, use.signature in unloaded)):
        mend = suggest_predicate(use.signature, useful | unloaded)
        if use.signature in MEMORY.hooks | vocabulary.MEMORY_EFFECTS:
            mend = f"; a memory begins with {REMEMBERS}"
        elif use.signature.name.startswith("-"):
            mend = "; to take something away, derive blocked/3 or spared/2"
        raise RulesError(
            f"{use.where}: {use.signature} has no effect on the game"
            + (mend or "; derive a hook from it, such as step/3 or caught/2, or remove it")
        )


def _refuse_mixed_games(usage: Usage, base: str) -> None:
    derives = usage.derives
    own = sorted(GAME_HOOKS & derives.keys())
    stepwise = sorted(
        (STEP_HOOKS | usage.hooks - vocabulary.HOOKS - TEAMS.hooks - vocabulary.CANNOT_OPEN) & derives.keys()
    )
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


def _refuse_places_from_two_files(parsed: Outline, usage: Usage) -> None:
    """Two files' places would be pooled. Adding one named place, or building on the others, is meant so."""
    owners = defaultdict[str, dict[str, str]](dict)
    if TEAMS in usage.extensions:
        owners["alice"]["cops-and-robber"] = "cops-and-robber"
    for rule in parsed.rules:
        for use in rule.derives:
            if use.signature == PLACE and syntax.variables(use.arguments[1]):
                for player in players_of(use):
                    if not any(read.signature == PLACE and player in players_of(read) for read in rule.reads):
                        owners[player].setdefault(rule.file, use.where)
    for player, wheres in owners.items():
        if len(wheres) > 1 and PLACE not in usage.declared:
            raise RulesError(
                f"{' and '.join(reversed(wheres.values()))} each define {player.title()}'s places, "
                f"so they cannot be combined; to keep a count beside the pieces, use {REMEMBERS}, "
                f"or to pool the places, declare #defined {PLACE}."
            )


def _refuse_misnamed_memories(parsed: Outline, usage: Usage) -> None:
    begun: dict[str | None, Rule] = {}  # None stands for the names that rules compute
    files: dict[object, Rule] = {}
    for rule in parsed.rules:
        for term in (use.arguments[1] for use in rule.derives if use.signature == REMEMBERS):
            if (name := syntax.plain(term)) in usage.constants:
                raise RulesError(f'{rule.where}: the constant {name} would replace this name; write "{name}"')
            if not syntax.variables(term) and files.setdefault(term, rule).file != rule.file:
                raise RulesError(f"{files[term].where} and {rule.where} each remember {term}; rename one")
            begun.setdefault(name, rule)
    if None in begun:
        return  # Those are checked on the board.
    named = [
        use
        for use in _uses(parsed)
        if use.signature in vocabulary.NAMING_A_MEMORY & (usage.hooks | usage.given)
    ]
    for use in named:
        if (name := syntax.plain(use.arguments[0])) and name not in begun:
            raise RulesError(f"{use.where}: nothing remembers {name}{did_you_mean(name, map(str, begun))}")
    heeded = {syntax.plain(use.arguments[0]) for use in named if use.signature in vocabulary.MEMORY_EFFECTS}
    for name in sorted(begun.keys() - heeded, key=str) if heeded <= begun.keys() else ():
        raise RulesError(
            f"{begun[name].where}: {name} has no effect on the game; "
            "derive forbids/4, obstructs/4 or decides/3 for it"
        )


def _warn_of_missing_include(parsed: Outline, usage: Usage) -> None:
    if OCCUPIES not in usage.known:
        for use in [use for use in _uses(parsed) if use.signature == OCCUPIES][:1]:
            warn(f'{use.where}: for chase\'s own {OCCUPIES}, add #include "{OCCUPYING.entry}".')


def _warn_of_shared_helpers(parsed: Outline, usage: Usage) -> None:
    derived_in, read_in = defaultdict[Signature, set[str]](set), defaultdict[Signature, set[str]](set)
    for rule in parsed.rules:
        for files, uses in ((derived_in, rule.derives), (read_in, rule.reads)):
            for use in uses:
                files[use.signature].add(rule.file)
    for signature in sorted(derived_in.keys() - usage.hooks - BOARD - parsed.declared):
        owners = sorted(derived_in[signature] & read_in[signature])
        owners += [extension.entry for extension in usage.extensions if signature in extension.gives]
        if len(owners) > 1:
            warn(
                f"{' and '.join(owners)} each derive and read {signature}, so they mix; "
                "rename one if unintended"
            )


def _warn_of_copies(parsed: Outline, base: set[str]) -> None:
    """A variant only adds, so one that restates part of the game was probably meant to replace it."""
    by_file = defaultdict[str, list[Rule]](list)
    for rule in parsed.rules:
        by_file["" if rule.file in base else rule.file].append(rule)
    game = by_file.pop("", [])
    for variant in by_file.values():
        kept = [rule for rule in variant if any(_are_alike(rule, other) for other in game)]
        lost = [rule for rule in game if not any(_are_alike(rule, other) for other in kept)]
        if kept and lost:
            warn(
                f"{kept[0].where}: this repeats a rule of {lost[0].file}. If the file is an edited copy, "
                "load it with --rules: a variant only adds rules, "
                f"so `{lost[0].head} :- {lost[0].body}.` still holds"
            )


def _are_alike(one: Rule, other: Rule) -> bool:
    # The first test only spares the second, which is slow.
    ours, theirs = ([use.signature for use in (*rule.derives, *rule.reads)] for rule in (one, other))
    return ours == theirs and syntax.are_alike(one.statement, other.statement)
