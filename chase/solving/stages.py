"""Cases through clingo: the facts, the rules and their checks, then the route to the values."""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, cast

from chase.asp.constants import overrides
from chase.asp.grounder import Atoms, Grounder
from chase.asp.source import Source
from chase.errors import Attempt, ChaseError, RulesError, attempt
from chase.formats import lp
from chase.instance import Instance, altered
from chase.rules.admission import Admitted, admit
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import PLACE, TEAMS
from chase.solving import faults
from chase.solving.sweeps import sweep
from chase.solving.values import Verdict
from chase.terms import NODE, Player

_SMALLEST_BATCH = 8  # fewer cases do not repay rewriting the rules, which a worker does once
_TINY_BOARD = 12  # vertices


@dataclass(frozen=True)
class Request:
    """What is wanted of each case. ``ask`` and ``show`` name parts of reports.lp."""

    ask: Sequence[str] = ()
    show: Sequence[str] = ()
    values: bool = True
    winners: bool = True  # or only the verdicts
    moves: bool = False  # every whole move, for which `has_steps` tells the form
    check_size: Callable[[Instance, int], None] | None = None  # given the positions, before any is valued


class Query(NamedTuple):
    case: Instance
    tell: Sequence[str] = ()  # the driver's own facts


def has_steps(rules: Rules) -> bool:
    """Whether each side's moves are steps of its own, so that no move between positions is needed."""
    return rules.files.semantics in ("factored", None) and not rules.obstacle


def answer_sets(rules: Rules, queries: Sequence[Query], request: Request) -> list[Attempt[Atoms]]:
    """Run this in a worker. Cases go together where that changes nothing, and otherwise one by one."""
    admissions = [attempt(admit, query.case, rules) for query in queries]
    # Constants hold for a whole run, and so does clingo's notice that no fact gives some predicate.
    kinds = defaultdict[object, dict[int, Admitted]](dict)
    for index, admission in enumerate(admissions):
        if admitted := admission.value:
            kinds[admitted.constants, admitted.signatures][index] = admitted
    batched: dict[int, Attempt[Atoms]] = {}
    smallest = 2 if "chase.asp.batch" in sys.modules else _SMALLEST_BATCH
    for kind in kinds.values():
        if len(kind) >= smallest and not request.check_size:
            with suppress(ChaseError):
                outcomes = _together(rules, [(queries[index], kind[index]) for index in kind], request)
                batched.update(zip(kind, outcomes, strict=True))

    def finish(admitted: Admitted, index: int) -> Atoms:
        return batched[index].get() if index in batched else _alone(rules, queries[index], admitted, request)

    return [admission.then(finish, index) for index, admission in enumerate(admissions)]


def _alone(rules: Rules, query: Query, admitted: Admitted, request: Request) -> Atoms:
    case = query.case
    facts = [Source(case.origin.where, ". ".join(_facts(rules, query, admitted, request)) + ".")]
    beside = _board(rules, admitted, request)
    grounder = Grounder(RulesError, rules.usage.known)
    grounder.ground(facts)
    grounder.ground([*rules.sources, *beside])
    found = grounder.answer_sets()
    if len(found) != 1:
        raise faults.not_one_answer_set(len(found), rules, case, grounder, facts, beside)
    faults.report(found[0], rules, case, grounder)
    if request.check_size:
        owners = [
            str(a.symbol.arguments[0]) for a in grounder.control.symbolic_atoms.by_signature("_place", 2)
        ]
        request.check_size(case, 2 * owners.count("bob") * owners.count("alice"))

    early, late = _route(rules, request, found, [case])
    if rules.encoding("internal/hunts") in early:
        sweep(rules, grounder, early)
        early = []
    grounder.ground([*early, *late])
    found = grounder.answer_sets()
    if len(found) != 1 or len(found[0]["verdict"]) != request.values:
        own = rules.files.semantics
        raise RulesError(
            f"{(own if isinstance(own, tuple) else rules.sources)[0].name}:1: the semantics must leave "
            f"one answer set with one verdict, and does not on {case.origin.where}"
        )
    return found[0]


