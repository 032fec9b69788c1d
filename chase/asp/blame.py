"""Finds the line behind a fault that shows only after grounding. This is slow, so it is kept for errors."""

import re
from collections.abc import Callable, Sequence

import clingo

from chase.asp.grounder import Grounder
from chase.asp.parsing import Rule, parse_program
from chase.asp.source import Source
from chase.errors import ChaseError, Location
from chase.terms import STRING, signature_of

VIOLATED = "_violated"
_IsTrusted = Callable[[Location], bool]  # tells whether a line is an unlikely cause, such as a shipped one


def _trust_nothing(where: Location) -> bool:
    return False


def tracing_rules(rules: Sequence[Rule], name: str) -> Source:
    """Return each rule again with the head name(Number, Head), to learn which rule derives an atom."""
    text = "".join(f"{name}({number},{rule.head}) :- {rule.body}." for number, rule in enumerate(rules))
    return Source("probes", text)


def violation_rule(constraint: Rule, number: int) -> str:
    """Return a rule that derives _violated(number) wherever the constraint would remove the answer set."""
    denial = f"not {constraint.head}"
    if denial.startswith("not not not "):  # This is a syntax error, and means the same as one `not`.
        denial = denial.removeprefix("not not ")
    return f"{VIOLATED}({number}) :- {denial}; {constraint.body}."


def line_deriving(atom: str, sources: list[Source], grounder: Grounder) -> Location | None:
    """Return the source line of the fact or rule that derived ``atom``, or None if none is found.

    ``grounder`` must already have grounded ``sources``.
    """
    tokens = re.findall(rf"{STRING}|[\w']+|.", atom)
    as_fact = re.compile(r"(?:\A|\.)\s*(" + r"\s*".join(map(re.escape, tokens)) + r")\s*\.")
    for source in sources:
        if fact := as_fact.search(source.text):
            return source.where_offset(fact.start(1))
    signature = signature_of(atom)
    suspects = [
        rule
        for rule in parse_program(sources, ChaseError, containing=signature.name).rules
        if any(occurrence.signature == signature for occurrence in rule.derives)
    ]
    plain = [rule for rule in suspects if rule.kind == "plain"]
    if len(suspects) > 1 and plain:
        name = f"_blame{len(grounder.control.symbolic_atoms)}"  # It must be new each time.
        grounder.ground([tracing_rules(plain, name)])
        for number, rule in enumerate(plain):
            if grounder.control.symbolic_atoms[clingo.parse_term(f"{name}({number},{atom})")] is not None:
                return rule.where
        suspects = [rule for rule in suspects if rule.kind != "plain"] or suspects
    return suspects[0].where if suspects else None


def find_unsatisfiable_line(
    facts: list[Source], sources: list[Source], beside: list[Source], is_trusted: _IsTrusted = _trust_nothing
) -> tuple[Location, bool]:
    """Return the line to blame for a program with no answer set, and whether that line is a constraint.

    ``facts`` are grounded first, then ``sources``, which hold the fault, together with ``beside``.
    """
    parsed = parse_program(sources, ChaseError)
    # A violated constraint stops the grounder, so each becomes a rule that reports itself.
    rules = [
        violation_rule(rule, number) if rule.kind == "constraint" else f"{rule.head} :- {rule.body}."
        for number, rule in enumerate(parsed.rules)
    ]
    grounder = Grounder(ChaseError)
    grounder.ground(facts)
    grounder.ground([Source(sources[0].name, " ".join(parsed.directives + rules)), *beside])
    violated = [atom.symbol for atom in grounder.control.symbolic_atoms.by_signature(VIOLATED, 1)]
    if violated:
        return parsed.rules[min(violated).arguments[0].number].where, True
    return nondeterministic_rule(sources, grounder, is_trusted), False


def nondeterministic_rule(
    sources: list[Source], grounder: Grounder, is_trusted: _IsTrusted = _trust_nothing
) -> Location:
    """Return the line of the rule that most likely keeps the program from having exactly one answer set.

    Such a rule leaves an atom neither true nor false after grounding. A choice rule is suspected first, and
    then a loop through `not`.
    """
    atoms = grounder.control.symbolic_atoms

    def leaves_open(rule: Rule) -> bool:
        return any(
            not atom.is_fact
            for name, arity in {occurrence.signature for occurrence in rule.derives}
            for atom in atoms.by_signature(name.lstrip("-"), arity, not name.startswith("-"))
        )

    def suspicion(rule: Rule) -> tuple[bool, ...]:
        """Return a sort key that is largest for the rule that most likely leaves an atom's truth open."""
        return (
            rule.kind == "choice",
            leaves_open(rule),
            not is_trusted(rule.where),
            bool(re.search(r"\bnot ", rule.body)),
        )

    return max(parse_program(sources, ChaseError).rules, key=suspicion).where
