"""Hunters and rabbit on a grid, with the moves of hunters.lp: plain_hunters.py ROWS COLUMNS HUNTERS"""

import sys
from itertools import combinations, product

rows, columns, hunters = map(int, sys.argv[1:])
cells = frozenset(product(range(rows), range(columns)))
near = {(r, c): cells & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} for r, c in cells}


def is_shot():
    queue, seen = [cells], {cells}
    for rabbit in queue:
        for count in range(hunters + 1):
            for shots in combinations(rabbit, count):
                after = frozenset().union(*(near[cell] for cell in rabbit.difference(shots)))
                if not after:
                    return True
                if after not in seen:
                    seen.add(after)
                    queue.append(after)
    return False


print("Case #1:", "No" if is_shot() else "Yes")
