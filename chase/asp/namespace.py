"""Renames predicates and constants, so that several programs can share one clingo run."""

from collections.abc import Collection
from functools import lru_cache

from clingo import Function, ast

from chase.asp import syntax
from chase.asp.parsing import rewrite_statements
from chase.asp.source import Source

SHARED = "__"  # a predicate that starts so belongs to every namespace
_DROPPED = (ast.ASTType.ShowTerm, ast.ASTType.ShowSignature)


@lru_cache(maxsize=128)
def in_namespace(source: Source, prefix: str, constants: frozenset[str], violation: str = "") -> Source:
    """Return the source with a prefix on its predicates and on the given constants, and without #show.

    Each statement keeps its line. With ``violation``, a violated constraint derives that atom instead. If
    there is neither a prefix nor a ``violation``, the source is returned unchanged.
    """
    if not prefix and not violation:
        return source
    renamer = _Renamer(prefix, constants, violation)
    return rewrite_statements(
        source, lambda statement: None if statement.ast_type in _DROPPED else renamer(statement)
    )


class _Renamer(ast.Transformer):
    def __init__(self, prefix: str, constants: Collection[str], violation: str) -> None:
        self._prefix = prefix
        self._constants = constants
        self._violation = violation

    def visit_Rule(self, rule: ast.AST) -> ast.AST:
        """Return the rule with the prefix added to its predicates and to the listed constants.

        If a violation atom is set, a constraint becomes a rule that derives it.
        """
        rule = rule.update(**self.visit_children(rule))
        head = rule.head
        is_constraint = head.ast_type == ast.ASTType.Literal and not syntax.is_positive_atom(head)
        if not self._violation or not is_constraint:
            return rule
        denial = head.update(
            sign=ast.Sign.DoubleNegation if head.sign == ast.Sign.Negation else ast.Sign.Negation
        )
        atom = ast.SymbolicAtom(ast.Function(head.location, self._violation, [], False))
        return rule.update(head=ast.Literal(head.location, ast.Sign.NoSign, atom), body=[*rule.body, denial])

    def visit_SymbolicAtom(self, atom: ast.AST) -> ast.AST:
        return atom.update(symbol=self._predicate(atom.symbol))

    def visit_Defined(self, signature: ast.AST) -> ast.AST:
        return signature.update(name=self._prefixed(signature.name))

    def visit_Definition(self, definition: ast.AST) -> ast.AST:
        return definition.update(name=self._prefix + definition.name, value=self(definition.value))

    def visit_SymbolicTerm(self, term: ast.AST) -> ast.AST:
        name = syntax.name_of(term)
        return term.update(symbol=Function(self._prefix + name)) if name and name in self._constants else term

    def _predicate(self, term: ast.AST) -> ast.AST:
        """Return the atom with the namespace's prefix added to the name of its predicate."""
        if term.ast_type == ast.ASTType.Pool:
            return term.update(arguments=list(map(self._predicate, term.arguments)))
        if term.ast_type == ast.ASTType.UnaryOperation:
            return term.update(argument=self._predicate(term.argument))
        return term.update(name=self._prefixed(term.name), arguments=list(map(self, term.arguments)))

    def _prefixed(self, name: str) -> str:
        return name if name.startswith(SHARED) else self._prefix + name
