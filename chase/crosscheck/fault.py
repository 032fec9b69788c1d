"""The predicate of a search: a judge, which finds a fault in a test or passes it."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from chase.crosscheck.cases.source import Test

Kind = Literal["wrong answer", "crash", "time-out", "memory limit", "malformed output"]


@dataclass(frozen=True)
class Fault:
    test: Test[Any]
    kind: Kind
    detail: str
    wrong: dict[tuple[int, int], str] = field(default_factory=dict)  # what was said, by trial and answer
    output: str = ""
    errors: str = ""  # the end of standard error
    status: int = 0

    def is_like(self, other: "Fault") -> bool:
        return self.kind == other.kind and (self.kind != "crash" or self.status == other.status)

    @property
    def wrong_items(self) -> list[int]:
        return list(dict.fromkeys(self.test.owners[trial] for trial, _ in self.wrong))


class Judge(Protocol):
    def fault(self, test: Test[Any], *, hurry: bool = False, deadline: float = math.inf) -> Fault | None:
        """``hurry`` allows only enough time to tell a hang from a quick answer."""
