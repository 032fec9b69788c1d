"""What a set of rules makes of predicates and names."""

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
    derives: Mapping[Signature, Location]  # and where first
    reads: frozenset[Signature]
    declared: frozenset[Signature]
    constants: Mapping[str, str]  # by #const, with their values
    names: frozenset[str]  # bare names, which -c may also set
    kind: Kind | None = None  # None for a condition or an instance
    included: frozenset[str] = frozenset()  # those of the hooks' files that the rules include

    @staticmethod
    def of(parsed: Outline) -> "Usage":
        return Usage(
            {signature: use.where for signature, use in parsed.derived().items()},
            frozenset(parsed.read()),
            frozenset(parsed.declared),
            {d.name: d.value for d in sorted(parsed.definitions, key=lambda d: not d.is_default)},
            frozenset(parsed.names()),
        )

    def as_game(self, included: Collection[str]) -> "Usage":
        kind: Kind = "moves" if MOVE in included else "positions" if POSITION in self.derives else "steps"
        return replace(self, kind=kind, included=frozenset(included))

    def with_semantics(self, semantics: Outline) -> "Usage":
        """What a user's semantics takes from the case and the rules counts as read by the rules."""
        return replace(
            self,
            reads=self.reads | (semantics.read() - semantics.derived().keys() - WHOLE_GAME),
            declared=self.declared | semantics.declared,
        )

    def with_edits(self, edits: Outline) -> "Usage":
        """What a user has written into chase's own files counts as if it stood in a variant."""
        own = Usage.of(edits)

        def is_public(signature: Signature) -> bool:
            return not vocabulary.is_reserved(signature) and signature not in WHOLE_GAME

        # The files' own rules read the starts only for the sake of private predicates and checks.
        reading_starts = (r for r in edits.rules if any(use.signature == START for use in r.reads))
        heads = {use.signature for rule in reading_starts for use in rule.derives}
        reads_starts = any(head.name[0] != "_" and head.name not in ("error", "node") for head in heads)
        # Nor does their reading a hook mean that the game uses it.
        reads = {s for s in own.reads if is_public(s) and (s not in HOOKS or (s == START and reads_starts))}
        return replace(
            self,
            derives={s: where for s, where in own.derives.items() if is_public(s)} | dict(self.derives),
            reads=self.reads | reads,
            declared=self.declared | (own.declared - HOOKS.keys()),
            constants={**own.constants, **self.constants},
            names=self.names | own.constants.keys(),
        )

    @cached_property
    def hooks(self) -> dict[Signature, Hook]:
        return vocabulary.hooks_of(self.kind)

    def indices(self, signature: Signature, argument: Argument) -> list[int]:
        """Which arguments of this predicate are of that sort. None are, unless it is a hook."""
        arguments = self.hooks[signature].arguments if signature in self.hooks else ()
        return [index for index, own in enumerate(arguments) if own == argument]

    @cached_property
    def hook_files(self) -> frozenset[str]:
        used = (HOOKS[signature].file for signature in self.hooks.keys() & {*self.derives, *self.reads})
        return self.included.union(filter(None, used))

    @cached_property
    def known(self) -> frozenset[Signature]:
        return frozenset({*self.hooks, *self.derives, *self.declared})

    @cached_property
    def wanted(self) -> frozenset[Signature]:
        """The further facts that an instance may give."""
        return self.reads.difference(self.hooks)

    @property
    def has_own_places(self) -> bool:
        return PLACE in self.derives or TEAMS in self.hook_files

    def own(self, settings: Mapping[str, str]) -> dict[str, str]:
        return {
            name: value for name, value in settings.items() if name in self.constants or name in self.names
        }


def players_of(use: Use) -> tuple[str, ...]:
    """Whom the first argument could name."""
    name = syntax.name_of(use.arguments[0])
    return (name,) if name and name in PLAYERS else PLAYERS
