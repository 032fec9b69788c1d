"""Reading GML."""

import networkx
import pytest
from graph_files import BOTH_WAYS, NAMED, assert_reads_as, ring, stored_graphs, stored_refusal


@pytest.mark.parametrize(
    ("name", "text", "edges"),
    [
        ("a.gml", "\n".join(networkx.generate_gml(networkx.DiGraph(sorted(NAMED)))), NAMED),
        ("a.gml", "\n".join(networkx.generate_gml(networkx.path_graph(3))), BOTH_WAYS),
        ("a.gml", "graph [ Directed 1\nnode [ id 0 ] node [ id 1 ]\nedge [ source 0 target 1  ] ]", {(0, 1)}),
        (
            "a.gml",
            'graph [ node [ id 0 ] node [ id 1 ] edge [ source 0 target 1 type "Directed" ] ]',
            {(0, 1)},
        ),
    ],
)
def test_an_ordinary_file_is_read_without_a_warning(tmp_path, name, text, edges):
    assert_reads_as(tmp_path, name, text, edges)


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.gml", "graph [\n node [ id 0 ]\n edge [ source 0 target 5 ]\n]", 3, "not GML"),
        (
            "a.gml",
            "graph [ \nnode [ id 0 ] node [ id 1 ]\nEdge [ source 0 target 1  ] ]",
            3,
            "the key 'Edge'",
        ),
        (
            "a.gml",
            "graph [ directed 2\nnode [ id 0 ] node [ id 1 ]\nedge [ source 0 target 1  ] ]",
            1,
            "true or false",
        ),
        (
            "a.gml",
            "graph [ is_directed 1\nnode [ id 0 ] node [ id 1 ]\nedge [ source 0 target 1  ] ]",
            1,
            "'is_directed'",
        ),
        (
            "a.gml",
            "graph [ \nnode [ id 0 ] node [ id 1 ]\nedge [ source 0 target 1 graphics [ visible 0 ] ] ]",
            3,
            "invisible",
        ),
        (
            "a.gml",
            "graph [ directed 1\nnode [ id 0 ] node [ id 1 ]\nedge [ source 0 target 1 "
            'graphics [ arrow "to" ] ] ]',
            1,
            "last, first",
        ),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message


@pytest.mark.parametrize(
    ("file", "graphs"),
    [
        ("mixed-edges.gml", [ring(*"123") | {("3", "2"), ("1", "3")}]),
        ("reversed-arrow.gml", [{("2", "1")}]),
        ("bare-word.gml", [{("0", "1")}]),
        ("infinite-weight.gml", [{("0", "1")}]),
        ("quote-in-comment.gml", [ring(*"12")]),
        ("two-line-label.gml", [ring("two lines", "x")]),
        ("latin1.gml", [ring("Müller", "Ann")]),
    ],
)
def test_a_stored_file_gives_its_graphs(file, graphs):
    assert stored_graphs(file) == graphs


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("group.gml", "group of yEd"),
    ],
)
def test_a_stored_file_is_refused_with_its_cause(file, words):
    assert words in stored_refusal(file)
