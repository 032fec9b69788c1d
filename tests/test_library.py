"""The public library, and the package as it is installed."""

import re
import subprocess
import sys
import zipfile

import networkx
import pytest
from conftest import ROOT
from processes import is_gone, wait_for

import chase

RING = chase.Instance([1, 2, 3], [(1, 2), (2, 3), (3, 1)], bob=2, alice=1)


def test_solving_and_explaining():
    assert chase.solve(RING) == chase.Result("Yes", None, 2, 1)
    assert [r.verdict for r in chase.solve_many([RING, RING.starting_at(3, 1)])] == ["Yes", "No"]
    assert "Play never ends" in str(chase.explain(RING))


def test_networkx_graphs_come_in_with_their_names():
    path = chase.Instance.from_networkx(
        networkx.Graph([((0, "a"), "b c"), ("b c", 3)]), bob=(0, "a"), alice=3
    )
    assert path.nodes == (chase.Term('(0,"a")'), "b c", 3) and len(path.edges) == 4
    assert chase.solve(path).verdict == "No"
    assert chase.Instance.from_networkx(networkx.DiGraph(RING.edges), 2, 1) == RING


def test_an_edited_rule_file_is_seen_at_once(tmp_path):
    options = chase.Options(variants=[tmp_path / "v.lp"])
    for text, verdict in (("caught(2,1).", "No"), ("caught(1,1).", "Yes"), ("caught(2,1).", "No")):
        (tmp_path / "v.lp").write_text(text)
        assert chase.solve(RING, options).verdict == verdict


@pytest.mark.parametrize(
    "mapper",
    [
        "map",
        "concurrent.futures.ThreadPoolExecutor(3).map",
        "multiprocessing.get_context('fork').Pool(2).map",
    ],
)
def test_a_script_needs_no_main_guard_and_leaves_no_worker(shell, mapper):
    script = f"""import chase, concurrent.futures, multiprocessing, psutil
def verdict(bob):
    return chase.solve(chase.Instance([1, 2, 3], [(1, 2), (2, 3), (3, 1)], bob, 1)).verdict
print(verdict(2), *{mapper}(verdict, [1, 2, 3] * 2))
print(*(child.pid for child in psutil.Process().children(recursive=True)))
"""
    command = [sys.executable, shell.folder / shell.write("script.py", script)]
    verdicts, children = subprocess.run(
        command, capture_output=True, text=True, check=True
    ).stdout.splitlines()
    assert verdicts == "Yes No Yes No No Yes No" and children
    wait_for(lambda: all(is_gone(int(child)) for child in children.split()))


def test_checking_and_comparing():
    solver = ROOT / "tests/solvers/right/retrograde.py"
    first = chase.Options(variants=["alice-first"])
    assert chase.check(solver, cases=[RING]).passed
    failure = chase.check([sys.executable, str(solver)], first, count=50).failure
    assert (failure.kind, len(failure.cases[0].nodes)) == ("wrong answer", 2)
    assert len(chase.compare(first, count=50).case.nodes) == 2


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: chase.Instance([1], [(1, 2)]), chase.InputError),
        (lambda: chase.Instance([1.5], []), chase.InputError),
        (lambda: chase.Term("a). b("), chase.InputError),
        (lambda: chase.Options(variants="zombie"), chase.InputError),
        (lambda: chase.Term("f(1,,2)"), chase.InputError),
        (lambda: chase.solve(networkx.path_graph(2)), chase.InputError),
        (lambda: chase.explain([RING]), chase.InputError),
        (lambda: list(chase.solve_many(RING)), chase.InputError),
        (lambda: chase.solve_starts("instances/case.lp"), chase.InputError),
        (lambda: chase.Instance.from_networkx([(1, 2)]), chase.InputError),
        (lambda: chase.read("absent.in"), chase.InputError),
        (lambda: chase.solve(RING, chase.Options(variants=["zombie", "lazy-cops"])), chase.RulesError),
        (lambda: chase.Instance(range(10**9), []), chase.LimitError),
    ],
)
def test_one_family_of_exceptions(call, error):
    with pytest.raises(error) as raised:
        call()
    assert isinstance(raised.value, chase.ChaseError)


@pytest.mark.parametrize(
    "command", ["solve", "explain", "check", "compare", "find", "generate", "convert", "variants"]
)
def test_each_command_has_help_with_an_example(shell, command):
    assert "examples:\n  chase " in shell.run(command, "--help").stdout
    assert shell.run(command, "--version").stdout == f"chase {chase.__version__}\n"


@pytest.mark.slow
def test_a_wheel_runs_away_from_the_checkout(shell):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", shell.folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(shell.folder.glob("*.whl"))).extractall(shell.folder)
    assert not (shell.folder / "encodings").exists()
    assert str(shell.folder / "chase/encodings/variants") in shell.run("variants").stdout
    assert "No" in shell.run("explain", "--variant", "zombie", "--html", "a.html", stdin="2 1 1 2 1 2").stdout


def test_prints_at_pythons_start_up_do_not_reach_the_workers_pipe(shell):
    shell.write("sitecustomize.py", "import os\nprint('hello')\nos.write(1, b'x' * 100_000)")
    shell.command = [sys.executable, "-c"]
    script = "import chase; print(chase.solve(chase.Instance([1, 2], [(1, 2)], 1, 2)).verdict)"
    assert shell.run(script, env={"PYTHONPATH": str(shell.folder)}).stdout.endswith("No\n")


LAYERS = """errors terms text result instance drawing notebook workers asp formats problems options rules
            solving answering session reading explanation finding crosscheck library cli""".split()  # noqa: SIM905


def test_imports_run_one_way():
    """docs/architecture.md has the layers. A shipped problem's file imports `chase` as a user's would."""
    files = [
        path
        for path in (ROOT / "chase").rglob("*.py")
        if not (path.parent.name == "chase" and "__" in path.name)
    ]
    for path in files:
        own = path.relative_to(ROOT / "chase").parts[0].removesuffix(".py")
        for used in re.findall(r"^\s*from chase\.(\w+)", path.read_text(), re.MULTILINE):
            assert LAYERS.index(used) <= LAYERS.index(own), f"{path} imports {used}"
    assert len(files) > 50
