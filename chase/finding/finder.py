"""The graphs of one size that meet a target. clingo proposes them, and the ordinary route confirms each."""

import math
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from time import monotonic
from typing import TypeVar

from chase.errors import ChaseError, LimitError, VerificationError
from chase.finding import target as in_worker
from chase.finding.target import Method, Target
from chase.instance import Instance, Origin, both_ways
from chase.result import Result
from chase.session import Session
from chase.solving.faults import IllegalStartError
from chase.solving.open_board import Choice, Frame
from chase.solving.questions import Results
from chase.terms import label

Item = TypeVar("Item")


class OutOfTimeError(LimitError):
    pass


class Finder:
    def __init__(
        self, session: Session, target: Target, tell: Callable[[str], None] = lambda _: None
    ) -> None:
        """``tell`` hears why a slower way is taken."""
        self._session, self._target, self._tell = session, target, tell
        question = Results(winners=target.goal == "winner", verify=session.options.verify)
        self._streams = [session.ask(question, rules) for rules in target.sides]
        self._symmetry = session.pool.call(in_worker.symmetry_of, target, where="the rules")
        if self._symmetry.doubt:
            tell(f"{self._symmetry.doubt}, so every renaming of a graph is searched")
        self.deadline = math.inf
        self._obstacle: str | None = None

    def fixed(self, frame: Frame) -> frozenset[int]:
        """The vertices that the rules, the conditions or the starts name."""
        starts = "" if frame.starts == "any" else str([label(start) for start in frame.starts])
        return self._symmetry.named | set(map(int, re.findall("[0-9]+", starts)))

    def can_open(self, frame: Frame) -> bool:
        with closing(self._iterate(_once, in_worker.obstacle_to_opening, self._target, frame)) as answers:
            (obstacle,) = answers
        if obstacle and obstacle != self._obstacle:
            self._tell(f"at n = {len(frame.vertices)}, {obstacle}; so each graph is solved by itself")
        self._obstacle = obstacle
        return not obstacle

    def graphs(
        self, frame: Frame, is_legal: Callable[[Instance], bool] = lambda _: True
    ) -> Generator[Instance, None, None]:
        """Each at least once, up to renaming. Ask `can_open` first. If this ends, there is no other."""
        fixed = None if self._symmetry.doubt else self.fixed(frame)
        method = Method(not self._obstacle, fixed, self._session.options.jobs or 1)
        has_refused = False
        with closing(self._confirmed(frame, method)) as found:
            for case in found:
                if is_legal(case):
                    yield case
                else:
                    has_refused = True
        if has_refused and fixed is not None:
            self._tell("the problem's `broken` may tell vertices apart, so every renaming is searched too")
            with closing(self._confirmed(frame, method._replace(fixed=None))) as found:
                yield from filter(is_legal, found)

    def _confirmed(self, frame: Frame, method: Method) -> Generator[Instance, None, None]:
        with closing(self._iterate(in_worker.candidates, self._target, frame, method)) as lists:
            for choices in lists:
                cases = [_case(frame, choice) for choice in choices]
                # On an open board the first is a find, so it need not wait for the others.
                for some in (cases[:1], cases[1:]) if method.is_open else (cases,):
                    for case, results in self._solved(some):
                        if self._target.is_met(results):
                            yield case
                        elif method.is_open:
                            raise VerificationError(
                                f"{_named(case)} is a find on the open board, but not by itself"
                            )

    def _solved(self, cases: list[Instance]) -> Iterator[tuple[Instance, list[Result]]]:
        by_side = [
            [found for _, found in stream.answers(cases, until=self.deadline)] for stream in self._streams
        ]
        for case, *attempts in zip(cases, *by_side, strict=False):
            try:
                results = [self._session.take(found)[0] for found in attempts]
            except IllegalStartError:
                continue
            except LimitError:
                raise
            except ChaseError as error:
                raise type(error)(
                    f"{error}\n    That is {_named(case)}. "
                    "Mend the rules, or leave it out with --where or --vertices"
                ) from None
            yield case, results
        if any(len(attempts) < len(cases) for attempts in by_side):
            raise self._out_of_time()

    def _iterate(
        self, function: Callable[..., Iterator[Item]], *arguments: object
    ) -> Generator[Item, None, None]:
        seconds = min(self._session.options.timeout, self.deadline - monotonic())
        try:
            with closing(
                self._session.pool.iterate(function, *arguments, where="the open board", seconds=seconds)
            ) as items:
                for item in items:
                    yield item
                    if monotonic() >= self.deadline:
                        raise self._out_of_time()
        except LimitError as error:
            if monotonic() >= self.deadline:
                raise self._out_of_time() from None
            hint = "" if in_worker.RUNAWAY_HINT in str(error) else f": {in_worker.RUNAWAY_HINT}"
            raise LimitError(f"{error}{hint}") from None

    def _out_of_time(self) -> LimitError:
        return OutOfTimeError("the time to look (--time) ran out")


def _once(function: Callable[..., Item], *arguments: object) -> Iterator[Item]:
    yield function(*arguments)


def _case(frame: Frame, choice: Choice) -> Instance:
    edges = sorted(both_ways(choice.edges)) if frame.undirected else choice.edges
    return Instance(
        frame.vertices, edges, *choice.starts, origin=Origin(f"a graph with n = {len(frame.vertices)}")
    )


def _named(case: Instance) -> str:
    edges = " ".join(f"{source}>{target}" for source, target in case.edges) or "none"
    starts = "" if case.bob is None else f", Bob on {label(case.bob)} and Alice on {label(case.alice)}"
    return f"the graph on the vertices {case.nodes[0]} to {case.nodes[-1]} with the edges {edges}{starts}"
