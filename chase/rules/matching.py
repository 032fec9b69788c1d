"""The check for misspellings: every atom that a rule reads must be able to match one that is given.

clingo notices a predicate that nothing derives, but not a typo inside an atom: with does(shot(1)) for
does(shoot(1)), the rule silently never applies. The check takes three steps:

1. Substitute the constants into the patterns of the rules (patterns.py).
2. Collect the atoms that the case, the hooks and the rules can give, until nothing is added.
3. Refuse the first atom that is read and matches none of them.

Step 2 only ever overestimates, so an atom that can hold is never refused. In particular, all numbers
count as alike, and a constant whose value is not a number matches anything but a player, since
rules often test such a constant for the other values that -c can give it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from chase.errors import RulesError, closest_match, did_you_mean
from chase.instance import Instance
from chase.rules import vocabulary
from chase.rules.patterns import ANYTHING, Atom, Pattern, ProgramPattern, RulePattern, function
from chase.rules.vocabulary import INIT, NEXT, NOW, WINS
from chase.terms import BOARD, EDGE, IDENTIFIER, NODE, PLAYERS, Signature, Term, signature_of

_MAX_DEPTH = 5  # Anything deeper matches everything, so that recursive terms come to an end.
_PLAYER = Pattern("pool", parts=tuple(map(function, PLAYERS)))
_PLAYER_SIGNATURES = {Signature(player, 0) for player in PLAYERS}

_Constants = tuple[tuple[str, str], ...]
_Bindings = Mapping[str, list["_TermSet"]]


def validate_atoms(program: ProgramPattern, constants: Mapping[str, str], case: Instance | None) -> None:
    """Raise a RulesError for an atom that can never match.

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
    """Raise RulesError for an atom that the rules read and nothing can derive, as with a misspelling."""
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
    if program.is_by_moves:
        _validate_facts_are_read(rules)


class _Mismatch(NamedTuple):
    pattern: Pattern  # the part of an atom that matches nothing
    candidates: "_TermSet"  # what can stand there


class _TermSet:
    """An overestimate of a set of ground terms or atoms. The arguments of a function are kept apart."""

    def __init__(self) -> None:
        self.has_anything = False
        self.has_numbers = False
        self.has_vertex_names = False  # every bare name and string, except bob and alice
        self.functions: dict[Signature, list[_TermSet]] = {}

    def size(self) -> int:
        """Return a number that grows whenever terms are added."""
        below = sum(1 + sum(part.size() for part in parts) for parts in self.functions.values())
        return self.has_anything + self.has_numbers + self.has_vertex_names + below

    def are_players(self) -> bool:
        has_others = self.has_anything or self.has_numbers or self.has_vertex_names
        return not has_others and self.functions.keys() == _PLAYER_SIGNATURES

    def add(self, pattern: Pattern, bindings: _Bindings, depth: int = 0) -> None:
        """Add the terms of a pattern. A variable that is not in ``bindings`` can be anything."""
        if depth > _MAX_DEPTH:
            self.has_anything = True
        elif pattern.kind == "number":
            self.has_numbers = True
        elif pattern.kind == "function":
            for terms, part in zip(self._arguments(pattern.signature), pattern.parts, strict=True):
                terms.add(part, bindings, depth + 1)
        elif pattern.kind == "pool":
            for alternative in pattern.parts:
                self.add(alternative, bindings, depth)
        elif pattern.kind == "variable" and pattern.name in bindings:
            for terms in bindings[pattern.name]:
                self.update(terms, depth)
        else:
            self.has_anything = True

    def update(self, other: "_TermSet", depth: int = 0) -> None:
        """Add all the terms of another set to this one."""
        self.has_anything |= other.has_anything or depth > _MAX_DEPTH
        if self.has_anything:
            return
        self.has_numbers |= other.has_numbers
        self.has_vertex_names |= other.has_vertex_names
        for signature, parts in list(other.functions.items()):
            for terms, part in zip(self._arguments(signature), parts, strict=True):
                terms.update(part, depth + 1)

    def mismatches(self, pattern: Pattern) -> Iterator[_Mismatch]:
        """Yield each part of an atom's pattern that matches no term in this set, as a misspelt name would."""
        if self.has_anything:
            return
        if pattern.kind == "pool":
            for alternative in pattern.parts:
                yield from self.mismatches(alternative)
        elif pattern.kind == "function" and pattern.signature in self.functions:
            for terms, part in zip(self.functions[pattern.signature], pattern.parts, strict=True):
                yield from terms.mismatches(part)
        elif not self._admits(pattern):
            yield _Mismatch(pattern, self)

    def bind(self, pattern: Pattern, bindings: defaultdict[str, list["_TermSet"]]) -> None:
        """Record, for each variable in the pattern, the terms that a match can give it."""
        if pattern.kind == "variable":
            bindings[pattern.name].append(self)
        for index, part in enumerate(pattern.parts):
            if pattern.kind == "pool" or self.has_anything:
                self.bind(part, bindings)
            elif pattern.signature in self.functions:
                self.functions[pattern.signature][index].bind(part, bindings)
            else:
                _TermSet().bind(part, bindings)

    def _admits(self, pattern: Pattern) -> bool:
        """Return whether a number, constant or name that this set does not list can still be in it."""
        if pattern.kind == "number":
            return self.has_numbers
        if pattern.kind == "constant":
            return pattern.name in PLAYERS or not self.are_players()
        if pattern.kind == "function":
            return self.has_vertex_names and not pattern.parts and pattern.name not in PLAYERS
        return True

    def _arguments(self, signature: Signature) -> list["_TermSet"]:
        if signature not in self.functions:
            self.functions[signature] = [_TermSet() for _ in range(signature.arity)]
        return self.functions[signature]


