"""The rules on a board whose edges are a choice, as encodings/search.lp sets it up. Run this in a worker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import clingo

from chase.asp.grounder import Grounder
from chase.asp.namespace import in_namespace
from chase.asp.source import Source
from chase.asp.stratification import Stratification
from chase.errors import RulesError
from chase.instance import Edge
from chase.rules.conditions import Condition
from chase.rules.ruleset import Rules
from chase.solving import plan, protocol
from chase.terms import PLAYERS, Vertex, to_asp

_PATIENCE = 0.2  # seconds between signs of life from a search
FAULTY = clingo.Function("__faulty")


@dataclass(frozen=True)
class Frame:
    """All that is settled about the graphs: everything but their edges."""

    vertices: range
    undirected: bool
    starts: tuple[Vertex | None, Vertex | None] | Literal["any"] = (None, None)
    edges: tuple[int, int] | None = None  # the fewest and the most

    def facts(self) -> list[str]:
        facts = [f"__vertex({self.vertices[0]}..{self.vertices[-1]})"]
        if self.undirected:
            facts.append("__undirected")
        if self.edges:
            facts.append("__edges({},{})".format(*self.edges))
        if self.starts == "any":
            return [*facts, "__any_start"]
        starts = zip(PLAYERS, self.starts, strict=True)
        return facts + [f"__start({player},{to_asp(start)})" for player, start in starts if start is not None]


class Choice(NamedTuple):
    """One answer set's graph."""

    edges: list[Edge]  # an undirected one stands once
    starts: tuple[Vertex | None, Vertex | None]


class OpenBoard:
    """Add conditions and a second set of rules before the first, whose constants reach all that follows."""

    def __init__(
        self, frame: Frame, engine: Rules, options: Sequence[str] = (), observer: Stratification | None = None
    ) -> None:
        """``engine`` only lends its copy of chase's own encodings."""
        self.frame, self._engine = frame, engine
        self.grounder = Grounder(RulesError, engine.usage.known, options)
        if observer:
            self.grounder.control.register_observer(observer, replace=True)
        self.grounder.ground([_stated(frame.facts()), engine.part("search", "graph")])
        self.slots = {
            (atom.symbol.arguments[0].number, atom.symbol.arguments[1].number): atom.literal
            for atom in self.grounder.control.symbolic_atoms.by_signature("__chosen", 2)
        }

    def break_symmetry(self, fixed: frozenset[int]) -> None:
        self.grounder.ground(
            [_stated([f"__fixed({v})" for v in sorted(fixed)]), self._engine.encoding("symmetry")]
        )

    def add_condition(self, condition: Condition, number: int) -> None:
        sources = [self._engine.part("search", "board"), *condition.program]
        self._ground(sources, f"_where{number}_", condition.constants)

    def add_rules(self, rules: Rules, number: int) -> None:
        topics = plan.all_topics(rules, protocol.RESULT)
        beside = [
            _stated(protocol.wanting(topics)),
            rules.part("search", "board"),
            *plan.beside_the_rules(rules, {}),
        ]
        self._ground_for(rules, number, beside, rules.sources)

    def add_values(self, rules: Rules, number: int) -> None:
        """By the definition, in which clasp can reason backwards."""
        by_legs = not rules.own_semantics and self.grounder.holds(protocol.by_legs(_prefix(number)))
        route = plan.DEFINITION_BY_LEGS if by_legs else plan.DEFINITION
        files = plan.along(route, rules, protocol.RESULT, rules.may_be_composed).rest
        beside = [source for source in files if source not in rules.own_semantics]
        beside += [_stated([f"_rule_set({number})"]), rules.part("search", "outcome")]
        if not rules.own_semantics:
            beside.append(rules.part("search", "guess"))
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
        except RulesError as error:
            raise RulesError(str(error).replace(prefix, "")) from None

    def want(self, facts: Sequence[str]) -> None:
        """Before any rules are added."""
        self.grounder.ground([_stated(facts)])

    def add_goal(self) -> None:
        self.grounder.ground([self._engine.part("search", "goal")])

    def choices(self) -> Iterator[Choice | None]:
        """Every graph that is left. None is only a sign of life."""
        atoms = self.grounder.control.symbolic_atoms
        starts = [(atom.symbol.arguments, atom.literal) for atom in atoms.by_signature("__start", 2)]
        # A condition may have choices of its own, but each graph is wanted only once.
        with self.grounder.control.backend() as backend:
            backend.add_project([*self.slots.values(), *(literal for _, literal in starts)])
        with self.grounder.control.solve(yield_=True, async_=True) as handle:
            while True:
                handle.resume()
                while not handle.wait(_PATIENCE):
                    yield None
                if (model := handle.model()) is None:
                    break
                edges: list[Edge] = [slot for slot, literal in self.slots.items() if model.is_true(literal)]
                if self.frame.starts == "any":
                    chosen = {
                        str(player): vertex.number
                        for (player, vertex), literal in starts
                        if model.is_true(literal)
                    }
                    yield Choice(sorted(edges), (chosen["bob"], chosen["alice"]))
                else:
                    yield Choice(sorted(edges), self.frame.starts)
            if not handle.get().exhausted:
                raise RulesError("clingo ended its search early")


def obstacle(rules: Rules, frame: Frame, most_rules: int) -> str | None:
    """Why an open board might not give each graph the one answer set of the ordinary route, or would not pay.

    Raises TooManyRulesError.
    """
    if rules.files.semantics == "factored":
        return "--semantics factored needs its edges as facts"
    if rules.reads_starts and frame.starts == (None, None):
        return "the rules read start/2, which makes each pair of starts a game of its own"
    if rules.memories_follow_edges:
        return "the edges decide which memories there are, and an open board would need every set of them"
    stratification = Stratification(most_rules)
    board = OpenBoard(frame, rules, observer=stratification)
    stratification.begin()
    try:
        board.add_rules(rules, 1)
        if rules.own_semantics:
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
