# One heap of n; take 1, 2 or 4. Print "take" and, on the next line, any winning take; or else "lose".
import chase


def read(lines, name):
    n = int("".join(lines))
    yield chase.Instance(range(n + 1), [(h, h - k) for h in range(n + 1) for k in (1, 2, 4) if k <= h], bob=n)


def takes(opening):
    return [opening.bob - move.bob for move in opening.moves if move.winner == "bob"]


def output(case, openings):
    return f"take\n{takes(openings[0])[0]}" if openings[0].winner == "bob" else "lose"


def checker(case, openings, text):
    if openings[0].winner != "bob":
        return None if text.split() == ["lose"] else "the first player loses"
    _, take = text.split()
    return None if int(take) in takes(openings[0]) else f"taking {take} does not win"


PROBLEM = chase.Problem(
    generate=lambda random, n: f"{n}\n",
    read=read,
    output=output,
    checker=checker,
    vertices=(1, 30),
    rules="win-move",
    one_case_a_file=True,
)
