"""The check behind --verify: compare each explored position with the definition."""

from chase.errors import VerificationError
from chase.solving.by_moves.atom_sets import AtomSet
from chase.solving.by_moves.exploration import Exploration
from chase.solving.by_moves.generator import MoveGenerator
from chase.terms import PLAYERS
from chase.workers.child import report_progress


def verify_exploration(generator: MoveGenerator, explored: Exploration) -> None:
    """Raise VerificationError if an explored position's winner or moves change when it is grounded alone."""
    for position, (facts, turn) in enumerate(zip(explored.facts, explored.turns, strict=True)):
        report_progress(f"{position:,} of {len(explored.facts):,} positions verified")
        difference = _difference(generator, explored, position)
        if difference:
            raise VerificationError(
                f"{generator.case.origin.where}: with the facts {_format(generator, facts)} and "
                f"{PLAYERS[turn].title()} to move, grounding the position afresh {difference}"
            )


def _difference(generator: MoveGenerator, explored: Exploration, position: int) -> str | None:
    """Return a phrase for how grounding one position alone contradicts the exploration, or None."""
    facts, turn = explored.facts[position], explored.turns[position]
    winner = generator.status_by_definition(facts, turn).winner
    if winner != explored.terminal_winners.get(position):
        ending = "no wins/1" if winner is None else f"wins({PLAYERS[winner]})"
        return f"gives {ending}, unlike the exploration"
    if winner is not None:
        return None
    expected = set(generator.moves_by_definition(facts, turn))
    actual = {explored.facts[target] for target in explored.moves[position] or ()}
    if expected - actual:
        return f"gives a move to {_format(generator, min(expected - actual))}, which the exploration lacks"
    if actual - expected:
        return f"gives no move to {_format(generator, min(actual - expected))}, which the exploration has"
    return None


def _format(generator: MoveGenerator, facts: AtomSet) -> str:
    return "{" + ", ".join(str(atom.arguments[0]) for atom in generator.facts.decode(facts)) + "}"
