"""Ground the rules of one move, or a part of them, together with a case and a position."""

from collections.abc import Sequence
from typing import NamedTuple

import clingo

from chase.asp.constants import override_statements
from chase.asp.grounder import Grounder
from chase.asp.source import Source
from chase.errors import RulesError
from chase.instance import Instance
from chase.rules import encodings
from chase.rules.ruleset import Rules
from chase.rules.validation import validate_case
from chase.rules.vocabulary import INIT, NEXT
from chase.solving import pipeline
from chase.solving.by_moves.atom_sets import AtomSet, AtomTable, members
from chase.solving.by_moves.subprograms import Sources, recursive_rule
from chase.terms import PLAYERS, Signature

MAX_COUNTED_RULES = 100_000  # A grounding that passes this is stopped, to see whether it can end.
MAX_RECURSIVE_FACTS = 10_000  # of init/1 or next/1 in such a grounding, if they are derived from themselves


class TooManyRulesError(Exception):
    """Grounding was stopped at the limit of a RuleCounter."""


class RuleCounter(clingo.Observer):
    """Counts ground rules, and stops the grounder by raising TooManyRulesError past a limit."""

    def __init__(self, limit: int) -> None:
        self.count = 0
        self._limit = limit
        self._is_active = True

    def stop(self) -> None:
        """Ignore all later rules. clingo has no way to remove an observer."""
        self._is_active = False

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        if not self._is_active:
            return
        self.count += 1
        if self.count > self._limit:
            raise TooManyRulesError


class FactTable(AtomTable):
    """Numbers the facts of positions. Each is stored as its next/1 atom, which is how moves give it."""

    def __init__(self) -> None:
        super().__init__()
        self._texts: dict[int, str] = {}

    def number_of_fact(self, fact: clingo.Symbol) -> int:
        """Return the number of a fact such as heap(3), and give it the next one if it is new."""
        return self.number(clingo.Function(NEXT.name, [fact]))

    def text(self, number: int) -> str:
        """Return the fact with this number as ASP text."""
        if number not in self._texts:
            self._texts[number] = str(self.atoms[number]).removeprefix(f"{NEXT.name}(").removesuffix(")")
        return self._texts[number]

    def position_text(self, facts: AtomSet, turn: int) -> str:
        """Return the now/1 and turn/1 facts that state a position."""
        return "".join(f"now({self.text(number)})." for number in members(facts)) + f"turn({PLAYERS[turn]})."


class Output(NamedTuple):
    """Some predicates whose true atoms are read from each answer set, as one AtomSet."""

    predicates: Sequence[Signature]
    table: AtomTable
    is_projected: bool = True  # Answer sets that differ in no projected output count as one.

    def literals(self, control: clingo.Control) -> dict[int, int]:
        """Return the solver literal of each atom that can be true, by the atom's number."""
        atoms = (atom for each in self.predicates for atom in control.symbolic_atoms.by_signature(*each))
        literals = {self.table.number(atom.symbol): atom.literal for atom in atoms}
        # The literal 0 stands for an atom that the grounder met, but that no ground rule derives.
        return {number: literal for number, literal in literals.items() if literal}


class Grounding(NamedTuple):
    """A ground program that is ready to be solved, with its size."""

    grounder: Grounder
    size: int | None  # the number of ground rules, or None if it is above MAX_COUNTED_RULES


class MoveProgram:
    """Some of a game's rules with one case, ready to be grounded any number of times.

    The case and the position are given before the rules, so that no #const can rewrite them.
    """

    def __init__(
        self, rules: Rules, case: Instance, sources: Sequence[Source], entry: str = encodings.ANY_POSITION
    ) -> None:
        self.rules = rules
        self.case = case
        self.sources: Sources = tuple(sources)
        validated, files = validate_case(case, rules), rules.encodings
        constants = override_statements(
            {**dict(validated.constants), **rules.symbols.applicable_settings(rules.settings)}
        )
        defaults = [files.part(encodings.DEFAULTS, name) for name in rules.defaults]
        self.case_stage = pipeline.case_sources(rules, case, validated)
        self.rule_stage = [*sources, constants, *files[entry], *defaults]

    def ground_case(self, position: str, options: Sequence[str]) -> Grounder:
        """Return a new Grounder in which the case and one game position are grounded, but not yet the rules.

        The position is ASP text. clingo's backend cannot be used for it: the grounder takes atoms that were
        added there for facts when it skips repeated instances of a rule, and so loses rules.
        """
        grounder = Grounder(RulesError, self.rules.symbols.known_predicates, options)
        grounder.ground([*self.case_stage, Source("the position", position)])
        return grounder

    def ground_rules(self, grounder: Grounder, counter: RuleCounter | None) -> None:
        """Add the game's rules to a Grounder from ground_case, counting the ground rules in ``counter``."""
        if counter is None:
            grounder.ground(self.rule_stage)
            return
        grounder.control.register_observer(counter)
        grounder.ground(self.rule_stage)
        # The limit is for this grounding alone, but the counter would also see what each solve adds.
        counter.stop()

    def ground_with_facts(self, facts: str, options: Sequence[str] = ()) -> Grounding:
        """Ground the program together with these facts, which are ASP text.

        Raises RulesError if the rules derive init/1 or next/1 atoms without end.
        """
        grounder, counter = self.ground_case(facts, options), RuleCounter(MAX_COUNTED_RULES)
        try:
            self.ground_rules(grounder, counter)
        except TooManyRulesError:
            self._validate_fact_count(grounder)
        else:
            return Grounding(grounder, counter.count)
        # The program is large for another reason, and a grounder that was stopped cannot go on.
        grounder = self.ground_case(facts, options)
        self.ground_rules(grounder, None)
        return Grounding(grounder, None)

    def validate_rules(self) -> None:
        """Raise RulesError for a rule that is wrong in every position, as with an unsafe variable."""
        self.ground_with_facts("")

    def _validate_fact_count(self, stopped: Grounder) -> None:
        """Raise RulesError if a recursive rule has derived too many init/1 or next/1 atoms.

        ``stopped`` is a grounder that was interrupted for making too many ground rules.
        """
        for predicate in (INIT, NEXT):
            rule = recursive_rule(self.sources, predicate)
            if rule is None:
                continue
            atoms = [atom.symbol for atom in stopped.control.symbolic_atoms.by_signature(*predicate)]
            if len(atoms) > MAX_RECURSIVE_FACTS:
                raise RulesError(
                    f"{rule.where}: through this rule the facts {kind_of(atoms[-1].arguments[0])} grow past "
                    f"the limit of {MAX_RECURSIVE_FACTS:,} within one position, as {predicate} is derived "
                    "from itself; give the rule a bound"
                )


def kind_of(fact: clingo.Symbol) -> str:
    """Return what messages call facts like this one, such as heap/1."""
    if fact.type != clingo.SymbolType.Function:
        return "that are numbers" if fact.type == clingo.SymbolType.Number else f"like {fact}"
    return f"{fact.name or '(...)'}/{len(fact.arguments)}"


def ground_with_case(
    grounder: Grounder, rules: Rules, case: Instance, sources: Sequence[Source], entry: str
) -> None:
    """Ground the case, and then the sources together with one of chase's own .lp files."""
    program = MoveProgram(rules, case, sources, entry)
    grounder.ground(program.case_stage)
    grounder.ground(program.rule_stage)
