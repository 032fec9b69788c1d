"""What chase solve prints."""

import json

import pytest
from graph_files import CLEAN


def test_several_files_are_named(shell):
    shell.write("lone", "3 2\n1 2\n2 3\n2 1\n")
    output = shell.run("lone", shell.write("a.in", CLEAN["a.in"])).stdout
    assert output == "lone: Case #1: No\na.in: Case #1: Yes\na.in: Case #2: No\n"


@pytest.mark.parametrize(
    ("format", "graphs"), [("json", ["[[1],[0]]", '{"graph": [[1], []]}']), ("graph6", ["A_", "Bw"])]
)
def test_json_output_repeats_each_graph_of_a_stream(shell, format, graphs):
    output = shell.run("--format", format, "--json", stdin="\n".join(graphs)).stdout
    assert [json.loads(line)["graph"] for line in output.splitlines()] == graphs
