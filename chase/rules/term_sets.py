"""Overestimates of the terms that can stand in an atom, for the check for misspellings (matching.py)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from chase.rules.patterns import ANYTHING, Pattern, function
from chase.terms import PLAYERS, Signature

ANY_PLAYER = Pattern("pool", parts=tuple(map(function, PLAYERS)))

_MAX_DEPTH = 5  # Anything deeper matches everything, so that recursive terms come to an end.
_PLAYER_SIGNATURES = {Signature(player, 0) for player in PLAYERS}

Bindings = Mapping[str, list["TermSet"]]  # for each variable, what each atom that has it allows


class Mismatch(NamedTuple):
    pattern: Pattern  # the part of an atom that matches nothing
    candidates: "TermSet"  # what can stand there


class TermSet:
    """An overestimate of a set of ground terms or atoms. The arguments of a function are kept apart."""

    def __init__(self) -> None:
        self.allows_any_term = False
        self.has_numbers = False
        self.has_vertex_names = False  # every bare name and string, except bob and alice
        self.functions: dict[Signature, list[TermSet]] = {}

    def size(self) -> int:
        """Return a number that grows whenever terms are added."""
        below = sum(1 + sum(part.size() for part in parts) for parts in self.functions.values())
        return self.allows_any_term + self.has_numbers + self.has_vertex_names + below

    def are_players(self) -> bool:
        """Return whether the set holds just bob and alice."""
        has_others = self.allows_any_term or self.has_numbers or self.has_vertex_names
        return not has_others and self.functions.keys() == _PLAYER_SIGNATURES

    def add(self, pattern: Pattern, bindings: Bindings, depth: int = 0) -> None:
        """Add every term that a pattern such as cell(X,1) can stand for, given its variables' values.

        A variable that is not in ``bindings`` can be anything.
        """
        if depth > _MAX_DEPTH:
            self.allows_any_term = True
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
            self.allows_any_term = True

    def update(self, other: "TermSet", depth: int = 0) -> None:
        """Add all the terms of another set to this one.

        Beyond _MAX_DEPTH levels of nesting, the set then allows any term.
        """
        self.allows_any_term |= other.allows_any_term or depth > _MAX_DEPTH
        if self.allows_any_term:
            return
        self.has_numbers |= other.has_numbers
        self.has_vertex_names |= other.has_vertex_names
        for signature, parts in list(other.functions.items()):
            for terms, part in zip(self._arguments(signature), parts, strict=True):
                terms.update(part, depth + 1)

    def mismatches(self, pattern: Pattern) -> Iterator[Mismatch]:
        """Yield each part of an atom's pattern that matches no term in this set, as a misspelt name would."""
        if self.allows_any_term:
            return
        if pattern.kind == "pool":
            for alternative in pattern.parts:
                yield from self.mismatches(alternative)
        elif pattern.kind == "function" and pattern.signature in self.functions:
            for terms, part in zip(self.functions[pattern.signature], pattern.parts, strict=True):
                yield from terms.mismatches(part)
        elif not self._admits(pattern):
            yield Mismatch(pattern, self)

    def symbols_missing_from(self, other: "TermSet") -> Iterator[tuple[Signature, "TermSet"]]:
        """Yield each name/arity that this set has and ``other`` lacks at the same argument position.

        Each comes with the set of terms that ``other`` has there.
        """
        if other.allows_any_term:
            return
        for signature, parts in self.functions.items():
            if signature in other.functions:
                for part, other_part in zip(parts, other.functions[signature], strict=True):
                    yield from part.symbols_missing_from(other_part)
            elif not other._admits(function(signature.name, *[ANYTHING] * signature.arity)):
                yield signature, other

    def bind(self, pattern: Pattern, bindings: defaultdict[str, list["TermSet"]]) -> None:
        """Add to ``bindings`` the values that each variable can take when the pattern matches this set."""
        if pattern.kind == "variable":
            bindings[pattern.name].append(self)
        for index, part in enumerate(pattern.parts):
            if pattern.kind == "pool" or self.allows_any_term:
                self.bind(part, bindings)
            elif pattern.signature in self.functions:
                self.functions[pattern.signature][index].bind(part, bindings)
            else:
                TermSet().bind(part, bindings)

    def _admits(self, pattern: Pattern) -> bool:
        """Return whether a pattern that is not listed in ``functions`` may still match a term of this set."""
        if pattern.kind == "number":
            return self.has_numbers
        if pattern.kind == "constant":
            return pattern.name in PLAYERS or not self.are_players()
        if pattern.kind == "function":
            return self.has_vertex_names and not pattern.parts and pattern.name not in PLAYERS
        return True

    def _arguments(self, signature: Signature) -> list["TermSet"]:
        if signature not in self.functions:
            self.functions[signature] = [TermSet() for _ in range(signature.arity)]
        return self.functions[signature]


def bindings_of(patterns: Iterable[Pattern], atoms: TermSet) -> Bindings:
    """Return the terms that each variable can get when these patterns are matched against the atoms."""
    bindings = defaultdict[str, list[TermSet]](list)
    for pattern in patterns:
        atoms.bind(pattern, bindings)
    return dict(bindings)


def describe_symbol(signature: Signature) -> str:
    """Return a function symbol as messages show it, such as `home`, `cell/2` or `(...)/2`."""
    if signature.arity == 0:
        return signature.name or "()"
    return f"{signature.name or '(...)'}/{signature.arity}"
