"""Which predicates each rule of a file derives and reads, from clingo's own parser."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from clingo import ast

from chase.asp import syntax
from chase.asp.messages import reword
from chase.asp.source import Source
from chase.errors import ChaseError, Location
from chase.terms import Signature

DEEPEST_TERM = 150  # in a rule


class Use(NamedTuple):
    """One occurrence of a predicate."""

    signature: Signature
    where: Location
    arguments: Sequence[ast.AST]
    is_premise: bool = False  # whether it is a positive literal of the body, or of a choice's condition

    def __str__(self) -> str:
        """As clingo prints the atom."""
        listed = ",".join(map(str, self.arguments))
        return f"{self.signature.name}({listed})" if listed else self.signature.name


@dataclass
class Rule:
    where: Location
    statement: ast.AST
    kind: Literal["plain", "constraint", "choice"]
    derives: list[Use] = field(default_factory=list)
    reads: list[Use] = field(default_factory=list)
    comparisons: list[ast.AST] = field(default_factory=list)
    aggregate_bounds: list[ast.AST] = field(default_factory=list)

    @property
    def head(self) -> str:
        return str(self.statement.head)

    @property
    def body(self) -> str:
        return "; ".join(map(str, self.statement.body)) or "#true"

    @property
    def is_bounded(self) -> bool:
        """Whether it is a choice with bounds, which constrains too."""
        return self.kind == "choice" and any(
            key.endswith("guard") for key, _ in syntax.children(self.statement.head)
        )

    @property
    def uses(self) -> list[Use]:
        return [*self.derives, *self.reads]


class Definition(NamedTuple):
    """A #const statement."""

    name: str
    value: str
    where: Location
    is_default: bool  # or else marked [override]
    term: ast.AST


@dataclass
class Outline:
    rules: list[Rule] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    declared: set[Signature] = field(default_factory=set)  # by #defined
    directives: list[str] = field(default_factory=list)  # both kinds, as text

    def derived(self) -> dict[Signature, Use]:
        """The first use of each predicate in a head."""
        return {use.signature: use for rule in reversed(self.rules) for use in rule.derives}

    def uses(self) -> Iterator[Use]:
        return (use for rule in self.rules for use in rule.uses)

    def read(self) -> set[Signature]:
        return {use.signature for rule in self.rules for use in rule.reads}

    def names(self) -> set[str]:
        """The bare names that a constant could replace."""
        nodes = [*(rule.statement for rule in self.rules), *(d.term for d in self.definitions)]
        return set().union(*map(syntax.names, nodes))

    def feeding(self, goals: set[Signature], through_constraints: bool = True) -> set[Signature]:
        """The goals, and every predicate that they or a constraint depend on."""
        found = set(goals)
        while more := {
            use.signature
            for rule in self.rules
            if (rule.kind == "constraint" and through_constraints)
            or any(use.signature in found for use in rule.derives)
            for use in rule.reads
        }.difference(found):
            found |= more
        return found

    def fed_by(self, sources: set[Signature]) -> set[Signature]:
        """The sources, and every predicate that depends on one."""
        found = set(sources)
        while more := {
            use.signature
            for rule in self.rules
            if any(use.signature in found for use in rule.reads)
            for use in rule.derives
        }.difference(found):
            found |= more
        return found


def outline(sources: Iterable[Source], error: type[ChaseError], containing: str = "") -> Outline:
    """Walking the tree is slow, so ``containing`` can narrow it to the statements with that pattern."""
    result = Outline()
    for source in sources:
        for statement in parse(source, error, containing):
            where = source.where(statement.location.begin.line)
            _refuse_deep_terms(statement, where, error)
            if statement.ast_type == ast.ASTType.Rule:
                result.rules.append(_rule(statement, source, where))
            elif statement.ast_type == ast.ASTType.Definition:
                result.definitions.append(
                    Definition(
                        statement.name, str(statement.value), where, statement.is_default, statement.value
                    )
                )
                result.directives.append(str(statement))
            elif statement.ast_type == ast.ASTType.Defined:
                result.declared.add(Signature(statement.name, statement.arity))
                result.directives.append(str(statement))
    return result