class _Substitution:
    """Replaces the bare names that are constants."""

    def __init__(self, constants: Mapping[str, str], is_case_known: bool) -> None:
        self._constants = constants
        self._is_case_known = is_case_known

    def in_rule(self, rule: RulePattern) -> RulePattern:
        heads = tuple(map(self._in_atom, rule.heads))
        return rule._replace(heads=heads, reads=tuple(map(self._in_atom, rule.reads)))

    def _in_atom(self, atom: Atom) -> Atom:
        parts = (
            self._in_term(part, is_player=index in atom.player_indices)
            for index, part in enumerate(atom.pattern.parts)
        )
        return atom._replace(pattern=function(atom.pattern.name, *parts))

    def _in_term(self, term: Pattern, is_player: bool) -> Pattern:
        """Return the term with each constant replaced by its value."""
        if term.parts:
            return term._replace(parts=tuple(self._in_term(part, is_player) for part in term.parts))
        if term.kind != "function" or not re.fullmatch(IDENTIFIER, term.name):
            return term
        if term.name not in self._constants:
            is_literal = self._is_case_known or is_player or term.name in PLAYERS
            return term if is_literal else ANYTHING
        value = term.name
        for _ in self._constants:  # One constant may name another, and clingo refuses a cycle later.
            value = self._constants.get(value, value)
        return Pattern("number" if re.fullmatch("-?[0-9]+", value) else "constant", value)


def _vertex_set(signatures: frozenset[Signature] | None, rules: list[RulePattern]) -> _TermSet:
    """Return the set of terms that the check for misspellings accepts as vertices.

    Every number and bare name does; references.py checks the names. So does a compound term that a rule
    looks for on the board, as it may be meant for other boards, unless it nearly matches one of the case's.
    """
    vertices = _TermSet()
    if signatures is None:
        vertices.has_anything = True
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
    """Yield the patterns, with each pool replaced by its alternatives."""
    for pattern in patterns:
        if pattern.kind == "pool":
            yield from _alternatives(pattern.parts)
        else:
            yield pattern


def _given_by_case_and_hooks(program: ProgramPattern, vertices: _TermSet) -> _TermSet:
    """Return the atoms that can hold without any rule of the user's: those of the case and of chase."""
    given = _TermSet()
    for name, arity in program.unrestricted:
        given.add(function(name, *[ANYTHING] * arity), {})
    for signature, hook in vocabulary.hooks_of("moves" if program.is_by_moves else "steps").items():
        is_from_rules_alone = hook.forms == ("moves",) and signature not in (vocabulary.TURN, WINS)
        if is_from_rules_alone:
            continue
        # In a game on the hooks, a place can also be a team, which the encodings make.
        places_are_vertices = program.is_by_moves or signature in (NODE, EDGE)
        patterns = {"player": _PLAYER, "place": Pattern("variable", "V") if places_are_vertices else ANYTHING}
        arguments = (patterns.get(argument, ANYTHING) for argument in hook.arguments)
        given.add(function(hook.name, *arguments), {"V": [vertices]})
    return given


