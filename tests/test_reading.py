"""The input flags, and files of several cases."""

import json
import os
import pty
import subprocess

import networkx
import pytest
from conftest import COMMAND, ROOT
from graph_files import (
    FILES,
    read,
)

import chase


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.g6", "A_\nD!c\nBw\n"),
        ("a.g6", "A_\n?\nBw\n"),
        ("a.jsonl", "[[1],[0]]\n[[1],[0]\n[[1],[0]]\n"),
        ("a.in", "3\n2 1 1 2 2 1\n2 1 1 7 2 1\n2 1 1 2 2 1\n"),
        ("a.dot", "graph { 1 -- 2 }\ngraph { 1 -> 2 }\ngraph { 1 -- 2 }\n"),
    ],
)
def test_the_cases_after_a_bad_one_are_still_solved(shell, name, text):
    done = shell.run(shell.write(name, text), "--variant", "cops-and-robber", status=2)
    assert done.stdout == "Case #1: No\nCase #3: No\n" and "no verdict for case #2" in done.stderr


def test_the_layout_is_reported_on_a_terminal(shell):
    screen, terminal = pty.openpty()
    subprocess.run(
        [*COMMAND, FILES / "symmetric-matrix.csv"], stdout=subprocess.DEVNULL, stderr=terminal, check=True
    )
    assert b"an adjacency matrix: 5 vertices, 5 undirected edges" in os.read(screen, 4096)
    assert shell.run(FILES / "symmetric-matrix.csv").stderr == ""


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("2 2 1 2 1 2 1 2", "duplicate"),
        ("2 1 1 1 1 2", "self-loop"),
        ("2 0 1 2", "m = 0"),
        ("2 1 1 2 1 1", "both players"),
    ],
)
def test_strict_refuses_a_case_outside_the_contests_limits(shell, case, words):
    assert len(shell.verdicts(stdin=case)) == 1
    assert words in shell.refusal("--strict", stdin=case)


def test_start_replaces_the_starts(shell):
    output = shell.run(ROOT / "instances/case.lp", "--start", 4, 1, "--json").stdout
    assert json.loads(output) == {"case": 1, "verdict": "No", "winner": "alice"}
    assert "not a vertex" in shell.refusal(ROOT / "instances/case.lp", "--start", 9, 1)


PETERSEN = FILES / "petersen.edgelist"
COPS = ["--variant", "cops-and-robber"]
ASKS_FOR_A_FLAG = "add --undirected, or --directed"


def test_a_flag_decides_the_cop_number_of_an_edge_list(shell):
    flags = [PETERSEN, *COPS, "--least", "cops"]
    assert ASKS_FOR_A_FLAG in shell.refusal(*flags)
    assert shell.verdicts(*flags, "--undirected") == ["cops=3"]
    assert shell.verdicts(*flags, "--directed") == ["cops=1"]
    assert "contradict" in shell.refusal(*flags, "--directed", "--undirected")


@pytest.mark.parametrize(
    "rules",
    [{"variants": ["cops-and-robber"]}, {"variants": ["lazy-cops"]}, {"rules": "hunters"}],
    ids=["cops", "lazy", "hunters"],
)
def test_an_unstated_direction_is_refused_when_reading_or_when_solving(rules):
    options = chase.Options(**rules)
    with pytest.raises(chase.InputError, match=ASKS_FOR_A_FLAG):
        chase.read(PETERSEN, options)
    (case,) = chase.read(PETERSEN)
    with pytest.raises(chase.InputError, match=ASKS_FOR_A_FLAG):
        chase.solve(case, options)
    (directed,) = chase.read(PETERSEN, options, directed=True)
    assert directed == case
    assert chase.solve(directed, options) == chase.solve(chase.Instance(case.nodes, case.edges), options)


def test_an_unstated_direction_is_refused_among_many_small_graphs(tmp_path):
    """Many graphs on the same vertices are solved together, and each must still be validated."""
    (tmp_path / "a.edges").write_text("0 1\n1 2\n2 3\n")
    cases = [chase.Instance.from_networkx(networkx.path_graph(4))] * 300
    cases += chase.read(tmp_path / "a.edges") + cases[:50]
    with pytest.raises(chase.InputError, match=ASKS_FOR_A_FLAG):
        list(chase.solve_many(cases, chase.Options(variants=["cops-and-robber"], jobs=1)))


def test_a_copy_of_the_cops_variant_refuses_an_unstated_direction_too(shell):
    lines = (ROOT / "encodings/variants/cops-and-robber.lp").read_text().splitlines()
    shell.write("mine.lp", "\n".join(line for line in lines if not line.startswith("%")))
    assert ASKS_FOR_A_FLAG in shell.refusal_here(PETERSEN, variants=["mine.lp"])


@pytest.mark.parametrize(
    ("name", "text", "is_refused"),
    [
        ("a.csv", "source,target\n0,1\n1,2\n", True),
        ("a.adjlist", "0 1\n1 2\n2\n", True),
        ("a.json", '{"edges": [[0,1],[1,2]]}', True),
        ("a.json", '[{"source": 0, "target": 1}]', True),
        ("a.edges", "0 1\n1 0\n1 2\n2 1\n", False),
        ("a.edges", "# Directed graph\n0 1\n1 2\n", False),
        ("a.edges", "0 -> 1\n1 -> 2\n", False),
        ("a.csv", "Source,Target,Type\n0,1,Directed\n", False),
        ("a.csv", "0,1,0\n0,0,1\n0,0,0\n", False),
        ("a.json", '{"directed": true, "edges": [[0,1],[1,2]]}', False),
        ("a.json", "[[1],[2],[]]", False),
        ("a.json", '{"graph":[[1,2],[0,2],[2,1]]}', False),
    ],
)
def test_only_a_file_that_states_no_direction_needs_a_flag(shell, name, text, is_refused):
    verdicts, _, error = shell.solved_here(shell.write(name, text), variants=["cops-and-robber"])
    assert ASKS_FOR_A_FLAG in error if is_refused else len(verdicts) == 1


def test_directed_applies_only_where_the_file_does_not_say_undirected(tmp_path):
    d3 = '{"nodes": [{"id": 0}, {"id": 1}], "links": [{"source": 0, "target": 1}]}'
    assert read(tmp_path, "a.json", d3)[0] == {(0, 1), (1, 0)}
    assert read(tmp_path, "a.json", d3, directed=True)[0] == {(0, 1)}
    with pytest.raises(chase.InputError, match="leave out --directed"):
        read(tmp_path, "a.edges", "# Undirected graph\n0 1\n", directed=True)
