"""Reading GraphML."""

import pytest
from graph_files import GRAPHML, PATH, assert_reads_as

YED = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
<graph edgedefault="directed"><node id="0"><data><node id="inner"/></data></node><node id="1"/><node id="2"/>
<edge source="0" target="1"><data><y:Arrows source="none" target="%s"/></data></edge>
<edge source="1" target="2"/></graph></graphml>"""


@pytest.mark.parametrize(
    ("name", "text", "edges"),
    [
        ("a.graphml", YED % "standard", PATH),
        ("a.graphml", YED % "none", PATH | {(1, 0)}),
    ],
)
def test_an_ordinary_file_is_read_without_a_warning(tmp_path, name, text, edges):
    assert_reads_as(tmp_path, name, text, edges)


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        (
            "a.graphml",
            '<graphml>\n<graph edgedefault="directed"><locator/></graph></graphml>',
            2,
            "another file",
        ),
        ("a.graphml", GRAPHML.replace('target="2"', 'target="9"'), 4, "no <node> declares"),
        ("a.graphml", GRAPHML[:-20], 5, "cut short"),
        ("a.graphml", GRAPHML.replace('directed="false"', 'type="undirected"'), 5, "no attribute 'type'"),
        ("a.graphml", GRAPHML.replace("<edge ", "<Edge "), 4, "<Edge>"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message
