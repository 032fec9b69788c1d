"""The description of a contest problem. A problem's file, shipped or a user's, sets PROBLEM to one."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Any

from chase.errors import ChaseError, InputError, Outcome, capture
from chase.instance import MAX_EDGES, Instance, Origin, replace_unchecked, with_reverse_edges
from chase.result import Result
from chase.terms import Term, Vertex
from chase.text import RuleFile

# The two sets of keys that a problem's `answers` may have.
_BY_VERDICT = {"Yes", "No"}
_BY_WINNER = {"bob", "alice", "draw"}
_ANY_EDGES = (0, MAX_EDGES)


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem:
    """A contest problem: the text of its inputs and answers, its game, and which inputs are legal.

    Give it as `Options(problem=...)`, or set PROBLEM to it in a file for --problem. It needs `read`,
    `vertices`, either `generate` or both `write` and `edges`, and either `answers` or `output`.

    Attributes:
        read: Called with an input's lines and its file name. Yields an Instance for each case, or an
            InputError in place of a bad case that it can step over.
        generate: Called with a random.Random and a size n. Returns the text of one legal input, and must
            take all of its randomness from that generator.
        write: Called with a list of cases, and returns their text. With this in place of `generate`,
            chase makes the graphs itself.
        one_case_a_file: Whether a solver takes only one case in a run.
        answers: One word for each of "Yes" and "No", or for each of "bob", "alice" and "draw".
        output: Called with a case and the Position in which each of its games begins. Returns the text
            of the answer, where that is more than one word.
        checker: Called like `output`, and with a solver's text. Returns None if that text is right, and
            otherwise a sentence. Give it where several answers are right.
        line: The form of an output line. It holds {answer}, and may hold {case}, the case's number.
        asks: Called with a case. Returns the starts (bob, alice) of each answer, where a case has several.
        method: The name of the method to call, if solvers may be pasted as a `class Solution`.
        rules: The game's rules, as for --rules. The default is the pursuit game of the contest.
        variants: Variants of those rules, as for --variant.
        constants: Constants of the rules, as for -c.
        players: Bob's name and Alice's name in explanations.
        goal: The name of the vertex where Bob escapes, such as "the hole".
        vertices: The least and the greatest number of vertices, or of n for `generate`.
        edges: The least and the greatest number of edges. An undirected edge counts once.
        first_vertex: The number of the first vertex.
        undirected: Whether every edge goes both ways.
        simple: Whether self-loops and repeated edges are ruled out.
        starts: Bob's start and Alice's, if the problem fixes them. Otherwise they are any two vertices.
        broken: Called with a case. Yields a sentence for each further constraint that the case breaks.
        worst: Called with a random.Random. Yields cases at the problem's limits, the cheapest first, in
            place of chase's own. `vertices` then bounds only the graphs that chase makes.
        deepest: Inputs whose games are the longest known. No solver passes without them.

    Raises:
        InputError: A required field is missing, or a field has an invalid value.
    """

    # The text
    read: Callable[[Iterable[str], str], Iterable[Any]]
    generate: Callable[[Random, int], str] | None = None
    write: Callable[[Sequence[Instance]], str] | None = None
    one_case_a_file: bool = False
    answers: Mapping[str, str] = field(default_factory=dict)
    output: Callable[[Instance, Any], str] | None = None
    checker: Callable[[Instance, Any, str], str | None] | None = None
    line: str = "{answer}"
    asks: Callable[[Instance], Sequence[tuple[Vertex | None, Vertex | None]]] | None = None
    method: str | None = None

    # The game
    rules: RuleFile | None = None
    variants: Sequence[RuleFile] = ()
    constants: Mapping[str, int | str | Term] = field(default_factory=dict)
    players: tuple[str, str] = ("Bob", "Alice")
    goal: str | None = None

    # The legal cases
    vertices: tuple[int, int]
    edges: tuple[int, int] = _ANY_EDGES
    first_vertex: int = 1
    undirected: bool = False
    simple: bool = True
    starts: tuple[int, int] | None = None
    broken: Callable[[Instance], Iterable[str]] | None = None
    worst: Callable[[Random], Iterable[Instance]] | None = None
    deepest: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not self.generate and (not self.write or self.edges is _ANY_EDGES):
            raise InputError("a problem needs either `generate`, or `write` and `edges`")
        if isinstance(self.deepest, str):
            raise InputError("a problem's deepest is a list of inputs")
        if not self.answers and not self.output:
            raise InputError("a problem needs `answers`, or an `output`")
        if self.answers and self.answers.keys() not in (_BY_VERDICT, _BY_WINNER):
            raise InputError('a problem\'s answers are for "Yes" and "No", or for "bob", "alice" and "draw"')
        if not all(isinstance(answer, str) and len(answer.split()) == 1 for answer in self.answers.values()):
            raise InputError("each of a problem's answers must be one word, as a string")
        if self.line.count("{answer}") != 1 or re.search("[{}]", re.sub(r"\{(answer|case)\}", "", self.line)):
            raise InputError("a problem's line holds {answer} once, and may hold {case}")
        if not (1 <= self.vertices[0] <= self.vertices[1] and 0 <= self.edges[0] <= self.edges[1]):
            raise InputError("a problem's vertices and edges are each (fewest, most)")
        if self.method and not re.fullmatch(r"[A-Za-z_]\w*", self.method, re.ASCII):
            raise InputError("a problem's method must be a name, such as catMouseGame")

    @property
    def needs_winners(self) -> bool:
        """Whether the answers tell a win for Bob from a draw."""
        return self.answers.keys() != _BY_VERDICT

    @property
    def needs_openings(self) -> bool:
        """Whether the problem's own functions are given the positions of each solved game."""
        return bool(self.output or self.checker)

    @property
    def outcomes(self) -> Mapping[str, str]:
        """A word for each way that a game can end. Without an `output`, these are the answers."""
        bob, alice = self.players
        return self.answers or {"bob": f"won by {bob}", "alice": f"won by {alice}", "draw": "drawn"}

    @property
    def noun(self) -> str:
        """What messages call the result of a case: "answer" or "verdict"."""
        return "answer" if self.needs_winners else "verdict"

    @property
    def most_edges(self) -> int:
        """The greatest number of edges in a legal case. A simple graph may not have room for the limit."""
        if not self.simple or self.worst:
            return self.edges[1]
        size = self.vertices[1]
        pairs = size * (size - 1) // 2 if self.undirected else size * (size - 1)
        return min(self.edges[1], pairs)

    def text_of(self, cases: Sequence[Instance]) -> str:
        """Return the text of an input file that holds these cases.

        If the problem has no `write`, this is the text that the cases were read from.
        """
        if not self.write:
            if not all(case.origin.text for case in cases):
                raise InputError(
                    f"{cases[0].origin.where}: the problem has no `write` to turn this case into text"
                )
            return "".join(case.origin.text or "" for case in cases)
        text = self.write(cases)
        if not isinstance(text, str):
            raise InputError(f"the problem's write must return the text, not {type(text).__name__}")
        return text

    def cases_in(self, lines: Iterable[str], name: str) -> Iterator[Outcome[Instance]]:
        """Parse a file's lines with the problem's `read`, and yield each case or its parse error."""
        number = 0
        for number, item in enumerate(self._read_items(lines, name), 1):
            if isinstance(item, Instance):
                origin = item.origin
                if origin.where == Origin.where:  # `read` gave no location.
                    origin = replace(origin, where=f"{name}, case {number}")
                yield Outcome(replace_unchecked(item, origin=origin))
            elif isinstance(item, ChaseError):
                yield Outcome(error=item)
            elif isinstance(item, Outcome):
                yield item
            else:
                raise InputError(
                    f"{name}: the problem's read gave {type(item).__name__}, not a chase.Instance"
                )
        if not number:
            raise InputError(f"{name}:1: the input is empty")

    def _read_items(self, lines: Iterable[str], name: str) -> Iterator[object]:
        """Yield whatever the problem's `read` gives, and name the input if that function fails on it."""
        try:
            items = self.read(lines, name)
            if not isinstance(items, Iterable):
                raise InputError(
                    f"{name}: the problem's read must yield each case, but it gave {type(items).__name__}"
                )
            yield from items
        except InputError as error:
            if error.code == "unparsed":
                raise error.followed_by(f" (while reading {name})") from None
            raise

    @cached_property
    def written_starts(self) -> tuple[bool, bool]:
        """Whether the problem's input format states Bob's starting vertex, and whether it states Alice's.

        This writes a small ring with both starts, and sees which of them `read` gets back.
        """
        nodes = range(self.first_vertex, self.first_vertex + max(self.vertices[0], 3))
        ring = list(pairwise([*nodes, nodes[0]]))
        bob, alice = self.starts or nodes[:2]

        def write_and_read() -> Instance:
            text = self.text_of([Instance(nodes, with_reverse_edges(ring), bob, alice)])
            return next(self.cases_in(text.splitlines(keepends=True), "")).unwrap()

        read_back = capture(write_and_read).value
        if read_back is None:
            return True, True
        return read_back.bob is not None, read_back.alice is not None

    def padded(self, case: Instance) -> Instance:
        """Return the case with its first edge repeated until it has the problem's minimum number of edges.

        The case is unchanged if the problem rules out repeated edges.
        """
        min_edges, _ = self.edges
        _, edge_count = self.size(case)
        missing_count = min_edges - edge_count
        if self.simple or missing_count <= 0 or not case.edges:
            return case
        repeated = with_reverse_edges(case.edges[:1]) if self.undirected else list(case.edges[:1])
        return replace_unchecked(case, edges=(*case.edges, *repeated * missing_count))

    def outcome(self, value: Result) -> str:
        """Return the problem's word for a game's result."""
        if self.needs_winners:
            return self.outcomes[value.winner or "draw"]
        return self.outcomes[value.verdict]

    def printed(self, answers: Iterable[Sequence[str]], first: int = 1) -> str:
        """Return the output of a correct solution, given each case's answers and the first case's number."""
        return "".join(
            self.line.format(case=number, answer=answer) + "\n"
            for number, answers_of_case in enumerate(answers, first)
            for answer in answers_of_case
        )

    def size(self, case: Instance) -> tuple[int, int]:
        """Return a case's numbers of vertices and edges, counting an undirected edge once."""
        if not self.undirected:
            return len(case.nodes), len(case.edges)
        # An undirected edge is stored in both directions, but a self-loop only once.
        loop_count = sum(source == target for source, target in case.edges)
        return len(case.nodes), (len(case.edges) + loop_count) // 2

    def violations(self, case: Instance) -> dict[str, str]:
        """Return the constraints that a case breaks: a sentence for each, keyed by its kind."""
        sentences = self.broken(case) if self.broken else ()
        # Two sentences are of the same kind if they differ only in their numbers.
        custom = {re.sub(r"[0-9]+", "", sentence): sentence for sentence in sentences}
        if self.generate:
            return custom  # Its n need not count vertices, and what it gives is legal by definition.
        return (
            self._size_violations(case) | self._edge_violations(case) | self._start_violations(case) | custom
        )

    def _size_violations(self, case: Instance) -> dict[str, str]:
        """Return a message for each of the vertex count (n) and edge count (m) that is out of bounds."""
        n, m = self.size(case)
        # A problem's own worst cases may exceed its `vertices`, so n then has no upper bound.
        max_n = n if self.worst else self.vertices[1]
        violations = {}
        for name, count, low, high in [("n", n, self.vertices[0], max_n), ("m", m, *self.edges)]:
            if not low <= count <= high:
                violations[name] = f"{name} = {count}, but the problem promises {low} <= {name} <= {high}"
        return violations

    def _edge_violations(self, case: Instance) -> dict[str, str]:
        """Return a message for a self-loop, duplicate or one-way edge that the problem rules out."""
        if not self.simple and not self.undirected:
            return {}
        violations: dict[str, str] = {}
        counts = Counter(case.edges)
        for (source, target), count in counts.items():
            if self.simple and (source == target or count > 1):
                kind = "self-loop" if source == target else "duplicate"
                violations.setdefault(
                    kind, f"the edge {source} -> {target} is a {kind}, which the problem rules out"
                )
            if self.undirected and (target, source) not in counts:
                violations.setdefault(
                    "one way", f"the edge {source} -> {target} goes one way, but the graph is undirected"
                )
        return violations

    def _start_violations(self, case: Instance) -> dict[str, str]:
        """Return a message if the starts are missing, equal, or not the problem's fixed ones."""
        starts = case.bob, case.alice
        if self.starts and starts != self.starts:
            return {"fixed starts": "the starts are not {} and {}".format(*self.starts)}
        if self.asks:
            return {}
        if None in starts:
            pairs = zip(starts, self.written_starts, strict=True)
            is_missing = any(start is None and is_written for start, is_written in pairs)
            return {"no start": "a start is missing, but the problem gives it"} if is_missing else {}
        if case.bob == case.alice:
            return {"starts": f"both players start on {case.bob}, but the problem promises different starts"}
        return {}
