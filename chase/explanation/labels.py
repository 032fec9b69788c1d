"""Short forms that words, pictures and the page share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from chase.terms import Vertex, label


def capitalize(text: str) -> str:
    return text[:1].upper() + text[1:]


def move_name(labels: Sequence[Vertex], before: Sequence[Vertex], after: Sequence[Vertex]) -> str:
    """In a game by moves: what does/1 calls it, or else the facts that came and went."""
    return " ".join(map(label, labels)) or changes(before, after)


def changes(before: Sequence[Vertex], after: Sequence[Vertex]) -> str:
    came = [f"+{label(fact)}" for fact in after if fact not in before]
    return " ".join([*came, *(f"-{label(fact)}" for fact in before if fact not in after)]) or "no change"


def facts_text(facts: Sequence[Vertex]) -> str:
    return "{" + ", ".join(map(label, facts)) + "}"


def initials(players: tuple[str, str]) -> tuple[str, str]:
    bob, alice = (name.removeprefix("the ")[:1].upper() for name in players)
    return (bob, alice) if bob != alice else ("1", "2")


def shortened(names: Sequence[str], width: int) -> list[str]:
    """Each within the width, and all different. A cut name keeps the part that tells it from the others."""

    def cut(name: str, begin: int = 0) -> str:
        rest = f"…{name[begin:]}" if begin else name
        return rest if len(rest) <= width else rest[: width - 1] + "…"

    alike = defaultdict[str, list[str]](list)
    for name in names:
        alike[cut(name)].append(name)
    shared = {
        short: next((at for at, letters in enumerate(zip_longest(*group)) if len(set(letters)) > 1), 0)
        for short, group in alike.items()
    }
    shorts = [name if len(name) <= width else cut(name, max(0, shared[cut(name)] - 4)) for name in names]
    counts = Counter(shorts)
    return [
        short if counts[short] == 1 or short == name else f"{short[: width - 5]}…#{number}"
        for number, (name, short) in enumerate(zip(names, shorts, strict=True), 1)
    ]
