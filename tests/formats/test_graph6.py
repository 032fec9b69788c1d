"""nauty's graph6, sparse6 and digraph6."""

import gzip
import subprocess

import networkx
import pytest
from conftest import needs_nauty
from graph_files import (
    GRAPHML,
)

import chase


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.g6", "\nB\n", 2, "cut short"),
        ("a.g6", "1 2\n", 1, "not graph6"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message


def test_graph_formats_give_the_right_edges(tmp_path):
    graph = networkx.gnp_random_graph(70, 0.1, seed=1)
    (tmp_path / "a.g6").write_bytes(networkx.to_graph6_bytes(graph, header=False))
    (tmp_path / "a.s6").write_bytes(networkx.to_sparse6_bytes(graph))
    networkx.write_graphml(graph, tmp_path / "a.graphml")
    for name in ("a.g6", "a.s6", "a.graphml"):
        (case,) = chase.read(tmp_path / name)
        assert set(case.edges) == set(graph.to_directed().edges)
    (tmp_path / "a.d6").write_text(">>digraph6<<&CW@G\n")
    assert set(chase.read(tmp_path / "a.d6")[0].edges) == {(0, 1), (0, 2), (2, 3), (3, 2)}
    (tmp_path / "b.graphml").write_text(GRAPHML)
    assert set(chase.read(tmp_path / "b.graphml")[0].edges) == {(1, 2), (2, 3), (3, 2)}


def test_an_empty_graph6_stream_has_no_cases(shell):
    assert shell.run("--format", "graph6").stdout == ""


@needs_nauty
@pytest.mark.parametrize(
    ("flag", "file"), [("-g", "a.g6"), ("-s", "a.s6"), ("-z", "a.d6"), ("-g", "a.g6.gz")]
)
def test_what_nauty_writes_is_read(tmp_path, flag, file):
    text = subprocess.run(
        ["nauty-genrang", flag, "-P1/3", "-S1", "-q", "9", "20"], capture_output=True, check=True
    ).stdout
    (tmp_path / file).write_bytes(gzip.compress(text) if file.endswith("gz") else text)
    listing = subprocess.run(
        ["nauty-listg", "-aq"], input=text, capture_output=True, check=True
    ).stdout.split()
    rows = [row.decode() for row in listing if len(row) == 9]
    assert [set(case.edges) for case in chase.read(tmp_path / file)] == [
        {(a, b) for a in range(9) for b in range(9) if rows[9 * graph + a][b] == "1"} for graph in range(20)
    ]
