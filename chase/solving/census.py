"""Many small graphs on the same vertices: ground one open board, and solve it under each graph's edges."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from chase.asp.grounder import shown_atoms
from chase.errors import Attempt, attempt
from chase.instance import Instance
from chase.result import Result
from chase.rules.admission import admit
from chase.rules.ruleset import Rules
from chase.solving import faults, protocol
from chase.solving.batching import SMALLEST_CENSUS
from chase.solving.open_board import FAULTY, Frame, OpenBoard, obstacle
from chase.solving.protocol import Report
from chase.solving.questions import Results
from chase.workers.pool import Call

# Each solve passes over the whole ground program. Past these sizes, grounding each graph is quicker.
_MOST_RULES, _MOST_MOVES = 20_000, 40_000
_KEPT_BOARDS, _KEPT_FRAMES = 8, 64
_OPTIONS = ["--models=2", "--loops=no"]  # What clasp learns from one graph only slows down the next.
_Answers = list[Attempt[list[Result]] | None]

# These two live beside the workers. An open board that is too large ends its worker at a limit,
# and if only that worker knew, each one after it would try again.
_graphs_met = Counter[object]()
_unsuitable: set[object] = set()
_opened: dict[object, OpenBoard] = {}  # in a worker


def answers(question: Results, rules: Rules, cases: Sequence[Instance], call: Call) -> _Answers:
    """None for a case with a fault or a warning, and for all if an open board does not suit or pay."""
    frame = _frame(cases)
    key = _key(rules, frame)
    if len(_graphs_met) > _KEPT_FRAMES:
        _graphs_met.clear()
        _unsuitable.clear()
    _graphs_met[key] += len(cases)
    if _graphs_met[key] >= SMALLEST_CENSUS and key not in _unsuitable:
        if found := attempt(call, _on_open_board, question, rules, frame, cases).value:
            return found
        _unsuitable.add(key)
    return [None] * len(cases)


def _key(rules: Rules, frame: Frame) -> object:
    return rules.files, tuple(rules.settings.items()), frame


def _on_open_board(
    question: Results, rules: Rules, frame: Frame, cases: Sequence[Instance]
) -> _Answers | None:
    admit(cases[0], rules)  # They have the same vertices and no facts, so one stands for all.
    if (board := _opened.get(key := _key(rules, frame))) is None:
        if (board := _ground(rules, frame)) is None:
            return None
        if len(_opened) >= _KEPT_BOARDS:
            _opened.clear()
        _opened[key] = board
    reports = {index: _solved(board, case) for index, case in enumerate(cases)}
    clean = {
        index: Attempt(report)
        for index, report in reports.items()
        if report["verdict"] and not report["warning"] and not faults.are_fatal(report)
    }
    results = question.read(rules, [cases[index] for index in clean], list(clean.values()))
    return list(map(dict(zip(clean, results, strict=True)).get, range(len(cases))))


def _frame(cases: Sequence[Instance]) -> Frame:
    first, size = cases[0].nodes[0], len(cases[0].nodes)
    assert isinstance(first, int)
    is_undirected = all(set(case.edges).issuperset([(b, a) for a, b in case.edges]) for case in cases)
    return Frame(range(first, first + size), is_undirected, (cases[0].bob, cases[0].alice))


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
