"""--problem: the shipped problems, and a user's own."""

import json
import re
import shlex
from random import Random

import oracle
import pytest
from conftest import ROOT, SOLVERS, needs_compiler, needs_java, slow

import chase

LEETCODE, SHIRITORI = ["--problem", "leetcode-913"], ["--problem", "abc209e"]
PAST_2N_PLIES = "[[3],[3,5,6],[3,7],[0,1,2,4],[3,5,7],[1,4,6],[1,5,7],[2,4,6]]"
OWN_PROBLEM = (ROOT / "tests/problems/push.py").read_text()


def cat_and_mouse(line):
    """The answer, for a case that must be legal."""
    lists = json.loads(line)
    edges = [(vertex, target) for vertex, row in enumerate(lists) for target in row]
    assert 3 <= len(lists) <= 50 and all(lists) and any(lists[2])
    assert len(set(edges)) == len(edges) and all(a != b and a in lists[b] for a, b in edges)
    game = oracle.Game(chase.Instance(range(len(lists)), edges), ["cat-and-mouse"])
    return {"bob": "1", "alice": "2", None: "0"}[game.value(1, 2)[1]]


def shiritori(text):
    count, *words = text.split()
    assert int(count) == len(words) and all(re.fullmatch("[a-zA-Z]{3,8}", word) for word in words)
    winners = {}
    for _ in words:
        for word in words:
            replies = [winners.get(reply) for reply in words if reply.startswith(word[-3:])]
            winners[word] = "Aoki" if "Takahashi" in replies else None if None in replies else "Takahashi"
    return [winners[word] or "Draw" for word in words]


def test_cat_and_mouse_is_read_and_answered_as_on_the_site(shell):
    lines = [PAST_2N_PLIES, "[[1,3],[0],[3],[0,2]]", "[[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]"]
    output = shell.run(*LEETCODE, stdin="\ngraph = ".join(lines)).stdout
    assert output.split() == list(map(cat_and_mouse, lines)) == ["2", "1", "0"]
    story = shell.run("explain", *LEETCODE, stdin=lines[2]).stdout
    assert story.startswith("0\nPlay never ends, which is a draw.\nThe mouse starts on 1, the cat on 2")


def test_a_bad_line_costs_only_its_own_answer(shell):
    done = shell.run(*LEETCODE, stdin=f"[[1],\n{PAST_2N_PLIES}\n", status=2)
    assert done.stdout == "2\n" and "<stdin>:1:" in done.stderr


def test_shiritori_gets_a_line_a_word(shell):
    random = Random(1)
    words = ["".join(random.choices("aAb", k=random.randint(3, 8))) for _ in range(36)]
    for text in ("3 abcd bcda ada", "\n".join(["36", *words])):
        answers = shell.run(*SHIRITORI, stdin=text).stdout.split()
        assert answers == shiritori(text) and len(set(answers)) == 3
    story = shell.run("explain", *SHIRITORI, "--case", 2, stdin="3 abcd bcda ada").stdout
    assert story.startswith("Takahashi\nAoki gets stuck at once.")
    assert "<stdin>:2: 'ab'" in shell.refusal(*SHIRITORI, stdin="1\nab\n")


@slow
@pytest.mark.parametrize(
    "solver",
    [
        "retrograde.py",
        pytest.param("rounds.cpp", marks=needs_compiler),
        pytest.param("Fixpoint.java", marks=needs_java),
    ],
)
def test_a_pasted_class_passes(shell, solver):
    assert shell.check(*LEETCODE, SOLVERS / "leetcode-913/right" / solver, "--count", 1000, status=0)[
        "passed"
    ]


@slow
@needs_compiler
@pytest.mark.parametrize(("solver", "most_vertices"), [("cap_2n_plies", 9), ("cat_in_the_hole", 4)])
def test_a_wrong_pasted_class_is_caught_on_a_legal_case(shell, solver, most_vertices):
    source = SOLVERS / f"leetcode-913/wrong/{solver}.cpp"
    failure = shell.check(*LEETCODE, source, "--count", 1000)["failure"]
    line = shell.read("counterexamples/counterexample.in")
    assert failure["expected"] == [cat_and_mouse(line)] != failure["output"].split()
    assert len(json.loads(line)) <= most_vertices
    saved = shell.run(*LEETCODE, "counterexamples/counterexample.lp").stdout
    assert saved == shell.read("counterexamples/counterexample.ans") == cat_and_mouse(line) + "\n"


@slow
@needs_compiler
@pytest.mark.parametrize("solver", sorted(SOLVERS.glob("abc209e/*/*")), ids=lambda path: path.stem)
def test_shiritori_solvers(shell, solver):
    is_right = solver.parent.name == "right"
    report = shell.check(*SHIRITORI, solver, "--count", 1000, status=0 if is_right else 1)
    assert report["passed"] == is_right
    if failure := report["failure"]:
        assert failure["expected"] == shiritori(failure["input"]) != failure["output"].split()
        assert len(failure["expected"]) == (4 if solver.stem == "repeats_once" else 1)
    else:
        assert report["coverage"]["most_edges"] == 200_000


