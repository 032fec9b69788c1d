"""Grounds rounds of sweeps.lp for as long as that file asks for another."""

import re
from dataclasses import replace
from itertools import count, permutations

from chase.asp.grounder import Grounder
from chase.asp.source import Source
from chase.rules.encodings import SWEEPS
from chase.rules.ruleset import Rules
from chase.solving import protocol
from chase.terms import PLAYERS


def sweep(rules: Rules, grounder: Grounder) -> None:
    grounder.ground(rules.encodings[SWEEPS][1:])  # what the template includes
    for hunter, prey in permutations(sorted(PLAYERS)):
        for number in count():
            parts = (
                ["choice"] if number == 0 else ["first_strikes" if number == 1 else "later_strikes", "flight"]
            )
            grounder.ground(
                [_filled_in(rules.encodings.part(SWEEPS, part), number, hunter, prey) for part in parts]
            )
            if not grounder.holds(protocol.another_round(number, hunter)):
                break


def _filled_in(part: Source, number: int, hunter: str, prey: str) -> Source:
    # Not through clingo's own parameters: those cannot name a predicate, and make rounds look recursive.
    values = {"k": str(number), "hunter": hunter, "prey": prey}
    values |= {"_now": f"_{hunter}{number}", "_before": f"_{hunter}{number - 1}"}
    return replace(
        part, text=re.sub(r"\b(k|hunter|prey)\b|_(now|before)\b", lambda m: values[m[0]], part.text)
    )
