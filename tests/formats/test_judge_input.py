"""The contest's format."""

import oracle
import pytest
from graphs import judge_text, random_graph


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.txt", "a b\nb c\n", 1, "read as judge input; if it is not, name its format with --format"),
        ("a.in", "", 1, "empty"),
        ("a.in", "1\n3 2\n1 2\n", 3, "cut short"),
        ("a.in", "1\n2 1\n1 2\n1 2\n7\n", 5, "left over"),
        ("a.in", "1\n2 1\n1 3\n1 2\n", 3, "out of range 1..2"),
        ("a.in", "1\n2 1\n0 1\n1 2\n", 3, "0-based"),
        ("a.in", "1\n2 1\n1 4294967297\n1 2\n", 3, "32-bit"),
        ("a.in", "1\n2 1\n1 x\n1 2\n", 3, "'x'"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message


def test_judge_output_is_exact(shell):
    cases = [random_graph(seed, 6, 0.3) for seed in range(30)]
    expected = "".join(f"Case #{k}: {oracle.verdict(case)}\n" for k, case in enumerate(cases, 1))
    assert shell.run("--jobs", 3, stdin=judge_text(cases)).stdout == expected
    assert shell.run("-", stdin=judge_text(cases).replace("\n", " ")).stdout == expected


def test_verdicts_before_a_bad_case_are_printed(shell):
    done = shell.run(stdin="2\n2 1\n1 2\n1 2\n2 1\n1 5\n1 2\n", status=2)
    assert done.stdout == "Case #1: No\n"
    assert "<stdin>:6:" in done.stderr
