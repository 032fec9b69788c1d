"""Rules that read start/2 make each opening a game of its own. This solves them one after another."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from chase.asp.grounder import Grounder
from chase.asp.outline import outline
from chase.asp.source import Source
from chase.errors import Attempt, RulesError
from chase.instance import Instance, altered
from chase.result import Result
from chase.rules.encodings import PICKING
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import HOOKS, OPENINGS
from chase.solving import protocol, run
from chase.solving.protocol import Report
from chase.solving.states import States
from chase.terms import PLAYERS, START, Place, Vertex

Value = TypeVar("Value")
_AT_ONCE = 64


class Opening(NamedTuple):
    case: Instance  # with these starts
    bob: Place  # as people name it
    alice: Place


class Listing(NamedTuple):
    pairs: list[Opening]
    alices: Sequence[Vertex | None]  # where she may begin, even if that leaves Bob no opening


def are_open(rules: Rules, case: Instance) -> bool:
    """Whether the players pick starts that the rules then read."""
    return rules.reads_starts and case.bob is None and case.alice is None


def require_starts_to_vary(rules: Rules) -> None:
    if rules.usage.kind == "moves" and not rules.reads_starts:
        raise RulesError(
            f"{rules.sources[0].name} is a game by moves that reads no start/2, so it has one opening; "
            "leave out --all, --start and a problem's `asks`"
        )


def listed(rules: Rules, case: Instance) -> Listing:
    if rules.usage.kind == "moves":
        bobs, alices = (list(case.nodes) if player in rules.starts_read else [None] for player in PLAYERS)
        return Listing([Opening(altered(case, bob=b, alice=a), b, a) for b in bobs for a in alices], alices)
    return _listed_on_a_board(rules, case)


def _listed_on_a_board(rules: Rules, case: Instance) -> Listing:
    if OPENINGS in rules.usage.hook_files:
        _refuse_vetoes_that_read_starts(rules)
    (found,) = run.reports(rules, [case.starting_at(None, None)], frozenset({"openings"}))
    found.warnings.clear()  # They are about no real start.
    states = States(found.get(), case)
    bobs, alices = states.by_player
    pairs = [
        Opening(altered(case, bob=states.start(b), alice=states.start(a)), bobs[b].place, alices[a].place)
        for b, a in states.openings()
    ]
    return Listing(pairs, list(map(states.start, states.opening("alice"))))


def teams(rules: Rules, case: Instance) -> list[tuple[Vertex, ...]]:
    """Alice's places that have several pieces, whether or not she may open on them."""
    (found,) = run.reports(rules, [case], frozenset({"arena", "openings"}))
    places = (state.place for state in States(found.get(), case).by_player[1].values())
    return list(dict.fromkeys(place for place in places if isinstance(place, tuple)))


def _refuse_vetoes_that_read_starts(rules: Rules) -> None:
    vetoes = {signature for signature, hook in HOOKS.items() if hook.file == OPENINGS}
    if START in outline(rules.sources, RulesError).feeding(vetoes, through_constraints=False):
        where = min(rules.usage.derives[veto] for veto in vetoes & rules.usage.derives.keys())
        raise RulesError(
            f"{where}: where a player may begin cannot depend on start/2 while the players pick their "
            "starts; read the arguments of cannot_open instead, or give the case its starts"
        )


def each_solved(
    openings: Sequence[Opening], answer: Callable[[list[Instance]], list[Attempt[Value]]]
) -> Iterator[tuple[Opening, Value]]:
    """Those that the rules veto are left out."""
    for begin in range(0, len(openings), _AT_ONCE):
        some = openings[begin : begin + _AT_ONCE]
        for opening, found in zip(some, answer([opening.case for opening in some]), strict=True):
            if found.code != "illegal start":
                yield opening, found.get()


def picked(rules: Rules, openings: Listing, solved: Sequence[tuple[Opening, Result]]) -> Report:
    """The case's own verdict, when Alice picks her start and then Bob his."""
    facts = protocol.picking(openings.alices, [(opening.case, result) for opening, result in solved])
    grounder = Grounder(RulesError)
    grounder.ground(
        [Source("the openings", "".join(f"{fact}." for fact in facts)), *rules.encodings[PICKING]]
    )
    return grounder.answer_set_of_each()[0]
