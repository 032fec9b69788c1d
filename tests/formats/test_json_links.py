"""JSON pairs, records and node-link data."""

import json

import networkx
import pytest
from conftest import FAULTS
from graph_files import BOTH_WAYS, NAMED, PATH, assert_reads_as, both_ways, read, ring, stored_graphs
from graphs import node_link_text

import chase


@pytest.mark.parametrize(
    ("name", "text", "edges"),
    [
        ("a.json", '{"edges": [[0,1],[1,2]]}', PATH),
        ("a.json", node_link_text(networkx.DiGraph(sorted(NAMED)), "edges"), NAMED),
        ("a.json", node_link_text(networkx.path_graph(3), "links"), BOTH_WAYS),
        (
            "a.json",
            '{"directed": false, "graph": [], "nodes": [{"id": "p"}, {"id": "q"}],'
            ' "links": [{"source": 0, "target": 1}]}',
            {("p", "q"), ("q", "p")},
        ),
        ("a.json", '{"name": "path", "type": "undirected", "edges": [[0,1],[1,2]]}', BOTH_WAYS),
        (
            "a.json",
            '{"options": {"type": "mixed"}, "edges": [{"source": 0, "target": 1, '
            '"undirected": true}, {"source": 1, "target": 2}]}',
            PATH | {(1, 0)},
        ),
        (
            "a.json",
            '{"directed": true, "edges": [{"source": 0, "target": 1, "oneway": false}, '
            '{"from": 2, "to": 1, "arrows": "from"}]}',
            PATH,
        ),
    ],
)
def test_an_ordinary_file_is_read_without_a_warning(tmp_path, name, text, edges):
    assert_reads_as(tmp_path, name, text, edges)


@pytest.mark.parametrize(
    ("name", "text", "words", "corrected"),
    [
        ("a.json", '{"edges":[[0,1]],"arcs":[[1,2]]}', "keep one list", '{"edges":[[0,1],[1,2]]}'),
    ],
)
def test_an_ambiguous_file_is_refused_until_it_is_corrected(tmp_path, name, text, words, corrected):
    with pytest.raises(chase.InputError, match=words):
        read(tmp_path, name, text)
    assert read(tmp_path, name, corrected) == (PATH, "")


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.json", '{"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "b"}]}', 1, "not among"),
        ("a.json", '{"directed": true, "graph": [[1],[]], "edges": [[0,1]]}', 1, "may each hold edges"),
        ("a.json", '{"isDirected": false, "edges": [[0,1]]}', 1, "the key 'isDirected'"),
        ("a.json", '{"type": "digraph", "edges": [[0,1]]}', 1, "the key 'type'"),
        ("a.json", '{"graph": {"is_directed": 1}, "edges": [[0,1]]}', 1, "'is_directed'"),
        ("a.json", '[{"from": 0, "to": 1, "arrows": {"to": true}}]', 1, "'arrows'"),
        ("a.json", '[{"from": 0, "to": 1, "attributes": {"mutual": 1}}]', 1, "'mutual'"),
        ("a.json", '{"edges": [["Ely","March"],["march","Ely"]]}', 1, "letter case"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message


@pytest.mark.parametrize(
    ("file", "graphs"),
    [
        ("edge-type-directed.json", [{("1", "2")}]),
        ("nodes-by-name.json", [both_ways({("ann", "bea"), ("bea", "cy")})]),
        ("links-by-index.json", [both_ways({("3", "4"), ("4", "5")})]),
        ("records.json", [{("1", "2"), ("2", "3")}]),
        ("cp1252.json", [both_ways(ring("Müller", "Ann", "Bo", "Cy", "Möller") - {("Möller", "Müller")})]),
        ("gephi.json", [ring(*"abc")]),
        ("vis.json", [ring(*"abc")]),
    ],
)
def test_a_stored_file_gives_its_graphs(file, graphs):
    assert stored_graphs(file) == graphs


def test_an_object_of_nodes_keeps_a_vertex_without_edges():
    assert len(chase.read(FAULTS / "files/nodes-object.json")[0].nodes) == 3


def node_link_data(graph_keys, edge_keys):
    """Return the path 0, 1, 2 as JSON, with further keys on the graph and on each edge."""
    edges = [{"source": source, "target": target, **edge_keys} for source, target in sorted(PATH)]
    return json.dumps({**graph_keys, "nodes": [{"id": 0}, {"id": 1}, {"id": 2}], "edges": edges})


@pytest.mark.parametrize(
    ("graph_keys", "edge_keys"),
    [
        ({"metadata": {"directed": True}}, {}),
        ({"attributes": {"type": "directed"}}, {}),
        ({}, {"data": {"directed": True}}),
    ],
)
def test_a_direction_counts_in_nested_attributes(tmp_path, graph_keys, edge_keys):
    assert_reads_as(tmp_path, "a.json", node_link_data(graph_keys, edge_keys), PATH)


def test_keys_that_only_describe_the_graph_are_ignored(tmp_path):
    text = node_link_data({"author": "me"}, {"dashes": True, "smooth": {"enabled": True}})
    assert_reads_as(tmp_path, "a.json", text, BOTH_WAYS)


@pytest.mark.parametrize("edge_keys", [{"markerEnd": {"type": "arrowclosed"}}, {"right": True}])
def test_an_arrowhead_in_an_unknown_form_is_refused(tmp_path, edge_keys):
    with pytest.raises(chase.InputError, match="chase does not know what"):
        read(tmp_path, "a.json", node_link_data({}, edge_keys))
