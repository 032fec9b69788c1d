"""Parses ASP with clingo's own parser, and lists the predicates that each rule derives and reads."""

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

MAX_TERM_DEPTH = 150  # in a rule


class Occurrence(NamedTuple):
    """One occurrence of a predicate."""

    signature: Signature
    where: Location
    arguments: Sequence[ast.AST]
    is_premise: bool = False  # whether it is a positive literal of the body, or of a choice's condition

    def __str__(self) -> str:
        """Return the atom as clingo prints it."""
        listed = ",".join(map(str, self.arguments))
        return f"{self.signature.name}({listed})" if listed else self.signature.name


@dataclass
class Rule:
    """A parsed rule. A disjunction counts as a choice."""

    where: Location
    statement: ast.AST
    kind: Literal["plain", "constraint", "choice"]
    derives: list[Occurrence] = field(default_factory=list)
    reads: list[Occurrence] = field(default_factory=list)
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
        """Whether this is a choice with bounds, which also acts as a constraint."""
        return self.kind == "choice" and any(
            key.endswith("guard") for key, _ in syntax.children(self.statement.head)
        )

    @property
    def is_disjunction(self) -> bool:
        return bool(self.statement.head.ast_type == ast.ASTType.Disjunction)

    @property
    def occurrences(self) -> list[Occurrence]:
        return [*self.derives, *self.reads]


class ConstantDefinition(NamedTuple):
    """A #const statement."""

    name: str
    value: str
    where: Location
    is_default: bool  # or else marked [override]
    term: ast.AST


@dataclass
class ParsedProgram:
    """The parsed rules and directives of some files."""

    rules: list[Rule] = field(default_factory=list)
    definitions: list[ConstantDefinition] = field(default_factory=list)
    declared: set[Signature] = field(default_factory=set)  # by #defined
    directives: list[str] = field(default_factory=list)  # both kinds, as text

    def derived_predicates(self) -> dict[Signature, Occurrence]:
        """Return the first occurrence of each predicate in a head."""
        return {
            occurrence.signature: occurrence for rule in reversed(self.rules) for occurrence in rule.derives
        }

    def occurrences(self) -> Iterator[Occurrence]:
        return (occurrence for rule in self.rules for occurrence in rule.occurrences)

    def read_predicates(self) -> set[Signature]:
        """Return the predicates that some rule reads."""
        return {occurrence.signature for rule in self.rules for occurrence in rule.reads}

    def names(self) -> set[str]:
        """Return the bare names in the rules, which a constant could replace."""
        nodes = [*(rule.statement for rule in self.rules), *(d.term for d in self.definitions)]
        return set().union(*map(syntax.names, nodes))

    def constants(self) -> dict[str, ConstantDefinition]:
        """Return the definition that holds for each constant. One marked [override] beats a default."""
        defaults_first = sorted(self.definitions, key=lambda definition: not definition.is_default)
        return {definition.name: definition for definition in defaults_first}

    def dependencies_of(self, goals: set[Signature], through_constraints: bool = True) -> set[Signature]:
        """Return the ``goals`` predicates and every predicate that they depend on, directly or indirectly.

        With ``through_constraints``, the predicates that any constraint depends on are included too.
        """
        reached = set(goals)
        size = -1
        while size < len(reached):
            size = len(reached)
            for rule in self.rules:
                is_goal = through_constraints and rule.kind == "constraint"
                if is_goal or any(occurrence.signature in reached for occurrence in rule.derives):
                    reached.update(occurrence.signature for occurrence in rule.reads)
        return reached

    def dependents_of(self, sources: set[Signature]) -> set[Signature]:
        """Return the given predicates and every predicate that depends on one of them."""
        reached = set(sources)
        size = -1
        while size < len(reached):
            size = len(reached)
            for rule in self.rules:
                if any(occurrence.signature in reached for occurrence in rule.reads):
                    reached.update(occurrence.signature for occurrence in rule.derives)
        return reached


