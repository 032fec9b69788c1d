# take12.py with its two answers swapped.
import chase


def generate(random, n):
    return f"{n}\n"


def read(lines, name):
    n = int("".join(lines))
    yield chase.Instance(range(n + 1), [(h, h - k) for h in range(n + 1) for k in (1, 2) if k <= h], bob=n)


PROBLEM = chase.Problem(
    generate=generate,
    read=read,
    vertices=(1, 5000),
    rules="win-move",
    one_case_a_file=True,
    answers={"Yes": "Second", "No": "First"},
)
