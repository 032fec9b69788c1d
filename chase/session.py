"""What a command or a library call works with: the options, the problem, the rules and the workers."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from chase.errors import InputError, Outcome
from chase.instance import Instance, copy_for_worker, validate_instance
from chase.options import Options
from chase.rules import ruleset
from chase.rules.ruleset import Rules
from chase.rules.validation import validate_settings
from chase.solving.queries import Query
from chase.solving.stream import Stream, Work, work_for_query
from chase.workers.child import Limits
from chase.workers.pool import Backend, Pool

if TYPE_CHECKING:
    from chase.problems.problem import Problem
    from chase.workers.cluster import Cluster

Value = TypeVar("Value")


class Session:
    """Holds the options, and loads the problem, the rules and the workers when they are first needed.

    Use it in a `with` statement, which cancels any unfinished work at its end.
    """

    def __init__(self, options: Options) -> None:
        if not isinstance(options, Options):
            raise InputError(f"expected chase.Options, not {type(options).__name__}")
        self.options = options
        self.pool = Pool(options.jobs, Limits(options.timeout, options.memory))
        self._show_pool = Pool(1, Limits(options.timeout, options.memory))
        self._cluster: Cluster | None = None
        self._issued_warnings: set[str] = set()

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.close()
        self._show_pool.close()
        if self._cluster:
            self._cluster.close()

    @cached_property
    def problem(self) -> "Problem":
        """The problem that the options name, or else the default one."""
        from chase.problems import catalogue

        return catalogue.find(self.options.problem or catalogue.DEFAULT)

    def with_default_starts(self, case: Instance) -> Instance:
        """Return the case, with the problem's fixed starts if the case has none of its own."""
        has_starts = case.bob is not None or case.alice is not None
        if not has_starts and self.options.problem and self.problem.starts:
            return case.starting_at(*self.problem.starts)
        return case

    def validated_cases(self, given: Iterable[object]) -> Iterator[Instance]:
        """Check what a caller of the library passed as cases, and yield each with any fixed starts."""
        if isinstance(given, str) or hasattr(given, "nodes") or not isinstance(given, Iterable):
            raise InputError(f"expected a list of chase.Instance, not {type(given).__name__}")
        return (self.with_default_starts(validate_instance(case)) for case in given)

    @cached_property
    def rules(self) -> Rules:
        """The rules that the session's options name."""
        return self.load_rules(self.options)

    def load_rules(self, options: Options) -> Rules:
        """Load the rules that the options name, on top of those of the session's problem."""
        if self.options.problem:
            options = replace(
                options,
                rules=options.rules or self.problem.rules,
                variants=[*self.problem.variants, *options.variants],
                constants={**self.problem.constants, **options.constants},
            )
        return ruleset.load(options, self.pool)

    def load_rule_sets(self, against: Options | None, other_constants: Collection[str]) -> tuple[Rules, ...]:
        """Return the session's rules and any rules to compare them with, each with the constants it uses.

        Raises InputError for a -c that neither the rules nor ``other_constants`` know.
        """
        loaded = [self.rules]
        if against is not None:
            loaded.append(self.load_rules(against))
        rule_sets = tuple(rules.with_applicable_settings() for rules in loaded)
        known = {*other_constants, *(name for rules in rule_sets for name in rules.settings)}
        for rules in loaded:
            validate_settings(rules, known, "the conditions" if against is None else "the other side")
        if against is not None:
            # A constant that is set for the second side alone must be one of that side's.
            first, second = loaded
            second_only = {
                name: value for name, value in second.settings.items() if first.settings.get(name) != value
            }
            validate_settings(second.with_settings(second_only), (), "the second side")
        return rule_sets

    @cached_property
    def backend(self) -> Backend:
        """The place where cases are solved: the cluster that the options name, or else local workers."""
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
        """Return a Stream, which sends cases to the workers in batches and yields their answers in order.

        ``rules`` and ``seconds`` replace the session's rules and its time limit for one case.
        """
        limits = Limits(seconds or self.options.timeout, self.options.memory)
        return Stream(self.backend, limits, work, rules or self.rules)

    def query_stream(
        self, query: Query[Value], rules: Rules | None = None, seconds: float | None = None
    ) -> Stream[Value]:
        """Return a stream that answers the query for each case, with arguments as for `stream`."""
        return self.stream(work_for_query(query), rules, seconds)

    def shown_lines(self, case: Instance) -> list[str]:
        """Return the lines that the rules' #show statements give for the case.

        This uses a worker of its own, because a stream may be holding all the others.
        """
        if not self.rules.files.shows:
            return []
        from chase.solving import shown

        return self._show_pool.call(
            shown.shown_lines, self.rules, copy_for_worker(case), where=case.origin.where
        )

    def collect(self, stream: Stream[Value], cases: Sequence[Instance]) -> list[Value]:
        """Return the stream's answer for each case, or raise the first error."""
        return [self.unwrap(outcome) for _, outcome in stream.answers(cases)]

    def unwrap(self, outcome: Outcome[Value]) -> Value:
        """Return the outcome's value or raise its error, after issuing those of its warnings that are new."""
        new_warnings = [message for message in outcome.warnings if message not in self._issued_warnings]
        self._issued_warnings.update(new_warnings)
        return Outcome(outcome.value, outcome.error, new_warnings).unwrap()
