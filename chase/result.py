"""The value of a game from one pair of starts."""

from dataclasses import dataclass
from typing import Literal

from chase.terms import Place, Player

Verdict = Literal["Yes", "No"]


@dataclass(frozen=True)
class Result:
    """The value of a game from one pair of starts.

    Attributes:
        verdict: "No" if Alice can force a win, and "Yes" if Bob can. A draw gives "Yes",
            unless the rules count endless play for Alice.
        winner: "bob" or "alice", whoever can force a win, or None for a draw.
        bob: Bob's start, or None if the case gives him none.
        alice: Alice's start, or None if the case gives her none. From `solve_starts`,
            a team of cops is a tuple of vertices.
    """

    verdict: Verdict
    winner: Player | None
    bob: Place = None
    alice: Place = None