def _refuse_deep_terms(statement: ast.AST, where: Location, error: type[ChaseError]) -> None:
    """Later walks of the tree are recursive. A sum or a list of many parts nests too."""
    level = [statement] if len(str(statement)) > DEEPEST_TERM else []
    for _ in range(DEEPEST_TERM):
        level = [child for node in level for _, child in syntax.children(node)]
    if level:
        raise error(
            f"{where}: a term here is nested past the limit of {DEEPEST_TERM} levels; build it by a rule"
        )


def parse(source: Source, error: type[ChaseError], containing: str = "") -> list[ast.AST]:
    statements: list[ast.AST] = []
    messages: list[str] = []

    def keep(statement: ast.AST) -> None:
        if not containing or re.search(containing, str(statement)):
            statements.append(statement)

    try:
        ast.parse_string(source.text, keep, logger=lambda _, message: messages.append(message))
    except RuntimeError as failure:
        raise error(reword([*messages, str(failure)][0], lambda line: (source, line))) from None
    return statements


def rewritten(source: Source, change: Callable[[ast.AST], ast.AST | str | None]) -> Source:
    """Each statement as changed, on the line where it began. None drops it."""
    lines = [""] * (source.text.count("\n") + 1)
    for statement in parse(source, ChaseError):
        if statement.ast_type != ast.ASTType.Program and (changed := change(statement)) is not None:
            lines[statement.location.begin.line - 1] += f"{changed} "
    return replace(source, text="\n".join(lines))


def _rule(statement: ast.AST, source: Source, where: Location) -> Rule:
    """Classify a rule, and list the atoms, comparisons and aggregate bounds in it."""
    head = statement.head
    if head.ast_type != ast.ASTType.Literal:
        rule = Rule(where, statement, "choice")
    elif syntax.is_positive_atom(head):
        rule = Rule(where, statement, "plain")
    else:
        rule = Rule(where, statement, "constraint")
    _collect(head, rule, source, "read" if rule.kind == "constraint" else "derived")
    for literal in statement.body:
        _collect(literal, rule, source, "premise" if syntax.is_positive_atom(literal) else "read")
    return rule


def _collect(node: ast.AST, rule: Rule, source: Source, role: Literal["derived", "premise", "read"]) -> None:
    """Add the atoms, comparisons and aggregate bounds below this node to the rule's lists."""
    kind = node.ast_type
    if kind == ast.ASTType.SymbolicAtom:
        uses = rule.derives if role == "derived" else rule.reads
        uses.extend(_uses(node.symbol, source, is_premise=role == "premise"))
    elif kind == ast.ASTType.Comparison:
        rule.comparisons.append(node)
    elif kind == ast.ASTType.Guard:
        rule.aggregate_bounds.append(node.term)
    elif kind != ast.ASTType.Function:
        for key, child in syntax.children(node):
            if role == "derived" and key == "condition" and kind == ast.ASTType.ConditionalLiteral:
                # The condition of a choice is read, although it stands in the head.
                _collect(child, rule, source, "premise" if syntax.is_positive_atom(child) else "read")
            else:
                _collect(child, rule, source, role)


def _uses(term: ast.AST, source: Source, is_premise: bool, sign: str = "") -> Iterator[Use]:
    """Yield the use that an atom makes of its predicate, or one for each alternative of a pool."""
    if term.ast_type == ast.ASTType.Pool:
        for alternative in term.arguments:
            yield from _uses(alternative, source, is_premise, sign)
    elif term.ast_type == ast.ASTType.UnaryOperation:
        yield from _uses(term.argument, source, is_premise, "-")
    else:
        arguments = tuple(term.arguments)
        where = source.where(term.location.begin.line)
        yield Use(Signature(sign + term.name, len(arguments)), where, arguments, is_premise)


def parts(source: Source) -> dict[str, Source]:
    """The text under each #program statement of a shipped file. Each has a line to itself."""
    lines = source.text.split("\n")
    marks = {n: mark[1] for n, line in enumerate(lines, 1) if (mark := re.match(r"#program (\w+)", line))}
    return {
        marks[begin]: Source(source.name, "\n".join(lines[begin : end - 1]), begin + 1)
        for begin, end in pairwise([*marks, len(lines) + 1])
    }
