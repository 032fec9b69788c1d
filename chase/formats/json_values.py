"""Split a stream of JSON values into the text of each, and parse one with a clear message on failure."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from chase.errors import InputError, LimitError, Location, excerpt
from chase.formats.building import validate_nesting
from chase.instance import MAX_EDGES
from chase.text import validate_length

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*"|[\[\]{}]')
_START_OF_GRAPH = re.compile(r"\[\[|\{|graph\s*=")
_AFTER_VALUE = re.compile(r"\s*(?:$|[;\[{]|graph)")


def split_values(stream: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """Yield the starting line number and the text of each top-level JSON value in the stream.

    Only brackets are counted, so a pipe is read as it comes, and a bad value does not spoil later ones.
    """
    pieces: list[str] = []  # of the current value
    first_line = depth = length = edge_count = 0
    last_character = ""
    for number, line in enumerate(stream, 1):
        if depth and last_character not in ",:[{" and _START_OF_GRAPH.match(line):
            # The value before this one was never closed.
            yield first_line, "".join(pieces)
            pieces, depth = [], 0
        if not pieces:
            first_line, length, edge_count = number, 0, 0
        length += len(line)
        # Node-link data names a source for each edge. Other layouts have a list for each pair or vertex.
        edge_count += line.count('"source"') or line.count("]")
        validate_length(length, f"{name}:{first_line}")
        if edge_count > MAX_EDGES + 1:
            raise LimitError(f"{name}:{first_line}: there are more edges than the limit of {MAX_EDGES:,}")

        begin = 0
        for token in _STRING_OR_BRACKET.finditer(line):
            if token[0] in "[{":
                depth += 1
                validate_nesting(depth, name, number)
            elif token[0] in "]}":
                depth -= 1
                if depth < 0 or (depth == 0 and not _AFTER_VALUE.match(line, token.end())):
                    depth = 0
                    break  # The rest of the line stays with this value, so that parsing reports it.
                if depth == 0:
                    yield first_line, "".join(pieces) + line[begin : token.end()]
                    pieces, first_line, begin = [], number, token.end()
        rest = line[begin:]
        last_character = line.rstrip()[-1:] or last_character
        if pieces or rest.strip(" \t\n;"):
            pieces.append(rest)
            if not depth and last_character != "=":
                yield first_line, "".join(pieces)
                pieces = []
    if pieces:
        yield first_line, "".join(pieces)


def parse_value(text: str, start: Location) -> Any:
    """Return the JSON value in the text. A repeated key is refused, as json would keep only the last."""

    def object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        """Return a dict of the pairs, or raise InputError if a key occurs twice."""
        result = dict(pairs)
        if len(result) < len(pairs):
            key = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise InputError(f"{start}: the key {excerpt(key)} occurs twice; keep one")
        return result

    try:
        return json.loads(text, object_pairs_hook=object_without_repeats)
    except json.JSONDecodeError as error:
        character = text[error.pos : error.pos + 1]
        cause = f"found {excerpt(character)}" if character else "the value is cut short"
        if character in ("“", "”"):
            cause += " (a curly quote)"
        line = start.line + error.lineno - 1
        raise InputError(f"{start.file}:{line}: not JSON: {error.msg.lower()}, but {cause}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{start}: a number is too long, or the nesting too deep") from None
