"""A search for long games under the rules in play: change an edge or two, and keep what is no shallower.

Depths come from the rules' own moves. They only choose the graphs; clingo still gives every answer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from time import monotonic

from chase.crosscheck.cases.boards import HARD, Board, Boards
from chase.crosscheck.cases.families import Edges, ring_and_more
from chase.crosscheck.cases.starts import PickedStarts
from chase.errors import Attempt
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.arena import ALICE, BOB, Arena
from chase.solving.game import Arenas
from chase.solving.retrograde import work_backwards
from chase.terms import Vertex

_VERTICES = 10
_KEPT, _BROOD = 8, 64
_GENERATIONS, _MOST_GENERATIONS = 20, 120
_PATIENCE = 10  # generations without a gain; most hills are low, and a fresh start finds a higher one sooner
_MOST_POSITIONS = 40_000  # in a generation; costly rules get fewer changes at a time

_Ranked = list[tuple[int, Edges]]  # graphs with their plies


@dataclass(frozen=True)
class _Depths:
    """The plies of the longest win from a pair of starts, and the number of positions."""

    excluded: frozenset[Vertex]

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[tuple[int, int]]]:
        return [arena.then(self._deepest) for arena in Arenas().answer(rules, cases)]

    def _deepest(self, arena: Arena) -> tuple[int, int]:
        plies = work_backwards(arena)[1]
        bobs, alices = (
            {p for v, p in arena.homes[player].items() if v not in self.excluded} for player in (BOB, ALICE)
        )
        depths = (plies.get(arena.position(bob, alice, arena.first), 0) for bob in bobs for alice in alices)
        return max(depths, default=0), len(arena.forward)


class Climb:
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
            _Depths(picked.named_vertices if picked.fixed_starts else frozenset()), rules
        )
        self._brood = _KEPT

    def higher(self) -> list[Board]:
        """The deepest graphs of a fresh search."""
        best: _Ranked = []
        generations = islice(self._generations(), _MOST_GENERATIONS if self._is_possible else 0)
        for number, ranked in enumerate(generations, 1):
            best = ranked if not best or ranked[0][0] >= best[0][0] else best
            # 2n plies is the commonest cap, so a search that has come near it tries longer to pass it.
            is_near = 1.5 * self._size <= best[0][0] <= 2 * self._size
            if monotonic() >= self._deadline or (number >= _GENERATIONS and not is_near):
                break
        return [self._boards.board(HARD, self._size, edges) for _, edges in best]

    def _generations(self) -> Iterator[_Ranked]:
        problem, random = self._boards.problem, self._random
        count, seen = min(2 * self._size, problem.most_edges), set[frozenset[tuple[int, int]]]()
        while True:
            brood = [ring_and_more(random, self._size, count, problem.undirected) for _ in range(self._brood)]
            ranked: _Ranked = []
            height = stalled = 0
            while stalled < _PATIENCE:
                seen.update(map(frozenset, brood))
                # The newer of two equals goes first, so the climb drifts along a plateau.
                ranked = sorted(self._measured(brood) + ranked, key=lambda entry: -entry[0])[:_KEPT]
                if not ranked:
                    return
                yield ranked
                height, stalled = ranked[0][0], 0 if ranked[0][0] > height else stalled + 1
                changed = (self._changed(random.choice(ranked)[1]) for _ in range(4 * self._brood))
                brood = list(
                    islice((edges for edges in changed if frozenset(edges) not in seen), self._brood)
                )

    def _measured(self, brood: list[Edges]) -> _Ranked:
        problem = self._boards.problem
        graphs = {id(edges): self._boards.board(HARD, self._size, edges).graph for edges in brood}
        starts = problem.starts or (
            (None, None) if problem.asks else (problem.first_vertex, problem.first_vertex + 1)
        )
        legal = [edges for edges in brood if not problem.violations(graphs[id(edges)].starting_at(*starts))]
        answers = self._stream.answers([graphs[id(edges)] for edges in legal], until=self._deadline)
        found = [
            (attempted.value, edges)
            for (_, attempted), edges in zip(answers, legal, strict=False)
            if attempted.value
        ]
        if found:
            self._brood = max(2, min(_BROOD, _MOST_POSITIONS // found[0][0][1]))
        return [(plies, edges) for (plies, _), edges in found]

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
