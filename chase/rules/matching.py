"""The check for misspellings: every atom that a rule reads must be able to match one that is given.

clingo notices a predicate that nothing derives, but not a typo inside an atom: with does(shot(1)) for
does(shoot(1)), the rule silently never applies. The check takes three steps:

1. Substitute the constants into the patterns of the rules (patterns.py).
2. Collect the atoms that the case, the hooks and the rules can give, until nothing is added.
3. Refuse the first atom that is read and matches none of them, and likewise a term that a variable is
   compared with. near_misses.py then looks for typos that are read only through a variable.

Step 2 only ever overestimates, so an atom that can hold is never refused. In particular, all numbers
count as alike, and a constant whose value is not a number matches anything but a player, since
rules often test such a constant for the other values that -c can give it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from chase.errors import RulesError, closest_match, did_you_mean
from chase.instance import Instance
from chase.rules import vocabulary
from chase.rules.near_misses import validate_joined_names
from chase.rules.patterns import ANYTHING, Atom, Pattern, ProgramPattern, RulePattern, function
from chase.rules.term_sets import ANY_PLAYER, Mismatch, TermSet, bindings_of, describe_symbol
from chase.rules.vocabulary import INIT, NEXT, NOW, WINS
from chase.terms import BOARD, EDGE, IDENTIFIER, NODE, PLAYERS, Signature, Term, signature_of

_Constants = tuple[tuple[str, str], ...]


def validate_atoms(program: ProgramPattern, constants: Mapping[str, str], case: Instance | None) -> None:
    """Raise RulesError if a rule reads an atom that neither the rules nor the case can make true.

    Without a case, the vertices could be anything, and any bare name could be one of its constants.
    """
    vertices = None if case is None else _vertex_signatures(case)
    _validate(program, tuple(constants.items()), vertices)


def _vertex_signatures(case: Instance) -> frozenset[Signature]:
    """Return the function symbols of the compound vertices, and any vertex that is named like a player."""
    texts = (vertex.text for vertex in (*case.nodes, case.bob, case.alice) if isinstance(vertex, Term))
    return frozenset(signature_of(text) for text in texts if "(" in text or text in PLAYERS)


@lru_cache(maxsize=64)
def _validate(program: ProgramPattern, constants: _Constants, vertices: frozenset[Signature] | None) -> None:
    """Run the checks for misspelt atoms and terms, and raise RulesError at the first that fails.

    This does the work of validate_atoms, with hashable arguments so that a pass is cached.
    """
    substitution = _Substitution(dict(constants), is_case_known=vertices is not None)
    rules = [substitution.in_rule(rule) for rule in program.rules]
    _validate_players_in_heads(rules)
    given = _given_by_case_and_hooks(program, _vertex_set(vertices, rules))
    all_rules = [*rules, *_next_position_rules(rules)] if program.is_by_moves else rules
    # The first pass trusts every rule to apply, so that one typo does not get later rules blamed.
    # The second finds the atoms that only their own consequences would give.
    for checks_premises in (False, True):
        atoms = _derive(all_rules, given, checks_premises)
        _validate_reads(rules, atoms)
    _validate_comparisons(rules, atoms)
    validate_joined_names(rules, atoms)
    if program.is_by_moves:
        _validate_facts_are_read(rules)


class _Substitution:
    """Replaces the bare names that are constants."""

    def __init__(self, constants: Mapping[str, str], is_case_known: bool) -> None:
        self._constants = constants
        self._is_case_known = is_case_known

    def in_rule(self, rule: RulePattern) -> RulePattern:
        """Return the rule with each constant replaced by its value."""
        return rule._replace(
            heads=tuple(map(self._in_atom, rule.heads)),
            reads=tuple(map(self._in_atom, rule.reads)),
            comparisons=tuple((variable, self._in_atom(term)) for variable, term in rule.comparisons),
        )

    def _in_atom(self, atom: Atom) -> Atom:
        parts = (
            self._in_term(part, is_player=index in atom.player_indices)
            for index, part in enumerate(atom.pattern.parts)
        )
        return atom._replace(pattern=function(atom.pattern.name, *parts))

    def _in_term(self, term: Pattern, is_player: bool) -> Pattern:
        """Return the term with each constant, as set by #const or -c, replaced by its value.

        A name whose value is not known yet, because a case could still define it, becomes a wildcard.
        """
        if term.parts:
            return term._replace(parts=tuple(self._in_term(part, is_player) for part in term.parts))
        if term.kind == "function" and term.name.startswith("-"):
            name = function(term.name[1:])
            # If the name is or may be a constant, then its negation can be a number.
            return term if self._in_term(name, is_player) == name else ANYTHING
        if term.kind != "function" or not re.fullmatch(IDENTIFIER, term.name):
            return term
        if term.name not in self._constants:
            is_literal = self._is_case_known or is_player or term.name in PLAYERS
            return term if is_literal else ANYTHING
        value = term.name
        for _ in self._constants:  # One constant may name another, and clingo refuses a cycle later.
            value = self._constants.get(value, value)
        return Pattern("number" if re.fullmatch("-?[0-9]+", value) else "constant", value)


def _vertex_set(signatures: frozenset[Signature] | None, rules: list[RulePattern]) -> TermSet:
    """Return the set of terms that the check for misspellings accepts as vertices.

    Every number and bare name does; references.py checks the names. So does a compound term that a rule
    looks for on the board, as it may be meant for other boards, unless it nearly matches one of the case's.
    """
    vertices = TermSet()
    if signatures is None:
        vertices.allows_any_term = True
        return vertices
    vertices.has_numbers = vertices.has_vertex_names = True
    board_atoms = (atom.pattern for rule in rules for atom in rule.reads if atom.pattern.signature in BOARD)
    expected = {term.signature for atom in board_atoms for term in _alternatives(atom.parts) if term.parts}
    unread_names = {signature.name for signature in signatures - expected}
    meant_for_other_boards = {term for term in expected if closest_match(term.name, unread_names) is None}
    for name, arity in signatures | meant_for_other_boards:
        vertices.add(function(name, *[ANYTHING] * arity), {})
    return vertices


def _alternatives(patterns: Iterable[Pattern]) -> Iterator[Pattern]:
    """Yield the patterns, with each pool such as (a;b) split into its alternatives a and b."""
    for pattern in patterns:
        if pattern.kind == "pool":
            yield from _alternatives(pattern.parts)
        else:
            yield pattern


def _given_by_case_and_hooks(program: ProgramPattern, vertices: TermSet) -> TermSet:
    """Return the atoms that come from the case or from chase, and so need no rule of the user's."""
    given = TermSet()
    for name, arity in program.unrestricted:
        given.add(function(name, *[ANYTHING] * arity), {})
    for signature, hook in vocabulary.hooks_of("moves" if program.is_by_moves else "steps").items():
        is_from_rules_alone = hook.forms == ("moves",) and signature not in (vocabulary.TURN, WINS)
        if is_from_rules_alone:
            continue
        # In a game on the hooks, a place can also be a team, which the encodings make.
        places_are_vertices = program.is_by_moves or signature in (NODE, EDGE)
        patterns = {
            "player": ANY_PLAYER,
            "place": Pattern("variable", "V") if places_are_vertices else ANYTHING,
        }
        arguments = (patterns.get(argument, ANYTHING) for argument in hook.arguments)
        given.add(function(hook.name, *arguments), {"V": [vertices]})
    return given


