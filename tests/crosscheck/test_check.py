"""Cross-checking solvers."""

import shlex
import subprocess

import oracle
import pytest
from conftest import ROOT, SOLVERS, needs_compiler, slow
from graphs import judge_text

import chase

RIGHT = SOLVERS / "right/retrograde.py"
RIGHT_CPP = SOLVERS / "right/retrograde.cpp"
CONTEST = ROOT / "instances/contest.in"

# The kind of failure, the words of its diagnosis, and n and m where the minimum is within reach.
FINDINGS = {
    "alice_first": ("wrong answer", "--variant alice-first", (2, 1)),
    "one_sided_capture": ("wrong answer", None, (2, 1)),
    "stuck_outranks_capture": ("wrong answer", None, (2, 1)),
    "memoised_dfs": ("wrong answer", None, (4, 7)),
    "cap_2n_plies": ("wrong answer", "certain depth", (4, 5)),
    "cap_2n_rounds": ("wrong answer", "certain depth", None),
    "cap_3000_plies": ("wrong answer", "certain depth", None),
    "stale_edges": ("wrong answer", "left over between cases", None),
    "narrow_masks": ("wrong answer", "certain size", None),
    "short_vertex_array": ("crash", "certain size", None),
    "short_edge_array": ("crash", "certain size", None),
}


@needs_compiler
@pytest.mark.parametrize("solver", sorted((SOLVERS / "wrong").iterdir()), ids=lambda path: path.stem)
def test_each_wrong_solver_fails_its_stored_case(built, solver):
    cases = chase.read(SOLVERS / "stored" / f"{solver.stem}.in", strict=True)
    text = judge_text(cases)
    runs = [
        subprocess.run([built(s)], input=text, capture_output=True, text=True) for s in (solver, RIGHT_CPP)
    ]
    expected = "".join(
        f"Case #{n}: {result.verdict}\n" for n, result in enumerate(chase.solve_many(cases), 1)
    )
    assert runs[1].stdout == expected and (runs[0].returncode or runs[0].stdout != expected)


@slow
@needs_compiler
@pytest.mark.parametrize("solver", sorted((SOLVERS / "wrong").iterdir()), ids=lambda path: path.stem)
def test_each_wrong_solver_is_caught_and_shrunk(shell, built, solver):
    kind, diagnosis, size = FINDINGS[solver.stem]
    failure = shell.check(built(solver), "--count", 20_000)["failure"]
    assert failure["kind"] == kind
    assert [diagnosis in text for text in failure["diagnoses"]] == ([True] if diagnosis else [])

    saved = shell.folder / "counterexamples/counterexample"
    cases = chase.read(saved.with_suffix(".in"), strict=True)
    assert len(cases) == (2 if solver.stem == "stale_edges" else 1)
    assert size in (None, (len(cases[0].nodes), len(cases[0].edges)))
    assert saved.with_suffix(".ans").read_text().split()[2::3] == [oracle.verdict(case) for case in cases]
    assert shell.run(saved.with_suffix(".lp")).stdout == saved.with_suffix(".ans").read_text()


@slow
@needs_compiler
@pytest.mark.parametrize(("past_the_cap", "blames_depth"), [("return true", [True]), ("std::abort()", [])])
def test_a_cap_on_depth_is_not_blamed_on_size(shell, past_the_cap, blames_depth):
    shell.write(
        "capped.cpp",
        f"""#include <cstdlib>
        #include "{SOLVERS / "contest.h"}"
        bool bob_survives(const Case& given) {{
            int plies = plies_to_lose(given);
            if (plies > 300) {past_the_cap};
            return plies < 0;
        }}""",
    )
    diagnoses = shell.check("capped.cpp", "--count", 20_000)["failure"]["diagnoses"]
    assert ["certain depth" in text for text in diagnoses] == blames_depth


