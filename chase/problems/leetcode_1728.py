"""LeetCode 1728, Cat and Mouse II: a race for the food on a grid."""

import json
import re
from collections.abc import Iterable, Iterator
from random import Random

import chase

LARGEST = 8  # rows, columns and jumps
ROLES = "MCF"
# The longest games known, with their plies: three that the mouse wins, and one that the cat does.
DEEPEST = [
    ("...#...# .#.#.#.. .#.#..#M .#..#..# ..#..#.. .#C#..#. ..#F#.#. #...#...", 2, 1),  # 79
    ("......#C .####..# .....#.. .###..#M #..F#..# ...#.#.. .##...#. ....#...", 2, 1),  # 77
    ("........ .######F ..##...# #.#M.#.. ..###C#. .#...##. .#.#.#.. ...#...#", 3, 1),  # 75
    ("........ .###.##. .C#..#.. ##..#..# M..#..## .###.#.F ..#..### #...#.#.", 3, 2),  # 370
]


def generate(random: Random, n: int) -> str:
    """Return a random input with a grid whose longer side is n."""
    rows, columns = random.randint(1 if n > 2 else 2, n), n
    walls = random.choice([0, 0.15, 0.3, 0.45])
    cells = ["#" if random.random() > 1 - walls else "." for _ in range(rows * columns)]
    for role, cell in zip(ROLES, random.sample(range(len(cells)), 3), strict=True):
        cells[cell] = role
    grid = ["".join(cells[row * columns : (row + 1) * columns]) for row in range(rows)]
    if random.randint(0, 1):
        grid = ["".join(column) for column in zip(*grid, strict=True)]
    longest = random.choice([2, n, LARGEST])
    return text_of(grid, random.randint(1, longest), random.randint(1, longest))


def text_of(*arguments: object) -> str:
    """Return the method's arguments as a line of JSON each."""
    return "".join(json.dumps(argument, separators=(",", ":")) + "\n" for argument in arguments)


def read(lines: Iterable[str], name: str) -> Iterator[chase.Instance]:
    """Parse LeetCode input, and yield a game instance for each grid with its catJump and mouseJump.

    The three values take a line each or share one, with or without their names, as in `catJump = 1`.
    """
    numbered = ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())
    for number, first in numbered:
        where = f"{name}:{number}"
        # The statement's examples have all three on one line.
        texts = re.split(r",\s*(?=\w+\s*=)", first.removeprefix("Input:").strip())
        texts += [next(numbered, (0, ""))[1] for _ in range(3 - len(texts))]
        names = [named[1] if (named := re.match(r"(\w+)\s*=", text)) else None for text in texts]
        texts = [re.sub(r"^\w+\s*=\s*", "", text) for text in texts]
        if names[1:] == ["mouseJump", "catJump"]:
            texts[1], texts[2] = texts[2], texts[1]
        try:
            grid, cat_jump, mouse_jump = map(json.loads, texts)
        except (ValueError, RecursionError):
            raise chase.InputError(
                f'{where}: expected three lines: a grid such as ["M.C.F"], catJump and mouseJump'
            ) from None
        yield case_of(grid, cat_jump, mouse_jump, chase.Origin(where, text="\n".join(texts) + "\n"))


def case_of(grid: list[str], cat_jump: int, mouse_jump: int, origin: chase.Origin) -> chase.Instance:
    """Return the case for a grid: its free cells are the vertices, and the food and jumps are facts."""
    if not isinstance(grid, list) or not all(
        isinstance(row, str) and len(row) == len(grid[0]) for row in grid
    ):
        raise chase.InputError(f"{origin.where}: the grid must be a list of strings of one length")
    if sorted(re.sub("[#.]", "", "".join(grid))) != sorted(ROLES):
        raise chase.InputError(f"{origin.where}: the grid must be of # and ., with one each of C, M and F")
    if not all(type(jump) is int and 1 <= jump < 2**31 for jump in (cat_jump, mouse_jump)):
        raise chase.InputError(f"{origin.where}: each jump must be a whole number from 1 up")
    letters = {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row) if letter != "#"}
    cells = {(r, c): chase.Term(f"({r},{c})") for r, c in letters}
    edges = [
        (cell, cells[other])
        for (r, c), cell in cells.items()
        for other in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c))
        if other in cells
    ]
    mouse, cat, food = (next(cells[at] for at in cells if letters[at] == role) for role in ROLES)
    facts = [f"food({food})", f"jump(bob,{mouse_jump})", f"jump(alice,{cat_jump})"]
    # The case keeps this as its note, which `broken` compares with the problem's limit.
    largest = max(len(grid), len(grid[0]), cat_jump, mouse_jump)
    return chase.Instance(
        list(cells.values()), edges, mouse, cat, list(map(chase.Term, facts)), origin=origin, note=largest
    )


def broken(case: chase.Instance) -> Iterator[str]:
    """Yield a message if the grid or a jump is larger than the problem allows."""
    # Walls are not vertices, so `case_of` stores the size in `note`. Other formats give only the cells.
    numbers = [int(n) + 1 for cell in case.nodes for n in re.findall(r"\d+", str(cell))]
    numbers += [int(n) for fact in case.facts for n in re.findall(r"^jump\(\w+,(\d+)", str(fact))]
    if max([case.note or 0, *numbers]) > LARGEST:
        yield f"a side of the grid or a jump is past {LARGEST}, which is the most that the problem promises"


PROBLEM = chase.Problem(
    read=read,
    generate=generate,
    vertices=(2, LARGEST),
    answers={"Yes": "true", "No": "false"},
    method="canMouseWin",
    rules="race-for-food",
    players=("the mouse", "the cat"),
    goal="the food",
    broken=broken,
    deepest=[text_of(rows.split(), *jumps) for rows, *jumps in DEEPEST],
)
