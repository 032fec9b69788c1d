"""Inputs with long games, found by changing a few of the generator's draws at a time."""

from functools import partial
from itertools import islice
from random import Random
from time import monotonic

from chase.crosscheck.climb import Climb
from chase.crosscheck.generated import draws
from chase.crosscheck.generated.inputs import Input, generated
from chase.errors import attempt
from chase.problems.problem import Problem
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.arena import ALICE, BOB
from chase.solving.depths import Depths, Measures, is_measured
from chase.solving.stream import Stream

_GENERATIONS = 25
_CASES_FOR_A_GENERATION = 200  # of a --count, which has no clock to end the search
_KEPT = 3  # for each winner
_AFFORDABLE_POSITIONS = 2000  # in an input, so that a generation has a score of changes


def deep_inputs(
    session: Session, rules: Rules, random: Random, deadline: float, count: int | None
) -> list[Input]:
    """The longest wins of a fresh search. A cap may spoil either player's alone, so each has a search."""
    problem, stream = session.problem, session.ask(Measures(), rules)
    measured = partial(_measured, problem, rules, stream, deadline)
    n, found = _affordable_size(problem, random, partial(measured, BOB)), list[Input]()

    generations = min(_GENERATIONS, 2 + count // _CASES_FOR_A_GENERATION) if count else _GENERATIONS

    def changed(item: Input) -> Input:
        values = draws.changed(item.draws, random)
        return attempt(generated, problem, n, random.getrandbits(32), values).value or item

    for winner in (BOB, ALICE):
        climb = Climb[Input](
            random,
            lambda: generated(problem, n, random.getrandbits(32)),
            changed,
            lambda item: item.text,
            partial(measured, winner),
        )
        best: list[tuple[int, Input]] = []
        for so_far in islice(climb.generations(), generations):
            best = so_far
            if monotonic() >= deadline:
                break
        found += [item for plies, item in best[:_KEPT] if plies]
    return found


def _affordable_size(
    problem: Problem, random: Random, measured: "partial[list[tuple[int, int, Input]]]"
) -> int:
    """The greatest n that is, going up by a quarter at a time."""
    n, most = problem.vertices
    while n < most:
        larger = min(n + 1 + n // 4, most)
        found = measured([generated(problem, larger, random.getrandbits(32)) for _ in range(3)])
        if not found or sum(positions for _, positions, _ in found) > _AFFORDABLE_POSITIONS * len(found):
            break
        n = larger
    return n


def _measured(
    problem: Problem, rules: Rules, stream: Stream[Depths], deadline: float, winner: int, items: list[Input]
) -> list[tuple[int, int, Input]]:
    owned = [(index, case) for index, item in enumerate(items) for case in item.cases(problem)]
    owned = [(index, case) for index, case in owned if is_measured(case, rules)]
    found: dict[int, tuple[int, int]] = {}
    for (index, _), (_, depths) in zip(
        owned, stream.answers([case for _, case in owned], until=deadline), strict=False
    ):
        if depths.value:
            deepest, positions = found.get(index, (0, 0))
            wins = [plies for player, plies in depths.value.wins.values() if player == winner]
            found[index] = max([deepest, *wins]), positions + depths.value.positions
    return [(*measures, items[index]) for index, measures in found.items()]
