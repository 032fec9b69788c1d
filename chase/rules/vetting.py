"""Mistakes in the rules that clingo would turn into a wrong verdict without a word."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from chase.asp.messages import suggest_predicate
from chase.asp.outline import Outline, Rule, Use, outline
from chase.asp.source import Source
from chase.errors import RulesError, did_you_mean, warn
from chase.rules import vocabulary
from chase.rules.files import RuleFiles
from chase.rules.usage import Usage, is_ground, players_of
from chase.rules.vocabulary import GAME_HOOKS, MEMORY, PLACE, POSITION, REMEMBERS, STEP, STEP_HOOKS, TEAMS
from chase.terms import BOARD, IDENTIFIER, PLAYERS, START, STRING, Signature

_VALUES = (Signature("won", 1), Signature("lost", 1))
_PLAIN_TERM = re.compile(rf"{STRING}|{IDENTIFIER}|[0-9]+")


def vet(parsed: Outline, usage: Usage, files: RuleFiles) -> None:
    _refuse_misused_constants(parsed, usage, files.is_shipped)
    _refuse_reserved_predicates(parsed, usage)
    _refuse_strangers(parsed, usage)
    _refuse_idle_rules(parsed, usage)
    _refuse_mixed_games(usage, files.game[0].name)
    _refuse_rival_places(parsed, usage)
    if MEMORY in usage.extensions:
        _refuse_muddled_memories(parsed, usage)
    _warn_of_shared_helpers(parsed, usage)
    _warn_of_copies(parsed, {source.name for source in files.game})


def vet_semantics(sources: Sequence[Source]) -> None:
    derived = outline(list(sources), RulesError).derived()
    for value in _VALUES:
        if value not in derived:
            raise RulesError(f"{sources[0].name}:1: a semantics must derive {value}, as wellfounded.lp does")


def _uses(parsed: Outline) -> Iterator[Use]:
    return (use for rule in parsed.rules for use in (*rule.derives, *rule.reads))


def _refuse_misused_constants(parsed: Outline, usage: Usage, is_shipped: Callable[[str], bool]) -> None:
    defined: dict[tuple[str, bool], str] = {}
    for name, _, where, is_default in sorted(parsed.definitions, key=lambda d: not is_shipped(d.where)):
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


def _refuse_strangers(parsed: Outline, usage: Usage) -> None:
    naming = vocabulary.NAMING_A_PLAYER | {extension.trigger for extension in usage.extensions}
    for use in (use for use in _uses(parsed) if use.signature in naming):
        named = use.arguments[0]
        if _PLAIN_TERM.fullmatch(named) and named not in (*PLAYERS, *usage.constants):
            raise RulesError(
                f"{use.where}: the first argument of {use.signature} is bob or alice, "
                f"not {named}{did_you_mean(named, PLAYERS)}"
            )


def _refuse_idle_rules(parsed: Outline, usage: Usage) -> None:
    """A head that feeds no hook is what a misspelling looks like."""
    useful = parsed.feeding({*usage.hooks, *usage.given, *BOARD})
    idle = [use for rule in parsed.rules for use in rule.derives if use.signature not in useful]
    unloaded = {hook for e in vocabulary.EXTENSIONS if e.trigger for hook in e.hooks}
    # The end of an idle chain is the likelier slip, so the heads that nothing reads come first.
    for use in sorted(idle, key=lambda use: (use.signature in usage.reads, use.signature in unloaded)):
        mend = suggest_predicate(use.signature, useful | unloaded)
        if use.signature in MEMORY.hooks:
            mend = f"; a memory begins with {REMEMBERS}, which no rule may read"
        elif use.signature.name.startswith("-"):
            mend = "; to take something away, derive blocked/3 or spared/2"
        raise RulesError(
            f"{use.where}: {use.signature} has no effect on the game"
            + (mend or "; derive a hook from it, such as step/3 or caught/2, or remove it")
        )


def _refuse_mixed_games(usage: Usage, base: str) -> None:
    derives = usage.derives
    own = sorted(GAME_HOOKS & derives.keys())
    stepwise = sorted((STEP_HOOKS | usage.hooks - vocabulary.HOOKS - TEAMS.hooks) & derives.keys())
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


def _refuse_rival_places(parsed: Outline, usage: Usage) -> None:
    """Two files' places would be pooled. Adding one named place, or building on the others, is meant so."""
    owners = defaultdict[str, dict[str, str]](dict)
    if TEAMS in usage.extensions:
        owners["alice"]["cops-and-robber"] = "cops-and-robber"
    for rule in parsed.rules:
        for use in rule.derives:
            if use.signature == PLACE and not is_ground(use.arguments[1]):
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


