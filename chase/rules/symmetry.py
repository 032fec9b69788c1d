"""Decides whether rules treat all vertices alike, so that renaming them cannot change a graph's verdict.

Terms that can meet, in one variable, argument or comparison, are given one sort. A renaming changes
nothing if no sort that holds a vertex is ordered or computed with. A number among the vertices only fixes
that vertex. Only the constructs that are named here are trusted. Any other raises a doubt, which makes a
search slower but never wrong.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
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

# These only hold literals together, whatever those speak of.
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
    named_vertices: frozenset[int]  # the vertices that the rules name, which a renaming must keep
    asymmetry: str | None  # why the others may not be alike either
    fix_hint: str = ""  # how to remove the doubt, as the end of a sentence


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
        sorts.add(rule)
    sorts.merge_memory_sorts()

    vertices = sorts.vertices.root()
    unknown_constructs = [(doubt, "") for doubt in sorts.unknown_constructs]  # each with a hint
    for sort in (sort.root() for sort in sorts.marked_sorts if vertices in sort.nested_sorts()):
        if where := sort.marks.get("ordered"):
            hint = "; if that only keeps two variables apart, write != instead, which is far quicker"
            unknown_constructs.append((f"{where} compares vertices by size", hint))
        if where := sort.marks.get("computed"):
            unknown_constructs.append((f"{where} does arithmetic on vertices", ""))
    if has_teams:  # A team is a list that is sorted by vertex.
        locations = list(_cop_number_locations(program.rules))
        if "pair" in vertices.marks:
            locations.append(vertices.marks["pair"])
        unknown_constructs += [(f"{where} looks at the order of a team's cops", "") for where in locations]
    if not unknown_constructs:
        return Symmetry(frozenset(vertices.numbers), asymmetry=None)
    return Symmetry(frozenset(vertices.numbers), *min(unknown_constructs))


def _cop_number_locations(rules: list[Rule]) -> Iterator[Location]:
    """Yield each use of piece/3 in which the piece's number matters."""
    for rule in rules:
        counts = syntax.variable_counts(rule.statement)
        for occurrence in rule.occurrences:
            if occurrence.signature == PIECE and not syntax.is_ignored(occurrence.arguments[1], counts):
                yield occurrence.where


class _MemoryOccurrence(NamedTuple):
    """One use of a memory's hook."""

    name: Sort
    values: Sort
    matches_any_memory: bool  # a variable in a body stands for every memory


