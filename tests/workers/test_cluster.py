"""--cluster, on a real scheduler and workers on this machine."""

import signal
import socket
from contextlib import ExitStack

import oracle
import psutil
import pytest
from clusters import Relay, dask, scheduler, worker
from conftest import CASE, ROOT, SOLVERS, Shell
from graphs import judge_text, random_graph
from processes import busy_among, is_gone, wait_for

import chase

CASES = [random_graph(seed, 6, 0.3) for seed in range(400)]
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("cluster")]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with scheduler(tmp_path_factory.mktemp("scheduler")) as address:
        yield address


@pytest.fixture
def start_worker(address, tmp_path_factory):
    """Yield a function that starts a Dask worker, in a folder that has none of the user's files."""
    with ExitStack() as stack:
        yield lambda folder=None: stack.enter_context(
            worker(folder or tmp_path_factory.mktemp("worker"), address)
        )


def test_a_cluster_gets_the_rules_keeps_the_order_and_enforces_the_limits(shell, address, start_worker):
    start_worker()
    shell.write(
        "v.lp", "step(alice,V,V) :- node(V). big(0) :- node(7). big(N+1) :- big(N). caught(1,1) :- big(7)."
    )
    flags = ["--cluster", address, "--variant", "v.lp", "--memory", 100]
    done = shell.run(*flags, stdin=judge_text([*CASES, random_graph(0, 7, 0.3)]), status=3)
    expected = [oracle.verdict(case, ["alice-may-pass"]) for case in CASES]
    assert done.stdout.split()[2::3] == expected and "memory limit of 100 MiB" in done.stderr

    options = chase.Options(variants=["capture-radius"], cluster=address)
    assert list(chase.least("radius", CASES[:20], options, low=0, high=1)) == [
        next((r for r in (0, 1) if oracle.verdict(case, ["capture-radius"], radius=r) == "No"), None)
        for case in CASES[:20]
    ]
    solver = SOLVERS / "right/retrograde.py"
    report = shell.check(solver, "--cluster", address, "--count", 50, status=3)  # Too few cases for a pass.
    assert report["inconclusive"] and report["coverage"]["cases"] == 50


def test_a_worker_killed_in_mid_run_loses_and_repeats_nothing(shell, address, start_worker):
    first_worker = start_worker()
    shell.write("v.lp", "heavy(1..2500000) :- node(7). caught(1,1) :- heavy(7).")
    cases = [*CASES[:200], random_graph(0, 7, 0.3), *CASES[200:]]
    process = shell.start(shell.write("a.in", judge_text(cases)), "--cluster", address, "--variant", "v.lp")
    child = busy_among(psutil.Process(first_worker.pid).children)
    first_worker.kill()
    wait_for(lambda: is_gone(child.pid))
    start_worker()
    lines = process.communicate()[0].splitlines()
    assert lines == [f"Case #{number}: {oracle.verdict(case)}" for number, case in enumerate(cases, 1)]


def test_another_version_on_a_worker_is_refused(shell, address, start_worker, tmp_path_factory):
    other = Shell(tmp_path_factory.mktemp("other"))
    other.write("chase/__init__.py", "__version__ = '0.0.1'")
    start_worker(other.folder)
    assert "chase is 0.0.1 on the worker" in shell.refusal(CASE, "--cluster", address)


def test_the_three_commands_in_the_manual_work(shell):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = str(free.getsockname()[1])
    block = (ROOT / "docs/cluster.md").read_text().split("```")[1]
    block = (
        block.replace("HOST", "127.0.0.1").replace("8786", port).replace("instances", str(ROOT / "instances"))
    )
    first, second, third = (line.split()[1:] for line in block.splitlines()[1:])
    with dask(shell.folder, *first), dask(shell.folder, *second):
        wait_for(
            lambda: any(c.laddr.port == int(port) and c.status == "LISTEN" for c in psutil.net_connections())
        )
        assert shell.run(*third).stdout == "Case #1: cops=3\n"


def test_an_unreachable_scheduler_is_reported(shell):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        message = shell.refusal(CASE, "--cluster", "tcp://{}:{}".format(*unused.getsockname()))
    assert "no Dask scheduler answers" in message


RUNAWAY = "big(0). big(N+1) :- big(N). caught(1,1) :- big(7)."


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGKILL])
def test_a_clients_work_ends_with_it(shell, address, start_worker, signal_number):
    host = start_worker()
    process = shell.start(
        CASE, "--cluster", address, "--variant", shell.write("v.lp", RUNAWAY), "--memory", 20_000
    )
    child = busy_among(psutil.Process(host.pid).children)
    process.send_signal(signal_number)
    assert [line for line in "".join(process.communicate()).splitlines() if "waiting for" not in line] == []

    def has_ended():
        assert is_gone(child.pid) or child.memory_info().rss < 3 * 2**30, "it runs on"
        return is_gone(child.pid)

    wait_for(has_ended)
    assert shell.verdicts(CASE, "--cluster", address) == ["Yes"]


def start_and_answer_first_case(shell, address):
    """Start chase on two cases, give it only the first, and return the process once that is answered."""
    process = shell.start("--cluster", address)
    process.stdin.write("2\n2 1\n1 2\n1 2\n")
    process.stdin.flush()
    assert process.stdout.readline() == "Case #1: No\n"
    return process


def test_a_brief_disconnection_loses_nothing(shell, address, start_worker):
    start_worker()
    with Relay(address) as relay:
        process = start_and_answer_first_case(shell, relay.address)
        relay.cut()
        output, errors = process.communicate("2 2\n1 2\n2 1\n1 2\n")
    assert (output, process.returncode) == ("Case #2: No\n", 0) and "Traceback" not in errors


def test_a_lost_scheduler_is_reported_in_one_line_that_says_what_is_done(shell):
    with ExitStack() as stack:
        address = stack.enter_context(scheduler(shell.folder))
        stack.enter_context(worker(shell.folder, address))
        process = start_and_answer_first_case(shell, address)
    output, errors = process.communicate("2 2\n1 2\n2 1\n1 2\n")
    (line,) = (line for line in errors.splitlines() if "waiting for a worker" not in line)
    assert (output, process.returncode) == ("", 2) and "was lost; the cases up to #1 are done" in line


def test_a_tls_address_without_certificates_is_refused(shell, address):
    (line,) = shell.refusal(CASE, "--cluster", address.replace("tcp", "tls")).splitlines()
    assert "needs certificates" in line


def test_a_search_and_a_game_by_moves_run_on_the_cluster(shell, address, start_worker):
    workers = [start_worker(), start_worker()]
    flags = ["--cluster", address, "--undirected", "--where", "connected", "--variant", "cops-and-robber"]
    with shell.start("find", "--verdict", "no", "--vertices", 7, "--all", *flags) as process:
        first = process.stdout.readline()
        workers[0].kill()
        graphs = (first + process.stdout.read()).split()
    assert len(set(graphs)) == len(graphs) == 403 and process.returncode == 0
    flags = ["--cluster", address, "--rules", "hunters", "--least", "hunters", "--format", "graph6"]
    assert shell.verdicts(*flags, stdin="Ch\nCl\n") == ["hunters=1", "hunters=2"]
