"""From graphs to a problem's input format and back, and from several tests to one input.

The expected answer must be that of the very text that a solver gets, so every text is read back.
"""

from collections.abc import Sequence

from chase.crosscheck.testcase import Size, TestCase
from chase.errors import InputError, capture
from chase.instance import Instance, Origin, replace_unchecked
from chase.problems.problem import Problem


def read_instances(problem: Problem, text: str, where: str) -> list[Instance]:
    """Return the instances that the problem's `read` finds in a text, or raise its first error."""
    return [outcome.unwrap() for outcome in problem.cases_in(text.splitlines(keepends=True), where)]


def write_and_read(problem: Problem, graphs: Sequence[Instance]) -> tuple[str, list[Instance]]:
    """Write the graphs in the problem's input format, and return that text and its cases as read back."""
    text = problem.text_of(graphs)
    where = graphs[0].origin.where
    reading = capture(read_instances, problem, text, "that text")
    if reading.error:
        raise InputError(
            f"{where}: the problem's read refuses what its write gave: {reading.error}", "unfaithful write"
        )
    instances = reading.unwrap()
    if len(instances) != len(graphs):
        raise InputError(
            f"{where}: the problem's read finds {len(instances)} cases where its write put {len(graphs)}",
            "unfaithful write",
        )
    pairs = zip(instances, graphs, strict=True)
    return text, [replace_unchecked(instance, origin=Origin(graph.origin.where)) for instance, graph in pairs]


def round_trip(problem: Problem, graph: Instance) -> Instance:
    """Return the instance that the problem's `read` finds in its text for the graph."""
    _, (instance,) = write_and_read(problem, [graph])
    return instance


def startless_test(
    problem: Problem, graph: Instance, family: str | None, relaxed_constraints: frozenset[str]
) -> TestCase:
    """Wrap a graph in a TestCase whose starting vertices and expected answer are still to be filled in."""
    graph = graph.starting_at(None, None)
    return TestCase(
        text="",
        instances=(graph,),
        size=Size(*problem.size(graph)),
        family=family,
        graph=graph,
        needs_starts=True,
        relaxed_constraints=relaxed_constraints,
    )


def graph_test(
    problem: Problem,
    graph: Instance,
    family: str | None = None,
    relaxed_constraints: frozenset[str] = frozenset(),
    with_text: bool = True,
) -> TestCase:
    """Wrap a graph and its starting vertices in a TestCase whose expected answer is still to be computed."""
    text, instance = "", graph
    if with_text:
        text, (instance,) = write_and_read(problem, [graph])
    if problem.asks:
        # The graph is kept as read back from the text, since a failure may depend on its vertex names.
        graph = instance
    return TestCase(
        text=text,
        instances=(instance,),
        size=Size(*problem.size(graph)),
        family=family,
        graph=graph,
        relaxed_constraints=relaxed_constraints,
    )


def has_starts_in_text(problem: Problem) -> bool:
    """Return whether each test of this problem on graphs is about one given pair of starts."""
    return not problem.asks and any(problem.written_starts)


def with_default_starts(problem: Problem, graph: Instance) -> Instance:
    """Return the graph with default starting vertices, if the problem's input format includes any.

    These are the problem's fixed starts if it has them. Otherwise Bob gets the last vertex and Alice the
    first, each only if the format holds that player's start.
    """
    if not has_starts_in_text(problem):
        return graph
    if problem.starts:
        bob, alice = problem.starts
        return replace_unchecked(graph, bob=bob, alice=alice)
    has_bob, has_alice = problem.written_starts
    return replace_unchecked(
        graph, bob=graph.nodes[-1] if has_bob else None, alice=graph.nodes[0] if has_alice else None
    )


def is_same_game(written: Instance, read: Instance) -> bool:
    """Return whether two instances differ at most in the order of their edges."""
    return written.shares_board_with(read) and (written.bob, written.alice) == (read.bob, read.alice)


def unfaithful_write(graph: Instance, change: str) -> InputError:
    """Return the InputError to raise when writing a graph as problem input and reading it back changes it.

    ``change`` describes how what the problem's `read` got differs from what its `write` was given.
    """
    return InputError(
        f"{graph.origin.where}: the problem's write loses part of the game: what its read gets back "
        f"{change}. Let write handle any graph, with no stale note, or give the problem a `generate`",
        "unfaithful write",
    )


def can_join(problem: Problem) -> bool:
    """Return whether several tests can be joined into one input for the program under test.

    Whole inputs from a `generate` can follow each other only for a pasted class, which chase calls itself.
    """
    if problem.one_case_a_file:
        return False
    return not problem.generate or problem.method is not None


def joined_text(problem: Problem, tests: Sequence[TestCase]) -> str:
    """Return one input that holds all of the tests, in order."""
    if len(tests) == 1:
        return tests[0].text
    if problem.generate:
        text = "".join(test.text for test in tests)
        instances = read_instances(problem, text, "several inputs")
    else:
        text, instances = write_and_read(problem, [test.graph for test in tests if test.graph])
    separate = [instance for test in tests for instance in test.instances]
    if len(instances) != len(separate) or not all(map(is_same_game, separate, instances)):
        raise InputError(
            "the problem's read finds other cases when inputs follow each other; set one_case_a_file=True"
        )
    return text


def expected_output(problem: Problem, tests: Sequence[TestCase]) -> str:
    """Return what a right solver prints for one input that holds these solved tests."""
    return problem.printed(expected.answers for test in tests for expected in test.expected)
