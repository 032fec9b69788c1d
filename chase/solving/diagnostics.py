"""Turns the error and warning atoms of one case into messages that name the user's own line."""

from dataclasses import dataclass
from math import comb
from pathlib import PurePath
from typing import Literal, NamedTuple

from chase.asp import blame
from chase.asp.grounder import Grounder, ShownAtoms
from chase.asp.source import Source
from chase.errors import ChaseError, InputError, LimitError, Location, RulesError, warn
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import MESSAGES
from chase.solving import protocol
from chase.terms import NODE, START, Signature, from_asp, signature_of


def has_errors(atoms: ShownAtoms) -> bool:
    """Return whether the shown atoms report something that leaves the case without a verdict."""
    return bool(atoms["error"] or atoms["too_many_teams"])


def answer_set_count_error(
    count: int,
    rules: Rules,
    case: Instance,
    grounder: Grounder,
    facts: list[Source],
    supporting_sources: list[Source],
) -> ChaseError:
    """Return the error for rules that have no answer set or several, naming the line most likely at fault.

    ``count`` is the number of answer sets found. ``facts`` is the case, and ``supporting_sources`` is what
    was grounded in one stage with the rules.
    """
    sources = list(rules.sources)
    if count:
        return RulesError(
            f"{blame.nondeterministic_rule(sources, grounder, rules.files.is_shipped)}: "
            "this rule leaves several answer sets; derive every allowed move, "
            "without a choice or a loop through not: the players do the choosing"
        )
    where, is_constraint = blame.find_unsatisfiable_line(
        facts, sources, supporting_sources, rules.files.is_shipped
    )
    cause = (
        "this constraint leaves no answer set; to forbid a move, derive blocked/3 or banned/4 instead"
        if is_constraint
        else "this rule leaves no answer set; remove the choice or the loop through not"
    )
    return RulesError(f"{where}: {cause} (case at {case.origin.where})")


def missing_verdict_error(rules: Rules, case: Instance) -> ChaseError:
    """Return the error to raise when solving a case does not give exactly one Yes or No answer."""
    suspects = rules.custom_semantics or rules.encodings.edits or rules.sources
    return RulesError(
        f"{suspects[0].where(1)}: the semantics must leave one answer set with one verdict, "
        f"and does not on {case.origin.where}"
    )


def report_errors_and_warnings(atoms: ShownAtoms, rules: Rules, case: Instance, grounder: Grounder) -> None:
    """Raise the most helpful error that the rules derived for a case, or else issue their warnings."""
    if atoms["too_many_teams"]:
        raise _too_many_teams_error(atoms["too_many_teams"][0], case)
    tracer = _MessageTracer(atoms, rules, case, grounder)
    if atoms["error"]:
        # A faulty rule can make a start look wrong, and one mistake can set off checks in shipped rules too.
        described = [tracer.describe("error", message) for message in _error_messages(atoms)]
        error = min(described, key=lambda each: (each.is_about_start, each.is_in_shipped_files))
        if error.is_about_start:
            is_vetoed = protocol.has_property(atoms, "illegal start")
            raise InputError(error.text, "illegal start" if is_vetoed else None)
        is_from_rules = any(len(arguments) == 1 for arguments in atoms["error"])
        raise RulesError(
            f"{error.text} (case at {case.origin.where})", "rule error" if is_from_rules else None
        )
    for message in sorted({arguments[0] for arguments in atoms["warning"]}):
        warn(tracer.describe("warning", message).text)


def _too_many_teams_error(arguments: list[str], case: Instance) -> LimitError:
    """Return the error for a game that has too many ways to place the cops."""
    cops, vertices, limit = map(int, arguments)
    return LimitError(
        f"{case.origin.where}: {cops} cops on {vertices:,} vertices make "
        f"{2 * vertices * comb(vertices + cops - 1, cops):,} positions and "
        f"{comb(2 * vertices + cops - 1, cops):,} placements partway through a move, "
        f"past the limit of {limit:,} teams"
    )


def _error_messages(atoms: ShownAtoms) -> list[str]:
    """Return the distinct messages of the error atoms, starting with any that the rules give as error/1.

    If some errors blame a vertex, only their messages are returned.
    """
    # A vertex with a reserved name sets off other checks, which would only confuse.
    errors = [arguments for arguments in atoms["error"] if _blames_predicate(NODE, arguments)]
    if not errors:
        errors = sorted(atoms["error"], key=lambda each: (len(each), _blames_predicate(START, each), each))
    return list(dict.fromkeys(arguments[0] for arguments in errors))


def _blames_predicate(signature: Signature, arguments: list[str]) -> bool:
    """Return whether an error or warning with these arguments blames an atom of this predicate."""
    return len(arguments) == 2 and signature_of(arguments[1]) == signature


class _Description(NamedTuple):
    """A message for the user, with the properties that rank it among several errors."""

    text: str
    is_in_shipped_files: bool  # whether it names no line of the user's
    is_about_start: bool


@dataclass(frozen=True)
class _MessageTracer:
    """Traces error and warning atoms back to the lines that caused them."""

    atoms: ShownAtoms
    rules: Rules
    case: Instance
    grounder: Grounder

    def describe(self, severity: Literal["error", "warning"], message: str) -> _Description:
        """Return an error or warning message with the source lines and the atoms that caused it."""
        matching = (arguments for arguments in self.atoms[severity] if arguments[0] == message)
        # Two causes name both sides of a contradiction; more would only repeat the point.
        # The least nested atoms come first, as they are the easiest to read.
        causes = sorted(matching, key=lambda arguments: (arguments[-1].count("("), arguments))[:2]
        lines = dict.fromkeys(self._line_of(severity, arguments) for arguments in causes)
        text = f"{' and '.join(map(str, lines))}: {from_asp(message)}"
        blamed = [arguments[1] for arguments in causes if len(arguments) == 2]
        if blamed:
            text += f": {', '.join(blamed)}"
        is_shipped = all(isinstance(line, Location) and self.rules.files.is_shipped(line) for line in lines)
        return _Description(
            text, is_in_shipped_files=is_shipped, is_about_start=_blames_predicate(START, causes[0])
        )

    def _line_of(self, severity: str, arguments: list[str]) -> Location | str:
        """Return the source line to blame for an error or warning atom with these arguments."""
        rules, case = self.rules, self.case
        is_from_rules = len(arguments) == 1
        atom = f"{severity}({arguments[0]})" if is_from_rules else arguments[1]
        signature = signature_of(atom)
        if signature == START:
            return case.declarations.fact_lines.get(START, case.origin.where)
        if signature == NODE and NODE not in rules.symbols.derives:
            return case.origin.where
        # The user's files come first, as shipped rules may derive the same atom from theirs.
        sources = [*rules.sources, *rules.custom_semantics, *rules.encodings.edits]
        sources.sort(key=lambda source: source.name in rules.files.shipped)
        is_derived = signature in rules.symbols.derives or (rules.custom_semantics and signature in MESSAGES)
        line = blame.line_deriving(atom, sources, self.grounder) if is_derived else None
        if line is None:
            return case.origin.where if is_from_rules else sources[0].name
        if is_from_rules and rules.files.is_shipped(line) and rules.files.is_variant(line):
            # A shipped variant objects to a constant or a case, so its own line would not help.
            return f"--variant {PurePath(line.file).stem}"
        return line
