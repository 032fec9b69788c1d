"""Which files a case is grounded with. docs/semantics.md has the same table of routes."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from chase.asp.constants import overrides
from chase.asp.source import Source
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import COMPOSING, FURTHER_HOOKS, PLACE, TEAMS
from chase.solving import protocol
from chase.solving.protocol import Report, Topics
from chase.terms import NODE

_TINY_BOARD = 12  # vertices
_PROTOCOL, _WHOLE_MOVES = "internal/protocol", f"{COMPOSING}/whole_moves"


class Route(NamedTuple):
    files: tuple[str, ...]
    before_sweeps: tuple[str, ...] = ()  # only a route that has these may sweep a dense board first
    takes_whole_moves: bool = True


BY_LEGS = Route(("internal/hunts", "internal/fixpoint", f"{COMPOSING}/by_legs"), takes_whole_moves=False)
BY_STEPS = Route(("internal/hunts", "internal/fixpoint", "internal/by_steps"))
FACTORED = Route(("internal/fixpoint", "factored"), before_sweeps=("internal/hunts", "internal/reach"))
DEFINITION = Route(("positions", "wellfounded"))
# An open board takes the definition, or for a team this.
DEFINITION_BY_LEGS = Route((f"{COMPOSING}/leg_moves", *DEFINITION.files), takes_whole_moves=False)


class _Situation(NamedTuple):
    is_free_choice: bool  # no --semantics was given
    has_own_steps: bool
    suits_legs: bool
    is_tiny: bool


# The first that applies is taken.
_ROUTES: list[tuple[Route, Callable[[_Situation], bool]]] = [
    (BY_LEGS, lambda it: it.is_free_choice and it.suits_legs),
    (BY_STEPS, lambda it: it.is_free_choice and it.has_own_steps and it.is_tiny),
    (FACTORED, lambda it: it.has_own_steps),
    (DEFINITION, lambda it: True),
]


class Plan(NamedTuple):
    """What is grounded once the rules are."""

    before_sweeps: list[Source]
    rest: list[Source]


def has_own_steps(rules: Rules) -> bool:
    """Whether neither side's moves depend on the other's place, and the semantics can make use of that."""
    return rules.files.semantics in ("factored", None) and not rules.coupling_hook


def all_topics(rules: Rules, topics: Topics) -> Topics:
    """With those that follow from the rules."""
    if "arena" in topics:
        topics |= {"steps" if has_own_steps(rules) else "moves"}
    if rules.reads_team_steps:
        topics |= {"team steps"}
    return topics


def beside_the_rules(rules: Rules, case_constants: Mapping[str, str]) -> list[Source]:
    extensions = rules.usage.extensions
    names = ["board", "checks"]
    if extensions or FURTHER_HOOKS & rules.usage.derives.keys():
        names.append("internal/hook_checks")
    names += dict.fromkeys(name for extension in extensions for name in extension.files)
    if TEAMS in extensions:
        names.append(f"{COMPOSING}/team_sizes")
    if rules.is_whole_game:
        names.append("internal/game_checks")
    return [
        overrides({**case_constants, **rules.usage.own(rules.settings)}),
        *map(rules.encoding, names),
        *(rules.part("internal/defaults", name) for name in rules.defaults),
        rules.part(_PROTOCOL, "with_the_rules"),
    ]


def choose(
    rules: Rules, topics: Topics, cases: Sequence[Instance], reports: Sequence[Report], is_shared: bool
) -> Plan:
    """For boards that are grounded together. ``reports`` are those of the rules alone."""
    is_composed = any(protocol.has_shape(report, "composed") for report in reports)
    keeps_board = not is_composed and not {NODE, PLACE} & rules.usage.derives.keys()
    situation = _Situation(
        is_free_choice=rules.files.semantics is None,
        has_own_steps=has_own_steps(rules),
        suits_legs="arena" not in topics and all(protocol.has_shape(r, "by legs") for r in reports),
        is_tiny=keeps_board and all(len(case.nodes) <= _TINY_BOARD for case in cases),
    )
    if "verdict" in topics:
        route = next(route for route, applies in _ROUTES if applies(situation))
    else:
        route = Route(("positions",) if "moves" in topics else (), takes_whole_moves="arena" in topics)
    plan = along(route, rules, topics, is_composed)
    if is_shared or not topics <= protocol.RESULT | {"team steps"}:
        plan.rest.append(rules.part(_PROTOCOL, "with_the_values"))
    return plan


def along(route: Route, rules: Rules, topics: Topics, is_composed: bool) -> Plan:
    early = list(map(rules.encoding, route.before_sweeps))
    rest: list[Source] = []
    if is_composed and route.takes_whole_moves:
        (early or rest).append(rules.encoding(_WHOLE_MOVES))
    for name in route.files:
        if name == "wellfounded" and rules.own_semantics:
            rest += rules.own_semantics
        elif name != "positions" or not rules.is_whole_game:
            rest.append(rules.encoding(name))
    if "verdict" in topics:
        rest.append(rules.encoding("verdict"))
    return Plan(early, rest)
