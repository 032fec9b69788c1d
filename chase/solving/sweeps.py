"""Grounds sweeps.lp, a pre-solver that settles a short game on a dense board before factored.lp runs.

It works back from the end of the game one round at a time, and its file is a template for one round.
"""

import re
from dataclasses import replace
from itertools import count

from chase.asp.grounder import Grounder
from chase.asp.source import Source
from chase.rules.encodings import SWEEPS
from chase.rules.ruleset import Rules
from chase.solving import protocol
from chase.terms import Player

_ATTACKER_AND_DEFENDER: tuple[tuple[Player, Player], ...] = (("alice", "bob"), ("bob", "alice"))
_PLACEHOLDER = re.compile(r"\b(k|attacker|defender)\b|_(now|before)\b")


def ground_sweeps(rules: Rules, grounder: Grounder) -> None:
    """Try to solve a short game on a dense board quickly, by grounding sweeps.lp once for each round.

    Each round works back from the end of the game by one move of each player. The rounds go on for as long
    as sweeps.lp derives that another is needed.
    """
    _template, *included = rules.encodings[SWEEPS]
    grounder.ground(included)
    for attacker, defender in _ATTACKER_AND_DEFENDER:
        for number in count():
            parts = [rules.encodings.part(SWEEPS, name) for name in _parts_of_round(number)]
            grounder.ground([_fill_in(part, number, attacker, defender) for part in parts])
            if not grounder.is_fact(protocol.another_round_atom(number, attacker)):
                break


def _parts_of_round(number: int) -> list[str]:
    """Return the names of the #program parts of sweeps.lp to ground in round ``number``, counting from 0.

    Round 0 only decides whether to sweep.
    """
    if number == 0:
        return ["decide_to_sweep"]
    if number == 1:
        return ["first_attacker_turn", "defender_turn"]
    return ["later_attacker_turn", "defender_turn"]


def _fill_in(part: Source, number: int, attacker: Player, defender: Player) -> Source:
    """Return a #program part of sweeps.lp with the round's number and the players' names filled in.

    clingo's own parameters will not do: they cannot name a predicate, and they make rounds look recursive.
    """
    replacements = {
        "k": str(number),
        "attacker": attacker,
        "defender": defender,
        "_now": f"_{attacker}{number}",
        "_before": f"_{attacker}{number - 1}",
    }
    return replace(part, text=_PLACEHOLDER.sub(lambda match: replacements[match[0]], part.text))
