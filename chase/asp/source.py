"""Makes .lp text safe for clingo's lexer, which crashes on some text and silently misreads other text."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, replace

from chase.errors import ChaseError, Location
from chase.terms import INTEGERS, STRING, fits_in_32_bits

_NOTABLE = re.compile(
    rf"""(?=[^A-Za-z_ ,().])(?:  # Most characters begin none of these, and it is quicker to say so.
         (?P<string>{STRING})
       | (?P<block>%\*)
       | (?P<comment>(?:%|\#!)[^\n]*)
       | (?P<directive>\#[a-z]+|:~)
       | (?P<minus>-[ \t\n]*)?(?P<integer>(?<![\w'])(?:0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+|[0-9]{{10,}}))
       | (?P<stray>[^\t\n\x20\x21\x23-\x7e]))""",
    re.VERBOSE,
)
SUM = r"[\w')|]\s*[-+]|#sum"  # a pattern that any text with an addition, a subtraction or a #sum matches
_IN_BLOCK = re.compile(r"%\*|\*%|%[^\n]*")

_REFUSED = {
    "#script": "scripts are never run; state it as rules",
    "#external": "everything must follow from facts and rules; remove it",
    **dict.fromkeys(
        ["#minimize", "#minimise", "#maximize", "#maximise", ":~", "#heuristic", "#project", "#edge"],
        "the players do the choosing, and clingo has nothing to search for; remove it",
    ),
    "#theory": "theory atoms have no meaning here; remove it",
}


@dataclass(frozen=True)
class Source:
    """ASP text without its comments. Each line keeps its number."""

    name: str
    text: str
    first_line: int = 1
    # These are set for users' files only, whose arithmetic must be checked for overflow.
    has_products: bool = False
    has_sums: bool = False

    def where(self, line: int) -> Location:
        """Return the file and line for a line of this text, counted from 1."""
        return Location(self.name, self.first_line + line - 1)

    def where_offset(self, offset: int) -> Location:
        """Return the file and line of a character of this text."""
        return self.where(self.text.count("\n", 0, offset) + 1)


def without_comments(raw: Source, error: type[ChaseError], allowed: Collection[str] = ()) -> Source:
    """Return the source with its comments blanked out.

    Raise ``error`` for text that clingo's lexer would crash on or misread, and for a directive that has no
    meaning in a game, unless it is ``allowed``.
    """
    text = raw.text
    pieces: list[str] = []
    position = copied = 0
    while match := _NOTABLE.search(text, position):
        position = _end_of_block(raw, match.start(), error) if match["block"] else match.end()
        if match["block"] or match["comment"] or _is_blank(match["stray"]):
            pieces += text[copied : match.start()], blank(text[match.start() : position])
            copied = position
        elif match[0] not in allowed and (cause := _reason_to_refuse(match)):
            raise error(f"{raw.where_offset(match.start())}: {cause}")
    return replace(raw, text="".join(pieces) + text[copied:])


def blank(text: str) -> str:
    """Return whitespace to stand in for this text, with as many line breaks."""
    return " " + "\n" * text.count("\n")


def _end_of_block(source: Source, start: int, error: type[ChaseError]) -> int:
    """Return the offset just after the block comment that begins at ``start``."""
    # As in clingo, block comments nest, and a % inside one hides the rest of its line.
    depth = 0
    for mark in _IN_BLOCK.finditer(source.text, start):
        depth += (mark[0] == "%*") - (mark[0] == "*%")
        if depth == 0:
            return mark.end()
    raise error(
        f"{source.where_offset(start)}: this %* comment never ends; "
        "close it with *% on a line that has no other %"
    )


def _is_blank(character: str | None) -> bool:
    """Return whether a character is some kind of space, or invisible."""
    return character is not None and (character.isspace() or character in "\ufeff\u200b")


def _reason_to_refuse(match: re.Match[str]) -> str | None:
    """Return why this token is not allowed in a user's ASP file, or None if it is allowed."""
    token = match[0]
    if match["string"]:
        return "a quoted name holds a control character" if re.search("[\x00-\x08\x0b-\x1f]", token) else None
    if match["directive"]:
        return f"{token} is not allowed: {_REFUSED[token]}" if token in _REFUSED else None
    if match["integer"]:
        if fits_in_32_bits(match["integer"], bool(match["minus"])):
            return None
        return f"{token[:40]} does not fit clingo's 32-bit integers ({INTEGERS[0]} to {INTEGERS[-1]})"
    if token == '"':
        return 'this quoted name does not end on its line, or has an escape other than \\\\, \\" and \\n'
    if token in "“”„‘’«»":
        return f'{token} is a curly quote; use straight ones, as in "name"'
    name = unicodedata.name(token, "a control character").lower()
    fix = 'put the name in quotes, as in "café"' if token.isalpha() else "remove or retype it"
    return f"{token!r} ({name}) is not allowed outside quotes and comments; {fix}"
