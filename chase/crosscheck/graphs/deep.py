"""Graphs with long games, found by changing an edge or two at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from time import monotonic

from chase.crosscheck.climb import Climb
from chase.crosscheck.graphs.boards import HARD, Board, Boards
from chase.crosscheck.graphs.families import Edges, ring_and_more
from chase.crosscheck.graphs.starts import PickedStarts
from chase.errors import Attempt
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.depths import Depths, Measures
from chase.terms import Vertex

_VERTICES = 10
_GENERATIONS, _MOST_GENERATIONS = 20, 120


@dataclass(frozen=True)
class _Deepest:
    """A question: the plies of the longest win from a pair of starts, and the number of positions."""

    excluded: frozenset[Vertex]

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[tuple[int, int]]]:
        return [depths.then(self._deepest) for depths in Measures().answer(rules, cases)]

    def _deepest(self, depths: Depths) -> tuple[int, int]:
        allowed = (plies for places, (_, plies) in depths.wins.items() if self.excluded.isdisjoint(places))
        return max(allowed, default=0), depths.positions


class DeepGraphs:
    def __init__(
        self,
        session: Session,
        rules: Rules,
        picked: PickedStarts,
        boards: Boards,
        random: Random,
        deadline: float,
    ) -> None:
        self._boards, self._random, self._deadline = boards, random, deadline
        self._size = max(min(_VERTICES, boards.largest), boards.problem.vertices[0])
        self._is_possible = not rules.reads_starts and 3 <= self._size <= 2 * _VERTICES
        self._stream = session.ask(
            _Deepest(picked.named_vertices if picked.fixed_starts else frozenset()), rules
        )
        self._climb = Climb[Edges](random, self._fresh, self._changed, frozenset, self._measured)

    def higher(self) -> list[Board]:
        """The deepest graphs of a fresh search."""
        best: list[tuple[int, Edges]] = []
        generations = islice(self._climb.generations(), _MOST_GENERATIONS if self._is_possible else 0)
        for number, best in enumerate(generations, 1):
            # 2n plies is the commonest cap, so a search that has come near it tries longer to pass it.
            is_near = 1.5 * self._size <= best[0][0] <= 2 * self._size
            if monotonic() >= self._deadline or (number >= _GENERATIONS and not is_near):
                break
        return [self._boards.board(HARD, self._size, edges) for _, edges in best]

    def _fresh(self) -> Edges:
        problem = self._boards.problem
        return ring_and_more(
            self._random, self._size, min(2 * self._size, problem.most_edges), problem.undirected
        )

    def _measured(self, brood: list[Edges]) -> list[tuple[int, int, Edges]]:
        problem = self._boards.problem
        graphs = {id(edges): self._boards.board(HARD, self._size, edges).graph for edges in brood}
        starts = problem.starts or (
            (None, None) if problem.asks else (problem.first_vertex, problem.first_vertex + 1)
        )
        legal = [edges for edges in brood if not problem.violations(graphs[id(edges)].starting_at(*starts))]
        answers = self._stream.answers([graphs[id(edges)] for edges in legal], until=self._deadline)
        return [
            (*found.value, edges) for (_, found), edges in zip(answers, legal, strict=False) if found.value
        ]

    def _changed(self, edges: Edges) -> Edges:
        changed = list(edges)
        for _ in range(self._random.randint(1, 2)):
            source, target = self._random.sample(range(self._size), 2)
            pair = (
                (min(source, target), max(source, target))
                if self._boards.problem.undirected
                else (source, target)
            )
            if len(changed) > 1 and (pair in changed or self._random.random() < 0.5):
                changed.pop(self._random.randrange(len(changed)))
            elif pair not in changed:
                changed.append(pair)
        return changed
