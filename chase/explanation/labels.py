"""Short forms that words, pictures and the page share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from chase.solving.arena import Arena
from chase.terms import Place, label


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def initials(players: tuple[str, str]) -> tuple[str, str]:
    bob, alice = (name.removeprefix("the ")[:1].upper() for name in players)
    return (bob, alice) if bob != alice else ("1", "2")


def lasting_memories(arena: Arena) -> set[str]:
    """A memory with one value in every position matters only inside a move, so it is not shown."""
    values = defaultdict[str, set[Place]](set)
    for name, value in (entry for states in arena.states for state in states for entry in state.memory):
        values[name].add(value)
    return {name for name, held in values.items() if len(held) > 1}


def memory_text(memory: Iterable[tuple[str, Place]]) -> str:
    text = ", ".join(f"{label(name)}: {label(value)}" for name, value in memory)
    return f" [{text}]" if text else ""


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