def _next_position_rules(rules: list[RulePattern]) -> Iterator[RulePattern]:
    """Yield each rule for init/1 or next/1 again, with now/1 in its head."""
    for rule in rules:
        facts = (head for head in rule.heads if head.pattern.signature in (INIT, NEXT))
        heads = tuple(head._replace(pattern=function(NOW.name, *head.pattern.parts)) for head in facts)
        if heads:
            yield rule._replace(heads=heads)


def _derive(rules: list[RulePattern], given: _TermSet, checks_premises: bool) -> _TermSet:
    """Return the given atoms together with all that the rules can derive from them."""
    atoms = _TermSet()
    atoms.update(given)
    size = -1
    while size < atoms.size():
        size = atoms.size()
        for rule in rules:
            premises = [atom.pattern for atom in rule.reads if atom.is_premise]
            is_checked = checks_premises and rule.needs_all_premises
            if is_checked and any(any(atoms.mismatches(premise)) for premise in premises):
                continue
            bindings = defaultdict[str, list[_TermSet]](list)
            for premise in premises:
                atoms.bind(premise, bindings)
            for name in rule.assigned:
                bindings.pop(name, None)
            for head in rule.heads:
                atoms.add(head.pattern, bindings)
    return atoms


def _validate_players_in_heads(rules: list[RulePattern]) -> None:
    """Raise RulesError if a derived atom such as wins/1 has something other than bob or alice as player."""
    players = _TermSet()
    players.add(_PLAYER, {})
    for head in (head for rule in rules for head in rule.heads):
        for index in head.player_indices:
            for mismatch in players.mismatches(head.pattern.parts[index]):
                raise _mismatch_error(head, mismatch)


def _validate_reads(rules: list[RulePattern], atoms: _TermSet) -> None:
    reads = (atom for rule in rules for atom in rule.reads)
    failures = [(atom, mismatch) for atom in reads for mismatch in atoms.mismatches(atom.pattern)]
    if failures:
        # Where nothing at all can stand, the cause is likely to be one of the other failures.
        raise _mismatch_error(*min(failures, key=lambda failure: failure[1].candidates.size() == 0))


def _mismatch_error(atom: Atom, mismatch: _Mismatch) -> RulesError:
    """Return the error for an atom that can never hold, with a guess at the right spelling."""
    pattern, candidates = mismatch
    term = _describe(pattern.signature) if pattern.kind == "function" else pattern.name or "a number"
    if candidates.are_players():
        hint = did_you_mean(term.strip('"').lower(), PLAYERS)
        return RulesError(f"{atom.where}: the player in {atom.text} must be bob or alice, not {term}{hint}")
    if pattern is atom.pattern:
        return RulesError(
            f"{atom.where}: {atom.text} can never hold, as no rule can derive {pattern.signature}"
        )
    hint = did_you_mean(term, map(_describe, candidates.functions))
    if not hint and re.fullmatch(IDENTIFIER, term):
        hint = "; a variable starts with a capital letter, and a constant needs a #const"
    return RulesError(
        f"{atom.where}: {atom.text} can never hold, as neither the rules nor the case put {term} there{hint}"
    )


def _describe(signature: Signature) -> str:
    """Return a function symbol as messages show it, such as `home`, `cell/2` or `(...)/2`."""
    if signature.arity == 0:
        return signature.name or "()"
    return f"{signature.name or '(...)'}/{signature.arity}"


def _validate_facts_are_read(rules: list[RulePattern]) -> None:
    """Refuse a fact of a game by moves that no rule reads, which is a misspelling in init/1 or next/1."""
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
                name = _describe(fact.signature)
                raise RulesError(
                    f"{head.where}: the fact {name} has no effect, as now/1 never reads it"
                    + did_you_mean(name, map(_describe, read))
                )
