"""Mistakes in the rules that clingo would turn into a wrong verdict without a word."""

from collections.abc import Callable, Collection

from chase.asp import syntax
from chase.asp.messages import suggest_predicate
from chase.asp.outline import Outline
from chase.errors import Location, RulesError, did_you_mean
from chase.rules import vocabulary
from chase.rules.files import RuleFiles
from chase.rules.memories import lint_memories
from chase.rules.mixing import lint_mixing
from chase.rules.usage import Usage
from chase.rules.vocabulary import HOOKS, POSITION, STEP, WHOLE_GAME
from chase.terms import START, Signature


def lint(parsed: Outline, usage: Usage, files: RuleFiles, read_elsewhere: Collection[Signature]) -> None:
    refuse_misused_constants(parsed, usage, files.is_shipped)
    if usage.kind == "moves":
        from chase.rules import by_moves

        by_moves.refuse_hooks_of_steps(parsed, files)
    _refuse_reserved_predicates(parsed, usage)
    _refuse_capitalised_players(parsed, usage)
    _refuse_rules_without_effect(parsed, usage, read_elsewhere)
    if usage.kind == "moves":
        by_moves.lint_game_by_moves(parsed, files)
    else:
        _refuse_mixed_games(parsed, usage, files.game[0].where(1))
        lint_memories(parsed, usage)
    lint_mixing(parsed, usage, files)


def refuse_misused_constants(parsed: Outline, usage: Usage, is_shipped: Callable[[Location], bool]) -> None:
    defined: dict[tuple[str, bool], Location] = {}
    for name, _, where, is_default, _ in sorted(parsed.definitions, key=lambda d: not is_shipped(d.where)):
        if (name, is_default) in defined:
            raise RulesError(
                f"{where}: {defined[name, is_default].file} defines the constant {name} too; "
                f"rename one, or set it with -c {name}=VALUE"
            )
        defined[name, is_default] = where
        if vocabulary.is_reserved_name(name):
            raise RulesError(f"{where}: a constant named {name} would rewrite the encodings; rename it")
        if name not in usage.names:
            hint = did_you_mean(name, usage.constants.keys() - {name})
            raise RulesError(f"{where}: no rule uses the constant {name}{hint}")


def _refuse_reserved_predicates(parsed: Outline, usage: Usage) -> None:
    derived = parsed.derived()
    if START in derived:
        raise RulesError(
            f"{derived[START].where}: starts belong to the instance; give them there or with --start"
        )
    whole_game = WHOLE_GAME.intersection(usage.hooks)
    for use in parsed.uses():
        if vocabulary.is_reserved(use.signature) or use.signature in whole_game - derived.keys():
            raise RulesError(
                f"{use.where}: {use.signature} is worked out from the rules, so they can neither derive nor "
                f"read it; use another name, or {_an_ending(usage)}"
            )
    own = whole_game.intersection(derived)
    given = {signature for signature in derived if signature in usage.hooks and HOOKS[signature].is_given}
    for signature in sorted(given | (own if len(own) == 1 and STEP in derived else set())):
        mend = "derive init/1 or next/1" if signature == vocabulary.NOW else "rename it"
        raise RulesError(
            f"{derived[signature].where}: the name {signature} is taken by chase's own encodings; {mend}"
        )


def _an_ending(usage: Usage) -> str:
    return "wins/1" if usage.kind == "moves" else "a hook such as caught/2 or escaped/2"


def _refuse_capitalised_players(parsed: Outline, usage: Usage) -> None:
    """Refuse Bob or Alice as the player in a head: with a capital it is a variable, and means both."""
    for rule in parsed.rules:
        for use in (use for use in rule.derives if usage.indices(use.signature, "player") == [0]):
            for name in sorted(syntax.variables(use.arguments[0]) & {"Bob", "Alice"}):
                is_bound = any(name in syntax.variables(literal) for literal in rule.statement.body)
                cause = f"{name} is a variable" if is_bound else f"unsafe variable {name}: it has a capital"
                raise RulesError(
                    f"{use.where}: {cause}, so this would hold for both players; "
                    f"write {name.lower()} for one, or Player for both"
                )


def _refuse_rules_without_effect(
    parsed: Outline, usage: Usage, read_elsewhere: Collection[Signature]
) -> None:
    """A head that feeds no hook is what a misspelling looks like."""
    # In a game by moves a choice with bounds takes moves away, as a constraint does.
    bounded = (use.signature for rule in parsed.rules if rule.is_bounded for use in rule.derives)
    useful = parsed.feeding({*usage.hooks, *read_elsewhere, *(bounded if usage.kind == "moves" else ())})
    idle = [use for rule in parsed.rules for use in rule.derives if use.signature not in useful]
    # The end of an idle chain is the likelier slip, so the heads that nothing reads come first.
    for use in sorted(idle, key=lambda use: use.signature in usage.reads):
        mend = suggest_predicate(use.signature, useful)
        example = "next/1 or wins/1" if usage.kind == "moves" else "step/3 or caught/2"
        if usage.kind != "moves" and use.signature in HOOKS:
            mend = '; for a game by its moves, add #include "move.lp". and load it with --rules'
        elif usage.kind != "moves" and use.signature.name.startswith("-"):
            mend = "; to take something away, derive blocked/3 or spared/2"
        raise RulesError(
            f"{use.where}: {use.signature} has no effect on the game"
            + (mend or f"; derive a hook from it, such as {example}, or remove it")
        )


def _refuse_mixed_games(parsed: Outline, usage: Usage, base: Location) -> None:
    derives = {signature: use.where for signature, use in parsed.derived().items()}
    own = sorted(WHOLE_GAME & derives.keys())
    stepwise = sorted(s for s in derives.keys() & usage.hooks.keys() if "positions" not in HOOKS[s].kinds)
    if own and stepwise:
        raise RulesError(
            f"{derives[stepwise[0]]}: {stepwise[0]} would have no effect, as {derives[own[0]]} states "
            f"a whole game through {own[0]}; use one or the other (--rules loads a whole game)"
        )
    if len(own) == 1:
        (lacking,) = WHOLE_GAME.difference(own)
        raise RulesError(f"{derives[own[0]]}: a whole game needs {lacking} as well as {own[0]}")
    if STEP not in usage.derives and POSITION not in usage.derives:
        raise RulesError(
            f"{base}: these rules give nobody a move; derive step/3, or position/1 and move/2 "
            "(to add to the usual rules, load the file with --variant)"
        )
