"""Cases from families of graphs, for a problem that has a `write`. An item is a trial."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from random import Random
from time import monotonic

from chase.crosscheck.budget import Budget
from chase.crosscheck.cases.boards import LARGEST_TINY, LIMITS, SMALL, TINY, Board, Boards
from chase.crosscheck.cases.deep_graphs import Climb
from chase.crosscheck.cases.families import FAMILIES
from chase.crosscheck.cases.fit import named_vertices
from chase.crosscheck.cases.smaller_graphs import GraphShrinker
from chase.crosscheck.cases.solving_boards import BoardSolver
from chase.crosscheck.cases.source import Editor, Size, Test
from chase.crosscheck.cases.starts import Pick
from chase.crosscheck.cases.trials import Oracle, Trial, UnfaithfulWriteError, most_work, work, written
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.session import Session

_FIRST_MEDIUM = (SMALL[1] + 1, 30)
_LARGEST_BATCH = 200
_CARRIED_OVER = 3
_EVERY_START_UP_TO = 20  # vertices; half as many where each start needs a solve of its own


class GraphSource:
    """With ``other_rules`` the cases are for comparing: they take every start, and need no text."""

    def __init__(
        self,
        session: Session,
        rules: Rules,
        budget: Budget,
        other_rules: Rules | None = None,
        admits: Callable[[Instance], bool] = lambda _: True,
    ) -> None:
        self.session, self.problem, self.rules = session, session.problem, rules
        self.oracle, self._budget, self._admits = Oracle(session, rules), budget, admits
        self._is_for_solver = other_rules is None
        self._named = named_vertices(rules) | named_vertices(other_rules or rules)
        self._boards = Boards(self.problem, budget.beyond_spec)
        self._solver = self.board_solver(
            "hardest and spares" if other_rules is None else "every", budget.seconds
        )
        self._random, self._tiny, self._answers = Random(budget.seed), list[Trial](), Counter[str]()
        self._room, self.has_given_deepest = 1, False
        self.exhausted = 1  # every legal graph of up to this many vertices has been handed out

    def board_solver(self, pick: Pick, seconds: float = math.inf) -> BoardSolver:
        return BoardSolver(self.session, self.rules, pick, self._named, seconds, self._admits)

    @property
    def skipped(self) -> int:
        return self._solver.skipped

    @property
    def families(self) -> Sequence[str]:
        sized = FAMILIES if self._boards.largest >= SMALL[0] else ()
        return [TINY, *sized] if self.problem.vertices[0] <= LARGEST_TINY else list(sized)

    def batches(self) -> Iterator[list[Trial]]:
        """What a pass needs comes early, and the first lap reaches every family."""
        solver = self._solver
        limits = self._boards.at_the_limits(Random(self._budget.seed))
        if self.session.options.problem:
            self._try_the_write()
        yield from self.tiny(range(2, LARGEST_TINY))
        for trials in solver.whole_cases(limits, LIMITS):
            yield self._mixed(trials)
            if self.problem.size(trials[0].case)[1] >= self.problem.most_edges:
                break  # The others may be slow, so they wait for the first lap's end.
        yield from (self._mixed(trials) for trials in solver.trials(self._boards.deepest()) if trials)
        self.has_given_deepest = monotonic() < solver.deadline and not solver.skipped
        yield from self.tiny([LARGEST_TINY])
        yield from self.laps(limits)

    def _try_the_write(self) -> None:
        """Before any solver is judged by it."""
        boards = [*islice(self._boards.tiny([LARGEST_TINY]), 0, 60, 6)]
        boards += self._boards.one_of_each(Random(0), (SMALL[0], SMALL[0] + 1))
        if trials := [own[0] for own in self._solver.trials(boards) if own]:
            self.as_text(trials)

    def tiny(self, sizes: Iterable[int]) -> Iterator[list[Trial]]:
        for size in sizes:
            yield from self._batched(self._solver.trials(self._boards.tiny([size])))
            if monotonic() < self._solver.deadline:
                self.exhausted = size

    def laps(self, limits: Iterable[Instance] = ()) -> Iterator[list[Trial]]:
        solver, boards, random = self._solver, self._boards, Random(self._budget.seed)
        climb = Climb(
            self.session, self.rules, solver.question, boards, Random(self._budget.seed), solver.deadline
        )

        def lap(*spans: tuple[int, int]) -> Iterator[list[Trial]]:
            return self._batched(
                solver.trials(b for sizes in spans for b in boards.one_of_each(random, sizes))
            )

        for number in count():
            before = self._answers.total()
            yield from lap(SMALL, SMALL, (_FIRST_MEDIUM[0], boards.largest - 1) if number else _FIRST_MEDIUM)
            yield from self._batched(solver.trials(climb.higher()))
            yield from lap((boards.largest, boards.largest))
            yield from map(self._mixed, solver.whole_cases(limits, LIMITS))
            yield from lap(*[SMALL] * 8)
            if monotonic() >= solver.deadline or self._answers.total() == before or boards.largest < SMALL[0]:
                return

    def _batched(self, by_board: Iterable[list[Trial]]) -> Iterator[list[Trial]]:
        """Batches start small, so a solver that fails at once is told so at once."""
        problem, batch, load = self.problem, list[Trial](), 0
        for trials in by_board:
            rarer = min(problem.answers.values(), key=self._answers.__getitem__)
            chosen = [t for t in trials if not t.starts[0].is_spare or t.answers(problem) == [rarer]]
            self._answers.update(trial.answers(problem)[0] for trial in chosen)
            batch += chosen
            load += sum(work(trial.case) for trial in chosen)
            if len(batch) >= self._room or load >= most_work(problem) / 2:
                yield self._mixed(batch)
                batch, load, self._room = [], 0, min(4 * self._room, _LARGEST_BATCH)
        if batch:
            yield self._mixed(batch)

    def _mixed(self, batch: list[Trial]) -> list[Trial]:
        """Leftover state shows when small cases follow large ones, or the reverse."""
        if all(trial.family == TINY for trial in batch):
            self._tiny += batch
            return batch
        if self.problem.one_case_a_file or not self._is_for_solver:
            return batch
        mixed = batch + self._random.sample(self._tiny, min(len(self._tiny), _CARRIED_OVER))
        return self._random.sample(mixed, len(mixed))

    def tests(self, items: Sequence[Trial], solved: bool = True) -> list[Test[Trial]]:
        if not self._is_for_solver:
            fresh = iter(self.oracle.trials([item.case for item in items if not item.starts]))
            trials = [item if item.starts else next(fresh) for item in items]
            return [Test("", trials, trials, range(len(trials)), 0)]
        return self.as_text(items, solved)

    def as_text(self, items: Sequence[Trial], solved: bool = True) -> list[Test[Trial]]:
        groups = [[item] for item in items] if self.problem.one_case_a_file else [list(items)]
        texts = [written(self.problem, [item.case for item in group]) for group in groups]
        as_read = iter(self._as_read(items, [case for _, seen in texts for case in seen], solved))
        tests = []
        for group, (text, _) in zip(groups, texts, strict=True):
            trials = [next(as_read) for _ in group]
            load = sum(min(work(trial.case) / most_work(self.problem), 1) for trial in trials)
            # The text may give the vertices names, and a failure may hang on those.
            kept = (
                [trial if solved else Trial(trial.case) for trial in trials] if self.problem.asks else group
            )
            tests.append(Test(text, trials, kept, range(len(trials)), load))
        return tests

    def _as_read(self, items: Sequence[Trial], seen: list[Instance], solved: bool) -> list[Trial]:
        """The answers are those of the cases in the text, whatever the text was made from."""
        pairs = list(zip(items, seen, strict=True))
        known = [bool(item.starts) and self._is_same_game(item.case, case) for item, case in pairs]
        unknown = [case for case, is_known in zip(seen, known, strict=True) if not is_known]
        fresh = iter(self.oracle.trials(unknown) if solved else map(self.oracle.placeholder, unknown))
        trials = []
        for (item, case), is_known in zip(pairs, known, strict=True):
            trial = item if is_known else next(fresh)
            if item.starts and solved and not is_known:
                if sorted(item.answers(self.problem)) != sorted(trial.answers(self.problem)):
                    raise _unfaithful(item.case, "has other answers")
                if item.answers(self.problem) == trial.answers(self.problem):
                    depths = zip(trial.starts, item.starts, strict=True)
                    trial = replace(trial, starts=tuple(new._replace(plies=old.plies) for new, old in depths))
            if not item.starts and len({*case.edges}) > len({*item.case.edges}):
                raise _unfaithful(item.case, "is larger")
            trials.append(Trial(item.case if is_known else case, trial.starts, item.family))
        return trials

    def _is_same_game(self, given: Instance, seen: Instance) -> bool:
        asks = self.problem.asks
        return (
            given.shares_board_with(seen)
            and (given.bob, given.alice) == (seen.bob, seen.alice)
            and (not asks or list(asks(given)) == list(asks(seen)))
        )

    def size(self, item: Trial) -> Size:
        return Size(*self.problem.size(item.case))

    def cost(self, item: Trial) -> int:
        return work(item.case)

    def identity(self, item: Trial) -> Hashable:
        return item.case

    def shrink(self, editor: Editor[Trial]) -> None:
        if (
            len(editor.item.case.nodes) > LARGEST_TINY > self.exhausted
            and self._is_for_solver
            and not self.problem.one_case_a_file
        ):
            # The deepest games come before the last tiny graphs, which may well show the same fault.
            tiny = list(chain(*self.board_solver("every").trials(self._boards.tiny([LARGEST_TINY]))))
            self.exhausted = LARGEST_TINY
            if tiny:
                editor.offer(tiny[0], lambda: tiny)
        GraphShrinker(editor, self.problem, self._admits, self._other_starts).run()

    def _other_starts(self, case: Instance) -> list[Trial]:
        is_illegal = bool(self.problem.violations(case))
        board = Board("", case.starting_at(None, None), case.bob == case.alice, is_illegal)
        is_few = len(case.nodes) <= _EVERY_START_UP_TO // (2 if self.problem.starts else 1)
        return list(chain(*self.board_solver("every" if is_few else "hardest").trials([board])))

    def unreached(self, largest: Size) -> list[str]:
        problem = self.problem
        # With worst cases of its own, a problem's `vertices` only bounds the families.
        limits = Size(0 if problem.worst else problem.vertices[1], problem.most_edges)
        return [
            f"{name} = {b:,}" for name, a, b in zip("nm", largest, limits, strict=True) if (a or 0) < (b or 0)
        ]


def _unfaithful(case: Instance, change: str) -> UnfaithfulWriteError:
    return UnfaithfulWriteError(
        f"{case.origin.where}: the problem's write loses part of the game: what its read gets back {change}. "
        "Let write put any graph into words, with no stale note, or give the problem a `generate`"
    )
