"""Cross-checking solvers."""

import json
import shlex
import shutil
import signal
import sys

import oracle
import psutil
import pytest
from conftest import ROOT, SOLVERS, needs_compiler
from processes import is_gone, wait_for

import chase

RIGHT = SOLVERS / "right/retrograde.py"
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


def check(shell, *arguments, status=1):
    return json.loads(shell.run("check", "--json", *arguments, status=status).stdout)


@needs_compiler
@pytest.mark.parametrize("solver", sorted((SOLVERS / "wrong").iterdir()), ids=lambda path: path.stem)
def test_each_wrong_solver_is_caught_and_shrunk(shell, solver):
    kind, diagnosis, size = FINDINGS[solver.stem]
    # The seed alone orders the cases. A long budget only keeps a slow machine from failing this test.
    failure = check(shell, solver, "--time", 300)["failure"]
    assert failure["kind"] == kind
    assert [diagnosis in text for text in failure["diagnoses"]] == [True] * bool(diagnosis)

    saved = shell.folder / "counterexamples/counterexample"
    cases = chase.read(saved.with_suffix(".in"), strict=True)
    assert len(cases) == (2 if solver.stem == "stale_edges" else 1)
    assert size in (None, (len(cases[0].nodes), len(cases[0].edges)))
    assert saved.with_suffix(".ans").read_text().split()[2::3] == [oracle.verdict(case) for case in cases]
    assert shell.run(saved.with_suffix(".lp")).stdout == saved.with_suffix(".ans").read_text()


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
    diagnoses = check(shell, "capped.cpp", "--time", 300)["failure"]["diagnoses"]
    assert ["certain depth" in text for text in diagnoses] == blames_depth


@needs_compiler
def test_a_cap_is_diagnosed_from_a_case_barely_past_it(shell):
    edges = (
        [(v, v + 2) for v in range(1, 66)] + [(v, v + 1) for v in range(67, 82)] + [(66, 1), (66, 2), (82, 1)]
    )
    shell.write("deep.in", "82 83\n" + "".join(f"{a} {b}\n" for a, b in edges) + "1 2\n")
    failure = check(shell, SOLVERS / "wrong/cap_3000_plies.cpp", "--input", "deep.in")["failure"]
    assert ["certain depth" in text for text in failure["diagnoses"]] == [True]


@needs_compiler
def test_right_solvers_pass_and_the_report_says_what_was_covered(shell):
    lines = shell.run(
        "check", *(SOLVERS / "right").iterdir(), "--time", 3, "--seed", 7, "--beyond-spec"
    ).stdout
    assert lines.count(": passed") == lines.count("seed 7") == lines.count("deepest game") == 3
    assert not (shell.folder / "counterexamples").exists()


def test_a_find_is_explained_reproduced_and_never_overwritten(shell):
    text = shell.run("check", RIGHT, "--variant", "alice-may-pass", "--out", "my finds", status=1).stdout
    for part in (
        "Expected:\n  Case #1: No",
        "Actual:\n  Case #1: Yes",
        "without --variant alice-may-pass",
        "Best play",
    ):
        assert part in " \n".join([text, " ".join(text.split())])
    first = shell.read("my finds/counterexample.in")
    shell.run(*shlex.split(text.splitlines()[-1])[3:], status=1)
    shell.run("check", RIGHT, "--variant", "alice-first", "--out", "my finds", status=1)
    assert shell.read("my finds/counterexample.in") == first != shell.read("my finds/counterexample-2.in")
    assert len(list((shell.folder / "my finds").iterdir())) == 6


@needs_compiler
def test_a_solver_of_a_variant_passes_under_it(shell):
    assert check(shell, SOLVERS / "wrong/alice_first.cpp", "--variant", "alice-first", "--time", 2, status=0)[
        "passed"
    ]


def test_beyond_spec_finds_what_legal_cases_cannot(shell):
    shell.write(
        "sets.py",
        RIGHT.read_text().replace(
            "in sources[bob if mover == BOB else alice]", "in {*sources[bob if mover == BOB else alice]}"
        ),
    )
    assert check(shell, "sets.py", "--time", 2, status=0)["passed"]
    assert check(shell, "sets.py", "--beyond-spec")["failure"]["input"] == "1\n2 2\n1 2\n1 2\n1 2\n"


