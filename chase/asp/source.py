"""An .lp file made safe for clingo's lexer, which panics on some text and silently misreads other."""

import filecmp
import os
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from chase.errors import ChaseError, warn
from chase.terms import INTEGERS, STRING, fits, from_asp
from chase.text import read_text

_NOTABLE = re.compile(
    rf"""(?P<string>{STRING})
       | (?P<block>%\*)
       | (?P<comment>(?:%|\#!)[^\n]*)
       | (?P<directive>\#[a-z]+|:~)
       | (?P<minus>-[ \t\n]*)?(?P<integer>(?<![\w'])(?:0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+|[0-9]{{10,}}))
       | (?P<stray>[^\t\n\x20\x21\x23-\x7e])""",
    re.VERBOSE,
)
_IN_BLOCK = re.compile(r"%\*|\*%|%[^\n]*")
# Read once the comments are gone, as those may stand anywhere in a statement.
_STATEMENT = re.compile(
    rf"""{STRING}
       | (?P<include>\#include)\b(?:\s*(?P<target>{STRING})\s*\.)?
       | (?P<program>\#program)\b(?P<base>\s*base\s*(?:\(\s*\)\s*)?\.)?
       | (?P<show>\#show)\b(?P<shown>(?:{STRING}|\.\.|[^.])*\.)?""",
    re.VERBOSE,
)

_REFUSED = {
    "#script": "scripts are never run; state it as rules",
    "#external": "everything must follow from facts and rules; remove it",
    **dict.fromkeys(
        ["#minimize", "#minimise", "#maximize", "#maximise", ":~", "#heuristic", "#project", "#edge"],
        "there is one answer set and nothing to search for; remove it",
    ),
    "#theory": "theory atoms have no meaning here; remove it",
}


@dataclass(frozen=True)
class Source:
    """ASP text without its comments. Each line keeps its number."""

    name: str
    text: str
    first_line: int = 1

    def where(self, line: int) -> str:
        return f"{self.name}:{self.first_line + line - 1}"

    def where_offset(self, offset: int) -> str:
        return self.where(self.text.count("\n", 0, offset) + 1)


class Loader(NamedTuple):
    """Cleans a user's file and those that it includes. A file is loaded once, however often it is named."""

    error: type[ChaseError]
    loaded: set[Path]
    ignores_show: bool = False
    libraries: Sequence[Path] = ()  # searched after the including file's folder
    skipped: Collection[Path] = ()  # noted as loaded, but not read

    def load(self, path: Path) -> list[Source]:
        if (resolved := path.resolve()) in self.loaded:
            return []
        self.loaded.add(resolved)
        if resolved in self.skipped:
            return []
        return self.clean(Source(short_name(path), read_text(path)), path.parent)

    def clean(self, raw: Source, folder: Path) -> list[Source]:
        source = without_comments(raw, self.error)
        included: list[Source] = []

        def settle(found: re.Match[str]) -> str:
            if found[0].startswith('"'):
                return found[0]
            where = source.where_offset(found.start())
            if found["target"]:
                included.extend(self.load(self._find(str(from_asp(found["target"])), folder, where)))
            elif found["include"]:
                raise self.error(f'{where}: give a file name in quotes, as in #include "other.lp".')
            elif found["program"] and not found["base"]:
                raise self.error(
                    f"{where}: #program is not allowed: it would hide the rest of the file; remove it"
                )
            elif found["show"] and not (self.ignores_show and found["shown"]):
                raise self.error(
                    f"{where}: #show is not allowed: it could forge or hide the result; remove it"
                )
            return _blank(found[0])

        text = _STATEMENT.sub(settle, source.text) if "#" in source.text else source.text
        return [replace(source, text=text), *included]

    def _find(self, name: str, folder: Path, where: str) -> Path:
        nearby = Path(name)  # in the working directory, where clingo looks first
        for path in (*(base / name for base in (folder, *self.libraries)), nearby):
            if os.path.isfile(path):
                if os.path.isfile(nearby) and not filecmp.cmp(path, nearby, shallow=False):
                    warn(
                        f"{where}: this includes {short_name(path)}, but stock clingo would take "
                        f"the {name} in the working directory, which differs"
                    )
                return path
        raise self.error(f"{where}: the included file {short_name(folder / name)} does not exist")


def without_comments(raw: Source, error: type[ChaseError]) -> Source:
    """Also refuses whatever clingo's lexer would panic on or misread."""
    text = raw.text
    pieces: list[str] = []
    at = copied = 0
    while found := _NOTABLE.search(text, at):
        at = found.end()
        if found["block"]:
            at = _end_of_block(raw, found.start(), error)
        elif not found["comment"] and not _is_blank(found["stray"]):
            if cause := _objection(found):
                raise error(f"{raw.where_offset(found.start())}: {cause}")
            continue
        pieces += text[copied : found.start()], _blank(text[found.start() : at])
        copied = at
    return replace(raw, text="".join(pieces) + text[copied:])


def without_includes(source: Source) -> Source:
    return replace(source, text=_STATEMENT.sub(lambda m: _blank(m[0]) if m["target"] else m[0], source.text))


def short_name(path: Path) -> str:
    """Shipped files are named relative to the working directory when they lie below it."""
    return str(path).removeprefix(os.path.join(os.getcwd(), ""))


def _blank(text: str) -> str:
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
    if "\ufffd" in token:
        return "this is not UTF-8 text; save the file as UTF-8"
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
