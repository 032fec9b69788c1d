"""The Rules value: everything that a worker needs to play a game, with no file left to read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from chase.asp.constants import parse_settings
from chase.asp.outline import Outline, Use, outline, parts
from chase.asp.source import Source
from chase.errors import Attempt, RulesError, attempt
from chase.options import Options
from chase.rules.files import RuleFiles, engine_source
from chase.rules.lint import lint, refuse_misused_constants
from chase.rules.mentions import Mention, mentions
from chase.rules.semantics import lint_semantics
from chase.rules.usage import Usage, players_of
from chase.rules.vocabulary import (
    COUPLING_HOOKS,
    DISPLACING,
    ENDLESS,
    FIRST,
    MEMORY,
    PATROL,
    PLACE,
    POSITION,
    REMEMBERS,
    STEP,
    TEAMS,
)
from chase.terms import EDGE, PLAYERS, START, Signature
from chase.workers.pool import Pool

_VETTING_SECONDS = 30
_KEPT_RULES = 32
_vetted: dict[RuleFiles, "Attempt[Rules]"] = {}


@dataclass(frozen=True)
class Rules:
    sources: tuple[Source, ...]  # the game and its variants
    files: RuleFiles
    usage: Usage
    mentions: tuple[Mention, ...]
    defaults: tuple[str, ...]  # the parts of defaults.lp that the rules read
    reads_team_steps: bool
    memories_follow_edges: bool
    settings: Mapping[str, str]
    allows_census: bool = False  # set for a batch, whose cases can start again alone if that fails

    @property
    def reads_starts(self) -> bool:
        """Then one solve cannot serve several starts."""
        return START in self.usage.reads

    @property
    def is_whole_game(self) -> bool:
        return POSITION in self.usage.derives

    @property
    def may_be_composed(self) -> bool:
        return bool({TEAMS, MEMORY, DISPLACING}.intersection(self.usage.extensions))

    @property
    def own_semantics(self) -> tuple[Source, ...]:
        return self.files.semantics if isinstance(self.files.semantics, tuple) else ()

    @property
    def coupling_hook(self) -> Signature | None:
        """A hook in use that makes one side's moves depend on the other's place."""
        return next((h for h in COUPLING_HOOKS if h in self.usage.derives and h in self.usage.hooks), None)

    def encoding(self, name: str) -> Source:
        """A file of encodings/, such as "board" or "internal/hunts"."""
        return engine_source(dict(self.files.engine)[name])

    def part(self, name: str, part: str) -> Source:
        return _parts(self.encoding(name))[part]

    def with_settings(self, settings: Mapping[str, str]) -> "Rules":
        return replace(self, settings=settings)

    def with_own_settings(self) -> "Rules":
        """Without the constants that were set for an instance or for other rules."""
        return self.with_settings(self.usage.own(self.settings))


_parts = lru_cache(maxsize=8)(parts)


def load(options: Options, pool: Pool) -> Rules:
    """The files are read each time, so an edit is seen at once; only the same text is not vetted again."""
    files = RuleFiles.read(options)
    settings = parse_settings(options.constants, reserved=PLAYERS)
    if (vetted := _vetted.get(files)) is None:
        seconds = max(options.timeout, _VETTING_SECONDS)
        vetted = pool.call(attempt, _build, files, where="the rules", seconds=seconds)
        if len(_vetted) >= _KEPT_RULES:
            _vetted.clear()
        _vetted[files] = vetted
    return vetted.get().with_settings(settings)


def _build(files: RuleFiles) -> Rules:
    """This runs in a worker, as clingo's parser can crash."""
    sources = (*files.game, *files.variants)
    parsed = outline(list(sources), RulesError)
    usage = Usage.of(parsed, files.included)
    lint(parsed, usage, files)
    reads = [use for rule in parsed.rules for use in rule.reads]
    if isinstance(files.semantics, tuple):
        semantics = outline(list(files.semantics), RulesError)
        lint_semantics(semantics, usage, files.semantics[0].name)
        refuse_misused_constants(
            semantics, replace(usage, names=frozenset(semantics.names())), files.is_shipped
        )
        usage = usage.with_semantics(semantics)
        reads += [use for rule in semantics.rules for use in rule.reads]
    rules = Rules(
        sources,
        files,
        usage,
        mentions(parsed, usage),
        _defaults(parsed, usage, reads),
        PATROL in usage.reads or any(use.signature == STEP and "alice" in players_of(use) for use in reads),
        MEMORY in usage.extensions and EDGE in parsed.feeding({REMEMBERS}, through_constraints=False),
        settings={},
    )
    if files.semantics == "factored" and (hook := rules.coupling_hook):
        raise RulesError(f"{usage.derives[hook]}: factored.lp cannot express {hook}; leave out --semantics")
    return rules


def _defaults(parsed: Outline, usage: Usage, reads: list[Use]) -> tuple[str, ...]:
    """A hook that the rules derive from itself, as in first(alice) :- not first(bob), gets no default."""
    found = []
    for hook in (FIRST, ENDLESS):
        premises = {
            use.signature for r in parsed.rules if hook in (h.signature for h in r.derives) for use in r.reads
        }
        if hook in usage.reads and not (premises and hook in parsed.feeding(premises)):
            found.append(hook.name)
    placed = {
        p for rule in parsed.rules for use in rule.derives if use.signature == PLACE for p in players_of(use)
    }
    asked = {player for use in reads if use.signature == PLACE for player in players_of(use)}
    if TEAMS in usage.extensions:
        placed.add("alice")
    return (*found, *(f"places_of_{player}" for player in sorted(asked - placed)))
