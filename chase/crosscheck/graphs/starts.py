"""One solve gives the value of every start on a graph, and so shows which starts are hardest.

All of this runs in a worker.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from random import Random
from typing import Literal

from chase.crosscheck.graphs.boards import LARGEST_TINY, SMALL
from chase.crosscheck.trials import Start, work
from chase.errors import Attempt, InputError, attempt
from chase.instance import Instance, altered
from chase.result import Result
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import OPENINGS
from chase.solving import openings
from chase.solving.game import Game
from chase.solving.games import Games
from chase.solving.position import Openings, Position, each_opened
from chase.solving.questions import Results
from chase.terms import Place, Vertex

Pick = Literal["every", "hardest", "hardest and spares", "each depth"]
_SAMPLED_STARTS = 16  # where each start needs its own solve
_DENSE = 100_000
_Located = dict[Start, Position]


@dataclass(frozen=True)
class PickedStarts:
    """A question whose answer is some starts on each graph."""

    pick: Pick
    by_winner: bool = False  # whether a draw is an answer of its own
    takes_places: bool = False  # every place as the rules name it, rather than pairs of vertices
    fixed_starts: tuple[int, int] | None = None
    named_vertices: frozenset[Vertex] = frozenset()  # renaming one of these would change the game
    keeps_positions: bool = False

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Attempt[list[Start]]]:
        if rules.reads_starts:
            located = [attempt(self._opening_by_opening, rules, graph) for graph in cases]
        else:
            games = zip(Games(with_homes=True).answer(rules, cases), cases, strict=True)
            located = [game.then(self._locate, graph) for game, graph in games]
        picked = [
            attempted.then(self._picked, graph, OPENINGS in rules.usage.hook_files)
            for attempted, graph in zip(located, cases, strict=True)
        ]
        return self._renamed(rules, cases, picked) if self.fixed_starts else picked

    def _pairs(self, graph: Instance) -> list[tuple[Vertex, Vertex]]:
        if self.takes_places:
            return []
        if not self.fixed_starts:
            return [(bob, alice) for bob in graph.nodes for alice in graph.nodes]
        bobs, alices = (
            [own] if own in self.named_vertices else [v for v in graph.nodes if v not in self.named_vertices]
            for own in self.fixed_starts
        )
        return [(bob, alice) for bob in bobs for alice in alices if bob != alice]

    def _opening_by_opening(self, rules: Rules, graph: Instance) -> _Located:
        if self.takes_places:
            listed = openings.listed(rules, graph).pairs
        else:
            pairs = self._pairs(graph)
            pairs = sorted(Random(0).sample(pairs, min(len(pairs), _SAMPLED_STARTS)), key=pairs.index)
            listed = [openings.Opening(graph.starting_at(*pair), *pair) for pair in pairs]
        opened = each_opened(rules, listed, Games())
        return self._as_starts([(bob, alice, position) for (_, bob, alice), position in opened])

    def _locate(self, game: Game, graph: Instance) -> _Located:
        if self.takes_places:
            return self._as_starts([(*game.pieces(at), Position(game, at)) for at in game.openings])
        if game.is_by_moves:  # It reads no start, so any pair will do.
            pairs = [pair for pair in self._pairs(graph) if pair[0] != pair[1]][:1]
            return self._as_starts([(*pair, Position(game, 0)) for pair in pairs])
        found = ((bob, alice, game.opening_at(bob, alice)) for bob, alice in self._pairs(graph))
        return self._as_starts(
            [(bob, alice, Position(game, at)) for bob, alice, at in found if at is not None]
        )

    def _as_starts(self, openings: list[tuple[Place, Place, Position]]) -> _Located:
        return {
            Start(
                Result(at.verdict(), at.winner, bob, alice), at.plies, at if self.keeps_positions else None
            ): at
            for bob, alice, at in openings
        }

    def _picked(self, located: _Located, graph: Instance, has_vetoes: bool) -> list[Start]:
        starts = list(located)
        if not starts and has_vetoes:
            return []
        if not starts:
            raise InputError(f"{graph.origin.where}: these rules let nobody start on a vertex; see begins/3")
        if self.pick == "every" or self.takes_places or len(graph.nodes) <= LARGEST_TINY:
            return starts
        if self.pick == "each depth":
            by_depth = {(start.plies or -1, self._kind(start)): start for start in starts}
            deepest_first = [by_depth[key] for key in sorted(by_depth, reverse=True)]
            return list(dict.fromkeys(deepest_first[:3] + deepest_first[:: max(1, len(by_depth) // 40)]))

        def holding_moves(start: Start) -> int:
            return sum(move.winner is None for move in located[start].moves)

        return self._hardest(starts, graph, holding_moves)

    def _kind(self, start: Start) -> str:
        return str(start.value.winner) if self.by_winner else start.value.verdict

    def _hardest(
        self, starts: list[Start], graph: Instance, holding_moves: Callable[[Start], int]
    ) -> list[Start]:
        """A few for each answer, then one with both players on a vertex.

        Spares are further starts on a small graph, with which a caller can even up the answers overall.
        """
        Random(len(graph.edges)).shuffle(starts)
        can_move = {source for source, _ in graph.edges}
        equal = [start for start in starts if start.value.bob == start.value.alice][:1]
        kinds = defaultdict[str, list[Start]](list, {"Yes": [], "No": []} if not self.by_winner else {})
        for start in starts:
            if start.value.bob != start.value.alice:
                kinds[self._kind(start)].append(start)

        def ranked(some: list[Start]) -> list[Start]:
            deepest = sorted(
                (start for start in some if start.plies is not None), key=lambda s: -(s.plies or 0)
            )
            narrowest = sorted([start for start in some if start.plies is None][:200], key=holding_moves)
            stuck = {(start.value.bob in can_move, start.value.alice in can_move): start for start in some}
            stuck.pop((True, True), None)
            picks = zip_longest(deepest[:3], narrowest[:3], stuck.values(), some[:16])
            return list(dict.fromkeys(start for round in picks for start in round if start))

        rankings, is_small = list(map(ranked, kinds.values())), len(graph.nodes) <= SMALL[1]
        each = 5 if is_small else 3 if work(graph) < _DENSE else 1
        each = max(1, min(each // (2 if self.fixed_starts else 1), *map(len, rankings)))
        has_spares = self.pick == "hardest and spares" and is_small and not self.fixed_starts
        spares = [
            start._replace(is_spare=True) for ranking in rankings for start in ranking[each:] if has_spares
        ]
        return [start for ranking in rankings for start in ranking[:each]] + equal + spares

    def _renamed(
        self, rules: Rules, graphs: Sequence[Instance], picked: list[Attempt[list[Start]]]
    ) -> list[Attempt[list[Start]]]:
        """Each start moved to the fixed vertices, and solved again: the rules may care about names."""
        renamings = [
            {self._rename(graph, start): start for start in attempted.value or ()}
            for graph, attempted in zip(graphs, picked, strict=True)
        ]
        distinct = list(dict.fromkeys(case for renaming in renamings for case in renaming))
        values = dict(zip(distinct, Results().answer(rules, distinct), strict=True))
        positions = (
            dict(zip(distinct, Openings().answer(rules, distinct), strict=True))
            if self.keeps_positions
            else {}
        )

        def moved(_: object, renaming: dict[Instance, Start]) -> list[Start]:
            return [
                Start(
                    values[case].get()[0],
                    start.plies,
                    positions[case].get()[0] if positions else None,
                    edges=case.edges,
                )
                for case, start in renaming.items()
            ]

        return [
            attempted.then(moved, renaming) for attempted, renaming in zip(picked, renamings, strict=True)
        ]

    def _rename(self, graph: Instance, start: Start) -> Instance:
        assert self.fixed_starts
        own, pinned = (start.value.bob, start.value.alice), self.named_vertices.difference(self.fixed_starts)
        olds, news = (
            [*ends, *(v for v in graph.nodes if v not in ends and v not in pinned)]
            for ends in (own, self.fixed_starts)
        )
        names = dict(zip(olds, news, strict=True))
        edges = [(names.get(a, a), names.get(b, b)) for a, b in graph.edges]
        bob, alice = self.fixed_starts
        return altered(
            graph,
            edges=tuple(sorted(edges) if len(graph.nodes) <= LARGEST_TINY else edges),
            bob=bob,
            alice=alice,
        )
