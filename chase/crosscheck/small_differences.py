"""Settle the small graphs before a comparison samples larger ones.

Tiny graphs are compared one by one. For the next sizes, finding/ has clingo search among all graphs at once.
Both go by the number of vertices and then of edges, so a difference that they find needs no shrinking.
"""

from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from time import monotonic

from chase.crosscheck import problem_text
from chase.crosscheck.interruption import until_out_of_time
from chase.crosscheck.scheduler import Scheduler
from chase.crosscheck.search import Search
from chase.crosscheck.testcase import MAX_TINY_VERTICES, TestCase
from chase.errors import LimitError
from chase.finding.finder import Finder
from chase.finding.smallest import problem_search_space
from chase.finding.target import Target
from chase.instance import Instance, as_start
from chase.rules.vocabulary import TEAMS
from chase.solving import openings
from chase.solving.symbolic_graph import SearchSpace
from chase.terms import Vertex

_SHARE_OF_TIME = 0.5  # The rest is left for the stages that a conclusive comparison needs.
_GRAPHS_PER_BATCH = 8
_MAX_DIGRAPH_VERTICES = 5  # Beyond this, only undirected graphs can all be settled.
_MAX_UNTIMED_VERTICES = 6  # if no deadline ends the search
_SECONDS_TO_FIND_ANY_GRAPH = 3


