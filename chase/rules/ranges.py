"""What --least may assume about the values of one constant."""

import re
from hashlib import sha256
from typing import Literal, NamedTuple

from chase.asp import syntax
from chase.asp.constants import override_statements
from chase.asp.grounder import Grounder
from chase.asp.parsing import ParsedProgram, parse_program
from chase.asp.source import Source
from chase.errors import RulesError, capture
from chase.rules import ruleset
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import ERROR
from chase.terms import EDGE, NODE, STRING

_MAX_LOWEST_VALUE = 1000

# "saturates": every value from the number of vertices up gives one game, since no shortest walk is longer.
# "deadline": the file only lets Bob win after that many rounds, so some value gives No just if Alice wins
# without the file, and then every larger value does too.
_Property = Literal["saturates", "deadline"]

# These are facts about the exact rules of four shipped variants, so each is recognised by a digest of those
# rules. They hold for a copy with other comments or another default, and for no copy whose rules are edited.
_PROPERTIES: dict[tuple[str, str], _Property] = {
    ("radius", "65dbd516fef38bbd"): "saturates",  # capture-radius.lp
    ("speed", "8663d641db5130be"): "saturates",  # fast-alice.lp
    ("robber_speed", "4dda0ff590fdc74a"): "saturates",  # fast-robber.lp
    ("rounds", "fd06f7f1582906ee"): "deadline",  # deadline.lp
}


class ConstantRange(NamedTuple):
    lowest: int  # the least value from 0 up that the rules accept
    saturates: bool = False  # whether every value above the number of vertices gives the same game
    without_deadline: Rules | None = None  # where the constant is a deadline, the game that has none


def range_of(rules: Rules, name: str) -> ConstantRange:
    """Return a constant's lowest legal value, and what else is known that can shorten a --least search.

    Run this in a worker.
    """
    lowest = _lowest_accepted(rules, name)
    for source in rules.sources:
        known = _PROPERTIES.get((name, _digest(source)))
        if known is None or not _is_independent(source, name, rules):
            continue
        if known == "deadline":
            without_deadline = capture(ruleset.without_variant, rules, source).value
            return ConstantRange(lowest, without_deadline=without_deadline)
        changes_board = NODE in rules.symbols.derives or EDGE in rules.symbols.derives
        return ConstantRange(lowest, saturates=not changes_board)
    return ConstantRange(lowest)


def _digest(source: Source) -> str:
    """Return a digest of a file that ignores comments, whitespace and the defaults of its constants."""
    rules = re.sub(r"#const\s+\w+\s*=\s*\d+\s*\.(?!\.)", " ", source.text)
    tokens = re.findall(rf"{STRING}|\w+|\S", rules)
    return sha256(" ".join(tokens).encode()).hexdigest()[:16]


def _is_independent(source: Source, name: str, rules: Rules) -> bool:
    """Return whether the other rule files leave this file's constant, predicates and stored values alone.

    The constant is ``name``, and the stored values are the players' memories. The answer is False if the
    game has a custom definition.
    """
    if rules.has_custom_definition:
        return False
    parsed = parse_program([source], RulesError)
    others = parse_program([other for other in rules.sources if other != source], RulesError)
    helpers = parsed.derived_predicates().keys() - rules.symbols.hooks.keys()
    if name in others.names() or any(occurrence.signature in helpers for occurrence in others.occurrences()):
        return False
    own_memories = _memories(parsed, rules)
    if not own_memories:
        return True
    # Another file could name a memory outright, through a constant, or by reading tries/4 with a variable.
    texts = [*(other.text for other in rules.sources if other != source), *rules.settings.values()]
    is_named = any(memory in text for memory in own_memories for text in texts)
    reads_any_memory = any(
        syntax.variables(occurrence.arguments[index])
        for rule in others.rules
        for occurrence in rule.reads
        for index in rules.symbols.argument_indices(occurrence.signature, "memory")
    )
    return not is_named and not reads_any_memory


def _memories(parsed: ParsedProgram, rules: Rules) -> set[str]:
    """Return the names, as ASP text, of the values (memories) that the rules have a player remember."""
    return {
        str(occurrence.arguments[index])
        for occurrence in parsed.occurrences()
        for index in rules.symbols.argument_indices(occurrence.signature, "memory")
    }


def _lowest_accepted(rules: Rules, name: str) -> int:
    """Return the lowest value of the constant, from 0 up, for which the rules derive no error/1.

    Only rules that do not depend on the board are used, so no case is needed. If every value that is tried
    gives an error, the result is 0.
    """
    parsed = parse_program(rules.sources, RulesError)
    hooks = {hook for hook in rules.symbols.hooks if hook.arity and hook != ERROR}
    needs_a_case = parsed.dependents_of(
        hooks | (parsed.read_predicates() - parsed.derived_predicates().keys())
    )
    needed = parsed.dependencies_of({ERROR}, through_constraints=False)
    error_rules = [
        str(rule.statement)
        for rule in parsed.rules
        if rule.kind == "plain"
        and any(occurrence.signature in needed for occurrence in rule.derives)
        and not any(occurrence.signature in needs_a_case for occurrence in rule.reads)
    ]
    text = " ".join([*parsed.directives, *error_rules, *(f"#defined {signature}." for signature in needed)])

    def derives_error(value: int) -> bool:
        grounder = Grounder(RulesError)
        grounder.ground(
            [Source("the rules", text), override_statements({**rules.settings, name: str(value)})]
        )
        return any(atom.is_fact for atom in grounder.control.symbolic_atoms.by_signature(*ERROR))

    return next((value for value in range(_MAX_LOWEST_VALUE) if not capture(derives_error, value).value), 0)
