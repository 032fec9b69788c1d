"""The shipped encodings: where they are, and what their header comments say."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from chase.errors import InputError, did_you_mean
from chase.text import Program, RuleFile

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the folder inside the package; a checkout has it at the top.
ENCODINGS = _PACKAGE / "encodings" if (_PACKAGE / "encodings").is_dir() else _PACKAGE.parent / "encodings"
KINDS = {"variants": "variant", "games": "game", "graphs": "condition"}  # by folder


class Header(NamedTuple):
    description: str
    constants: dict[str, str]
    contradicts: list[str]
    problem: str | None  # the shipped problem that plays by these rules
    claims: list[tuple[str, str]]  # what --least may take for granted of a constant, and its name
    endings: list[tuple[int, str]]  # the line of a rule that ends the game, and what to call that


def shipped(folder: str, home: Path = ENCODINGS) -> dict[str, Path]:
    """The files of one of those folders, by name."""
    return dict(sorted((path.stem, path) for path in (home / folder).glob("*.lp")))


def header(text: str) -> Header:
    description = re.match(r"\s*%+ *(.*)", text)
    contradicts = re.search(r"^% Contradicts:(.*)", text, re.MULTILINE)
    problem = re.search(r"^% Problem: *(\S+)", text, re.MULTILINE)
    return Header(
        description[1] if description else "",
        dict(re.findall(r"^#const\s+(\w+)\s*=\s*(.*?)\s*\.", text, re.MULTILINE)),
        re.findall(r"[\w-]+", contradicts[1]) if contradicts else [],
        problem[1] if problem else None,
        re.findall(r"^% (Saturates|Deadline): *(\w+)", text, re.MULTILINE),
        [
            (number + 1, ending[1])
            for number, line in enumerate(text.split("\n"), 1)
            if (ending := re.fullmatch(r"% Ending: *(.+?)\.?\s*", line))
        ],
    )


def find(given: RuleFile, folder: str, home: Path = ENCODINGS) -> Path | Program:
    """A shipped name, or else a file. ``home`` may be a user's copy of the encodings."""
    if isinstance(given, Program):
        return given
    name = os.fspath(given)
    if isinstance(given, str) and name in (known := shipped(folder, home)):
        return known[name]
    if os.path.exists(name):
        return Path(name)
    if folder == "variants" and name in shipped("games"):
        raise InputError(f"{name} is a whole game, not a variant; use --rules {name}")
    if folder == "games" and name in shipped("variants"):
        raise InputError(f"{name} is a variant, not a whole game; use --variant {name}")
    hint = did_you_mean(Path(name).stem.lower(), shipped(folder)) or "; `chase variants` lists the names"
    raise InputError(f"{name}: no such file, and no shipped {KINDS[folder]} has that name{hint}")
