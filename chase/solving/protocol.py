"""Python's end of encodings/internal/driver.lp and report.lp, which say what each topic shows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, cast

from chase.asp.grounder import Atoms, Grounder
from chase.instance import Instance
from chase.result import Result, Verdict
from chase.terms import PLAYERS, Player, Vertex, to_asp

Topic = Literal[
    "verdict",
    "winner",
    "openings",
    "opening winners",
    "arena",
    "values",
    "vertex starts",
    "scenery",
    "size",
    # The plan adds these.
    "steps",
    "moves",
    "team steps",
]
Topics = frozenset[Topic]
RESULT: Topics = frozenset({"verdict", "winner"})

# What the encodings show for one case.
Report = Atoms


def wanting(topics: Topics) -> list[str]:
    """The facts that go with every case."""
    return ["_nodes_are_listed", *(f'_want("{topic}")' for topic in sorted(topics))]


def sharing(cases: Sequence[Instance]) -> list[str]:
    return [f"_shared({number},{_starts(case)})" for number, case in enumerate(cases)]


def picking(alices: Iterable[Vertex | None], solved: Iterable[tuple[Instance, Result]]) -> list[str]:
    return [
        *(f"_opens(alice,{_spelt(alice)})" for alice in alices),
        *(f"_solved({_starts(case)},{to_asp(r.verdict)},{r.winner or '()'})" for case, r in solved),
    ]


def by_legs(prefix: str) -> str:
    """The atom behind that shape, for an open board, where only a fact will do."""
    return f"{prefix}_by_legs"


def endless_gives(verdict: Verdict, prefix: str) -> str:
    return f"{prefix}_endless({'bob' if verdict == 'Yes' else 'alice'})"


def another_round(number: int, hunter: Player) -> str:
    return f"_another_round({number},{hunter})"


def _starts(case: Instance) -> str:
    return f"{_spelt(case.bob)},{_spelt(case.alice)}"


def _spelt(start: Vertex | None) -> str:
    return "()" if start is None else to_asp(start)


def has_shape(report: Report, shape: Literal["composed", "by legs", "illegal start"]) -> bool:
    return [f'"{shape}"'] in report["shape"]


def positions(report: Report) -> int:
    (_, one), (_, other) = report["states"]
    return int(report["listed"][0][0]) or 2 * int(one) * int(other)


def possible_states(grounder: Grounder) -> list[int]:
    """How many each player can have on an open board, where no answer set could tell."""
    owners = [
        str(atom.symbol.arguments[0]) for atom in grounder.control.symbolic_atoms.by_signature("_state", 2)
    ]
    return list(map(owners.count, PLAYERS))


def result(report: Report, case: Instance) -> Result:
    winner = cast(Player, report["winner"][0][0]) if report["winner"] else None
    return Result(cast(Verdict, report["verdict"][0][0].strip('"')), winner, case.bob, case.alice)


def shared_reports(report: Report) -> dict[int, Report]:
    """By their numbers: what each case that shared the board would have been told alone."""
    no = {number for (number,) in report["shared_no"]}
    winners = {number: [[winner]] for number, winner in report["shared_winner"]}
    return {
        int(number): defaultdict(
            list,
            verdict=[['"No"' if number in no else '"Yes"']],
            winner=winners.get(number, []),
            warning=report["warning"],
        )
        for (number,) in report["shared"]
    }
