"""Search one part of all possible graphs, called a cube, in a worker process.

Sort the possible edges, and write a graph as a string with a 1 for each that it has and a 0 for each that it
lacks. A cube is a prefix of such strings, and stands for all graphs that begin with it. The empty cube is the
whole search. A cube that is too hard, or has too many graphs, is split into longer ones.

Journals store cubes, so a change to this meaning needs a new journal.FORMAT.
"""

from typing import NamedTuple

import clingo

from chase.finding.target import Target
from chase.instance import Edge
from chase.solving.symbolic_graph import SearchSpace, SymbolicGraph, ground_search
from chase.terms import Vertex, to_asp
from chase.workers.child import cached_in_worker

Cube = str
WHOLE_SEARCH: Cube = ""

_CLINGO_OPTIONS = ["--models=0", "--project=project", "--save-progress=1"]
_MAX_CONFLICTS = 30_000  # for one cube. Unlike seconds, conflicts give the same cubes on every machine.
# Until the whole search is split, only one worker is busy and the journal is empty, so that happens sooner.
_MAX_CONFLICTS_BEFORE_FIRST_SPLIT = 2_000
_MIN_PARTS = 12  # into which a cube is split


class Search(NamedTuple):
    """One pass over the graphs of one size: what to look for, and among which graphs."""

    target: Target
    space: SearchSpace
    fixed: frozenset[int] | None  # the vertices that symmetry breaking leaves in place; None turns it off


class Candidate(NamedTuple):
    """A graph that clingo proposes."""

    edges: list[Edge]  # in sorted order, with an undirected edge listed once
    starts: tuple[Vertex | None, Vertex | None]  # Bob's and Alice's; None if the player picks

    def sort_key(self) -> tuple[list[Edge], list[str]]:
        """Return the key that orders candidate graphs, by edges and then by starts. Journals rely on it."""
        return self.edges, ["" if start is None else to_asp(start) for start in self.starts]


class CubeResult(NamedTuple):
    """What the search of one cube gave: all its graphs, or else some of them and the cube's parts."""

    graphs: list[Candidate]
    parts: list[Cube]  # Together they hold every graph of the cube, those listed above included.


class CubeSettings(NamedTuple):
    """How a worker searches a cube."""

    # Whether clingo also solves the game. If not, every graph that meets the conditions is a candidate.
    uses_symbolic_graph: bool
    max_graphs: int  # The cube is split once that many are found...
    max_seconds: float  # ...or after that long.


def search_cube(search: Search, cube: Cube, settings: CubeSettings) -> CubeResult:
    """Return the graphs that clingo proposes in one part (cube) of the search, as a CubeResult.

    If the part is too hard to finish, the result has the graphs so far and smaller parts to search. Run this
    in a worker. It keeps the grounded program, and all that clasp has learnt, for the next cube.
    """
    key = search, settings.uses_symbolic_graph
    solver = cached_in_worker(key, lambda: _CubeSolver(search, settings.uses_symbolic_graph))
    return solver.solve(cube, settings)


class _CubeSolver:
    """The grounded programs of one search, which can be solved for any cube."""

    def __init__(self, search: Search, uses_symbolic_graph: bool) -> None:
        """Ground the search. The game itself is grounded only if ``uses_symbolic_graph`` is set."""
        target, space, fixed = search
        self._graph = ground_search(
            space,
            target.rule_sets,
            conditions=target.conditions,
            goal=target.goal if uses_symbolic_graph else None,
            fixed=fixed,
            options=_CLINGO_OPTIONS,
        )
        # With no conditions and no game, this one tells at once which cubes symmetry breaking leaves empty.
        self._unconstrained_graph = ground_search(
            space, target.rule_sets, conditions=(), goal=None, fixed=fixed, options=["--models=1"]
        )
        self._max_cube_length = len(self._graph.edge_literals)
        # A condition may have choices of its own, but each graph should be listed only once.
        with self._graph.control.backend() as backend:
            backend.add_project([*self._graph.edge_literals.values(), *self._graph.start_literals.values()])
        self._graph.control.enable_cleanup = False

    def solve(self, cube: Cube, settings: CubeSettings) -> CubeResult:
        """List the candidate graphs in one part (cube) of the search, and split it if a limit is reached."""
        control = self._graph.control
        configuration = control.configuration.solve
        assert isinstance(configuration, clingo.Configuration)
        if len(cube) < self._max_cube_length:
            configuration.solve_limit = _MAX_CONFLICTS if cube else _MAX_CONFLICTS_BEFORE_FIRST_SPLIT
            configuration.models = settings.max_graphs
            timeout = settings.max_seconds
        else:  # The cube cannot be split, so it must be searched to the end.
            configuration.solve_limit = "umax"
            configuration.models = 0
            timeout = None

        candidates: list[Candidate] = []
        with control.solve(
            _cube_assumptions(cube, self._graph),
            on_model=lambda model: candidates.append(self._read_candidate(model)),
            async_=True,
        ) as handle:
            if not handle.wait(timeout):
                handle.cancel()
            result = handle.get()
        is_complete = result.exhausted and not result.interrupted
        candidates.sort(key=Candidate.sort_key)
        return CubeResult(candidates, parts=[] if is_complete else self._split_cube(cube))

    def _split_cube(self, cube: Cube) -> list[Cube]:
        """Divide one part (cube) of the search, and return the non-empty parts in descending order."""
        parts = [cube]
        while 0 < len(parts) < _MIN_PARTS and len(parts[0]) < self._max_cube_length:
            halves = [part + bit for part in parts for bit in "10"]
            parts = [half for half in halves if self._has_any_graph(half)]
        return parts

    def _has_any_graph(self, cube: Cube) -> bool:
        """Return whether any graph is left to search in one part (cube), whatever its game's result.

        Only symmetry breaking and the bounds on the number of edges rule graphs out here.
        """
        return bool(
            self._unconstrained_graph.control.solve(
                _cube_assumptions(cube, self._unconstrained_graph)
            ).satisfiable
        )

    def _read_candidate(self, model: clingo.Model) -> Candidate:
        """Return the edges and the players' starting vertices that clingo chose in an answer set."""
        edges: list[Edge] = [
            edge for edge, literal in self._graph.edge_literals.items() if model.is_true(literal)
        ]
        starts = dict(pair for pair, literal in self._graph.start_literals.items() if model.is_true(literal))
        return Candidate(edges, (starts.get("bob"), starts.get("alice")))


def _cube_assumptions(cube: Cube, graph: SymbolicGraph) -> list[int]:
    """Return the solver assumptions that fix the first edges as the cube's string of 0s and 1s says."""
    literals = list(graph.edge_literals.values())
    return [literals[index] if bit == "1" else -literals[index] for index, bit in enumerate(cube)]
