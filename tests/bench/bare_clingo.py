"""Judge input through plain calls of clingo, with no checks and no limits: bare_clingo.py FILE.lp..."""

import sys

import clingo

numbers = map(int, sys.stdin.read().split())
for case in range(1, next(numbers) + 1):
    size, count = next(numbers), next(numbers)
    edges = "".join(f"edge({next(numbers)},{next(numbers)})." for _ in range(count))
    control = clingo.Control(["--warn=none"])
    for path in sys.argv[1:]:
        control.load(path)
    control.add(f"node(1..{size}). {edges} start(bob,{next(numbers)}). start(alice,{next(numbers)}).")
    control.ground()
    with control.solve(yield_=True) as models:
        (verdict,) = [atom for atom in models.model().symbols(shown=True) if atom.name == "verdict"]
    print(f"Case #{case}: {verdict.arguments[0].string}")
