"""Cross-checking one solver: batches of cases until one fails or the budget is spent."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from time import monotonic

from chase.crosscheck import fitness
from chase.crosscheck.boards import LIMITS, TINY
from chase.crosscheck.contestant import Contestant
from chase.crosscheck.coverage import Coverage, Watcher
from chase.crosscheck.diagnosis import Diagnosis, Record
from chase.crosscheck.isolating import Failing, Isolator
from chase.crosscheck.judging import Judge, Kind
from chase.crosscheck.search import Search, Surveyor
from chase.crosscheck.trials import Oracle, Trial, most_work, work
from chase.errors import InputError, LimitError
from chase.explanation.play import Explanation, explain_case
from chase.explanation.story import Voice
from chase.instance import Instance, altered
from chase.session import Session

_LARGEST_BATCH = 200
_CARRIED_OVER = 3

Tests = Mapping[str, Sequence[Trial]]  # the user's own cases, by file


@dataclass(frozen=True)
class Failure:
    kind: Kind
    detail: str
    cases: list[Instance]  # more than one only if the failure needs them all
    expected: list[str]  # the right answers, in the problem's words
    output: str
    errors: str  # the end of the solver's standard error
    diagnoses: list[str]
    explanation: Explanation | None  # of the start that is answered wrongly, or else the last
    shrink_seconds: float
    broken: list[str] = field(default_factory=list)  # the problem's promises that the cases break


@dataclass(frozen=True)
class CheckReport:
    solver: str
    coverage: Coverage
    failure: Failure | None
    tests: dict[str, Kind | None] = field(default_factory=dict)  # how it did on each of the user's files

    @property
    def passed(self) -> bool:
        """Also false, with no failure, where the search ended short of the problem's limits."""
        return self.failure is None and not self.coverage.unreached


def own_tests(session: Session, files: Mapping[str, Sequence[Instance]]) -> Tests:
    if not all(files.values()):
        raise InputError("there are no cases to check")
    oracle = Oracle(session, session.rules.with_own_settings())
    return {name: fitness.own_trials(cases, oracle, session.rules) for name, cases in files.items()}


