# Two tokens on a DAG with letters on its edges; the letters played may never decrease.
# Print the winner of each pair of starts.
import chase


def generate(random, n):
    order = random.sample(range(1, n + 1), n)
    pairs = [(order[i], order[j]) for j in range(n) for i in range(j)]
    edges = random.sample(pairs, random.randint(1, len(pairs)))
    top = random.randint(0, 25)
    return f"{n} {len(edges)}\n" + "".join(f"{u} {v} {chr(97 + random.randint(0, top))}\n" for u, v in edges)


def read(lines, name):
    n, _m, *w = " ".join(lines).split()
    V = range(1, int(n) + 1)
    arcs = [(int(u), int(v), ord(c) - 97) for u, v, c in zip(w[::3], w[1::3], w[2::3], strict=False)]
    C = {0} | {c for _, _, c in arcs}
    edges = [((u, o, low), (o, v, c)) for u, v, c in arcs for o in V for low in C if low <= c]
    yield chase.Instance([(u, v, c) for u in V for v in V for c in C], edges, bob=(1, 1, 0), note=len(V))


def output(case, openings):
    n, s = case.note, "".join("A" if o.winner == "bob" else "B" for o in openings)
    return "\n".join(s[i * n : i * n + n] for i in range(n))


PROBLEM = chase.Problem(
    generate=generate,
    read=read,
    output=output,
    vertices=(2, 100),
    rules="win-move",
    one_case_a_file=True,
    asks=lambda case: [((i + 1, j + 1, 0), None) for i in range(case.note) for j in range(case.note)],
)
