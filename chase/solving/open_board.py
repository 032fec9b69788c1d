"""The rules on a board whose edges are a choice, as encodings/search.lp sets it up. Run this in a worker."""

from collections.abc import Sequence
from dataclasses import dataclass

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
from chase.terms import PLAYERS, Vertex, to_asp

FAULTY = clingo.Function("__faulty")


@dataclass(frozen=True)
class Frame:
    """All that is settled about the graphs: everything but their edges."""

    vertices: range
    undirected: bool
    starts: tuple[Vertex | None, Vertex | None] = (None, None)
    free_starts: tuple[tuple[Vertex, ...], ...] = ((), ())  # in their place, those that the search tries
    edges: tuple[int, int] | None = None  # the fewest and the most
    has_loops: bool = False

    @property
    def has_starts(self) -> bool:
        return self.starts != (None, None) or any(self.free_starts)

    def facts(self) -> list[str]:
        facts = [f"__vertex({self.vertices[0]}..{self.vertices[-1]})"]
        facts += ["__undirected"] * self.undirected + ["__loops"] * self.has_loops
        if self.edges:
            facts.append("__edges({},{})".format(*self.edges))
        for player, start, free in zip(PLAYERS, self.starts, self.free_starts, strict=True):
            facts += [f"__start({player},{to_asp(start)})"] if start is not None else []
            facts += [f"__may_start({player},{to_asp(each)})" for each in free]
        return facts


class OpenBoard:
    """Add conditions and a second set of rules before the first, whose constants reach all that follows."""

    def __init__(
        self, frame: Frame, engine: Rules, options: Sequence[str] = (), observer: Stratification | None = None
    ) -> None:
        """``engine`` only lends its copy of chase's own encodings."""
        self.frame, self._engine = frame, engine.encodings
        self.grounder = Grounder(RulesError, engine.usage.known, options)
        if observer:
            self.grounder.control.register_observer(observer, replace=True)
        self.grounder.ground([_stated(frame.facts()), engine.encodings.part(SEARCH, "graph")])
        chosen = self.grounder.control.symbolic_atoms.by_signature("__chosen", 2)
        self.slots = dict(
            sorted((tuple(end.number for end in a.symbol.arguments), a.literal) for a in chosen)
        )

    def break_symmetry(self, fixed: frozenset[int]) -> None:
        self.grounder.ground([_stated([f"__fixed({v})" for v in sorted(fixed)]), *self._engine[SYMMETRY]])

    def add_condition(self, condition: Condition, number: int) -> None:
        sources = [self._engine.part(SEARCH, "board"), *condition.program]
        self._ground(sources, f"_where{number}_", condition.constants)

    def add_rules(self, rules: Rules, number: int) -> None:
        topics = plan.all_topics(rules, protocol.RESULT)
        self._ground_for(rules, number, [_stated(protocol.wanting(topics)), *rules.encodings[NODES]], ())
        beside = [rules.encodings.part(SEARCH, "board"), *plan.beside_the_rules(rules, {})]
        self._ground_for(rules, number, beside, rules.sources)

    def add_values(self, rules: Rules, number: int, wanted: Verdict | None = None) -> None:
        """Given the ``wanted`` verdict, it may give that one alone."""
        is_usual, prefix = not rules.has_own_definition, _prefix(number)
        entries = [] if rules.usage.kind == "positions" else [POSITIONS]
        if is_usual and self.grounder.holds(protocol.by_legs(prefix)):
            entries = [LEG_MOVES]
        is_endless_play = wanted and self.grounder.holds(protocol.endless_gives(wanted, prefix))
        entries.append(SAFE_SET if is_usual and is_endless_play else WHOLE_GAME)
        beside = [
            s for entry in entries for s in plan.sources_of(entry, rules) if s not in rules.own_semantics
        ]
        beside += [_stated([f"_rule_set({number})"]), rules.encodings.part(SEARCH, "outcome")]
        self._ground_for(rules, number, beside, rules.own_semantics)

    def _ground_for(self, rules: Rules, number: int, shipped: list[Source], own: Sequence[Source]) -> None:
        prefix = _prefix(number)
        constants = frozenset({*rules.usage.constants, *rules.settings})
        # A constraint of the user's would hide the graphs that it rules out.
        sources = [in_namespace(source, prefix, constants, FAULTY.name) for source in own]
        self._ground(shipped, prefix, constants, sources)

    def _ground(
        self, sources: list[Source], prefix: str, constants: frozenset[str], ready: Sequence[Source] = ()
    ) -> None:
        try:
            self.grounder.ground([*ready, *(in_namespace(source, prefix, constants) for source in sources)])
        except RulesError as error:  # clingo quotes the names that it was given.
            raise RulesError(str(error).replace(prefix, "")) from None

    def want(self, facts: Sequence[str]) -> None:
        """Before any rules are added."""
        self.grounder.ground([_stated(facts)])

    def add_goal(self) -> None:
        self.grounder.ground([self._engine.part(SEARCH, "goal")])


def obstacle(rules: Rules, frame: Frame, most_rules: int) -> str | None:
    """Why an open board might not give each graph the one answer set of the ordinary route, or would not pay.

    Raises LimitError past ``most_rules``.
    """
    if rules.usage.kind == "moves":
        return "a game by moves is explored on one graph at a time"
    if rules.files.semantics == "factored":
        return "--semantics factored needs its edges as facts"
    if rules.reads_starts and not frame.has_starts:
        return "the rules read start/2, which makes each pair of starts a game of its own"
    if rules.memories_follow_edges:
        return "the edges decide which memories there are, and an open board would need every set of them"
    stratification = Stratification(most_rules)
    board = OpenBoard(frame, rules, observer=stratification)
    stratification.begin()
    try:
        board.add_rules(rules, 1)
        if rules.has_own_definition:
            board.add_values(rules, 1)
    except RulesError as error:
        return f"clingo objects to the rules on some graph ({str(error).splitlines()[0]})"
    if not stratification.holds():
        return "the rules have a choice or a loop through `not`, and some graph may lack its one answer set"
    return None


def _prefix(number: int) -> str:
    return f"_rules{number}_" if number > 1 else ""


def _stated(facts: Sequence[str]) -> Source:
    return Source("the search", "".join(f"{fact}. " for fact in facts))
