"""The smallest case on which two rule sets give different verdicts."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic

from chase.crosscheck import fitness
from chase.crosscheck.boards import LARGEST_TINY, TINY, Board
from chase.crosscheck.coverage import Coverage, Watcher
from chase.crosscheck.search import Search, Surveyor
from chase.crosscheck.shrinking import Cases, Shrinker
from chase.crosscheck.trials import Oracle, Trial
from chase.errors import ChaseError, InputError, LimitError
from chase.explanation.play import Explanation, explain_case
from chase.explanation.story import Voice
from chase.instance import Instance
from chase.options import Options
from chase.problems.problem import Problem
from chase.rules.admission import refuse_unknown_settings
from chase.rules.ruleset import Rules
from chase.session import Session


@dataclass(frozen=True)
class Comparison:
    sides: tuple[Options, Options]  # each with only the constants that its rules have
    case: Instance | None  # None if no difference was found
    explanations: list[Explanation]  # of that case, under each side's rules
    coverage: Coverage
    exhausted: int  # every legal graph with up to this many vertices gave no difference


def compare(
    session: Session, against: Options, search: Search, watch: Watcher = lambda *_: None
) -> Comparison:
    sides, problem = _load_both(session, against), session.problem
    if problem.asks:
        raise InputError(
            "compare needs one answer for a case, and this problem's cases have several; use --rules"
        )
    one, other = (
        replace(options, constants={k: v for k, v in options.constants.items() if k in rules.settings})
        for options, rules in zip((session.options, against), sides, strict=True)
    )
    coverage, exhausted, case, began = Coverage(search.seed), 1, None, monotonic()
    watch(coverage, False)
    surveyor = Surveyor(session, sides, "every", search.seconds)
    for board, trials in surveyor.search(search):
        exhausted = len(board.graph.nodes) - 1 if board.family == TINY else LARGEST_TINY
        case, shared = _difference(problem, *trials)
        coverage.add(shared, problem)
        if case or (search.count and coverage.cases >= search.count):
            break
    coverage.seconds, coverage.skipped = monotonic() - began, surveyor.skipped
    if not coverage.cases:
        raise LimitError(f"no case was tried in {coverage.seconds:.1f} s; allow more with --time")
    if not case:
        if (answer := coverage.only_answer) and exhausted == LARGEST_TINY:
            raise fitness.one_answer_throughout(answer, coverage.cases)
        return Comparison((one, other), None, [], coverage, exhausted)
    watch(coverage, True)
    (case,) = Shrinker([case], partial(_attempt, session, sides), problem, search).shrink()
    stories = [
        session.pool.call(explain_case, rules, case, Voice.of(problem), where=case.origin.where)
        for rules in sides
    ]
    return Comparison((one, other), case, stories, coverage, exhausted)


def _load_both(session: Session, against: Options) -> list[Rules]:
    """A constant needs to be known to only one side."""
    sides = [session.rules, session.load(against)]
    own = [rules.with_own_settings() for rules in sides]
    for rules, rival in zip(sides, reversed(own), strict=True):
        refuse_unknown_settings(rules, rival.settings, "the other side")
    for rules in own:
        fitness.require_generated_cases_fit(session.problem, rules)
    return own


def _difference(
    problem: Problem, ours: list[Trial], theirs: list[Trial]
) -> tuple[Instance | None, list[Trial]]:
    """A case on which the sides differ, if any, and the trials that both sides valued."""

    def key(trial: Trial) -> object:
        return trial.case if problem.starts else (trial.case.bob, trial.case.alice)

    answers = {key(trial): trial.answers(problem) for trial in theirs}
    shared = [trial for trial in ours if key(trial) in answers]
    return next(
        (trial.case for trial in shared if answers[key(trial)] != trial.answers(problem)), None
    ), shared


def _attempt(session: Session, sides: list[Rules], cases: Cases, may_restart: bool) -> Cases | None:
    (case,) = cases
    # A smaller graph may be outside what the rules accept.
    with suppress(ChaseError):
        if may_restart:
            is_illegal = bool(session.problem.violations(case))
            board = Board("", case.starting_at(None, None), case.bob == case.alice, is_illegal)
            ((_, trials),) = Surveyor(session, sides, "every").trials([board])
        else:
            trials = [Oracle(session, rules).trials(cases) for rules in sides]
        if found := _difference(session.problem, *trials)[0]:
            return [found]
    return None