class Check:
    def __init__(
        self, contestant: Contestant, session: Session, search: Search, watch: Watcher = lambda *_: None
    ) -> None:
        self.session, self.problem, self.search, self.watch = session, session.problem, search, watch
        self.judge, self.record, self.began = Judge(contestant, session.problem), Record(), monotonic()
        self.coverage, self.oracle = Coverage(search.seed), Oracle(session, session.rules)

    def run(self, tests: Tests | None) -> CheckReport:
        return self._on_generated_cases() if tests is None else self._on_tests(tests)

    def _on_generated_cases(self) -> CheckReport:
        problem, coverage, search = self.problem, self.coverage, self.search
        fitness.require_generated_cases_fit(problem, self.session.rules)
        surveyor = Surveyor(self.session, [self.session.rules], "hardest and spares", search.seconds)
        self.watch(coverage, False)
        failing = None
        for batch in self._batches(surveyor):
            failing = self._try(
                batch[: (search.count or len(batch) + coverage.cases) - coverage.cases], surveyor.deadline
            )
            if failing or coverage.cases == search.count or monotonic() > surveyor.deadline:
                break
        coverage.skipped = surveyor.skipped
        if not coverage.cases:
            raise LimitError(
                f"no legal case was tried in {monotonic() - self.began:.1f} s; allow more with --time"
            )
        if not failing:
            coverage.note_unreached(problem)
            if (answer := coverage.only_answer) and not coverage.unreached:
                raise fitness.one_answer_throughout(answer, coverage.cases)
        return self._report(failing, {})

    def _on_tests(self, tests: Tests) -> CheckReport:
        """Each file is one run. The first that fails is shrunk."""
        self.coverage.seed, self.oracle = None, Oracle(self.session, self.session.rules.with_own_settings())
        self.watch(self.coverage, False)
        kinds: dict[str, Kind | None] = {}
        first: Failing | None = None
        for name, trials in tests.items():
            if first:
                fault = self.judge.fault(trials)
            else:
                first = self._try(list(trials), math.inf)
                fault = first[1] if first else None
            kinds[name] = fault.kind if fault else None
        return self._report(first, kinds)

    def _try(self, batch: list[Trial], deadline: float) -> Failing | None:
        """The smallest failure, if the batch has one."""
        if self.problem.one_case_a_file and len(batch) > 1:
            return self._try_singly(batch, deadline)
        fault = self.judge.fault(batch)
        self.record.add(batch, fault)
        self.coverage.seconds = monotonic() - self.began
        failing = None
        if fault:
            self.watch(self.coverage, True)
            if not (failing := Isolator(self.judge, self.oracle, (batch, fault), self.search).isolate()):
                # The solver is slow, but may still manage each case within its limit.
                self.watch(self.coverage, False)
                return self._try_singly(sorted(batch, key=lambda trial: -work(trial.case)), deadline)
        self.coverage.add(batch, self.problem)
        return failing

    def _try_singly(self, trials: list[Trial], deadline: float) -> Failing | None:
        for trial in trials:
            if (failing := self._try([trial], deadline)) or monotonic() > deadline:
                return failing
        return None

    def _batches(self, surveyor: Surveyor) -> Iterator[list[Trial]]:
        """Batches start small, so a solver that fails at once is told so at once."""
        problem, random = self.problem, Random(self.search.seed)
        batch: list[Trial] = []
        tiny: list[Trial] = []
        answers, room, family = Counter[str](), 1, TINY

        def finished() -> list[Trial]:
            if all(trial.family == TINY for trial in batch):
                tiny.extend(batch)
                return batch
            # Leftover state shows when small cases follow large ones, or the reverse.
            mixed = batch + random.sample(tiny, min(len(tiny), _CARRIED_OVER * (not problem.one_case_a_file)))
            return random.sample(mixed, len(mixed))

        for board, (trials,) in surveyor.search(self.search):
            if batch and family == TINY != board.family:
                yield finished()
                batch = []
            rarer, family = min(problem.answers.values(), key=answers.__getitem__), board.family
            chosen = [t for t in trials if not t.starts[0].is_spare or t.answers(problem) == [rarer]]
            answers.update(trial.answers(problem)[0] for trial in chosen)
            batch += chosen
            if (
                len(batch) >= room
                or family == LIMITS
                or sum(work(t.case) for t in batch) >= most_work(problem) / 2
            ):
                yield finished()
                batch, room = [], min(4 * room, _LARGEST_BATCH)
        if batch:
            yield finished()

    def _report(self, failing: Failing | None, tests: dict[str, Kind | None]) -> CheckReport:
        name, coverage = self.judge.contestant.name, self.coverage
        if not failing:
            coverage.seconds = monotonic() - self.began
            return CheckReport(name, coverage, None, tests)
        shrink_seconds = monotonic() - self.began - coverage.seconds
        (trials, fault), problem = failing, self.problem
        index, place = next(iter(fault.wrong), (-1, -1))
        start = trials[index].starts[place].value
        case, explanation = altered(trials[index].case, bob=start.bob, alice=start.alice), None
        with suppress(LimitError):
            explanation = self.session.pool.call(
                explain_case, self.oracle.rules, case, Voice.of(problem), where=case.origin.where
            )
        diagnosis = Diagnosis(self.judge, self.oracle, self.record, self.search)
        failure = Failure(
            fault.kind,
            fault.detail,
            [trial.case for trial in trials],
            [answer for trial in trials for answer in trial.answers(problem)],
            fault.run.output,
            fault.run.errors,
            diagnosis.of(failing, explanation.plies if explanation else None),
            explanation,
            shrink_seconds,
            list({kind: text for t in trials for kind, text in problem.violations(t.case).items()}.values()),
        )
        return CheckReport(name, coverage, failure, tests)
