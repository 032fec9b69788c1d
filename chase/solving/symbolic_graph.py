"""Grounds rules on a symbolic graph: one whose edges are a choice, as encodings/search.lp sets it up.

One grounding then serves every graph on the same vertices. `find` lets clingo choose the edges, and
assumptions.py gives each graph's edges as assumptions. Call the functions here only in a worker.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Literal, NamedTuple

import clingo

from chase.asp.grounder import Grounder
from chase.asp.namespace import in_namespace
from chase.asp.source import Source
from chase.asp.stratification import Stratification
from chase.errors import RulesError
from chase.result import Verdict
from chase.rules.conditions import Condition
from chase.rules.encodings import LEG_MOVES, NODES, POSITIONS, SAFE_SET, SEARCH, SYMMETRY, WHOLE_GAME
from chase.rules.ruleset import Rules
from chase.solving import plan, protocol
from chase.terms import PLAYERS, Vertex, from_asp, to_asp

# This atom holds on a graph where the rules derive an error or violate a constraint.
FAULTY = clingo.Function("__faulty")

# The verdict of the first rule set, with the opposite one for any second; or what the two must differ in.
Goal = Verdict | Literal["verdict", "winner"]


@dataclass(frozen=True)
class SearchSpace:
    """The graphs that a symbolic graph stands for: everything about them except their edges."""

    vertices: range
    undirected: bool
    starts: tuple[Vertex | None, Vertex | None] = (None, None)  # Bob's and Alice's, where they are fixed
    free_starts: tuple[tuple[Vertex, ...], ...] = ((), ())  # for each player, the starts that a search tries
    edges: tuple[int, int] | None = None  # the least and the greatest number of edges
    has_loops: bool = False

    @property
    def has_starts(self) -> bool:
        """Whether the graphs come with starts. If not, the players pick them."""
        return self.starts != (None, None) or any(self.free_starts)

    def facts(self) -> list[str]:
        """Return the facts that describe these graphs to search.lp."""
        facts = [f"__vertex({self.vertices[0]}..{self.vertices[-1]})"]
        if self.undirected:
            facts.append("__undirected")
        if self.has_loops:
            facts.append("__allows_loops")
        if self.edges:
            facts.append(f"__edge_bounds({self.edges[0]},{self.edges[1]})")
        for player, start, choices in zip(PLAYERS, self.starts, self.free_starts, strict=True):
            if start is not None:
                facts.append(f"__start({player},{to_asp(start)})")
            facts += [f"__may_start({player},{to_asp(choice)})" for choice in choices]
        return facts


class SymbolicGraph(NamedTuple):
    """The rules, grounded on a graph whose edges clingo chooses, and ready to be solved."""

    control: clingo.Control
    edge_literals: dict[tuple[int, int], int]  # the solver's literal for each possible edge, in sorted order
    start_literals: dict[tuple[str, Vertex], int]  # the same for each player and possible start


def required_verdicts(goal: Goal, rule_set_count: int) -> list[Verdict]:
    """Return the Yes or No that each rule set must give in a search, or [] if they need only differ."""
    verdicts: list[Verdict] = []
    if goal == "Yes":
        verdicts = ["Yes", "No"]
    elif goal == "No":
        verdicts = ["No", "Yes"]
    return verdicts[:rule_set_count]


def ground_search(
    space: SearchSpace,
    rule_sets: Sequence[Rules],
    *,
    conditions: Sequence[Condition],
    goal: Goal | None,
    fixed: frozenset[int] | None,
    options: Sequence[str],
) -> SymbolicGraph:
    """Ground a program whose answer sets are the graphs that meet the conditions and the ``goal``.

    The goal is the verdict to look for, or what two rule sets must differ in.

    Without a goal the game is not grounded at all. Symmetry breaking leaves the ``fixed`` vertices in place,
    and None turns it off. ``options`` are clingo's.
    """
    builder = _SymbolicGraphBuilder(space, rule_sets[0], options)
    if fixed is not None:
        builder.break_symmetry(fixed)
    for number, condition in enumerate(conditions, 1):
        builder.add_condition(condition, number)
    if goal is None:
        return builder.finish()

    verdicts = required_verdicts(goal, len(rule_sets))
    if verdicts:
        builder.add_goal_facts(
            [f'__required_verdict({n},"{verdict}")' for n, verdict in enumerate(verdicts, 1)]
        )
    else:
        builder.add_goal_facts([f'__must_differ_in("{goal}")'])
    # The first rule set comes last. Its constants have no prefix, so they would rewrite whatever followed.
    for index in reversed(range(len(rule_sets))):
        builder.add_rules(rule_sets[index], index + 1)
        builder.add_semantics(rule_sets[index], index + 1, verdicts[index] if verdicts else None)
    builder.add_goal()
    return builder.finish()


def ground_game(
    space: SearchSpace, rules: Rules, *, max_moves: int, options: Sequence[str]
) -> SymbolicGraph | None:
    """Ground a program with one answer set for each possible graph, which shows that graph's result.

    Return None if the game could have more than ``max_moves`` moves. ``options`` are clingo's.
    """
    builder = _SymbolicGraphBuilder(space, rules, options)
    builder.add_rules(rules, 1)
    bob_states, alice_states = protocol.count_possible_states(builder.grounder)
    if bob_states * alice_states * (bob_states + alice_states) > max_moves:
        return None
    builder.add_semantics(rules, 1)
    return builder.finish()


def reason_against_symbolic_graph(rules: Rules, space: SearchSpace, max_ground_rules: int) -> str | None:
    """Return why the rules must be grounded for each graph separately, or None if one grounding serves all.

    A symbolic graph is right only if the rules have exactly one answer set on every graph.
    Raises LimitError, with the code "too many rules", past ``max_ground_rules``.
    """
    if rules.is_by_moves:
        return "a game by moves is explored on one graph at a time"
    if rules.files.semantics == "factored":
        return "--semantics factored needs its edges as facts"
    if rules.reads_starts and not space.has_starts:
        return "the rules read start/2, which makes each pair of starts a game of its own"
    if rules.memories_follow_edges:
        return "the edges decide which memories there are, and a symbolic graph would need every set of them"
    stratification = Stratification(max_ground_rules)
    builder = _SymbolicGraphBuilder(space, rules, observer=stratification)
    stratification.begin()
    try:
        builder.add_rules(rules, 1)
        if rules.has_custom_definition:
            builder.add_semantics(rules, 1)
    except RulesError as error:
        return f"clingo objects to the rules on some graph ({str(error).splitlines()[0]})"
    if not stratification.is_stratified():
        return "the rules have a choice or a loop through `not`, and some graph may lack its one answer set"
    return None


class _Stage(IntEnum):
    """The stages of grounding a symbolic graph, in order. Any but the first may be left out."""

    EDGES = auto()
    SYMMETRY = auto()
    CONDITIONS = auto()
    GOAL_FACTS = auto()
    RULE_SETS = auto()  # for each rule set, its rules and then its semantics
    GOAL = auto()
    FINISHED = auto()


class _SymbolicGraphBuilder:
    """Grounds a symbolic graph one stage at a time.

    A stage sees only the atoms of earlier ones, and clingo would silently ground too little if they came
    in another order. So each method asserts that it is called in the order of _Stage.
    """

    def __init__(
        self,
        space: SearchSpace,
        rules: Rules,
        options: Sequence[str] = (),
        observer: Stratification | None = None,
    ) -> None:
        """Ground the choice of edges, with the copy of search.lp that goes with ``rules``."""
        self._stage = _Stage.EDGES
        self._last_rule_set: int | None = None  # the number of the one whose rules were grounded last
        self._encodings = rules.encodings
        self.grounder = Grounder(RulesError, rules.symbols.known_predicates, options)
        if observer:
            self.grounder.control.register_observer(observer, replace=True)
        self.grounder.ground([_as_source(space.facts()), self._encodings.part(SEARCH, "graph")])
        self._edge_literals = {}
        for atom in self.grounder.control.symbolic_atoms.by_signature("__chosen", 2):
            source, target = atom.symbol.arguments
            self._edge_literals[source.number, target.number] = atom.literal

    def break_symmetry(self, fixed: frozenset[int]) -> None:
        """Add constraints that rule out most isomorphic copies of each graph, keeping the fixed vertices."""
        self._enter(_Stage.SYMMETRY)
        facts = _as_source([f"__fixed({vertex})" for vertex in sorted(fixed)])
        self.grounder.ground([facts, *self._encodings[SYMMETRY]])

    def add_condition(self, condition: Condition, number: int) -> None:
        """Ground a condition that the graph must meet, with its predicates renamed to avoid clashes."""
        self._enter(_Stage.CONDITIONS)
        prefix = f"_where{number}_"
        sources = [self._encodings.part(SEARCH, "board"), *condition.program]
        self._ground([in_namespace(source, prefix, condition.constants) for source in sources], prefix)

    def add_goal_facts(self, facts: Sequence[str]) -> None:
        """Ground the facts that say which verdicts the search is looking for."""
        self._enter(_Stage.GOAL_FACTS)
        self.grounder.ground([_as_source(facts)])

    def add_rules(self, rules: Rules, number: int) -> None:
        """Ground a game's rules and variants. ``number`` is 1, or 2 for the second of two games compared."""
        self._enter(_Stage.RULE_SETS)
        self._last_rule_set = number
        outputs = plan.required_outputs(rules, protocol.RESULT_OUTPUTS)
        self._ground_rule_set(
            rules, number, [_as_source(protocol.request_facts(outputs)), *rules.encodings[NODES]]
        )
        shipped = [rules.encodings.part(SEARCH, "board"), *plan.supporting_sources(rules, {})]
        self._ground_rule_set(rules, number, shipped, rules.sources)

    def add_semantics(self, rules: Rules, number: int, required: Verdict | None = None) -> None:
        """Ground the .lp files that work out a game's Yes or No verdict from its moves.

        If the ``required`` verdict is the one that endless play gives, a cheaper encoding is used. Some
        answer set then has that verdict exactly if the graph does, but the opposite one means nothing.
        """
        self._enter(_Stage.RULE_SETS)
        assert number == self._last_rule_set, "a semantics must come right after its rules"
        prefix = _rule_set_prefix(number)
        may_optimise = not rules.has_custom_definition
        entries = []
        if may_optimise and self.grounder.is_fact(protocol.by_legs_atom(prefix)):
            entries.append(LEG_MOVES)
        elif not rules.is_by_positions:
            entries.append(POSITIONS)
        seeks_endless_play = required and self.grounder.is_fact(
            protocol.endless_verdict_atom(required, prefix)
        )
        if may_optimise and seeks_endless_play:
            entries.append(SAFE_SET)
        else:
            entries.append(WHOLE_GAME)

        sources = [source for entry in entries for source in plan.sources_of(entry, rules)]
        shipped = [source for source in sources if source not in rules.custom_semantics]
        shipped += [_as_source([f"_rule_set({number})"]), rules.encodings.part(SEARCH, "outcome")]
        self._ground_rule_set(rules, number, shipped, rules.custom_semantics)

    def add_goal(self) -> None:
        """Rule out the graphs that miss the goal."""
        self._enter(_Stage.GOAL)
        self.grounder.ground([self._encodings.part(SEARCH, "goal")])

    def finish(self) -> SymbolicGraph:
        """Return the ground program, with clingo's literal for each possible edge and starting position."""
        self._enter(_Stage.FINISHED)
        start_literals = {}
        for atom in self.grounder.control.symbolic_atoms.by_signature("__start", 2):
            player, start = atom.symbol.arguments
            start_literals[str(player), from_asp(str(start))] = atom.literal
        return SymbolicGraph(self.grounder.control, dict(sorted(self._edge_literals.items())), start_literals)

    def _enter(self, stage: _Stage) -> None:
        """Move on to a stage of grounding, and assert that no later one has been grounded."""
        assert stage >= self._stage, f"{stage.name} must be grounded before {self._stage.name}"
        self._stage = stage

    def _ground_rule_set(
        self, rules: Rules, number: int, shipped: Sequence[Source], user_files: Sequence[Source] = ()
    ) -> None:
        """Ground a user's rules with chase's own files, with a prefix so that two games' names differ."""
        prefix = _rule_set_prefix(number)
        constants = frozenset({*rules.symbols.constants, *rules.settings})
        # A user's constraint would hide the graphs that it rules out, so it derives FAULTY instead.
        sources = [in_namespace(source, prefix, constants, FAULTY.name) for source in user_files]
        sources += [in_namespace(source, prefix, constants) for source in shipped]
        self._ground(sources, prefix)

    def _ground(self, sources: Sequence[Source], prefix: str) -> None:
        """Ground sources whose names carry a prefix, and remove that prefix from any error message."""
        try:
            self.grounder.ground(sources)
        except RulesError as error:
            raise RulesError(str(error).replace(prefix, "")) from None


def _rule_set_prefix(number: int) -> str:
    """Return the prefix of a rule set's names. The first has none, which saves rewriting chase's files."""
    return f"_rules{number}_" if number > 1 else ""


def _as_source(facts: Sequence[str]) -> Source:
    """Join facts into a piece of ASP text that can be grounded."""
    return Source("the search", "".join(f"{fact}. " for fact in facts))
