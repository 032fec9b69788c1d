"""Finds the sums that wrapped round at 32 bits, without slowing down those that did not.

The rules are first grounded as they are. Two further stages then look at the result:

1. Probes ask whether an operand of some sum can be large, each by one pass over one predicate.
2. Each rule that has such a sum is grounded again with its arithmetic guarded (arithmetic.py), under a
   head that nothing reads. The guard raises an error if a sum really leaves 32 bits.

This misses no sum. Apart from products, which are always guarded, an operation at most doubles its larger
operand, so a rule with k operations cannot overflow unless it starts from a number above 2 ** (30 - k).
The first sum that overflows has correct operands, and those are still among the ground atoms. So it does
not matter whether a large number was written down or computed. Where no probe can tell an operand's size,
and for a #sum, whose many small weights may add up, the second stage is always run.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count

from clingo import SymbolType, ast
from clingo.ast import AST, ASTType

from chase.asp import arithmetic, syntax
from chase.asp.parsing import parse_statements
from chase.asp.source import SUM, Source
from chase.errors import ChaseError

_OPERATIONS = (ASTType.BinaryOperation, ASTType.UnaryOperation)


@dataclass(frozen=True)
class SumCheck:
    """The check of one statement that has sums."""

    statement: AST
    source: Source
    probes: tuple[str, ...]  # rule bodies, of which one holds if an operand can be large

    @cached_property
    def guarded_body(self) -> str:
        """The text of a rule body that makes clingo redo the statement's arithmetic with overflow checks."""
        guarded = arithmetic.guard_statement(self.statement, self.source)
        if guarded.ast_type == ASTType.Definition:
            return f"{guarded.value} < #inf"
        head_terms = f"0 <= #count {{ {'; '.join(_head_elements(guarded.head))} }}"
        return "; ".join([*map(str, guarded.body), head_terms])


@lru_cache(maxsize=64)
def sum_checks(source: Source) -> list[SumCheck]:
    """Return an overflow check for each statement of the source in which a sum could leave 32 bits."""
    checks = []
    for statement in parse_statements(source, ChaseError, containing=SUM):
        probes = tuple(dict.fromkeys(_Prober(statement).probes(statement, [])))
        if probes:
            checks.append(SumCheck(statement, source, probes))
    return checks


class _Prober:
    """Writes the probes of one statement."""

    _ALWAYS = "#true"

    def __init__(self, statement: AST) -> None:
        operations = sum(node.ast_type in _OPERATIONS for node in syntax.descendants(statement))
        self._limit = 2 ** max(30 - operations, 0) - 1

    def probes(self, node: AST, scope: Sequence[AST]) -> Iterator[str]:
        """Yield rule bodies (probes) that hold if a sum below this syntax node may overflow.

        The literals in ``scope`` bind the variables of those sums.
        """
        if arithmetic.is_sum(node) and not arithmetic.has_product(node):
            yield from self._operands(node, scope)
            return
        if arithmetic.has_weights(node):
            yield self._ALWAYS
        if node.ast_type == ASTType.Rule:
            scope = list(node.body)
        elif node.ast_type == ASTType.HeadAggregateElement:
            scope = [*scope, *node.condition.condition]
        elif node.ast_type in (ASTType.ConditionalLiteral, ASTType.BodyAggregateElement):
            scope = [*scope, *node.condition]
        for _, child in syntax.children(node):
            yield from self.probes(child, scope)

    def _operands(self, term: AST, scope: Sequence[AST]) -> Iterator[str]:
        """Yield rule bodies that hold if a variable, constant or number in the term may cause an overflow."""
        for node in syntax.descendants(term):
            if node.ast_type == ASTType.Variable:
                yield from self._variable(node.name, scope)
            elif name := syntax.name_of(node):
                yield from self._comparisons(name)
            elif _is_number(node) and abs(node.symbol.number) > self._limit:
                yield self._ALWAYS

    def _variable(self, name: str, scope: Sequence[AST]) -> Iterator[str]:
        """Yield rule bodies that hold if this variable can be large enough to cause an overflow."""
        for literal in filter(syntax.is_positive_atom, scope):
            atom = _pattern_for_variable(literal.atom.symbol, name, count())
            if re.search(r"\bOperand\b", atom):
                yield from (f"{atom}, {comparison}" for comparison in self._comparisons("Operand"))
                return
        for index, literal in enumerate(scope):
            value = _assigned_value(literal, name)
            if value is not None and not arithmetic.has_product(value):
                yield from self._operands(value, [*scope[:index], *scope[index + 1 :]])
                return
        yield self._ALWAYS

    def _comparisons(self, term: str) -> list[str]:
        # In clingo's order of terms, () comes straight after the numbers.
        return [f"{term} > {self._limit}, {term} < ()", f"{term} < -{self._limit}"]


def _pattern_for_variable(term: AST, name: str, numbers: Iterator[int]) -> str:
    """Return an atom as text that matches any value of one variable: p(X,3) gives p(Operand,Other0)."""
    if term.ast_type == ASTType.Variable and term.name == name and name != "_":
        return "Operand"
    if term.ast_type != ASTType.Function or term.external:
        return f"Other{next(numbers)}"
    arguments = [_pattern_for_variable(argument, name, numbers) for argument in term.arguments]
    is_singleton_tuple = not term.name and len(arguments) == 1
    return f"{term.name}({','.join(arguments)}{',' if is_singleton_tuple else ''})"


def _assigned_value(literal: AST, name: str) -> AST | None:
    """Return TERM if the literal is `X = TERM` or `TERM = X`, where X is the named variable; else None."""
    is_positive = literal.ast_type == ASTType.Literal and literal.sign == ast.Sign.NoSign
    if not is_positive or literal.atom.ast_type != ASTType.Comparison:
        return None
    if len(literal.atom.guards) > 1 or not syntax.is_equation(literal.atom):
        return None
    left: AST = literal.atom.term
    right: AST = literal.atom.guards[0].term
    if str(left) == name:
        return right
    return left if str(right) == name else None


def _is_number(term: AST) -> bool:
    return bool(term.ast_type == ASTType.SymbolicTerm and term.symbol.type == SymbolType.Number)


def _head_elements(head: AST) -> Iterator[str]:
    """Rewrite a rule's head as aggregate elements, to check its sums without deriving the head."""
    if head.ast_type == ASTType.Literal:
        yield _element(head, [], [])
        return
    for key, child in syntax.children(head):
        if key != "elements":
            yield str(child.term)  # This is a bound of the aggregate.
        elif child.ast_type == ASTType.HeadAggregateElement:
            yield _element(child.condition.literal, child.terms, child.condition.condition)
        else:
            yield _element(child.literal, [], child.condition)


def _element(literal: AST, terms: Sequence[AST], condition: Sequence[AST]) -> str:
    """Return an aggregate element whose only job is to make clingo evaluate these terms."""
    if literal.atom.ast_type == ASTType.SymbolicAtom:
        terms = [*terms, literal.atom.symbol]
    else:
        condition = [*condition, literal]
    # The terms stay out of the element's tuple, where clingo would warn of their global variables.
    assignment = f"_Evaluated = terms({', '.join(['0', *map(str, terms)])})"
    return f"_Evaluated : {', '.join([assignment, *map(str, condition)])}"
