"""Which predicates each rule of a file derives and reads, from clingo's own parser."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from clingo import ast

from chase.asp.messages import reword
from chase.asp.source import Source
from chase.errors import ChaseError
from chase.terms import Signature


class Use(NamedTuple):
    """One occurrence of a predicate."""

    signature: Signature
    where: str
    arguments: tuple[str, ...]  # as clingo prints them


@dataclass
class Rule:
    where: str
    head: str
    body: str
    kind: Literal["plain", "constraint", "choice"]
    derives: list[Use] = field(default_factory=list)
    reads: list[Use] = field(default_factory=list)
    comparisons: list[str] = field(default_factory=list)

    @property
    def file(self) -> str:
        return self.where.rpartition(":")[0]


class Definition(NamedTuple):
    """A #const statement."""

    name: str
    value: str
    where: str
    is_default: bool  # or else marked [override]


@dataclass
class Outline:
    rules: list[Rule] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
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
        for statement in parse(source, error, containing):
            where = source.where(statement.location.begin.line)
            if statement.ast_type == ast.ASTType.Rule:
                result.rules.append(_rule(statement, source, where))
            elif statement.ast_type == ast.ASTType.Definition:
                result.definitions.append(
                    Definition(statement.name, str(statement.value), where, statement.is_default)
                )
                result.directives.append(str(statement))
            elif statement.ast_type == ast.ASTType.Defined:
                result.declared.add(Signature(statement.name, statement.arity))
                result.directives.append(str(statement))
    return result


def parse(source: Source, error: type[ChaseError], containing: str = "") -> list[ast.AST]:
    statements: list[ast.AST] = []
    messages: list[str] = []

    def keep(statement: ast.AST) -> None:
        if not containing or containing in str(statement):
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
        for atom, is_derived in _atoms(part, derives):
            if atom.ast_type == ast.ASTType.Comparison:
                rule.comparisons.append(str(atom))
            else:
                (rule.derives if is_derived else rule.reads).extend(_uses(atom.symbol, source))
    return rule


def _atoms(node: ast.AST, derives: bool) -> Iterator[tuple[ast.AST, bool]]:
    kind = node.ast_type
    if kind in (ast.ASTType.SymbolicAtom, ast.ASTType.Comparison):
        yield node, derives
    elif kind not in (ast.ASTType.Guard, ast.ASTType.Function):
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
        arguments = tuple(map(str, term.arguments))
        yield Use(
            Signature(sign + term.name, len(arguments)), source.where(term.location.begin.line), arguments
        )


def parts(source: Source) -> dict[str, Source]:
    """The text under each #program statement, which must have a line to itself."""
    marks = [s for s in parse(source, ChaseError) if s.ast_type == ast.ASTType.Program]
    lines = source.text.split("\n")
    cuts = pairwise([*(mark.location.end.line for mark in marks), len(lines) + 1])
    return {
        mark.name: Source(source.name, "\n".join(lines[begin : end - 1]), begin + 1)
        for mark, (begin, end) in zip(marks, cuts, strict=True)
    }
