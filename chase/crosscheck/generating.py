"""A test set for a contest, from the families that cross-checking uses."""

from collections.abc import Iterator
from itertools import cycle, groupby
from random import Random

from chase.crosscheck import survey
from chase.crosscheck.families import FAMILIES
from chase.crosscheck.search import LARGE, LARGEST_TINY, MEDIUM, SMALL, Board, one_of_each, tiny_boards
from chase.crosscheck.survey import Surveyor, Trial
from chase.engine.pool import Pool
from chase.engine.program import Program
from chase.errors import warn

_MOST_CASES = 100  # in a file
_SMALL_LAPS, _LARGE_LAPS = 6, 2


def plan(seed: int) -> list[tuple[str, Board]]:
    """The boards, each with the name of its group of files."""
    random = Random(seed)
    planned = [("tiny", board) for board in tiny_boards()]
    planned += [("small", board) for _ in range(_SMALL_LAPS) for board in one_of_each(random, SMALL)]
    planned += [("medium", board) for board in one_of_each(random, MEDIUM)]
    large = [board for _ in range(_LARGE_LAPS) for board in one_of_each(random, LARGE)]
    large.sort(key=lambda board: list(FAMILIES).index(board.family))
    return planned + [(f"large-{board.family.replace(' ', '-')}", board) for board in large]


def files(
    planned: list[tuple[str, Board]], seed: int, program: Program, pool: Pool
) -> Iterator[tuple[str, list[Trial]]]:
    random = Random(seed)
    surveys = Surveyor(pool, [program], survey.hardest_starts).surveys(board for _, board in planned)
    spares: list[Trial] = []
    for name, group in groupby(zip(planned, surveys, strict=True), key=lambda entry: entry[0][0]):
        by_board = [survey.trials(board, starts) for _, (board, (starts,)) in group]
        if name == "tiny":
            spares = [trial for trials in by_board for trial in trials]
            by_board = [_telling(trials, random) for trials in by_board]
        trials = [trial for trials in by_board for trial in trials]
        # Dealing out by verdict gives each file its share of both, and leaves room to even them up.
        trials.sort(key=lambda trial: trial.verdict)
        yes = sum(trial.verdict == "Yes" for trial in trials)
        count = -(-2 * max(yes, len(trials) - yes) // _MOST_CASES)
        for part in range(count):
            yield name, _balanced(trials[part::count], spares, random)


def _telling(trials: list[Trial], random: Random) -> list[Trial]:
    """Of a tiny graph's starts, the deepest of each verdict; on the largest tiny graphs, one draw too."""
    trials = random.sample(trials, len(trials))
    deepest = {trial.verdict: trial for trial in sorted(trials, key=lambda trial: trial.plies or 0)}
    draws = [trial for trial in trials if trial.plies is None and len(trial.case.nodes) == LARGEST_TINY]
    return list(dict.fromkeys([*deepest.values(), *draws[:1]]))


def _balanced(trials: list[Trial], spares: list[Trial], random: Random) -> list[Trial]:
    """Tiny cases make up the rarer verdict, and put small cases after large ones."""
    most = max(sum(trial.verdict == verdict for trial in trials) for verdict in ("Yes", "No"))
    for verdict in ("Yes", "No"):
        fitting = [spare for spare in spares if spare.verdict == verdict]
        lacking = min(most + 1, _MOST_CASES // 2) - sum(trial.verdict == verdict for trial in trials)
        if not fitting:
            warn(f"no tiny case is a {verdict} under these rules, so the verdicts may be out of balance")
        picks = cycle(random.sample(fitting, len(fitting)))
        trials += [spare for _, spare in zip(range(lacking), picks, strict=False)]
    return random.sample(trials, len(trials))
