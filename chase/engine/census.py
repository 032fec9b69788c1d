"""How many positions a game has, found without grounding its moves, so that a refusal is quick."""

from contextlib import suppress

from chase.asp.grounder import Grounder
from chase.asp.outline import outline
from chase.asp.source import Source
from chase.asp.vocabulary import EDGE, NODE, PLACE, PLAYERS
from chase.engine.program import Program
from chase.errors import RulesError
from chase.formats import lp
from chase.instance import Instance


def count_positions(program: Program, instance: Instance) -> int:
    """Run this in a worker. Gives 0 for faulty rules, which solving will report."""
    if PLACE not in program.usage.derives:
        return 2 * len(instance.nodes) ** 2
    parsed = outline(program.rules, RulesError)
    needed = parsed.feeding({PLACE, NODE, EDGE})
    rules = [f"{r.head} :- {r.body}." for r in parsed.rules if any(u.signature in needed for u in r.derives)]
    rules += [*parsed.directives, "player(bob;alice).", *(f"#defined {signature}." for signature in needed)]
    with suppress(RulesError):
        grounder = Grounder(RulesError)
        grounder.ground([Source("facts", " ".join(lp.statements(instance, pooled=True)))])
        grounder.ground([Source("places", " ".join(rules)), program.board[0]])
        owners = [
            str(atom.symbol.arguments[0]) for atom in grounder.control.symbolic_atoms.by_signature(*PLACE)
        ]
        bobs, alices = (owners.count(player) or len(instance.nodes) for player in PLAYERS)
        return 2 * bobs * alices
    return 0
