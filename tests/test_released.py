"""What worked with the last release still does, and what any release stored opens. Each is taken from git."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from conftest import CASE, ROOT, SOLVERS, Shell
from graphs import every_digraph, judge_text, random_graph

import chase

pytestmark = pytest.mark.slow

RELEASES = {
    "0.1.0": "034f85741bfe39637f19a4aea5deae3e009d77a0",
    "0.2.0": "a31228f01b6190eaa189a9c44d558cb3d098ad66",
    "0.3.0": "94c66839012a24ad1ff131f731b41bf51b1a12e7",
    "0.4.0": "c68ef4e39d89aa7b51e0ac903b9feefe4be3b70b",
}
each_version = pytest.mark.parametrize("version", RELEASES, scope="module")
RIGHT = SOLVERS / "right/retrograde.py"
CASES = judge_text([random_graph(seed, 5, 0.35) for seed in range(4)])
TWO_COPS = ["--variant", "cops-and-robber", "-c", "cops=2"]
# The manual shows how to read these, and never how to construct one.
MADE_ONLY_BY_CHASE = {"CheckReport", "Comparison", "Explanation", "Position"}
# The manual uses these words, but for other things.
UNDOCUMENTED_MEMBERS = {}
LIST_THE_LIBRARY = """import chase, inspect, json
def outline(thing):
    is_error = isinstance(thing, type) and issubclass(thing, Exception)
    arguments = [] if is_error else inspect.signature(thing).parameters.values()
    members = [] if thing is chase.Problem else dir(thing)  # The manual has only its fields.
    names = [a.name for a in arguments] + [n for n in members if n[0] != "_"]
    bases = [base.__name__ for base in thing.__mro__] if is_error else []
    return [a.name for a in arguments if a.kind != a.KEYWORD_ONLY], names + bases
