"""Finds the atoms that a user's #show statements ask for. Call this only in a worker."""

import re

import clingo
from clingo.ast import ASTType

from chase.asp.parsing import parse_statements
from chase.asp.source import Source
from chase.errors import RulesError
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving.forms import solver_for

_MAX_ATOMS = 10_000
_MAX_MOVES = 100
_PREDICATE_OF_THE_SEMANTICS = re.compile(r"\b(position|move|won|lost|drawn|winner|verdict)\b")


def shown_lines(rules: Rules, case: Instance) -> list[str]:
    """Return the atoms that the user's #show statements select, as one line for each answer set.

    A game on a board has one answer set. A game by moves has one for each move from its opening.
    """
    needs_values = any(_PREDICATE_OF_THE_SEMANTICS.search(show.text) for show in rules.files.shows)
    grounder = solver_for(rules).ground_for_show(case, needs_values, _MAX_MOVES)
    try:
        grounder.ground([_show_as_rule(show) for show in rules.files.shows])
    except RulesError as error:
        # The later lines of the message quote the generated rule, which the user did not write.
        raise RulesError(str(error).partition("\n")[0]) from None
    atoms = grounder.control.symbolic_atoms.by_signature("_shown", 1)
    candidates = sorted((atom.symbol.arguments[0], atom.literal) for atom in atoms)
    lines: list[str] = []

    def add_line(model: clingo.Model) -> None:
        """Append the line of shown atoms for one answer set."""
        lines.append(_format_line([str(term) for term, literal in candidates if model.is_true(literal)]))

    is_complete = grounder.control.solve(on_model=add_line).exhausted
    if not is_complete and len(lines) >= _MAX_MOVES:
        lines.append("and further moves")
    return lines


def _format_line(atoms: list[str]) -> str:
    """Join the atoms into one line, and cut it short if there are too many."""
    if not atoms:
        return "nothing holds"
    line = " ".join(atoms[:_MAX_ATOMS])
    if len(atoms) > _MAX_ATOMS:
        line += f" and {len(atoms) - _MAX_ATOMS:,} more"
    return line


def _show_as_rule(show: Source) -> Source:
    """Return an ASP rule that derives _shown(T) for each term T that the #show statement would show.

    chase reads its own results from the shown atoms, so a user's must be kept apart from those.
    """
    statement = parse_statements(show, RulesError)[-1]
    if statement.ast_type == ASTType.ShowTerm:
        body = "; ".join(map(str, statement.body)) or "#true"
        rule = f"_shown({statement.term}) :- {body}."
    elif statement.name:
        name = statement.name if statement.positive else f"-{statement.name}"
        variables = ",".join(f"X{number}" for number in range(statement.arity))
        rule = f"#defined {name}/{statement.arity}. _shown({name}({variables})) :- {name}({variables})."
    else:  # A bare `#show.` shows nothing.
        rule = ""
    return Source(show.name, rule, show.first_line)
