"""Products, powers and their sums that stop at 32 bits. clingo's own wrap round without a word.

Each becomes a call into Python, which is too slow for every sum: a grid's edges may take millions.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from operator import add, mul, sub

from clingo import Control, Number, String, Symbol, SymbolType, ast
from clingo.ast import AST, ASTType, BinaryOperator

from chase.asp import syntax
from chase.asp.outline import rewritten
from chase.asp.source import Source
from chase.terms import INTEGERS

_PRODUCTS = {BinaryOperator.Multiplication: "*", BinaryOperator.Power: "**"}
_SIGNS = {**_PRODUCTS, BinaryOperator.Plus: "+", BinaryOperator.Minus: "-"}


def _power(base: int, exponent: int) -> int | None:
    if exponent < 0:
        return 0 if base else None
    # Any exponent from 64 up is too large, but for 0, 1 and -1, where only its parity counts.
    return int(base ** min(exponent, 64 + exponent % 2))


_OPERATIONS = {"*": mul, "**": _power, "+": add, "-": sub}


class Arithmetic:
    """The function that guarded rules call while they are grounded."""

    def __init__(self, messages: list[str]) -> None:
        self._messages = messages

    def within_32_bits(self, left: Symbol, sign: Symbol, right: Symbol, where: Symbol) -> Symbol:
        is_defined = left.type == right.type == SymbolType.Number
        value = _OPERATIONS[sign.string](left.number, right.number) if is_defined else None
        if value is not None and value in INTEGERS:
            return Number(value)
        cause = "does not fit clingo's 32-bit integers, and would wrap round; use smaller units"
        if value is None:
            cause = "is undefined; arithmetic needs numbers, and a constant needs a #const or -c"
        self._messages.append(f"{where.string}: {left} {sign.string} {right} {cause}")
        raise RuntimeError

    def __getattr__(self, name: str) -> None:
        self._messages.append(f"@{name} is not allowed: scripts are never run")
        raise RuntimeError


@lru_cache(maxsize=64)
def guarded(source: Source) -> Source:
    def guard(statement: AST) -> AST | str:
        return _guarded(statement, source) if "*" in str(statement) else statement

    return replace(rewritten(source, guard), has_products=False)


def _guarded(statement: AST, source: Source) -> AST | str:
    """clingo can solve a term for its variable, as in node(2*X), but not a call. Such a term stays."""
    places = [term.location for term in syntax.descendants(statement) if _may_wrap(term)]
    whole = _Guard(source, places)(statement)
    if statement.ast_type == ASTType.Definition:  # A constant may stand in any such term.
        return f"{statement} :- {whole.value} < #inf."
    if not syntax.variables(statement) or _is_safe(whole):
        return whole
    chosen: list[ast.Location] = []
    for place in places:
        if _is_safe(_Guard(source, [*chosen, place])(statement)):
            chosen.append(place)
    return _Guard(source, chosen)(statement)


def _may_wrap(term: AST) -> bool:
    return _has_operator(term, _SIGNS) and any(
        _has_operator(part, _PRODUCTS) for part in syntax.descendants(term)
    )


def _has_operator(term: AST, operators: Collection[BinaryOperator]) -> bool:
    return term.ast_type == ASTType.BinaryOperation and term.operator_type in operators


def _is_safe(statement: AST) -> bool:
    # A name in a sum would make clingo drop the rule unchecked, so each stands for some number.
    numbers = [f"--const={name}={97 + 2 * at}" for at, name in enumerate(sorted(syntax.names(statement)))]
    control = Control(numbers, logger=lambda _, message: None)
    try:
        control.add(str(statement))
        control.ground([])
    except RuntimeError:
        return False
    return True


class _Guard(ast.Transformer):
    def __init__(self, source: Source, places: Collection[ast.Location]) -> None:
        self._source, self._places = source, places

    def visit_BinaryOperation(self, term: AST) -> AST:
        if (place := term.location) not in self._places:
            return term.update(**self.visit_children(term))
        texts = _SIGNS[term.operator_type], str(self._source.where(place.begin.line))
        sign, where = (ast.SymbolicTerm(place, String(text)) for text in texts)
        return ast.Function(place, "within_32_bits", [self(term.left), sign, self(term.right), where], True)
