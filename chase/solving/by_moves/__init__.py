"""Solve a game that is stated by the rules of one move (encodings/move.lp). Run this in a worker.

The definition: a position's moves are the answer sets of the rules, grounded with that position as facts.

1. opening.py solves the rules that do not change in play, for the first position and the first player.
2. exploration.py visits the positions that play reaches, breadth first. It asks a MoveGenerator
   (generator.py) who has won in each, and which moves it has.
3. The generator puts both questions to a PositionSolver (solver.py), which has two ways to answer:
   fixed_position.py follows the definition, and symbolic_position.py grounds once for many positions.
4. growth.py refuses facts that grow without end.
5. values.py hands the explored positions to wellfounded.lp, which gives the verdict.
6. For --verify, verification.py compares each position with the definition. For explanations and
   pictures, conversion.py turns the explored positions into an Arena.

subprograms.py picks the rules for each question, program.py grounds them with the case, and
atom_sets.py stores sets of atoms compactly. Start reading at values.solve_verdict.
"""
