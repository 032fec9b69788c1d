"""Edge lists, with a header and without one."""

import networkx
import pytest
from graph_files import (
    FILES,
    NAMED,
    PATH,
    assert_reads_as,
    both_ways,
    read,
    ring,
    stored_graphs,
    stored_refusal,
)

import chase


@pytest.mark.parametrize(
    ("name", "text", "edges"),
    [
        ("a.edges", "# roads\n0 1\n1  2  # last\n", PATH),
        ("a.edgelist", "0 1 {'weight': 2, 'a': 1}\n1 2 {}\n", PATH),
        ("a.edges", '"New York" b\nb c\nb c\n', NAMED),
        ("a.csv", "source,target\n0,1\n1,2\n", PATH),
        ("a.edges", "0 1\n", {(0, 1)}),
        ("a.edges", "a b\nb a\n", {("a", "b"), ("b", "a")}),
        ("a.edges", "0 -> 1\n2 <- 1\n#1 0\n", PATH),
        ("a.edges", "a #b\n#b #c\n#c a\n", {("a", "#b"), ("#b", "#c"), ("#c", "a")}),
        ("a.csv", "Weight;To;From\r\n5;1;0\r\n;;\r\n7;2;1\r\n", PATH),
        ("a.csv", 'from, to\n"New York", b\nb, c\n', NAMED),
        ("a.csv", ",from,,to\n,0,,1\n,１,,2\n", PATH),
        ("a.edges", "0.00e+00 1.00e+00\n1.00e+00 2.00e+00\n", PATH),
        ("a.tsv", "u\tv\n0.0\t1.0\n1.0\t2.0\n", PATH),
        ("a.csv", "source,target,type\n0,1,rail\n1,2,road\n", PATH),
        ("a.csv", ",0,1\n0,1,2\n1,0,1\n", PATH),
        ("a.csv", '"","V1","V2"\n"1","New York","b"\n"2","b","c"\n', NAMED),
        ("a.edges", "0 1\n1 2\n", PATH),
        ("a.edges", "0\t1\n1\t2\n", PATH),
        ("a.tsv", "0\t1\n0\t1\n1\t2\n", PATH),
        ("a.csv", "from,to,start,end\n0,1,5,6\n1,2,7,8\n", PATH),
        ("a.csv", "start,end,km\n0,1,5\n1,2,7\n", PATH),
        ("a.csv", "from,to,x1,y1,x2,y2\n0,1,5,6,7,8\n1,2,7,8,9,9\n", PATH),
        ("a.csv", '"","Var1","Var2","value"\n"1",0,1,1\n"2",1,2,1\n', PATH),
        ("a.csv", "i,j,weight\n0,1,5\n2,0,3\n1,2,0\n", ring(0, 1, 2)),
        ("a.csv", "i,j,time,weight\n0,1,0,1\n1,2,0,1\n2,3,0,1\n3,0,1,1\n", ring(0, 1, 2, 3)),
        ("a.edges", "i j\nj k\n", {("i", "j"), ("j", "k")}),
        ("a.csv", "from,to\na,b\nb\u200b,a\n", ring("a", "b")),
        ("a.csv", 'from,to\n"NA",ZA\nZA,"NA"\n', ring("NA", "ZA")),
        ("a.csv", 'from,to\na,"Ely, Cambs"\n', {("a", "Ely, Cambs")}),
        ("a.csv", "from,to\na,Total\nTotal,a\n", ring("a", "Total")),
        ("a.csv", "1,2\n0,1\n", PATH),
        ("a.csv", "0,1,{}\n1,2,{}\n", PATH),
        ("a.csv", "# target,source\n1,0\n2,1\n", PATH),
        ("a.csv", "id,u,v\n1,0,1\n2,1,2\n", PATH),
        ("a.csv", "source,target,start,end\n0,1,5,6\n1,2,7,8\n", PATH),
        ("a.csv", "tail,head\n0,1\n1,2\n", PATH),
        ("a.csv", "source,target\n0,1\nsource,target\n1,2\n", PATH),
        ("a.csv", "0,1\nNew York,b\nb,c\n", NAMED),
        ("a.edges", "u v\nv w\n", {("v", "w"), ("u", "v")}),
        ("a.edges", "node1 node2\nnode2 node3\n", {("node2", "node3"), ("node1", "node2")}),
        ("a.edges", "u u\nu v\nv w\n", {("u", "u"), ("u", "v"), ("v", "w")}),
        ("a.edges", "a A\nA n1\nn1 N1\n", {("n1", "N1"), ("A", "n1"), ("a", "A")}),
    ],
)
def test_an_ordinary_file_is_read_without_a_warning(tmp_path, name, text, edges):
    assert_reads_as(tmp_path, name, text, edges)


