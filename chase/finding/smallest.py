"""Try one number of vertices after another, until one has a graph with the requested verdict."""

import math
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from pathlib import PurePath
from time import monotonic

from chase.errors import ChaseError, InputError, LimitError
from chase.finding import description
from chase.finding.finder import Finder
from chase.finding.journal import Journal
from chase.finding.target import Target
from chase.instance import Instance, Origin
from chase.options import Options, validate_positive
from chase.problems.problem import Problem
from chase.rules import conditions
from chase.rules.ruleset import Rules
from chase.rules.validation import (
    missing_facts,
    validate_case,
    vertices_named_by_rules,
    vertices_required_by_rules,
)
from chase.session import Session
from chase.solving.openings import validate_starts_can_vary
from chase.solving.symbolic_graph import SearchSpace
from chase.terms import Term, Vertex, label, to_asp
from chase.text import FileName, RuleFile

MAX_VERTICES = 62  # far more than a search can finish, and as many as one character of graph6 can count


@dataclass(frozen=True)
class FindOptions:
    """The arguments of chase.find, which documents them. `low` and `high` bound the number of vertices."""

    verdict: str
    against: Options | None = None
    where: Sequence[RuleFile] = ()
    undirected: bool = False
    low: int = 1
    high: int | None = None
    all: bool = False
    start: tuple[Vertex, Vertex] | None = None
    time: float | None = None
    resume: FileName | None = None
    prints_starts: bool = True  # If not, cases that differ only in their starts count as the same.

    def __post_init__(self) -> None:
        """Raise InputError if the verdict, the numbers of vertices or the time are invalid."""
        if str(self.verdict).lower() not in ("yes", "no"):
            raise InputError(f'the verdict must be "Yes" or "No", not {self.verdict!r}')
        bounds = [bound for bound in (1, self.low, self.high) if bound is not None]
        if not all(type(bound) is int for bound in bounds) or bounds != sorted(bounds):
            raise InputError("the numbers of vertices must run upwards, from 1 or more")
        if self.time is not None:
            validate_positive("time", self.time)


class SearchListener:
    """Receives the events of a search. This class ignores them all."""

    def on_note(self, note: str) -> None:
        """Handle a note that says why a slower search method is used."""

    def on_size_started(self, size: int, finder: Finder) -> None:
        """Handle the start of the search among graphs with ``size`` vertices. ``finder`` has its progress."""

    def on_size_finished(self, size: int, graph_count: int, seconds: float) -> None:
        """Handle the end of a complete search among graphs with ``size`` vertices."""

    def on_interrupt(self, summary: str) -> None:
        """Handle Ctrl-C. ``summary`` says what the search had established by then."""


def find_smallest(
    session: Session, options: FindOptions, listener: SearchListener
) -> Generator[Instance, None, None]:
    """Yield a graph with the fewest vertices that has the requested Yes or No verdict.

    With ``options.all``, yield all of that size. If nothing is yielded, there is none.
    """
    started = monotonic()
    problem = session.problem if session.options.problem else None
    target = _load_target(session, options, problem)
    low, high = _size_bounds(options, problem, target.rule_sets)
    for rules in target.rule_sets:
        # A search that finds nothing solves no case, so it would miss the mistakes that only a case shows.
        validate_case(Instance(range(min(low, MAX_VERTICES)), [], origin=Origin("a graph")), rules)
    seconds_left = (options.time or math.inf) - (monotonic() - started)

    with closing(_open_journal(session, options, target)) as journal:
        deadline = monotonic() + seconds_left  # The time to read the journal does not count.
        finder = Finder(session, target, listener.on_note, journal)
        finder.deadline = deadline
        if options.resume and options.time:
            finder.split_cubes_within(options.time)

        sizes = count(low) if high is None else range(low, high + 1)
        for size in sizes:
            listener.on_size_started(size, finder)
            size_started = monotonic()
            search = _SizeSearch(finder, options, problem, size)
            try:
                yield from search.graphs()
            except LimitError as error:
                summary = _progress_summary(low, size, search.graph_count, finder.share_done)
                raise error.followed_by(f"\n    {summary}") from None
            except KeyboardInterrupt:
                listener.on_interrupt(_progress_summary(low, size, search.graph_count, finder.share_done))
                raise
            if options.all or not search.graph_count:
                listener.on_size_finished(size, search.graph_count, monotonic() - size_started)
            if search.graph_count:
                return


