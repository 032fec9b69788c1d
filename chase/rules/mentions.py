"""Names that the rules count on a case to supply. One that none does is a variable in small letters,
a constant without its #const, or a vertex of another board; clingo takes it as it stands.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from clingo.ast import AST, ComparisonOperator

from chase.asp import syntax
from chase.asp.outline import Outline, Rule
from chase.errors import warn
from chase.rules.usage import Usage
from chase.rules.vocabulary import HOOKS, NAMING_A_PLAYER, NAMING_PLACES, PLACE
from chase.terms import BOARD, NODE, PLAYERS


class Mention(NamedTuple):
    term: str
    where: str
    role: Literal["vertex", "value", "bound"]  # a bound stands beside <, <=, > or >=
    is_read: bool = True  # or else it stands in a head, where checks.lp sees it


def mentions(parsed: Outline, usage: Usage) -> tuple[Mention, ...]:
    """Those that the rules do not introduce themselves."""
    found = dict.fromkeys(mention for rule in parsed.rules for mention in _mentions(rule))
    if not found:
        return ()
    own = set(PLAYERS).union(*map(_introduced, parsed.rules))
    own_places: set[str] = set()
    if {NODE, PLACE} & usage.derives.keys():
        own_places = own.union(*map(_stated_places, parsed.rules))
    return tuple(m for m in found if m.term not in (own_places if m.role == "vertex" else own))


def _mentions(rule: Rule) -> Iterator[Mention]:
    for is_read, uses in ((True, rule.reads), (False, rule.derives)):
        for use in uses:
            is_known = use.signature in BOARD | HOOKS and (is_read or use.signature not in BOARD)
            places = NAMING_PLACES.get(use.signature, ()) if is_known else ()
            for index, argument in enumerate(use.arguments):
                if index in places and (vertex := syntax.plain(argument)):
                    yield Mention(vertex, use.where, "vertex", is_read)
                elif is_read:
                    yield from (Mention(name, use.where, "value") for name in sorted(syntax.names(argument)))
            if use.signature in NAMING_A_PLAYER and not is_read:
                _warn_of_capital(use.arguments[0], use.where)
    for comparison in rule.comparisons:
        if not _is_assignment(comparison, rule):
            is_bound = any(map(syntax.orders, comparison.guards))
            for name in sorted(syntax.names(comparison)):
                yield Mention(name, rule.where, "bound" if is_bound else "value")
    for bound in filter(None, map(syntax.name_of, rule.aggregate_bounds)):
        yield Mention(bound, rule.where, "bound")


def _warn_of_capital(player: AST, where: str) -> None:
    for name in syntax.variables(player):
        if name.lower() in PLAYERS:
            warn(
                f"{where}: {name} is a variable, so this holds for both players; write {name.lower()} for one"
            )


def _stated_places(rule: Rule) -> set[str]:
    places = (use.arguments[-1] for use in rule.derives if use.signature in (NODE, PLACE))
    return set(filter(None, map(syntax.plain, places)))


def _introduced(rule: Rule) -> set[str]:
    """The names that the rule states without first asking for them."""
    stated = [argument for use in rule.derives for argument in use.arguments]
    asked = [argument for use in rule.reads for argument in use.arguments]
    for comparison in rule.comparisons:
        (stated if _is_assignment(comparison, rule) else asked).append(comparison)
    return _names(stated) - _names(asked)


def _names(nodes: Iterable[AST]) -> set[str]:
    return set().union(*map(syntax.names, nodes))


def _is_assignment(comparison: AST, rule: Rule) -> bool:
    """As in Mode = fast, where no atom gives Mode a value."""
    bound = {name for use in rule.reads for term in use.arguments for name in syntax.variables(term)}
    is_equation = any(guard.comparison == ComparisonOperator.Equal for guard in comparison.guards)
    return is_equation and not bound.issuperset(syntax.variables(comparison))
