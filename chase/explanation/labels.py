"""Short texts that the terminal, the pictures and the page share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from chase.terms import Term, Vertex, from_asp, label, split_atom

_CONTEXT_LETTERS = 4  # A shortened name keeps this many letters before the one that distinguishes it.


def capitalize(text: str) -> str:
    """Return the text with its first letter in upper case. Unlike str.capitalize, leave the rest alone."""
    return text[:1].upper() + text[1:]


def label_text(term: Vertex) -> str:
    """Return the text to show for the name of a move (does/1) or the mark on a vertex (marked/2).

    A tuple that contains a string is a phrase, so (2,"->",3) reads "2 -> 3". ASP cannot join strings itself.
    """
    parts = _phrase_parts(term)
    return " ".join(map(label, parts)) if parts else label(term)


def step_in_label(term: Vertex) -> tuple[Vertex, Vertex] | None:
    """Return (2, 3) for a move label such as (2,"->",3), or None if the label has no such arrow."""
    parts = _phrase_parts(term)
    for index in range(1, len(parts) - 1):
        if parts[index] == "->":
            return parts[index - 1], parts[index + 1]
    return None


def _phrase_parts(term: Vertex) -> list[Vertex]:
    """Return the elements of a tuple that contains a string, or an empty list for any other term."""
    if not (isinstance(term, Term) and term.text.startswith("(")):
        return []
    _, arguments = split_atom(term.text)
    parts = [from_asp(argument) for argument in arguments if argument]
    return parts if any(isinstance(part, str) for part in parts) else []


def changed_facts(before: Sequence[Vertex], after: Sequence[Vertex]) -> list[str]:
    """Return the facts that a move adds and removes, as in ["+a", "-b"]."""
    added = [f"+{label(fact)}" for fact in after if fact not in before]
    removed = [f"-{label(fact)}" for fact in before if fact not in after]
    return added + removed


def labels_text(labels: Sequence[Vertex]) -> str:
    """Return a move's labels from does/1, joined with "and"."""
    return " and ".join(map(label_text, labels))


def move_name(labels: Sequence[Vertex], before: Sequence[Vertex], after: Sequence[Vertex]) -> str:
    """Return the name of a move in a game by moves: its labels from does/1, or else the facts it changes."""
    return labels_text(labels) or " ".join(changed_facts(before, after)) or "no change"


def facts_text(facts: Sequence[Vertex]) -> str:
    """Return a position's facts in braces, as in "{a, b}"."""
    return "{" + ", ".join(map(label, facts)) + "}"


def initials(players: tuple[str, str]) -> tuple[str, str]:
    """Return a letter for each player's name, or "1" and "2" if the letters would be the same."""
    bob, alice = (name.removeprefix("the ")[:1].upper() for name in players)
    if bob == alice:
        return "1", "2"
    return bob, alice


def shorten(text: str, width: int) -> str:
    """Return the text cut to at most ``width`` characters, with an ellipsis if anything was cut."""
    return text if len(text) <= width else text[: width - 1] + "…"


def shorten_names(names: Sequence[str], width: int) -> list[str]:
    """Return the names cut to at most ``width`` characters, and still all different.

    A name keeps the part that distinguishes it from the others. If that is not enough, it gets a number.
    """
    names_by_prefix = defaultdict[str, list[str]](list)
    for name in names:
        names_by_prefix[_cut(name, 0, width)].append(name)
    first_differences = {prefix: _first_difference(group) for prefix, group in names_by_prefix.items()}

    short_names = []
    for name in names:
        if len(name) <= width:
            short_names.append(name)
        else:
            begin = max(0, first_differences[_cut(name, 0, width)] - _CONTEXT_LETTERS)
            short_names.append(_cut(name, begin, width))

    counts = Counter(short_names)
    for index, short in enumerate(short_names):
        if counts[short] > 1 and short != names[index]:
            short_names[index] = f"{short[: width - 5]}…#{index + 1}"
    return short_names


def _cut(name: str, begin: int, width: int) -> str:
    """Return at most ``width`` characters of the name from index ``begin``, with an ellipsis at each cut."""
    rest = f"…{name[begin:]}" if begin else name
    return shorten(rest, width)


def _first_difference(names: list[str]) -> int:
    """Return the first index at which the names differ, or 0 if they do not."""
    for index, letters in enumerate(zip_longest(*names)):
        if len(set(letters)) > 1:
            return index
    return 0
