"""Files that are each right alone, and together make a game that nobody meant."""

from collections import defaultdict

from chase.asp import syntax
from chase.asp.outline import Outline, Rule
from chase.errors import Location, RulesError
from chase.rules.files import RuleFiles
from chase.rules.usage import Usage, players_of
from chase.rules.vocabulary import PLACE, REMEMBERS, TEAMS
from chase.terms import Signature


def lint_mixing(parsed: Outline, usage: Usage, files: RuleFiles) -> None:
    if PLACE in usage.hooks:
        _refuse_pooled_places(parsed, usage)
    _refuse_shared_helpers(parsed, usage)
    _refuse_edited_copies(parsed, files)


def _refuse_pooled_places(parsed: Outline, usage: Usage) -> None:
    """Adding one named place, or building on the others, is meant so."""
    owners = defaultdict[str, dict[str, Location]](dict)
    for rule in parsed.rules:
        for use in rule.derives:
            if use.signature == PLACE and syntax.variables(use.arguments[1]):
                for player in players_of(use):
                    if not any(read.signature == PLACE and player in players_of(read) for read in rule.reads):
                        owners[player].setdefault(rule.where.file, use.where)
    for where in owners["alice"].values() if TEAMS in usage.hook_files else ():
        raise RulesError(
            f"{where} and cops-and-robber each define Alice's places, and its cops stand on vertices alone; "
            "for several pieces that stand elsewhere, write a game by its moves (docs/games-by-moves.md)"
        )
    for player, wheres in owners.items():
        if len(wheres) > 1 and PLACE not in usage.declared:
            raise RulesError(
                f"{' and '.join(map(str, reversed(wheres.values())))} each define {player.title()}'s places, "
                f"so they cannot be combined; to keep a count beside the pieces, use {REMEMBERS}, "
                f"or to let one piece stand on the places of both, declare #defined {PLACE}."
            )


def _refuse_shared_helpers(parsed: Outline, usage: Usage) -> None:
    """One file may read what another derives, or add to what another reads."""
    derived_in = defaultdict[Signature, dict[str, Location]](dict)
    read_in = defaultdict[Signature, set[str]](set)
    for rule in parsed.rules:
        for use in rule.derives:
            derived_in[use.signature].setdefault(rule.where.file, use.where)
        for use in rule.reads:
            read_in[use.signature].add(rule.where.file)
    for signature in sorted(derived_in.keys() - usage.hooks.keys() - parsed.declared):
        owners = [where for file, where in derived_in[signature].items() if file in read_in[signature]]
        if len(owners) > 1:
            raise RulesError(
                f"{' and '.join(map(str, owners))} each derive and read {signature}, so the two would mix; "
                f"rename one, or to share it, declare #defined {signature}."
            )


def _refuse_edited_copies(parsed: Outline, files: RuleFiles) -> None:
    """A variant only adds, so one that restates a part of the game was meant to replace it."""
    game, variants = list[Rule](), defaultdict[str, list[Rule]](list)
    for rule in parsed.rules:
        if not files.is_variant(rule.where):
            game.append(rule)
        elif not files.is_shipped(rule.where):
            variants[rule.where.file].append(rule)
    for variant in variants.values():
        kept = [rule for rule in variant if any(_are_alike(rule, other) for other in game)]
        lost = [rule for rule in game if not any(_are_alike(rule, other) for other in kept)]
        if lost and (repeated := next((rule for rule in kept if rule.reads), None)):
            raise RulesError(
                f"{repeated.where}: this repeats a rule of {lost[0].where.file}, but a variant only adds "
                f"rules, so `{lost[0].head} :- {lost[0].body}.` would still hold. "
                "Load an edited copy with --rules, or remove the rules that are repeated"
            )


def _are_alike(one: Rule, other: Rule) -> bool:
    # The first test only spares the second, which is slow.
    ours, theirs = ([use.signature for use in rule.uses] for rule in (one, other))
    return ours == theirs and syntax.are_alike(one.statement, other.statement)
