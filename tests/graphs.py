"""Graphs for the tests, and ways to write them down."""

import json
import warnings
from itertools import permutations, product
from random import Random

import networkx
from hypothesis import strategies

import chase


def every_digraph(size):
    """Self-loops included."""
    pairs = list(product(range(1, size + 1), repeat=2))
    for kept in product([False, True], repeat=len(pairs)):
        yield chase.Instance(
            range(1, size + 1), [pair for pair, keep in zip(pairs, kept, strict=True) if keep]
        )


def shape(graph):
    """The same for two graphs just if one is a renaming of the other."""
    renamings = (dict(zip(graph.nodes, names, strict=True)) for names in permutations(graph.nodes))
    return len(graph.nodes), min(tuple(sorted((new[a], new[b]) for a, b in graph.edges)) for new in renamings)


def random_graph(seed, size, density, keep=lambda source, target: True):
    random, nodes = Random(seed), range(1, size + 1)
    edges = [pair for pair in permutations(nodes, 2) if keep(*pair) and random.random() < density]
    return chase.Instance(nodes, edges, *random.sample(nodes, 2))


@strategies.composite
def small_graphs(draw, largest=7):
    size = draw(strategies.integers(2, largest))
    vertex = strategies.integers(1, size)
    edges = draw(strategies.lists(strategies.tuples(vertex, vertex), min_size=size - 1, max_size=3 * size))
    return chase.Instance(range(1, size + 1), edges, draw(vertex), draw(vertex))


def judge_text(cases):
    rows = [[len(cases)]]
    for case in cases:
        rows += [(len(case.nodes), len(case.edges)), *case.edges, (case.bob, case.alice)]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def values(case, **options):
    results = chase.solve_starts(case, chase.Options(**options))
    return {(result.bob, result.alice): (result.verdict, result.winner) for result in results}


def node_link_text(graph, key):
    """What networkx calls the edges, and how to ask for another name, differs between its versions."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        data = networkx.node_link_data(graph)
    data[key] = data.pop("links" if "links" in data else "edges")
    return json.dumps(data)
