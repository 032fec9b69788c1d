"""Products and powers that stop at 32 bits. clingo's own wrap round without a word."""

from dataclasses import replace
from functools import lru_cache

from clingo import Number, String, Symbol, SymbolType, ast
from clingo.ast import AST, ASTType

from chase.asp import syntax
from chase.asp.outline import rewritten
from chase.asp.source import Source
from chase.terms import INTEGERS

_FUNCTIONS = {ast.BinaryOperator.Multiplication: "product", ast.BinaryOperator.Power: "power"}


class Arithmetic:
    """The functions that guarded rules call while they are grounded."""

    def __init__(self, messages: list[str]) -> None:
        self._messages = messages

    def product(self, left: Symbol, right: Symbol, where: Symbol) -> Symbol:
        is_defined = left.type == right.type == SymbolType.Number
        return self._checked(left.number * right.number if is_defined else None, left, "*", right, where)

    def power(self, left: Symbol, right: Symbol, where: Symbol) -> Symbol:
        value = None
        if left.type == right.type == SymbolType.Number and (left.number or right.number >= 0):
            # Any exponent from 64 up is too large, but for 0, 1 and -1, where only its parity counts.
            exponent = min(right.number, 64 + right.number % 2)
            value = left.number**exponent if exponent >= 0 else 0
        return self._checked(value, left, "**", right, where)

    def _checked(self, value: int | None, left: Symbol, sign: str, right: Symbol, where: Symbol) -> Symbol:
        if value is not None and value in INTEGERS:
            return Number(value)
        cause = "does not fit clingo's 32-bit integers, and would wrap round; use smaller units"
        if value is None:
            cause = "is undefined; arithmetic needs numbers, and a constant needs a #const or -c"
        self._messages.append(f"{where.string}: {left} {sign} {right} {cause}")
        raise RuntimeError

    def __getattr__(self, name: str) -> None:
        self._messages.append(f"@{name} is not allowed: scripts are never run")
        raise RuntimeError


@lru_cache(maxsize=64)
def guarded(source: Source) -> Source:
    def guard(statement: AST) -> AST:
        return _Guard(source, statement)(statement) if "*" in str(statement) else statement

    return replace(rewritten(source, guard), has_products=False)


class _Guard(ast.Transformer):
    def __init__(self, source: Source, statement: AST) -> None:
        self._source = source
        self._matched = list(_matched_terms(statement))
        self._bound = {term.name for term in self._matched if term.ast_type == ASTType.Variable}

    def visit_BinaryOperation(self, term: AST) -> AST:
        if term.operator_type not in _FUNCTIONS or self._binds_its_variable(term):
            return term.update(**self.visit_children(term))
        place = term.location
        where = ast.SymbolicTerm(place, String(str(self._source.where(place.begin.line))))
        arguments = [self(term.left), self(term.right), where]
        return ast.Function(place, _FUNCTIONS[term.operator_type], arguments, True)

    def _binds_its_variable(self, term: AST) -> bool:
        """As in node(2*X), which clingo solves for X by dividing."""
        is_matched = any(term in syntax.descendants(matched) for matched in self._matched)
        sides = [syntax.variables(side) for side in (term.left, term.right)]
        return is_matched and not all(sides) and not syntax.variables(term) <= self._bound


def _matched_terms(node: AST, is_asked: bool = False) -> list[AST]:
    """The terms that can give a variable its value: those in the positive atoms and equations of bodies."""
    kind = node.ast_type
    if kind == ASTType.Literal and node.sign != ast.Sign.NoSign:
        return []
    if kind == ASTType.Comparison and node.guards[0].comparison != ast.ComparisonOperator.Equal:
        return []
    if kind in (ASTType.Variable, ASTType.BinaryOperation):
        return [node] if is_asked else []
    return [
        term
        for key, child in syntax.children(node)
        for term in _matched_terms(child, is_asked or key in ("body", "condition"))
    ]
