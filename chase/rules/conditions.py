"""Conditions on a graph, for --where: ASP over node/1 and edge/2, with constraints and choices.

A graph meets a condition if the two together have an answer set. A condition may also derive error/1, which
stops the command. An error that follows from the graph alone counts even if the condition's own constraints
rule that graph out. One that depends on a choice counts only if an answer set holds it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import clingo

from chase.asp import blame
from chase.asp.constants import override_statements, parse_settings
from chase.asp.grounder import Grounder
from chase.asp.loader import Loader
from chase.asp.messages import suggest_predicate
from chase.asp.namespace import in_namespace
from chase.asp.parsing import ParsedProgram, Rule, parse_program
from chase.asp.source import Source
from chase.errors import InputError, Location, RulesError
from chase.formats import lp
from chase.instance import Instance
from chase.options import Options
from chase.rules import catalogue
from chase.rules.catalogue import ENCODINGS
from chase.rules.lint import lint_constants
from chase.rules.references import find_external_references
from chase.rules.symbols import SymbolTable
from chase.rules.vocabulary import ERROR
from chase.terms import BOARD, EDGE, NODE, PLAYERS, START, Signature, from_asp
from chase.text import RuleFile
from chase.workers.pool import Pool

_REQUIRE_ERROR = Source("the search", ":- #false : error(Message).")


@dataclass(frozen=True)
class Condition:
    """One --where file with all that it includes, parsed and checked."""

    sources: tuple[Source, ...]
    constants: frozenset[str]  # those that it defines, and those that -c sets for it
    settings: Mapping[str, str]  # the values that -c gives them
    # A second condition, for finding the graphs on which this one derives error/1. All such graphs meet it,
    # and perhaps some others. It is None if no error depends on the graph or on a choice.
    error_filter: "Condition | None" = None

    @property
    def program(self) -> list[Source]:
        """Return the condition's ASP sources, followed by the #const statements for -c."""
        return [*self.sources, override_statements(self.settings)]


def load_conditions(names: Sequence[RuleFile], options: Options, pool: Pool) -> tuple[Condition, ...]:
    """Read and check the --where files with these names or paths, each of which is a condition on graphs."""
    if isinstance(names, str):
        raise InputError(f"where takes a list, such as [{names!r}]")
    settings = parse_settings(options.constants, reserved=PLAYERS)
    loaded = []
    for name in names:
        loader = Loader(RulesError, "rules", [ENCODINGS / "graphs"], shipped=ENCODINGS)
        sources = tuple(loader.load(catalogue.find_rule_file(name, "graphs")).values())
        loaded.append(pool.call(_parse_condition, sources, settings, where=sources[0].name))
    return tuple(loaded)


def are_met(conditions: Sequence[Condition], graph: Instance) -> bool:
    """Return whether the graph meets every condition. Run this in a worker.

    Raises RulesError if one of them derives error/1 on the graph, unless another rules the graph out.
    """
    unmet = []  # the conditions that rule the graph out, and may still derive an error on it
    for condition in conditions:
        if not _ground_condition(condition, graph).control.solve().satisfiable:
            if condition.error_filter is None:
                return False
            unmet.append(condition)
    for condition in conditions:
        is_ruled_out_by_another = any(other is not condition for other in unmet)
        if condition.error_filter and not is_ruled_out_by_another:
            _raise_any_error(condition, graph)
    return not unmet


def _raise_any_error(condition: Condition, graph: Instance) -> None:
    """Raise RulesError if the condition derives an error/1 atom on this graph."""
    # The grounder stops at a violated constraint, so this first grounds without the constraints. If no
    # error is a fact there, it searches for an answer set that has one.
    grounder = _ground_condition(_without_constraints(condition), graph)
    errors = _error_facts(grounder)
    if not errors:
        grounder = _ground_condition(condition, graph)
        grounder.ground([_REQUIRE_ERROR])
        with grounder.control.solve(yield_=True) as models:
            model = next(iter(models), None)
            if model:
                errors = sorted(atom for atom in model.symbols(atoms=True) if atom.match(*ERROR))
    if errors:
        raise _as_rules_error(errors[0], blame.line_deriving(str(errors[0]), [*condition.sources], grounder))


def _parse_condition(sources: tuple[Source, ...], settings: Mapping[str, str]) -> Condition:
    """Parse and lint the ASP files of one --where condition. Run this in a worker.

    The checks are strict because a mistake could rule out every graph, which would look like a proof.
    """
    program = parse_program(sources, RulesError)
    symbols = SymbolTable.of(program)
    lint_constants(program, symbols, lambda _: False)
    _lint_reserved_predicates(program, symbols)

    used_settings = symbols.applicable_settings(settings)
    condition = Condition(sources, frozenset({*symbols.constants, *used_settings}), used_settings)
    # Grounding on any graph brings out unsafe variables and misspelt predicates.
    sample = Instance(range(2), [(0, 1), (1, 0)])
    _ground_condition(condition, sample, tuple(symbols.derives))

    error_rules = [rule for rule in program.rules if ERROR in _derived_predicates([rule])]
    constant_error_rules = [rule for rule in error_rules if not _dependencies(rule, program) & BOARD]
    if constant_error_rules:
        _validate_constants(condition, sample, constant_error_rules)
    _lint_predicates_in_use(program, symbols)
    if not program.rules:
        raise RulesError(f"{sources[0].name}:1: this file has no rules, so it rules no graph out")
    _lint_names(program, symbols, condition)
    return replace(condition, error_filter=_build_error_filter(condition, program, error_rules))


