"""Problems that have a generator, and pasted solutions."""

import json
import runpy
from random import Random

import pytest
from conftest import ROOT, SOLVERS, needs_compiler, needs_java, slow

import chase

RACE = ["--problem", "leetcode-1728"]
FOLDER = SOLVERS / "leetcode-1728"
ONE_CASE = '["M.C...F"]\n1\n4\n'
# Take 1 to k stones from a heap of n, which is no graph in its text.
STONES = """import chase
def generate(random, n):
    moves = random.sample(range(1, n + 1), random.randint(1, min(n, 4)))
    return f"{n} {len(moves)}\\n" + " ".join(map(str, moves))
def read(lines, name):
    n, _, *moves = (int(word) for line in lines for word in line.split())
    yield chase.Instance(range(n + 1), [(v, v - m) for v in range(n + 1) for m in moves if m <= v], bob=n)
PROBLEM = chase.Problem(read=read, generate=generate, vertices=(1, 60), rules="win-move",
                        answers={"Yes": "First", "No": "Second"})
"""
STONES_SOLVER = """n, _, *moves = map(int, open(0).read().split())
wins = []
for heap in range(n + 1):
    wins.append(any(m <= heap and not wins[heap - m] for m in moves))
print("First" if wins[n] else "Second")
"""


def mouse_wins(text):
    solution = runpy.run_path(FOLDER / "right/fixpoint.py")["Solution"]()
    return json.dumps(solution.canMouseWin(*map(json.loads, text.splitlines())))


def test_the_race_for_food_agrees_with_a_plain_solver(shell):
    generate = runpy.run_path(ROOT / "chase/problems/leetcode_1728.py")["generate"]
    texts = ['["####F","#C...","M...."]\n1\n2\n', ONE_CASE, '["M.C...F"]\n1\n3\n']
    texts += [generate(Random(seed), 2 + seed % 4) for seed in range(60)]
    answers = shell.run(*RACE, "--strict", stdin="".join(texts)).stdout.split()
    assert answers == list(map(mouse_wins, texts)) and answers[:3] == ["true", "true", "false"]
    assert "<stdin>:1: the grid must" in shell.refusal(*RACE, stdin='["M.C"]\n1\n1\n')


@pytest.mark.parametrize(
    ("text", "words"),
    [(ONE_CASE, "The mouse reaches the food"), ('["M.#CF"]\n1\n1\n', "The cat reaches the food")],
)
def test_an_explanation_speaks_of_the_problems_own_places(shell, text, words):
    assert words in shell.run("explain", *RACE, stdin=text).stdout


@slow
@pytest.mark.parametrize(
    "solver",
    [
        "fixpoint.py",
        pytest.param("rounds.cpp", marks=needs_compiler),
        pytest.param("Fixpoint.java", marks=needs_java),
    ],
)
def test_a_method_of_several_arguments_passes(shell, solver):
    text = shell.run("check", *RACE, FOLDER / "right" / solver, "--count", 1000).stdout
    assert ": passed" in text and "n from 2 to 8" in text and "famil" not in text and "m up to" not in text


@slow
@needs_compiler
@pytest.mark.parametrize(("solver", "most_cells"), [("jumps_walls", 6), ("three_moves", 16)])
def test_a_find_is_shrunk_through_the_generator(shell, solver, most_cells):
    failure = shell.check(*RACE, FOLDER / f"wrong/{solver}.cpp", "--count", 2000)["failure"]
    assert failure["expected"] == [mouse_wins(failure["input"])] != failure["output"].split()
    assert len("".join(json.loads(failure["input"].split()[0]))) <= most_cells
    for suffix in (".in", ".lp"):
        assert (
            shell.run(*RACE, f"counterexamples/counterexample{suffix}").stdout.split() == failure["expected"]
        )


@slow
def test_a_problem_that_is_no_graph(shell):
    flags = ["--problem", shell.write("stones.py", STONES), "--count", 1000]
    assert shell.check(*flags, shell.write("right.py", STONES_SOLVER), status=0)["passed"]
    shell.write("wrong.py", STONES_SOLVER.replace("in moves", "in moves if n < 20 or m < max(moves)"))
    size, count, move = map(int, shell.check(*flags, "wrong.py")["failure"]["input"].split())
    assert size in (20, 21) and count == 1 and move < 10


@slow
def test_generate_and_compare_need_only_the_generator(shell):
    assert "`legacy` version" in shell.run("generate", *RACE, "--kattis", "--out", "set").stdout
    files = sorted(shell.folder.glob("set/data/*/*.in"))
    for file in files:
        lines = file.read_text().splitlines(True)
        answers = [mouse_wins("".join(lines[at : at + 3])) for at in range(0, len(lines), 3)]
        assert file.with_suffix(".ans").read_text().split() == answers and len(set(answers)) == 2
    assert len(files) >= 5
    text = shell.run("compare", *RACE, "--variant", "alice-first", "--count", 99, status=1).stdout
    assert "They differ on n = 2" in text


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (('return f"{n} {len', 'return None and f"{n} {len'), "must return the text"),
        (("min(n, 4)", "n // 0"), "stones.py:3: ZeroDivisionError"),
        (('f"{n} {len', 'f"x {len'), "read refuses what its generate gave"),
    ],
)
def test_a_fault_in_the_generator_is_reported_as_that(shell, edit, words):
    problem = shell.write("stones.py", STONES.replace(*edit))
    assert words in shell.refusal("check", "--problem", problem, "--count", 9, "--", "echo", "First")


def on_one_case(shell, name, source, status=0):
    flags = [*RACE, shell.write(name, source), "--input", shell.write("a.in", ONE_CASE), "--count", 1]
    return shell.run("check", *flags, status=status)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "# Not a class Solution, but a program.\nprint('true')"),
        (
            "a.py",
            "class Solution:\n def canMouseWin(self, g, c, m, memo=None): return SortedList([m, c])[0] == 1",
        ),
        pytest.param(
            "a.cpp",
            '// class Solution\n#include <cstdio>\nint main() { puts("true"); }',
            marks=needs_compiler,
        ),
    ],
)
def test_programs_and_pasted_classes_are_told_apart(shell, name, source):
    assert "passed" in on_one_case(shell, name, source).stdout


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a.py", "class Solution:\n def canMouseWin(self, grid): return True", "does not take 3 arguments"),
        ("a.py", "class Solution:\n def solve(self, grid): return True", "no method canMouseWin"),
        ("a.rs", "impl Solution { pub fn can_mouse_win() -> bool { true } }", "pasted only in Python"),
        ("a.c", "bool canMouseWin(char** grid) { return true; }", "pasted only in Python"),
        pytest.param(
            "a.cpp",
            "class Solution { public: bool canMouseWin(vector<int>& g, int c, int m) { return true; } };",
            "expects a number",
            marks=[slow, needs_compiler],
        ),
        pytest.param(
            "a.java",
            "class Solution { public boolean canMouseWin(int[][] g, int c, int m) { return true; } }",
            "expects int[][]",
            marks=[slow, needs_java],
        ),
    ],
)
def test_what_the_harness_cannot_call_is_no_finding(shell, name, source, words):
    assert words in on_one_case(shell, name, source, status=2).stderr


def test_the_library_checks_a_generated_problem_on_own_cases(shell):
    options = chase.Options(problem="leetcode-1728")
    cases = chase.read(shell.folder / shell.write("a.in", ONE_CASE * 2), options)
    assert chase.check(FOLDER / "right/fixpoint.py", options, cases=cases).coverage.answers == {
        "true": 2,
        "false": 0,
    }
