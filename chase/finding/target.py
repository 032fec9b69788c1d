"""What a search looks for, and how clingo goes about it at one size. The functions run in a worker."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from chase.errors import LimitError, attempt
from chase.result import Result, Verdict
from chase.rules.conditions import Condition
from chase.rules.ruleset import Rules
from chase.rules.symmetry import Symmetry, symmetry
from chase.rules.vocabulary import TEAMS, hooks_of
from chase.solving.open_board import Frame, obstacle

_MOST_RULES = 400_000  # ground ones, before any move between positions
_TOO_SMALL_TO_BE_COSTLY = 3  # vertices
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
        if not self.verdicts:
            return len({getattr(result, self.goal) for result in results}) > 1
        return [result.verdict for result in results] == self.verdicts

    def facts(self) -> list[str]:
        if not self.verdicts:
            return [f'__differ("{self.goal}")']
        return [f'__wanted({number},"{verdict}")' for number, verdict in enumerate(self.verdicts, 1)]

    @property
    def verdicts(self) -> list[Verdict]:
        """That of each side, unless they only have to differ."""
        wanted: dict[str, list[Verdict]] = {"Yes": ["Yes", "No"], "No": ["No", "Yes"]}
        return wanted.get(self.goal, [])[: len(self.sides)]


class Method(NamedTuple):
    is_open: bool  # or else clingo only lists the graphs that meet the conditions
    fixed: frozenset[int] | None  # the vertices that are not alike; None if none may be renamed


def symmetry_of(target: Target) -> Symmetry:
    found = [symmetry(c.sources, c.settings, hooks_of(None)) for c in target.conditions]
    for rules in target.sides:
        sources, has_teams = [*rules.sources, *rules.own_semantics], TEAMS in rules.usage.hook_files
        found.append(symmetry(sources, rules.settings, rules.usage.hooks, has_teams))
        found += [Symmetry(frozenset(), f"{edit.name} is edited") for edit in rules.encodings.edits]
    doubtful = next((each for each in found if each.doubt), found[0])
    return doubtful._replace(named=frozenset().union(*(each.named for each in found)))


def obstacle_to_opening(target: Target, frame: Frame) -> str | None:
    for rules in target.sides:
        found = attempt(obstacle, rules, frame, _MOST_RULES)
        if found.code == "too many rules":
            few = frame.vertices[:_TOO_SMALL_TO_BE_COSTLY]
            small = Frame(few, frame.undirected, free_starts=(tuple(few), tuple(few)))
            if few == frame.vertices or attempt(obstacle, rules, small, _MOST_RULES).error:
                raise LimitError(f"the rules grow without end on an open board: {RUNAWAY_HINT}", "runaway")
            return f"on an open board the rules pass {_MOST_RULES:,} ground ones"
        if reason := found.get():
            return reason
    return None
