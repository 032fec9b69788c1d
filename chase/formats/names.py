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
# These are a missing value, an unknown arrow, and a name with half a pair of brackets, as in [1, 2].
_NOT_A_NAME = re.compile(r"NA|<NA>|N/A|n/a|NaN|nan|NULL|null|None|[-?<=>→↔]+|\[[^]]*|[^[]*\],?")
_MIN_LETTERS_IN_WORD = 3  # Shorter names, such as a and A, are often meant to differ.


def is_integer(text: str) -> bool:
    """Return whether the text is an integer, in any of the ways that tables spell one."""
    return INTEGER.fullmatch(text) is not None and float(text).is_integer()


def build_from_names(
    lines: Mapping[str, int], links: Iterable[NamedLink], file: str, origin: Origin, layout: str
) -> Instance:
    """Build an Instance from edges whose ends are given as text, after validating the names.

    `lines` maps every name to the number of a line that it is on.
    """
    words = [name for name in lines if not is_integer(name)]
    if words:
        _validate_names(lines, words, file, origin.text or "")
        vertices = _named_vertices(lines)
    else:
        vertices = _numbered_vertices(lines, file)
    converted = [(vertices[source], vertices[target], direction) for source, target, direction in links]
    return build_instance(vertices.values(), converted, origin, layout=layout)


def _numbered_vertices(lines: Mapping[str, int], file: str) -> dict[str, Vertex]:
    """Map each numeric name, such as "7" or "7.0", to an integer vertex.

    Both 01 and 1 in one file are refused.
    """
    for name, line in lines.items():
        if re.fullmatch(r"0\d+", name) and str(int(name)) in lines:
            raise InputError(
                f"{file}:{line}: {name} and {int(name)} may be one vertex or two; "
                "spell them alike, or give one another name"
            )
    return {name: vertex_from_name(str(int(float(name)))) for name in lines}


def _validate_names(lines: Mapping[str, int], words: list[str], file: str, text: str) -> None:
    """Raise InputError if one of the non-integer names (`words`) does not look like a vertex."""
    for word in words:
        if _NOT_A_NAME.fullmatch(word) and f'"{word}"' not in text:
            raise InputError(
                f"{file}:{lines[word]}: {excerpt(word)} is a missing value, an unknown arrow or a stray "
                'bracket; correct it or remove it, or put it in "quotes" if it is a vertex'
            )
        parts = re.split(" ?[,;] ?", word)
        if len(parts) > 1 and lines.keys() >= set(parts):
            raise InputError(
                f"{file}:{lines[word]}: {excerpt(word)} may be one vertex or several; "
                "give each edge a line of its own, or rename the vertex"
            )
    validate_letter_case({word: f"{file}:{lines[word]}" for word in words})
    if 2 * len(words) <= len(lines):
        warn(f"{file}:{lines[words[0]]}: {excerpt(words[0])} stands among numbers, and is read as a name")


def _named_vertices(names: Iterable[str]) -> dict[str, Vertex]:
    """Map each name to a vertex, in a file where some names are not integers."""
    # Unicode can encode an accented letter in two ways. The first one in the file is kept.
    first_spellings: dict[str, str] = {}
    vertices = {}
    for name in names:
        spelling = first_spellings.setdefault(unicodedata.normalize("NFC", name), name)
        vertices[name] = vertex_from_name(spelling)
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