@slow
@needs_compiler
def test_a_cap_is_diagnosed_from_a_case_barely_past_it(shell, built):
    edges = (
        [(v, v + 2) for v in range(1, 66)] + [(v, v + 1) for v in range(67, 82)] + [(66, 1), (66, 2), (82, 1)]
    )
    shell.write("deep.in", "82 83\n" + "".join(f"{a} {b}\n" for a, b in edges) + "1 2\n")
    failure = shell.check(built(SOLVERS / "wrong/cap_3000_plies.cpp"), "--input", "deep.in", "--count", 1)[
        "failure"
    ]
    assert ["certain depth" in text for text in failure["diagnoses"]] == [True]


@slow
@needs_compiler
def test_right_solvers_pass_and_the_report_says_what_was_covered(shell):
    lines = shell.run(
        "check", *(SOLVERS / "right").iterdir(), "--count", 1500, "--seed", 7, "--beyond-spec"
    ).stdout
    assert lines.count(": passed") == lines.count("seed 7") == lines.count("longest wins") == 3
    assert not (shell.folder / "counterexamples").exists()


@slow
def test_a_find_is_explained_reproduced_and_never_overwritten(shell):
    text = shell.run(
        "check", RIGHT, "--variant=alice-may-pass", "--count=99", "--out", "my finds", status=1
    ).stdout
    for part in (
        "Expected:\n  Case #1: No",
        "Actual:\n  Case #1: Yes",
        "without --variant alice-may-pass",
        "Best play",
    ):
        assert part in " \n".join([text, " ".join(text.split())])
    first = shell.read("my finds/counterexample.in")
    shell.run(*shlex.split(text.splitlines()[-1])[3:], status=1)
    shell.run("check", RIGHT, "--variant=alice-first", "--count=99", "--out", "my finds", status=1)
    assert shell.read("my finds/counterexample.in") == first != shell.read("my finds/counterexample-2.in")
    assert len(list((shell.folder / "my finds").iterdir())) == 6


@slow
@needs_compiler
def test_a_solver_of_a_variant_passes_under_it(shell, built):
    assert shell.check(
        built(SOLVERS / "wrong/alice_first.cpp"), "--variant", "alice-first", "--count", 1000, status=0
    )["passed"]


@slow
def test_beyond_spec_finds_what_legal_cases_cannot(shell):
    shell.write(
        "sets.py",
        RIGHT.read_text().replace(
            "in sources[bob if mover == BOB else alice]", "in {*sources[bob if mover == BOB else alice]}"
        ),
    )
    assert shell.check("sets.py", "--count", 1000, status=0)["passed"]
    failure = shell.check("sets.py", "--beyond-spec", "--count", 1000)["failure"]
    assert failure["input"] == "1\n2 2\n1 2\n1 2\n1 2\n" and "duplicate" in failure["broken"][0]


def test_the_solver_gets_the_users_own_order_of_edges(shell):
    source = RIGHT.read_text().replace("    vertices =", "    assert edges == sorted(edges)\n    vertices =")
    shell.write("a.in", "2\n3 2\n1 2\n2 3\n2 1\n3 2\n2 3\n1 2\n2 1\n")
    failure = shell.check(shell.write("sorted.py", source), "--input", "a.in", "--count", 1)["failure"]
    assert failure["kind"] == "crash" and "passes when the same edges are sorted" in failure["diagnoses"][0]


@slow
@needs_compiler
def test_no_pass_comes_before_the_deepest_games(shell, built):
    """The least count that can pass has already met the longest known games."""
    report = shell.check(built(SOLVERS / "wrong/cap_3000_plies.cpp"), "--count", 1000)
    assert report["failure"]["explanation"]["plies"] > 3000


def test_own_cases_in_any_format(shell):
    report = shell.check(
        RIGHT,
        "--input",
        ROOT / "instances/grid.lp",
        "-c",
        "side=3",
        "--start",
        "cell(1,1)",
        "cell(2,3)",
        status=0,
    )
    assert report["coverage"]["most_vertices"] == 9


