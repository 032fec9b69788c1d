"""Files as tools have written them."""

import warnings

import networkx
import pytest
from conftest import FAULTS, ROOT

import chase

FILES = ROOT / "tests/files"


def ring(*vertices):
    return set(zip(vertices, [*vertices[1:], vertices[0]], strict=True))


def both_ways(edges):
    return {*edges, *((b, a) for a, b in edges)}


@pytest.mark.parametrize(
    ("file", "graphs", "words"),
    [
        ("symmetric-matrix.csv", [both_ways(ring(*"01234"))], ""),
        ("hash-in-a-name.csv", [ring("ann", "#red", "bea")], ""),
        ("index-column.csv", [ring(*"567")], ""),
        ("row-names.edges", [ring(*"567")], ""),
        ("dashes.edges", [both_ways(ring(*"abc"))], ""),
        ("weighted-matrix.csv", [ring(*"0123")], ""),
        ("says-symmetric.edges", [both_ways(ring(*"1234"))], ""),
        ("mixed-edges.gml", [ring(*"123") | {("3", "2"), ("1", "3")}], ""),
        ("edge-type-directed.json", [{("1", "2")}], ""),
        ("reversed-arrow.gml", [{("2", "1")}], ""),
        ("bare-word.gml", [{("0", "1")}], ""),
        ("infinite-weight.gml", [{("0", "1")}], ""),
        ("html-label-two-graphs.dot", [{("a", "b")}, ring(*"cd")], ""),
        ("html-label-brace.dot", [ring(*"ab")], ""),
        ("treewidth.gr", [both_ways(ring(*"1234"))], ""),
        ("cycle.lst", [both_ways(ring(*"1234"))], ""),
        ("two-matrices.mat", [both_ways(ring(*"012")), ring(*"01") | ring(*"12")], ""),
        ("title-above-header.csv", [ring("ana", "bea", "cyd")], ""),
    ],
)
def test_what_tools_write(file, graphs, words):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        cases = chase.read(FILES / file)
    assert [{(str(a), str(b)) for a, b in case.edges} for case in cases] == graphs
    assert [words in str(warning.message) for warning in caught] == ([True] if words else [])


@pytest.mark.parametrize(
    ("file", "edges"),
    [
        ("says-undirected.edges", both_ways({("0", "1"), ("1", "2")})),
        ("says-symmetric.edges", both_ways({("1", "2"), ("2", "3")})),
        ("no-arrowheads.dot", both_ways({("a", "b"), ("b", "c")})),
        ("r-weighted-matrix.csv", both_ways(ring(*"1234"))),
        ("r-matrix.csv", ring(*"123")),
        ("blank-matrix.csv", ring(*"abc")),
        ("r-header.csv", {("ann", "bo"), ("bo", "cy")}),
        ("multiline-note.csv", {("a", "b"), ("b", "c")}),
        ("nodes-by-name.json", both_ways({("ann", "bea"), ("bea", "cy")})),
        ("links-by-index.json", both_ways({("3", "4"), ("4", "5")})),
        ("records.json", {("1", "2"), ("2", "3")}),
        ("quote-in-comment.gml", ring(*"12")),
        ("two-line-label.gml", ring("two lines", "x")),
        ("latin1.gml", ring("Müller", "Ann")),
        ("cp1252.json", both_ways(ring("Müller", "Ann", "Bo", "Cy", "Möller") - {("Möller", "Müller")})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.filterwarnings("error")
def test_no_cell_key_or_byte_is_lost(file, edges):
    (case,) = chase.read(FAULTS / "files" / file)
    assert {(str(a), str(b)) for a, b in case.edges} == edges


@pytest.mark.parametrize(
    ("file", "status", "words"),
    [
        ("says-bipartite.edges", 2, "bipartite"),
        ("two-mode.csv", 2, "two-mode"),
        ("one-percent.mtx", 2, "MatrixMarket"),
        ("square-or-weights.edges", 2, "source,target,weight; for an adjacency matrix"),
        ("pairs.json", 2, '{"edges": ...} around pairs, and {"graph": ...}'),
        ("huge-n.json", 3, "limit of 1,000,000"),
        ("deep.json", 3, "limit of 100 levels"),
    ],
)
def test_what_chase_cannot_honour_is_refused(shell, file, status, words):
    assert words in shell.refusal(FAULTS / "files" / file, status=status)


def test_an_object_of_nodes_keeps_a_vertex_without_edges():
    assert len(chase.read(FAULTS / "files/nodes-object.json")[0].nodes) == 3


@pytest.mark.parametrize(("name", "level"), [("a.graphml", "<a>"), ("a.gml", "a [ "), ("a.json", '{"a":')])
def test_deep_nesting_is_refused(shell, name, level):
    assert "limit of 100 levels" in shell.refusal(shell.write(name, level * 100_000), status=3)


def test_an_empty_graph6_stream_has_no_cases(shell):
    assert shell.run("--format", "graph6").stdout == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
def test_every_encoding_keeps_names_apart(tmp_path, encoding, end):
    names = [f"{letter}{number}" for number in range(9000) for letter in "üö€"]
    rows = ["from,to", *(f"{a},{b}" for a, b in ring(*names))]
    (tmp_path / "a.csv").write_bytes(end.join(rows).encode(encoding))
    assert set(chase.read(tmp_path / "a.csv")[0].edges) == ring(*names)


def test_names_that_look_the_same_are_the_same():
    (case,) = chase.read(FILES / "one-name-two-spellings.csv")
    assert networkx.is_isomorphic(networkx.DiGraph(case.edges), networkx.cycle_graph(3, networkx.DiGraph))
    (grid,) = chase.read(FILES / "tuple-names.edgelist", undirected=True, start=("(0,0)", "(1, 1)"))
    assert (len(grid.nodes), len(grid.edges), grid.bob) == (4, 8, "(0, 0)")


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("percent-name.dot", "starts with %"),
        ("symmetric.mtx", "MatrixMarket"),
        ("cut-in-half.col", "edges are missing"),
        ("unknown-type.csv", "Non orienté"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_cause(file, words):
    with pytest.raises(chase.InputError, match=f"{file}:[12]: .*{words}"):
        chase.read(FILES / file)
