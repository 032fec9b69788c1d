"""The benchmark's cases, as (n, edges, Bob's start, Alice's start). All are seeded."""

from itertools import permutations
from random import Random


def contest_cases():
    random = Random(1)

    def graph(density, keep=lambda a, b: True):
        names = random.sample(range(1, 101), 100)
        pairs = [(a, b) for a, b in permutations(range(100), 2) if keep(a, b) and random.random() < density]
        # Starts at the ends of the order leave the whole graph in play.
        return 100, sorted((names[a], names[b]) for a, b in pairs), names[1], names[0]

    rings = [(v, v % 49 + 1) for v in range(1, 50)] + [(50 + v, 50 + (v + 1) % 50) for v in range(50)]
    return {
        **{f"random, {share:.0%} of edges": graph(share) for share in (0.03, 0.2, 0.5, 0.85, 0.9, 0.95)},
        "complete": graph(1),
        "acyclic, 90%": graph(0.9, lambda a, b: a < b),
        "band of width 10": graph(1, lambda a, b: abs(a - b) <= 10),
        "band of width 30": graph(1, lambda a, b: abs(a - b) <= 30),
        "threshold": graph(1, lambda a, b: a + b > 58),
        "two rings, 4,804 plies": (100, [*rings, (1, 100), (100, 50)], 98, 2),
    }


def random_case(random, size, count):
    """Starts that can both move, so that the game is not over at once."""
    edges = set()
    while len(edges) < count:
        edges.add(tuple(random.sample(range(1, size + 1), 2)))
    movers = sorted({source for source, _ in edges})
    return size, sorted(edges), *random.sample(movers if len(movers) > 1 else range(1, size + 1), 2)


def uniform_case(random, size):
    return random_case(random, size, random.randint(1, size * (size - 1)))


def tiny_cases(count):
    random = Random(2)
    return [uniform_case(random, random.randint(2, 9)) for _ in range(count)]


def judge_text(cases):
    rows = [row for size, edges, *starts in cases for row in [(size, len(edges)), *edges, starts]]
    return f"{len(cases)}\n" + "".join(f"{left} {right}\n" for left, right in rows)


def save(cases, folder):
    (folder / "cases.in").write_text(judge_text(cases))
    return folder / "cases.in"
