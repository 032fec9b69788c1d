"""One case through clingo: the facts, the rules and their checks, any sweeps, then the semantics."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from chase.asp import blame
from chase.asp.grounder import Atoms, Grounder
from chase.asp.source import Source
from chase.asp.vocabulary import HOOKS, START
from chase.engine.program import Program
from chase.engine.vetting import vet_instance
from chase.errors import InputError, RulesError, warn
from chase.formats import lp
from chase.instance import Instance
from chase.terms import from_asp, signature_of


def answer_set(
    program: Program, instance: Instance, *, tell: str = "", ask: Sequence[str] = (), show: Sequence[str] = ()
) -> Atoms:
    """Run this in a worker. ``tell`` holds the driver's own facts; the others name parts of reports.lp."""
    wanted = vet_instance(instance, program.usage, program.settings)
    if instance.facts:
        instance = replace(instance, facts=[f for f in instance.facts if signature_of(f.text) in wanted])
    facts = [Source(instance.origin.where, " ".join(lp.statements(instance, pooled=True)) + tell)]
    beside = [*program.board, *(program.parts[name] for name in ask)]

    grounder = Grounder(RulesError, program.usage.known)
    grounder.ground(facts)
    grounder.ground([*program.rules, *beside])
    found = grounder.answer_sets()
    if not found:
        where, is_constraint = blame.broken_constraint(facts, program.rules, beside)
        cause = (
            "this constraint leaves no answer set; to forbid a move, derive blocked/3 or banned/4 instead"
            if is_constraint
            else "this rule leaves no answer set; remove the choice or the loop through not"
        )
        raise RulesError(f"{where}: {cause} (case at {instance.origin.where})")
    if len(found) > 1:
        raise RulesError(
            f"{blame.guessing_rule(program.rules, grounder)}: this rule leaves several answer sets; "
            "derive every allowed move, without a choice or a loop through not: the players do the choosing"
        )
    _report_checks(found[0], program, instance, grounder)

    if program.is_factored:
        _sweep(program, grounder)
    grounder.ground([*program.semantics, *(program.parts[name] for name in show)])
    found = grounder.answer_sets()
    if len(found) != 1 or len(found[0]["verdict"]) != 1:
        raise RulesError(
            f"{program.semantics[-1 if not program.is_factored else 0].name}:1: the semantics must leave "
            f"one answer set with one verdict, and does not on {instance.origin.where}"
        )
    return found[0]


def _report_checks(atoms: Atoms, program: Program, instance: Instance, grounder: Grounder) -> None:
    def line_of(kind: str, arguments: list[str]) -> str:
        atom = arguments[1] if len(arguments) == 2 else f"{kind}({arguments[0]})"
        origin = instance.origin
        if signature_of(atom) == START:
            return origin.fact_lines.get(START, origin.where)
        is_derived = signature_of(atom) in HOOKS & program.usage.derives.keys()
        return (is_derived and blame.line_deriving(atom, program.rules, grounder)) or program.rules[0].name

    def describe(kind: str, message: str) -> str:
        # Two culprits name both sides of a contradiction; more would only repeat the point.
        culprits = sorted(arguments for arguments in atoms[kind] if arguments[0] == message)[:2]
        lines = dict.fromkeys(line_of(kind, arguments) for arguments in culprits)
        shown = ", ".join(arguments[1] for arguments in culprits if len(arguments) == 2)
        return f"{' and '.join(lines)}: {from_asp(message)}" + (f": {shown}" if shown else "")

    if atoms["error"]:
        first = min(
            atoms["error"], key=lambda arguments: (len(arguments), _is_about_start(arguments), arguments)
        )
        if _is_about_start(first):
            raise InputError(describe("error", first[0]))
        raise RulesError(f"{describe('error', first[0])} (case at {instance.origin.where})")
    for message in sorted({arguments[0] for arguments in atoms["warning"]}):
        warn(describe("warning", message))


def _is_about_start(error: list[str]) -> bool:
    return len(error) == 2 and signature_of(error[1]) == START


def _sweep(program: Program, grounder: Grounder) -> None:
    """Ground rounds of sweeps.lp for as long as that file asks for another."""
    hunts = sorted(
        tuple(map(str, atom.symbol.arguments[:2]))
        for atom in grounder.control.symbolic_atoms.by_signature("_sweep_limit", 3)
        if atom.is_fact
    )
    for hunter, prey in hunts:
        if grounder.holds(f"_settles({prey},{hunter})"):
            continue
        for number in count():
            part = program.parts["round" if number else "first_round"]
            grounder.ground([_instantiate(part, number, hunter, prey)])
            if number and not grounder.holds(f"_another_round({number},{hunter})"):
                break


def _instantiate(part: Source, number: int, hunter: str, prey: str) -> Source:
    # Not through clingo's own parameters: those cannot name a predicate, and make rounds look recursive.
    values = {"k": str(number), "hunter": hunter, "prey": prey}
    values |= {"_now": f"_{hunter}{number}", "_before": f"_{hunter}{number - 1}"}
    return replace(
        part, text=re.sub(r"\b(k|hunter|prey)\b|_(now|before)\b", lambda m: values[m[0]], part.text)
    )
