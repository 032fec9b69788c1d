"""What real libraries and tools write must come back as the same graph."""

import warnings
from random import Random

import networkx
import numpy
import pandas
import pytest
from graphs import node_link_text

import chase

NAMES = {
    "numbers": lambda number: 3 * number + 2,
    "words": lambda number: ["ann", "Bea", "cyd", "Zoë", "e5", "fay_b", "gus", "hal"][number],
    "tuples": lambda number: divmod(number, 3),
}


def graphs(names, is_directed):
    """No vertex is alone, as an edge list could not hold it."""
    for seed in range(5):
        random = Random(seed)
        graph = networkx.gnp_random_graph(4 + seed % 5, random.uniform(0.3, 0.8), seed, is_directed)
        graph.add_edges_from((v, (v + 1) % len(graph)) for v in list(networkx.isolates(graph)))
        for _, _, data in graph.edges(data=True):
            data["weight"] = random.randint(2, 9)
        yield networkx.relabel_nodes(graph, NAMES[names])


def edge_frame(graph, **options):
    return lambda path: networkx.to_pandas_edgelist(graph)[["source", "target"]].to_csv(path, **options)


def matrix_frame(graph, weight=None, dtype=int, **options):
    frame = pandas.DataFrame(networkx.to_numpy_array(graph, weight=weight).astype(dtype))
    frame.index = frame.columns = list(map(str, graph))
    return lambda path: frame.to_csv(path, **options)


def graphviz(graph):
    return networkx.nx_agraph.to_agraph(graph).write


# The file's name, and a writer for a graph. A list cannot say that its edges are undirected.
LISTS = {
    "networkx.edgelist": lambda g: lambda path: networkx.write_edgelist(g, path),
    "networkx-bare.edgelist": lambda g: lambda path: networkx.write_edgelist(g, path, data=False),
    "networkx-commas.csv": lambda g: lambda path: networkx.write_edgelist(g, path, delimiter=","),
    "networkx.edgelist.gz": lambda g: lambda path: networkx.write_edgelist(g, path),
    "networkx.adjlist": lambda g: lambda path: networkx.write_adjlist(g, path),
    "pandas.csv": lambda g: edge_frame(g),
    "pandas-no-index.csv": lambda g: edge_frame(g, index=False),
    "pandas-bare.tsv": lambda g: edge_frame(g, index=False, header=False, sep="\t"),
    "pandas-other-header.csv": lambda g: edge_frame(g, header=["u", "v"]),
    "pandas-no-index-label.csv": lambda g: edge_frame(g, index_label=False),
    "pandas-default-header.csv": lambda g: pandas.DataFrame(list(g.edges)).to_csv,
    "pandas-weights.csv": lambda g: networkx.to_pandas_edgelist(g).to_csv,
}
WHOLE = {
    "networkx.gml": lambda g: lambda path: networkx.write_gml(g, path, stringizer=str),
    "networkx.graphml": lambda g: lambda path: networkx.write_graphml(g, path),
    "networkx.graphml.gz": lambda g: lambda path: networkx.write_graphml(g, path),
    "networkx.json": lambda g: lambda path: path.write_text(node_link_text(g, "edges")),
    "graphviz.dot": graphviz,
    "pandas-matrix.csv": lambda g: matrix_frame(g),
    "pandas-matrix-weights.csv": lambda g: matrix_frame(g, "weight", float),
    "pandas-matrix-truths.csv": lambda g: matrix_frame(g, dtype=bool),
    "pandas-matrix-no-index.csv": lambda g: matrix_frame(g, index=False),
    "pandas-matrix-no-header.csv": lambda g: matrix_frame(g, header=False),
    "pandas-matrix-no-index-label.csv": lambda g: matrix_frame(g, index_label=False),
}
NAMELESS = {
    "pandas-matrix-bare.csv": lambda g: matrix_frame(g, index=False, header=False),
    "pandas-matrix-bare-weights.csv": lambda g: matrix_frame(g, "weight", index=False, header=False),
    "numpy-matrix.edges": lambda g: lambda path: numpy.savetxt(path, networkx.to_numpy_array(g, weight=None)),
    "numpy-matrix.csv": lambda g: (
        lambda path: numpy.savetxt(path, networkx.to_numpy_array(g), "%d", ",", header="A")
    ),
    "numpy.mat": lambda g: lambda path: numpy.savetxt(path, networkx.to_numpy_array(g, weight=None), "%d"),
}


def read(path, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        cases = chase.read(path, **options)
    return cases, " ".join(str(warning.message) for warning in caught)


def as_text(edges):
    return {tuple(str(end).replace(" ", "") for end in edge) for edge in edges}


@pytest.mark.parametrize("is_directed", [True, False])
@pytest.mark.parametrize("names", NAMES)
def test_a_graph_comes_back_the_same(tmp_path, names, is_directed):
    for graph in graphs(names, is_directed):
        for file, writer in (LISTS | WHOLE | NAMELESS).items():
            writer(graph)(tmp_path / file)
            (case,), warning = read(tmp_path / file, undirected=not is_directed and file in LISTS)
            expected = networkx.convert_node_labels_to_integers(graph) if file in NAMELESS else graph
            assert as_text(case.edges) == as_text(expected.to_directed().edges), file
            assert len(case.nodes) == len(graph) and not warning, file


@pytest.mark.parametrize("names", NAMES)
def test_row_numbers_without_a_header_are_refused(tmp_path, names):
    """They could as well be sources, before a column of weights."""
    for graph in graphs(names, True):
        edge_frame(graph, header=False)(tmp_path / "a.csv")
        with pytest.raises(chase.InputError, match="add the header id,source,target for row numbers"):
            chase.read(tmp_path / "a.csv")


def test_weighted_and_numpy_edge_lists_are_read(tmp_path):
    for graph in graphs("numbers", True):
        networkx.write_weighted_edgelist(graph, tmp_path / "a.edgelist")
        numpy.savetxt(tmp_path / "b.csv", list(graph.edges), delimiter=",", header="source,target")
        for file in ("a.edgelist", "b.csv"):
            assert set(read(tmp_path / file)[0][0].edges) == set(graph.edges)
