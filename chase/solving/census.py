"""Many small graphs on the same vertices: ground one open board, and solve it under each graph's edges."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from time import monotonic

from chase.asp.grounder import shown_atoms
from chase.errors import LimitError, attempt
from chase.instance import Instance
from chase.rules.ruleset import Rules
from chase.solving import faults, protocol
from chase.solving.batching import SMALLEST_CENSUS, Board
from chase.solving.open_board import FAULTY, Frame, OpenBoard, obstacle
from chase.solving.protocol import Report

# Each solve passes over the whole ground program. Past these sizes, grounding each graph is quicker.
_MOST_RULES, _MOST_MOVES = 20_000, 40_000
_KEPT_BOARDS = 8
_COSTLY_SECONDS = 1
_OPTIONS = ["--models=2", "--loops=no"]  # What clasp learns from one graph only slows down the next.
_opened: dict[object, OpenBoard | None] = {}
_graphs_met = Counter[object]()


def reports(rules: Rules, boards: Sequence[Board]) -> dict[int, Report]:
    """A case with a fault is left out, and so are all if an open board does not suit, or not yet pay."""
    board = _open(rules, _frame([board.first for board in boards]), len(boards))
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


def _open(rules: Rules, frame: Frame, graphs: int) -> OpenBoard | None:
    key = rules.files, tuple(rules.settings.items()), frame
    if key not in _graphs_met and len(_graphs_met) >= _KEPT_BOARDS:
        _graphs_met.clear()
        _opened.clear()
    _graphs_met[key] += graphs
    if key not in _opened and _graphs_met[key] >= SMALLEST_CENSUS:
        began = monotonic()
        _opened[key] = attempt(_ground, rules, frame).value
        if _opened[key] is None and monotonic() > began + _COSTLY_SECONDS:
            # This worker may now be replaced, and forget. The stream remembers a batch that failed.
            raise LimitError("the open board is too large")
    return _opened.get(key)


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
