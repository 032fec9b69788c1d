"""The limits on size and nesting, which every reader shares."""

import gzip

import pytest
from conftest import slow
from graph_files import (
    FILES,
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


@pytest.mark.parametrize(("name", "level"), [("a.graphml", "<a>"), ("a.gml", "a [ "), ("a.json", '{"a":')])
def test_deep_nesting_is_refused(shell, name, level):
    assert "limit of 100 levels" in shell.refusal(shell.write(name, level * 100_000), status=3)


@pytest.mark.parametrize(
    ("file", "words"), [("huge-n.json", "limit of 1,000,000"), ("deep.json", "limit of 100 levels")]
)
def test_a_file_past_a_limit_exits_with_status_3(shell, file, words):
    assert words in shell.refusal(FILES / file, status=3)
