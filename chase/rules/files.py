"""Reads the rule files that the options name. They are not parsed yet, so this needs no clingo."""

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
    """The text of all the files that make up a set of rules. Parsed rules are cached under this value."""

    game: tuple[Source, ...]
    variants: tuple[Source, ...]
    included: tuple[Source, ...]  # the files of the encodings that the game and variants include
    semantics: str | tuple[Source, ...] | None  # the name of a shipped one, or the user's files
    encodings: Encodings
    shipped: tuple[str, ...]  # the names of the games and variants that are chase's own
    problems: tuple[tuple[str, str], ...]  # a file's name, and the problem that its header names
    endings: tuple[tuple[Location, str], ...]  # the rules that name their ending
    shows: tuple[Source, ...]  # the user's #show statements

    def is_shipped(self, where: Location) -> bool:
        return where.file in self.shipped

    def is_variant(self, where: Location) -> bool:
        return any(source.name == where.file for source in self.variants)

    @staticmethod
    def read(options: Options) -> "RuleFiles":
        """Read the game, variants and semantics that the options name, with all that they include."""
        base = (
            ENCODINGS / "rules.lp"
            if options.rules is None
            else catalogue.find_rule_file(options.rules, "games")
        )
        folder = folder_for(base) if options.rules and isinstance(base, Path) else read_folder(ENCODINGS)
        loader = _loader(folder)
        of_game = _load(loader, base)
        loaded = dict(of_game)
        for name in options.variants:
            of_variant = _load(loader, catalogue.find_rule_file(name, "variants", folder.path))
            _validate_form(str(name), of_variant, of_game, folder)
            loaded |= of_variant

        rules = {path: source for path, source in loaded.items() if path not in folder.files}
        if rules.keys().isdisjoint(of_game):
            raise InputError("--rules must name a game, not one of the files that give games their meaning")
        _validate_one_copy_of_encodings(rules, folder)
        headers = {path: catalogue.parse_header(loader.files[path].text) for path in rules}
        _validate_compatible(headers)
        included = (source for path, source in loaded.items() if path in folder.files)
        return RuleFiles(
            game=tuple(source for path, source in rules.items() if path in of_game),
            variants=tuple(source for path, source in rules.items() if path not in of_game),
            included=tuple(source for source in included if source not in folder.encodings.deferred),
            semantics=_read_semantics(options, folder),
            encodings=folder.encodings,
            shipped=tuple(source.name for path, source in rules.items() if path.is_relative_to(ENCODINGS)),
            problems=tuple(
                (rules[path].name, header.problem) for path, header in headers.items() if header.problem
            ),
            endings=tuple(
                (rules[path].where(line), name) for path in rules for line, name in headers[path].endings
            ),
            shows=tuple(show for path in rules for show in loader.files[path].shows),
        )


def _loader(folder: Folder) -> Loader:
    libraries = (folder.path, folder.path / "variants")
    return Loader(RulesError, "rules", libraries, folder.files, shipped=ENCODINGS)


def _load(loader: Loader, given: Path | Program) -> dict[Path, Source]:
    """Return the sources of a file and all that it includes, by path, and warn if the file is empty."""
    loaded = loader.load(given)
    (path, source), *included = loaded.items()
    if not (included or source.text.strip() or loader.files[path].shows):
        warn(f"{source.where(1)}: this file has no rules, so it changes nothing")
    return loaded


def _validate_form(name: str, variant: dict[Path, Source], game: dict[Path, Source], folder: Folder) -> None:
    """Raise InputError if a --variant file includes move.lp and the game does not.

    Such a file is really a whole game by moves, and so needs --rules.
    """
    move_file = folder.encodings[MOVE][0]
    if move_file in variant.values() and move_file not in game.values():
        raise InputError(
            f"{name} includes move.lp, so it is a whole game by moves and not a variant; use --rules {name}"
        )


def _validate_one_copy_of_encodings(rules: dict[Path, Source], folder: Folder) -> None:
    """Raise InputError if the rules include internal files from another copy of the encodings/ folder."""
    for path in rules:
        if path.name in ("legs.lp", "hook_checks.lp", "nodes.lp") and "internal" in path.parts:
            copy = next(parent.parent for parent in path.parents if parent.name == "internal")
            raise InputError(
                f"the rules include files of {short_name(copy)}, but the encodings in use are "
                f"{short_name(folder.path)}; to use that copy, add --rules {short_name(copy / 'rules.lp')}"
            )


def _validate_compatible(headers: dict[Path, catalogue.Header]) -> None:
    """Raise RulesError if the header of one rule file says that it contradicts another that is in use."""
    for one, other in permutations(headers, 2):
        if other.stem in headers[one].contradicts:
            raise RulesError(
                f"{one.stem} and {other.stem} contradict each other; use one of them\n"
                + "\n".join(f"    {path.stem}: {headers[path].description}" for path in (one, other))
            )


def _read_semantics(options: Options, folder: Folder) -> str | tuple[Source, ...] | None:
    """Return what --semantics selects: a built-in name such as "factored", the user's files, or None."""
    if options.semantics is None:
        return None
    given, names = str(options.semantics), ("factored", "wellfounded")
    for name in names:
        if given == name or Path(given).resolve() == folder.path / f"{name}.lp":
            return name
    if not isinstance(options.semantics, Program) and not os.path.exists(given):
        raise InputError(f"{given}: no such file, and no semantics has that name{did_you_mean(given, names)}")
    file = options.semantics if isinstance(options.semantics, Program) else Path(given)
    sources = tuple(source for path, source in _loader(folder).load(file).items() if path not in folder.files)
    if not sources:
        raise InputError(f"{given}: a semantics derives won/1 and lost/1, as wellfounded.lp does")
    return sources