def _together(rules: Rules, cases: list[tuple[Query, Admitted]], request: Request) -> list[Attempt[Atoms]]:
    """Raises ChaseError at any message of clingo's, as only a case alone can give it its line."""
    from chase.asp.batch import BatchGrounder

    grounder = BatchGrounder([_facts(rules, *case, request) for case in cases])
    grounder.ground([*rules.sources, *_board(rules, cases[0][1], request)])
    early, late = _route(rules, request, grounder.answer_set_of_each(), [query.case for query, _ in cases])
    grounder.ground([*early, *late])
    outcomes = []
    worded: dict[object, list[str]] = {(): []}
    for case, atoms in zip(cases, grounder.answer_set_of_each(), strict=True):
        warnings = tuple(sorted(map(tuple, atoms["warning"])))
        is_sound = not faults.are_fatal(atoms) and len(atoms["verdict"]) == request.values
        if is_sound and warnings in worded:
            outcomes.append(Attempt(atoms, warnings=worded[warnings]))
        else:
            outcomes.append(attempt(partial(_alone, rules, *case, request)))
            if is_sound:
                worded[warnings] = outcomes[-1].warnings
    return outcomes


def _facts(rules: Rules, query: Query, admitted: Admitted, request: Request) -> list[str]:
    facts = [atom for row in lp.atoms(altered(query.case, facts=admitted.facts), pooled=True) for atom in row]
    facts += query.tell
    if not request.winners:
        facts.append("_only_verdict")
    if TEAMS in rules.usage.extensions and not rules.reads_team_steps:
        facts.append("_no_team_steps")
    return facts


def _board(rules: Rules, admitted: Admitted, request: Request) -> list[Source]:
    """What is grounded together with the rules."""
    extensions = rules.usage.extensions
    names = ["board", "checks", *dict.fromkeys(name for extension in extensions for name in extension.files)]
    names += ["internal/team_sizes"] * (TEAMS in extensions) + ["internal/game_checks"] * rules.is_whole_game
    asks = [*request.ask, *["show_route"] * bool(extensions)]
    asks += ["ask_every_position"] * (request.moves and request.values and has_steps(rules))
    return [
        overrides(dict(admitted.constants) | rules.usage.own(rules.settings)),
        *map(rules.encoding, names),
        *(rules.part("internal/defaults", name) for name in rules.defaults),
        *(rules.part("internal/reports", name) for name in asks),
    ]


def _route(
    rules: Rules, request: Request, boards: list[Atoms], cases: list[Instance]
) -> tuple[list[Source], list[Source]]:
    """What follows the board: the files that any sweeps need, and the rest."""
    semantics = rules.files.semantics
    early = ["internal/whole_moves"] * any(board["_composed"] for board in boards)
    keeps_board = not {NODE, PLACE} & rules.usage.derives.keys()
    are_tiny = keeps_board and all(len(case.nodes) <= _TINY_BOARD for case in cases)
    late: list[str]
    own: Sequence[Source] = ()
    if not request.values:
        late = ["positions"] * (request.moves and not has_steps(rules) and not rules.is_whole_game)
        early = early if request.moves else []
    elif semantics is None and not request.moves and all(board["_by_legs"] for board in boards):
        early, late = [], ["internal/by_legs", "verdict"]
    elif semantics is None and are_tiny and has_steps(rules) and not early:
        late = ["internal/tiny", "verdict"]
    elif has_steps(rules):
        early, late = [*early, "internal/hunts"], ["factored", "verdict"]
    else:
        own = semantics if isinstance(semantics, tuple) else [rules.encoding("wellfounded")]
        late = [*["positions"] * (not rules.is_whole_game), "verdict"]
    shows = [*request.show, *["show_steps" if has_steps(rules) else "show_moves"] * request.moves]
    reports = [rules.part("internal/reports", name) for name in shows]
    return list(map(rules.encoding, early)), [*map(rules.encoding, late), *own, *reports]


def pick_among(rules: Rules, solved: Sequence[tuple[str, str, str, str]]) -> Atoms:
    """The verdict where the players pick their starts, from each pair's verdict and winner."""
    grounder = Grounder(RulesError)
    facts = Source("the openings", "".join(f"_solved({','.join(row)})." for row in solved))
    grounder.ground([facts, rules.part("internal/reports", "picking"), rules.encoding("verdict")])
    return grounder.answer_sets()[0]


def verdict_and_winner(atoms: Atoms) -> tuple[Verdict, Player | None]:
    winner = cast(Player, atoms["winner"][0][0]) if atoms["winner"] else None
    return cast(Verdict, atoms["verdict"][0][0].strip('"')), winner
