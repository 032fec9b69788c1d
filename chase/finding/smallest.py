"""chase find: sizes are tried upwards, until one has a graph."""

import math
import re
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from time import monotonic

from chase.errors import InputError, LimitError
from chase.finding.finder import Finder
from chase.finding.target import Target
from chase.instance import Instance, Origin
from chase.options import Options
from chase.problems.problem import Problem
from chase.result import Verdict
from chase.rules import conditions
from chase.rules.admission import admit, missing_facts, vertices_named
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.open_board import Frame
from chase.terms import Term, Vertex, label
from chase.text import FileName

MOST_VERTICES = 62  # far past what a search can settle, and as many as one character of graph6 holds


@dataclass(frozen=True)
class Wish:
    """The arguments of chase.find."""

    verdict: str
    against: Options | None = None
    where: Sequence[FileName] = ()
    undirected: bool = False
    low: int = 1
    high: int | None = None
    all: bool = False
    start: tuple[Vertex, Vertex] | None = None
    time: float | None = None

    def __post_init__(self) -> None:
        if str(self.verdict).lower() not in ("yes", "no"):
            raise InputError(f'the verdict must be "Yes" or "No", not {self.verdict!r}')
        ends = [end for end in (1, self.low, self.high) if end is not None]
        if not all(type(end) is int for end in ends) or ends != sorted(ends):
            raise InputError("the numbers of vertices must run upwards, from 1 or more")
        if self.time is not None and not self.time > 0:
            raise InputError(f"time must be more than 0, not {self.time}")


def smallest(
    session: Session,
    wish: Wish,
    tell: Callable[[str], None] = lambda _: None,
    begin: Callable[[int], None] = lambda _: None,
) -> Generator[Instance, None, None]:
    """``tell`` hears what is settled, and ``begin`` each size. If this gives nothing, there is none."""
    deadline = monotonic() + (wish.time or math.inf)
    problem = session.problem if session.options.problem else None
    verdict: Verdict = "Yes" if wish.verdict.lower() == "yes" else "No"
    where = conditions.load(wish.where, session.options, session.pool)
    sides = session.load_sides(wish.against, [name for condition in where for name in condition.constants])
    _refuse_what_no_graph_has(sides, problem)
    finder = Finder(session, Target(sides, where, verdict), tell)
    finder.deadline = deadline
    low, high = _sizes(wish, problem)
    for rules in sides:  # A proof solves no case, so it would miss the slips that only a case brings out.
        admit(Instance(range(min(low, MOST_VERTICES)), [], origin=Origin("a graph")), rules)

    for size in count(low) if high is None else range(low, high + 1):
        begin(size)
        began, found = monotonic(), 0
        try:
            if size > MOST_VERTICES:
                raise LimitError(f"{size:,} vertices is past the limit of {MOST_VERTICES} for a search")
            with closing(_graphs(finder, _frame(wish, problem, size), problem, wish.all)) as graphs:
                for case in graphs:
                    found += 1
                    yield case
                    if not wish.all:
                        return
        except LimitError as error:
            settled = f"there is none on {_span(low, size - 1)}" if size > low else "no size is settled"
            rest = (
                f"{found:,} on {_span(size, size)} may not be all" if found else f"n = {size} is still open"
            )
            raise LimitError(f"{error}\n    So far: {settled}, and {rest}") from None
        seconds = f"({monotonic() - began:.1f} s)"
        if found:
            tell(f"that is all on {_span(size, size)}: {found:,}, up to renaming {seconds}")
            return
        tell(f"there is none on {_span(size, size)} {seconds}")


def _graphs(
    finder: Finder, frame: Frame, problem: Problem | None, wants_all: bool
) -> Generator[Instance, None, None]:
    finder.can_open(frame)
    with closing(finder.graphs(frame, lambda case: not (problem and problem.violations(case)))) as graphs:
        if wants_all:
            from chase.finding.isomorphism import Classes  # networkx is slow to import

            yield from filter(Classes(finder.fixed(frame)).is_new, graphs)
        else:
            yield from graphs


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


def _sizes(wish: Wish, problem: Problem | None) -> tuple[int, int | None]:
    """A graph must have room for its starts."""
    first, starts = problem.first_vertex if problem else 0, wish.start or (problem and problem.starts) or ()
    for start in starts:
        text = label(start)
        numbers = list(map(int, re.findall("-?[0-9]+", text)))
        if not isinstance(start, int | Term) or not numbers or min(numbers) < first:
            raise InputError(f"the start {text} is no vertex; they are numbered from {first}")
    if problem and problem.starts and wish.start and tuple(wish.start) != problem.starts:
        raise InputError("the problem's starts are always {} and {}".format(*problem.starts))
    needed = [int(number) - first + 1 for start in starts for number in re.findall("[0-9]+", label(start))]
    low, high = max(wish.low, *needed, problem.vertices[0] if problem else 1), wish.high
    if problem and not problem.worst:
        high = min(high or problem.vertices[1], problem.vertices[1])
    if high is not None and low > high:
        raise InputError(
            f"no size is left to try: the starts or the problem need {low} vertices, but {high} is the most"
        )
    return low, high


def _frame(wish: Wish, problem: Problem | None, size: int) -> Frame:
    if not problem:
        return Frame(range(size), wish.undirected, wish.start or (None, None))
    return problem_frame(problem, size, wish.undirected, wish.start)


def problem_frame(
    problem: Problem, size: int, undirected: bool, start: tuple[Vertex, Vertex] | None = None
) -> Frame:
    fewest, most = problem.edges
    if undirected and not problem.undirected:  # Then the problem counts an edge twice.
        fewest, most = -(-fewest // 2), most // 2
    vertices = range(problem.first_vertex, problem.first_vertex + size)
    return Frame(
        vertices,
        undirected or problem.undirected,
        start or problem.starts or "any",
        (fewest, min(most, size**2)),
    )


def _span(low: int, high: int) -> str:
    return f"{low} to {high} vertices" if low < high else "1 vertex" if low == 1 else f"{low} vertices"
