"""Tables that are adjacency matrices."""

import pytest
from graph_files import PATH, assert_reads_as, both_ways, read, ring, stored_graphs, stored_refusal

import chase


@pytest.mark.parametrize(
    ("name", "text", "edges"),
    [
        ("a.csv", "0,1,0\n0,0,1\n0,0,0\n", PATH),
        ("a.csv", "# a symmetric matrix\n0,1,0\n1,0,1\n0,1,0\n", both_ways(PATH)),
        ("a.csv", "V1,V2,V3\n0,4,0\n0,0,5\n0,0,0\n", {("V1", "V2"), ("V2", "V3")}),
        ("a.csv", "u,v,w\n1,1,0\n0,0,1\n0,0,0\n", {("u", "u"), ("u", "v"), ("v", "w")}),
    ],
)
def test_an_ordinary_file_is_read_without_a_warning(tmp_path, name, text, edges):
    assert_reads_as(tmp_path, name, text, edges)


@pytest.mark.parametrize(
    ("name", "text", "words", "corrected"),
    [
        ("a.csv", "0,1,5\n1,2,7\n", "row numbers", "source,target,weight\n0,1,5\n1,2,7\n"),
    ],
)
def test_an_ambiguous_file_is_refused_until_it_is_corrected(tmp_path, name, text, words, corrected):
    with pytest.raises(chase.InputError, match=words):
        read(tmp_path, name, text)
    assert read(tmp_path, name, corrected) == (PATH, "")


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.csv", "0,1,1,0\n1,0,0,1\n1,0,0,1\n", 1, "matrix, make it square"),
        ("a.csv", "0,1,1,0\n1,0,0,1\n1,0,NaN,1\n0,1,1,0\n", 3, "A matrix needs a number in every cell"),
        ("a.csv", ",1,2,3\n1,0,2,0\n2,3,0,NaN\n3,4,5,0\n", 3, "needs 3 numbers"),
        ("a.csv", ",a,b\na,0,inf\nb,1,0\n", 2, "this row has '0 inf'"),
        ("a.csv", "source,a,b,All\na,0,1,1\nb,1,0,1\nAll,1,1,2\n", 4, "row of totals"),
        ("a.csv", "Row Labels,a,b,Grand Total\na,,1,1\nb,1,,1\nGrand Total,1,1,2\n", 4, "row of totals"),
        ("a.csv", "to\\from,a,b\na,0,0\nb,1,0\n", 1, "from a column to a row"),
        ("a.csv", "i,j,w\n0,1,5\n2,0,3\n1,2,0\n", 1, "names of a matrix"),
        ("a.csv", "0,1\n0,0\n", 1, "header that pandas"),
        ("a.edges", "0 1\n0 0\n", 1, "edges or a matrix"),
        ("a.csv", "0,4,-1\n-1,0,2\n7,-1,0\n", 1, "may stand for no edge"),
        ("a.csv", "u,v,w\n4,2,0\n0,0,5\n0,0,0\n", 1, "names of a matrix"),
        ("a.csv", ",0,1\n0,0,1\n1,2,0\n", 1, "a matrix or two edges"),
        ("a.edges", "1 0.5 0.2\n0.5 1 0.3\n0.2 0.3 1\n", 1, "edges or a matrix"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message


@pytest.mark.parametrize(
    ("file", "graphs"),
    [
        ("symmetric-matrix.csv", [both_ways(ring(*"01234"))]),
        ("weighted-matrix.csv", [ring(*"0123")]),
        ("r-weighted-matrix.csv", [both_ways(ring(*"1234"))]),
        ("r-matrix.csv", [ring(*"123")]),
        ("blank-matrix.csv", [ring(*"abc")]),
    ],
)
def test_a_stored_file_gives_its_graphs(file, graphs):
    assert stored_graphs(file) == graphs


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("square-or-weights.edges", "source,target,weight; for an adjacency matrix"),
    ],
)
def test_a_stored_file_is_refused_with_its_cause(file, words):
    assert words in stored_refusal(file)