class _SizeSearch:
    """The search among the graphs with one number of vertices."""

    def __init__(self, finder: Finder, options: FindOptions, problem: Problem | None, size: int) -> None:
        self.graph_count = 0  # of those yielded so far
        self._finder = finder
        self._options = options
        self._problem = problem
        self._size = size

    def graphs(self) -> Iterator[Instance]:
        """Yield one graph of this size with the requested verdict or, for --all, each up to isomorphism."""
        if self._size > MAX_VERTICES:
            raise LimitError(f"{self._size:,} vertices is past the limit of {MAX_VERTICES} for a search")
        if self._problem:
            space = problem_search_space(
                self._problem, self._size, self._options.undirected, self._options.start
            )
        else:
            space = SearchSpace(
                range(self._size), self._options.undirected, self._options.start or (None, None)
            )
        if self._options.all:
            yield from self._all_graphs(space)
            return
        with closing(self._finder.graphs(space, self._is_legal)) as cases:
            case = next(cases, None)
        if case is not None:
            self.graph_count = 1
            yield self._padded(case)

    def _all_graphs(self, space: SearchSpace) -> Iterator[Instance]:
        """Yield every graph in ``space`` that has the requested verdict, up to isomorphism.

        If the search is stopped, all that were found are yielded before the error is raised.
        """
        from chase.finding.isomorphism import IsomorphismClasses  # networkx is slow to import.

        classes = IsomorphismClasses(self._finder.fixed_vertices(space))

        def new_graphs(cases: Iterable[Instance]) -> Iterator[Instance]:
            """Yield the cases that are not isomorphic to an earlier one, and count them."""
            for case in cases:
                as_printed = case if self._options.prints_starts else case.starting_at(None, None)
                is_new = classes.add(as_printed)
                if is_new:
                    self.graph_count += 1
                    yield self._padded(case)

        try:
            with closing(self._finder.graphs(space, self._is_legal, wants_all=True)) as cases:
                yield from new_graphs(cases)
        except (ChaseError, KeyboardInterrupt):
            yield from new_graphs(self._finder.held_graphs())
            raise

    def _is_legal(self, case: Instance) -> bool:
        """Return whether the case is within the input constraints of the problem, if there is one."""
        return self._problem is None or not self._problem.violations(self._padded(case))

    def _padded(self, case: Instance) -> Instance:
        """Return the case with edges repeated until it has the problem's minimum number of edges."""
        return self._problem.padded(case) if self._problem else case


def _progress_summary(low: int, size: int, graph_count: int, share_done: float) -> str:
    """Return the message that says how far a search got before it was stopped at this size."""
    settled = f"there is none on {format_sizes(low, size - 1)}" if size > low else "no size is settled"
    if graph_count:
        unsettled = f"{graph_count:,} on {format_sizes(size, size)} may not be all"
    else:
        unsettled = f"n = {size} is still open"
    percent = min(math.floor(100 * share_done), 99)  # What is left may be too little for a float to show.
    return f"So far: {settled}, and {unsettled} ({percent}% of that size is searched)"


def format_sizes(low: int, high: int) -> str:
    """Return a range of sizes in words, such as "1 vertex" or "3 to 5 vertices"."""
    if low < high:
        return f"{low} to {high} vertices"
    return "1 vertex" if low == 1 else f"{low} vertices"


def _load_target(session: Session, options: FindOptions, problem: Problem | None) -> Target:
    """Load the rules and --where conditions to search with, and refuse any that cannot be searched."""
    where = conditions.load_conditions(options.where, session.options, session.pool)
    condition_constants = [name for condition in where for name in condition.constants]
    rule_sets = session.load_rule_sets(options.against, condition_constants)
    if problem and (problem.asks or problem.generate):
        raise InputError(
            "find needs a problem whose case is a graph with one answer; give its rules with --rules"
        )
    for rules in rule_sets:
        _validate_for_bare_graphs(rules)
        if options.start:
            validate_starts_can_vary(rules)
    return Target(rule_sets, where, "Yes" if options.verdict.lower() == "yes" else "No")


