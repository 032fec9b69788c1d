"""The least value of a constant at which the verdict is No."""

from collections import defaultdict
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chase.errors import Attempt, ChaseError, InputError, LimitError, RulesError, attempt, did_you_mean, warn
from chase.instance import Instance
from chase.result import Result
from chase.rules.ranges import Range, range_of
from chase.rules.ruleset import Rules
from chase.solving.questions import Results
from chase.solving.stream import ask
from chase.terms import INTEGERS
from chase.workers.pool import Call, Pool

# One case's search. It yields each value to try, or None for the game without its deadline.
_Search = Generator[int | None, Attempt[list[Result]], int | None]


class _Step(NamedTuple):
    search: _Search
    found: Attempt[int | None]
    case: Instance


@dataclass(frozen=True)
class Least:
    """Work for a Stream. Cases that try the same value go together, and each value has the full limits."""

    name: str
    low: int | None
    high: int | None
    known: Range
    verify: bool

    @staticmethod
    def of(rules: Rules, pool: Pool, name: str, low: int | None, high: int | None, verify: bool) -> "Least":
        usage, flag = rules.usage, f"--least {name}"
        known = {*usage.constants, *(m.term for m in rules.mentions if m.term in usage.names)}
        if name in ("bob", "alice") or name not in known | usage.names:
            raise InputError(
                f"{flag}: the rules have no constant of that name"
                + (did_you_mean(name, known) or f"; they have {', '.join(sorted(known)) or 'none'}")
            )
        if name in rules.settings:
            raise InputError(
                f"{flag}: -c sets this constant too; to begin at a value, write {name}=LOW..HIGH"
            )
        ends = [end for end in (low, high) if end is not None]
        if not all(type(end) is int and end in INTEGERS for end in ends) or ends != sorted(ends):
            raise InputError(f"{flag}: the range must run upwards, between 32-bit integers")
        return Least(name, low, high, pool.call(range_of, rules, name, where="the rules"), verify)

    def __call__(self, rules: Rules, cases: Sequence[Instance], call: Call) -> list[Attempt[int | None]]:
        steps = [_Step(self._search(case), Attempt(), case) for case in cases]
        waiting = defaultdict[int | None, list[_Step]](list)

        def advance(step: _Step, answer: Attempt[list[Result]] | None) -> None:
            try:
                waiting[step.search.send(answer) if answer else next(step.search)].append(step)
            except StopIteration as stop:
                step.found.value = stop.value

        def advance_all(some: Sequence[_Step], answers: Sequence[Attempt[list[Result]] | None]) -> None:
            for step, answer in zip(some, answers, strict=True):
                advanced = attempt(advance, step, answer)
                step.found.warnings += advanced.warnings
                step.found.error = advanced.error

        advance_all(steps, [None] * len(steps))
        while waiting:
            some = waiting.pop(value := next(iter(waiting)))
            played = rules.with_settings({**rules.settings, self.name: str(value)})
            if value is None and self.known.without_deadline:
                played = self.known.without_deadline.with_settings(rules.settings)
            question = Results(winners=value is None, verify=self.verify)
            batch = attempt(ask, question, played, [step.case for step in some], call)
            advance_all(
                some, [Attempt(error=batch.error)] if batch.error and len(cases) == 1 else batch.get()
            )
        return [step.found for step in steps]

    def _search(self, case: Instance) -> _Search:
        if self.name in case.declarations.constants:  # The board was built with another value.
            raise InputError(
                f"{case.origin.where}: the instance has the constant {self.name} too, "
                "and --least changes only the rules; rename one, or try each value with -c"
            )
        low = self.known.lowest if self.low is None else self.low
        if self.known.without_deadline and self.high is None and (unbounded := (yield None)).value:
            return (yield from self._doubling(low)) if unbounded.value[0].winner == "alice" else None
        last = max(len(case.nodes), low, 1) if self.high is None else self.high
        for value in range(low, last + 1):
            answer = yield value
            if self.low is None and value == low < last and _is_refused(value, answer.error):
                low += 1
            elif self._is_no(answer, low, value, value):
                return value
        if self.high is None and not self.known.saturates:
            raise LimitError(
                f"{case.origin.where}: every value of {self.name} from {low} to {last} gives Yes, and chase "
                f"cannot tell whether a larger one gives No; "
                f"to go on, write --least {self.name}={last + 1}..{10 * last}"
            )
        return None

    def _doubling(self, low: int) -> _Search:
        """Some value gives No, and so does each one above it."""
        unknown, value = low, low
        while not self._is_no((yield value), low, unknown, value):
            unknown, value = value + 1, value + max(1, (value - low) // 2)
        while unknown < value:
            middle = (unknown + value) // 2
            is_no = self._is_no((yield middle), low, unknown, middle)
            unknown, value = (unknown, middle) if is_no else (middle + 1, value)
        return value

    def _is_no(self, answer: Attempt[list[Result]], low: int, unknown: int, value: int) -> bool:
        """Each value from ``low`` that is below ``unknown`` gives Yes."""
        for message in answer.warnings:
            warn(message)
        if answer.error:
            tried = f"; every value from {low} to {unknown - 1} gives Yes" if unknown > low else ""
            least = (
                f", so the least is {unknown} or more"
                if tried and isinstance(answer.error, LimitError)
                else ""
            )
            raise answer.error.followed_by(f"\n    the search stopped at {self.name}={value}{tried}{least}")
        return bool(answer.value and answer.value[0].verdict == "No")


def _is_refused(value: int, error: ChaseError | None) -> bool:
    """Rules that were written for 1 and up may also divide by 0, or build a team of nobody."""
    return isinstance(error, RulesError) and (value == 0 or error.code == "objection")
