"""A program that is grounded once with now/1 left open, and then solved for many positions at a time."""

from collections.abc import Iterator, Sequence
from itertools import compress

import clingo

from chase.rules.vocabulary import NOW

Bits = tuple[int, ...]  # a set of atoms, as words
WORD = 31  # bits; a weight is a signed 32-bit integer
AT_ONCE = 64  # positions
# Reading a model atom by atom is slow, so each atom is a bit of the model's cost, which one call returns.
# Without a bound, that mode prints a line for each solve.
OPTIONS = ["--models=0", "--project=project", "--opt-mode=enum,2000000000", "--heuristic=Domain"]
_IS_ONE, _IS_ZERO = bytes.maketrans(b"10", b"\1\0"), bytes.maketrans(b"01", b"\1\0")


def words_for(count: int) -> int:
    return -(-count // WORD)


def members(bits: Sequence[int]) -> list[int]:
    found = []
    for number, word in enumerate(bits):
        while word:
            found.append(number * WORD + (word & -word).bit_length() - 1)
            word &= word - 1
    return found


def bits_of(indices: Sequence[int], count: int) -> Bits:
    words = [0] * words_for(count)
    for index in indices:
        words[index // WORD] |= 1 << index % WORD
    return tuple(words)


class OpenPosition:
    """A call of solve costs ten times as much as a model, so the solver also picks among positions."""

    def __init__(
        self,
        control: clingo.Control,
        facts: Sequence[clingo.Symbol],
        telling: Sequence[Sequence[int]],
        describing: Sequence[int] = (),
    ) -> None:
        """Models that differ in no literal of ``telling`` are one. Each list begins a word of its own."""
        self._control, atoms = control, control.symbolic_atoms
        self._now = [_literal(atoms, clingo.Function(NOW.name, [fact])) for fact in facts]
        self._bobs_turn = _literal(atoms, clingo.parse_term("turn(bob)"))
        words = [some[at : at + WORD] for some in (*telling, describing) for at in range(0, len(some), WORD)]
        control.enable_cleanup = False
        with control.backend() as backend:
            self._choices = [backend.add_atom() for _ in range(AT_ONCE)]
            backend.add_rule(self._choices, choice=True)
            backend.add_weight_rule([], 2, [(choice, 1) for choice in self._choices])
            for choice in self._choices:
                backend.add_heuristic(choice, clingo.HeuristicType.True_, 1, 1, [])
            backend.add_project(
                [*self._choices, *(literal for some in telling for literal in some if literal)]
            )
            backend.add_minimize(len(words), [(choice, at) for at, choice in enumerate(self._choices)])
            for number, word in enumerate(words, 1):
                weighted = [(literal, 1 << place) for place, literal in enumerate(word) if literal]
                backend.add_minimize(len(words) - number, weighted)

    def models(self, positions: Sequence[Bits], is_bobs_turn: bool) -> list[list[int]]:
        """Each is the index of its position, and then the words of what holds."""
        unchosen = [-choice for choice in self._choices[: len(positions)]]
        assumed = [-choice for choice in self._choices[len(positions) :]]
        with self._control.backend() as backend:
            # These constraints hold for this call alone.
            is_current = backend.add_atom()
            backend.add_external(is_current, clingo.TruthValue.True_)
            backend.add_rule([], [is_current, *unchosen])
            for now, holds in zip(self._now, _columns(positions), strict=False):
                if b"1" in holds and b"0" in holds:
                    backend.add_rule([], [is_current, now, *compress(unchosen, holds.translate(_IS_ONE))])
                    backend.add_rule([], [is_current, -now, *compress(unchosen, holds.translate(_IS_ZERO))])
                else:
                    assumed.append(now if b"1" in holds else -now)
        found: list[list[int]] = []
        self._control.solve(
            [*assumed, self._bobs_turn if is_bobs_turn else -self._bobs_turn],
            on_model=lambda model: found.append(model.cost),
        )
        self._control.release_external(is_current)
        return found


def _columns(positions: Sequence[Bits]) -> Iterator[bytes]:
    """For each fact, a binary digit for each position. Slicing text is far quicker than testing bits."""
    digits = "".join([f"{word:0{WORD}b}"[::-1] for position in positions for word in position]).encode()
    width = len(digits) // len(positions)
    return (digits[fact::width] for fact in range(width))


def _literal(atoms: clingo.SymbolicAtoms, symbol: clingo.Symbol) -> int:
    atom = atoms[symbol]
    assert atom is not None
    return atom.literal