print(json.dumps({name: outline(getattr(chase, name)) for name in chase.__all__}))
"""


@pytest.fixture(scope="module")
def version():
    return max(RELEASES)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory, version):
    archive = subprocess.run(["git", "archive", RELEASES[version]], cwd=ROOT, capture_output=True)
    if archive.returncode or sys.platform != "linux":
        pytest.skip("needs the project's history, and Linux")
    folder = tmp_path_factory.mktemp("released")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    assert Shell(folder).run("--version").stdout == f"chase {version}\n"
    return folder


@pytest.fixture
def released(checkout, shell):
    return Shell(shell.folder, environment={"PYTHONPATH": str(checkout)})


@pytest.mark.parametrize(
    "command", ["solve", "explain", "check", "compare", "find", "generate", "convert", "variants"]
)
def test_every_flag_is_still_there(shell, released, command):
    then, now = (
        set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", s.run(command, "-h").stdout)) for s in (released, shell)
    )
    assert "--version" in then and then <= now


def test_every_documented_name_and_argument_of_the_library_is_still_there(shell, released, checkout):
    then, now = (
        json.loads(Shell(s.folder, [sys.executable, "-c", LIST_THE_LIBRARY], s.environment).run().stdout)
        for s in (released, shell)
    )
    manual = "".join(page.read_text(encoding="utf-8") for page in (checkout / "docs").glob("*.md"))
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", manual))))
    assert "solve_many" in then and {"passed", "plies", "solver_timeout"} <= documented
    for name, (positional, members) in then.items():
        positional_now, members_now = now[name]
        promised = (set(members) & documented) - UNDOCUMENTED_MEMBERS.get(name, set())
        assert promised <= set(members_now), name
        if name not in MADE_ONLY_BY_CHASE:
            assert positional_now[: len(positional)] == positional, name


@pytest.mark.parametrize(
    "page", ["commands", "formats", "variants", "teams-and-memory", "games-by-moves", "problems"]
)
def test_the_released_manuals_examples_give_the_same_answers(shell, released, checkout, page):
    """Only the commands that solve cases are run, since the wording of the others may change."""
    shutil.copytree(checkout / "instances", shell.folder / "instances")
    text = (checkout / f"docs/{page}.md").read_text(encoding="utf-8")
    for body, name in re.findall(r"^```\w+\n([%#] ([\w-]+\.(?:lp|py|csv)).*?)^```", text, re.M | re.S):
        shell.write(name, body)
    commands = re.findall(r"^\$ (.*\bchase (?!explain|check|compare|find|generate).*)", text, re.M)
    commands = [command for command in commands if "geng" not in command]
    assert commands
    for command in commands:
        then, now = (run_in_bash(command, s) for s in (released, shell))
        assert (now.returncode, now.stdout) == (then.returncode, then.stdout), f"{command}\n{now.stderr}"


def run_in_bash(command, shell):
    script = f'chase() {{ "$PYTHON" -m chase "$@"; }}\n{command}'
    environment = shell.environment | {"PYTHON": sys.executable}
    return subprocess.run(
        ["bash", "-c", script], capture_output=True, text=True, cwd=shell.folder, env=environment
    )


def keys(value):
    if isinstance(value, dict):
        return {(key, *inner) for key, item in value.items() for inner in {(), *keys(item)}}
    return set().union(*map(keys, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ([CASE, CASE, "--all"], 0),
        (["explain", CASE], 0),
        (["check", RIGHT, "--input", CASE], 0),
        (["check", RIGHT, "--input", CASE, "--variant", "alice-may-pass"], 1),
        (["compare", "--variant", "alice-first", "--time", 600], 1),
        (["variants"], 0),
        ([CASE, "absent.lp"], 2),
        ([CASE, "huge.in"], 3),
    ],
    ids=["all", "explain", "pass", "failure", "compare", "variants", "bad input", "limit"],
)
def test_json_keys_and_exit_statuses(shell, released, arguments, status):
    shell.write("huge.in", "1\n2000000000 1\n1 2\n1 2\n")
    then, now = (
        keys(list(map(json.loads, s.run(*arguments, "--json", status=status).stdout.splitlines())))
        for s in (released, shell)
    )
    assert then and then <= now


def assert_same_values(shell, released, *flags):
    then, now = (s.run("--all", "--json", *flags, stdin=CASES) for s in (released, shell))
    assert now.stdout == then.stdout and "Yes" in then.stdout


def test_a_users_copies_of_the_released_variants(shell, released, checkout):
    settings = {name: ["-c", "cops=2"] for name in ("cops-and-robber", "lazy-cops", "attacking-robber")}
    settings["cat-and-mouse"] = ["-c", "hole=3"]
    for file in (checkout / "encodings/variants").iterdir():
        copy = shell.write("mine.lp", file.read_text().replace("#defined exit/1.", "exit(2)."))
        assert_same_values(shell, released, "--variant", copy, *settings.get(file.stem, []))


@pytest.mark.parametrize("game", ["hunters", "zero-visibility", "localization", "damage", "win-move"])
def test_a_users_copies_of_the_released_games(shell, released, checkout, game):
    copy = shell.write("mine.lp", (checkout / f"encodings/games/{game}.lp").read_text())
    graphs = "Bg\nBw\nCr\nCs\nC~\nDhc\n"
    then, now = (s.run("--rules", copy, "--format", "graph6", stdin=graphs) for s in (released, shell))
    assert now.stdout == then.stdout != ""


@pytest.mark.parametrize(
    ("variant", "flags"),
    [
        ("spared(2,2). caught(1,3). escaped(4,5). blocked(bob,3,T) :- edge(3,T). first(alice).", []),
        ("banned(alice,B,A,B) :- edge(A,B), B < 3. passes_when_stuck(P) :- player(P).", []),
        ('escaped(H,A) :- start(alice,H), node(A). warning("hm") :- node(9). error("no") :- node(9).', []),
        ("blocked(alice,(A,B),(C,D)) :- step(alice,(A,B),(C,D)), A != C, A != D, B != C, B != D.", TWO_COPS),
        ("step(alice,Team,(1,1)) :- place(alice,Team).", TWO_COPS),
        ("blocked(alice,From,(V,V)) :- place(alice,From), node(V), From != (V,V).", TWO_COPS),
        ("caught(B,T) :- piece(T,1,A), piece(T,2,C), A != C, edge(A,B), edge(C,B).", TWO_COPS),
        (
            "spared(V,(V,V)) :- node(V). banned(alice,B,(A,A),T) :- node(B), step(alice,(A,A),T), B < A.",
            TWO_COPS,
        ),
    ],
    ids=lambda value: value.partition("(")[0] if isinstance(value, str) else "",
)
def test_a_variant_keeps_its_meaning(shell, released, variant, flags):
    assert_same_values(shell, released, "--variant", shell.write("v.lp", variant), *flags)


@each_version
def test_saved_files_open_whole(shell, released):
    released.run("check", RIGHT, "--input", CASE, "--variant", "alice-may-pass", status=1)
    saved = "counterexamples/counterexample"
    for suffix in (".in", ".lp"):
        assert shell.run(saved + suffix, "--variant", "alice-may-pass").stdout == shell.read(saved + ".ans")
    shell.write("several.lp", released.run("convert", "--to", "lp", stdin=CASES).stdout)
    assert shell.run("convert", "several.lp", "--to", "judge").stdout == CASES


@each_version
def test_problem_files_and_memories(shell, released, checkout, version):
    if version == "0.1.0":
        pytest.skip("it had neither")
    # The releases differ in who moves first in a game of cops, so the test states it.
    order = ["--variant", shell.write("order.lp", "first(bob).")]
    assert_same_values(shell, released, "--variant", checkout / "tests/fuel.lp", *TWO_COPS, *order)
    for name, text, solver in [
        ("leetcode_913", "[[1,3],[0],[3],[0,2]]", "leetcode-913/right/retrograde.py"),
        ("abc209e", "3 abcd bcda ada", None),
        ("gym_100548h", CASES, "right/retrograde.py"),
    ]:
        flags = ["--problem", shell.write("own.py", (checkout / f"chase/problems/{name}.py").read_text())]
        assert shell.run(*flags, stdin=text).stdout == released.run(*flags, stdin=text).stdout != ""
        if solver:
            assert shell.check(*flags, SOLVERS / solver, "--count", 1000, status=0)["passed"]


@each_version
def test_converted_files_open_whole(shell, released, version):
    """Among them are lists that could be pairs or a matrix."""
    cases = [case.starting_at(1, 1) for size in (2, 3) for case in every_digraph(size)]
    for format in ("lp", "judge") if version == "0.1.0" else ("json", "graph6"):
        text = released.run("convert", "--to", format, stdin=judge_text(cases)).stdout
        again = chase.read(shell.folder / shell.write("stored", text), format=format)
        shifts = [1 - case.nodes[0] for case in again]
        assert [{(a + s, b + s) for a, b in case.edges} for case, s in zip(again, shifts, strict=True)] == [
            set(case.edges) for case in cases
        ]


@each_version
def test_a_test_set_opens_whole(shell, released):
    released.run("generate", "--out", "set")
    files = sorted((shell.folder / "set").rglob("*.in"))
    assert files and all(shell.run(file).stdout == file.with_suffix(".ans").read_text() for file in files[:3])


@each_version
def test_converted_digraphs_open_under_rules_that_need_a_stated_direction(shell, released, version):
    if version == "0.1.0":
        pytest.skip("it wrote only formats that always state their direction")
    stored = shell.write("stored.json", released.run("convert", "--to", "json", stdin=CASES).stdout)
    flags = [stored, "--variant", "cops-and-robber", "--variant", "alice-first"]
    assert shell.run(*flags).stdout == released.run(*flags).stdout != ""


@each_version
def test_found_graphs_and_generated_cases_open_whole(shell, released, version):
    if version in ("0.1.0", "0.2.0"):
        pytest.skip("it had neither find nor leetcode-1728")
    for format in ("graph6", "lp", "json"):
        found = released.run("find", "--verdict", "yes", "--vertices", 3, "--all", "--to", format).stdout
        flags = [shell.write("found", found), "--format", format]
        assert shell.run(*flags).stdout == released.run(*flags).stdout != ""
    released.run("generate", "--problem", "leetcode-1728", "--out", "set")
    for file in (files := sorted((shell.folder / "set").rglob("*.in"))):
        assert shell.run("--problem", "leetcode-1728", file).stdout == file.with_suffix(".ans").read_text()
    assert files
