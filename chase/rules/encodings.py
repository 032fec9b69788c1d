"""chase's own .lp files, as the driver's entry files include them, and which of them a user has edited."""

import os
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from chase.asp.loader import File, Loader, short_name
from chase.asp.outline import parts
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
WHOLE_GAME, PICKING = "internal/routes/whole_game.lp", "internal/routes/picking.lp"
ANY_POSITION, EXPLORED = "internal/any_position.lp", "internal/routes/explored.lp"
MOVE_CHECKS = "internal/move_checks.lp"

_WITH_THE_RULES = (DRIVER, NODES, MOVE, ANY_POSITION, MOVE_CHECKS, *HOOK_FILES)
_AFTER_THE_RULES = (
    *(FACTORED, BY_STEPS, BY_LEGS, DEFINITION, SAFE_SET, WHOLE_GAME, PICKING, EXPLORED),
    *(POSITIONS, WELLFOUNDED, WHOLE_MOVES, LEG_MOVES, REPORT, REASONS, DEFAULTS, SWEEPS, SEARCH, SYMMETRY),
)
HELD_EQUAL = "internal/held_equal.txt"


@dataclass(frozen=True)
class Encodings:
    entries: tuple[tuple[str, tuple[Source, ...]], ...]  # each file first, and then all that it includes
    deferred: frozenset[Source]  # grounded after the rules or not at all, whoever includes them
    edits: tuple[Source, ...]  # the files of the definition that no quick route is held equal to

    def __getitem__(self, entry: str) -> tuple[Source, ...]:
        return self._by_name[entry]

    def part(self, entry: str, name: str) -> Source:
        return _parts(self[entry][0])[name]

    @cached_property
    def _by_name(self) -> dict[str, tuple[Source, ...]]:
        return dict(self.entries)


_parts = lru_cache(maxsize=8)(parts)


class Folder(NamedTuple):
    """A folder of encodings, as it was read."""

    path: Path
    encodings: Encodings
    files: dict[Path, File]
    definition: dict[str, str]  # the digest of each file that quick routes stand for
    stamps: dict[str, tuple[int, int] | None]


_read: dict[tuple[Path, str], Folder] = {}


def folder_for(game: Path) -> Folder:
    """The copy of encodings/ that this file of rules lies in, or else chase's own."""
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
    """To read every file at each call of the library would cost more than a small solve."""
    key = path, os.getcwd()  # Files are named relative to it.
    if not (known := _read.get(key)) or any(_stamp(file) != stamp for file, stamp in known.stamps.items()):
        _read[key] = known = _load(path)
    return known


def _stamp(file: str) -> tuple[int, int] | None:
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _load(folder: Path) -> Folder:
    game = (folder / "rules.lp").resolve()
    # The game is loaded apart, since --rules may take its place.
    loader = Loader(RulesError, "encodings", files={game: File(Source("", ""), ())}, shipped=ENCODINGS)
    loaded = {name: loader.load(folder / name) for name in (MAIN, *_WITH_THE_RULES, *_AFTER_THE_RULES)}
    del loader.files[game]
    for files in loaded.values():
        files.pop(game, None)

    def reached(*entries: str) -> dict[Path, Source]:
        return {path: source for entry in entries for path, source in loaded[entry].items()}

    defining = reached(MAIN, DEFINITION, WHOLE_GAME, *HOOK_FILES)
    digests = {path: _digest(loader.files[path]) for path in defining}
    held_equal = set(read_text(folder / HELD_EQUAL).split())
    encodings = Encodings(
        tuple((name, tuple(files.values())) for name, files in loaded.items()),
        frozenset(reached(*_AFTER_THE_RULES).values()).difference(reached(*_WITH_THE_RULES).values()),
        tuple(source for path, source in defining.items() if digests[path] not in held_equal),
    )
    definition = {path.name: digest for path, digest in digests.items()}
    stamps = {str(file): _stamp(str(file)) for file in (*loader.files, folder / HELD_EQUAL)}
    return Folder(folder, encodings, loader.files, definition, stamps)


def _digest(file: File) -> str:
    """Comments and layout do not count."""
    words = [*(path.name for path in file.includes), *file.source.text.split()]
    return f"{crc32(' '.join(words).encode()):08x}"
