"""Guesses at the mistake behind a failure. Each is made only after an experiment bears it out."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from time import monotonic
from typing import NamedTuple

from chase.crosscheck.boards import SMALL, Board, Boards
from chase.crosscheck.isolating import Failing
from chase.crosscheck.judging import Fault, Judge
from chase.crosscheck.search import Search, Surveyor
from chase.crosscheck.survey import Pick
from chase.crosscheck.trials import Oracle, Trial, work
from chase.errors import attempt
from chase.instance import Instance
from chase.options import Options
from chase.rules import catalogue

_SECONDS = 6
_ENOUGH_WRONG, _ENOUGH_RIGHT = 3, 100


@dataclass
class Record:
    """How the solver did before shrinking began."""

    passed_sizes: list[tuple[int, int]] = field(default_factory=list)  # n and m
    deepest_passed: int = 0
    first_wrong: list[Instance] = field(default_factory=list)  # at most one

    def add(self, batch: Sequence[Trial], fault: Fault | None) -> None:
        if fault:
            self.first_wrong = [batch[index].case for index in fault.wrong_trials[:1]]
        else:
            self.passed_sizes += [(len(trial.case.nodes), len(trial.case.edges)) for trial in batch]
            self.deepest_passed = max(self.deepest_passed, *(s.plies or 0 for t in batch for s in t.starts))


class _Probe(NamedTuple):
    """One answer of the solver's, beside the right one."""

    vertices: int
    plies: int | None
    right: str
    said: str


@dataclass
class Diagnosis:
    judge: Judge
    oracle: Oracle
    record: Record
    search: Search

    def of(self, found: Failing, plies: int | None) -> list[str]:
        """``plies`` is the length of the shrunk case's game."""
        failing, original = found
        if original.kind == "time-out":
            return []
        if not self.judge.fault(failing):
            return ["It does not fail every time: look for uninitialised memory, randomness or a race."]
        if len(failing) > 1:
            if any(self.judge.fault([trial]) for trial in failing):
                return []
            return [
                "It is right on each of these cases alone, but not on one after another: "
                "look for state left over between cases."
            ]
        # The experiments' own warnings and errors are no business of the user's.
        guesses = attempt(self._by_experiment, failing[0]).value if original.kind == "wrong answer" else None
        return _beyond_size(failing[0].case, plies, self.record) if guesses is None else guesses

    def _by_experiment(self, failing: Trial) -> list[str] | None:
        problem, random, deadline = self.oracle.problem, Random(0), self.search.deadline(_SECONDS)
        # Shrinking stops at the edge of a cap, so most starts past it are on the graph as first found.
        graphs = dict.fromkeys(
            case.starting_at(None, None) for case in (failing.case, *self.record.first_wrong)
        )
        boards = Boards(problem)
        others = [
            *islice(boards.tiny(), 0, 66, 2),
            *boards.one_of_each(random, SMALL),
            *boards.one_of_each(random, SMALL),
        ]
        trials = self._trials(
            [Board("", graph, is_beyond_spec=not problem.starts) for graph in graphs], "each depth", deadline
        )
        trials += self._trials(others, "hardest", deadline)
        fault = self.judge.fault(trials, deadline=deadline + _SECONDS) if trials else None
        if not fault or fault.kind != "wrong answer":
            return None
        probes = [
            _Probe(len(trial.case.nodes), start.plies, right, fault.wrong.get((index, place), right))
            for index, trial in enumerate(trials)
            for place, (start, right) in enumerate(zip(trial.starts, trial.answers(problem), strict=True))
        ]
        size = len(failing.case.nodes)
        if guess := _beyond_depth(probes, size) or self._as_variant(trials, fault):
            return [guess]
        return [] if any(probe.vertices < size and probe.said != probe.right for probe in probes) else None

    def _trials(self, boards: list[Board], pick: Pick, deadline: float) -> list[Trial]:
        seconds = max(deadline - monotonic(), 0) if deadline < math.inf else math.inf
        surveyor = Surveyor(self.oracle.session, [self.oracle.rules], pick, seconds)
        return [trial for _, (trials,) in surveyor.trials(boards) for trial in trials]

    def _as_variant(self, trials: list[Trial], fault: Fault) -> str | None:
        session, problem = self.oracle.session, self.oracle.problem
        said = [
            [fault.wrong.get((index, place), right) for place, right in enumerate(trial.answers(problem))]
            for index, trial in enumerate(trials)
        ]
        cheapest_first = sorted(range(len(trials)), key=lambda index: work(trials[index].case))
        # Most variants are ruled out by the first two rounds.
        wrong = [
            i
            for i in sorted(fault.wrong_trials, key=cheapest_first.index)
            if len(trials[i].case.nodes) <= SMALL[1]
        ]
        rounds = [wrong[:2], cheapest_first[:30], cheapest_first[30:300], cheapest_first[300:]]

        def matches(options: Options) -> bool:
            oracle = Oracle(session, session.load(options).with_own_settings(), _SECONDS)
            return all(
                [trial.answers(problem) for trial in oracle.trials([trials[index].case for index in some])]
                == [said[index] for index in some]
                for some in rounds
            )

        for description, options in (
            _neighbours(session.options) if sum(map(len, said)) >= _ENOUGH_RIGHT else ()
        ):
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


def _beyond_size(case: Instance, plies: int | None, record: Record) -> list[str]:
    """Shrinking would have gone further, had the failure not needed this many."""
    if (plies or 0) > record.deepest_passed:
        return []  # The case may be large only because so long a game needs the room.
    vertices, edges = len(case.nodes), len(case.edges)
    needs_edges = edges > max(4 * vertices, 100)
    axis, count, things = (1, edges, "edges") if needs_edges else (0, vertices, "vertices")
    smaller = sum(size[axis] < count for size in record.passed_sizes)
    if count <= SMALL[1] or smaller < _ENOUGH_RIGHT:
        return []
    return [
        f"It fails only beyond a certain size: right on all {smaller:,} cases tried with fewer than "
        f"{count:,} {things}. Look for an array, a bit mask or an integer type that is too small."
    ]