class _SortInference:
    """Gives each term of the rules a sort, and marks the sorts that are ordered or computed with."""

    def __init__(self, constants: Mapping[str, AST], hooks: Mapping[Signature, Hook]) -> None:
        self._constants = dict(constants)
        self._hooks = hooks
        self.vertices = Sort()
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

    def add(self, rule: Rule) -> None:
        self._rule = rule
        for statement in rule.statement.unpool():
            self._variable_sorts.clear()
            self._visit(statement)

    def merge_memory_sorts(self) -> None:
        """Merge the sorts of the values in all uses that could name the same memory.

        One memory may count and another hold vertices, so uses of different memories stay apart.
        """

        def shapes(memory: _MemoryOccurrence) -> set[Shape]:
            name = memory.name.root()
            is_open = (
                memory.matches_any_memory
                or name.numbers
                or name.marks.get("computed")
                or name is self.vertices.root()
            )
            return set() if is_open else set(name.parts)

        def may_be_one(one: _MemoryOccurrence, other: _MemoryOccurrence) -> bool:
            return not shapes(one) or not shapes(other) or bool(shapes(one) & shapes(other))

        def are_apart(one: _MemoryOccurrence, other: _MemoryOccurrence) -> bool:
            return one.name.root() is not other.name.root() or one.values.root() is not other.values.root()

        occurrences = self._memory_occurrences
        while pairs := [
            (a, b) for a in occurrences for b in occurrences if are_apart(a, b) and may_be_one(a, b)
        ]:
            for one, other in pairs:
                one.name.merge(other.name)
                one.values.merge(other.values)

    def _visit(self, node: AST) -> None:
        """Merge and mark the sorts of the terms in a rule, or in a part of one."""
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
        """Merge and mark the sorts of an aggregate's tuples and bounds."""
        tuples = defaultdict[tuple[int, int], Sort](Sort)
        function = ast.AggregateFunction.Count if node.ast_type == ASTType.Aggregate else node.function
        is_extreme = function in (ast.AggregateFunction.Min, ast.AggregateFunction.Max)
        numbers = [self._infer_sort(guard.term) for guard in (node.left_guard, node.right_guard) if guard]
        # Equal tuples count once, so those of all elements can meet.
        for terms in (element.terms for element in node.elements if node.ast_type != ASTType.Aggregate):
            for index, term in enumerate(terms):
                tuples[len(terms), index].merge(self._infer_sort(term))
            if terms and function != ast.AggregateFunction.Count:
                numbers.append(tuples[len(terms), 0])
        for sort in numbers:
            if is_extreme:  # Its value is one of its terms, which need not be numbers.
                sort.merge(numbers[0])
            self._mark_sort(sort, "ordered" if is_extreme else "computed")

    def _visit_atom(self, atom: AST) -> None:
        """Merge the sort of each argument with that of the same argument in other atoms."""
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
        """Return what each argument of a predicate stands for."""
        if signature in self._hooks:
            return self._hooks[signature].arguments
        return ["position"] if signature in VALUES else ["other"] * signature.arity

    def _infer_sort(self, term: AST) -> Sort:
        """Return the sort of a term, and mark the sorts that it does arithmetic on."""
        kind = term.ast_type
        if kind == ASTType.Variable:
            return Sort() if term.name == "_" else self._variable_sorts[term.name]
        if (name := syntax.name_of(term)) and name in self._constants:
            value = self._constants.pop(name)  # This ends a cycle, which clingo refuses only later.
            sort = self._infer_sort(value)
            self._constants[name] = value
            return sort
        if kind == ASTType.SymbolicTerm:
            is_number = term.symbol.type == SymbolType.Number
            return Sort({term.symbol.number}) if is_number else Sort(parts={(str(term), 0): []})
        if kind in _ARITHMETIC and (numbers := self._evaluate_numbers(term)) is not None:
            return Sort(set(numbers))
        parts = [self._infer_sort(child) for _, child in syntax.children(term)]
        if kind == ASTType.Function and not term.external:
            sort = Sort(parts={(term.name, len(parts)): parts})
            return self._mark_sort(sort, "pair") if (term.name, len(parts)) == ("", 2) else sort
        if kind not in _ARITHMETIC:
            self._record_unknown_construct(term)
        for part in parts:
            self._mark_sort(part, "computed")
        # -f(X) is no number: it keeps its arguments.
        keeps_parts = kind == ASTType.UnaryOperation and term.operator_type == ast.UnaryOperator.Minus
        return parts[0] if keeps_parts else self._mark_sort(Sort(), "computed")

    def _evaluate_numbers(self, term: AST) -> list[int] | None:
        """Return the possible vertices that a term such as n-1 or 0..k stands for, or None if it is not
        known.
        """
        ends = [term.left, term.right] if term.ast_type == ASTType.Interval else [term, term]
        texts = [str(end) for end in ends]
        for _ in self._constants:  # One constant may be defined by another.
            texts = [
                re.sub(r"[\w']+", lambda m: f"({self._constants.get(m[0], m[0])})", text) for text in texts
            ]
        if not all(re.fullmatch(r"[\d\s()+*|-]+", text) for text in texts):
            return None
        try:
            low, high = (clingo.parse_term(text) for text in texts)
        except RuntimeError:
            return None
        if not low.type == high.type == SymbolType.Number:
            return None
        return [vertex for vertex in _POSSIBLE_VERTICES if low.number <= vertex <= high.number]

    def _mark_sort(self, sort: Sort, mark: Mark) -> Sort:
        """Record what the present rule does with the terms of a sort, and return the sort."""
        sort.root().marks.setdefault(mark, self._rule.where)
        self.marked_sorts.append(sort)
        return sort

    def _record_unknown_construct(self, node: AST) -> None:
        """Record a construct that this analysis does not understand."""
        self.unknown_constructs.append(
            f"{self._rule.where} has `{node}`, which is not known to treat all vertices alike"
        )
