"""Loads chase's own .lp files, and tells which files of the definition a user has edited."""

import os
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from chase.asp.loader import File, Loader, short_name
from chase.asp.parsing import split_subprograms
from chase.asp.source import Source
from chase.errors import InputError, RulesError
from chase.rules.catalogue import ENCODINGS
from chase.rules.vocabulary import HOOK_FILES, MOVE
from chase.text import read_text

MAIN, NODES, DRIVER, REPORT = "main.lp", "internal/nodes.lp", "internal/driver.lp", "internal/report.lp"
DEFAULTS, SWEEPS, SEARCH, SYMMETRY = "internal/defaults.lp", "internal/sweeps.lp", "search.lp", "symmetry.lp"
POSITIONS, WELLFOUNDED, WHOLE_MOVES = "positions.lp", "wellfounded.lp", "internal/whole_moves.lp"
LEG_MOVES, REASONS = "internal/leg_moves.lp", "internal/reasons.lp"
# The routes to the values. docs/architecture.md says when each is taken.
FACTORED = "factored.lp"
BY_STEPS, BY_LEGS = "internal/routes/by_steps.lp", "internal/routes/by_legs.lp"
DEFINITION, SAFE_SET = "internal/routes/definition.lp", "internal/routes/safe_set.lp"
WHOLE_GAME, CHOOSE_OPENING = "internal/routes/whole_game.lp", "internal/routes/choose_opening.lp"
ANY_POSITION, EXPLORED = "internal/any_position.lp", "internal/routes/explored.lp"
MOVE_CHECKS, RENDER_DATA = "internal/move_checks.lp", "internal/render_data.lp"

_WITH_THE_RULES = (DRIVER, NODES, MOVE, ANY_POSITION, MOVE_CHECKS, *HOOK_FILES)
_AFTER_THE_RULES = (
    *(FACTORED, BY_STEPS, BY_LEGS, DEFINITION, SAFE_SET, WHOLE_GAME, CHOOSE_OPENING, EXPLORED),
    *(POSITIONS, WELLFOUNDED, WHOLE_MOVES, LEG_MOVES, DEFAULTS, SWEEPS, SEARCH, SYMMETRY),
    *(REPORT, RENDER_DATA, REASONS),
)
TESTED_DIGESTS = "internal/tested_digests.txt"


@dataclass(frozen=True)
class Encodings:
    """The text of chase's own files. ``encodings[entry]`` is that file, followed by all that it includes."""

    entries: tuple[tuple[str, tuple[Source, ...]], ...]
    deferred: frozenset[Source]  # grounded after the rules or not at all, whoever includes them
    edits: tuple[Source, ...]  # the files of the definition that differ from their recorded digests

    def __getitem__(self, entry: str) -> tuple[Source, ...]:
        return self._by_name[entry]

    def part(self, entry: str, name: str) -> Source:
        """Return the text under `#program name.` in an entry file."""
        return _cached_parts(self[entry][0])[name]

    @cached_property
    def _by_name(self) -> dict[str, tuple[Source, ...]]:
        return dict(self.entries)


_cached_parts = lru_cache(maxsize=8)(split_subprograms)


class Folder(NamedTuple):
    """A folder of encodings, as it was read."""

    path: Path
    encodings: Encodings
    files: dict[Path, File]
    definition: dict[str, str]  # the digest of each file that the optimised encodings stand for
    stamps: dict[str, tuple[int, int] | None]  # each file's time of modification and size

    def is_up_to_date(self) -> bool:
        return all(_stamp(file) == stamp for file, stamp in self.stamps.items())


# By their path and the working directory, since messages name files relative to that.
_cached_folders: dict[tuple[Path, str], Folder] = {}


def folder_for(game: Path) -> Folder:
    """Load and return the copy of encodings/ that this file of rules lies in, or else chase's own."""
    real = game.resolve()
    for folder in (real.parent, real.parent.parent):
        if folder != ENCODINGS and all(os.path.isfile(folder / name) for name in (MAIN, WELLFOUNDED, NODES)):
            if not os.path.isfile(folder / DRIVER):
                raise InputError(
                    f"{game}: {short_name(folder)} is a copy of another version's encodings; make the "
                    f"edits again in a copy of {ENCODINGS}, or move this one file out of the folder"
                )
            return read_folder(folder)
    return read_folder(ENCODINGS)


def read_folder(path: Path) -> Folder:
    """Return the loaded .lp files of encodings/ or a copy of it, cached until one of them changes.

    To read every file at each call of the library would cost more than a small solve.
    """
    key = path, os.getcwd()
    if key not in _cached_folders or not _cached_folders[key].is_up_to_date():
        _cached_folders[key] = _load(path)
    return _cached_folders[key]


def _stamp(file: str) -> tuple[int, int] | None:
    """Return a file's time of modification and size, or None if it cannot be read."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _load(folder: Path) -> Folder:
    """Read chase's own .lp files from a folder, and note which of them a user has edited."""
    game = (folder / "rules.lp").resolve()
    # --rules may replace rules.lp, so that file counts as loaded and empty here, and #include skips it.
    loader = Loader(RulesError, "encodings", files={game: File(Source("", ""), ())}, shipped=ENCODINGS)
    loaded = {name: loader.load(folder / name) for name in (MAIN, *_WITH_THE_RULES, *_AFTER_THE_RULES)}
    del loader.files[game]
    for files in loaded.values():
        files.pop(game, None)

    def files_included_by(*entries: str) -> dict[Path, Source]:
        return {path: source for entry in entries for path, source in loaded[entry].items()}

    definition_files = files_included_by(MAIN, DEFINITION, WHOLE_GAME, *HOOK_FILES)
    digests = {path: _digest(loader.files[path]) for path in definition_files}
    tested_digests = set(read_text(folder / TESTED_DIGESTS).split())
    encodings = Encodings(
        entries=tuple((name, tuple(files.values())) for name, files in loaded.items()),
        deferred=frozenset(files_included_by(*_AFTER_THE_RULES).values()).difference(
            files_included_by(*_WITH_THE_RULES).values()
        ),
        edits=tuple(
            source for path, source in definition_files.items() if digests[path] not in tested_digests
        ),
    )
    definition = {path.name: digest for path, digest in digests.items()}
    stamps = {str(file): _stamp(str(file)) for file in (*loader.files, folder / TESTED_DIGESTS)}
    return Folder(folder, encodings, loader.files, definition, stamps)


def _digest(file: File) -> str:
    """Return a digest of the file that ignores comments and whitespace."""
    words = [*(path.name for path in file.includes), *file.source.text.split()]
    return f"{crc32(' '.join(words).encode()):08x}"
