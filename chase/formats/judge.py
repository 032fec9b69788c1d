"""The contest's format: T, then for each case `n m`, m edges `from to`, and the starts `x y`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from chase.errors import InputError, Outcome, capture, excerpt
from chase.formats import tables
from chase.instance import Instance, Origin, validate_graph_size
from chase.terms import INTEGERS


class _Tokens:
    """The tokens of a file. As for a judge, line breaks mean nothing; lines are counted for messages."""

    def __init__(self, lines: Iterable[tuple[int, list[str]]], name: str) -> None:
        self.name = name
        self.line = 0
        self.tokens = self._tokens(lines)

    def _tokens(self, lines: Iterable[tuple[int, list[str]]]) -> Iterator[str]:
        for line, tokens in lines:
            self.line = line
            yield from tokens

    @property
    def where(self) -> str:
        return f"{self.name}:{self.line}"

    def take(self, what: str) -> int:
        """Return the next token as a whole number. `what` describes it in the error message."""
        return self.parse(next(self.tokens, None), what)

    def parse(self, token: str | None, what: str) -> int:
        """Return a token as a whole number, or raise InputError. None stands for the end of the input."""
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


def read(stream: Iterable[str], name: str) -> Iterator[Outcome[Instance]]:
    """Yield each case as soon as it is read. A file of one case may leave out the number of cases."""
    lines: Iterator[tuple[int, list[str]]] = (
        (number, tokens) for number, line in enumerate(stream, 1) if (tokens := line.split())
    )
    first_line = next(lines, None)
    if first_line is None:
        raise InputError(f"{name}:1: the input is empty")
    # A case has an even number of tokens, so an odd number means that the count of cases comes first.
    # A first line of one or two tokens tells which it is. After a longer one, the whole file must be counted.
    counted_lines = [first_line]
    if len(first_line[1]) > 2:
        counted_lines += lines
    is_counted = sum(len(tokens) for _, tokens in counted_lines) % 2 == 1
    numbers = _Tokens(chain(counted_lines, lines), name)
    count = numbers.take("the number of cases") if is_counted else 1
    if count == 0:
        raise InputError(f"{numbers.where}: the number of cases is 0, so there is nothing to solve")
    # After a bad case the numbers may be out of step, so later cases wait until the file has ended correctly.
    held: list[Outcome[Instance]] = []
    try:
        for case in range(1, count + 1):
            outcome = _read_case(numbers, case, count)
            if case == count and not outcome.error:
                # Extra tokens may mean that m is too small and the starts were misread, so check first.
                _validate_end_of_input(numbers, count, is_counted)
            if held or outcome.error:
                held.append(outcome)
            else:
                yield outcome
    except InputError as error:
        first_error = held[0].error if held else None
        raise first_error or error from None
    if held and next(numbers.tokens, None) is not None:
        yield held[0]
    else:
        yield from held


def _validate_end_of_input(numbers: _Tokens, count: int, is_counted: bool) -> None:
    """Raise InputError if any token follows the last case."""
    extra = next(numbers.tokens, None)
    if extra is None:
        return
    if is_counted:
        hint = "is the number of cases or of edges too small?"
    else:
        hint = "is m too small, or the number of cases missing from the top?"
    raise InputError(f"{numbers.where}: {excerpt(extra)} is left over after case {count}, the last; {hint}")


def _read_case(numbers: _Tokens, case: int, count: int) -> Outcome[Instance]:
    """Read all the tokens of one case, even after a bad vertex, so that the next case can be read."""
    size = numbers.take(f"n of case {case}")
    origin = Origin(numbers.where, cases_in_file=count)
    edge_count = numbers.take(f"m of case {case}")
    validate_graph_size(size, edge_count, origin.where)

    def vertex(token: str | None, index: int) -> int:
        """Parse the case's vertex token with this index, and raise InputError if it is out of range."""
        what = f"edge {index // 2 + 1} of {edge_count}" if index < 2 * edge_count else "the starts"
        number = numbers.parse(token, f"a vertex of {what} in case {case}")
        if not 1 <= number <= size:
            hint = "; the file looks 0-based, but this format counts from 1" if number == 0 else ""
            raise InputError(
                f"{numbers.where}: vertex {number} in {what} of case {case} is out of range 1..{size}{hint}"
            )
        return number

    first_error = None if size else InputError(f"{origin.where}: case {case} has no vertices")
    ends: list[int] = []
    vertices: dict[str | None, int] = {}  # Each distinct token is parsed only once.
    for index in range(2 * edge_count + 2):
        token = next(numbers.tokens, None)
        if token not in vertices:
            try:
                vertices[token] = vertex(token, index)
            except InputError as error:
                first_error = first_error or error
                vertices[token] = 0
                if token is None:
                    raise first_error from None
        ends.append(vertices[token])
    if first_error:
        return Outcome(error=first_error)
    edges = tuple(zip(ends[:-2:2], ends[1:-2:2], strict=True))
    return capture(Instance, range(1, size + 1), edges, ends[-2], ends[-1], origin=origin)


def write(instances: Sequence[Instance]) -> str:
    """Return the cases as one file of judge input."""
    return f"{len(instances)}\n" + "".join(map(write_case, instances))


def write_case(instance: Instance) -> str:
    """Return one case as judge input, without the number of cases."""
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
    """Return the line that the contest expects for a case, such as `Case #1: Yes`."""
    return f"Case #{case}: {verdict}"
