"""--least: for each case, the least value of a constant at which the verdict is No.

Values are tried upwards, one by one. Where the constant is a deadline, the verdict can change only once,
so the search takes growing strides and then bisects. Cases that need the same value are solved together.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from chase.errors import ChaseError, InputError, LimitError, Outcome, RulesError, capture, did_you_mean
from chase.instance import Instance
from chase.result import Result
from chase.rules.ranges import ConstantRange, range_of
from chase.rules.ruleset import Rules
from chase.solving.queries import ResultQuery
from chase.solving.stream import run_query
from chase.terms import INTEGERS, PLAYERS
from chase.workers.pool import Call, Pool

_Answer = Outcome[list[Result]]


@dataclass(frozen=True)
class LeastValueSearch:
    """Finds the least value of a constant for each case of a batch. Each value has the full limits."""

    name: str  # of the constant
    low: int | None  # the ends of the range, if the user gave them
    high: int | None
    constant_range: ConstantRange  # what the rules say about its values
    verify: bool

    @staticmethod
    def from_rules(
        rules: Rules, pool: Pool, name: str, low: int | None, high: int | None, verify: bool
    ) -> "LeastValueSearch":
        """Validate the constant and the range given to --least, and return a LeastValueSearch for them."""
        _validate_constant(rules, name)
        ends = [end for end in (low, high) if end is not None]
        if not all(type(end) is int and end in INTEGERS for end in ends) or ends != sorted(ends):
            raise InputError(f"--least {name}: the range must run upwards, between 32-bit integers")
        constant_range = pool.call(range_of, rules, name, where="the rules")
        return LeastValueSearch(name=name, low=low, high=high, constant_range=constant_range, verify=verify)

    def __call__(self, rules: Rules, cases: Sequence[Instance], call: Call) -> list[Outcome[int | None]]:
        """Return each case's least value of the constant that gives No, or None if no value does."""
        searches = [_CaseSearch(self, case) for case in cases]
        is_alone = len(cases) == 1
        active = [search for search in searches if not search.is_over]

        if active and self.constant_range.without_deadline and self.high is None:
            without_deadline = self.constant_range.without_deadline.with_settings(rules.settings)
            answers = self._solve(without_deadline, active, call, winners=True, is_alone=is_alone)
            for search, answer in zip(active, answers, strict=True):
                search.record_without_deadline(answer)
            active = [search for search in active if not search.is_over]

        while active:
            value = min(search.next_value() for search in active)
            at_value = [search for search in active if search.next_value() == value]
            rules_at_value = rules.with_settings({**rules.settings, self.name: str(value)})
            answers = self._solve(rules_at_value, at_value, call, winners=False, is_alone=is_alone)
            for search, answer in zip(at_value, answers, strict=True):
                search.record(value, answer)
            active = [search for search in active if not search.is_over]
        return [search.outcome for search in searches]

    def _solve(
        self, rules: Rules, searches: Sequence["_CaseSearch"], call: Call, *, winners: bool, is_alone: bool
    ) -> list[_Answer]:
        """Solve each search's case under these rules, and return the results or the error of each.

        If the whole call fails, as at a limit, the error is the answer of a case that ``is_alone``
        in its batch. Otherwise it is raised, and the stream then runs each case again by itself.
        """
        query = ResultQuery(winners=winners, verify=self.verify)
        outcome = capture(run_query, query, rules, [search.case for search in searches], call)
        if outcome.error and is_alone:
            return [Outcome(error=outcome.error)]
        return outcome.unwrap()


def _validate_constant(rules: Rules, name: str) -> None:
    """Raise InputError unless the rules have a constant of this name that -c has not set."""
    symbols, flag = rules.symbols, f"--least {name}"
    referenced = {reference.term for reference in rules.external_references}
    constants = {*symbols.constants, *referenced.intersection(symbols.names)}
    if name in PLAYERS or name not in constants | symbols.names:
        hint = did_you_mean(name, constants) or f"; they have {', '.join(sorted(constants)) or 'none'}"
        raise InputError(f"{flag}: the rules have no constant of that name{hint}")
    if name in rules.settings:
        raise InputError(f"{flag}: -c sets this constant too; to begin at a value, write {name}=LOW..HIGH")


