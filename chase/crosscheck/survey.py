"""One solve gives the value of every start on a graph, and so shows which starts are hardest."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from random import Random
from time import monotonic
from typing import NamedTuple

from chase.crosscheck.search import DENSEST, LARGEST_TINY, SMALL, Board, Search, work
from chase.engine.game import ALICE, BOB
from chase.engine.pool import Job, Pool
from chase.engine.program import Program
from chase.engine.retrograde import SolvedGame, solve_game
from chase.engine.verdicts import Verdict
from chase.errors import InputError, LimitError
from chase.instance import Instance
from chase.options import Options
from chase.terms import Vertex

_SAMPLED_STARTS = 16  # where each start needs its own solve


class Start(NamedTuple):
    bob: Vertex
    alice: Vertex
    verdict: Verdict
    plies: int | None
    position: int
    is_spare: bool = False


Survey = Callable[[Program, Board], list[Start]]


@dataclass(frozen=True)
class Trial:
    """A case and what clingo says of it."""

    case: Instance
    verdict: Verdict
    plies: int | None = None  # None for a draw, and where only the verdict was asked for
    family: str | None = None


def every_start(program: Program, board: Board) -> list[Start]:
    """Run this in a worker."""
    return _survey(program, board)[0]


def hardest_starts(program: Program, board: Board, with_spares: bool = False) -> list[Start]:
    """Run this in a worker. All the starts of a tiny graph; of others a few, half of them Yes.

    Spares are further starts on a small graph, with which a caller can even up the verdicts overall.
    """
    starts, holding_moves = _survey(program, board)
    graph = board.graph
    if len(graph.nodes) <= LARGEST_TINY:
        return starts
    Random(len(graph.edges)).shuffle(starts)
    can_move = {source for source, _ in graph.edges}
    equal = [start for start in starts if start.bob == start.alice][:1]

    def ranked(verdict: Verdict) -> list[Start]:
        some = [start for start in starts if start.verdict == verdict and start.bob != start.alice]
        deepest = sorted((start for start in some if start.plies is not None), key=lambda s: -(s.plies or 0))
        narrowest = sorted([start for start in some if start.plies is None][:200], key=holding_moves)
        stuck = {(start.bob in can_move, start.alice in can_move): start for start in some}
        stuck.pop((True, True), None)
        picks = zip_longest(deepest[:3], narrowest[:3], stuck.values(), some[:16])
        return list(dict.fromkeys(start for round in picks for start in round if start))

    each = 5 if len(graph.nodes) <= SMALL[1] else 3 if work(graph) < DENSEST / 10 else 1
    yes, no = ranked("Yes"), ranked("No")
    each = max(1, min(each, len(yes), len(no)))
    spares = yes[each:] + no[each:] if with_spares and len(graph.nodes) <= SMALL[1] else []
    return yes[:each] + no[:each] + equal + [start._replace(is_spare=True) for start in spares]


def _survey(program: Program, board: Board) -> tuple[list[Start], Callable[[Start], int]]:
    """The starts, and how many moves hold the draw at each."""
    graph = board.graph
    pairs = [(b, a) for b in graph.nodes for a in graph.nodes if b != a or board.allows_equal_starts]
    games: dict[tuple[Vertex, Vertex], SolvedGame]
    if program.reads_starts:
        pairs = sorted(Random(0).sample(pairs, min(len(pairs), _SAMPLED_STARTS)), key=pairs.index)
        games = {pair: solve_game(program, graph.starting_at(*pair)) for pair in pairs}
    else:
        games = dict.fromkeys(pairs, solve_game(program, graph))
    starts = []
    for (bob, alice), solved in games.items():
        game = solved.game
        if bob in game.homes[BOB] and alice in game.homes[ALICE]:
            position = game.position(game.homes[BOB][bob], game.homes[ALICE][alice], game.first)
            verdict: Verdict = "No" if position in game.no else "Yes"
            starts.append(Start(bob, alice, verdict, solved.plies.get(position), position))
    if not starts:
        raise InputError(f"{graph.origin.where}: these rules let nobody start on a vertex; see begins/3")

    def holding_moves(start: Start) -> int:
        game = games[start.bob, start.alice].game
        return sum(move not in game.winners for move in game.moves(start.position))

    return starts, holding_moves


def trials(board: Board, starts: Iterable[Start]) -> list[Trial]:
    return [Trial(board.graph.starting_at(s.bob, s.alice), s.verdict, s.plies, board.family) for s in starts]


@dataclass
class Surveyor:
    """Keeps the workers surveying boards ahead of their use."""

    pool: Pool
    programs: list[Program]
    survey: Survey
    deadline: float | None = None  # with one, a board that reaches a limit is skipped
    patience: float | None = None  # seconds for one board
    skipped: int = 0

    @staticmethod
    def for_search(
        pool: Pool, programs: list[Program], survey: Survey, search: Search, options: Options
    ) -> "Surveyor":
        """No one board may use up the search's time."""
        patience = min(options.timeout, max(5, search.time / 5))
        return Surveyor(pool, programs, survey, monotonic() + search.time, patience)

    def surveys(self, boards: Iterable[Board]) -> Iterator[tuple[Board, list[list[Start]]]]:
        """Each board, in order, with its starts under each program."""
        pending: deque[tuple[Board, list[Job[list[Start]]]]] = deque()
        upcoming = iter(boards)
        too_costly = float("inf")
        while True:
            while len(pending) < 4 * self.pool.size and (board := next(upcoming, None)):
                if work(board.graph) >= too_costly and self._is_in_time():
                    self.skipped += 1
                else:
                    pending.append((board, [self._submit(program, board) for program in self.programs]))
            if not pending:
                return
            board, jobs = pending.popleft()
            while self._is_in_time() and any(job.outcome is None for job in jobs):
                self.pool.advance(0.1)
                self.pool.on_tick()
            if not self._is_in_time():
                return
            try:
                starts = [self.pool.wait(job) for job in jobs]
            except LimitError:
                if self.deadline is None or len(board.graph.nodes) <= LARGEST_TINY:
                    raise
                self.skipped += 1
                too_costly = min(too_costly, work(board.graph))
            else:
                yield board, starts

    def _is_in_time(self) -> bool:
        return self.deadline is None or monotonic() < self.deadline

    def _submit(self, program: Program, board: Board) -> Job[list[Start]]:
        where = board.graph.origin.where
        return self.pool.submit(self.survey, program, board, where=where, timeout=self.patience)
