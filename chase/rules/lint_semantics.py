"""Refuses the mistakes in a user's own semantics, which takes the place of wellfounded.lp."""

from chase.asp.messages import suggest_predicate
from chase.asp.parsing import ParsedProgram
from chase.errors import RulesError
from chase.rules import vocabulary
from chase.rules.symbols import SymbolTable
from chase.rules.vocabulary import DRAWN, LOST, MESSAGES, VALUES, WON


def lint_semantics(parsed: ParsedProgram, rules: SymbolTable, name: str) -> None:
    """Raise RulesError for a mistake in a --semantics file, which defines who wins each position.

    The file must derive won/1 and lost/1. It must not use chase's reserved predicates, derive a predicate
    of the game, or derive one that has no effect.
    """
    derived = parsed.derived_predicates()
    for value in (WON, LOST):
        if value not in derived:
            raise RulesError(f"{name}:1: a semantics must derive {value}, as wellfounded.lp does")
    for occurrence in parsed.occurrences():
        if vocabulary.is_reserved(occurrence.signature) and occurrence.signature not in VALUES:
            raise RulesError(
                f"{occurrence.where}: {occurrence.signature} belongs to chase's own encodings, "
                "so a semantics can neither derive nor read it; use another name"
            )
    useful = parsed.dependencies_of({WON, LOST, DRAWN, *MESSAGES})
    for signature, occurrence in derived.items():
        if signature in rules.hooks.keys() - MESSAGES:
            raise RulesError(
                f"{occurrence.where}: {signature} is part of the game, which a semantics only values; "
                "derive it in a --variant, or use another name"
            )
        if signature in rules.derives.keys() - MESSAGES:
            raise RulesError(
                f"{occurrence.where} and {rules.derives[signature]} each derive {signature}, "
                "so they would mix; rename one"
            )
        if signature not in useful:
            raise RulesError(
                f"{occurrence.where}: {signature} has no effect on the values"
                f"{suggest_predicate(signature, useful)}"
            )
