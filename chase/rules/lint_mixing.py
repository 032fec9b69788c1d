"""Refuses files that are each right alone, but together make a game that nobody meant."""

from collections import defaultdict

from chase.asp import syntax
from chase.asp.parsing import ParsedProgram, Rule
from chase.errors import Location, RulesError
from chase.rules.files import RuleFiles
from chase.rules.symbols import SymbolTable, players_of
from chase.rules.vocabulary import PLACE, REMEMBERS, TEAMS
from chase.terms import Signature


def lint_mixing(parsed: ParsedProgram, symbols: SymbolTable, files: RuleFiles) -> None:
    """Refuse files that clash over places or helpers, and an edited game that is given as a variant."""
    if PLACE in symbols.hooks:
        _lint_pooled_places(parsed, symbols)
    _lint_shared_helpers(parsed, symbols)
    _lint_edited_copies(parsed, files)


def _lint_pooled_places(parsed: ParsedProgram, symbols: SymbolTable) -> None:
    """Refuse two rule files that both define where the same player can stand (place/2)."""
    definitions = _place_definitions(parsed)
    if TEAMS in symbols.hook_files and "alice" in definitions:
        raise RulesError(
            f"{definitions['alice'][0]} and cops-and-robber each define Alice's places, and its cops stand "
            "on vertices alone; for several pieces that stand elsewhere, write a game by its moves "
            "(docs/games-by-moves.md)"
        )
    for player, locations in definitions.items():
        if len(locations) > 1 and PLACE not in symbols.declared:
            raise RulesError(
                f"{' and '.join(map(str, reversed(locations)))} each define {player.title()}'s places, "
                f"so they cannot be combined; to keep a count beside the pieces, use {REMEMBERS}, "
                f"or to let one piece stand on the places of both, declare #defined {PLACE}."
            )


def _place_definitions(parsed: ParsedProgram) -> dict[str, list[Location]]:
    """Return, for each player, the first line in each file that defines where they can stand (place/2).

    A rule that adds one named place, or builds on the player's other places, does not count.
    """
    by_file = defaultdict[str, dict[str, Location]](dict)
    for rule in parsed.rules:
        extended = {
            player
            for occurrence in rule.reads
            if occurrence.signature == PLACE
            for player in players_of(occurrence)
        }
        for occurrence in rule.derives:
            if occurrence.signature == PLACE and syntax.variables(occurrence.arguments[1]):
                for player in players_of(occurrence):
                    if player not in extended:
                        by_file[player].setdefault(rule.where.file, occurrence.where)
    return {player: list(locations.values()) for player, locations in by_file.items()}


def _lint_shared_helpers(parsed: ParsedProgram, symbols: SymbolTable) -> None:
    """Raise RulesError if two files each define and use a predicate of their own with the same name.

    One file may still read what another derives, or add to what another reads.
    """
    derived_in = defaultdict[Signature, dict[str, Location]](dict)
    read_in = defaultdict[Signature, set[str]](set)
    for rule in parsed.rules:
        for occurrence in rule.derives:
            derived_in[occurrence.signature].setdefault(rule.where.file, occurrence.where)
        for occurrence in rule.reads:
            read_in[occurrence.signature].add(rule.where.file)
    for signature in sorted(derived_in.keys() - symbols.hooks.keys() - parsed.declared):
        owners = [where for file, where in derived_in[signature].items() if file in read_in[signature]]
        if len(owners) > 1:
            raise RulesError(
                f"{' and '.join(map(str, owners))} each derive and read {signature}, so the two would mix; "
                f"rename one, or to share it, declare #defined {signature}."
            )


def _lint_edited_copies(parsed: ParsedProgram, files: RuleFiles) -> None:
    """Raise RulesError if a --variant file looks like an edited copy of the game's rules.

    Such a file repeats some of the game's rules and leaves out others. It was meant to replace the game,
    but a variant can only add rules.
    """
    game = [rule for rule in parsed.rules if not files.is_variant(rule.where)]
    variants = defaultdict[str, list[Rule]](list)
    for rule in parsed.rules:
        if files.is_variant(rule.where) and not files.is_shipped(rule.where):
            variants[rule.where.file].append(rule)
    for variant in variants.values():
        repeated = [rule for rule in variant if any(_are_alike(rule, other) for other in game)]
        left_out = [rule for rule in game if not any(_are_alike(rule, other) for other in repeated)]
        evidence = [rule for rule in repeated if rule.reads]  # A repeated fact is no sign of a copy.
        if left_out and evidence:
            raise RulesError(
                f"{evidence[0].where}: this repeats a rule of {left_out[0].where.file}, but a variant only "
                f"adds rules, so `{left_out[0].head} :- {left_out[0].body}.` would still hold. "
                "Load an edited copy with --rules, or remove the rules that are repeated"
            )


def _are_alike(one: Rule, other: Rule) -> bool:
    """Return whether two rules differ at most in the names of their variables."""
    # Comparing the predicates first spares most pairs the slow comparison of their trees.
    ours, theirs = ([occurrence.signature for occurrence in rule.occurrences] for rule in (one, other))
    return ours == theirs and syntax.equal_up_to_variable_names(one.statement, other.statement)
