"""An explored game, valued by wellfounded.lp like any other."""

from chase.asp.grounder import Grounder, NotOneAnswerSetError
from chase.asp.source import Source
from chase.errors import RulesError
from chase.instance import Instance
from chase.rules.encodings import EXPLORED
from chase.rules.ruleset import Rules
from chase.solving import faults, plan, protocol
from chase.solving.arena import ALICE, BOB, Arena, Details, reversed_moves
from chase.solving.by_moves.exploration import Exploration
from chase.solving.by_moves.one_move import OneMove
from chase.solving.by_moves.open_position import Bits, members
from chase.solving.game import Game, verified
from chase.solving.protocol import Report
from chase.solving.run import SizeCheck
from chase.solving.scenery import Scenery
from chase.solving.states import State
from chase.terms import PLAYERS, Vertex, from_asp, told_apart

_LARGEST_POOL = 1000


def report(rules: Rules, case: Instance) -> Report:
    one_move = OneMove(rules, case, is_described=False)
    return _valued(rules, case, one_move, Exploration(one_move, rules.has_own_definition), ())


def arena(rules: Rules, case: Instance) -> Arena:
    one_move = OneMove(rules, case, is_described=True)
    return _arena(one_move, Exploration(one_move, is_whole=True), case)


def game(rules: Rules, case: Instance, with_scenery: bool, check_size: SizeCheck | None) -> Game:
    one_move = OneMove(rules, case, is_described=True)
    explored = Exploration(one_move, is_whole=True)
    if check_size:
        check_size(case, len(explored.facts))
    found = _valued(rules, case, one_move, explored, ('_want("values")',))
    numbered = ((value, int(position)) for value, position in found["values"] if position.isdigit())
    winners = {position: explored.turns[position] ^ (value == "lost") for value, position in numbered}
    result = protocol.result(found, case)
    return verified(
        _arena(one_move, explored, case),
        result,
        winners,
        {0} if result.verdict == "No" else set(),
        _scenery(one_move, case) if with_scenery else None,
        case.origin.where,
    )


def _valued(
    rules: Rules, case: Instance, one_move: OneMove, explored: Exploration, wanted: tuple[str, ...]
) -> Report:
    facts = [*wanted, f"_first({PLAYERS[one_move.first]})", f"_endless({PLAYERS[one_move.endless]})"]
    # As in positions.lp, the winner of a game that is over has one move, to where nobody can answer.
    facts.append("position(_finished)")
    for position, moves in explored.relevant_moves():
        facts.append(f"position({position})")
        if explored.over.get(position) == explored.turns[position]:
            facts.append(f"move({position},_finished)")
        for begin in range(0, len(moves), _LARGEST_POOL):
            facts.append(f"move({position},({';'.join(map(str, moves[begin : begin + _LARGEST_POOL]))}))")
    grounder = Grounder(RulesError)
    grounder.ground([Source(case.origin.where, ". ".join(facts) + ".")])
    grounder.ground(plan.sources_of(EXPLORED, rules))
    try:
        (found,) = grounder.answer_set_of_each()
    except NotOneAnswerSetError:
        raise faults.no_verdict(rules, case) from None
    if len(found["verdict"]) != 1:
        raise faults.no_verdict(rules, case)
    return found


def _arena(one_move: OneMove, explored: Exploration, case: Instance) -> Arena:
    spelt = {vertex: vertex for vertex in told_apart(case.nodes)}
    shown = [(atom.name, *(from_asp(str(part)) for part in atom.arguments)) for atom in one_move.shown]
    states: tuple[dict[State, int], ...] = {}, {}
    looks: dict[Bits, tuple[list[int], tuple[tuple[Vertex, Vertex], ...]]] = {}
    for bits in dict.fromkeys(explored.shown.values()):
        atoms, indices = [shown[index] for index in members(bits)], []
        for player, known in zip(PLAYERS, states, strict=True):
            on = tuple(
                spelt.get(v, v) for name, whose, v in atoms if name == "stands" and str(whose) == player
            )
            state = State(on if len(on) > 1 else next(iter(on), None), on, (), "()")
            indices.append(known.setdefault(state, len(known)))
        looks[bits] = indices, tuple((spelt.get(v, v), mark) for name, v, mark in atoms if name == "marked")
    positions = range(len(explored.facts))
    forward = [tuple(target - at for target in explored.moves[at] or ()) for at in positions]
    return Arena(
        states=tuple(map(list, states)),
        sides=tuple([looks[explored.shown[at]][0][player] for at in positions] for player in (BOB, ALICE)),
        turns=bytes(explored.turns),
        forward=forward,
        backward=reversed_moves(forward),
        over=explored.over,
        openings=[0],
        can_shut_bob_out=False,
        homes=({}, {}),
        first=one_move.first,
        endless=one_move.endless,
        details=Details(
            _Sets([from_asp(str(fact)) for fact in one_move.facts]),
            _Sets([from_asp(str(atom.arguments[0])) for atom in one_move.labels]),
            explored.facts,
            explored.labels,
            [looks[explored.shown[at]][1] for at in positions],
        ),
    )


class _Sets:
    """Spells a set of bits out, so that only the positions that are looked at cost their facts."""

    def __init__(self, terms: list[Vertex]) -> None:
        self._terms = terms

    def __call__(self, bits: Bits) -> tuple[Vertex, ...]:
        return tuple(self._terms[index] for index in members(bits))


def _scenery(one_move: OneMove, case: Instance) -> Scenery:
    def listed(name: str, arity: int) -> list[list[str]]:
        atoms = one_move.grounder.control.symbolic_atoms.by_signature(name, arity)
        return [list(map(str, atom.symbol.arguments)) for atom in atoms]

    spelt = {vertex: vertex for vertex in told_apart(case.nodes)}
    vertices = {text: spelt.setdefault(from_asp(text), from_asp(text)) for (text,) in listed("node", 1)}
    return Scenery(
        list(spelt.values()),
        [(vertices[a], vertices[b]) for a, b in listed("edge", 2) if a in vertices and b in vertices],
        case.points(listed("drawn_at", 3), vertices),
    )