@pytest.mark.parametrize(
    ("program", "kind", "words"),
    [
        ("raise SystemExit(3)", "crash", "status 3"),
        ("import os; os.abort()", "crash", "signal"),
        ("while True: pass", "time-out", "--timeout"),
        ("import sys\nwhile True: sys.stderr.write('x' * 9999)", "time-out", "--timeout"),
        ("while True: print('Case #1: Yes' * 999)", "malformed output", "floods"),
        ("pass", "malformed output", "nothing"),
        ("print('Case #1: NO')", "malformed output", "letter case"),
        ("print('No')", "malformed output", "'Case #1: No'"),
        ("import os; os.write(1, b'\\xff\\x1b[2J')", "malformed output", "\\x1b"),
    ],
)
def test_failures_are_told_apart(shell, program, kind, words):
    failure = check(shell, "--timeout", 2, "--", sys.executable, "-c", program)["failure"]
    assert failure["kind"] == kind and words in failure["detail"]
    assert failure["input"].startswith("1\n2 1\n")


def test_a_hang_on_some_cases_is_shrunk(shell):
    shell.write(
        "hangs.py",
        RIGHT.read_text().replace(
            "    vertices =", "    while len(edges) > 2:\n        pass\n    vertices ="
        ),
    )
    failure = check(shell, "hangs.py", "--timeout", 2)["failure"]
    assert (failure["kind"], failure["input"][:6]) == ("time-out", "1\n3 3\n")


def test_spacing_is_free_and_children_are_cleared_away(shell):
    script = f"sleep 600 & echo $! > child; {shlex.join([sys.executable, str(RIGHT)])} | tr '\\n' '\\t'"
    assert check(shell, "--input", CONTEST, "--", "sh", "-c", script, status=0)["coverage"]["cases"] == 3
    child = int(shell.read("child"))
    wait_for(lambda: is_gone(child))


def test_ctrl_c_stops_the_solver_too(shell):
    process = shell.start("check", "--timeout", 600, "--", "sleep", "600")
    (solver,) = wait_for(lambda: [c for c in psutil.Process(process.pid).children() if c.name() == "sleep"])
    process.send_signal(signal.SIGINT)
    assert process.communicate() == ("", "") and process.returncode == 130
    assert is_gone(solver.pid)


def test_own_cases_in_any_format(shell):
    report = check(
        shell,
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


@pytest.mark.parametrize(
    ("name", "compiler", "source"),
    [
        ("my solver.c", "cc", '#include <stdio.h>\nint main(void) { puts("Case #1: No"); return 0; }'),
        ("-a.CPP", "c++", '#include <cstdio>\nint main() { puts("Case #1: No"); }'),
        ("a.py", "sh", 'print("Case #1: No")'),
        ("a b.rs", "rustc", 'fn main() { println!("Case #1: No"); }'),
        (
            "a.java",
            "javac",
            'public class Main { public static void main(String[] a) {System.out.println("Case #1: No"); } }',
        ),
    ],
)
def test_each_language_is_built_and_its_errors_shown(shell, name, compiler, source):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    flags = [f"./{name}", "--input", shell.write("one.in", "2 1 1 2 1 2")]
    shell.write(name, source)
    assert check(shell, *flags, status=0)["passed"]
    assert {path.name for path in shell.folder.iterdir()} == {name, "one.in"}
    shell.write(name, source + "\n)")
    message = shell.refusal("check", *flags)
    assert "does not compile" in message and message.count(name) >= 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "name a solver"),
        (["absent.cpp"], "no such file"),
        ([CONTEST], "neither executable nor"),
        (["--", "no-such-command"], "no such command"),
        ([RIGHT, "--out", CONTEST], "not a folder"),
    ],
)
def test_bad_usage(shell, arguments, words):
    assert words in shell.refusal("check", *arguments)
