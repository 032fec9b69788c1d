"""Whether rules treat all vertices alike, so that renaming a graph's vertices cannot change its verdict.

Terms that can meet, in one variable, argument or comparison, are given one sort. A renaming changes
nothing if the sort of the vertices is never computed with, and no sort that holds a vertex is ordered.
A number of that sort only pins its own vertex. Where this errs, it errs towards doubt.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from clingo import SymbolType, ast
from clingo.ast import AST, ASTType

from chase.asp import syntax
from chase.asp.constants import overrides
from chase.asp.outline import Rule, outline
from chase.asp.source import Source
from chase.errors import RulesError
from chase.rules.vocabulary import GAME_HOOKS, MEMORY_ARGUMENTS, PIECE, PLACE_ARGUMENTS, TEAM_ORDER, VALUES
from chase.terms import Signature


class Symmetry(NamedTuple):
    named: frozenset[int]  # the vertices that the rules speak of
    doubt: str | None  # why the others may not be alike either


@dataclass(eq=False)
class _Sort:
    numbers: set[int] = field(default_factory=set)
    marks: dict[str, str] = field(default_factory=dict)  # "computed", "ordered" or "pair", and where
    parts: dict[tuple[str, int], list["_Sort"]] = field(default_factory=dict)  # by function and arity
    merged_into: "_Sort | None" = None

    def root(self) -> "_Sort":
        sort = self
        while sort.merged_into:
            sort = sort.merged_into
        return sort

    def merge(self, other: "_Sort") -> None:
        one, other = self.root(), other.root()
        if one is not other:
            other.merged_into = one
            one.numbers |= other.numbers
            one.marks = other.marks | one.marks
            pairs = [
                pair
                for key, parts in other.parts.items()
                for pair in zip(one.parts.setdefault(key, parts), parts, strict=True)
            ]
            for ours, theirs in pairs:
                ours.merge(theirs)

    def within(self) -> set["_Sort"]:
        found, unseen = set[_Sort](), [self]
        while unseen:
            if (sort := unseen.pop().root()) not in found:
                found.add(sort)
                unseen += [part for parts in sort.parts.values() for part in parts]
        return found


def symmetry(sources: Sequence[Source], settings: Mapping[str, str], hooks: frozenset[Signature]) -> Symmetry:
    """Run this in a worker. ``hooks`` has all that the rules share with the loaded encodings."""
    parsed = outline([*sources, overrides(settings)], RulesError)
    constants = {d.name: d.term for d in sorted(parsed.definitions, key=lambda d: not d.is_default)}
    sorts = _Sorts(constants, hooks, parsed.rules)
    for rule in parsed.rules:
        sorts.add(rule)
    vertices = sorts.vertices.root()
    doubts = [
        f"{sort.marks['ordered']} compares vertices by size"
        for sort in sorts.ordered()
        if vertices in sort.within()
    ]
    if "computed" in vertices.marks:
        doubts.append(f"{vertices.marks['computed']} does arithmetic on vertices")
    if hooks >= TEAM_ORDER:  # A team is a list that is sorted by vertex.
        wheres = [*filter(None, [vertices.marks.get("pair")]), *_reading_team_order(parsed.rules)]
        doubts += [f"{where} looks at the order of a team's cops" for where in wheres]
    return Symmetry(frozenset(vertices.numbers), min(doubts, default=None))


def _reading_team_order(rules: list[Rule]) -> Iterator[str]:
    for rule in rules:
        uses = Counter(n.name for n in syntax.descendants(rule.statement) if n.ast_type == ASTType.Variable)
        for use in (*rule.reads, *rule.derives):
            if use.signature == PIECE:
                number = use.arguments[1]
                if number.ast_type != ASTType.Variable or (number.name != "_" and uses[number.name] > 1):
                    yield use.where
            elif use.signature in TEAM_ORDER:
                yield use.where


class _Sorts:
    def __init__(self, constants: Mapping[str, AST], hooks: frozenset[Signature], rules: list[Rule]) -> None:
        self._constants, self._hooks = dict(constants), hooks
        self.vertices = _Sort()
        self._positions = _Sort(parts={("at", 3): [self.vertices, self.vertices, _Sort()]})
        self._arguments = defaultdict[object, _Sort](_Sort)
        self._variables = defaultdict[str, _Sort](_Sort)
        self._ordered: list[_Sort] = []
        self._where = ""
        # One memory may count and another hold vertices, so each gets its own sort if its name is plain.
        names = [
            use.arguments[MEMORY_ARGUMENTS[use.signature][0]]
            for rule in rules
            for use in (*rule.derives, *rule.reads)
            if use.signature in hooks and use.signature in MEMORY_ARGUMENTS
        ]
        self._memories_are_named = None not in map(self._memory_name, names)

    def ordered(self) -> list[_Sort]:
        return [sort.root() for sort in self._ordered]

    def add(self, rule: Rule) -> None:
        self._where = rule.where
        for statement in rule.statement.unpool():
            self._variables.clear()
            self._visit(statement)

    def _visit(self, node: AST) -> None:
        kind = node.ast_type
        if kind == ASTType.SymbolicAtom:
            self._atom(node.symbol)
        elif kind == ASTType.Comparison:
            sort = self._term(node.term)
            for guard in node.guards:
                sort.merge(self._term(guard.term))
                if syntax.orders(guard):
                    self._mark(sort, "ordered")
        else:
            if kind in (ASTType.Aggregate, ASTType.BodyAggregate, ASTType.HeadAggregate):
                self._aggregate(node)
            for key, child in syntax.children(node):
                if key not in ("terms", "left_guard", "right_guard"):
                    self._visit(child)

    def _aggregate(self, node: AST) -> None:
        tuples = defaultdict[tuple[int, int], _Sort](_Sort)
        function = ast.AggregateFunction.Count if node.ast_type == ASTType.Aggregate else node.function
        is_extreme = function in (ast.AggregateFunction.Min, ast.AggregateFunction.Max)
        numbers = [self._term(guard.term) for guard in (node.left_guard, node.right_guard) if guard]
        # Equal tuples count once, so those of all elements can meet.
        for terms in (element.terms for element in node.elements if node.ast_type != ASTType.Aggregate):
            for index, term in enumerate(terms):
                tuples[len(terms), index].merge(self._term(term))
            if terms and function != ast.AggregateFunction.Count:
                numbers.append(tuples[len(terms), 0])
        for sort in numbers:
            if is_extreme:  # Its value is one of its terms, which need not be numbers.
                sort.merge(numbers[0])
            self._mark(sort, "ordered" if is_extreme else "computed")

    def _atom(self, atom: AST) -> None:
        sign = ""
        while atom.ast_type == ASTType.UnaryOperation:
            atom, sign = atom.argument, "" if sign else "-"
        signature = Signature(sign + atom.name, len(atom.arguments))
        for index, term in enumerate(atom.arguments):
            self._argument(signature, index, atom.arguments).merge(self._term(term))

    def _argument(self, signature: Signature, index: int, arguments: Sequence[AST]) -> _Sort:
        if signature in GAME_HOOKS | VALUES:
            return self._positions
        if signature in self._hooks:
            if index in PLACE_ARGUMENTS.get(signature, ()):
                return self.vertices
            name, *values = MEMORY_ARGUMENTS.get(signature, (None,))
            if index == name:
                return self._arguments["the names of memories"]
            if name is not None and index in values:
                return self._arguments[
                    "a memory", self._memories_are_named and self._memory_name(arguments[name])
                ]
        return self._arguments[signature, index]

    def _memory_name(self, term: AST) -> str | None:
        if term.ast_type == ASTType.Function:
            return str(term.name)
        return None if syntax.name_of(term) in self._constants else syntax.plain(term)

    def _term(self, term: AST) -> _Sort:
        kind = term.ast_type
        if kind == ASTType.Variable:
            return _Sort() if term.name == "_" else self._variables[term.name]
        if (name := syntax.name_of(term)) and name in self._constants:
            value = self._constants.pop(name)  # clingo refuses a circle, but only later
            sort = self._term(value)
            self._constants[name] = value
            return sort
        if kind == ASTType.SymbolicTerm:
            return _Sort({term.symbol.number} if term.symbol.type == SymbolType.Number else set())
        parts = [self._term(child) for _, child in syntax.children(term)]
        if kind == ASTType.Function:
            sort = _Sort(parts={(term.name, len(parts)): parts})
            return self._mark(sort, "pair") if (term.name, len(parts)) == ("", 2) else sort
        for part in parts:
            self._mark(part, "computed")
        return self._mark(_Sort(), "computed")

    def _mark(self, sort: _Sort, mark: str) -> _Sort:
        sort.root().marks.setdefault(mark, self._where)
        if mark == "ordered":
            self._ordered.append(sort)
        return sort
