"""Generated test sets."""

import subprocess

import pytest
from conftest import SOLVERS, needs_compiler

import chase

pytestmark = pytest.mark.slow


@needs_compiler
def test_a_set_is_legal_balanced_repeatable_and_fails_every_wrong_solver(shell, built):
    shell.run("generate", "--out", "set", "--seed", 3)
    inputs = sorted((shell.folder / "set").glob("*.in"))
    answers = [file.with_suffix(".ans").read_text() for file in inputs]
    sizes = {(len(case.nodes), len(case.edges)) for file in inputs for case in chase.read(file, strict=True)}
    assert {(2, 1), (100, 1), (100, 9900)} <= sizes
    assert all(0.35 <= text.count("Yes") / text.count("Case") <= 0.65 for text in answers)

    for source in SOLVERS.glob("*/*.cpp"):
        runs = (
            subprocess.run([built(source)], input=f.read_text(), capture_output=True, text=True)
            for f in inputs
        )
        passes = all(run.stdout == answer for run, answer in zip(runs, answers, strict=True))
        assert passes == (source.parent.name == "right"), source

    # Only the edited file is in the way, so all the others came out the same again.
    inputs[-1].with_suffix(".ans").write_text("edited")
    message = shell.refusal("generate", "--out", "set", "--seed", 3, "--jobs", 3)
    assert inputs[-1].with_suffix(".ans").name in message
    assert inputs[-1].with_suffix(".ans").read_text() == "edited"


def test_tests_at_the_limits_are_nearly_full(shell):
    """This generator gives anything from no edges to 200, and often few."""
    shell.write(
        "sparse.py",
        """import chase
def generate(random, n):
    count = random.choice([0, 1, 5, random.randint(100, 200), random.randint(100, 200)])
    return " ".join(map(str, [n, *(random.randint(1, n) for _ in range(2 * count))]))
def read(lines, name):
    n, *ends = map(int, "".join(lines).split())
    yield chase.Instance(range(1, n + 1), list(zip(ends[::2], ends[1::2])), bob=1)
PROBLEM = chase.Problem(read=read, generate=generate, vertices=(2, 30), rules="win-move",
                        answers={"bob": "First", "alice": "Second", "draw": "Draw"})
""",
    )
    shell.run("generate", "--problem", "sparse.py", "--out", "set")
    inputs = [file.read_text().split() for file in shell.folder.glob("set/*-limits.in")]
    assert inputs and all(words[0] == "30" and len(words) > 200 for words in inputs)