def _refuse_muddled_memories(parsed: Outline, usage: Usage) -> None:
    begun: dict[str, Rule] = {}
    for rule in parsed.rules:
        for name in (use.arguments[1] for use in rule.derives if use.signature == REMEMBERS):
            if name in usage.constants:
                raise RulesError(f'{rule.where}: the constant {name} would replace this name; write "{name}"')
            if is_ground(name) and begun.setdefault(name, rule).file != rule.file:
                raise RulesError(f"{begun[name].where} and {rule.where} each remember {name}; rename one")
            begun.setdefault(name, rule)
    if not all(map(_PLAIN_TERM.fullmatch, begun)):
        return  # Names that rules compute are checked on the board.
    named = [use for use in _uses(parsed) if use.signature in (MEMORY.hooks | MEMORY.gives) - {REMEMBERS}]
    for use in named:
        if _PLAIN_TERM.fullmatch(name := use.arguments[0]) and name not in begun:
            raise RulesError(f"{use.where}: nothing remembers {name}{did_you_mean(name, begun)}")
    heeded = {use.arguments[0] for use in named if use.signature in vocabulary.MEMORY_EFFECTS}
    for name in sorted(begun.keys() - heeded) if heeded <= begun.keys() else ():
        raise RulesError(
            f"{begun[name].where}: {name} has no effect on the game; derive forbids/4 or decides/3 for it"
        )


def _warn_of_shared_helpers(parsed: Outline, usage: Usage) -> None:
    derived_in, read_in = defaultdict[Signature, set[str]](set), defaultdict[Signature, set[str]](set)
    for rule in parsed.rules:
        for files, uses in ((derived_in, rule.derives), (read_in, rule.reads)):
            for use in uses:
                files[use.signature].add(rule.file)
    for signature in sorted(derived_in.keys() - usage.hooks - BOARD - parsed.declared):
        owners = sorted(derived_in[signature] & read_in[signature])
        if len(owners := owners + ["cops-and-robber"] * (signature in usage.given)) > 1:
            warn(
                f"{' and '.join(owners)} each derive and read {signature}, so they mix; "
                "rename one if unintended"
            )


def _warn_of_copies(parsed: Outline, base: set[str]) -> None:
    """A variant only adds, so one that restates part of the game was probably meant to replace it."""
    shapes = defaultdict[str, dict[str, Rule]](dict)
    for rule in parsed.rules:
        shapes["" if rule.file in base else rule.file].setdefault(_shape(rule), rule)
    game = shapes.pop("", {})
    for variant in shapes.values():
        kept = [rule for shape, rule in variant.items() if shape in game]
        lost = [rule for shape, rule in game.items() if shape not in variant]
        if kept and lost:
            warn(
                f"{kept[0].where}: this repeats a rule of {lost[0].file}. If the file is an edited copy, "
                "load it with --rules: a variant only adds rules, "
                f"so `{lost[0].head} :- {lost[0].body}.` still holds"
            )


def _shape(rule: Rule) -> str:
    """The rule, whatever its variables are called."""
    numbers: dict[str, int] = {}
    return re.sub(
        r"\b[A-Z]\w*",
        lambda name: f"V{numbers.setdefault(name[0], len(numbers))}",
        f"{rule.head}:-{rule.body}",
    )
