"""What comes back across the boundary for one start."""

from dataclasses import dataclass
from typing import Literal

from chase.terms import Place, Player

Verdict = Literal["Yes", "No"]


@dataclass(frozen=True)
class Ruling:
    """A bare verdict, which takes half the work of a Result. It cannot tell a win from a draw."""

    verdict: Verdict
    bob: Place = None
    alice: Place = None


@dataclass(frozen=True)
class Result:
    """``winner`` is None for a draw. ``bob`` and ``alice`` are the starts, where the case has them."""

    verdict: Verdict
    winner: Player | None
    bob: Place = None
    alice: Place = None
