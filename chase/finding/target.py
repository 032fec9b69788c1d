"""What a search looks for, and the checks that decide which optimisations it may use."""

from collections.abc import Sequence
from dataclasses import dataclass

from chase.errors import LimitError, capture
from chase.result import Result
from chase.rules.conditions import Condition
from chase.rules.ruleset import Rules
from chase.rules.symmetry import Symmetry, analyse_symmetry
from chase.rules.vocabulary import TEAMS, hooks_of
from chase.solving.symbolic_graph import Goal, SearchSpace, reason_against_symbolic_graph, required_verdicts

_MAX_GROUND_RULES = 400_000  # not counting the moves between positions
_TINY_GRAPH_VERTICES = 3  # Rules that pass the limit even on such a graph are taken to grow without end.
RUNAWAY_HINT = (
    "to search all graphs at once, the grounder must assume both that each edge is there and that it is not, "
    "so a count that stops only on a real graph never does; bound it by the number of vertices, "
    "as distances.lp does"
)


@dataclass(frozen=True)
class Target:
    """What a graph must satisfy: the conditions, and the goal under one rule set or two."""

    rule_sets: tuple[Rules, ...]
    conditions: tuple[Condition, ...]  # from --where
    # "Yes" or "No" is the first rule set's verdict, and a second rule set must give the opposite one.
    # "verdict" or "winner" is what two rule sets must differ in.
    goal: Goal

    def is_met(self, results: Sequence[Result]) -> bool:
        """Return whether a graph's results give the verdict, or the disagreement, that the search looks for.

        ``results`` has one result for each rule set.
        """
        verdicts = [result.verdict for result in results]
        if self.goal == "verdict":
            return len(set(verdicts)) > 1
        if self.goal == "winner":
            return len({result.winner for result in results}) > 1
        return verdicts == required_verdicts(self.goal, len(self.rule_sets))


def symmetry_of(target: Target) -> Symmetry:
    """Analyse whether renaming a graph's vertices can change what the rules and conditions say of it.

    It grounds the rules, which may never end, so run it in a worker.
    """
    analyses = [analyse_symmetry(each.sources, each.settings, hooks_of(None)) for each in target.conditions]
    for rules in target.rule_sets:
        sources = [*rules.sources, *rules.custom_semantics]
        has_teams = TEAMS in rules.symbols.hook_files
        analyses.append(analyse_symmetry(sources, rules.settings, rules.symbols.hooks, has_teams))
        analyses += [Symmetry(frozenset(), f"{edit.name} is edited") for edit in rules.encodings.edits]
    named = frozenset(vertex for analysis in analyses for vertex in analysis.named_vertices)
    for analysis in analyses:
        if analysis.asymmetry:
            return analysis._replace(named_vertices=named)
    return Symmetry(named, None)


def reason_to_solve_one_by_one(target: Target, space: SearchSpace) -> str | None:
    """Return why each graph must be solved separately, or None if one clingo program can search them all.

    Run this in a worker.
    """
    for rules in target.rule_sets:
        outcome = capture(reason_against_symbolic_graph, rules, space, _MAX_GROUND_RULES)
        if outcome.code == "too many rules":
            if _grows_without_end(rules, space):
                raise LimitError(f"the rules grow without end in the search: {RUNAWAY_HINT}", "runaway")
            return f"searching all graphs at once would take over {_MAX_GROUND_RULES:,} ground rules"
        reason = outcome.unwrap()
        if reason:
            return reason
    return None


def _grows_without_end(rules: Rules, space: SearchSpace) -> bool:
    """Return whether grounding the rules fails even for a search over graphs of at most three vertices.

    The caller must already have found the grounding too large for ``space`` itself.
    """
    vertices = space.vertices[:_TINY_GRAPH_VERTICES]
    if vertices == space.vertices:
        return True
    tiny = SearchSpace(vertices, space.undirected, free_starts=(tuple(vertices), tuple(vertices)))
    return capture(reason_against_symbolic_graph, rules, tiny, _MAX_GROUND_RULES).error is not None