def _validate_for_bare_graphs(rules: Rules) -> None:
    """Refuse rules that need more than numbered vertices and edges: further facts, or a named vertex."""
    missing = missing_facts(rules)
    if missing:
        raise InputError(
            f"the rules read {min(missing)}, which no graph has; derive it in a further --variant"
        )
    for vertex, term in vertices_named_by_rules(rules).items():
        if not vertex.isdigit():
            hint = f"set -c {term}=0" if term != vertex else "name one of those"
            raise InputError(
                f"the rules name the vertex {vertex}, but find's vertices are numbers from 0; {hint}"
            )


def _size_bounds(
    options: FindOptions, problem: Problem | None, rule_sets: Sequence[Rules]
) -> tuple[int, int | None]:
    """Return the least and the greatest number of vertices to try. None means that there is no greatest.

    A graph must be large enough to have its starts, and every vertex that the rules require.
    """
    first_vertex = problem.first_vertex if problem else 0
    problem_starts = problem.starts if problem else None
    required = [vertex for rules in rule_sets for vertex in vertices_required_by_rules(rules)]
    for start in options.start or problem_starts or ():
        vertices = [int(number) for number in re.findall("-?[0-9]+", label(start))]
        if not isinstance(start, int | Term) or not vertices or min(vertices) < first_vertex:
            raise InputError(f"the start {label(start)} is no vertex; they are numbered from {first_vertex}")
        required += vertices
    if problem_starts and options.start and tuple(options.start) != problem_starts:
        raise InputError(f"the problem's starts are always {problem_starts[0]} and {problem_starts[1]}")

    low = max([options.low, *(vertex - first_vertex + 1 for vertex in required)])
    high = options.high
    if problem:
        low = max(low, problem.vertices[0])
        if not problem.worst:  # A problem with worst cases of its own may have larger cases than that.
            high = min(high or problem.vertices[1], problem.vertices[1])
    if high is not None and low > high:
        raise InputError(
            f"no size is left to try: the starts, the rules or the problem need {low} vertices, "
            f"but {high} is the most"
        )
    return low, high


def _open_journal(session: Session, options: FindOptions, target: Target) -> Journal:
    """Open the file of saved search progress that --resume names, or else return a journal with no file."""
    if options.resume is None:
        return Journal()
    # A problem needs no digest. Its rules are in the target, its limits are in each search's name,
    # and its `broken` is applied to the graphs after they are read from the journal.
    problem = session.options.problem
    if isinstance(problem, Problem):
        problem = "a chase.Problem"
    flags = {
        "problem": PurePath(problem).name if problem else None,
        "undirected": bool(options.undirected),
        "vertices": [options.low, options.high],
        "all": bool(options.all),
        "start": [to_asp(start) for start in options.start] if options.start else None,
    }
    return Journal.open(
        options.resume, description.describe_search(target, flags), description.encodings_digest(target)
    )


def problem_search_space(
    problem: Problem, size: int, undirected: bool, start: tuple[Vertex, Vertex] | None = None
) -> SearchSpace:
    """Return the set of graphs and starts to search for a problem's cases with ``size`` vertices.

    Its graphs have no repeated edges.
    """
    min_edges, max_edges = problem.edges
    if undirected and not problem.undirected:  # Then the problem counts an edge twice, but a loop once.
        min_edges = math.ceil(min_edges / 2)
        if problem.simple:
            max_edges //= 2
    if not problem.simple:  # A repeated edge changes no game, so repeats can make up the number afterwards.
        min_edges = min(min_edges, 1)

    vertices = range(problem.first_vertex, problem.first_vertex + size)
    starts = start or problem.starts or (None, None)
    free_starts: tuple[tuple[Vertex, ...], ...] = ((), ())
    if starts == (None, None):
        free_starts = tuple(tuple(vertices) if is_written else () for is_written in problem.written_starts)
    return SearchSpace(
        vertices=vertices,
        undirected=undirected or problem.undirected,
        starts=starts,
        free_starts=free_starts,
        edges=(min_edges, min(max_edges, size**2)),
        has_loops=not problem.simple,
    )
