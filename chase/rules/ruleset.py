"""The Rules value: everything that a worker needs to play a game, with no file left to read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from chase.asp.constants import parse_settings
from chase.asp.outline import Outline, Rule, Use, outline
from chase.asp.source import Source
from chase.errors import Attempt, RulesError, attempt
from chase.options import Options
from chase.rules.encodings import Encodings
from chase.rules.files import RuleFiles
from chase.rules.lint import lint, refuse_misused_constants
from chase.rules.mentions import Mention, mentions
from chase.rules.semantics import lint_semantics
from chase.rules.usage import Usage, players_of
from chase.rules.vocabulary import (
    BLOCKED,
    COUPLING,
    ENDLESS,
    FIRST,
    HOOK_FILES,
    MOVE,
    PLACE,
    REMEMBERS,
    STEP,
    TEAMS,
)
from chase.terms import EDGE, NODE, PLAYERS, START, Signature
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
    starts_read: tuple[str, ...]  # the players whose start/2 the rules read
    stated_vetoes: tuple[str, ...]  # the facts of blocked/3
    settings: Mapping[str, str]

    @property
    def encodings(self) -> Encodings:
        return self.files.encodings

    @property
    def reads_starts(self) -> bool:
        """Then one solve cannot serve several starts."""
        return START in self.usage.reads

    @property
    def own_semantics(self) -> tuple[Source, ...]:
        return self.files.semantics if isinstance(self.files.semantics, tuple) else ()

    @property
    def has_own_definition(self) -> bool:
        """Then no short cut is known to give the same values."""
        return bool(self.own_semantics or self.encodings.edits)

    @property
    def coupling_hook(self) -> Signature | None:
        """A hook in use that makes one side's moves depend on the other's place."""
        return next((hook for hook in COUPLING if hook in self.usage.derives), None)

    def with_settings(self, settings: Mapping[str, str]) -> "Rules":
        return replace(self, settings=settings)

    def own_options(self, options: Options) -> Options:
        """With only the constants that these rules have, for a command that is to be run again."""
        return replace(options, constants={k: v for k, v in options.constants.items() if k in self.settings})

    def with_own_settings(self) -> "Rules":
        """Without the constants that were set for an instance or for other rules."""
        return self.with_settings(self.usage.own(self.settings))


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


def without(rules: Rules, source: Source) -> Rules:
    """The same rules, but for one variant. Run this in a worker."""
    if source not in rules.files.variants:
        raise RulesError(f"{source.name} is no variant")
    return _build(rules.files._replace(variants=tuple(s for s in rules.files.variants if s != source)))


def _build(files: RuleFiles) -> Rules:
    """This runs in a worker, as clingo's parser can crash."""
    sources, edits = (*files.game, *files.variants), files.encodings.edits
    parsed, edited = outline(sources, RulesError), outline(edits, RulesError)
    included = [name for name in (*HOOK_FILES, MOVE) if files.encodings[name][0] in files.included]
    usage = Usage.of(parsed).as_game(included).with_edits(edited)
    lint(parsed, usage, files, read_elsewhere=edited.read())
    all_rules = list(parsed.rules)
    if isinstance(files.semantics, tuple):
        semantics = outline(files.semantics, RulesError)
        lint_semantics(semantics, usage, files.semantics[0].name)
        refuse_misused_constants(
            semantics, replace(usage, names=frozenset(semantics.names())), files.is_shipped
        )
        usage = usage.with_semantics(semantics)
        all_rules += semantics.rules
    reads = [use for rule in all_rules for use in rule.reads]
    rules = Rules(
        sources,
        files,
        usage,
        mentions(parsed, usage),
        _defaults(parsed, usage, reads),
        bool(edits) or any(map(_reads_team_steps, all_rules)),
        EDGE in parsed.feeding({REMEMBERS}, through_constraints=False),
        tuple(p for p in PLAYERS if any(use.signature == START and p in players_of(use) for use in reads)),
        tuple(
            rule.head
            for rule in parsed.rules
            if rule.kind == "plain" and rule.derives[0].signature == BLOCKED and not rule.statement.body
        ),
        settings={},
    )
    if files.semantics == "factored" and usage.kind == "moves":
        raise RulesError("factored.lp cannot express a game by moves; leave out --semantics")
    if files.semantics == "factored" and (hook := rules.coupling_hook):
        raise RulesError(f"{usage.derives[hook]}: factored.lp cannot express {hook}; leave out --semantics")
    if files.semantics == "factored" and edits:
        raise RulesError(
            f"{edits[0].name} is edited, and factored.lp is held equal only to the file as it was; "
            "leave out --semantics"
        )
    return rules


def _reads_team_steps(rule: Rule) -> bool:
    """A step with an end that the body needs to be a vertex is one piece's."""
    atoms = [
        use
        for use in rule.reads
        if use.signature in (NODE, EDGE) and any(str(use) == str(literal) for literal in rule.statement.body)
    ]
    vertices = {str(argument) for use in atoms for argument in use.arguments} - {"_"}
    return any(
        use.signature == STEP
        and "alice" in players_of(use)
        and vertices.isdisjoint(map(str, use.arguments[1:]))
        for use in rule.reads
    )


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
    if TEAMS in usage.hook_files:
        placed.add("alice")
    if PLACE not in usage.hooks:
        asked.clear()
    return (*found, *(f"places_of_{player}" for player in sorted(asked - placed)))
