"""Cross-checking one solver: batches of cases until one fails or time is up."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from time import monotonic

from chase.crosscheck import survey
from chase.crosscheck.coverage import Coverage, Watcher
from chase.crosscheck.diagnosis import Record, diagnose
from chase.crosscheck.foreign import Foreign
from chase.crosscheck.judging import Judge, Kind
from chase.crosscheck.reducing import Failing, Reducer
from chase.crosscheck.search import DENSEST, TINY, Search, boards, work
from chase.crosscheck.survey import Surveyor, Trial
from chase.engine.pool import Pool
from chase.engine.program import Program
from chase.engine.solver import Solver, load_program
from chase.engine.verdicts import Verdict
from chase.engine.vetting import refuse_unknown_constants
from chase.errors import InputError, LimitError
from chase.explanation.play import Explanation, explain_case
from chase.formats import judge as judge_format
from chase.instance import Instance, Origin
from chase.options import Options

_LARGEST_BATCH = 200
_CARRIED_OVER = 3


@dataclass(frozen=True)
class Failure:
    kind: Kind
    detail: str
    cases: list[Instance]  # more than one only if the failure needs them all
    expected: list[Verdict]
    output: str
    errors: str  # the end of the solver's standard error
    diagnoses: list[str]
    explanation: Explanation | None  # of the case that is answered wrongly, or else the last
    shrink_seconds: float


@dataclass(frozen=True)
class CheckReport:
    solver: str
    coverage: Coverage
    failure: Failure | None

    @property
    def passed(self) -> bool:
        return self.failure is None


def check(
    foreign: Foreign,
    options: Options,
    pool: Pool,
    search: Search,
    cases: Iterable[Instance] | None = None,
    watch: Watcher = lambda *_: None,
) -> CheckReport:
    program, judge, began = load_program(options, pool), Judge(foreign, pool), monotonic()
    coverage = Coverage(search.seed if cases is None else None)
    surveyor = Surveyor.for_search(
        pool, [program], partial(survey.hardest_starts, with_spares=True), search, options
    )
    pool.on_tick = partial(watch, coverage, False)
    if cases is None:
        batches = _batches(surveyor, search)
    else:
        batches = iter([_own_batch(list(cases), pool, program)])
        program = program.with_own_settings()

    record = Record()
    singles: list[Trial] = []
    failing = None
    while not failing and (batch := [singles.pop()] if singles else next(batches, None)):
        fault = judge.fault(batch)
        record.add(batch, fault)
        coverage.seconds = monotonic() - began
        if fault:
            pool.on_tick = partial(watch, coverage, True)
            failing = Reducer(judge, program, batch, fault).reduce()
            if not failing:
                # The solver is slow, but may still manage each case within its limit.
                pool.on_tick = partial(watch, coverage, False)
                singles = sorted(batch, key=lambda trial: work(trial.case))
                continue
        for trial in batch:
            coverage.add(trial.case, trial.family, [trial])
        if cases is None and coverage.seconds > search.time:
            break
    pool.cancel()
    coverage.skipped = surveyor.skipped
    if not coverage.cases:
        raise LimitError(f"no case was tried in {search.time:g} s; allow more with --time")
    if not failing:
        coverage.seconds = monotonic() - began
        return CheckReport(foreign.name, coverage, None)
    shrink_seconds = monotonic() - began - coverage.seconds
    return CheckReport(
        foreign.name, coverage, _failure(judge, program, options, failing, record, shrink_seconds)
    )


def _failure(
    judge: Judge,
    program: Program,
    options: Options,
    failing: Failing,
    record: Record,
    shrink_seconds: float,
) -> Failure:
    trials, fault = failing
    case = trials[fault.wrong[0] if fault.wrong else -1].case
    explanation = None
    with suppress(LimitError):
        explanation = judge.pool.call(explain_case, program, case, where=case.origin.where)
    return Failure(
        fault.kind,
        fault.detail,
        [trial.case for trial in trials],
        [trial.verdict for trial in trials],
        fault.run.output,
        fault.run.errors,
        diagnose(judge, program, options, failing, explanation.plies if explanation else None, record),
        explanation,
        shrink_seconds,
    )


def _batches(surveyor: Surveyor, search: Search) -> Iterator[list[Trial]]:
    """Batches start small, so a solver that fails at once is told so at once."""
    random = Random(search.seed)
    batch: list[Trial] = []
    tiny: list[Trial] = []
    verdicts = Counter[str]()
    room = 1
    for board, (starts,) in surveyor.surveys(boards(search)):
        rarer = min(("Yes", "No"), key=verdicts.__getitem__)
        chosen = [start for start in starts if not start.is_spare or start.verdict == rarer]
        verdicts.update(start.verdict for start in chosen)
        batch += survey.trials(board, chosen)
        if len(batch) < room and sum(work(trial.case) for trial in batch) < DENSEST / 2:
            continue
        if board.family == TINY:
            tiny += batch
        else:
            # Leftover state shows when small cases follow large ones, or the reverse.
            batch += random.sample(tiny, _CARRIED_OVER)
            random.shuffle(batch)
        yield batch
        batch, room = [], min(4 * room, _LARGEST_BATCH)
    if batch:
        yield batch


def _own_batch(cases: list[Instance], pool: Pool, program: Program) -> list[Trial]:
    """The user's cases as the solver will see them, which is what clingo must be asked about."""
    if not cases:
        raise InputError("there are no cases to check")
    seen = []
    for case in cases:
        refuse_unknown_constants(case.origin, program.usage, program.settings)
        (numbered,) = judge_format.read(judge_format.write_case(case).splitlines(), case.origin.where)
        seen.append(replace(numbered, origin=Origin(case.origin.where)))
    results = Solver(pool, program.with_own_settings(), names_winners=False).results(seen)
    return [Trial(case, result.verdict) for case, result in zip(seen, results, strict=True)]
