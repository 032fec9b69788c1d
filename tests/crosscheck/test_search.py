"""What it takes to pass, how the search is shared between sizes and solvers, and that it ends on time."""

import json
import runpy
import subprocess
from dataclasses import replace

import pytest
from conftest import FAULTS, ROOT, SOLVERS, needs_compiler, slow

import chase

CHECK = FAULTS / "check"
RIGHT = SOLVERS / "right/retrograde.py"
# Take one or two stones from a heap of n. There is one input for each n.
HEAP = """import chase
def read(lines, name):
    n = int("".join(lines))
    yield chase.Instance(range(n + 1), [(h, h - k) for h in range(n + 1) for k in (1, 2) if k <= h], bob=n)
PROBLEM = chase.Problem(read=read, generate=lambda random, n: f"{n}\\n", vertices=(1, 30), rules="win-move",
                        answers={"Yes": "First", "No": "Second"})
"""
HEAP_SOLVER = "#!/bin/sh\nread n\nif [ $((n % 3)) = 0 ]; then echo Second; else echo First; fi\n"


def executable(shell, name, script):
    (shell.folder / shell.write(name, script)).chmod(0o755)
    return name


@slow
@needs_compiler
def test_a_pass_needs_a_thousand_cases_of_all_sizes(built):
    solver = built(SOLVERS / "right/retrograde.cpp")
    too_few, enough = (chase.check(solver, count=count) for count in (999, 1000))
    assert (too_few.passed, too_few.inconclusive, too_few.failure) == (False, True, None)
    assert too_few.coverage.unreached == ["1,000 cases"]
    assert (enough.passed, enough.inconclusive) == (True, False)
    by_size = enough.coverage.cases_by_size
    assert list(by_size) == ["2-4", "5-12", "13-32", "33-100"]
    assert all(by_size.values()) and sum(by_size.values()) == 1000
    assert not enough.coverage.missing_families


@slow
def test_a_generator_with_few_inputs_passes_on_all_of_them(shell):
    solver = executable(shell, "solver", HEAP_SOLVER)
    report = shell.check(solver, "--problem", shell.write("heap.py", HEAP), "--count", 1000, status=0)
    assert report["passed"] and report["coverage"]["is_exhaustive"] and report["coverage"]["cases"] == 30


@slow
def test_a_thousand_cases_are_no_pass_while_a_stage_is_missing(shell):
    """No graph of more than 12 vertices can be solved within this limit on memory."""
    shell.write("v.lp", "big(0) :- node(13). big(N+1) :- big(N). caught(1,1) :- big(7).")
    flags = ["--variant", "v.lp", "--memory", 100, "--count", 1000, "--time", 600]
    coverage = shell.check(RIGHT, *flags, status=3)["coverage"]
    assert coverage["cases"] == 1000 and "random cases with n from 13 to 32" in coverage["unreached"]
    assert coverage["skipped"] > 0 and "smaller `vertices`" in coverage["advice"]


@slow
@needs_compiler
def test_tiny_graphs_do_not_use_up_the_search(shell):
    """This solver is right on all graphs of up to 3 vertices, which alone give about 200 cases."""
    subprocess.run(["c++", "-w", "-DWRONG", CHECK / "walk.cpp", "-o", shell.folder / "walk"], check=True)
    flags = ["walk", "--problem", CHECK / "walk.py"]
    assert shell.check(*flags, "--input", CHECK / "diamond.in", "--count", 1)["failure"]["expected"] == [
        "Lose"
    ]
    failure = shell.check(*flags, "--count", 200)["failure"]
    assert failure["input"].startswith("4 4\n") and failure["output"] == "Draw\n"


@slow
@needs_compiler
@pytest.mark.parametrize("seed", range(3))
def test_the_search_for_long_games_catches_a_cap_on_rounds(seed):
    """Without its `deepest`, nothing but that search gives this problem a long enough game."""
    problem = replace(runpy.run_path(ROOT / "chase/problems/leetcode_913.py")["PROBLEM"], deepest=())
    solver = SOLVERS / "leetcode-913/wrong/cap_2n_plies.cpp"
    report = chase.check(solver, chase.Options(problem=problem), count=1000, seed=seed)
    assert report.failure.explanation.plies >= 2 * len(report.failure.cases[0].nodes)
    assert "long-game search" in report.coverage.families


@slow
def test_each_solver_gets_all_of_the_time(shell):
    """Either solver alone would need more than the time, at a fifth of a second for each of 30 inputs."""
    solvers = [executable(shell, name, HEAP_SOLVER + "sleep 0.2\n") for name in ("one", "other")]
    flags = ["--problem", shell.write("heap.py", HEAP), "--time", 5, "--json"]
    reports = list(map(json.loads, shell.run("check", *solvers, *flags, status=3).stdout.splitlines()))
    assert [report["solver"] for report in reports] == solvers
    for report in reports:
        assert report["inconclusive"] and report["coverage"]["cases"] and report["coverage"]["seconds"] >= 5


