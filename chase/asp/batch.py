"""Grounds many cases under the same rules in one clingo run, which prepares the rules only once.

Every atom gains a first argument, its case, and no rule joins two cases. The program is then the cases'
own programs side by side, and its answer sets are all the combinations of theirs.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from clingo import ast

from chase.asp.grounder import Grounder, ShownAtoms
from chase.asp.parsing import parse_statements
from chase.asp.source import Source
from chase.errors import ChaseError

_NOWHERE = ast.Location(ast.Position("", 1, 1), ast.Position("", 1, 1))


class BatchGrounder(Grounder):
    """A Grounder for several cases at once. Its errors name no line and no case: solve each alone for
    those.
    """

    def __init__(self, cases: Sequence[Iterable[str]]) -> None:
        """Ground the facts of each case, which are given as the text of atoms."""
        super().__init__(ChaseError)
        self._size = len(cases)
        facts = (_tagged_fact(atom, number) for number, atoms in enumerate(cases) for atom in atoms)
        self.control.add(f"_case(0..{len(cases) - 1})." + "".join(facts))
        self.control.ground()

    def _add(self, part: str, source: Source) -> None:
        with ast.ProgramBuilder(self.control) as builder:
            builder.add(ast.Program(_NOWHERE, part, []))
            for statement in _tagged_statements(source):
                builder.add(statement)

    def _explain(self, message: str) -> str:
        return message

    def solve_each_case(self) -> list[ShownAtoms]:
        """Solve a program that holds several cases, and return the shown atoms of each."""
        (atoms,) = super().solve_each_case()
        cases: list[ShownAtoms] = [defaultdict(list) for _ in range(self._size)]
        for name, listed in atoms.items():
            for arguments in listed:
                cases[int(arguments[0])][name].append(arguments[1:])
        return cases


def _tagged_fact(atom: str, case: int) -> str:
    """Return the atom as a fact, with the number of its case as a new first argument."""
    name, _, rest = atom.partition("(")
    return f"{name}({case},{rest}." if rest else f"{name}({case})."


@lru_cache(maxsize=64)
def _tagged_statements(source: Source) -> list[ast.AST]:
    """Return the statements with an extra argument in every atom, which says what case it is about."""
    name = "Case"
    while name in source.text:
        name += "_"
    tagger = _CaseTagger(ast.Variable(_NOWHERE, name))
    return [tagger(s) for s in parse_statements(source, ChaseError) if s.ast_type != ast.ASTType.Program]


class _CaseTagger(ast.Transformer):
    """Adds the case as the first argument of every atom."""

    def __init__(self, case: ast.AST) -> None:
        self._case = case
        self._guard = ast.Literal(
            _NOWHERE, ast.Sign.NoSign, ast.SymbolicAtom(ast.Function(_NOWHERE, "_case", [case], False))
        )

    def visit_SymbolicAtom(self, atom: ast.AST) -> ast.AST:
        return atom.update(symbol=self._tagged(atom.symbol))

    def visit_Comparison(self, comparison: ast.AST) -> ast.AST:
        return comparison

    def visit_Rule(self, rule: ast.AST) -> ast.AST:
        return rule.update(head=self(rule.head), body=self._body(rule.body))

    def visit_ShowTerm(self, show: ast.AST) -> ast.AST:
        return show.update(term=self._tagged(show.term), body=self._body(show.body))

    def visit_Defined(self, signature: ast.AST) -> ast.AST:
        return signature.update(arity=signature.arity + 1)

    visit_ShowSignature = visit_Defined

    def _body(self, literals: Sequence[ast.AST]) -> list[ast.AST]:
        """Return a rule body in which every atom has the case's number, a variable, as first argument.

        If the body has no positive atom to bind that variable, _case/1 is added to do so.
        """
        names_its_case = any(
            literal.ast_type == ast.ASTType.Literal
            and literal.sign == ast.Sign.NoSign
            and literal.atom.ast_type == ast.ASTType.SymbolicAtom
            for literal in literals
        )
        tagged = list(map(self, literals))
        return tagged if names_its_case else [*tagged, self._guard]

    def _tagged(self, term: ast.AST) -> ast.AST:
        """Return the atom with the variable for the case's number put first: p(X) gives p(Case,X)."""
        if term.ast_type == ast.ASTType.Pool:
            return term.update(arguments=list(map(self._tagged, term.arguments)))
        if term.ast_type == ast.ASTType.UnaryOperation:
            return term.update(argument=self._tagged(term.argument))
        return term.update(arguments=[self._case, *term.arguments])