def _next_position_rules(rules: list[RulePattern]) -> Iterator[RulePattern]:
    """Yield a copy of each rule that derives init(F) or next(F), changed to derive now(F)."""
    for rule in rules:
        facts = (head for head in rule.heads if head.pattern.signature in (INIT, NEXT))
        heads = tuple(head._replace(pattern=function(NOW.name, *head.pattern.parts)) for head in facts)
        if heads:
            yield rule._replace(heads=heads)


def _derive(rules: list[RulePattern], given: TermSet, checks_premises: bool) -> TermSet:
    """Return the given atoms together with all that the rules might derive from them.

    Without ``checks_premises``, each rule is assumed to apply, even if nothing matches its body.
    """
    atoms = TermSet()
    atoms.update(given)
    size = -1
    while size < atoms.size():
        size = atoms.size()
        for rule in rules:
            premises = [atom.pattern for atom in rule.reads if atom.is_premise]
            is_checked = checks_premises and rule.needs_all_premises
            if is_checked and any(any(atoms.mismatches(premise)) for premise in premises):
                continue
            bound = bindings_of(premises, atoms)
            bindings = {name: terms for name, terms in bound.items() if name not in rule.assigned}
            for head in rule.heads:
                atoms.add(head.pattern, bindings)
    return atoms


