"""Names that the rules count on a case to supply. One that none does is a variable in small letters,
a constant without its #const, or a vertex of another board; clingo takes it as it stands.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from clingo.ast import AST, ComparisonOperator

from chase.asp import syntax
from chase.asp.constants import names_in
from chase.asp.outline import Outline, Rule, Use
from chase.errors import ChaseError, Location
from chase.instance import Instance
from chase.rules.usage import Usage
from chase.rules.vocabulary import HOOKS, MEMORY_EFFECTS, PLACE
from chase.terms import BOARD, NODE, PLAYERS, Signature, signature_of, to_asp


class Mention(NamedTuple):
    term: str
    where: Location
    role: Literal["vertex", "value", "bound"]  # a bound stands beside <, <=, > or >=
    fact: Signature | None = None  # that of the case's in which it is looked for
    is_required: bool = False  # as in error(...) :- not node(hole).


def mentions(parsed: Outline, usage: Usage) -> tuple[Mention, ...]:
    """Those that the rules do not introduce themselves."""
    switches = _switches(parsed)
    found = dict.fromkeys(
        mention
        for rule in parsed.rules
        for mention in _mentions(rule, usage)
        if mention.role != "value" or mention.term not in switches
    )
    if not found:
        return ()
    own = set(PLAYERS).union(*map(_introduced, parsed.rules))
    own_places: set[str] = set()
    if {NODE, PLACE} & usage.derives.keys():
        own_places = own.union(*map(_stated_places, parsed.rules))
    return tuple(m for m in found if m.term not in (own_places if m.role == "vertex" else own))


def refuse_unknown_names(
    mentioned: Sequence[Mention], case: Instance, constants: Collection[str], error: type[ChaseError]
) -> None:
    # A number that is no vertex is meant for a larger board, and is not a slip of the pen.
    unset = [m for m in mentioned if m.term not in constants and not re.fullmatch("-?[0-9]+", m.term)]
    if not unset:
        return
    vertices, facts = set(map(to_asp, case.nodes)), [fact.text for fact in case.facts]
    stated, kinds = names_in(" ".join([*vertices, *facts])), set(map(signature_of, facts))
    for name, where, role, fact, _ in unset:
        # Without such facts the rule never fires, whatever was meant.
        if name in (vertices if role == "vertex" else stated) or (fact and fact not in kinds):
            continue
        if role == "bound":
            raise error(
                f"{where}: {name} has no value, so it would count as more than any number; "
                f"add #const {name} = VALUE., or write a variable with a capital letter"
            )
        mend = f"a variable starts with a capital letter ({name[0].upper() + name[1:]})"
        if name.strip('"') in vertices or f'"{name}"' in vertices:
            mend = "a name in quotes and one without are different vertices"
        elif name.startswith('"'):
            mend = "check its spelling"
        raise error(
            f"{where}: {name} is neither a constant nor in the case, so nothing matches it; {mend}. "
            f"If it is meant for other cases, use a constant in its place: #const wanted = {name}."
        )


def _switches(parsed: Outline) -> set[str]:
    """The names that a constant such as `#const mode = fast.` has, or is tested for. -c may give it any."""
    named = [definition for definition in parsed.definitions if syntax.name_of(definition.term)]
    constants = {definition.name for definition in named}
    facts = (use for rule in parsed.rules if not rule.reads for use in rule.derives)
    carriers = {use.signature for use in facts if _names(use.arguments) & constants} - HOOKS.keys()
    tests = [definition.term for definition in named]
    for rule in parsed.rules if named else ():
        tests += [test for test in rule.comparisons if syntax.names(test) & constants]
        tests += [term for use in rule.reads if use.signature in carriers for term in use.arguments]
    return _names(tests)


def _mentions(rule: Rule, usage: Usage) -> Iterator[Mention]:
    for is_read, uses in ((True, rule.reads), (False, rule.derives)):
        for use in uses:
            adds_to_board = use.signature in BOARD and not is_read
            places = [] if adds_to_board else usage.indices(use.signature, "place")
            fact = use.signature if use.signature in usage.wanted - usage.derives.keys() else None
            for index, argument in enumerate(use.arguments):
                if index in places and (vertex := syntax.plain(argument)):
                    is_required = rule.body == f"not node({vertex})" and rule.head.startswith("error(")
                    yield Mention(vertex, use.where, "vertex", is_required=is_required)
                elif is_read or _is_awaited(use, index):
                    yield from (Mention(n, use.where, "value", fact) for n in sorted(syntax.names(argument)))
    for comparison in rule.comparisons:
        if not _is_assignment(comparison, rule):
            is_bound = any(map(syntax.orders, comparison.guards))
            for name in sorted(syntax.names(comparison)):
                yield Mention(name, rule.where, "bound" if is_bound else "value")
    for bound in filter(None, map(syntax.name_of, rule.aggregate_bounds)):
        yield Mention(bound, rule.where, "bound")


def _is_awaited(head: Use, index: int) -> bool:
    """A memory's effect waits for a value that some other rule must bring about."""
    return head.signature in MEMORY_EFFECTS and HOOKS[head.signature].arguments[index] == "value"


def _stated_places(rule: Rule) -> set[str]:
    places = (use.arguments[-1] for use in rule.derives if use.signature in (NODE, PLACE))
    return set(filter(None, map(syntax.plain, places)))


def _introduced(rule: Rule) -> set[str]:
    """Return the names that the rule can bring into being, as next(odd) :- not now(odd) does."""
    stated = [
        term for use in rule.derives for at, term in enumerate(use.arguments) if not _is_awaited(use, at)
    ]
    asked = [argument for use in rule.reads if use.is_premise for argument in use.arguments]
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