class SmallGraphSearch:
    """Looks for the smallest graph on which two rule sets differ.

    Attributes:
        exhausted: No legal graph with up to this many vertices tells the rule sets apart.
        exhausted_undirected: The same for undirected graphs, or 0 if clingo did not search them.
    """

    def __init__(self, scheduler: Scheduler, search: Search, target: Target) -> None:
        self.exhausted = 1
        self.exhausted_undirected = 0
        self._scheduler = scheduler
        self._search = search
        (self._state,) = search.states
        self._target = target
        self._session = scheduler.oracle.session
        self._problem = scheduler.generator.problem
        self._deadline = scheduler.budget.deadline_after(_SHARE_OF_TIME * scheduler.budget.seconds)
        self._finder = Finder(self._session, target)
        # A problem's cases have vertices as starts. Without one, teams may start apart, or players may pick.
        self._allows_any_opening = not self._session.options.problem
        self._teams = cache(self._list_teams)
        self._settled_spaces: list[SearchSpace] = []

    def find_difference(self) -> TestCase | None:
        """Return the solved test with the fewest vertices and edges on which the rule sets differ, if any."""
        with until_out_of_time():
            for size in range(2, MAX_TINY_VERTICES):
                self._compare_one_by_one(size)
            # clingo's search knows who wins, but not what a problem's `output` makes of the game.
            if self._can_try_size(MAX_TINY_VERTICES) and not self._problem.output:
                graph = None
                with suppress(LimitError):  # The sizes that were settled before it still stand.
                    graph = self._search_all_at_once()
                if graph:
                    (test,) = self._scheduler.oracle.solve_all([self._test_for(self._problem.padded(graph))])
                    return test
            self._compare_one_by_one(MAX_TINY_VERTICES)
        return self._state.failure.tests[0] if self._state.failure else None

    def has_met_a_graph(self) -> bool:
        """Return whether any graph of the sizes that clingo settled meets the conditions."""
        self._finder.deadline = self._scheduler.budget.deadline_after(_SECONDS_TO_FIND_ANY_GRAPH)
        return any(map(self._finder.has_graphs, self._settled_spaces))

    def _can_try_size(self, size: int) -> bool:
        """Return whether this size is the next to settle, and the budget allows starting on it."""
        return self.exhausted == size - 1 and not self._state.is_stopped and monotonic() < self._deadline

    def _compare_one_by_one(self, size: int) -> None:
        """Compare the rule sets on every graph of one tiny size, from every starting position.

        A difference is stored as the search's failure. If there is none, the size is recorded as complete.
        """
        graphs = self._scheduler.generator.make_tiny(size)
        while self._can_try_size(size):
            tests = list(islice(graphs, _GRAPHS_PER_BATCH))
            if not tests:
                self.exhausted = size
                return
            tests += [other for test in tests for other in self._other_openings(test)]
            solved = self._scheduler.solve_unscheduled(tests, self._scheduler.deadline(self._state.subject))
            if not self._search.try_tests(self._state, sorted(solved, key=lambda test: test.work)):
                return

    def _other_openings(self, test: TestCase) -> list[TestCase]:
        """Return tests on the same graph with the remaining kinds of starting position.

        In those, Alice's pieces start on different vertices, or the players pick their own starts.
        """
        if not self._allows_any_opening:
            return []
        graph = test.instances[0]
        apart = [
            graph.starting_at(bob, team) for bob in graph.nodes for team in self._teams(tuple(graph.nodes))
        ]
        return [self._test_for(case, test.family) for case in [*apart, graph]]

    def _test_for(self, case: Instance, family: str | None = None) -> TestCase:
        with_text = self._scheduler.oracle.with_text
        return problem_text.graph_test(self._problem, case, family, with_text=with_text)

    def _list_teams(self, vertices: tuple[Vertex, ...]) -> list[Vertex]:
        """Return the ways to place Alice's pieces, not all on one vertex, that both rule sets have."""
        rule_sets = self._target.rule_sets
        if not all(TEAMS in rules.symbols.hook_files for rules in rule_sets):
            return []
        graph = Instance(vertices, [])
        first, second = (
            self._session.pool.call(openings.list_teams, rules, graph, where="the rules")
            for rules in rule_sets
        )
        starts = (as_start(team) for team in first if team in second and len(set(team)) > 1)
        return [start for start in starts if start]

    def _search_all_at_once(self) -> Instance | None:
        """Return a smallest case on which the rule sets differ, by one clingo search for each size.

        The result is None if there is none, or if the rules do not allow such a search.
        """
        problem = self._problem
        self._finder.deadline = self._deadline
        min_size, max_size = problem.vertices
        if not self._scheduler.budget.is_timed:
            max_size = min(max_size, _MAX_UNTIMED_VERTICES)
        for size in range(max(MAX_TINY_VERTICES, min_size), max_size + 1):
            is_undirected = problem.undirected or size > _MAX_DIGRAPH_VERTICES
            spaces = self._spaces(size, is_undirected)
            for space in spaces:
                if not self._finder.can_use_symbolic_graph(space):
                    return None
                if case := self._difference_with_fewest_edges(space):
                    return case
            self._settled_spaces.append(spaces[0])
            self.exhausted_undirected = size
            if problem.undirected or not is_undirected:
                self.exhausted = size
        return None

    def _spaces(self, size: int, is_undirected: bool) -> list[SearchSpace]:
        """Return the sets of graphs to search, which together cover every graph and start of this size."""
        space = problem_search_space(self._problem, size, is_undirected)
        if not self._allows_any_opening:
            return [space]
        bobs, alices = space.free_starts
        with_teams = replace(space, free_starts=(bobs, (*alices, *self._teams(tuple(space.vertices)))))
        with_picked_starts = replace(space, free_starts=((), ()))  # The players pick their starts.
        return [with_teams, with_picked_starts]

    def _difference_with_fewest_edges(self, space: SearchSpace) -> Instance | None:
        """Return the case with the fewest edges on which the rule sets differ, or None.

        If the time or the memory runs out, the best case so far is returned.
        """

        def is_legal(case: Instance) -> bool:
            return self._allows_any_opening or not self._problem.violations(self._problem.padded(case))

        best = None
        while space.edges and space.edges[0] <= space.edges[1]:
            try:
                with closing(self._finder.graphs(space, is_legal)) as differences:
                    case = next(differences, None)
            except LimitError:
                if not best:
                    raise
                break
            if not case:
                break
            best = case
            edge_count = len(set(map(frozenset, case.edges))) if space.undirected else len(case.edges)
            space = replace(space, edges=(space.edges[0], edge_count - 1))
        return best
