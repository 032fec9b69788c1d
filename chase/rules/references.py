"""Finds the bare names that the rules expect a case to supply, and refuses those that it does not.

Such a name is a variable in small letters, a constant without its #const, or a vertex of another board.
clingo would silently take it as it stands. Unlike matching.py, this also covers heads and comparisons.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from clingo.ast import AST, ASTType

from chase.asp import syntax
from chase.asp.constants import names_in
from chase.asp.parsing import Occurrence, ParsedProgram, Rule
from chase.errors import ChaseError, Location
from chase.instance import Instance
from chase.rules.symbols import SymbolTable
from chase.rules.vocabulary import HOOKS, MEMORY_EFFECTS, PLACE
from chase.terms import BOARD, NODE, PLAYERS, Signature, signature_of, to_asp


class ExternalReference(NamedTuple):
    """A name, string or number that a rule uses and the rules do not introduce themselves."""

    term: str
    where: Location
    role: Literal["vertex", "value", "bound"]  # a bound stands beside <, <=, > or >=
    fact: Signature | None = None  # the predicate of the case in which the rule looks for it, if any
    is_required: bool = False  # whether the rules refuse a board without it: error(...) :- not node(hole).


def find_external_references(parsed: ParsedProgram, symbols: SymbolTable) -> tuple[ExternalReference, ...]:
    """Return the names and vertices that the rules use but do not introduce, such as `hole` in node(hole).

    A case or a constant is expected to supply each of them.
    """
    switches = _switch_values(parsed)
    candidates = dict.fromkeys(
        reference
        for rule in parsed.rules
        for reference in (*_references_in_atoms(rule, symbols), *_references_in_comparisons(rule))
        if reference.role != "value" or reference.term not in switches
    )
    if not candidates:
        return ()
    introduced = set(PLAYERS).union(*map(_introduced_names, parsed.rules))
    introduced_places: set[str] = set()
    if NODE in symbols.derives or PLACE in symbols.derives:
        introduced_places = introduced.union(*map(_introduced_places, parsed.rules))
    return tuple(
        reference
        for reference in candidates
        if reference.term not in (introduced_places if reference.role == "vertex" else introduced)
    )


def validate_external_references(
    references: Sequence[ExternalReference],
    case: Instance,
    constants: Collection[str],
    error: type[ChaseError],
) -> None:
    """Raise ``error`` if the rules use a name that is neither a constant nor found in the case."""
    # A number that is not a vertex is meant for a larger board, and is no misspelling.
    unset = [m for m in references if m.term not in constants and not re.fullmatch("-?[0-9]+", m.term)]
    if not unset:
        return
    vertices = set(map(to_asp, case.nodes))
    facts = [fact.text for fact in case.facts]
    names = names_in(" ".join([*vertices, *facts]))
    predicates = set(map(signature_of, facts))
    for reference in unset:
        is_supplied = reference.term in (vertices if reference.role == "vertex" else names)
        # If the case has no such facts, the rule never applies, whatever the name was meant to be.
        is_irrelevant = reference.fact is not None and reference.fact not in predicates
        if not is_supplied and not is_irrelevant:
            raise error(f"{reference.where}: {_describe_unknown(reference, vertices)}")


def _describe_unknown(reference: ExternalReference, vertices: Collection[str]) -> str:
    """Return the error message, with a likely fix, for a name that is neither a constant nor in the case."""
    name = reference.term
    if reference.role == "bound":
        return (
            f"{name} has no value, so it would count as more than any number; "
            f"add #const {name} = VALUE., or write a variable with a capital letter"
        )
    if name.strip('"') in vertices or f'"{name}"' in vertices:
        hint = "a name in quotes and one without are different vertices"
    elif name.startswith('"'):
        hint = "check its spelling"
    else:
        hint = f"a variable starts with a capital letter ({name[0].upper() + name[1:]})"
    return (
        f"{name} is neither a constant nor in the case, so nothing matches it; {hint}. "
        f"If it is meant for other cases, use a constant in its place: #const wanted = {name}."
    )


def _switch_values(parsed: ParsedProgram) -> set[str]:
    """Return the names that serve as values of a constant, as `fast` does in `#const mode = fast.`

    -c may give the constant any of them, so none is a mistake.
    """
    switches = [definition for definition in parsed.definitions if syntax.name_of(definition.term)]
    if not switches:
        return set()
    constants = {definition.name for definition in switches}
    facts = (occurrence for rule in parsed.rules if not rule.reads for occurrence in rule.derives)
    # A fact such as is(mode). lets other rules test the constant by reading is(fast).
    carriers = {
        occurrence.signature for occurrence in facts if _names(occurrence.arguments) & constants
    } - HOOKS.keys()
    terms = [definition.term for definition in switches]
    for rule in parsed.rules:
        terms += [comparison for comparison in rule.comparisons if syntax.names(comparison) & constants]
        terms += [
            term
            for occurrence in rule.reads
            if occurrence.signature in carriers
            for term in occurrence.arguments
        ]
    return _names(terms)


def _references_in_atoms(rule: Rule, symbols: SymbolTable) -> Iterator[ExternalReference]:
    """Yield each literal vertex in the rule's atoms, and each name that an atom must match to apply.

    For example, a body with now(odd) gives the name `odd`.
    """
    for is_read, occurrences in ((True, rule.reads), (False, rule.derives)):
        for occurrence in occurrences:
            adds_to_board = occurrence.signature in BOARD and not is_read
            places = [] if adds_to_board else symbols.argument_indices(occurrence.signature, "place")
            is_from_case = (
                occurrence.signature in symbols.input_predicates
                and occurrence.signature not in symbols.derives
            )
            fact = occurrence.signature if is_from_case else None
            for index, argument in enumerate(occurrence.arguments):
                if index in places and (vertex := syntax.simple_term_text(argument)):
                    is_required = rule.body == f"not node({vertex})" and rule.head.startswith("error(")
                    yield ExternalReference(vertex, occurrence.where, "vertex", is_required=is_required)
                elif is_read or _tests_memory_value(occurrence, index):
                    for name in sorted(syntax.names(argument)):
                        yield ExternalReference(name, occurrence.where, "value", fact)


def _references_in_comparisons(rule: Rule) -> Iterator[ExternalReference]:
    """Yield the names that the rule compares with, or uses as the bound of an aggregate."""
    for comparison in rule.comparisons:
        if not _is_assignment(comparison, rule):
            is_bound = any(map(syntax.is_inequality, comparison.guards))
            for name in sorted(syntax.names(comparison)):
                yield ExternalReference(name, rule.where, "bound" if is_bound else "value")
    for bound in filter(None, map(syntax.name_of, rule.aggregate_bounds)):
        yield ExternalReference(bound, rule.where, "bound")


def _tests_memory_value(head: Occurrence, index: int) -> bool:
    """Return whether this argument of a head is a test, like the value at which forbids/4 applies."""
    return head.signature in MEMORY_EFFECTS and HOOKS[head.signature].arguments[index] == "value"


def _introduced_places(rule: Rule) -> set[str]:
    """Return the plain terms that the rule declares with node/1 or place/2."""
    places = (
        occurrence.arguments[-1] for occurrence in rule.derives if occurrence.signature in (NODE, PLACE)
    )
    return set(filter(None, map(syntax.simple_term_text, places)))


def _introduced_names(rule: Rule) -> set[str]:
    """Return the names that a rule can bring into being, such as `odd` in next(odd) :- not now(odd).

    These are the names that it derives, except those that its body needs to exist already.
    """
    derived = [
        term
        for occurrence in rule.derives
        for index, term in enumerate(occurrence.arguments)
        if not _tests_memory_value(occurrence, index)
    ]
    required = [term for occurrence in rule.reads if occurrence.is_premise for term in occurrence.arguments]
    for comparison in rule.comparisons:
        if _is_assignment(comparison, rule):
            derived.append(comparison)
        elif syntax.is_equation(comparison) or any(map(syntax.is_inequality, comparison.guards)):
            required.append(comparison)
    introduced = _names(derived) - _names(required)
    # In a choice, the condition of one element is not required by the others.
    for element in syntax.descendants(rule.statement.head):
        if element.ast_type == ASTType.ConditionalLiteral:
            own_names = syntax.names(element.literal) & _names(derived)
            introduced |= own_names - _names([*element.condition, *rule.statement.body])
    return introduced


def _names(nodes: Iterable[AST]) -> set[str]:
    return set().union(*map(syntax.names, nodes))


def _is_assignment(comparison: AST, rule: Rule) -> bool:
    """Return whether a comparison such as Mode = fast gives its variable a value, rather than testing it.

    It does if no atom of the body binds that variable.
    """
    in_body = (node for literal in rule.statement.body for node in syntax.descendants(literal))
    binding = list(filter(syntax.is_positive_atom, in_body))
    binding += [term for occurrence in rule.reads if occurrence.is_premise for term in occurrence.arguments]
    bound = set[str]().union(*map(syntax.variables, binding))
    return syntax.is_equation(comparison) and not bound.issuperset(syntax.variables(comparison))
