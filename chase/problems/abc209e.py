"""AtCoder ABC 209 E, Shiritori. A word is an edge from its first three letters to its last three."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import cycle, pairwise, product
from random import Random
from string import ascii_letters

import chase

MAX_WORDS = 200_000
ENDINGS = 52**3
# The first names overlap, or differ only in case or order, so that small cases show bugs in handling words.
TRICKY = ["abc", "Abc", "bca", "cab", "bcZ", "abC", "ZZZ", "zzz", "aaa"]


def read(lines: Iterable[str], name: str) -> Iterator[chase.Instance]:
    """Parse a list of words, and yield one game instance that has an edge for each word.

    Its note keeps each edge's words, so that `write` can restore them.
    """
    tokens = [(number, token) for number, line in enumerate(lines, 1) for token in line.split()]
    if len(tokens) < 2:
        raise chase.InputError(f"{name}:1: expected a number, and then that many words")
    (_, count), *words = tokens
    if count != str(len(words)):
        raise chase.InputError(
            f"{name}:1: {len(words)} words follow, but their number is given as {count[:20]!r}"
        )
    spellings = defaultdict(list)
    for number, word in words:
        if not re.fullmatch("[a-zA-Z]{3,8}", word):
            raise chase.InputError(f"{name}:{number}: {word[:20]!r} is not a word of 3 to 8 letters")
        spellings[word[:3], word[-3:]].append(word)
    edges = [(word[:3], word[-3:]) for _, word in words]
    yield chase.Instance(
        [end for edge in spellings for end in edge], edges, note=spellings, origin=chase.Origin(name)
    )


@cache
def endings() -> list[str]:
    """Return every string of three letters. These name the numbered vertices of a generated graph."""
    rest = ["".join(letters) for letters in product(ascii_letters, repeat=3)]
    return list(dict.fromkeys(TRICKY + Random(0).sample(rest, ENDINGS)))


def word_for_edge(first: str, last: str) -> str:
    """Return a word that starts with the three letters ``first`` and ends with the three in ``last``.

    The two overlap if they can.
    """
    overlap = next(size for size in (3, 2, 1, 0) if first.endswith(last[:size]))
    if overlap:
        return first + last[overlap:]
    filler_length = sum(map(ord, first + last)) % 3  # so that words have 6, 7 or 8 letters
    return first + "xY"[:filler_length] + last


def write(cases: Sequence[chase.Instance]) -> str:
    """Return the input text for one case, in which each edge becomes a word of the word game.

    The word starts with its source's three letters and ends with its target's. The case's `note` has the
    original words, if it was read from an input.
    """
    (case,) = cases
    names = {vertex: endings()[vertex] if isinstance(vertex, int) else str(vertex) for vertex in case.nodes}
    spellings = {edge: cycle(words) for edge, words in (case.note or {}).items()}
    words = [
        next(spellings[a, b]) if (a, b) in spellings else word_for_edge(names[a], names[b])
        for a, b in case.edges
    ]
    return "\n".join([str(len(words)), *words, ""])


def worst(random: Random) -> Iterator[chase.Instance]:
    """Yield a small graph with many words, a long chain, and then a chain through all of the endings."""
    for size, count in ((60, MAX_WORDS), (15_000, 15_000), (ENDINGS, MAX_WORDS)):
        chain = list(pairwise(random.sample(range(size), size)))
        words = chain + random.choices(chain, k=count - len(chain))
        yield chase.Instance(range(size), random.sample(words, count))


PROBLEM = chase.Problem(
    read=read,
    write=write,
    one_case_a_file=True,
    # Once Takahashi has said a word, Aoki moves first from its ending.
    asks=lambda case: [(last, None) for _, last in case.edges],
    answers={"bob": "Aoki", "alice": "Takahashi", "draw": "Draw"},
    rules="win-move",
    players=("Aoki", "Takahashi"),
    vertices=(1, 100),
    edges=(1, MAX_WORDS),
    first_vertex=0,
    simple=False,
    worst=worst,
)
