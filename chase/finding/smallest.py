"""chase find: sizes are tried upwards, until one has a graph."""

import math
import re
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from time import monotonic

from chase import __version__
from chase.asp.constants import overrides
from chase.errors import InputError, LimitError
from chase.finding.finder import Finder
from chase.finding.journal import Journal
from chase.finding.target import Target
from chase.instance import Instance, Origin
from chase.options import Options, require_positive
from chase.problems import catalogue
from chase.problems.problem import Problem
from chase.result import Verdict
from chase.rules import conditions
from chase.rules.admission import admit, missing_facts, vertices_named, vertices_required
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.open_board import Frame
from chase.solving.openings import require_starts_to_vary
from chase.terms import Term, Vertex, label
from chase.text import FileName, RuleFile, read_text

MOST_VERTICES = 62  # far past what a search can settle, and as many as one character of graph6 holds


@dataclass(frozen=True)
class Wish:
    """The arguments of chase.find."""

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
    tells_starts_apart: bool = True  # false where they are not printed

    def __post_init__(self) -> None:
        if str(self.verdict).lower() not in ("yes", "no"):
            raise InputError(f'the verdict must be "Yes" or "No", not {self.verdict!r}')
        ends = [end for end in (1, self.low, self.high) if end is not None]
        if not all(type(end) is int for end in ends) or ends != sorted(ends):
            raise InputError("the numbers of vertices must run upwards, from 1 or more")
        if self.time is not None:
            require_positive("time", self.time)


class Watcher:
    """Hears how a search goes."""

    def tell(self, note: str) -> None:
        """Why a slower way is taken."""

    def begin(self, size: int, finder: Finder) -> None:
        pass

    def settle(self, size: int, found: int, seconds: float) -> None:
        """Every graph of that size is searched."""

    def interrupt(self, summary: str) -> None:
        pass


def smallest(session: Session, wish: Wish, watcher: Watcher) -> Generator[Instance, None, None]:
    """If this gives nothing, there is none."""
    deadline = monotonic() + (wish.time or math.inf)
    problem = session.problem if session.options.problem else None
    verdict: Verdict = "Yes" if wish.verdict.lower() == "yes" else "No"
    where = conditions.load(wish.where, session.options, session.pool)
    sides = session.load_sides(wish.against, [name for condition in where for name in condition.constants])
    _refuse_what_no_graph_has(sides, problem)
    for rules in sides if wish.start else ():
        require_starts_to_vary(rules)
    low, high = _sizes(wish, problem, sides)
    for rules in sides:  # A proof solves no case, so it would miss the slips that only a case brings out.
        admit(Instance(range(min(low, MOST_VERTICES)), [], origin=Origin("a graph")), rules)
    target = Target(sides, where, verdict)

    with closing(Journal(wish.resume, wish.resume and _question(session, wish, target))) as journal:
        finder = Finder(session, target, watcher.tell, journal)
        finder.deadline = deadline
        for size in count(low) if high is None else range(low, high + 1):
            watcher.begin(size, finder)
            began, found = monotonic(), 0
            try:
                with closing(_graphs(finder, wish, problem, size)) as graphs:
                    for case in graphs:
                        found += 1
                        yield case
                        if not wish.all:
                            return
            except LimitError as error:
                raise error.followed_by(f"\n    {_so_far(low, size, found, finder.settled)}") from None
            except KeyboardInterrupt:
                watcher.interrupt(_so_far(low, size, found, finder.settled))
                raise
            watcher.settle(size, found, monotonic() - began)
            if found:
                return


def _so_far(low: int, size: int, found: int, share: float) -> str:
    settled = f"there is none on {span(low, size - 1)}" if size > low else "no size is settled"
    rest = f"{found:,} on {span(size, size)} may not be all" if found else f"n = {size} is still open"
    return f"So far: {settled}, and {rest} ({math.floor(100 * share)}% of its cubes are settled)"


