"""The graphs that people have, in the forms that they have them."""

import json
import warnings
from itertools import product

import networkx
import pytest
from graphs import judge_text, random_graph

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
        ("a.json", json.dumps(networkx.node_link_data(networkx.DiGraph(NAMED), edges="edges")), NAMED),
        ("a.json", json.dumps(networkx.node_link_data(networkx.path_graph(3), edges="links")), BOTH_WAYS),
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
    ("name", "text", "edges", "words"),
    [
        ("a.json", "[[0,1],[1,2],[2,0]]", PATH | {(0, 0), (1, 1), (2, 2), (2, 0)}, '{"edges"'),
        ("a.graphml", YED % "none", PATH, "without arrows"),
        ("a.dot", "digraph { edge [dir=none]; 0 -> 1 -> 2 }", PATH, "--undirected"),
        ("a.edges", "0 1 5\n1 2 7\n", PATH, "only two columns"),
        ("a.csv", "from,to\n0,1\nn/a,2\n", {(0, 1), ("n/a", 2)}, "stands among numbers"),
        ("a.edges", "3 2\n0 1\n1 2\n", PATH | {(3, 2)}, "numbers of vertices and edges"),
    ],
    ids=range(6),
)
def test_a_file_with_two_readings_says_which_it_got(tmp_path, name, text, edges, words):
    found, warning = read(tmp_path, name, text)
    assert found == edges and words in warning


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
    ],
    ids=range(11),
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
