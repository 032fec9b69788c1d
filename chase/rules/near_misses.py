"""Finds misspelt names that the rules read only through a variable, which matching.py cannot see.

In `may_pass(alcie). step(P, V, V) :- node(V), player(P), may_pass(P).` each atom alone can hold, but the two
never agree on P. A correct program can also have values on which two atoms disagree. So a name is refused
only if it is one typo away from a name that would agree, and no rule reads it as it is written.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from chase.errors import RulesError
from chase.rules.patterns import Atom, Pattern, RulePattern
from chase.rules.term_sets import TermSet, bindings_of, describe_symbol
from chase.rules.vocabulary import HOOKS
from chase.terms import Signature, nearly_matches


def validate_joined_names(rules: list[RulePattern], atoms: TermSet) -> None:
    """Raise RulesError for a likely typo in a name that keeps two atoms from agreeing on a shared variable.

    An example is `may_pass(alcie).` where a rule's body has `player(P), may_pass(P)`.
    """
    reads = [atom for rule in rules for atom in rule.reads]
    terms_read = [*reads, *(term for rule in rules for _, term in rule.comparisons)]
    symbols_read = {symbol for atom in terms_read for symbol in _symbols_in(atom.pattern)}
    read_counts = Counter(atom.pattern.signature for atom in reads)
    for rule in rules:
        for atom, symbol, expected in _disagreements(rule, atoms):
            predicate = atom.pattern.signature
            # If something else reads the predicate too, the name may be meant for that.
            is_only_reader = read_counts[predicate] == 1 and predicate not in HOOKS
            if symbol not in symbols_read and (is_only_reader or expected.are_players()):
                _validate_no_typo(symbol, expected, atom, rules)


def _disagreements(rule: RulePattern, atoms: TermSet) -> Iterator[tuple[Atom, Signature, TermSet]]:
    """Yield each value of a shared variable that one atom of the rule allows but another rules out.

    The value is a name or function symbol, and only a positive atom can rule it out. It comes with the
    first atom, and with the terms that the other one allows in its place.
    """
    bound = [(atom, bindings_of([atom.pattern], atoms)) for atom in rule.reads]
    for (atom, offered), (other, required) in permutations(bound, 2):
        if not other.is_premise:
            continue
        for variable in sorted(offered.keys() & required.keys()):
            for symbol, expected in offered[variable][0].symbols_missing_from(required[variable][0]):
                yield atom, symbol, expected


def _validate_no_typo(symbol: Signature, expected: TermSet, reader: Atom, rules: list[RulePattern]) -> None:
    """Raise RulesError, at the line that derives the symbol, if it is one typo from an expected symbol."""
    for candidate in sorted(expected.functions):
        if candidate.arity != symbol.arity or not nearly_matches(symbol.name, candidate.name):
            continue
        for head in (head for rule in rules for head in rule.heads):
            if symbol in _symbols_in(head.pattern):
                raise RulesError(
                    f"{head.where}: {describe_symbol(symbol)} in {head.text} can never match where "
                    f"{reader.where} reads {reader.text}; did you mean {describe_symbol(candidate)}?"
                )


def _symbols_in(pattern: Pattern) -> Iterator[Signature]:
    """Yield every name and function symbol in a pattern, at any depth."""
    if pattern.kind == "function":
        yield pattern.signature
    for part in pattern.parts:
        yield from _symbols_in(part)
