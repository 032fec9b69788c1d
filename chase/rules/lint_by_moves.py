"""Refuses the mistakes that are particular to a game by moves."""

from chase.asp.parsing import ParsedProgram
from chase.errors import RulesError
from chase.rules.files import RuleFiles
from chase.rules.vocabulary import (
    DOES,
    DRAWN_AT,
    ENDLESS,
    FIRST,
    HOOKS,
    INIT,
    MARKED,
    NEXT,
    NOW,
    STANDS,
    TURN,
    WINS,
)
from chase.terms import EDGE, NODE, Signature

_SETTLED_BY_THE_POSITION = {WINS, STANDS, MARKED}
_SETTLED_BY_THE_CASE = {INIT, FIRST, ENDLESS, NODE, EDGE, DRAWN_AT}


def lint_variant_hooks(parsed: ParsedProgram, files: RuleFiles) -> None:
    """Raise RulesError if a --variant file uses a predicate that games written as moves ignore.

    An example is step/3.
    """
    for occurrence in parsed.occurrences():
        hook = HOOKS.get(occurrence.signature)
        if hook and "moves" not in hook.forms and files.is_variant(occurrence.where):
            raise RulesError(
                f"{occurrence.where}: this variant does not apply to a game by moves: "
                f"{occurrence.signature} has no meaning in {files.game[0].name}. "
                "A variant of such a game adds choices, constraints and rules for next/1 or wins/1"
            )


def lint_game_by_moves(parsed: ParsedProgram, files: RuleFiles) -> None:
    """Raise RulesError if a game written as moves never derives next/1, or uses a fact too early.

    For example, wins/1 must not depend on the move that is about to be made, nor init/1 on the position.
    """
    if NEXT not in parsed.derived_predicates():
        raise RulesError(
            f"{files.game[0].where(1)}: nothing derives next/1, so no fact would hold after any move"
        )
    chosen = {
        occurrence.signature for rule in parsed.rules if rule.kind == "choice" for occurrence in rule.derives
    }
    depend_on_move = parsed.dependents_of({NEXT, DOES, *chosen})
    _validate_independent(
        parsed,
        _SETTLED_BY_THE_CASE,
        forbidden=depend_on_move | parsed.dependents_of({NOW, TURN}),
        meaning="is settled before play begins",
        reason="changes in play",
    )
    _validate_independent(
        parsed,
        _SETTLED_BY_THE_POSITION,
        forbidden=depend_on_move,
        meaning="describes the position before the move",
        reason="depends on the move; let the move put a fact into next/1, and read that with now/1",
    )


def _validate_independent(
    parsed: ParsedProgram, hooks: set[Signature], forbidden: set[Signature], meaning: str, reason: str
) -> None:
    """Raise RulesError if a predicate in ``hooks`` is derived by a choice rule or from a ``forbidden`` one.

    ``meaning`` says what the hooks are, and ``reason`` what is wrong with a forbidden predicate.
    """
    for rule in parsed.rules:
        head = next(
            (occurrence.signature for occurrence in rule.derives if occurrence.signature in hooks), None
        )
        if head is None:
            continue
        if rule.kind == "choice":
            raise RulesError(
                f"{rule.where}: {head} {meaning}, so it cannot be a choice; "
                "what a player picks, such as a first place, is a move, and goes into next/1"
            )
        for occurrence in rule.reads:
            # Where one hook reads another, the rule for the other is the one to name.
            if occurrence.signature in forbidden and occurrence.signature not in hooks:
                raise RulesError(
                    f"{rule.where}: {head} {meaning}, so it cannot depend on {occurrence.signature}, "
                    f"which {reason}"
                )