def _validate_players_in_heads(rules: list[RulePattern]) -> None:
    """Raise RulesError if a rule's head names a player other than bob or alice, as wins(bbo) does."""
    players = TermSet()
    players.add(ANY_PLAYER, {})
    for head in (head for rule in rules for head in rule.heads):
        for index in head.player_indices:
            for mismatch in players.mismatches(head.pattern.parts[index]):
                raise _mismatch_error(head, mismatch)


def _validate_reads(rules: list[RulePattern], atoms: TermSet) -> None:
    reads = (atom for rule in rules for atom in rule.reads)
    failures = [(atom, mismatch) for atom in reads for mismatch in atoms.mismatches(atom.pattern)]
    if failures:
        # Where nothing at all can stand, the cause is likely to be one of the other failures.
        raise _mismatch_error(*min(failures, key=lambda failure: failure[1].candidates.size() == 0))


def _validate_comparisons(rules: list[RulePattern], atoms: TermSet) -> None:
    """Raise RulesError if a variable is compared with a term that it can never be, as in Move = tkae(2)."""
    for rule in rules:
        if not rule.comparisons:
            continue
        bindings = bindings_of((atom.pattern for atom in rule.reads if atom.is_premise), atoms)
        for variable, term in rule.comparisons:
            for terms in bindings.get(variable, ()):
                for pattern, candidates in terms.mismatches(term.pattern):
                    if candidates.has_vertex_names:
                        continue  # The term may be a vertex of another board.
                    name = _describe_pattern(pattern)
                    hint = did_you_mean(name, map(describe_symbol, candidates.functions))
                    raise RulesError(f"{term.where}: {variable} can never be {term.text}{hint}")


def _describe_pattern(pattern: Pattern) -> str:
    """Return the outermost symbol of a pattern as messages show it."""
    if pattern.kind == "function":
        return describe_symbol(pattern.signature)
    return pattern.name or "a number"


def _mismatch_error(atom: Atom, mismatch: Mismatch) -> RulesError:
    """Return the error for an atom that can never hold, with a guess at the right spelling."""
    pattern, candidates = mismatch
    term = _describe_pattern(pattern)
    if candidates.are_players():
        hint = did_you_mean(term.strip('"').lower(), PLAYERS)
        return RulesError(f"{atom.where}: the player in {atom.text} must be bob or alice, not {term}{hint}")
    if pattern is atom.pattern:
        return RulesError(
            f"{atom.where}: {atom.text} can never hold, as no rule can derive {pattern.signature}"
        )
    hint = did_you_mean(term, map(describe_symbol, candidates.functions))
    if not hint and re.fullmatch(IDENTIFIER, term):
        hint = "; a variable starts with a capital letter, and a constant needs a #const"
    return RulesError(
        f"{atom.where}: {atom.text} can never hold, as neither the rules nor the case put {term} there{hint}"
    )


def _validate_facts_are_read(rules: list[RulePattern]) -> None:
    """Raise RulesError if init(F) or next(F) derives a fact F that no rule reads, as with a misspelling.

    Only a game by moves has these predicates.
    """
    read: set[Signature] = set()
    for rule in rules:
        carried = {head.pattern.parts[0] for head in rule.heads if head.pattern.signature == NEXT}
        facts = (atom.pattern.parts[0] for atom in rule.reads if atom.pattern.signature in (NOW, NEXT))
        for fact in _alternatives(facts):
            if fact.kind == "function":
                read.add(fact.signature)
            elif fact.kind != "number" and not (fact.kind == "variable" and fact in carried):
                return  # This could read any fact. Only carrying it on, as next(F) :- now(F) does, is no use.
    for head in (head for rule in rules for head in rule.heads if head.pattern.signature in (INIT, NEXT)):
        for fact in _alternatives(head.pattern.parts):
            if fact.kind == "function" and fact.signature not in read:
                name = describe_symbol(fact.signature)
                raise RulesError(
                    f"{head.where}: the fact {name} has no effect, as now/1 never reads it"
                    + did_you_mean(name, map(describe_symbol, read))
                )
