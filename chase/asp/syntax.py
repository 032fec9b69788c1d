"""Small questions about clingo's syntax tree."""

from collections.abc import Iterator

from clingo import SymbolType, ast
from clingo.ast import AST, ASTType


def children(node: AST) -> Iterator[tuple[str, AST]]:
    for key in node.child_keys:
        child = getattr(node, key)
        for item in [child] if isinstance(child, AST) else child or ():
            yield key, item


def descendants(node: AST) -> Iterator[AST]:
    yield node
    for _, child in children(node):
        yield from descendants(child)


def variables(node: AST) -> set[str]:
    return {part.name for part in descendants(node) if part.ast_type == ASTType.Variable}


def name_of(term: AST) -> str | None:
    """For a bare name, which a constant could replace."""
    if term.ast_type == ASTType.SymbolicTerm and term.symbol.type == SymbolType.Function:
        return str(term.symbol.name) or None
    return None


def names(node: AST) -> set[str]:
    return set(filter(None, map(name_of, descendants(node))))


def plain(term: AST) -> str | None:
    """The text of a term that is one name, string or number."""
    is_negated = term.ast_type == ASTType.UnaryOperation and term.operator_type == ast.UnaryOperator.Minus
    inner = term.argument if is_negated else term
    if inner.ast_type == ASTType.SymbolicTerm and (not is_negated or inner.symbol.type == SymbolType.Number):
        return str(term)
    return None


def is_positive_atom(literal: AST) -> bool:
    """Return whether a literal is an atom without `not`, rather than a comparison or an aggregate."""
    return bool(
        literal.ast_type == ASTType.Literal
        and literal.sign == ast.Sign.NoSign
        and literal.atom.ast_type == ASTType.SymbolicAtom
    )


def is_equation(comparison: AST) -> bool:
    return any(guard.comparison == ast.ComparisonOperator.Equal for guard in comparison.guards)


def orders(guard: AST) -> bool:
    """Whether it is one of <, <=, > and >=."""
    return guard.comparison not in (ast.ComparisonOperator.Equal, ast.ComparisonOperator.NotEqual)


class _Numbering(ast.Transformer):
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def visit_Variable(self, variable: AST) -> AST:
        return variable.update(name=f"V{self._numbers.setdefault(variable.name, len(self._numbers))}")


def are_alike(one: AST, other: AST) -> bool:
    """Whether they differ at most in the names of their variables."""
    return bool(_Numbering()(one) == _Numbering()(other))