@slow
def test_a_generated_package_is_legal_right_and_at_the_limits(shell):
    shell.run("generate", *LEETCODE, "--kattis", "--out", "package")
    samples, secrets = (sorted(shell.folder.glob(f"package/data/{n}/*.in")) for n in ("sample", "secret"))
    assert samples and all(file.with_suffix(".desc").read_text().strip() for file in samples + secrets)
    lines = [line for file in samples + secrets for line in file.read_text().split()]
    answers = [line for file in samples + secrets for line in file.with_suffix(".ans").read_text().split()]
    small = [(line, answer) for line, answer in zip(lines, answers, strict=True) if len(line) < 200]
    assert all(cat_and_mouse(line) == answer for line, answer in small) and set(answers) == set("012")
    assert max(sum(map(len, json.loads(line))) for line in lines) == 50 * 49


def test_a_users_problem_serves_the_library_too(shell):
    problem = shell.folder / shell.write("own.py", OWN_PROBLEM)
    options = chase.Options(problem=problem)
    cases = chase.read(shell.folder / shell.write("a.in", "3 2 1\n1 2\n2 3\n"), options)
    assert [result.winner for result in chase.solve_many(cases, options)] == ["alice"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import chase\nPROBLEM = chase.Problem(", "own.py:2: SyntaxError"),
        ("problem = 1", "must set PROBLEM"),
        (OWN_PROBLEM.replace('"draw"', '"tie"'), "a problem's answers are for"),
        (OWN_PROBLEM.replace("    yield chase", "    1 / 0\n    yield chase"), "ZeroDivisionError"),
    ],
)
def test_a_slip_in_a_problems_file_is_reported_at_its_line(shell, source, words):
    message = shell.refusal("--problem", shell.write("own.py", source), stdin="2 1 1\n1 2\n")
    assert words in message and re.search(r"own\.py:\d+:", message)


@slow
@needs_compiler
@pytest.mark.parametrize("seed", range(3))
def test_a_cap_on_rounds_is_named_on_any_seed_and_when_reproduced(shell, seed):
    failure = shell.check(
        *LEETCODE, SOLVERS / "leetcode-913/wrong/cap_2n_plies.cpp", "--count", 1000, "--seed", seed
    )
    again = shell.check(*shlex.split(failure["failure"]["reproduce"])[4:], "--count", 1)
    for report in (failure, again):
        assert ["a cap on rounds" in text for text in report["failure"]["diagnoses"]] == [True]


@slow
@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (
            ("len(case.edges), case.bob), *case.edges]", "1, case.bob), case.edges[0]]"),
            "write loses part of the game",
        ),
        (('return "".join(', 'print("".join('), "own.py:"),
        (('return "".join(', 'return "" and "".join('), "read refuses what its write gave"),
        (('return "".join(', 'return None and "".join('), "must return the text"),
        (
            ("one_case_a_file=True,", "starts=(1, 2), asks=lambda case: [(1, None)],"),
            "both `starts` and `asks`",
        ),
        (("    write=write,\n", ""), "either `generate`, or `write` and `edges`"),
    ],
)
def test_a_fault_in_a_problems_file_is_never_blamed_on_the_solver(shell, edit, words):
    assert edit[0] in OWN_PROBLEM
    problem = shell.write("own.py", OWN_PROBLEM.replace(*edit))
    assert words in shell.refusal("check", "--problem", problem, "--count", 50, "--", "echo", "First")
    assert not (shell.folder / "counterexamples").exists()


def test_a_note_may_be_of_the_problems_own_class_and_a_stale_one_makes_no_finding(shell):
    source = OWN_PROBLEM.replace("bob=start)", "bob=start, note=Note(size, start, ends))").replace(
        "    (case,) = cases\n",
        "    (case,) = cases\n    if note := case.note:\n"
        "        return ' '.join(map(str, [note.size, len(note.ends) // 2, note.start, *note.ends]))\n",
    )
    shell.write(
        "own.py", "import collections\nNote = collections.namedtuple('Note', 'size start ends')\n" + source
    )
    flags = [
        "--problem",
        "own.py",
        "--input",
        shell.write("a.in", "4 3 1  1 2  2 3  4 4"),
        "--count",
        1,
        "--json",
    ]
    done = shell.run("check", *flags, "--", "echo", "First", status=1)
    failure = json.loads(done.stdout)["failure"]
    assert "stale note" in done.stderr
    assert (
        shell.run("--problem", "own.py", stdin=failure["input"]).stdout.split()
        == failure["expected"]
        == ["Second"]
    )


def test_a_misspelt_problem(shell):
    assert "did you mean leetcode-913" in shell.refusal("--problem", "leetcode913")
