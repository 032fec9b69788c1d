"""The text of a table as rows of cells, as people, spreadsheets and libraries write it."""

import csv
import re
import shlex
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, islice, tee
from typing import NamedTuple

from chase.errors import InputError, excerpt, warn
from chase.terms import STRING, Vertex, vertex_named

INTEGER = re.compile(r"[+-]?\d{1,10}(?:\.0+)?|[+-]?\d(?:\.\d+)?[eE]\+0\d")
_WHOLE_LINE_COMMENT = re.compile(r"\s*(#|%|//)")
_LAST_COMMENT = re.compile(rf"{STRING}|\s(?:#|%|//)(?:\s.*|[^,;\t\d]*$)")
_SPREADSHEET_ERROR = re.compile(r"(?:^|[,;\t])(#N/A|#[A-Z/0]+[!?])(?=[,;\t]|$)", re.MULTILINE)
_NO_VALUE = re.compile(r"n/?a|nan|null|none|[-?]", re.IGNORECASE)
_EDGE_DATA = re.compile(r"[\s,;]\{.*\}\s*$")  # as networkx writes it
_TUPLE = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
# Inside a tuple, separators are set aside as characters that no text has.
_HIDE, _SHOW = (
    str.maketrans(*pair) for pair in ((" ,;", "\ud800\ud801\ud802"), ("\ud800\ud801\ud802", " ,;"))
)


class Row(NamedTuple):
    line: int
    cells: list[str]


def rows_of(text: str, name: str) -> list[Row]:
    if error := _SPREADSHEET_ERROR.search(text):  # It would pass for a comment.
        number = text.count("\n", 0, error.end()) + 1
        raise InputError(f"{name}:{number}: {error[1]} is a spreadsheet's error, not a vertex")
    written = dict(enumerate(text.replace("\ufeff", "").split("\n"), 1))
    separator = _separator(written)
    lines, comments = dict[int, str](), dict[int, str]()
    for number, line in _records(written, separator, name):
        (comments if _WHOLE_LINE_COMMENT.match(line) else lines)[number] = line
    rows = [Row(number, cells_of(line, separator, name, number)) for number, line in lines.items()]
    rows = [row for row in rows if row.cells]
    if rows and comments:
        rows = sorted(rows + _rows_among(comments, rows, separator, name))
    if not rows:
        raise InputError(f"{name}:1: the input is empty")
    if all(all(row.cells) for row in rows):
        return rows
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    return [Row(line, [cell for at, cell in enumerate(cells) if at in used]) for line, cells in rows]


