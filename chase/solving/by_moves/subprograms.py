"""Select the rules of a game by moves that answer each question.

The whole program has no answer set in a position without a move. So whatever must be known there too,
such as the winner, is read from a part of the program that leaves out the move and the constraints.
"""

from functools import lru_cache

from clingo.ast import AST, AggregateFunction, ASTType, ComparisonOperator

from chase.asp import syntax
from chase.asp.parsing import ParsedProgram, Rule, parse_program, rewrite_statements
from chase.asp.source import Source
from chase.errors import RulesError
from chase.rules.vocabulary import (
    DOES,
    DRAWN_AT,
    ENDLESS,
    FIRST,
    INIT,
    MARKED,
    MESSAGES,
    NEXT,
    NOW,
    STANDS,
    TURN,
    WINS,
)
from chase.terms import EDGE, NODE, Signature

Sources = tuple[Source, ...]

# The predicates that are settled before play begins, and those that describe one position.
CASE_PREDICATES = frozenset({INIT, FIRST, ENDLESS, NODE, EDGE, DRAWN_AT, Signature("player", 1), *MESSAGES})
POSITION_PREDICATES = frozenset({WINS, STANDS, MARKED, *MESSAGES})


@lru_cache(maxsize=16)
def case_rules(sources: Sources, goals: frozenset[Signature] = CASE_PREDICATES) -> Sources:
    """Return the rules that derive the goals from the case alone."""
    program = _parse(sources)
    changing = _move_predicates(program) | program.dependents_of({NOW, TURN})
    return _rules_for(goals, sources, excluded=changing - MESSAGES)


@lru_cache(maxsize=8)
def position_rules(sources: Sources) -> Sources:
    """Return the rules that say who has won in a position, what to show of it, and what to report."""
    return _rules_for(POSITION_PREDICATES, sources, excluded=_move_predicates(_parse(sources)) - MESSAGES)


@lru_cache(maxsize=16)
def assigns_sum_over_position(sources: Sources) -> bool:
    """Return whether some rule assigns a #sum to a variable and depends on the current game position.

    Such a rule has the form `Total = #sum { ... }`. With a symbolic position, the grounder would list the sum
    of every subset of the elements. It reports nothing while it does so, and therefore cannot be stopped.
    """
    program = _parse(sources)
    changing = program.dependents_of({NOW, TURN})
    return any(
        any(map(_is_assigned_sum, rule.statement.body)) and _reads_any(rule, changing)
        for rule in program.rules
    )


@lru_cache(maxsize=16)
def has_one_answer_set(sources: Sources) -> bool:
    """Return whether the form of the rules ensures exactly one answer set, whatever the position.

    That holds without choices, constraints and classical negation, if only positive atoms are recursive.
    """
    program = _parse(sources)
    for rule in program.rules:
        if rule.kind != "plain" or any(each.signature.name.startswith("-") for each in rule.occurrences):
            return False
        not_positive = {read.signature for read in rule.reads if not read.is_premise}
        if _derives_any(rule, program.dependencies_of(not_positive)):
            return False
    return True


def recursive_rule(sources: Sources, predicate: Signature) -> Rule | None:
    """Return the first rule that derives the predicate from something that depends on it."""
    program = _parse(sources)
    dependents = program.dependents_of({predicate})
    recursive = (r for r in program.rules if _derives_any(r, {predicate}) and _reads_any(r, dependents))
    return next(recursive, None)


def without_rules(sources: Sources, dropped: list[Rule]) -> Sources:
    """Return the ASP sources with the ``dropped`` rules removed. Every other rule stays on its line."""
    if not dropped:
        return sources
    statements = {rule.statement for rule in dropped}
    kept = [
        rewrite_statements(source, lambda each: None if each in statements else each) for source in sources
    ]
    # Otherwise the grounder would report a predicate that has lost its rules as a mistake.
    predicates = sorted({occurrence.signature for rule in dropped for occurrence in rule.derives})
    return (*kept, Source("dropped rules", "".join(f"#defined {predicate}." for predicate in predicates)))


@lru_cache(maxsize=16)
def _parse(sources: Sources) -> ParsedProgram:
    return parse_program(sources, RulesError)


def _move_predicates(program: ParsedProgram) -> set[Signature]:
    """Return the predicates that can differ between two moves from one position."""
    chosen = {
        occurrence.signature for rule in program.rules if rule.kind == "choice" for occurrence in rule.derives
    }
    return program.dependents_of({NEXT, DOES, *chosen})


def _rules_for(goals: frozenset[Signature], sources: Sources, excluded: set[Signature]) -> Sources:
    """Return the sources cut down to the rules that are needed to derive the ``goals`` predicates.

    A rule that mentions an ``excluded`` predicate is left out, even if a goal depends on it.
    """
    rules = _parse(sources).rules
    allowed = [rule for rule in rules if not _reads_any(rule, excluded) and not _derives_any(rule, excluded)]
    needed = ParsedProgram(allowed).dependencies_of(set(goals), through_constraints=False)
    kept = {rule.statement for rule in allowed if _derives_any(rule, needed)}
    return without_rules(sources, [rule for rule in rules if rule.statement not in kept])


def _reads_any(rule: Rule, predicates: set[Signature]) -> bool:
    return any(occurrence.signature in predicates for occurrence in rule.reads)


def _derives_any(rule: Rule, predicates: set[Signature]) -> bool:
    return any(occurrence.signature in predicates for occurrence in rule.derives)


def _is_assigned_sum(literal: AST) -> bool:
    """Return whether a body literal equates a #sum or #sum+ with a term that has a variable."""
    if literal.ast_type != ASTType.Literal or literal.atom.ast_type != ASTType.BodyAggregate:
        return False
    aggregate = literal.atom
    if aggregate.function not in (AggregateFunction.Sum, AggregateFunction.SumPlus):
        return False
    guards = [guard for guard in (aggregate.left_guard, aggregate.right_guard) if guard is not None]
    return any(g.comparison == ComparisonOperator.Equal and syntax.variables(g.term) for g in guards)
