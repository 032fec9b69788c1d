"""What comments and columns say about the direction of edges."""

import pytest
from graph_files import BOTH_WAYS, PATH, assert_reads_as, both_ways, ring, stored_graphs, stored_refusal


@pytest.mark.parametrize(
    ("name", "text", "edges"),
    [
        ("a.csv", "Source,Target,Type\n0,1,Undirected\n1,2,Undirected\n", BOTH_WAYS),
        ("a.edges", "# Directed graph\n0 1\n1 2\n", PATH),
        ("a.edges", "% asym unweighted\n0 1\n1 2\n", PATH),
        (
            "a.edges",
            "# Directed graph (each unordered pair of nodes is saved once): a.txt\n# "
            "Directed social network\n0 1\n1 2\n",
            PATH,
        ),
        ("a.edges", "# from make-directed.py\n0 1\n1 2\n", PATH),
        ("a.csv", "source,target,Type,oneway\n0,1,Directed,True\n1,2,Directed,False\n", PATH),
        ("a.csv", "source,target,selected,bridge\n0,1,false,yes\n1,2,True,no\n", PATH),
        ("a.csv", "source,target,road\n0,1,narrow\n1,2,wide\n", PATH),
        ("a.adjlist", "# Undirected graph\n0 1\n1 2\n", BOTH_WAYS),
    ],
)
def test_an_ordinary_file_is_read_without_a_warning(tmp_path, name, text, edges):
    assert_reads_as(tmp_path, name, text, edges)


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.csv", "from,to,oneway\n0,1,1\n", 2, "'oneway'"),
        ("a.csv", "from,to,active\n0,1,false\n", 2, "'active'"),
        ("a.csv", "from,to,kind\n0,1,two-way\n", 2, "'two-way'"),
        ("a.csv", "from,to,directed\n0,1,maybe\n", 2, "true or false"),
        ("a.csv", "from,to,type,directed\n0,1,Directed,false\n", 2, "two different directions"),
        ("a.edges", "# Directed graph\n% sym\n0 1\n", 2, "both directed and undirected"),
        ("a.edges", "0 1\n# undirected\n1 2\n", 2, "below some edges"),
        ("a.edges", "0 1\n# undirected from here on\n1 2\n", 2, "speaks of direction"),
        ("a.edges", "# symmetric\n0 1\n", 1, "speaks of direction"),
        ("a.edges", "# edges go both ways\n0 1\n", 1, "speaks of direction"),
        ("a.edges", "# two-way roads\n0 1\n", 1, "speaks of direction"),
        ("a.csv", "from,to,connected\na,b,0\n", 2, "'connected'"),
        ("a.edges", "0 1 {'directed': False}\n", 1, "an edge's data"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message


@pytest.mark.parametrize(
    ("file", "graphs"),
    [
        ("says-undirected.edges", [both_ways({("0", "1"), ("1", "2")})]),
        ("says-symmetric.edges", [both_ways({("1", "2"), ("2", "3")})]),
        ("dircol.csv", [both_ways(ring(*"abc"))]),
    ],
)
def test_a_stored_file_gives_its_graphs(file, graphs):
    assert stored_graphs(file) == graphs


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("says-bipartite.edges", "bipartite"),
        ("unknown-type.csv", "Non orienté"),
        ("negated-comment.edges", "speaks of direction"),
        ("directed-false.edges", "speaks of direction"),
    ],
)
def test_a_stored_file_is_refused_with_its_cause(file, words):
    assert words in stored_refusal(file)
