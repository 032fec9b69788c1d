"""Short forms that words, pictures and the page share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from chase.solving.arena import Arena
from chase.solving.states import State
from chase.terms import Place, label


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def initials(players: tuple[str, str]) -> tuple[str, str]:
    bob, alice = (name.removeprefix("the ")[:1].upper() for name in players)
    return (bob, alice) if bob != alice else ("1", "2")


class Memories:
    """Which memories are worth showing, and how."""

    def __init__(self, arena: Arena) -> None:
        values = defaultdict[str, set[Place]](set)
        for name, value in (entry for states in arena.states for state in states for entry in state.memory):
            values[name].add(value)
        # A memory with one value in every position matters only inside a move.
        self.lasting = {name for name, held in values.items() if len(held) > 1}
        # One such as burnt(1,2), which is either as it began or not, is a member of a set.
        firsts = (
            states[own[0]].memory for states, own in zip(arena.states, arena.openings, strict=True) if own
        )
        self._absent = {
            name: value
            for memory in firsts
            for name, value in memory
            if "(" in name and len(values[name]) == 2
        }

    def text(self, state: State) -> str:
        entries = [
            label(name) if name in self._absent else f"{label(name)}: {label(value)}"
            for name, value in state.memory
            if name in self.lasting and (name not in self._absent or value != self._absent[name])
        ]
        return f" [{', '.join(entries)}]" if entries else ""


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