class _CaseSearch:
    """The state of the search on one case."""

    def __init__(self, least: LeastValueSearch, case: Instance) -> None:
        self.case = case
        self.outcome: Outcome[int | None] = Outcome()
        self.is_over = False
        self._least = least
        self._low = least.constant_range.lowest if least.low is None else least.low
        self._last = max(len(case.nodes), self._low, 1) if least.high is None else least.high
        self._first_unknown = self._low  # Every value from _low to just below this one gives Yes.
        self._least_no: int | None = None  # the least value so far that gives No
        self._is_monotone = False  # whether some value gives No, and so does each one above it
        if least.name in case.declarations.constants:  # The board was built with another value.
            self._finish(
                error=InputError(
                    f"{case.origin.where}: the instance has the constant {least.name} too, "
                    "and --least changes only the rules; rename one, or try each value with -c"
                )
            )
        else:
            self._finish_if_settled()

    def next_value(self) -> int:
        """Return the next value to try for the constant that --least varies."""
        if self._least_no is not None:
            return (self._first_unknown + self._least_no) // 2
        if self._is_monotone and self._first_unknown > self._low:
            last_yes = self._first_unknown - 1
            return last_yes + max(1, (last_yes - self._low) // 2)
        return self._first_unknown

    def record_without_deadline(self, answer: _Answer) -> None:
        """Use the winner of the game with no limit on rounds to end the search, or to allow larger strides.

        Some deadline gives No if and only if Alice wins that game.
        """
        if not answer.value:
            return  # That game could not be solved, so the values are tried one by one.
        if answer.value[0].winner == "alice":
            self._is_monotone = True
        else:
            self._finish()

    def record(self, value: int, answer: _Answer) -> None:
        """Narrow the range of values left to try, given the verdict at one value of the constant.

        The search is for the least value at which the verdict is No. An error normally ends it.
        """
        if self._is_below_range(value, answer.error):
            self._low = self._first_unknown = value + 1
            return
        self.outcome.warnings += [text for text in answer.warnings if text not in self.outcome.warnings]
        if answer.error:
            self._finish(error=self._with_progress(answer.error, value))
            return
        if answer.value and answer.value[0].verdict == "No":
            self._least_no = value
        else:
            self._first_unknown = value + 1
        self._finish_if_settled()

    def _finish_if_settled(self) -> None:
        """End the search if the least value is known, or if no value is left to try."""
        if self._first_unknown == self._least_no:
            self._finish(value=self._least_no)
        elif self._first_unknown > self._last and not self._is_monotone:
            is_conclusive = self._least.high is not None or self._least.constant_range.saturates
            self._finish(error=None if is_conclusive else self._inconclusive_error())

    def _finish(self, value: int | None = None, error: ChaseError | None = None) -> None:
        """End the search with this value or error."""
        self.outcome.value = value
        self.outcome.error = error
        self.is_over = True

    def _is_below_range(self, value: int, error: ChaseError | None) -> bool:
        """Return whether an error at the lowest value only means that it is too low, so it can be skipped.

        Rules that were written for 1 and up may say so with error/1, but may also divide by 0.
        """
        may_skip = self._least.low is None and not self._is_monotone and value == self._low < self._last
        return may_skip and isinstance(error, RulesError) and (value == 0 or error.code == "rule error")

    def _with_progress(self, error: ChaseError, value: int) -> ChaseError:
        """Return the error with a line added to its message that says which values have been tried."""
        progress = f"\n    the search stopped at {self._least.name}={value}"
        if self._first_unknown > self._low:
            progress += f"; every value from {self._low} to {self._first_unknown - 1} gives Yes"
            if isinstance(error, LimitError):
                progress += f", so the least is {self._first_unknown} or more"
        return error.followed_by(progress)

    def _inconclusive_error(self) -> LimitError:
        """Return the error for when every value tried gave the verdict Yes, but a larger one may not."""
        name, last = self._least.name, self._last
        return LimitError(
            f"{self.case.origin.where}: every value of {name} from {self._low} to {last} gives Yes, "
            "and chase cannot tell whether a larger one gives No; "
            f"to go on, write --least {name}={last + 1}..{10 * last}"
        )