def _separator(lines: dict[int, str]) -> str | None:
    """The one that most lines have, or None for spaces. A spreadsheet's own line about it is taken out."""
    data = {n: line for n, line in lines.items() if line.strip() and not _WHOLE_LINE_COMMENT.match(line)}
    if data and (declared := re.fullmatch(r'"?sep=(.)"?\s*', data[min(data)])):
        del lines[min(data)]
        return declared[1]
    hidden = re.compile(rf"{STRING}|\{{.*\}}|{_TUPLE.pattern}|\s(?:#|%|//)\s.*")
    counts = dict.fromkeys("\t;,", 0)
    for line in data.values():
        bare = hidden.sub("x", line).strip()
        for mark in counts:
            counts[mark] += mark in bare
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def _records(lines: dict[int, str], separator: str | None, name: str) -> Iterator[tuple[int, str]]:
    """Without blank lines. A quoted cell may go on over several lines, and csv knows where it ends."""
    numbered = iter(lines.items())
    for number, line in numbered:
        if separator and line.count('"') % 2 and not _WHOLE_LINE_COMMENT.match(line):
            fed, taken = tee(chain([line], (later for _, later in numbered)))
            reader = csv.reader(fed, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                next(reader)
            except csv.Error:
                raise InputError(f"{name}:{number}: the quotes in this line do not match") from None
            line = " ".join(islice(taken, reader.line_num))
        if line.strip():
            yield number, line


def has_edge_data(line: str) -> bool:
    return bool(_EDGE_DATA.search(line))


def cells_of(line: str, separator: str | None, name: str, number: int) -> list[str]:
    line = _EDGE_DATA.sub("", line)
    bare = _LAST_COMMENT.sub(lambda found: found[0] if found[0].startswith('"') else "", line)
    try:
        cells = _split(_EDGE_DATA.sub("", bare), separator)
        if len(cells) == 1 and re.match(r"\s(#|%|//)\S", line[len(bare) :]):  # as in `ann #red`
            cells = _split(line, separator)
    except (csv.Error, ValueError):
        raise InputError(f"{name}:{number}: the quotes in this line do not match") from None
    return cells


def _split(line: str, separator: str | None) -> list[str]:
    if has_tuples := "(" in line:
        line = _TUPLE.sub(lambda found: found[0] if '"' in found[0] else found[0].translate(_HIDE), line)
    if separator and (separator in line or separator != "\t"):
        line = re.sub(r'"[ \xa0]+(?=[,;\t]|$)', '"', line.rstrip())
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True), [])
    else:
        cells = shlex.split(line.replace("'", "\\'")) if '"' in line else line.split()
    cells = [" ".join((cell.translate(_SHOW) if has_tuples else cell).split()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _rows_among(comments: Mapping[int, str], rows: list[Row], separator: str | None, name: str) -> list[Row]:
    """A line such as `#red,bea` is a row, if `#red` is a name elsewhere in the table."""
    names, width = {cell for row in rows for cell in row.cells}, len(rows[-1].cells)
    doubtful = [
        Row(number, cells)
        for number, line in comments.items()
        if re.match(r"\s*(#|%|//)\w", line) and line.count('"') % 2 == 0
        if len(cells := cells_of(line, separator, name, number)) == width
    ]
    found = []
    while more := [row for row in doubtful if row.cells[0] in names]:
        found += more
        doubtful = [row for row in doubtful if row.cells[0] not in names]
        names.update(cell for row in more for cell in row.cells)
    for line, (first, *rest) in doubtful:
        is_struck_out = first.lstrip("#%/") in names or all(map(INTEGER.fullmatch, names))
        if not is_struck_out and (names.intersection(rest) or (separator and line > rows[0].line)):
            raise InputError(
                f"{name}:{line}: this may be a comment or an edge; if {excerpt(first)} is a vertex, "
                f'put it in "quotes", and if not, put a space after the {first[0]}'
            )
    return found


def vertices_for(lines: Mapping[str, int], name: str) -> dict[str, Vertex]:
    """For each name, given with a line that it is on. A spreadsheet may write 1 as 1.0 or 01."""
    words = [text for text in lines if not (INTEGER.fullmatch(text) and float(text).is_integer())]
    if not words:
        numbers = {text: vertex_named(str(int(float(text)))) for text in lines}
        for text in lines:
            if re.fullmatch(r"0\d+", text) and (short := str(int(text))) in lines:
                raise InputError(
                    f"{name}:{lines[text]}: {text} and {short} may be one vertex or two; "
                    "spell them alike, or give one another name"
                )
        return numbers
    if 2 * len(words) <= len(lines):
        for word in filter(_NO_VALUE.fullmatch, words):
            raise InputError(
                f"{name}:{lines[word]}: {excerpt(word)} stands for a missing value, not a vertex; "
                "fill it in, or remove the row"
            )
        warn(f"{name}:{lines[words[0]]}: {excerpt(words[0])} stands among numbers, and is read as a name")
    # Unicode spells some letters in two ways, which look the same and are the same.
    spellings: dict[str, str] = {}
    same = {text: spellings.setdefault(unicodedata.normalize("NFC", text), text) for text in lines}
    by_letters = defaultdict[str, list[str]](list)
    for text in spellings.values():
        by_letters[text.casefold()].append(text)
    for one, other, *_ in [alike for alike in by_letters.values() if len(alike) > 1][:1]:
        warn(
            f"{name}:{lines[other]}: {excerpt(one)} and {excerpt(other)} differ only in letter case, "
            "and are read as two vertices"
        )
    return {text: vertex_named(same[text]) for text in lines}
