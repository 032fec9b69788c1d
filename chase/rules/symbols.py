"""The symbol table of a set of rules: the predicates that they derive and read, and their constants."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from chase.asp import syntax
from chase.asp.parsing import Occurrence, ParsedProgram
from chase.errors import Location
from chase.rules import vocabulary
from chase.rules.vocabulary import (
    HOOKS,
    MOVE,
    PLACE,
    POSITION,
    POSITION_HOOKS,
    TEAMS,
    ArgumentRole,
    GameForm,
    Hook,
)
from chase.terms import PLAYERS, START, Signature


@dataclass(frozen=True)
class SymbolTable:
    """The predicates and names that some rules use."""

    derives: Mapping[Signature, Location]  # each with the first line that derives it
    reads: frozenset[Signature]
    declared: frozenset[Signature]  # by #defined
    constants: Mapping[str, str]  # by #const, with their values
    names: frozenset[str]  # bare names, which -c may also set
    form: GameForm | None = None  # None for a condition or an instance
    included: frozenset[str] = frozenset()  # those of the hooks' files that the rules include

    @staticmethod
    def of(parsed: ParsedProgram) -> "SymbolTable":
        """Return a table of the predicates, constants and names in a parsed program."""
        return SymbolTable(
            derives={
                signature: occurrence.where for signature, occurrence in parsed.derived_predicates().items()
            },
            reads=frozenset(parsed.read_predicates()),
            declared=frozenset(parsed.declared),
            constants={name: definition.value for name, definition in parsed.constants().items()},
            names=frozenset(parsed.names()),
        )

    def as_game(self, included: Collection[str]) -> "SymbolTable":
        """Return a copy that records how the game is written: by steps, by positions or by moves."""
        form: GameForm
        if MOVE in included:
            form = "moves"
        elif POSITION in self.derives:
            form = "positions"
        else:
            form = "steps"
        return replace(self, form=form, included=frozenset(included))

    def with_semantics(self, semantics: ParsedProgram) -> "SymbolTable":
        """Return a copy of the table that also lists the predicates that a --semantics file needs."""
        return replace(
            self,
            reads=self.reads
            | (semantics.read_predicates() - semantics.derived_predicates().keys() - POSITION_HOOKS),
            declared=self.declared | semantics.declared,
        )

    def with_edits(self, edits: ParsedProgram) -> "SymbolTable":
        """Return a copy of the table that also lists what a user's edits to chase's own files use."""
        edited = SymbolTable.of(edits)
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
        return vocabulary.hooks_of(self.form)

    def argument_indices(self, signature: Signature, argument: ArgumentRole) -> list[int]:
        """Return the indices of the arguments that have this role, if the predicate is a hook."""
        arguments = self.hooks[signature].arguments if signature in self.hooks else ()
        return [index for index, role in enumerate(arguments) if role == argument]

    @cached_property
    def hook_files(self) -> frozenset[str]:
        """The files of the encodings that must be loaded for the hooks in use."""
        used = (HOOKS[signature].file for signature in self.hooks.keys() & {*self.derives, *self.reads})
        return self.included.union(filter(None, used))

    @cached_property
    def known_predicates(self) -> frozenset[Signature]:
        """Every predicate that a misspelt one could have been meant as."""
        return frozenset({*self.hooks, *self.derives, *self.declared})

    @cached_property
    def input_predicates(self) -> frozenset[Signature]:
        """The predicates that the rules read, other than hooks. An instance may give facts for these."""
        return self.reads.difference(self.hooks)

    @property
    def has_custom_places(self) -> bool:
        """Whether a player can stand on something other than a vertex."""
        return PLACE in self.derives or TEAMS in self.hook_files

    def applicable_settings(self, settings: Mapping[str, str]) -> dict[str, str]:
        """Return those settings of -c that name a constant of these rules."""
        return {
            name: value for name, value in settings.items() if name in self.constants or name in self.names
        }


def _is_public(signature: Signature) -> bool:
    return not vocabulary.is_reserved(signature) and signature not in POSITION_HOOKS


def _reads_starts_for_the_game(edits: ParsedProgram) -> bool:
    """Return whether a user's edits to chase's own files make the game depend on start/2.

    The shipped files do so only for private atoms and checks.
    """
    reading = (
        rule for rule in edits.rules if any(occurrence.signature == START for occurrence in rule.reads)
    )
    heads = {occurrence.signature.name for rule in reading for occurrence in rule.derives}
    return any(not name.startswith("_") and name not in ("error", "node") for name in heads)


def players_of(occurrence: Occurrence) -> tuple[str, ...]:
    """Return the players that the first argument of this atom could name."""
    name = syntax.name_of(occurrence.arguments[0])
    return (name,) if name and name in PLAYERS else PLAYERS
