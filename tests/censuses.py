"""What find must give, by a census of every labelled graph with the oracle."""

from itertools import combinations, permutations, product
from random import Random

import networkx
import oracle

import chase

# Rules that tell vertices apart, each with the steps that it takes from Bob, and the vertices that it names.
ASYMMETRIC_RULES = {
    "blocked(bob,U,V) :- edge(U,V), V < U.": (lambda u, v, n: v < u, []),
    "blocked(bob,U,U+1) :- edge(U,U+1).": (lambda u, v, n: v == u + 1, []),
    "blocked(bob,U,V) :- edge(U,V), V = #max { W : node(W) }.": (lambda u, v, n: v == n - 1, []),
    "blocked(bob,U,V) :- edge(U,V), #count { W : node(W) } = V + 1.": (lambda u, v, n: v == n - 1, []),
    "blocked(bob,U,V) :- edge(U,V), #sum { W : W = V } > 1.": (lambda u, v, n: v > 1, []),
    "blocked(bob,U,V) :- edge(U,V), #count { W : W = V; 2 } = 1.": (lambda u, v, n: v == 2, [2]),
    "p(f(U,V)) :- edge(U,V). blocked(bob,U,V) :- p(f(U,V)), f(U,V) > f(V,U).": (lambda u, v, n: v < u, []),
    "#const k = 2. far(k). blocked(bob,U,V) :- edge(U,V), far(V).": (lambda u, v, n: v == 2, [2]),
    "low(0..1). blocked(bob,U,V) :- edge(U,V), not low(U).": (lambda u, v, n: u > 1, [0, 1]),
    # This one has a loop through `not` that is harmless, so each graph is solved by itself.
    "a(U,V) :- edge(U,V), not b(U,V). b(U,V) :- edge(U,V), not a(U,V), not edge(U,V)."
    "blocked(bob,U,2) :- a(U,2).": (lambda u, v, n: v == 2, [2]),
}
CONDITIONS = {
    "connected": (networkx.is_connected, []),
    "bipartite": (networkx.is_bipartite, []),
    "max-degree": (lambda graph: max(degree for _, degree in graph.degree) <= 2, []),
    "girth": (lambda graph: networkx.girth(graph) >= 4, []),
    "joined(V) :- edge(2,V). joined(V) :- edge(V,2). :- not joined(0).": (lambda g: g.has_edge(0, 2), [0, 2]),
    ":- edge(U,V), |U - V| = 1.": (lambda graph: all(abs(u - v) != 1 for u, v in graph.edges), []),
}


def canonical(edges, size, fixed):
    """Return the least edge list among the renamings that leave the fixed vertices in place."""
    renamings = (
        names for names in permutations(range(size)) if all(names[v] == v for v in fixed if v < size)
    )
    return min(tuple(sorted((names[a], names[b]) for a, b in edges)) for names in renamings)


def every_graph(size, undirected):
    """Yield the edges of each labelled graph without loops. An undirected edge is listed both ways."""
    pairs = list((combinations if undirected else permutations)(range(size), 2))
    for kept in product([False, True], repeat=len(pairs)):
        edges = [pair for pair, keep in zip(pairs, kept, strict=True) if keep]
        yield edges + [(b, a) for a, b in edges if undirected]


def verdict_of(edges, size, variants, start, constants, is_blocked=None):
    """Return the oracle's verdict on a graph. With no start, the players pick theirs."""
    case = chase.Instance(range(size), edges)
    blocked = {(u, v) for u, v in edges if is_blocked and is_blocked(u, v, size)}
    game = oracle.Game(case, variants, blocked=blocked, **constants)
    if start is None:
        return game.verdict_without_starts()
    return game.value(start[0], oracle.team([start[1]] * constants.get("cops", 1)))[0]


def assert_census(
    folder, seed, size, undirected, variants, asymmetric_rule=None, condition=None, against=None
):
    """Assert that find --all gives exactly the oracle's classes of graphs, for each verdict."""
    random = Random(seed)
    start = random.choice([None, (0, 1), (2, 0)])
    constants = oracle.constants_for([*variants, *(against or ())], random.choice([1, 2]))
    if "hole" in constants:
        constants["hole"] = 2 if start == (0, 1) else 1  # The cat may not start there.
    is_blocked, named = ASYMMETRIC_RULES.get(asymmetric_rule, (None, []))
    holds, also_named = CONDITIONS.get(condition, (lambda _: True, []))
    fixed = {*named, *also_named, *(start or ()), *([constants["hole"]] if "hole" in constants else [])}

    expected = {"Yes": set(), "No": set()}
    for edges in every_graph(size, undirected):
        plain = networkx.Graph(edges)
        plain.add_nodes_from(range(size))
        ours = verdict_of(edges, size, variants, start, constants, is_blocked)
        if holds(plain) and (against is None or verdict_of(edges, size, against, start, constants) != ours):
            expected[ours].add(canonical(edges, size, fixed))

    (folder / "rule.lp").write_text(asymmetric_rule or "")
    (folder / "where.lp").write_text(condition or "")
    if condition == "max-degree":
        constants["degree"] = 2
    all_variants = [*variants, folder / "rule.lp"] if asymmetric_rule else variants
    for verdict, graphs in expected.items():
        found = chase.find(
            verdict,
            chase.Options(variants=all_variants, constants=constants),
            against=None if against is None else chase.Options(variants=against, constants=constants),
            where=[folder / "where.lp" if ":-" in condition else condition] if condition else [],
            undirected=undirected,
            vertices=size,
            start=start,
            all=True,
        )
        assert sorted(canonical(case.edges, size, fixed) for case in found) == sorted(graphs)
    assert against is not None or any(expected.values())
