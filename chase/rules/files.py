"""The files that the options name, read but not yet parsed. This needs no clingo."""

import os
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from chase.asp.loader import Loader, short_name
from chase.asp.source import Source
from chase.errors import InputError, Location, RulesError, did_you_mean, warn
from chase.options import Options
from chase.rules import catalogue
from chase.rules.catalogue import ENCODINGS
from chase.rules.encodings import Encodings, Folder, folder_for, read_folder
from chase.rules.vocabulary import MOVE
from chase.text import Program


class RuleFiles(NamedTuple):
    """Equal values give equal rules, so this is the key under which parsed rules are kept."""

    game: tuple[Source, ...]
    variants: tuple[Source, ...]
    included: tuple[Source, ...]  # the files of the encodings that those include
    semantics: str | tuple[Source, ...] | None
    encodings: Encodings
    shipped: tuple[str, ...]  # the names of the games and variants that are chase's own
    problems: tuple[tuple[str, str], ...]  # a file's name, and the problem that its header names
    claims: tuple[tuple[str, str, str], ...]  # a file's name, with each of its header's claims
    endings: tuple[tuple[Location, str], ...]  # the rules that name their ending
    shows: tuple[Source, ...]

    def is_shipped(self, where: Location) -> bool:
        return where.file in self.shipped

    def is_variant(self, where: Location) -> bool:
        return any(source.name == where.file for source in self.variants)

    @staticmethod
    def read(options: Options) -> "RuleFiles":
        base = ENCODINGS / "rules.lp" if options.rules is None else catalogue.find(options.rules, "games")
        folder = folder_for(base) if options.rules and isinstance(base, Path) else read_folder(ENCODINGS)
        loader = _loader(folder)
        of_game = _load(loader, base)
        loaded = dict(of_game)
        for name in options.variants:
            of_variant = _load(loader, catalogue.find(name, "variants", folder.path))
            _validate_form(str(name), of_variant, of_game, folder)
            loaded |= of_variant
        own = {path: source for path, source in loaded.items() if path not in folder.files}
        if not own.keys() & of_game.keys():
            raise InputError("--rules must name a game, not one of the files that give games their meaning")
        _refuse_other_encodings(own, folder)
        headers = {path: catalogue.header(loader.files[path].text) for path in own}
        _refuse_contradictions(headers)
        return RuleFiles(
            tuple(source for path, source in own.items() if path in of_game),
            tuple(source for path, source in own.items() if path not in of_game),
            tuple(s for path, s in loaded.items() if path not in own and s not in folder.encodings.deferred),
            _semantics(options, folder),
            folder.encodings,
            tuple(source.name for path, source in own.items() if path.is_relative_to(ENCODINGS)),
            tuple((own[path].name, header.problem) for path, header in headers.items() if header.problem),
            tuple((own[path].name, *claim) for path, header in headers.items() for claim in header.claims),
            tuple((own[path].where(line), words) for path in own for line, words in headers[path].endings),
            tuple(show for path in own for show in loader.files[path].shows),
        )


def _loader(folder: Folder) -> Loader:
    libraries = (folder.path, folder.path / "variants")
    return Loader(RulesError, "rules", libraries, folder.files, shipped=ENCODINGS)


def _load(loader: Loader, given: Path | Program) -> dict[Path, Source]:
    loaded = loader.load(given)
    (path, source), *included = loaded.items()
    if not (included or source.text.strip() or loader.files[path].shows):
        warn(f"{source.where(1)}: this file has no rules, so it changes nothing")
    return loaded


def _validate_form(name: str, variant: dict[Path, Source], game: dict[Path, Source], folder: Folder) -> None:
    """Refuse a game by moves that is given as a variant of a game on the hooks."""
    move_file = folder.encodings[MOVE][0]
    if move_file in variant.values() and move_file not in game.values():
        raise InputError(
            f"{name} includes move.lp, so it is a whole game by moves and not a variant; use --rules {name}"
        )


def _refuse_other_encodings(own: dict[Path, Source], folder: Folder) -> None:
    for path in own:
        if path.name in ("legs.lp", "hook_checks.lp", "nodes.lp") and "internal" in path.parts:
            copy = next(parent.parent for parent in path.parents if parent.name == "internal")
            raise InputError(
                f"the rules include files of {short_name(copy)}, but the encodings in use are "
                f"{short_name(folder.path)}; to use that copy, add --rules {short_name(copy / 'rules.lp')}"
            )


def _semantics(options: Options, folder: Folder) -> str | tuple[Source, ...] | None:
    if options.semantics is None:
        return None
    given, names = str(options.semantics), ("factored", "wellfounded")
    for name in names:
        if given == name or Path(given).resolve() == folder.path / f"{name}.lp":
            return name
    if not isinstance(options.semantics, Program) and not os.path.exists(given):
        raise InputError(f"{given}: no such file, and no semantics has that name{did_you_mean(given, names)}")
    loaded = _loader(folder).load(
        options.semantics if isinstance(options.semantics, Program) else Path(given)
    )
    if sources := tuple(source for path, source in loaded.items() if path not in folder.files):
        return sources
    raise InputError(f"{given}: a semantics derives won/1 and lost/1, as wellfounded.lp does")


def _refuse_contradictions(headers: dict[Path, catalogue.Header]) -> None:
    for one, other in permutations(headers, 2):
        if other.stem in headers[one].contradicts:
            raise RulesError(
                f"{one.stem} and {other.stem} contradict each other; use one of them\n"
                + "\n".join(f"    {path.stem}: {headers[path].description}" for path in (one, other))
            )
