"""Many small graphs on the same vertices: ground one open board, and solve it under each graph's edges."""

from collections import defaultdict
from collections.abc import Sequence

from chase.asp.grounder import shown_atoms
from chase.errors import attempt
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving import faults, protocol
from chase.solving.batching import Board
from chase.solving.open_board import FAULTY, Frame, OpenBoard, obstacle
from chase.solving.protocol import Report

# Each solve passes over the whole ground program. Past these sizes, grounding each graph is quicker.
_MOST_RULES, _MOST_MOVES = 20_000, 40_000
_KEPT_BOARDS = 8
_OPTIONS = ["--models=2", "--loops=no"]  # What clasp learns from one graph only slows down the next.
_opened: dict[object, OpenBoard | None] = {}


def reports(rules: Rules, boards: Sequence[Board]) -> dict[int, Report]:
    """A case with a fault is left out, and so are all if these rules do not suit an open board."""
    board = _open(rules, _frame([board.first for board in boards]))
    if board is None:
        return {}
    found = {index: _solved(board, case) for own in boards for index, case in own.cases.items()}
    return {
        index: report for index, report in found.items() if report["verdict"] and not faults.are_fatal(report)
    }


def _frame(cases: Sequence[Instance]) -> Frame:
    first, size = cases[0].nodes[0], len(cases[0].nodes)
    assert isinstance(first, int)
    is_undirected = all(set(case.edges).issuperset([(b, a) for a, b in case.edges]) for case in cases)
    return Frame(range(first, first + size), is_undirected, (cases[0].bob, cases[0].alice))


def _open(rules: Rules, frame: Frame) -> OpenBoard | None:
    key = rules.files, tuple(rules.settings.items()), frame
    if key not in _opened:
        if len(_opened) >= _KEPT_BOARDS:
            _opened.clear()
        _opened[key] = attempt(_ground, rules, frame).value
    return _opened[key]


def _ground(rules: Rules, frame: Frame) -> OpenBoard | None:
    if obstacle(rules, frame, _MOST_RULES):
        return None
    board = OpenBoard(frame, rules, _OPTIONS)
    board.add_rules(rules, 1)
    bobs, alices = protocol.possible_states(board.grounder)
    if bobs * alices * (bobs + alices) > _MOST_MOVES:
        return None
    board.add_values(rules, 1)
    return board


def _solved(board: OpenBoard, case: Instance) -> Report:
    edges, found = set(case.edges), list[Report]()
    board.grounder.control.solve(
        [literal if slot in edges else -literal for slot, literal in board.slots.items()],
        on_model=lambda model: found.append(
            defaultdict(list) if model.contains(FAULTY) else shown_atoms(model)
        ),
    )
    return found[0] if len(found) == 1 else defaultdict(list)
