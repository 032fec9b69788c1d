"""What a set of rules makes of predicates and names."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from chase.asp.constants import names_in
from chase.asp.outline import Outline, Use
from chase.asp.source import Source
from chase.rules.vocabulary import EXTENSIONS, HOOKS, PLACE, TEAMS, Extension
from chase.terms import BOARD, PLAYERS, STRING, Signature


@dataclass(frozen=True)
class Usage:
    derives: Mapping[Signature, str]  # and where first
    reads: frozenset[Signature]
    declared: frozenset[Signature]
    constants: Mapping[str, str]  # by #const, with their values
    names: frozenset[str]  # bare names, which -c may also set
    extensions: tuple[Extension, ...]

    @staticmethod
    def of(sources: Sequence[Source], parsed: Outline, included: Collection[Extension]) -> "Usage":
        derives = {signature: use.where for signature, use in parsed.derived().items()}
        reads = frozenset(parsed.read())
        extensions = tuple(e for e in EXTENSIONS if e in included or e.trigger in derives.keys() - reads)
        names = frozenset().union(*(names_in(source.text) for source in sources))
        constants = {d.name: d.value for d in sorted(parsed.definitions, key=lambda d: not d.is_default)}
        return Usage(derives, reads, frozenset(parsed.declared), constants, names, extensions)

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


def is_ground(term: str) -> bool:
    return not re.search(r"(?<![\w'])(?:[_']*[A-Z]|_(?![\w']))", re.sub(STRING, "", term))


def players_of(use: Use) -> tuple[str, ...]:
    """Whom the first argument could name."""
    return (use.arguments[0],) if use.arguments[0] in PLAYERS else PLAYERS
