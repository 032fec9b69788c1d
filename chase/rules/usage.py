"""What a set of rules makes of predicates and names."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from chase.asp import syntax
from chase.asp.outline import Outline, Use
from chase.rules import extensions
from chase.rules.vocabulary import HOOKS, PLACE, TEAMS, Extension
from chase.terms import BOARD, PLAYERS, Signature


@dataclass(frozen=True)
class Usage:
    derives: Mapping[Signature, str]  # and where first
    reads: frozenset[Signature]
    declared: frozenset[Signature]
    constants: Mapping[str, str]  # by #const, with their values
    names: frozenset[str]  # bare names, which -c may also set
    extensions: tuple[Extension, ...]

    @staticmethod
    def of(parsed: Outline, included: Collection[Extension]) -> "Usage":
        return Usage(
            {signature: use.where for signature, use in parsed.derived().items()},
            frozenset(parsed.read()),
            frozenset(parsed.declared),
            {d.name: d.value for d in sorted(parsed.definitions, key=lambda d: not d.is_default)},
            frozenset(parsed.names()),
            extensions.in_use(parsed, included),
        )

    def with_semantics(self, semantics: Outline) -> "Usage":
        """What a user's semantics takes from the case and the rules counts as read by the rules."""
        return replace(
            self,
            reads=self.reads | (semantics.read() - semantics.derived().keys()),
            declared=self.declared | semantics.declared,
        )

    @cached_property
    def hooks(self) -> frozenset[Signature]:
        return HOOKS.union(*(extension.hooks for extension in self.extensions))

    @cached_property
    def given(self) -> frozenset[Signature]:
        """What the extensions derive for the rules to read."""
        return frozenset().union(*(extension.gives for extension in self.extensions))

    @cached_property
    def known(self) -> frozenset[Signature]:
        return frozenset({*BOARD, *self.hooks, *self.given, *self.derives, *self.declared})

    @cached_property
    def wanted(self) -> frozenset[Signature]:
        """The further facts that an instance may give."""
        return self.reads - self.hooks - self.given - BOARD

    @property
    def has_own_places(self) -> bool:
        return PLACE in self.derives or TEAMS in self.extensions

    def own(self, settings: Mapping[str, str]) -> dict[str, str]:
        return {
            name: value for name, value in settings.items() if name in self.constants or name in self.names
        }


def players_of(use: Use) -> tuple[str, ...]:
    """Whom the first argument could name."""
    name = syntax.name_of(use.arguments[0])
    return (name,) if name and name in PLAYERS else PLAYERS
