"""Names that the rules count on a case to supply. One that none does is a variable in small letters,
a constant without its #const, or a vertex of another board; clingo takes it as it stands.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from chase.asp.constants import names_in
from chase.asp.outline import Outline, Rule
from chase.errors import warn
from chase.rules.usage import Usage, is_ground
from chase.rules.vocabulary import HOOKS, NAMING_A_PLAYER, NAMING_PLACES
from chase.terms import BOARD, IDENTIFIER, NODE, PLAYERS, STRING

_VARIABLE = r"[_']*[A-Z][\w']*"


class Mention(NamedTuple):
    term: str
    where: str
    role: Literal["vertex", "value", "bound"]  # a bound stands beside <, <=, > or >=
    is_read: bool = True  # or else it stands in a head, where checks.lp sees it


def mentions(parsed: Outline, usage: Usage) -> tuple[Mention, ...]:
    """Those that the rules do not introduce themselves."""
    found = [mention for rule in parsed.rules for mention in _mentions(rule)]
    own = {*PLAYERS, *(name for rule in parsed.rules for name in _introduced(rule))}
    places = {name for rule in parsed.rules for name in _introduced(rule, places_only=True)}
    adds_places = NODE in usage.derives or "place" in {signature.name for signature in usage.derives}
    return tuple(
        mention
        for mention in dict.fromkeys(found)
        if (
            mention.term not in (own | places if adds_places else ())
            if mention.role == "vertex"
            else mention.term not in own
        )
    )


def _mentions(rule: Rule) -> Iterator[Mention]:
    for is_read, uses in ((True, rule.reads), (False, rule.derives)):
        for use in uses:
            is_known = use.signature in BOARD | HOOKS and (is_read or use.signature not in BOARD)
            spots = NAMING_PLACES.get(use.signature.name, ()) if is_known else ()
            for index, argument in enumerate(use.arguments):
                if index in spots and re.fullmatch(rf"{STRING}|{IDENTIFIER}|-?[0-9]+", argument):
                    yield Mention(argument, use.where, "vertex", is_read)
                elif is_read:
                    yield from (Mention(name, use.where, "value") for name in sorted(names_in(argument)))
            if use.signature in NAMING_A_PLAYER and use.arguments[0].lower() in PLAYERS and not is_read:
                _warn_of_capital(use.arguments[0], use.where)
    for comparison in rule.comparisons:
        if not _is_assignment(comparison, rule):
            role: Literal["bound", "value"] = (
                "bound" if re.search("[<>]", re.sub(STRING, "", comparison)) else "value"
            )
            yield from (Mention(name, rule.where, role) for name in sorted(names_in(comparison)))
    # An aggregate's bound, as in #count { ... } < limit.
    for before, after in re.findall(
        rf"(?<![\w'])({IDENTIFIER}) \S+ (?:#\w+\+? )?{{|}} \S+ ({IDENTIFIER})(?![\w'(])", rule.body
    ):
        if (before or after) != "not":
            yield Mention(before or after, rule.where, "bound")


def _warn_of_capital(player: str, where: str) -> None:
    if player not in PLAYERS:
        warn(
            f"{where}: {player} is a variable, so this holds for both players; write {player.lower()} for one"
        )


def _introduced(rule: Rule, places_only: bool = False) -> set[str]:
    """What the rule states without first asking for it."""
    if places_only:
        heads = [use for use in rule.derives if use.signature.name in ("node", "place")]
        return {use.arguments[-1] for use in heads if use.arguments and is_ground(use.arguments[-1])}
    stated = [argument for use in rule.derives for argument in use.arguments]
    stated += [comparison for comparison in rule.comparisons if _is_assignment(comparison, rule)]
    asked = [argument for use in rule.reads for argument in use.arguments]
    asked += [comparison for comparison in rule.comparisons if comparison not in stated]
    return names_in(" ".join(stated)) - names_in(" ".join(asked))


def _is_assignment(comparison: str, rule: Rule) -> bool:
    """As in Mode = fast, where no atom gives Mode a value."""
    bound = set(re.findall(_VARIABLE, " ".join(argument for use in rule.reads for argument in use.arguments)))
    return " = " in comparison and not bound.issuperset(re.findall(_VARIABLE, comparison))
