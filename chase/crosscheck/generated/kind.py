"""A problem that has a `generate`. An item is one input: its text, and the draws that made it."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from random import Random
from time import monotonic

from chase.crosscheck import fit
from chase.crosscheck.budget import Budget, patience
from chase.crosscheck.generated import smaller
from chase.crosscheck.generated.deep import deep_inputs
from chase.crosscheck.generated.inputs import Input, generated
from chase.crosscheck.kind import (
    DEEP_PURPOSE,
    MOST_CASES,
    MOST_FILES,
    SAMPLE,
    SAMPLE_PURPOSE,
    Group,
    ProblemKind,
    Size,
    Test,
)
from chase.crosscheck.shrink import Editor
from chase.crosscheck.trials import Oracle, Trial, cases_in
from chase.errors import InputError, LimitError
from chase.instance import Instance
from chase.rules.admission import missing_facts
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.terms import signature_of

_SMALL_SIZES = 4  # the first so many come before the limit
_ROOM_FOR_A_LAP = 400  # cases of a --count
_SAMPLES = 20  # inputs, among which some must state each fact that the rules read
_GENERATED = 40  # inputs for a group of a test set


class GeneratedProblem(ProblemKind[Input]):
    def __init__(self, session: Session, rules: Rules, budget: Budget) -> None:
        super().__init__(session, rules, budget)
        self._oracle = Oracle(session, rules, patience(budget.seconds, session.options.timeout))
        self._measuring = Oracle(
            session, rules, patience(budget.seconds, session.options.timeout), counts_plies=True
        )
        self._random, self._deadline = Random(budget.seed), monotonic() + budget.seconds
        self._too_costly = math.inf
        self._seen: set[int] = set()

    def require_fit(self) -> None:
        problem, missing = self.problem, missing_facts(self.rules)
        for seed in range(_SAMPLES):
            if missing:
                cases = generated(problem, problem.vertices[seed % 2], seed).cases(problem)
                missing -= {signature_of(fact.text) for case in cases for fact in case.facts}
        fit.refuse_missing_facts(missing)

    def own_items(self, cases: Sequence[Instance], text: str | None) -> list[Input]:
        if text is not None and not all(case.origin.text for case in cases):
            inputs = [Input(text, where=cases[0].origin.where)]
        else:
            inputs = [Input(c.origin.text or self.problem.text_of([c]), where=c.origin.where) for c in cases]
        oracle = Oracle(self.session, self.rules, counts_plies=True)
        owned = [item.cases(self.problem) for item in inputs]
        trials = iter(oracle.trials([case for own in owned for case in own]))
        return [
            replace(item, trials=[next(trials) for _ in own]) for item, own in zip(inputs, owned, strict=True)
        ]

    def test_set(self, with_sample: bool) -> Iterator[Group]:
        problem = self.problem
        fewest, most = problem.vertices
        small = min(fewest + 2, most)
        for group, low, high in (("small", fewest, small), ("medium", small, most), ("limits", most, most)):
            count = _GENERATED if problem.method or group == "small" else 3 * MOST_FILES
            inputs = self.fresh(low + (high - low) * number // (count - 1) for number in range(count))
            # Those that come first take turns between the answers.
            ranks = Counter[tuple[str, ...]]()
            ranked: list[tuple[int, int, Input]] = []
            for item in reversed(inputs) if group != "small" else inputs:
                answers = tuple(sorted({a for trial in item.trials for a in trial.outcomes(problem)}))
                ranks[answers] += 1
                ranked.append((ranks[answers], len(ranked), item))
            turns = [(turn, item) for turn, _, item in sorted(ranked)]
            if with_sample and group == "small":
                yield Group(SAMPLE, SAMPLE_PURPOSE, [item for turn, item in turns if turn == 1])
            if kept := [item for _, item in turns[: MOST_CASES if problem.method else MOST_FILES]]:
                yield Group(group, f"Random inputs with n from {low} to {high}", kept)
        if deep := self._known_deepest() + self._searched_for_depth():
            yield Group("deep", DEEP_PURPOSE, deep)

    def _known_deepest(self) -> list[Input]:
        return self._affordable([Input(text, where="one of the deepest") for text in self.problem.deepest])

    def _searched_for_depth(self) -> list[Input]:
        deadline = min(self._deadline, self.budget.deadline(self.budget.seconds / 3))
        return self._unseen(deep_inputs(self.session, self.rules, self._random, deadline, self.budget.count))

    def fresh(self, sizes: Iterable[int]) -> list[Input]:
        sizes = list(sizes)
        self.skipped += sum(n >= self._too_costly for n in sizes)
        affordable = (n for n in sizes if n < self._too_costly)
        return self._unseen([generated(self.problem, n, self._random.getrandbits(32)) for n in affordable])

    def _unseen(self, inputs: list[Input]) -> list[Input]:
        """Solved, and without any that was handed out before."""
        unseen = {hash(item.text): item for item in inputs if hash(item.text) not in self._seen}
        self._seen.update(unseen)
        return self._affordable(list(unseen.values()))

    def batches(self) -> Iterator[list[Input]]:
        fewest, most = self.problem.vertices
        small = range(fewest, min(fewest + _SMALL_SIZES, most + 1))
        yield self.fresh([fewest])
        yield from (self.fresh([n] * 15) for n in small)
        yield self.fresh([most] * 2)
        # A common fault is met sooner and smaller at random, but a short run must reach the deep games.
        laps = self._laps()
        yield from islice(laps, 2 if (self.budget.count or math.inf) >= _ROOM_FOR_A_LAP else 0)
        yield self._searched_for_depth()
        yield self._known_deepest()  # These come last, as they have no draws to shrink.
        self.has_given_deepest = monotonic() < self._deadline and not self.skipped
        yield from laps

    def _laps(self) -> Iterator[list[Input]]:
        fewest, most = self.problem.vertices
        for lap in count():
            before = len(self._seen)
            # Sizes grow by ratios, so that most cases are cheap and any fault is met small.
            ceiling = min(most, fewest + _SMALL_SIZES * 2**lap)
            sizes = [
                round(math.exp(self._random.uniform(0, math.log(ceiling - fewest + 1)))) for _ in range(60)
            ]
            yield self.fresh(sorted(fewest + size - 1 for size in sizes))
            yield self.fresh([self._random.randint(fewest, most), ceiling, most])
            if lap % 4 == 3:
                yield self._searched_for_depth()
            if monotonic() >= self._deadline or len(self._seen) == before:
                return

    def _affordable(self, inputs: list[Input]) -> list[Input]:
        owned = [(index, case) for index, item in enumerate(inputs) for case in item.cases(self.problem)]
        trials: list[list[Trial]] = [[] for _ in inputs]
        answers = self._measuring.stream.answers([case for _, case in owned], until=self._deadline)
        for (index, _), (case, found) in zip(owned, answers, strict=False):
            if isinstance(found.error, LimitError) and self._deadline < math.inf:
                self.skipped += 1
                self._too_costly = min(self._too_costly, inputs[index].n or math.inf)
            else:
                trials[index].append(self._measuring.trial(case, found))
        wanted = Counter(index for index, _ in owned)
        return [
            replace(item, trials=own)
            for index, (item, own) in enumerate(zip(inputs, trials, strict=True))
            if len(own) == wanted[index]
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
                cases = item.cases(self.problem)
                own = self._oracle.trials(cases) if solved else list(map(self._oracle.placeholder, cases))
            trials += own
            owners += [index] * len(own)
        text = "".join(item.text for item in items)
        if len(items) > 1 and cases_in(self.problem, text, "several inputs") != [t.case for t in trials]:
            raise InputError(
                "the problem's read finds other cases when inputs follow each other; set one_case_a_file=True"
            )
        load = sum((item.n or self.problem.vertices[1]) / self.problem.vertices[1] for item in items)
        return Test(text, trials, items, owners, load)

    def trials(self, item: Input) -> Sequence[Trial]:
        return item.trials or self._oracle.trials(item.cases(self.problem))

    def size(self, item: Input) -> Size:
        return Size(item.n)

    def cost(self, item: Input) -> int:
        return len(item.text)

    def identity(self, item: Input) -> Hashable:
        return item.text

    def shrink(self, editor: Editor[Input]) -> None:
        smaller.shrink(editor, self.problem)

    def unreached(self, largest: Size) -> list[str]:
        return [f"n = {self.problem.vertices[1]:,}"] if (largest.n or 0) < self.problem.vertices[1] else []
