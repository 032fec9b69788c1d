"""The symbol table of a set of rules: the predicates that they derive and read, and their constants."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from chase.asp import syntax
from chase.asp.outline import Outline, Use
from chase.errors import Location
from chase.rules import vocabulary
from chase.rules.vocabulary import HOOKS, MOVE, PLACE, POSITION, TEAMS, WHOLE_GAME, Argument, Hook, Kind
from chase.terms import PLAYERS, START, Signature


@dataclass(frozen=True)
class Usage:
    """The predicates and names that some rules use."""

    derives: Mapping[Signature, Location]  # each with the first line that derives it
    reads: frozenset[Signature]
    declared: frozenset[Signature]  # by #defined
    constants: Mapping[str, str]  # by #const, with their values
    names: frozenset[str]  # bare names, which -c may also set
    kind: Kind | None = None  # None for a condition or an instance
    included: frozenset[str] = frozenset()  # those of the hooks' files that the rules include

    @staticmethod
    def of(parsed: Outline) -> "Usage":
        """Collect the predicates and names of some rules that are not yet known to be a game."""
        return Usage(
            derives={signature: use.where for signature, use in parsed.derived().items()},
            reads=frozenset(parsed.read()),
            declared=frozenset(parsed.declared),
            constants={name: definition.value for name, definition in parsed.constants().items()},
            names=frozenset(parsed.names()),
        )

    def as_game(self, included: Collection[str]) -> "Usage":
        """Add the form of the game, given the files of the encodings that its rules include."""
        kind: Kind
        if MOVE in included:
            kind = "moves"
        elif POSITION in self.derives:
            kind = "positions"
        else:
            kind = "steps"
        return replace(self, kind=kind, included=frozenset(included))

    def with_semantics(self, semantics: Outline) -> "Usage":
        """Add what a user's semantics reads from the case and the rules, as if the rules read it."""
        return replace(
            self,
            reads=self.reads | (semantics.read() - semantics.derived().keys() - WHOLE_GAME),
            declared=self.declared | semantics.declared,
        )

    def with_edits(self, edits: Outline) -> "Usage":
        """Add what a user has written into chase's own files, as if it stood in a variant."""
        edited = Usage.of(edits)
        # The files read the hooks to give them a meaning, which does not mean that the game uses them.
        reads = {signature for signature in edited.reads if _is_public(signature) and signature not in HOOKS}
        if _reads_starts_for_the_game(edits):
            reads.add(START)
        derives = {signature: where for signature, where in edited.derives.items() if _is_public(signature)}
        return replace(
            self,
            derives={**derives, **self.derives},
            reads=self.reads | reads,
            declared=self.declared | (edited.declared - HOOKS.keys()),
            constants={**edited.constants, **self.constants},
            names=self.names | edited.constants.keys(),
        )

    @cached_property
    def hooks(self) -> dict[Signature, Hook]:
        """The hooks that have a meaning in this form of game."""
        return vocabulary.hooks_of(self.kind)

    def indices(self, signature: Signature, argument: Argument) -> list[int]:
        """Return the indices of the arguments that have this role, if the predicate is a hook."""
        arguments = self.hooks[signature].arguments if signature in self.hooks else ()
        return [index for index, role in enumerate(arguments) if role == argument]

    @cached_property
    def hook_files(self) -> frozenset[str]:
        """The files of the encodings that must be loaded for the hooks in use."""
        used = (HOOKS[signature].file for signature in self.hooks.keys() & {*self.derives, *self.reads})
        return self.included.union(filter(None, used))

    @cached_property
    def known(self) -> frozenset[Signature]:
        """Every predicate that a misspelt one could have been meant as."""
        return frozenset({*self.hooks, *self.derives, *self.declared})

    @cached_property
    def wanted(self) -> frozenset[Signature]:
        """The predicates that the rules read, other than hooks. An instance may give facts for these."""
        return self.reads.difference(self.hooks)

    @property
    def has_own_places(self) -> bool:
        """Whether a player can stand on something other than a vertex."""
        return PLACE in self.derives or TEAMS in self.hook_files

    def own(self, settings: Mapping[str, str]) -> dict[str, str]:
        """Return those settings of -c that name a constant of these rules."""
        return {
            name: value for name, value in settings.items() if name in self.constants or name in self.names
        }


def _is_public(signature: Signature) -> bool:
    return not vocabulary.is_reserved(signature) and signature not in WHOLE_GAME


def _reads_starts_for_the_game(edits: Outline) -> bool:
    """Return whether an edit reads start/2. The shipped files do so only for private atoms and checks."""
    reading = (rule for rule in edits.rules if any(use.signature == START for use in rule.reads))
    heads = {use.signature.name for rule in reading for use in rule.derives}
    return any(not name.startswith("_") and name not in ("error", "node") for name in heads)


def players_of(use: Use) -> tuple[str, ...]:
    """Return the players that the first argument of this atom could name."""
    name = syntax.name_of(use.arguments[0])
    return (name,) if name and name in PLAYERS else PLAYERS
