"""Experiments on a solver that has failed on a graph."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from random import Random
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from chase.crosscheck.graphs.boards import SMALL, Board
from chase.crosscheck.graphs.starts import Pick
from chase.crosscheck.kind import Test
from chase.crosscheck.solver.judge import Fault
from chase.crosscheck.trials import Oracle, Trial, work
from chase.errors import attempt
from chase.instance import altered
from chase.options import Options
from chase.rules import catalogue
from chase.terms import natural_order
from chase.text import read_text

if TYPE_CHECKING:
    from chase.crosscheck.graphs.kind import GraphProblem

_SECONDS = 6
_ENOUGH_WRONG, _ENOUGH_RIGHT = 3, 100


class _Probe(NamedTuple):
    """One answer of the solver's, beside the right one."""

    vertices: int
    plies: int | None
    right: str
    said: str


@dataclass
class Experiments:
    kind: "GraphProblem"
    first: Fault  # before shrinking
    fault: Fault
    judge: Callable[[Test[Trial], float], Fault | None]

    def guesses(self) -> list[str] | None:
        case = self.fault.test.trials[0].case
        by_order = self._by_order(Trial(case))
        if self.fault.kind != "wrong answer" or self.kind.problem.needs_openings:
            return by_order or None
        trials = self._trials()
        said = self._said(trials)
        if not said:
            return by_order or None
        probes = [
            _Probe(len(trial.case.nodes), start.plies, right, answer)
            for trial, own in zip(trials, said, strict=True)
            for start, right, answer in zip(trial.starts, trial.answers(self.kind.problem), own, strict=True)
        ]
        if by_order:
            return by_order
        if guess := _beyond_depth(probes, len(case.nodes)) or self._as_variant(trials, said):
            return [guess]
        return [] if any(p.vertices < len(case.nodes) and p.said != p.right for p in probes) else None

    def _by_order(self, failing: Trial) -> list[str]:
        edges = sorted(failing.case.edges, key=lambda edge: tuple(map(natural_order, edge)))
        (test,) = self.kind.tests([Trial(altered(failing.case, edges=tuple(edges)))])
        if test.text == self.fault.test.text or self.judge(test, math.inf):
            return []
        return [
            "It passes when the same edges are sorted, so keep their order if you retype the case. "
            "Look for a search that remembers a value found while a cycle was still open, "
            "or for code that counts on sorted input."
        ]

    def _trials(self) -> list[Trial]:
        problem, random, deadline = self.kind.problem, Random(0), self.kind.budget.deadline(_SECONDS)

        def solved(boards: list[Board], pick: Pick) -> list[Trial]:
            seconds = max(deadline - monotonic(), 0) if deadline < math.inf else math.inf
            return list(chain(*self.kind.board_solver(pick, seconds).trials(boards)))

        # Shrinking stops at the edge of a cap, so most starts past it are on the graph as first found.
        cases = [fault.test.trials[fault.wrong_items[0]].case for fault in (self.fault, self.first)]
        graphs = list(dict.fromkeys(case.starting_at(None, None) for case in cases))
        # A graph may have a single start past a cap. In other orders, that shows whether depth is the cause.
        edges = graphs[0].edges
        for _ in range(_ENOUGH_WRONG - 1):
            graphs.append(altered(graphs[0], edges=tuple(random.sample(edges, len(edges)))))
        boards = self.kind.boards
        others = [*islice(boards.tiny(), 0, 66, 2), *boards.one_of_each(random, SMALL)]
        others += boards.one_of_each(random, SMALL)
        own = [Board("", graph, is_beyond_spec=not problem.starts) for graph in graphs]
        return solved(own, "each depth") + solved(others, "hardest")

    def _said(self, trials: list[Trial]) -> list[list[str]]:
        """The solver's answers on each trial. Nothing, if it fails in another way."""
        said, deadline = [], self.kind.budget.deadline(2 * _SECONDS)
        for test in self.kind.tests(trials) if trials else ():
            fault = self.judge(test, deadline)
            if fault and fault.kind != "wrong answer":
                return []
            wrong = fault.wrong if fault else {}
            for index, trial in enumerate(test.trials):
                right = trial.answers(self.kind.problem)
                said.append([wrong.get((index, place), answer) for place, answer in enumerate(right)])
        return said

    def _as_variant(self, trials: list[Trial], said: list[list[str]]) -> str | None:
        session, problem = self.kind.session, self.kind.problem
        cheapest_first = sorted(range(len(trials)), key=lambda index: work(trials[index].case))
        wrong = [index for index in cheapest_first if said[index] != trials[index].answers(problem)]
        if not wrong or sum(map(len, said)) < _ENOUGH_RIGHT:
            return None
        # Most variants are ruled out by the first two rounds.
        small_wrong = [index for index in wrong if len(trials[index].case.nodes) <= SMALL[1]]
        rounds = [small_wrong[:2], cheapest_first[:30], cheapest_first[30:300], cheapest_first[300:]]

        def matches(options: Options) -> bool:
            oracle = Oracle(session, session.load(options).with_own_settings(), _SECONDS)
            return all(
                [trial.answers(problem) for trial in oracle.trials([trials[index].case for index in some])]
                == [said[index] for index in some]
                for some in rounds
            )

        for description, options in _neighbours(session.options):
            if attempt(matches, options).value:
                return f"On all {len(trials)} cases tried, it answers exactly as chase does {description}"
        return None


def _neighbours(options: Options) -> Iterator[tuple[str, Options]]:
    for variant in options.variants:
        others = [other for other in options.variants if other != variant]
        yield f"without --variant {variant}.", replace(options, variants=others)
    for name, path in catalogue.shipped("variants").items():
        if name not in options.variants:
            description = f"with --variant {name}: {catalogue.header(read_text(path)).description}"
            yield description, replace(options, variants=[*options.variants, name])


def _beyond_depth(probes: list[_Probe], size: int) -> str | None:
    """A cap may grow with n, so each size has its own threshold, which no smaller graph exceeds."""
    wrong = [probe for probe in probes if probe.said != probe.right]
    if len(wrong) < _ENOUGH_WRONG or any(probe.plies is None for probe in wrong):
        return None
    failed_answers = {probe.right for probe in wrong}
    depths = defaultdict[tuple[int, bool], list[int]](list)
    for probe in probes:
        if probe.plies is not None and probe.right in failed_answers:
            depths[probe.vertices, probe.said != probe.right].append(probe.plies)
    deepest_right = 0
    for vertices in sorted({vertices for vertices, _ in depths}):
        deepest_right = max([deepest_right, *depths[vertices, False]])
        if any(plies <= deepest_right for plies in depths[vertices, True]):
            return None
    if not depths[size, False] or not depths[size, True]:
        return None
    return (
        f"It is wrong only beyond a certain depth: on {size} vertices, right on wins of up to "
        f"{max(depths[size, False]):,} plies and wrong from {min(depths[size, True]):,}. "
        "Look for a cap on rounds."
    )
