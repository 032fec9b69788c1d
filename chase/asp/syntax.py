"""Small helpers for clingo's syntax tree."""

from collections import Counter
from collections.abc import Iterator

from clingo import SymbolType, ast
from clingo.ast import AST, ASTType


def children(node: AST) -> Iterator[tuple[str, AST]]:
    """Yield each child of a node, with the name of the attribute that holds it."""
    for key in node.child_keys:
        child = getattr(node, key)
        for item in [child] if isinstance(child, AST) else child or ():
            yield key, item


def descendants(node: AST) -> Iterator[AST]:
    """Yield the node and every node below it."""
    yield node
    for _, child in children(node):
        yield from descendants(child)


def variables(node: AST) -> set[str]:
    """Return the names of the variables below a node."""
    return {part.name for part in descendants(node) if part.ast_type == ASTType.Variable}


def variable_counts(node: AST) -> Counter[str]:
    """Return how often each variable occurs below a node."""
    return Counter(part.name for part in descendants(node) if part.ast_type == ASTType.Variable)


def is_ignored(term: AST, counts: Counter[str]) -> bool:
    """Return whether the term is a variable that occurs nowhere else, by its rule's variable_counts."""
    return term.ast_type == ASTType.Variable and (term.name == "_" or counts[term.name] == 1)


def name_of(term: AST) -> str | None:
    """Return the text of a term that is a bare name, which a constant could replace, or else None."""
    if term.ast_type == ASTType.SymbolicTerm and term.symbol.type == SymbolType.Function:
        return str(term.symbol.name) or None
    return None


def names(node: AST) -> set[str]:
    """Return the bare names below a node."""
    return set(filter(None, map(name_of, descendants(node))))


def simple_term_text(term: AST) -> str | None:
    """Return the text of a term that is one name, string or number, or else None."""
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
    """Return whether a comparison has an =."""
    return any(guard.comparison == ast.ComparisonOperator.Equal for guard in comparison.guards)


def is_inequality(guard: AST) -> bool:
    """Return whether a guard's operator is one of <, <=, > and >=."""
    return guard.comparison not in (ast.ComparisonOperator.Equal, ast.ComparisonOperator.NotEqual)


class _VariableNumbering(ast.Transformer):
    """Renames the variables V0, V1 and so on, in order of appearance."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def visit_Variable(self, variable: AST) -> AST:
        return variable.update(name=f"V{self._numbers.setdefault(variable.name, len(self._numbers))}")


def equal_up_to_variable_names(one: AST, other: AST) -> bool:
    """Return whether two statements differ at most in the names of their variables."""
    return bool(_VariableNumbering()(one) == _VariableNumbering()(other))
