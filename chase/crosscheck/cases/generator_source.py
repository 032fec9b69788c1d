"""Cases from a problem's own `generate`. An item is one input: its text, and the draws that made it."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from time import monotonic

from chase.crosscheck.budget import Budget, patience
from chase.crosscheck.cases import draws
from chase.crosscheck.cases.draws import Draw, RecordingRandom
from chase.crosscheck.cases.source import Editor, Size, Test
from chase.crosscheck.cases.trials import Oracle, Trial, cases_in
from chase.errors import InputError, LimitError, attempt
from chase.instance import Instance, Origin, altered
from chase.rules.ruleset import Rules
from chase.session import Session

_SMALL_SIZES = 4  # the first so many come before the limit
_FRESH_TRIES = 12  # at each smaller size, in shrinking


@dataclass(frozen=True)
class Input:
    text: str
    n: int | None = None  # None for an input that was not generated
    draws: Sequence[Draw] = ()
    trials: Sequence[Trial] = ()  # none until it is solved
    where: str = "an input"

    @property
    def complexity(self) -> tuple[object, ...]:
        """Every step of shrinking lowers this, so shrinking ends."""
        return len(self.text), self.n, len(self.draws), [draw.value for draw in self.draws]


class GeneratorSource:
    families: Sequence[str] = ()

    def __init__(self, session: Session, rules: Rules, budget: Budget) -> None:
        self.problem, self.rules, self._session = session.problem, rules, session
        self.oracle = Oracle(session, rules, patience(budget.seconds, session.options.timeout))
        self._random, self._deadline = Random(budget.seed), monotonic() + budget.seconds
        self._too_costly = math.inf
        self._seen: set[int] = set()
        self.has_given_deepest = not self.problem.deepest
        self.skipped = 0

    def generated(self, n: int, seed: int, given: Sequence[int] | None = None) -> Input:
        assert self.problem.generate
        random = RecordingRandom(seed, given)
        text = self.problem.generate(random, n)
        if not isinstance(text, str) or not text.strip():
            raise InputError(
                f"the problem's generate must return the text of an input, not print it; it gave {text!r:.40}"
            )
        return Input(text.removesuffix("\n") + "\n", n, random.draws, where=f"a generated input (n = {n})")

    def fresh(self, sizes: Iterable[int]) -> list[Input]:
        """Solved, and without any that was handed out before."""
        inputs = []
        for n in sizes:
            if n >= self._too_costly:
                self.skipped += 1
            elif hash((made := self.generated(n, self._random.getrandbits(32))).text) not in self._seen:
                self._seen.add(hash(made.text))
                inputs.append(made)
        return self._affordable(inputs)

    def batches(self) -> Iterator[list[Input]]:
        fewest, most = self.problem.vertices
        small = range(fewest, min(fewest + _SMALL_SIZES, most + 1))
        yield self.fresh([fewest])
        yield from (self.fresh([n] * 15) for n in small)
        yield self.fresh([most] * 2)
        yield self._affordable([Input(text, where="one of the deepest") for text in self.problem.deepest])
        self.has_given_deepest |= monotonic() < self._deadline and not self.skipped
        for lap in count():
            before = len(self._seen)
            # Sizes grow by ratios, so that most cases are cheap and any fault is met small.
            ceiling = min(most, fewest + _SMALL_SIZES * 2**lap)
            sizes = [
                round(math.exp(self._random.uniform(0, math.log(ceiling - fewest + 1)))) for _ in range(60)
            ]
            yield self.fresh(sorted(fewest + size - 1 for size in sizes))
            yield self.fresh([self._random.randint(fewest, most), ceiling, most])
            if monotonic() >= self._deadline or len(self._seen) == before:
                return

    def _cases(self, item: Input) -> list[Instance]:
        found = attempt(cases_in, self.problem, item.text, item.where)
        if found.error and item.n is not None:
            raise InputError(
                f"the problem's read refuses what its generate gave: {found.error}\n{item.text[:400]}"
            )
        return [altered(case, origin=Origin(item.where)) for case in found.get()]

    def _affordable(self, inputs: list[Input]) -> list[Input]:
        owned = [(index, case) for index, item in enumerate(inputs) for case in self._cases(item)]
        trials: list[list[Trial]] = [[] for _ in inputs]
        answers = self.oracle.stream.answers([case for _, case in owned], until=self._deadline)
        for (index, _), (case, found) in zip(owned, answers, strict=False):
            if isinstance(found.error, LimitError) and self._deadline < math.inf:
                self.skipped += 1
                self._too_costly = min(self._too_costly, inputs[index].n or math.inf)
            else:
                trials[index].append(self.oracle.trial(case, self._session.take(found)))
        owners = [index for index, _ in owned]
        return [
            replace(item, trials=own)
            for index, (item, own) in enumerate(zip(inputs, trials, strict=True))
            if len(own) == owners.count(index)
        ]

    def tests(self, items: Sequence[Input], solved: bool = True) -> list[Test[Input]]:
        """Only a pasted class is sure to take one input after another."""
        joins = self.problem.method and not self.problem.one_case_a_file
        return [self._test(some, solved) for some in ([list(items)] if joins else [[item] for item in items])]

    def _test(self, items: list[Input], solved: bool) -> Test[Input]:
        trials, owners = list[Trial](), list[int]()
        for index, item in enumerate(items):
            own = item.trials
            if not own:
                cases = self._cases(item)
                own = self.oracle.trials(cases) if solved else list(map(self.oracle.placeholder, cases))
            trials += own
            owners += [index] * len(own)
        text = "".join(item.text for item in items)
        if len(items) > 1 and cases_in(self.problem, text, "several inputs") != [t.case for t in trials]:
            raise InputError(
                "the problem's read finds other cases when inputs follow each other; set one_case_a_file=True"
            )
        load = sum((item.n or self.problem.vertices[1]) / self.problem.vertices[1] for item in items)
        return Test(text, trials, items, owners, load)

    def size(self, item: Input) -> Size:
        return Size(item.n)

    def cost(self, item: Input) -> int:
        return len(item.text)

    def identity(self, item: Input) -> Hashable:
        return item.text

    def shrink(self, editor: Editor[Input]) -> None:
        if editor.item.n is None:
            return

        def offer(n: int, seed: int, given: Sequence[int] | None) -> bool:
            made = attempt(self.generated, n, seed, given).value
            return made is not None and made.complexity < editor.item.complexity and editor.offer(made)

        fewest, most = self.problem.vertices[0], editor.item.n
        values = [draw.value for draw in editor.item.draws]
        sizes = sorted(
            {*range(fewest, min(fewest + 8, most)), *((fewest + k * most) // (k + 1) for k in (1, 3, 7))}
        )
        if any(offer(n, 0, values) for n in [*sizes, most - 1] if fewest <= n < most):
            return
        for given in draws.simpler(lambda: editor.item.draws):
            if not editor.has_budget():
                return
            # What the draws chose among n things may need one fewer of those.
            is_fewer = most > fewest and len(given) < len(editor.item.draws)
            if not offer(most, 0, given) and is_fewer and offer(most - 1, 0, given):
                return
        any(offer(n, seed, None) for n in sizes if n < most for seed in range(_FRESH_TRIES))

    def unreached(self, largest: Size) -> list[str]:
        return [f"n = {self.problem.vertices[1]:,}"] if (largest.n or 0) < self.problem.vertices[1] else []
