"""The files that a run uses, loaded once, in the order in which they are grounded."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path

from chase.asp.constants import overrides, parse_settings
from chase.asp.source import Loader, Source
from chase.asp.vocabulary import BANNED, POSITION, START
from chase.engine import catalogue
from chase.engine.catalogue import ENCODINGS
from chase.engine.vetting import Usage, vet_rules, vet_semantics
from chase.errors import InputError, RulesError, did_you_mean, warn
from chase.options import Options

# The driver grounds these in stages of its own, so an #include of one of them adds nothing.
_ENGINE_FILES = "board checks factored hunts nodes positions reports sweeps verdict wellfounded".split()  # noqa: SIM905
_PART = re.compile(r"#program\s+(\w+)[^.]*\.")


@dataclass(frozen=True)
class RuleFiles:
    """What the options name. Reading it needs no clingo."""

    rules: list[Source]
    settings: dict[str, str]
    semantics: str | list[Source] | None

    @staticmethod
    def load(options: Options) -> "RuleFiles":
        base = ENCODINGS / "rules.lp" if options.rules is None else catalogue.find(options.rules, "games")
        paths = [base, *(catalogue.find(variant, "variants") for variant in options.variants)]
        loader = _loader()
        rules: list[Source] = []
        for sources in map(loader.load, paths):
            if sources and not any(source.text.strip() for source in sources):
                warn(f"{sources[0].name}:1: this file has no rules, so it changes nothing")
            rules += sources
        _refuse_contradictions(sorted(loader.loaded - _loader().loaded))
        return RuleFiles(rules, parse_settings(options.constants), _semantics(options))


@dataclass(frozen=True)
class Program:
    rules: list[Source]  # the user's: the game and its variants
    board: list[Source]  # grounded together with them
    semantics: list[Source]
    parts: Mapping[str, Source]  # of reports.lp and sweeps.lp
    settings: Mapping[str, str]
    usage: Usage
    is_factored: bool

    @property
    def reads_starts(self) -> bool:
        """Then one solve cannot serve several starts."""
        return START in self.usage.reads

    def with_own_settings(self) -> "Program":
        """Without the constants that were set for an instance or for other rules."""
        return replace(self, settings=self.usage.own(self.settings))


def build(files: RuleFiles) -> Program:
    """Run this in a worker, as vetting parses the rules with clingo."""
    if not files.rules:
        raise InputError("--rules must name a game, not one of the files that give games their meaning")
    usage = vet_rules(files.rules)
    obstacle = next((signature for signature in (POSITION, BANNED) if signature in usage.derives), None)
    if files.semantics == "factored" and obstacle:
        raise RulesError(
            f"{usage.derives[obstacle]}: factored.lp cannot express {obstacle}; leave out --semantics"
        )
    is_factored = files.semantics in ("factored", None) and not obstacle
    if is_factored:
        semantics = _engine("factored", "verdict")
    else:
        semantics = _engine("verdict") if obstacle == POSITION else _engine("positions", "verdict")
        semantics += (
            vet_semantics(files.semantics) if isinstance(files.semantics, list) else _engine("wellfounded")
        )
    board = [overrides(usage.own(files.settings)), *_engine("board", "checks", *["hunts"] * is_factored)]
    return Program(
        files.rules, board, semantics, _parts("reports", "sweeps"), files.settings, usage, is_factored
    )


def _loader(keeps: tuple[str, ...] = ()) -> Loader:
    skipped = {(ENCODINGS / f"{name}.lp").resolve() for name in _ENGINE_FILES}
    return Loader(RulesError, skipped, keeps, ignores_show=True, library=ENCODINGS)


def _engine(*names: str) -> list[Source]:
    sources = []
    for name in names:
        loader, path = _loader(keeps=("#show", "#program")), ENCODINGS / f"{name}.lp"
        loader.loaded.remove(path.resolve())
        sources += loader.load(path)
    return sources


def _parts(*names: str) -> dict[str, Source]:
    parts = {}
    for source in _engine(*names):
        marks = list(_PART.finditer(source.text))
        for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), None], strict=True):
            first_line = source.text.count("\n", 0, mark.end()) + 1
            parts[mark[1]] = Source(source.name, source.text[mark.end() : end], first_line)
    return parts


def _semantics(options: Options) -> str | list[Source] | None:
    if options.semantics is None:
        return None
    given, names = os.fspath(options.semantics), ("factored", "wellfounded")
    for name in names:
        if given == name or Path(given).resolve() == (ENCODINGS / f"{name}.lp").resolve():
            return name
    if not os.path.exists(given):
        raise InputError(f"{given}: no such file, and no semantics has that name{did_you_mean(given, names)}")
    if sources := _loader().load(Path(given)):
        return sources
    raise InputError(f"{given}: a semantics derives won/1 and lost/1, as wellfounded.lp does")


def _refuse_contradictions(paths: list[Path]) -> None:
    contradicts = {path: catalogue.header(path).contradicts for path in paths if path.is_file()}
    for one, other in permutations(contradicts, 2):
        if other.stem in contradicts[one]:
            raise RulesError(
                f"{one.stem} and {other.stem} contradict each other; use one of them\n"
                + "\n".join(f"    {path.stem}: {catalogue.header(path).description}" for path in (one, other))
            )
