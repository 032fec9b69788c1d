"""What the oracle asks of a worker. Each query gives a value or an error for each of several instances."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple

from chase.answering import result_of
from chase.crosscheck.testcase import MAX_SMALL_VERTICES, MAX_TINY_VERTICES, StartValue, work_of
from chase.errors import InputError, Outcome, capture
from chase.instance import Instance, replace_unchecked
from chase.result import Result
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import OPENINGS
from chase.solving.depths import DepthQuery, Depths, is_small_enough_to_measure
from chase.solving.game import SolvedGame
from chase.solving.game_queries import GameQuery
from chase.solving.position import OpeningQuery, Position
from chase.solving.queries import Query
from chase.terms import PLAYERS, Player, Vertex

_MIN_DENSE_WORK = 100_000
_MAX_RANKED_DRAWS = 200
# How many pairs of starts are solved on a small graph and on a larger one, if each needs a solve of its own.
_SAMPLED_STARTS_IF_SMALL = 6
_SAMPLED_STARTS = 3

_Starts = tuple[Vertex | None, Vertex | None]


@dataclass(frozen=True)
class ValueQuery:
    """Asks for the values of an instance's own starts, or of every start if the problem has `asks`."""

    question: Query[Any]  # gives results, or positions if the problem needs its openings
    with_plies: bool

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Outcome[list[StartValue]]]:
        """Solve each case, and return the result from each starting position that is asked for."""
        outcomes = self.question.answer(rules, cases)
        # A Position includes the length of its game. A Result does not, so that is computed separately.
        depths: list[Depths | None] = [None] * len(cases)
        if self.with_plies and not isinstance(self.question, OpeningQuery):
            depths = _depths_of(rules, cases)
        return [outcome.then(_start_values, depth) for outcome, depth in zip(outcomes, depths, strict=True)]


def _start_values(values: Sequence[Result | Position], depths: Depths | None) -> list[StartValue]:
    """Return a StartValue for each solved start: its result, with the winner and game length if known."""
    starts = []
    for value in values:
        if isinstance(value, Position):
            starts.append(StartValue(result_of(value), value.winner, value.plies, value))
        elif depths and (value.bob, value.alice) in depths.wins:
            winner, plies = depths.wins[value.bob, value.alice]
            starts.append(StartValue(value, PLAYERS[winner], plies))
        else:
            starts.append(StartValue(value))
    return starts


def _depths_of(rules: Rules, cases: Sequence[Instance]) -> list[Depths | None]:
    """Return, for each case, who wins from each starting position and in how many plies.

    The entry is None for a case that is too large to measure or has an error.
    """
    indices = [index for index, case in enumerate(cases) if is_small_enough_to_measure(case, rules)]
    depths: list[Depths | None] = [None] * len(cases)
    measuring = capture(DepthQuery().answer, rules, [cases[index] for index in indices])
    if measuring.value:
        for index, outcome in zip(indices, measuring.value, strict=True):
            depths[index] = outcome.value
    return depths


class GameLengths(NamedTuple):
    positions: int
    longest_wins: dict[Player, int]  # in plies; 0 if the player wins from no start


@dataclass(frozen=True)
class LengthQuery:
    """Asks how long each player's longest win takes. That only chooses tests, and decides no answer."""

    excluded_starts: frozenset[Vertex]

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Outcome[GameLengths | None]]:
        """Return, for each graph, its number of positions and the length of each player's longest win.

        The value is None for a graph that could not be measured.
        """
        return [Outcome(depths and self._lengths(depths)) for depths in _depths_of(rules, cases)]

    def _lengths(self, depths: Depths) -> GameLengths:
        longest = dict.fromkeys(PLAYERS, 0)
        for places, (winner, plies) in depths.wins.items():
            if self.excluded_starts.isdisjoint(places):
                longest[PLAYERS[winner]] = max(longest[PLAYERS[winner]], plies)
        return GameLengths(depths.positions, longest)


class PickedStart(NamedTuple):
    value: StartValue  # Its result names the starts.
    renamed_graph: Instance | None = None  # if the problem fixes the starts


