"""What the rules say about the values of one constant, for --least."""

from typing import NamedTuple

from chase.asp.constants import overrides
from chase.asp.grounder import Grounder
from chase.asp.outline import outline
from chase.asp.source import Source
from chase.errors import RulesError, attempt
from chase.rules import ruleset
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import ERROR
from chase.terms import EDGE, NODE

_FURTHEST_START = 1000


class Range(NamedTuple):
    lowest: int  # that the rules accept, from 0 up
    saturates: bool  # values above the number of vertices all give the same game
    without_deadline: Rules | None  # where the constant is a deadline: the game that has none


def range_of(rules: Rules, name: str) -> Range:
    """Run this in a worker."""
    lowest = _lowest(rules, name)
    for source in rules.sources:
        claims = {claim for file, claim, of in rules.files.claims if (file, of) == (source.name, name)}
        if claims and _keeps_to_itself(source, name, rules):
            keeps_board = not {NODE, EDGE} & rules.usage.derives.keys()
            without = attempt(ruleset.without_variant, rules, source).value if "Deadline" in claims else None
            return Range(lowest, "Saturates" in claims and keeps_board, without)
    return Range(lowest, False, None)


def _lowest(rules: Rules, name: str) -> int:
    """By those objections that need no board, so that no case has to be tried on them."""
    parsed = outline(rules.sources, RulesError)
    given = {hook for hook in rules.usage.hooks if hook.arity and hook != ERROR}
    open_ended = parsed.fed_by(given | (parsed.read() - parsed.derived().keys()))
    needed = parsed.feeding({ERROR}, through_constraints=False)
    objections = [
        str(rule.statement)
        for rule in parsed.rules
        if rule.kind == "plain"
        and any(use.signature in needed for use in rule.derives)
        and not any(use.signature in open_ended for use in rule.reads)
    ]
    text = " ".join([*parsed.directives, *objections, *(f"#defined {signature}." for signature in needed)])

    def objects_to(value: int) -> bool:
        grounder = Grounder(RulesError)
        grounder.ground([Source("the rules", text), overrides({**rules.settings, name: str(value)})])
        return any(atom.is_fact for atom in grounder.control.symbolic_atoms.by_signature(*ERROR))

    return next((value for value in range(_FURTHEST_START) if not attempt(objects_to, value).value), 0)


def _keeps_to_itself(source: Source, name: str, rules: Rules) -> bool:
    """A file can vouch for a constant only if no other reads that, or the file's helpers."""
    others = [other for other in (*rules.sources, *rules.encodings.edits) if other != source]
    own, rest = (outline(some, RulesError) for some in ([source], others))
    helpers = own.derived().keys() - rules.usage.hooks.keys()
    return not rules.own_semantics and name not in rest.names() and not helpers & rest.read()
