"""Sets of ground atoms, stored as sparse bit sets.

An AtomTable numbers atoms as they appear. The numbers are cut into blocks of BLOCK_SIZE. A set is a tuple
with one mask for each block in which it has a member, in the order of the blocks. A mask holds the block's
number above one bit for each member. So a set's size depends on its members and not on the table's size,
and equal sets are equal tuples.
"""

from collections.abc import Iterable
from itertools import chain

import clingo

AtomSet = tuple[int, ...]

BLOCK_SIZE = 31  # symbolic_position.py uses the bits of a block as weights, which are signed 32-bit integers.
BLOCK_MASK = (1 << BLOCK_SIZE) - 1


class AtomTable:
    """Numbers atoms from 0, in the order in which they are first seen."""

    def __init__(self) -> None:
        self.atoms: list[clingo.Symbol] = []
        self._numbers: dict[clingo.Symbol, int] = {}

    def number(self, atom: clingo.Symbol) -> int:
        """Return the atom's number, and give it the next one if it is new."""
        number = self._numbers.setdefault(atom, len(self.atoms))
        if number == len(self.atoms):
            self.atoms.append(atom)
        return number

    def decode(self, atom_set: AtomSet) -> list[clingo.Symbol]:
        """Return the atoms of a set, in clingo's order of symbols."""
        return sorted(self.atoms[number] for number in members(atom_set))


def set_of(numbers: Iterable[int]) -> AtomSet:
    """Return the set of the atoms with these numbers."""
    places = (divmod(number, BLOCK_SIZE) for number in numbers)
    return _merge_masks(block << BLOCK_SIZE | 1 << bit for block, bit in places)


def union(atom_sets: Iterable[AtomSet]) -> AtomSet:
    return _merge_masks(set(chain.from_iterable(atom_sets)))


def members(atom_set: AtomSet) -> list[int]:
    """Return the numbers of the atoms in a set, in ascending order."""
    numbers = []
    for mask in atom_set:
        block_start = (mask >> BLOCK_SIZE) * BLOCK_SIZE
        bits = mask & BLOCK_MASK
        while bits:
            lowest_bit = bits & -bits
            numbers.append(block_start + lowest_bit.bit_length() - 1)
            bits ^= lowest_bit
    return numbers


def _merge_masks(masks: Iterable[int]) -> AtomSet:
    """Combine bit masks into one AtomSet, by ORing together the masks that have the same block number."""
    by_block: dict[int, int] = {}
    for mask in masks:
        block = mask >> BLOCK_SIZE
        by_block[block] = by_block.get(block, 0) | mask
    return tuple(sorted(by_block.values()))
