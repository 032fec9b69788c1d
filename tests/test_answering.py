"""Answers beyond one word: positions, a problem's output and its checker; and what a pass must mean."""

import signal
import subprocess

import oracle
import pytest
from conftest import CASE, FAULTS, ROOT, named, needs_compiler, slow
from graphs import random_graph
from processes import wait_for

import chase

BEST_TAKE = ROOT / "tests/problems/best_take.py"
CHECK = FAULTS / "check"
SMALLEST_TAKE = "n = int(input())\nprint(f'take\\n{n % 3}' if n % 3 else 'lose')\n"
QUERIES = """import chase
def generate(random, n):
    count = random.randint(1, 2 * n)
    return f"{count}\\n" + "".join(f"{random.randint(1, 12)}\\n" for _ in range(count))
def read(lines, name):
    for n in list(map(int, lines))[1:]:
        takes = [(h, h - k) for h in range(n + 1) for k in (1, 2) if k <= h]
        yield chase.Instance(range(n + 1), takes, bob=n)
PROBLEM = chase.Problem(generate=generate, read=read, vertices=(40, 50), rules="win-move",
                        answers={"Yes": "First", "No": "Second"})
"""


@pytest.mark.parametrize("variants", [[], ["zombie"], ["lazy-cops"]], ids=str)
def test_a_walk_from_the_opening_meets_the_oracles_moves_and_values(variants):
    case, constants = random_graph(3, 5, 0.4), oracle.constants_for(variants, 2)
    game = oracle.Game(case, variants, **constants)
    reached = [chase.opening(case, chase.Options(variants=variants, constants=constants))]
    for position in reached:
        plain = position.bob, position.alice, position.turn
        assert (position.winner, position.plies) == (game.winners.get(plain), game.plies.get(plain))
        assert {(move.bob, move.alice, move.turn) for move in position.moves} == game.moves(plain)
        reached += [move for move in position.moves if move not in reached]
    assert len(reached) > 3


def test_a_position_of_a_game_by_moves_has_its_facts():
    opening = chase.opening(chase.read(CASE)[0], chase.Options(rules="hunters"))
    assert list(map(str, opening.facts)) == [f"may_be({v})" for v in range(1, 5)]
    assert opening.turn == "alice" and sorted(len(move.facts) for move in opening.moves) == [3, 3, 3, 3, 4]


@pytest.mark.parametrize("command", ["solve", "explain"])
def test_a_problems_output_is_its_answer(shell, command):
    assert shell.run(command, "--problem", BEST_TAKE, stdin="5\n").stdout.startswith("take\n2\n")


@slow
@pytest.mark.parametrize(
    ("solver", "detail"),
    named(
        another_right_answer=(SMALLEST_TAKE, None),
        a_losing_take=(SMALLEST_TAKE.replace("{n % 3}", "{1}"), "taking 1 does not win"),
        text_that_cannot_be_parsed=(SMALLEST_TAKE.replace("{n % 3}", "some"), "cannot read it"),
    ),
)
def test_the_checker_judges_the_solver(shell, solver, detail):
    report = shell.check(
        shell.write("s.py", solver), "--problem", BEST_TAKE, "--count", 60, status=int(bool(detail))
    )
    assert detail in report["failure"]["detail"] if detail else report["passed"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    named(
        output_fails=("takes(openings[0])[0]}", "takes(openings[0])[9]}", "own.py:15: IndexError"),
        checker_fails=("int(take) in", "int(tkae) in", "own.py:22: NameError"),
        checker_rejects_the_output=("int(take) in", "int(take) not in", "rejects its own output"),
    ),
)
def test_a_fault_in_the_problem_is_not_the_solvers(shell, old, new, words):
    flags = ["--problem", shell.write("own.py", BEST_TAKE.read_text().replace(old, new))]
    assert words in shell.refusal(
        "check", shell.write("s.py", SMALLEST_TAKE), *flags, "--input", shell.write("a.in", "5\n")
    )


