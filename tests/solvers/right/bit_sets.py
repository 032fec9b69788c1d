"""A tuned solver: only Alice's wins, with her places as the bits of one integer for each place of Bob's."""

import sys
from functools import reduce
from operator import and_


def alice_wins(size, edges, bob, alice):
    targets = [[] for _ in range(size)]
    sources = [[] for _ in range(size)]
    steps_into = [0] * size
    for source, target in edges:
        targets[source].append(target)
        sources[target].append(source)
        steps_into[target] |= 1 << source
    # Where Alice wins from, with her to move and with Bob to move.
    strikes, corners = [1 << vertex for vertex in range(size)], [0] * size
    stale = set(range(size))
    while stale:
        there = stale.pop()
        cornered = reduce(and_, (strikes[target] for target in targets[there]), 2**size - 1) | 1 << there
        fresh, corners[there], before = cornered & ~corners[there], cornered, strikes[there]
        while fresh:
            here = fresh.bit_length() - 1
            fresh ^= 1 << here
            strikes[there] |= steps_into[here]
        if strikes[there] != before:
            stale.update(sources[there])
    return corners[bob] >> alice & 1


tokens = iter(sys.stdin.read().split())
for case in range(1, int(next(tokens)) + 1):
    size, count = int(next(tokens)), int(next(tokens))
    *edges, starts = [(int(next(tokens)) - 1, int(next(tokens)) - 1) for _ in range(count + 1)]
    print(f"Case #{case}: {'No' if alice_wins(size, edges, *starts) else 'Yes'}")
