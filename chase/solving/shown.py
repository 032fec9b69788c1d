"""The atoms that a user's #show statements ask for. Run this in a worker."""

import re

import clingo
from clingo.ast import ASTType

from chase.asp.grounder import Grounder
from chase.asp.outline import parse
from chase.asp.source import Source
from chase.errors import RulesError, attempt
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import MOVE
from chase.solving import plan, run
from chase.solving.by_moves.one_move import ground_with_case

_MOST_ATOMS, _MOST_MOVES = 10_000, 100
_OF_THE_SEMANTICS = re.compile(r"\b(position|move|won|lost|drawn|winner|verdict)\b")


def lines(rules: Rules, case: Instance) -> list[str]:
    """One for each answer set: a game by moves has one for each move of the opening."""
    if rules.is_by_moves:
        grounder = Grounder(RulesError, rules.usage.known, [f"--models={_MOST_MOVES}", "--project=project"])
        ground_with_case(grounder, rules, case, rules.sources, MOVE)
    else:
        grounder = run.grounded(rules, case, frozenset({"team steps"}))
        if any(_OF_THE_SEMANTICS.search(show.text) for show in rules.files.shows):
            grounder.ground(plan.sources_of(plan.definition(rules), rules))
    if error := attempt(grounder.ground, list(map(_as_rule, rules.files.shows))).error:
        raise RulesError(str(error).partition("\n")[0])  # The rest quotes the rule, which no user wrote.
    shown = sorted((a.symbol, a.literal) for a in grounder.control.symbolic_atoms.by_signature("_shown", 1))
    found: list[str] = []

    def note(model: clingo.Model) -> None:
        atoms = [str(symbol.arguments[0]) for symbol, literal in shown if model.is_true(literal)]
        rest = f" and {len(atoms) - _MOST_ATOMS:,} more" * (len(atoms) > _MOST_ATOMS)
        found.append((" ".join(atoms[:_MOST_ATOMS]) or "nothing holds") + rest)

    is_whole = grounder.control.solve(on_model=note).exhausted
    return found if is_whole or len(found) < _MOST_MOVES else [*found, "and further moves"]


def _as_rule(show: Source) -> Source:
    """The driver reads the atoms that are shown, so a user's get a predicate of their own."""
    statement = parse(show, RulesError)[-1]
    if statement.ast_type == ASTType.ShowTerm:
        rule = f"_shown({statement.term}) :- {'; '.join(map(str, statement.body)) or '#true'}."
    elif statement.name:
        variables = ",".join(f"X{number}" for number in range(statement.arity))
        name = f"{'' if statement.positive else '-'}{statement.name}"
        rule = f"#defined {name}/{statement.arity}. _shown({name}({variables})) :- {name}({variables})."
    else:
        rule = ""
    return Source(show.name, rule, show.first_line)
