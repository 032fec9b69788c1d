"""Find the graphs of one size that meet a target.

clingo lists candidates cube by cube, and each is then solved as an ordinary case. Where the rules can be
grounded on a symbolic graph, in which the edges are a choice, clingo lists only graphs that meet the target,
and solving them is a double check. Otherwise it lists every graph that meets the conditions.
"""

import math
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from time import monotonic

from chase.errors import RulesError
from chase.finding.confirming import CandidateSolver, as_case, describe_graph
from chase.finding.cubes import WHOLE_SEARCH, Candidate, Cube, CubeResult, CubeSettings, Search
from chase.finding.journal import Checkpoints, Journal, search_name
from chase.finding.progress import SearchProgress
from chase.finding.scheduler import run_search_in_worker, search_cubes
from chase.finding.target import Target, reason_to_solve_one_by_one, symmetry_of
from chase.instance import Instance
from chase.rules import conditions
from chase.session import Session
from chase.solving.symbolic_graph import SearchSpace
from chase.terms import label

_MAX_GRAPHS_PER_CUBE = 2048
# A cube is split after this share of a time limit, so that the limit is not reached with nothing to show.
_CUBE_SHARE_OF_TIME = 0.25


@dataclass
class _Pass:
    """A pass over the graphs of one size, while it runs."""

    search: Search
    name: str  # in the journal
    progress: SearchProgress
    # This yields, for each candidate, whether it is a match.
    check_each: Callable[[SearchSpace, Sequence[Candidate]], Generator[bool, None, None]]
    # It is a function because the answer takes a grounding, which a finished journal makes needless.
    can_use_symbolic_graph: Callable[[SearchSpace], bool]
    wants_all: bool = False  # If not, the caller will probably stop at the first graph.
    is_legal: Callable[[Instance], bool] = lambda _: True  # whether a case is valid input for the problem
    has_illegal_match: bool = False  # whether `is_legal` has rejected a match


