"""Reading DOT."""

import pytest
from graph_files import (
    BOTH_WAYS,
    NAMED,
    PATH,
    assert_reads_as,
    both_ways,
    ring,
    stored_graphs,
    stored_refusal,
)


@pytest.mark.parametrize(
    ("name", "text", "edges"),
    [
        ("a.dot", 'digraph { 0 [label="} graph {"]; 0 -> 1 -> 2 /* } digraph x { */ }', PATH),
        ("a.dot", "digraph G { 0 -> 1 -> 2 [color=red]; } // }", PATH),
        ("a.gv", "graph { 1 -- {0 2} }", BOTH_WAYS),
        ("a.dot", 'digraph { "New York" -> b; subgraph s { b -> c } }', NAMED),
        ("a.dot", "digraph { edge [dir=both]; 0 -> 1 -> 2 }", BOTH_WAYS),
        ("a.dot", "digraph { 1 -> 0 [dir=back]; 1 -> 2 }", PATH),
        ("a.dot", "digraph { 0 -> 1 [arrowhead=none]; 1 -> 2 }", PATH | {(1, 0)}),
        ("a.dot", "graph { edge [dir=forward]; 0 -- 1 -- 2 }", PATH),
    ],
)
def test_an_ordinary_file_is_read_without_a_warning(tmp_path, name, text, edges):
    assert_reads_as(tmp_path, name, text, edges)


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.dot", "digraph {\n a -> ;\n}", 2, "not DOT"),
        ("a.dot", "digraph { a -> b }\nc -> d", 2, "after the graph's end"),
        ("a.dot", "digraph { edge [style=invis]; a -> b }", 1, "style="),
        ("a.dot", "digraph { a -> b [color=transparent] }", 1, "color="),
        ("a.dot", "digraph { a -> b [penwidth=0] }", 1, "penwidth="),
        ("a.dot", "digraph { a -> b [lhead=cluster_1] }", 1, "lhead="),
        ("a.dot", "digraph { s [style=invis]; s -> b }", 1, "invisible"),
        ("a.dot", "digraph { Ely -> March; march -> Ely }", 1, "letter case"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message


@pytest.mark.parametrize(
    ("file", "graphs"),
    [
        ("html-label-two-graphs.dot", [{("a", "b")}, ring(*"cd")]),
        ("html-label-brace.dot", [ring(*"ab")]),
        ("no-arrowheads.dot", [both_ways({("a", "b"), ("b", "c")})]),
    ],
)
def test_a_stored_file_gives_its_graphs(file, graphs):
    assert stored_graphs(file) == graphs


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("percent-name.dot", "starts with %"),
        ("invis.dot", "style='invis'"),
    ],
)
def test_a_stored_file_is_refused_with_its_cause(file, words):
    assert words in stored_refusal(file)
