"""Vertices as Python values, and their conversion to and from ASP text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple

from chase.errors import InputError, excerpt

INTEGERS = range(-(2**31), 2**31)  # clingo silently wraps other integers
_MAX_TERM_DEPTH = 10_000
_MIN_NAME_FOR_TYPOS = 3  # characters

STRING = r'"(?:[^"\\\n]|\\["\\n])*"'
IDENTIFIER = r"[_']*[a-z][A-Za-z0-9_']*"
NUMBER = r"(?<![\w'])(?:0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+|[0-9]+)"
_DECIMAL = re.compile(r"0|-?[1-9][0-9]{0,9}")
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff]")


@dataclass(frozen=True)
class Term:
    """A ground ASP term other than a number or a string, such as ``home`` or ``cell(1,2)``.

    A Term can be a vertex, a start, a fact of an Instance or the value of a constant. ``text`` is the term
    as ASP, and is normalised to the way clingo prints it. InputError is raised if it is not one such term.
    """

    text: str

    def __post_init__(self) -> None:
        parsed = parse_vertex(self.text)
        if not isinstance(parsed, Term):
            raise _not_a_term_error(self.text)
        object.__setattr__(self, "text", parsed.text)

    def __str__(self) -> str:
        return self.text


class _Quoted(str):
    """A string that is shown in quotes, as another vertex of its graph would read the same."""


Vertex = int | str | Term
Player = Literal["bob", "alice"]
PLAYERS: tuple[Player, Player] = ("bob", "alice")
# Where a player stands: on a vertex, on one for each of several pieces, or nowhere, having no piece.
Place = Vertex | tuple[Vertex, ...] | None


class Signature(NamedTuple):
    """A predicate's name and arity, such as edge/2."""

    name: str
    arity: int

    def __str__(self) -> str:
        return f"{self.name}/{self.arity}"


NODE, EDGE, START = Signature("node", 1), Signature("edge", 2), Signature("start", 2)
BOARD = frozenset({NODE, EDGE, START})


def parse_vertex(text: str) -> Vertex:
    """Parse a user's text as one ground term, or raise InputError."""
    if _DECIMAL.fullmatch(text) and int(text) in INTEGERS:
        return int(text)
    import clingo

    if not _is_safe_to_parse(text):
        raise _not_a_term_error(text)
    try:
        return from_asp(str(clingo.parse_term(text)))
    except RuntimeError:
        raise _not_a_term_error(text) from None


def _not_a_term_error(text: str) -> InputError:
    return InputError(f"{excerpt(text)} is not a ground term, such as home or cell(1,2)")


def _is_safe_to_parse(text: str) -> bool:
    """Return whether clingo can parse this text as a term without crashing this process.

    Very deep terms and some divisions crash it, so only a plain subset of terms is let through.
    """
    bare = re.sub(STRING, " ", text)
    if _UNWRITABLE.search(text) or not re.fullmatch(r"[\w'(),#\s-]*", bare, re.ASCII):
        return False
    if re.search(r"(?<![\w'])not(?![\w'])", bare):  # This is a keyword in programs, though not in terms.
        return False
    for minus, digits in re.findall(rf"(-\s*)?({NUMBER})", bare):
        if not fits_in_32_bits(digits, is_negative=bool(minus)):
            return False
    depths = accumulate(1 if bracket == "(" else -1 for bracket in re.findall("[()]", bare))
    return max(depths, default=0) <= _MAX_TERM_DEPTH


def fits_in_32_bits(digits: str, is_negative: bool) -> bool:
    """Return whether an integer literal, in any base that clingo reads, fits in 32 bits."""
    if len(digits) > 40:
        return False
    value = int(digits, 10 if digits.isdigit() else 0)
    return (-value if is_negative else value) in INTEGERS


def is_writable(vertex: object) -> bool:
    """Return whether a value can be written as ASP, so that clingo reads back the same vertex."""
    if type(vertex) is int:
        return vertex in INTEGERS
    return isinstance(vertex, Term) or (isinstance(vertex, str) and not _UNWRITABLE.search(vertex))


def to_asp(vertex: Vertex) -> str:
    """Return a vertex as ASP text."""
    if isinstance(vertex, str):
        return '"' + vertex.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
    return str(vertex)


def from_asp(text: str) -> Vertex:
    """Return the vertex for a term as clingo prints it. Such text needs no parsing or checking."""
    if text[0] == '"':
        return re.sub(r"\\(.)", lambda escape: "\n" if escape[1] == "n" else escape[1], text[1:-1])
    return int(text) if _DECIMAL.fullmatch(text) else term_from_clingo_text(text)


