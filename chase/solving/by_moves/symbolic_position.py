"""Ground a program once with the position as free variables, and then solve it for many positions at a time.

The now/1 atoms of a fixed list of facts are a free choice, made before the rules are grounded, and no rule
derives now/1. By the splitting theorem, the answer sets that choose a position's facts are then exactly
those of the rules with that position as facts. The list must never come from next/1 inside the program:
that would make now/1 recursive, which changes the meaning of aggregates and conditional literals.

Three measures keep calls into clingo few, as they cost more than the search itself:

- One call solves a batch of positions. The solver picks a selector atom, and constraints tie now/1 to it.
- One call reads a model. Each atom of interest is a bit of a weight, so the model's cost holds them all.
- If each position has exactly one answer set, only those with an atom of interest are listed. Most positions
  then need no model to say that nobody has won.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import compress

import clingo

from chase.solving.by_moves.atom_sets import BLOCK_MASK, BLOCK_SIZE, AtomSet
from chase.solving.by_moves.fixed_position import AnswerSet
from chase.solving.by_moves.program import FactTable, MoveProgram, Output, RuleCounter
from chase.terms import PLAYERS

_OPTIONS = [
    "--models=0",
    "--project=project",
    # Costs are computed but not minimised. Without a bound, this mode prints a line for each solve.
    "--opt-mode=enum,2000000000",
    "--heuristic=Domain",
    # Clauses that were learnt in one position seldom help in another, and they slow down propagation.
    "--forget-on-step=lemmas",
    "--del-max=1000",
]
_TRUE_AT_ONES = bytes.maketrans(b"10", b"\1\0")
_TRUE_AT_ZEROS = bytes.maketrans(b"01", b"\1\0")

# Solver literals by block of atom numbers, each with its bit in that block.
_Blocks = dict[int, list[tuple[int, int]]]


class SymbolicPosition:
    """A ground program that can solve any position that is made of its ``facts``."""

    def __init__(
        self,
        program: MoveProgram,
        outputs: Sequence[Output],
        table: FactTable,
        facts: Collection[int],
        *,
        batch_size: int,
        max_rules: int | None,
        has_one_answer_set: bool,
    ) -> None:
        """Ground the program. Raises TooManyRulesError if that makes more than ``max_rules`` rules."""
        self.facts = frozenset(facts)
        self.batch_size = batch_size
        now_atoms = {number: f"now({table.text(number)})" for number in sorted(facts)}
        choice = f"{{ {'; '.join([*now_atoms.values(), 'turn(bob)'])} }}. turn(alice) :- not turn(bob)."
        grounder = program.ground_case(choice, _OPTIONS)
        self._control = grounder.control
        self._control.enable_cleanup = False
        self._now = _by_block({number: self._literal(atom) for number, atom in now_atoms.items()})
        self._turns = [self._literal(f"turn({player})") for player in PLAYERS]
        program.ground_rules(grounder, None if max_rules is None else RuleCounter(max_rules))

        literals = [output.literals(self._control) for output in outputs]
        self._output_blocks = [_by_block(each) for each in literals]
        with self._control.backend() as backend:
            self._selectors = _add_selectors(backend, batch_size)
            backend.add_project(self._selectors)
            for output, each in zip(outputs, literals, strict=True):
                if output.is_projected:
                    backend.add_project(list(each.values()))
            self._add_costs(backend)
            self._any_output = _add_disjunction(backend, literals) if has_one_answer_set else None

    def solve(self, positions: Sequence[AtomSet], turn: int) -> list[list[AnswerSet]]:
        """Solve the program for each of these game positions, and return a list of answer sets for each.

        There may be at most ``batch_size`` positions.
        """
        with self._control.backend() as backend:
            is_current = backend.add_atom()
            backend.add_external(is_current, clingo.TruthValue.True_)
            assumptions = self._restrict_to(positions, backend, is_current)
        if self._any_output:
            assumptions.append(self._any_output)
        costs: list[list[int]] = []
        self._control.solve([*assumptions, self._turns[turn]], on_model=lambda m: costs.append(m.cost))
        self._control.release_external(is_current)

        answer_sets: list[list[AnswerSet]] = [[] for _ in positions]
        for cost, answer_set in zip(costs, self._decode(costs), strict=True):
            answer_sets[cost[0]].append(answer_set)
        if self._any_output:
            empty: AnswerSet = ((),) * len(self._output_blocks)
            return [found or [empty] for found in answer_sets]
        return answer_sets

    def _literal(self, text: str) -> int:
        """Return the solver literal of the ground atom with this text."""
        atom = self._control.symbolic_atoms[clingo.parse_term(text)]
        assert atom is not None
        return atom.literal

    def _add_costs(self, backend: clingo.Backend) -> None:
        """Add a #minimize that encodes each answer set in its costs, which are quicker to read than atoms.

        The vector holds the index of the position, and then the bits of each block of output atoms.
        """
        levels = [[(selector, index) for index, selector in enumerate(self._selectors)]]
        for blocks in self._output_blocks:
            levels += [[(literal, 1 << bit) for bit, literal in block] for block in blocks.values()]
        for index, weighted_literals in enumerate(levels):
            backend.add_minimize(len(levels) - index, weighted_literals)

    def _decode(self, costs: list[list[int]]) -> list[AnswerSet]:
        """Convert the cost vectors of clingo's models back into answer sets."""
        columns: list[list[AtomSet]] = []
        start = 1
        for blocks in self._output_blocks:
            levels = [(level, block << BLOCK_SIZE) for level, block in enumerate(blocks, start)]
            if levels:
                columns.append(
                    [tuple([high | c[level] for level, high in levels if c[level]]) for c in costs]
                )
            else:
                columns.append([()] * len(costs))
            start += len(blocks)
        return list(zip(*columns, strict=True))

    def _restrict_to(self, positions: Sequence[AtomSet], backend: clingo.Backend, guard: int) -> list[int]:
        """Add constraints that make the now/1 atoms match whichever of the positions clingo selects.

        The constraints apply only while the atom ``guard`` holds. Returns the literals that are the same in
        all the positions, which the caller must assume.
        """
        unselected = [-selector for selector in self._selectors[: len(positions)]]
        assumptions = [-selector for selector in self._selectors[len(positions) :]]
        backend.add_rule([], [guard, *unselected])

        bits_by_block = {block: [0] * len(positions) for block in self._now}
        for index, position in enumerate(positions):
            for mask in position:
                bits_by_block[mask >> BLOCK_SIZE][index] = mask & BLOCK_MASK
        for block, atoms in self._now.items():
            # Slicing a text of binary digits is far quicker than testing each bit of each position.
            digits = "".join([f"{bits:0{BLOCK_SIZE}b}" for bits in bits_by_block[block]]).encode()
            for bit, now in atoms:
                holds = digits[BLOCK_SIZE - 1 - bit :: BLOCK_SIZE]
                if b"0" not in holds:
                    assumptions.append(now)
                elif b"1" not in holds:
                    assumptions.append(-now)
                else:
                    backend.add_rule([], [guard, now, *compress(unselected, holds.translate(_TRUE_AT_ONES))])
                    backend.add_rule(
                        [], [guard, -now, *compress(unselected, holds.translate(_TRUE_AT_ZEROS))]
                    )
        return assumptions


