"""The one place that asks which kind a problem is."""

from typing import Any

from chase.crosscheck.budget import Budget
from chase.crosscheck.generated.kind import GeneratedProblem
from chase.crosscheck.graphs.kind import GraphProblem
from chase.crosscheck.kind import ProblemKind
from chase.rules.ruleset import Rules
from chase.session import Session


def kind_of(session: Session, rules: Rules, budget: Budget) -> ProblemKind[Any]:
    return (GeneratedProblem if session.problem.generate else GraphProblem)(session, rules, budget)
