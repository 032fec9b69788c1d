"""The Rules value: everything that a worker needs to play a game, with no file left to read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from chase.asp.constants import parse_settings
from chase.asp.parsing import Occurrence, ParsedProgram, Rule, parse_program
from chase.asp.source import Source
from chase.errors import Outcome, RulesError, capture
from chase.options import Options
from chase.rules.encodings import Encodings
from chase.rules.files import RuleFiles
from chase.rules.lint import lint, lint_constants
from chase.rules.lint_semantics import lint_semantics
from chase.rules.matching import validate_atoms
from chase.rules.patterns import ProgramPattern, program_pattern
from chase.rules.references import ExternalReference, find_external_references
from chase.rules.symbols import SymbolTable, players_of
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

_MIN_TIMEOUT = 30  # seconds for parsing the rules, however short the limit for one case is
_MAX_CACHED_RULES = 32
# Not an lru_cache, because the pool that builds the rules must not be part of the key.
_cache: dict[RuleFiles, "Outcome[Rules]"] = {}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A game with its variants and constants, parsed and checked. Its properties say how it may be solved."""

    sources: tuple[Source, ...]  # the game and its variants
    files: RuleFiles
    symbols: SymbolTable
    external_references: tuple[ExternalReference, ...]
    patterns: ProgramPattern
    defaults: tuple[str, ...]  # the parts of defaults.lp that the rules read
    reads_team_steps: bool  # whether a rule reads step/3 for a whole team of cops
    memories_follow_edges: bool  # whether remembers/3 depends on edge/2
    starts_read: tuple[str, ...]  # the players whose start/2 the rules read
    stated_vetoes: tuple[str, ...]  # the facts of blocked/3
    settings: Mapping[str, str]  # the constants that -c sets, as ASP text

    @property
    def encodings(self) -> Encodings:
        return self.files.encodings

    @property
    def is_by_moves(self) -> bool:
        """Whether the game is stated by the rules of one move, through move.lp."""
        return self.symbols.form == "moves"

    @property
    def is_by_steps(self) -> bool:
        """Whether the game is stated by each piece's steps, as rules.lp and its variants are."""
        return self.symbols.form == "steps"

    @property
    def is_by_positions(self) -> bool:
        """Whether the game lists its own position/1 and move/2."""
        return self.symbols.form == "positions"

    @property
    def custom_semantics(self) -> tuple[Source, ...]:
        """The user's files that replace wellfounded.lp, if there are any."""
        return self.files.semantics if isinstance(self.files.semantics, tuple) else ()

    @property
    def has_custom_definition(self) -> bool:
        """Whether the user has replaced the semantics or edited the definition.

        The optimisations are tested equivalent to the shipped definition only, so none applies then.
        """
        return bool(self.custom_semantics or self.encodings.edits)

    @property
    def allows_optimised_routes(self) -> bool:
        """Whether chase may pick any optimised encoding that fits the rules and the board.

        It may not if --semantics names one, if the definition is the user's, or in a game by moves.
        """
        return self.files.semantics is None and not self.has_custom_definition and not self.is_by_moves

    @property
    def allows_factoring(self) -> bool:
        """Whether each side's moves may be grounded apart from the other side's place, as in factored.lp."""
        is_permitted = self.allows_optimised_routes or self.files.semantics == "factored"
        return is_permitted and self.coupling_hook is None

    @property
    def reads_starts(self) -> bool:
        """Whether a rule reads start/2, so that each pair of starts needs a solve of its own."""
        return START in self.symbols.reads

    @property
    def coupling_hook(self) -> Signature | None:
        """A hook in use that makes one side's moves depend on the other's place."""
        return next((hook for hook in COUPLING if hook in self.symbols.derives), None)

    def with_settings(self, settings: Mapping[str, str]) -> "Rules":
        return replace(self, settings=settings)

    def applicable_options(self, options: Options) -> Options:
        """Return the options with only the constants that are set here, to print in a command."""
        constants = {name: value for name, value in options.constants.items() if name in self.settings}
        return replace(options, constants=constants)

    def with_applicable_settings(self) -> "Rules":
        """Return these rules without the constants that were set for an instance or for other rules."""
        return self.with_settings(self.symbols.applicable_settings(self.settings))


def load(options: Options, pool: Pool) -> Rules:
    """Read, parse and check the rules that the options name.

    The files are read on each call, so an edit is seen at once. Unchanged text is not parsed again.
    """
    files = RuleFiles.read(options)
    settings = parse_settings(options.constants, reserved=PLAYERS)
    built = _cache.get(files)
    if built is None:
        seconds = max(options.timeout, _MIN_TIMEOUT)
        built = pool.call(capture, _build, files, where="the rules", seconds=seconds)
        if len(_cache) >= _MAX_CACHED_RULES:
            _cache.clear()
        _cache[files] = built
    rules = built.unwrap().with_settings(settings)
    validate_atoms(rules.patterns, {**rules.symbols.constants, **settings}, case=None)
    return rules


def without_variant(rules: Rules, variant: Source) -> Rules:
    """Return the same rules with one variant left out. Run this in a worker."""
    if variant not in rules.files.variants:
        raise RulesError(f"{variant.name} is not a variant")
    others = tuple(source for source in rules.files.variants if source != variant)
    return _build(rules.files._replace(variants=others))


