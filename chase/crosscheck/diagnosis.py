"""Guesses at the mistake behind a failure. Each is made only after an experiment bears it out."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from time import monotonic

from chase.crosscheck import survey
from chase.crosscheck.judging import Fault, Judge
from chase.crosscheck.reducing import Failing
from chase.crosscheck.search import SMALL, Board, one_of_each, tiny_boards
from chase.crosscheck.survey import Surveyor, Trial
from chase.engine import catalogue
from chase.engine.program import Program
from chase.engine.solver import Solver, load_program
from chase.errors import ChaseError, ChaseWarning
from chase.instance import Instance
from chase.options import Options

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
            self.first_wrong = [batch[index].case for index in fault.wrong[:1]]
        else:
            self.passed_sizes += [(len(trial.case.nodes), len(trial.case.edges)) for trial in batch]
            self.deepest_passed = max(self.deepest_passed, *(trial.plies or 0 for trial in batch))


def diagnose(
    judge: Judge, program: Program, options: Options, found: Failing, plies: int | None, record: Record
) -> list[str]:
    """``plies`` is the length of the shrunk case's game."""
    failing, original = found
    if original.kind == "time-out":
        return []
    if not judge.fault(failing):
        return ["It does not fail every time: look for uninitialised memory, randomness or a race."]
    if len(failing) > 1:
        if any(judge.fault([trial]) for trial in failing):
            return []
        return [
            "It is right on each of these cases alone, but not on one after another: "
            "look for state left over between cases."
        ]
    if original.kind != "wrong answer":
        return _beyond_size(failing[0].case, plies, record)
    deadline = monotonic() + _SECONDS
    with warnings.catch_warnings(), suppress(ChaseError):
        warnings.simplefilter("ignore", ChaseWarning)
        # Shrinking stops at the edge of a cap, so most starts past it are on the graph as first found.
        probes = _probes(judge, program, [failing[0].case, *record.first_wrong], deadline)
        fault = judge.fault(probes, deadline=deadline)
        if fault and fault.kind == "wrong answer":
            wrong = set(fault.wrong)
            if guess := _as_variant(judge, options, probes, wrong) or _beyond_depth(probes, wrong):
                return [guess]
            if any(len(probes[index].case.nodes) < len(failing[0].case.nodes) for index in wrong):
                return []
    return _beyond_size(failing[0].case, plies, record)


def _probes(judge: Judge, program: Program, failing: list[Instance], deadline: float) -> list[Trial]:
    """Starts on the failing graphs, and the hardest ones on some small graphs."""
    probes = [trial for case in dict.fromkeys(failing) for trial in _each_depth(judge, program, case)]
    random = Random(0)
    others = [*islice(tiny_boards(), 0, 66, 2), *one_of_each(random, SMALL), *one_of_each(random, SMALL)]
    for board, (found,) in Surveyor(judge.pool, [program], survey.hardest_starts, deadline).surveys(others):
        probes += survey.trials(board, found)
    return probes


def _each_depth(judge: Judge, program: Program, case: Instance) -> list[Trial]:
    """The case itself, then starts on its graph from the deepest down."""
    own = Board("", case.starting_at(None, None))
    starts = judge.pool.call(survey.every_start, program, own, where=case.origin.where, timeout=_SECONDS / 2)
    by_depth = {(start.plies or -1, start.verdict): start for start in starts}
    deepest_first = [by_depth[key] for key in sorted(by_depth, reverse=True)]
    spread = deepest_first[:_ENOUGH_WRONG] + deepest_first[:: max(1, len(by_depth) // 40)]
    chosen = [start for start in starts if (start.bob, start.alice) == (case.bob, case.alice)] + spread
    return survey.trials(own, dict.fromkeys(chosen))


def _as_variant(judge: Judge, options: Options, probes: list[Trial], wrong: set[int]) -> str | None:
    said = [(trial.verdict == "Yes") != (index in wrong) for index, trial in enumerate(probes)]
    for description, other in _neighbours(options) if len(probes) >= _ENOUGH_RIGHT else ():
        with suppress(ChaseError):
            solver = Solver(
                judge.pool, load_program(other, judge.pool).with_own_settings(), names_winners=False
            )
            # The first probe is the failing case, which rules most variants out at once.
            if all(
                (result.verdict == "Yes") == is_yes
                for cases in (probes[:1], probes)
                for result, is_yes in zip(solver.results(trial.case for trial in cases), said, strict=False)
            ):
                return f"On all {len(probes)} cases tried, it answers exactly as chase does {description}"
    return None


def _neighbours(options: Options) -> Iterator[tuple[str, Options]]:
    for variant in options.variants:
        others = [other for other in options.variants if other != variant]
        yield f"without --variant {variant}.", replace(options, variants=others)
    for name, path in catalogue.shipped("variants").items():
        if name not in options.variants:
            description = f"with --variant {name}: {catalogue.header(path).description}"
            yield description, replace(options, variants=[*options.variants, name])


def _beyond_depth(probes: list[Trial], wrong: set[int]) -> str | None:
    """A cap may grow with n, so each size has its own threshold, which no smaller graph exceeds."""
    if len(wrong) < _ENOUGH_WRONG or any(probes[index].plies is None for index in wrong):
        return None
    failed_verdicts = {probes[index].verdict for index in wrong}
    depths = defaultdict[tuple[int, bool], list[int]](list)
    for index, trial in enumerate(probes):
        if trial.plies is not None and trial.verdict in failed_verdicts:
            depths[len(trial.case.nodes), index in wrong].append(trial.plies)
    deepest_right = 0
    for size in sorted({size for size, _ in depths}):
        deepest_right = max([deepest_right, *depths[size, False]])
        if any(plies <= deepest_right for plies in depths[size, True]):
            return None
    size = len(probes[0].case.nodes)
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
