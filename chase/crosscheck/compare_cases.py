"""Comparing two sets of rules on the user's own cases, each answered as solve would answer it."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from chase.crosscheck.compare import Comparison, Difference, explanations
from chase.crosscheck.coverage import Coverage
from chase.crosscheck.kind import Size
from chase.crosscheck.trials import Oracle, Trial
from chase.errors import InputError
from chase.formats import lp
from chase.instance import Instance, altered, as_start
from chase.options import Options
from chase.session import Session


def compare_cases(session: Session, against: Options, cases: Sequence[Instance]) -> Comparison:
    if not cases:
        raise InputError("there are no cases, so nothing was compared")
    began, problem, coverage = monotonic(), session.problem, Coverage(None)
    both = session.load_sides(against, {name for case in cases for name in case.declarations.constants})
    ones, others = (Oracle(session, rules).trials(cases) for rules in both)
    coverage.add(ones, (Size(len(case.nodes), len(case.edges)) for case in cases), problem)
    coverage.seconds = monotonic() - began
    differences = [
        Difference(number, case, ["\n".join(trial.answers(problem)) for trial in pair])
        for number, (case, *pair) in enumerate(zip(cases, ones, others, strict=True), 1)
        if pair[0].answers(problem) != pair[1].answers(problem)
    ]
    options = both[0].own_options(session.options), both[1].own_options(against)
    found = Comparison(options, None, [], coverage, 0)
    if not differences:
        return found
    number, case, answers = differences[0]
    one, other = ones[number - 1], others[number - 1]
    place = _first_apart(one, other)
    start = one.starts[place].value
    started = altered(case, bob=as_start(start.bob), alice=as_start(start.alice)) if problem.asks else case
    return replace(
        found,
        case=case,
        explanations=explanations(session, both, started),
        input=case.origin.text or lp.write([case]),
        answers=answers,
        verdicts=[trial.starts[place].value.verdict for trial in (one, other)],
        differences=differences,
    )


def _first_apart(one: Trial, other: Trial) -> int:
    pairs = enumerate(zip(one.starts, other.starts, strict=True))
    return next((place for place, (a, b) in pairs if (a.value, a.plies) != (b.value, b.plies)), 0)
