"""An .lp file made safe for clingo's lexer, which panics on some text and silently misreads other."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, replace

from chase.errors import ChaseError, Location
from chase.terms import INTEGERS, STRING, fits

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
        return Location(self.name, self.first_line + line - 1)

    def where_offset(self, offset: int) -> Location:
        return self.where(self.text.count("\n", 0, offset) + 1)


def without_comments(raw: Source, error: type[ChaseError], allowed: Collection[str] = ()) -> Source:
    """Also refuses whatever clingo's lexer would panic on or misread, and most directives not ``allowed``."""
    text = raw.text
    pieces: list[str] = []
    at = copied = 0
    while found := _NOTABLE.search(text, at):
        at = found.end()
        if found["block"]:
            at = _end_of_block(raw, found.start(), error)
        elif not found["comment"] and not _is_blank(found["stray"]):
            if found[0] not in allowed and (cause := _objection(found)):
                raise error(f"{raw.where_offset(found.start())}: {cause}")
            continue
        pieces += text[copied : found.start()], blank(text[found.start() : at])
        copied = at
    return replace(raw, text="".join(pieces) + text[copied:])


def blank(text: str) -> str:
    return " " + "\n" * text.count("\n")


def _end_of_block(source: Source, start: int, error: type[ChaseError]) -> int:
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
    return character is not None and (character.isspace() or character in "\ufeff\u200b")


def _objection(found: re.Match[str]) -> str | None:
    token = found[0]
    if found["string"]:
        return "a quoted name holds a control character" if re.search("[\x00-\x08\x0b-\x1f]", token) else None
    if found["directive"]:
        return f"{token} is not allowed: {_REFUSED[token]}" if token in _REFUSED else None
    if found["integer"]:
        if fits(found["integer"], bool(found["minus"])):
            return None
        return f"{token[:40]} does not fit clingo's 32-bit integers ({INTEGERS[0]} to {INTEGERS[-1]})"
    if token == '"':
        return 'this quoted name does not end on its line, or has an escape other than \\\\, \\" and \\n'
    if token in "“”„‘’«»":
        return f'{token} is a curly quote; use straight ones, as in "name"'
    name = unicodedata.name(token, "a control character").lower()
    mend = 'put the name in quotes, as in "café"' if token.isalpha() else "remove or retype it"
    return f"{token!r} ({name}) is not allowed outside quotes and comments; {mend}"
