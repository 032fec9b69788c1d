"""Guesses at the mistake behind a fault. Each is made only after an experiment bears it out."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from chase.crosscheck.cases.boards import SMALL, Board, Boards
from chase.crosscheck.cases.graph_source import GraphSource
from chase.crosscheck.cases.source import Size
from chase.crosscheck.cases.starts import Pick
from chase.crosscheck.cases.trials import Oracle, Trial, work
from chase.crosscheck.fault import Fault
from chase.crosscheck.search import Search
from chase.errors import attempt
from chase.instance import altered
from chase.options import Options
from chase.rules import catalogue
from chase.terms import natural_order

_SECONDS = 6
_ENOUGH_WRONG, _ENOUGH_RIGHT = 3, 100


def diagnoses(fault: Fault, search: Search[Any], plies: int | None) -> list[str]:
    """``plies`` is the length of the shrunk case's game."""
    source, judge, items = search.source, search.judge, fault.test.items
    if fault.kind == "time-out":
        return []
    if not judge.fault(fault.test):
        return ["It does not fail every time: look for uninitialised memory, randomness or a race."]
    if len(items) > 1:
        if any(judge.fault(source.tests([item])[0]) for item in items):
            return []
        return [
            "It is right on each of these cases alone, but not on one after another: "
            "look for state left over between cases."
        ]
    guesses = None
    if isinstance(source, GraphSource):
        # The experiments' own warnings and errors are no business of the user's.
        guesses = attempt(_Experiments(source, search, fault).guesses).value
    return _beyond_size(source.size(items[0]), plies, search) if guesses is None else guesses


class _Probe(NamedTuple):
    """One answer of the solver's, beside the right one."""

    vertices: int
    plies: int | None
    right: str
    said: str


@dataclass
class _Experiments:
    source: GraphSource
    search: Search[Trial]
    fault: Fault

    def guesses(self) -> list[str] | None:
        """None leaves room for a guess from the size."""
        case = self.fault.test.trials[0].case
        by_order = self._by_order(Trial(case))
        if self.fault.kind != "wrong answer":
            return by_order or None
        trials = self._trials()
        said = self._said(trials)
        if not said:
            return by_order or None
        probes = [
            _Probe(len(trial.case.nodes), start.plies, right, answer)
            for trial, own in zip(trials, said, strict=True)
            for start, right, answer in zip(
                trial.starts, trial.answers(self.source.problem), own, strict=True
            )
        ]
        if by_order:
            return by_order
        if guess := _beyond_depth(probes, len(case.nodes)) or self._as_variant(trials, said):
            return [guess]
        return [] if any(p.vertices < len(case.nodes) and p.said != p.right for p in probes) else None

    def _by_order(self, failing: Trial) -> list[str]:
        edges = sorted(failing.case.edges, key=lambda edge: tuple(map(natural_order, edge)))
        (test,) = self.source.tests([Trial(altered(failing.case, edges=tuple(edges)))])
        if test.text == self.fault.test.text or self.search.judge.fault(test):
            return []
        return [
            "It passes when the same edges are sorted, so keep their order if you retype the case. "
            "Look for a search that remembers a value found while a cycle was still open, "
            "or for code that counts on sorted input."
        ]

    def _trials(self) -> list[Trial]:
        problem, random, deadline = self.source.problem, Random(0), self.search.budget.deadline(_SECONDS)

        def solved(boards: list[Board], pick: Pick) -> list[Trial]:
            seconds = max(deadline - monotonic(), 0) if deadline < math.inf else math.inf
            return list(chain(*self.source.board_solver(pick, seconds).trials(boards)))

        # Shrinking stops at the edge of a cap, so most starts past it are on the graph as first found.
        first = self.search.first_fault or self.fault
        cases = [fault.test.trials[fault.wrong_items[0]].case for fault in (self.fault, first)]
        graphs = list(dict.fromkeys(case.starting_at(None, None) for case in cases))
        # A graph may have a single start past a cap. In other orders, that shows whether depth is the cause.
        edges = graphs[0].edges
        for _ in range(_ENOUGH_WRONG - 1):
            graphs.append(altered(graphs[0], edges=tuple(random.sample(edges, len(edges)))))
        boards = Boards(problem)
        others = [*islice(boards.tiny(), 0, 66, 2), *boards.one_of_each(random, SMALL)]
        others += boards.one_of_each(random, SMALL)
        own = [Board("", graph, is_beyond_spec=not problem.starts) for graph in graphs]
        return solved(own, "each depth") + solved(others, "hardest")

    def _said(self, trials: list[Trial]) -> list[list[str]]:
        """The solver's answers on each trial. Nothing, if it fails in another way."""
        said, deadline = [], self.search.budget.deadline(2 * _SECONDS)
        for test in self.source.tests(trials) if trials else ():
            fault = self.search.judge.fault(test, deadline=deadline)
            if fault and fault.kind != "wrong answer":
                return []
            wrong = fault.wrong if fault else {}
            for index, trial in enumerate(test.trials):
                right = trial.answers(self.source.problem)
                said.append([wrong.get((index, place), answer) for place, answer in enumerate(right)])
        return said

    def _as_variant(self, trials: list[Trial], said: list[list[str]]) -> str | None:
        session, problem = self.source.session, self.source.problem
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
            description = f"with --variant {name}: {catalogue.header(path).description}"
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


def _beyond_size(size: Size, plies: int | None, search: Search[Any]) -> list[str]:
    """Shrinking would have gone further, had the failure not needed this many."""
    if size.n is None or (size.m is not None and (plies or 0) > search.deepest_passed):
        return []  # The case may be large only because so long a game needs the room.
    if size.m is not None and size.m > max(4 * size.n, 100):
        axis, count, smaller = 1, size.m, f"fewer than {size.m:,} edges"
    else:
        axis, count = 0, size.n
        smaller = f"n below {count:,}" if size.m is None else f"fewer than {count:,} vertices"
    passed = sum((other[axis] or 0) < count for other in search.passed_sizes)
    if count <= SMALL[1] or passed < _ENOUGH_RIGHT:
        return []
    return [
        f"It fails only beyond a certain size: right on all {passed:,} cases tried with {smaller}. "
        "Look for an array, a bit mask or an integer type that is too small."
    ]
