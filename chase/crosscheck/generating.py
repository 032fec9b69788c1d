"""A test set for a contest, from the cases that cross-checking uses."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from random import Random
from typing import NamedTuple

from chase.crosscheck import fitness
from chase.crosscheck.boards import LARGEST_TINY, LIMITS, SMALL, Board, Boards
from chase.crosscheck.climbing import Climb
from chase.crosscheck.families import FAMILIES
from chase.crosscheck.search import Surveyor
from chase.crosscheck.trials import Trial
from chase.errors import warn
from chase.problems.problem import Problem
from chase.session import Session

_MOST_CASES = 100  # in a file
_MOST_FILES = 4  # of a group, where each case is a file
_SMALL_LAPS, _LARGE_LAPS = 6, 2
_SAMPLE_VERTICES = 6
GROUPS = len(FAMILIES) + 5
SAMPLE = "sample"


class TestFile(NamedTuple):
    group: str
    purpose: str
    trials: list[Trial]


def test_set(session: Session, seed: int, with_sample: bool) -> Iterator[TestFile]:
    problem, random = session.problem, Random(seed)
    fitness.require_generated_cases_fit(problem, session.rules)
    surveyor, boards = Surveyor(session, [session.rules], "hardest"), Boards(problem)
    spares: list[Trial] = []
    small: list[Trial] = []
    for group, purpose, planned in _plan(surveyor, boards, seed):
        by_board = [trials for _, (trials,) in surveyor.trials(planned)]
        if group == "tiny":
            spares = [trial for trials in by_board for trial in trials]
            by_board = [_telling(trials, problem, random) for trials in by_board]
        trials = [trial for trials in by_board for trial in trials]
        small += [trial for trial in trials if len(trial.case.nodes) <= _SAMPLE_VERTICES]
        yield from (TestFile(group, purpose, part) for part in _files(trials, spares, problem, random))
    for _, (trials,) in surveyor.whole_cases(boards.at_the_limits(random), LIMITS):
        purpose = "A worst case at the problem's limits: n = {:,}, m = {:,}".format(
            *problem.size(trials[0].case)
        )
        yield TestFile(
            "limits",
            purpose,
            trials if problem.one_case_a_file else _balanced(trials, spares, problem, random),
        )
    if with_sample:
        # Short enough to follow by hand, with more to it than one move.
        ranked = sorted(small, key=lambda t: (abs((t.starts[0].plies or 3) - 3), abs(len(t.case.edges) - 4)))
        firsts = list({tuple(trial.answers(problem)[:1]): trial for trial in reversed(ranked)}.values())
        for trials in ([trial] for trial in firsts) if problem.one_case_a_file else [firsts] * bool(firsts):
            yield TestFile(
                SAMPLE, "Small enough to follow by hand, and shows the form of the answers", trials
            )


def _plan(surveyor: Surveyor, boards: Boards, seed: int) -> Iterator[tuple[str, str, list[Board]]]:
    random, largest = Random(seed), boards.largest
    yield (
        "tiny",
        f"Graphs of up to {LARGEST_TINY} vertices, for slips in the rules themselves",
        list(boards.tiny()),
    )
    small = [board for _ in range(_SMALL_LAPS) for board in boards.one_of_each(random, SMALL)]
    yield (
        "small",
        "Small graphs of each family, from the starts with the longest wins and narrowest draws",
        small,
    )
    medium = list(boards.one_of_each(random, (SMALL[1] + 1, largest - 1)))
    yield "medium", "Graphs of each family in sizes between the small and the largest", medium
    large = [board for _ in range(_LARGE_LAPS) for board in boards.one_of_each(random, (largest, largest))]
    for family in FAMILIES:
        own = [board for board in large if board.family == family]
        yield f"large-{family.replace(' ', '-')}", f"The family {family!r} at n = {largest}", own
    climb = Climb(surveyor.session, surveyor.sides[0], surveyor.survey, boards, random, math.inf)
    yield "deep", "Small graphs with very long games, against a cap on rounds", climb.higher()


def _files(trials: list[Trial], spares: list[Trial], problem: Problem, random: Random) -> list[list[Trial]]:
    if problem.one_case_a_file:
        ranked = sorted(
            trials, key=lambda t: (-len(set(t.answers(problem))), -max(s.plies or 0 for s in t.starts))
        )
        return [[trial] for trial in ranked[:_MOST_FILES]]
    # Dealing out by answer gives each file its share of all, and leaves room to even them up.
    trials = sorted(trials, key=lambda trial: trial.answers(problem))
    commonest = max(Counter(trial.answers(problem)[0] for trial in trials).values(), default=0)
    count = -(-len(problem.answers) * commonest // _MOST_CASES)
    return [_balanced(trials[part::count], spares, problem, random) for part in range(count)]


def _telling(trials: list[Trial], problem: Problem, random: Random) -> list[Trial]:
    """Of a tiny graph's starts, the deepest of each answer; on the largest tiny graphs, one draw too."""
    trials = random.sample(trials, len(trials))
    deepest = {t.answers(problem)[0]: t for t in sorted(trials, key=lambda trial: trial.starts[0].plies or 0)}
    draws = [t for t in trials if t.starts[0].plies is None and len(t.case.nodes) == LARGEST_TINY]
    return list(dict.fromkeys([*deepest.values(), *draws[:1]]))


def _balanced(trials: list[Trial], spares: list[Trial], problem: Problem, random: Random) -> list[Trial]:
    """Tiny cases make up the rarer answers, and put small cases after large ones."""
    counts, balanced = Counter(trial.answers(problem)[0] for trial in trials), list(trials)
    for answer in problem.answers.values():
        fitting = [spare for spare in spares if spare.answers(problem)[0] == answer]
        lacking = min(max(counts.values()) + 1, _MOST_CASES // len(problem.answers)) - counts[answer]
        if not fitting and not problem.needs_winners:
            warn(f"no tiny case is a {answer} under these rules, so the verdicts may be out of balance")
        picks = cycle(random.sample(fitting, len(fitting)))
        balanced += [spare for _, spare in zip(range(lacking), picks, strict=False)]
    return random.sample(balanced, len(balanced))
