"""Solves a case without starts under rules that read start/2, which make each opening a game of its own.

The steps are to list the openings, to solve each as a case with those starts, and to let
choose_opening.lp choose among the results as the players would.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from chase.asp.grounder import Grounder, ShownAtoms
from chase.asp.parsing import parse_program
from chase.asp.source import Source
from chase.errors import Outcome, RulesError
from chase.instance import Instance, replace_unchecked
from chase.result import Result
from chase.rules.encodings import CHOOSE_OPENING
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import HOOKS, OPENINGS
from chase.solving import pipeline, protocol
from chase.solving.states import States
from chase.terms import START, Place, Vertex

Value = TypeVar("Value")
_OPENINGS_PER_BATCH = 64


class Opening(NamedTuple):
    """A pair of starts, with the case that has them."""

    case: Instance
    bob: Place  # as it is shown to users
    alice: Place


class PossibleOpenings(NamedTuple):
    """All the ways in which a case without starts may begin."""

    pairs: list[Opening]  # each pair of starts
    alices: Sequence[Vertex | None]  # where Alice may begin, even if that leaves Bob no opening


def needs_solve_per_opening(rules: Rules, case: Instance) -> bool:
    """Return whether the case must be solved once for each pair of starts that the players may pick."""
    return rules.reads_starts and case.bob is None and case.alice is None


def validate_starts_can_vary(rules: Rules) -> None:
    """Raise RulesError if the game always begins in the same position, whatever starts a case gives."""
    if rules.is_by_moves and not rules.reads_starts:
        raise RulesError(
            f"{rules.sources[0].name} is a game by moves that reads no start/2, so it has one opening; "
            "leave out --all, --start and a problem's `asks`"
        )


def openings_on_vertices(rules: Rules, case: Instance, vertices: Sequence[Vertex]) -> PossibleOpenings:
    """Return every pair of starting vertices that the players could pick from ``vertices``.

    A player whose start the rules do not read gets None.
    """
    bobs: Sequence[Vertex | None] = vertices if "bob" in rules.starts_read else [None]
    alices: Sequence[Vertex | None] = vertices if "alice" in rules.starts_read else [None]
    pairs = []
    for bob, alice in product(bobs, alices):
        pairs.append(Opening(replace_unchecked(case, bob=bob, alice=alice), bob, alice))
    return PossibleOpenings(pairs, alices)


def openings_on_board(rules: Rules, case: Instance) -> PossibleOpenings:
    """Return the pairs of starts that the rules allow the players to pick on the case's graph."""
    if OPENINGS in rules.symbols.hook_files:
        _validate_opening_vetoes(rules)
    (outcome,) = pipeline.solve_cases(rules, [case.starting_at(None, None)], frozenset({"openings"}))
    outcome.warnings.clear()  # They are about a case without starts, which is never played.
    states = States(outcome.unwrap(), case)
    bobs, alices = states.by_player
    pairs = []
    for bob, alice in states.openings():
        with_starts = replace_unchecked(case, bob=states.start(bob), alice=states.start(alice))
        pairs.append(Opening(with_starts, bobs[bob].place, alices[alice].place))
    return PossibleOpenings(pairs, [states.start(alice) for alice in states.opening_states("alice")])


def _validate_opening_vetoes(rules: Rules) -> None:
    """Raise RulesError if a rule that restricts where players may start depends on start/2 itself.

    The starts are not yet known while the players pick them.
    """
    vetoes = {signature for signature, hook in HOOKS.items() if hook.file == OPENINGS}
    if START in parse_program(rules.sources, RulesError).dependencies_of(vetoes, through_constraints=False):
        where = min(rules.symbols.derives[veto] for veto in vetoes & rules.symbols.derives.keys())
        raise RulesError(
            f"{where}: where a player may begin cannot depend on start/2 while the players pick their "
            "starts; read the arguments of cannot_open instead, or give the case its starts"
        )


def list_teams(rules: Rules, case: Instance) -> list[tuple[Vertex, ...]]:
    """Return every way to place Alice's several pieces on the graph, whether or not she may start so."""
    (outcome,) = pipeline.solve_cases(rules, [case], frozenset({"arena", "openings"}))
    _, alices = States(outcome.unwrap(), case).by_player
    places = (state.place for state in alices.values())
    return list(dict.fromkeys(place for place in places if isinstance(place, tuple)))


def solve_each_opening(
    openings: Sequence[Opening], answer: Callable[[list[Instance]], list[Outcome[Value]]]
) -> Iterator[tuple[Opening, Value]]:
    """Solve the case for each pair of starting vertices, and yield each legal pair with its answer."""
    for begin in range(0, len(openings), _OPENINGS_PER_BATCH):
        batch = openings[begin : begin + _OPENINGS_PER_BATCH]
        outcomes = answer([opening.case for opening in batch])
        for opening, outcome in zip(batch, outcomes, strict=True):
            if outcome.code != "illegal start":
                yield opening, outcome.unwrap()


def pick_best_opening(
    rules: Rules, openings: PossibleOpenings, solved: Sequence[tuple[Opening, Result]]
) -> ShownAtoms:
    """Return clingo's shown atoms for the overall verdict, when Alice and then Bob pick their best start."""
    facts = protocol.opening_result_facts(
        openings.alices, [(opening.case, result) for opening, result in solved]
    )
    source = Source("the openings", "".join(f"{fact}." for fact in facts))
    grounder = Grounder(RulesError)
    grounder.ground([source, *rules.encodings[CHOOSE_OPENING]])
    (atoms,) = grounder.solve_each_case()
    return atoms
