"""A search survives a lost worker, and no single graph can hold up its output or its deadline."""

import os
import signal
import sys

import pytest
from conftest import slow, slow_but
from processes import PAUSE, inject_into_workers, wait_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

ONE_COP = ["find", "--verdict", "no", "--undirected", "--where", "connected", "--variant", "cops-and-robber"]
ALL_ON_FIVE = [*ONE_COP, "--vertices", 5, "--all", "--jobs", 2]
COP_WIN_GRAPH_COUNTS = {5: 16, 7: 403, 8: 3791}  # of connected graphs, by their number of vertices


@pytest.mark.parametrize("signal_name", slow_but(["SIGKILL"], ["SIGKILL", "SIGTERM", "SIGSEGV"]))
@pytest.mark.parametrize("task", ["cube", "graph"])
def test_the_task_of_a_lost_worker_runs_again(shell, task, signal_name):
    env = inject_into_workers(shell, task, f"os.kill(os.getpid(), signal.{signal_name})", times=2)
    graphs = shell.run(*ALL_ON_FIVE, env=env).stdout.split()
    assert len(set(graphs)) == len(graphs) == COP_WIN_GRAPH_COUNTS[5]
    assert len(list(shell.folder.glob("injected-*"))) == 2


@slow
@pytest.mark.parametrize(("task", "vertices"), [("model", 8), ("graph", 7)])
def test_killing_a_busy_worker_changes_none_of_the_graphs(shell, task, vertices):
    """The worker pauses in the middle of its task, so the kill cannot miss it.

    The search is split into parts on eight vertices, but not on seven.
    """
    flags = [*ONE_COP, "--vertices", vertices, "--all", "--jobs", 2]
    expected = shell.run(*flags).stdout.split()
    shell.environment |= inject_into_workers(shell, task, PAUSE)
    pid_file = shell.folder / "paused-pid"
    with shell.start(*flags) as process:
        try:
            pid = wait_for(lambda: pid_file.exists() and pid_file.read_text())
            os.kill(int(pid), signal.SIGKILL)
            output, errors = process.communicate(timeout=120)
        finally:
            process.kill()
    assert process.returncode == 0, errors
    assert sorted(output.split()) == sorted(expected)
    assert len(set(expected)) == COP_WIN_GRAPH_COUNTS[vertices]


@slow
@pytest.mark.parametrize("task", ["cube", "graph"])
def test_a_task_that_kills_every_worker_stops_the_search_with_that_cause(shell, task):
    env = inject_into_workers(shell, task, "os.kill(os.getpid(), signal.SIGKILL)", times=1000)
    message = shell.refusal(*ALL_ON_FIVE, env=env, status=3)
    assert "the system killed clingo" in message and "So far: " in message and "bound it" not in message


# Grounding this takes days on a graph with a triangle, in constant memory.
SLOW_ON_A_TRIANGLE = """
    number(1..3000) :- edge(U,V), edge(V,W), edge(W,U).
    caught(U,U) :- node(U), number(A), number(B), number(C), number(D), A + B + C + D < 0.
"""
ONE_BY_ONE = ["find", "--verdict", "no", "--undirected", "--variant", "slow.lp", "--semantics", "factored"]
ONE_BY_ONE += ["--vertices", 3, "--timeout", 300]


def test_the_first_graph_does_not_wait_for_the_others_in_its_cube(shell):
    shell.write("slow.lp", SLOW_ON_A_TRIANGLE)
    assert shell.run(*ONE_BY_ONE).stdout == "B?\n"


def test_a_run_that_is_stopped_inside_a_cube_keeps_its_graphs_and_says_how_far_it_got(shell):
    shell.write("slow.lp", SLOW_ON_A_TRIANGLE)
    flags = [*ONE_BY_ONE, "--all", "--resume", "journal"]
    with shell.start(*flags) as process:
        assert process.stdout.readline() == "B?\n"
        process.send_signal(signal.SIGINT)
        message = process.communicate()[1]
    # Of the four graphs, the first has been solved and the last cannot be.
    assert any(f"may not be all ({percent}% of" in message for percent in (25, 50, 75)), message
    assert "B?" in shell.run(*flags, "--time", "0.000000001", status=3).stdout.split()


@slow
def test_the_time_runs_out_in_the_middle_of_a_graph(shell):
    shell.write("slow.lp", SLOW_ON_A_TRIANGLE)
    assert "(--time) ran out" in shell.run(*ONE_BY_ONE, "--all", "--time", 2, status=3).stderr
