"""What the rules of a game by moves settle before play begins: the board, the first position and player."""

from collections import defaultdict
from collections.abc import Iterable

import clingo

from chase.asp import blame
from chase.asp.grounder import Grounder
from chase.errors import InputError, RulesError
from chase.instance import Instance
from chase.rules.encodings import MOVE_CHECKS
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import ENDLESS, FIRST, INIT, MESSAGES
from chase.solving import diagnostics
from chase.solving.arena import ALICE, BOB
from chase.solving.by_moves.program import MoveProgram
from chase.solving.by_moves.subprograms import Sources, case_rules
from chase.terms import NODE, Signature, Vertex, from_asp, split_atom

# error/2 comes from move_checks.lp, and the others from the game's own rules.
MESSAGE_PREDICATES = (*sorted(MESSAGES), Signature("error", 2))

_ALICE = clingo.Function("alice")


class CaseModel:
    """The one answer set of rules that depend on the case alone.

    An atom can hold in it without being a fact to the grounder, so the rules have to be solved.
    """

    def __init__(self, rules: Rules, case: Instance, sources: Sources) -> None:
        """Ground and solve the rules. Raises RulesError unless they have exactly one answer set."""
        read_starts = "".join(f"_reads_start({player})." for player in rules.starts_read)
        program = MoveProgram(rules, case, [*sources, *rules.encodings[MOVE_CHECKS]])
        self.grounder = program.ground_with_facts(read_starts).grounder
        models: list[set[clingo.Symbol]] = []
        self.grounder.control.solve(on_model=lambda model: models.append(set(model.symbols(atoms=True))))
        if len(models) != 1:
            where = blame.nondeterministic_rule(list(sources), self.grounder, rules.files.is_shipped)
            raise RulesError(
                f"{where}: this rule is part of a loop through not, but init/1, first/1, endless/1 and "
                f"the board are settled before play begins (case at {case.origin.where})"
            )
        self._true_atoms = models[0]

    def atoms(self, *predicates: Signature) -> list[clingo.Symbol]:
        """Return the atoms of these predicates that hold, in clingo's order of symbols."""
        grounded = self.grounder.control.symbolic_atoms
        symbols = (atom.symbol for each in predicates for atom in grounded.by_signature(*each))
        return sorted(symbol for symbol in symbols if symbol in self._true_atoms)

    def named_player(self, predicate: Signature) -> int:
        """Return ALICE if the predicate holds for her, and otherwise BOB, who is the default."""
        return ALICE if clingo.Function(predicate.name, [_ALICE]) in self._true_atoms else BOB


class Opening:
    """How a game begins on one case."""

    def __init__(self, rules: Rules, case: Instance) -> None:
        """Solve the rules that depend on the case alone, and report their errors and warnings."""
        if any(getattr(case, player) is None for player in rules.starts_read):
            raise InputError(f"{case.origin.where}: only one player has a start; give both or neither")
        self.model = CaseModel(rules, case, case_rules(rules.sources))
        self.messages = self.model.atoms(*MESSAGE_PREDICATES)
        if self.messages:
            report_messages(self.messages, rules, case, self.model.grounder)
        self.facts = [atom.arguments[0] for atom in self.model.atoms(INIT)]
        self.first = self.model.named_player(FIRST)
        self.endless = self.model.named_player(ENDLESS)


def start_vertices(rules: Rules, case: Instance) -> list[Vertex]:
    """Return the vertices on which a player may start: those of the case, then those that the rules add."""
    if NODE not in rules.symbols.derives:
        return list(case.nodes)
    model = CaseModel(rules, case.starting_at(None, None), case_rules(rules.sources, frozenset({NODE})))
    derived = [from_asp(str(atom.arguments[0])) for atom in model.atoms(NODE)]
    return list(dict.fromkeys([*case.nodes, *derived]))


def report_messages(
    messages: Iterable[clingo.Symbol], rules: Rules, case: Instance, grounder: Grounder
) -> None:
    """Raise an exception for the most helpful error(...) atom, or else warn of each warning(...) atom.

    The messages name the lines of the rules that derive the atoms.
    Finding a line grounds further rules in ``grounder``, which must be the one that gave the atoms.
    """
    atoms = defaultdict(list)
    for message in messages:
        name, arguments = split_atom(str(message))
        atoms[name].append(arguments)
    diagnostics.report_errors_and_warnings(atoms, rules, case, grounder)
