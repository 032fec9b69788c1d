"""Split the text of a table into rows of cells, as people, spreadsheets and libraries write it."""

import csv
import re
import shlex
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice, tee
from typing import NamedTuple

from chase.errors import InputError, excerpt
from chase.formats.names import is_integer
from chase.instance import Origin
from chase.terms import STRING

# Copying from a web page or joining files leaves these behind, and they would make one name into two.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
_WHOLE_LINE_COMMENT = re.compile(r"\s*(#|%|//)")
_STRING_OR_TRAILING_COMMENT = re.compile(rf"({STRING})|\s(?:#|%|//)(?:\s.*|[^,;\t\d]*$)")
_SPREADSHEET_ERROR = re.compile(r"(?:^|[,;\t])(#N/A|#[A-Z/0]+[!?])(?=[,;\t]|$)", re.MULTILINE)
EDGE_DATA = re.compile(r"[\s,;]\{.*\}\s*$")  # the dict that networkx writes after an edge
_TUPLE = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
# While a line is split, the separators inside a tuple are replaced by surrogates, which no text contains.
_HIDE_SEPARATORS = str.maketrans(" ,;", "\ud800\ud801\ud802")
_RESTORE_SEPARATORS = str.maketrans("\ud800\ud801\ud802", " ,;")
_REAL = re.compile(r"[+-]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_BOOLEANS = {"true": 1.0, "false": 0.0}


class Row(NamedTuple):
    line: int
    cells: list[str]


class Table(NamedTuple):
    """A file's rows, of which there is at least one, without blank lines, comments and empty columns."""

    file: str
    origin: Origin
    rows: list[Row]
    comments: dict[int, str]  # by line number
    separator: str | None  # None for spaces
    first_row_text: str

    def error(self, row: Row, message: str) -> InputError:
        return InputError(f"{self.file}:{row.line}: {message}")


def parse_table(text: str, file: str) -> Table:
    """Find the separator of a table, and split its text into rows and comments."""
    if error := _SPREADSHEET_ERROR.search(text):  # It would pass for a comment.
        number = text.count("\n", 0, error.end()) + 1
        raise InputError(f"{file}:{number}: {error[1]} is a spreadsheet's error, not a vertex")
    lines = dict(enumerate(_INVISIBLE.sub("", text).split("\n"), 1))
    # Excel may name the separator in the first line.
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[1]):
        del lines[1]
    separator = declared[1] if declared else _commonest_separator(lines)

    rows, comments = [], {}
    for number, line in _join_quoted_lines(lines, separator, file):
        if _WHOLE_LINE_COMMENT.match(line):
            comments[number] = line
        elif cells := split_line(line, separator, file, number):
            rows.append(Row(number, cells))
    if not rows:
        raise InputError(f"{file}:1: the input is empty")
    if comments:
        rows = sorted(rows + _rows_among_comments(comments, rows, separator, file))
    if not all(all(row.cells) for row in rows):
        rows = _without_empty_columns(rows)
    origin = Origin(f"{file}:{rows[0].line}", text=text)
    return Table(file, origin, rows, comments, separator, lines[rows[0].line])


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    return [Row(line, [cell for column, cell in enumerate(cells) if column in used]) for line, cells in rows]


@lru_cache(maxsize=1024)
def parse_number(cell: str) -> float | None:
    """Return the cell's value, or None if it is no number. A decimal comma, true and false are accepted."""
    if _REAL.fullmatch(cell):
        return float(cell.replace(",", "."))
    return _BOOLEANS.get(cell.lower())


