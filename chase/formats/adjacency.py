"""JSON adjacency lists counted from 0: `[[1],[0,2],[]]` or `{"graph": ...}`, one or more to a file."""

import json
import re
from collections.abc import Iterator

from chase.errors import InputError, excerpt
from chase.instance import Instance, Origin

_NEXT_VALUE = re.compile(r"\S")
_SHAPE = 'expected adjacency lists such as [[1],[0,2],[]], or an object with them under "graph"'


def read(text: str, name: str) -> Iterator[Instance]:
    if not text.strip():
        raise InputError(f"{name}:1: the input is empty")
    decoder = json.JSONDecoder()
    line, counted, end = 1, 0, 0
    while opening := _NEXT_VALUE.search(text, end):
        line += text.count("\n", counted, opening.start())
        counted = opening.start()
        try:
            value, end = decoder.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            found = text[error.pos : error.pos + 1]
            cause = f"found {excerpt(found)}" if found else "the file is cut short"
            curly = " (a curly quote)" if found and found in "“”" else ""
            raise InputError(
                f"{name}:{error.lineno}: not JSON: {error.msg.lower()}, but {cause}{curly}"
            ) from None
        except (RecursionError, ValueError):
            raise InputError(f"{name}:{line}: a number is too long, or the nesting too deep") from None
        yield _read_graph(value, text[counted:end], name, line)


def _read_graph(value: object, text: str, name: str, line: int) -> Instance:
    lists = value.get("graph") if isinstance(value, dict) else value
    if not isinstance(lists, list) or not all(isinstance(row, list) for row in lists):
        raise InputError(f"{name}:{line}: {_SHAPE}")
    if isinstance(value, dict) and {"bob", "alice", "start", "starts"} & value.keys():
        raise InputError(
            f"{name}:{line}: starts are not read from JSON; remove them and use --start BOB ALICE"
        )
    for vertex, row in enumerate(lists):
        for target in row:
            if type(target) is not int or not 0 <= target < len(lists):
                hint = (
                    "; the file looks 1-based, but this format counts from 0" if target == len(lists) else ""
                )
                raise InputError(
                    f"{name}:{line + _row_line(text, vertex)}: vertex {vertex} lists "
                    f"{json.dumps(target)[:40]}, which is not a vertex from 0 to {len(lists) - 1}{hint}"
                )
    edges = [(vertex, target) for vertex, row in enumerate(lists) for target in row]
    return Instance(range(len(lists)), edges, origin=Origin(f"{name}:{line}"))


def _row_line(text: str, row: int) -> int:
    """How many lines below the value's first this row opens. json keeps no places, so count brackets."""
    start = max(text.find('"graph"'), 0)
    brackets = [bracket.start() for bracket in re.compile(r"\[").finditer(text, start)]
    return text.count("\n", 0, brackets[row + 1])
