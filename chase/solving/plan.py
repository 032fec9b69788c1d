"""Picks the encodings that a case is grounded with. docs/architecture.md has the same table of routes.

A route is an entry file that derives the values of positions. Every route gives the
values of the definition, and they differ only in speed and in the games that they can express.
"""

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

# A stream of boards up to this size takes a sixth less time with by_steps.lp than with factored.lp.
_MAX_VERTICES_BY_STEPS = 12


def all_topics(rules: Rules, topics: Topics) -> Topics:
    """Return the requested topics together with those that follow from the rules."""
    if "arena" in topics:
        topics |= {"steps" if rules.allows_factoring else "moves"}
    if rules.reads_team_steps:
        topics |= {"team steps"}
    return topics


def beside_the_rules(rules: Rules, case_constants: Mapping[str, str]) -> list[Source]:
    """Return what is grounded in one stage with the rules: constants, hook files, checks and defaults.

    Only the files of the hooks in use are included. If the definition is edited, all of main.lp is.
    """
    files = rules.encodings
    entries = [encodings.DRIVER, *(name for name in HOOK_FILES if name in rules.usage.hook_files)]
    if files.edits:
        entries.append(encodings.MAIN)
    return [
        overrides({**case_constants, **rules.usage.own(rules.settings)}),
        *(source for entry in entries for source in files[entry] if source not in files.deferred),
        *rules.files.included,
        *(
            Source("vetoes", f"_stated_veto({number},{veto}).")
            for number, veto in enumerate(rules.stated_vetoes)
        ),
        *(files.part(encodings.DEFAULTS, name) for name in rules.defaults),
    ]


def route(rules: Rules, topics: Topics, cases: Sequence[Instance], reports: Sequence[Report]) -> str | None:
    """Return the entry file that gives the topics for cases in one run, or None if the rules already do.

    ``reports`` holds the atoms that each case shows once the rules are grounded.
    """
    if "verdict" not in topics:
        if "arena" not in topics or rules.is_by_positions:
            return None
        return encodings.WHOLE_MOVES if rules.allows_factoring else encodings.POSITIONS
    if rules.allows_optimised_routes:
        if "arena" not in topics and all(protocol.has_shape(report, "by legs") for report in reports):
            return encodings.BY_LEGS
        if rules.allows_factoring and _have_few_states(rules, cases, reports):
            return encodings.BY_STEPS
    return encodings.FACTORED if rules.allows_factoring else definition(rules)


def _have_few_states(rules: Rules, cases: Sequence[Instance], reports: Sequence[Report]) -> bool:
    """Return whether every board is tiny, and the players' states are just its vertices."""
    if NODE in rules.usage.derives or PLACE in rules.usage.derives:
        return False
    if any(protocol.has_shape(report, "composed") for report in reports):
        return False
    return all(len(case.nodes) <= _MAX_VERTICES_BY_STEPS for case in cases)


def last_stage(route: str | None, rules: Rules, topics: Topics) -> list[Source]:
    """Return the files to ground after the rules: the route's, and report.lp if a topic needs it."""
    sources = sources_of(route, rules) if route else []
    if not topics <= protocol.RESULT | {"team steps"}:
        sources += rules.encodings[encodings.REPORT]
    return sources


def definition(rules: Rules) -> str:
    """Return the entry file that values a game on a board by the definition, with no optimisation."""
    return encodings.WHOLE_GAME if rules.is_by_positions else encodings.DEFINITION


def sources_of(entry: str, rules: Rules) -> list[Source]:
    """Return an entry file and all that it includes, with any user's semantics in place of wellfounded.lp."""
    sources = rules.encodings[entry]
    wellfounded = rules.encodings[encodings.WELLFOUNDED]
    if rules.own_semantics and wellfounded[0] in sources:
        return [*(source for source in sources if source not in wellfounded), *rules.own_semantics]
    return list(sources)