def _build_error_filter(
    condition: Condition, program: ParsedProgram, error_rules: Sequence[Rule]
) -> Condition | None:
    """Return a second condition, for finding the graphs on which ``condition`` derives error/1, or None.

    Every such graph meets it, and perhaps some others. None means that no error depends on the graph or on
    a choice.
    """
    chosen = _derived_predicates(rule for rule in program.rules if rule.kind == "choice")
    has_error_from_choice = False
    for rule in error_rules:
        dependencies = _dependencies(rule, program)
        if ERROR in chosen or dependencies & chosen:
            has_error_from_choice = True
        elif dependencies & BOARD:  # This error counts even on a graph that the constraints rule out.
            return _requiring_error(_without_constraints(condition))
    return _requiring_error(condition) if has_error_from_choice else None


def _derived_predicates(rules: Iterable[Rule]) -> set[Signature]:
    """Return the predicates in the heads of these rules."""
    return {occurrence.signature for rule in rules for occurrence in rule.derives}


def _dependencies(rule: Rule, program: ParsedProgram) -> set[Signature]:
    """Return every predicate that the rule reads, directly or through other rules."""
    return program.dependencies_of(
        {occurrence.signature for occurrence in rule.reads}, through_constraints=False
    )


def _lint_reserved_predicates(program: ParsedProgram, symbols: SymbolTable) -> None:
    """Refuse a condition that uses start/2 or a private predicate, or that derives the graph's facts."""
    for occurrence in program.occurrences():
        if occurrence.signature.name.startswith("_") or occurrence.signature == START:
            raise RulesError(
                f"{occurrence.where}: a condition speaks of node/1 and edge/2, not of {occurrence.signature}"
            )
    derived = symbols.derives.keys() & BOARD
    if derived:
        signature = min(derived)
        raise RulesError(
            f"{symbols.derives[signature]}: a condition cannot derive {signature}; "
            "to demand an edge, write a constraint such as :- not edge(0,1)."
        )


def _validate_constants(condition: Condition, sample: Instance, error_rules: Sequence[Rule]) -> None:
    """Raise RulesError if a condition's own error/1 rules reject the value of one of its constants."""
    grounder = _ground_condition(_without_constraints(condition), sample)
    if not _error_facts(grounder):
        return
    # Other rules may have derived an error about the sample graph, which the user did not ask about.
    for number, rule in enumerate(error_rules):
        if rule.kind != "plain":
            continue
        name = f"_error_of_rule{number}"
        grounder.ground([blame.tracing_rules([rule], name)])
        for atom in grounder.control.symbolic_atoms.by_signature(name, 2):
            if atom.is_fact:
                raise _as_rules_error(atom.symbol.arguments[1], rule.where)


def _lint_predicates_in_use(program: ParsedProgram, symbols: SymbolTable) -> None:
    """Refuse a predicate that is read and never derived, or that is derived and has no effect."""
    for rule in program.rules:
        for occurrence in rule.reads:
            if occurrence.signature not in BOARD and occurrence.signature not in symbols.derives:
                raise RulesError(
                    f"{occurrence.where}: the condition reads {occurrence.signature}, which no graph has"
                )
    bounded = _derived_predicates(rule for rule in program.rules if rule.is_bounded)
    useful = program.dependencies_of({ERROR, *bounded})
    useless = symbols.derives.keys() - useful
    if useless:
        # A predicate that nothing reads is the likeliest to be the misspelt one.
        signature = min(useless - symbols.reads or useless)
        hint = (
            suggest_predicate(signature, useful) or "; a condition rules graphs out by constraints, with :-"
        )
        raise RulesError(f"{symbols.derives[signature]}: {signature} has no effect{hint}")


def _lint_names(program: ParsedProgram, symbols: SymbolTable, condition: Condition) -> None:
    """Raise RulesError for a lower-case name that a condition uses as a vertex or value but never defines.

    A constant, set by #const or -c, counts as defined.
    """
    for reference in find_external_references(program, symbols):
        if reference.term not in condition.constants and not reference.term.lstrip("-").isdigit():
            raise RulesError(
                f"{reference.where}: {reference.term} is no vertex and has no value; vertices are numbers, "
                "a variable starts with a capital letter, and a constant needs a #const"
            )


def _without_constraints(condition: Condition) -> Condition:
    """Return the condition with each constraint turned into a rule that has no effect."""
    sources = (in_namespace(source, "", frozenset(), "_violates_constraint") for source in condition.sources)
    return replace(condition, sources=tuple(sources))


def _requiring_error(condition: Condition) -> Condition:
    """Return a copy of the condition that is met only if it derives an error/1 atom."""
    return replace(condition, sources=(*condition.sources, _REQUIRE_ERROR))


def _ground_condition(condition: Condition, graph: Instance, derived: Sequence[Signature] = ()) -> Grounder:
    """Ground the condition on one graph. ``derived`` lists predicates to suggest for a misspelling."""
    grounder = Grounder(RulesError, {NODE, EDGE, *derived})
    facts = [atom for row in lp.atom_rows(Instance(graph.nodes, graph.edges), pooled=True) for atom in row]
    grounder.ground([Source("a graph", "#defined edge/2. " + ". ".join(facts) + ".")])
    grounder.ground(condition.program)
    return grounder


def _error_facts(grounder: Grounder) -> list[clingo.Symbol]:
    """Return the error/1 atoms that grounding has made facts, so that no choice affects them."""
    atoms = grounder.control.symbolic_atoms.by_signature(*ERROR)
    return sorted(atom.symbol for atom in atoms if atom.is_fact)


def _as_rules_error(atom: clingo.Symbol, where: Location | None) -> RulesError:
    """Return the exception that reports an error/1 atom at the line that derived it."""
    return RulesError(f"{where}: {from_asp(str(atom.arguments[0]))}")
