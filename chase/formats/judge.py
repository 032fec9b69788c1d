"""The contest's format: T, then for each case `n m`, m edges `from to`, and the starts `x y`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from chase.errors import InputError, excerpt, warn
from chase.instance import Instance, Origin, check_size
from chase.terms import MAX_INTEGER, Vertex, label


class _Numbers:
    """The file's tokens. As for a judge, line breaks mean nothing; lines are counted for messages."""

    def __init__(self, lines: Iterable[tuple[int, list[str]]], name: str) -> None:
        self.name = name
        self.line = 0
        self.tokens = self._tokens(lines)

    def _tokens(self, lines: Iterable[tuple[int, list[str]]]) -> Iterator[str]:
        for self.line, tokens in lines:
            yield from tokens

    @property
    def where(self) -> str:
        return f"{self.name}:{self.line}"

    def take(self, what: str) -> int:
        return self.parse(next(self.tokens, None), what)

    def parse(self, token: str | None, what: str) -> int:
        if token is None:
            raise InputError(f"{self.where}: the input ends before {what}; is the file cut short?")
        digits = token.removeprefix("+")
        if not (digits.isascii() and digits.isdigit()):
            hint = "; if this is not judge input, name its format with --format"
            raise InputError(
                f"{self.where}: expected {what}, a whole number from 0 up, but found {excerpt(token)}"
                + ("" if token.lstrip("-")[:1].isdigit() else hint)
            )
        if len(digits) > 40 or int(digits) > MAX_INTEGER:
            raise InputError(f"{self.where}: {what}, {token[:40]}, does not fit a 32-bit integer")
        return int(digits)


def read(stream: Iterable[str], name: str) -> Iterator[Instance]:
    lines: Iterator[tuple[int, list[str]]] = (
        (number, tokens) for number, line in enumerate(stream, 1) if (tokens := line.split())
    )
    opening = next(lines, None)
    if opening is None:
        raise InputError(f"{name}:1: the input is empty")
    head = [opening]
    if len(opening[1]) > 2:
        head += lines
    # A case has an even number of tokens, so an odd number starts with the count of cases.
    is_counted = sum(len(tokens) for _, tokens in head) % 2 == 1
    numbers = _Numbers(chain(head, lines), name)
    count = numbers.take("the number of cases") if is_counted else 1
    if count == 0:
        raise InputError(f"{numbers.where}: the number of cases is 0, so there is nothing to solve")
    for case in range(1, count + 1):
        instance = _read_case(numbers, case, count)
        # Leftovers may mean that m is too small and the starts were misread, so look before answering.
        if case == count and (extra := next(numbers.tokens, None)) is not None:
            mend = "is the number of cases or of edges too small?"
            raise InputError(
                f"{numbers.where}: {excerpt(extra)} is left over after case {count}, the last; "
                + (mend if is_counted else "is m too small, or the number of cases missing from the top?")
            )
        yield instance


def _read_case(numbers: _Numbers, case: int, count: int) -> Instance:
    size = numbers.take(f"n of case {case}")
    origin = Origin(numbers.where, cases_in_file=count)
    edge_count = numbers.take(f"m of case {case}")
    check_size(size, edge_count, origin.where)
    if size == 0:
        raise InputError(f"{origin.where}: case {case} has no vertices")

    ends: list[int] = []
    seen: dict[str | None, int] = {}
    for index in range(2 * edge_count + 2):
        token = next(numbers.tokens, None)
        if token not in seen:
            is_edge = index < 2 * edge_count
            what = f"edge {index // 2 + 1} of {edge_count}" if is_edge else "the starts"
            seen[token] = vertex = numbers.parse(token, f"a vertex of {what} in case {case}")
            if not 1 <= vertex <= size:
                hint = "; the file looks 0-based, but this format counts from 1" if vertex == 0 else ""
                raise InputError(
                    f"{numbers.where}: vertex {vertex} in {what} of case {case} "
                    f"is out of range 1..{size}{hint}"
                )
        ends.append(seen[token])
    edges = tuple(zip(ends[:-2:2], ends[1:-2:2], strict=True))
    return Instance(range(1, size + 1), edges, ends[-2], ends[-1], origin=origin)


def write(instances: Sequence[Instance]) -> str:
    return f"{len(instances)}\n" + "".join(map(write_case, instances))


def write_case(instance: Instance) -> str:
    where = instance.origin.where
    numbers = _numbering(instance.nodes)
    if instance.bob is None or instance.alice is None:
        raise InputError(f"{where}: judge input needs both starts; give them with --start BOB ALICE")
    if instance.bob not in numbers or instance.alice not in numbers:
        raise InputError(f"{where}: judge input can only start a player on one vertex")
    if instance.facts:
        warn(f"{where}: judge input has no place for facts such as {instance.facts[0]}; they are left out")
    if renamed := [f"{label(vertex)} is {n}" for vertex, n in numbers.items() if vertex != n]:
        warn(f"vertices are renumbered from 1: {', '.join(renamed[:12])}{', ...' * (len(renamed) > 12)}")
    rows = [(len(numbers), len(instance.edges)), *((numbers[a], numbers[b]) for a, b in instance.edges)]
    rows.append((numbers[instance.bob], numbers[instance.alice]))
    return "".join(f"{left} {right}\n" for left, right in rows)


def _numbering(nodes: Sequence[Vertex]) -> dict[Vertex, int]:
    counted = range(1, len(nodes) + 1)
    return dict(zip(counted if set(nodes) == set(counted) else nodes, counted, strict=True))


def answer_line(case: int, verdict: str) -> str:
    return f"Case #{case}: {verdict}"


def write_answers(verdicts: Iterable[str]) -> str:
    return "".join(answer_line(case, verdict) + "\n" for case, verdict in enumerate(verdicts, 1))
