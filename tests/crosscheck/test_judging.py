"""Solvers are built and run as a judge would."""

import shlex
import shutil
import signal
import sys

import psutil
import pytest
from conftest import ROOT, SOLVERS, needs_compiler, needs_java, slow
from processes import is_gone, wait_for

RIGHT = SOLVERS / "right/retrograde.py"
CONTEST = ROOT / "instances/contest.in"
SAY_NO = 'System.out.println("Case #1: No");'


def on_one_case(shell, name, source, *flags, status=0):
    """The right answer is No."""
    cases = shell.write("one.in", "2 1 1 2 1 2")
    return shell.check(shell.write(name, source), "--input", cases, "--count", 1, *flags, status=status)


@pytest.mark.parametrize(
    ("program", "kind", "words"),
    [
        ("raise SystemExit(3)", "crash", "status 3"),
        ("import os; os.abort()", "crash", "signal"),
        ("while True: pass", "time-out", "--timeout"),
        ("import sys\nwhile True: sys.stderr.write('x' * 9999)", "time-out", "--timeout"),
        ("while True: print('Case #1: Yes' * 999)", "malformed output", "floods"),
        ("pass", "malformed output", "freopen"),
        ("held = b'x' * 2**28\nwhile True: pass", "memory limit", "--solver-memory"),
        ("print('Case #1: NO')", "malformed output", "letter case"),
        ("print('No')", "malformed output", "'Case #1: No'"),
        ("import os; os.write(1, b'\\xff\\x1b[2J')", "malformed output", "\\x1b"),
    ],
)
def test_failures_are_told_apart(shell, program, kind, words):
    limits = ["--timeout", 1 if kind == "time-out" else 60, "--solver-memory", 100]
    failure = shell.check(*limits, "--count", 1, "--", sys.executable, "-c", program)["failure"]
    assert failure["kind"] == kind and words in failure["detail"]
    assert failure["input"].startswith("1\n2 1\n")


@slow
def test_a_hang_on_some_cases_is_shrunk(shell):
    shell.write(
        "hangs.py",
        RIGHT.read_text().replace(
            "    vertices =", "    while len(edges) > 2:\n        pass\n    vertices ="
        ),
    )
    failure = shell.check("hangs.py", "--timeout", 2, "--count", 400)["failure"]
    assert (failure["kind"], failure["input"][:6]) == ("time-out", "1\n3 3\n")


def test_spacing_is_free_and_children_are_cleared_away(shell):
    script = f"sleep 600 & echo $! > child; {shlex.join([sys.executable, str(RIGHT)])} | tr '\\n' '\\t'"
    assert shell.check("--input", CONTEST, "--", "sh", "-c", script, status=0)["coverage"]["cases"] == 3
    child = int(shell.read("child"))
    wait_for(lambda: is_gone(child))


@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_the_solver_ends_with_chase(shell, ending, status):
    process = shell.start("check", "--timeout", 600, "--", "sh", "-c", "sleep 600; true")
    children = psutil.Process(process.pid).children
    (solver,) = wait_for(lambda: [child for child in children(recursive=True) if child.name() == "sleep"])
    process.send_signal(ending)
    assert process.communicate() == ("", "") and process.returncode == status
    wait_for(lambda: is_gone(solver.pid))


@slow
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
    assert shell.check(*flags, status=0)["passed"]
    assert {path.name for path in shell.folder.iterdir()} == {name, "one.in"}
    shell.write(name, source + "\n)")
    message = shell.refusal("check", *flags)
    assert "does not compile" in message and message.count(name) >= 2


@slow
@needs_compiler
@pytest.mark.parametrize(
    "source",
    [
        "int main() { volatile char big[200 << 20]; big[0] = big[sizeof big - 1] = 1; puts(NO); }",
        "#include <algorithm>\nint main() { int a[] = {2, 1}; std::ranges::sort(a); puts(NO); }",
        "int main() { int concept = 0, requires = 0; puts(NO); return concept + requires; }",
        "int main() {\n#ifdef ONLINE_JUDGE\nputs(NO);\n#endif\n}",
    ],
    ids=["large stack", "C++20", "older C++", "ONLINE_JUDGE"],
)
def test_right_c_plus_plus_passes(shell, source):
    assert on_one_case(shell, "a.cpp", f'#include <cstdio>\n#define NO "Case #1: No"\n{source}')["passed"]


@needs_compiler
def test_compile_flags_reach_the_compiler(shell):
    source = '#include <cstdio>\nint main() { printf("Case #%d: No", FIRST); }'
    assert on_one_case(shell, "a.cpp", source, "--compile-flags", "-O0 -DFIRST=1")["passed"]


@slow
@needs_java
@pytest.mark.parametrize(
    "source",
    [
        "/*\npublic class Old { }\n*/\nfinal public class M { public static void main(String[] a) { %s } }",
        "class Edge { }\nclass Solver { static public void main(String... a) { %s } }",
        'class A { public static void main(String[] a) { if (Boolean.getBoolean("ONLINE_JUDGE")) %s } }',
    ],
    ids=["commented class", "several classes", "ONLINE_JUDGE"],
)
def test_javas_main_class_is_found(shell, source):
    assert on_one_case(shell, "any name.java", source % SAY_NO)["passed"]


def test_python_knows_that_it_is_judged(shell):
    assert on_one_case(shell, "a.py", "import os\nif os.getenv('ONLINE_JUDGE'): print('Case #1: No')")[
        "passed"
    ]


@needs_compiler
def test_a_leftover_freopen_spares_the_users_file(shell):
    shell.write("out.txt", "mine")
    source = '#include <cstdio>\nint main() { freopen("out.txt", "w", stdout); puts("Case #1: No"); }'
    assert "freopen" in on_one_case(shell, "a.cpp", source, status=1)["failure"]["detail"]
    assert shell.read("out.txt") == "mine"
