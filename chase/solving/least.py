"""The least value of a constant at which the verdict is No."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass

from chase.errors import Attempt, InputError, LimitError, attempt, did_you_mean
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving.questions import Results
from chase.terms import INTEGERS
from chase.workers.pool import Call


@dataclass(frozen=True)
class Least:
    """Work for a Stream. Values are tried upwards, and each has the full limits."""

    rules: InitVar[Rules]
    name: str
    low: int = 1
    high: int | None = None  # by default, the case's number of vertices
    verify: bool = False

    def __post_init__(self, rules: Rules) -> None:
        usage, flag = rules.usage, f"--least {self.name}"
        known = {*usage.constants, *(m.term for m in rules.mentions if m.term in usage.names)}
        if self.name in ("bob", "alice") or self.name not in known | usage.names:
            raise InputError(
                f"{flag}: the rules have no constant of that name"
                + (did_you_mean(self.name, known) or f"; they have {', '.join(sorted(known)) or 'none'}")
            )
        if self.name in rules.settings:
            raise InputError(
                f"{flag}: -c sets this constant too; to begin at a value, write {self.name}=LOW..HIGH"
            )
        ends = [end for end in (self.low, self.high) if end is not None]
        if not all(type(end) is int and end in INTEGERS for end in ends) or ends != sorted(ends):
            raise InputError(f"{flag}: the range must run upwards, between 32-bit integers")

    def __call__(self, rules: Rules, cases: Sequence[Instance], call: Call) -> list[Attempt[int | None]]:
        found: list[Attempt[int | None]] = [Attempt() for _ in cases]
        for entry, case in zip(found, cases, strict=True):
            if self.name in case.declarations.constants:  # The board was built with another value.
                entry.error = InputError(
                    f"{case.origin.where}: the instance has the constant {self.name} too, "
                    "and --least changes only the rules; rename one, or try each value with -c"
                )
        left, value = [index for index, entry in enumerate(found) if not entry.error], self.low
        while left := [index for index in left if value <= self.highest(cases[index])]:
            at_value = rules.with_settings({**rules.settings, self.name: str(value)})
            question = Results(winners=False, verify=self.verify)
            batch = attempt(call, question.answer, at_value, [cases[index] for index in left])
            attempts = [Attempt(error=batch.error)] if batch.error and len(cases) == 1 else batch.get()
            for index, attempted in zip(left, attempts, strict=True):
                found[index].warnings += attempted.warnings
                if error := attempted.error:
                    found[index].error = type(error)(
                        f"{error}\n    {self._bound(value, isinstance(error, LimitError))}"
                    )
                elif attempted.value and attempted.value[0].verdict == "No":
                    found[index].value = value
            left = [index for index in left if found[index].value is None and not found[index].error]
            value += 1
        return found

    def highest(self, case: Instance) -> int:
        return max(len(case.nodes), self.low) if self.high is None else self.high

    def _bound(self, value: int, is_limit: bool) -> str:
        tried = f"; every value from {self.low} to {value - 1} gives Yes" if value > self.low else ""
        least = f", so the least is {value} or more" if tried and is_limit else ""
        return f"the search stopped at {self.name}={value}{tried}{least}"
