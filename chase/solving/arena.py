"""The graph of a game's positions and moves, without their values, and how to read it from shown atoms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from chase.asp.grounder import ShownAtoms
from chase.solving.states import MemoryFormatter, State, States
from chase.terms import PLAYERS, Place, Vertex

BOB, ALICE = 0, 1
PLAYER_NUMBERS = {"bob": BOB, "alice": ALICE}

# Positions are numbered from 0, and a move is the difference of two such numbers. So the positions
# with the mover in one state can share one tuple of moves, and a dense board costs no more than its edges.
Moves = tuple[int, ...]
# Returns a position's number, given Bob's state, Alice's state and the player to move, all as ASP text.
Numbering = Callable[[str, str, str], int]


@dataclass(frozen=True)
class PositionAnnotations:
    """The facts, move labels and marked vertices of each position in a game by moves.

    Sets of atoms are stored as bits, and the two functions turn those back into terms.
    """

    decode_facts: Callable[[tuple[int, ...]], tuple[Vertex, ...]]
    decode_labels: Callable[[tuple[int, ...]], tuple[Vertex, ...]]
    facts: Sequence[tuple[int, ...]]  # of each position
    labels: Mapping[int, Sequence[tuple[int, ...]]]  # of each move, in the order of the moves
    marks: Sequence[tuple[tuple[Vertex, Vertex], ...]]  # a vertex, and its label


@dataclass(kw_only=True)
class Arena:
    """A game's positions and moves. A position is a number, and so is a player: BOB or ALICE."""

    states: tuple[list[State], ...]  # Bob's states and Alice's
    # For each player and position, an index into that player's states.
    state_indices: tuple[Sequence[int], ...]
    turns: Sequence[int]  # the player to move in each position
    successor_offsets: Sequence[Moves]  # the moves that leave each position
    # The same moves, reversed. They may also lead back to positions in which the game is over.
    predecessor_offsets: Sequence[Moves]
    terminal_winners: dict[int, int]  # the winner of each position in which the rules end the game
    openings: list[int]  # the positions in which play may begin
    can_leave_bob_no_start: bool  # whether Alice can pick a start that leaves Bob no legal one
    # For each player, the index of the state that a start on each vertex stands for.
    start_states: tuple[dict[Vertex, int], ...]
    first: int  # the player who moves first
    endless: int  # the player whom endless play counts for
    annotations: PositionAnnotations | None = None  # only in a game by moves

    @property
    def size(self) -> int:
        """The number of positions."""
        return len(self.turns)

    @property
    def is_by_moves(self) -> bool:
        """Whether the game is stated by the rules of one move, so that its positions are sets of facts."""
        return self.annotations is not None

    def facts(self, position: int) -> tuple[Vertex, ...]:
        """Return the facts that hold in a position of a game by moves. Other games have none."""
        if not self.annotations:
            return ()
        return self.annotations.decode_facts(self.annotations.facts[position])

    def marks(self, position: int) -> tuple[tuple[Vertex, Vertex], ...]:
        """Return the vertex and the label of each marked/2 atom that holds in the position."""
        return self.annotations.marks[position] if self.annotations else ()

    def labels(self, position: int) -> dict[int, tuple[Vertex, ...]]:
        """Return the does/1 labels of each move from the position, keyed by the position that it leads to."""
        if not self.annotations or position not in self.annotations.labels:
            return {}
        labels = map(self.annotations.decode_labels, self.annotations.labels[position])
        return dict(zip(self.successors(position), labels, strict=True))

    def state(self, position: int, player: int) -> State:
        """Return a player's place and memories in the position."""
        return self.states[player][self.state_indices[player][position]]

    def places(self, position: int) -> tuple[Place, Place]:
        """Return where Bob stands in the position, and where Alice does."""
        return self.state(position, BOB).place, self.state(position, ALICE).place

    def successors(self, position: int) -> list[int]:
        """Return the position after each legal move."""
        return [position + move for move in self.successor_offsets[position]]

    def opening_at(self, bob: Vertex, alice: Vertex) -> int | None:
        """Return the position in which play begins from these starts, or None if they are not allowed."""
        bob_state = self.start_states[BOB].get(bob)
        alice_state = self.start_states[ALICE].get(alice)
        return self._openings_by_states.get((bob_state, alice_state))

    @cached_property
    def memories(self) -> MemoryFormatter:
        """The formatter for what the players remember, such as the fuel that is left."""
        opening_states = []
        if self.openings:
            opening_states = [self.state(self.openings[0], player) for player in (BOB, ALICE)]
        return MemoryFormatter(chain(*self.states), opening_states)

    @cached_property
    def _openings_by_states(self) -> dict[tuple[int | None, int | None], int]:
        """Map the indices of Bob's state and Alice's to the starting position that has them."""
        return {
            (self.state_indices[BOB][opening], self.state_indices[ALICE][opening]): opening
            for opening in self.openings
        }


@dataclass(kw_only=True)
class _PositionGraph:
    """The fields of an Arena that depend on how the encodings show the moves."""

    state_indices: tuple[Sequence[int], ...]
    turns: Sequence[int]
    successor_offsets: list[Moves]
    predecessor_offsets: list[Moves]
    number: Numbering