@pytest.mark.parametrize(
    ("name", "text", "words", "corrected"),
    [
        ("a.edges", "3 2\n0 1\n1 2\n", "numbers of vertices", "# 3 2\n0 1\n1 2\n"),
        ("a.csv", "who,whom\na,b\nb,c\n", "not one that chase knows", "source,target\n0,1\n1,2\n"),
        ("a.csv", "from,to\n#red,b\nb,c\n", "a comment or an edge", "# red,b\n0,1\n1,2\n"),
        ("a.csv", "from,to\n0,1\nn/a,2\n", "missing value", "from,to\n0,1\n1,2\n"),
        ("a.edges", "b St Ives\nNew b York\nb St Neots\n", "is no weight", '"0" 1\n1 "2"\n'),
        ("a.csv", "id,p,q\n1,5,6\n2,6,7\n", "not one that chase knows", "id,source,target\n1,0,1\n2,1,2\n"),
        ("a.csv", "who,x,y\na,3,0\nb,2,5\n", "two-mode", "from,to\n0,1\n1,2\n"),
        ("a.edges", "0,1\n01,2\n", "one vertex or two", "0,1\n1,2\n"),
        ("a.csv", "0,1\n1,2\n", "header that pandas", "source,target\n0,1\n1,2\n"),
        ("a.edges", "0 0 1\n1 1 2\n", "row numbers", "id source target\n0 0 1\n1 1 2\n"),
        ("a.csv", "0,a,b\n1,b,c\n", "row numbers", "source,target\n0,1\n1,2\n"),
        ("a.csv", "source,target\n0,1,5\n1,2,7\n", "name every column", "source,target\n0,1\n1,2\n"),
        (
            "a.csv",
            "p,q,start,end\n0,1,5,6\n1,2,7,8\n",
            "not one that chase knows",
            "source,target\n0,1\n1,2\n",
        ),
        ("a.csv", "start,end\nstart,a\na,end\n", "headings or vertices", "source,target\n0,1\n1,2\n"),
        (
            "a.csv",
            "source,target\nsource,a\na,target\nsource,target\n",
            "headings or vertices",
            "source,target\n0,1\n1,2\n",
        ),
        ("a.csv", "5,6\nsource,target\n0,1\n", "above the header", "source,target\n0,1\n1,2\n"),
        ("a.edges", "1 => 2\n2 => 3\n3 => 1\n4 => 1\n", "unknown arrow", "0 -> 1\n1 -> 2\n"),
    ],
)
def test_an_ambiguous_file_is_refused_until_it_is_corrected(tmp_path, name, text, words, corrected):
    with pytest.raises(chase.InputError, match=words):
        read(tmp_path, name, text)
    assert read(tmp_path, name, corrected) == (PATH, "")


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.csv", "Unnamed: 0,0,1\n0,5,6\n1,6,7\n", 1, "not one that chase knows"),
        ("a.edges", "1 2\n3\n", 2, "two vertices"),
        ("a.edges", "1 2\n2 3 4\n", 2, "one edge a line"),
        ("a.csv", 'a,b\n"c,d\n', 2, "quotes"),
        ("a.csv", "1,2\n#N/A,3\n", 2, "spreadsheet's error"),
        ("a.net", "*Vertices 2\n1 a\n2 b\n*Arcs\n1 2\n", 1, "Pajek"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message


@pytest.mark.parametrize(
    ("file", "graphs"),
    [
        ("hash-in-a-name.csv", [ring("ann", "#red", "bea")]),
        ("index-column.csv", [ring(*"567")]),
        ("row-names.edges", [ring(*"567")]),
        ("dashes.edges", [both_ways(ring(*"abc"))]),
        ("konect-ring.edges", [both_ways(ring(*"1234"))]),
        ("title-above-header.csv", [ring("ana", "bea", "cyd")]),
        ("r-header.csv", [{("ann", "bo"), ("bo", "cy")}]),
        ("multiline-note.csv", [{("a", "b"), ("b", "c")}]),
        ("vertex-named-source.csv", [{("a", "b"), ("b", "a"), ("a", "source")}]),
        ("temporal.csv", [ring(*"123")]),
        ("greek.csv", [ring(*"αβγ")]),
    ],
)
def test_a_stored_file_gives_its_graphs(file, graphs):
    assert stored_graphs(file) == graphs


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("two-mode.csv", "two-mode"),
        ("one-percent.mtx", "MatrixMarket"),
        ("symmetric.mtx", "MatrixMarket"),
        ("head-tail.tsv", "not one that chase knows"),
        ("pandas-header.csv", "header that pandas"),
        ("letter-case.csv", "'March' and 'march' differ only in letter case"),
    ],
)
def test_a_stored_file_is_refused_with_its_cause(file, words):
    assert words in stored_refusal(file)


