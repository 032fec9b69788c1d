"""Solve Containment in plain Python, with the moves of containment.lp: plain_containment.py COPS < GRAPH6

The cops stand on edges, and win when they hold every edge at the robber's vertex.
"""

import sys
from collections import defaultdict
from itertools import combinations_with_replacement, product

cop_count = int(sys.argv[1])
# This decodes graph6 by hand, because importing networkx would take longer than the solving.
size, *groups = (byte - 63 for byte in sys.stdin.buffer.read().strip())
bits = "".join(f"{group:06b}" for group in groups)
pairs = [(a, b) for b in range(size) for a in range(b)]
edges = [pair for pair, bit in zip(pairs, bits[: len(pairs)], strict=True) if bit == "1"]
touching = {edge: [other for other in edges if set(edge) & set(other)] for edge in edges}
exits = [[(edge, sum(edge) - vertex) for edge in edges if vertex in edge] for vertex in range(size)]


def escapes(cops, robber):
    return [vertex for edge, vertex in exits[robber] if edge not in cops]


def successors(cops, robber, cops_to_move):
    if cops_to_move:
        return {(tuple(sorted(after)), robber, False) for after in product(*map(touching.get, cops))}
    return {(cops, after, True) for after in [robber, *escapes(cops, robber)]}


def cops_win():
    """Return whether the cops have a placement that wins, by working backwards from the captures."""
    teams = list(combinations_with_replacement(sorted(edges), cop_count))
    predecessors, moves_to_refute, won = defaultdict(list), {}, []
    for position in product(teams, range(size), (True, False)):
        cops, robber, cops_to_move = position
        if not escapes(cops, robber):
            won.append(position)
            continue
        targets = successors(*position)
        moves_to_refute[position] = 1 if cops_to_move else len(targets)
        for target in targets:
            predecessors[target].append(position)
    for position in won:
        for earlier in predecessors[position]:
            moves_to_refute[earlier] -= 1
            if moves_to_refute[earlier] == 0:
                won.append(earlier)
    won = set(won)
    return any(all((cops, robber, True) in won for robber in range(size)) for cops in teams)


print("Case #1:", "No" if cops_win() else "Yes")
