"""Families of graphs. Each function gives the edges of one graph on the vertices 0 to size - 1."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise, permutations, product
from random import Random

Edges = list[tuple[int, int]]


def _all_pairs(size: int) -> Edges:
    return list(permutations(range(size), 2))


def _ring(vertices: range) -> Edges:
    return list(pairwise([*vertices, vertices[0]]))


def _some_pairs(random: Random, size: int, count: int) -> Edges:
    return [(pair[0], pair[1]) for pair in (random.sample(range(size), 2) for _ in range(count))]


def _both_ways(edges: Edges) -> Edges:
    return edges + [(target, source) for source, target in edges]


def _one_edge(random: Random, size: int) -> Edges:
    return _some_pairs(random, size, 1)


def _sparse(random: Random, size: int) -> Edges:
    return _some_pairs(random, size, random.randint(size, 3 * size))


def _few_choices(random: Random, size: int) -> Edges:
    """Return random edges that give each vertex one or two successors.

    Nobody gets stuck, so games run long.
    """
    branching = random.choice([0.1, 0.3, 0.7])
    return [
        (source, (source + offset) % size)
        for source in range(size)
        for offset in random.sample(range(1, size), 1 + (random.random() < branching))
    ]


def _ring_with_chords(random: Random, size: int) -> Edges:
    return _ring(range(size)) + _some_pairs(random, size, random.randint(1, 3))


def _coprime_rings(random: Random, size: int) -> Edges:
    """Return the edges of two cycles, of lengths k and k + 1, and of a path that joins them.

    Taking the path helps only at the right moment, which comes one step nearer with each time round.
    """
    short = (size - 1) // 2
    link = [0, *range(2 * short + 1, size), short]
    return [*_ring(range(short)), *_ring(range(short, 2 * short + 1)), *pairwise(link)]


def _linked_rings(random: Random, size: int) -> Edges:
    """Return the edges of two rings that are joined by an edge, and up to two random edges."""
    cut = random.randint(2, size - 2)
    return (
        _ring(range(cut))
        + _ring(range(cut, size))
        + [(0, cut)]
        + _some_pairs(random, size, random.randint(0, 2))
    )


def _dead_ends(random: Random, size: int) -> Edges:
    ends = set(random.sample(range(size), max(2, size // 8)))
    return [edge for edge in _sparse(random, size) + _ring(range(size)) if edge[0] not in ends]


def _paths(random: Random, size: int) -> Edges:
    """Return the edges of two separate paths, and up to one random edge.

    On the paths, the players race not to get stuck first.
    """
    cut = random.randint(size // 3, size // 2)
    return [
        *pairwise(range(cut)),
        *pairwise(range(cut, size)),
        *_some_pairs(random, size, random.randint(0, 1)),
    ]


def _tree(random: Random, size: int) -> Edges:
    return _both_ways([(child, random.randrange(max(0, child - 4), child)) for child in range(1, size)])


def _grid(random: Random, size: int) -> Edges:
    width = random.randint(2, math.isqrt(size))
    across = [(cell, cell + 1) for cell in range(size - 1) if (cell + 1) % width]
    return _both_ways(across + [(cell, cell + width) for cell in range(size - width)])


def _acyclic(random: Random, size: int) -> Edges:
    density = random.choice([0.1, 0.5, 0.9])
    return [(a, b) for a, b in _all_pairs(size) if a < b and (b == a + 1 or random.random() < density)]


def _layered(random: Random, size: int) -> Edges:
    """Return edges that lead from each layer of vertices to the next, so that many paths meet again."""
    width = random.randint(2, max(2, math.isqrt(size)))
    layers = [range(first, min(first + width, size)) for first in range(0, size, width)]
    return [
        (source, target)
        for layer, next_layer in pairwise(layers)
        for source in layer
        for target in random.sample(next_layer, min(len(next_layer), 2))
    ]


def _banded(random: Random, size: int) -> Edges:
    width = random.randint(1, max(2, size // 8))
    return [(a, b) for a, b in _all_pairs(size) if abs(a - b) <= width]


def _uniform(random: Random, size: int) -> Edges:
    return random.sample(_all_pairs(size), random.randint(size, size * (size - 1) * 2 // 3))


def _near_complete(random: Random, size: int) -> Edges:
    return random.sample(_all_pairs(size), size * (size - 1) - random.randint(1, 2 * size))


def _complete(random: Random, size: int) -> Edges:
    return _all_pairs(size)


# From cheap to costly. Each needs at least MIN_VERTICES vertices.
MIN_VERTICES = 5
FAMILIES: dict[str, Callable[[Random, int], Edges]] = {
    "one edge": _one_edge,
    "paths": _paths,
    "sparse": _sparse,
    "dead ends": _dead_ends,
    "few choices": _few_choices,
    "ring with chords": _ring_with_chords,
    "coprime rings": _coprime_rings,
    "linked rings": _linked_rings,
    "layered": _layered,
    "tree": _tree,
    "grid": _grid,
    "banded": _banded,
    "acyclic": _acyclic,
    "uniform": _uniform,
    "near-complete": _near_complete,
    "complete": _complete,
}


def shuffled_graph(family: str, random: Random, size: int) -> Edges:
    """Return a simple graph of the family, with no pattern left in its names or in the order of its edges."""
    names = random.sample(range(size), size)
    edges = [(names[a], names[b]) for a, b in dict.fromkeys(FAMILIES[family](random, size))]
    random.shuffle(edges)
    return edges


def ring_and_more(random: Random, size: int, count: int, undirected: bool) -> Edges:
    """Return ``count`` edges: a ring, then other pairs, and repeats only once every pair is used."""
    pairs = size * (size - 1) // (2 if undirected else 1)

    def normalised(edges: Edges) -> Edges:
        return [(min(edge), max(edge)) for edge in edges] if undirected else edges

    chosen = dict.fromkeys(normalised(_ring(range(size))))
    if 2 * count > pairs:
        chosen |= dict.fromkeys(normalised(random.sample(_all_pairs(size), size * (size - 1))))
    while len(chosen) < min(count, pairs):
        chosen |= dict.fromkeys(normalised(_some_pairs(random, size, count - len(chosen))))
    edges = list(chosen)[:count]
    edges += random.choices(edges, k=count - len(edges))
    return random.sample(edges, count)


def every_graph(size: int, undirected: bool, up_to_renaming: bool) -> Iterator[Edges]:
    """Yield every simple graph with ``size`` vertices and at least one edge, the fewest edges first.

    With ``up_to_renaming``, isomorphic copies of a directed graph are left out.
    """
    pairs = [(a, b) for a, b in _all_pairs(size) if a < b or not undirected]
    renamings = list(permutations(range(size))) if up_to_renaming and not undirected else []
    seen: set[frozenset[tuple[int, int]]] = set()
    for chosen in sorted(range(1, 2 ** len(pairs)), key=int.bit_count):
        edges = [pair for bit, pair in enumerate(pairs) if chosen >> bit & 1]
        if frozenset(edges) not in seen:
            seen.update(frozenset((names[a], names[b]) for a, b in edges) for names in renamings)
            yield edges


def every_multigraph(size: int) -> Iterator[Edges]:
    """Yield every graph that has each edge and self-loop up to twice, by fewest loops and then edges."""
    pairs = list(product(range(size), range(size)))
    graphs = (
        [pair for pair, count in zip(pairs, counts, strict=True) for _ in range(count)]
        for counts in product(range(3), repeat=len(pairs))
    )
    yield from sorted(graphs, key=lambda edges: (sum(a == b for a, b in edges), len(edges)))


def few_edges_with_repeats(max_edges: int = 4) -> Iterator[Edges]:
    """Yield small connected graphs that have a duplicate edge or a self-loop, no two of them isomorphic.

    A graph with a duplicate edge has up to ``max_edges`` edges, and one with only self-loops has fewer.
    """
    graphs: list[Edges] = [[]]
    for count in range(1, max_edges + 1):
        grown = {_least_renaming([*edges, edge]) for edges in graphs for edge in _edges_to_add(edges)}
        graphs = list(map(list, sorted(grown)))
        for edges in graphs:
            has_repeat = len(set(edges)) < count
            has_loop = any(source == target for source, target in edges)
            # Self-loops alone are left to the smaller counts, which keeps the graphs few.
            if has_repeat or (has_loop and count < max_edges):
                yield edges


def _edges_to_add(edges: Edges) -> Edges:
    """Return the edges that keep a graph connected, and add at most one vertex to it."""
    size = max(map(max, edges), default=0) + 1
    return [(a, b) for a, b in product(range(size + 1), repeat=2) if min(a, b) < size]


def _least_renaming(edges: Edges) -> tuple[tuple[int, int], ...]:
    """Return a form that two graphs share exactly if they are isomorphic."""
    renamings = permutations(range(max(map(max, edges)) + 1))
    return min(tuple(sorted((names[a], names[b]) for a, b in edges)) for names in renamings)


def with_repeats_and_loops(edges: Edges, random: Random, size: int) -> Edges:
    """Return the graph with some duplicate edges or self-loops, or with no edges at all."""
    count = random.randint(1, size)
    duplicates = random.choices(edges, k=count)
    loops = [(vertex, vertex) for vertex in random.sample(range(size), 1 + count // 3)]
    options = [edges + duplicates, edges + loops, edges + duplicates + loops, []]
    (changed,) = random.choices(options, [4, 4, 4, 1])
    return random.sample(changed, len(changed))