@slow
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("lambda random, n: ", "lambda random, n: any(iter(lambda: False, True)) if n > 8 else "),
        ("    yield", "    while n > 8:\n        pass\n    yield"),
        ('rules="win-move"', 'rules="win-move", variants=["endless.lp"]'),
    ],
    ids=["generate", "read", "clingo"],
)
def test_a_case_that_never_ends_does_not_hold_up_the_deadline(shell, old, new):
    shell.write("endless.lp", "big(0) :- node(9). big(N+1) :- big(N). warning(no) :- big(-1).")
    flags = ["--problem", shell.write("heap.py", HEAP.replace(old, new)), "--time", 3]
    report = shell.check(executable(shell, "solver", HEAP_SOLVER), *flags, status=3)
    assert report["inconclusive"] and report["coverage"]["most_vertices"] <= 8


@slow
@needs_compiler
def test_a_problem_that_is_too_large_to_solve_is_inconclusive(shell):
    subprocess.run(
        ["c++", "-w", "-std=c++17", CHECK / "letters.cpp", "-o", shell.folder / "letters"], check=True
    )
    text = shell.run("check", "letters", "--problem", CHECK / "letters.py", "--time", 5, status=3).stdout
    assert text.startswith("letters: inconclusive") and "smaller `vertices`" in " ".join(text.split())


@slow
def test_a_run_that_is_still_going_at_the_deadline_is_no_pass(shell):
    report = shell.check("--time", 5, "--timeout", 600, "--", "sleep", 600, status=3)
    assert report["inconclusive"] and report["coverage"]["cases"] == 0


@slow
def test_the_report_gives_each_players_longest_win(shell):
    """A cap of 128 plies spoils only wins of the mouse, and the one longer game is a win for the cat."""
    solver = (CHECK / "1728-stops-at-16-plies.py").read_text().replace("CAP = 16", "CAP = 128")
    deepest = runpy.run_path(ROOT / "chase/problems/leetcode_1728.py")["PROBLEM"].deepest
    flags = ["--problem", "leetcode-1728", "--input", shell.write("deepest.in", "".join(deepest))]
    text = shell.run("check", shell.write("capped.py", solver), *flags, "--timeout", 60).stdout
    assert "longest wins: 79 plies for the mouse, 370 plies for the cat" in text


@slow
@pytest.mark.parametrize("seed", range(3))
def test_a_generator_is_not_called_exhausted_before_its_rare_inputs_come(shell, seed):
    """One input in fifty has a trailing zero, which gives 20 inputs in all."""
    problem = HEAP.replace('f"{n}\\n"', """f"{n}{' 0' * (random.random() < 0.02)}" """)
    problem = problem.replace('int("".join(lines))', 'int("".join(lines).split()[0])').replace("30", "10")
    solver = executable(shell, "solver", HEAP_SOLVER.replace("read n", "read n rest"))
    flags = ["--problem", shell.write("heap.py", problem), "--count", 1000, "--seed", seed]
    coverage = shell.check(solver, *flags, status=0)["coverage"]
    assert coverage["is_exhaustive"] and coverage["cases"] == 20


@slow
def test_the_longest_game_of_one_token_is_tried(shell):
    """The longest game on 200 vertices is along a path, and has 199 plies."""
    problem = ROOT / "tests/problems/push.py"
    solver = """import sys
size, _, start, *ends = map(int, sys.stdin.read().split())
successors = {vertex: [] for vertex in range(1, size + 1)}
for source, target in zip(ends[::2], ends[1::2]):
    successors[source].append(target)
wins = {}
for plies in range(199):
    earlier = dict(wins)
    for vertex in successors.keys() - earlier.keys():
        replies = [earlier.get(target) for target in successors[vertex]]
        if False in replies or None not in replies:
            wins[vertex] = False in replies
print({True: "First", False: "Second", None: "Draw"}[wins.get(start)])
"""
    failure = shell.check(shell.write("capped.py", solver), "--problem", problem, "--count", 1000)["failure"]
    assert failure["input"].startswith("200 199 ")


def test_an_input_that_ends_too_early_is_named(shell):
    problem = HEAP.replace('n = int("".join(lines))', "n = int(next(iter(lines))) + int(next(iter([])))")
    done = shell.run("--problem", shell.write("heap.py", problem), shell.write("short.in", "3\n"), status=2)
    assert "heap.py:3: the text ends too early (while reading short.in)" in done.stderr