@slow
def test_a_test_set_has_the_output_and_says_what_it_lacks(shell):
    done = shell.run("generate", "--problem", BEST_TAKE, "--kattis", "--out", "set")
    assert "output validator" in done.stdout + done.stderr
    for file in (files := list((shell.folder / "set").rglob("*.in"))):
        assert (file.with_suffix(".ans").read_text() == "lose\n") == (int(file.read_text()) % 3 == 0)
    assert len(files) > 5


def test_a_stored_answer_tests_the_problems_file(shell):
    shell.write("s.py", "print('First' if int(input()) % 3 else 'Second')")
    flags = ["check", "s.py", "--input", CHECK / "samples", "--problem"]
    assert "passed" in shell.run(*flags, CHECK / "take12.py").stdout
    assert "1.ans: chase's own answer" in shell.refusal(*flags, CHECK / "take12-swapped.py")


@slow
@pytest.mark.parametrize("cap", [16, 67])
def test_a_solver_that_stops_early_does_not_pass_1728(shell, cap):
    solver = (CHECK / "1728-stops-at-16-plies.py").read_text().replace("CAP = 16", f"CAP = {cap}")
    report = shell.check(shell.write("s.py", solver), "--problem", "leetcode-1728", "--count", 600)
    assert report["failure"]["explanation"]["plies"] > cap


@slow
def test_queries_are_shrunk_together_with_their_count(shell):
    shell.write(
        "s.py",
        "for _ in range(int(input())):\n n = int(input()); print('First' if n % 3 or n == 9 else 'Second')",
    )
    shell.write("p.py", QUERIES)
    assert shell.check("s.py", "--problem", "p.py", "--count", 400)["failure"]["input"] == "1\n9\n"


@slow
def test_ctrl_c_while_shrinking_keeps_the_find(shell):
    shell.write(
        "s.py",
        "import os, time\nos.chdir(os.environ['TEST_FOLDER'])\n"
        "if os.path.exists('ran'):\n open('again', 'w'); time.sleep(3)\n"
        "open('ran', 'w')\nprint('Case #1: No')",
    )
    with shell.start("check", "s.py", "--input", CASE, "--solver-timeout", 60) as process:
        wait_for((shell.folder / "again").exists)
        process.send_signal(signal.SIGINT)
        printed = process.communicate()[0]
    assert "wrong answer" in printed and shell.read("counterexamples/counterexample.ans") == "Case #1: Yes\n"


def test_a_wrong_answer_shows_standard_error_and_a_command_that_works(shell):
    shell.write("my solver.py", "import sys\nprint('thinking', file=sys.stderr)\nprint('Case #1: No')")
    printed = shell.run("check", "my solver.py", "--input", CASE, status=1).stdout
    again = subprocess.run(
        printed.splitlines()[-1], shell=True, cwd=shell.folder, capture_output=True, text=True
    )
    assert "thinking" in printed and again.returncode == 1 and "wrong answer" in again.stdout


@slow
@needs_compiler
def test_a_pasted_method_may_be_overloaded(shell):
    flags = ["--problem", "leetcode-1728", "--input", shell.write("a.in", '["M.C...F"]\n1\n1\n')]
    assert shell.check(CHECK / "overload.cpp", *flags, status=0)["passed"]


def test_1728_in_the_statements_one_line_and_its_limits(shell):
    flags = ["--problem", "leetcode-1728"]
    assert shell.verdicts(*flags, stdin='grid = ["M.C...F"], catJump = 1, mouseJump = 4') == ["true"]
    assert "past 8" in shell.run(*flags, "--strict", stdin='["M.C...F.#"]\n1\n4', status=2).stderr


def test_strict_takes_a_problem_with_one_start(shell):
    flags = ["--problem", ROOT / "tests/problems/push.py", "--strict"]
    assert shell.verdicts(*flags, stdin="2 1 1\n1 2\n") == ["First"]
