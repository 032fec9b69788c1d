# push.py: `n m s`, then m edges. The token starts on s, and whoever cannot move it loses.
import chase


def read(lines, name):
    size, count, start, *ends = (int(word) for line in lines for word in line.split())
    if len(ends) != 2 * count:
        raise chase.InputError(f"{name}:1: expected {count} edges")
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
    players=("the first player", "the second player"),
    vertices=(2, 200),
    edges=(1, 1000),
)