def _add_selectors(backend: clingo.Backend, count: int) -> list[int]:
    """Add and return ``count`` atoms, by which clingo selects one game position of a batch to solve.

    At most one of them holds, and clingo decides them before all other atoms.
    """
    selectors = [backend.add_atom() for _ in range(count)]
    backend.add_rule(selectors, choice=True)
    backend.add_weight_rule([], 2, [(selector, 1) for selector in selectors])
    for selector in selectors:
        backend.add_heuristic(selector, clingo.HeuristicType.True_, 1, 1, [])
    return selectors


def _add_disjunction(backend: clingo.Backend, literals_by_output: Sequence[dict[int, int]]) -> int:
    """Add and return an atom that is true exactly if one of the literals is."""
    atom = backend.add_atom()
    weighted = [(literal, 1) for literals in literals_by_output for literal in literals.values()]
    backend.add_weight_rule([atom], 1, weighted)
    return atom


def _by_block(literals: dict[int, int]) -> _Blocks:
    """Group clingo's literals as an AtomSet groups their atoms: by block of bits, each with its bit."""
    blocks: _Blocks = defaultdict(list)
    for number, literal in sorted(literals.items()):
        block, bit = divmod(number, BLOCK_SIZE)
        blocks[block].append((bit, literal))
    return blocks
