"""chase convert."""

import networkx
import pytest
from graph_files import CLEAN, FILES
from graphs import judge_text, random_graph

import chase


@pytest.mark.parametrize("format", ["json", "graph6"])
def test_converting_keeps_every_edge(shell, format):
    cases = [random_graph(seed, size, 0.4) for seed, size in enumerate([2, 3, 3, 3, 7, 70])]
    undirected = networkx.gnp_random_graph(70, 0.2, seed=1)
    cases += [chase.Instance(range(1, 71), [(a + 1, b + 1) for a, b in undirected.to_directed().edges], 1, 2)]
    text = shell.run("convert", "--to", format, stdin=judge_text(cases)).stdout
    again = chase.read(shell.folder / shell.write("out", text), format=format)
    assert [{(a + 1, b + 1) for a, b in case.edges} for case in again] == [set(c.edges) for c in cases]
    assert format == "json" or text.endswith(networkx.to_graph6_bytes(undirected, header=False).decode())


def test_convert_goes_there_and_back(shell):
    shell.write("all.lp", shell.run("convert", shell.write("a.in", CLEAN["a.in"]), "--to", "lp").stdout)
    assert shell.run("convert", "all.lp", "--to", "judge").stdout == CLEAN["a.in"]


def test_convert_warns_when_it_has_to_pick_a_direction(shell):
    arguments = ["convert", FILES / "petersen.edgelist", "--to", "graph6"]
    assert "add --undirected" in shell.run(*arguments).stderr
    assert shell.run(*arguments, "--directed").stderr == ""
