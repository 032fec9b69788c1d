"""A short selection on Windows Python, under Wine. .ci/windows sets that up."""

import json
import os
import shutil
import signal
import subprocess

import psutil
import pytest
from conftest import CASE, ROOT, SOLVERS, Shell
from processes import busy_among, is_gone, wait_for

HOME = ROOT / ".venv-windows"
PYTHON = ["wine", str(HOME / "python.exe")]
RUNAWAY = "node(0). node(V+1) :- node(V)."

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("wine") and (HOME / "python.exe").exists()), reason="needs Wine: run .ci/windows"
    ),
]


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


ENVIRONMENT = {
    "WINEPREFIX": str(HOME / "wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "winedbg.exe=d",  # a crash must not wait for a debugger
    "PYTHONPATH": on_drive(ROOT),
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": on_drive(HOME / "bytecode"),
}


@pytest.fixture(scope="module")
def wine():
    """The first program starts Wine's services, which would hold its pipes open. So this one goes first."""
    command = [*PYTHON, "-c", "print(flush=True); open(0).read()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | ENVIRONMENT, **pipes) as first:
        assert first.stdout.readline()
        yield


@pytest.fixture
def windows(wine, tmp_path):
    return Shell(tmp_path, [*PYTHON, "-m", "chase"], ENVIRONMENT)


def test_solving_with_drive_letters_and_a_variant(windows):
    assert windows.run(on_drive(CASE)).stdout == "Case #1: Yes\n"
    variant = windows.folder / windows.write("my rules/patient.lp", "step(alice,V,V) :- node(V).\r\n")
    assert windows.verdicts(on_drive(CASE), "--variant", on_drive(variant)) == ["No"]
    variant.write_text("\nstep(alice,V,W) :- node(V).")
    assert "patient.lp:2: unsafe" in windows.refusal(on_drive(CASE), "--variant", on_drive(variant))


@pytest.mark.parametrize("limit", [["--timeout", 3], ["--memory", 100]])
def test_a_runaway_rule_ends_at_a_limit(windows, limit):
    done = windows.run(windows.write("runaway.lp", RUNAWAY), on_drive(CASE), *limit, status=3)
    assert limit[0] in done.stderr and done.stdout.endswith("case.lp: Case #1: Yes\n")


def test_ctrl_c_ends_the_workers_too(windows):
    process = windows.start(windows.write("runaway.lp", RUNAWAY), "--jobs", 1)

    def workers():
        """Wine's processes are not each other's children, so they are known by their environment."""
        found = psutil.process_iter(["cmdline", "environ"])
        own = (p for p in found if (p.info["environ"] or {}).get("TEST_FOLDER") == str(windows.folder))
        return [p for p in own if "serve" in " ".join(p.info["cmdline"])]

    worker = busy_among(workers)
    process.send_signal(signal.SIGINT)
    assert process.communicate() == ("", "") and process.returncode == 130
    wait_for(lambda: is_gone(worker.pid))


def test_a_page_and_a_pipe_that_is_not_utf_8(windows):
    windows.write("a.lp", 'edge("猫","鼠"). start(bob,"猫"). start(alice,"鼠").')
    assert "Bob starts on \\u732b" in windows.run("explain", "a.lp", "--html", "a.html").stdout
    assert (
        "猫"
        in json.loads(windows.read("a.html").split('data-fingerprint="')[1].split(">")[1][:-8])["vertices"]
    )
    assert '"猫"' in windows.run("convert", "a.lp", "--to", "lp").stdout


def test_checking_a_python_solver(windows):
    solver, cases = on_drive(SOLVERS / "right/retrograde.py"), on_drive(ROOT / "instances/contest.in")
    assert "passed" in windows.run("check", solver, "--input", cases).stdout
    windows.write("no.py", "print('Case #1: No')")
    text = windows.run(
        "check", "no.py", "--input", windows.write("one.in", "3 1 1 3 1 2"), "--count", 1, status=1
    )
    assert "it says No where the verdict is Yes" in text.stdout
    assert windows.read("counterexamples/counterexample.ans") == "Case #1: Yes\n"


@pytest.mark.parametrize(
    ("program", "kind"),
    [("while True: pass", "time-out"), ("held = b'x' * 2**29\nwhile True: pass", "memory limit")],
)
def test_a_solver_is_held_to_its_limits(windows, program, kind):
    flags = ["--input", windows.write("one.in", "2 1 1 2 1 2"), "--solver-memory", 200, "--json"]
    flags += ["--timeout", 1 if kind == "time-out" else 60]
    report = windows.run("check", windows.write("runaway.py", program), *flags, status=1).stdout
    assert json.loads(report)["failure"]["kind"] == kind