def _commonest_separator(lines: Mapping[int, str]) -> str | None:
    """Return whichever of tab, semicolon and comma the most lines have, or None if no line has any."""
    # Separators do not count inside strings, edge data, tuples and comments.
    ignored = re.compile(rf"{STRING}|\{{.*\}}|{_TUPLE.pattern}|(?:^\s*(?:#|%|//)|\s(?:#|%|//)\s).*")
    counts = dict.fromkeys("\t;,", 0)
    for line in lines.values():
        bare = ignored.sub("x", line).strip()
        for separator in counts:
            counts[separator] += separator in bare
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def _join_quoted_lines(
    lines: Mapping[int, str], separator: str | None, file: str
) -> Iterator[tuple[int, str]]:
    """Yield each line with its number. Lines that one quoted cell spans are joined into one."""
    numbered = iter(lines.items())
    for number, line in numbered:
        if separator and line.count('"') % 2 and not _WHOLE_LINE_COMMENT.match(line):
            # csv finds where the record ends, and the second iterator replays the lines that it took.
            for_csv, replay = tee(chain([line], (later for _, later in numbered)))
            reader = csv.reader(for_csv, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                next(reader)
            except csv.Error:
                raise InputError(f"{file}:{number}: the quotes in this line do not match") from None
            line = " ".join(islice(replay, reader.line_num))
        yield number, line


def split_line(line: str, separator: str | None, file: str, number: int) -> list[str]:
    """Return the cells of one line, without networkx's edge data or a trailing comment."""
    line = EDGE_DATA.sub("", line)
    bare = _STRING_OR_TRAILING_COMMENT.sub(r"\1", line)
    try:
        cells = _split_cells(EDGE_DATA.sub("", bare), separator)
        # In `ann #red`, what looked like a comment is the second vertex.
        if len(cells) == 1 and re.match(r"\s(#|%|//)\S", line[len(bare) :]):
            cells = _split_cells(line, separator)
    except (csv.Error, ValueError):
        raise InputError(f"{file}:{number}: the quotes in this line do not match") from None
    return cells


def _split_cells(line: str, separator: str | None) -> list[str]:
    """Split a line at the separators outside quotes and tuples, and drop empty cells from its end."""
    has_tuples = "(" in line
    if has_tuples:
        line = _TUPLE.sub(_hide_separators, line)
    # A file that is typed by hand may use tabs in some lines and spaces in others.
    if separator and (separator in line or separator != "\t"):
        line = re.sub(r'"[ \xa0]+(?=[,;\t]|$)', '"', line.rstrip())
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True), [])
    elif '"' in line:
        cells = shlex.split(line.replace("'", "\\'"))
    else:
        cells = line.split()
    if has_tuples:
        cells = [cell.translate(_RESTORE_SEPARATORS) for cell in cells]
    cells = [" ".join(cell.split()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _hide_separators(match: re.Match[str]) -> str:
    """Return a matched tuple with its separators masked, so that it stays one cell, unless it has quotes."""
    if '"' in match[0]:
        return match[0]
    return match[0].translate(_HIDE_SEPARATORS)


def _rows_among_comments(
    comments: Mapping[int, str], rows: list[Row], separator: str | None, file: str
) -> list[Row]:
    """Return the lines that look like comments but are data, as `#red,bea` is if `#red` is a vertex.

    Raises InputError for a line that could be either a row or a comment.
    """
    names = {cell for row in rows for cell in row.cells}
    candidates = []
    for number, line in comments.items():
        if re.match(r"\s*(#|%|//)\w", line) and line.count('"') % 2 == 0:
            cells = split_line(line, separator, file, number)
            if len(cells) == len(rows[-1].cells):
                candidates.append(Row(number, cells))
    accepted = []
    while newly_accepted := [row for row in candidates if row.cells[0] in names]:
        accepted += newly_accepted
        candidates = [row for row in candidates if row.cells[0] not in names]
        names.update(cell for row in newly_accepted for cell in row.cells)
    for number, (first, *rest) in candidates:
        is_commented_out = first.lstrip("#%/") in names or all(map(is_integer, names))
        if not is_commented_out and (names.intersection(rest) or (separator and number > rows[0].line)):
            raise InputError(
                f"{file}:{number}: this may be a comment or an edge; if {excerpt(first)} is a vertex, "
                f'put it in "quotes", and if not, put a space after the {first[0]}'
            )
    return accepted
