"""What a search looks for, and how clingo goes about it at one size. The functions run in a worker."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic
from typing import Literal, NamedTuple

from chase.asp.stratification import TooManyRulesError
from chase.errors import LimitError, attempt
from chase.result import Result, Verdict
from chase.rules.conditions import Condition
from chase.rules.ruleset import Rules
from chase.rules.symmetry import Symmetry, symmetry
from chase.solving.open_board import Choice, Frame, OpenBoard, obstacle
from chase.terms import BOARD

_MOST_RULES = 400_000  # ground ones, before any move between positions
_TOO_SMALL_TO_BE_COSTLY = 3  # vertices
_MOST_AT_ONCE, _LONGEST_WAIT = 512, 0.1
_CLASP = ["--models=0", "--project=project"]
RUNAWAY_HINT = (
    "while the edges are open, the grounder must assume that all of them are there and that none is, "
    "so a count that stops only on a real graph never does; bound it by the number of vertices, "
    "as distances.lp does"
)


@dataclass(frozen=True)
class Target:
    sides: tuple[Rules, ...]
    conditions: tuple[Condition, ...]
    # The first side's verdict, with the other one for any second side; or what the two differ in.
    goal: Verdict | Literal["verdict", "winner"]

    def is_met(self, results: list[Result]) -> bool:
        if self.goal in ("verdict", "winner"):
            return len({getattr(result, self.goal) for result in results}) > 1
        return [result.verdict for result in results] == self._verdicts

    def facts(self) -> list[str]:
        if self.goal in ("verdict", "winner"):
            return [f'__differ("{self.goal}")']
        return [f'__wanted({number},"{verdict}")' for number, verdict in enumerate(self._verdicts, 1)]

    @property
    def _verdicts(self) -> list[str]:
        return [self.goal, "No" if self.goal == "Yes" else "Yes"][: len(self.sides)]


class Method(NamedTuple):
    is_open: bool  # or else clingo only lists the graphs that meet the conditions
    fixed: frozenset[int] | None  # the vertices that are not alike; None if none may be renamed
    threads: int


def symmetry_of(target: Target) -> Symmetry:
    found = [symmetry(c.sources, c.settings, BOARD) for c in target.conditions]
    for rules in target.sides:
        hooks = BOARD | rules.usage.hooks | rules.usage.given
        found.append(symmetry([*rules.sources, *rules.own_semantics], rules.settings, hooks))
    doubt = next((each.doubt for each in found if each.doubt), None)
    return Symmetry(frozenset().union(*(each.named for each in found)), doubt)


def obstacle_to_opening(target: Target, frame: Frame) -> str | None:
    for rules in target.sides:
        try:
            if reason := obstacle(rules, frame, _MOST_RULES):
                return reason
        except TooManyRulesError:
            small = Frame(frame.vertices[:_TOO_SMALL_TO_BE_COSTLY], frame.undirected, "any")
            if (
                len(frame.vertices) <= _TOO_SMALL_TO_BE_COSTLY
                or attempt(obstacle, rules, small, _MOST_RULES).error
            ):
                raise LimitError(f"the rules grow without end on an open board: {RUNAWAY_HINT}") from None
            return f"on an open board the rules pass {_MOST_RULES:,} ground ones"
    return None


def candidates(target: Target, frame: Frame, method: Method) -> Iterator[list[Choice]]:
    """A few at a time. An empty list is a sign of life."""
    threads = [f"--parallel-mode={method.threads}"] if method.is_open and method.threads > 1 else []
    board = OpenBoard(frame, target.sides[0], [*_CLASP, *threads])
    if method.fixed is not None:
        board.break_symmetry(method.fixed)
    for number, condition in enumerate(target.conditions, 1):
        board.add_condition(condition, number)
    if method.is_open:
        board.want(target.facts())
        for number, rules in reversed(list(enumerate(target.sides, 1))):
            board.add_rules(rules, number)
            board.add_values(rules, number)
        board.add_goal()
    yield []
    held, sent = list[Choice](), -float("inf")
    for choice in board.choices():
        if choice:
            held.append(choice)
        if not choice or len(held) >= _MOST_AT_ONCE or monotonic() > sent + _LONGEST_WAIT:
            yield held
            held, sent = [], monotonic()
    yield held
