"""Picks the encodings that a case is grounded with. docs/architecture.md has the same table of routes.

A route is an encoding that derives who wins each position, named by the file that includes its parts.
Every route gives the values of the definition. They differ only in speed and in the games that they suit.
"""

from collections.abc import Mapping, Sequence

from chase.asp.constants import override_statements
from chase.asp.grounder import ShownAtoms
from chase.asp.source import Source
from chase.instance import Instance
from chase.rules import encodings
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import HOOK_FILES, PLACE
from chase.solving import protocol
from chase.solving.protocol import Outputs
from chase.terms import NODE

# A stream of boards up to this size takes a sixth less time with by_steps.lp than with factored.lp.
_MAX_VERTICES_BY_STEPS = 12


def required_outputs(rules: Rules, outputs: Outputs) -> Outputs:
    """Return the kinds of atoms that clingo must show: those requested, and those that the rules need."""
    if "arena" in outputs:
        outputs |= {"steps" if rules.allows_factoring else "moves"}
    if rules.reads_team_steps:
        outputs |= {"team steps"}
    return outputs


def supporting_sources(rules: Rules, case_constants: Mapping[str, str]) -> list[Source]:
    """Return the ASP text to ground together with the rules: constants, checks and defaults.

    A hook is a predicate by which rules change the game. Only the files of the hooks in use are included.
    If the definition is edited, all of main.lp is.
    """
    files = rules.encodings
    entries = [encodings.DRIVER, *(name for name in HOOK_FILES if name in rules.symbols.hook_files)]
    if files.edits:
        entries.append(encodings.MAIN)
    constants = {**case_constants, **rules.symbols.applicable_settings(rules.settings)}
    sources = [override_statements(constants)]
    for entry in entries:
        sources += [source for source in files[entry] if source not in files.deferred]
    sources += rules.files.included
    for number, veto in enumerate(rules.stated_vetoes):
        sources.append(Source("vetoes", f"_stated_veto({number},{veto})."))
    sources += [files.part(encodings.DEFAULTS, name) for name in rules.defaults]
    return sources


def choose_route(
    rules: Rules, outputs: Outputs, cases: Sequence[Instance], atoms_by_case: Sequence[ShownAtoms]
) -> str | None:
    """Return the name of the fastest of chase's encodings that computes ``outputs`` for these cases.

    The result is None if the grounded rules already give those outputs.

    ``atoms_by_case`` holds the atoms that each case shows once the rules are grounded.
    """
    if "verdict" not in outputs:
        if "arena" not in outputs or rules.is_by_positions:
            return None
        return encodings.WHOLE_MOVES if rules.allows_factoring else encodings.POSITIONS
    if rules.allows_optimised_routes:
        if "arena" not in outputs and all(protocol.has_property(atoms, "by legs") for atoms in atoms_by_case):
            return encodings.BY_LEGS
        if rules.allows_factoring and _have_few_states(rules, cases, atoms_by_case):
            return encodings.BY_STEPS
    return encodings.FACTORED if rules.allows_factoring else definition_route(rules)


def _have_few_states(rules: Rules, cases: Sequence[Instance], atoms_by_case: Sequence[ShownAtoms]) -> bool:
    """Return whether every graph is tiny, and each player is described by one of its vertices alone."""
    if NODE in rules.symbols.derives or PLACE in rules.symbols.derives:
        return False
    if any(protocol.has_property(atoms, "compound states") for atoms in atoms_by_case):
        return False
    return all(len(case.nodes) <= _MAX_VERTICES_BY_STEPS for case in cases)


def final_stage_sources(route: str | None, rules: Rules, outputs: Outputs) -> list[Source]:
    """Return the files to ground after the rules: the chosen encoding, and any for further outputs."""
    sources = sources_of(route, rules) if route else []
    if not outputs <= protocol.RESULT_OUTPUTS | {"team steps"}:
        sources += rules.encodings[encodings.REPORT]
    if "render data" in outputs:
        sources += rules.encodings[encodings.RENDER_DATA]
    return sources


def definition_route(rules: Rules) -> str:
    """Return the name of the plain encoding that solves a game on a board with no optimisation."""
    return encodings.WHOLE_GAME if rules.is_by_positions else encodings.DEFINITION


def sources_of(entry: str, rules: Rules) -> list[Source]:
    """Return the ASP of the named encoding of chase's, and of the files that it includes.

    If the user gave --semantics, that file takes the place of wellfounded.lp.
    """
    sources = rules.encodings[entry]
    wellfounded = rules.encodings[encodings.WELLFOUNDED]
    if rules.custom_semantics and wellfounded[0] in sources:
        return [*(source for source in sources if source not in wellfounded), *rules.custom_semantics]
    return list(sources)
