"""Solve candidate graphs as ordinary cases, to learn or to confirm whether they meet the target."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing

from chase.errors import ChaseError, LimitError, Outcome, VerificationError
from chase.finding.cubes import Candidate
from chase.finding.scheduler import MAX_RETRIES
from chase.finding.target import Target
from chase.instance import Instance, Origin, with_reverse_edges
from chase.result import Result
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.queries import ResultQuery
from chase.solving.stream import Stream
from chase.solving.symbolic_graph import SearchSpace
from chase.terms import label
from chase.workers.exit_status import WORKER_LOST_ERRORS
from chase.workers.pool import out_of_time

_CaseOutcome = Outcome[list[Result]]


class CandidateSolver:
    """Solves cases under each of a target's rule sets."""

    def __init__(self, session: Session, target: Target) -> None:
        self._session = session
        self._target = target
        self._query = ResultQuery(winners=target.goal == "winner", verify=session.options.verify)
        # The streams are kept, because each learns how large its batches should be.
        self._streams = [session.query_stream(self._query, rules) for rules in target.rule_sets]

    def check_each(
        self, cases: Sequence[Instance], deadline: float, must_match: bool
    ) -> Generator[bool, None, None]:
        """Solve each case, and yield whether its result is the one that the search looks for.

        ``must_match`` says that clingo found the cases on a symbolic graph, so any other answer is a fault
        in chase. Raises LimitError at the deadline.
        """
        with ExitStack() as stack:
            outcomes_by_rule_set = [
                stack.enter_context(closing(self._solve_each(stream, rules, cases, deadline)))
                for stream, rules in zip(self._streams, self._target.rule_sets, strict=True)
            ]
            for case, *outcomes in zip(cases, *outcomes_by_rule_set, strict=True):
                if any(outcome.code == "illegal start" for outcome in outcomes):
                    yield False
                    continue
                results = [self._unwrap_result(case, outcome) for outcome in outcomes]
                is_match = self._target.is_met(results)
                if must_match and not is_match:
                    raise VerificationError(
                        f"{describe_graph(case)} has the verdict in the search, but not when solved by itself"
                    )
                yield is_match

    def _solve_each(
        self, stream: Stream[list[Result]], rules: Rules, cases: Sequence[Instance], deadline: float
    ) -> Generator[_CaseOutcome, None, None]:
        """Solve the cases under ``rules``, and yield each one's result or error.

        Raises LimitError at the deadline.
        """
        answered = 0
        for case, outcome in stream.answers(cases, until=deadline):
            yield self._retry_if_lost(outcome, rules, case, deadline)
            answered += 1
        if answered < len(cases):
            raise out_of_time()

    def _retry_if_lost(
        self, outcome: _CaseOutcome, rules: Rules, case: Instance, deadline: float
    ) -> _CaseOutcome:
        """Solve the case again if its worker process died, and return the final result or error."""
        for _ in range(MAX_RETRIES):
            if not isinstance(outcome.error, WORKER_LOST_ERRORS):
                break
            answers = list(self._session.query_stream(self._query, rules).answers([case], until=deadline))
            if not answers:
                raise out_of_time()
            _, outcome = answers[0]
        return outcome

    def _unwrap_result(self, case: Instance, outcome: _CaseOutcome) -> Result:
        """Return the case's result, or raise its error with a description of the graph."""
        try:
            return self._session.unwrap(outcome)[0]
        except LimitError:
            raise
        except ChaseError as error:
            hint = "Fix the rules, or leave it out with --where or --vertices"
            raise error.followed_by(f"\n    That is {describe_graph(case)}. {hint}") from None


def as_case(space: SearchSpace, candidate: Candidate) -> Instance:
    """Convert a candidate graph to an Instance, in which an undirected edge goes both ways."""
    edges = sorted(with_reverse_edges(candidate.edges)) if space.undirected else candidate.edges
    origin = Origin(f"a graph with n = {len(space.vertices)}")
    return Instance(space.vertices, edges, *candidate.starts, origin=origin)


def describe_graph(case: Instance) -> str:
    """Return the case's vertices, edges and starts in words, for an error message."""
    edges = " ".join(f"{source}>{target}" for source, target in case.edges) or "none"
    starts = "" if case.bob is None else f", Bob on {label(case.bob)} and Alice on {label(case.alice)}"
    return f"the graph on the vertices {case.nodes[0]} to {case.nodes[-1]} with the edges {edges}{starts}"
