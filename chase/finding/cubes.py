"""A search in pieces. A cube settles the first slots of the board, as a word of 1s and 0s.

One that is too hard, or has too many graphs, is split. Run this in a worker, which keeps its grounded
board and all that clasp has learnt for the next cube.
"""

from typing import NamedTuple

import clingo

from chase.finding.target import Method, Target
from chase.instance import Edge
from chase.solving.open_board import Frame, OpenBoard
from chase.terms import PLAYERS, Vertex, from_asp
from chase.workers.child import cached_in_worker

Cube = str
_CLASP = ["--models=0", "--project=project", "--save-progress=1"]
_CONFLICTS = 30_000  # for one cube. Unlike seconds, they give the same cubes on every machine
_FIRST_CONFLICTS = 2_000  # Until the whole is split, one worker is busy and the journal has nothing.
_PARTS = 12


class Candidate(NamedTuple):
    edges: list[Edge]  # an undirected one stands once
    starts: tuple[Vertex | None, Vertex | None]


class Outcome(NamedTuple):
    candidates: list[Candidate]
    parts: list[Cube]  # what is left of the cube. With none, those are all its graphs


class _Solver:
    def __init__(self, target: Target, frame: Frame, method: Method) -> None:
        self.question = target, frame, method
        self._board = board = OpenBoard(frame, target.sides[0], _CLASP)
        self._bare = OpenBoard(frame, target.sides[0], ["--models=1"])  # tells at once which cubes are empty
        for each in (board, self._bare) if method.fixed is not None else ():
            each.break_symmetry(method.fixed or frozenset())
        for number, condition in enumerate(target.conditions, 1):
            board.add_condition(condition, number)
        if method.is_open:
            board.want(target.facts())
            for index, rules in reversed(list(enumerate(target.sides))):
                board.add_rules(rules, index + 1)
                board.add_values(rules, index + 1, target.verdicts[index] if target.verdicts else None)
            board.add_goal()
        self._control = board.grounder.control
        self._starts = {
            (str(atom.symbol.arguments[0]), from_asp(str(atom.symbol.arguments[1]))): atom.literal
            for atom in self._control.symbolic_atoms.by_signature("__start", 2)
        }
        # A condition may have choices of its own, but each graph is wanted only once.
        with self._control.backend() as backend:
            backend.add_project([*board.slots.values(), *self._starts.values()])
        self._control.enable_cleanup = False

    def search(self, cube: Cube, most: int, seconds: float) -> Outcome:
        found, settings = list[Candidate](), self._control.configuration.solve
        assert isinstance(settings, clingo.Configuration)
        can_split = len(cube) < len(self._board.slots)
        conflicts = _CONFLICTS if cube else _FIRST_CONFLICTS
        settings.solve_limit, settings.models = (conflicts, most) if can_split else ("umax", 0)
        with self._control.solve(
            _assumptions(cube, self._board), lambda model: found.append(self._candidate(model)), async_=True
        ) as handle:
            if not handle.wait(seconds if can_split else None):
                handle.cancel()
            result = handle.get()
        return Outcome(
            sorted(found, key=lambda c: (c.edges, str(c.starts))),
            [] if result.exhausted and not result.interrupted else self._parts(cube),
        )

    def _parts(self, cube: Cube) -> list[Cube]:
        parts, solve = [cube], self._bare.grounder.control.solve
        while 0 < len(parts) < _PARTS and len(parts[0]) < len(self._board.slots):
            longer = (part + letter for part in parts for letter in "10")
            parts = [part for part in longer if solve(_assumptions(part, self._bare)).satisfiable]
        return parts

    def _candidate(self, model: clingo.Model) -> Candidate:
        starts = dict(start for start, literal in self._starts.items() if model.is_true(literal))
        bob, alice = map(starts.get, PLAYERS)
        return Candidate(
            [(a, b) for (a, b), literal in self._board.slots.items() if model.is_true(literal)], (bob, alice)
        )


def _assumptions(cube: Cube, board: OpenBoard) -> list[int]:
    slots = zip(cube, board.slots.values(), strict=False)
    return [literal if letter == "1" else -literal for letter, literal in slots]


def search(target: Target, frame: Frame, method: Method, cube: Cube, most: int, seconds: float) -> Outcome:
    """It stops at ``most`` graphs, or after those seconds."""
    solver = cached_in_worker((target, frame, method), lambda: _Solver(target, frame, method))
    return solver.search(cube, most, seconds)