def _graphs(
    finder: Finder, wish: Wish, problem: Problem | None, size: int
) -> Generator[Instance, None, None]:
    if size > MOST_VERTICES:
        raise LimitError(f"{size:,} vertices is past the limit of {MOST_VERTICES} for a search")
    frame = Frame(range(size), wish.undirected, wish.start or (None, None))
    if problem:
        frame = problem_frame(problem, size, wish.undirected, wish.start)
    finder.can_open(frame)

    def is_legal(case: Instance) -> bool:
        return not (problem and problem.violations(problem.padded(case)))

    is_new: Callable[[Instance], bool] = bool
    if wish.all:
        from chase.finding.isomorphism import Classes  # networkx is slow to import

        is_new = Classes(finder.fixed(frame)).is_new
    with closing(finder.graphs(frame, is_legal, wish.all)) as graphs:
        for case in graphs:
            if is_new(case if wish.tells_starts_apart else case.starting_at(None, None)):
                yield problem.padded(case) if problem else case


def _question(session: Session, wish: Wish, target: Target) -> object:
    """All that decides what a search finds. Files count by their text, wherever they lie."""
    if isinstance(problem := session.options.problem, Problem):
        raise InputError("a journal must recognise its problem, so give that as a file or a name")
    programs = [[*condition.program] for condition in target.conditions]
    for rules in target.sides:
        engine = (source for _, sources in rules.encodings.entries for source in sources)
        programs.append(
            [*rules.sources, *rules.own_semantics, overrides(dict(sorted(rules.settings.items()))), *engine]
        )
    return (
        __version__,
        [[source.text.split() for source in program] for program in programs],
        problem and read_text(catalogue.path_of(problem)),
        (target.goal, wish.undirected, wish.low, wish.high, wish.all, wish.start),
    )


def _refuse_what_no_graph_has(sides: Sequence[Rules], problem: Problem | None) -> None:
    if problem and (problem.asks or problem.generate):
        raise InputError(
            "find needs a problem whose case is a graph with one answer; give its rules with --rules"
        )
    for rules in sides:
        for signature in sorted(missing_facts(rules)):
            raise InputError(
                f"the rules read {signature}, which no graph has; derive it in a further --variant"
            )
        for text, term in vertices_named(rules).items():
            if not text.isdigit():
                mend = f"set -c {term}=0" if term != text else "name one of those"
                raise InputError(
                    f"the rules name the vertex {text}, but find's vertices are numbers from 0; {mend}"
                )


def _sizes(wish: Wish, problem: Problem | None, sides: Sequence[Rules]) -> tuple[int, int | None]:
    """A graph must have room for its starts, and for the vertices that the rules insist on."""
    first, starts = problem.first_vertex if problem else 0, wish.start or (problem and problem.starts) or ()
    for start in starts:
        text = label(start)
        numbers = list(map(int, re.findall("-?[0-9]+", text)))
        if not isinstance(start, int | Term) or not numbers or min(numbers) < first:
            raise InputError(f"the start {text} is no vertex; they are numbered from {first}")
    if problem and problem.starts and wish.start and tuple(wish.start) != problem.starts:
        raise InputError("the problem's starts are always {} and {}".format(*problem.starts))
    needed = [int(number) - first + 1 for start in starts for number in re.findall("[0-9]+", label(start))]
    needed += [vertex - first + 1 for rules in sides for vertex in vertices_required(rules)]
    low, high = max(wish.low, *needed, problem.vertices[0] if problem else 1), wish.high
    if problem and not problem.worst:
        high = min(high or problem.vertices[1], problem.vertices[1])
    if high is not None and low > high:
        raise InputError(
            f"no size is left to try: the starts, the rules or the problem need {low} vertices, "
            f"but {high} is the most"
        )
    return low, high


def problem_frame(
    problem: Problem, size: int, undirected: bool, start: tuple[Vertex, Vertex] | None = None
) -> Frame:
    fewest, most = problem.edges
    if undirected and not problem.undirected:  # Then the problem counts an edge twice, but a loop once.
        fewest, most = -(-fewest // 2), most // 2 if problem.simple else most
    if not problem.simple:  # A repeated edge changes no game, so those only make up the number.
        fewest = min(fewest, 1)
    vertices = range(problem.first_vertex, problem.first_vertex + size)
    starts = start or problem.starts or (None, None)
    is_free = starts == (None, None)
    return Frame(
        vertices,
        undirected or problem.undirected,
        starts,
        tuple(tuple(vertices) if is_free and is_written else () for is_written in problem.written_starts),
        (fewest, min(most, size**2)),
        has_loops=not problem.simple,
    )


def span(low: int, high: int) -> str:
    return f"{low} to {high} vertices" if low < high else "1 vertex" if low == 1 else f"{low} vertices"
