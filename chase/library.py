"""The functions of the public library. Workers stay on between calls, and end with the program."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from chase.errors import InputError
from chase.instance import Instance, require_instance
from chase.options import Options
from chase.result import Result
from chase.session import Session
from chase.solving.questions import Results
from chase.terms import Vertex
from chase.text import FileName, RuleFile

# The other imports wait for the function that needs them.
if TYPE_CHECKING:
    from chase.crosscheck.check import CheckReport
    from chase.crosscheck.compare import Comparison
    from chase.explanation.play import Explanation
    from chase.solving.position import Position

_DEFAULTS = Options()


def read(
    path: FileName,
    options: Options = _DEFAULTS,
    *,
    format: str | None = None,
    start: tuple[Vertex, Vertex] | None = None,
    strict: bool = False,
    undirected: bool = False,
) -> list[Instance]:
    """The cases in a file, or on standard input for ``"-"``."""
    from chase.reading import Reader

    with Session(options) as session:
        return list(Reader(session, format, start, strict, undirected).read(path))


def solve(instance: Instance, options: Options = _DEFAULTS) -> Result:
    """The verdict and the winner of one case."""
    (result,) = solve_many([instance], options)
    return result


def solve_many(instances: Iterable[Instance], options: Options = _DEFAULTS) -> Iterator[Result]:
    """A result for each case, in order. Far quicker than calling `solve` in a loop."""
    with Session(options) as session:
        for _, attempted in session.ask(Results(verify=options.verify)).answers(session.cases(instances)):
            yield from session.take(attempted)


def solve_starts(instance: Instance, options: Options = _DEFAULTS) -> list[Result]:
    """A result for every pair of starts on the instance's graph."""
    with Session(options) as session:
        stream = session.ask(Results(every_start=True, verify=options.verify))
        return session.values(stream, [require_instance(instance)])[0]


def least(
    name: str,
    instances: Iterable[Instance],
    options: Options = _DEFAULTS,
    *,
    low: int | None = None,
    high: int | None = None,
) -> Iterator[int | None]:
    """For each case, the least value of a constant at which the verdict is No, or None if there is none."""
    from chase.solving.least import Least

    with Session(options) as session:
        stream = session.stream(Least.of(session.rules, session.pool, name, low, high, options.verify))
        for _, attempted in stream.answers(session.cases(instances)):
            yield session.take(attempted)


def opening(instance: Instance, options: Options = _DEFAULTS) -> "Position":
    """The position in which play begins. Without starts, both players pick their best."""
    from chase.solving.position import Openings

    with Session(options) as session:
        return session.values(session.ask(Openings()), list(session.cases([instance])))[0][0]


def explain(instance: Instance, options: Options = _DEFAULTS) -> "Explanation":
    """How the game ends under best play. ``str()`` puts it into words."""
    from chase.explanation import play

    with Session(options) as session:
        (case,) = session.cases([instance])
        return play.explain(session, session.rules, case)


def check(
    solver: FileName | Sequence[str],
    options: Options = _DEFAULTS,
    *,
    time: float | None = None,
    count: int | None = None,
    seed: int = 0,
    beyond_spec: bool = False,
    cases: Iterable[Instance] | None = None,
    solver_timeout: float = 5,
    solver_memory: int = 2048,
    compile_flags: Sequence[str] = (),
) -> "CheckReport":
    """Cross-check a source file, an executable or a command, on generated cases or on ``cases``."""
    from chase.crosscheck.budget import Budget
    from chase.crosscheck.check import Check
    from chase.crosscheck.kinds import kind_of
    from chase.crosscheck.solver.run import SolverSettings, prepare

    budget = Budget(time, seed, beyond_spec, count)
    settings = SolverSettings(solver_timeout, solver_memory, compile_flags)
    with Session(options) as session, prepare(solver, settings, session.problem.method) as prepared:
        kind = kind_of(session, session.rules if cases is None else session.rules.with_own_settings(), budget)
        checking = Check(prepared, kind)
        if cases is None:
            checking.try_generated_cases()
        elif given := list(session.cases(cases)):
            checking.try_file("cases", kind.own_items(given, None))
        else:
            raise InputError("cases is empty, so a pass would mean nothing")
        checking.shrink()
        return checking.report()


def compare(
    options: Options,
    against: Options = _DEFAULTS,
    *,
    time: float | None = None,
    count: int | None = None,
    seed: int = 0,
    beyond_spec: bool = False,
    where: Sequence[RuleFile] = (),
    undirected: bool = False,
    cases: Iterable[Instance] | None = None,
) -> "Comparison":
    """Look for the smallest case on which two rule sets give different verdicts, or look among ``cases``."""
    from chase.crosscheck import compare as comparing
    from chase.crosscheck.budget import Budget
    from chase.crosscheck.compare_cases import compare_cases

    with Session(options) as session:
        if cases is not None:
            return compare_cases(session, against, list(session.cases(cases)))
        return comparing.compare(session, against, Budget(time, seed, beyond_spec, count), where, undirected)


def find(
    verdict: str,
    options: Options = _DEFAULTS,
    *,
    against: Options | None = None,
    where: Sequence[RuleFile] = (),
    undirected: bool = False,
    vertices: int | tuple[int, int | None] = (1, None),
    all: bool = False,
    start: tuple[Vertex, Vertex] | None = None,
    time: float | None = None,
    resume: FileName | None = None,
) -> Iterator[Instance]:
    """A smallest graph with this verdict, or all of that size. If it ends with none, there is none."""
    from chase.finding.smallest import Watcher, Wish, smallest

    low, high = vertices if isinstance(vertices, tuple) else (vertices, vertices)
    wish = Wish(verdict, against, where, undirected, low, high, all, start, time, resume)
    with Session(options) as session:
        yield from smallest(session, wish, Watcher())
