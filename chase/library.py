"""The functions of the public library.

Each function opens a Session for its options, and hands the work to the package that does it. Worker
processes are kept between calls, because starting one takes longer than solving a small case. They end
with the program.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from chase.instance import Instance, validate_instance
from chase.options import Options
from chase.result import Result
from chase.session import Session
from chase.solving.queries import ResultQuery
from chase.terms import Vertex
from chase.text import FileName, RuleFile

# Each function imports the package that it needs when it is called, which keeps start-up short.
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
    directed: bool = False,
) -> list[Instance]:
    """Read all the cases in a file.

    Args:
        path: The file's name, or "-" for standard input.
        options: The options that the cases will be solved with. Their constants apply to an ASP file,
            and their problem, if any, parses the text.
        format: The name of a format, such as "graph6". By default the file's extension decides, and an
            unknown extension means the contest's input format.
        start: Bob's start and Alice's start, which replace those in the file.
        strict: Whether to refuse a case that breaks the problem's stated constraints.
        undirected: Whether to make every edge go both ways.
        directed: Whether to take the edges as they are listed, in a file that states no direction.
            Cops and robber and games by moves refuse such a file, unless it lists every edge both
            ways or `directed` or `undirected` is true.

    Returns:
        The cases, in the order of the file.

    Raises:
        InputError: The file cannot be opened, is malformed, or could mean more than one graph.
        RulesError: The rules contain a mistake.
        LimitError: The file is larger than chase reads.
    """
    from chase.reading import Reader

    with Session(options) as session:
        reader = Reader(session, format, start, strict, undirected=undirected, directed=directed)
        return list(reader.read(path))


def solve(instance: Instance, options: Options = _DEFAULTS) -> Result:
    """Solve one case.

    Args:
        instance: The graph and the starts. If it has no starts, Alice picks hers and then Bob picks his.
        options: The rules and limits. The default is the contest's game.

    Returns:
        The result. Its verdict is "No" if Alice can force a win, and "Yes" if Bob gets away.

    Raises:
        InputError: The instance or an option is invalid.
        RulesError: The rules contain a mistake.
        LimitError: The case passed a limit on size, time or memory.
        VerificationError: `options.verify` is set, and the independent check disagrees with clingo.
    """
    (result,) = solve_many([instance], options)
    return result


def solve_many(instances: Iterable[Instance], options: Options = _DEFAULTS) -> Iterator[Result]:
    """Solve many cases in batches, which is far faster than calling `solve` in a loop.

    Args:
        instances: The cases. They are read as they are needed, so a generator may be long.
        options: The rules and limits. The default is the contest's game.

    Yields:
        One result for each case, in order. The first case that fails ends the iteration with its error.

    Raises:
        InputError: An instance or an option is invalid.
        RulesError: The rules contain a mistake.
        LimitError: A case passed a limit on size, time or memory.
        VerificationError: `options.verify` is set, and the independent check disagrees with clingo.
    """
    with Session(options) as session:
        for _, outcome in session.query_stream(ResultQuery(verify=options.verify)).answers(
            session.validated_cases(instances)
        ):
            yield from session.unwrap(outcome)


def solve_starts(instance: Instance, options: Options = _DEFAULTS) -> list[Result]:
    """Solve a graph for every legal pair of starts.

    Args:
        instance: The graph. Its own starts are ignored.
        options: The rules and limits. The default is the contest's game.

    Returns:
        One result for each pair. The result's `bob` and `alice` say which pair it is for.

    Raises:
        InputError: The instance or an option is invalid.
        RulesError: The rules contain a mistake.
        LimitError: The case passed a limit on size, time or memory.
        VerificationError: `options.verify` is set, and the independent check disagrees with clingo.
    """
    with Session(options) as session:
        stream = session.query_stream(ResultQuery(every_start=True, verify=options.verify))
        return session.collect(stream, [validate_instance(instance)])[0]


def least(
    name: str,
    instances: Iterable[Instance],
    options: Options = _DEFAULTS,
    *,
    low: int | None = None,
    high: int | None = None,
) -> Iterator[int | None]:
    """Find, for each case, the least value of a constant at which Alice wins (the verdict is "No").

    Args:
        name: A constant of the rules, such as "cops".
        instances: The cases.
        options: The rules and limits.
        low: The first value to try. The default is the least value that the rules accept.
        high: The last value to try. By default there is no last value.

    Yields:
        The least value for each case, in order, or None if no value in the range lets Alice win.

    Raises:
        InputError: An instance, an option, the name or the range is invalid.
        RulesError: The rules contain a mistake.
        LimitError: A case passed a limit; or `high` was not given, Alice has not won with any value up
            to the number of vertices, and chase cannot prove that she never will.
        VerificationError: `options.verify` is set, and the independent check disagrees with clingo.
    """
    from chase.solving.least import LeastValueSearch

    with Session(options) as session:
        stream = session.stream(
            LeastValueSearch.from_rules(session.rules, session.pool, name, low, high, options.verify)
        )
        for _, outcome in stream.answers(session.validated_cases(instances)):
            yield session.unwrap(outcome)


def opening(instance: Instance, options: Options = _DEFAULTS) -> "Position":
    """Solve the whole game of a case, and return the position in which play begins.

    Args:
        instance: The graph and the starts. If it has no starts, both players pick their best.
        options: The rules and limits. The default is the contest's game.

    Returns:
        The first position. Its `moves` lead to every other position without further solving.

    Raises:
        InputError: The instance or an option is invalid.
        RulesError: The rules contain a mistake.
        LimitError: The case passed a limit on size, time or memory.
    """
    from chase.solving.position import OpeningQuery

    with Session(options) as session:
        return session.collect(
            session.query_stream(OpeningQuery()), list(session.validated_cases([instance]))
        )[0][0]


def explain(instance: Instance, options: Options = _DEFAULTS) -> "Explanation":
    """Explain how a case ends when both players play their best.

    Args:
        instance: The graph and the starts. If it has no starts, both players pick their best.
        options: The rules and limits. The default is the contest's game.

    Returns:
        The explanation. `str()` gives the text that `chase explain` prints.

    Raises:
        InputError: The instance or an option is invalid.
        RulesError: The rules contain a mistake.
        LimitError: The case passed a limit on size, time or memory.
    """
    from chase.explanation import play

    with Session(options) as session:
        (case,) = session.validated_cases([instance])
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
    """Test a contest solution against clingo's answers, and shrink the first case that it gets wrong.

    Args:
        solver: The path of a source file or an executable, or a command as a list of words.
        options: The problem that the solver solves, with any further rules and limits.
        time: The most seconds to search for. The default is 30, or no limit if `count` is given.
        count: The most cases to try.
        seed: The seed for the generated cases.
        beyond_spec: Whether to also try cases that the problem's constraints rule out, such as self-loops.
        cases: Cases to test on, in place of generated ones.
        solver_timeout: The seconds that one run of the solver may take.
        solver_memory: The MiB of memory that one run of the solver may use.
        compile_flags: Extra arguments for the compiler.

    Returns:
        A report. If the solver failed, `failure` says how and on which case. If it did not, `passed` is
        true only when enough cases were tried; otherwise the check is inconclusive.

    Raises:
        InputError: The solver cannot be found or compiled, or an argument is invalid.
        RulesError: The rules contain a mistake.
        LimitError: One of `cases` passed a limit on size, time or memory.
    """
    from chase.crosscheck.budget import Budget
    from chase.crosscheck.check import check_solver
    from chase.crosscheck.solver.settings import SolverSettings

    budget = Budget(time, seed, beyond_spec, count)
    settings = SolverSettings(solver_timeout, solver_memory, compile_flags)
    with Session(options) as session:
        return check_solver(session, solver, budget, settings, cases)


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
    """Search for the smallest case on which two sets of rules give different verdicts.

    Args:
        options: The first set of rules, and the limits.
        against: The second set of rules. The default is the contest's game.
        time: The most seconds to search for. The default is 30, or no limit if `count` is given.
        count: The most cases to try.
        seed: The seed for the generated cases.
        beyond_spec: Whether to also try cases that the problem's constraints rule out, such as self-loops.
        where: Conditions that the graph must meet: names such as "connected", files or `Program`s.
        undirected: Whether to search undirected graphs in place of directed ones.
        cases: Cases to compare on, in place of a search.

    Returns:
        A comparison. Its `case` is a case on which the verdicts differ, or None if none was found.

    Raises:
        InputError: An argument is invalid.
        RulesError: The rules or a condition contain a mistake.
        LimitError: The search found no difference but tried too few cases to conclude anything, or one
            of `cases` passed a limit on size, time or memory.
    """
    from chase.crosscheck.budget import Budget
    from chase.crosscheck.compare import compare_conclusively
    from chase.crosscheck.compare_cases import compare_cases

    with Session(options) as session:
        if cases is not None:
            return compare_cases(session, against, list(session.validated_cases(cases)))
        budget = Budget(time, seed, beyond_spec, count)
        return compare_conclusively(session, against, budget, where, undirected)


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
    """Find a smallest graph that has a given verdict, or prove that there is none.

    Args:
        verdict: "yes" for a graph on which Bob gets away, or "no" for one on which Alice wins.
        options: The rules and limits.
        against: A second set of rules, under which the graph must have the opposite verdict.
        where: Conditions that the graph must meet: names such as "connected", files or `Program`s.
        undirected: Whether to search undirected graphs in place of directed ones.
        vertices: The number of vertices, or a range as (least, most). None means no upper bound.
        all: Whether to yield every graph of the smallest size, up to isomorphism, and not only the first.
        start: Bob's start and Alice's start. By default the players pick their own.
        time: The most seconds to search for.
        resume: A journal file in which progress is saved, and from which an earlier search continues.

    Yields:
        The graphs that are found. If the iteration ends without one, no such graph exists in the range.

    Raises:
        InputError: An argument is invalid, or the journal belongs to another search.
        RulesError: The rules or a condition contain a mistake.
        LimitError: The search ran out of time or memory before it could decide.
    """
    from chase.finding.smallest import FindOptions, SearchListener, find_smallest

    if isinstance(vertices, tuple):
        low, high = vertices
    else:
        low = high = vertices
    find_options = FindOptions(verdict, against, where, undirected, low, high, all, start, time, resume)
    with Session(options) as session:
        yield from find_smallest(session, find_options, SearchListener())
