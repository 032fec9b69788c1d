"""The facts that Python states for the encodings, and the shown atoms that it reads back.

encodings/internal/driver.lp, report.lp and render_data.lp are the other end. Python requests outputs,
and those files say which atoms each output shows.
"""

from collections.abc import Iterable
from typing import Literal, cast

from chase.asp.grounder import Grounder, ShownAtoms
from chase.instance import Instance
from chase.result import Result, Verdict
from chase.terms import PLAYERS, Player, Vertex, to_asp

Output = Literal[
    "verdict",
    "winner",  # also tell a win from a draw
    "openings",  # the states in which each player may begin, and the openings whose verdict is No
    "opening winners",  # the winner of each opening
    "arena",  # all states, positions and moves
    "reachable only",  # where an arena is listed move by move, leave out what play cannot reach
    "values",  # the winner of each position in the arena
    "vertex starts",  # the state that a start on each vertex stands for
    "render data",  # what pictures and the page need
    "size",  # the number of positions
    # plan.required_outputs adds these.
    "steps",  # show the arena as each player's steps
    "moves",  # show the arena move by move
    "team steps",  # derive step/3 for whole teams, because a rule reads it
]
Outputs = frozenset[Output]
RESULT_OUTPUTS: Outputs = frozenset({"verdict", "winner"})


def request_facts(outputs: Outputs) -> list[str]:
    """Return the ASP facts that request these outputs, and that declare the list of vertices complete."""
    return ["_nodes_are_listed", *(f'_output_requested("{output}")' for output in sorted(outputs))]


def opening_result_facts(
    alices: Iterable[Vertex | None], solved: Iterable[tuple[Instance, Result]]
) -> list[str]:
    """Return ASP facts that state where Alice may begin, and the result from each pair of starts."""
    facts = [f"_opening_state(alice,{_format_start(alice)})" for alice in alices]
    for case, result in solved:
        starts = f"{_format_start(case.bob)},{_format_start(case.alice)}"
        facts.append(f"_opening_result({starts},{to_asp(result.verdict)},{result.winner or '()'})")
    return facts


def _format_start(start: Vertex | None) -> str:
    """Return a player's start as ASP text, which is () if there is none."""
    return "()" if start is None else to_asp(start)


def by_legs_atom(prefix: str) -> str:
    """Return the atom that holds if a move can be split into steps of one piece at a time."""
    return f"{prefix}_use_legs"


def endless_verdict_atom(verdict: Verdict, prefix: str) -> str:
    """Return the atom that holds if endless play gives this verdict."""
    return f"{prefix}_endless_counts_for({'bob' if verdict == 'Yes' else 'alice'})"


def another_round_atom(number: int, attacker: Player) -> str:
    """Return the atom that holds if the pre-solver sweeps.lp needs another round after this one."""
    return f"_needs_next_round({number},{attacker})"


def has_property(atoms: ShownAtoms, name: Literal["compound states", "by legs", "illegal start"]) -> bool:
    """Return whether the shown atoms say that the game has the named property."""
    return [f'"{name}"'] in atoms["property"]


def count_positions(atoms: ShownAtoms) -> int:
    """Return the number of positions in the game, from the counts in clingo's output.

    If the rules do not list the positions, there are two for each pair of Bob's and Alice's states, one for
    each player to move.
    """
    listed = int(atoms["position_count"][0][0])
    if listed:
        return listed
    (_, one_count), (_, other_count) = atoms["state_count"]
    return 2 * int(one_count) * int(other_count)


def count_possible_states(grounder: Grounder) -> list[int]:
    """Return how many states (such as vertices to stand on) Bob and Alice can each have, over all graphs.

    The grounder must hold a program in which clingo chooses the edges.

    This counts ground atoms, because an answer set shows the states of only one graph.
    """
    atoms = grounder.control.symbolic_atoms.by_signature("_state", 2)
    owners = [str(atom.symbol.arguments[0]) for atom in atoms]
    return [owners.count(player) for player in PLAYERS]


def read_result(atoms: ShownAtoms, case: Instance) -> Result:
    """Return the verdict and the winner that the atoms show, with the case's starts."""
    verdict = cast(Verdict, atoms["verdict"][0][0].strip('"'))
    winner = cast(Player, atoms["winner"][0][0]) if atoms["winner"] else None
    return Result(verdict, winner, case.bob, case.alice)
