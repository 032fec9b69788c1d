"""Solve many small graphs on the same vertices with one grounding.

The rules are grounded once on a symbolic graph, in which each edge is a choice. That program is then
solved once for each graph, with the graph's edges as the solver's assumptions.
This only saves time: a case with an error or a warning is left to the caller, who solves it alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import clingo

from chase.asp.grounder import ShownAtoms, shown_atoms
from chase.errors import Outcome, capture
from chase.instance import Instance, is_symmetric
from chase.result import Result
from chase.rules.files import RuleFiles
from chase.rules.ruleset import Rules
from chase.rules.validation import validate_case
from chase.solving import diagnostics
from chase.solving.batching import MIN_SAME_VERTEX_GROUP
from chase.solving.queries import ResultQuery
from chase.solving.symbolic_graph import (
    FAULTY,
    SearchSpace,
    SymbolicGraph,
    ground_game,
    reason_against_symbolic_graph,
)
from chase.workers.pool import Call

# Each solve passes over the whole ground program. Past these sizes, grounding each graph is faster.
_MAX_GROUND_RULES = 20_000
_MAX_MOVES = 40_000
_MAX_CACHED_GRAPHS = 8
_MAX_CACHED_HISTORIES = 64
_CLINGO_OPTIONS = ["--models=2", "--loops=no"]  # What clasp learns from one graph only slows down the next.

_Answers = list[Outcome[list[Result]] | None]


@dataclass(frozen=True)
class _GraphKey:
    """The cache key of a symbolic graph. Rules cannot be hashed, so their files and constants stand in."""

    space: SearchSpace
    files: RuleFiles
    settings: tuple[tuple[str, str], ...]
    rules: Rules = field(compare=False)


@dataclass
class _History:
    """What earlier batches have shown about whether a symbolic graph is worth grounding."""

    graph_count: int = 0  # the cases so far that could have used it
    is_unsuitable: bool = False  # whether it has failed, or was too large


@lru_cache(maxsize=_MAX_CACHED_HISTORIES)
def _history_of(key: _GraphKey) -> _History:
    """Return the mutable record of whether cases with these rules and vertices should share one grounding.

    It is cached in the process that drives the workers, because nothing else outlives a batch. A grounding
    that is too large ends its worker, and on a cluster each batch gets its own copy of the query.
    The history decides only how a case is solved, and never its result.
    """
    return _History()


def solve_under_assumptions(
    query: ResultQuery, rules: Rules, cases: Sequence[Instance], call: Call
) -> _Answers:
    """Solve cases that differ only in their edges on one grounding, and return each one's results or None.

    A case that gets None is left for the caller to solve. None are solved until enough such cases have come
    to repay the grounding, or if the rules do not suit.
    """
    key = _GraphKey(_common_search_space(cases), rules.files, tuple(rules.settings.items()), rules)
    history = _history_of(key)
    history.graph_count += len(cases)
    if history.graph_count >= MIN_SAME_VERTEX_GROUP and not history.is_unsuitable:
        results = capture(call, _solve_on_symbolic_graph, query, key, cases).value
        if results:
            return results
        history.is_unsuitable = True
    return [None] * len(cases)


def _common_search_space(cases: Sequence[Instance]) -> SearchSpace:
    """Return a SearchSpace of the graphs that have the same vertices and starts as these cases.

    The vertices must be consecutive.
    """
    first = cases[0]
    first_vertex = first.nodes[0]
    assert isinstance(first_vertex, int)
    return SearchSpace(
        vertices=range(first_vertex, first_vertex + len(first.nodes)),
        undirected=all(is_symmetric(case.edges) for case in cases),
        starts=(first.bob, first.alice),
    )


def _solve_on_symbolic_graph(
    query: ResultQuery, key: _GraphKey, cases: Sequence[Instance]
) -> _Answers | None:
    """Ground the rules once with every edge optional, and return each case's results on that grounding.

    Return None if the rules do not allow it. A case with an error, a warning or no verdict gets None.
    """
    validate_case(cases[0], key.rules)  # They have the same vertices and no facts, so one stands for all.
    graph = _ground_symbolic_graph(key)
    if graph is None:
        return None
    solved = {}
    for index, case in enumerate(cases):
        atoms = _solve_with_edges_of(graph, case)
        if atoms is None or atoms["warning"] or diagnostics.has_errors(atoms):
            continue
        if atoms["verdict"]:
            solved[index] = Outcome(atoms)
    results = query.read_answers(key.rules, [cases[index] for index in solved], list(solved.values()))
    by_index = dict(zip(solved, results, strict=True))
    return [by_index.get(index) for index in range(len(cases))]


@lru_cache(maxsize=_MAX_CACHED_GRAPHS)
def _ground_symbolic_graph(key: _GraphKey) -> SymbolicGraph | None:
    """Ground the rules with the edges as a choice, or return None if that is unsound or too large."""
    if reason_against_symbolic_graph(key.rules, key.space, _MAX_GROUND_RULES):
        return None
    return ground_game(key.space, key.rules, max_moves=_MAX_MOVES, options=_CLINGO_OPTIONS)


def _solve_with_edges_of(graph: SymbolicGraph, case: Instance) -> ShownAtoms | None:
    """Solve with just the case's edges switched on in the shared ground program, and return the shown atoms.

    Return None unless there is exactly one answer set, and it reports no error.
    """
    edges = set(case.edges)
    assumptions = [literal if edge in edges else -literal for edge, literal in graph.edge_literals.items()]
    answer_sets: list[ShownAtoms | None] = []

    def record_answer_set(model: clingo.Model) -> None:
        """Store the answer set's shown atoms, or None if the rules report an error in it."""
        answer_sets.append(None if model.contains(FAULTY) else shown_atoms(model))

    graph.control.solve(assumptions, on_model=record_answer_set)
    return answer_sets[0] if len(answer_sets) == 1 else None
