"""The positions and moves that the encoding derives, with clingo's value for each."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from chase.asp.grounder import Atoms
from chase.asp.vocabulary import PLACE
from chase.engine.places import Places
from chase.engine.program import Program
from chase.engine.stages import answer_set
from chase.engine.verdicts import Result, read_result
from chase.errors import LimitError
from chase.instance import Instance
from chase.terms import Place, Player, Vertex, from_asp

BOB, ALICE = 0, 1
NAMES: tuple[Player, Player] = ("bob", "alice")
MAX_POSITIONS = 20_000_000
_NUMBERS = {"bob": BOB, "alice": ALICE}

# A position is the number (Bob's place * Alice's places + Alice's place) * 2 + the player to move.
# A move is a difference of two such numbers, so all positions with the mover on one place can share
# one tuple of moves, and a dense board costs no more memory than its edges.
Moves = tuple[int, ...]


@dataclass
class Game:
    result: Result
    places: tuple[list[Place], list[Place]]
    openings: tuple[list[int], list[int]]  # the places where each player may begin
    first: int
    endless: int  # whom endless play counts for
    forward: list[Moves | None]  # None where the game has no such position
    backward: list[Moves]  # may also lead to positions where the game is already over
    over: dict[int, int]  # the winner, where the rules end the game
    winners: dict[int, int]  # clingo's; a position that is not here is drawn
    no: set[int]  # the openings whose verdict is No
    nodes: list[Vertex]  # the board, with whatever the rules added to it
    edges: list[tuple[Vertex, Vertex]]
    ways_out: list[Vertex]
    homes: tuple[dict[Vertex, int], dict[Vertex, int]]  # the place that a start on each vertex stands for

    def position(self, bob: int, alice: int, turn: int) -> int:
        return (bob * len(self.places[ALICE]) + alice) * 2 + turn

    def indices(self, position: int) -> tuple[int, int]:
        return divmod(position // 2, len(self.places[ALICE]))

    def pieces(self, position: int) -> tuple[Place, Place]:
        bob, alice = self.indices(position)
        return self.places[BOB][bob], self.places[ALICE][alice]

    def moves(self, position: int) -> list[int]:
        return [position + move for move in self.forward[position] or ()]

    def starts(self) -> Iterator[int]:
        return (
            self.position(bob, alice, self.first)
            for bob in self.openings[BOB]
            for alice in self.openings[ALICE]
        )


def derive_game(program: Program, instance: Instance) -> Game:
    """Run this in a worker."""
    if PLACE not in program.usage.derives:
        _check_size(2 * len(instance.nodes) ** 2, instance)
    ask, moves = (["ask_every_position"], "show_steps") if program.is_factored else ([], "show_moves")
    atoms = answer_set(
        program, instance, ask=ask, show=["show_places", "show_no", "show_wins", "show_board", moves]
    )
    places = Places(atoms, instance)
    _check_size(2 * len(places.bob) * len(places.alice), instance)
    # What each place adds to the number of a position.
    bobs = {text: 2 * index * len(places.alice) for index, text in enumerate(places.bob)}
    alices = {text: 2 * index for index, text in enumerate(places.alice)}

    forward, backward = (_from_steps if program.is_factored else _from_moves)(atoms, bobs, alices)
    over = {
        bobs[b] + alices[a] + turn: _NUMBERS[winner]
        for winner, b, a in atoms["_over"]
        for turn in (BOB, ALICE)
    }
    for position in over:
        forward[position] = ()
    opens = {(player, place) for player, place in atoms["_opens"]}
    first = _NUMBERS[atoms["_first"][0][0]]
    vertices = {text: from_asp(text) for (text,) in atoms["node"]}
    homes: tuple[dict[Vertex, int], dict[Vertex, int]] = ({}, {})
    indices = [{text: index for index, text in enumerate(texts)} for texts in (bobs, alices)]
    for player, vertex, place in atoms["_starts_on"]:
        homes[_NUMBERS[player]][vertices[vertex]] = indices[_NUMBERS[player]][place]
    return Game(
        read_result(atoms, instance),
        (list(places.bob.values()), list(places.alice.values())),
        (
            [index for index, text in enumerate(places.bob) if ("bob", text) in opens],
            [index for index, text in enumerate(places.alice) if ("alice", text) in opens],
        ),
        first,
        _NUMBERS[atoms["_endless"][0][0]],
        forward,
        backward,
        over,
        {bobs[b] + alices[a] + _NUMBERS[turn]: _NUMBERS[winner] for winner, b, a, turn in atoms["_wins"]},
        {bobs[b] + alices[a] + first for b, a in atoms["_no"]},
        list(dict.fromkeys([*instance.nodes, *vertices.values()])),
        [(vertices[a], vertices[b]) for a, b in atoms["edge"] if a in vertices and b in vertices],
        [vertices[text] for (text,) in atoms["_way_out"] if text in vertices],
        homes,
    )


def _check_size(positions: int, instance: Instance) -> None:
    if positions > MAX_POSITIONS:
        raise LimitError(
            f"{instance.origin.where}: {positions:,} positions is past the limit of {MAX_POSITIONS:,}"
        )


def _from_steps(
    atoms: Atoms, bobs: dict[str, int], alices: dict[str, int]
) -> tuple[list[Moves | None], list[Moves]]:
    leaving, arriving = (
        defaultdict[tuple[str, str], list[int]](list),
        defaultdict[tuple[str, str], list[int]](list),
    )
    for player, source, target in atoms["_can"]:
        offsets, turn_passes = (bobs, 1) if player == "bob" else (alices, -1)
        move = offsets[target] - offsets[source] + turn_passes
        leaving[player, source].append(move)
        arriving[player, target].append(-move)

    def by_place(moves: dict[tuple[str, str], list[int]]) -> tuple[list[Moves], list[Moves]]:
        return [tuple(sorted(moves["bob", b])) for b in bobs], [
            tuple(sorted(moves["alice", a])) for a in alices
        ]

    (bob_leaves, alice_leaves), (bob_arrives, alice_arrives) = by_place(leaving), by_place(arriving)
    return (
        [moves for bob in bob_leaves for alice in alice_leaves for moves in (bob, alice)],
        [moves for bob in bob_arrives for alice in alice_arrives for moves in (alice, bob)],
    )


def _from_moves(
    atoms: Atoms, bobs: dict[str, int], alices: dict[str, int]
) -> tuple[list[Moves | None], list[Moves]]:
    leaving: dict[int, list[int]] = {
        bobs[b] + alices[a] + _NUMBERS[turn]: [] for b, a, turn in atoms["_position"]
    }
    arriving = defaultdict[int, list[int]](list)
    for bob, alice, turn, next_bob, next_alice in atoms["_move"]:
        source = bobs[bob] + alices[alice] + _NUMBERS[turn]
        target = bobs[next_bob] + alices[next_alice] + 1 - _NUMBERS[turn]
        leaving[source].append(target - source)
        arriving[target].append(source - target)
    positions = range(2 * len(bobs) * len(alices))
    return (
        [tuple(sorted(leaving[position])) if position in leaving else None for position in positions],
        [tuple(arriving.get(position, ())) for position in positions],
    )
