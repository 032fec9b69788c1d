"""The graphs of one size that meet a target. clingo proposes them, and the ordinary route confirms each."""

import math
import re
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from time import monotonic
from typing import TypeVar

from chase.errors import ChaseError, LimitError, VerificationError
from chase.finding import cubes
from chase.finding.cubes import Candidate, Cube, Outcome
from chase.finding.journal import Journal
from chase.finding.order import in_order
from chase.finding.target import RUNAWAY_HINT, Method, Target, obstacle_to_opening, symmetry_of
from chase.instance import Instance, Origin, both_ways
from chase.result import Result
from chase.session import Session
from chase.solving.open_board import Frame
from chase.solving.questions import Results
from chase.terms import label
from chase.workers.pool import Backend, Call, Pending

Value = TypeVar("Value")
_MOST_IN_A_CUBE = 2048  # graphs
_PATIENCE = 0.005


class Finder:
    def __init__(
        self,
        session: Session,
        target: Target,
        tell: Callable[[str], None] = lambda _: None,
        journal: Journal | None = None,
    ) -> None:
        """``tell`` hears why a slower way is taken."""
        self._session, self._target, self._tell, self._journal = session, target, tell, journal or Journal()
        question = Results(winners=target.goal == "winner", verify=session.options.verify)
        self._streams = [session.ask(question, rules) for rules in target.sides]
        self._symmetry = session.pool.call(symmetry_of, target, where="the rules")
        if self._symmetry.doubt:
            tell(f"{self._symmetry.doubt}, so every renaming of a graph is searched{self._symmetry.mend}")
        self.deadline = math.inf
        self.settled = 0.0  # the share of the search under way
        self._obstacle: str | None = None

    def fixed(self, frame: Frame) -> frozenset[int]:
        """The vertices that the rules, the conditions or the starts name."""
        starts = " ".join(label(start) for start in frame.starts)
        return self._symmetry.named | set(map(int, re.findall("[0-9]+", starts)))

    def can_open(self, frame: Frame) -> bool:
        job = self._submit(self._session.pool, obstacle_to_opening, self._target, frame)
        obstacle = self._result(self._first_done([job]))
        if obstacle and obstacle != self._obstacle:
            self._tell(f"at n = {len(frame.vertices)}, {obstacle}; so each graph is solved by itself")
        self._obstacle = obstacle
        return not obstacle

    def has_graphs(self, frame: Frame) -> bool:
        """Whether any meets the conditions."""
        method = Method(False, None if self._symmetry.doubt else self.fixed(frame))
        with closing(self._outcomes(frame, method, lambda: 1)) as outcomes:
            return any(outcome.candidates for _, outcome in outcomes)

    def graphs(
        self, frame: Frame, is_legal: Callable[[Instance], bool] = lambda _: True, wants_all: bool = False
    ) -> Generator[Instance, None, None]:
        """Each at least once, up to renaming. Ask `can_open` first. If this ends, there is no other."""
        method, has_refused = (
            Method(not self._obstacle, None if self._symmetry.doubt else self.fixed(frame)),
            False,
        )

        def most() -> int:
            """On an open board the first candidate is a find, unless the problem refuses it."""
            return 1 if method.is_open and not (wants_all or has_refused) else _MOST_IN_A_CUBE

        while True:
            with closing(self._finds(frame, method, most)) as finds:
                as_they_come = (candidate for _, outcome in finds for candidate in outcome.candidates)
                for candidate in in_order(finds) if wants_all else as_they_come:
                    if is_legal(case := _case(frame, candidate)):
                        yield case
                    else:
                        has_refused = True
            if not has_refused or method.fixed is None:
                return
            self._tell("the problem's `broken` may tell vertices apart, so every renaming is searched too")
            method = method._replace(fixed=None)

    def _finds(
        self, frame: Frame, method: Method, most: Callable[[], int]
    ) -> Generator[tuple[Cube, Outcome], None, None]:
        """Each cube's outcome, confirmed and in the journal."""
        with closing(self._outcomes(frame, method, most)) as outcomes:
            for cube, outcome in outcomes:
                # The parts of a cube have its candidates again.
                is_early = bool(outcome.parts) and len(outcome.candidates) > 1
                found = self._confirmed(frame, method, [] if is_early else outcome.candidates)
                confirmed = Outcome(found, outcome.parts)
                self._journal.record(_search_of(frame, method), cube, confirmed)
                yield cube, confirmed

    def _outcomes(
        self, frame: Frame, method: Method, most: Callable[[], int]
    ) -> Generator[tuple[Cube, Outcome], None, None]:
        """Of every cube, as each comes. One worker gives them in the same order every time."""
        options, backend = self._session.options, self._session.backend
        shares, waiting, running = {"": 1.0}, deque([""]), dict[Pending[Outcome], Cube]()
        self.settled = 0.0
        try:
            while waiting or running:
                room = 2 * backend.size if options.cluster or (options.jobs or 1) > 1 else 1
                if waiting and (earlier := self._journal.earlier(_search_of(frame, method), waiting[0])):
                    cube, outcome = waiting.popleft(), earlier
                elif waiting and len(running) < room:
                    cube = waiting.popleft()
                    task = self._target, frame, method, cube, most(), options.timeout / 4
                    running[self._submit(backend, cubes.search, *task)] = cube
                    continue
                else:
                    job = self._first_done(list(running))
                    cube, outcome = running.pop(job), self._result(job)
                share = shares.pop(cube)
                shares |= dict.fromkeys(outcome.parts, share / max(len(outcome.parts), 1))
                self.settled += 0 if outcome.parts else share
                # Where one graph will do, a hard cube must not keep the search from an easy one.
                if most() == 1:
                    waiting.extend(outcome.parts)
                else:
                    waiting.extendleft(reversed(outcome.parts))
                yield cube, outcome
        finally:
            for job in running:
                job.cancel()

    def _confirmed(self, frame: Frame, method: Method, candidates: list[Candidate]) -> list[Candidate]:
        cases, found = [_case(frame, candidate) for candidate in candidates], []
        for index, results in self._solved(cases):
            if self._target.is_met(results):
                found.append(candidates[index])
            elif method.is_open:
                raise VerificationError(
                    f"{_named(cases[index])} is a find on the open board, but not by itself"
                )
        return found

    def _solved(self, cases: list[Instance]) -> Iterator[tuple[int, list[Result]]]:
        by_side = [
            [found for _, found in stream.answers(cases, until=self.deadline)] for stream in self._streams
        ]
        if any(len(attempts) < len(cases) for attempts in by_side):
            raise _out_of_time()
        for index, attempts in enumerate(zip(*by_side, strict=True)):
            if any(found.code == "illegal start" for found in attempts):
                continue
            try:
                results = [self._session.take(found)[0] for found in attempts]
            except LimitError:
                raise
            except ChaseError as error:
                mend = "Mend the rules, or leave it out with --where or --vertices"
                raise error.followed_by(f"\n    That is {_named(cases[index])}. {mend}") from None
            yield index, results

    def _submit(self, backend: Backend, function: Callable[..., Value], *arguments: object) -> Pending[Value]:
        return backend.submit(
            partial(_called, function, arguments), "the open board", self._session.pool.limits
        )

    def _first_done(self, jobs: list[Pending[Value]]) -> Pending[Value]:
        while monotonic() < self.deadline:
            if done := next((job for job in jobs if job.is_done(_PATIENCE / len(jobs))), None):
                return done
        for job in jobs:
            job.cancel()
        raise _out_of_time()

    def _result(self, job: Pending[Value]) -> Value:
        try:
            return job.result()[0].get()
        except LimitError as error:
            raise error if error.code == "runaway" else error.followed_by(f": {RUNAWAY_HINT}") from None


def _called(function: Callable[..., Value], arguments: tuple[object, ...], call: Call) -> Value:
    return call(function, *arguments)


def _out_of_time() -> LimitError:
    return LimitError("the time to look (--time) ran out", "out of time")


def _search_of(frame: Frame, method: Method) -> str:
    """Its name in the journal."""
    return f"{len(frame.vertices)} vertices" + (", every renaming" if method.fixed is None else "")


def _case(frame: Frame, candidate: Candidate) -> Instance:
    edges = sorted(both_ways(candidate.edges)) if frame.undirected else candidate.edges
    origin = Origin(f"a graph with n = {len(frame.vertices)}")
    return Instance(frame.vertices, edges, *candidate.starts, origin=origin)


def _named(case: Instance) -> str:
    edges = " ".join(f"{source}>{target}" for source, target in case.edges) or "none"
    starts = "" if case.bob is None else f", Bob on {label(case.bob)} and Alice on {label(case.alice)}"
    return f"the graph on the vertices {case.nodes[0]} to {case.nodes[-1]} with the edges {edges}{starts}"
