"""The outline of each atom in the rules: its function symbols and variables, with all numbers alike.

Unlike clingo's syntax tree, patterns can be pickled and hashed. matching.py checks them.
"""

from collections.abc import Collection, Iterator
from itertools import permutations
from typing import Literal, NamedTuple

from clingo import SymbolType
from clingo.ast import AST, ASTType, UnaryOperator

from chase.asp import syntax
from chase.asp.parsing import Occurrence, ParsedProgram, Rule
from chase.errors import Location
from chase.rules.symbols import SymbolTable
from chase.terms import Signature


class Pattern(NamedTuple):
    """The ground terms that a term of a rule can stand for.

    A bare name and a string are functions without parts. A "constant" is a name that has been
    replaced by a value other than a number. The parts of a "pool" are its alternatives.
    """

    kind: Literal["anything", "number", "function", "constant", "variable", "pool"]
    name: str = ""
    parts: tuple["Pattern", ...] = ()

    @property
    def signature(self) -> Signature:
        return Signature(self.name, len(self.parts))


ANYTHING = Pattern("anything")
NUMBER = Pattern("number")


def function(name: str, *parts: Pattern) -> Pattern:
    return Pattern("function", name, parts)


class Atom(NamedTuple):
    """One occurrence of a predicate in a rule."""

    pattern: Pattern
    text: str
    where: Location
    player_indices: tuple[int, ...] = ()  # the arguments in which a hook takes a player
    is_premise: bool = False  # as in Occurrence


class RulePattern(NamedTuple):
    heads: tuple[Atom, ...]
    reads: tuple[Atom, ...]
    assigned: frozenset[str] = frozenset()  # the variables that an equation or an aggregate can set
    needs_all_premises: bool = False  # false for a choice or a pool, of which a part can apply alone
    comparisons: tuple[tuple[str, Atom], ...] = ()  # each variable that = or != compares with a term


class ProgramPattern(NamedTuple):
    rules: tuple[RulePattern, ...]
    unrestricted: frozenset[Signature]  # the predicates for which a case or an edited encoding gives any atom
    is_by_moves: bool


def program_pattern(
    parsed: ParsedProgram, symbols: SymbolTable, derived_elsewhere: Collection[Signature]
) -> ProgramPattern:
    """Return an outline of every rule's atoms, for the check that finds misspelt atoms.

    An outline keeps the names and the nesting, and treats all numbers alike.
    Of several facts with the same pattern, only the first is kept.
    """
    rules: dict[object, RulePattern] = {}
    for number, rule in enumerate(parsed.rules):
        pattern = _rule_pattern(rule, symbols)
        key = number if rule.reads else tuple(head.pattern for head in pattern.heads)
        rules.setdefault(key, pattern)
    from_the_case = (symbols.input_predicates - parsed.derived_predicates().keys()) | (
        symbols.declared - symbols.hooks.keys()
    )
    return ProgramPattern(
        rules=tuple(rules.values()),
        unrestricted=frozenset({*from_the_case, *derived_elsewhere}),
        is_by_moves=symbols.form == "moves",
    )


def _rule_pattern(rule: Rule, symbols: SymbolTable) -> RulePattern:
    """Return an outline of the atoms that a rule derives and reads: p(X, 3) gives p(X, NUMBER)."""
    has_pool = any(";" in str(literal) for literal in rule.statement.body if syntax.is_positive_atom(literal))
    return RulePattern(
        heads=tuple(_atom(occurrence, symbols) for occurrence in rule.derives),
        reads=tuple(_atom(occurrence, symbols) for occurrence in rule.reads),
        assigned=_assigned_variables(rule),
        needs_all_premises=rule.kind == "plain" and not has_pool,
        comparisons=tuple(_compared_terms(rule)),
    )


def _compared_terms(rule: Rule) -> Iterator[tuple[str, Atom]]:
    """Yield (variable name, term) for each comparison in a rule's body such as X = "a" or X != f(Y).

    Only = and != count, and only against a string or a compound term.
    Bare names are left to references.py.
    """
    for literal in rule.statement.body:
        if literal.ast_type != ASTType.Literal or literal.atom.ast_type != ASTType.Comparison:
            continue
        guard = literal.atom.guards[0]
        if syntax.is_inequality(guard):
            continue
        for variable, term in permutations([literal.atom.term, guard.term]):
            pattern = _pattern(term)
            is_compound = pattern.kind == "function" and bool(pattern.parts)
            if variable.ast_type == ASTType.Variable and (is_compound or pattern.name.startswith('"')):
                yield variable.name, Atom(pattern, str(term), rule.where)


def _assigned_variables(rule: Rule) -> frozenset[str]:
    """Return the names of a rule's variables that an equation (X = Y+1) or an aggregate may give a value.

    These may take their values from something other than an atom, as may some in a choice rule's head.
    """
    nodes = [*filter(syntax.is_equation, rule.comparisons), *rule.aggregate_bounds]
    if rule.kind == "choice" and len(rule.derives) > 1:
        # Each element has its own variables, so an atom in one does not bind the X of X+1 in another.
        nodes += rule.comparisons
        nodes += (n for n in syntax.descendants(rule.statement.head) if n.ast_type == ASTType.BinaryOperation)
    return frozenset().union(*map(syntax.variables, nodes))


def _atom(occurrence: Occurrence, symbols: SymbolTable) -> Atom:
    """Return an outline of an atom that treats all numbers alike, with its text and line for messages."""
    return Atom(
        pattern=function(occurrence.signature.name, *map(_pattern, occurrence.arguments)),
        text=str(occurrence),
        where=occurrence.where,
        player_indices=tuple(symbols.argument_indices(occurrence.signature, "player")),
        is_premise=occurrence.is_premise,
    )


def _pattern(term: AST) -> Pattern:
    """Return an outline of a term that keeps its names and variables: f(X, 3) gives f(X, NUMBER)."""
    kind = term.ast_type
    if kind == ASTType.Variable:
        return ANYTHING if term.name == "_" else Pattern("variable", term.name)
    if kind == ASTType.SymbolicTerm:
        return NUMBER if term.symbol.type == SymbolType.Number else function(str(term.symbol))
    if kind == ASTType.Function and not term.external:
        return function(term.name, *map(_pattern, term.arguments))
    if kind == ASTType.Pool:
        return Pattern("pool", parts=tuple(map(_pattern, term.arguments)))
    if kind in (ASTType.BinaryOperation, ASTType.Interval):
        return NUMBER
    if kind == ASTType.UnaryOperation and term.operator_type == UnaryOperator.Minus:
        negated = _pattern(term.argument)
        if negated.kind == "function" and not negated.name.startswith("-"):
            return function(f"-{negated.name}", *negated.parts)
    # Any other negated term, such as -X, need not be a number.
    return NUMBER if syntax.simple_term_text(term) else ANYTHING
