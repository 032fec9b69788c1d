"""A test set for a contest, from the cases that cross-checking uses."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import chain, cycle
from random import Random
from typing import Any, NamedTuple

from chase.crosscheck.budget import Budget
from chase.crosscheck.cases import fit
from chase.crosscheck.cases.boards import LARGEST_TINY, LIMITS, SMALL, Board, Boards
from chase.crosscheck.cases.deep_graphs import Climb
from chase.crosscheck.cases.families import FAMILIES
from chase.crosscheck.cases.generator_source import GeneratorSource, Input
from chase.crosscheck.cases.graph_source import GraphSource
from chase.crosscheck.cases.source import Source, Test
from chase.crosscheck.cases.trials import Trial
from chase.errors import warn
from chase.problems.problem import Problem
from chase.session import Session

_MOST_CASES = 100  # in a file
_MOST_FILES = 4  # of a group, where each case is a file
_SMALL_LAPS, _LARGE_LAPS = 6, 2
_SAMPLE_VERTICES = 6
_GENERATED = 40  # inputs for a group, from a problem's own generator
SAMPLE = "sample"
_SAMPLE_PURPOSE = "Small enough to follow by hand, and shows the form of the answers"
_DEEP_PURPOSE = "Very long games, against a cap on rounds"
_Group = tuple[str, str, list[Any]]  # its name and purpose, and the items of one file


class TestFile(NamedTuple):
    group: str
    purpose: str
    test: Test[Any]


def test_set(session: Session, seed: int, with_sample: bool) -> tuple[Source[Any], Iterator[TestFile]]:
    fit.require_generated_cases_fit(session.problem, session.rules)
    budget = Budget(seed=seed, count=1)  # which leaves the clock out of it
    source: Source[Any]
    if session.problem.generate:
        source = GeneratorSource(session, session.rules, budget)
        groups = _from_generator(source, with_sample)
    else:
        source = GraphSource(session, session.rules, budget)
        groups = _from_families(source, seed, with_sample)
    files = (TestFile(name, purpose, test) for name, purpose, items in groups for test in source.tests(items))
    return source, files


def _from_generator(source: GeneratorSource, with_sample: bool) -> Iterator[_Group]:
    problem = source.problem
    fewest, most = problem.vertices
    small = min(fewest + 2, most)
    for group, low, high in (("small", fewest, small), ("medium", small, most), ("limits", most, most)):
        count = _GENERATED if problem.method or group == "small" else 3 * _MOST_FILES
        inputs = source.fresh(low + (high - low) * number // (count - 1) for number in range(count))
        # Those that come first take turns between the answers.
        ranks = Counter[tuple[str, ...]]()
        ranked: list[tuple[int, int, Input]] = []
        for item in reversed(inputs) if group != "small" else inputs:
            answers = tuple(sorted({a for trial in item.trials for a in trial.answers(problem)}))
            ranks[answers] += 1
            ranked.append((ranks[answers], len(ranked), item))
        turns = [(turn, item) for turn, _, item in sorted(ranked)]
        if with_sample and group == "small":
            yield SAMPLE, _SAMPLE_PURPOSE, [item for turn, item in turns if turn == 1]
        if kept := [item for _, item in turns[: _MOST_CASES if problem.method else _MOST_FILES]]:
            yield group, f"Random inputs with n from {low} to {high}", kept
    if problem.deepest:
        yield "deep", _DEEP_PURPOSE, [Input(text) for text in problem.deepest]


def _from_families(source: GraphSource, seed: int, with_sample: bool) -> Iterator[_Group]:
    problem, random = source.problem, Random(seed)
    solver, boards = source.board_solver("hardest"), Boards(problem)
    spares: list[Trial] = []
    small: list[Trial] = []
    climb = Climb(source.session, source.rules, solver.question, boards, Random(seed), math.inf)
    for group, purpose, planned in _plan(boards, climb, seed):
        by_board = list(solver.trials(planned))
        if group == "tiny":
            spares = list(chain(*by_board))
            by_board = [_telling(trials, problem, random) for trials in by_board]
        trials = list(chain(*by_board))
        small += [trial for trial in trials if len(trial.case.nodes) <= _SAMPLE_VERTICES]
        yield from ((group, purpose, part) for part in _files(trials, spares, problem, random))
    for trials in solver.whole_cases(boards.at_the_limits(random), LIMITS):
        purpose = "A worst case at the problem's limits: n = {:,}, m = {:,}".format(
            *problem.size(trials[0].case)
        )
        yield (
            "limits",
            purpose,
            trials if problem.one_case_a_file else _balanced(trials, spares, problem, random),
        )
    if with_sample and small:
        # Short enough to follow by hand, with more to it than one move.
        ranked = sorted(small, key=lambda t: (abs((t.starts[0].plies or 3) - 3), abs(len(t.case.edges) - 4)))
        yield (
            SAMPLE,
            _SAMPLE_PURPOSE,
            list({tuple(t.answers(problem)[:1]): t for t in reversed(ranked)}.values()),
        )


def _plan(boards: Boards, climb: Climb, seed: int) -> Iterator[tuple[str, str, list[Board]]]:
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
    laps = 1 if boards.problem.one_case_a_file else _LARGE_LAPS
    large = [board for _ in range(laps) for board in boards.one_of_each(random, (largest, largest))]
    for family in FAMILIES:
        own = [board for board in large if board.family == family]
        yield f"large-{family.replace(' ', '-')}", f"The family {family!r} at n = {largest}", own
    yield "deep", _DEEP_PURPOSE, [*boards.deepest(), *climb.higher()]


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
