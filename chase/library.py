"""The functions of the public library. Each starts its own workers and stops them when it is done."""

from collections.abc import Iterable, Iterator, Sequence

from chase.crosscheck import checking, comparing
from chase.crosscheck.checking import CheckReport
from chase.crosscheck.comparing import Comparison
from chase.crosscheck.foreign import SOLVER_TIMEOUT, prepare
from chase.crosscheck.search import BUDGET, Search
from chase.engine.pool import Pool
from chase.engine.reading import Reader
from chase.engine.solver import Solver, load_program
from chase.engine.verdicts import Result
from chase.explanation.play import Explanation, explain_case
from chase.instance import Instance
from chase.options import FileName, Options
from chase.terms import Vertex

_DEFAULTS = Options()


def read(
    path: FileName,
    options: Options = _DEFAULTS,
    *,
    format: str | None = None,
    start: tuple[Vertex, Vertex] | None = None,
    strict: bool = False,
) -> list[Instance]:
    """The cases in a file, or on standard input for ``"-"``."""
    with Pool(options) as pool:
        return list(Reader(pool, load_program(options, pool), format, start, strict).read(path))


def solve(instance: Instance, options: Options = _DEFAULTS) -> Result:
    """The verdict and the winner of one case."""
    (result,) = solve_many([instance], options)
    return result


def solve_many(instances: Iterable[Instance], options: Options = _DEFAULTS) -> Iterator[Result]:
    """A result for each case, in order. Far quicker than calling `solve` in a loop."""
    with Pool(options) as pool:
        yield from Solver(pool, load_program(options, pool), options.verify).results(instances)


def solve_starts(instance: Instance, options: Options = _DEFAULTS) -> list[Result]:
    """A result for every pair of starts on the instance's graph."""
    with Pool(options) as pool:
        return list(
            Solver(pool, load_program(options, pool), options.verify, every_start=True).results([instance])
        )


def explain(instance: Instance, options: Options = _DEFAULTS) -> Explanation:
    """How the game ends under best play. ``str()`` puts it into words."""
    with Pool(options) as pool:
        return pool.call(explain_case, load_program(options, pool), instance, where=instance.origin.where)


def check(
    solver: FileName | Sequence[str],
    options: Options = _DEFAULTS,
    *,
    time: float = BUDGET,
    seed: int = 0,
    beyond_spec: bool = False,
    cases: Iterable[Instance] | None = None,
    solver_timeout: float = SOLVER_TIMEOUT,
) -> CheckReport:
    """Cross-check a source file, an executable or a command, on generated cases or on ``cases``."""
    with prepare(solver, solver_timeout) as foreign, Pool(options) as pool:
        return checking.check(foreign, options, pool, Search(time, seed, beyond_spec), cases)


def compare(
    options: Options,
    against: Options = _DEFAULTS,
    *,
    time: float = BUDGET,
    seed: int = 0,
    beyond_spec: bool = False,
) -> Comparison:
    """Look for the smallest case on which two rule sets give different verdicts."""
    with Pool(options) as pool:
        return comparing.compare(options, against, pool, Search(time, seed, beyond_spec))
