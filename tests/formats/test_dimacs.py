"""Reading DIMACS."""

import pytest
from graph_files import BOTH_WAYS, assert_reads_as, both_ways, ring, stored_graphs, stored_refusal


@pytest.mark.parametrize(
    ("name", "text", "edges"),
    [
        ("a.col", "c path\np edge 3 2\ne 1 2\ne 2 3\n", {(a + 1, b + 1) for a, b in BOTH_WAYS}),
        ("a.dimacs", "p sp 2 1\na 1 2 7\n", {(1, 2)}),
    ],
)
def test_an_ordinary_file_is_read_without_a_warning(tmp_path, name, text, edges):
    assert_reads_as(tmp_path, name, text, edges)


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.col", "p edge 3 3\ne 1 2\n", 1, "cut short"),
        ("a.col", "p edge 3 1\ne 0 2\n", 2, "0-based"),
        ("a.gr", "p arc 2 1\n1 2\n", 1, "may mean a directed graph"),
        ("a.col", "c directed path\np edge 2 1\ne 1 2\n", 2, "may mean a directed graph"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message


@pytest.mark.parametrize(
    ("file", "graphs"),
    [
        ("treewidth.gr", [both_ways(ring(*"1234"))]),
    ],
)
def test_a_stored_file_gives_its_graphs(file, graphs):
    assert stored_graphs(file) == graphs


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("cut-in-half.col", "edges are missing"),
    ],
)
def test_a_stored_file_is_refused_with_its_cause(file, words):
    assert words in stored_refusal(file)
