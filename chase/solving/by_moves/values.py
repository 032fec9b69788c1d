"""The entry points: explore a game by moves, and let wellfounded.lp value it like any other game."""

from functools import partial

from chase.asp.grounder import Grounder, ShownAtoms
from chase.asp.source import Source
from chase.errors import RulesError
from chase.instance import Instance
from chase.rules.encodings import EXPLORED
from chase.rules.ruleset import Rules
from chase.solving import pipeline, plan, protocol
from chase.solving.arena import Arena
from chase.solving.by_moves.conversion import to_arena, to_render_data
from chase.solving.by_moves.exploration import OPENING, Exploration
from chase.solving.by_moves.generator import MoveGenerator
from chase.solving.by_moves.verification import verify_exploration
from chase.solving.game import SolvedGame, build_verified_game
from chase.solving.pipeline import SizeCheck
from chase.terms import PLAYERS

_MAX_POOL_SIZE = 1000  # Pools such as move(1,(2;3)) parse quicker than single facts, unless they are long.


def solve_verdict(rules: Rules, case: Instance) -> ShownAtoms:
    """Return the atoms that give a case's verdict and winner, and explore no more than they need."""
    generator = MoveGenerator(rules, case, with_descriptions=False)
    # Under a user's own semantics, nothing says which positions can be left out.
    explored = Exploration(generator, is_complete=rules.has_custom_definition)
    return _solve(generator, explored, with_values=False)


def build_arena(rules: Rules, case: Instance) -> Arena:
    """Return every position that play reaches, with its moves and without its value."""
    generator = MoveGenerator(rules, case, with_descriptions=True)
    return to_arena(generator, Exploration(generator, is_complete=True))


def solve_game(
    rules: Rules, case: Instance, with_render_data: bool, check_size: SizeCheck | None, verify: bool = False
) -> SolvedGame:
    """Solve the game, and return every position that play reaches, with its moves and its winner.

    With ``verify``, each position is also grounded afresh, and any difference raises VerificationError.
    """
    generator = MoveGenerator(rules, case, with_descriptions=True)
    check_count = partial(check_size, case) if check_size else None
    explored = Exploration(generator, is_complete=True, check_size=check_count)
    if verify:
        verify_exploration(generator, explored)
    atoms = _solve(generator, explored, with_values=True)
    winners = {}
    for value, number in atoms["values"]:
        if number.isdigit():  # The other position is _finished.
            mover = explored.turns[int(number)]
            winners[int(number)] = mover if value == "won" else 1 - mover
    result = protocol.read_result(atoms, case)
    return build_verified_game(
        to_arena(generator, explored),
        result,
        winners,
        {OPENING} if result.verdict == "No" else set(),
        to_render_data(generator) if with_render_data else None,
        case.origin.where,
    )


def _solve(generator: MoveGenerator, explored: Exploration, *, with_values: bool) -> ShownAtoms:
    """Have clingo find who wins in the explored positions, and return the output atoms of its answer."""
    rules, case, opening = generator.rules, generator.case, generator.opening
    facts = [f"_first_player({PLAYERS[opening.first]})", f"_endless_counts_for({PLAYERS[opening.endless]})"]
    if with_values:
        facts.append('_output_requested("values")')
    facts += _position_facts(explored)
    grounder = Grounder(RulesError)
    grounder.ground([Source(case.origin.where, ". ".join(facts) + ".")])
    grounder.ground(plan.sources_of(EXPLORED, rules))
    return pipeline.solve_for_verdict(grounder, rules, case)


def _position_facts(explored: Exploration) -> list[str]:
    """Return the position/1 and move/2 facts of the explored game."""
    # As in positions.lp, the winner of a game that is over has one move, to where nobody can answer.
    facts = ["position(_finished)"]
    for position, moves in explored.relevant_moves():
        facts.append(f"position({position})")
        if explored.terminal_winners.get(position) == explored.turns[position]:
            facts.append(f"move({position},_finished)")
        for start in range(0, len(moves), _MAX_POOL_SIZE):
            pool = ";".join(map(str, moves[start : start + _MAX_POOL_SIZE]))
            facts.append(f"move({position},({pool}))")
    return facts
