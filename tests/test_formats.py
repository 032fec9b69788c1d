"""The graphs that people have, in the forms that they have them."""

import gzip
import json
import os
import pty
import subprocess
import warnings
from itertools import product

import networkx
import pytest
from conftest import COMMAND, ROOT, named, slow
from graphs import judge_text, node_link_text, random_graph

import chase

PATH = {(0, 1), (1, 2)}
BOTH_WAYS = PATH | {(1, 0), (2, 1)}
NAMED = {("New York", "b"), ("b", "c")}
YED = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
<graph edgedefault="directed"><node id="0"><data><node id="inner"/></data></node><node id="1"/><node id="2"/>
<edge source="0" target="1"><data><y:Arrows source="none" target="%s"/></data></edge>
<edge source="1" target="2"/></graph></graphml>"""


def read(tmp_path, name, text, **options):
    """The edges, with names as strings, and any warnings."""
    (tmp_path / name).write_text(text, encoding="utf-8")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        (case,) = chase.read(tmp_path / name, **options)
    assert set(case.nodes) == {end for edge in case.edges for end in edge}
    edges = {tuple(end if isinstance(end, int) else str(end) for end in edge) for edge in case.edges}
    return edges, " ".join(str(warning.message) for warning in caught)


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
        ("a.dot", 'digraph { 0 [label="} graph {"]; 0 -> 1 -> 2 /* } digraph x { */ }', PATH),
        ("a.csv", "Weight;To;From\r\n5;1;0\r\n;;\r\n7;2;1\r\n", PATH),
        ("a.csv", 'from, to\n"New York", b\nb, c\n', NAMED),
        ("a.csv", "Source,Target,Type\n0,1,Undirected\n1,2,Undirected\n", BOTH_WAYS),
        ("a.csv", "0,1,0\n0,0,1\n0,0,0\n", PATH),
        ("a.csv", ",from,,to\n,0,,1\n,１,,2\n", PATH),
        ("a.edges", "0.00e+00 1.00e+00\n1.00e+00 2.00e+00\n", PATH),
        ("a.tsv", "u\tv\n0.0\t1.0\n1.0\t2.0\n", PATH),
        ("a.dot", "digraph G { 0 -> 1 -> 2 [color=red]; } // }", PATH),
        ("a.gv", "graph { 1 -- {0 2} }", BOTH_WAYS),
        ("a.dot", 'digraph { "New York" -> b; subgraph s { b -> c } }', NAMED),
        ("a.gml", "\n".join(networkx.generate_gml(networkx.DiGraph(NAMED))), NAMED),
        ("a.gml", "\n".join(networkx.generate_gml(networkx.path_graph(3))), BOTH_WAYS),
        ("a.col", "c path\np edge 3 2\ne 1 2\ne 2 3\n", {(a + 1, b + 1) for a, b in BOTH_WAYS}),
        ("a.dimacs", "p sp 2 1\na 1 2 7\n", {(1, 2)}),
        ("a.json", "[[1],[2],[]]", PATH),
        ("a.json", "graph = [[1],[0,2],[1]]", BOTH_WAYS),
        ("a.json", '{"directed": false, "graph": [[1],[2],[]]}', BOTH_WAYS),
        ("a.json", '{"New York": ["b"], "b": ["c"]}', NAMED),
        ("a.json", '{"edges": [[0,1],[1,2]]}', PATH),
        ("a.json", "[[1,2],[0,2],[0,1]]", BOTH_WAYS | {(0, 2), (2, 0)}),
        ("a.json", node_link_text(networkx.DiGraph(NAMED), "edges"), NAMED),
        ("a.json", node_link_text(networkx.path_graph(3), "links"), BOTH_WAYS),
        (
            "a.json",
            '{"directed": false, "graph": [], "nodes": [{"id": "p"}, {"id": "q"}],'
            ' "links": [{"source": 0, "target": 1}]}',
            {("p", "q"), ("q", "p")},
        ),
        ("a.graphml", YED % "standard", PATH),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)
def test_an_ordinary_file_is_read_without_a_word(tmp_path, name, text, edges):
    assert read(tmp_path, name, text) == (edges, "")
    assert read(tmp_path, name, text, undirected=True)[0] == edges | {(b, a) for a, b in edges}


def test_every_square_of_three_is_a_matrix(tmp_path):
    tables = [[list(cells[row * 3 :][:3]) for row in range(3)] for cells in product([0, 1], repeat=9)]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, tables)))
    assert [set(case.edges) for case in chase.read(tmp_path / "a.jsonl")] == [
        {(a, b) for a, b in product(range(3), repeat=2) if table[a][b]} for table in tables
    ]


@pytest.mark.parametrize(
    ("name", "text", "edges"),
    named(
        no_arrowheads=("a.graphml", YED % "none", PATH | {(1, 0)}),
        both_arrowheads=("a.dot", "digraph { edge [dir=both]; 0 -> 1 -> 2 }", BOTH_WAYS),
        drawn_backwards=("a.dot", "digraph { 1 -> 0 [dir=back]; 1 -> 2 }", PATH),
        arrowhead_none=("a.dot", "digraph { 0 -> 1 [arrowhead=none]; 1 -> 2 }", PATH | {(1, 0)}),
        an_arrow_in_a_graph=("a.dot", "graph { edge [dir=forward]; 0 -- 1 -- 2 }", PATH),
        says_directed=("a.edges", "# Directed graph\n0 1\n1 2\n", PATH),
        says_asym=("a.edges", "% asym unweighted\n0 1\n1 2\n", PATH),
        a_list_would_need_a_loop=("a.csv", "0,1\n0,0\n", {(0, 1)}),
        a_type_of_road=("a.csv", "source,target,type\n0,1,rail\n1,2,road\n", PATH),
        two_edges_from_pandas=("a.csv", ",0,1\n0,1,2\n1,0,1\n", PATH),
        two_edges_from_r=("a.csv", '"","V1","V2"\n"1","New York","b"\n"2","b","c"\n', NAMED),
        weights_in_json=("a.json", "[[0,2.5,0],[0,0,7],[0,0,0]]", PATH),
    ),
)
def test_what_a_file_says_of_itself_counts(tmp_path, name, text, edges):
    assert read(tmp_path, name, text) == (edges, "")


@pytest.mark.parametrize(
    ("name", "text", "words", "mended"),
    named(
        pairs=("a.json", "[[0,1],[1,2]]", "pairs", '{"edges": [[0,1],[1,2]]}'),
        row_numbers=("a.edges", "0 1 5\n1 2 7\n", "row numbers", "source target weight\n0 1 5\n1 2 7\n"),
        counts=("a.edges", "3 2\n0 1\n1 2\n", "numbers of vertices", "# 3 2\n0 1\n1 2\n"),
        header=("a.csv", "who,whom\na,b\nb,c\n", "under a header", "source,target\n0,1\n1,2\n"),
        comment=("a.csv", "from,to\n#red,b\nb,c\n", "a comment or an edge", "# red,b\n0,1\n1,2\n"),
        missing_value=("a.csv", "from,to\n0,1\nn/a,2\n", "missing value", "from,to\n0,1\n1,2\n"),
        third_name=("a.edges", "New York b\nb St Ives\n", "is no weight", '"0" 1\n1 "2"\n'),
        id_column=("a.csv", "id,u,v\n1,5,6\n2,6,7\n", "number the rows", "id,source,target\n1,0,1\n2,1,2\n"),
        two_modes=("a.csv", "who,x,y\na,3,0\nb,2,5\n", "two-mode|follows the edge", "from,to\n0,1\n1,2\n"),
        leading_zero=("a.csv", "0,1\n01,2\n", "one vertex or two", "0,1\n1,2\n"),
        two_lists=("a.json", '{"edges":[[0,1]],"arcs":[[1,2]]}', "keep one", '{"edges":[[0,1],[1,2]]}'),
    ),
)
def test_a_file_with_two_readings_is_refused_until_it_picks_one(tmp_path, name, text, words, mended):
    with pytest.raises(chase.InputError, match=words):
        read(tmp_path, name, text)
    assert read(tmp_path, name, mended) == (PATH, "")


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.txt", "a b\nb c\n", 1, "read as judge input; if it is not, name its format with --format"),
        ("a.edges", "1 2\n3\n", 2, "two vertices"),
        ("a.edges", "1 2\n2 3 4\n", 2, "one edge a line"),
        ("a.csv", 'a,b\n"c,d\n', 2, "quotes"),
        ("a.csv", "1,2\n#N/A,3\n", 2, "spreadsheet's error"),
        ("a.dot", "digraph {\n a -> ;\n}", 2, "not DOT"),
        ("a.gml", "graph [\n node [ id 0 ]\n edge [ source 0 target 5 ]\n]", 3, "not GML"),
        ("a.col", "p edge 3 3\ne 1 2\n", 1, "cut short"),
        ("a.col", "p edge 3 1\ne 0 2\n", 2, "0-based"),
        ("a.json", '{"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "b"}]}', 1, "not among"),
        (
            "a.graphml",
            '<graphml>\n<graph edgedefault="directed"><locator/></graph></graphml>',
            2,
            "another file",
        ),
        ("a.csv", "0,1,1,0\n1,0,0,1\n1,0,0,1\n", 3, "no square"),
        ("a.csv", "0,1,1,0\n1,0,0,1\n1,0,NaN,1\n0,1,1,0\n", 3, "looks like a matrix"),
        ("a.csv", ",1,2,3\n1,0,2,0\n2,3,0,NaN\n3,4,5,0\n", 3, "needs 3 numbers"),
        ("a.net", "*Vertices 2\n1 a\n2 b\n*Arcs\n1 2\n", 1, "Pajek"),
        ("a.lst", "1: 2\n2: 1 3\n", 2, "cut short"),
        ("a.mat", "0 1\n1 0\n0 1\n1 0\n", 1, "blank line between graphs"),
        ("a.dot", "digraph { a -> b }\nc -> d", 2, "after the graph's end"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(tmp_path, name, text, line, words):
    with pytest.raises(chase.InputError) as raised:
        read(tmp_path, name, text)
    assert f"{name}:{line}:" in str(raised.value) and words in str(raised.value)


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
def test_a_bad_case_costs_only_its_own_verdict(shell, name, text):
    done = shell.run(shell.write(name, text), "--variant", "cops-and-robber", status=2)
    assert done.stdout == "Case #1: No\nCase #3: No\n" and "no verdict for case #2" in done.stderr


@pytest.mark.parametrize("format", ["json", "graph6"])
def test_converting_keeps_every_edge(shell, format):
    cases = [random_graph(seed, size, 0.4) for seed, size in enumerate([2, 3, 3, 3, 7, 70])]
    both_ways = networkx.gnp_random_graph(70, 0.2, seed=1)
    cases += [chase.Instance(range(1, 71), [(a + 1, b + 1) for a, b in both_ways.to_directed().edges], 1, 2)]
    text = shell.run("convert", "--to", format, stdin=judge_text(cases)).stdout
    again = chase.read(shell.folder / shell.write("out", text), format=format)
    assert [{(a + 1, b + 1) for a, b in case.edges} for case in again] == [set(c.edges) for c in cases]
    assert format == "json" or text.endswith(networkx.to_graph6_bytes(both_ways, header=False).decode())


FILES = ROOT / "tests/files"


def test_a_terminal_is_told_what_was_read(shell):
    screen, terminal = pty.openpty()
    subprocess.run(
        [*COMMAND, FILES / "symmetric-matrix.csv"], stdout=subprocess.DEVNULL, stderr=terminal, check=True
    )
    assert b"an adjacency matrix: 5 vertices, 5 undirected edges" in os.read(screen, 4096)
    assert shell.run(FILES / "symmetric-matrix.csv").stderr == ""


def test_a_spoilt_gzip_file_is_refused(shell):
    for content in (b"1 2\n", gzip.compress(b"1 2\n" * 9999)[:30]):
        assert "a.edges.gz: this is not gzip data, or is cut short" in shell.refusal_here(
            shell.write("a.edges.gz", content)
        )


TOO_MANY = 5_000_100


@slow
@pytest.mark.parametrize(
    ("name", "head", "edge", "tail"),
    [
        ("a.edges", "", "1 2\n", ""),
        ("a.adjlist", "1", " 2", ""),
        ("a.lst", "1:", " 1", ""),
        ("a.col", "p edge 2 1\n", "e 1 2\n", ""),
        ("a.in", f"1\n2 {TOO_MANY}\n", "1 2\n", "1 2"),
        ("a.json", '{"edges":[', "[1,2],", "[1,2]]}"),
        ("a.json", '{"links":[\n', '{"source":1,"target":2},\n', "]}"),
        ("a.json", "[[", "0,", "0]]"),
        ("a.gml", "graph [", "edge [ source 1 target 2 ]\n", "]"),
        ("a.graphml", "<graphml><graph >", '<edge source="1" target="2"/>', "</graph></graphml>"),
        ("a.dot", "digraph {", "1 -> 2\n", "}"),
        ("a.edges", "", " " * 60, ""),
    ],
)
def test_too_large_a_file_is_refused_within_little_memory(shell, name, head, edge, tail):
    file = shell.write(f"{name}.gz", gzip.compress((head + edge * TOO_MANY + tail).encode(), 1))
    shell.command = ["sh", "-c", 'ulimit -v 1200000; ulimit -t 60; exec "$@"', "sh", *shell.command]
    message = shell.refusal(file, "--jobs", 1, status=3)
    assert "limit of 5,000,000" in message or "limit of 256 MiB" in message
