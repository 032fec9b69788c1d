"""The value of one start."""

from dataclasses import dataclass
from typing import Literal

from chase.terms import Place, Player

Verdict = Literal["Yes", "No"]


@dataclass(frozen=True)
class Result:
    """``winner`` is None for a draw. ``bob`` and ``alice`` are the starts, where the case has them."""

    verdict: Verdict
    winner: Player | None
    bob: Place = None
    alice: Place = None
