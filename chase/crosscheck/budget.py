"""How long a search may go on, and from which seed."""

import math
from dataclasses import dataclass
from time import monotonic

from chase.options import validate_positive

DEFAULT_SECONDS = 30


@dataclass(frozen=True)
class Budget:
    """The flags --time, --seed, --beyond-spec and --count.

    With a count and no time, nothing depends on the clock, so a run gives the same result on any machine.
    """

    time: float | None = None
    seed: int = 0
    beyond_spec: bool = False
    count: int | None = None

    def __post_init__(self) -> None:
        if self.time is not None:
            validate_positive("time", self.time)
        if self.count is not None:
            validate_positive("count", self.count, is_whole=True)

    @property
    def seconds(self) -> float:
        """The time for the search, which is infinite if only a count bounds it."""
        if self.time:
            return self.time
        return math.inf if self.count else DEFAULT_SECONDS

    @property
    def is_timed(self) -> bool:
        return self.seconds < math.inf

    @property
    def seconds_per_test(self) -> float:
        """The time that making or solving one test may take before it is skipped as too costly."""
        return max(5, self.seconds / 4)

    def deadline_after(self, seconds: float) -> float:
        """Return the deadline of a step that starts now, or infinity if the clock must not matter."""
        return monotonic() + seconds if self.is_timed else math.inf
