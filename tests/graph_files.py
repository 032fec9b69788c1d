"""Small graphs, and ways to read them from files, for the readers' tests."""

import warnings

import pytest
from conftest import FAULTS

import chase

FILES = FAULTS / "files"
PATH = {(0, 1), (1, 2)}
BOTH_WAYS = PATH | {(1, 0), (2, 1)}
NAMED = {("New York", "b"), ("b", "c")}
GRAPHML = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<graph edgedefault="directed">
<node id="1"/><node id="2"/><node id="3"/>
<edge source="1" target="2"/>
<edge source="2" target="3" directed="false"/>
</graph></graphml>
"""
CLEAN = {
    "a.in": "2\n3 3\n1 2\n2 3\n3 1\n2 1\n3 2\n1 2\n2 3\n2 1\n",
    "a.lp": '% Café ☕\nedge(1,"né").\nedge("né",3).\nstart(bob,"né"). start(alice,1).\n',
    "a.g6": ">>graph6<<Bw\nCF\n",
    "a.json": "[[1],\n [0, 2],\n []]\n",
    "a.graphml": GRAPHML,
}


def ring(*vertices):
    return set(zip(vertices, [*vertices[1:], vertices[0]], strict=True))


def both_ways(edges):
    return {*edges, *((b, a) for a, b in edges)}


def read(tmp_path, name, text, **options):
    """Write and read a file. Return its edges, with names as strings, and the text of any warnings."""
    (tmp_path / name).write_text(text, encoding="utf-8")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        (case,) = chase.read(tmp_path / name, **options)
    assert set(case.nodes) == {end for edge in case.edges for end in edge}
    edges = {tuple(end if isinstance(end, int) else str(end) for end in edge) for edge in case.edges}
    return edges, " ".join(str(warning.message) for warning in caught)


def assert_reads_as(tmp_path, name, text, edges):
    assert read(tmp_path, name, text) == (edges, "")
    assert read(tmp_path, name, text, undirected=True)[0] == both_ways(edges)


def stored_graphs(file):
    """Return the edges of each case in a file of tests/faults/files, as strings. A warning fails the test."""
    with warnings.catch_warnings():
        warnings.simplefilter("error", chase.ChaseWarning)
        cases = chase.read(FILES / file)
    return [{(str(a), str(b)) for a, b in case.edges} for case in cases]


def stored_refusal(file):
    """Return the message with which a file of tests/faults/files is refused. It must name a line."""
    with pytest.raises(chase.InputError, match=rf"{file}:\d+: ") as raised:
        chase.read(FILES / file)
    return str(raised.value)
