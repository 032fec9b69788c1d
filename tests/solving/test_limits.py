"""Runaway work ends with a message, and nothing is left running."""

import os
import signal

import psutil
import pytest
from conftest import CASE, ROOT, slow
from processes import busy_among, is_gone, wait_for

RUNAWAY = "node(0). node(V+1) :- node(V)."


def busy_worker(process):
    return busy_among(psutil.Process(process.pid).children)


@pytest.mark.parametrize("limit", [["--timeout", 1.5], ["--memory", 100]])
def test_a_limit_ends_runaway_grounding_and_later_cases_run(shell, limit):
    done = shell.run(shell.write("runaway.lp", RUNAWAY), CASE, *limit, status=3)
    assert limit[0] in done.stderr and "runaway.lp" in done.stderr
    assert done.stdout == f"{CASE}: Case #1: Yes\n"


def test_a_runaway_variant_costs_only_the_case_that_sets_it_off(shell):
    shell.write("v.lp", "big(0) :- node(3). big(N+1) :- big(N). caught(1,1) :- big(7).")
    done = shell.run("--variant", "v.lp", "--memory", 100, stdin="2\n3 1 1 2 1 2\n2 1 1 2 1 2", status=3)
    assert done.stdout == "Case #2: No\n"


@slow
def test_a_worker_that_has_grown_is_replaced(shell):
    """clingo never frees a symbol, and each of these cases makes new ones."""
    shell.write("v.lp", "junk(f(N,V,N)) :- N = 1..200000, start(bob,V). caught(V,V) :- junk(V), node(V).")
    with shell.start("--variant", "v.lp", "--jobs", 1, "--memory", 200) as process:
        process.stdin.write("9\n")
        workers = set()
        for bob in range(1, 7):
            process.stdin.write(f"9 1 1 2 {bob} 9\n")
            process.stdin.flush()
            assert process.stdout.readline().startswith(f"Case #{bob}: ")
            workers |= {child.pid for child in psutil.Process(process.pid).children()}
    assert len(workers) > 1


def test_a_huge_header_is_refused(shell):
    assert "past the limit" in shell.refusal(stdin="1\n2000000000 1\n1 2\n1 2\n", status=3)


@pytest.mark.parametrize("command", [["solve", "--verify"], ["explain"]])
def test_a_game_with_too_many_positions_is_refused_before_it_is_grounded(shell, command):
    variant = shell.write("v.lp", 'error("the rules were grounded") :- node(1).')
    message = shell.refusal(*command, "--variant", variant, stdin="1\n4000 1\n1 2\n1 2\n", status=3)
    assert "32,000,000 positions is past the limit" in message


def test_a_crash_inside_clingo_becomes_a_message(shell):
    process = shell.start(shell.write("runaway.lp", RUNAWAY))
    busy_worker(process).send_signal(signal.SIGSEGV)
    assert "clingo crashed" in process.communicate()[1]
    assert process.returncode == 2


@slow
@pytest.mark.parametrize(
    ("ending", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_no_worker_outlives_chase(shell, ending, status):
    process = shell.start(shell.write("runaway.lp", RUNAWAY))
    worker = busy_worker(process)
    os.kill(process.pid, ending)
    assert process.communicate() == ("", "")
    assert process.returncode == status
    wait_for(lambda: is_gone(worker.pid))


def test_a_closed_pipe_ends_quietly(shell):
    process = shell.start(ROOT / "instances/deep.lp", "--all")
    process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == ""
    assert process.wait() == 141


def test_a_verdict_comes_before_the_next_case_is_typed(shell):
    process = shell.start()
    process.stdin.write("2\n2 1\n1 2\n1 2\n")
    process.stdin.flush()
    assert process.stdout.readline() == "Case #1: No\n"
    assert process.communicate("2 2\n1 2\n2 1\n1 2\n")[0] == "Case #2: No\n"


def test_a_worker_that_died_while_idle_is_replaced(shell):
    process = shell.start("--jobs", 1)
    process.stdin.write("2\n2 1\n1 2\n1 2\n")
    process.stdin.flush()
    assert process.stdout.readline() == "Case #1: No\n"
    for worker in psutil.Process(process.pid).children():
        worker.kill()
        wait_for(lambda pid=worker.pid: is_gone(pid))
    assert process.communicate("2 2\n1 2\n2 1\n1 2\n") == ("Case #2: No\n", "")


@slow
@pytest.mark.parametrize(
    ("limit", "words"), [("-v 700000", "683 MiB (ulimit -v)"), ("-t 2", "2 s (ulimit -t)")]
)
def test_the_message_names_the_shells_limit_where_that_is_lower(shell, limit, words):
    shell.command = ["sh", "-c", f'ulimit {limit}; exec "$@"', "sh", *shell.command]
    message = shell.refusal(shell.write("runaway.lp", RUNAWAY), "--jobs", 1, status=3)
    assert words in message and "--memory" not in message
