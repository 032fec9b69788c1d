"""Reads .lp files and follows their #includes. As in clingo, each file counts once."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from chase.asp.source import SUM, Source, blank, without_comments
from chase.errors import ChaseError, Location, warn
from chase.terms import STRING, from_asp
from chase.text import Program, read_text

# Matched after the comments are removed, because a comment may stand anywhere in a statement.
_DIRECTIVE = re.compile(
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
    """Reads files of one kind, and remembers those that it has read.

    Only chase's own encodings may have #program parts. The #show statements of rules are set
    aside, and an instance may have none.
    """

    def __init__(
        self,
        error: type[ChaseError],
        reads: Literal["instances", "rules", "encodings"],
        libraries: Sequence[Path] = (),
        files: Mapping[Path, File] | None = None,
        shipped: Path | None = None,
    ) -> None:
        self.error = error
        self.reads = reads
        self.libraries = libraries  # searched after the including file's folder
        self.files = dict(files or {})  # those read so far, by their real paths
        self.shipped = shipped  # the folder of chase's own encodings

    def load(self, *given: Path | Program) -> dict[Path, Source]:
        """Read the given files and all that they #include, and return each one's ASP by its real path."""
        sources: dict[Path, Source] = {}
        waiting = [self._path_of(file) for file in reversed(given)]
        while waiting:
            path = waiting.pop()
            is_real = self.reads == "encodings" or path in self.files
            real = path if is_real else path.resolve()
            if real not in self.files:
                self.add(Source(self._display_name(path, real), read_text(path)), path, real)
            if real not in sources:
                sources[real] = self.files[real].source
                waiting += reversed(self.files[real].includes)
        return sources

    def add(self, raw: Source, path: Path, real: Path) -> None:
        """Store a file's text in `files`, without its comments and with its #includes resolved.

        #include and `#program base` statements are blanked out. So are #show statements, which are stored
        separately, except in chase's own encodings.
        """
        is_encoding = self.reads == "encodings"
        source = without_comments(raw, self.error, ("#external", "#project") if is_encoding else ())
        includes: list[Path] = []
        shows: list[Source] = []

        def remove_directive(match: re.Match[str]) -> str:
            """Record an #include or #show, and return blanks to put in its place."""
            if match[0].startswith('"'):
                return match[0]
            if is_encoding and not match["include"] and not match["base"]:
                return match[0]
            where = source.where_offset(match.start())
            self._validate_directive(match, where)
            if match["target"]:
                includes.append(self._find_include(str(from_asp(match["target"])), path.parent, where))
            elif match["show"]:
                shows.append(Source(where.file, match[0], where.line))
            return blank(match[0])

        text = _DIRECTIVE.sub(remove_directive, source.text) if "#" in source.text else source.text
        source = replace(source, text=text)
        if not is_encoding:
            source = _with_arithmetic_noted(source)
        self.files[real] = File(source, tuple(includes), raw.text, tuple(shows))

    def _validate_directive(self, match: re.Match[str], where: Location) -> None:
        """Raise an error for an #include, #program or #show that is malformed or not allowed here."""
        if match["include"] and not match["target"]:
            raise self.error(f'{where}: give a file name in quotes, as in #include "other.lp".')
        if match["program"] and not match["base"]:
            raise self.error(
                f"{where}: #program is not allowed: it would hide the rest of the file; remove it"
            )
        if match["show"] and not match["shown"]:
            raise self.error(f"{where}: this #show has no full stop")
        if match["show"] and self.reads != "rules":
            raise self.error(f"{where}: #show is not allowed: it could forge or hide the result; remove it")

    def _path_of(self, given: Path | Program) -> Path:
        """Return the path of a file, or register a Program's text under a made-up path and return that.

        A Program is recorded as if it were a file in the working directory.
        """
        if not isinstance(given, Program):
            return given
        path = Path.cwd().resolve() / re.sub("[<>]", "", str(given))
        self.add(Source(str(given), given.text.replace("\r\n", "\n")), path, path)
        return path

    def _display_name(self, path: Path, real: Path) -> str:
        """Return the name that messages use for a file. A shipped file is named relative to encodings/."""
        if self.shipped is None:
            return short_name(path)
        if real.is_relative_to(self.shipped):
            return real.relative_to(self.shipped).as_posix()
        name = short_name(path)
        # Files are told apart by name, so a user's rules.lp must not pass for the shipped one.
        if not os.path.isabs(name) and not name.startswith(os.pardir) and os.path.isfile(self.shipped / name):
            return os.path.join(os.curdir, name)
        return name

    def _find_include(self, name: str, folder: Path, where: Location) -> Path:
        """Return the file that an #include names.

        It is looked for beside the including file, then in the libraries, then in the working directory.
        """
        in_working_directory = Path(name)
        candidates = [base / name for base in (folder, *self.libraries)] + [in_working_directory]
        path = next(filter(os.path.isfile, candidates), None)
        if path is None:
            raise self.error(f"{where}: the included file {short_name(folder / name)} does not exist")
        if self.reads == "encodings":
            # Their folder's path is real already, and resolving each file is slow.
            return Path(os.path.abspath(path))
        is_shadowed = path != in_working_directory and os.path.isfile(in_working_directory)
        if is_shadowed and read_text(path) != read_text(in_working_directory):
            warn(
                f"{where}: this includes {short_name(path)}, but stock clingo would take "
                f"the {name} in the working directory, which differs"
            )
        return path


def _with_arithmetic_noted(source: Source) -> Source:
    """Return the source with has_products and has_sums set, judging by the text outside strings."""
    if not any(sign in source.text for sign in ("*", "+", "-", "#sum")):
        return source  # This spares a large file of facts the slower searches.
    code = re.sub(STRING, "", source.text)
    return replace(source, has_products="*" in code, has_sums=re.search(SUM, code) is not None)


def short_name(path: Path) -> str:
    """Return the path relative to the working directory, if it lies below it."""
    return str(path).removeprefix(os.path.join(os.getcwd(), ""))