def term_from_clingo_text(text: str) -> Term:
    """Return a Term for text as clingo prints it, without the cost of parsing it again."""
    term = object.__new__(Term)
    object.__setattr__(term, "text", text)
    return term


def vertex_from_name(name: str) -> Vertex:
    """Convert a name in a graph file to a vertex: an integer, a bare ASP name, or else a string.

    A name is left bare so that ``-c hole=n3`` finds it.
    """
    if _DECIMAL.fullmatch(name) and int(name) in INTEGERS:
        return int(name)
    if re.fullmatch(r"_*[a-z][A-Za-z0-9_']*", name) and name != "not":
        return term_from_clingo_text(name)
    return name


def split_atom(atom: str) -> tuple[str, list[str]]:
    """Split an atom, as clingo prints it, into its name and arguments. Symbol.arguments is far slower."""
    name, _, rest = atom.partition("(")
    inside = rest[:-1]
    if '"' not in inside and "(" not in inside.replace("()", ""):
        return name, inside.split(",") if inside else []
    # Most other atoms nest only one level deep, and one regular expression splits those.
    shallow_arguments = _SHALLOW_ARGUMENT.findall(inside)
    if ",".join(shallow_arguments) == inside:
        return name, shallow_arguments
    arguments, depth, begin = [], 0, 0
    for mark in _PUNCTUATION.finditer(inside):
        if mark[0] == "(":
            depth += 1
        elif mark[0] == ")":
            depth -= 1
        elif mark[0] == "," and depth == 0:
            arguments.append(inside[begin : mark.start()])
            begin = mark.end()
    return name, [*arguments, inside[begin:]]


_PUNCTUATION = re.compile(rf"{STRING}|[(),]")
_SHALLOW_ARGUMENT = re.compile(rf'(?:[^(),"]+|\([^()"]*\)|{STRING})+')


def signature_of(atom: str) -> Signature:
    """Return the predicate of an atom as clingo prints it."""
    name, arguments = split_atom(atom)
    return Signature(name, len(arguments))


def natural_order(vertex: Vertex) -> tuple[int, int, str]:
    """Return a sort key that puts 2 before 10, also inside names."""
    if isinstance(vertex, int):
        return 0, vertex, ""
    return 1, 0, re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), str(vertex))


def with_distinct_labels(vertices: Iterable[Vertex]) -> list[Vertex]:
    """Return the vertices, with any string that would print like another vertex marked to print in quotes.

    For example, the string "a" keeps its quotes beside the term a, so that no two labels are the same.
    """
    listed = list(vertices)
    bare = {str(vertex) for vertex in listed if not isinstance(vertex, str)}
    # A string that gains quotes may then clash with another string that has quotes of its own.
    while clashing := {vertex for vertex in listed if type(vertex) is str and vertex in bare}:
        listed = [_Quoted(vertex) if vertex in clashing else vertex for vertex in listed]
        bare = set(map(to_asp, clashing))
    return listed


def label(place: Place) -> str:
    """Format a player's location for display on one line: a vertex, "(1,2)" for several, or "-" for none."""
    if isinstance(place, tuple):
        return "(" + ",".join(map(label, place)) + ")"
    if place is None:
        return "-"
    text = to_asp(place) if isinstance(place, _Quoted) else str(place)
    return text if text.isprintable() and text else repr(place)


def to_json(place: Place) -> object:
    """Convert a player's location to a JSON value: a vertex, a list for several pieces, or None for none."""
    if isinstance(place, tuple):
        return [to_json(vertex) for vertex in place]
    if isinstance(place, _Quoted) and not _DECIMAL.fullmatch(place):
        return to_asp(place)
    return place.text if isinstance(place, Term) else place


def nearly_matches(one: str, other: str) -> bool:
    """Return whether two names, given as ASP text, differ only in quotes, letter case or one typo.

    A typo is one character added, dropped or changed, or two neighbours swapped. It does not count in
    very short names or in digits, since a and b, or room1 and room2, are how vertices are usually named.
    """
    one, other = one.strip('"').strip(), other.strip('"').strip()
    if max(len(one), len(other)) < _MIN_NAME_FOR_TYPOS:
        return one == other
    one, other = one.casefold(), other.casefold()
    if one == other:
        return True
    if re.sub("[-0-9]", "", one) == re.sub("[-0-9]", "", other) and re.search("[0-9]", one + other):
        return False
    while one[:1] == other[:1]:  # Drop the common prefix, so that any typo comes first.
        one, other = one[1:], other[1:]
    is_swap = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    return one[1:] == other[1:] or one[1:] == other or one == other[1:] or is_swap
