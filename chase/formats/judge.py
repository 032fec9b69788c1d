"""The contest's format: T, then for each case `n m`, m edges `from to`, and the starts `x y`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from chase.errors import Attempt, InputError, attempt, excerpt
from chase.formats import tables
from chase.instance import Instance, Origin, check_size
from chase.terms import INTEGERS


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
            raise InputError(
                f"{self.where}: expected {what}, a whole number from 0 up, but found {excerpt(token)}"
            )
        if len(digits) > 40 or int(digits) not in INTEGERS:
            raise InputError(f"{self.where}: {what}, {token[:40]}, does not fit a 32-bit integer")
        return int(digits)


def read(stream: Iterable[str], name: str) -> Iterator[Attempt[Instance]]:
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
    # After a bad case the numbers may be out of step, so later ones wait until the file ends rightly.
    held: list[Attempt[Instance]] = []
    try:
        for case in range(1, count + 1):
            attempted = _read_case(numbers, case, count)
            # Leftovers may mean that m is too small and the starts were misread, so look before answering.
            if case == count and not attempted.error and (extra := next(numbers.tokens, None)) is not None:
                mend = "is the number of cases or of edges too small?"
                raise InputError(
                    f"{numbers.where}: {excerpt(extra)} is left over after case {count}, the last; "
                    + (mend if is_counted else "is m too small, or the number of cases missing from the top?")
                )
            if held or attempted.error:
                held.append(attempted)
            else:
                yield attempted
    except InputError as error:
        raise (held[0].error or error) if held else error from None
    yield from held[:1] if held and next(numbers.tokens, None) is not None else held


def _read_case(numbers: _Numbers, case: int, count: int) -> Attempt[Instance]:
    size = numbers.take(f"n of case {case}")
    origin = Origin(numbers.where, cases_in_file=count)
    edge_count = numbers.take(f"m of case {case}")
    check_size(size, edge_count, origin.where)

    def vertex(token: str | None, index: int) -> int:
        what = f"edge {index // 2 + 1} of {edge_count}" if index < 2 * edge_count else "the starts"
        number = numbers.parse(token, f"a vertex of {what} in case {case}")
        if not 1 <= number <= size:
            hint = "; the file looks 0-based, but this format counts from 1" if number == 0 else ""
            raise InputError(
                f"{numbers.where}: vertex {number} in {what} of case {case} is out of range 1..{size}{hint}"
            )
        return number

    fault = None if size else InputError(f"{origin.where}: case {case} has no vertices")
    ends: list[int] = []
    seen: dict[str | None, int] = {}
    for index in range(2 * edge_count + 2):
        token = next(numbers.tokens, None)
        if token not in seen:
            try:
                seen[token] = vertex(token, index)
            except InputError as error:
                fault, seen[token] = fault or error, 0
                if token is None:
                    raise fault from None
        ends.append(seen[token])
    if fault:
        return Attempt(error=fault)
    edges = tuple(zip(ends[:-2:2], ends[1:-2:2], strict=True))
    return attempt(Instance, range(1, size + 1), edges, ends[-2], ends[-1], origin=origin)


def write(instances: Sequence[Instance]) -> str:
    return f"{len(instances)}\n" + "".join(map(write_case, instances))


def write_case(instance: Instance) -> str:
    where = instance.origin.where
    if instance.bob is None or instance.alice is None:
        raise InputError(f"{where}: judge input needs both starts; give them with --start BOB ALICE")
    if instance.bob not in instance.nodes or instance.alice not in instance.nodes:
        raise InputError(f"{where}: judge input can only start a player on one vertex")
    tables.warn_of_losses(instance, "judge input", keeps_starts=True)
    numbers = tables.numbering(instance, first=1)
    rows = [(len(numbers), len(instance.edges)), *((numbers[a], numbers[b]) for a, b in instance.edges)]
    rows.append((numbers[instance.bob], numbers[instance.alice]))
    return "".join(f"{left} {right}\n" for left, right in rows)


def answer_line(case: int, verdict: str) -> str:
    return f"Case #{case}: {verdict}"
