"""Decide whether rules treat all vertices alike, so that renaming them cannot change a graph's verdict.

Terms that can meet, in one variable, argument or comparison, are given one sort, as in type inference.
A renaming changes nothing if no sort that holds a vertex is ordered or computed with. A number among the
vertices only fixes that vertex. Only the constructs that are named here are trusted. Any other counts as a
possible asymmetry, which makes a search slower but never wrong.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import clingo
from clingo import SymbolType, ast
from clingo.ast import AST, ASTType

from chase.asp import syntax
from chase.asp.constants import override_statements
from chase.asp.parsing import Rule, parse_program
from chase.asp.source import Source
from chase.errors import Location, RulesError
from chase.rules.sorts import Mark, Shape, Sort
from chase.rules.vocabulary import PIECE, VALUES, ArgumentRole, Hook
from chase.terms import Signature

# These only hold literals together, whatever their terms are.
_CONNECTIVES = {
    ASTType.Rule,
    ASTType.Literal,
    ASTType.BooleanConstant,
    ASTType.ConditionalLiteral,
    ASTType.Disjunction,
    ASTType.BodyAggregateElement,
    ASTType.HeadAggregateElement,
}
_AGGREGATES = {ASTType.Aggregate, ASTType.BodyAggregate, ASTType.HeadAggregate}
_ARITHMETIC = {ASTType.UnaryOperation, ASTType.BinaryOperation, ASTType.Interval}
_POSSIBLE_VERTICES = range(100)  # more than any search has


class Symmetry(NamedTuple):
    """Which vertices of a graph may be renamed without changing what the rules say of it."""

    named_vertices: frozenset[int]  # the vertices that the rules name, which a renaming must keep
    asymmetry: str | None  # why the others may not be interchangeable either, or None if they are
    fix_hint: str = ""  # how to remove the asymmetry, as the end of a sentence


def analyse_symmetry(
    sources: Sequence[Source],
    settings: Mapping[str, str],
    hooks: Mapping[Signature, Hook],
    has_teams: bool = False,
) -> Symmetry:
    """Return the vertices that the rules name, and any reason why the rest may not be interchangeable.

    Run this in a worker.
    """
    program = parse_program([*sources, override_statements(settings)], RulesError)
    sorts = _SortInference({name: each.term for name, each in program.constants().items()}, hooks)
    for rule in program.rules:
        sorts.add_rule(rule)
    sorts.merge_memory_sorts()

    named_vertices = frozenset(sorts.vertices.root().numbers)
    asymmetries = list(_find_asymmetries(sorts, program.rules, has_teams))
    if not asymmetries:
        return Symmetry(named_vertices, asymmetry=None)
    asymmetry, fix_hint = min(asymmetries)
    return Symmetry(named_vertices, asymmetry, fix_hint)


def _find_asymmetries(
    sorts: "_SortInference", rules: list[Rule], has_teams: bool
) -> Iterator[tuple[str, str]]:
    """Yield a message and a hint for each rule that may give another result if vertices are renamed."""
    for message in sorts.unknown_constructs:
        yield message, ""
    vertices = sorts.vertices.root()
    for sort in sorts.marked_sorts:
        if vertices not in sort.nested_sorts():
            continue
        marks = sort.root().marks
        if "ordered" in marks:
            hint = "; if that only keeps two variables apart, write != instead, which is far quicker"
            yield f"{marks['ordered']} compares vertices by size", hint
        if "computed" in marks:
            yield f"{marks['computed']} does arithmetic on vertices", ""
    if has_teams:  # A team is a list that is sorted by vertex.
        locations = list(_cop_number_locations(rules))
        if "pair" in vertices.marks:
            locations.append(vertices.marks["pair"])
        for where in locations:
            yield f"{where} looks at the order of a team's cops", ""


def _cop_number_locations(rules: list[Rule]) -> Iterator[Location]:
    """Yield the file and line wherever a rule uses a cop's index in its team, by reading piece/3."""
    for rule in rules:
        counts = syntax.variable_counts(rule.statement)
        for occurrence in rule.occurrences:
            if occurrence.signature == PIECE and not syntax.is_ignored(occurrence.arguments[1], counts):
                yield occurrence.where


class _MemoryOccurrence(NamedTuple):
    """One atom that names a memory, which is a value that the game carries from move to move."""

    name: Sort  # of the term that names the memory
    values: Sort  # of the values that the atom gives it
    matches_any_memory: bool  # A variable in a body stands for every memory.


