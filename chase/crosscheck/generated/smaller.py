"""The passes that make one generated input smaller, by lowering n and replaying smaller draws."""

from collections.abc import Sequence

from chase.crosscheck.generated import draws
from chase.crosscheck.generated.inputs import Input, generated
from chase.crosscheck.shrink import Editor
from chase.errors import attempt
from chase.problems.problem import Problem

_FRESH_TRIES = 12  # at each smaller size
_LIKELY_COUNTS = 4  # of n and the first draws


def shrink(editor: Editor[Input], problem: Problem) -> None:
    if editor.item.n is None:
        return
    fewest, most = problem.vertices[0], editor.item.n

    def made(n: int, seed: int, given: Sequence[int] | None) -> Input | None:
        return attempt(generated, problem, n, seed, given).value

    def offer(n: int, seed: int, given: Sequence[int] | None) -> bool:
        smaller = editor.has_budget() and made(n, seed, given)
        return bool(smaller and smaller.complexity < editor.item.complexity and editor.offer(smaller))

    def used(counted: list[int]) -> int | None:
        item = made(fewest + counted[0], 0, counted[1:]) if editor.has_budget() else None
        return 1 + len(item.draws) if item else None

    values = [draw.value for draw in editor.item.draws]
    sizes = sorted(
        {*range(fewest, min(fewest + 8, most)), *((fewest + k * most) // (k + 1) for k in (1, 3, 7))}
    )
    if any(offer(n, 0, values) for n in [*sizes, most - 1] if fewest <= n < most):
        return
    # n may count things too, so it stands in front of the draws here.
    counted = [most - fewest, *values]
    for at in range(min(_LIKELY_COUNTS, len(counted))):
        if any(offer(fewest + n, 0, rest) for n, *rest in draws.without_runs(counted, at, used)):
            return
    for given in draws.simpler(lambda: editor.item.draws):
        if not editor.has_budget():
            return
        # What the draws chose among n things may need one fewer of those.
        is_fewer = most > fewest and len(given) < len(editor.item.draws)
        if not offer(most, 0, given) and is_fewer and offer(most - 1, 0, given):
            return
    any(offer(n, seed, None) for n in sizes if n < most for seed in range(_FRESH_TRIES))