def parse_program(sources: Iterable[Source], error: type[ChaseError], containing: str = "") -> ParsedProgram:
    """Parse the sources into their rules and directives, raising ``error`` for bad syntax.

    Walking the tree is slow, so ``containing`` can narrow the result to the statements with that pattern.
    """
    result = ParsedProgram()
    for source in sources:
        for statement in parse_statements(source, error, containing):
            where = source.where(statement.location.begin.line)
            _validate_depth(statement, where, error)
            if statement.ast_type == ast.ASTType.Rule:
                result.rules.append(_rule(statement, source, where))
            elif statement.ast_type == ast.ASTType.Definition:
                definition = ConstantDefinition(
                    name=statement.name,
                    value=str(statement.value),
                    where=where,
                    is_default=statement.is_default,
                    term=statement.value,
                )
                result.definitions.append(definition)
                result.directives.append(str(statement))
            elif statement.ast_type == ast.ASTType.Defined:
                result.declared.add(Signature(statement.name, statement.arity))
                result.directives.append(str(statement))
    return result


def _validate_depth(statement: ast.AST, where: Location, error: type[ChaseError]) -> None:
    """Refuse a statement that is too deep for the recursive walks of its tree. A long sum is deep too."""
    if len(str(statement)) <= MAX_TERM_DEPTH:
        return  # Text this short cannot nest that deeply.
    level = [statement]
    for _ in range(MAX_TERM_DEPTH):
        level = [child for node in level for _, child in syntax.children(node)]
    if level:
        raise error(
            f"{where}: a term here is nested past the limit of {MAX_TERM_DEPTH} levels; build it by a rule"
        )


def parse_statements(source: Source, error: type[ChaseError], containing: str = "") -> list[ast.AST]:
    """Parse ASP text into clingo's syntax trees, one for each statement.

    If the regular expression ``containing`` is given, only the statements that match it are returned.
    """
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


def rewrite_statements(source: Source, change: Callable[[ast.AST], ast.AST | str | None]) -> Source:
    """Return the source with ``change`` applied to each statement, which is dropped if that gives None.

    Each statement stays on the line where it began, so messages still name the right line.
    """
    lines = [""] * (source.text.count("\n") + 1)
    for statement in parse_statements(source, ChaseError):
        changed = None if statement.ast_type == ast.ASTType.Program else change(statement)
        if changed is not None:
            lines[statement.location.begin.line - 1] += f"{changed} "
    return replace(source, text="\n".join(lines))


def _rule(statement: ast.AST, source: Source, where: Location) -> Rule:
    """Return a Rule that records the statement's kind, and its atoms, comparisons and aggregate bounds."""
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
        occurrences = rule.derives if role == "derived" else rule.reads
        occurrences.extend(_occurrences(node.symbol, source, is_premise=role == "premise"))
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


def _occurrences(term: ast.AST, source: Source, is_premise: bool, sign: str = "") -> Iterator[Occurrence]:
    """Yield a record of the atom's predicate, arguments and line; several if it has a pool, as p(1;2)."""
    if term.ast_type == ast.ASTType.Pool:
        for alternative in term.arguments:
            yield from _occurrences(alternative, source, is_premise, sign)
    elif term.ast_type == ast.ASTType.UnaryOperation:
        yield from _occurrences(term.argument, source, is_premise, "-")
    else:
        arguments = tuple(term.arguments)
        where = source.where(term.location.begin.line)
        yield Occurrence(Signature(sign + term.name, len(arguments)), where, arguments, is_premise)


def split_subprograms(source: Source) -> dict[str, Source]:
    """Split one of chase's own .lp files at its #program statements, and return each part by name.

    Each such statement must have a line to itself.
    """
    lines = source.text.split("\n")
    marks = {}
    for number, line in enumerate(lines, 1):
        if match := re.match(r"#program (\w+)", line):
            marks[number] = match[1]
    return {
        marks[begin]: Source(source.name, "\n".join(lines[begin : end - 1]), begin + 1)
        for begin, end in pairwise([*marks, len(lines) + 1])
    }
