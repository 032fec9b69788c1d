# Walk a token to a dead end in an odd number of steps.
# Print Win and the path, or else Draw if a cycle can be reached, or else Lose.
import itertools

import chase


def read(lines, name):
    it = map(int, " ".join(lines).split())
    n, _ = next(it), next(it)
    edges = [(v, next(it)) for v in range(1, n + 1) for _ in range(next(it))]
    yield chase.Instance(range(1, n + 1), edges, bob=next(it))


def write(cases):
    (c,) = cases
    adj = {v: [] for v in c.nodes}
    for u, v in c.edges:
        adj[u].append(v)
    rows = [(len(c.nodes), len(c.edges)), *[(len(adj[v]), *adj[v]) for v in sorted(adj)], (c.bob,)]
    return "".join(" ".join(map(str, r)) + "\n" for r in rows)


def output(case, openings):
    p, path = openings[0], [case.bob]
    if p.winner != "bob":
        return "Lose" if p.winner else "Draw"
    while p.plies:
        p = next(q for q in p.moves if q.winner == "bob" and q.plies == p.plies - 1)
        if p.turn == "alice":
            path += [str(f)[3:-1] for f in p.facts if str(f).startswith("at(")]
    return "Win\n" + " ".join(map(str, path))


def checker(case, openings, text):
    word, *path = text.split()
    right = {"bob": "Win", "alice": "Lose", None: "Draw"}[openings[0].winner]
    if word != right:
        return f"it says {word}, not {right}"
    if word != "Win":
        return "extra output" if path else None
    path = list(map(int, path))
    if path[0] != case.bob or not set(itertools.pairwise(path)) <= set(case.edges):
        return "not a path from s"
    if len(path) % 2 or any(u == path[-1] for u, _ in case.edges):
        return "the path does not end on a dead end, after an odd number of steps"
    return None


PROBLEM = chase.Problem(
    read=read,
    write=write,
    output=output,
    checker=checker,
    vertices=(2, 40),
    edges=(0, 200),
    rules="walk.lp",
    one_case_a_file=True,
)
