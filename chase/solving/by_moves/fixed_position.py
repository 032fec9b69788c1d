"""The definition of a game by moves: ground the rules afresh, with one position as facts, and solve."""

from collections.abc import Sequence

import clingo

from chase.solving.by_moves.atom_sets import AtomSet, set_of
from chase.solving.by_moves.program import MoveProgram, Output

# What is read from an answer set: one set of atoms for each output.
AnswerSet = tuple[AtomSet, ...]


def solve_position(
    program: MoveProgram, position: str, outputs: Sequence[Output], limit: int = 0
) -> list[AnswerSet]:
    """Ground and solve the program for one position, given as ASP facts, and return its answer sets.

    A ``limit`` other than 0 is the most answer sets to return.
    """
    control = program.ground_with_facts(position, [f"--models={limit}", "--project=project"]).grounder.control
    literals_by_output = [output.literals(control) for output in outputs]
    with control.backend() as backend:
        for output, literals in zip(outputs, literals_by_output, strict=True):
            if output.is_projected:
                backend.add_project(list(literals.values()))
    answer_sets: list[AnswerSet] = []

    def read(model: clingo.Model) -> None:
        answer_sets.append(tuple(_true_atoms(literals, model) for literals in literals_by_output))

    control.solve(on_model=read)
    return answer_sets


def _true_atoms(literals: dict[int, int], model: clingo.Model) -> AtomSet:
    return set_of(number for number, literal in literals.items() if model.is_true(literal))
