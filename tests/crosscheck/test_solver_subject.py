"""Each way in which a solver can fail is reported, whatever form the problem has."""

import sys
from itertools import product

import pytest
from conftest import FAULTS, SOLVERS, slow

import chase

CHECK = FAULTS / "check"
FAILING_SOLVERS = {
    "garbage": ("echo garbage", {"wrong answer", "malformed output"}),
    "silence": ("true", {"malformed output"}),
    "hang": ("sleep 600", {"time-out"}),
    "crash": ("exit 7", {"crash"}),
}
# It shares no code with chase. Its arguments say whether the problem has `asks` and an `output`.
RIGHT_SOLVER = """import sys
has_asks, has_output = (argument == "True" for argument in sys.argv[1:])
for line in sys.stdin:
    size, start, *ends = map(int, line.split())
    edges, winners = list(zip(ends[::2], ends[1::2])), {}
    for _ in range(size):
        for vertex in range(1, size + 1):
            replies = [winners.get(target) for source, target in edges if source == vertex]
            winners[vertex] = "bob" if "alice" in replies else None if None in replies else "alice"
    words = [winners[vertex] or "draw" for vertex in (range(3, size + 1) if has_asks else [start])]
    print(*(["winners:"] if has_output else []), *words, sep="\\n")
"""
FORMS = ["generate", "asks", "output", "checker", "one_case_a_file"]
EVERY_FORM = [
    pytest.param(
        dict(zip(FORMS, values, strict=True)), id=" ".join(f for f, v in zip(FORMS, values, strict=True) if v)
    )
    for values in product([False, True], repeat=len(FORMS))
]


def token_problem(form):
    """Return a problem with a line a case: `n start`, then edges. With 2 vertices it asks nothing."""

    def read(lines, name):
        for line in lines:
            size, start, *ends = map(int, line.split())
            edges = list(zip(ends[::2], ends[1::2], strict=True))
            yield chase.Instance(range(1, size + 1), edges, bob=None if form["asks"] else start)

    def write(cases):
        rows = [
            [len(case.nodes), case.bob or 1, *(end for edge in case.edges for end in edge)] for case in cases
        ]
        return "".join(" ".join(map(str, row)) + "\n" for row in rows)

    def generate(random, n):
        sizes = [n] if form["one_case_a_file"] else [n, 2]
        return "".join(f"{size} 1 {random.randint(1, size)} {random.randint(1, size)}\n" for size in sizes)

    def output(case, openings):
        words = [opening.winner or "draw" for opening in openings]
        return "\n".join(["winners:", *words] if form["output"] else words)

    def checker(case, openings, text):
        return None if text.split() == output(case, openings).split() else "those are not the winners"

    return chase.Problem(
        read=read,
        generate=generate if form["generate"] else None,
        write=None if form["generate"] else write,
        asks=(lambda case: [(vertex, None) for vertex in case.nodes[2:]]) if form["asks"] else None,
        answers={} if form["output"] else {"bob": "bob", "alice": "alice", "draw": "draw"},
        output=output if form["output"] else None,
        checker=checker if form["checker"] else None,
        one_case_a_file=form["one_case_a_file"],
        rules="win-move",
        vertices=(2, 5),
        edges=(1, 4),
    )


@slow
@pytest.mark.parametrize("form", EVERY_FORM)
def test_each_kind_of_failure_is_caught_in_each_form_of_problem(form):
    options = chase.Options(problem=token_problem(form))
    right = [sys.executable, "-S", "-c", RIGHT_SOLVER, str(form["asks"]), str(form["output"])]
    report = chase.check(right, options, count=20, solver_timeout=60)
    assert report.failure is None and report.coverage.cases > 10
    for name, (script, kinds) in FAILING_SOLVERS.items():
        timeout = 0.05 if name == "hang" else 60
        report = chase.check(["sh", "-c", script], options, count=20, solver_timeout=timeout)
        assert report.failure and report.failure.kind in kinds, name


@slow
def test_a_hang_that_needs_two_cases_is_a_time_out(shell):
    flags = ["--input", CHECK / "two.in", "--timeout", 2, "--count", 1]
    failure = shell.check(CHECK / "hangs-on-two.py", *flags)["failure"]
    assert failure["kind"] == "time-out" and failure["input"].startswith("2\n")


@slow
def test_a_solver_that_is_slow_only_in_sum_has_no_time_out(shell):
    """Eight cases take twice the limit together, and each alone takes a quarter of it."""
    source = (SOLVERS / "right/retrograde.py").read_text()
    slowed = source.replace("    vertices =", "    __import__('time').sleep(0.75)\n    vertices =")
    assert slowed != source
    shell.write("eight.in", "8\n" + "2 1\n1 2\n1 2\n" * 8)
    assert shell.check(shell.write("slow.py", slowed), "--input", "eight.in", "--timeout", 3, status=0)[
        "passed"
    ]


def test_a_case_without_queries_does_not_turn_judging_off(shell):
    flags = ["--problem", CHECK / "queries.py", "--input", CHECK / "queries.in"]
    assert shell.check(*flags, "--", "echo", "garbage")["failure"]["kind"] == "wrong answer"
    assert shell.check(*flags, "--", "echo", "plies: 2 3 plies:", status=0)["passed"]


@pytest.mark.parametrize(
    ("output", "start"),
    [("AB AB", "(1,1,0)"), ("BA AB", "(1,2,0)"), ("BB BB", "(2,1,0)"), ("BB AA", "(2,2,0)")],
)
def test_the_answer_that_differs_is_explained(shell, output, start):
    """The right output is BB AB, with a letter for each pair of starts."""
    flags = ["--problem", CHECK / "letters.py", "--input", shell.write("a.in", "2 1\n2 1 a\n")]
    assert f"The token starts on {start}" in shell.run("check", *flags, "--", "echo", output, status=1).stdout
