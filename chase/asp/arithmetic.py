"""Arithmetic that stops at 32 bits, where clingo's own wraps round silently.

An operation is guarded by turning it into a call of Python. Products and powers always are. A call is too
slow for every sum, as the edges of a grid may take millions, so sums.py first works out which need one.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from operator import add, mul, sub

from clingo import Control, Number, String, Symbol, SymbolType, ast
from clingo.ast import AST, ASTType, BinaryOperator

from chase.asp import syntax
from chase.asp.parsing import rewrite_statements
from chase.asp.source import SUM, Source
from chase.errors import ChaseError
from chase.terms import INTEGERS

_PRODUCTS = {BinaryOperator.Multiplication: "*", BinaryOperator.Power: "**"}
_SUMS = {BinaryOperator.Plus: "+", BinaryOperator.Minus: "-"}
_AGGREGATES = (ASTType.BodyAggregate, ASTType.HeadAggregate)
_WEIGHTED = (ast.AggregateFunction.Sum, ast.AggregateFunction.SumPlus)
_TOO_LARGE = "does not fit clingo's 32-bit integers, and would wrap round; use smaller units"


def _power(base: int, exponent: int) -> int | None:
    """Return a power as clingo defines it, or None where it is undefined."""
    if exponent < 0:
        return 0 if base else None
    # An exponent from 64 up is too large for every base but 0, 1 and -1, where only its parity counts.
    return int(base ** min(exponent, 64 + exponent % 2))


_OPERATIONS = {"*": mul, "**": _power, "+": add, "-": sub}


class CheckedArithmetic:
    """The functions that guarded rules call while they are grounded. A failure raises ``error``."""

    def __init__(self, error: type[ChaseError]) -> None:
        self._error = error
        self._counted: set[tuple[Symbol, Symbol, Symbol]] = set()
        self._totals = defaultdict[tuple[Symbol, bool], int](int)

    def checked_operation(self, left: Symbol, sign: Symbol, right: Symbol, where: Symbol) -> Symbol:
        """Return the result of one arithmetic operation, or raise if it overflows or is undefined."""
        is_defined = left.type == right.type == SymbolType.Number
        value = _OPERATIONS[sign.string](left.number, right.number) if is_defined else None
        if value is not None and value in INTEGERS:
            return Number(value)
        cause = _TOO_LARGE
        if value is None:
            cause = "is undefined; arithmetic needs numbers, and a constant needs a #const or -c"
        raise self._error(f"{where.string}: {left} {sign.string} {right} {cause}")

    def checked_weight(self, weight: Symbol, others: Symbol, aggregate: Symbol, where: Symbol) -> Symbol:
        """Add a weight to the running total of its #sum and return it, or raise if the total overflows.

        Positive and negative weights are totalled apart, because any subset of the elements may hold. Each
        ground instance of a #sum is totalled separately.
        """
        if weight.type == SymbolType.Number and (aggregate, weight, others) not in self._counted:
            self._counted.add((aggregate, weight, others))
            key = aggregate, weight.number > 0
            self._totals[key] += weight.number
            if self._totals[key] not in INTEGERS:
                raise self._error(
                    f"{where.string}: this #sum reaches {self._totals[key]}, which {_TOO_LARGE}"
                )
        return weight

    def __getattr__(self, name: str) -> None:
        raise self._error(f"@{name} is not allowed: scripts are never run")


@lru_cache(maxsize=64)
def guard_products(source: Source) -> Source:
    """Return the source with a guard on each product and power, and on each sum that contains one."""
    return _guard_source(source, r"\*", lambda statement: _guard_operations(statement, source, has_product))


@lru_cache(maxsize=64)
def guard_everything(source: Source) -> Source:
    """Return the source with a guard on each product, power, sum and #sum."""
    return _guard_source(source, rf"\*|{SUM}", lambda statement: guard_statement(statement, source))


def guard_statement(statement: AST, source: Source) -> AST:
    """Return the statement with a guard on each product, power, sum and #sum."""
    guarded = _guard_operations(statement, source, lambda term: True)
    return _WeightGuard(source, _global_variables(guarded))(guarded)


def _guard_source(source: Source, pattern: str, guard: Callable[[AST], AST]) -> Source:
    """Return the source with `guard` adding overflow checks to each statement that the regex matches.

    To walk through the other statements would be slow.
    """

    def change(statement: AST) -> AST | str:
        """Return the statement with overflow checks added if the regex matches it, and else unchanged."""
        if not re.search(pattern, str(statement)):
            return statement
        guarded = guard(statement)
        if statement.ast_type == ASTType.Definition:
            # The constant may stand where a call cannot, so a constraint that never applies makes the call.
            return f"{statement} :- {guarded.value} < #inf."
        return guarded

    return replace(rewrite_statements(source, change), has_products=False)


