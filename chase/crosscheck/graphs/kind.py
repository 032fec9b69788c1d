"""A problem that has a `write`. An item is a trial."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from random import Random
from time import monotonic

from chase.crosscheck import fit
from chase.crosscheck.budget import Budget
from chase.crosscheck.graphs import own, test_set
from chase.crosscheck.graphs.boards import LARGEST_TINY, LIMITS, SMALL, TINY, Board, Boards
from chase.crosscheck.graphs.deep import DeepGraphs
from chase.crosscheck.graphs.experiments import Experiments
from chase.crosscheck.graphs.families import FAMILIES
from chase.crosscheck.graphs.smaller import GraphShrinker
from chase.crosscheck.graphs.solving_boards import BoardSolver
from chase.crosscheck.graphs.starts import Pick
from chase.crosscheck.kind import Group, ProblemKind, Size, Test
from chase.crosscheck.shrink import Editor
from chase.crosscheck.solver.judge import Fault
from chase.crosscheck.trials import Oracle, Trial, most_work, work, written
from chase.errors import InputError
from chase.instance import Instance
from chase.rules.admission import missing_facts, vertices_required
from chase.rules.ruleset import Rules
from chase.session import Session

_FIRST_MEDIUM = (SMALL[1] + 1, 30)
_LARGEST_BATCH = 200
_CARRIED_OVER = 3
_EVERY_START_UP_TO = 20  # vertices; half as many where each start needs a solve of its own


class GraphProblem(ProblemKind[Trial]):
    def __init__(self, session: Session, rules: Rules, budget: Budget) -> None:
        super().__init__(session, rules, budget)
        fewest, most = self.problem.vertices
        required = [vertex - self.problem.first_vertex + 1 for vertex in vertices_required(rules)]
        if fewest < max(required, default=0) <= most:
            self.problem = replace(self.problem, vertices=(max(required), most))
        self._oracle, self.boards = Oracle(session, rules), Boards(self.problem, budget.beyond_spec)
        sized = FAMILIES if self.boards.largest >= SMALL[0] else ()
        self.families = [TINY, *sized] if self.problem.vertices[0] <= LARGEST_TINY else list(sized)
        self._random, self._tiny, self._outcomes = Random(budget.seed), list[Trial](), Counter[str]()
        self._room = 1
        self.has_given_every_tiny = False

    def board_solver(self, pick: Pick, seconds: float = math.inf) -> BoardSolver:
        return BoardSolver(self, pick, seconds)

    def require_fit(self) -> None:
        fit.require_named_vertices_exist(self.problem, self.rules)
        if self.problem.starts and self.problem.asks:
            raise InputError(
                "the problem has both `starts` and `asks`, but each says where play begins; keep one of them"
            )
        fit.refuse_missing_facts(missing_facts(self.rules))

    def own_items(self, cases: Sequence[Instance], text: str | None) -> list[Trial]:
        return own.trials(cases, self.session, self.rules)

    def test_set(self, with_sample: bool) -> Iterator[Group]:
        return test_set.groups(
            self.board_solver("hardest"), self.boards, self._deep_graphs, self.budget.seed, with_sample
        )

    def experiments(
        self, first: Fault, shrunk: Fault, judge: Callable[[Test[Trial], float], Fault | None]
    ) -> list[str] | None:
        return Experiments(self, first, shrunk, judge).guesses()

    def batches(self) -> Iterator[list[Trial]]:
        """What a pass needs comes early, and the first lap reaches every family."""
        solver, boards = self.board_solver("hardest and spares", self.budget.seconds), self.boards
        limits = boards.at_the_limits(Random(self.budget.seed))
        if self.session.options.problem:
            self._require_faithful_write(solver)
        for size in range(2, LARGEST_TINY):
            yield from self._batched(solver.trials(boards.tiny([size])))
        for trials in solver.whole_cases(limits, LIMITS):
            yield self._mixed(trials)
            if self.problem.size(trials[0].case)[1] >= self.problem.most_edges:
                break  # The others may be slow, so they wait for the first lap's end.
        yield from (self._mixed(trials) for trials in solver.trials(boards.deepest()) if trials)
        self.has_given_deepest = monotonic() < solver.deadline and not self.skipped
        yield from self._batched(solver.trials(boards.tiny([LARGEST_TINY])))
        self.has_given_every_tiny = monotonic() < solver.deadline
        for by_board in self._laps(solver, limits):
            yield from self._batched(by_board)

    def samples(self) -> Iterator[list[Trial]]:
        """Every start of each board."""
        return chain.from_iterable(self._laps(self.board_solver("every", self.budget.seconds), ()))

    def _require_faithful_write(self, solver: BoardSolver) -> None:
        """Write some graphs and read them back, so that no solver is blamed for the problem's slip."""
        boards = [*islice(self.boards.tiny([LARGEST_TINY]), 0, 60, 6)]
        boards += self.boards.one_of_each(Random(0), (SMALL[0], SMALL[0] + 1))
        if trials := [own[0] for own in solver.trials(boards) if own]:
            self.tests(trials)

    def _deep_graphs(self, solver: BoardSolver) -> DeepGraphs:
        random = Random(self.budget.seed)
        return DeepGraphs(self.session, self.rules, solver.question, self.boards, random, solver.deadline)

    def _laps(self, solver: BoardSolver, limits: Iterable[Instance]) -> Iterator[Iterable[list[Trial]]]:
        """Runs of boards, each with its trials."""
        boards, random, deep = self.boards, Random(self.budget.seed), self._deep_graphs(solver)

        def lap(*spans: tuple[int, int]) -> Iterator[list[Trial]]:
            return solver.trials(board for sizes in spans for board in boards.one_of_each(random, sizes))

        for number in count():
            before = solver.given
            yield lap(SMALL, SMALL, (_FIRST_MEDIUM[0], boards.largest - 1) if number else _FIRST_MEDIUM)
            yield solver.trials(deep.higher())
            yield lap((boards.largest, boards.largest))
            yield solver.whole_cases(limits, LIMITS)
            yield lap(*[SMALL] * 8)
            if monotonic() >= solver.deadline or solver.given == before or boards.largest < SMALL[0]:
                return

    def _batched(self, by_board: Iterable[list[Trial]]) -> Iterator[list[Trial]]:
        """Batches start small, so a solver that fails at once is told so at once."""
        problem, batch, load = self.problem, list[Trial](), 0
        for trials in by_board:
            rarer = min(problem.outcomes.values(), key=self._outcomes.__getitem__)
            chosen = [t for t in trials if not t.starts[0].is_spare or t.outcomes(problem) == [rarer]]
            self._outcomes.update(trial.outcomes(problem)[0] for trial in chosen)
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
        if self.problem.one_case_a_file:
            return batch
        mixed = batch + self._random.sample(self._tiny, min(len(self._tiny), _CARRIED_OVER))
        return self._random.sample(mixed, len(mixed))

    def trials(self, item: Trial) -> list[Trial]:
        return [item] if item.starts else self._oracle.trials([item.case])

    def tests(self, items: Sequence[Trial], solved: bool = True) -> list[Test[Trial]]:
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
        fresh = iter(self._oracle.trials(unknown) if solved else map(self._oracle.placeholder, unknown))
        trials = []
        for (item, case), is_known in zip(pairs, known, strict=True):
            trial = item if is_known else next(fresh)
            if item.starts and solved and not is_known:
                if sorted(item.outcomes(self.problem)) != sorted(trial.outcomes(self.problem)):
                    raise _unfaithful(item.case, "has other answers")
                if item.outcomes(self.problem) == trial.outcomes(self.problem):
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
        if len(editor.item.case.nodes) > LARGEST_TINY and not (
            self.has_given_every_tiny or self.problem.one_case_a_file
        ):
            # The deepest games come before the last tiny graphs, which may well show the same fault.
            self.has_given_every_tiny = True
            if tiny := list(chain(*self.board_solver("every").trials(self.boards.tiny([LARGEST_TINY])))):
                editor.offer(tiny[0], lambda: tiny)
        GraphShrinker(editor, self.problem, self._other_starts).run()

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


def _unfaithful(case: Instance, change: str) -> InputError:
    return InputError(
        f"{case.origin.where}: the problem's write loses part of the game: what its read gets back {change}. "
        "Let write put any graph into words, with no stale note, or give the problem a `generate`",
        "unfaithful write",
    )
