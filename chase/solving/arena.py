"""The positions and moves that the encodings derive, without any value."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from chase.instance import Edge, Instance
from chase.solving.protocol import Report
from chase.solving.states import State, States
from chase.terms import PLAYERS, Place, Vertex

BOB, ALICE = 0, 1
NUMBERS = {"bob": BOB, "alice": ALICE}

# A position is the number (Bob's state * Alice's states + Alice's state) * 2 + the player to move.
# A move is a difference of two such numbers, so all positions with the mover in one state can share
# one tuple of moves, and a dense board costs no more memory than its edges.
Moves = tuple[int, ...]


@dataclass(kw_only=True)
class Arena:
    states: tuple[list[State], ...]  # each player's states
    spellings: tuple[dict[str, int], ...]  # what each state, as ASP text, adds to the number of a position
    openings: tuple[list[int], ...]  # the states where each player may begin
    vetoed: set[int]  # the positions on which Bob may not open all the same
    homes: tuple[dict[Vertex, int], ...]  # the state that a start on each vertex stands for
    first: int
    endless: int  # whom endless play counts for
    forward: list[Moves | None]  # None where the game has no such position
    backward: list[Moves]  # may also lead to positions where the game is already over
    over: dict[int, int]  # the winner, where the rules end the game

    def position(self, bob: int, alice: int, turn: int) -> int:
        return (bob * len(self.states[ALICE]) + alice) * 2 + turn

    def indices(self, position: int) -> tuple[int, int]:
        return divmod(position // 2, len(self.states[ALICE]))

    def sides(self, position: int) -> tuple[State, State]:
        bob, alice = self.indices(position)
        return self.states[BOB][bob], self.states[ALICE][alice]

    def pieces(self, position: int) -> tuple[Place, Place]:
        bob, alice = self.sides(position)
        return bob.place, alice.place

    def moves(self, position: int) -> list[int]:
        return [position + move for move in self.forward[position] or ()]

    def starts(self, alices: Iterable[int] | None = None) -> Iterator[int]:
        """The legal openings, or those with Alice in one of these states."""
        states = list(self.openings[ALICE] if alices is None else alices)
        positions = (self.position(bob, alice, self.first) for bob in self.openings[BOB] for alice in states)
        return (position for position in positions if position not in self.vetoed)


@dataclass
class Scenery:
    """What a picture or a page shows beside the play."""

    nodes: list[Vertex]  # the board, with whatever the rules added to it
    edges: list[Edge]
    ways_out: list[Vertex]
    starts: tuple[list[int], ...]  # the states on which it makes sense for each player to begin
    # A team's memory, under its ASP spelling, as a piece's step and as the end of a move change it.
    piece_steps: list[tuple[str, Vertex, Vertex, str]]
    move_ends: dict[str, str]
    gone: tuple[
        dict[int, list[Edge]], ...
    ]  # in each state of a player's, the steps that its memory obstructs


def read_arena(report: Report, case: Instance, has_own_steps: bool) -> Arena:
    states = States(report, case)
    indices = [{text: index for index, text in enumerate(texts)} for texts in states.by_player]
    bobs = {text: 2 * index * len(indices[ALICE]) for text, index in indices[BOB].items()}
    alices = {text: 2 * index for text, index in indices[ALICE].items()}

    forward, backward = (_from_steps if has_own_steps else _from_moves)(report, bobs, alices)
    over = {
        bobs[b] + alices[a] + turn: NUMBERS[winner]
        for winner, b, a in report["over"]
        for turn in (BOB, ALICE)
    }
    for position in over:
        forward[position] = ()
    openings: tuple[list[int], ...] = [], []
    for player, state in report["opens"]:
        openings[NUMBERS[player]].append(indices[NUMBERS[player]][state])
    homes: tuple[dict[Vertex, int], ...] = {}, {}
    for player, start, state in report["means"]:
        homes[NUMBERS[player]][states.vertex(start)] = indices[NUMBERS[player]][state]
    first = NUMBERS[report["first"][0][0]]
    return Arena(
        states=tuple(list(found.values()) for found in states.by_player),
        spellings=(bobs, alices),
        openings=tuple(map(sorted, openings)),
        vetoed={bobs[bob] + alices[alice] + first for bob, alice in report["vetoed"]},
        homes=homes,
        first=first,
        endless=NUMBERS[report["endless"][0][0]],
        forward=forward,
        backward=backward,
        over=over,
    )


def read_scenery(report: Report, case: Instance, arena: Arena) -> Scenery:
    states = States(report, case)
    vertices = {text: states.vertex(text) for (text,) in report["node"]}
    spelt = {vertex: vertex for vertex in vertices.values()}
    offered = set(map(tuple, report["offered"]))
    gone = tuple(defaultdict[int, list[Edge]](list) for _ in PLAYERS)
    indices = [{text: index for index, text in enumerate(texts)} for texts in arena.spellings]
    for player, state, source, target in report["gone"]:
        if source in vertices and target in vertices:
            gone[NUMBERS[player]][indices[NUMBERS[player]][state]].append(
                (vertices[source], vertices[target])
            )
    return Scenery(
        [spelt[vertex] for vertex in dict.fromkeys([*case.nodes, *spelt])],
        [(vertices[a], vertices[b]) for a, b in report["edge"] if a in vertices and b in vertices],
        [vertices[text] for (text,) in report["way_out"]],
        tuple(
            [index for index, text in enumerate(texts) if (player, text) in offered]
            for player, texts in zip(PLAYERS, arena.spellings, strict=True)
        ),
        [(before, vertices[a], vertices[b], after) for before, a, b, after in report["piece_step"]],
        {row[0]: row[1] for row in report["move_end"]},
        gone,
    )


def _from_steps(
    report: Report, bobs: dict[str, int], alices: dict[str, int]
) -> tuple[list[Moves | None], list[Moves]]:
    leaving, arriving = (
        defaultdict[tuple[str, str], list[int]](list),
        defaultdict[tuple[str, str], list[int]](list),
    )
    for player, source, target in report["step"]:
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
    report: Report, bobs: dict[str, int], alices: dict[str, int]
) -> tuple[list[Moves | None], list[Moves]]:
    leaving: dict[int, list[int]] = {
        bobs[b] + alices[a] + NUMBERS[turn]: [] for b, a, turn in report["position"]
    }
    arriving = defaultdict[int, list[int]](list)
    for bob, alice, turn, next_bob, next_alice in report["move"]:
        source = bobs[bob] + alices[alice] + NUMBERS[turn]
        target = bobs[next_bob] + alices[next_alice] + 1 - NUMBERS[turn]
        leaving[source].append(target - source)
        arriving[target].append(source - target)
    positions = range(2 * len(bobs) * len(alices))
    return (
        [tuple(sorted(leaving[position])) if position in leaving else None for position in positions],
        [tuple(arriving.get(position, ())) for position in positions],
    )