def _guard_operations(statement: AST, source: Source, is_chosen: Callable[[AST], bool]) -> AST:
    """Return the statement with each operation that `is_chosen` accepts replaced by a checked Python call.

    The call raises on overflow. clingo can solve a term for its variable, as in node(2*X), but not a call.
    Such a term is left alone.
    """
    operations = (term for term in syntax.descendants(statement) if _has_operator(term, _PRODUCTS | _SUMS))
    locations = [term.location for term in operations if is_chosen(term)]
    fully_guarded = _Guard(source, locations)(statement)
    if not syntax.variables(statement) or _is_safe(fully_guarded):
        return fully_guarded
    safe_locations: list[ast.Location] = []
    for location in locations:
        if _is_safe(_Guard(source, [*safe_locations, location])(statement)):
            safe_locations.append(location)
    return _Guard(source, safe_locations)(statement)


def is_sum(term: AST) -> bool:
    """Return whether the term is an addition or a subtraction."""
    return _has_operator(term, _SUMS)


def has_product(term: AST) -> bool:
    return any(_has_operator(part, _PRODUCTS) for part in syntax.descendants(term))


def has_weights(node: AST) -> bool:
    """Return whether the node is a #sum with a weight other than 1 or -1, which would only count."""
    if node.ast_type not in _AGGREGATES or node.function not in _WEIGHTED:
        return False
    return any(element.terms and str(element.terms[0]) not in ("1", "-1") for element in node.elements)


def _global_variables(node: AST) -> set[str]:
    """Return the variables that occur outside the elements of aggregates and conditional literals."""
    if node.ast_type == ASTType.Variable:
        return {node.name} - {"_"}
    if node.ast_type == ASTType.ConditionalLiteral:
        return set()
    children = (child for key, child in syntax.children(node) if key != "elements")
    return set().union(*map(_global_variables, children))


def _has_operator(term: AST, operators: Collection[BinaryOperator]) -> bool:
    return term.ast_type == ASTType.BinaryOperation and term.operator_type in operators


def _is_safe(statement: AST) -> bool:
    """Return whether clingo finds a value for every variable of the statement."""
    # A name in a sum would make clingo drop the rule unchecked, so each is set to some number.
    names = sorted(syntax.names(statement))
    constants = [f"--const={name}={97 + 2 * index}" for index, name in enumerate(names)]
    control = Control(constants, logger=lambda _, message: None)
    try:
        control.add(str(statement))
        control.ground([])
    except RuntimeError:
        return False
    return True


class _Guard(ast.Transformer):
    """Replaces the operations at the given locations by calls of checked_operation."""

    def __init__(self, source: Source, locations: Collection[ast.Location]) -> None:
        self._source = source
        self._locations = locations

    def visit_BinaryOperation(self, term: AST) -> AST:
        """Return a call that raises on overflow in place of the operation, if its location is listed."""
        location = term.location
        if location not in self._locations:
            return term.update(**self.visit_children(term))
        sign = ast.SymbolicTerm(location, String((_PRODUCTS | _SUMS)[term.operator_type]))
        where = ast.SymbolicTerm(location, String(str(self._source.where(location.begin.line))))
        arguments = [self(term.left), sign, self(term.right), where]
        return ast.Function(location, "checked_operation", arguments, True)


class _WeightGuard(ast.Transformer):
    """Passes each weight of a #sum through checked_weight."""

    def __init__(self, source: Source, global_variables: set[str]) -> None:
        self._source = source
        self._global_variables = global_variables

    def visit_BodyAggregate(self, aggregate: AST) -> AST:
        """Pass each weight of a #sum through checked_weight, which catches a total that overflows."""
        if not has_weights(aggregate):
            return aggregate
        location = aggregate.location
        where = ast.SymbolicTerm(location, String(str(self._source.where(location.begin.line))))
        column = ast.SymbolicTerm(location, Number(location.begin.column))
        # One ground aggregate is known by its place in the file and the values of its global variables.
        names = self._global_variables & set().union(*map(syntax.variables, aggregate.elements))
        variables = [ast.Variable(location, name) for name in sorted(names)]
        identity = ast.Function(location, "", [where, column, *variables], False)

        def guarded(element: AST) -> AST:
            """Return the #sum element with a call added that checks its weight for overflow of the total."""
            if not element.terms:
                return element
            weight, *others = element.terms
            arguments = [weight, ast.Function(location, "", others, False), identity, where]
            call = ast.Function(location, "checked_weight", arguments, True)
            return _with_weight_in_condition(element, call, others)

        return aggregate.update(elements=list(map(guarded, aggregate.elements)))

    visit_HeadAggregate = visit_BodyAggregate


def _with_weight_in_condition(element: AST, weight: AST, other_terms: list[AST]) -> AST:
    """Return the #sum element with its weight replaced by a variable that its condition sets to `weight`.

    The weight may have global variables, and clingo warns of those in an element's tuple.
    """
    variable = ast.Variable(weight.location, "_CheckedWeight")
    equation = ast.Comparison(variable, [ast.Guard(ast.ComparisonOperator.Equal, weight)])
    assignment = ast.Literal(weight.location, ast.Sign.NoSign, equation)
    if element.ast_type == ASTType.HeadAggregateElement:
        condition = element.condition.update(condition=[*element.condition.condition, assignment])
    else:
        condition = [*element.condition, assignment]
    return element.update(terms=[variable, *other_terms], condition=condition)
