"""What the checks found on one board, put into words at the user's own line."""

from math import comb
from pathlib import PurePath

from chase.asp import blame
from chase.asp.grounder import Atoms, Grounder
from chase.asp.source import Source
from chase.errors import ChaseError, InputError, LimitError, Location, RulesError, warn
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import MESSAGES
from chase.solving import protocol
from chase.terms import NODE, START, from_asp, signature_of


def are_fatal(atoms: Atoms) -> bool:
    return bool(atoms["error"] or atoms["too_many_teams"])


def not_one_answer_set(
    count: int, rules: Rules, case: Instance, grounder: Grounder, facts: list[Source], beside: list[Source]
) -> ChaseError:
    sources = list(rules.sources)
    if count:
        return RulesError(
            f"{blame.guessing_rule(sources, grounder, rules.files.is_shipped)}: "
            "this rule leaves several answer sets; derive every allowed move, "
            "without a choice or a loop through not: the players do the choosing"
        )
    where, is_constraint = blame.broken_constraint(facts, sources, beside, rules.files.is_shipped)
    cause = (
        "this constraint leaves no answer set; to forbid a move, derive blocked/3 or banned/4 instead"
        if is_constraint
        else "this rule leaves no answer set; remove the choice or the loop through not"
    )
    return RulesError(f"{where}: {cause} (case at {case.origin.where})")


def no_verdict(rules: Rules, case: Instance) -> ChaseError:
    return RulesError(
        f"{(rules.own_semantics or rules.encodings.edits or rules.sources)[0].where(1)}: "
        "the semantics must leave "
        f"one answer set with one verdict, and does not on {case.origin.where}"
    )


def report(atoms: Atoms, rules: Rules, case: Instance, grounder: Grounder) -> None:
    for cops, vertices, limit in (map(int, arguments) for arguments in atoms["too_many_teams"]):
        raise LimitError(
            f"{case.origin.where}: {cops} cops on {vertices:,} vertices make "
            f"{2 * vertices * comb(vertices + cops - 1, cops):,} positions and "
            f"{comb(2 * vertices + cops - 1, cops):,} half-moved teams, past the limit of {limit:,} teams"
        )
    tracer = _Tracer(atoms, rules, case, grounder)
    # A faulty rule can spoil a start, and one mistake can set off checks on the shipped rules too.
    errors = dict.fromkeys(
        e[0] for e in sorted(atoms["error"], key=lambda e: (len(e), _is_about_start(e), e))
    )
    # A vertex with a reserved name sets off other checks, which would only confuse.
    errors = (
        dict.fromkeys(e[0] for e in atoms["error"] if len(e) == 2 and signature_of(e[1]) == NODE) or errors
    )
    if errors:
        described = [tracer.describe("error", message) for message in errors]
        text, _, is_start = min(described, key=lambda found: (found[2], found[1]))
        if not is_start:
            is_objection = any(len(arguments) == 1 for arguments in atoms["error"])
            raise RulesError(f"{text} (case at {case.origin.where})", "objection" if is_objection else None)
        raise InputError(text, "illegal start" if protocol.has_shape(atoms, "illegal start") else None)
    for message in sorted({arguments[0] for arguments in atoms["warning"]}):
        warn(tracer.describe("warning", message)[0])


def _is_about_start(arguments: list[str]) -> bool:
    return len(arguments) == 2 and signature_of(arguments[1]) == START


class _Tracer:
    def __init__(self, atoms: Atoms, rules: Rules, case: Instance, grounder: Grounder) -> None:
        self.atoms, self.rules, self.case, self.grounder = atoms, rules, case, grounder

    def describe(self, kind: str, message: str) -> tuple[str, bool, bool]:
        """The words, whether they name shipped files alone, and whether the fault lies in a start."""
        # Two culprits name both sides of a contradiction; more would only repeat the point.
        found = (arguments for arguments in self.atoms[kind] if arguments[0] == message)
        culprits = sorted(found, key=lambda arguments: (arguments[-1].count("("), arguments))[:2]
        lines = dict.fromkeys(self._line_of(kind, arguments) for arguments in culprits)
        shown = ", ".join(arguments[1] for arguments in culprits if len(arguments) == 2)
        return (
            f"{' and '.join(map(str, lines))}: {from_asp(message)}" + (f": {shown}" if shown else ""),
            all(isinstance(line, Location) and self.rules.files.is_shipped(line) for line in lines),
            _is_about_start(culprits[0]),
        )

    def _line_of(self, kind: str, arguments: list[str]) -> Location | str:
        atom = arguments[1] if len(arguments) == 2 else f"{kind}({arguments[0]})"
        rules, signature = self.rules, signature_of(atom)
        if signature == START:
            return self.case.declarations.fact_lines.get(START, self.case.origin.where)
        if signature == NODE and NODE not in rules.usage.derives:
            return self.case.origin.where
        # The user's files come first, as shipped rules may derive the same atom from theirs.
        sources = [*rules.sources, *rules.own_semantics, *rules.encodings.edits]
        sources.sort(key=lambda source: source.name in rules.files.shipped)
        is_stated = signature in rules.usage.derives or (rules.own_semantics and signature in MESSAGES)
        line = blame.line_deriving(atom, sources, self.grounder) if is_stated else None
        if len(arguments) == 1 and line and rules.files.is_shipped(line) and rules.files.is_variant(line):
            # It objects to a constant or a case, not to its own line.
            return f"--variant {PurePath(line.file).stem}"
        return line or (self.case.origin.where if len(arguments) == 1 else sources[0].name)
