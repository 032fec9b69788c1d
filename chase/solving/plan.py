"""Which entry files a case is grounded with. docs/architecture.md has the same table of routes."""

from collections.abc import Mapping, Sequence

from chase.asp.constants import overrides
from chase.asp.source import Source
from chase.instance import Instance
from chase.rules import encodings
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import HOOK_FILES, PLACE
from chase.solving import protocol
from chase.solving.protocol import Report, Topics
from chase.terms import NODE

_TINY_BOARD = 12  # vertices; a stream of such boards takes a sixth less time by steps


def has_own_steps(rules: Rules) -> bool:
    """Whether neither side's moves depend on the other's place, and the quick routes may make use of that."""
    is_quick = rules.files.semantics in ("factored", None) and not rules.has_own_definition
    return is_quick and not rules.coupling_hook


def all_topics(rules: Rules, topics: Topics) -> Topics:
    """With those that follow from the rules."""
    if "arena" in topics:
        topics |= {"steps" if has_own_steps(rules) else "moves"}
    if rules.reads_team_steps:
        topics |= {"team steps"}
    return topics


def beside_the_rules(rules: Rules, case_constants: Mapping[str, str]) -> list[Source]:
    """Only the checks that can fire are loaded, unless the definition is edited. Then all of main.lp is."""
    files = rules.encodings
    entries = [encodings.DRIVER, *(name for name in HOOK_FILES if name in rules.usage.hook_files)]
    if files.edits:
        entries.append(encodings.MAIN)
    return [
        overrides({**case_constants, **rules.usage.own(rules.settings)}),
        *(source for entry in entries for source in files[entry] if source not in files.deferred),
        *rules.files.included,
        *(Source("vetoes", f"_stated({number},{veto}).") for number, veto in enumerate(rules.stated_vetoes)),
        *(files.part(encodings.DEFAULTS, name) for name in rules.defaults),
    ]


def route(rules: Rules, topics: Topics, cases: Sequence[Instance], reports: Sequence[Report]) -> str | None:
    """The entry for boards that are grounded together. ``reports`` are those of the rules alone."""
    if "verdict" not in topics:
        if "arena" not in topics or rules.usage.kind == "positions":
            return None
        return encodings.WHOLE_MOVES if has_own_steps(rules) else encodings.POSITIONS
    if rules.files.semantics is None and not rules.has_own_definition:
        if "arena" not in topics and all(protocol.has_shape(report, "by legs") for report in reports):
            return encodings.BY_LEGS
        is_composed = any(protocol.has_shape(report, "composed") for report in reports)
        keeps_board = not is_composed and not {NODE, PLACE} & rules.usage.derives.keys()
        if has_own_steps(rules) and keeps_board and all(len(case.nodes) <= _TINY_BOARD for case in cases):
            return encodings.BY_STEPS
    return encodings.FACTORED if has_own_steps(rules) else definition(rules)


def last_stage(route: str | None, rules: Rules, topics: Topics) -> list[Source]:
    """Return the files to ground after the rules: the route's, and report.lp if a topic needs it."""
    sources = sources_of(route, rules) if route else []
    if not topics <= protocol.RESULT | {"team steps"}:
        sources += rules.encodings[encodings.REPORT]
    return sources


def definition(rules: Rules) -> str:
    return encodings.WHOLE_GAME if rules.usage.kind == "positions" else encodings.DEFINITION


def sources_of(entry: str, rules: Rules) -> list[Source]:
    """A user's own semantics takes the place of wellfounded.lp."""
    sources, replaced = rules.encodings[entry], rules.encodings[encodings.WELLFOUNDED]
    if rules.own_semantics and replaced[0] in sources:
        return [*(source for source in sources if source not in replaced), *rules.own_semantics]
    return list(sources)
