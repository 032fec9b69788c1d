"""A test set for a problem on graphs, from the cases that cross-checking uses."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, cycle
from random import Random

from chase.crosscheck.graphs.boards import LARGEST_TINY, LIMITS, SMALL, Board, Boards
from chase.crosscheck.graphs.deep import DeepGraphs
from chase.crosscheck.graphs.families import FAMILIES
from chase.crosscheck.graphs.solving_boards import BoardSolver
from chase.crosscheck.kind import DEEP_PURPOSE, MOST_CASES, MOST_FILES, SAMPLE, SAMPLE_PURPOSE, Group
from chase.crosscheck.trials import Trial
from chase.errors import warn
from chase.problems.problem import Problem

_SMALL_LAPS, _LARGE_LAPS = 6, 2
_SAMPLE_VERTICES = 6


def groups(
    solver: BoardSolver,
    boards: Boards,
    deep: Callable[[BoardSolver], DeepGraphs],
    seed: int,
    with_sample: bool,
) -> Iterator[Group]:
    problem, random = boards.problem, Random(seed)
    spares: list[Trial] = []
    small: list[Trial] = []
    for group, purpose, planned in _plan(boards, deep(solver), seed):
        by_board = list(solver.trials(planned))
        if group == "tiny":
            spares = list(chain(*by_board))
            by_board = [_telling(trials, problem, random) for trials in by_board]
        trials = list(chain(*by_board))
        small += [trial for trial in trials if len(trial.case.nodes) <= _SAMPLE_VERTICES]
        yield from (Group(group, purpose, part) for part in _files(trials, spares, problem, random))
    for trials in solver.whole_cases(boards.at_the_limits(random), LIMITS):
        purpose = "A worst case at the problem's limits: n = {:,}, m = {:,}".format(
            *problem.size(trials[0].case)
        )
        yield Group(
            "limits",
            purpose,
            trials if problem.one_case_a_file else _balanced(trials, spares, problem, random),
        )
    if with_sample and small:
        # Short enough to follow by hand, with more to it than one move.
        ranked = sorted(small, key=lambda t: (abs((t.starts[0].plies or 3) - 3), abs(len(t.case.edges) - 4)))
        yield Group(
            SAMPLE,
            SAMPLE_PURPOSE,
            list({tuple(t.outcomes(problem)[:1]): t for t in reversed(ranked)}.values()),
        )


def _plan(boards: Boards, deep: DeepGraphs, seed: int) -> Iterator[tuple[str, str, list[Board]]]:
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
    yield "deep", DEEP_PURPOSE, [*boards.deepest(), *deep.higher()]


def _files(trials: list[Trial], spares: list[Trial], problem: Problem, random: Random) -> list[list[Trial]]:
    if problem.one_case_a_file:
        ranked = sorted(
            trials, key=lambda t: (-len(set(t.outcomes(problem))), -max(s.plies or 0 for s in t.starts))
        )
        return [[trial] for trial in ranked[:MOST_FILES]]
    # Dealing out by answer gives each file its share of all, and leaves room to even them up.
    trials = sorted(trials, key=lambda trial: trial.outcomes(problem))
    commonest = max(Counter(trial.outcomes(problem)[0] for trial in trials).values(), default=0)
    count = -(-len(problem.outcomes) * commonest // MOST_CASES)
    return [_balanced(trials[part::count], spares, problem, random) for part in range(count)]


def _telling(trials: list[Trial], problem: Problem, random: Random) -> list[Trial]:
    """Of a tiny graph's starts, the deepest of each answer; on the largest tiny graphs, one draw too."""
    trials = random.sample(trials, len(trials))
    deepest = {
        t.outcomes(problem)[0]: t for t in sorted(trials, key=lambda trial: trial.starts[0].plies or 0)
    }
    draws = [t for t in trials if t.starts[0].plies is None and len(t.case.nodes) == LARGEST_TINY]
    return list(dict.fromkeys([*deepest.values(), *draws[:1]]))


def _balanced(trials: list[Trial], spares: list[Trial], problem: Problem, random: Random) -> list[Trial]:
    """Tiny cases make up the rarer answers, and put small cases after large ones."""
    counts, balanced = Counter(trial.outcomes(problem)[0] for trial in trials), list(trials)
    for answer in problem.outcomes.values():
        fitting = [spare for spare in spares if spare.outcomes(problem)[0] == answer]
        lacking = (
            min(max(counts.values(), default=0) + 1, MOST_CASES // len(problem.outcomes)) - counts[answer]
        )
        if not fitting and not problem.needs_winners:
            warn(f"no tiny case is a {answer} under these rules, so the verdicts may be out of balance")
        picks = cycle(random.sample(fitting, len(fitting)))
        balanced += [spare for _, spare in zip(range(lacking), picks, strict=False)]
    return random.sample(balanced, len(balanced))
