"""The smallest case on which two rule sets give different verdicts."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic

from chase.crosscheck import survey
from chase.crosscheck.coverage import Coverage, Watcher
from chase.crosscheck.search import LARGEST_TINY, TINY, Board, Search, boards
from chase.crosscheck.shrinking import SHRINK_SECONDS, Cases, Shrinker
from chase.crosscheck.survey import Start, Surveyor
from chase.engine.pool import Pool
from chase.engine.program import Program
from chase.engine.solver import Solver, load_program
from chase.engine.vetting import refuse_unknown_constants
from chase.errors import ChaseError, LimitError
from chase.explanation.play import Explanation, explain_case
from chase.instance import Instance, Origin
from chase.options import Options


@dataclass(frozen=True)
class Comparison:
    sides: tuple[Options, Options]  # each with only the constants that its rules have
    case: Instance | None  # None if no difference was found
    explanations: list[Explanation]  # of that case, under each side's rules
    coverage: Coverage
    exhausted: int  # every legal graph with up to this many vertices gave no difference


def compare(
    options: Options, against: Options, pool: Pool, search: Search, watch: Watcher = lambda *_: None
) -> Comparison:
    programs = _load_both(options, against, pool)
    one, other = (
        replace(side, constants={name: side.constants[name] for name in program.settings})
        for side, program in zip((options, against), programs, strict=True)
    )
    coverage, exhausted, case, began = Coverage(search.seed), 1, None, monotonic()
    pool.on_tick = partial(watch, coverage, False)
    surveyor = Surveyor.for_search(pool, programs, survey.every_start, search, options)
    for board, starts in surveyor.surveys(boards(search)):
        exhausted = len(board.graph.nodes) - 1 if board.family == TINY else LARGEST_TINY
        case, shared = _difference(board, starts)
        coverage.add(board.graph, board.family, shared)
        pool.on_tick()
        if case:
            break
    pool.cancel()
    coverage.seconds, coverage.skipped = monotonic() - began, surveyor.skipped
    if not coverage.cases:
        raise LimitError(f"no case was tried in {search.time:g} s; allow more with --time")
    explanations = []
    if case:
        pool.on_tick = partial(watch, coverage, True)
        (case,) = Shrinker([case], partial(_attempt, pool, programs), monotonic() + SHRINK_SECONDS).shrink()
        explanations = [pool.call(explain_case, p, case, where=case.origin.where) for p in programs]
    return Comparison((one, other), case, explanations, coverage, exhausted)


def _load_both(options: Options, against: Options, pool: Pool) -> list[Program]:
    """A constant needs to be known to only one side."""
    programs = [load_program(side, pool) for side in (options, against)]
    own = [program.with_own_settings() for program in programs]
    for program, rival in zip(programs, reversed(own), strict=True):
        refuse_unknown_constants(
            Origin("the other side", constants=rival.settings), program.usage, program.settings
        )
    return own


def _difference(board: Board, starts: list[list[Start]]) -> tuple[Instance | None, list[Start]]:
    """A start on which the sides differ, if any, and the starts that both sides valued."""
    theirs = {(start.bob, start.alice): start.verdict for start in starts[1]}
    shared = [start for start in starts[0] if (start.bob, start.alice) in theirs]
    differing = (start for start in shared if theirs[start.bob, start.alice] != start.verdict)
    return next((board.graph.starting_at(start.bob, start.alice) for start in differing), None), shared


def _attempt(pool: Pool, programs: list[Program], cases: Cases, may_restart: bool) -> Cases | None:
    (case,) = cases
    # A smaller graph may be outside what the rules accept.
    with suppress(ChaseError):
        if not may_restart:
            solvers = (Solver(pool, program, names_winners=False) for program in programs)
            return cases if len({next(solver.results(cases)).verdict for solver in solvers}) > 1 else None
        board = Board("", case.starting_at(None, None), allows_equal_starts=case.bob == case.alice)
        for _, starts in Surveyor(pool, programs, survey.every_start, patience=SHRINK_SECONDS).surveys(
            [board]
        ):
            if found := _difference(board, starts)[0]:
                return [found]
    return None
