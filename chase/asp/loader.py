"""Reads .lp files and follows their #includes. As in clingo, each file counts once."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from chase.asp.source import Source, blank, without_comments
from chase.errors import ChaseError, Location, warn
from chase.terms import STRING, from_asp
from chase.text import Program, read_text

# Read once the comments are gone, as those may stand anywhere in a statement.
_STATEMENT = re.compile(
    rf"""(?=["\#])(?:{STRING}
       | (?P<include>\#include)\b(?:\s*(?P<target>{STRING})\s*\.)?
       | (?P<program>\#program)\b(?P<base>\s*base\s*(?:\(\s*\)\s*)?\.)?
       | (?P<show>\#show)\b(?P<shown>(?:{STRING}|\.\.|[^.])*\.)?)""",
    re.VERBOSE,
)


class File(NamedTuple):
    source: Source  # without its #includes
    includes: tuple[Path, ...]
    text: str = ""  # as it was written
    shows: tuple[Source, ...] = ()  # the #show statements of a file of rules


class Loader:
    def __init__(
        self,
        error: type[ChaseError],
        reads: Literal["instances", "rules", "encodings"],
        libraries: Sequence[Path] = (),
        files: Mapping[Path, File] | None = None,
    ) -> None:
        """Only chase's own files have parts. Rules may #show, which is set aside, and instances may not."""
        self.error, self.reads = error, reads
        self.libraries = libraries  # searched after the including file's folder
        self.files = dict(files or {})  # those read so far, by their real paths

    def load(self, *given: Path | Program) -> dict[Path, Source]:
        """These files and all that they include, by their real paths."""
        found: dict[Path, Source] = {}
        waiting = list(map(self._path_of, reversed(given)))
        while waiting:
            path = waiting.pop()
            if (
                real := path if self.reads == "encodings" or path in self.files else path.resolve()
            ) not in self.files:
                self.add(Source(short_name(path), read_text(path)), path, real)
            if real not in found:
                found[real] = self.files[real].source
                waiting += reversed(self.files[real].includes)
        return found

    def _path_of(self, given: Path | Program) -> Path:
        """A program counts as a file in the working directory."""
        if not isinstance(given, Program):
            return given
        path = Path.cwd().resolve() / re.sub("[<>]", "", str(given))
        self.add(Source(str(given), given.text.replace("\r\n", "\n")), path, path)
        return path

    def add(self, raw: Source, path: Path, real: Path) -> None:
        """Take this text for the file's."""
        allowed = ("#external", "#project") if self.reads == "encodings" else ()
        source, includes = without_comments(raw, self.error, allowed), list[Path]()

        shows = list[Source]()

        def settle(found: re.Match[str]) -> str:
            if found[0].startswith('"'):
                return found[0]
            where = source.where_offset(found.start())
            if found["target"]:
                includes.append(self._find(str(from_asp(found["target"])), path.parent, where))
            elif found["include"]:
                raise self.error(f'{where}: give a file name in quotes, as in #include "other.lp".')
            elif self.reads == "encodings" and not found["base"]:
                return found[0]
            elif found["program"] and not found["base"]:
                raise self.error(
                    f"{where}: #program is not allowed: it would hide the rest of the file; remove it"
                )
            elif found["show"] and not found["shown"]:
                raise self.error(f"{where}: this #show has no full stop")
            elif found["show"] and self.reads != "rules":
                raise self.error(
                    f"{where}: #show is not allowed: it could forge or hide the result; remove it"
                )
            elif found["show"]:
                shows.append(Source(where.file, found[0], where.line))
            return blank(found[0])

        text = _STATEMENT.sub(settle, source.text) if "#" in source.text else source.text
        has_products = self.reads != "encodings" and "*" in text and "*" in re.sub(STRING, "", text)
        source = replace(source, text=text, has_products=has_products)
        self.files[real] = File(source, tuple(includes), raw.text, tuple(shows))

    def _find(self, name: str, folder: Path, where: Location) -> Path:
        nearby = Path(name)  # in the working directory, where clingo looks first
        for path in (*(base / name for base in (folder, *self.libraries)), nearby):
            if not os.path.isfile(path):
                continue
            if self.reads == "encodings":  # Their folder's path is real already, and to resolve each is slow.
                return Path(os.path.abspath(path))
            if path != nearby and os.path.isfile(nearby) and read_text(path) != read_text(nearby):
                warn(
                    f"{where}: this includes {short_name(path)}, but stock clingo would take "
                    f"the {name} in the working directory, which differs"
                )
            return path
        raise self.error(f"{where}: the included file {short_name(folder / name)} does not exist")


def short_name(path: Path) -> str:
    """Shipped files are named relative to the working directory when they lie below it."""
    return str(path).removeprefix(os.path.join(os.getcwd(), ""))