@dataclass(frozen=True, kw_only=True)
class StartQuery:
    """Asks for the starts that make the best tests on a graph, with their values.

    One solve gives the value of every pair of starts, and so shows which of them are hardest.
    """

    values: ValueQuery  # solves a graph again after it has been renamed
    every_start_up_to: float  # vertices; on a larger graph, only some starts are picked
    each_length: bool  # whether to pick a game of each length, rather than the hardest starts
    by_winner: bool  # whether a draw is an answer of its own
    keeps_openings: bool
    allows_equal_starts: bool
    written_starts: tuple[bool, bool]  # whether the problem's input format holds Bob's start, and Alice's
    fixed_starts: tuple[int, int] | None
    named_vertices: frozenset[Vertex]  # Renaming one of these would change the game.

    def answer(self, rules: Rules, cases: Sequence[Instance]) -> list[Outcome[list[PickedStart]]]:
        """Solve each graph, and return the pairs of starting vertices to test on it, with their results."""
        if rules.reads_starts or rules.is_by_moves:
            located = [capture(self._solve_each_start, rules, graph) for graph in cases]
        else:
            games = GameQuery(with_start_states=True).answer(rules, cases)
            located = [
                game.then(self._locate, rules, graph) for game, graph in zip(games, cases, strict=True)
            ]
        picked = [
            openings.then(self._pick, rules, graph) for openings, graph in zip(located, cases, strict=True)
        ]
        if self.fixed_starts:
            return self._move_to_fixed_starts(rules, cases, picked)
        return picked

    def _start_pairs(self, graph: Instance) -> list[_Starts]:
        """Return the (Bob, Alice) starting vertices that a test on this graph could have.

        Pairs in which both start on the same vertex come last.
        """
        bobs: Sequence[Vertex | None] = graph.nodes if self.written_starts[0] else [None]
        alices: Sequence[Vertex | None] = graph.nodes if self.written_starts[1] else [None]
        if self.fixed_starts:
            unnamed = [vertex for vertex in graph.nodes if vertex not in self.named_vertices]
            bobs, alices = (
                [start] if start in self.named_vertices else unnamed for start in self.fixed_starts
            )
        pairs = [(bob, alice) for bob in bobs for alice in alices if bob != alice]
        if self.allows_equal_starts and all(self.written_starts) and not self.fixed_starts:
            pairs += [(vertex, vertex) for vertex in graph.nodes]
        return pairs

    def _locate(self, game: SolvedGame, rules: Rules, graph: Instance) -> dict[_Starts, Position]:
        """Map each legal pair of starting vertices to its starting position in the solved game.

        If the solved game cannot supply these positions, the pairs are solved one by one.
        """
        for player, is_written in enumerate(self.written_starts):
            if not is_written and len({game.places(opening)[player] for opening in game.openings}) > 1:
                # This player picks a start, so a test's value is not that of one given opening.
                return self._solve_each_start(rules, graph)
        any_vertex = graph.nodes[0]
        openings = {}
        for bob, alice in self._start_pairs(graph):
            number = game.opening_at(
                any_vertex if bob is None else bob, any_vertex if alice is None else alice
            )
            if number is not None:
                openings[bob, alice] = Position(game, number)
        if not openings and not all(self.written_starts):
            return self._solve_each_start(rules, graph)
        return openings

    def _solve_each_start(self, rules: Rules, graph: Instance) -> dict[_Starts, Position]:
        """Solve a sample of the pairs of starting vertices one by one, and map each to its first position.

        Illegal pairs are left out.
        """
        pairs = self._start_pairs(graph)
        if rules.is_by_moves and not rules.reads_starts:
            pairs = pairs[:1]  # The starts make no difference.
        elif len(graph.nodes) > MAX_TINY_VERTICES and pairs:
            count = _SAMPLED_STARTS_IF_SMALL if len(graph.nodes) <= MAX_SMALL_VERTICES else _SAMPLED_STARTS
            # The search for long games measures the default starts, so those are always among them.
            default = self._default_pair(graph, pairs)
            others = [pair for pair in pairs if pair != default]
            pairs = [default, *Random(len(graph.edges)).sample(others, min(len(others), count - 1))]
        outcomes = OpeningQuery().answer(rules, [graph.starting_at(*pair) for pair in pairs])
        return {
            pair: outcome.unwrap()[0]
            for pair, outcome in zip(pairs, outcomes, strict=True)
            if outcome.code != "illegal start"
        }

    def _default_pair(self, graph: Instance, pairs: list[_Starts]) -> _Starts:
        """Return the pair that problem_text.with_default_starts gives this graph."""
        if self.fixed_starts:
            return self.fixed_starts if self.fixed_starts in pairs else pairs[0]
        has_bob, has_alice = self.written_starts
        return graph.nodes[-1] if has_bob else None, graph.nodes[0] if has_alice else None

    def _pick(self, openings: dict[_Starts, Position], rules: Rules, graph: Instance) -> list[PickedStart]:
        """Choose the pairs of starting vertices to test on one graph, and return them with their results."""
        if not openings and self._start_pairs(graph) and OPENINGS not in rules.symbols.hook_files:
            raise InputError(f"{graph.origin.where}: these rules let nobody start on a vertex; see begins/3")
        is_sample = len(openings) <= _SAMPLED_STARTS_IF_SMALL and rules.reads_starts
        if is_sample or len(graph.nodes) <= self.every_start_up_to:
            pairs = list(openings)
        elif self.each_length:
            pairs = self._one_of_each_length(openings)
        else:
            pairs = self._hardest(openings, graph)
        return [PickedStart(self._start_value(pair, openings[pair])) for pair in pairs]

    def _start_value(self, pair: _Starts, opening: Position) -> StartValue:
        result = Result(opening.verdict(), opening.winner, *pair)
        return StartValue(result, opening.winner, opening.plies, opening if self.keeps_openings else None)

    def _answer_at(self, opening: Position) -> str:
        """Return a word that two openings share if the problem gives them the same outcome."""
        return str(opening.winner) if self.by_winner else opening.verdict()

    def _one_of_each_length(self, openings: dict[_Starts, Position]) -> list[_Starts]:
        """Return the three longest games, and about forty whose lengths are spread evenly."""
        by_length = {(at.plies or -1, self._answer_at(at)): pair for pair, at in openings.items()}
        longest_first = [by_length[key] for key in sorted(by_length, reverse=True)]
        step = max(1, len(longest_first) // 40)
        return list(dict.fromkeys(longest_first[:3] + longest_first[::step]))

    def _hardest(self, openings: dict[_Starts, Position], graph: Instance) -> list[_Starts]:
        """Return the pairs of starting vertices on which the program under test is most likely to fail.

        Each expected answer, such as Yes or No, gets the same number of pairs.
        If equal starts are allowed, one such pair is added.
        """
        pairs = list(openings)
        Random(len(graph.edges)).shuffle(pairs)
        by_answer = defaultdict[str, list[_Starts]](list)
        for bob, alice in pairs:
            if bob != alice:
                by_answer[self._answer_at(openings[bob, alice])].append((bob, alice))
        rankings = [_hardest_first(alike, openings, graph) for alike in by_answer.values()]

        if len(rankings) <= 1 or work_of(graph) >= _MIN_DENSE_WORK:
            count = 1
        else:
            count = 5 if len(graph.nodes) <= MAX_SMALL_VERTICES else 3
            if self.fixed_starts:
                count //= 2  # Each of them is solved again.
            count = min(count, *map(len, rankings))
        equal_starts = [(bob, alice) for bob, alice in pairs if bob == alice]
        return [pair for ranking in rankings for pair in ranking[:count]] + equal_starts[:1]

    def _move_to_fixed_starts(
        self, rules: Rules, graphs: Sequence[Instance], picked: list[Outcome[list[PickedStart]]]
    ) -> list[Outcome[list[PickedStart]]]:
        """Renumber each graph so that the chosen starting vertices get the numbers that the problem requires.

        Each renamed graph is solved again, because the rules may depend on the names.
        """
        renamings = [
            {self._renamed(graph, start.value.result): start.value for start in outcome.value or ()}
            for graph, outcome in zip(graphs, picked, strict=True)
        ]
        distinct = list(dict.fromkeys(graph for renaming in renamings for graph in renaming))
        values = dict(zip(distinct, self.values.answer(rules, distinct), strict=True))

        def renumbered_starts(_: object, renaming: dict[Instance, StartValue]) -> list[PickedStart]:
            """Return a PickedStart for each renumbered copy of a graph whose starts the rules allow."""
            starts = []
            for graph, before in renaming.items():
                if values[graph].code != "illegal start":
                    (after,) = values[graph].unwrap()
                    # The second solve measures no lengths, so the statistics use those from the first.
                    starts.append(
                        PickedStart(after._replace(winner=before.winner, plies=before.plies), graph)
                    )
            return starts

        return [
            outcome.then(renumbered_starts, renaming)
            for outcome, renaming in zip(picked, renamings, strict=True)
        ]

    def _renamed(self, graph: Instance, result: Result) -> Instance:
        """Return the graph renumbered so that the starting vertices in ``result`` become `fixed_starts`."""
        assert self.fixed_starts
        pinned = self.named_vertices.difference(self.fixed_starts)

        def starts_first(starts: Sequence[object]) -> list[object]:
            return [*starts, *(v for v in graph.nodes if v not in starts and v not in pinned)]

        names = dict(
            zip(starts_first((result.bob, result.alice)), starts_first(self.fixed_starts), strict=True)
        )
        edges: list[Any] = [(names.get(source, source), names.get(to, to)) for source, to in graph.edges]
        if len(graph.nodes) <= MAX_TINY_VERTICES:
            edges.sort()  # Many renamings of a tiny graph then come out equal.
        bob, alice = self.fixed_starts
        return replace_unchecked(graph, edges=tuple(edges), bob=bob, alice=alice)


def _hardest_first(pairs: list[_Starts], openings: dict[_Starts, Position], graph: Instance) -> list[_Starts]:
    """Return some of the pairs of starting vertices, led by those that a program most likely gets wrong.

    The order alternates between the longest wins, the narrowest draws, dead ends and the rest.

    A draw is narrow if few of the first moves keep it.
    """
    wins = [pair for pair in pairs if openings[pair].plies is not None]
    wins.sort(key=lambda pair: openings[pair].plies or 0, reverse=True)
    draws = [pair for pair in pairs if openings[pair].plies is None][:_MAX_RANKED_DRAWS]
    draws.sort(key=lambda pair: sum(move.winner is None for move in openings[pair].moves))
    can_move = {None, *(source for source, _ in graph.edges)}
    dead_ends = {(bob in can_move, alice in can_move): (bob, alice) for bob, alice in pairs}
    dead_ends.pop((True, True), None)
    turns = zip_longest(wins[:3], draws[:3], dead_ends.values(), pairs[:16])
    return list(dict.fromkeys(pair for turn in turns for pair in turn if pair))
