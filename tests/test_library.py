"""The public library, and the package as it is installed."""

import subprocess
import sys
import zipfile

import pytest
from conftest import ROOT

import chase

RING = chase.Instance([1, 2, 3], [(1, 2), (2, 3), (3, 1)], bob=2, alice=1)


def test_solving_and_explaining():
    assert chase.solve(RING) == chase.Result("Yes", None, 2, 1)
    assert [r.verdict for r in chase.solve_many([RING, RING.starting_at(3, 1)])] == ["Yes", "No"]
    assert "Play never ends" in str(chase.explain(RING))


def test_checking_and_comparing():
    solver = ROOT / "tests/solvers/right/retrograde.py"
    assert chase.check(solver, cases=[RING]).passed
    failure = chase.check([sys.executable, str(solver)], chase.Options(variants=["alice-first"])).failure
    assert (failure.kind, len(failure.cases[0].nodes)) == ("wrong answer", 2)
    assert len(chase.compare(chase.Options(variants=["alice-first"])).case.nodes) == 2


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: chase.Instance([1], [(1, 2)]), chase.InputError),
        (lambda: chase.Instance([1.5], []), chase.InputError),
        (lambda: chase.Term("a). b("), chase.InputError),
        (lambda: chase.Options(variants="zombie"), chase.InputError),
        (lambda: chase.read("absent.in"), chase.InputError),
        (lambda: chase.solve(RING, chase.Options(variants=["zombie", "cops-and-robber"])), chase.RulesError),
        (lambda: chase.Instance(range(10**9), []), chase.LimitError),
    ],
)
def test_one_family_of_exceptions(call, error):
    with pytest.raises(error) as raised:
        call()
    assert isinstance(raised.value, chase.ChaseError)


@pytest.mark.parametrize(
    "command", ["solve", "explain", "check", "compare", "generate", "convert", "variants"]
)
def test_each_command_has_help_with_an_example(shell, command):
    assert "examples:\n  chase " in shell.run(command, "--help").stdout
    assert shell.run(command, "--version").stdout == f"chase {chase.__version__}\n"


def test_a_wheel_runs_away_from_the_checkout(shell):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", shell.folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(shell.folder.glob("*.whl"))).extractall(shell.folder)
    assert not (shell.folder / "encodings").exists()
    assert str(shell.folder / "chase/encodings/variants") in shell.run("variants").stdout
    assert "No" in shell.run("explain", "--variant", "zombie", "--html", "a.html", stdin="2 1 1 2 1 2").stdout
