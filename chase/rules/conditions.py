"""Conditions on a graph, for --where: ASP over node/1 and edge/2, with constraints and choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from chase.asp import blame
from chase.asp.constants import overrides, parse_settings
from chase.asp.grounder import Grounder
from chase.asp.loader import Loader
from chase.asp.messages import suggest_predicate
from chase.asp.outline import outline
from chase.asp.source import Source
from chase.errors import InputError, RulesError
from chase.formats import lp
from chase.instance import Instance
from chase.options import Options
from chase.rules import catalogue
from chase.rules.catalogue import ENCODINGS
from chase.rules.lint import refuse_misused_constants
from chase.rules.mentions import mentions
from chase.rules.usage import Usage
from chase.rules.vocabulary import ERROR
from chase.terms import BOARD, EDGE, NODE, PLAYERS, START, from_asp
from chase.text import RuleFile
from chase.workers.pool import Pool


@dataclass(frozen=True)
class Condition:
    sources: tuple[Source, ...]
    constants: frozenset[str]  # those that it defines, and those that -c sets for it
    settings: Mapping[str, str]

    @property
    def program(self) -> list[Source]:
        return [*self.sources, overrides(self.settings)]


def load(names: Sequence[RuleFile], options: Options, pool: Pool) -> tuple[Condition, ...]:
    if isinstance(names, str):
        raise InputError(f"where takes a list, such as [{names!r}]")
    settings, found = parse_settings(options.constants, reserved=PLAYERS), []
    for name in names:
        loader = Loader(RulesError, "rules", [ENCODINGS / "graphs"])
        sources = tuple(loader.load(catalogue.find(name, "graphs")).values())
        found.append(pool.call(_vetted, sources, settings, where=sources[0].name))
    return tuple(found)


def _vetted(sources: tuple[Source, ...], settings: Mapping[str, str]) -> Condition:
    """A slip in a condition could rule out every graph, and so pass for a proof."""
    parsed = outline(sources, RulesError)
    usage = Usage.of(parsed)
    refuse_misused_constants(parsed, usage, lambda _: False)
    for use in parsed.uses():
        if use.signature.name.startswith("_") or use.signature == START:
            raise RulesError(f"{use.where}: a condition speaks of node/1 and edge/2, not of {use.signature}")
    for signature in sorted(usage.derives.keys() & BOARD):
        raise RulesError(
            f"{usage.derives[signature]}: a condition cannot derive {signature}; "
            "to demand an edge, write a constraint such as :- not edge(0,1)."
        )
    own = usage.own(settings)
    condition = Condition(sources, frozenset({*usage.constants, *own}), own)
    _grounded(condition, Instance(range(2), [(0, 1), (1, 0)]), usage)

    for signature in sorted(usage.reads - BOARD - usage.derives.keys()):
        where = next(use.where for rule in parsed.rules for use in rule.reads if use.signature == signature)
        raise RulesError(f"{where}: the condition reads {signature}, which no graph has")
    bounded = [rule for rule in parsed.rules if rule.is_bounded]
    useful = parsed.feeding({ERROR, *(use.signature for rule in bounded for use in rule.derives)})
    for signature in sorted(usage.derives.keys() - useful, key=lambda s: s in usage.reads):
        raise RulesError(
            f"{usage.derives[signature]}: {signature} has no effect"
            + (
                suggest_predicate(signature, useful)
                or "; a condition rules graphs out by constraints, with :-"
            )
        )
    if not parsed.rules:
        raise RulesError(f"{sources[0].name}:1: this file has no rules, so it rules no graph out")
    for mention in mentions(parsed, usage):
        if mention.term not in condition.constants and not mention.term.lstrip("-").isdigit():
            raise RulesError(
                f"{mention.where}: {mention.term} is no vertex and has no value; vertices are numbers, "
                "a variable starts with a capital letter, and a constant needs a #const"
            )
    return condition


def _grounded(condition: Condition, graph: Instance, usage: Usage | None = None) -> Grounder:
    grounder = Grounder(RulesError, {NODE, EDGE, *(usage.derives if usage else ())})
    facts = [atom for row in lp.atoms(Instance(graph.nodes, graph.edges), pooled=True) for atom in row]
    grounder.ground([Source("a graph", "#defined edge/2. " + ". ".join(facts) + ".")])
    grounder.ground(condition.program)
    for atom in grounder.control.symbolic_atoms.by_signature(*ERROR):
        if atom.is_fact:
            where = blame.line_deriving(str(atom.symbol), list(condition.sources), grounder)
            raise RulesError(f"{where}: {from_asp(str(atom.symbol.arguments[0]))}")
    return grounder


def are_met(conditions: Sequence[Condition], graph: Instance) -> bool:
    """Run this in a worker."""
    return all(_grounded(condition, graph).control.solve().satisfiable for condition in conditions)
