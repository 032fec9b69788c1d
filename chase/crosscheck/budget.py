"""How long a search may go on, and from which seed."""

import math
from dataclasses import dataclass
from time import monotonic

from chase.options import require_positive

_DEFAULT_SECONDS = 30


@dataclass(frozen=True)
class Budget:
    """With a count and no time, nothing depends on the clock, so a run repeats on any machine."""

    time: float | None = None
    seed: int = 0
    beyond_spec: bool = False
    count: int | None = None

    def __post_init__(self) -> None:
        for name, value in (("time", self.time), ("count", self.count)):
            if value is not None:
                require_positive(name, value, is_whole=name == "count")

    @property
    def seconds(self) -> float:
        return self.time or (math.inf if self.count else _DEFAULT_SECONDS)

    def deadline(self, seconds: float) -> float:
        """For a stage that begins now and has that long."""
        return monotonic() + (seconds if self.seconds < math.inf else math.inf)


def patience(seconds: float, timeout: float) -> float:
    """What one case may take of a search that has those seconds, before it is skipped as too costly."""
    return min(timeout, max(5, seconds / 5))
