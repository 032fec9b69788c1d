"""What a command or a library call works with: the options, the problem, the rules and the workers."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from chase.errors import Attempt, InputError
from chase.instance import Instance, for_worker, require_instance
from chase.options import Options
from chase.rules import ruleset
from chase.rules.admission import refuse_unknown_settings
from chase.rules.ruleset import Rules
from chase.solving.questions import Question
from chase.solving.stream import Stream, Work, asking
from chase.workers.child import Limits
from chase.workers.pool import Backend, Pool

if TYPE_CHECKING:
    from chase.problems.problem import Problem
    from chase.workers.cluster import Cluster

Value = TypeVar("Value")


class Session:
    def __init__(self, options: Options) -> None:
        if not isinstance(options, Options):
            raise InputError(f"expected chase.Options, not {type(options).__name__}")
        self.options = options
        self.pool = Pool(options.jobs, Limits(options.timeout, options.memory))
        self._spare_pool = Pool(1, Limits(options.timeout, options.memory))
        self._cluster: Cluster | None = None
        self._warned: set[str] = set()

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.close()
        self._spare_pool.close()
        if self._cluster:
            self._cluster.close()

    @cached_property
    def problem(self) -> "Problem":
        from chase.problems import catalogue

        return catalogue.find(self.options.problem or catalogue.DEFAULT)

    def started(self, case: Instance) -> Instance:
        """A case without starts takes those of the problem, if that fixes them."""
        starts = self.options.problem and self.problem.starts
        return case.starting_at(*starts) if starts and (case.bob, case.alice) == (None, None) else case

    def cases(self, given: Iterable[object]) -> Iterator[Instance]:
        """What a caller of the library passed as cases."""
        if isinstance(given, str) or hasattr(given, "nodes") or not isinstance(given, Iterable):
            raise InputError(f"expected a list of chase.Instance, not {type(given).__name__}")
        return (self.started(require_instance(case)) for case in given)

    @cached_property
    def rules(self) -> Rules:
        return self.load(self.options)

    def load(self, options: Options) -> Rules:
        """The options' rules, on top of those of any problem."""
        if self.options.problem:
            options = replace(
                options,
                rules=options.rules or self.problem.rules,
                variants=[*self.problem.variants, *options.variants],
                constants={**self.problem.constants, **options.constants},
            )
        return ruleset.load(options, self.pool)

    def load_sides(self, against: Options | None, other_constants: Collection[str]) -> tuple[Rules, ...]:
        """The session's rules and any others, each with its own constants. Someone must know each -c."""
        sides = [self.rules] if against is None else [self.rules, self.load(against)]
        own = tuple(rules.with_own_settings() for rules in sides)
        known = {*other_constants, *(name for rules in own for name in rules.settings)}
        for rules in sides:
            refuse_unknown_settings(rules, known, "the conditions" if against is None else "the other side")
        if against:  # What is set for the second side alone must be its own.
            apart = {n: v for n, v in sides[1].settings.items() if sides[0].settings.get(n) != v}
            refuse_unknown_settings(sides[1].with_settings(apart), (), "the second side")
        return own

    @cached_property
    def backend(self) -> Backend:
        if self.options.cluster is None:
            return self.pool
        from chase.workers.cluster import Cluster

        self._cluster = Cluster(self.options.cluster)
        return self._cluster

    def stream(
        self,
        work: Work[Value],
        rules: Rules | None = None,
        seconds: float | None = None,
    ) -> Stream[Value]:
        limits = Limits(seconds or self.options.timeout, self.options.memory)
        return Stream(self.backend, limits, work, rules or self.rules)

    def ask(
        self, question: Question[Value], rules: Rules | None = None, seconds: float | None = None
    ) -> Stream[Value]:
        return self.stream(asking(question), rules, seconds)

    def shown(self, case: Instance) -> list[str]:
        """What the rules #show. This has a worker of its own, as a stream may hold all the others."""
        if not self.rules.files.shows:
            return []
        from chase.solving import shown

        return self._spare_pool.call(shown.lines, self.rules, for_worker(case), where=case.origin.where)

    def values(self, stream: Stream[Value], cases: Sequence[Instance]) -> list[Value]:
        return [self.take(attempted) for _, attempted in stream.answers(cases)]

    def take(self, attempted: Attempt[Value]) -> Value:
        """The value, or its error. A warning is given only the first time."""
        fresh = [message for message in attempted.warnings if message not in self._warned]
        self._warned.update(fresh)
        return Attempt(attempted.value, attempted.error, fresh).get()