def test_names_that_look_the_same_are_the_same():
    (case,) = chase.read(FILES / "one-name-two-spellings.csv")
    assert networkx.is_isomorphic(networkx.DiGraph(case.edges), networkx.cycle_graph(3, networkx.DiGraph))
    (grid,) = chase.read(FILES / "tuple-names.edgelist", undirected=True, start=("(0,0)", "(1, 1)"))
    assert (len(grid.nodes), len(grid.edges), grid.bob) == (4, 8, "(0, 0)")


def test_a_third_column_is_a_weight_even_beside_a_self_loop():
    with pytest.warns(chase.ChaseWarning, match="only two columns are read"):
        (case,) = chase.read(FILES / "weights-and-a-loop.edges")
    assert case.edges == ((0, 1), (1, 2), (2, 3), (3, 3))


@pytest.mark.parametrize(
    "header",
    ["i,j", "id_1,id_2", "Source Node,Target Node", "start_node,end_node", ":START_ID,:END_ID", "row,col"],
)
def test_a_common_header_names_the_ends(tmp_path, header):
    assert_reads_as(tmp_path, "a.csv", f"{header}\n0,1\n1,2\n", PATH)


@pytest.mark.parametrize(
    "header",
    ["start,end,from,to", "from,to,u,v", "start,end,person1,person2", "from,to,caller,callee", "x1,y1,x2,y2"],
)
def test_a_header_is_refused_if_two_pairs_of_columns_may_be_the_ends(tmp_path, header):
    with pytest.raises(chase.InputError, match="call the ends of the edges source and target"):
        read(tmp_path, "a.csv", f"{header}\n0,5,a,b\n2,7,b,c\n5,9,c,a\n")


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.csv", "edge,start,end\n1-2,0,9\n2-3,0,9\n", 1, "source and target"),
        ("a.tsv", "0\t1\n1\t2\n2\t3\n", 1, "header that pandas"),
        ("a.csv", "0,0,0,1\n1,0,1,3\n2,1,2,5\n3,2,0,2\n", 1, "row numbers"),
        ("a.csv", "from,to\na,b\nb,c\nTotal,2\n", 4, "row of totals"),
        ("a.csv", '"from","to"\n"a","b"\n"b","c"\n"d",NA\n', 4, "missing value"),
        ("a.edges", "[1, 2],\n[2, 3],\n", 1, "stray bracket"),
        ("a.edges", "1. 1 2\n2. 2 3\n", 1, "row numbers"),
        ("a.edges", "e 1 2\ne 2 3\n", 1, "row numbers"),
        ("a.csv", 'from,to\na,"b,c"\nb,c\n', 2, "one vertex or several"),
        ("a.csv", "from,to\na,b;c\nb,c\n", 2, "one vertex or several"),
        ("a.csv", "Var1,Var2,value\na,a,0\na,b,1\nb,a,0\nb,b,0\n", 2, "may stand for no edge"),
    ],
)
def test_a_cell_that_may_be_no_vertex_or_no_edge_is_refused(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message