def _build(files: RuleFiles) -> Rules:
    """Parse and lint the files. This runs in a worker, because clingo's parser can crash."""
    sources = (*files.game, *files.variants)
    parsed = parse_program(sources, RulesError)
    edited = parse_program(files.encodings.edits, RulesError)
    included = [name for name in (*HOOK_FILES, MOVE) if files.encodings[name][0] in files.included]
    symbols = SymbolTable.of(parsed).as_game(included).with_edits(edited)
    lint(parsed, symbols, files, read_elsewhere=edited.read_predicates())

    all_rules = list(parsed.rules)
    if isinstance(files.semantics, tuple):
        semantics = parse_program(files.semantics, RulesError)
        lint_semantics(semantics, symbols, files.semantics[0].name)
        semantics_symbols = replace(symbols, names=frozenset(semantics.names()))
        lint_constants(semantics, semantics_symbols, files.is_shipped)
        symbols = symbols.with_semantics(semantics)
        all_rules += semantics.rules

    reads = [occurrence for rule in all_rules for occurrence in rule.reads]
    starts_read = _players_in(reads, START)
    rules = Rules(
        sources=sources,
        files=files,
        symbols=symbols,
        external_references=find_external_references(parsed, symbols),
        patterns=program_pattern(parsed, symbols, derived_elsewhere=edited.derived_predicates()),
        defaults=(*_default_player_parts(parsed, symbols), *_default_place_parts(parsed, symbols, reads)),
        reads_team_steps=bool(files.encodings.edits) or any(map(_reads_team_steps, all_rules)),
        memories_follow_edges=EDGE in parsed.dependencies_of({REMEMBERS}, through_constraints=False),
        starts_read=tuple(player for player in PLAYERS if player in starts_read),
        stated_vetoes=tuple(rule.head for rule in parsed.rules if _is_stated_veto(rule)),
        settings={},
    )
    if files.semantics == "factored":
        _validate_factored(rules)
    return rules


def _validate_factored(rules: Rules) -> None:
    """Raise RulesError if the faster encoding that --semantics factored selects could be wrong for the rules.

    Wrong means that it could differ from the definition.
    """
    hook, edits = rules.coupling_hook, rules.encodings.edits
    if rules.is_by_moves:
        cause = "factored.lp cannot express a game by moves"
    elif hook:
        cause = f"{rules.symbols.derives[hook]}: factored.lp cannot express {hook}"
    elif edits:
        cause = f"{edits[0].name} is edited, and factored.lp is tested equivalent only to the original file"
    else:
        return
    raise RulesError(f"{cause}; leave out --semantics")


def _is_stated_veto(rule: Rule) -> bool:
    return rule.kind == "plain" and rule.derives[0].signature == BLOCKED and not rule.statement.body


def _players_in(occurrences: Iterable[Occurrence], signature: Signature) -> set[str]:
    """Return the players that these atoms are about: p(bob, ...) gives Bob, and p(X, ...) gives both."""
    return {
        player
        for occurrence in occurrences
        if occurrence.signature == signature
        for player in players_of(occurrence)
    }


def _reads_team_steps(rule: Rule) -> bool:
    """Return whether the rule reads a step/3 of Alice's that could move all of her pieces, and not just one.

    If the body requires either end of the step to be a vertex, it is the step of one piece.
    """
    steps = [
        occurrence
        for occurrence in rule.reads
        if occurrence.signature == STEP and "alice" in players_of(occurrence)
    ]
    if not steps:
        return False
    body = {str(literal) for literal in rule.statement.body}
    board_atoms = [
        occurrence
        for occurrence in rule.reads
        if occurrence.signature in (NODE, EDGE) and str(occurrence) in body
    ]
    vertices = {str(argument) for occurrence in board_atoms for argument in occurrence.arguments} - {"_"}
    return any(vertices.isdisjoint(map(str, step.arguments[1:])) for step in steps)


def _default_player_parts(parsed: ParsedProgram, symbols: SymbolTable) -> list[str]:
    """Return the #program parts of defaults.lp to ground, for who moves first and who wins endless play.

    They are needed if the rules read first/1 or endless/1, and are returned by name.
    A hook that the rules derive from itself, as in first(alice) :- not first(bob), can have no default. If
    other rules read it too, it gets a part that requires it to hold for one of the players.
    """
    parts = []
    for hook in (FIRST, ENDLESS):
        readers = [rule for rule in parsed.rules if any(read.signature == hook for read in rule.reads)]
        dependencies = parsed.dependencies_of({hook}, through_constraints=False)
        in_loop = [rule for rule in readers if any(head.signature in dependencies for head in rule.derives)]
        if in_loop and len(readers) > len(in_loop):
            parts.append(f"{hook.name}_is_stated")
        elif not in_loop and hook in symbols.reads:
            parts.append(hook.name)
    return parts


def _default_place_parts(parsed: ParsedProgram, symbols: SymbolTable, reads: list[Occurrence]) -> list[str]:
    """Return the #program parts of defaults.lp to ground, to say that a player may stand on any vertex.

    A player gets one if the rules read that player's place/2 but never derive it. Names are returned.
    """
    if PLACE not in symbols.hooks:
        return []
    have_places = _players_in((occurrence for rule in parsed.rules for occurrence in rule.derives), PLACE)
    if TEAMS in symbols.hook_files:
        have_places.add("alice")
    return [f"places_of_{player}" for player in sorted(_players_in(reads, PLACE) - have_places)]
