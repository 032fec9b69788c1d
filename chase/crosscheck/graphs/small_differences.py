"""The smallest graph on which two sets of rules differ: tiny ones one by one, and the next on open boards."""

import math
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from itertools import chain

from chase.crosscheck.graphs.boards import LARGEST_TINY, TINY
from chase.crosscheck.graphs.kind import GraphProblem
from chase.crosscheck.sides import Sides
from chase.crosscheck.trials import Trial
from chase.errors import LimitError
from chase.finding.finder import Finder
from chase.finding.smallest import problem_frame
from chase.instance import Instance, as_start
from chase.rules.vocabulary import TEAMS
from chase.solving import openings
from chase.solving.open_board import Frame
from chase.terms import Vertex

_LARGEST_DIGRAPH = 5
_LARGEST_UNTIMED = 6  # of undirected graphs, where no clock ends the proof
_DIGRAPH_SHARE, _SHARE = 0.8, 0.5  # of the time; what is left goes to sampling


class SmallGraphs:
    def __init__(self, kind: GraphProblem, sides: Sides) -> None:
        self._kind, self._sides, self._problem = kind, sides, kind.problem
        self._finder = Finder(kind.session, sides.target)
        self._has_any_opening = not kind.session.options.problem  # A problem's cases have vertices as starts.
        self._teams = cache(self._common_teams)
        # The sizes up to which no such graph tells the sides apart.
        self.exhausted, self.undirected = 1, 0
        self._settled_frames: list[Frame] = []

    def difference(self) -> Trial | None:
        """With the fewest vertices, and then the fewest edges."""
        if found := self._one_by_one(range(2, LARGEST_TINY)):
            return found
        # An open board knows who wins, but not what a problem's `output` makes of the game.
        if self.exhausted == LARGEST_TINY - 1 and self._sides.has_budget() and not self._problem.output:
            with suppress(LimitError):  # The sizes so far stand.
                found = self._on_open_boards()
        found = found or self._one_by_one(range(self.exhausted + 1, LARGEST_TINY + 1))
        self._kind.has_given_every_tiny = True
        return found

    def has_met_a_graph(self) -> bool:
        self._finder.deadline = math.inf
        return any(map(self._finder.has_graphs, self._settled_frames))

    def _one_by_one(self, sizes: range) -> Trial | None:
        kind, sides = self._kind, self._sides
        for size in sizes:
            boards = [board for board in kind.boards.tiny([size]) if sides.meets_conditions(board.graph)]
            others = sides.solved([case for board in boards for case in self._other_openings(board.graph)])
            trials = [
                *chain(*kind.board_solver("every").trials(boards)),
                *(replace(t, family=TINY) for t in others if t),
            ]
            trials.sort(key=lambda trial: len(trial.case.edges))
            before, is_in_time = sides.coverage.cases, sides.has_budget()
            if is_in_time and (found := sides.first_differing(kind, trials, is_counted=True)):
                return found
            if not is_in_time or len(trials) > (sides.budget.count or math.inf) - before:
                break
            self.exhausted = size
        return None

    def _other_openings(self, graph: Instance) -> list[Instance]:
        """With the cops apart, and with the players picking their starts."""
        if not self._has_any_opening:
            return []
        apart = [
            graph.starting_at(bob, team) for bob in graph.nodes for team in self._teams(tuple(graph.nodes))
        ]
        return [*apart, graph]

    def _common_teams(self, nodes: tuple[Vertex, ...]) -> list[Vertex]:
        sides, graph = self._sides.target.sides, Instance(nodes, [])
        if not self._has_any_opening or not all(TEAMS in rules.usage.hook_files for rules in sides):
            return []
        listed = (
            self._kind.session.pool.call(openings.teams, rules, graph, where="the rules") for rules in sides
        )
        ours, theirs = listed
        return [start for team in ours if team in theirs and len(set(team)) > 1 and (start := as_start(team))]

    def _on_open_boards(self) -> Trial | None:
        problem, seconds = self._problem, self._sides.budget.seconds
        largest = problem.vertices[1] if seconds < math.inf else min(problem.vertices[1], _LARGEST_UNTIMED)
        for size in range(max(LARGEST_TINY, problem.vertices[0]), largest + 1):
            is_undirected = problem.undirected or size > _LARGEST_DIGRAPH
            self._finder.deadline = self._sides.began + seconds * (
                _SHARE if size > _LARGEST_DIGRAPH else _DIGRAPH_SHARE
            )
            for frame in (frames := self._frames(size, is_undirected)):
                if not self._finder.can_open(frame):
                    return None
                if case := self._with_fewest_edges(frame):
                    return Trial(problem.padded(case))
            self._settled_frames.append(frames[0])
            self.undirected = size
            if problem.undirected or not is_undirected:
                self.exhausted = size
        return None

    def _frames(self, size: int, is_undirected: bool) -> list[Frame]:
        frame = problem_frame(self._problem, size, is_undirected)
        if not self._has_any_opening:
            return [frame]
        bobs, alices = frame.free_starts
        with_teams = replace(frame, free_starts=(bobs, (*alices, *self._teams(tuple(frame.vertices)))))
        return [with_teams, replace(frame, free_starts=((), ()))]

    def _with_fewest_edges(self, frame: Frame) -> Instance | None:
        def is_legal(case: Instance) -> bool:
            return self._has_any_opening or not self._problem.violations(self._problem.padded(case))

        found = None
        while frame.edges and frame.edges[0] <= frame.edges[1]:
            try:
                with closing(self._finder.graphs(frame, is_legal)) as differences:
                    case = next(differences, None)
            except LimitError:
                if not found:
                    raise
                break
            if not case:
                break
            links = {frozenset(edge) for edge in case.edges} if frame.undirected else case.edges
            found, frame = case, replace(frame, edges=(frame.edges[0], len(links) - 1))
        return found