def test_a_solver_that_fails_only_now_and_then_is_told_so(shell):
    shell.write(
        "once.py",
        f"import os\nif not os.path.exists('ran'):\n    os.mkdir('ran')\n    os.abort()\n{RIGHT.read_text()}",
    )
    (diagnosis,) = shell.check("once.py", "--count", 10)["failure"]["diagnoses"]
    assert "does not fail every time" in diagnosis


@slow
def test_several_inputs_and_folders_show_which_test_fails_which_solver(shell):
    shell.write("data/secret/10.in", "3 1 1 3 1 2")
    shell.write("data/secret/9.in", "2 1 1 2 1 2")
    shell.write("data/secret/9.ans", "Case #1: No")
    solvers = [shell.write("right.py", RIGHT.read_text()), shell.write("no.py", "print('Case #1: No')")]
    text = shell.run(
        "check", *solvers, "--input", "data", "--input", shell.write("b.in", "2 1 2 1 1 2"), status=1
    )
    assert [line.split(maxsplit=2) for line in text.stdout.splitlines()[-4:]] == [
        ["test", "right.py", "no.py"],
        ["data/secret/9.in", "ok", "ok"],
        ["data/secret/10.in", "ok", "wrong answer"],
        ["b.in", "ok", "ok"],
    ]


def test_a_search_that_ends_short_of_the_limits_is_no_pass(shell):
    text = shell.run("check", RIGHT, "--count", 20, status=3).stdout
    assert "inconclusive" in text and "a larger --count" in " ".join(text.split()) and "passed" not in text
    report = shell.check(RIGHT, "--count", 20, status=3)
    assert (report["passed"], report["inconclusive"], report["failure"]) == (False, True, None)
    assert {"1,000 cases", "cases at the problem's limits"} <= set(report["coverage"]["unreached"])


@slow
def test_boards_that_are_too_costly_are_skipped_and_counted(shell):
    shell.write("v.lp", "big(0) :- node(50). big(N+1) :- big(N). caught(1,1) :- big(7).")
    report = shell.check(
        RIGHT, "--variant", "v.lp", "--memory", 100, "--count", 1200, "--time", 600, status=3
    )
    assert report["coverage"]["skipped"] > 0 and report["coverage"]["cases"] == 1200 and not report["passed"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--variant", "cat-and-mouse"], "--problem leetcode-913"),
        (["--variant", "cat-and-mouse", "--input", "0.json", "--start", 1, 2], "would change the game"),
        (["--variant", "exits"], "no generated case states it"),
        (["--variant", "exits", "--input", ROOT / "instances/exits.lp"], "no place for exit("),
        pytest.param(["--variant", "always.lp"], "have the answer No", marks=slow),
    ],
)
def test_cases_that_cannot_exercise_the_rules_are_refused(shell, flags, words):
    shell.write("0.json", "[[1,3],[0],[3],[0,2]]")
    shell.write("always.lp", "caught(Bob,Alice) :- node(Bob), node(Alice).")
    shell.write("no.py", "for case in range(int(input())): print(f'Case #{case + 1}: No')")
    assert words in shell.refusal("check", "no.py", "--count", 1000, *flags)


def test_generate_and_solve_point_the_way_to_cat_and_mouse(shell):
    assert "--problem leetcode-913" in shell.refusal("generate", "--out", "set", "--variant", "cat-and-mouse")
    done = shell.run(ROOT / "instances/cat-and-mouse.json", "--variant", "cat-and-mouse")
    assert "--problem leetcode-913" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "name your solution"),
        (["absent.cpp"], "no such file"),
        ([CONTEST], "neither executable nor"),
        (["--", "no-such-command"], "no such command"),
        ([RIGHT, "--out", CONTEST], "not a folder"),
    ],
)
def test_bad_usage(shell, arguments, words):
    assert words in shell.refusal("check", *arguments)