def read_arena(atoms: ShownAtoms, states: States, has_independent_moves: bool) -> tuple[Arena, Numbering]:
    """Build the graph of positions and moves from clingo's atoms, with a function to number positions."""
    indices = states.indices()
    if has_independent_moves:
        graph = _graph_from_steps(atoms, indices[BOB], indices[ALICE])
    else:
        graph = _graph_from_moves(atoms, indices[BOB], indices[ALICE])

    terminal_winners = {
        graph.number(bob, alice, turn): PLAYER_NUMBERS[winner] for winner, bob, alice, turn in atoms["over"]
    }
    for position in terminal_winners:
        graph.successor_offsets[position] = ()
    start_states: tuple[dict[Vertex, int], ...] = {}, {}
    for name, start, state in atoms["start_state"]:
        player = PLAYER_NUMBERS[name]
        start_states[player][states.vertex(start)] = indices[player][state]
    first = atoms["first"][0][0]
    openings = list(states.openings())
    alices_with_a_reply = {alice for _, alice in openings}
    arena = Arena(
        states=tuple(list(by_text.values()) for by_text in states.by_player),
        state_indices=graph.state_indices,
        turns=graph.turns,
        successor_offsets=graph.successor_offsets,
        predecessor_offsets=graph.predecessor_offsets,
        terminal_winners=terminal_winners,
        openings=[graph.number(bob, alice, first) for bob, alice in openings],
        can_leave_bob_no_start=len(alices_with_a_reply) < len(states.opening_states("alice")),
        start_states=start_states,
        first=PLAYER_NUMBERS[first],
        endless=PLAYER_NUMBERS[atoms["endless"][0][0]],
    )
    return arena, graph.number


def reversed_moves(successor_offsets: Sequence[Moves]) -> list[Moves]:
    """Return, for each position, the positions that lead to it, as offsets from its own number."""
    arriving: list[list[int]] = [[] for _ in successor_offsets]
    for position, moves in enumerate(successor_offsets):
        for move in moves:
            arriving[position + move].append(-move)
    return list(map(tuple, arriving))


def _graph_from_steps(
    atoms: ShownAtoms, bob_indices: dict[str, int], alice_indices: dict[str, int]
) -> _PositionGraph:
    """Build the graph of positions from each player's steps, which must not depend on the other player.

    Every pair of states is a position with either player to move. The positions are
    numbered by Bob's state, then by Alice's, and then by the turn.
    """
    indices = bob_indices, alice_indices
    strides = (
        2 * len(alice_indices),
        2,
    )  # how far a position's number moves with Bob's next state, and Alice's
    leaving: list[list[list[int]]] = [[[] for _ in states] for states in indices]
    arriving: list[list[list[int]]] = [[[] for _ in states] for states in indices]
    for name, source_text, target_text in atoms["step"]:
        player = PLAYER_NUMBERS[name]
        source, target = indices[player][source_text], indices[player][target_text]
        change_of_turn = 1 if player == BOB else -1
        move = (target - source) * strides[player] + change_of_turn
        leaving[player][source].append(move)
        arriving[player][target].append(-move)

    bob_leaves, alice_leaves = map(_sorted_tuples, leaving)
    bob_arrives, alice_arrives = map(_sorted_tuples, arriving)
    bob_by_position = [bob for bob in bob_indices.values() for _ in range(strides[BOB])]
    alice_by_position = [alice for alice in alice_indices.values() for _ in PLAYERS] * len(bob_indices)
    return _PositionGraph(
        state_indices=(bob_by_position, alice_by_position),
        turns=bytes([BOB, ALICE]) * (len(bob_indices) * len(alice_indices)),
        successor_offsets=[moves for bob in bob_leaves for alice in alice_leaves for moves in (bob, alice)],
        # A position with Bob to move is reached by a move of Alice's, and the other way round.
        predecessor_offsets=[
            moves for bob in bob_arrives for alice in alice_arrives for moves in (alice, bob)
        ],
        number=lambda bob, alice, turn: (
            bob_indices[bob] * strides[BOB] + alice_indices[alice] * strides[ALICE] + PLAYER_NUMBERS[turn]
        ),
    )


def _graph_from_moves(
    atoms: ShownAtoms, bob_indices: dict[str, int], alice_indices: dict[str, int]
) -> _PositionGraph:
    """Build the graph of positions from atoms that list every position and move."""
    # Each position is shown once: with its winner if it has one, and otherwise alone.
    shown = {(bob, alice, turn) for _, bob, alice, turn in atoms["wins"]}
    shown.update((bob, alice, turn) for bob, alice, turn in atoms["position"])
    positions = sorted(
        shown, key=lambda texts: (bob_indices[texts[0]], alice_indices[texts[1]], PLAYER_NUMBERS[texts[2]])
    )
    numbers = {position: number for number, position in enumerate(positions)}

    leaving: list[list[int]] = [[] for _ in positions]
    for bob, alice, turn, next_bob, next_alice in atoms["move"]:
        source = numbers[bob, alice, turn]
        target = numbers[next_bob, next_alice, "alice" if turn == "bob" else "bob"]
        leaving[source].append(target - source)
    successor_offsets = _sorted_tuples(leaving)
    return _PositionGraph(
        state_indices=(
            [bob_indices[bob] for bob, _, _ in positions],
            [alice_indices[alice] for _, alice, _ in positions],
        ),
        turns=bytes([PLAYER_NUMBERS[turn] for _, _, turn in positions]),
        successor_offsets=successor_offsets,
        predecessor_offsets=reversed_moves(successor_offsets),
        number=lambda bob, alice, turn: numbers[bob, alice, turn],
    )


def _sorted_tuples(lists: list[list[int]]) -> list[Moves]:
    """Return each list as a sorted tuple."""
    return list(map(tuple, map(sorted, lists)))