class Finder:
    """Searches for one target, in one search space at a time.

    Set `deadline`, a value of time.monotonic(), to limit the search. At that time the running jobs are
    killed, and the method that was waiting raises LimitError with the code "out of time".
    """

    def __init__(
        self,
        session: Session,
        target: Target,
        on_note: Callable[[str], None] = lambda _: None,
        journal: Journal | None = None,
    ) -> None:
        """Prepare a search. ``on_note`` is called with the reason whenever a slower method is needed."""
        self.deadline = math.inf
        self._session = session
        self._target = target
        self._on_note = on_note
        self._journal = journal or Journal()
        self._solver = CandidateSolver(session, target)
        self._max_cube_seconds = _CUBE_SHARE_OF_TIME * session.options.timeout
        self._reasons_against_symbolic_graph: dict[SearchSpace, str | None] = {}
        self._current_pass: _Pass | None = None
        self._symmetry = session.pool.call(symmetry_of, target, where="the rules")
        if self._symmetry.asymmetry:
            on_note(
                f"{self._symmetry.asymmetry}, so every renaming of a graph is "
                f"searched{self._symmetry.fix_hint}"
            )

    @property
    def share_done(self) -> float:
        """Return how much of the running search is done, from 0 to 1."""
        current = self._current_pass  # The progress bar reads this on another thread.
        return current.progress.share_done if current else 0.0

    def split_cubes_within(self, seconds: float) -> None:
        """Limit the time for each part of the search, so that a run of that many seconds saves progress."""
        self._max_cube_seconds = min(self._max_cube_seconds, _CUBE_SHARE_OF_TIME * seconds)

    def fixed_vertices(self, space: SearchSpace) -> frozenset[int]:
        """Return the vertices that must keep their numbers, because the rules or the starts mention them.

        Symmetry breaking, which skips renumbered copies of a graph, must not rename these.
        Those that a condition names are among them.
        """
        starts = " ".join(label(start) for start in space.starts)
        return self._symmetry.named_vertices | set(map(int, re.findall("[0-9]+", starts)))

    def can_use_symbolic_graph(self, space: SearchSpace) -> bool:
        """Return whether one clingo program can both choose the edges and solve the game on them.

        All graphs then share one grounding, which is much faster than solving them one by one.
        """
        key = replace(space, edges=None)  # The bounds on the edges make no difference.
        if key not in self._reasons_against_symbolic_graph:
            reason = run_search_in_worker(
                self._session, reason_to_solve_one_by_one, self._target, space, deadline=self.deadline
            )
            if reason and reason not in self._reasons_against_symbolic_graph.values():
                self._on_note(f"at n = {len(space.vertices)}, {reason}; so each graph is solved by itself")
            self._reasons_against_symbolic_graph[key] = reason
        return self._reasons_against_symbolic_graph[key] is None

    def has_graphs(self, space: SearchSpace) -> bool:
        """Return whether any graph in the search space meets the --where conditions, whoever wins on it."""
        settings = CubeSettings(uses_symbolic_graph=False, max_graphs=1, max_seconds=self._max_cube_seconds)
        results = search_cubes(
            self._session, self._search_for(space), [WHOLE_SEARCH], lambda: settings, self.deadline
        )
        with closing(results):
            return any(result.graphs for _, result in results)

    def graphs(
        self,
        space: SearchSpace,
        is_legal: Callable[[Instance], bool] = lambda _: True,
        wants_all: bool = False,
    ) -> Generator[Instance, None, None]:
        """Yield the graphs in the search space that ``is_legal`` accepts and that have the requested result.

        Each comes at least once, and may come again with its vertices renumbered.
        If this ends without an error, there is no other. With ``wants_all``, the search is tuned for running
        to its end, and the first numbering of each graph does not depend on the number of workers.
        """
        self._raise_condition_errors(space)
        search = self._search_for(space)
        while True:
            current = _Pass(
                search=search,
                name=search_name(search),
                progress=SearchProgress(keeps_order=wants_all),
                check_each=self._check_verdicts,
                can_use_symbolic_graph=self.can_use_symbolic_graph,
                wants_all=wants_all,
                is_legal=is_legal,
            )
            self._current_pass = current
            with closing(self._run_pass(current)) as matches:
                yield from _legal_cases(current, matches)
            self._current_pass = None
            if not current.has_illegal_match or search.fixed is None:
                return
            # Symmetry breaking may have hidden a legal renaming of the illegal match.
            self._on_note("the problem's `broken` may tell vertices apart, so every renaming is searched too")
            search = search._replace(fixed=None)

    def held_graphs(self) -> Iterator[Instance]:
        """Yield the graphs that an interrupted search found but did not yield. Some may be repeats."""
        current = self._current_pass
        if current:
            yield from _legal_cases(current, current.progress.take_all())
            yield from _legal_cases(current, iter(self._journal.matches_in_unfinished_cubes(current.name)))

    def _search_for(self, space: SearchSpace) -> Search:
        """Return the Search over this space, with symmetry breaking on if that is known to be sound."""
        fixed = None if self._symmetry.asymmetry else self.fixed_vertices(space)
        return Search(self._target, space, fixed)

    def _raise_condition_errors(self, space: SearchSpace) -> None:
        """Search for a graph on which a --where condition reports an error, and raise it as RulesError.

        Only graphs that the other conditions allow count. The main search would miss such a graph if it
        had the wrong verdict, so this is a separate pass.
        """
        for index, condition in enumerate(self._target.conditions):
            if condition.error_filter is None:
                continue
            filters = list(self._target.conditions)
            filters[index] = condition.error_filter
            search = self._search_for(space)._replace(target=replace(self._target, conditions=tuple(filters)))
            error_pass = _Pass(
                search=search,
                name=f"{search_name(search)}, errors of condition {index + 1}",
                progress=SearchProgress(keeps_order=False),
                check_each=self._check_conditions,
                can_use_symbolic_graph=lambda _: False,
            )
            list(
                self._run_pass(error_pass)
            )  # It has no matches, and ends either by an error or with nothing.

    def _check_conditions(
        self, space: SearchSpace, candidates: Sequence[Candidate]
    ) -> Generator[bool, None, None]:
        """Run the --where conditions on each graph, only so that any error in them is raised.

        It yields False for each graph, as none counts as a match.
        """
        for candidate in candidates:
            case = as_case(space, candidate)
            try:
                run_search_in_worker(
                    self._session, conditions.are_met, self._target.conditions, case, deadline=self.deadline
                )
            except RulesError as error:
                hint = "Fix the condition, or leave it out with another --where or with --vertices"
                raise error.followed_by(f"\n    That is {describe_graph(case)}. {hint}") from None
            yield False

    def _check_verdicts(
        self, space: SearchSpace, candidates: Sequence[Candidate]
    ) -> Generator[bool, None, None]:
        """Solve the game on each candidate graph, and yield whether it has the requested result."""
        cases = [as_case(space, candidate) for candidate in candidates]
        return self._solver.check_each(cases, self.deadline, must_match=self.can_use_symbolic_graph(space))

    def _run_pass(self, current: _Pass) -> Generator[Candidate, None, None]:
        """Search all graphs of one size, and yield the matches, beginning with any saved by earlier runs."""
        started = monotonic()
        self._replay_journal(current)
        yield from current.progress.take_ready()
        # If this time counted, a long journal could use up every later run's time before it began.
        self.deadline += monotonic() - started

        cubes = current.progress.unfinished_cubes()
        if not cubes:
            return
        uses_symbolic_graph = current.can_use_symbolic_graph(current.search.space)

        def next_settings() -> CubeSettings:
            """Return the limits for the next search job, which depend on what has been found so far."""
            # On a symbolic graph the first candidate is a match, and ends the search unless it is illegal.
            needs_one = uses_symbolic_graph and not current.wants_all and not current.has_illegal_match
            max_graphs = 1 if needs_one else _MAX_GRAPHS_PER_CUBE
            return CubeSettings(uses_symbolic_graph, max_graphs, self._max_cube_seconds)

        with closing(
            search_cubes(self._session, current.search, cubes, next_settings, self.deadline)
        ) as results:
            for cube, result in results:
                if result.parts:
                    self._record_split(current, cube, result)
                else:
                    yield from self._solve_cube(current, cube, result.graphs)
                yield from current.progress.take_ready()

    def _replay_journal(self, current: _Pass) -> None:
        """Restore the progress and the matching graphs that earlier runs of this search saved."""
        cubes = [WHOLE_SEARCH]
        while cubes:
            cube = cubes.pop()
            saved = self._journal.saved_result(current.name, cube)
            if saved is None:
                continue
            # A split cube's graphs come again in its parts, in their proper order.
            if not (saved.parts and current.wants_all):
                current.progress.add_matches(cube, saved.graphs)
            current.progress.finish(cube, saved.parts)
            cubes += saved.parts
        if not current.wants_all:
            current.progress.add_matches(
                WHOLE_SEARCH, self._journal.matches_in_unfinished_cubes(current.name)
            )

    def _record_split(self, current: _Pass, cube: Cube, result: CubeResult) -> None:
        """Record that one part of the search was split into smaller parts, so that a later run can resume.

        Both the journal and the progress are updated. A part is called a cube.
        If one graph is enough, the cube's first candidate is tried as well.
        """
        matches = []
        if result.graphs and not current.wants_all:
            (is_match,) = current.check_each(current.search.space, result.graphs[:1])
            if is_match:
                matches = result.graphs[:1]
        current.progress.add_matches(cube, matches)
        self._journal.save_result(current.name, cube, matches, result.parts)
        current.progress.finish(cube, result.parts)

    def _solve_cube(self, current: _Pass, cube: Cube, candidates: list[Candidate]) -> Iterator[Candidate]:
        """Solve the candidate graphs in one part of the search, and yield those with the requested result.

        The part is ``cube``. Matches are yielded as they come.
        A candidate that an earlier run solved takes its answer from the journal.
        """
        saved_answers = self._journal.saved_answers(current.name, cube, candidates)
        unsolved = [each for each, saved in zip(candidates, saved_answers, strict=True) if saved is None]
        matches = []
        with (
            Checkpoints(self._journal, current.name, cube) as checkpoints,
            closing(current.check_each(current.search.space, unsolved)) as answers,
        ):
            for index, candidate in enumerate(candidates):
                is_match = saved_answers[index]
                if is_match is None:
                    is_match = next(answers)
                    checkpoints.add(candidate, is_match)
                else:
                    checkpoints.save()
                current.progress.count_candidate(cube, candidates_left=len(candidates) - index)
                if is_match:
                    matches.append(candidate)
                    current.progress.add_matches(cube, [candidate])
                    yield from current.progress.take_ready()
        self._journal.save_result(current.name, cube, matches, parts=[])
        current.progress.finish(cube, parts=[])


def _legal_cases(current: _Pass, matches: Iterator[Candidate]) -> Iterator[Instance]:
    """Yield the matches that are legal input for the problem, and set `has_illegal_match` if any is not."""
    for match in matches:
        case = as_case(current.search.space, match)
        if current.is_legal(case):
            yield case
        else:
            current.has_illegal_match = True
