# T lines, each the heaps that are asked about, after their count. Print the plies of each.
import chase


def read(lines, name):
    for line in list(lines)[1:]:
        _q, *heaps = map(int, line.split())
        yield chase.Instance(range(10), [(h, h - t) for h in range(10) for t in (1, 2) if t <= h], note=heaps)


def generate(random, n):
    rows = [[random.randint(0, n) for _ in range(random.randint(0, 2))] for _ in range(30)]
    return "30\n" + "".join(" ".join(map(str, [len(r), *r])) + "\n" for r in rows)


PROBLEM = chase.Problem(
    read=read,
    generate=generate,
    vertices=(1, 9),
    rules="win-move",
    asks=lambda case: [(h, None) for h in case.note],
    output=lambda case, openings: " ".join(["plies:", *(str(o.plies) for o in openings)]),
)
