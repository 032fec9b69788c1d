"""Verdicts, as read from the answer set. These functions run in a worker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, cast

from chase.asp.grounder import Atoms
from chase.engine.places import Places
from chase.engine.program import Program
from chase.engine.stages import answer_set
from chase.errors import InputError
from chase.instance import Instance
from chase.terms import Place, Player, Vertex, to_asp

Verdict = Literal["Yes", "No"]
Starts = tuple[Vertex, Vertex]


@dataclass(frozen=True)
class Result:
    """``winner`` is None for a draw. ``bob`` and ``alice`` are the starts, where the case has them."""

    verdict: Verdict
    winner: Player | None
    bob: Place = None
    alice: Place = None


def _scope(names_winners: bool) -> str:
    """A bare verdict takes half the work. Every ``winner`` is then None, so callers must not show it."""
    return "" if names_winners else " _only_verdict."


def read_result(atoms: Atoms, instance: Instance) -> Result:
    winner = cast(Player, atoms["winner"][0][0]) if atoms["winner"] else None
    return Result(cast(Verdict, atoms["verdict"][0][0].strip('"')), winner, instance.bob, instance.alice)


def solve_one(program: Program, instance: Instance, names_winners: bool) -> list[Result]:
    return [read_result(answer_set(program, instance, tell=_scope(names_winners)), instance)]


def solve_listed(
    program: Program, instance: Instance, starts: Sequence[Starts], names_winners: bool
) -> list[Result]:
    """Several starts on one board, in one solve."""
    numbers = {pair: str(number) for number, pair in enumerate(dict.fromkeys(starts))}
    listing = "".join(f" _listed({n},{to_asp(bob)},{to_asp(alice)})." for (bob, alice), n in numbers.items())
    atoms = answer_set(
        program,
        instance,
        tell=listing + _scope(names_winners),
        ask=["ask_listed_starts"],
        show=["show_listed_starts"],
    )
    if len(atoms["_listed_once"]) != len(numbers):
        raise InputError(
            f"{instance.origin.where}: a start must stand for exactly one of the player's places"
        )
    no = {number for (number,) in atoms["_listed_no"]}
    winners = {number: cast(Player, winner) for number, winner in atoms["_listed_winner"]}
    return [
        Result("No" if numbers[pair] in no else "Yes", winners.get(numbers[pair]), *pair) for pair in starts
    ]


def solve_every_start(program: Program, instance: Instance, names_winners: bool) -> list[Result]:
    if program.reads_starts:
        cases = (instance.starting_at(bob, alice) for bob in instance.nodes for alice in instance.nodes)
        return [result for case in cases for result in solve_one(program, case, names_winners)]
    shows = ["show_places", "show_no", *["show_wins"] * names_winners]
    atoms = answer_set(
        program, replace(instance, bob=None, alice=None), tell=_scope(names_winners), show=shows
    )
    places = Places(atoms, instance)
    first = atoms["_first"][0][0]
    no = {(bob, alice) for bob, alice in atoms["_no"]}
    winners = {
        (bob, alice): cast(Player, winner) for winner, bob, alice, turn in atoms["_wins"] if turn == first
    }
    return [
        Result("No" if (bob, alice) in no else "Yes", winners.get((bob, alice)), bobs_place, alices_place)
        for bob, bobs_place in places.bob.items()
        for alice, alices_place in places.alice.items()
    ]