class _SortInference:
    """Gives each term of the rules a sort, and marks the sorts that are ordered or computed with."""

    def __init__(self, constants: Mapping[str, AST], hooks: Mapping[Signature, Hook]) -> None:
        self._constants = dict(constants)
        self._hooks = hooks
        self.vertices = Sort()  # the sort of the graph's vertices
        self.marked_sorts: list[Sort] = []
        self.unknown_constructs: list[str] = []  # constructs that are not known to be symmetric
        positions = Sort(parts={("at", 3): [self.vertices, self.vertices, Sort()]})
        self._sorts_by_role: dict[ArgumentRole, Sort] = {
            "place": self.vertices,
            "position": positions,
            "fact": Sort(),
        }
        self._argument_sorts = defaultdict[tuple[Signature, int], Sort](Sort)
        self._variable_sorts = defaultdict[str, Sort](Sort)
        self._memory_occurrences: list[_MemoryOccurrence] = []

    def add_rule(self, rule: Rule) -> None:
        """Infer the sorts (types) of the terms in one rule, and merge them with those of earlier rules."""
        self._rule = rule
        for statement in rule.statement.unpool():
            self._variable_sorts.clear()
            self._visit(statement)

    def merge_memory_sorts(self) -> None:
        """Unify the inferred types at all mentions of what may be the same game state variable (memory).

        One memory may count and another hold vertices, so atoms about different memories stay apart.
        """
        while pairs := self._unmerged_memory_pairs():
            for one, other in pairs:
                one.name.merge(other.name)
                one.values.merge(other.values)

    def _unmerged_memory_pairs(self) -> list[tuple[_MemoryOccurrence, _MemoryOccurrence]]:
        """Return the pairs of mentions that may be of one game state variable but still differ in type."""
        pairs = []
        for one, other in product(self._memory_occurrences, repeat=2):
            if one.name.root() is other.name.root() and one.values.root() is other.values.root():
                continue
            shapes, other_shapes = self._name_shapes(one), self._name_shapes(other)
            if not shapes or not other_shapes or shapes & other_shapes:
                pairs.append((one, other))
        return pairs

    def _name_shapes(self, memory: _MemoryOccurrence) -> set[Shape]:
        """Return the forms, such as burnt/2, that a game state variable's name can take.

        An empty set means that it can take any form.
        """
        name = memory.name.root()
        could_be_number = name.numbers or "computed" in name.marks or name is self.vertices.root()
        if memory.matches_any_memory or could_be_number:
            return set()
        return set(name.parts)

    def _visit(self, node: AST) -> None:
        """Infer the sorts (types) of the terms in a syntax node: a rule, or any part of one."""
        kind = node.ast_type
        if kind == ASTType.SymbolicAtom:
            self._visit_atom(node.symbol)
        elif kind == ASTType.Comparison:
            sort = self._infer_sort(node.term)
            for guard in node.guards:
                sort.merge(self._infer_sort(guard.term))
                if syntax.is_inequality(guard):
                    self._mark_sort(sort, "ordered")
        elif kind in _CONNECTIVES | _AGGREGATES:
            if kind in _AGGREGATES:
                self._visit_aggregate(node)
            for key, child in syntax.children(node):
                if key not in ("terms", "left_guard", "right_guard"):
                    self._visit(child)
        else:
            self._record_unknown_construct(node)

    def _visit_aggregate(self, node: AST) -> None:
        """Infer the sorts (types) of an aggregate's tuples and bounds, and note which are used as numbers."""
        tuples = defaultdict[tuple[int, int], Sort](Sort)
        function = ast.AggregateFunction.Count if node.ast_type == ASTType.Aggregate else node.function
        is_extreme = function in (ast.AggregateFunction.Min, ast.AggregateFunction.Max)
        numbers = [self._infer_sort(guard.term) for guard in (node.left_guard, node.right_guard) if guard]
        # clingo compares the tuples of different elements, so terms at the same index share a sort.
        has_tuples = node.ast_type != ASTType.Aggregate  # The form { a; b } has literals instead.
        element_terms = [element.terms for element in node.elements] if has_tuples else []
        for terms in element_terms:
            for index, term in enumerate(terms):
                tuples[len(terms), index].merge(self._infer_sort(term))
            if terms and function != ast.AggregateFunction.Count:
                numbers.append(tuples[len(terms), 0])
        for sort in numbers:
            if is_extreme:  # Its value is one of its terms, which need not be numbers.
                sort.merge(numbers[0])
            self._mark_sort(sort, "ordered" if is_extreme else "computed")

    def _visit_atom(self, atom: AST) -> None:
        """Unify the sort (type) of each of an atom's arguments with that of the same argument elsewhere."""
        # -p(X) brings the constraint :- p(X), -p(X), so the two have the same sorts.
        while atom.ast_type == ASTType.UnaryOperation:
            atom = atom.argument
        if atom.ast_type != ASTType.Function:
            self._record_unknown_construct(atom)
            return
        signature = Signature(atom.name, len(atom.arguments))
        terms = [self._infer_sort(argument) for argument in atom.arguments]
        values = Sort()  # of the memory that this atom names, if it does
        for index, (role, term) in enumerate(zip(self._argument_roles(signature), terms, strict=True)):
            if role == "memory":
                is_read = any(occurrence.signature == signature for occurrence in self._rule.reads)
                matches_any_memory = is_read and atom.arguments[index].ast_type == ASTType.Variable
                self._memory_occurrences.append(_MemoryOccurrence(term, values, matches_any_memory))
            elif role == "value":
                term.merge(values)
            elif role in self._sorts_by_role:
                term.merge(self._sorts_by_role[role])
            else:
                term.merge(self._argument_sorts[signature, index])

    def _argument_roles(self, signature: Signature) -> Sequence[ArgumentRole]:
        """Return what each argument of a predicate stands for, such as a place or a position."""
        if signature in self._hooks:
            return self._hooks[signature].arguments
        return ["position"] if signature in VALUES else ["other"] * signature.arity

    def _infer_sort(self, term: AST) -> Sort:
        """Return the inferred type (sort) of a term, and flag each type on which it does arithmetic."""
        kind = term.ast_type
        if kind == ASTType.Variable:
            return Sort() if term.name == "_" else self._variable_sorts[term.name]
        name = syntax.name_of(term)
        if name and name in self._constants:
            value = self._constants.pop(name)  # This ends a cycle, which clingo refuses only later.
            sort = self._infer_sort(value)
            self._constants[name] = value
            return sort
        if kind == ASTType.SymbolicTerm:
            if term.symbol.type == SymbolType.Number:
                return Sort(numbers={term.symbol.number})
            return Sort(parts={(str(term), 0): []})
        if kind in _ARITHMETIC:
            numbers = self._evaluate_numbers(term)
            if numbers is not None:
                return Sort(numbers=set(numbers))

        parts = [self._infer_sort(child) for _, child in syntax.children(term)]
        if kind == ASTType.Function and not term.external:
            sort = Sort(parts={(term.name, len(parts)): parts})
            if term.name == "" and len(parts) == 2:
                self._mark_sort(sort, "pair")
            return sort
        if kind not in _ARITHMETIC:
            self._record_unknown_construct(term)
        for part in parts:
            self._mark_sort(part, "computed")
        if kind == ASTType.UnaryOperation and term.operator_type == ast.UnaryOperator.Minus:
            return parts[0]  # -f(X) is no number: it keeps its arguments.
        result = Sort()
        self._mark_sort(result, "computed")
        return result

    def _evaluate_numbers(self, term: AST) -> list[int] | None:
        """Return the numbers that a constant term such as n-1 or 0..k stands for, or else None.

        Only numbers that could be vertices, from 0 to 99, are listed.
        """
        ends = [term.left, term.right] if term.ast_type == ASTType.Interval else [term, term]
        texts = [str(end) for end in ends]
        for _ in self._constants:  # One constant may be defined by another.
            texts = [self._substitute_constants(text) for text in texts]
        if not all(re.fullmatch(r"[\d\s()+*|-]+", text) for text in texts):
            return None
        try:
            low, high = (clingo.parse_term(text) for text in texts)
        except RuntimeError:
            return None
        if not low.type == high.type == SymbolType.Number:
            return None
        return [vertex for vertex in _POSSIBLE_VERTICES if low.number <= vertex <= high.number]

    def _substitute_constants(self, text: str) -> str:
        """Return a term's text with each constant replaced by its definition, in brackets."""
        return re.sub(r"[\w']+", lambda word: f"({self._constants.get(word[0], word[0])})", text)

    def _mark_sort(self, sort: Sort, mark: Mark) -> None:
        """Record that the current rule orders, computes with or pairs the terms of a sort (type)."""
        sort.root().marks.setdefault(mark, self._rule.where)
        self.marked_sorts.append(sort)

    def _record_unknown_construct(self, node: AST) -> None:
        """Record a piece of syntax that this analysis does not understand, as a possible asymmetry."""
        self.unknown_constructs.append(
            f"{self._rule.where} has `{node}`, which is not known to treat all vertices alike"
        )
