"""Vertices as Python values, and their spelling in ASP."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from chase.errors import InputError, excerpt

MAX_INTEGER = 2**31 - 1  # clingo wraps larger ones without a word

STRING = r'"(?:[^"\\\n]|\\["\\n])*"'
IDENTIFIER = r"_*[a-z][A-Za-z0-9_']*"
TOKEN = re.compile(rf"{STRING}|-?{IDENTIFIER}|-?[0-9]+|#inf|#sup|[(),]")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,9}")
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff]")


@dataclass(frozen=True)
class Term:
    """A ground ASP term other than a number or a string, such as ``home`` or ``cell(1,2)``."""

    text: str

    def __post_init__(self) -> None:
        tokens = TOKEN.findall(self.text)
        if TOKEN.sub("", self.text).strip() or not _is_one_term(tokens):
            raise InputError(f"{excerpt(self.text)} is not a ground term, such as home or cell(1,2)")
        object.__setattr__(self, "text", "".join(tokens))

    def __str__(self) -> str:
        return self.text


Vertex = int | str | Term
Player = Literal["bob", "alice"]
# Where a player stands: on a vertex, on one for each of several pieces, or nowhere, having no piece.
Place = Vertex | tuple[Vertex, ...] | None


class Signature(NamedTuple):
    name: str
    arity: int

    def __str__(self) -> str:
        return f"{self.name}/{self.arity}"


def _is_literal(token: str) -> bool:
    return token[0] == '"' or token.lstrip("-").isdigit()


def _is_one_term(tokens: list[str]) -> bool:
    if not tokens or _is_literal(tokens[0]):
        return False
    depth, previous = 0, ","
    for token in tokens:
        depth += (token == "(") - (token == ")")
        if depth < 0 or (token == "," and depth == 0) or _UNWRITABLE.search(token):
            return False
        if token.lstrip("-").isdigit() and not isinstance(vertex_named(token), int):
            return False
        opens_arguments = token == "(" and previous != ")" and not _is_literal(previous)
        if token not in ",)" and previous not in "(," and not opens_arguments:
            return False
        previous = token
    return depth == 0


def is_writable(vertex: object) -> bool:
    """Whether clingo reads this vertex back as it is."""
    if type(vertex) is int:
        return abs(vertex) <= MAX_INTEGER
    return isinstance(vertex, Term) or (isinstance(vertex, str) and not _UNWRITABLE.search(vertex))


def to_asp(vertex: Vertex) -> str:
    if isinstance(vertex, str):
        return '"' + vertex.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
    return str(vertex)


def from_asp(text: str) -> Vertex:
    if re.fullmatch(STRING, text):
        return re.sub(r"\\(.)", lambda escape: "\n" if escape[1] == "n" else escape[1], text[1:-1])
    return int(text) if _INTEGER.fullmatch(text) else Term(text)


def vertex_named(name: str) -> Vertex:
    """The vertex for a free-form name: bare where ASP allows, so that ``-c hole=n3`` finds it."""
    if _INTEGER.fullmatch(name) and abs(int(name)) <= MAX_INTEGER:
        return int(name)
    return Term(name) if re.fullmatch(IDENTIFIER, name) and name != "not" else name


def split_atom(atom: str) -> tuple[str, list[str]]:
    """Split an atom, as clingo prints it, into name and arguments. Far quicker than Symbol.arguments."""
    name, _, rest = atom.partition("(")
    inside = rest[:-1]
    if "(" not in inside and '"' not in inside:
        return name, inside.split(",") if inside else []
    arguments, depth, begin = [], 0, 0
    for mark in re.finditer(rf"{STRING}|[(),]", inside):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if mark[0] == "," and depth == 0:
            arguments.append(inside[begin : mark.start()])
            begin = mark.end()
    return name, [*arguments, inside[begin:]]


def signature_of(atom: str) -> Signature:
    name, arguments = split_atom(atom)
    return Signature(name, len(arguments))


def natural_order(vertex: Vertex) -> tuple[int, int, str]:
    """A sort key that puts 2 before 10, also inside names."""
    if isinstance(vertex, int):
        return 0, vertex, ""
    return 1, 0, re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), str(vertex))


def label(place: Place) -> str:
    """A place as people read it, on one line."""
    if isinstance(place, tuple):
        return "(" + ",".join(map(label, place)) + ")"
    if place is None:
        return "-"
    return str(place) if str(place).isprintable() and place != "" else repr(place)


def to_json(place: Place) -> object:
    if isinstance(place, tuple):
        return [to_json(vertex) for vertex in place]
    return place.text if isinstance(place, Term) else place
