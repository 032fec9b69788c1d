"""Turn the names in a file into vertices, and refuse names that are probably typing mistakes."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from chase.errors import InputError, excerpt, warn
from chase.formats.building import build_instance
from chase.formats.directions import Direction
from chase.instance import Instance, Origin
from chase.terms import Vertex, vertex_from_name

NamedLink = tuple[str, str, Direction]
# A spreadsheet or numpy may write 1 as 1.0, 01 or 1.000e+00.
INTEGER = re.compile(r"[+-]?\d{1,10}(?:\.0+)?|[+-]?\d(?:\.\d+)?[eE]\+0\d")
_NOT_A_NAME = re.compile(r"n/?a|nan|null|none|[-?<=>→↔]+", re.IGNORECASE)
_MIN_LETTERS_IN_WORD = 3  # Shorter names, such as a and A, are often meant to differ.


def is_integer(text: str) -> bool:
    """Return whether the text is an integer, in any of the ways that tables spell one."""
    return INTEGER.fullmatch(text) is not None and float(text).is_integer()


def build_from_names(
    lines: Mapping[str, int], links: Iterable[NamedLink], file: str, origin: Origin, layout: str
) -> Instance:
    """Return the Instance for links between names. `lines` maps every name to a line that it is on."""
    words = [name for name in lines if not is_integer(name)]
    vertices = _named_vertices(lines, words, file) if words else _numbered_vertices(lines, file)
    converted = [(vertices[source], vertices[target], direction) for source, target, direction in links]
    return build_instance(vertices.values(), converted, origin, layout=layout)


def _numbered_vertices(lines: Mapping[str, int], file: str) -> dict[str, Vertex]:
    """Map each name to its integer. Both 01 and 1 in one file are refused."""
    for name, line in lines.items():
        if re.fullmatch(r"0\d+", name) and str(int(name)) in lines:
            raise InputError(
                f"{file}:{line}: {name} and {int(name)} may be one vertex or two; "
                "spell them alike, or give one another name"
            )
    return {name: vertex_from_name(str(int(float(name)))) for name in lines}


def _named_vertices(lines: Mapping[str, int], words: list[str], file: str) -> dict[str, Vertex]:
    """Map each name to a vertex, in a file where some names (`words`) are not integers."""
    if 2 * len(words) <= len(lines):
        if placeholder := next(filter(_NOT_A_NAME.fullmatch, words), None):
            raise InputError(
                f"{file}:{lines[placeholder]}: {excerpt(placeholder)} is a missing value or an unknown "
                "arrow, not a vertex; fill it in, or remove it"
            )
        warn(f"{file}:{lines[words[0]]}: {excerpt(words[0])} stands among numbers, and is read as a name")
    validate_letter_case({word: f"{file}:{lines[word]}" for word in words})
    # Unicode can encode an accented letter in two ways. The first one in the file is kept.
    first_spellings: dict[str, str] = {}
    vertices = {}
    for name in lines:
        vertices[name] = vertex_from_name(
            first_spellings.setdefault(unicodedata.normalize("NFC", name), name)
        )
    return vertices


def validate_letter_case(places: Mapping[str, str]) -> None:
    """Raise InputError if two long names differ only in letter case. `places` maps names to "FILE:LINE"."""
    first_spellings: dict[str, str] = {}
    for spelling, where in places.items():
        name = unicodedata.normalize("NFC", spelling)
        first = first_spellings.setdefault(name.casefold(), name)
        if first != name and sum(map(str.isalpha, name)) >= _MIN_LETTERS_IN_WORD:
            raise InputError(
                f"{where}: {excerpt(first)} and {excerpt(name)} differ only in letter case; "
                "spell them alike, or give one another name"
            )
