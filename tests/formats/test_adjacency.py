"""networkx's adjacency lists, and House of Graphs' lists and matrices."""

import pytest
from graph_files import PATH, assert_reads_as, both_ways, ring, stored_graphs, stored_refusal


@pytest.mark.parametrize(
    ("name", "text", "edges"),
    [
        ("a.adjlist", "#directed.py undirected\n# GMT Mon\n# A directed path\n0 1\n1 2\n2\n", PATH),
        ("a.adjlist", "#a.py\n# GMT Mon\n# \na b\nc d\n", {("a", "b"), ("c", "d")}),
        ("a.adjlist", "0,0 0,1\n0,1\n", {("0,0", "0,1")}),
    ],
)
def test_an_ordinary_file_is_read_without_a_warning(tmp_path, name, text, edges):
    assert_reads_as(tmp_path, name, text, edges)


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.lst", "1: 2\n2: 1 3\n", 2, "cut short"),
        ("a.mat", "0 1\n1 0\n0 1\n1 0\n", 1, "blank line between graphs"),
        ("a.adjlist", "1: 2 3\n", 1, "spaces alone"),
        ("a.adjlist", "1 2,3\n", 1, "spaces alone"),
        ("a.adjlist", "1, 2, 3\n", 1, "spaces alone"),
        ("a.adjlist", "1 -> 2\n", 1, "spaces alone"),
        ("a.adjlist", "1 [2]\n", 1, "spaces alone"),
        ("a.adjlist", "vertex neighbours\na b\nb a\n", 1, "a header or a count"),
        ("a.adjlist", "3\n0 1\n1 2\n2\n", 1, "a header or a count"),
        ("a.adjlist", "0 1 0\n0 0 1\n1 0 0\n", 2, "has a line already"),
        ("a.adjlist", "0 2\n1\n2\n1 1\n2\n2 0\n", 4, "has a line already"),
        ("a.lst", "1: 2\n2: 1\n1: 2\n2: 1\n", 3, "blank line between graphs"),
        ("a.adjlist", "Ely March\nmarch Ely\n", 1, "letter case"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message


@pytest.mark.parametrize(
    ("file", "graphs"),
    [
        ("cycle.lst", [both_ways(ring(*"1234"))]),
        ("two-matrices.mat", [both_ways(ring(*"012")), ring(*"01") | ring(*"12")]),
    ],
)
def test_a_stored_file_gives_its_graphs(file, graphs):
    assert stored_graphs(file) == graphs


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("commas.adjlist", "spaces alone"),
        ("multiline.adjlist", "multiline adjacency lists"),
    ],
)
def test_a_stored_file_is_refused_with_its_cause(file, words):
    assert words in stored_refusal(file)
