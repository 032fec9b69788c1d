# The manual's push.py, but with self-loops allowed, and from one vertex up.
import chase


def read(lines, name):
    size, _, start, *ends = (int(word) for line in lines for word in line.split())
    yield chase.Instance(range(1, size + 1), list(zip(ends[::2], ends[1::2], strict=True)), bob=start)


def write(cases):
    (case,) = cases
    rows = [(len(case.nodes), len(case.edges), case.bob), *case.edges]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


PROBLEM = chase.Problem(
    read=read,
    write=write,
    one_case_a_file=True,
    answers={"bob": "First", "alice": "Second", "draw": "Draw"},
    rules="win-move",
    vertices=(1, 200),
    simple=False,
    edges=(1, 1000),
)
