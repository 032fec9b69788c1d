"""Streams of cases through the workers, with one solve for consecutive cases on one board."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from chase.engine import verdicts
from chase.engine.pool import Job, Pool
from chase.engine.program import Program, RuleFiles, build
from chase.engine.verdicts import Result
from chase.errors import ChaseError
from chase.instance import Instance, Origin
from chase.options import Options

_LARGEST_GROUP = 20_000
_VETTING_TIMEOUT = 30

Answer = list[Result] | ChaseError
# None in a stream of cases means that the next is slow in coming, so what is in hand should go out.
Cases = Iterable[Instance | ChaseError | None]


def load_program(options: Options, pool: Pool) -> Program:
    files = RuleFiles.load(options)
    return pool.call(build, files, where="the rules", timeout=max(options.timeout, _VETTING_TIMEOUT))


@dataclass
class _Group:
    """Consecutive cases on one board. Only the first is kept whole."""

    board: Instance
    members: list[tuple[verdicts.Starts, Origin]] = field(default_factory=list)

    def admit(self, case: Instance) -> bool:
        if case.bob is None or case.alice is None or len(self.members) == _LARGEST_GROUP:
            return False
        # Cases from .lp files bring checks of their own.
        if case.origin.fact_lines or not (
            case is self.board or (self.members and case.shares_board_with(self.board))
        ):
            return False
        self.members.append(((case.bob, case.alice), case.origin))
        return True

    def cases(self) -> Iterator[Instance]:
        for starts, origin in self.members:
            yield Instance(self.board.nodes, self.board.edges, *starts, self.board.facts, origin=origin)


@dataclass(frozen=True)
class Solver:
    """Answers streams of cases in order. A failed case gives its error, and the stream goes on."""

    pool: Pool
    program: Program
    verifies: bool = False
    every_start: bool = False
    names_winners: bool = True

    def answers(self, cases: Cases) -> Iterator[Answer]:
        pending: deque[tuple[_Group, Job[list[Result]]] | ChaseError] = deque()
        for item in self._grouped(cases):
            if item is not None:
                pending.append(item if isinstance(item, ChaseError) else (item, self._submit(item)))
            # A window of a few jobs a worker keeps them busy and the memory flat.
            while pending and (item is None or len(pending) > 4 * self.pool.size or _is_ready(pending[0])):
                yield from self._collect(pending.popleft())
        while pending:
            yield from self._collect(pending.popleft())

    def results(self, cases: Iterable[Instance]) -> Iterator[Result]:
        """The same, but raising the first error."""
        for answer in self.answers(cases):
            if isinstance(answer, ChaseError):
                raise answer
            yield from answer

    def _grouped(self, cases: Cases) -> Iterator[_Group | ChaseError | None]:
        can_share = not (self.every_start or self.verifies or self.program.reads_starts)
        group = None
        for case in _errors_in_line(cases):
            if group and isinstance(case, Instance) and group.admit(case):
                continue
            if group:
                yield group
            group = _Group(case) if isinstance(case, Instance) else None
            if not (group and can_share and group.admit(group.board)):
                yield group or case  # type: ignore[misc]
                group = None
        if group:
            yield group

    def _submit(self, group: _Group) -> Job[list[Result]]:
        board, where = group.board, group.board.origin.where
        if len(group.members) > 1:
            starts = [starts for starts, _ in group.members]
            return self.pool.submit(
                verdicts.solve_listed, self.program, board, starts, self.names_winners, where=where
            )
        settings = self.every_start, self.names_winners, self.verifies
        return self.pool.submit(_solve, self.program, board, *settings, where=where)

    def _collect(self, entry: tuple[_Group, Job[list[Result]]] | ChaseError) -> Iterator[Answer]:
        if isinstance(entry, ChaseError):
            yield entry
            return
        group, job = entry
        try:
            results = self.pool.wait(job)
        except ChaseError as error:
            if len(group.members) <= 1:
                yield error
                return
            # The fault may lie with one start, and each case is owed its own limits.
            for case in group.cases():
                yield from self._collect((_Group(case), self._submit(_Group(case))))
        else:
            yield from ([result] for result in results) if len(group.members) > 1 else [results]


def _is_ready(entry: tuple[_Group, Job[list[Result]]] | ChaseError) -> bool:
    return isinstance(entry, ChaseError) or entry[1].outcome is not None


def _errors_in_line(cases: Cases) -> Iterator[Instance | ChaseError | None]:
    """A reader's error must wait its turn behind the cases that it read before."""
    try:
        yield from cases
    except ChaseError as error:
        yield error


def _solve(
    program: Program, instance: Instance, every_start: bool, names_winners: bool, verifies: bool
) -> list[Result]:
    results = (verdicts.solve_every_start if every_start else verdicts.solve_one)(
        program, instance, names_winners
    )
    if verifies:
        from chase.engine.retrograde import verify  # most runs are spared the import

        verify(program, instance, results, every_start)
    return results
