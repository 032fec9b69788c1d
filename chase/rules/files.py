"""The files that the options name, read but not yet parsed. This needs no clingo."""

import os
from functools import lru_cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from chase.asp.source import Loader, Source, short_name, without_comments, without_includes
from chase.errors import InputError, RulesError, did_you_mean, warn
from chase.options import Options
from chase.rules import catalogue
from chase.rules.catalogue import ENCODINGS
from chase.rules.vocabulary import EXTENSIONS, Extension
from chase.text import read_text

# The driver grounds these in stages of its own, so an #include of one of them adds no text.
_AT_THE_TOP = [
    "main",
    "board",
    "checks",
    "positions",
    "wellfounded",
    "factored",
    "verdict",
    "search",
    "symmetry",
]
_INTERNAL = [path.relative_to(ENCODINGS).as_posix()[:-3] for path in (ENCODINGS / "internal").rglob("*.lp")]
_INTERNAL.remove("internal/teams")  # It only includes another, which the loader has to see.
_ENGINE = {name: ENCODINGS / f"{name}.lp" for name in _AT_THE_TOP + _INTERNAL}


class RuleFiles(NamedTuple):
    """Equal values give equal rules, so this is the key under which parsed rules are kept."""

    game: tuple[Source, ...]
    variants: tuple[Source, ...]
    included: tuple[Extension, ...]
    semantics: str | tuple[Source, ...] | None
    engine: tuple[tuple[str, Source], ...]
    shipped: tuple[str, ...]  # the names of those files that are chase's own
    problems: tuple[tuple[str, str], ...]  # a file's name, and the problem that its header names

    def is_shipped(self, where: str) -> bool:
        return where.rpartition(":")[0] in self.shipped

    @staticmethod
    def read(options: Options) -> "RuleFiles":
        base = ENCODINGS / "rules.lp" if options.rules is None else catalogue.find(options.rules, "games")
        loader = _loader()
        game = _load(loader, base)
        variants = [s for name in options.variants for s in _load(loader, catalogue.find(name, "variants"))]
        if not game:
            raise InputError("--rules must name a game, not one of the files that give games their meaning")
        paths = sorted(loader.loaded.difference(_ENGINE.values()))
        headers = {path: catalogue.header(path) for path in paths if path.is_file()}
        _refuse_contradictions(headers)
        return RuleFiles(
            tuple(game),
            tuple(variants),
            tuple(extension for extension in EXTENSIONS if _ENGINE[extension.files[0]] in loader.loaded),
            _semantics(options),
            tuple((name, _engine_file(path)) for name, path in _ENGINE.items()),
            tuple(s.name for s in (*game, *variants) if Path(s.name).resolve().is_relative_to(ENCODINGS)),
            tuple((short_name(path), header.problem) for path, header in headers.items() if header.problem),
        )


def _engine_file(path: Path) -> Source:
    """To read them all at each call of the library would be a tenth of a small solve."""
    status = path.stat()
    return Source(short_name(path), _text_as_of(path, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=2 * len(_ENGINE))
def _text_as_of(path: Path, modified: int, size: int) -> str:
    return read_text(path)


@lru_cache(maxsize=64)
def engine_source(raw: Source) -> Source:
    return without_includes(without_comments(raw, RulesError))


def _loader() -> Loader:
    folders = (ENCODINGS, ENCODINGS / "variants", ENCODINGS / "internal")
    return Loader(RulesError, set(), ignores_show=True, libraries=folders, skipped=set(_ENGINE.values()))


def _load(loader: Loader, path: Path) -> list[Source]:
    before = len(loader.loaded)
    sources = loader.load(path)
    if sources and len(loader.loaded) == before + 1 and not sources[0].text.strip():
        warn(f"{sources[0].name}:1: this file has no rules, so it changes nothing")
    return sources


def _semantics(options: Options) -> str | tuple[Source, ...] | None:
    if options.semantics is None:
        return None
    given, names = os.fspath(options.semantics), ("factored", "wellfounded")
    for name in names:
        if given == name or Path(given).resolve() == _ENGINE[name]:
            return name
    if not os.path.exists(given):
        raise InputError(f"{given}: no such file, and no semantics has that name{did_you_mean(given, names)}")
    if sources := _loader().load(Path(given)):
        return tuple(sources)
    raise InputError(f"{given}: a semantics derives won/1 and lost/1, as wellfounded.lp does")


def _refuse_contradictions(headers: dict[Path, catalogue.Header]) -> None:
    for one, other in permutations(headers, 2):
        if other.stem in headers[one].contradicts:
            raise RulesError(
                f"{one.stem} and {other.stem} contradict each other; use one of them\n"
                + "\n".join(f"    {path.stem}: {headers[path].description}" for path in (one, other))
            )
