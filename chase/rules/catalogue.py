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
KINDS = {"variants": "variant", "games": "game", "graphs": "condition"}  # what each folder's files are


class Header(NamedTuple):
    """What a file's comments and #const statements say about it. None of this can change a result."""

    description: str
    constants: dict[str, str]  # with their defaults
    contradicts: list[str]  # the variants that it cannot be combined with
    problem: str | None  # the shipped problem that plays by these rules
    endings: list[tuple[int, str]]  # the line of a rule that ends the game, and what to call that ending


def shipped_files(folder: str, home: Path = ENCODINGS) -> dict[str, Path]:
    """Return the files of one of the folders in KINDS, by name."""
    return dict(sorted((path.stem, path) for path in (home / folder).glob("*.lp")))


def parse_header(text: str) -> Header:
    """Read the meaningful comments and the constants from the text of a rule file."""
    description = re.match(r"\s*%+ *(.*)", text)
    contradicts = re.search(r"^% Contradicts:(.*)", text, re.MULTILINE)
    problem = re.search(r"^% Problem: *(\S+)", text, re.MULTILINE)
    endings = []
    for number, line in enumerate(text.split("\n"), 1):
        if ending := re.fullmatch(r"% Ending: *(.+?)\.?\s*", line):
            endings.append((number + 1, ending[1]))
    return Header(
        description=description[1] if description else "",
        constants=dict(re.findall(r"^#const\s+(\w+)\s*=\s*(.*?)\s*\.", text, re.MULTILINE)),
        contradicts=re.findall(r"[\w-]+", contradicts[1]) if contradicts else [],
        problem=problem[1] if problem else None,
        endings=endings,
    )


def find_rule_file(given: RuleFile, folder: str, home: Path = ENCODINGS) -> Path | Program:
    """Return the shipped file of this name, or else the user's file.

    ``home`` may be a user's copy of the encodings.
    """
    if isinstance(given, Program):
        return given
    name = os.fspath(given)
    known = shipped_files(folder, home) if isinstance(given, str) else {}
    if name in known:
        return known[name]
    if os.path.exists(name):
        return Path(name)
    if folder == "variants" and name in shipped_files("games"):
        raise InputError(f"{name} is a whole game, not a variant; use --rules {name}")
    if folder == "games" and name in shipped_files("variants"):
        raise InputError(f"{name} is a variant, not a whole game; use --variant {name}")
    hint = (
        did_you_mean(Path(name).stem.lower(), shipped_files(folder)) or "; `chase variants` lists the names"
    )
    raise InputError(f"{name}: no such file, and no shipped {KINDS[folder]} has that name{hint}")
