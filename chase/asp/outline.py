"""Which predicates each rule of a file derives and reads, from clingo's own parser."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import clingo
from clingo import ast

from chase.asp.messages import reword
from chase.asp.source import Source
from chase.errors import ChaseError
from chase.terms import Signature


@dataclass(frozen=True)
class Use:
    """One occurrence of a predicate."""

    signature: Signature
    where: str
    first_constant: str | None  # the first argument, if that is a plain name or number


@dataclass
class Rule:
    where: str
    head: str
    body: str
    kind: Literal["plain", "constraint", "choice"]
    derives: list[Use] = field(default_factory=list)
    reads: list[Use] = field(default_factory=list)


@dataclass
class Outline:
    rules: list[Rule] = field(default_factory=list)
    constants: dict[str, str] = field(default_factory=dict)  # each #const, and where it stands
    declared: set[Signature] = field(default_factory=set)  # by #defined
    directives: list[str] = field(default_factory=list)  # both kinds, as text

    def derived(self) -> dict[Signature, Use]:
        """The first use of each predicate in a head."""
        return {use.signature: use for rule in reversed(self.rules) for use in rule.derives}

    def read(self) -> set[Signature]:
        return {use.signature for rule in self.rules for use in rule.reads}

    def feeding(self, goals: set[Signature]) -> set[Signature]:
        """The goals, and every predicate that they or a constraint depend on."""
        found = set(goals)
        while more := {
            use.signature
            for rule in self.rules
            if rule.kind == "constraint" or any(use.signature in found for use in rule.derives)
            for use in rule.reads
        }.difference(found):
            found |= more
        return found


def outline(sources: list[Source], error: type[ChaseError], containing: str = "") -> Outline:
    """Walking the tree is slow, so ``containing`` can narrow it to the statements with that text."""
    result = Outline()
    for source in sources:
        for statement in _parse(source, error, containing):
            where = source.where(statement.location.begin.line)
            if statement.ast_type == ast.ASTType.Rule:
                result.rules.append(_rule(statement, source, where))
            elif statement.ast_type == ast.ASTType.Definition:
                result.constants[statement.name] = where
                result.directives.append(str(statement))
            elif statement.ast_type == ast.ASTType.Defined:
                result.declared.add(Signature(statement.name, statement.arity))
                result.directives.append(str(statement))
    return result


def _parse(source: Source, error: type[ChaseError], containing: str) -> list[ast.AST]:
    statements: list[ast.AST] = []
    messages: list[str] = []

    def keep(statement: ast.AST) -> None:
        if containing in str(statement):
            statements.append(statement)

    try:
        ast.parse_string(source.text, keep, logger=lambda _, message: messages.append(message))
    except RuntimeError as failure:
        raise error(reword([*messages, str(failure)][0], lambda line: (source, line))) from None
    return statements


def _rule(statement: ast.AST, source: Source, where: str) -> Rule:
    head = statement.head
    is_literal = head.ast_type == ast.ASTType.Literal
    is_atom = is_literal and head.sign == ast.Sign.NoSign and head.atom.ast_type == ast.ASTType.SymbolicAtom
    body = "; ".join(map(str, statement.body)) or "#true"
    rule = Rule(where, str(head), body, "plain" if is_atom else "constraint" if is_literal else "choice")
    for part, derives in [
        (head, rule.kind != "constraint"),
        *((literal, False) for literal in statement.body),
    ]:
        for term, is_derived in _atoms(part, derives):
            (rule.derives if is_derived else rule.reads).extend(_uses(term, source))
    return rule


def _atoms(node: ast.AST, derives: bool) -> Iterator[tuple[ast.AST, bool]]:
    kind = node.ast_type
    if kind == ast.ASTType.SymbolicAtom:
        yield node.symbol, derives
    elif kind not in (ast.ASTType.Comparison, ast.ASTType.Guard, ast.ASTType.Function):
        for key in node.child_keys:
            child = getattr(node, key)
            # The condition of a choice is read, though it stands in the head.
            is_condition = key == "condition" and kind == ast.ASTType.ConditionalLiteral
            for item in [child] if isinstance(child, ast.AST) else child or ():
                yield from _atoms(item, derives and not is_condition)


def _uses(term: ast.AST, source: Source, sign: str = "") -> Iterator[Use]:
    if term.ast_type == ast.ASTType.Pool:
        for alternative in term.arguments:
            yield from _uses(alternative, source, sign)
    elif term.ast_type == ast.ASTType.UnaryOperation:
        yield from _uses(term.argument, source, "-")
    else:
        arguments = term.arguments
        first = arguments[0] if arguments else None
        symbol: clingo.Symbol | None = (
            first.symbol if first is not None and first.ast_type == ast.ASTType.SymbolicTerm else None
        )
        signature = Signature(sign + term.name, len(arguments))
        yield Use(signature, source.where(term.location.begin.line), None if symbol is None else str(symbol))
