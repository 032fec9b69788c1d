"""An .lp file made safe for clingo's lexer, which panics on some text and silently misreads other."""

import os
import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from chase.errors import ChaseError
from chase.terms import MAX_INTEGER, STRING
from chase.text import read_text

_NOTABLE = re.compile(
    rf"""(?P<string>{STRING})
       | (?P<block>%\*)
       | (?P<comment>%[^\n]*)
       | (?P<include>\#include\s*(?P<target>{STRING})\s*\.)
       | (?P<directive>\#[a-z]+|:~)
       | (?P<integer>(?<![\w'])(?:0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+|[0-9]{{10,}}))
       | (?P<stray>[^\t\n\x20\x21\x23-\x7e])""",
    re.VERBOSE,
)
_IN_BLOCK = re.compile(r"%\*|\*%|%[^\n]*")
_SHOW = re.compile(rf"#show(?:{STRING}|%[^\n]*|\.\.|[^.])*\.")

_REFUSED = {
    "#script": "scripts are never run; state it as rules",
    "#program": "it would hide the rest of the file; remove it",
    "#external": "everything must follow from facts and rules; remove it",
    "#show": "it could forge or hide the result; remove it",
    "#include": 'give a file name in quotes, as in #include "other.lp".',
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


@dataclass(frozen=True)
class Loader:
    """Cleans a file and those that it includes. A file is loaded once, however often it is named."""

    error: type[ChaseError]
    loaded: set[Path]
    keeps: Collection[str] = ()  # directives that pass as they are
    ignores_show: bool = False
    library: Path | None = None  # searched after the including file's folder

    def load(self, path: Path) -> list[Source]:
        if path.resolve() in self.loaded:
            return []
        self.loaded.add(path.resolve())
        return self.clean(Source(short_name(path), read_text(path)), path.parent)

    def clean(self, raw: Source, folder: Path) -> list[Source]:
        text = raw.text
        pieces: list[str] = []
        included: list[Source] = []
        copied = 0
        ignored = {"#show"}.difference(self.keeps) if self.ignores_show else set()

        def refuse(offset: int, cause: str) -> ChaseError:
            return self.error(f"{raw.where_offset(offset)}: {cause}")

        at = 0
        while found := _NOTABLE.search(text, at):
            at = found.end()
            if found["include"]:
                included += self.load(self._find(found["target"][1:-1], folder, found.start(), refuse))
            elif found["block"]:
                at = _end_of_block(text, found.start(), refuse)
            elif found[0] in ignored and (show := _SHOW.match(text, found.start())):
                at = show.end()
            elif not found["comment"] and not _is_blank(found["stray"]):
                if found[0] not in self.keeps and (cause := _objection(found)):
                    raise refuse(found.start(), cause)
                continue
            pieces += text[copied : found.start()], " " + "\n" * text.count("\n", found.start(), at)
            copied = at
        return [Source(raw.name, "".join(pieces) + text[copied:], raw.first_line), *included]

    def _find(self, name: str, folder: Path, offset: int, refuse: Callable[[int, str], ChaseError]) -> Path:
        for base in filter(None, (folder, self.library)):
            if os.path.isfile(base / name):
                return base / name
        raise refuse(offset, f"the included file {short_name(folder / name)} does not exist")


def short_name(path: Path) -> str:
    """Shipped files are named relative to the working directory when they lie below it."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _end_of_block(text: str, start: int, refuse: Callable[[int, str], ChaseError]) -> int:
    # As in clingo, block comments nest, and a % inside one hides the rest of its line.
    depth = 0
    for mark in _IN_BLOCK.finditer(text, start):
        depth += (mark[0] == "%*") - (mark[0] == "*%")
        if depth == 0:
            return mark.end()
    raise refuse(start, "this %* comment never ends; close it with *% on a line that has no other %")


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
        fits = len(token) <= 40 and int(token, 10 if token.isdigit() else 0) <= MAX_INTEGER
        return None if fits else f"{token[:40]} does not fit clingo's 32-bit integers (at most {MAX_INTEGER})"
    if token == '"':
        return 'this quoted name does not end on its line, or has an escape other than \\\\, \\" and \\n'
    if token in "“”„‘’«»":
        return f'{token} is a curly quote; use straight ones, as in "name"'
    name = unicodedata.name(token, "a control character").lower()
    mend = 'put the name in quotes, as in "café"' if token.isalpha() else "remove or retype it"
    return f"{token!r} ({name}) is not allowed outside quotes and comments; {mend}"
