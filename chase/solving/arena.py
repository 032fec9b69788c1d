"""A game as a graph of the positions that exist, without any value."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from chase.solving.protocol import Report
from chase.solving.states import Memories, State, States
from chase.terms import PLAYERS, Place, Vertex

BOB, ALICE = 0, 1
NUMBERS = {"bob": BOB, "alice": ALICE}

# Positions are numbered from 0, and a move is the difference of two such numbers. So the positions
# with the mover in one state can share one tuple of moves, and a dense board costs no more than its edges.
Moves = tuple[int, ...]
Numbering = Callable[[str, str, int], int]  # a position's number, from both states as ASP text and the turn


@dataclass(frozen=True)
class Details:
    """What a game by moves knows of each position. Sets are held as bits, which the functions spell out."""

    spell_facts: Callable[[tuple[int, ...]], tuple[Vertex, ...]]
    spell_labels: Callable[[tuple[int, ...]], tuple[Vertex, ...]]
    facts: Sequence[tuple[int, ...]]
    labels: Mapping[int, Sequence[tuple[int, ...]]]  # of each move, in the order of the moves
    marks: Sequence[tuple[tuple[Vertex, Vertex], ...]]  # a vertex, and its label


@dataclass(kw_only=True)
class Arena:
    states: tuple[list[State], ...]  # each player's
    sides: tuple[Sequence[int], ...]  # for each player, which of those it has in each position
    turns: Sequence[int]
    forward: Sequence[Moves]
    backward: Sequence[Moves]  # may also lead to positions where the game is already over
    over: dict[int, int]  # the winner, where the rules end the game
    openings: list[int]  # the positions in which play may begin
    can_shut_bob_out: bool  # whether Alice has an opening that leaves him none
    homes: tuple[dict[Vertex, int], ...]  # the state that a start on each vertex stands for
    first: int
    endless: int  # whom endless play counts for
    details: Details | None = None

    @property
    def size(self) -> int:
        return len(self.turns)

    @property
    def is_by_moves(self) -> bool:
        return self.details is not None

    def facts(self, position: int) -> tuple[Vertex, ...]:
        return self.details.spell_facts(self.details.facts[position]) if self.details else ()

    def marks(self, position: int) -> tuple[tuple[Vertex, Vertex], ...]:
        return self.details.marks[position] if self.details else ()

    def labels(self, position: int) -> dict[int, tuple[Vertex, ...]]:
        """What does/1 calls the move to each next position."""
        if not self.details or position not in self.details.labels:
            return {}
        spelt = map(self.details.spell_labels, self.details.labels[position])
        return dict(zip(self.moves(position), spelt, strict=True))

    def state(self, position: int, player: int) -> State:
        return self.states[player][self.sides[player][position]]

    def pieces(self, position: int) -> tuple[Place, Place]:
        return self.state(position, BOB).place, self.state(position, ALICE).place

    def moves(self, position: int) -> list[int]:
        return [position + move for move in self.forward[position]]

    def opening_at(self, bob: Vertex, alice: Vertex) -> int | None:
        """The position that these starts stand for, if that is a legal opening."""
        return self._openings_by_states.get((self.homes[BOB].get(bob), self.homes[ALICE].get(alice)))

    @cached_property
    def memories(self) -> Memories:
        firsts = [self.state(position, player) for position in self.openings[:1] for player in (BOB, ALICE)]
        return Memories(chain(*self.states), firsts)

    @cached_property
    def _openings_by_states(self) -> dict[tuple[int | None, int | None], int]:
        return {(self.sides[BOB][at], self.sides[ALICE][at]): at for at in self.openings}


@dataclass
class _Graph:
    sides: tuple[Sequence[int], ...]
    turns: Sequence[int]
    forward: list[Moves]
    backward: list[Moves]
    number: Numbering


def read_arena(report: Report, states: States, has_own_steps: bool) -> tuple[Arena, Numbering]:
    indices = [{text: index for index, text in enumerate(texts)} for texts in states.by_player]
    graph = (_from_steps if has_own_steps else _from_moves)(report, *indices)
    over = {
        graph.number(bob, alice, turn): NUMBERS[winner]
        for winner, bob, alice in report["over"]
        for turn in (BOB, ALICE)
    }
    for position in over:
        graph.forward[position] = ()
    homes: tuple[dict[Vertex, int], ...] = {}, {}
    for player, start, state in report["means"]:
        homes[NUMBERS[player]][states.vertex(start)] = indices[NUMBERS[player]][state]
    first, openings = NUMBERS[report["first"][0][0]], list(states.openings())
    arena = Arena(
        states=tuple(list(found.values()) for found in states.by_player),
        sides=graph.sides,
        turns=graph.turns,
        forward=graph.forward,
        backward=graph.backward,
        over=over,
        openings=[graph.number(bob, alice, first) for bob, alice in openings],
        can_shut_bob_out=len({alice for _, alice in openings}) < len(states.opening("alice")),
        homes=homes,
        first=first,
        endless=NUMBERS[report["endless"][0][0]],
    )
    return arena, graph.number


def reversed_moves(forward: Sequence[Moves]) -> list[Moves]:
    arriving: list[list[int]] = [[] for _ in forward]
    for position, moves in enumerate(forward):
        for move in moves:
            arriving[position + move].append(-move)
    return list(map(tuple, arriving))


def _from_steps(report: Report, bobs: dict[str, int], alices: dict[str, int]) -> _Graph:
    """Where each side has steps of its own, every pair of states is a position."""
    strides = 2 * len(alices), 2
    leaving, arriving = (defaultdict[tuple[int, int], list[int]](list) for _ in range(2))
    for name, source, target in report["step"]:
        player = NUMBERS[name]
        before, after = ((bobs, alices)[player][state] for state in (source, target))
        move = (after - before) * strides[player] + (1 if player == BOB else -1)
        leaving[player, before].append(move)
        arriving[player, after].append(-move)

    def by_state(moves: dict[tuple[int, int], list[int]]) -> list[list[Moves]]:
        counts = enumerate(map(len, (bobs, alices)))
        return [[tuple(sorted(moves[player, state])) for state in range(count)] for player, count in counts]

    (bob_leaves, alice_leaves), (bob_arrives, alice_arrives) = by_state(leaving), by_state(arriving)
    return _Graph(
        (
            [bob for bob in bobs.values() for _ in range(strides[BOB])],
            [alice for alice in alices.values() for _ in PLAYERS] * len(bobs),
        ),
        bytes([BOB, ALICE]) * (len(bobs) * len(alices)),
        [moves for bob in bob_leaves for alice in alice_leaves for moves in (bob, alice)],
        [moves for bob in bob_arrives for alice in alice_arrives for moves in (alice, bob)],
        lambda bob, alice, turn: bobs[bob] * strides[BOB] + alices[alice] * strides[ALICE] + turn,
    )


def _from_moves(report: Report, bobs: dict[str, int], alices: dict[str, int]) -> _Graph:
    listed = sorted((bobs[bob], alices[alice], NUMBERS[turn]) for bob, alice, turn in report["position"])
    numbers = {position: number for number, position in enumerate(listed)}

    def number(bob: str, alice: str, turn: int) -> int:
        return numbers[bobs[bob], alices[alice], turn]

    leaving: list[list[int]] = [[] for _ in listed]
    for bob, alice, turn, next_bob, next_alice in report["move"]:
        source = number(bob, alice, NUMBERS[turn])
        leaving[source].append(number(next_bob, next_alice, 1 - NUMBERS[turn]) - source)
    forward = [tuple(sorted(moves)) for moves in leaving]
    return _Graph(
        tuple([position[player] for position in listed] for player in (BOB, ALICE)),
        bytes(turn for _, _, turn in listed),
        forward,
        reversed_moves(forward),
        number,
    )
